//! Do a replay's keys lead to the result that it has recorded?

use crate::compare::ReplayedGame;
use crate::compare::checked::Checked;
use crate::compare::verdict::Verdict;
use crate::games::tetris::tetrio::{Mismatch, RecordedGame};
use crate::model::difference::{Difference, EXPECTED_FOUND, Kind};
use crate::model::error::Result;
use crate::model::progress::Progress;
use crate::model::value::Value;

pub(super) fn verify_replay(games: &[&RecordedGame], progress: &dyn Progress) -> Result<Verdict> {
    let mut verdict = Verdict::new(EXPECTED_FOUND, "game");
    verdict.checked = Some(Checked::Result);
    progress.begin("verifying", Some(games.len() as u64));
    for game in games {
        let (round, place, player) = (game.round(), game.place(), game.player());
        let played = game.play();
        let passed = played.is_as_recorded();
        for mismatch in played.mismatches() {
            let message = format!("Round {round}, {player}: {mismatch}");
            if passed {
                verdict.remarks.push(format!("{message}. All else is as recorded."));
            } else {
                verdict.add(|| difference(mismatch, message));
            }
        }
        verdict.compared += 1;
        verdict.differing += u64::from(!passed);
        let figures = played.figures().named().collect();
        verdict.games.push(ReplayedGame { round, place, player: player.into(), passed, figures });
        progress.step(1)?;
    }
    Ok(verdict)
}

fn difference(mismatch: &Mismatch, message: String) -> Difference {
    match [&mismatch.recorded, &mismatch.played].map(|text| text.parse::<i64>()) {
        [Ok(recorded), Ok(played)] => {
            let content = |figure: i64| Value::Number(figure as f64).into();
            Difference::new(Kind::Figure, message).between([recorded, played].map(content))
        }
        _ => Difference::new(Kind::Cell, message),
    }
}
