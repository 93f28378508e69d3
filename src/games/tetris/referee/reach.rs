//! Whether a piece can get from one place to another in some Tetris, whatever its rotation.
//!
//! It can move sideways and down through empty cells. A turn may take it to any place that touches
//! the one it had, which covers the kicks of every known system and any turn in a 4 by 4 box.

use std::sync::LazyLock;

use super::blocks::{covering, shape_count, shapes};
use crate::games::tetris::board::Board;
use crate::games::tetris::piece::{Piece, Pose};

/// How far a turn can move a piece's center and leave the piece touching its old place.
const KICK_SPAN: i8 = 4;

/// For each piece and each of its shapes, the poses that one turn makes of it.
static TURNS: LazyLock<[Vec<Vec<Pose>>; 7]> =
    LazyLock::new(|| Piece::ALL.map(|piece| shapes(piece, (0, 0)).map(turns_of).collect()));

/// Where a piece comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum PieceSource {
    /// From this pose, with one turn at most.
    Near(Pose),
    /// From this pose.
    Far(Pose),
    /// From anywhere that reaches up to this row.
    Top(i8),
}

/// For each shape of a piece and each row, a bit for each column that its center may be in.
type Places = Vec<Vec<u64>>;

pub(super) fn top_of(pose: Pose) -> i8 {
    pose.cells().into_iter().fold(i8::MIN, |top, (_, y)| top.max(y))
}

/// Searches backward from `goal`, as one that is out of reach is mostly in a small pocket.
pub(super) fn can_reach(stack: &Board, source: PieceSource, goal: Pose) -> bool {
    let is_source = |pose: Pose| match source {
        PieceSource::Top(row) => top_of(pose) >= row,
        PieceSource::Near(from) | PieceSource::Far(from) => from.footprint() == pose.footprint(),
    };
    let lifted = (0..).map(|rows| goal.shifted((0, rows)));
    if lifted.take_while(|&pose| stack.has_room_for(pose)).any(is_source) {
        return true;
    }
    let (room, goal) = (room_for(stack, goal.piece), in_first_shape(goal));
    let mut reached = vec![vec![0; stack.height()]; room.len()];
    reached[usize::from(goal.turns)][goal.y as usize] = 1 << goal.x;
    let has_source = |reached: &Places| match source {
        PieceSource::Top(row) => shapes(goal.piece, (0, 0)).zip(reached).any(|(shape, rows)| {
            rows.iter().skip((row - top_of(shape)).max(0) as usize).any(|&columns| columns != 0)
        }),
        PieceSource::Near(from) | PieceSource::Far(from) => {
            let from = in_first_shape(from);
            reached[usize::from(from.turns)][from.y as usize] >> from.x & 1 == 1
        }
    };
    let mut may_turn = true;
    loop {
        reached.iter_mut().zip(&room).for_each(|(reached, room)| slide(reached, room));
        if has_source(&reached) {
            return true;
        }
        if !may_turn || !turn(goal.piece, &mut reached, &room) {
            return false;
        }
        may_turn = !matches!(source, PieceSource::Near(_));
    }
}

/// The pose with the fewest turns that covers the same cells.
fn in_first_shape(pose: Pose) -> Pose {
    let cells = pose.footprint();
    covering(pose.piece, cells[0]).find(|like| like.footprint() == cells).unwrap_or(pose)
}

fn shifted(columns: u64, right: i8) -> u64 {
    if right < 0 { columns >> -right } else { columns << right }
}

fn room_for(stack: &Board, piece: Piece) -> Places {
    let all = u64::MAX >> (64 - stack.width());
    let free = |y: i8| stack.bits().get(y as usize).map_or(0, |&bits| all & !bits);
    let rows = |shape: Pose| {
        let cells = shape.cells();
        let row =
            |y: i8| cells.iter().fold(all, |room, &(dx, dy)| room & shifted(free(y + dy), -dx));
        (0..stack.height() as i8).map(row).collect()
    };
    shapes(piece, (0, 0)).map(rows).collect()
}

/// Adds the places from which one shape gets here sideways and down.
fn slide(reached: &mut [u64], room: &[u64]) {
    let mut below = 0;
    for (row, room) in reached.iter_mut().zip(room) {
        let mut new = *row | below & room;
        while new != 0 {
            *row |= new;
            new = (new << 1 | new >> 1) & room & !*row;
        }
        below = *row;
    }
}

/// Adds the places that are one more turn away, and says whether there are any.
fn turn(piece: Piece, reached: &mut Places, room: &Places) -> bool {
    let before = reached.clone();
    for (rows, turns) in before.iter().zip(&TURNS[piece as usize]) {
        for (&columns, y) in rows.iter().zip(0..).filter(|&(&columns, _)| columns != 0) {
            for to in turns {
                let (shape, y) = (usize::from(to.turns), (y + to.y) as usize);
                if let Some(room) = room[shape].get(y) {
                    reached[shape][y] |= shifted(columns, to.x) & room;
                }
            }
        }
    }
    *reached != before
}

/// Each pose that one turn can make of `from`, and so also the other way around.
fn turns_of(from: Pose) -> Vec<Pose> {
    let is_near = |(x, y): (i8, i8)| {
        from.cells().into_iter().any(|own| own.0.abs_diff(x).max(own.1.abs_diff(y)) <= 1)
    };
    // Half a turn gives the same shape again only for a piece that has fewer than four.
    let has_turned = |to: &Pose| shape_count(from.piece) < 4 || to.turns != from.turns;
    let span = || -KICK_SPAN..=KICK_SPAN;
    let centers = span().flat_map(|x| span().map(move |y| (x, y)));
    let poses = centers.flat_map(|center| shapes(from.piece, center)).filter(has_turned);
    poses.filter(|to| to.cells().into_iter().any(is_near)).collect()
}
