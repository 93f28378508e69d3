//! Judging a game by its pictures, beside verifying it with its script.

use std::path::Path;

use crate::measure::{cellreplay, judge, race, seconds};

pub(crate) fn referee(folder: &Path) {
    let time = |arguments: &str| seconds(|| cellreplay(folder, arguments));
    let write = |settings: &str, file: &str| {
        cellreplay(
            folder,
            &format!("simulate --game tetris --seed 7 --lines 0 {settings} -o {file}"),
        )
    };
    for (settings, flags) in [
        ("--max-frames 3000", ""),
        ("--max-frames 3000", " --rules any"),
        ("--max-frames 3000 --rules guideline", ""),
        ("--max-frames 15000 --frames turns", " --steps turn"),
        ("--max-frames 15000 --frames turns --rules guideline", " --steps turn"),
        ("--max-frames 15000 --frames turns", " --steps turn --rules any"),
    ] {
        write(settings, "game.xlsx");
        let by_rules = format!("verify game.xlsx --game tetris{flags}");
        let [script, rules] = race(5, [&|| time("verify game.xlsx"), &|| time(&by_rules)]);
        println!("{settings}: with its script {script:.2} s, `{by_rules}` {rules:.2} s");
        judge("times the time", rules / script, "2 or less", rules / script <= 2.0);
    }

    write("--max-frames 3000", "short.jsonl");
    write("--max-frames 30000", "long.jsonl");
    let [short, long] = race(
        5,
        [&|| time("verify short.jsonl --game tetris"), &|| time("verify long.jsonl --game tetris")],
    );
    println!("3,000 and 30,000 frames of JSON Lines: {short:.2} s and {long:.2} s");
    judge("times the time", long / short, "about 10", long / short <= 12.0);
}
