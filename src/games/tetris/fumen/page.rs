//! A fumen's page, and how the format numbers its blocks and places.

use crate::games::tetris::board::{Board, EMPTY, WIDTH};
use crate::games::tetris::piece::{Piece, Point, Pose};

pub(super) const ROWS: usize = 23;
/// The field's rows from the top, then the garbage row.
pub(super) const CELLS: usize = (ROWS + 1) * WIDTH;
pub(super) const DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Our tile for each of the format's blocks: empty, I, L, O, Z, T, J, S and gray.
pub(super) const TILES: [u8; 9] = [0, 1, 3, 4, 6, 7, 2, 5, 8];
/// Clockwise turns for each of the format's rotations, and the other way around.
pub(super) const TURNS: [u8; 4] = [2, 1, 0, 3];
/// A field is stored as runs of differences from the one before, each raised by this.
pub(super) const UNCHANGED: usize = 8;

pub(super) const RISE: usize = 1;
pub(super) const MIRROR: usize = 2;
pub(super) const GUIDELINE_COLORS: usize = 4;
pub(super) const HAS_COMMENT: usize = 8;
pub(super) const NO_LOCK: usize = 16;

/// A comment is JavaScript's `escape` of its text, with four characters to five digits.
pub(super) const COMMENT_BASE: usize = 96;
pub(super) const LONGEST_COMMENT: usize = 4_095;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Page {
    /// Tiles, without the piece.
    pub cells: [u8; CELLS],
    pub piece: Option<Pose>,
    pub comment: String,
}

pub(super) fn block_of(tile: u8) -> usize {
    TILES.iter().position(|&known| known == tile).unwrap_or(0)
}

/// From the cell that the format stores for a piece to the piece's center.
pub(super) fn to_center(piece: Piece, turns: u8) -> Point {
    match (piece, turns) {
        (Piece::O, 3) => (1, -1),
        (Piece::O | Piece::I, 2) | (Piece::Z, 3) => (1, 0),
        (Piece::O | Piece::S | Piece::Z, 0) | (Piece::I, 3) => (0, -1),
        (Piece::S, 1) => (-1, 0),
        _ => (0, 0),
    }
}

impl Page {
    pub(super) fn board(&self) -> Board {
        Board::of_rows(WIDTH, self.cells[..ROWS * WIDTH].chunks(WIDTH).rev())
    }

    /// The cells that the next page starts from, given this page's `flags`.
    pub(super) fn cells_after(&self, flags: usize) -> [u8; CELLS] {
        let mut cells = self.cells;
        if flags & NO_LOCK != 0 {
            return cells;
        }
        let mut board = self.board();
        self.piece.into_iter().for_each(|pose| board.put(pose));
        board.clear_rows();
        for (row, tiles) in cells.chunks_mut(WIDTH).zip(board.rows().rev()) {
            row.copy_from_slice(tiles);
        }
        if flags & RISE != 0 {
            cells.copy_within(WIDTH.., 0);
            cells[ROWS * WIDTH..].fill(EMPTY);
        }
        if flags & MIRROR != 0 {
            cells.chunks_mut(WIDTH).take(ROWS).for_each(<[u8]>::reverse);
        }
        cells
    }
}
