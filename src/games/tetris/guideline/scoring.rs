//! T-spins, combos and back-to-back.

use std::fmt;

use cellreplay::counted;

use crate::games::tetris::board::Board;
use crate::games::tetris::movement::{Kick, LAST_KICK};
use crate::games::tetris::piece::{Piece, Point, Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spin {
    None,
    Mini,
    Full,
}

impl Spin {
    /// The three-corner rule. `kick` is `None` unless the piece's last move was a turn.
    pub(crate) fn of(board: &Board, pose: Pose, kick: Option<Kick>) -> Self {
        Self::among(|cell| board.obstacle_at(cell).is_some(), pose, kick)
    }

    /// The same on any kind of board.
    #[inline]
    pub(crate) fn among(is_taken: impl Fn(Point) -> bool, pose: Pose, kick: Option<Kick>) -> Self {
        let Some(kick) = kick.filter(|_| pose.piece == Piece::T) else { return Self::None };
        let blocked = |dy: i8| [-1, 1].iter().filter(|&&dx| is_taken(pose.at((dx, dy)))).count();
        match (blocked(1), blocked(-1)) {
            (front, back) if front + back < 3 => Self::None,
            (1, _) if kick != LAST_KICK => Self::Mini,
            _ => Self::Full,
        }
    }
}

/// What a landed piece earned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clear {
    pub rows: u32,
    pub spin: Spin,
    /// How many pieces in a row cleared rows before this one.
    pub combo: u32,
    /// Whether the clear before this one was difficult.
    pub follows_difficult: bool,
    pub level: i64,
}

impl Clear {
    pub(crate) fn is_difficult(self) -> bool {
        self.rows == 4 || (self.rows > 0 && self.spin != Spin::None)
    }

    fn is_back_to_back(self) -> bool {
        self.is_difficult() && self.follows_difficult
    }

    pub(crate) fn points(self) -> i64 {
        let by_rows: &[i64] = match self.spin {
            Spin::None => &[0, 100, 300, 500, 800],
            Spin::Mini if self.rows < 3 => &[100, 200, 400],
            _ => &[400, 800, 1200, 1600],
        };
        let base = by_rows[self.rows as usize];
        let bonus = if self.is_back_to_back() { base / 2 } else { 0 };
        (base + bonus + 50 * i64::from(self.combo)) * self.level
    }
}

impl fmt::Display for Clear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spin {
            Spin::None => {}
            Spin::Mini => f.write_str("mini T-spin, ")?,
            Spin::Full => f.write_str("T-spin, ")?,
        }
        if self.rows > 0 {
            write!(f, "{} cleared, ", counted(self.rows, "row"))?;
        }
        if self.is_back_to_back() {
            f.write_str("back-to-back, ")?;
        }
        if self.combo > 0 {
            write!(f, "combo {}, ", self.combo)?;
        }
        write!(f, "+{}", self.points())
    }
}
