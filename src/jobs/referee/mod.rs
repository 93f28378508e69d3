//! Is this a legal game? The referee's ruling as a verdict, or as a script.

mod naming;
mod verdict;

use crate::compare::verdict::Verdict;
use crate::engine::Games;
use crate::engine::referee::{Judge, Purpose, Request, Ruling, Steps};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::progress::{Progress, Quiet};
use crate::model::recording::Recording;

pub(crate) use naming::with_named_tiles;

/// The rules that pictures are held to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hearing {
    pub game: Option<String>,
    pub rules: Option<String>,
    pub steps: Option<Steps>,
}

impl Hearing {
    pub(crate) fn verdict(
        &self,
        games: &Games,
        recording: &Recording,
        progress: &dyn Progress,
    ) -> Result<Verdict> {
        let judge = self.judge(games, recording)?;
        if recording.frame_count() == 1 {
            return Err(Error::of(
                ErrorKind::Undecided,
                "there is only one picture, and so no step to judge",
            ));
        }
        let ruling = self.ruling(games, &judge, recording, progress)?;
        let mut verdict = verdict::of_ruling(&judge, &ruling, recording)?;
        verdict.remarks.extend(verdict::unread_cells(recording)?);
        if !verdict.passed() {
            verdict.remarks.extend(self.other_ways(games, &judge, recording));
        }
        Ok(verdict)
    }

    /// The text of a script that plays the same boards.
    pub(crate) fn script(
        &self,
        games: &Games,
        recording: &Recording,
        progress: &dyn Progress,
    ) -> Result<String> {
        let judge = self.judge(games, recording)?;
        let request = Request { steps: self.steps, purpose: Purpose::Script };
        let ruling = (judge.rule_on)(recording, request, progress)?;
        if let Some(script) = ruling.script {
            return Ok(format!("game: {}\nrules: {}\n{}", judge.game, judge.rules, script?));
        }
        let verdict = verdict::of_ruling(&judge, &ruling, recording)?;
        let mut message =
            format!("no script plays this game, as it is not legal in {}", judge.title());
        let first = verdict.differences().first().map(ToString::to_string);
        for line in first.into_iter().chain(self.other_ways(games, &judge, recording)) {
            message += &format!("\n{line}");
        }
        Err(Error::of(ErrorKind::Invalid, message))
    }

    /// What is illegal in every version of a game is so under each set of named rules. That proof
    /// is quick, and stands where the stricter search has none.
    fn ruling(
        &self,
        games: &Games,
        judge: &Judge,
        recording: &Recording,
        progress: &dyn Progress,
    ) -> Result<Ruling> {
        let rule = |judge: &Judge| {
            (judge.rule_on)(
                recording,
                Request { steps: self.steps, purpose: Purpose::Report },
                progress,
            )
        };
        let first_fault =
            |ruling: &Ruling| ruling.illegal.first().map_or(u32::MAX, |step| step.found.number);
        let ruling = rule(judge);
        let proven_from = match &ruling {
            Ok(ruling) if ruling.doubt.is_some() => first_fault(ruling),
            Err(error) if error.kind() == ErrorKind::Limit => u32::MAX,
            _ => return ruling,
        };
        let any =
            games.judges(judge.game)?.into_iter().find(|other| other.is_any() && !judge.is_any());
        let proof =
            any.and_then(|any| rule(&any).ok()).filter(|proof| first_fault(proof) < proven_from);
        proof.map_or(ruling, Ok)
    }

    fn judge(&self, games: &Games, recording: &Recording) -> Result<Judge> {
        let game = self.game.as_deref().unwrap_or(recording.game());
        if game.is_empty()
            || self.game.is_none()
                && recording.capture().is_some_and(|_| games.judges(game).is_err())
        {
            return Err(Error::invalid("no game is named").advising("name it with {}", &["game"]));
        }
        games.judge(game, self.rules.as_deref(), recording)
    }

    /// Says so if an illegal game is legal when it is judged in another way. It may have been
    /// held to the wrong rules, or recorded less often than was thought.
    fn other_ways(&self, games: &Games, used: &Judge, recording: &Recording) -> Option<String> {
        let others = games.judges(used.game).ok()?.into_iter().filter(|j| j.rules != used.rules);
        let judges: Vec<Judge> = [*used].into_iter().chain(others).collect();
        let is_legal = |judge: &Judge, steps| {
            let request = Request { steps, purpose: Purpose::Hint };
            (judge.rule_on)(recording, request, &Quiet).is_ok_and(|ruling| ruling.is_legal())
        };
        let as_given = judges[1..].iter().filter(|judge| is_legal(judge, self.steps));
        let names: Vec<_> = as_given.map(|judge| format!("`{}`", judge.rules)).collect();
        let may_turn = judges.iter().filter(|_| self.steps != Some(Steps::Turn));
        let tried = if names.is_empty() { judges.len() } else { 1 };
        let by_turns = may_turn.take(tried).find(|judge| is_legal(judge, Some(Steps::Turn)));
        let ways = [
            (!names.is_empty()).then(|| format!("under the rules {}", names.join(" or "))),
            by_turns.map(|judge| {
                let rules = (judge.rules != used.rules)
                    .then(|| format!("the rules `{}` and ", judge.rules));
                format!(
                    "with {}the steps `turn`, which allow many inputs between two pictures",
                    rules.unwrap_or_default()
                )
            }),
        ];
        let ways: Vec<String> = ways.into_iter().flatten().collect();
        (!ways.is_empty()).then(|| format!("It would pass {}.", ways.join(", and ")))
    }
}
