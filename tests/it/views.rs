//! `--view` and `--last`.

use crate::support::{Sandbox, assert_has, between, numbers};

fn with_script() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\nrules: guideline\npieces: I O T\nhold down");
    sandbox
}

#[test]
fn the_tall_view_has_the_piece_whole_with_hold_on_the_left_and_the_queue_on_the_right() {
    let sandbox = with_script();
    sandbox.ok("simulate --script game.txt --view tall -o tall.xlsx");
    let cells = sandbox.ok("show tall.xlsx --cells --sheet 'Frame 2'");
    let filled = |color: &str| -> Vec<&str> {
        let lines = cells.lines().filter(|line| line.contains(color));
        lines.map(|line| between(line, "\t", "\t")[0]).take(4).collect()
    };
    assert_eq!(filled("F0F000"), ["K9", "L9", "K10", "L10"]);
    assert_eq!(filled("00F0F0"), ["B11", "C11", "D11", "E11"]);
    assert_eq!(filled("A000F0"), ["S10", "R11", "S11", "T11"]);
}

#[test]
fn the_tall_view_starts_a_row_above_the_highest_that_a_piece_reaches() {
    let sandbox = with_script();
    // The I has no room to turn but upward.
    let stack = "|GGGG.GGGGG|\n".repeat(20);
    sandbox.write(
        "high.txt",
        format!("game: tetris\nrules: guideline\npieces: I\nboard:\n{stack}left*3 cw"),
    );
    let top_and_height = |script: &str| {
        sandbox.ok(&format!("simulate --script {script} --frame 0 -o game.xlsx -o game.png"));
        let book = sandbox.package("game.xlsx");
        let top: u32 = between(book.sheet("Frame 0"), "topLeftCell=\"A", "\"")[0].parse().unwrap();
        (top, u32::from_be_bytes(sandbox.bytes("game.png")[20..24].try_into().unwrap()))
    };
    let ((top, height), (higher_top, greater_height)) =
        (top_and_height("game.txt"), top_and_height("high.txt"));
    assert!(top == 7 && higher_top < top, "{top}, {higher_top}");
    assert_eq!(greater_height - height, (top - higher_top) * 18);
}

#[test]
fn both_views_are_the_same_game_and_each_keeps_its_places() {
    let sandbox = with_script();
    sandbox.ok("simulate --script game.txt --view standard -o plain.xlsx -o plain.jsonl");
    sandbox.ok("simulate --script game.txt -o tall.xlsx -o tall.jsonl");
    sandbox.ok("convert tall.xlsx -o again.xlsx");
    sandbox.ok("convert plain.jsonl --view tall -o imported.xlsx");
    assert!(sandbox.bytes("again.xlsx") == sandbox.bytes("tall.xlsx"));
    assert_has(&sandbox.text("plain.jsonl"), "B1:K20");
    assert_has(&sandbox.text("tall.jsonl"), "G10:P29");
    assert_has(&sandbox.ok("show imported.xlsx --cells --sheet Script"), "G10:P29");
    sandbox.ok("verify tall.xlsx imported.xlsx");
    sandbox.ok("verify tall.xlsx --script game.txt");
    sandbox.ok("diff plain.xlsx tall.xlsx");

    sandbox.ok("convert tall.xlsx --view standard -o undone.xlsx");
    sandbox.ok("convert plain.xlsx -o kept.xlsx");
    sandbox.ok("convert imported.xlsx --view standard -o undone.jsonl");
    assert!(sandbox.bytes("undone.xlsx") == sandbox.bytes("plain.xlsx"));
    assert!(sandbox.bytes("kept.xlsx") == sandbox.bytes("plain.xlsx"));
    assert_eq!(sandbox.text("undone.jsonl"), sandbox.text("plain.jsonl"));
}

#[test]
fn the_command_on_overview_names_the_view_that_is_not_the_default() {
    let sandbox = Sandbox::new();
    for (flags, is_named) in [
        ("--rules guideline --view standard", true),
        ("--rules guideline", false),
        ("--view standard", false),
    ] {
        sandbox.ok(&format!("simulate --game tetris {flags} --max-frames 3 -o game.xlsx"));
        let overview = sandbox.ok("show game.xlsx --cells --sheet Overview");
        assert_eq!(overview.contains("--view"), is_named, "{flags}");
    }
}

#[test]
fn every_output_is_tall_unless_told_otherwise() {
    let sandbox = with_script();
    sandbox.ok("simulate --script game.txt -o game.xlsx -o game.jsonl");
    let picture = |arguments: &str| {
        sandbox.ok(&format!("convert {arguments} --frame 2 -o frame.png"));
        sandbox.bytes("frame.png")
    };
    let tall = picture("game.xlsx --view tall");
    assert!(picture("game.xlsx") == tall);
    assert!(picture("game.jsonl") == picture("game.jsonl --view tall"));
    assert!(picture("game.jsonl") != picture("game.jsonl --view standard"));
    assert!(picture("game.xlsx --view standard") != tall);

    assert_has(&sandbox.ok("show game.xlsx --frame 2 --view standard"), "\n|....OO....|\n");
    let shown = sandbox.ok("show game.xlsx --frame 2");
    assert_has(&shown, "Hold  ....OO....  Next\n.... |....OO....| .T..\nIIII |..........| TTT.\n");
}

#[test]
fn last_keeps_the_end_of_what_the_other_settings_keep() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\nleft drop left drop left drop");
    for (flags, kept) in [
        ("--last 3", &[7, 8, 9][..]),
        ("--last 2 --frames turns", &[8, 9]),
        ("--last 2 --range ..4", &[3, 4]),
        ("--last 99 --range 8..", &[8, 9]),
    ] {
        sandbox.ok(&format!("simulate --script game.txt {flags} -o game.xlsx"));
        assert_eq!(numbers(&sandbox.shown("game.xlsx")), kept, "{flags}");
        sandbox.ok("verify game.xlsx");
    }
    sandbox
        .refuses("simulate --script game.txt --last 0", "--last: expected a whole number from 1");
}
