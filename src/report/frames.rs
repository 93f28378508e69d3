//! The text on two games: the first difference of each cause, and what explains the earliest.

use std::collections::HashSet;

use unicode_width::UnicodeWidthStr;

use super::passage::Passage;
use crate::compare::frame_pair::GridCells;
use crate::compare::frames::{ComparedFrames, FirstMismatch};
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::differences::{Differences, Group};
use crate::model::frame::Frame;
use crate::model::wording::{TitledBoard, counted, grouped, padded, shortened, side_by_side};

/// After this many lines, only a new topic gets any.
const USUAL_LINES: usize = 9;
/// How many of one frame's differing cells are named.
const CELLS_NAMED: u64 = 4;
const CAPTION_CHARS: usize = 100;

/// Without `found`, the differences are only listed.
pub(super) fn passages(
    differences: &Differences,
    found: Option<&ComparedFrames>,
) -> Vec<Passage<'static>> {
    let (mut passages, mut topics, mut told) = (Vec::new(), HashSet::new(), 0);
    for group in &differences.groups {
        let first = group.first();
        if !topics.insert(&first.topic) && passages.len() >= USUAL_LINES {
            continue;
        }
        let is_streak = first.frame.is_some()
            && matches!(
                first.kind,
                DifferenceKind::Cell | DifferenceKind::Figure | DifferenceKind::Overlay
            );
        let (named, folds) = match found.filter(|_| is_streak && group.variant.is_some()) {
            Some(found) => folds(group, found.label),
            None => (
                USUAL_LINES.saturating_sub(passages.len()).clamp(1, group.examples.len()),
                Vec::new(),
            ),
        };
        told += if folds.is_empty() { named as u64 } else { group.count };
        for (place, Difference { message, frame, .. }) in group.examples.iter().take(named) {
            passages.push(Passage::Line(message.clone(), *frame));
            if let Some(ComparedFrames { first_mismatches, sides, .. }) = found
                && let Some(mismatch) = first_mismatches.iter().find(|it| it.place == *place)
            {
                passages.extend(cause(mismatch, *sides).map(Passage::line));
                passages.push(Passage::Boards(differing_boards(mismatch, *sides)));
            }
        }
        passages.extend(folds.into_iter().map(Passage::line));
    }
    passages.extend(Passage::and_more(differences.count - told));
    passages
}

/// How many differences of a streak are named, and the lines that stand for the others.
fn folds(streak: &Group, label: &str) -> (usize, Vec<String>) {
    let (first, later) = (streak.first().frame.unwrap_or(0), streak.count - streak.in_first_frame);
    let mut folds = Vec::new();
    let mut named = streak.in_first_frame;
    if named > CELLS_NAMED + 1 {
        folds.push(format!("{label} {first}: {} more cells differ", grouped(named - CELLS_NAMED)));
        named = CELLS_NAMED;
    } else if later == 1 {
        return (named as usize + 1, folds);
    }
    if let Some((second, last)) = streak.later_frames {
        let frames = if second == last {
            format!("{label} {second} differs")
        } else {
            format!("{label}s {second} to {last} differ")
        };
        let (topic, places) = (&streak.first().topic, counted(later, "place"));
        folds.push(format!(
            "{frames} in {topic} too, in {places}, which may all follow from frame {first}"
        ));
    }
    (named as usize, folds)
}

fn differing_boards(first: &FirstMismatch, sides: Sides) -> String {
    let pair = &first.pair;
    let mut grids: Vec<GridCells> = pair.grids().filter(|grid| pair.differs_in(grid)).collect();
    if grids.is_empty() {
        grids.extend(pair.grids().next());
    }
    grids.iter().flat_map(|grid| ["\n".into(), boards(first, grid, sides)]).collect()
}

/// What led to a frame that differs.
fn cause(first: &FirstMismatch, sides: Sides) -> Option<String> {
    let ([left, right], [left_side, right_side]) = (&first.pair.frames, sides.names());
    let quoted = |input: &str| match input {
        "" => "no input".to_owned(),
        _ => format!("`{}`", shortened(input, CAPTION_CHARS)),
    };
    if left.input != right.input {
        let (left, right) = (quoted(&left.input), quoted(&right.input));
        return Some(format!("The inputs differ: {left_side} {left}; {right_side} {right}"));
    }
    let cause = if left.input.is_empty() {
        let (input, frame) = first.last_input.as_ref()?;
        format!("It follows by itself, after the input {} in frame {frame}", quoted(input))
    } else {
        format!("It follows the input {}", quoted(&left.input))
    };
    Some(match shortened(&left.caption, CAPTION_CHARS) {
        caption if caption.is_empty() => cause,
        caption => format!("{cause} ({caption})"),
    })
}

/// One grid as it was before, as each side has it, and with its differences marked. No two of
/// those are drawn if they are equal.
fn boards(
    FirstMismatch { pair, previous, .. }: &FirstMismatch,
    grid: &GridCells,
    sides: Sides,
) -> String {
    let codes = |frame: &Frame, side: usize| -> Vec<&str> {
        frame.cells[grid.indexes.clone()]
            .iter()
            .map(|&tile| pair.layouts.own[side].code(tile))
            .collect()
    };
    let (left, right) = (codes(&pair.frames[0], 0), codes(&pair.frames[1], 1));
    let mut boards = if pair.differs_in(grid) {
        let [left_side, right_side] = sides.names();
        let marks = grid.indexes.clone().map(|index| if pair.differs_at(index) { "X" } else { "" });
        vec![
            (left_side.into(), left),
            (right_side.into(), right),
            ("differs".into(), marks.collect()),
        ]
    } else {
        vec![("both".to_owned(), left)]
    };
    if let Some(previous) = previous {
        let before = codes(previous, 0);
        if boards.len() > 1 || before != boards[0].1 {
            boards.insert(0, (format!("frame {}", previous.number), before));
        }
    }

    let width =
        boards.iter().flat_map(|(_, codes)| codes).map(|code| code.width()).max().unwrap_or(1);
    let row_text = |row: &[&str]| {
        row.iter()
            .map(|code| padded(code, width))
            .collect::<Vec<_>>()
            .join(pair.layouts.own[1].gap())
    };
    let rows: Vec<Vec<String>> = boards
        .iter()
        .map(|(_, codes)| codes.chunks(grid.area.columns()).map(row_text).collect())
        .collect();
    let boards: Vec<_> = boards
        .iter()
        .zip(&rows)
        .map(|((title, _), rows)| TitledBoard { title, rows, figures: &[] })
        .collect();
    let name = format!("{} {}", grid.title, grid.area);
    format!(
        "{}, {}\n{}",
        pair.title,
        name.trim_start(),
        side_by_side(&boards, grid.area.first.row(), false)
    )
}
