//! The referees that games offer, and the choice among them.

use super::Referee;
use super::ruling::{Request, Ruling, judge};
use crate::engine::Games;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::layout::Tile;
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::wording::unknown;

/// A [`Referee`] without its types.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judge {
    pub game: &'static str,
    pub rules: &'static str,
    pub rule_on: fn(&Recording, Request, &dyn Progress) -> Result<Ruling>,
    /// What each of a recording's tiles stands for.
    pub name_tiles: fn(&Recording) -> Result<Vec<Tile>>,
}

impl Judge {
    /// Whether it judges by what holds in every version of the game.
    pub(crate) fn is_any(&self) -> bool {
        self.rules == "any"
    }

    /// `classic tetris`.
    pub(crate) fn title(&self) -> String {
        format!("{} {}", self.rules, self.game)
    }
}

/// The referees that a game offers, in [`Game::referees`](crate::Game::referees).
/// `Referees::default()` has none.
#[derive(Clone, Debug, Default)]
pub struct Referees(Vec<Judge>);

impl Referees {
    /// `R`, which judges by the game's own rules.
    pub fn of<R: Referee>() -> Self {
        Self::default().and::<R>("")
    }

    /// Adds `R`, which judges by rules of this name that can't be played. Those called `any` are
    /// what holds in every version of the game, and judge the pictures that name no rules.
    #[must_use]
    pub fn and<R: Referee>(mut self, rules: &'static str) -> Self {
        self.0.push(Judge { game: "", rules, rule_on: judge::<R>, name_tiles: name_tiles::<R> });
        self
    }
}

fn name_tiles<R: Referee>(recording: &Recording) -> Result<Vec<Tile>> {
    let Some(referee) = R::readings(recording)?.into_iter().next() else { return Ok(Vec::new()) };
    let (tiles, looks) = (referee.tiles(), 0..recording.layout().tiles().len());
    Ok(looks.filter_map(|look| tiles.get(usize::from(referee.tile(look as u8))).cloned()).collect())
}

impl Games {
    /// The referees of `game`, with the default first.
    pub(crate) fn judges(&self, game: &str) -> Result<Vec<Judge>> {
        let mut names: Vec<_> = self.0.iter().map(|rules| rules.about.name).collect();
        names.dedup();
        if !names.iter().any(|name| name.eq_ignore_ascii_case(game)) {
            return Err(Error::of(ErrorKind::UnknownGame, unknown("game", game, &names)));
        }
        let mut judges = Vec::new();
        for rules in self.0.iter().filter(|rules| rules.about.name.eq_ignore_ascii_case(game)) {
            judges.extend((rules.referees)().0.into_iter().map(|judge| Judge {
                game: rules.about.name,
                rules: if judge.rules.is_empty() { rules.about.rules } else { judge.rules },
                ..judge
            }));
        }
        if judges.is_empty() {
            let message = format!("{game} has no referee, so its pictures alone can't be judged");
            return Err(Error::of(ErrorKind::Unsupported, message));
        }
        Ok(judges)
    }

    /// The referee of `game` for the `rules` that the caller named. Without a name, it is the one
    /// for the rules that `recording` says it has, or else for `any`, or else for the default rules.
    pub(crate) fn judge(
        &self,
        game: &str,
        rules: Option<&str>,
        recording: &Recording,
    ) -> Result<Judge> {
        let judges = self.judges(game)?;
        let own = recording.game().eq_ignore_ascii_case(game).then(|| recording.rules());
        let wanted = rules.or(own).unwrap_or_default().to_lowercase();
        let played = self.0.iter().map(|rules| rules.about).find(|about| {
            about.name == judges[0].game
                && (about.rules == wanted || about.rules_aliases.contains(&&*wanted))
        });
        let name = played.map_or(&*wanted, |about| about.rules);
        let names: Vec<_> = judges.iter().map(|judge| judge.rules).collect();
        match judges.iter().find(|judge| judge.rules == name) {
            Some(judge) => Ok(*judge),
            None if played.is_some() => {
                let offered = names.join(", ");
                let message = format!("the {name} rules have no referee, but these do: {offered}");
                Err(Error::of(ErrorKind::Unsupported, message)
                    .advising("choose with {}", &["rules"]))
            }
            None if rules.is_none() => {
                Ok(judges.iter().copied().find(Judge::is_any).unwrap_or(judges[0]))
            }
            None => Err(Error::of(ErrorKind::UnknownGame, unknown("rules", &wanted, &names))),
        }
    }
}
