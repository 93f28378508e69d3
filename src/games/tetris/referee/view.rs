//! Where the board is among a picture's cells.

use std::ops::Range;

use cellreplay::{Address, Area, Frame, Recording};

use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Point, Pose};
use crate::games::tetris::sheet::ROWS_ABOVE_TITLE;

/// A referee's tiles are the empty cell, the seven pieces and, from here, the recording's looks.
/// A piece has its own tile only until a picture shows its color.
pub(super) const FIRST_LOOK: u8 = 8;

/// The rows that pictures show: the board's, and those of a panel for the rows above it.
#[derive(Clone, Debug)]
pub(super) struct BoardView {
    pub board: Area,
    pub width: usize,
    /// Where each row starts among the cells, from the floor up.
    row_starts: Vec<usize>,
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
        Self { board, width, row_starts: row_starts.take(most_rows).collect() }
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

    pub(super) fn is_within_walls(&self, (x, y): Point) -> bool {
        (x as usize) < self.width && y >= 0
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

    /// The cell's address on the sheet, or the nearest one if it is above the board.
    pub(super) fn address(&self, (x, y): Point) -> Address {
        self.board.first().offset(self.board.rows().saturating_sub(y as usize + 1), x as usize)
    }

    /// Whether `picture` shows `stack` and `piece`.
    pub(super) fn shows(&self, picture: &Frame, stack: &Board, piece: Option<Pose>) -> bool {
        let cells = piece.map(Pose::cells);
        let is_piece = |cell: Point| cells.is_some_and(|cells| cells.contains(&cell));
        let is_drawn = |cell: &Point| self.tile(picture, *cell) != Some(EMPTY);
        cells.iter().flatten().all(is_drawn)
            && stack.rows().zip(self.rows(&picture.cells)).zip(0..).all(|((own, shown), y)| {
                own.iter().zip(shown).zip(0..).all(|((&own, &shown), x)| {
                    (own == EMPTY) == (shown == EMPTY) || own == EMPTY && is_piece((x, y))
                })
            })
    }

    /// A block of `stack` that has another color in `picture`, while one like it does not. A game
    /// may change its whole palette, paint a piece as it locks, and make full rows flash.
    pub(super) fn recolored(&self, picture: &Frame, stack: &Board) -> Option<Point> {
        let mut became: [Option<(u8, Point)>; 256] = [None; 256];
        for ((own, shown), y) in stack.rows().zip(self.rows(&picture.cells)).zip(0..) {
            if !own.contains(&EMPTY) {
                continue;
            }
            for ((&own, &shown), x) in own.iter().zip(shown).zip(0..) {
                if own >= FIRST_LOOK && shown != EMPTY {
                    let (first, first_at) =
                        *became[usize::from(own)].get_or_insert((shown, (x, y)));
                    if first != shown {
                        return Some(if shown == own { first_at } else { (x, y) });
                    }
                }
            }
        }
        None
    }

    /// Gives the blocks of `stack` the colors that they have in `picture`.
    pub(super) fn adopt_colors(&self, picture: &Frame, stack: &mut Board) {
        for (y, row) in self.rows(&picture.cells).enumerate() {
            for (x, &shown) in row.iter().enumerate() {
                if shown != EMPTY && ![EMPTY, shown].contains(&stack.tile(x, y)) {
                    stack.set(x, y, shown);
                }
            }
        }
    }

    /// `picture`, changed to show `stack` and `piece`. Blocks that it has keep their colors.
    pub(super) fn draw(&self, picture: &Frame, stack: &Board, piece: Option<Pose>) -> Frame {
        let mut drawn = Frame::new(picture.cells.clone()).figures(picture.figures.iter().copied());
        let recolored = self.recolored(picture, stack);
        let in_color =
            |own: u8, shown: u8| if own == EMPTY || shown == EMPTY { own } else { shown };
        for ((row, &start), y) in stack.rows().zip(&self.row_starts).zip(0..) {
            for ((cell, &own), x) in drawn.cells[start..].iter_mut().zip(row).zip(0..) {
                *cell = if recolored == Some((x, y)) { own } else { in_color(own, *cell) };
            }
        }
        if let Some(pose) = piece {
            for index in self.indexes(pose) {
                drawn.cells[index] = in_color(pose.piece.tile(), picture.cells[index]);
            }
        }
        drawn
    }
}
