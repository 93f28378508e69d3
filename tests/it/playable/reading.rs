//! The saved file as a recorded input.

use serde_json::json;

use super::{assert_is_game, replace_content, typed};
use crate::support::{Sandbox, assert_has, project};

fn with_empty(game: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("playable --game {game} --seed 7 -o empty.xlsx"));
    sandbox
}

#[test]
fn typed_keys_are_the_game_of_the_seed_however_they_are_typed() {
    let sandbox = with_empty("tetris");
    let script = "game: tetris\nseed: 7\nleft left drop down rotate right drop drop";
    for entries in [
        &["a", "a", "x", "s", "w", "d", "x", "x"][..],
        &["aaxswdxx"],
        &["", "Aa X", " ", "", "28655"],
    ] {
        typed(&sandbox, "empty.xlsx", "play.xlsx", entries);
        assert_is_game(&sandbox, "play.xlsx", script);
    }
    sandbox.edit("empty.xlsx", "play.xlsx", |book| {
        replace_content(book, "Play", "R3", "n", "<v>44528655</v>");
    });
    assert_is_game(&sandbox, "play.xlsx", script);
}

#[test]
fn every_command_reads_it_as_any_game() {
    let sandbox = with_empty("tetris --palette colorblind --letters");
    typed(&sandbox, "empty.xlsx", "out/play.xlsx", &["aax", "x"]);
    let result = sandbox.json(0, "convert out/play.xlsx -o game.xlsx -o game.gif -o run.txt");
    assert_eq!((&result["player"], &result["frames"]), (&json!("a person"), &json!(7)));
    assert!(sandbox.package("game.xlsx").sheet_names().contains(&"Frame 6"));
    assert_has(&sandbox.ok("show game.xlsx --cells --sheet 'Frame 0' --range E2"), "D55E00\tI");
    for check in [
        "verify game.xlsx",
        "diff game.xlsx out/play.xlsx",
        "diff out/play.xlsx run.txt",
        "verify out/play.xlsx --script run.txt",
        "verify out/play.xlsx --range 2..3",
    ] {
        sandbox.ok(check);
    }
    assert_has(&sandbox.differs("diff empty.xlsx out/play.xlsx"), "Frame 1 to frame 6 are added");
    assert_has(&sandbox.ok("show out/play.xlsx --frame 3"), "I lands");
    assert_eq!(sandbox.frames("convert out/play.xlsx --frames last").len(), 1);

    sandbox.ok("test snapshots --from out --accept");
    assert!(sandbox.bytes("snapshots/play.xlsx") == sandbox.bytes("out/play.xlsx"));
    sandbox.ok("test snapshots --from out");
    typed(&sandbox, "empty.xlsx", "out/play.xlsx", &["adx", "x"]);
    assert_has(&sandbox.differs("test snapshots --from out"), "old `left`; new `right`");
}

#[test]
#[cfg(unix)]
fn watch_steps_through_the_moves() {
    let sandbox = with_empty("memory");
    typed(&sandbox, "empty.xlsx", "play.xlsx", &["c4"]);
    let mut terminal = crate::support::terminal::Terminal::start(&sandbox, "watch play.xlsx");
    assert_eq!(
        terminal
            .sees("The cards are dealt")
            .press("\x1b[C")
            .sees("C4: the first card")
            .press("q")
            .finish(),
        0
    );
}

#[test]
fn an_unknown_key_is_an_error_that_names_its_cell() {
    let sandbox = with_empty("tetris");
    typed(&sandbox, "empty.xlsx", "play.xlsx", &["a", "", "aqx", "x"]);
    for command in [
        "verify play.xlsx",
        "show play.xlsx",
        "convert play.xlsx -o a.txt",
        "diff empty.xlsx play.xlsx",
    ] {
        sandbox.refuses(command, "play.xlsx: sheet `Play`: T3: unknown key `q`");
    }
    assert_has(&sandbox.ok("show play.xlsx --cells --range T3"), "aqx");
    sandbox.edit("empty.xlsx", "play.xlsx", |book| {
        replace_content(book, "Play", "S3", "str", "<f>\"a\"</f><v>a</v>");
    });
    sandbox.refuses("verify play.xlsx", "S3: moves must be typed");
}

#[test]
fn what_is_typed_after_the_end_is_not_played() {
    let sandbox = with_empty("tetris");
    typed(&sandbox, "empty.xlsx", "over.xlsx", &["x", &"x".repeat(30), "good game"]);
    let report = sandbox.ok("verify over.xlsx");
    assert_has(&report, "game over, score 0");
    assert_has(&report, "The moves stop in S3, as the game was over.");

    // An empty cell takes the place of a key, unless earlier keys are still waiting.
    typed(&sandbox, "empty.xlsx", "long.xlsx", &["", "aa", "", "", &"ad".repeat(600), "?"]);
    let report = sandbox.ok("verify long.xlsx");
    assert_has(&report, "998 inputs typed");
    assert_has(&report, "The moves stop in V3, as the sheet takes no more.");
}

#[test]
fn in_memory_an_address_off_the_board_is_ignored() {
    let sandbox = with_empty("memory --rules colors --set size=4x3");
    // The sheet has no START button, so I2 is no more than the others.
    typed(
        &sandbox,
        "empty.xlsx",
        "play.xlsx",
        &["B2", "b2", "F2", "I2", "zzz1", "", " c 3", "B20"],
    );
    assert_is_game(
        &sandbox,
        "play.xlsx",
        "game: memory\nrules: colors\nseed: 7\nsize: 4x3\nB2 B2 F2 C3 B20",
    );
    for entry in ["start", "b2 c3", "b", "2", "b02", "2b", "abcd1", "é2"] {
        typed(&sandbox, "empty.xlsx", "play.xlsx", &["b2", entry]);
        sandbox.refuses("verify play.xlsx", &format!("R2: `{entry}` is no address"));
    }
}

#[test]
fn a_class_gets_a_line_with_each_score() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", "game: tetris\nseed: 7\nboard:\n|GGG....GGG|");
    sandbox.ok("playable --script start.txt -o empty.xlsx");
    typed(&sandbox, "empty.xlsx", "class/1.xlsx", &["x"]);
    typed(&sandbox, "empty.xlsx", "class/2.xlsx", &["a", "x"]);
    typed(&sandbox, "empty.xlsx", "class/3.xlsx", &["?"]);
    sandbox.edit("class/2.xlsx", "class/4.xlsx", |book| {
        replace_content(book, "Play", "O1", "n", "<v>990</v>");
    });
    sandbox.ok("playable --game tetris --seed 7 --set pieces=IIII -o class/5.xlsx");
    for flags in ["", "--game tetris"] {
        let table = sandbox.exits(2, &format!("verify class {flags}")).stdout.replace('\\', "/");
        for line in [
            "1.xlsx  ok      seed 7 with board, 1 input typed, unfinished, score 10\n",
            "2.xlsx  ok      seed 7 with board, 2 inputs typed, unfinished, score 0\n",
            "3.xlsx  ERROR   sheet `Play`: R3: unknown key `?`",
            "4.xlsx  FAILED  seed 7 with board, 2 inputs typed, unfinished, score 0; Frame 3, O1 (score): expected 0; found 990",
            "3 ok, 1 failed, 1 not judged (checked against the typed moves)\n",
            "Not played from the same start as class/1.xlsx: class/5.xlsx.",
        ] {
            assert_has(&table, line);
        }
    }
    let verdict = &sandbox.json(0, "verify class/1.xlsx")["workbooks"][0];
    assert_eq!(
        (&verdict["checked"], &verdict["played"]["figures"]),
        (&json!("moves"), &json!({"score": 10}))
    );
}

#[test]
fn frozen_workbooks_can_still_be_played_in() {
    let sandbox = Sandbox::new();
    for (game, entries, inputs) in
        [("tetris", ["aax", "x"], "left left drop drop"), ("memory", ["c2", "b3"], "c2 b3")]
    {
        let frozen = project(&format!("fixtures/frozen/playable-{game}"));
        sandbox.write("frozen.xlsx", std::fs::read(frozen.with_extension("xlsx")).unwrap());
        typed(&sandbox, "frozen.xlsx", "play.xlsx", &entries);
        let start = std::fs::read_to_string(frozen.with_extension("txt")).unwrap();
        assert_is_game(&sandbox, "play.xlsx", &format!("{start}{inputs}"));
    }
}
