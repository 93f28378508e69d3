//! Which blocks of a picture may be the falling piece, when nothing before it tells.

use cellreplay::Frame;

use super::blocks::covering;
use super::view::BoardView;
use crate::games::tetris::piece::{Piece, Point, Pose};

/// A large stack of one color can be read in thousands of ways. The highest are the likeliest.
const MOST_POSES: usize = 200;
const SIDES: [Point; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

impl BoardView {
    /// Each pose that the falling piece may have, from the highest down. It is of one look, and
    /// is not buried in the stack.
    pub(super) fn falling_pieces(&self, picture: &Frame) -> Vec<Pose> {
        let shown = self.blocks(picture);
        let can_move = |pose: Pose| {
            let own = pose.cells();
            let is_free = |cell: &Point| {
                own.contains(cell) || self.is_within_walls(*cell) && !shown.has(*cell)
            };
            SIDES.into_iter().any(|side| pose.shifted(side).cells().iter().all(is_free))
        };
        let fills_row = |pose: Pose| shown.in_view(pose).any(|(_, y)| shown.is_full(y as usize));
        let is_piece = |pose: Pose, first: Point| {
            let look = self.tile(picture, first);
            pose.cells().into_iter().all(|cell| self.is_within_walls(cell))
                && shown.in_view(pose).next() == Some(first)
                && shown.in_view(pose).all(|cell| self.tile(picture, cell) == look)
                && (can_move(pose) || fills_row(pose) || self.stands_out(picture, pose))
        };
        let poses = shown.cells().rev().flat_map(|cell| {
            let poses = Piece::ALL.into_iter().flat_map(move |piece| covering(piece, cell));
            poses.filter(move |&pose| is_piece(pose, cell))
        });
        poses.take(MOST_POSES).collect()
    }

    /// Whether no block beside those of `pose` has their look.
    pub(super) fn stands_out(&self, picture: &Frame, pose: Pose) -> bool {
        let own = pose.cells();
        let look = own.into_iter().find_map(|cell| self.tile(picture, cell));
        let mut around = SIDES.into_iter().flat_map(|side| pose.shifted(side).cells());
        around.all(|cell| own.contains(&cell) || self.tile(picture, cell) != look)
    }
}
