//! How a game of any Tetris stands: its stack, and what its piece is doing.

use std::hash::{Hash, Hasher};

use crate::games::tetris::board::Board;
use crate::games::tetris::piece::Pose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// No piece is in sight.
    Waiting,
    /// A piece was put on hold, and the next is not in sight.
    Swapping,
    Falling(Pose),
    /// The full rows are on their way out, over several pictures.
    Clearing,
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Well {
    pub(super) stack: Board,
    pub(super) stage: Stage,
    pub(super) has_held: bool,
    /// Whether a clear has been seen to take several pictures.
    pub(super) clears_slowly: bool,
}

impl Well {
    pub(super) fn new(stack: Board, stage: Stage) -> Self {
        Self { stack, stage, has_held: false, clears_slowly: false }
    }

    /// With another stack, and so another piece.
    pub(super) fn with_stack(&self, stack: Board, stage: Stage) -> Self {
        Self { clears_slowly: self.clears_slowly, ..Self::new(stack, stage) }
    }

    pub(super) fn piece(&self) -> Option<Pose> {
        if let Stage::Falling(pose) = self.stage { Some(pose) } else { None }
    }

    pub(super) fn at(&self, stage: Stage) -> Self {
        Self { stage, ..self.clone() }
    }

    pub(super) fn cleared(&self) -> Self {
        self.with_stack(self.stack.cleared(), Stage::Waiting)
    }

    fn key(&self) -> impl Eq + Hash {
        let stage = std::mem::discriminant(&self.stage);
        (
            self.stack.bits(),
            stage,
            self.piece().map(Pose::footprint),
            self.has_held,
            self.clears_slowly,
        )
    }
}

impl PartialEq for Well {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Well {}

impl Hash for Well {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}
