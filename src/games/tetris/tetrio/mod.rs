//! TETR.IO replays, played again from their keys. `docs/tetrio.md` is the guide.
//!
//! Any job that reads a game takes a replay too. This module is for looking into one:
//!
//! ```
//! use cellreplay::tetris::tetrio::Replay;
//!
//! let replay = Replay::parse(&std::fs::read_to_string("fixtures/tetrio/match.ttrm")?)?;
//! for game in replay.games() {
//!     let played = game.play();
//!     assert!(played.is_as_recorded(), "{:?}", played.mismatches());
//!     println!("round {}, {}: {} lines", game.round(), game.player(), played.figures().lines);
//! }
//! assert!(replay.games()[0].script().starts_with("game: tetrio"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drawing;
mod file;
mod game;
mod input;
mod limits;
mod options;
mod random;
mod record;
mod replay;
mod rules;
mod settings;
mod simulation;
mod statistics;
mod unsupported;

pub(crate) use game::Tetrio;
pub use record::{Figures, Mismatch};
pub use replay::{Played, RecordedGame, Replay};
