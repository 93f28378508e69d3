//! How a game of any Tetris stands: its stack, and what its piece is doing.

use std::hash::{Hash, Hasher};

use super::blocks::Blocks;
use crate::games::tetris::board::EMPTY;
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
    pub(super) stack: Blocks,
    /// The stack's tiles, row by row from the floor up.
    pub(super) tiles: Vec<u8>,
    pub(super) stage: Stage,
    pub(super) has_held: bool,
    /// Whether a clear has been seen to take several pictures.
    pub(super) clears_slowly: bool,
}

impl Well {
    pub(super) fn new(width: usize, tiles: Vec<u8>, stage: Stage) -> Self {
        let stack = Blocks::of(width, tiles.chunks(width));
        Self { stack, tiles, stage, has_held: false, clears_slowly: false }
    }

    fn with_tiles(&self, tiles: Vec<u8>, stage: Stage) -> Self {
        Self { clears_slowly: self.clears_slowly, ..Self::new(self.stack.width, tiles, stage) }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.tiles.chunks(self.stack.width)
    }

    pub(super) fn piece(&self) -> Option<Pose> {
        if let Stage::Falling(pose) = self.stage { Some(pose) } else { None }
    }

    pub(super) fn at(&self, stage: Stage) -> Self {
        Self { stage, ..self.clone() }
    }

    /// With `tile` in the cells of `pose`.
    pub(super) fn painted(&self, pose: Pose, tile: u8, stage: Stage) -> Self {
        let mut tiles = self.tiles.clone();
        for (x, y) in pose.cells() {
            tiles[y as usize * self.stack.width + x as usize] = tile;
        }
        self.with_tiles(tiles, stage)
    }

    pub(super) fn cleared(&self) -> Self {
        let mut tiles = self.rows().filter(|row| row.contains(&EMPTY)).collect::<Vec<_>>().concat();
        tiles.resize(self.tiles.len(), EMPTY);
        self.with_tiles(tiles, Stage::Waiting)
    }

    fn key(&self) -> impl Eq + Hash {
        let stage = std::mem::discriminant(&self.stage);
        (&self.stack, stage, self.piece().map(Pose::footprint), self.has_held, self.clears_slowly)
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
