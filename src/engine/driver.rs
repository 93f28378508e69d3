//! The one driver: it turns a script's steps, a player's choices and single inputs into frames.

use std::mem;

use super::check::{check_steps, expect_board, expect_figure, too_many_frames};
use super::instance::GameInstance;
use crate::model::digest::Digest;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::limits::{FRAMES_PLAYED, SCRIPT_BYTES};
use crate::model::measures::Measures;
use crate::script::{ScriptWriter, Step, StepReader, Word};

/// A game in progress. Each method that returns a frame has played just that one.
pub(crate) struct Driver {
    pub game: GameInstance,
    steps: StepReader,
    /// An input that has this many repeats to go.
    repeating: Option<(Word, u64)>,
    /// The script's notes that wait for the next frame.
    notes: Vec<Word>,
    pub latest: Frame,
    /// Of every frame so far.
    pub digest: Digest,
    pub measures: Measures,
    inputs: ScriptWriter,
    pub failed_expectations: Vec<Error>,
    /// What ended the player's game early. The frames before it stand.
    pub player_fault: Option<Error>,
    pub is_capped: bool,
}

impl Driver {
    /// Checks `steps`, and draws frame 0.
    pub(crate) fn new(game: GameInstance, steps: StepReader) -> Result<Self> {
        check_steps(&game, steps.clone())?;
        let mut driver = Self {
            game,
            steps,
            repeating: None,
            notes: Vec::new(),
            latest: Frame::default(),
            digest: Digest::default(),
            measures: Measures::new(),
            inputs: ScriptWriter::default(),
            failed_expectations: Vec::new(),
            player_fault: None,
            is_capped: false,
        };
        driver.draw(String::new(), None)?;
        Ok(driver)
    }

    /// The game so far, as a script that needs no player and no random generator.
    pub(crate) fn recorded_script(&self) -> Result<String> {
        self.script_with(self.game.recorded_settings())
    }

    /// The inputs so far, after these lines of `settings`.
    pub(crate) fn script_with(&self, settings: String) -> Result<String> {
        self.inputs.script(settings).ok_or_else(|| {
            let most = SCRIPT_BYTES >> 20;
            Error::limit(format!("the game's script passes the limit of {most} MiB"))
        })
    }

    /// The next frame, if it follows without an input.
    pub(crate) fn follow_up(&mut self) -> Result<Option<Frame>> {
        self.game.session.follow_up().then(|| self.draw(String::new(), None)).transpose()
    }

    /// The frame of a known input, unless the game is over. No follow-up may be due.
    pub(crate) fn press(&mut self, word: &str) -> Result<Option<Frame>> {
        self.game.session.play(word).map(|input| self.draw(input, None)).transpose()
    }

    /// The next frame, until the script's inputs and all that follows them have been played.
    pub(crate) fn next_by_script(&mut self) -> Result<Option<Frame>> {
        if let Some(frame) = self.follow_up()? {
            return Ok(Some(frame));
        }
        let Some(word) = self.next_input()? else { return Ok(None) };
        let end = self.latest.number;
        let after_end =
            || word.error(format!("`{}` comes after the game's end, at frame {end}", word.text()));
        self.press(word.text())?.ok_or_else(after_end).map(Some)
    }

    /// The next frame, for as long as there is a player who can and may go on.
    pub(crate) fn next_by_player(&mut self) -> Result<Option<Frame>> {
        if let Some(frame) = self.follow_up()? {
            return Ok(Some(frame));
        }
        let GameInstance { session, player_name, frame_cap, .. } = &mut self.game;
        if player_name.is_none() || session.ending().is_some() || self.player_fault.is_some() {
            return Ok(None);
        }
        if frame_cap.is_some_and(|cap| self.latest.number + 1 >= cap) {
            self.is_capped = true;
            return Ok(None);
        }
        match session.let_player_play() {
            Ok(choice) => self.draw(choice.input, choice.reason).map(Some),
            Err(fault) if fault.kind() == ErrorKind::Player => {
                self.player_fault = Some(fault);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Refuses to end on a note that no frame has shown.
    pub(crate) fn check_notes(&self) -> Result<()> {
        match self.notes.first() {
            Some(note) if self.player_fault.is_none() => {
                Err(note.error("no frame follows this note"))
            }
            _ => Ok(()),
        }
    }

    fn draw(&mut self, input: String, reason: Option<String>) -> Result<Frame> {
        let notes = mem::take(&mut self.notes).into_iter().map(|note| note.text().to_owned());
        // The frame shows the note as the recorded script holds it.
        let note = self.inputs.note(&notes.chain(reason).collect::<Vec<_>>().join("\n"));
        if !input.is_empty() {
            self.inputs.input(&input);
        }
        let frame = Frame { input, note, ..self.game.session.frame() };
        if frame.number >= FRAMES_PLAYED {
            return Err(Error::limit(too_many_frames()));
        }
        let fits = self.game.layout.check_frame(&frame);
        fits.map_err(|cause| cause.with_kind(ErrorKind::FaultyGame))?;
        frame.add_to(&mut self.digest);
        if !frame.mid_turn || frame.number == 0 {
            self.measures.offer(frame.number, || self.game.session.measures());
        }
        self.latest.clone_from(&frame);
        Ok(frame)
    }

    /// Reads up to the script's next input, taking notes and checking expectations.
    fn next_input(&mut self) -> Result<Option<Word>> {
        loop {
            if let Some((word, remaining @ 1..)) = &mut self.repeating {
                *remaining -= 1;
                return Ok(Some(word.clone()));
            }
            let Some(step) = self.steps.next() else { return Ok(None) };
            let (layout, latest) = (&self.game.layout, &self.latest);
            let failure = match step? {
                Step::Input { word, times } => {
                    self.repeating = Some((word, times));
                    None
                }
                Step::Note(note) => {
                    self.notes.push(note);
                    None
                }
                Step::ExpectFigure { name, value } => expect_figure(layout, latest, &name, value)?,
                Step::ExpectBoard { at, rows } => expect_board(layout, latest, &at, &rows)?,
            };
            self.failed_expectations
                .extend(failure.map(|failure| failure.with_kind(ErrorKind::Expectation)));
        }
    }
}
