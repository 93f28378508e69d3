//! The search from one picture to the next.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Referee;
use super::next::{Effort, Next, StepCause, Steps};
use crate::model::frame::Frame;
use crate::model::limits::REFEREE_STATES;

/// The nearest legal picture is sought from this many states. The likeliest come first.
const NEAREST_SOURCES: usize = 16;
/// How many of the equally near states are kept after an illegal picture.
const NEAREST_KEPT: usize = 32;
/// Room is made for this many states at once, as they may be large and slow to move.
const USUAL_STATES: usize = 56;

pub(super) enum Arrival<'a, S> {
    /// The states that show the picture.
    Legal(Vec<S>),
    /// The variant of the picture that is nearest to a legal one, and the legal states that are
    /// most like it. There is at least one.
    Illegal(&'a Frame, Vec<S>),
    /// The search passed its limit, so nothing is known.
    Unknown,
}

/// The variants of two pictures, and how much may happen between them.
pub(super) struct Gap<'a> {
    pub before: &'a [Frame],
    pub after: &'a [Frame],
    pub steps: Steps,
    /// That of the first try.
    pub effort: Effort,
}

/// A state, and whether the one input or turn that a gap allows was spent to reach it.
type Reached<S> = (S, bool);

/// States in the order in which they were found.
type OrderedSet<S> = IndexSet<S, RandomState>;

/// How many cells of a picture are wrong, and by how much its figures are.
type Distance = (usize, u64);

impl<'a> Gap<'a> {
    /// Where `states`, which show the picture before, can have gone. `states` must not be empty.
    pub(super) fn cross<R: Referee>(
        &self,
        referee: &R,
        states: &[R::State],
    ) -> Arrival<'a, R::State> {
        for effort in [Effort::Likely, Effort::Thorough].into_iter().filter(|&it| it >= self.effort)
        {
            let (mut fitting, mut allowed) = (Vec::new(), REFEREE_STATES);
            for picture in self.after {
                let reached = self.reach(referee, states, picture, effort, allowed);
                let Some(left) = allowed.checked_sub(reached.len()) else {
                    return Arrival::Unknown;
                };
                allowed = left;
                fitting.extend(reached.iter().filter_map(|at| referee.fit(&at.0, picture)));
            }
            if !fitting.is_empty() {
                return Arrival::Legal(distinct(fitting));
            }
        }
        let likeliest = &states[..states.len().min(NEAREST_SOURCES)];
        let misses = self.after.iter().map(|picture| {
            let reached = self.reach(referee, likeliest, picture, Effort::Nearest, REFEREE_STATES);
            (picture, nearest(referee, &reached, picture))
        });
        let nearest = misses.min_by_key(|(_, (distance, _))| *distance);
        nearest.map_or(Arrival::Unknown, |(picture, (_, states))| Arrival::Illegal(picture, states))
    }

    /// Every state on the way. The search stops once there are more than `allowed`.
    fn reach<R: Referee>(
        &self,
        referee: &R,
        states: &[R::State],
        picture: &Frame,
        effort: Effort,
        allowed: usize,
    ) -> OrderedSet<Reached<R::State>> {
        let mut reached =
            OrderedSet::with_capacity_and_hasher(USUAL_STATES, RandomState::default());
        reached.extend(states.iter().map(|state| (state.clone(), false)));
        let steps = self.steps;
        let mut next = Next { picture, steps, has_spent: false, effort, found: Vec::new() };
        let mut done = 0;
        while let Some(&(ref state, has_spent)) = reached.get_index(done) {
            next.has_spent = has_spent;
            referee.steps(state, &mut next);
            for (state, cause) in next.found.drain(..) {
                let spends = match cause {
                    StepCause::Itself => false,
                    StepCause::Input => steps == Steps::Input,
                    StepCause::LastInput => true,
                };
                // An input that changes nothing in sight is free, as its picture may have been
                // dropped for a repeat.
                let mut before = self.before.iter().filter(|_| spends);
                let unseen = before.find_map(|before| Some((referee.fit(&state, before)?, false)));
                reached.extend(unseen);
                reached.insert((state, has_spent || spends));
            }
            if reached.len() > allowed {
                break;
            }
            done += 1;
        }
        reached
    }
}

/// The states that are most like `picture`, and how far the best is from it.
fn nearest<R: Referee>(
    referee: &R,
    reached: &OrderedSet<Reached<R::State>>,
    picture: &Frame,
) -> (Distance, Vec<R::State>) {
    let distance = |at: &Reached<R::State>| {
        let drawn = referee.draw(&at.0, picture);
        let cells = drawn.cells.iter().zip(&picture.cells).filter(|(a, b)| a != b).count();
        let figures = drawn.figures.iter().zip(&picture.figures);
        (cells, figures.fold(0_u64, |sum, (a, b)| sum.saturating_add(a.abs_diff(*b))))
    };
    let mut ranked: Vec<_> = reached.iter().map(|at| (distance(at), at)).collect();
    // Among equals, a move that was made teaches more than standing still.
    ranked.sort_by_key(|&(distance, at)| (distance, !at.1));
    let least = ranked.first().map(|(distance, _)| *distance).unwrap_or_default();
    let nearest = ranked.iter().take_while(|((cells, _), _)| *cells == least.0);
    (least, distinct(nearest.take(NEAREST_KEPT).map(|(_, at)| at.0.clone())))
}

/// The first of each set of equal states, in their order.
pub(super) fn distinct<S: Clone + Eq + std::hash::Hash>(
    states: impl IntoIterator<Item = S>,
) -> Vec<S> {
    let states: Vec<S> = states.into_iter().collect();
    if states.len() < 2 {
        return states;
    }
    OrderedSet::from_iter(states).into_iter().collect()
}
