//! The pages in Chromium. Each test makes its files, and `trials.mjs` has the trial of that name.

use std::process::Command;

use serde_json::{Value, json};

use super::{HOSTILE, with_a_changed_score, write_two_tables};
use crate::support::{Sandbox, project};

fn try_in_chromium(sandbox: &Sandbox, trial: &str) {
    let mut node = Command::new("node");
    node.arg(project("tests/it/pages/trials.mjs"))
        .args([trial, HOSTILE])
        .current_dir(sandbox.path(""));
    let output = node.output().expect("Node.js");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs Chromium, and Node.js with playwright-core"]
fn a_page_draws_every_frame_as_it_is() {
    for game in ["tetris --seed 7", "tetris --rules guideline --lines 20", "memory --seed 3"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("simulate --game {game} -o game.html -o game.jsonl"));
        try_in_chromium(&sandbox, "boards");
    }
}

#[test]
#[ignore = "needs Chromium, and Node.js with playwright-core"]
fn a_game_is_stepped_played_and_opened_by_its_address() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 -o game.html");
    try_in_chromium(&sandbox, "controls");
}

#[test]
#[ignore = "needs Chromium, and Node.js with playwright-core"]
fn a_report_opens_each_game_at_its_first_difference() {
    let sandbox = with_a_changed_score();
    sandbox.differs("test expected --from outputs -o report.html");
    try_in_chromium(&sandbox, "games");
}

#[test]
#[ignore = "needs Chromium, and Node.js with playwright-core"]
fn a_class_is_a_table_and_an_illegal_step_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 -o game.jsonl");
    let legal = sandbox.text("game.jsonl");
    let mut lines: Vec<String> = legal.lines().map(String::from).collect();
    let mut frame: Value = serde_json::from_str(&lines[51]).unwrap();
    frame["board"][9] = "T.........".into();
    lines[51] = frame.to_string();
    sandbox.write("class/a.jsonl", legal);
    sandbox.write("class/b.jsonl", lines.join("\n"));
    sandbox.differs("verify class --game tetris -o class.html");
    try_in_chromium(&sandbox, "referee");
}

#[test]
#[ignore = "needs Chromium, and Node.js with playwright-core"]
fn sheets_keep_their_fills_and_formats_and_hostile_text_stays_text() {
    let sandbox = Sandbox::new();
    write_two_tables(&sandbox);
    sandbox.differs("diff old.xlsx new.xlsx -o changes.html");
    let header = json!({"game": "<img src=x>", "tiles": [{"code": "<", "name": "<img src=x>", "fill": "FFCC00"}]});
    let frame =
        json!({"board": ["<"], "caption": HOSTILE, "note": HOSTILE, "input": "<img src=x>"});
    sandbox.write("game.jsonl", format!("{header}\n{frame}"));
    sandbox.ok("convert game.jsonl -o game.html");
    try_in_chromium(&sandbox, "hostile");
}
