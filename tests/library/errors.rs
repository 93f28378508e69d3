//! Errors have a kind and a place, and name no flag.

use std::sync::atomic::{AtomicU64, Ordering};

use cellreplay::{
    Error, ErrorKind, Format, Games, Input, Output, Progress, Reader, Script, Simulation,
};

use crate::{play, script};

fn error_of(script: &Script) -> Error {
    Simulation::new(&Games::built_in(), script).run().unwrap_err()
}

#[test]
fn each_fault_has_its_kind_and_none_names_a_flag() {
    let games = Games::built_in();
    let read = |input: Input| Reader::new(&games).read(input).unwrap_err();
    let long = play("game: tetris\nmax-sheets: 1\ndrop");
    for (error, kind) in [
        (error_of(&Script::default()), ErrorKind::Invalid),
        (error_of(&Script::new("chess")), ErrorKind::UnknownGame),
        (error_of(&Script::new("tetris").set("seed", -1)), ErrorKind::Invalid),
        (error_of(&Script::new("tetris").set("range", "9..")), ErrorKind::Invalid),
        (
            error_of(&script(&format!("game: tetris\n{}", "left*100000 ".repeat(100)))),
            ErrorKind::Limit,
        ),
        (Script::from_text("format: 99").unwrap_err(), ErrorKind::Unsupported),
        (read("absent.xlsx".into()), ErrorKind::Io),
        (read(Input::bytes("game.xlsx", *b"%PDF-1.7")), ErrorKind::Unsupported),
        (read(Input::bytes("cut.xlsx", *b"PK\x03\x04")), ErrorKind::Damaged),
        (read(Input::bytes("cut.fumen", *b"v115@vh")), ErrorKind::Damaged),
        (long.write(Format::Workbook, Vec::new()).unwrap_err(), ErrorKind::Limit),
        (long.write(Format::JsonLines, &mut [0_u8; 9][..]).unwrap_err(), ErrorKind::Io),
        (
            Output::new().fps(0).write(&long, Format::Gif, Vec::new()).unwrap_err(),
            ErrorKind::Invalid,
        ),
        (
            play("game: tetris\nexpect score 1").failed_expectations()[0].clone(),
            ErrorKind::Expectation,
        ),
    ] {
        assert_eq!(error.kind(), kind, "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn the_place_is_a_setting_or_a_line_of_a_file() {
    let error = error_of(&Script::new("tetris").set("seed", "x"));
    assert_eq!(error.place().setting.as_deref(), Some("seed"));
    assert!(error.to_string().starts_with("`seed`: expected"));
    assert!(error.to_string_with(|name| format!("{name}=")).starts_with("seed=: expected"));

    let lines = "{\"game\": \"a\", \"tiles\": [{\"code\": \".\"}]}\n{\"board\": [\".\"]}\n{\"board\": [\"x\"]}";
    let error =
        Reader::new(&Games::default()).read(Input::bytes("a.jsonl", lines.as_bytes())).unwrap_err();
    assert_eq!((error.place().file.clone(), error.place().line), (Some("a.jsonl".into()), Some(3)));
}

/// Cancels a job after a few steps.
#[derive(Default)]
struct Impatient(AtomicU64);

impl Progress for Impatient {
    fn advance(&self, steps: u64) {
        self.0.fetch_add(steps, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 3
    }
}

#[test]
fn a_cancelled_job_stops_and_leaves_an_old_file_whole() {
    let (games, text) = (Games::built_in(), "game: memory\nplayer: perfect");
    let played = Simulation::new(&games, &script(text)).progress(&Impatient::default()).run();
    assert_eq!(played.unwrap_err().kind(), ErrorKind::Cancelled);

    let (folder, game) = (tempfile::tempdir().unwrap(), play(text));
    for name in ["game.xlsx", "game.gif", "game.jsonl"] {
        let path = folder.path().join(name);
        std::fs::write(&path, "precious").unwrap();
        let saved =
            Output::new().file(&path).force(true).progress(&Impatient::default()).save(&game);
        assert_eq!(saved.unwrap_err().kind(), ErrorKind::Cancelled, "{name}");
        assert_eq!(std::fs::read(&path).unwrap(), b"precious");
    }
}
