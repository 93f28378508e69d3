//! Where the engine's keys can take a piece.

use crate::games::tetris::board::{Board, MAX_HEIGHT, WIDTH};
use crate::games::tetris::movement::{Key, moved};
use crate::games::tetris::piece::{Piece, Point, Pose};

/// No turn, a turn, and a turn by the last kick: what a T-spin depends on.
const ENDINGS: usize = 3;
const PLACES: usize = 4 * WIDTH * MAX_HEIGHT * ENDINGS;

/// How far a new piece may have to fall before the ceiling lets it turn.
const TURNING_ROWS: i8 = 2;

/// The end of one route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub pose: Pose,
    /// The stop before, and the key that led from it.
    from: Option<(usize, Key)>,
    /// How many rows it falls by ticks.
    pub falls: u16,
    /// Which of the [`ENDINGS`] it has.
    pub ending: usize,
    /// Whether a later route to the same place falls further.
    is_outdone: bool,
}

/// A route to each pose, and for a T to each way of arriving there. Shorter routes come first.
pub(super) struct Routes(Vec<Stop>);

impl Routes {
    /// The routes from `start` in which each key is one that a piece there `may_take`.
    ///
    /// A kick can lift a piece, which can then be soft dropped again. So longer routes are kept
    /// too if they fall further, up to `most_falls` rows.
    pub(super) fn new(
        board: &Board,
        start: Pose,
        keys: &[Key],
        may_take: impl Fn(Pose, Key) -> bool,
        most_falls: u16,
    ) -> Self {
        // For each place, the latest stop there. The start is in none, as a T may have come to it
        // by a turn.
        let mut latest = vec![0_u32; PLACES];
        let mut stops =
            vec![Stop { pose: start, from: None, falls: 0, ending: 0, is_outdone: false }];
        let mut done = 0;
        while let Some(&Stop { pose, falls, is_outdone, .. }) = stops.get(done) {
            for &key in keys.iter().filter(|&&key| !is_outdone && may_take(pose, key)) {
                let Ok((pose, kick)) = moved(board, pose, key) else { continue };
                let falls = falls + u16::from(key == Key::Tick);
                let ending = kick.filter(|_| pose.piece == Piece::T).map_or(0, |kick| 1 + kick / 4);
                let latest = &mut latest[place(pose, ending)];
                let earlier = &mut stops[*latest as usize];
                if *latest == 0 || earlier.falls < falls.min(most_falls) {
                    earlier.is_outdone = *latest != 0;
                    *latest = stops.len() as u32;
                    stops.push(Stop {
                        pose,
                        from: Some((done, key)),
                        falls,
                        ending,
                        is_outdone: false,
                    });
                }
            }
            done += 1;
        }
        Self(stops)
    }

    /// The routes that turn and shift the piece where it is and then let it fall, if they lead to
    /// the cells of all `goals`. Most pieces are played so, and these routes are few.
    pub(super) fn direct(
        board: &Board,
        start: Pose,
        keys: &[Key],
        goals: &[[Point; 4]],
    ) -> Option<Self> {
        let may_take = |pose: Pose, key: Key| {
            let ((left, bottom), fallen) = (pose.footprint()[0], start.y - pose.y);
            let is_over = |goal: &[Point; 4]| {
                goal[0].1 < bottom && pose.shifted((0, goal[0].1 - bottom)).footprint() == *goal
            };
            match key {
                Key::Tick | Key::Down => fallen < TURNING_ROWS || goals.iter().any(is_over),
                _ if fallen > TURNING_ROWS => false,
                Key::Left => goals.iter().any(|goal| goal[0].0 < left),
                Key::Right => goals.iter().any(|goal| goal[0].0 > left),
                _ => true,
            }
        };
        let routes = Self::new(board, start, keys, may_take, 0);
        let is_reached = |goal| routes.0.iter().rev().any(|stop| stop.pose.footprint() == goal);
        goals.iter().copied().all(is_reached).then_some(routes)
    }

    /// The end of each route, with that of the empty route first.
    pub(super) fn stops(&self) -> impl Iterator<Item = Stop> {
        self.0.iter().copied().filter(|stop| !stop.is_outdone)
    }

    pub(super) fn keys_to(&self, stop: Stop) -> Vec<Key> {
        let steps = std::iter::successors(stop.from, |&(from, _)| self.0[from].from);
        let mut keys: Vec<Key> = steps.map(|(_, key)| key).collect();
        keys.reverse();
        keys
    }
}

fn place(pose: Pose, ending: usize) -> usize {
    let cell = pose.y as usize * WIDTH + pose.x as usize;
    (cell * 4 + usize::from(pose.turns)) * ENDINGS + ending
}
