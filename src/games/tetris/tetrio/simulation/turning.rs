//! SRS+, which is SRS with other kicks for the I and with half turns, and what counts as a spin.

use crate::games::tetris::board::Board;
use crate::games::tetris::guideline::Spin;
use crate::games::tetris::movement::{srs_kicks, turned_in_place};
use crate::games::tetris::piece::{Piece, Point, Pose};

// Each table has a row for the turn out of 0, R, 2 and L.
const I_CLOCKWISE: [[Point; 5]; 4] = [
    [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const HALF_TURN: [[Point; 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// Where a piece is after some clockwise quarter turns, and the kick that made it fit.
pub(super) fn turn(board: &Board, pose: Pose, turns: u8) -> Option<(Pose, Point)> {
    let turned = turned_in_place(pose, turns);
    let first_fit = |kicks: &[Point]| {
        kicks
            .iter()
            .map(|&kick| (turned.shifted(kick), kick))
            .find(|&(pose, _)| board.has_room_for(pose))
    };
    let from = usize::from(pose.turns);
    match (pose.piece, turns) {
        (Piece::I, 1) => first_fit(&I_CLOCKWISE[from]),
        (Piece::I, 2) => first_fit(&HALF_TURN[from][..2]),
        // The I's kicks are the same in a mirror, which is the point of SRS+.
        (Piece::I, _) => first_fit(&I_CLOCKWISE[(4 - from) % 4].map(|(x, y)| (-x, y))),
        (_, 2) => first_fit(&HALF_TURN[from]),
        _ => first_fit(&srs_kicks(pose, turns == 1)),
    }
}

/// The spin that a piece has made by turning into `pose` with `kick`.
pub(super) fn spin(board: &Board, pose: Pose, kick: Point, all_spins: bool) -> Spin {
    if !board.holds_up(pose) {
        return Spin::None;
    }
    let corners = |dy: i8| {
        [-1, 1].iter().filter(|&&dx| board.obstacle_at(pose.at((dx, dy))).is_some()).count()
    };
    if pose.piece == Piece::T && corners(1) + corners(-1) >= 3 {
        let is_deep_kick = matches!(kick, (-1 | 1, -2));
        return if corners(1) == 2 || is_deep_kick { Spin::Full } else { Spin::Mini };
    }
    let is_stuck =
        || [(-1, 0), (1, 0), (0, 1)].iter().all(|&step| !board.has_room_for(pose.shifted(step)));
    if all_spins && is_stuck() { Spin::Mini } else { Spin::None }
}
