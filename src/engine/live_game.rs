//! A game that is being played and recorded.

use super::about::About;
use super::check::unknown_input_message;
use super::driver::Driver;
use super::game::Ending;
use super::game_list::Games;
use super::instance::GameInstance;
use super::record_check::check_recorded_settings;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::origin::Origin;
use crate::model::progress::Progress;
use crate::model::recording::RecordingBuilder;
use crate::model::recording::{Outcome, Recording};
use crate::script::Script;

/// A game to step through, one input at a time. [`Simulation::start`](crate::Simulation::start)
/// makes one, and all that is played is recorded.
///
/// ```
/// use cellreplay::{Games, Script, Simulation};
///
/// let games = Games::built_in();
/// let mut game = Simulation::new(&games, &Script::new("tetris").set("pieces", "I O")).start()?;
/// assert!(game.legal_inputs().contains(&"drop".into()));
///
/// let frames = game.press("drop")?;
/// assert_eq!([&frames[0].caption, &frames[1].caption], ["I lands", "O appears"]);
/// assert_eq!(game.layout().board_rows(&game.frame().cells)[19], "...IIII...");
///
/// let recording = game.finish()?;
/// assert_eq!(recording.frame_count(), 3);
/// # Ok::<(), cellreplay::Error>(())
/// ```
pub struct LiveGame {
    games: Games,
    pub(crate) driver: Driver,
    pub(crate) recording: RecordingBuilder,
}

impl LiveGame {
    /// The game at frame 0, with the steps of `script` still to come.
    pub(crate) fn new(games: &Games, game: GameInstance, script: &Script) -> Result<Self> {
        let driver = Driver::new(game, script.steps.clone())?;
        let GameInstance { about, setup, options, layout, player_name, .. } = &driver.game;
        let origin = Origin {
            game: about.name.into(),
            rules: about.rules.into(),
            seed: Some(setup.seed.to_string()),
            player: player_name.clone().unwrap_or_else(|| "script".into()),
            ..Origin::default()
        };
        let mut recording = RecordingBuilder::new(origin, layout, options.clone());
        recording.add(driver.latest.clone())?;
        Ok(Self { games: games.clone(), driver, recording })
    }

    pub(crate) fn play_script(&mut self, progress: &dyn Progress) -> Result<()> {
        progress.begin("playing", None);
        while let Some(frame) = self.driver.next_by_script()? {
            self.recording.add(frame)?;
            progress.step(1)?;
        }
        Ok(())
    }

    pub(crate) fn let_player_finish(&mut self, progress: &dyn Progress) -> Result<()> {
        while let Some(frame) = self.driver.next_by_player()? {
            self.recording.add(frame)?;
            progress.step(1)?;
        }
        Ok(())
    }

    /// Plays one input. Returns its frame, and then each that follows by itself.
    ///
    /// # Errors
    /// If the game has no such input, or is over. It then stays as it was.
    pub fn press(&mut self, input: &str) -> Result<Vec<Frame>> {
        if !self.knows(input) {
            return Err(Error::invalid(unknown_input_message(self.about(), input)));
        }
        let frame = self.driver.press(input)?.ok_or_else(|| {
            Error::invalid(format!("`{input}` comes after the game's end"))
                .in_frame(self.frame().number)
        })?;
        self.with_follow_ups(frame)
    }

    /// Lets the player play one input, and returns the frames as [`Self::press`] does. There are
    /// none if no player plays, the game is over, or the player has reached its cap on frames.
    ///
    /// # Errors
    /// If the player fails.
    pub fn let_player_move(&mut self) -> Result<Vec<Frame>> {
        match self.driver.next_by_player()? {
            Some(frame) => self.with_follow_ups(frame),
            None => self.driver.player_fault.clone().map_or(Ok(Vec::new()), Err),
        }
    }

    fn with_follow_ups(&mut self, first: Frame) -> Result<Vec<Frame>> {
        let mut frames = vec![first];
        while let Some(frame) = self.driver.follow_up()? {
            frames.push(frame);
        }
        frames.iter().try_for_each(|frame| self.recording.add(frame.clone()))?;
        Ok(frames)
    }

    /// The latest frame.
    pub fn frame(&self) -> &Frame {
        &self.driver.latest
    }

    /// How the frames look.
    pub fn layout(&self) -> &Layout {
        self.recording.layout()
    }

    /// The game's name, rules and controls.
    pub fn about(&self) -> &About {
        &self.driver.game.about
    }

    /// The inputs that a player could choose from now.
    pub fn legal_inputs(&self) -> Vec<String> {
        self.driver.game.session.legal_inputs()
    }

    /// Whether `input` is one of the game's input words, legal now or not.
    pub(crate) fn knows(&self, input: &str) -> bool {
        self.driver.game.session.spelling(input).is_some()
    }

    /// The number by which players are compared.
    pub fn score(&self) -> i64 {
        self.driver.game.session.score()
    }

    /// How the game ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.driver.game.session.ending()
    }

    /// The game so far, as a script.
    pub fn script(&self) -> Result<String> {
        self.driver.recorded_script()
    }

    /// Ends the game where it stands.
    pub fn finish(self) -> Result<Recording> {
        self.driver.check_notes()?;
        check_recorded_settings(&self.games, &self.driver)?;
        self.into_recording()
    }

    fn into_recording(self) -> Result<Recording> {
        let outcome = match self.ending() {
            Some(Ending::Won) => Outcome::Won,
            Some(Ending::Lost) => Outcome::Lost,
            None if self.driver.is_capped => Outcome::Capped,
            None => Outcome::Unfinished,
        };
        let script = self.script()?;
        let mut recording = self.recording.finish()?;
        (recording.outcome, recording.script) = (outcome, Some(script.into()));
        recording.failed_expectations = self.driver.failed_expectations;
        recording.player_fault = self.driver.player_fault;

        let session = &self.driver.game.session;
        let unmet = session.check_end().map_err(|error| error.with_kind(ErrorKind::Expectation));
        recording.failed_expectations.extend(unmet.err());
        recording.measures = self.driver.measures;
        recording.measures.end_with(recording.end.number, &session.measures());
        recording.cover = session.cover();
        if let Some(cover) = &recording.cover {
            recording
                .layout
                .check_frame(cover)
                .map_err(|cause| cause.with_kind(ErrorKind::FaultyGame))?;
        }
        for (label, value) in session.facts() {
            match label {
                "Player" => recording = recording.with_player(&value),
                _ => recording.facts.push((label, value)),
            }
        }
        Ok(recording)
    }
}

/// Plays a script whose frames are only to be compared with others.
pub(crate) fn record(games: &Games, script: &Script, progress: &dyn Progress) -> Result<Recording> {
    let (recording, fault) = record_up_to_fault(games, script, progress)?;
    fault.map_or(Ok(recording), Err)
}

/// Like [`record`], but a step that can't be played, such as an input after the game's end, only
/// ends the recording. Its error comes with it.
pub(crate) fn record_up_to_fault(
    games: &Games,
    script: &Script,
    progress: &dyn Progress,
) -> Result<(Recording, Option<Error>)> {
    let mut game = LiveGame::new(games, GameInstance::new(games, script, None)?, script)?;
    let played = game.play_script(progress).and_then(|()| game.let_player_finish(progress));
    match played.and_then(|()| game.driver.check_notes()) {
        Ok(()) => Ok((game.into_recording()?, None)),
        Err(fault) if fault.kind() == ErrorKind::Invalid => {
            Ok((game.into_recording().map_err(|_| fault.clone())?, Some(fault)))
        }
        Err(error) => Err(error),
    }
}
