//! The formulas are a second implementation of the rules. Here spreadsheet programs calculate them,
//! and the engine says what is right.

use std::collections::BTreeSet;

use cellreplay::{Frame, Games, LiveGame, Rng, Script, Simulation};
use serde_json::json;

use super::{assert_is_game, cells_for_moves, typed};
use crate::other_programs::{run, run_macros};
use crate::support::{Sandbox, assert_has, project};

const KEYS: [(&str, [&str; 3]); 5] = [
    ("left", ["a", "A", "4"]),
    ("right", ["d", "D", "6"]),
    ("rotate", ["w", "W", "8"]),
    ("down", ["s", "S", "2"]),
    ("drop", ["x", "X", "5"]),
];

/// A game to type, with what the sheet must show after each entry.
struct Trial {
    start: String,
    game: LiveGame,
    entries: Vec<String>,
    shown: Vec<Vec<String>>,
    captions: BTreeSet<String>,
}

impl Trial {
    fn new(start: String, player: &str) -> Self {
        let script = Script::from_text(&start).unwrap().set("player", player);
        let game = Simulation::new(&Games::built_in(), &script).start().unwrap();
        Self { start, game, entries: Vec::new(), shown: Vec::new(), captions: BTreeSet::new() }
    }

    /// The addresses of the board and of the figures.
    fn cells(&self) -> Vec<String> {
        let figures: &[&str] = if self.is_tetris() { &["O1"] } else { &["K4", "K5"] };
        let board = self.game.layout().board().cells().map(|cell| cell.to_string());
        board.chain(figures.iter().map(ToString::to_string)).collect()
    }

    fn is_tetris(&self) -> bool {
        self.game.about().name == "tetris"
    }

    /// Adds an entry, which has led to these `frames`.
    fn enter(&mut self, entry: String, frames: &[Frame]) {
        let (layout, latest) = (self.game.layout(), self.game.frame());
        // Two cards stay up until the next entry.
        let on_board = frames.first().filter(|_| !self.is_tetris()).unwrap_or(latest);
        let texts = layout.board().cells().zip(&on_board.cells).map(|(cell, &tile)| {
            let tile = &layout.tiles()[usize::from(tile)];
            match &*tile.code {
                code if self.is_tetris() => code.into(),
                "?" => cell.to_string(),
                _ => tile.symbol.clone(),
            }
        });
        self.shown.push(texts.chain(latest.figures.iter().map(ToString::to_string)).collect());
        self.captions.extend(frames.iter().map(|frame| frame.caption.clone()));
        self.entries.push(entry);
    }
}

/// A player clears the `well`, with some keys of chance among its own. Then chance alone plays.
fn tetris(seed: u64, well: usize, goal: u64) -> Trial {
    let mut rng = Rng::new(seed);
    let mut row = *b"JLOSZTGJLO";
    row[rng.below(10)] = b'.';
    let board = format!("|{}|\n", str::from_utf8(&row).unwrap()).repeat(well);
    let mut trial = Trial::new(
        format!("game: tetris\nseed: {seed}\nlines: {goal}\npieces: I\nboard:\n{board}"),
        "bcts",
    );
    while trial.game.ending().is_none() {
        let (mut entry, mut frames) = (String::new(), Vec::new());
        for _ in 0..rng.below(10) {
            if trial.game.ending().is_some() {
                entry += "x";
                continue;
            }
            let played = if trial.game.frame().number < 70 {
                trial.game.let_player_move()
            } else {
                trial.game.press(KEYS[[0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4][rng.below(13)]].0)
            };
            let played = played.unwrap();
            let (_, keys) = KEYS.iter().find(|(input, _)| *input == played[0].input).unwrap();
            entry += keys[rng.below(keys.len())];
            frames.extend(played);
        }
        trial.enter(entry, &frames);
    }
    trial
}

fn memory(seed: u64, rules: &str, size: &str) -> Trial {
    let mut rng = Rng::new(seed);
    let mut trial = Trial::new(
        format!("game: memory\nrules: {rules}\nseed: {seed}\nsize: {size}\n"),
        "perfect",
    );
    while trial.game.ending().is_none() {
        let stray = match trial.entries.last().filter(|_| rng.below(3) == 0) {
            Some(again) => again.clone(),
            None => {
                format!("{}{}", ["a", "b", "C", "d", "G", "xfd"][rng.below(6)], 1 + rng.below(4))
            }
        };
        let frames =
            if rng.below(4) == 0 { trial.game.press(&stray) } else { trial.game.let_player_move() }
                .unwrap();
        trial.enter(frames[0].input.to_lowercase(), &frames);
    }
    trial
}

fn trials() -> Vec<Trial> {
    let wells = (1..=4).map(|rows| tetris(rows as u64, rows, 0));
    let others = [
        tetris(5, 6, 5),
        memory(1, "classic", "6x6"),
        memory(2, "colors", "4x3"),
        memory(3, "classic", "1x2"),
    ];
    wells.chain(others).collect()
}

#[test]
fn the_random_games_have_every_kind_of_event() {
    let captions: Vec<String> = trials().into_iter().flat_map(|trial| trial.captions).collect();
    let clears = [
        "1 row cleared",
        "2 rows cleared",
        "3 rows cleared",
        "4 rows cleared",
        "Goal reached",
        "Game over: no room",
    ];
    let refusals = [
        "left: blocked by the wall",
        "right: blocked by the wall",
        "blocked by a block",
        "rotate: blocked by the top",
    ];
    let clicks =
        ["No pair", "off the board", "already found", "already face up", "Game over: all 18"];
    for event in [&clears[..], &refusals, &clicks].concat() {
        assert_has(&captions.join("\n"), event);
    }
}

/// A workbook to type in.
struct Sitting {
    book: String,
    saved_as: String,
    entries: Vec<String>,
    /// These are read after each entry.
    cells: Vec<String>,
}

fn type_with(
    sandbox: &Sandbox,
    [python, script]: [&str; 2],
    games: &[Sitting],
) -> Vec<Vec<Vec<String>>> {
    let game = |Sitting { book, saved_as, entries, cells }: &Sitting| {
        let entries: Vec<_> =
            cells_for_moves(&sandbox.package(book)).into_iter().zip(entries).collect();
        json!({"book": book, "save": saved_as, "entries": entries, "cells": cells})
    };
    sandbox.write("games.json", json!(games.iter().map(game).collect::<Vec<_>>()).to_string());
    serde_json::from_str(&run(sandbox, python, &[project(script).to_str().unwrap(), "games.json"]))
        .unwrap()
}

/// The saved files take turns at the `extensions`.
fn assert_plays_as_the_engine(program: [&str; 2], extensions: &[&str]) {
    let (sandbox, trials) = (Sandbox::new(), trials());
    let mut games = Vec::new();
    for (index, trial) in trials.iter().enumerate() {
        sandbox.write("start.txt", &trial.start);
        sandbox.ok(&format!("playable --script start.txt -o {index}.xlsx"));
        let saved_as = format!("saved-{index}.{}", extensions[index % extensions.len()]);
        games.push(Sitting {
            book: format!("{index}.xlsx"),
            saved_as,
            entries: trial.entries.clone(),
            cells: trial.cells(),
        });
    }
    let shown = type_with(&sandbox, program, &games);
    for ((trial, shown), sitting) in trials.iter().zip(&shown).zip(&games) {
        assert_eq!(shown.len(), trial.shown.len());
        for (place, (found, expected)) in shown.iter().zip(&trial.shown).enumerate() {
            assert_eq!(found, expected, "{}{:?}", trial.start, &trial.entries[..=place]);
        }
        assert_is_game(&sandbox, &sitting.saved_as, &trial.game.script().unwrap());
    }
}

fn assert_says_what_happened(program: [&str; 2]) {
    let (many, drops) = ("ad".repeat(500), "x".repeat(30));
    let tetris = [
        ("w", "No room to turn", "Keys left: 999"),
        ("", "No room to turn", "Keys left: 999"),
        ("a d x", "1 row cleared, +10", "Keys left: 995"),
    ];
    let memory = [
        ("b2", "Now turn a second card", "Cells left: 999"),
        ("i2", "Ignored: that is off the board", "Cells left: 998"),
    ];
    let cases = [
        ("tetris", &tetris[..]),
        (
            "tetris",
            &[
                ("aa", "Moved left", "Keys left: 998"),
                ("xq", "Moved left", "Cell S3 has an unknown key"),
                ("x", "Moved left", "Cell S3"),
            ],
        ),
        (
            "tetris",
            &[
                (&many, "Moved right", "The keys have run out"),
                ("x", "Moved right", "The keys have run out"),
            ],
        ),
        (
            "tetris",
            &[
                (&drops, "Game over: no room", "The game is over"),
                ("q", "Game over: no room", "The game is over"),
            ],
        ),
        ("memory", &memory),
        ("memory", &[("b2 c3", "", "Cell Q2 must have one address")]),
        ("memory", &[("zzz1", "Ignored", "Cells left"), ("b02", "Ignored", "Cell R2 must")]),
    ];
    let sandbox = Sandbox::new();
    sandbox.ok("playable --game tetris --seed 7 --set 'board=|GGG....GGG|' -o tetris.xlsx");
    sandbox.ok("playable --game memory --seed 7 -o memory.xlsx");
    let games = cases.iter().enumerate().map(|(index, (game, steps))| {
        let cells = if *game == "tetris" { ["N5", "N7"] } else { ["M3", "M4"] };
        let entries = steps.iter().map(|(entry, ..)| entry.to_string()).collect();
        Sitting {
            book: format!("{game}.xlsx"),
            saved_as: format!("{index}.xlsx"),
            entries,
            cells: cells.map(String::from).into(),
        }
    });
    let shown = type_with(&sandbox, program, &games.collect::<Vec<_>>());
    for (index, ((_, steps), shown)) in cases.iter().zip(shown).enumerate() {
        for ((_, caption, status), shown) in steps.iter().zip(&shown) {
            assert_has(&shown[0], caption);
            assert_has(&shown[1], status);
        }
        let is_unknown = shown[shown.len() - 1][1].starts_with("Cell ");
        sandbox.exits(if is_unknown { 2 } else { 0 }, &format!("verify {index}.xlsx"));
    }
}

const IRONCALC: [&str; 2] = ["python3", "tests/it/excel/enter_moves.py"];
const LIBREOFFICE: [&str; 2] = ["/usr/bin/python3", "tests/it/office/type_moves.py"];

#[test]
#[ignore = "needs Python with IronCalc"]
fn in_ironcalc_random_games_go_as_in_the_engine() {
    assert_plays_as_the_engine(IRONCALC, &["xlsx"]);
    assert_says_what_happened(IRONCALC);
}

#[test]
#[ignore = "needs LibreOffice, and its Python bindings in /usr/bin/python3"]
fn in_libreoffice_random_games_go_as_in_the_engine() {
    assert_plays_as_the_engine(LIBREOFFICE, &["xlsx", "ods"]);
    assert_says_what_happened(LIBREOFFICE);
}

#[test]
#[ignore = "needs Gnumeric, and Python with openpyxl"]
fn a_game_verifies_after_gnumeric_or_openpyxl_has_saved_it() {
    let sandbox = Sandbox::new();
    for trial in [tetris(3, 3, 0), memory(2, "colors", "4x3")] {
        sandbox.write("start.txt", &trial.start);
        sandbox.ok("playable --script start.txt -o empty.xlsx");
        typed(
            &sandbox,
            "empty.xlsx",
            "typed.xlsx",
            &trial.entries.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        run(&sandbox, "ssconvert", &["--recalc", "typed.xlsx", "gnumeric.xlsx"]);
        run(
            &sandbox,
            "python3",
            &["-c", "import openpyxl; openpyxl.load_workbook('typed.xlsx').save('openpyxl.xlsx')"],
        );
        for book in ["gnumeric.xlsx", "openpyxl.xlsx"] {
            assert_is_game(&sandbox, book, &trial.game.script().unwrap());
        }
        assert!(!sandbox.ok("verify gnumeric.xlsx").contains("No program has calculated"));
        assert_has(&sandbox.ok("verify openpyxl.xlsx"), "No program has calculated");
    }
}

#[test]
#[ignore = "needs LibreOffice, and its Python bindings in /usr/bin/python3"]
fn the_macro_types_keys_gravity_and_clicks() {
    // Each waits for gravity, or for the timer that stands in for a person's clicks.
    let trial = r#"
Private clicks As Long

Public Sub Tetris()
    Dim deadline As Date
    deadline = Now + TimeSerial(0, 1, 0)
    PlayTetris
    Do While Range("S3").Value = "" And Now < deadline
        DoEvents
    Loop
    KeyLeft
    KeyUp
    KeyRight
    KeyDrop
    StopPlaying
    KeyDrop
End Sub

Public Sub Memory()
    Application.OnTime Now + TimeSerial(0, 0, 1), "Standard.Trial.Click"
    PlayMemory
End Sub

Public Sub Click()
    clicks = clicks + 1
    If clicks > 3 Then
        StopPlaying
    Else
        Application.OnTime Now + TimeSerial(0, 0, 1), "Standard.Trial.Click"
        Range(IIf(clicks = 1, "B2", "G7")).Select
    End If
End Sub"#;
    let sandbox = Sandbox::new();
    for (game, inputs) in [("Tetris", "down down left rotate right drop"), ("Memory", "B2 G7 G7")] {
        sandbox.ok(&format!("playable --game {game} --seed 7 -o play.xlsx"));
        run_macros(&sandbox, ["play.xlsx", "plain"], trial, &[&format!("Trial.{game}=saved.xlsx")]);
        assert_is_game(&sandbox, "saved.xlsx", &format!("game: {game}\nseed: 7\n{inputs}"));
    }
}
