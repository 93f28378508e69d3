//! `verify --game` and `convert --game`, on other programs' files and on ours.

use serde_json::json;

use crate::support::{Sandbox, assert_has, project};

const SAMPLES: &str = "tests/data/captures";

fn with_samples(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, std::fs::read(project(&format!("{SAMPLES}/{name}"))).unwrap());
    }
    sandbox
}

/// The boards of a file, without repeats.
fn boards(sandbox: &Sandbox, source: &str) -> Vec<String> {
    sandbox.ok(&format!("convert {source} -o boards.jsonl"));
    let board =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["board"].to_string();
    let mut boards: Vec<String> = sandbox.text("boards.jsonl").lines().skip(1).map(board).collect();
    boards.dedup();
    boards
}

#[test]
fn the_samples_get_their_known_verdicts() {
    let answers = std::fs::read_to_string(project(&format!("{SAMPLES}/answers.tsv"))).unwrap();
    let said = [
        ("clockwise.xlsx", "turned clockwise"),
        ("rows-stay-up.xlsx", "the rows above did not fall"),
        ("score.xlsx", "the score rose by 40 for 2 rows, where 20 was due"),
    ];
    for line in answers.lines().skip(1) {
        let [file, flags, verdict, sheet, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let status = i32::from(verdict == "illegal");
        let json = with_samples(&[file]).json(status, &format!("verify {file} {flags}"));
        let report = &json["workbooks"][0];
        assert_eq!(report["checked"], "rules");
        assert!(report["capture"]["area"].is_string(), "{report}");
        if let Some((_, what)) = said.iter().find(|(name, _)| *name == file) {
            let first = &report["differences"][0];
            assert_eq!((&first["kind"], &first["sheet"]), (&"illegal".into(), &sheet.into()));
            assert_has(first["message"].as_str().unwrap(), what);
            assert_eq!(first["boards"]["nearest"].as_array().unwrap().len(), 20);
        }
    }
}

#[test]
fn pictures_that_name_no_rules_are_judged_by_any_and_then_compared_with_the_named_ones() {
    let sandbox = with_samples(&["tutorial.xlsx", "score.xlsx"]);
    let report = &sandbox.json(0, "verify tutorial.xlsx --game tetris")["workbooks"][0];
    assert_eq!((&report["rules"], &report["fits"]), (&json!("any"), &json!(["classic"])));
    assert!(!report["unchecked"].to_string().contains("score"), "{report}");

    let report = &sandbox.json(0, "verify score.xlsx --game tetris")["workbooks"][0];
    assert_eq!(
        (&report["fits"], &report["departs"]["sheet"]),
        (&json!([]), &json!("Sheet1 (151)"))
    );
    assert_eq!(report["unchecked"][0], "the score");
    let text = sandbox.ok("verify score.xlsx --game tetris");
    let lines: Vec<&str> = text.lines().collect();
    assert_has(lines[0], "are legal in any tetris");
    assert_has(lines[1], "`classic`, in `Sheet1 (151)`: the score rose by 40");
}

#[test]
fn the_cells_of_a_text_are_named_by_row_and_column_and_drawn_in_its_own_codes() {
    let sandbox = Sandbox::new();
    let header = json!({"game": "mine", "tiles": [{"code": "."}, {"code": "x", "fill": "3366CC"}]});
    let frame = |rows: [&str; 3]| json!({"board": ([&["...."; 4][..], &rows].concat())});
    let frames =
        [[".xx.", ".xx.", "...."], ["....", ".xx.", ".xx."], ["x...", ".xx.", ".xx."]].map(frame);
    sandbox.write("mine.jsonl", format!("{header}\n{}\n{}\n{}", frames[0], frames[1], frames[2]));
    let report = sandbox.differs("verify mine.jsonl --game tetris");
    assert_has(&report, "5 blocks: row 7 column 2, row 7 column 3,");
    assert_has(&report, "\n7  |.xx.|");
}

#[test]
fn many_files_get_a_line_each_and_a_junit_report() {
    let sandbox = with_samples(&["clockwise.xlsx", "rows-stay-up.xlsx", "tutorial.xlsx"]);
    sandbox.write("good.txt", "game: tetris\npieces: T\nleft down");
    sandbox.ok("convert good.txt -o good.jsonl");
    sandbox.write("notes.xlsx", "no workbook");
    sandbox.write(
        "still.jsonl",
        r#"{"game": "x", "tiles": [{"code": "."}]}"#.to_owned()
            + &"\n{\"board\": [\"....\", \"....\", \"....\", \"....\"]}".repeat(2),
    );
    let files = "good.jsonl tutorial.xlsx clockwise.xlsx rows-stay-up.xlsx notes.xlsx still.jsonl";
    let table = sandbox.exits(2, &format!("verify {files} --game tetris --junit all.xml")).stdout;
    for line in [
        "good.jsonl         ok      3 frames\n",
        " frames of any tetris; it also fits the `classic` rules\n",
        "clockwise.xlsx     ok      38 frames of any tetris; it first departs from the nearest rules, `classic`, in `Sheet1 (32)`: the ",
        "rows-stay-up.xlsx  FAILED  From `Sheet1 (107)` to `Sheet1 (108)`: the rows above did not fall",
        "notes.xlsx         ERROR   ",
        "still.jsonl        UNSURE  nothing is played",
        "3 legal, 1 illegal, 2 not judged",
    ] {
        assert_has(&table, line);
    }
    assert_has(&table, "which pieces are dealt (in 2 files)");
    let junit = sandbox.text("all.xml");
    for part in [r#"tests="6""#, r#"failures="1""#, r#"errors="2""#, "nearest legal"] {
        assert_has(&junit, part);
    }
}

#[test]
fn a_recovered_script_plays_the_same_boards() {
    let sandbox = with_samples(&["tutorial.xlsx", "clockwise.xlsx"]);
    sandbox.ok("convert tutorial.xlsx --game tetris -o run.txt");
    // The script also shows each new piece before its first move, which the macro missed.
    let mut played = boards(&sandbox, "run.txt").into_iter();
    for board in boards(&sandbox, "tutorial.xlsx --game tetris") {
        assert!(played.any(|played| played == board), "{board}");
    }
    sandbox.refuses("convert clockwise.xlsx --game tetris -o bad.txt", "turned clockwise");
    sandbox.ok(
        "simulate --game tetris --rules guideline --seed 7 --lines 2 --view standard -o ours.xlsx",
    );
    sandbox.ok("convert ours.xlsx --game tetris --sheet 'Frame *' -o modern.txt");
    assert_has(&sandbox.text("modern.txt"), "rules: guideline");
}

#[test]
fn our_own_files_are_held_to_their_own_rules_and_steps() {
    let sandbox = Sandbox::new();
    let game = "simulate --game tetris --rules guideline --seed 7 --max-frames 30";
    sandbox.ok(&format!("{game} --frames turns -o turns.xlsx -o turns.fumen"));
    assert_has(&sandbox.ok("verify turns.xlsx --game tetris"), "legal in guideline tetris");
    let hint = sandbox.differs("verify turns.fumen --game tetris --rules guideline");
    assert_has(&hint, "with the steps `turn`");
    sandbox.ok("verify turns.fumen --game tetris --rules guideline --steps turn");

    sandbox.ok("simulate --game memory --seed 7 --max-frames 30 -o memory.xlsx");
    assert_has(&sandbox.ok("verify memory.xlsx --game memory"), "legal in classic memory");
    sandbox.refuses("verify memory.xlsx --game tetris --rules classic", "6 rows and 6 columns");
    sandbox.refuses("verify turns.xlsx --game tetris --rules research", "classic, any, guideline");
}

#[test]
fn a_capture_in_any_colors_is_shown_with_the_letters_of_its_pieces() {
    let sandbox = with_samples(&["moved.xlsx"]);
    let shown = sandbox.ok("show moved.xlsx --game tetris --frame last");
    assert_has(&shown, "|IIJ");
    sandbox.refuses("show moved.xlsx --game tetris --rules bogus", "unknown rules");
}

#[test]
fn a_folder_stands_for_its_files_of_frames() {
    let sandbox = Sandbox::new();
    for name in ["class/ann.jsonl", "class/late/ben.xlsx"] {
        sandbox.write("class/late/notes.md", "Ben was late.");
        sandbox.ok(&format!("simulate --game tetris --seed 7 --max-frames 9 -o {name}"));
    }
    let run = sandbox.exits(0, "verify class --game tetris");
    assert_has(&run.stdout, "2 legal, 0 illegal");
    assert_has(&run.stderr, "left out 1 file of other kinds");
    assert_has(&sandbox.ok("verify class/late"), "ben.xlsx  ok      9 frames match");
    sandbox.write("class/cleo.xls", "an old kind of workbook");
    assert_has(&sandbox.exits(2, "verify class --game tetris").stdout, "1 not judged");
    sandbox.write("empty/notes.md", "");
    sandbox.refuses("verify empty", "this folder has no workbook");
}

#[test]
fn a_range_settles_a_file_of_two_games_and_also_limits_a_check_by_script() {
    let sandbox = Sandbox::new();
    sandbox.write("run.txt", "game: tetris\npieces: O T\ndrop down");
    sandbox.ok("convert run.txt -o one.jsonl -o one.xlsx");
    let one = sandbox.text("one.jsonl");
    let boards = one.lines().skip(1).map(
        |line| json!({"board": serde_json::from_str::<serde_json::Value>(line).unwrap()["board"]}),
    );
    let boards: String = boards.flat_map(|board| [board.to_string(), "\n".into()]).collect();
    let header = json!({"game": "mine", "tiles": [{"code": "."}, {"code": "O", "fill": "FF0000"}, {"code": "T", "fill": "00FF00"}]});
    sandbox.write("two.jsonl", format!("{header}\n{boards}{boards}"));
    sandbox
        .refuses("verify two.jsonl --game tetris", "frame 4: the stack is gone, as in a new game");
    sandbox.refuses("verify two.jsonl --game tetris", "apart with --range");
    for range in ["..3", "4.."] {
        assert_has(
            &sandbox.ok(&format!("verify two.jsonl --game tetris --range {range}")),
            "4 frames are legal",
        );
    }

    sandbox.write("other.txt", "game: tetris\npieces: O T\ndrop left");
    assert_has(&sandbox.ok("verify one.xlsx --script other.txt --range ..2"), "3 frames match");
    assert_has(
        &sandbox.differs("verify one.xlsx --script other.txt --range 2.."),
        "in 1 of 2 frames",
    );
    sandbox.refuses("verify one.xlsx --range 9..", "the game ends at frame 3");
}

#[test]
fn a_cell_of_a_side_panel_is_named_also_in_json_lines() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --rules guideline --lines 1 -o game.jsonl");
    let games = cellreplay::Games::built_in();
    let game = cellreplay::Reader::new(&games).read(sandbox.path("game.jsonl")).unwrap();
    assert_eq!(game.cell_name(199), "row 20 column 10");
    assert_eq!(game.cell_name(213), "row 2 column 4 of Above");
}
