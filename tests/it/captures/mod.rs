//! Other programs' workbooks on the command line.

use std::fs;

use serde_json::json;

use crate::other_programs::{run_macros, save_with_libreoffice};
use crate::support::{Sandbox, assert_has, project};

fn with_samples(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, fs::read(project("tests/data/captures").join(name)).unwrap());
    }
    sandbox
}

#[test]
fn show_says_what_it_found_apart_from_the_boards() {
    let sandbox = with_samples(&["moved.xlsx"]);
    let run = sandbox.exits(0, "show moved.xlsx --frame last");
    assert_eq!(
        run.stderr,
        "found 172 frames, `Feuil2` to `Feuil188`; board E4:N23; empty is 202020; score in S5; \
        left out 15 repeats\n"
    );
    assert!(run.stdout.starts_with("Frame 171 (score 10): Feuil188\n|..........|\n"));

    let shown = sandbox
        .json(0, "show moved.xlsx --area E14:N23 --figure score=none --sheet 'feuil1*' --frame 0");
    assert_eq!(shown["capture"]["area"], "E14:N23");
    assert_eq!(shown["capture"]["figures"], json!({}));
    assert_eq!(shown["capture"]["first_sheet"], "Feuil10");
}

#[test]
fn a_capture_converts_to_each_format_that_needs_no_script() {
    let sandbox = with_samples(&["clockwise.xlsx"]);
    let result = sandbox.json(0, "convert clockwise.xlsx -o a.gif -o a.png -o a.jsonl -o a.xlsx");
    assert_eq!((&result["frames"], &result["capture"]["area"]), (&json!(38), &json!("B1:K20")));
    assert!(sandbox.bytes("a.gif").starts_with(b"GIF89a"));
    sandbox.ok("verify a.xlsx");
    for copy in ["a.xlsx", "a.jsonl"] {
        assert_eq!(sandbox.ok(&format!("show {copy}")), sandbox.ok("show clockwise.xlsx"));
    }
}

#[test]
fn our_own_frame_sheets_can_be_read_as_a_capture() {
    let sandbox = Sandbox::new();
    for (game, area) in [
        ("tetris --rules guideline --view standard", "B1:K20"),
        ("tetris --rules guideline", "G10:P29"),
        ("memory", "B2:G7"),
    ] {
        sandbox.ok(&format!("simulate --game {game} --seed 1 --max-frames 25 -o game.xlsx"));
        let shown = sandbox.json(0, &format!("show game.xlsx --game {game} --sheet 'Frame *'"));
        assert_eq!(shown["capture"]["area"], area);
    }
}

#[test]
#[cfg(unix)]
fn watch_steps_through_a_capture() {
    let sandbox = with_samples(&["clockwise.xlsx"]);
    let mut terminal = crate::support::terminal::Terminal::start(&sandbox, "watch clockwise.xlsx");
    assert_eq!(terminal.sees("Sheet1 (2)").press("q").finish(), 0);
}

#[test]
fn wrong_flags_are_refused_by_name() {
    let sandbox = with_samples(&["clockwise.xlsx"]);
    sandbox.write("run.txt", "game: tetris\ndrop");
    for (arguments, cause) in [
        ("clockwise.xlsx --area B:K", "--area: B:K is too large"),
        ("clockwise.xlsx --area board", "such as B1:K20"),
        ("clockwise.xlsx --figure score", "such as score=O1"),
        ("clockwise.xlsx --figure score=N1", "name another cell with --figure"),
        ("clockwise.xlsx --sheet Frame", "in --sheet, `*` stands for any text"),
        ("clockwise.xlsx --game tetirs", "did you mean `tetris`?"),
        ("run.txt --area B1:K20", "this is no workbook"),
    ] {
        sandbox.refuses(&format!("show {arguments}"), cause);
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn captures_read_the_same_after_libreoffice_has_saved_them() {
    let names = ["moved.xlsx", "clockwise.xlsx"];
    let sandbox = with_samples(&names);
    for format in ["xlsx", "ods"] {
        save_with_libreoffice(&sandbox, format, &names.map(String::from));
        for name in names {
            let saved = format!("show saved/{}", name.replace("xlsx", format));
            let [before, after] =
                [format!("show {name}"), saved].map(|show| sandbox.exits(0, &show));
            assert_eq!((before.stderr, before.stdout), (after.stderr, after.stdout));
        }
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_macro_records_a_game_that_can_be_judged() {
    for mode in ["plain", "compatible"] {
        judge_recordings(&record_with(
            mode,
            "",
            &["Blocks.PlayBadly=bad.ods", "Blocks.PlayWell=good.xlsx"],
        ));
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_macro_keeps_the_games_own_sheet_and_copies_text_as_text() {
    let trial = r#"
Public Sub Play()
    ActiveSheet.Name = "Replay 5"
    Range("A1").Value = "'007"
    Range("B1").Formula = "=A1"
    ClearRecording
    RecordFrame
    RecordFrame
    ClearRecording
    RecordFrame
End Sub"#;
    for mode in ["plain", "compatible"] {
        let sandbox = record_with(mode, trial, &["Trial.Play=game.xlsx"]);
        let cells = sandbox.ok("show --cells game.xlsx");
        let mut cells: Vec<&str> = cells.lines().collect();
        cells.sort_unstable();
        assert_eq!(
            cells,
            [
                "Game 1\tA1\t-\t007",
                "Game 1\tB1\t-\t007",
                "Replay 1\tA1\t-\t007",
                "Replay 1\tB1\t-\t007"
            ]
        );
    }
}

fn record_with(mode: &str, trial: &str, runs: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    run_macros(&sandbox, ["new", mode], trial, runs);
    sandbox
}

fn judge_recordings(sandbox: &Sandbox) {
    // Seven pieces appear and drop, there are 16 steps aside, and one clear.
    let shown = sandbox.json(0, "show good.xlsx");
    assert_has(
        shown["capture"]["summary"].as_str().unwrap(),
        "31 frames, `Replay 1` to `Replay 31`; board C2:L13",
    );
    let score = |frame: usize| &shown["frames"][frame]["figures"]["score"];
    assert_eq!((score(0), score(30)), (&json!(0), &json!(20)));

    sandbox.ok("verify good.xlsx --game tetris --rules any");
    let verdict = sandbox.json(1, "verify bad.ods --game tetris --rules any");
    let first = &verdict["workbooks"][0]["differences"][0];
    assert_eq!((&first["kind"], &first["frame"]), (&json!("illegal"), &json!(28)));
}
