//! Plays grid games without a screen, writes them as .xlsx workbooks with one sheet of colored
//! cells for each frame, and reads workbooks back to verify the boards.
//!
//! Everything that makes frames gives a [`Recording`], and everything that uses frames takes one.
//! Each type below has an example.
//!
//! | to | use |
//! |---|---|
//! | play a game, from a [`Script`] or with a player | [`Simulation`] |
//! | step through a game, an input at a time | [`LiveGame`] |
//! | write a workbook that a person plays in | [`Playable`] |
//! | read a game from a path or from bytes | [`Reader`] |
//! | record frames that you made yourself | [`Recording::from_frames`] |
//! | write a workbook, a picture or any other format | [`Recording::save`], [`Output`] |
//! | check a game, and get each [`Difference`] as data | [`Verification`], [`Verdict`] |
//! | compare two games or any two workbooks | [`diff()`], [`Diff`] |
//! | keep workbooks as regression tests | [`Games::accept_snapshot`], [`SnapshotSuite`] |
//! | write a player | [`tetris::RatingPlayer`], [`Player`], [`ExternalPlayer`], [`Bot`] |
//! | measure players | [`Arena`] |
//! | tell what went wrong, and where | [`Error`], [`ErrorKind`] |
//!
//! # Play, write and compare
//!
//! ```
//! use cellreplay::{DifferenceKind, Games, Script, Simulation};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let [old, new] = ["old.xlsx", "new.xlsx"].map(|name| folder.path().join(name));
//! let games = Games::built_in();
//! let script = Script::from_text("game: tetris\npieces: T I\nleft drop")?;
//! let game = Simulation::new(&games, &script).run()?;
//! assert_eq!(game.end().caption, "I appears");
//! game.save(&old)?;
//! assert!(games.verify(&old)?.passed());
//!
//! games.simulate("game: tetris\npieces: T I\nright drop", &new)?;
//! let verdict = cellreplay::diff(&old, &new)?;
//! let first = &verdict.differences()[0];
//! assert_eq!((first.kind(), first.frame()), (DifferenceKind::Cell, Some(1)));
//! # Ok::<(), cellreplay::Error>(())
//! ```
//!
//! # Add a game
//!
//! Implement [`Game`], add it with [`Games::with`], and check it with
//! [`Games::assert_conformance`]. `docs/new-game.md` is the guide, and `examples/snake` is a
//! whole game.
//!
//! # Features
//!
//! The default feature `cli` adds `Games::run_cli`, which is the whole command line. With
//! `default-features = false`, the crate leaves out that method and its dependencies.

// Some private items serve only the command line. A build that has it finds any that are unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Lets the built-in games and the command line name the public API as another crate would.
extern crate self as cellreplay;

mod built_in;
#[cfg(feature = "cli")]
mod cli;
mod compare;
mod engine;
mod formats;
mod games;
mod jobs;
mod model;
mod report;
mod script;
mod sheet;

pub use compare::verdict::{Checked, Verdict};
pub use engine::about::{About, Controls};
pub use engine::game::{Ending, Game, Player};
pub use engine::game_files::{GameFiles, Match, Replayed, Seat};
pub use engine::referee::{Foul, Next, Referee, Referees, Steps, Trail};
pub use engine::{ExternalPlayer, Games, LiveGame, Question};
pub use games::tetris;
pub use jobs::arena::{Arena, GameResult, Standing};
pub use jobs::bots::Bot;
pub use jobs::diff::{Diff, diff};
pub use jobs::input::Input;
pub use jobs::output::{Format, Output, SavedFile};
pub use jobs::playable::Playable;
pub use jobs::reader::Reader;
pub use jobs::simulation::Simulation;
pub use jobs::snapshots::assertions::assert_snapshot;
pub use jobs::snapshots::case::{CaseReport, CaseStatus};
pub use jobs::snapshots::snapshot::Snapshot;
pub use jobs::snapshots::suite::SnapshotSuite;
pub use jobs::verify::Verification;
pub use model::address::{Address, Area};
pub use model::capture::Capture;
pub use model::color::Color;
pub use model::content::Content;
pub use model::difference::{Difference, DifferenceKind};
pub use model::error::{Error, ErrorKind, Place, Result};
pub use model::formulas;
pub use model::frame::Frame;
pub use model::frame_choice::FrameChoice;
pub use model::layout::{Grid, Layout, Tile};
pub use model::progress::Progress;
pub use model::recording::{Outcome, Recording};
pub use model::rng::Rng;
pub use model::wording::counted;
pub use report::entry::ReportEntry;
pub use report::run::Report;
pub use script::{Script, Setting, Setup, Word};
pub use sheet::aspect::Aspect;

/// The guides whose Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/compare.md")]
#[doc = include_str!("../docs/new-game.md")]
#[doc = include_str!("../docs/snapshots.md")]
struct Guides;
