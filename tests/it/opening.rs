//! A file is known by its content, under any name and from standard input.

use std::fs::File;

use crate::support::{Run, Sandbox, assert_has, project, solid};

const MISLEADING_NAMES: [&str; 6] = ["x", "x.bak", "x.xlsx", "x.txt", "x.jsonl", "x.fumen"];

fn with_stdin(sandbox: &Sandbox, arguments: &str, file: &str) -> Run {
    let file = File::open(sandbox.path(file)).unwrap();
    sandbox.command(arguments).stdin(file).output().unwrap().into()
}

fn with_each_kind() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --max-frames 9 \
         -o game.xlsx -o game.txt -o game.jsonl -o game.fumen");
    sandbox.write("game.ods", std::fs::read(project("tests/data/reader/tetris.ods")).unwrap());
    sandbox
}

#[test]
fn every_kind_of_game_shows_alike_under_any_name_and_from_standard_input() {
    let sandbox = with_each_kind();
    for file in ["game.xlsx", "game.ods", "game.txt", "game.jsonl", "game.fumen"] {
        let shown = sandbox.ok(&format!("show {file}"));
        assert_has(&shown, "Frame 1");
        for name in MISLEADING_NAMES {
            sandbox.copy(file, name);
            assert_eq!(sandbox.ok(&format!("show {name}")), shown, "{file} as {name}");
        }
        assert_eq!(with_stdin(&sandbox, "show -", file).stdout, shown, "{file}");
    }
}

#[test]
fn every_command_takes_a_workbook_under_any_name_and_from_standard_input() {
    let sandbox = with_each_kind();
    sandbox.copy("game.xlsx", "game.bak");
    for command in [
        "verify FILE",
        "verify FILE --game tetris",
        "verify FILE --script game.txt",
        "diff FILE game.jsonl",
        "diff game.xlsx FILE",
        "show FILE --cells",
        "convert FILE -o again.gif",
    ] {
        sandbox.ok(&command.replace("FILE", "game.bak"));
        let run = with_stdin(&sandbox, &command.replace("FILE", "-"), "game.xlsx");
        assert_eq!(run.status, Some(0), "{command}: {run:?}");
    }
}

#[test]
fn a_replay_is_known_under_any_name_and_from_standard_input() {
    let sandbox = Sandbox::new();
    for name in MISLEADING_NAMES {
        sandbox.write(name, std::fs::read(project("fixtures/tetrio/match.ttrm")).unwrap());
        assert_has(&sandbox.ok(&format!("verify {name}")), "the recorded result");
    }
    assert_has(&with_stdin(&sandbox, "verify -", "x").stdout, "the recorded result");
}

#[test]
fn a_script_has_no_cells_to_verify() {
    with_each_kind().refuses("verify game.txt", "give it as --script");
}

#[test]
fn one_frame_converts_without_the_rest_being_verified() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --max-frames 30 --max-sheets 10 -o game.xlsx");
    sandbox.write("game.3.xlsx", "not a workbook");
    sandbox.edit("game.xlsx", "game.xlsx", |book| {
        book.set_cell("Frame 5", "B20", &solid("123456"), "");
    });
    assert_eq!(sandbox.exits(0, "convert game.xlsx --frame 0 -o 0.png").stderr, "");
    assert_has(&sandbox.exits(0, "convert game.xlsx --frame 5 -o 5.png").stderr, "warning");
}
