//! The games that a program knows.

use super::about::About;
use super::game::Game;
use super::game_files::{GameFiles, TextFormat};
use super::referee::Referees;
use super::session::{self, Session};
use crate::model::error::{Error, ErrorKind, Result};
use crate::script::{Script, Setup};

/// One game under one set of rules.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub about: About,
    pub start: fn(&Setup) -> Result<Box<dyn Session>>,
    pub referees: fn() -> Referees,
    pub files: GameFiles,
}

/// The games that a program knows, and the jobs that need their rules.
///
/// `Games::default()` knows none.
#[derive(Clone, Debug, Default)]
pub struct Games(pub(crate) Vec<Rules>);

impl Games {
    /// Adds a game. The first rules added under a game's name are its default.
    #[must_use]
    pub fn with<G: Game>(mut self) -> Self {
        self.0.push(Rules {
            about: G::about(),
            start: session::start::<G>,
            referees: G::referees,
            files: G::files(),
        });
        self
    }

    /// The game and rules that `script` names.
    pub fn about(&self, script: &Script) -> Result<About> {
        self.choose(script).map(|rules| rules.about)
    }

    pub(crate) fn formats(&self) -> impl Iterator<Item = TextFormat> {
        self.0.iter().flat_map(|rules| rules.files.formats.iter().copied())
    }

    pub(crate) fn choose(&self, script: &Script) -> Result<&Rules> {
        let mut names: Vec<_> = self.0.iter().map(|rules| rules.about.name).collect();
        names.dedup();
        let Some(game) = script.setup.text("game")? else {
            script.setup.check_spelling_of("game")?;
            let message = format!("the script names no game, such as {}", names.join(" or "));
            let error = Error::invalid(message).advising("give {} one of those", &["game"]);
            return Err(error.at(|place| place.file = script.file()));
        };
        let is_named = |rules: &&Rules| rules.about.name.eq_ignore_ascii_case(game.text());
        let offered: Vec<&Rules> = self.0.iter().filter(is_named).collect();
        let unknown_game = || game.unknown("game", &names).with_kind(ErrorKind::UnknownGame);
        let default = offered.first().ok_or_else(unknown_game)?;
        let Some(word) = script.setup.text("rules")? else { return Ok(default) };
        let wanted = word.text().to_lowercase();
        let is_wanted =
            |about: About| about.rules == wanted || about.rules_aliases.contains(&&*wanted);
        offered.iter().copied().find(|rules| is_wanted(rules.about)).ok_or_else(|| {
            let names: Vec<_> = offered.iter().map(|rules| rules.about.rules).collect();
            word.unknown("rules", &names).with_kind(ErrorKind::UnknownGame)
        })
    }
}
