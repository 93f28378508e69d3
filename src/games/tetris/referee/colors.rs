//! What the colors of blocks may do.

use std::ops::Range;

use cellreplay::Frame;

use super::view::{BoardView, FIRST_LOOK};
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Point, Pose};

/// The tiles of a stack where its falling piece may be, and where one has locked since the last picture.
pub(super) const FREE: Range<u8> = EMPTY..1;
pub(super) const JUST_LOCKED: Range<u8> = 1..FIRST_LOOK;

/// A block of `stack` that has another color in `picture`, while one like it does not. A game
/// may change its whole palette, paint a piece as it locks, and make full rows flash.
pub(super) fn recolored(view: &BoardView, picture: &Frame, stack: &Board) -> Option<Point> {
    let mut became: [Option<(u8, Point)>; 256] = [None; 256];
    for ((own, shown), y) in stack.rows().zip(view.rows(&picture.cells)).zip(0..) {
        if !own.contains(&EMPTY) {
            continue;
        }
        for ((&own, &shown), x) in own.iter().zip(shown).zip(0..) {
            if own >= FIRST_LOOK && shown != EMPTY {
                let (first, first_at) = *became[usize::from(own)].get_or_insert((shown, (x, y)));
                if first != shown {
                    return Some(if shown == own { first_at } else { (x, y) });
                }
            }
        }
    }
    None
}

/// How many colors `picture` has in the cells that `stack` has one of these `tiles` in.
pub(super) fn count_on(
    view: &BoardView,
    picture: &Frame,
    stack: &Board,
    tiles: Range<u8>,
) -> usize {
    let mut colors = 0_u128;
    for (own, shown) in
        stack.rows().zip(view.rows(&picture.cells)).filter(|(own, shown)| own != shown)
    {
        let cells =
            own.iter().zip(shown).filter(|&(own, &shown)| shown != EMPTY && tiles.contains(own));
        colors = cells.fold(colors, |colors, (_, &shown)| colors | 1 << shown);
    }
    colors.count_ones() as usize
}

/// Gives the blocks of `stack` the colors that they have in `picture`.
pub(super) fn adopt(view: &BoardView, picture: &Frame, stack: &mut Board) {
    for (y, row) in view.rows(&picture.cells).enumerate() {
        for (x, &shown) in row.iter().enumerate() {
            if shown != EMPTY && ![EMPTY, shown].contains(&stack.tile(x, y)) {
                stack.set(x, y, shown);
            }
        }
    }
}

/// `picture`, changed to show `stack` and `piece`. Blocks that it has keep their colors.
pub(super) fn draw(view: &BoardView, picture: &Frame, stack: &Board, piece: Option<Pose>) -> Frame {
    let mut drawn = Frame::new(picture.cells.clone()).figures(picture.figures.iter().copied());
    let recolored = recolored(view, picture, stack);
    let in_color = |own: u8, shown: u8| if own == EMPTY || shown == EMPTY { own } else { shown };
    for ((row, &start), y) in stack.rows().zip(&view.row_starts).zip(0..) {
        for ((cell, &own), x) in drawn.cells[start..].iter_mut().zip(row).zip(0..) {
            *cell = if recolored == Some((x, y)) { own } else { in_color(own, *cell) };
        }
    }
    let ghost = piece.filter(|_| view.has_ghost).map(|pose| stack.dropped(pose));
    for pose in piece.into_iter().chain(ghost) {
        for index in view.indexes(pose) {
            drawn.cells[index] = in_color(pose.piece.tile(), picture.cells[index]);
        }
    }
    drawn
}
