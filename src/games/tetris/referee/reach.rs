//! Whether a piece can get from one place to another in some Tetris, whatever its rotation.
//!
//! It can move sideways and down through empty cells. A turn may kick it to any place that
//! touches the one it had, which covers the kicks of every known system.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::blocks::{shape_count, shapes};
use crate::games::tetris::board::Board;
use crate::games::tetris::piece::{Piece, Pose};

/// How far a turn can move a piece's center and leave the piece touching its old place.
const KICK_SPAN: i8 = 4;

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

impl PieceSource {
    /// How far `pose` is from the source. It is 0 only there.
    fn distance(self, pose: Pose) -> u32 {
        match self {
            Self::Top(row) => (row - top_of(pose)).max(0) as u32,
            Self::Near(from) | Self::Far(from) => {
                let pairs = from.footprint().into_iter().zip(pose.footprint());
                pairs.map(|(a, b)| u32::from(a.0.abs_diff(b.0) + a.1.abs_diff(b.1))).sum()
            }
        }
    }
}

/// Turns are many, so they are tried only where no slide leads nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Turn,
    Slide,
}

pub(super) fn top_of(pose: Pose) -> i8 {
    pose.cells().into_iter().fold(i8::MIN, |top, (_, y)| top.max(y))
}

/// Searches backward from `goal`, nearest to the source first, so most answers come at once.
pub(super) fn can_reach(stack: &Board, source: PieceSource, goal: Pose) -> bool {
    if comes_straight_down(stack, source, goal) {
        return true;
    }
    let counts_turns = matches!(source, PieceSource::Near(_));
    let entry = |pose: Pose, has_turned: bool, task: Task| {
        (Reverse(source.distance(pose)), task, (pose.turns, pose.x, pose.y, has_turned))
    };
    let mut open = BinaryHeap::from([entry(goal, false, Task::Slide)]);
    let mut known = HashSet::default();
    while let Some((Reverse(distance), task, (turns, x, y, has_turned))) = open.pop() {
        if distance == 0 {
            return true;
        }
        let pose = Pose::new(goal.piece, (x, y)).turned(turns);
        let (earlier, turned): (Vec<Pose>, bool) = match task {
            Task::Slide => {
                ([(-1, 0), (1, 0), (0, 1)].map(|by| pose.shifted(by)).into(), has_turned)
            }
            Task::Turn => (turns_of(pose).collect(), counts_turns),
        };
        let entries = earlier.into_iter().filter(|&pose| stack.has_room_for(pose));
        let entries = entries.map(|pose| entry(pose, turned, Task::Slide));
        open.extend(entries.filter(|entry| known.insert(entry.2)));
        if task == Task::Slide && !has_turned {
            open.push(entry(pose, false, Task::Turn));
        }
    }
    false
}

fn comes_straight_down(stack: &Board, source: PieceSource, goal: Pose) -> bool {
    let lifted = (0..).map(|rows| goal.shifted((0, rows)));
    lifted.take_while(|&pose| stack.has_room_for(pose)).any(|pose| source.distance(pose) == 0)
}

/// Each pose that one turn can make of `pose`, and so also the other way around.
fn turns_of(pose: Pose) -> impl Iterator<Item = Pose> {
    // An O shifts as it turns in some games, but never as far as its own width.
    let gap = u8::from(pose.piece != Piece::O);
    let touches = move |other: &Pose| {
        let near = |(x, y): (i8, i8)| {
            pose.cells().into_iter().any(|own| own.0.abs_diff(x).max(own.1.abs_diff(y)) <= gap)
        };
        other.cells().into_iter().any(near)
    };
    // Half a turn gives the same shape again only for a piece that has fewer than four.
    let has_turned = move |other: &Pose| shape_count(pose.piece) < 4 || other.turns != pose.turns;
    let span = || -KICK_SPAN..=KICK_SPAN;
    let centers = span().flat_map(move |dx| span().map(move |dy| (pose.x + dx, pose.y + dy)));
    centers.flat_map(move |center| shapes(pose.piece, center)).filter(has_turned).filter(touches)
}
