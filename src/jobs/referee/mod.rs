//! Is this a legal game? The referee's ruling as a verdict, or as a script.

mod named_rules;
mod naming;
mod verdict;

use rayon::prelude::*;

use crate::compare::verdict::{Subject, Verdict};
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
        let mut verdict = if judge.is_any() {
            self.under_any_rules(games, &judge, recording, progress)?
        } else {
            verdict::of_ruling(
                &judge,
                &self.ruling(games, &judge, recording, progress)?,
                recording,
            )?
        };
        verdict.remarks.extend(verdict::unread_cells(recording)?);
        if !verdict.passed() {
            verdict.remarks.extend(self.other_ways(games, &judge, recording));
        }
        Ok(verdict)
    }

    /// The text of a script that plays the same boards, under the first named rules that fit.
    pub(crate) fn script(
        &self,
        games: &Games,
        recording: &Recording,
        progress: &dyn Progress,
    ) -> Result<String> {
        let asked = self.judge(games, recording)?;
        let judges = if asked.is_any() { named_judges(games, &asked)? } else { vec![asked] };
        let (mut rulings, mut refusal) = (Vec::new(), None);
        for judge in judges {
            let mut ruling = self.rule(&judge, Purpose::Script, recording, progress);
            match ruling.as_mut().map(|ruling| ruling.script.take()) {
                Ok(Some(Ok(script))) => {
                    return Ok(format!("game: {}\nrules: {}\n{script}", judge.game, judge.rules));
                }
                Ok(Some(Err(error))) => refusal = refusal.or(Some(error)),
                _ => rulings.push((judge, ruling)),
            }
        }
        let first_trouble =
            |ruling: &Result<Ruling>| ruling.as_ref().ok().and_then(Ruling::first_trouble);
        let nearest = rulings.into_iter().rev().max_by_key(|(_, ruling)| first_trouble(ruling));
        let (None, Some((judge, ruling))) = (&refusal, nearest) else {
            return Err(
                refusal.unwrap_or_else(|| Error::invalid("no rules of this game can be played"))
            );
        };
        let verdict = verdict::of_ruling(&judge, &ruling?, recording)?;
        let mut message =
            format!("no script plays this game, as it is not legal in {}", judge.title());
        let first = verdict.differences().first().map(ToString::to_string);
        for line in first.into_iter().chain(self.other_ways(games, &judge, recording)) {
            message += &format!("\n{line}");
        }
        Err(Error::invalid(message))
    }

    fn rule(
        &self,
        judge: &Judge,
        purpose: Purpose,
        recording: &Recording,
        progress: &dyn Progress,
    ) -> Result<Ruling> {
        (judge.rule_on)(recording, Request { steps: self.steps, purpose }, progress)
    }

    /// The verdict of `any`, which goes on to say how a legal game stands to the named rules.
    fn under_any_rules(
        &self,
        games: &Games,
        any: &Judge,
        recording: &Recording,
        progress: &dyn Progress,
    ) -> Result<Verdict> {
        let rule = |judge: &Judge, purpose| self.rule(judge, purpose, recording, progress);

        let judges = named_judges(games, any)?.into_par_iter();
        let mut named: Vec<_> = judges.map(|judge| (judge, rule(&judge, Purpose::Hint))).collect();
        let fitting = |named: &[(Judge, Result<Ruling>)]| {
            let ruling =
                named.iter().flat_map(|(_, ruling)| ruling).find(|ruling| ruling.is_legal());
            ruling.map(|ruling| verdict::of_ruling(any, ruling, recording))
        };
        // A game that fits named rules is legal, and they check more than `any` does.
        let verdict = fitting(&named)
            .unwrap_or_else(|| verdict::of_ruling(any, &rule(any, Purpose::Report)?, recording))?;
        if !verdict.passed() {
            return Ok(verdict);
        }
        if fitting(&named).is_none() {
            named.par_iter_mut().for_each(|(judge, it)| *it = rule(judge, Purpose::FirstFault));
        }
        // Errors of the named rules are no failure here, but the caller may have cancelled.
        progress.step(0)?;
        let mut verdict = fitting(&named).unwrap_or(Ok(verdict))?;
        if let (Subject::Steps(judged), Some(named)) =
            (&mut verdict.subject, named_rules::compare(&named, recording))
        {
            let (first, rest) = named.in_words.split_at(1);
            verdict.remarks.insert(0, format!("{}{rest}.", first.to_uppercase()));
            judged.named = Some(named);
        }
        Ok(verdict)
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
        let rule = |judge: &Judge| self.rule(judge, Purpose::Report, recording, progress);
        let first_fault =
            |ruling: &Ruling| ruling.illegal.first().map_or(u32::MAX, |step| step.found.number);
        let ruling = rule(judge);
        let Some(any) = games.judges(judge.game)?.into_iter().find(Judge::is_any) else {
            return ruling;
        };
        let proven_from = match &ruling {
            Ok(ruling) if ruling.doubt.is_some() => first_fault(ruling),
            Err(error) if error.kind() == ErrorKind::Limit => u32::MAX,
            Err(error) if error.kind() == ErrorKind::Invalid => {
                return Err(error.clone().advising("{} may also be `any`", &["rules"]));
            }
            _ => return ruling,
        };
        let proof = rule(&any).ok().filter(|proof| first_fault(proof) < proven_from);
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
        // What the loosest way of all does not allow, no other does.
        if judges.iter().any(|judge| judge.is_any() && !is_legal(judge, Some(Steps::Turn))) {
            return None;
        }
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

/// The judges of the rules that can be played, in the game that `any` is for.
fn named_judges(games: &Games, any: &Judge) -> Result<Vec<Judge>> {
    Ok(games.judges(any.game)?.into_iter().filter(|judge| !judge.is_any()).collect())
}
