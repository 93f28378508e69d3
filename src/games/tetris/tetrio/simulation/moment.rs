//! What there is to see of a game, each time that something happens in it.

use std::collections::VecDeque;

use super::GameSimulation;
use super::clear::Clear;
use crate::games::tetris::board::Board;
use crate::games::tetris::guideline::Spin;
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::tetrio::input::{Key, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub pieces: u32,
    pub lines: u32,
    pub attack: u32,
    pub score: i64,
    pub level: u32,
    pub keys: u32,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    NoRoom(Piece),
    LockedOut(Piece),
    GoalReached,
    TimeUp,
    Won,
    /// The recording ended for a reason outside the game, such as a lost connection.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Appeared(Piece),
    Held(Piece),
    /// By so many columns.
    Shifted(Key, u8),
    /// By so many clockwise quarter turns.
    Turned(u8),
    /// By so many rows.
    Fell(u8),
    Placed(Pose, Spin),
    Cleared {
        clear: Clear,
        attack: u32,
    },
    /// So many rows of garbage were queued.
    Incoming(u32),
    Rose(u32),
    Ended(Finish),
    /// An input changed nothing that can be seen.
    Nothing,
}

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub time: Time,
    pub event: Event,
    pub board: Board,
    pub falling: Option<Pose>,
    pub hold: Option<Piece>,
    pub queue: Vec<Piece>,
    /// The rows of garbage that wait, and those of them that may rise now.
    pub waiting_rows: u32,
    pub due_rows: u32,
    pub totals: Totals,
}

impl GameSimulation {
    /// Keeps a moment of every event from now on, and returns that of the game's start.
    pub(crate) fn watch(&mut self) -> Moment {
        self.moments = Some(VecDeque::new());
        self.moment(Event::Appeared(self.falling.pose.piece))
    }

    pub(crate) fn next_moment(&mut self) -> Option<Moment> {
        self.moments.as_mut()?.pop_front()
    }

    pub(super) fn report(&mut self, event: Event) {
        if let Some(mut moments) = self.moments.take() {
            moments.push_back(self.moment(event));
            self.moments = Some(moments);
        }
    }

    /// The game as it stands, just after `event`.
    pub(crate) fn moment(&self, event: Event) -> Moment {
        let is_between_pieces =
            matches!(event, Event::Placed(..) | Event::Cleared { .. } | Event::Rose(_));
        let is_in_play = !is_between_pieces
            && matches!(self.outcome, None | Some(Finish::TimeUp | Finish::Won | Finish::Stopped));
        Moment {
            time: self.now,
            event,
            board: self.board.clone(),
            falling: is_in_play.then_some(self.falling.pose),
            hold: self.hold,
            queue: self.queue.upcoming().take(self.rules.previews).collect(),
            waiting_rows: self.garbage.waiting(),
            due_rows: self.garbage.due(self.now.tick),
            totals: self.totals,
        }
    }
}
