//! The inputs that may lead from a falling piece to the next picture.
//!
//! Trying every series of keys on the engine would be slow. So routes are found for the piece
//! alone, and the engine plays only those that end where the picture has the piece.

use std::collections::BTreeMap;

use cellreplay::{Frame, Next, Steps};

use super::figures::SCORE;
use super::position::{Position, Refereed, is_spin_place};
use super::sight::Sight;
use super::strict::Strict;
use crate::games::tetris::board::Board;
use crate::games::tetris::movement::Key;
use crate::games::tetris::piece::{Piece, Point, Pose};
use crate::games::tetris::routes::{Routes, Stop};

/// The most rows of soft drops that one piece is believed to make between two pictures.
const MOST_SOFT_DROPS: i64 = 100;
/// How many rows a piece can be soft dropped and still be above the view.
const HIDDEN_DROPS: i64 = 3;
/// All points but those for drops come in multiples of this.
const POINTS_STEP: i64 = 50;
/// How far under its goal a piece's center may go on a usual route.
const DETOUR_ROWS: i8 = 3;
/// How far a new piece may have to fall before the ceiling lets it turn.
const TURNING_ROWS: i8 = 2;

/// Where the next picture may have the piece.
struct Goals {
    /// The cells where it may still be falling, with some of them in view.
    falling: Vec<[Point; 4]>,
    /// Whether it may have gone to any place that is out of view.
    may_hide: bool,
    /// The cells where it may have locked.
    locked: Vec<[Point; 4]>,
}

impl<G: Refereed> Strict<G> {
    pub(super) fn moves(
        &self,
        from: &Position<G>,
        start: Pose,
        sight: &Sight<'_>,
        next: &mut Next<Position<G>>,
    ) {
        let stack = from.board();

        if !next.takes_last_input() && !sight.has_piece_over(stack) {
            return;
        }
        let is_turn = next.steps() == Steps::Turn;
        // What does not show is free, as when a piece moves above the view.
        let is_free = |pose: Pose| is_turn || self.view.looks_unmoved(stack, start, pose);

        let goals = self.goals(from, start, sight, next);
        let Goals { falling, may_hide, locked } = &goals;
        let lists_all = next.seeks_nearest() && !is_turn;
        let points = self.points_due(from, next.picture());
        let seeks_soft_drops = is_turn && next.is_thorough() && points > from.spare_points;
        let may_hold_late = seeks_soft_drops && from.round().field.may_hold;
        if falling.is_empty() && !may_hide && locked.is_empty() && !lists_all && !may_hold_late {
            return;
        }

        let direct = (is_turn && !next.is_thorough()).then(|| direct_routes(from, start, &goals));
        let routes = direct.flatten().unwrap_or_else(|| {
            let goal_cells = falling.iter().chain(locked).flatten();
            let lowest = goal_cells.fold(start.y, |lowest, &(_, y)| lowest.min(y));
            let lowest = if next.is_thorough() { 0 } else { lowest - DETOUR_ROWS };
            let may_take = |pose: Pose, _| pose == start || pose.y >= lowest && is_free(pose);
            let most_falls = if seeks_soft_drops { points.min(MOST_SOFT_DROPS) as u16 } else { 0 };
            Routes::new(from.board(), start, G::MOVES, may_take, most_falls)
        });

        if may_hold_late && let Some(lowest) = routes.stops().max_by_key(|stop| stop.falls) {
            for held in from.after(routes.keys_to(lowest)).holds() {
                next.input(held);
            }
        }
        let is_goal =
            |pose: Pose| falling.contains(&pose.footprint()) || *may_hide && self.view.hides(pose);
        for stop in routes.stops().skip(1) {
            if is_goal(stop.pose) || lists_all && !is_free(stop.pose) {
                next.input(from.after(routes.keys_to(stop)));
            }
        }
        let locks_moving = |pose| may_lock_moving(stack, start, next) && stack.holds_up(pose);
        let may_drop = |pose| !locked.is_empty() && (is_free(pose) || locks_moving(pose));
        let starts = routes.stops().filter(|stop| may_drop(stop.pose));
        for stop in best_drops(from, starts, locked, points) {
            next.last_input(from.after([routes.keys_to(stop), vec![Key::Drop]].concat()));
        }
    }

    /// How much higher the picture's score is, where drops have a part in that.
    fn points_due(&self, from: &Position<G>, picture: &Frame) -> i64 {
        let score = self.figures.read(picture)[SCORE].filter(|_| G::IS_GUIDELINE);
        score.map_or(0, |score| score - from.figures()[SCORE]).max(0)
    }

    fn goals(
        &self,
        from: &Position<G>,
        start: Pose,
        sight: &Sight<'_>,
        next: &Next<Position<G>>,
    ) -> Goals {
        let Sight { view, picture, blocks: shown } = sight;
        let (stack, points) = (from.board(), self.points_due(from, picture));
        let poses = sight.falling(stack, start.piece).into_iter();
        // Where pictures are a turn apart, a piece at rest is likely to have locked.
        let is_by_locks = !G::IS_GUIDELINE && next.steps() == Steps::Turn && !next.is_thorough();
        let may_fall = |&pose: &Pose| !(view.hides(pose) || is_by_locks && stack.holds_up(pose));
        let falling = poses.filter(may_fall).map(Pose::footprint).collect();
        // Moves above the view can wait until a picture shows the piece, unless they score.
        let may_hide = view.height() < stack.height()
            && (!view.hides(start) || next.is_thorough() && (1..=HIDDEN_DROPS).contains(&points))
            && view.shows(picture, stack, Some(view.out_of_view(start.piece)));
        let straight_down = stack.dropped(start);
        let mut rests = match next.steps() {
            _ if !next.takes_last_input() => Vec::new(),
            Steps::Input if shown.in_view(start).count() == 4 => {
                let after_move =
                    may_lock_moving(stack, start, next).then(|| sight.locks(stack, start.piece));
                [straight_down].into_iter().chain(after_move.unwrap_or_default()).collect()
            }
            // A lock above the view shows nothing, and one that does not fit may be the nearest.
            _ if next.seeks_nearest() || next.is_thorough() && view.cuts_off(stack) => {
                stack.rests(start.piece).collect()
            }
            _ => sight.locks(stack, start.piece),
        };
        let is_near = |pose: Pose| {
            pose.footprint() == straight_down.footprint()
                || pose.cells().into_iter().filter(|&cell| shown.has(cell)).count() > 2
        };
        rests.retain(|&pose| {
            sight.can_follow_lock(stack, pose)
                && (next.is_thorough() || self.has_its_color(stack, pose, sight))
                || next.seeks_nearest() && is_near(pose)
        });
        // The engine has no points for more rows than a piece can fill, and a faulty game may
        // have left some full.
        let most_rows = if start.piece == Piece::T { 3 } else { 4 };
        rests.retain(|&pose| stack.with(pose).full_rows().count() <= most_rows);
        Goals { falling, may_hide, locked: rests.into_iter().map(Pose::footprint).collect() }
    }

    /// Whether what a clear leaves of a piece has no other piece's color. Several kinds may fit
    /// the blocks that are left, and a recovered script should have the right one.
    fn has_its_color(&self, stack: &Board, pose: Pose, sight: &Sight<'_>) -> bool {
        let landed = stack.with(pose);
        let is_full = |y: i8| landed.is_full(y as usize);
        let left = pose.cells().into_iter().filter(|&(_, y)| !is_full(y));
        let mut fallen =
            left.map(|(x, y)| (x, (0..y).filter(|&below| !is_full(below)).count() as i8));
        sight.has_piece_over(&landed)
            || fallen.all(|cell| {
                let piece = self
                    .view
                    .tile(sight.picture, cell)
                    .and_then(|tile| self.view.looks.piece(tile));
                piece.is_none_or(|piece| piece == pose.piece)
            })
    }
}

/// Whether a move from `start` may lock the piece too. Guideline games allow a piece at rest only
/// so many moves, and the last one locks it.
fn may_lock_moving<G: Refereed>(stack: &Board, start: Pose, next: &Next<Position<G>>) -> bool {
    G::IS_GUIDELINE && next.is_thorough() && stack.holds_up(start)
}

/// The routes that turn and shift the piece where it is and then let it fall, unless a goal is out
/// of their reach or a spin may lead there. Most pieces are played so, and these routes are few.
fn direct_routes<G: Refereed>(from: &Position<G>, start: Pose, goals: &Goals) -> Option<Routes> {
    if goals.may_hide {
        return None;
    }
    let goals = [&goals.locked[..], &goals.falling].concat();
    let may_spin =
        |pose: Pose| G::IS_GUIDELINE && from.counts_points && is_spin_place(from.board(), pose);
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
    let routes = Routes::new(from.board(), start, G::MOVES, may_take, 0);
    let is_reached =
        |goal: &[Point; 4]| routes.stops().rev().any(|stop| stop.pose.footprint() == *goal);
    let is_spin = |stop: Stop| may_spin(stop.pose) && goals.contains(&stop.pose.footprint());
    (goals.iter().all(is_reached) && !routes.stops().any(is_spin)).then_some(routes)
}

/// Of `stops`, those from which to drop the piece on each of `goals`.
///
/// Where drops score, the best stop can earn the most without passing the share of `points` that
/// is theirs, as a tick need not have been a soft drop. Elsewhere it is the first.
fn best_drops<G: Refereed>(
    from: &Position<G>,
    stops: impl Iterator<Item = Stop>,
    goals: &[[Point; 4]],
    points: i64,
) -> Vec<Stop> {
    let drops_score = G::IS_GUIDELINE && from.counts_points;
    let shares = [points % POINTS_STEP, points % POINTS_STEP + POINTS_STEP];
    let shares = &shares[..if points < POINTS_STEP { 1 } else { 2 }];
    let mut best = BTreeMap::new();
    for (order, stop) in stops.enumerate() {
        let rest = from.board().dropped(stop.pose);
        let cells = rest.footprint();
        let Some(goal) = goals.iter().position(|goal| *goal == cells) else { continue };
        let least = 2 * i64::from(stop.pose.y - rest.y);
        // A T that has not left its place may have been turned into it earlier.
        let spin = (drops_score && least == 0 && rest.piece == Piece::T)
            .then_some((stop.ending(), order == 0));
        for &share in shares {
            let merit =
                drops_score.then(|| (least <= share, share.min(least + i64::from(stop.falls))));
            let kept = best.entry((goal, spin, share)).or_insert((merit, stop));
            if merit > kept.0 {
                *kept = (merit, stop);
            }
        }
    }
    best.into_values().map(|(_, stop)| stop).collect()
}
