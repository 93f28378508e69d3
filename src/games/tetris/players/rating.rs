//! A player of one's own, made from a function that rates where a piece may land.

use cellreplay::{Player, Result};

use super::drops::drops;
use crate::games::tetris::board::Board;
use crate::games::tetris::classic::{self, Classic};
use crate::games::tetris::guideline::{self, Guideline, SPAWN, Spin};
use crate::games::tetris::movement::Key;
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::research::{Placement, Research};
use crate::games::tetris::round::Field;
use crate::games::tetris::routes::Routes;

/// One place where a piece can come to rest, and what would come of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Landing {
    /// The piece, which may be the one from the hold.
    pub piece: Piece,
    /// Its cells, each as a column from the left and a row from the floor, both from 0.
    pub cells: [(usize, usize); 4],
    /// How many rows it fills.
    pub rows_cleared: usize,
    /// Whether it is a T-spin, full or mini.
    pub is_t_spin: bool,
    /// The board once those rows are gone.
    pub board: Board,
}

impl Landing {
    fn new(board: &Board, pose: Pose, spin: Spin) -> Self {
        let mut board = board.with(pose);
        Self {
            piece: pose.piece,
            cells: pose.places(),
            rows_cleared: board.clear_rows() as usize,
            is_t_spin: spin != Spin::None,
            board,
        }
    }
}

/// A player that rates every [`Landing`] within reach, and takes the highest. It finds the inputs
/// itself, with slides, spins and the hold, under any of the three sets of rules.
///
/// ```
/// use cellreplay::tetris::{Guideline, RatingPlayer};
/// use cellreplay::{Games, Outcome, Script, Simulation};
///
/// let player = RatingPlayer::new(|_field, landing| {
///     let heights = landing.board.column_heights();
///     let bumps: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
///     let cost = 3 * heights.iter().sum::<usize>() + 8 * landing.board.holes() + bumps;
///     -(cost as f64)
/// });
///
/// let games = Games::built_in();
/// let script = Script::new("tetris").set("rules", "guideline").set("lines", 10);
/// let game = Simulation::new(&games, &script).player::<Guideline>("flat", player).run()?;
/// assert_eq!(game.outcome(), Outcome::Won);
/// # Ok::<(), cellreplay::Error>(())
/// ```
pub struct RatingPlayer<F> {
    rate: F,
    /// The keys still to press, with the next one last.
    plan: Vec<Key>,
}

/// The first of the choices with the highest rating so far.
struct Best<T>(Option<(f64, T)>);

impl<T> Best<T> {
    fn offer(&mut self, rating: f64, choice: impl FnOnce() -> T) {
        if self.0.as_ref().is_none_or(|(best, _)| rating > *best || best.is_nan()) {
            self.0 = Some((rating, choice()));
        }
    }

    fn choice(self) -> Option<T> {
        self.0.map(|(_, choice)| choice)
    }
}

impl<F: FnMut(&Field, &Landing) -> f64> RatingPlayer<F> {
    /// `rate` gets what a person sees before the move, and one landing.
    pub fn new(rate: F) -> Self {
        Self { rate, plan: Vec::new() }
    }

    fn next_key(&mut self, field: &Field, steering: &[Key]) -> Key {
        if self.plan.is_empty() {
            self.plan = self.make_plan(field, steering);
        }
        self.plan.pop().unwrap_or(Key::Drop)
    }

    fn make_plan(&mut self, field: &Field, steering: &[Key]) -> Vec<Key> {
        let board = &field.board;
        let swapped =
            field.piece_after_hold().and_then(|piece| board.admit(Pose::new(piece, SPAWN)).ok());
        let starts = [(Some(field.pose), None), (swapped, Some(Key::Hold))];
        let mut best = Best(None);
        for (start, first_key) in starts {
            let Some(start) = start else { continue };
            let mut seen = Vec::new();
            let routes = Routes::all(board, start, steering);
            for stop in routes.stops() {
                let (rest, spin) = stop.landing(board);
                if !seen.contains(&(rest.footprint(), spin)) {
                    seen.push((rest.footprint(), spin));
                    let rating = (self.rate)(field, &Landing::new(board, rest, spin));
                    best.offer(rating, || {
                        routes.plan(board, stop, false).into_iter().chain(first_key).collect()
                    });
                }
            }
        }
        best.choice().unwrap_or_default()
    }
}

impl<F: FnMut(&Field, &Landing) -> f64 + Send> Player<Classic> for RatingPlayer<F> {
    fn choose(&mut self, field: &Field) -> Result<Key> {
        Ok(self.next_key(field, &classic::STEERING))
    }
}

impl<F: FnMut(&Field, &Landing) -> f64 + Send> Player<Guideline> for RatingPlayer<F> {
    fn choose(&mut self, field: &Field) -> Result<Key> {
        Ok(self.next_key(field, &guideline::STEERING))
    }
}

impl<F: FnMut(&Field, &Landing) -> f64 + Send> Player<Research> for RatingPlayer<F> {
    fn choose(&mut self, field: &Field) -> Result<Placement> {
        let (board, drops) = (&field.board, drops(field.pose.piece));
        let mut best = Best(None);
        for drop in drops {
            if let Ok(rest) = board.admit(board.dropped_in(drop.pose)) {
                best.offer((self.rate)(field, &Landing::new(board, rest, Spin::None)), || {
                    drop.placement
                });
            }
        }
        Ok(best.choice().unwrap_or(drops[0].placement))
    }
}
