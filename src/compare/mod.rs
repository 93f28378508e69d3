//! Differences between two games or two workbooks, as data.

pub(crate) mod aspect;
pub(crate) mod checked;

pub(crate) mod frames;
mod replayed_game;
pub(crate) mod side_by_side;
pub(crate) mod tables;
pub(crate) mod verdict;

pub use aspect::Aspect;
pub use checked::Checked;

pub use replayed_game::ReplayedGame;
pub use verdict::Verdict;
