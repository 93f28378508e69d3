//! Where keys can take a piece, and the fewest that do. Players and the referee both ask.

use super::board::Board;
use super::guideline::Spin;
use super::movement::{Key, Kick, LAST_KICK, moved};
use super::piece::{Piece, Pose};

/// No turn, a turn, and a turn by the last kick: what a T-spin depends on.
const ENDINGS: usize = 3;

/// The end of one route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub pose: Pose,
    /// The stop before, and the key that led from it.
    from: Option<(usize, Key)>,
    /// How many rows it falls by ticks.
    pub falls: u16,
    /// Set if the last key was a guideline turn.
    kick: Option<Kick>,
    /// Whether a later route to the same place falls further.
    is_outdone: bool,
}

impl Stop {
    /// Which of the [`ENDINGS`] it has.
    pub(crate) fn ending(self) -> usize {
        match self.kick {
            Some(kick) if self.pose.piece == Piece::T => 1 + usize::from(kick == LAST_KICK),
            _ => 0,
        }
    }

    /// Where the piece comes to rest when it is dropped from here, and whether that is a T-spin.
    pub(crate) fn landing(self, board: &Board) -> (Pose, Spin) {
        let rest = board.dropped(self.pose);
        (rest, Spin::of(board, rest, self.kick.filter(|_| rest == self.pose)))
    }
}

/// Where a piece should come to rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub pose: Pose,
    /// `None` if it doesn't matter.
    pub spin: Option<Spin>,
}

impl Target {
    /// The [plan](Routes::plan) of the shortest route from `start`.
    pub(crate) fn plan(
        self,
        board: &Board,
        start: Pose,
        keys: &[Key],
        fall: bool,
    ) -> Option<Vec<Key>> {
        let footprint = self.pose.footprint();
        let leads_there = |stop: Stop| {
            let lift = stop.pose.footprint()[0].1 - footprint[0].1;
            stop.pose.shifted((0, -lift)).footprint() == footprint && {
                let (rest, spin) = stop.landing(board);
                rest.footprint() == footprint && self.spin.is_none_or(|wanted| wanted == spin)
            }
        };
        let (routes, stop) = Routes::search(board, start, keys, |_, _| true, 0, leads_there);
        Some(routes.plan(board, stop?, fall))
    }
}

/// A route to each pose, and for a T to each way of arriving there. Shorter routes come first.
pub(crate) struct Routes(Vec<Stop>);

impl Routes {
    pub(crate) fn all(board: &Board, start: Pose, keys: &[Key]) -> Self {
        Self::new(board, start, keys, |_, _| true, 0)
    }

    /// The routes from `start` in which each key is one that a piece there `may_take`.
    ///
    /// A kick can lift a piece, which can then be soft dropped again. So longer routes are kept
    /// too if they fall further, up to `most_falls` rows.
    pub(crate) fn new(
        board: &Board,
        start: Pose,
        keys: &[Key],
        may_take: impl Fn(Pose, Key) -> bool,
        most_falls: u16,
    ) -> Self {
        Self::search(board, start, keys, may_take, most_falls, |_| false).0
    }

    /// The same, but only as far as the first stop that `is_goal`.
    fn search(
        board: &Board,
        start: Pose,
        keys: &[Key],
        may_take: impl Fn(Pose, Key) -> bool,
        most_falls: u16,
        is_goal: impl Fn(Stop) -> bool,
    ) -> (Self, Option<Stop>) {
        let place = |stop: Stop| {
            let cell = stop.pose.y as usize * board.width() + stop.pose.x as usize;
            (cell * 4 + usize::from(stop.pose.turns)) * ENDINGS + stop.ending()
        };
        // For each place, the latest stop there. The start is in none, as a T may have come to it
        // by a turn.
        let mut latest = vec![0_u32; board.width() * board.height() * 4 * ENDINGS];
        let mut stops =
            vec![Stop { pose: start, from: None, falls: 0, kick: None, is_outdone: false }];
        let mut done = 0;
        while let Some(&last) = stops.get(done) {
            if is_goal(last) {
                return (Self(stops), Some(last));
            }
            for &key in keys.iter().filter(|&&key| !last.is_outdone && may_take(last.pose, key)) {
                let Ok((pose, kick)) = moved(board, last.pose, key) else { continue };
                let falls = last.falls + u16::from(key == Key::Tick);
                let stop = Stop { pose, from: Some((done, key)), falls, kick, is_outdone: false };
                let latest = &mut latest[place(stop)];
                let earlier = &mut stops[*latest as usize];
                if *latest == 0 || earlier.falls < falls.min(most_falls) {
                    earlier.is_outdone = *latest != 0;
                    *latest = stops.len() as u32;
                    stops.push(stop);
                }
            }
            done += 1;
        }
        (Self(stops), None)
    }

    /// The end of each route, with that of the empty route first.
    pub(crate) fn stops(&self) -> impl DoubleEndedIterator<Item = Stop> {
        self.0.iter().copied().filter(|stop| !stop.is_outdone)
    }

    fn keys_back_from(&self, stop: Stop) -> impl Iterator<Item = Key> {
        std::iter::successors(stop.from, |&(from, _)| self.0[from].from).map(|(_, key)| key)
    }

    pub(crate) fn keys_to(&self, stop: Stop) -> Vec<Key> {
        let mut keys: Vec<Key> = self.keys_back_from(stop).collect();
        keys.reverse();
        keys
    }

    /// The keys to `stop` and one `drop`, with the last key first, as a player pops them. With
    /// `fall`, ticks take the place of the drop.
    pub(crate) fn plan(&self, board: &Board, stop: Stop, fall: bool) -> Vec<Key> {
        let ticks = (stop.pose.y - board.dropped(stop.pose).y) as usize + 1;
        let mut keys = if fall { vec![Key::Tick; ticks] } else { vec![Key::Drop] };
        keys.extend(self.keys_back_from(stop));
        keys
    }
}
