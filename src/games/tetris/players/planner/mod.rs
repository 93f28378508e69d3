//! `best` under the guideline rules: it plans through the queue and the hold, for points.

mod lanes;
#[cfg(test)]
mod oracle;
mod reach;
mod search;
mod weights;

use cellreplay::{Player, Result, Setup, counted};
use fearless_simd::Level;

use super::settings::search_width;
use crate::games::tetris::guideline::{Guideline, SPAWN, STEERING, Spin};
use crate::games::tetris::movement::Key;
use crate::games::tetris::piece::Pose;
use crate::games::tetris::round::Field;
use crate::games::tetris::routes::Target;
use search::{Aim, Plan, best_plan};
use weights::Weights;

/// How many lines of play it follows. More gain few points.
const USUAL_WIDTH: usize = 100;
const LARGEST_WIDTH: u64 = 10_000;

pub(crate) struct Planner {
    weights: Weights,
    width: usize,
    level: Level,
    fall: bool,
    /// `None` when every move loses.
    plan: Option<Plan>,
    /// The keys still to press, with the next one last.
    keys: Vec<Key>,
}

impl Planner {
    /// `best` or `best:N`, with any `weights` from `setup`.
    pub(crate) fn named(name: &str, setup: &Setup) -> Result<Option<Self>> {
        let Some(width) = search_width(name, setup, USUAL_WIDTH, 1..=LARGEST_WIDTH)? else {
            return Ok(None);
        };
        let (weights, fall) = (Weights::new(setup)?, setup.switch("fall")?);
        Ok(Some(Self { weights, width, level: Level::new(), fall, plan: None, keys: Vec::new() }))
    }

    fn keys_for(&self, plan: Plan, field: &Field) -> Option<Vec<Key>> {
        let Plan { holds, rest, .. } = plan;
        let start = if holds { Pose::new(rest.pose.piece, SPAWN) } else { field.pose };
        let target = Target { pose: rest.pose, spin: Some(rest.spin) };
        let mut keys = target.plan(&field.board, start, &STEERING, self.fall)?;
        keys.extend(holds.then_some(Key::Hold));
        Some(keys)
    }
}

impl Player<Guideline> for Planner {
    fn choose(&mut self, field: &Field) -> Result<Key> {
        if self.keys.is_empty() {
            self.plan = best_plan(self.level, field, &self.weights, self.width);
            self.keys = self.plan.and_then(|plan| self.keys_for(plan, field)).unwrap_or_default();
        }
        Ok(self.keys.pop().unwrap_or(if self.fall { Key::Tick } else { Key::Drop }))
    }

    /// The plan is told once for each piece, as it lands.
    fn reason(&self) -> Option<String> {
        self.keys.is_empty().then(|| match self.plan.map(|plan| plan.aim) {
            None => "sees no way out".into(),
            Some(None) => "sees no big clear yet, so builds on".into(),
            Some(Some(aim)) => match aim.pieces_before {
                0 => format!("takes {}", name_of(aim)),
                1 => format!("plans {} next", name_of(aim)),
                pieces => format!("plans {} in {}", name_of(aim), counted(pieces, "piece")),
            },
        })
    }
}

fn name_of(aim: Aim) -> String {
    let rows = ["single", "double", "triple"].get(usize::from(aim.rows) - 1);
    match (aim.spin, rows) {
        (Spin::Full, Some(rows)) => format!("a T-spin {rows}"),
        (Spin::Mini, Some(rows)) => format!("a mini T-spin {rows}"),
        _ => "four rows".into(),
    }
}
