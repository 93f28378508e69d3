//! A workbook that is played in, in LibreOffice.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{cellreplay, judge, run};

const KEYS: usize = 1_000;

/// The first keys of the built-in player's game.
fn keys(folder: &Path) -> String {
    cellreplay(folder, "simulate --game tetris --seed 7 --lines 0 --max-frames 2000 -o keys.txt");
    let script = fs::read_to_string(folder.join("keys.txt")).expect("the script");
    let key = |input| {
        ["left", "right", "rotate", "down", "drop"]
            .into_iter()
            .zip("adwsx".chars())
            .find(|(known, _)| *known == input)
    };
    script.split_whitespace().filter_map(key).map(|(_, key)| key).take(KEYS).collect()
}

pub(crate) fn play(folder: &Path) {
    cellreplay(folder, "simulate --game tetris --seed 7 -o game.xlsx");
    cellreplay(folder, "playable --game tetris --seed 7 -o play.xlsx");
    let script =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/python/play_in_office.py");
    let mut python = Command::new("/usr/bin/python3");
    python.arg(script).args(["game.xlsx", "play.xlsx", "saved.xlsx", &keys(folder)]);
    let (printed, _) = run(python.current_dir(folder));
    let seconds: Vec<f64> =
        printed.split_whitespace().map(|number| number.parse().expect("a number")).collect();
    let [game, playable, first, middle, last] = seconds[..] else {
        panic!("unexpected: {printed}")
    };
    print!("{}", cellreplay(folder, "verify saved.xlsx"));

    let kilobytes = |name| fs::metadata(folder.join(name)).expect("a workbook").len() as f64 / 1e3;
    judge("kB as written", kilobytes("play.xlsx"), "under 700", kilobytes("play.xlsx") < 700.0);
    println!("kB as LibreOffice saves it with all its keys: {:.0}", kilobytes("saved.xlsx"));
    println!("loading: the default game {game:.2} s, the playable workbook {playable:.2} s");
    judge("times as fast", game / playable, "5 or more", game / playable >= 5.0);
    let [first_ms, middle_ms, last_ms] = [first, middle, last].map(|seconds| seconds * 1e3);
    println!("an entry: first {first_ms:.1} ms, middle {middle_ms:.1} ms, last {last_ms:.1} ms");
    judge("the last entry, times the first", last / first, "5 or less", last / first <= 5.0);
}
