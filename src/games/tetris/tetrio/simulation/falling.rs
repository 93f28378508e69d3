//! The piece in play: how it appears, shifts, turns and falls.

use super::{Event, Finish, GameSimulation, turning};
use crate::games::tetris::guideline::Spin;
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::tetrio::input::Key;
use crate::games::tetris::tetrio::rules::Rules;

/// Heights are rounded to a millionth of a row.
const PRECISION: f64 = 1e6;
/// How many turns a piece may make beyond its lock resets, before it is pushed down.
const SPARE_TURNS: u32 = 15;
/// In rows a tick.
const INSTANT_SOFT_DROP: f64 = 400.0;
const SAFE_STEPS: u8 = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Falling {
    pub pose: Pose,
    pub spin: Spin,
    /// The top of the box that the piece turns in. It changes rows where this passes a whole number.
    height: f64,
    lowest_row: f64,
    /// How long it has lain on something since its last reset.
    resting_ticks: f64,
    /// The shifts and turns, and the turns alone, since it reached its lowest row.
    resets: u32,
    recent_turns: u32,
    all_turns: u32,
    /// Whether the latest shift was blocked.
    is_against_wall: bool,
}

impl Falling {
    pub(super) fn new(piece: Piece, rules: &Rules) -> Self {
        // The box is centered, and to the left where it can't be.
        let column = match piece {
            Piece::I | Piece::O => rules.width / 2 - 1,
            _ => (rules.width - 1) / 2,
        };
        let height = rules.height as f64 + 2.04;
        Self {
            pose: Pose::new(piece, (column as i8, rules.height as i8 + 1)),
            spin: Spin::None,
            height,
            lowest_row: height.floor(),
            resting_ticks: 0.0,
            resets: 0,
            recent_turns: 0,
            all_turns: 0,
            is_against_wall: false,
        }
    }
}

impl GameSimulation {
    pub(super) fn spawn(&mut self, piece: Piece, event: Event) {
        self.pause_repeat();
        self.falling = Falling::new(piece, &self.rules);
        if !self.find_room() {
            return self.finish(Finish::NoRoom(piece));
        }
        self.report(event);
        let handling = self.rules.handling;
        let is_fresh = matches!(event, Event::Appeared(_));
        if handling.holds_new_piece && is_fresh && self.is_down(Key::Hold) && self.can_hold() {
            return self.swap_with_hold();
        }
        if handling.turns_new_piece {
            let keys = Key::ALL.into_iter().filter(|&key| self.is_down(key));
            let turns = keys.map(Key::turns).sum::<u8>() % 4;
            if turns > 0 {
                self.turn(turns);
            }
        }
        self.fall_if_instant();
    }

    /// Whether the new piece fits. Just after a clear, it may be lifted until it does.
    fn find_room(&mut self) -> bool {
        let may_rise = self.rules.movement.clutch && self.streaks.is_after_clear();
        let highest = if may_rise { self.board.height() - self.rules.height } else { 0 };
        let falling = &mut self.falling;
        let Some(rows) = (0..=highest as i8)
            .find(|&rows| self.board.has_room_for(falling.pose.shifted((0, rows))))
        else {
            return false;
        };
        falling.pose = falling.pose.shifted((0, rows));
        falling.height += f64::from(rows);
        falling.lowest_row += f64::from(rows);
        true
    }

    fn can_hold(&self) -> bool {
        self.rules.movement.hold && self.may_hold
    }

    pub(super) fn swap_with_hold(&mut self) {
        if self.can_hold() {
            self.may_hold = self.rules.movement.endless_hold;
            let put_aside = self.falling.pose.piece;
            let piece = self.hold.replace(put_aside).unwrap_or_else(|| self.queue.take());
            self.spawn(piece, Event::Held(put_aside));
        }
    }

    fn pause_repeat(&mut self) {
        if self.falling.is_against_wall {
            self.repeat.pause();
        }
    }

    fn is_out_of_resets(&self) -> bool {
        self.rules.movement.lock_resets.is_some_and(|most| self.falling.resets >= most)
    }

    /// By how many `turns` pass those that a piece may make freely.
    fn excess(&self, turns: u32) -> u32 {
        self.rules.movement.lock_resets.map_or(0, |most| turns.saturating_sub(most + SPARE_TURNS))
    }

    fn put_off_lock(&mut self) {
        if !self.is_out_of_resets() {
            self.falling.resting_ticks = 0.0;
        }
    }

    /// Moves up to `columns` in the direction of the active key.
    pub(super) fn shift(&mut self, columns: u32) {
        let key = self.repeat.active_key();
        let start = self.falling.pose;
        for _ in 0..columns {
            let target = self.falling.pose.shifted((if key == Key::Left { -1 } else { 1 }, 0));
            self.falling.is_against_wall = !self.board.has_room_for(target);
            if self.falling.is_against_wall {
                break;
            }
            self.falling.pose = target;
            self.falling.spin = Spin::None;
            self.falling.resets += 1;
            self.fall_if_instant();
            self.put_off_lock();
        }
        if self.falling.pose != start {
            self.report(Event::Shifted(key, self.falling.pose.x.abs_diff(start.x)));
        }
    }

    pub(super) fn turn(&mut self, turns: u8) {
        let Some((pose, kick)) = turning::turn(&self.board, self.falling.pose, turns) else {
            return;
        };
        let keeps_fraction = kick == (0, 0) || self.excess(self.falling.all_turns) > 0;
        let falling = &mut self.falling;
        if !keeps_fraction {
            falling.height = falling.height.ceil() - 0.1;
        }
        falling.height += f64::from(kick.1);
        falling.pose = pose;
        falling.spin = turning::spin(&self.board, pose, kick, self.rules.movement.all_spins);
        falling.resets += 1;
        falling.recent_turns = (falling.recent_turns + 1).min(63);
        falling.all_turns += 1;
        self.pause_repeat();
        self.put_off_lock();
        self.report(Event::Turned(turns));
    }

    /// Lowers the piece by up to a row. Returns how many rows it changed, unless it is at rest.
    fn sink(&mut self, rows: f64) -> Option<i64> {
        let falling = &mut self.falling;
        if self.board.holds_up(falling.pose) {
            return None;
        }
        let mut height = ((falling.height - rows) * PRECISION).round() / PRECISION;
        if height.fract() == 0.0 {
            height -= 1.0 / PRECISION;
        }
        let has_left_row = height < falling.height.floor();
        falling.height = height;
        if has_left_row {
            falling.pose = falling.pose.shifted((0, -1));
            falling.spin = Spin::None;
        }
        if height < falling.lowest_row {
            falling.lowest_row = height.floor();
            (falling.resets, falling.recent_turns) = (0, 0);
        }
        Some(has_left_row.into())
    }

    /// Lowers the piece until it rests, and returns the rows.
    fn sink_to_floor(&mut self) -> i64 {
        std::iter::from_fn(|| self.sink(1.0)).sum()
    }

    /// Under a gravity or soft drop that is faster than any shift, a piece is never in the air.
    pub(super) fn fall_if_instant(&mut self) {
        let Rules { movement, handling, height, .. } = &self.rules;
        let is_fast = |factor: f64| movement.gravity.value * factor > *height as f64;
        let is_soft = self.is_down(Key::SoftDrop);
        let by_key =
            is_soft && handling.prefers_soft_drop && handling.soft_drop_factor.is_none_or(is_fast);
        if by_key || (movement.gravity_may_be_instant && is_fast(1.0)) {
            let rows = self.sink_to_floor();
            self.totals.score += if is_soft { rows } else { 0 };
        }
    }

    fn rows_to_fall(&self, ticks: f64) -> f64 {
        let by_gravity = self.rules.movement.gravity.value * ticks;
        let rows = match self.rules.handling.soft_drop_factor {
            _ if !self.is_down(Key::SoftDrop) => by_gravity,
            // The least soft drop is for each step of time, however short.
            Some(factor) => (by_gravity * factor).max(0.05 * factor),
            None => INSTANT_SOFT_DROP * ticks,
        };
        rows + 0.5 * ticks * f64::from(self.excess(self.falling.recent_turns))
    }

    pub(super) fn fall(&mut self, ticks: f64) {
        let start = self.falling.pose;
        let mut rows = self.rows_to_fall(ticks);
        let mut is_blocked = self.is_out_of_resets() && self.board.holds_up(start);
        while rows > 0.0 && !is_blocked {
            match self.sink(rows.min(1.0)) {
                Some(rows) if self.is_down(Key::SoftDrop) => self.totals.score += rows,
                Some(_) => {}
                None => is_blocked = true,
            }
            rows -= 1.0;
        }
        if self.falling.pose != start {
            self.report(Event::Fell(self.falling.pose.y.abs_diff(start.y)));
        }
        if is_blocked {
            self.falling.resting_ticks += ticks;
            if self.falling.resting_ticks > self.rules.movement.lock_ticks
                || self.is_out_of_resets()
            {
                self.safe_steps = if self.rules.handling.safe_lock { SAFE_STEPS } else { 0 };
                self.lock();
            }
        }
    }

    pub(super) fn hard_drop(&mut self) {
        self.totals.score += 2 * self.sink_to_floor();
        self.lock();
    }
}
