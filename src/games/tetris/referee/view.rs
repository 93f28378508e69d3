//! Where the board is among a picture's cells, and whether it shows a stack and a piece.

use std::collections::BTreeSet;
use std::ops::Range;

use cellreplay::{Frame, Recording, Result};

use super::blocks::standing_on;
use super::looks::Looks;
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};
use crate::games::tetris::sheet::ROWS_ABOVE_TITLE;

/// A referee's tiles are the empty cell, the seven pieces and, from here, the recording's looks.
/// A piece has its own tile only until a picture shows its color.
pub(super) const FIRST_LOOK: u8 = 8;
/// Pieces appear in the top four rows. A tall board may show its hidden rows too, so they may
/// also appear anywhere from this row up.
const LOWEST_ENTRY: usize = 18;

/// The rows that pictures show: the board's, and those of a panel for the rows above it.
#[derive(Clone)]
pub(super) struct BoardView {
    pub recording: Recording,
    pub looks: Looks,
    pub width: usize,
    /// A new piece reaches up to this row at least.
    pub entry_row: i8,
    /// Whether blocks also mark where the falling piece would land.
    pub has_ghost: bool,
    /// Where each row starts among the cells, from the floor up.
    pub row_starts: Vec<usize>,
}

/// Where the side panel called `title` is among a frame's cells, if it has that many `columns`.
pub(super) fn panel(recording: &Recording, title: &str, columns: usize) -> Option<Range<usize>> {
    let mut start = 0;
    recording.layout().grids(recording.end()).find_map(|grid| {
        start += grid.cells.len();
        (grid.title == title && grid.area.columns() == columns)
            .then(|| start - grid.cells.len()..start)
    })
}

impl BoardView {
    /// The view of at most `most_rows` rows.
    pub(super) fn of(recording: &Recording, most_rows: usize) -> Self {
        let board = recording.layout().board();
        let width = board.columns();
        let above = panel(recording, ROWS_ABOVE_TITLE, width).unwrap_or_default();
        let from_floor = |cells: Range<usize>| cells.step_by(width).rev();
        let row_starts = from_floor(0..board.rows() * width).chain(from_floor(above));
        let row_starts = row_starts.take(most_rows).collect();
        let entry_row = board.rows().saturating_sub(4).min(LOWEST_ENTRY) as i8;
        let (recording, looks) = (recording.clone(), Looks::default());
        Self { recording, looks, width, entry_row, has_ghost: false, row_starts }
    }

    /// The frames, in the referee's tiles.
    pub(super) fn pictures(&self) -> impl Iterator<Item = Result<Frame>> {
        self.recording.frames().map(|frame| {
            let mut frame = frame?;
            frame.cells.iter_mut().for_each(|cell| *cell = self.looks.tile(*cell));
            Ok(frame)
        })
    }

    /// The same with only these `rows`, counted from the floor.
    pub(super) fn of_rows(&self, rows: Range<usize>) -> Self {
        Self { row_starts: self.row_starts[rows].into(), ..self.clone() }
    }

    pub(super) fn height(&self) -> usize {
        self.row_starts.len()
    }

    /// The tiles of each row, from the floor up.
    pub(super) fn rows<'a>(&'a self, cells: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.row_starts.iter().map(|&start| &cells[start..start + self.width])
    }

    pub(super) fn blocks(&self, picture: &Frame) -> Board {
        Board::of_rows(self.width, self.rows(&picture.cells))
    }

    pub(super) fn index(&self, (x, y): Point) -> Option<usize> {
        let start = self.row_starts.get(y as usize)?;
        ((x as usize) < self.width).then(|| start + x as usize)
    }

    /// The index of each cell of `pose` that is in view, in a fixed order.
    pub(super) fn indexes(&self, pose: Pose) -> impl Iterator<Item = usize> {
        pose.footprint().into_iter().filter_map(|cell| self.index(cell))
    }

    pub(super) fn hides(&self, pose: Pose) -> bool {
        pose.cells().into_iter().all(|(_, y)| y >= self.height() as i8)
    }

    /// Whether `stack` reaches the top of the view, and so may go on above it.
    pub(super) fn cuts_off(&self, stack: &Board) -> bool {
        stack.height() > self.height() && stack.is_piled_up_to(self.height() - 1)
    }

    pub(super) fn may_end_on(&self, stack: &Board) -> bool {
        stack.is_piled_up_to(self.entry_row as usize)
    }

    pub(super) fn shows_whole(&self, pose: Pose) -> bool {
        self.indexes(pose).count() == 4
    }

    /// A place for `piece` that is well above the view.
    pub(super) fn out_of_view(&self, piece: Piece) -> Pose {
        Pose::new(piece, (1, self.height() as i8 + 4))
    }

    /// The tile at `cell`, unless that is out of view.
    pub(super) fn tile(&self, picture: &Frame, cell: Point) -> Option<u8> {
        self.index(cell).map(|index| picture.cells[index])
    }

    /// Whether `picture` has a block in each of the four cells of `pose`.
    pub(super) fn is_drawn(&self, picture: &Frame, pose: Pose) -> bool {
        pose.cells()
            .into_iter()
            .all(|cell| self.tile(picture, cell).is_some_and(|tile| tile != EMPTY))
    }

    /// What a message calls the cell, or the nearest one if it is out of view.
    pub(super) fn name(&self, (x, y): Point) -> String {
        let row = (y as usize).min(self.height() - 1);
        self.recording.cell_name(self.row_starts[row] + x as usize)
    }

    pub(super) fn row_number(&self, y: usize) -> usize {
        self.recording.row_number(self.row_starts[y.min(self.height() - 1)])
    }

    /// Whether `picture` shows `stack`, and `piece` falling on it.
    pub(super) fn shows(&self, picture: &Frame, stack: &Board, piece: Option<Pose>) -> bool {
        let shows = |poses: &[Pose]| self.shows_just(picture, stack, poses);
        match piece.filter(|_| self.has_ghost) {
            None => shows(piece.as_slice()),
            // Out of view, a piece may have been moved to anywhere.
            Some(pose) if self.hides(pose) => {
                let lowest = self.blocks(picture).beyond(stack).next();
                lowest.map_or_else(
                    || shows(&[]),
                    |cell| {
                        standing_on(pose.piece, cell)
                            .any(|ghost| stack.lets_rest(ghost) && shows(&[ghost]))
                    },
                )
            }
            Some(pose) => shows(&[pose, stack.dropped(pose)]),
        }
    }

    /// Whether a piece that goes `from` one pose `to` another may leave the picture as it was.
    pub(super) fn looks_unmoved(&self, stack: &Board, from: Pose, to: Pose) -> bool {
        if !self.has_ghost {
            return self.indexes(from).eq(self.indexes(to));
        }
        let ghost = |pose: Pose| self.indexes(stack.dropped(pose));
        let cells = |pose: Pose| self.indexes(pose).chain(ghost(pose)).collect::<BTreeSet<_>>();
        // Above the view, a piece shows only by its ghost, and its state does not follow that.
        self.hides(from) || cells(from) == cells(to)
    }

    /// Whether `picture` has the blocks of `stack` and of `poses`, and no others.
    pub(super) fn shows_just(&self, picture: &Frame, stack: &Board, poses: &[Pose]) -> bool {
        let cells = || poses.iter().flat_map(|pose| pose.cells());
        cells().all(|cell| self.tile(picture, cell) != Some(EMPTY))
            && stack.rows().zip(self.rows(&picture.cells)).zip(0..).all(|((own, shown), y)| {
                own.iter().zip(shown).zip(0..).all(|((&own, &shown), x)| {
                    (own == EMPTY) == (shown == EMPTY)
                        || own == EMPTY && cells().any(|cell| cell == (x, y))
                })
            })
    }
}
