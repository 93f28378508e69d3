//! Comparing cells with what the rules give, or with other cells.

mod align;
mod cells;
mod diff;
mod difference;
mod exhibit;
mod snapshot;
#[cfg(feature = "cli")]
pub(crate) mod suite;
mod verdict;
mod verify;
#[cfg(feature = "cli")]
mod workbook;

pub use diff::diff;
pub(crate) use snapshot::Case;
pub use verdict::Verdict;
pub(crate) use verify::{Frameset, verify, verify_against};
