//! The text of the referee: the first illegal step of each kind, with its rule, boards and repeats.

use std::fmt;

use crate::compare::verdict::JudgedSteps;
use crate::model::difference::{Difference, FaultyStep, StepBoards};
use crate::model::differences::Differences;
use crate::model::wording::{TitledBoard, frame_name, grouped, side_by_side};

/// How many kinds of fault are drawn, and how many repeats of each are named.
const KINDS_DRAWN: usize = 3;
const REPEATS_NAMED: usize = 5;

pub(super) fn write(
    differences: &Differences,
    judged: &JudgedSteps,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut kinds: Vec<(&Difference, &FaultyStep, Vec<String>)> = Vec::new();
    for difference in &differences.listed {
        let Some(step) = difference.step.as_deref() else { continue };
        match kinds.iter_mut().find(|(_, first, _)| first.rule == step.rule) {
            Some((.., repeats)) => {
                repeats.push(frame_name(difference.frame.unwrap_or(0), difference.sheet()));
            }
            None => kinds.push((difference, step, Vec::new())),
        }
    }
    for (index, (first, step, repeats)) in kinds.iter().enumerate() {
        writeln!(f, "{first}.")?;
        if let Some(rule) = &step.rule {
            writeln!(f, "The rule: {rule}.")?;
        }
        match repeats.split_at(repeats.len().min(REPEATS_NAMED)) {
            ([], _) => {}
            (named, []) => writeln!(f, "Also in {}.", named.join(", "))?,
            (named, more) => {
                writeln!(f, "Also in {} and {} more.", named.join(", "), grouped(more.len()))?;
            }
        }
        if index < KINDS_DRAWN {
            let StepBoards { before, nearest, found } = &step.boards;
            let boards = [
                ("before", before.as_ref()),
                ("nearest legal", nearest.as_ref()),
                ("found", Some(found)),
            ];
            let boards = boards.into_iter().filter_map(|(title, board)| {
                Some(TitledBoard { title, rows: &board?.rows, figures: &board?.figures })
            });
            write!(f, "\n{}", side_by_side(&boards.collect::<Vec<_>>(), judged.first_row, true))?;
        }
        writeln!(f)?;
    }
    Ok(())
}
