//! The command `playable`, and the file that it writes.

use std::collections::BTreeSet;

use super::{address, assert_is_game, cells_for_moves, typed};
use crate::support::{Sandbox, assert_has, between};

#[test]
fn the_moves_go_in_one_row_beside_the_frozen_board() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok("playable --game tetris --seed 7 -o play.xlsx");
    assert_has(&said, "tetris (classic), seed 7: ");
    assert!(sandbox.bytes("play.xlsx").len() < 700_000);

    let book = sandbox.package("play.xlsx");
    let cells: Vec<_> = cells_for_moves(&book).iter().map(|cell| address(cell)).collect();
    assert!(
        cells.len() > 1_000
            && cells.iter().zip(0..).all(|(cell, place)| *cell == cells[0].offset(0, place))
    );
    // Older programs have no more columns.
    assert!(cells[cells.len() - 1].column() < 1024);
    for part in [r#"<pane xSplit="17" "#, r#"activeCell="R3""#, r#"selectLockedCells="1""#] {
        assert_has(book.sheet("Play"), part);
    }
    let stored = sandbox.ok("show play.xlsx --cells --sheet Play --range E1:O2");
    for cell in ["O1\t-\t0", "E2\t-\tI", "H2\t-\tI", "I2\t-\t."] {
        assert_has(&stored, cell);
    }
}

#[test]
fn the_formulas_have_only_steady_functions_of_excel_2007() {
    let sandbox = Sandbox::new();
    let mut functions = BTreeSet::new();
    for game in ["tetris", "memory"] {
        sandbox.ok(&format!("playable --game {game} -o play.xlsx"));
        let book = sandbox.package("play.xlsx");
        for sheet in ["Play", "Rules"].map(|name| book.sheet(name)) {
            assert!(!sheet.contains("<f "), "an array formula");
            let names = between(sheet, "<f>", "</f>")
                .into_iter()
                .flat_map(|formula| formula.split('(').rev().skip(1));
            let names =
                names.filter_map(|before| before.rsplit(|c: char| !c.is_ascii_uppercase()).next());
            functions.extend(names.filter(|name| !name.is_empty()).map(String::from));
        }
    }
    let known = "AND CHOOSE EXACT FIND IF IFERROR INDEX INT LEN LOWER MATCH MAX MID NOT OR REPLACE REPT ROW SUBSTITUTE";
    assert_eq!(Vec::from_iter(functions).join(" "), known);
}

#[test]
fn only_the_sheet_to_play_on_is_in_sight() {
    let sandbox = Sandbox::new();
    sandbox.ok("playable --game memory --seed 7 --letters -o play.xlsx");
    let book = sandbox.package("play.xlsx");
    let sheets = between(&book.0["xl/workbook.xml"], "<sheet name=\"", "/>");
    assert!(
        sheets[0].starts_with("Play\"")
            && sheets[1..].iter().all(|sheet| sheet.contains("state=\"hidden\""))
    );
    assert!(!sandbox.ok("show play.xlsx --cells --sheet Script").contains("deal"));
    assert_has(&sandbox.ok("show play.xlsx --cells --sheet Play --range C4"), "C4\t-\tC4");
}

#[test]
fn other_rules_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for rules in ["guideline", "research"] {
        let cause = format!(
            "{rules} tetris can't be played in a workbook; classic tetris, classic memory and colors memory can"
        );
        sandbox.refuses(&format!("playable --game tetris --rules {rules} -o play.xlsx"), &cause);
    }
    sandbox.refuses("playable --game tetrio -o play.xlsx", "tetrio can't be played");
    sandbox.refuses("playable --game tetris -o play.gif", "name an .xlsx file");
    sandbox.refuses(
        "playable --game tetris --set player=bcts --set peices=I -o play.xlsx",
        "`pieces`",
    );
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn play_goes_on_from_the_end_of_a_script() {
    let sandbox = Sandbox::new();
    let start = "game: tetris\nseed: 3\nlines: 2\npieces: I O\nboard:\n|GGG....GGG|\nnote a clear\ndrop left";
    sandbox.write("start.txt", format!("frames: turns\nplayer: bcts\nfall: yes\n{start}"));
    sandbox.ok("playable --script start.txt -o start.xlsx");
    assert_has(&sandbox.ok("show start.xlsx --cells --sheet Play --range O1"), "O1\t-\t10");
    typed(&sandbox, "start.xlsx", "play.xlsx", &["x", "ddx", "x"]);
    assert_is_game(&sandbox, "play.xlsx", &format!("{start} drop right right drop drop"));
    assert_has(
        &sandbox.ok("verify play.xlsx"),
        "seed 3 with lines, pieces and board, from frame 4, 5 inputs typed",
    );

    sandbox.write("half.txt", "game: memory\nsize: 2x2\ndeal:\n|A B|\n|B A|\nb2");
    sandbox.ok("playable --script half.txt -o half.xlsx");
    assert_has(&sandbox.ok("show half.xlsx --cells --sheet Play --range B2"), "B2\t-\t●");
}

#[test]
fn any_frame_of_a_game_becomes_a_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --lines 3 -o game.xlsx");
    sandbox.ok("convert game.xlsx --frame 30 -o cut.txt");
    sandbox.ok("playable --script cut.txt -o puzzle.xlsx");
    let (puzzle, game) = (sandbox.shown("puzzle.xlsx"), sandbox.shown("game.xlsx"));
    assert!(puzzle.len() > 30 && puzzle == game[..puzzle.len()]);
}

#[test]
fn a_script_that_leaves_nothing_to_play_or_is_wrong_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("won.txt", "game: memory\nsize: 2x1\nb2 c2");
    sandbox.refuses(
        "playable --script won.txt -o play.xlsx",
        "won.txt: frame 3: the script's game is over",
    );
    sandbox.write("wrong.txt", "game: tetris\ndrop\nexpect score 10");
    sandbox.refuses("playable --script wrong.txt -o play.xlsx", "expected score 10, found 0");
}

#[test]
fn a_file_with_moves_in_it_is_not_replaced() {
    let sandbox = Sandbox::new();
    let write = "playable --game memory --seed 7 -o class/play.xlsx";
    sandbox.write("class/play.txt", "game: memory\nseed: 7");
    sandbox.ok(write);
    let empty = sandbox.bytes("class/play.xlsx");
    sandbox.ok(write);
    assert!(sandbox.bytes("class/play.xlsx") == empty);

    typed(&sandbox, "class/play.xlsx", "class/play.xlsx", &["b2"]);
    let played = sandbox.bytes("class/play.xlsx");
    sandbox.refuses(write, "someone's work");
    sandbox.refuses("simulate --game memory -o class/play.xlsx", "someone's work");
    assert_has(&sandbox.exits(2, "test class --accept").stdout, "someone may have played");
    assert!(sandbox.bytes("class/play.xlsx") == played);
    sandbox.ok(&format!("{write} --force"));
    assert!(sandbox.bytes("class/play.xlsx") == empty);
}
