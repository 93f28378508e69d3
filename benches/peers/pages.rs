//! What a page adds to the time of a job.

use std::fs;
use std::path::Path;

use crate::measure::{cellreplay, judge, race, seconds};
use crate::tables::{ROWS, one_row_inserted, write_case};

fn compare(folder: &Path, what: &str, with_page: &str, without: &str) {
    let time = |arguments| seconds(|| cellreplay(folder, arguments));
    let [page, plain] = race(7, [&|| time(with_page), &|| time(without)]);
    println!("{what}: {page:.3} s with a page, {plain:.3} s without");
    judge("times the time", page / plain, "2 or less", page <= 2.0 * plain);
}

pub(crate) fn pages(folder: &Path) {
    let game = |seed: u32| {
        format!(
            "simulate --game tetris --rules guideline --seed {seed} --lines 1200 --range 0..14999"
        )
    };
    let [page, json_lines] = ["html", "jsonl"].map(|kind| format!("{} -o one.{kind}", game(1)));
    compare(folder, "playing 15,000 frames, against JSON Lines", &page, &json_lines);
    assert!(cellreplay(folder, &page).contains("15,000 frames"));
    let kilobytes = fs::metadata(folder.join("one.html")).expect("the page").len() as f64 / 1e3;
    judge("kB", kilobytes, "under 1,000", kilobytes < 1e3);
    compare(
        folder,
        "converting them",
        "convert one.jsonl -o copy.html",
        "convert one.jsonl -o copy.jsonl",
    );

    cellreplay(folder, &format!("{} -o two.jsonl", game(2)));
    compare(
        folder,
        "comparing two such games",
        "diff one.jsonl two.jsonl -o games.html",
        "diff one.jsonl two.jsonl",
    );
    write_case(folder, one_row_inserted, ROWS);
    compare(
        folder,
        "comparing 100,000 rows",
        "diff old.xlsx new.xlsx -o rows.html",
        "diff old.xlsx new.xlsx",
    );
}
