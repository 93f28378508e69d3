//! The commands on a TETR.IO replay. Its rules are tested in `tests/library/tetrio`.

use std::io::Cursor;

use serde_json::json;

#[cfg(unix)]
use crate::support::terminal::{END, Terminal};
use crate::support::{Sandbox, assert_has, project};

const NORTH: &str = "match.ttrm --round 1 --player north";

/// With the match, and the same with its first key the other way.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let json = std::fs::read_to_string(project("fixtures/tetrio/match.ttrm")).unwrap();
    sandbox.write("parted.ttrm", json.replacen("moveLeft", "moveRight", 1));
    sandbox.write("match.ttrm", json);
    sandbox
}

#[test]
fn verify_gives_each_games_simulated_figures() {
    let sandbox = sandbox();
    assert_has(
        &sandbox.ok("verify match.ttrm"),
        "4 games match (checked against the recorded result)",
    );
    let report = &sandbox.json(0, "verify match.ttrm")["workbooks"][0];
    assert_eq!(
        (&report["checked"], report["games"].as_array().unwrap().len()),
        (&json!("result"), 4)
    );
    let figures = json!({"pieces": 16, "lines": 5, "score": 1416, "attack": 4});
    let first = json!({"round": 1, "place": 1, "player": "north", "ok": true, "figures": figures});
    assert_eq!(report["games"][0], first);

    sandbox.write("score.ttrm", sandbox.text("match.ttrm").replace(":1416", ":1414"));
    assert_has(
        &sandbox.ok("verify score.ttrm"),
        "Round 1, north: score 1416, but the record has 1414",
    );
}

#[test]
fn a_replay_is_known_by_its_shape_in_any_encoding() {
    let sandbox = sandbox();
    let text = sandbox.text("match.ttrm");
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("wide.TTR", utf16);
    for name in ["match.json", "match.ttrm.txt"] {
        sandbox.write(name, &text);
    }
    assert_eq!(
        sandbox.ok("verify wide.TTR match.json match.ttrm.txt").matches("4 games match").count(),
        3
    );
    sandbox.write("cut.json", &text[..500]);
    sandbox.refuses("show cut.json", "cut.json:1:500: the replay is cut short");
}

#[test]
fn a_game_that_parts_from_its_record_is_never_passed_off_as_right() {
    let sandbox = sandbox();
    assert_has(&sandbox.differs("verify parted.ttrm"), "in 1 of 4 games");
    let report = &sandbox.json(1, "verify parted.ttrm")["workbooks"][0];
    assert_eq!([&report["games"][0]["ok"], &report["games"][1]["ok"]], [false, true]);
    sandbox.ok("verify parted.ttrm --round 2");

    let parted = "parted.ttrm --round 1 --player 1";
    assert_has(
        &sandbox.exits(0, &format!("show {parted} --frame 0")).stderr,
        "parts from its record",
    );
    assert_has(
        &sandbox.exits(1, &format!("convert {parted} -o g.xlsx")).stderr,
        "parts from its record",
    );
    assert_has(&sandbox.differs("verify g.xlsx"), "parts from its record");
}

#[test]
fn a_match_names_its_games_until_one_is_chosen() {
    let sandbox = sandbox();
    assert_has(
        &sandbox.ok("show match.ttrm"),
        "    2  2 north   0:02       9      0      196       0  topout",
    );
    assert_eq!(sandbox.json(0, "show match.ttrm --player south")["games"][1]["place"], 1);
    sandbox.refuses(
        "convert match.ttrm -o g.gif",
        "with --round and --player\n  round 1: 1 north, 2 south",
    );
    sandbox.refuses("convert match.ttrm --player north -o g.gif", "choose one with --round\n");
    sandbox.refuses("show match.ttrm --round 9", "there is no round 9");
    assert_has(&sandbox.ok(&format!("show {NORTH} --frame last")), "pieces 16, lines 5, attack 4");
    assert_has(&sandbox.ok(&format!("show {NORTH} --frame 1")), "Frame 1 (");

    sandbox.write("other.txt", "game: tetris");
    sandbox.refuses("show other.txt --round 1", "no replay of a match");
}

#[test]
fn the_workbook_verifies_alone_by_its_keys() {
    let sandbox = sandbox();
    sandbox.ok(&format!("convert {NORTH} -o g.xlsx"));
    sandbox.remove("match.ttrm");
    assert_has(&sandbox.ok("verify g.xlsx"), "21 frames match (checked against the script)");
    let book = sandbox.package("g.xlsx");
    let texts = book.0.values().map(String::as_str).collect::<String>();
    for text in [">north<", "Pieces a second", "1 × quad", "Stack height"] {
        assert!(texts.contains(text), "{text}");
    }
    assert!(!texts.contains("account"));
    sandbox.edit("g.xlsx", "edited.xlsx", |book| book.replace_text(" drop@", " hold@"));
    sandbox.differs("verify edited.xlsx");
}

#[test]
fn a_gif_takes_as_long_as_the_game_did() {
    let sandbox = sandbox();
    let delays = |flags: &str| {
        sandbox.ok(&format!("convert match.ttrm --round 2 --player south {flags} -o g.gif"));
        let mut gif =
            gif::DecodeOptions::new().read_info(Cursor::new(sandbox.bytes("g.gif"))).unwrap();
        let mut delays: Vec<u16> =
            std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay))
                .collect();
        delays.pop();
        delays
    };
    for flags in ["", "--frames all"] {
        // 272 sixtieths of a second.
        assert_eq!(delays(flags).iter().sum::<u16>(), 453, "{flags}");
        assert!(delays(flags).iter().all(|&delay| delay >= 2));
    }
    assert!(delays("--fps 10").iter().all(|&delay| delay == 10));
}

#[test]
fn a_frame_comes_out_as_a_fumen_or_as_a_script_to_go_on_from() {
    let sandbox = sandbox();
    sandbox.ok(&format!("convert {NORTH} -o all.jsonl -o all.fumen"));
    let frames = sandbox.frames_in("all.jsonl");
    assert_eq!(sandbox.shown("all.fumen").len(), frames.len());
    let frame = &frames[7];
    sandbox.ok(&format!("convert {NORTH} --frame {} -o one.fumen -o one.txt", frame.number));
    assert!(matches!(&sandbox.shown("one.fumen")[..], [page] if page.board == frame.board));
    assert_eq!(sandbox.shown("one.txt")[0].board, frame.board);
    assert_has(
        &sandbox.ok("simulate --script one.txt --player dellacherie --lines 1 -o on.jsonl"),
        "won",
    );
}

#[cfg(unix)]
#[test]
fn watch_has_the_hold_on_the_left() {
    let sandbox = sandbox();
    let mut terminal = Terminal::start(&sandbox, &format!("watch {NORTH}"));
    let screen = terminal.sees("Frame 0").press(END).sees("Won").screen();
    assert!(
        screen.lines().any(|line| line.starts_with("┌Hold") && line.contains("┌Next")),
        "{screen}"
    );
    assert_eq!(terminal.press("q").finish(), 0);
}

#[test]
fn full_rows_vanish_from_the_floor_up() {
    let sandbox = Sandbox::new();
    sandbox.write("match.ttrm", std::fs::read(project("fixtures/tetrio/match.ttrm")).unwrap());
    sandbox.ok("convert match.ttrm --round 1 --player 1 -o game.jsonl");
    let text = sandbox.text("game.jsonl");
    let mut frames = text.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    let quad = frames.find(|frame| frame["vanishing"][39].is_array()).unwrap();
    let quad: Vec<(usize, usize)> = serde_json::from_value(quad["vanishing"].clone()).unwrap();
    let rows = (16..20).rev();
    assert!(quad.into_iter().eq(rows.flat_map(|row| (0..10).map(move |column| (row, column)))));
}
