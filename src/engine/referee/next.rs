//! What a referee is told, and what it answers, about one step.

use crate::model::frame::Frame;

/// How much may happen between two pictures of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// At most one input, and whatever follows by itself before and after it.
    #[default]
    Input,
    /// Any inputs, of which at most one ends a turn.
    Turn,
}

/// How a state follows from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StepCause {
    Itself,
    Input,
    LastInput,
}

/// Which states a try at one step wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    Likely,
    Thorough,
    /// Also those that miss the picture, since none shows it.
    Nearest,
}

/// Takes the states that follow from one state, in [`Referee::steps`](crate::Referee::steps).
///
/// It drops those that the rules for [`Steps`] do not allow, so a referee may give them all. To
/// save time, a referee may leave out any that can't lead to the [`picture`](Self::picture).
#[derive(Debug)]
pub struct Next<'a, S> {
    pub(super) picture: &'a Frame,
    pub(super) steps: Steps,
    pub(super) has_spent: bool,
    pub(super) effort: Effort,
    pub(super) found: Vec<(S, StepCause)>,
}

impl<'a, S> Next<'a, S> {
    /// `state` follows with no input, as when full rows go.
    pub fn by_itself(&mut self, state: S) {
        self.found.push((state, StepCause::Itself));
    }

    /// `state` follows by an input that does not end the turn.
    pub fn input(&mut self, state: S) {
        if self.takes_input() {
            self.found.push((state, StepCause::Input));
        }
    }

    /// `state` follows by an input that ends the turn.
    pub fn last_input(&mut self, state: S) {
        if self.takes_last_input() {
            self.found.push((state, StepCause::LastInput));
        }
    }

    /// The picture that the search is trying to reach.
    pub fn picture(&self) -> &'a Frame {
        self.picture
    }

    /// How much may happen before that picture.
    pub fn steps(&self) -> Steps {
        self.steps
    }

    /// Whether [`input`](Self::input) would keep its state.
    pub fn takes_input(&self) -> bool {
        self.steps == Steps::Turn || !self.has_spent
    }

    /// Whether [`last_input`](Self::last_input) would keep its state.
    pub fn takes_last_input(&self) -> bool {
        !self.has_spent
    }

    /// Whether nothing likely led to this picture, or to a later one. A referee that leaves out
    /// unlikely states must now give them too.
    pub fn is_thorough(&self) -> bool {
        self.effort >= Effort::Thorough
    }

    /// Whether the picture is illegal, and the report needs the legal one that is most like it. A
    /// referee should now give the states that come near to the picture as well.
    pub fn seeks_nearest(&self) -> bool {
        self.effort == Effort::Nearest
    }
}
