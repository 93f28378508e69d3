//! The built-in games. They use only what the crate makes public, as any other game would.

pub(crate) mod memory;
pub mod tetris;
