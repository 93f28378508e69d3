//! The library as another crate meets it. These tests also run without the `cli` feature.

mod arena;
mod captures;
mod conformance;
mod errors;
mod lamp;
mod layers;
mod playing;
mod reading_and_writing;
mod referee;
mod sheet_rules;
mod snapshots;
mod tetrio;

use cellreplay::{Frame, Games, Recording, Script, Simulation};

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

fn panic_of(work: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(work).unwrap_err().downcast().unwrap()
}

fn script(text: &str) -> Script {
    Script::from_text(text).unwrap()
}

/// A built-in game.
fn play(text: &str) -> Recording {
    Simulation::new(&Games::built_in(), &script(text)).run().unwrap()
}

fn frames(game: &Recording) -> Vec<Frame> {
    game.frames().map(Result::unwrap).collect()
}
