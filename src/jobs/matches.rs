//! The games of a match: choosing among them, and holding them to their recorded results.

use std::path::Path;

use crate::compare::verdict::{Checked, ReplayedGame, Subject, Verdict};
use crate::engine::game_files::{Match, Replayed, Seat};
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::differences::Differences;
use crate::model::error::{Error, InFile, Result};
use crate::model::progress::Progress;
use crate::model::value::Value;
use crate::model::wording::shortened;

/// Which games of a match are meant.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameChoice {
    pub round: Option<usize>,
    /// A name in any letter case, or a place within the round.
    pub player: Option<String>,
}

impl GameChoice {
    /// The games that fit, each with its index. There is at least one.
    pub(crate) fn all_in(&self, games: &dyn Match) -> Result<Vec<(usize, Seat)>> {
        let mut seats: Vec<(usize, Seat)> = games.seats().into_iter().enumerate().collect();
        if let Some(round) = self.round {
            let last = seats.last().map_or(1, |(_, seat)| seat.round);
            seats.retain(|(_, seat)| seat.round == round);
            if seats.is_empty() {
                return Err(Error::invalid(format!(
                    "there is no round {round}; the last is {last}"
                )));
            }
        }
        let Some(player) = self.player.as_deref().map(str::trim) else { return Ok(seats) };
        let has_place = |seat: &Seat| player.parse() == Ok(seat.place);
        let is_a_place = seats.iter().any(|(_, seat)| has_place(seat));
        let fits = |seat: &Seat| {
            if is_a_place {
                has_place(seat)
            } else {
                seat.player.to_lowercase() == player.to_lowercase()
            }
        };
        if !seats.iter().any(|(_, seat)| fits(seat)) {
            return Err(Error::invalid(format!(
                "there is no player `{}`{}",
                shortened(player, 40),
                listed(&seats)
            )));
        }
        seats.retain(|(_, seat)| fits(seat));
        Ok(seats)
    }

    /// The index of the only game that fits.
    pub(crate) fn one_in(&self, games: &dyn Match) -> Result<usize> {
        let seats = self.all_in(games)?;
        if let [(only, _)] = seats[..] {
            return Ok(only);
        }
        let error = Error::invalid(format!(
            "there are {} games to choose from{}",
            seats.len(),
            listed(&seats)
        ));
        let has_rounds = seats.iter().any(|(_, seat)| seat.round != seats[0].1.round);
        Err(match (has_rounds, &self.player) {
            (true, None) => error.advising("choose one with {} and {}", &["round", "player"]),
            (true, Some(_)) => error.advising("choose one with {}", &["round"]),
            (false, _) => error.advising("choose one with {}", &["player"]),
        })
    }

    /// Refuses a choice for a file that has only one game.
    pub(crate) fn require_none(&self, file: &Path) -> Result<()> {
        if self.round.is_none() && self.player.is_none() {
            return Ok(());
        }
        let error =
            Error::invalid("this is no replay of a match, so it has no games to choose from");
        Err(error.advising("leave out {} and {}", &["round", "player"])).in_file(file)
    }
}

/// A line for each round, with its players.
fn listed(seats: &[(usize, Seat)]) -> String {
    let line = |round: &[(usize, Seat)]| {
        let players: Vec<_> =
            round.iter().map(|(_, seat)| format!("{} {}", seat.place, seat.player)).collect();
        format!("\n  round {}: {}", round[0].1.round, players.join(", "))
    };
    seats.chunk_by(|a, b| a.1.round == b.1.round).map(line).collect()
}

/// Do the keys of each chosen game lead to the result that the file has recorded?
pub(crate) fn verify_match(
    file: &dyn Match,
    choice: &GameChoice,
    progress: &dyn Progress,
) -> Result<Verdict> {
    let (mut differences, mut remarks, mut games) =
        (Differences::default(), Vec::new(), Vec::new());
    let seats = choice.all_in(file)?;
    progress.begin("verifying", Some(seats.len() as u64));
    for (index, Seat { round, place, player }) in seats {
        let Replayed { is_as_recorded, figures, mismatches } = file.replay(index);
        for (words, numbers) in mismatches {
            let message = format!("Round {round}, {player}: {words}");
            match numbers {
                _ if is_as_recorded => remarks.push(format!("{message}. All else is as recorded.")),
                Some(numbers) => {
                    let contents =
                        <[i64; 2]>::from(numbers).map(|number| Value::Number(number as f64).into());
                    let difference = Difference::new(DifferenceKind::Figure, message);
                    differences.add(difference.between(Sides::ExpectedFound, contents));
                }
                None => differences
                    .add(Difference::new(DifferenceKind::Cell, message).about("the board")),
            }
        }
        games.push(ReplayedGame {
            round,
            place,
            player,
            ok: is_as_recorded,
            figures: figures.into_iter().collect(),
        });
        progress.step(1)?;
    }
    Ok(Verdict {
        differences,
        subject: Subject::Match { games },
        checked: Some(Checked::Result),
        typed: None,
        remarks,
    })
}
