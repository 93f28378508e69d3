//! cellreplay
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod address;
mod api;
#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod bot;
#[cfg(feature = "cli")]
mod cli;
mod color;
mod compare;
mod conformance;
mod digest;
mod error;
#[cfg(feature = "cli")]
mod export;
mod frame;
mod game;
mod games;
mod json_lines;
mod layout;
mod limits;
mod output;
mod progress;
mod replay;
mod rng;
mod script;
#[cfg(feature = "cli")]
mod terminal;
mod words;
mod workbook;

pub use api::assert_snapshot;
pub use compare::{Verdict, diff};
pub use error::{Error, Result};
pub use frame::Frame;
pub use game::{About, Ending, Game, Player};
pub use games::Games;
pub use layout::{Layout, Tile};
pub use rng::Rng;
pub use script::Setup;
