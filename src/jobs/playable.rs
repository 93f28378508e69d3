//! Writing a workbook in which a person plays.

use std::path::Path;

use super::files::{Replaces, check_workbook_target, write_file};
use super::output::SavedFile;
use super::simulation::Simulation;
use crate::engine::{Games, LiveGame, TypedGame};
use crate::formats::workbook::write::write_playable;
use crate::model::appearance::Appearance;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::formulas::entries::Entries;
use crate::model::recording::Recording;
use crate::model::thinning::Thinning;
use crate::model::wording::listed;
use crate::script::Script;

/// A workbook in which a person plays by typing moves, with formulas and no macros. Once it has
/// been saved, every job reads it as the game that was played.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("play.xlsx");
/// use cellreplay::{Games, Playable, Script};
///
/// let games = Games::built_in();
/// Playable::new(&games, &Script::new("tetris").set("seed", 7))?.save(&path)?;
/// assert!(games.verify(&path)?.passed());
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Playable {
    /// The game up to where the person takes over.
    pub(crate) start: Recording,
    bytes: Vec<u8>,
    force: bool,
}

impl Playable {
    /// The workbook in which play goes on from the end of `script`. The person takes the place of
    /// any player that it names.
    ///
    /// # Errors
    /// If the script is wrong, if its game is over, or if its rules have no
    /// [formulas](crate::Game::sheet_rules).
    pub fn new(games: &Games, script: &Script) -> Result<Self> {
        // The workbook is made from the text that it keeps, as it will be checked against that.
        let text = script_so_far(&start_typing(games, script)?.game)?;
        let TypedGame { game, rules, .. } = start_typing(games, &Script::from_text(&text)?)?;
        let mut appearance = Appearance::read(script.setup())?;
        // A cell that is played by its address must show that, and no letter.
        appearance.letters =
            appearance.letters.filter(|_| matches!(rules.entries, Entries::Keys(_)));
        let mut start = game.finish()?.with_player(PLAYER).with_default_appearance(appearance);
        start.script = Some(text.into());
        let bytes = write_playable(&start.styled(Appearance::default())?, &rules)?;
        Ok(Self { start, bytes, force: false })
    }

    /// Whether to replace a workbook that another program made or saved last, such as one that has
    /// been played in. Otherwise that is refused.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// The content of the .xlsx file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes the .xlsx file. On an error, an existing file stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<SavedFile> {
        self.save_beside(path.as_ref(), &[])
    }

    /// The same, unless `path` is one of the job's `inputs`.
    pub(crate) fn save_beside(&self, path: &Path, inputs: &[&Path]) -> Result<SavedFile> {
        let replaces = Replaces::NobodysWork.unless_forced(self.force);
        check_workbook_target(path, replaces, inputs)?;
        write_file(path, replaces, &self.bytes)?;
        Ok(SavedFile { path: path.into(), bytes: self.bytes.len() as u64, volume: 1 })
    }
}

pub(super) const PLAYER: &str = "a person";

/// The game at the end of `script`, with no player and with all its frames.
pub(super) fn start_typing(games: &Games, script: &Script) -> Result<TypedGame> {
    let (about, mut script) = (games.about(script)?, script.clone());
    let of_others =
        [&["player", "max-frames", "format"], about.player_settings, &Thinning::SETTINGS].concat();
    script.setup.settings.retain(|setting| !of_others.contains(&&*setting.name));
    let game = Simulation::new(games, &script).start()?;
    if let Some(failure) = game.driver.failed_expectations.first() {
        return Err(failure.clone());
    }
    if !has_formulas(games, about.name, about.rules) {
        return Err(no_formulas(games, about.name, about.rules));
    }
    if game.ending().is_some() {
        let error = Error::invalid("the script's game is over, so there is nothing left to play");
        return Err(error.at(|place| place.file = script.file()).in_frame(game.frame().number));
    }
    TypedGame::new(game)?.ok_or_else(|| no_formulas(games, about.name, about.rules))
}

/// The settings as they were given, and the inputs. A recorded script would not do, as it lists the
/// pieces so far, after which the seed's would start again.
pub(super) fn script_so_far(game: &LiveGame) -> Result<String> {
    game.driver.script_with(game.driver.game.given_settings())
}

fn has_formulas(games: &Games, game: &str, rules: &str) -> bool {
    let game = Simulation::new(games, &Script::new(game).set("rules", rules)).into_instance();
    game.is_ok_and(|game| game.session.sheet_rules().is_some())
}

fn no_formulas(games: &Games, game: &str, rules: &str) -> Error {
    let others = games
        .0
        .iter()
        .map(|rules| rules.about)
        .filter(|about| has_formulas(games, about.name, about.rules));
    let others: Vec<String> =
        others.map(|about| format!("{} {}", about.rules, about.name)).collect();
    let hint = if others.is_empty() { String::new() } else { format!("; {} can", listed(&others)) };
    Error::of(ErrorKind::Unsupported, format!("{rules} {game} can't be played in a workbook{hint}"))
}
