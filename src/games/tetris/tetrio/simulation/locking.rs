//! What follows when a piece locks: a clear or a rise of garbage, and then the next piece.

use super::clear::{Clear, LockedPiece};
use super::{Event, Finish, GameSimulation};
use crate::games::tetris::board::EMPTY;
use crate::games::tetris::sheet::GRAY;
use crate::games::tetris::tetrio::rules::Goal;

impl GameSimulation {
    pub(super) fn lock(&mut self) {
        let (pose, spin) = (self.falling.pose, self.falling.spin);
        self.board.put(pose);
        self.totals.pieces += 1;
        self.may_hold = true;
        self.report(Event::Placed(pose, spin));

        let is_garbage = |row: &[u8]| row.contains(&GRAY) && !row.contains(&EMPTY);
        let clears_garbage = self.board.rows().any(is_garbage);
        let rows = self.board.clear_rows();
        let clears_all = rows > 0 && self.board.stack_height() == 0;
        let placement = LockedPiece { piece: pose.piece, spin, rows, clears_garbage, clears_all };
        let clear = self.streaks.add(placement, &self.rules.attack);
        self.count_lines(rows);
        let points = clear.points().saturating_mul(self.totals.level.into());
        self.totals.score = self.totals.score.saturating_add(points);

        let is_above_board = pose.cells().iter().all(|&(_, y)| y as usize >= self.rules.height);
        if rows > 0 {
            self.attack(clear);
        } else if is_above_board && self.rules.movement.lock_out {
            return self.finish(Finish::LockedOut(pose.piece));
        } else {
            self.raise_garbage();
        }
        if matches!(self.rules.goal, Goal::Lines(lines) if self.totals.lines >= lines) {
            return self.finish(Finish::GoalReached);
        }
        let piece = self.queue.take();
        self.spawn(piece, Event::Appeared(piece));
    }

    fn count_lines(&mut self, rows: u32) {
        self.totals.lines += rows;
        let Some(levels) = self.rules.levels else { return };
        self.lines_in_level += rows;
        while let Some(spare) =
            self.lines_in_level.checked_sub(levels.lines_to_pass(self.totals.level))
        {
            self.lines_in_level = spare;
            self.totals.level += 1;
            self.rules.movement.gravity.value = levels.gravity_at(self.totals.level);
        }
    }

    fn attack(&mut self, clear: Clear) {
        let mut total: u32 = 0;
        if self.rules.attack.enabled {
            for rows in clear.attacks(&self.rules.attack) {
                self.garbage.counter(rows, self.totals.pieces - 1);
                total = total.saturating_add(rows);
            }
        }
        self.totals.attack = self.totals.attack.saturating_add(total);
        self.report(Event::Cleared { clear, attack: total });
    }

    fn raise_garbage(&mut self) {
        let holes = self.garbage.rise(self.now.tick);
        for &hole in &holes {
            self.board.raise(GRAY, hole);
        }
        if !holes.is_empty() {
            self.report(Event::Rose(holes.len() as u32));
        }
    }
}
