//! The referee, proved both ways: every game that we play passes, and planted bugs are found.

mod boards;
mod doubts;
mod legal;
mod memory_bugs;
mod memory_versions;
mod play;
mod recorder;
mod slow_clears;
mod tetris_bugs;

use cellreplay::{ErrorKind, Games, Recording, Steps, Verdict, Verification};
use proptest::test_runner::{Config, RngSeed};

/// `PROPTEST_CASES` asks for a longer run.
fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |asked| asked.parse().unwrap());
    let rng_seed = RngSeed::Fixed(13);
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

fn verification<'a>(games: &'a Games, game: &str, rules: &str, steps: Steps) -> Verification<'a> {
    Verification::new(games).game(game).rules(rules).steps(steps)
}

fn judge(recording: &Recording, rules: &str, steps: Steps) -> Verdict {
    verification(&Games::built_in(), recording.game(), rules, steps).judge(recording).unwrap()
}

/// Why there is no verdict, and what to do about it.
#[track_caller]
fn undecided(recording: &Recording, rules: &str, steps: Steps) -> String {
    match verification(&Games::built_in(), recording.game(), rules, steps).judge(recording) {
        Ok(verdict) => panic!("under {rules}: {verdict}"),
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Undecided, "{error}");
            error.to_string()
        }
    }
}

/// The frame and the message of each illegal step.
fn faults(verdict: &Verdict) -> Vec<(u32, &str)> {
    verdict.differences().iter().map(|fault| (fault.frame().unwrap(), fault.message())).collect()
}
