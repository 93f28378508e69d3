//! The text of the referee: the first illegal step of each kind, with its rule, boards and repeats.

use super::passage::Passage;
use crate::compare::verdict::JudgedSteps;
use crate::model::difference::{Difference, FaultyStep, StepBoards};
use crate::model::differences::Differences;
use crate::model::wording::{TitledBoard, frame_name, grouped, side_by_side};

/// How many kinds of fault are drawn, and how many repeats of each are named.
const KINDS_DRAWN: usize = 3;
const REPEATS_NAMED: usize = 5;

pub(super) fn passages(differences: &Differences, judged: &JudgedSteps) -> Vec<Passage<'static>> {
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
    let mut passages = Vec::new();
    for (index, (first, step, repeats)) in kinds.iter().enumerate() {
        passages.push(Passage::Line(format!("{first}."), first.frame));
        let rule = step.rule.as_ref().map(|rule| format!("The rule: {rule}."));
        let repeats = match repeats.split_at(repeats.len().min(REPEATS_NAMED)) {
            ([], _) => None,
            (named, []) => Some(format!("Also in {}.", named.join(", "))),
            (named, more) => {
                Some(format!("Also in {} and {} more.", named.join(", "), grouped(more.len())))
            }
        };
        passages.extend(rule.into_iter().chain(repeats).map(Passage::line));
        let mut drawing = String::new();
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
            drawing =
                format!("\n{}", side_by_side(&boards.collect::<Vec<_>>(), judged.first_row, true));
        }
        passages.push(Passage::Boards(drawing));
    }
    passages
}
