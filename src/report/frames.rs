//! The text on two games: the first difference with what explains it, and a few more.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::compare::frame_pair::GridCells;
use crate::compare::frames::{ComparedFrames, FirstMismatch, Streak};
use crate::model::difference::{Differences, Sides};
use crate::model::frame::Frame;
use crate::model::wording::{TitledBoard, counted, grouped, padded, shortened, side_by_side};

/// How many lines the text has for differences.
const LINES: usize = 9;
/// How many of one frame's differing cells it names.
const CELLS_NAMED: u64 = 4;
const CAPTION_CHARS: usize = 100;

/// Without `found`, the differences are only listed.
pub(super) fn write(
    differences: &Differences,
    found: Option<&ComparedFrames>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let folds: Vec<_> = found
        .into_iter()
        .flat_map(|found| {
            found.streaks.iter().take(LINES).flat_map(|streak| folds(streak, found.label))
        })
        .collect();
    let mut next = 0;
    for _ in 0..LINES {
        if let Some((places, line)) = folds.iter().find(|(places, _)| places.start == next) {
            writeln!(f, "{line}")?;
            next = places.end;
        } else if let Some(difference) = differences.kept.get(next as usize) {
            writeln!(f, "{difference}")?;
            if let Some(ComparedFrames { first_mismatch: Some(first), sides, .. }) = found
                && first.place == next
            {
                writeln!(f, "{}", explanation(first, *sides))?;
            }
            next += 1;
        }
    }
    match differences.count - next {
        0 => Ok(()),
        more => writeln!(f, "and {} more", grouped(more)),
    }
}

/// Lines that each stand for several differences, which are known by their places.
fn folds(streak: &Streak, label: &str) -> Vec<(Range<u64>, String)> {
    let Streak { first_frame, first_cells, later_frames, later_places } = streak;
    let count = |places: &Range<u64>| places.end.saturating_sub(places.start);
    let unnamed = first_cells.start + CELLS_NAMED..first_cells.end;
    let line = format!("{label} {first_frame}: {} more cells differ", grouped(count(&unnamed)));
    let mut folds = vec![(unnamed, line)];
    if let Some((first, last)) = later_frames {
        let frames = if first == last {
            format!("{label} {first} differs")
        } else {
            format!("{label}s {first} to {last} differ")
        };
        let places = counted(count(later_places), "place");
        folds.push((
            later_places.clone(),
            format!("{frames} too, in {places}, which may all follow from frame {first_frame}"),
        ));
    }
    folds.retain(|(places, _)| count(places) > 1);
    folds
}

/// What led to the first frame that differs, and its boards.
fn explanation(first: &FirstMismatch, sides: Sides) -> String {
    let pair = &first.pair;
    let mut text = cause(first, sides).map(|cause| cause + "\n").unwrap_or_default();
    let mut grids: Vec<GridCells> = pair.grids().filter(|grid| pair.differs_in(grid)).collect();
    if grids.is_empty() {
        grids.extend(pair.grids().next());
    }
    for grid in &grids {
        text += &format!("\n{}", boards(first, grid, sides));
    }
    text
}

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
