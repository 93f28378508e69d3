//! The players. Most score every straight drop of a piece and take the best.

mod columns;
mod drops;
mod evaluator;
mod keys;
mod lanes;
#[cfg(test)]
mod oracle;
mod planner;
mod rating;
mod settings;
mod tbp;
mod weights;

pub(crate) use drops::{MAX_STACK_HEIGHT, Stack, drops};
pub(crate) use evaluator::Evaluator;
pub(crate) use keys::KeyPlayer;
pub(crate) use planner::Planner;
pub use rating::{Landing, RatingPlayer};
pub(crate) use tbp::{Connection, TbpPlayer};
