//! The ways to drop a piece straight in, and the small board that they are tried on.

use std::sync::LazyLock;

use super::columns::{Columns, clear_rows, columns_of};
use crate::games::tetris::board::{Board, WIDTH};
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::research::Placement;

/// A piece on top of the tallest stack, and one bit more, must fit in 32 bits.
pub(crate) const MAX_STACK_HEIGHT: usize = 27;
/// J, L and T have the most drops.
pub(super) const MAX_DROPS: usize = 34;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drop {
    pub placement: Placement,
    /// On the floor of an empty board.
    pub pose: Pose,
    /// The bits of `pose` in each column.
    pub(super) columns: [u8; WIDTH],
    pub(super) height: u8,
}

/// The distinct drops of `piece`, by rotation and then by column. Ties go to the first.
pub(crate) fn drops(piece: Piece) -> &'static [Drop] {
    static DROPS: LazyLock<[Vec<Drop>; 7]> = LazyLock::new(|| Piece::ALL.map(list_drops));
    &DROPS[piece as usize]
}

fn list_drops(piece: Piece) -> Vec<Drop> {
    let mut drops: Vec<Drop> = Vec::new();
    for rotations in 0..4 {
        for column in 0..WIDTH as u8 {
            let placement = Placement { rotations, column };
            let Some(pose) = placement.pose(piece) else { continue };
            let mut drop = Drop { placement, pose, columns: [0; WIDTH], height: 0 };
            for (x, y) in pose.cells() {
                drop.columns[x as usize] |= 1 << y;
                drop.height = drop.height.max(y as u8 + 1);
            }
            if drops.iter().all(|earlier| earlier.columns != drop.columns) {
                drops.push(drop);
            }
        }
    }
    drops
}

/// A board as nothing but a bit for each block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stack {
    pub(super) columns: Columns,
    pub(super) height: u32,
}

/// A stack after a drop, with the two features that describe the move itself.
pub(super) struct Placed {
    pub stack: Stack,
    /// In half rows.
    pub landing_height: i32,
    pub eroded_cells: i32,
}

impl Stack {
    /// The lowest `height` rows of `board`.
    pub(crate) fn of(board: &Board, height: usize) -> Self {
        Self { columns: columns_of(board, height), height: height as u32 }
    }

    pub(super) fn heights(&self) -> [u32; WIDTH] {
        self.columns.map(|column| u32::BITS - column.leading_zeros())
    }

    /// Drops a piece that fits, and clears rows.
    pub(super) fn place(&self, drop: &Drop) -> Placed {
        let heights = self.heights();
        let lift = |(x, y): (i8, i8)| heights[x as usize].saturating_sub(y as u32);
        let row = drop.pose.cells().into_iter().map(lift).fold(0, u32::max);
        let piece = drop.columns.map(|bits| u32::from(bits) << row);
        let mut columns: Columns = std::array::from_fn(|x| self.columns[x] | piece[x]);
        let full = clear_rows(&mut columns);
        let eroded_cells =
            full.count_ones() * piece.iter().map(|bits| (bits & full).count_ones()).sum::<u32>();
        Placed {
            stack: Self { columns, height: self.height },
            landing_height: (2 * row + u32::from(drop.height) - 1) as i32,
            eroded_cells: eroded_cells as i32,
        }
    }
}
