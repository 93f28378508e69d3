//! Finding the board: the cells that change, out to the walls around them.

use super::choices::ExpectedBoard;
use super::ground::Ground;
use super::picture::Side;
use super::survey::Survey;
use super::walls::{Walls, grown, rim};
use crate::model::address::{Address, Area};
use crate::model::error::{Error, Result};
use crate::model::limits::BOARD_SIDE;
use crate::model::wording::counted;

/// Walls are looked for around this many of the largest patches.
const MOST_PATCHES: usize = 12;
/// So many cells around a patch help to find its ground. That is more than a wall is thick.
const MARGIN: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct FoundBoard {
    pub area: Area,
    pub ground: Ground,
    /// Whether the area is only that of the cells in use, as nothing marks the board's edges.
    pub is_unmarked: bool,
}

fn holds(outer: Area, inner: Area) -> bool {
    outer.overlap(inner) == Some(inner)
}

fn fits_a_board(area: Area) -> bool {
    area.rows().max(area.columns()) <= BOARD_SIDE
}

fn ask_for_area(cause: String) -> Error {
    let advice = "if this is a game, name the board's cells with {} (`show --cells` and `diff` read any workbook)";
    Error::invalid(cause).advising(advice, &["area"])
}

fn too_large(area: Area) -> Error {
    let cause = format!(
        "the picture spreads over {area}, and a board has up to {BOARD_SIDE} cells each way"
    );
    Error::limit(cause).advising("name the board's cells with {}", &["area"])
}

impl FoundBoard {
    pub(super) fn given(survey: &Survey, area: Area, expected: Option<ExpectedBoard>) -> Self {
        let is_well = expected.is_some_and(|expected| expected.is_well);
        Self { area, ground: Ground::of(survey, area, is_well), is_unmarked: false }
    }

    pub(super) fn find(survey: &Survey, expected: Option<ExpectedBoard>) -> Result<Self> {
        let patches = survey.patches();
        let Some(&largest) = patches.first() else {
            return Self::of_still_picture(survey, expected);
        };
        if !fits_a_board(largest) {
            return Err(too_large(largest));
        }
        let is_well = expected.is_some_and(|expected| expected.is_well);
        let boards = candidates(survey, &patches, is_well);
        let mut board = boards[0];
        if board.is_unmarked && is_well {
            // Heaps on one floor are in one well.
            let floor = board.area.last.row;
            let heaps =
                boards.iter().filter(|other| other.is_unmarked && other.area.last.row == floor);
            board.area = heaps.map(|heap| heap.area).fold(board.area, Area::around);
        }
        let is_rival = |other: &&Self| {
            other.is_unmarked == board.is_unmarked
                && !holds(board.area, other.area)
                && 3 * other.area.cell_count() > 2 * board.area.cell_count()
        };
        if let Some(rival) =
            boards[1..].iter().find(is_rival).filter(|_| !board.is_unmarked || expected.is_some())
        {
            let (a, b) = (board.area.min(rival.area), board.area.max(rival.area));
            return Err(ask_for_area(format!("both {a} and {b} change like a board")));
        }
        if board.is_unmarked && expected.is_none() {
            // With no walls, all that changes in the same way is taken to be on one board.
            let in_fills = |area: Area| area.cells().any(|cell| survey.changes_fill(cell));
            let is_boxed =
                |patch| boards.iter().any(|other| !other.is_unmarked && holds(other.area, patch));
            let by_fill = in_fills(board.area);
            let loose =
                patches.iter().filter(|&&patch| !is_boxed(patch) && in_fills(patch) == by_fill);
            board.area = loose.copied().fold(board.area, Area::around);
        }
        if !fits_a_board(board.area) {
            return Err(too_large(board.area));
        }
        match expected {
            Some(expected) if board.is_unmarked => board.sized_as(survey, expected),
            Some(expected)
                if is_well
                    && (3 * board.area.rows() < expected.rows
                        || 3 * board.area.columns() < expected.columns) =>
            {
                Err(ask_for_area(format!(
                    "only {} changes, which is too small for the game's board",
                    board.area
                )))
            }
            Some(expected) => Ok(board.without_spare_rows(survey, expected)),
            None => Ok(board),
        }
    }

    /// With one picture, the board is all that is filled or bordered.
    fn of_still_picture(survey: &Survey, expected: Option<ExpectedBoard>) -> Result<Self> {
        let drawn = survey.sample[0]
            .marks()
            .filter(|(_, mark)| mark.look.fill != 0 || mark.borders != [0; 4]);
        let area = drawn.map(|(cell, _)| Area::from(cell)).reduce(Area::around);
        let is_expected = |area: &Area| {
            expected.is_none_or(|size| (area.rows(), area.columns()) == (size.rows, size.columns))
        };
        match area.filter(is_expected) {
            Some(area) if !fits_a_board(area) => Err(too_large(area)),
            Some(area) => Ok(Self { is_unmarked: true, ..Self::given(survey, area, expected) }),
            None => Err(ask_for_area(
                "no board was found, as no cell changes from one sheet to the next".into(),
            )),
        }
    }

    /// Side walls may run on above a well. Rows up there that are never used are not the board's.
    fn without_spare_rows(mut self, survey: &Survey, expected: ExpectedBoard) -> Self {
        let spare = self.area.rows().saturating_sub(expected.rows);
        if expected.is_well && spare > 0 {
            let is_unused = |cell| !survey.changes(cell) && self.ground.reaches(survey, cell);
            if Area::sized(self.area.first, spare, self.area.columns()).cells().all(is_unused) {
                self.area.first = self.area.first.offset(spare, 0);
            }
        }
        self
    }

    /// A board with no walls, where the game's size leaves no doubt of its place.
    fn sized_as(mut self, survey: &Survey, expected: ExpectedBoard) -> Result<Self> {
        let ExpectedBoard { rows, columns, is_well } = expected;
        // Blocks that never move are on the board too, and so is a ground that is painted white.
        let is_drawn = |cell| survey.sample[0].mark(cell).is_painted;
        let painted = spread(self.area, |strip| strip.cells().all(is_drawn));
        if (painted.rows(), painted.columns()) == (rows, columns) {
            return Ok(Self { area: painted, is_unmarked: false, ..self });
        }
        let is_block = |cell| survey.look(cell).fill != self.ground.at(cell).fill;
        let used = spread(self.area, |strip| strip.cells().any(is_block));
        let (used_rows, used_columns) = (used.rows(), used.columns());
        if used_columns != columns || (!is_well && used_rows != rows) {
            let size =
                format!("{} and {}", counted(used_columns, "column"), counted(used_rows, "row"));
            return Err(ask_for_area(format!(
                "no walls or ground mark the board's edges, and play covers {used}, which is {size} \
                where the game has {columns} and {rows}"
            )));
        }
        self.area = used;
        // A well has its usual height, if there is room for that above the rows in use.
        if let Some(top) = (used.last.row + 1).checked_sub(rows as u32).filter(|_| used_rows < rows)
        {
            let above =
                Area::sized(Address::new(top, used.first.column), rows - used_rows, columns);
            if above.cells().all(|cell| self.ground.reaches(survey, cell)) {
                self.area.first = above.first;
            }
        }
        Ok(self)
    }
}

/// `area` with each row or column beside it that `belongs`, and so on.
fn spread(mut area: Area, belongs: impl Fn(Area) -> bool) -> Area {
    let wider = |area, side| grown(area, side).filter(|&wider| belongs(rim(wider, side)));
    while let Some(next) = Side::ALL.into_iter().find_map(|side| wider(area, side)) {
        area = next;
    }
    area
}

/// The board that each patch would be on, the largest first. None lies within another.
fn candidates(survey: &Survey, patches: &[Area], is_well: bool) -> Vec<FoundBoard> {
    let patches = patches.iter().copied().filter(|&patch| fits_a_board(patch)).take(MOST_PATCHES);
    let found: Vec<(Area, Ground, Option<Area>)> = patches
        .map(|patch| {
            let with_margin = Side::ALL
                .repeat(MARGIN)
                .into_iter()
                .fold(patch, |area, side| grown(area, side).unwrap_or(area));
            let ground = Ground::of(survey, with_margin, is_well);
            (patch, ground, Walls { survey, ground, is_well }.enclosure(patch))
        })
        .collect();
    // A preview with no box of its own finds the frame around the whole page, board and all. Only
    // the columns are compared, as the search upward stops at a heading such as `Next`.
    let is_page_frame = |walled: Area, patch: Area| {
        let mut others = found.iter().filter_map(|&(_, _, other)| other);
        others.any(|other| {
            walled.overlap(other).is_some_and(|common| common.columns() == other.columns())
                && other.overlap(patch).is_none()
                && other.cell_count() > 2 * patch.cell_count()
        })
    };
    let mut all: Vec<FoundBoard> = (found.iter())
        .map(|&(patch, ground, walled)| {
            let walled = walled.filter(|&walled| !is_page_frame(walled, patch));
            FoundBoard { area: walled.unwrap_or(patch), ground, is_unmarked: walled.is_none() }
        })
        .collect();
    all.sort_by_key(|board| std::cmp::Reverse(board.area.cell_count()));
    let mut boards: Vec<FoundBoard> = Vec::new();
    for board in all {
        if !boards.iter().any(|larger| holds(larger.area, board.area)) {
            boards.push(board);
        }
    }
    boards
}
