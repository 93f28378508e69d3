//! What the text of a game's verdict adds to its differences, and what it folds away.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::pair::{GridCells, Pair};
use crate::compare::verdict::Verdict;
use crate::model::difference::Sides;
use crate::model::frame::Frame;
use crate::model::wording::{counted, escaped, grouped, padded, shortened};
use crate::sheet::observed::ObservedFrame;

/// How many of one frame's differing cells the text names.
const CELLS_NAMED: u64 = 4;
const CAPTION_CHARS: usize = 100;

/// Frames in a row that differ. Once two games have parted, every later frame does.
pub(super) struct Streak {
    first_frame: u32,
    /// The places among the verdict's differences of the first frame's cells.
    first_cells: Range<u64>,
    /// The place of the first difference in a later frame.
    later_start: u64,
    later_frames: Option<(u32, u32)>,
}

impl Streak {
    pub(super) fn new(first_frame: u32, first_cells: Range<u64>, later_start: u64) -> Self {
        Self { first_frame, first_cells, later_start, later_frames: None }
    }

    pub(super) fn extend(&mut self, frame: u32) {
        self.later_frames.get_or_insert((frame, frame)).1 = frame;
    }

    /// The streak's last difference must be the verdict's last so far.
    pub(super) fn fold(self, verdict: &mut Verdict, label: &str) {
        let Self { first_frame, first_cells, later_start, later_frames } = self;
        verdict.game_text.fold(first_cells.start + CELLS_NAMED..first_cells.end, |count| {
            format!("{label} {first_frame}: {} more cells differ", grouped(count))
        });
        let Some((first, last)) = later_frames else { return };
        let frames = if first == last {
            format!("{label} {first} differs")
        } else {
            format!("{label}s {first} to {last} differ")
        };
        let later = later_start..verdict.total();
        verdict.game_text.fold(later, |count| {
            let places = counted(count, "place");
            format!("{frames} too, in {places}, which may all follow from frame {first_frame}")
        });
    }
}

/// What came before a frame, on the side to compare with.
#[derive(Default)]
pub(super) struct History {
    previous: Option<Frame>,
    /// The latest input, and the frame that it led to.
    last_input: Option<(String, u32)>,
}

impl History {
    pub(super) fn add(&mut self, observed: ObservedFrame) {
        let mut frame = observed.frame;
        if !frame.input.is_empty() {
            self.last_input = Some((std::mem::take(&mut frame.input), frame.number));
        }
        self.previous = Some(frame);
    }

    /// What led to a frame that differs, and its boards.
    pub(super) fn explain(&self, pair: &Pair<'_>, sides: Sides) -> String {
        let mut text = self.cause(pair, sides).map(|cause| cause + "\n").unwrap_or_default();
        let mut grids: Vec<GridCells> = pair.grids().filter(|grid| pair.differs_in(grid)).collect();
        if grids.is_empty() {
            grids.extend(pair.grids().next());
        }
        for grid in &grids {
            text += &format!("\n{}", self.boards(pair, grid, sides));
        }
        text
    }

    fn cause(&self, pair: &Pair<'_>, [left_side, right_side]: Sides) -> Option<String> {
        let [left, right] = pair.frames.map(|observed| &observed.frame);
        let quoted = |input: &str| match input {
            "" => "no input".to_owned(),
            _ => format!("`{}`", escaped(&shortened(input, CAPTION_CHARS))),
        };
        if left.input != right.input {
            let [left, right] = [left, right].map(|frame| quoted(&frame.input));
            return Some(format!("The inputs differ: {left_side} {left}; {right_side} {right}"));
        }
        let cause = if left.input.is_empty() {
            let (input, frame) = self.last_input.as_ref()?;
            format!("It follows by itself, after the input {} in frame {frame}", quoted(input))
        } else {
            format!("It follows the input {}", quoted(&left.input))
        };
        Some(match escaped(&shortened(&left.caption, CAPTION_CHARS)) {
            caption if caption.is_empty() => cause,
            caption => format!("{cause} ({caption})"),
        })
    }

    /// One grid as it was before, as each side has it, and with its differences marked. No two
    /// of those are drawn if they are equal.
    fn boards(&self, pair: &Pair<'_>, grid: &GridCells, [left_side, right_side]: Sides) -> String {
        let codes = |frame: &Frame, side: usize| -> Vec<&str> {
            let tiles = frame.cells[grid.indexes.clone()].iter();
            tiles.map(|&tile| pair.layouts.own[side].code(tile)).collect()
        };
        let [left, right] = [0, 1].map(|side| codes(&pair.frames[side].frame, side));
        let mut boards = if pair.differs_in(grid) {
            let marks =
                grid.indexes.clone().map(|index| if pair.differs_at(index) { "X" } else { "" });
            vec![
                (left_side.into(), left),
                (right_side.into(), right),
                ("differs".into(), marks.collect()),
            ]
        } else {
            vec![("both".to_owned(), left)]
        };
        if let Some(previous) = &self.previous {
            let before = codes(previous, 0);
            if boards.len() > 1 || before != boards[0].1 {
                boards.insert(0, (format!("frame {}", previous.number), before));
            }
        }
        let heading =
            format!("{}, {}", pair.place, format!("{} {}", grid.title, grid.area).trim_start());
        format!("{heading}\n{}", in_columns(&boards, grid, pair.layouts.own[1].gap()))
    }
}

/// Boards of tile codes beside each other, each under its name, with the sheet's row numbers.
fn in_columns(boards: &[(String, Vec<&str>)], grid: &GridCells, gap: &str) -> String {
    let codes = boards.iter().flat_map(|(_, codes)| codes);
    let code_width = codes.map(|code| code.width()).max().unwrap_or(1);
    let columns = boards.iter().map(|(name, codes)| {
        let rows = codes.chunks(grid.area.columns()).map(|row| {
            let codes: Vec<_> = row.iter().map(|code| padded(code, code_width)).collect();
            format!("|{}|", codes.join(gap))
        });
        let lines: Vec<String> = [name.clone()].into_iter().chain(rows).collect();
        let width = lines.iter().map(|line| line.width()).max().unwrap_or(0);
        lines.iter().map(|line| padded(line, width)).collect::<Vec<_>>()
    });
    let columns: Vec<Vec<String>> = columns.collect();
    let numbers = (grid.area.first.row + 1..=grid.area.last.row + 1).map(|row| row.to_string());
    let margin = (grid.area.last.row + 1).to_string().len();
    let mut text = String::new();
    for (line, number) in [String::new()].into_iter().chain(numbers).enumerate() {
        let cells: Vec<&str> = columns.iter().map(|column| column[line].as_str()).collect();
        text += format!("{number:>margin$}  {}", cells.join("  ")).trim_end();
        text.push('\n');
    }
    text
}
