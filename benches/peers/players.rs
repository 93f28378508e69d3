//! The Tetris players under `research` rules on 10x10.

use std::path::Path;

use serde::Deserialize;

use crate::measure::{cellreplay, judge, race, seconds};
use crate::scalar;

const RULES: &str = "--game tetris --rules research --height 10";
/// Each player with the mean and the 95% margin of an independent implementation.
const REPRODUCED: [(&str, f64, f64); 4] = [
    ("dellacherie", 2296.0, 134.0),
    ("bcts", 3941.0, 242.0),
    ("dt10", 4979.0, 305.0),
    ("dt20", 4474.0, 276.0),
];
/// A piece has 4 cells and a row 10.
pub(crate) const MOVES_PER_ROW: f64 = 2.5;

#[derive(Deserialize)]
struct Standing {
    mean: f64,
    margin: f64,
    capped: u64,
    per_second: f64,
}

fn arena(folder: &Path, flags: &str) -> Standing {
    let [standing] =
        serde_json::from_str(&cellreplay(folder, &format!("arena {RULES} {flags} --json")))
            .expect("a standing");
    standing
}

pub(crate) fn evaluator(folder: &Path) {
    let seeds = 1..=50;
    let (mut rows, mut moves) = (0, 0);
    for seed in seeds.clone() {
        let mut expected = Vec::new();
        rows += scalar::play(seed, |rotations, left| {
            expected.push(format!("r{rotations}c{}", left + 1));
        });
        cellreplay(
            folder,
            &format!(
                "simulate {RULES} --seed {seed} --lines 0 --max-frames 1000000 --frames last --record game.txt"
            ),
        );
        let script = std::fs::read_to_string(folder.join("game.txt")).expect("a script");
        let found: Vec<_> =
            script.split("\n\n").nth(1).unwrap_or_default().split_whitespace().collect();
        // The one move more is the one that doesn't fit.
        assert!(found[..found.len() - 1] == expected, "the moves differ with seed {seed}");
        moves += expected.len();
    }
    let [tuned, scalar] = race(
        7,
        [&|| seconds(|| arena(folder, "--player bcts --seeds 1..50 --threads 1")), &|| {
            seconds(|| seeds.clone().map(|seed| scalar::play(seed, |_, _| ())).sum::<u64>())
        }],
    );
    println!(
        "{moves} identical moves; rows a second on one core: tuned {:.0}, scalar {:.0}",
        rows as f64 / tuned,
        rows as f64 / scalar
    );
    judge("times as fast as scalar code", scalar / tuned, "4 or more", scalar / tuned >= 4.0);
}

pub(crate) fn published(folder: &Path) {
    for (player, mean, margin) in REPRODUCED {
        let ours = arena(folder, &format!("--player {player} --seeds 1..1000"));
        let agrees = (ours.mean - mean).abs() <= ours.margin.hypot(margin);
        judge(
            &format!("{player}, mean rows ± {:.0}", ours.margin),
            ours.mean,
            &format!("{mean} ± {margin}"),
            agrees,
        );
    }
}

pub(crate) fn best(folder: &Path) {
    for (player, seeds, least) in [("best:1", "1..5000", 5_000.0), ("best", "1001..1400", 50_000.0)]
    {
        let ours = arena(folder, &format!("--player {player} --seeds {seeds}"));
        judge(
            &format!("{player}, mean rows ± {:.0}, {} capped", ours.margin, ours.capped),
            ours.mean,
            &format!("{least} or more"),
            ours.mean - ours.margin >= least,
        );
    }
    let micros = |player: &str| {
        1e6 / MOVES_PER_ROW
            / arena(folder, &format!("--player {player} --seeds 1..20 --cap 5000 --threads 1"))
                .per_second
    };
    let [best, unsearched, dt10] =
        race(9, [&|| micros("best"), &|| micros("best:1"), &|| micros("dt10")]);
    println!("microseconds a move: best {best:.1}, best:1 {unsearched:.2}, dt10 {dt10:.2}");
    println!("best takes {:.0} times as long as dt10", best / dt10);
}
