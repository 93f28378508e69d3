//! The keys, and where each takes a piece.

use std::fmt;

use super::board::{Board, Obstacle};
use super::piece::{Piece, Point, Pose};

/// The input of [`Classic`](super::Classic) and [`Guideline`](super::Guideline).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// One column to the left.
    Left,
    /// One column to the right.
    Right,
    /// The classic turn: counter-clockwise about the center, with no kicks.
    Rotate,
    /// The guideline turn, clockwise.
    Cw,
    /// The guideline turn, counter-clockwise.
    Ccw,
    /// One row down.
    Down,
    /// One row down by gravity. A piece that can't fall locks.
    Tick,
    /// All the way down, where the piece locks.
    Drop,
    /// Puts the piece aside, under the guideline rules.
    Hold,
}

impl Key {
    fn word(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Rotate => "rotate",
            Self::Cw => "cw",
            Self::Ccw => "ccw",
            Self::Down => "down",
            Self::Tick => "tick",
            Self::Drop => "drop",
            Self::Hold => "hold",
        }
    }

    /// The one of `keys` that is called `word`. `rotate` and `up` mean `turn`.
    pub(crate) fn parse(word: &str, keys: &[Self], turn: Self) -> Option<Self> {
        match word {
            "rotate" | "up" => Some(turn),
            _ => keys.iter().copied().find(|key| key.word() == word),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// Which of the Super Rotation System's five tries made a turn fit, from 0.
pub(crate) type Kick = usize;
/// The kick of two rows and one column, which makes any T-spin a full one.
pub(crate) const LAST_KICK: Kick = 4;

/// Where `key` takes a piece, and by which kick if it is an SRS turn.
pub(crate) fn moved(board: &Board, pose: Pose, key: Key) -> Result<(Pose, Option<Kick>), Obstacle> {
    let target = match key {
        Key::Left => pose.shifted((-1, 0)),
        Key::Right => pose.shifted((1, 0)),
        Key::Down | Key::Tick => pose.shifted((0, -1)),
        Key::Rotate => pose.turned(3),
        Key::Cw | Key::Ccw => return srs_turn(board, pose, key == Key::Cw),
        Key::Drop => board.dropped(pose),
        Key::Hold => pose,
    };
    board.admit(target).map(|pose| (pose, None))
}

// Each table has a row for the clockwise turn out of 0, R, 2 and L. The reverse turn negates it.
const KICKS: [[Point; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Point; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
// SRS turns I and O about a corner between cells, so their center cell moves.
const I_DRIFT: [Point; 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];
const O_DRIFT: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A piece after some clockwise quarter turns in its box, before any kick.
pub(crate) fn turned_in_place(pose: Pose, turns: u8) -> Pose {
    (0..turns).fold(pose, |pose, _| {
        let drift = match pose.piece {
            Piece::I => I_DRIFT[usize::from(pose.turns)],
            Piece::O => O_DRIFT[usize::from(pose.turns)],
            _ => (0, 0),
        };
        pose.turned(1).shifted(drift)
    })
}

/// The offsets that SRS tries, in order, for a quarter turn out of `pose`.
pub(crate) fn srs_kicks(pose: Pose, clockwise: bool) -> [Point; 5] {
    let table = if pose.piece == Piece::I { &I_KICKS } else { &KICKS };
    let from = usize::from(pose.turns);
    if clockwise { table[from] } else { table[(from + 3) % 4].map(|(x, y)| (-x, -y)) }
}

fn srs_turn(board: &Board, pose: Pose, clockwise: bool) -> Result<(Pose, Option<Kick>), Obstacle> {
    let turned = turned_in_place(pose, if clockwise { 1 } else { 3 });
    let kicks = srs_kicks(pose, clockwise);
    let attempt = |kick: Kick| Ok((board.admit(turned.shifted(kicks[kick]))?, Some(kick)));
    attempt(0)
        .or_else(|obstacle| (1..kicks.len()).find_map(|kick| attempt(kick).ok()).ok_or(obstacle))
}
