//! What the referee needs of the guideline rules.

use super::{Clear, Guideline, ROWS_PER_LEVEL, SPAWN, Spin};
use crate::games::tetris::movement::{Key, Kick};
use crate::games::tetris::piece::Point;
use crate::games::tetris::referee::Refereed;
use crate::games::tetris::round::Round;

impl Refereed for Guideline {
    const IS_GUIDELINE: bool = true;
    const MOVES: &[Key] = &[Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Tick];
    const SPAWN: Point = SPAWN;

    fn round(&self) -> &Round {
        &self.round
    }

    fn round_mut(&mut self) -> &mut Round {
        &mut self.round
    }

    fn shown_points(&self) -> i64 {
        self.points
    }

    fn set_kick(&mut self, kick: Kick) {
        self.kick = Some(kick);
    }

    fn level_at(rows_cleared: i64) -> i64 {
        1 + rows_cleared / ROWS_PER_LEVEL
    }

    /// The spin that the falling piece would have if it locked now, and the points of a clear that
    /// is under way.
    fn scoring(&self) -> [i64; 2] {
        let board = &self.round.field.board;
        let spin = self.round.falling().map_or(Spin::None, |pose| Spin::of(board, pose, self.kick));
        [spin as i64, self.pending.map_or(0, Clear::points)]
    }
}
