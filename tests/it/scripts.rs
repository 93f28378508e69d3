//! The script language, as people write and save it.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Run, Sandbox, assert_has, numbers, play};

const CLEAN: &str = "# Café
game: tetris
seed: 7
pieces: I O T # the first pieces
board:
|JJJ....LLL|

note #1 fills the gap
drop
expect score 10
left*4 tick rotate
expect board
|..........|
";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn a_script_gives_the_same_game_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let inputs = |with: &str| CLEAN.replace("left*4 tick rotate", with).into_bytes();
    let variants = [
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.to_uppercase().replace("FILLS THE GAP", "fills the gap").into_bytes(),
        CLEAN.to_lowercase().into_bytes(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', " \t\n  ").into_bytes(),
        CLEAN.replace(": ", "\u{a0}:\u{a0}").replace(" tick ", "\u{a0}tick\u{202f}").into_bytes(),
        CLEAN.replace("I O T", "IOT").into_bytes(),
        CLEAN.replace("I O T", "I,O\npieces: T").into_bytes(),
        CLEAN.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into_bytes(),
        inputs("left,left;left\tleft\ntick, up"),
        inputs("left * 2 left×2 tick rotate"),
        inputs("\"left*4, tick\",rotate,,"),
    ];
    let expected = play(CLEAN);
    assert_eq!(expected[1].note.as_deref(), Some("#1 fills the gap"));
    for (index, bytes) in variants.iter().enumerate() {
        sandbox.write("game.txt", bytes);
        assert_eq!(sandbox.frames("simulate --script game.txt"), expected, "variant {index}");
    }
}

#[test]
fn a_legacy_encoding_is_read_and_one_that_cannot_be_told_is_refused() {
    let sandbox = Sandbox::new();
    for (note, encoding) in [
        ("£5", encoding_rs::WINDOWS_1252),
        ("naïve – “x”", encoding_rs::WINDOWS_1252),
        ("Привет, мир", encoding_rs::WINDOWS_1251),
        ("こんにちは世界", encoding_rs::SHIFT_JIS),
    ] {
        sandbox.write("game.txt", encoding.encode(&format!("game: tetris\nnote {note}\nleft")).0);
        assert_eq!(sandbox.frames("simulate --script game.txt")[1].note.as_deref(), Some(note));
    }
    sandbox.write("game.txt", utf16(CLEAN, u16::to_le_bytes));
    sandbox.refuses("simulate --script game.txt", "game.txt: this is not text in an encoding");
}

#[test]
fn an_error_marks_its_place_and_offers_the_nearest_word() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\nleft rotaet drop\n");
    let expected = "\
error: game.txt:2:6: unknown input `rotaet`; did you mean `rotate`?
 2 | left rotaet drop
   |      ^^^^^^
";
    assert_eq!(sandbox.exits(2, "simulate --script game.txt -o game.xlsx").stderr, expected);
    assert_eq!(sandbox.files(), ["game.txt"]);
}

#[test]
fn nothing_in_a_script_is_silently_ignored() {
    let sandbox = Sandbox::new();
    for (rest, cause) in [
        ("sede: 7", "2:1: unknown classic tetris setting `sede`; did you mean `seed`?"),
        ("seed 7", "2:1: a setting needs a colon"),
        ("seed: 1\nseed: 2", "3:1: `seed` is set twice"),
        ("seed: -1", "2:7: expected a whole number"),
        ("seed: 1 drop", "2:7: expected a whole number"),
        ("seed:", "2:1: `seed` needs a value"),
        ("rules: clasic", "2:8: unknown rules `clasic`; did you mean `classic`?"),
        ("player: btcs", "2:9: unknown player `btcs`; did you mean `bcts`?"),
        ("bot: python3 bot.py", "2:1: unknown classic tetris setting `bot`"),
        ("player: bot", "2:9: unknown player `bot`"),
        ("fall: yes", "2:1: `fall` is for a built-in player"),
        ("deal:", "2:1: unknown classic tetris setting `deal`"),
        ("pieces: I X", "2:11: unknown piece `X`"),
        ("board:\n|GGGGGGGGGG|", "3:2: a starting board can't have a full row"),
        ("board:\n|GG..|", "3:2: this row has 4 cells, not 10"),
        ("board:\n|GG........", "needs a `|` at its end"),
        ("drop\nseed: 3", "3:1: settings come first"),
        ("hold", "2:1: unknown input `hold`"),
        ("left*0", "2:6: expected a whole number from 1 to 100,000"),
        ("left*100001", "2:6: expected a whole number from 1 to 100,000"),
        ("drop*100", "2:1: `drop` comes after the game's end"),
        ("drop\nnote too late", "3:6: no frame follows this note"),
        ("expect scroe 0", "2:8: unknown figure `scroe`; did you mean `score`?"),
        ("expect board", "needs rows under it"),
        ("range: 50..60\ndrop", "2:8: no frame is left in this range"),
        ("format: 2\n???", "2:9: format 2 is from a newer cellreplay"),
        (&"left*100000 ".repeat(101), "the limit of 10,000,000 frames"),
        (&format!("note {}\nleft", "x".repeat(1001)), "a note holds up to 1,000 characters"),
    ] {
        sandbox.write("game.txt", format!("game: tetris\n{rest}"));
        sandbox.refuses("simulate --script game.txt", cause);
    }
}

#[test]
fn a_file_that_is_no_script_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("simulate --script absent.txt", "absent.txt: ");
    for (content, cause) in
        [(&b""[..], "names no game"), (b"PK\x03\x04", "not text"), (b"ab\0\0", "not text")]
    {
        sandbox.write("game.txt", content);
        sandbox.refuses("simulate --script game.txt", cause);
    }
    std::fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(65 << 20).unwrap();
    sandbox.refuses("simulate --script huge.txt", "huge.txt: larger than the limit of 64 MiB");
}

#[test]
fn a_failed_expect_shows_both_sides_and_the_output_is_still_written() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.txt",
        "game: tetris\npieces: I\ndrop\nexpect score 10\nexpect board\n|IIII......|",
    );
    let errors = sandbox.exits(1, "simulate --script game.txt -o game.xlsx").stderr;
    assert_has(&errors, "game.txt:4:8: expected score 10, found 0");
    assert_has(&errors, "20  |IIII......|  |...IIII...|  <");
    sandbox.ok("verify game.xlsx");
}

#[test]
fn what_show_prints_can_be_pasted_under_expect_board() {
    let sandbox = Sandbox::new();
    for script in ["game: tetris\ndrop left", "game: memory\nrules: colors\nC4"] {
        sandbox.write("game.txt", script);
        sandbox.ok("simulate --script game.txt -o game.xlsx");
        let shown = sandbox.ok("show game.xlsx --frame last");
        sandbox.write(
            "game.txt",
            format!("{script}\nexpect board\n{}", shown.split_once('\n').unwrap().1),
        );
        sandbox.ok("simulate --script game.txt");
    }
}

#[test]
fn a_script_comes_from_standard_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("simulate --script - -o game.jsonl");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(CLEAN.as_bytes()).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).status, Some(0));
    assert_eq!(sandbox.frames_in("game.jsonl"), play(CLEAN));
}

#[test]
fn flags_override_settings_and_the_seed_is_0_by_default() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\nseed: 9\nframes: last\ndrop*5");
    let frames = sandbox.frames("simulate --script game.txt --seed 0 --frames all");
    assert_eq!(frames, play("game: tetris\ndrop*5"));
}

#[test]
fn thinned_frames_keep_their_numbers() {
    for (settings, expected) in [
        ("frames: turns", &[0, 2, 5, 7][..]),
        ("frames: last", &[7]),
        ("range: 2..4", &[2, 3, 4]),
        ("range: 6..", &[6, 7]),
        ("frames: turns\nrange: 1..5", &[2, 5]),
    ] {
        let frames = play(&format!("game: tetris\n{settings}\nleft drop right drop left"));
        assert_eq!(numbers(&frames), expected, "{settings}");
    }
}

#[test]
fn a_recorded_script_needs_neither_player_nor_seed_and_has_short_lines() {
    let sandbox = Sandbox::new();
    for game in crate::support::RULE_SETS {
        let frames = sandbox.frames(&format!("simulate {game} --seed 7 --record game.txt"));
        let script = sandbox.text("game.txt");
        assert!(!script.contains("player:") && script.lines().all(|line| line.len() <= 80));
        assert_eq!(sandbox.frames("simulate --script game.txt --seed 8"), frames, "{game}");
    }
}

#[test]
fn many_failed_expectations_each_name_their_own_place() {
    let sandbox = Sandbox::new();
    let line = format!("note é\nleft {}\n", "expect score 1 ".repeat(100));
    sandbox.write("game.txt", format!("game: tetris\n{}", line.repeat(400)));
    let report = sandbox.json(1, "simulate --script game.txt");
    let failures = report["failed_expectations"].as_array().unwrap();
    assert_eq!(failures.len(), 40_000);
    for (index, failure) in failures.iter().enumerate() {
        let place = format!("game.txt:{}:{}: ", 3 + index / 100 * 2, 13 + index % 100 * 15);
        assert!(failure.as_str().unwrap().starts_with(&place), "{failure}");
    }
}
