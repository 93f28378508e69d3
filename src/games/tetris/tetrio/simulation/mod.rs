//! One player's game, played from its inputs alone.
//!
//! Time moves in uneven steps, from one key to the next and to each tick's end. Some rules count
//! the steps and not their length, so a step may be neither split nor joined with another. The
//! arithmetic is TETR.IO's, in its order: a last digit can decide in which tick a piece locks.

mod clear;
mod falling;
mod garbage;
mod locking;
mod moment;
mod repeat;
mod turning;

use std::collections::VecDeque;

use super::input::{Action, Key, Time};
use super::random::Queue;
use super::rules::{BUFFER_ROWS, Goal, Rules};
use crate::games::tetris::board::Board;
use crate::games::tetris::piece::Piece;
use crate::games::tetris::sheet;
use clear::Streaks;
use falling::Falling;
use garbage::Garbage;
pub(super) use moment::{Event, Finish, Moment, Totals};
use repeat::Repeat;

#[derive(Clone, Debug)]
pub(super) struct GameSimulation {
    /// Gravity and the attack multiplier grow in here.
    pub rules: Rules,
    pub now: Time,
    pub board: Board,
    pub totals: Totals,
    pub outcome: Option<Finish>,
    queue: Queue,
    falling: Falling,
    hold: Option<Piece>,
    may_hold: bool,
    /// In the order of [`Key::ALL`].
    keys_down: [bool; Key::ALL.len()],
    repeat: Repeat,
    /// For how many more steps of time a hard drop is ignored.
    safe_steps: u8,
    streaks: Streaks,
    lines_in_level: u32,
    garbage: Garbage,
    /// What has happened and is yet to be drawn. `None` where nobody watches.
    moments: Option<VecDeque<Moment>>,
}

impl GameSimulation {
    pub(super) fn new(mut rules: Rules, seed: u64) -> Self {
        let level = rules.levels.map_or(1, |levels| levels.first);
        if let Some(levels) = rules.levels {
            rules.movement.gravity.value = levels.gravity_at(level);
        }
        let mut queue = Queue::new(seed, rules.easy_start);
        let mut simulation = Self {
            now: Time::default(),
            board: Board::new(rules.width, rules.height + BUFFER_ROWS),
            totals: Totals { level, ..Totals::default() },
            outcome: None,
            falling: Falling::new(queue.take(), &rules),
            queue,
            hold: None,
            may_hold: true,
            keys_down: Default::default(),
            repeat: Repeat::new(rules.handling),
            safe_steps: 0,
            streaks: Streaks::default(),
            lines_in_level: 0,
            garbage: Garbage::new(rules.garbage, seed, rules.width),
            moments: None,
            rules,
        };
        simulation.fall_if_instant();
        simulation
    }

    /// The stack as letters, top row first, with `/` between the rows.
    pub(super) fn letters(&self) -> String {
        self.board.spelled(sheet::letter).join("/")
    }

    /// Plays up to `time`, and then takes `action`. A time that has passed counts as now.
    pub(super) fn apply(&mut self, time: Time, action: &Action) {
        self.play_until(time.tick);
        if self.outcome.is_none() && time > self.now {
            let ticks = time.fraction - self.now.fraction;
            self.now = time;
            self.advance(ticks);
        }
        if self.outcome.is_some() {
            return;
        }
        match *action {
            Action::Press(key) => self.press(key, false),
            Action::PressEarly(key) => self.press(key, true),
            Action::Release(key) => self.release(key),
            Action::Wait => {}
            Action::Announce(attack) => {
                let rows = self.garbage.announce(attack);
                self.report(Event::Incoming(rows));
            }
            Action::Confirm(id) => self.garbage.confirm(id, self.now.tick),
            Action::Target(ref opponents) => self.garbage.target(opponents),
            Action::Win => self.finish(Finish::Won),
            Action::End => self.finish(Finish::Stopped),
        }
    }

    /// Plays every tick before `tick` to its end.
    pub(super) fn play_until(&mut self, tick: u32) {
        while self.now.tick < tick && self.outcome.is_none() {
            self.advance(1.0 - self.now.fraction);
            if self.outcome.is_some() {
                return;
            }
            let tick = self.now.tick + 1;
            self.now = Time::start_of(tick);
            self.rules.movement.gravity.grow(tick);
            self.rules.attack.multiplier.grow(tick);
            self.garbage.grow_cap(tick);
            if matches!(self.rules.goal, Goal::Ticks(ticks) if f64::from(tick) >= ticks) {
                self.finish(Finish::TimeUp);
            }
        }
    }

    /// One step of time.
    fn advance(&mut self, ticks: f64) {
        let repeats = self.repeat.advance(ticks);
        self.shift(repeats);
        self.safe_steps = self.safe_steps.saturating_sub(1);
        self.fall(ticks);
    }

    fn is_down(&self, key: Key) -> bool {
        self.keys_down[key as usize]
    }

    fn press(&mut self, key: Key, is_early: bool) {
        self.keys_down[key as usize] = true;
        self.totals.keys += 1;
        match key {
            Key::Left | Key::Right => {
                self.repeat.press(key, is_early);
                self.shift(1);
            }
            Key::Cw | Key::Ccw => self.turn(key.turns()),
            Key::HalfTurn if self.rules.movement.half_turns => self.turn(key.turns()),
            Key::HardDrop if self.rules.movement.hard_drop && self.safe_steps == 0 => {
                self.hard_drop();
            }
            Key::Hold => self.swap_with_hold(),
            Key::SoftDrop | Key::HalfTurn | Key::HardDrop => {}
        }
    }

    fn release(&mut self, key: Key) {
        self.keys_down[key as usize] = false;
        if matches!(key, Key::Left | Key::Right) {
            self.repeat.release(key);
        }
    }

    fn finish(&mut self, outcome: Finish) {
        self.outcome = Some(outcome);
        self.report(Event::Ended(outcome));
    }
}
