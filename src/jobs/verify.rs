//! Checking a file: against a script, against a match's own record, or by the rules alone.

use std::sync::Arc;

use super::compare_games::{Footage, GameOptions, compare_games};
use super::input::Input;
use super::matches::verify_match;
use super::open::{Kind, Opened};
use super::own_workbook::embedded_game;
use super::played::Played;
use super::reader::Reader;
use crate::compare::verdict::{Checked, Verdict};
use crate::engine::referee::Steps;
use crate::engine::{Games, record};
use crate::formats::workbook::read::Book;
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::error::{Error, InFile, Result};
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::thinning::Thinning;
use crate::model::wording::{counted, grouped};
use crate::script::Script;
use crate::sheet::compare::Ignore;

/// A check of games in files, with the options of `cellreplay verify`.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("game.xlsx");
/// use cellreplay::{Checked, Games, Script, Verification};
///
/// let games = Games::built_in();
/// games.simulate("game: tetris\npieces: I\nleft", &path)?;
/// let verdict = Verification::new(&games).check(&path)?;
/// assert!(verdict.passed() && verdict.checked() == Some(Checked::Script));
///
/// let other = Script::from_text("game: tetris\npieces: I\nright")?;
/// assert!(!Verification::new(&games).script(other).check(&path)?.passed());
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "this only holds options until `check` is called"]
pub struct Verification<'a> {
    script: Option<Script>,
    /// It has the games, the choice within a match, and what pictures are judged by.
    pub(crate) reader: Reader<'a>,
}

impl<'a> Verification<'a> {
    /// Holds each workbook to the script inside it, which must be of one of `games`.
    pub fn new(games: &'a Games) -> Self {
        Self { script: None, reader: Reader::new(games) }
    }

    /// Plays `script` in place of a workbook's own. If it keeps every frame, a workbook may keep
    /// fewer, as its own script says; the verdict then has a remark.
    pub fn script(self, script: Script) -> Self {
        Self { script: Some(script), ..self }
    }

    /// Judges the pictures by the rules of this game, even where there is a script.
    pub fn game(mut self, game: &str) -> Self {
        self.reader = self.reader.game(game);
        self
    }

    /// Judges the pictures by the rules of this name. Otherwise a game has the rules that its file
    /// names, or else `any`, or its default ones if it has no `any`.
    pub fn rules(mut self, rules: &str) -> Self {
        self.reader = self.reader.rules(rules);
        self
    }

    /// Judges the pictures, and says how much may happen between two of them. Otherwise that is
    /// one input, or one turn where the numbers of the frames show that some were left out.
    pub fn steps(mut self, steps: Steps) -> Self {
        self.reader = self.reader.steps(steps);
        self
    }

    /// Reads files with `reader`, which can say where the board and the figures are. Its game,
    /// rules and steps take the place of any that were given before.
    pub fn reader(self, mut reader: Reader<'a>) -> Self {
        let Reader { choice, progress, .. } = self.reader;
        reader.choice.round = reader.choice.round.or(choice.round);
        reader.choice.player = reader.choice.player.or(choice.player);
        Self { reader: reader.progress(progress), script: self.script }
    }

    /// Checks only the frames with these numbers, such as `100..200`. Either end may be left out.
    pub fn range(mut self, range: &str) -> Self {
        self.reader = self.reader.set("range", range);
        self
    }

    /// Checks only this round of a match, from 1.
    pub fn round(mut self, round: usize) -> Self {
        self.reader = self.reader.round(round);
        self
    }

    /// Checks only this player of a match: a name, or a place within the round, from 1.
    pub fn player(mut self, player: &str) -> Self {
        self.reader = self.reader.player(player);
        self
    }

    /// Tells `progress` how far each check has come.
    pub fn progress(mut self, progress: &'a dyn Progress) -> Self {
        self.reader = self.reader.progress(progress);
        self
    }

    /// Checks a file. Any volume of a long game stands for all of them. A match has the keys of
    /// each game played again, and is held to the results that it has recorded.
    ///
    /// # Errors
    /// If the file or the script can't be read, or is of a game that is not among the games.
    pub fn check(&self, file: impl Into<Input>) -> Result<Verdict> {
        self.check_opened(self.reader.open(&file.into())?.into_first_volume()?)
    }

    pub(crate) fn check_opened(&self, file: Opened) -> Result<Verdict> {
        let Reader { games, pictures, choice, progress, .. } = &self.reader;
        let name = file.name.clone();
        progress.begin("verifying", None);
        let no_script = || {
            Error::invalid("these frames come with no script to hold them to")
                .advising("give {}", &["game", "script"])
        };
        let verdict = match (&file.kind, &self.script, pictures.are_given()) {
            (Kind::Match(games), None, false)
                if self.reader.options()?.thinning == Thinning::default() =>
            {
                verify_match(&**games, choice, *progress)
            }
            (Kind::Match(_), ..) => Err(Error::invalid(
                "a replay is held to its own record as a whole, not to a script, rules or a range",
            )),
            (_, Some(_), true) => {
                return Err(Error::invalid("a game is held to a script or to rules, not to both"));
            }
            // Pictures alone would not show that the sheet's rules are as they were.
            (Kind::Playable(book), None, _) if pictures.allow(&book.manifest.origin) => {
                self.against_moves(Played::of(Book::clone(book), games)?)
            }
            (_, None, true) | (Kind::Playable(_), None, _) => {
                self.judge(&self.reader.read_opened(file)?)
            }
            (_, Some(script), false) => return self.against_script(script, file),
            (Kind::Ours(book), None, false) => {
                let (expected, fault) = embedded_game(book, games, *progress)?;
                let mut verdict = hold_to(expected, file, &self.reader, &[])?;
                if let Some(fault) = fault {
                    verdict.differences.add(Difference::new(DifferenceKind::Script, fault));
                }
                Ok(verdict)
            }
            (Kind::Frames(game), None, false) => {
                let script =
                    Script::from_text(game.script().ok_or_else(no_script).in_file(&name)?)?;
                hold_to(record(games, &script, *progress)?, file, &self.reader, &[])
            }
            (Kind::JsonLines(_), None, false) => Err(no_script()),
            (Kind::Workbook(_), None, false) => Err(Book::not_ours(&name)),
            (Kind::Script(_), None, false) => {
                let error = Error::invalid("this is a script, which has no cells to check");
                Err(error.advising("to hold a workbook to it, give it as {}", &["script"]))
            }
        };
        verdict.in_file(&name)
    }

    fn against_moves(&self, played: Played) -> Result<Verdict> {
        let (game, moves, remarks) =
            (played.game.clone(), played.moves.clone(), played.remarks.clone());
        let verdict =
            hold(game, |game| Ok([game.into(), played.into_footage()]), &self.reader, &[])?;
        Ok(Verdict { checked: Some(Checked::Moves), typed: Some(moves.into()), remarks, ..verdict })
    }

    /// A script that keeps every frame accepts a file that keeps fewer, as the file's own script says.
    fn against_script(&self, script: &Script, file: Opened) -> Result<Verdict> {
        let own_thinning = match &file.kind {
            _ if Thinning::SETTINGS.iter().any(|name| script.setup.has(name)) => None,
            Kind::Ours(book) => Script::parse(Arc::clone(&book.text))
                .and_then(|own| Thinning::read(&own.setup))
                .ok(),
            Kind::Frames(game) if game.script().is_some() => Some(game.thinning.clone()),
            _ => None,
        };
        let settings = own_thinning.map(|thinning| thinning.settings()).unwrap_or_default();
        let script =
            settings.iter().fold(script.clone(), |script, (name, value)| script.set(name, value));
        let expected = record(self.reader.games, &script, self.reader.progress)?;
        let (kept, played) = (expected.frame_count(), expected.end.number as usize + 1);
        let mut verdict = hold_to(expected, file, &self.reader, &[])?;
        if !settings.is_empty() && kept < played {
            let settings: Vec<_> =
                settings.iter().map(|(name, value)| format!("`{name}: {value}`")).collect();
            verdict.remarks.push(format!(
                "Only {} of the script's {} could be checked, as the workbook was made with {}.",
                grouped(kept),
                counted(played, "frame"),
                settings.join(" and ")
            ));
        }
        Ok(verdict)
    }

    /// Judges a game by its pictures alone.
    ///
    /// ```
    /// use cellreplay::{Games, Recording, Script, Simulation, Verification};
    ///
    /// let games = Games::built_in();
    /// let script = Script::from_text("game: tetris\npieces: T\ndown left left")?;
    /// let played = Simulation::new(&games, &script).run()?;
    /// assert!(Verification::new(&games).judge(&played)?.passed());
    ///
    /// let mut frames = played.frames().collect::<Result<Vec<_>, _>>()?;
    /// frames[2].cells = frames[3].cells.clone();
    /// let hasty = Recording::from_frames("tetris", played.layout(), frames)?;
    /// let verdict = Verification::new(&games).rules("classic").judge(&hasty)?;
    /// assert!(verdict.differences()[0].message().ends_with("the T moved 2 columns left at once"));
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules have no referee, or if the board can't be that game's. Where the pictures prove
    /// neither a legal game nor an illegal one, the kind is [`Undecided`](crate::ErrorKind::Undecided).
    pub fn judge(&self, recording: &Recording) -> Result<Verdict> {
        self.reader.pictures.hearing.verdict(self.reader.games, recording, self.reader.progress)
    }

    /// A script that plays the boards of a legal game again, found from its pictures alone.
    ///
    /// # Errors
    /// If the game is not legal, or if no script can play it.
    pub fn script_for(&self, recording: &Recording) -> Result<String> {
        self.reader.pictures.hearing.script(self.reader.games, recording, self.reader.progress)
    }
}

/// Compares `file` with the game that it should show, and adds that game's failed expectations.
pub(crate) fn hold_to(
    expected: Recording,
    file: Opened,
    reader: &Reader<'_>,
    ignored: &[Ignore],
) -> Result<Verdict> {
    let sides = |expected: Recording| match file.kind {
        Kind::Ours(book) => Footage::expected_and_found(expected, *book),
        Kind::Playable(book) => {
            Ok([expected.into(), Played::of(*book, reader.games)?.into_footage()])
        }
        Kind::Workbook(workbook) => {
            let book = Book::of_frame_sheets(*workbook, &expected.layout);
            Footage::expected_and_found(expected, book)
        }
        _ => Ok([expected.into(), reader.read_opened(file)?.into()]),
    };
    hold(expected, sides, reader, ignored)
}

/// The same, where `sides` gives the two sides to compare.
fn hold(
    expected: Recording,
    sides: impl FnOnce(Recording) -> Result<[Footage; 2]>,
    reader: &Reader<'_>,
    ignored: &[Ignore],
) -> Result<Verdict> {
    expected.player_fault.clone().map_or(Ok(()), Err)?;
    let checked = if expected.script().is_some() { Checked::Script } else { Checked::Copy };
    let (failures, frames) = (expected.failed_expectations.clone(), expected.frame_count());
    let thinning = reader.options()?.thinning;
    if expected.frames_in(thinning.range.clone()).next().is_none() {
        return Err(thinning.none_kept(expected.end.number));
    }
    let mut sides = sides(expected)?;
    for side in &mut sides {
        side.wanted = thinning.range.clone();
    }
    reader.progress.begin("verifying", Some(frames as u64));
    let options = GameOptions { ignored, are_drawn: false };
    let mut verdict = compare_games(sides, Sides::ExpectedFound, options, reader.progress)?;
    verdict.checked = Some(checked);
    for failure in &failures {
        verdict.differences.add(Difference::new(DifferenceKind::Script, failure));
    }
    Ok(verdict)
}
