//! What a person may do to the workbook, beside playing.

use super::{replace_content, type_in};
use crate::support::{Package, Sandbox, assert_has};

type Edit = fn(&mut Package);

fn as_calculated(book: &mut Package) {
    book.replace("xl/workbook.xml", r#" fullCalcOnLoad="1""#, "");
}

#[test]
fn each_edit_of_the_board_the_figures_or_the_rules_is_caught() {
    let sandbox = Sandbox::new();
    sandbox.ok("playable --game tetris --seed 7 -o play.xlsx");
    let edits: [(Edit, &str); 13] = [
        (
            |book| replace_content(book, "Play", "O1", "n", "<v>990</v>"),
            "O1 (score): expected 0; found 990",
        ),
        (
            |book| replace_content(book, "Play", "O1", "n", "<v>0</v>"),
            "Play, O1: it has 0 in place of its formula",
        ),
        (
            |book| book.replace_in_sheet("Play", "*10)</f><v>0<", "*10)</f><v>50<"),
            "expected 0; found 50",
        ),
        (|book| book.replace_in_sheet("Play", "*10)</f>", "*20)</f>"), "Play, O1: it is rewritten"),
        (|book| replace_content(book, "Play", "B20", "str", "<v>T</v>"), "Frame 0, B20: expected"),
        (
            |book| book.replace_in_sheet("Rules", "CHOOSE(A900,-1,", "CHOOSE(A900,-2,"),
            "900: it is rewritten",
        ),
        (
            |book| replace_content(book, "Rules", "K2", "n", "<v>99</v>"),
            "Rules, K2: it is changed to 99",
        ),
        (|book| book.replace_text("seed: 7", "seed: 8"), "it is changed to \""),
        (
            |book| book.replace_in_sheet("Play", "<formula>B81=2<", "<formula>B81=9<"),
            "tile `I` gets no fill",
        ),
        (
            |book| book.replace_in_sheet("Play", r#"<row r="20" "#, r#"<row r="20" hidden="1" "#),
            "row 20 is hidden",
        ),
        (|book| book.remove_sheet("Rules"), "Sheet `Rules` is missing"),
        (
            |book| {
                *book.0.get_mut("xl/worksheets/sheet3.xml").unwrap() =
                    book.sheet("Rules").replace(",-1,1,", ",-1,2,");
            },
            "995 more edited cells",
        ),
        (
            |book| {
                as_calculated(book);
                type_in(book, &["a"]);
            },
            "Frame 1, D2: expected",
        ),
    ];
    for (edit, fault) in edits {
        sandbox.edit("play.xlsx", "edited.xlsx", edit);
        assert_has(&sandbox.differs("verify edited.xlsx"), fault);
    }
}

#[test]
fn an_edit_is_not_lost_on_the_other_commands() {
    let sandbox = Sandbox::new();
    sandbox.ok("playable --game memory --seed 7 -o play.xlsx");
    sandbox.edit("play.xlsx", "score.xlsx", |book| {
        replace_content(book, "Play", "K4", "n", "<v>18</v>");
    });
    assert_eq!(sandbox.shown("score.xlsx")[0].figures["pairs"], 18);
    let converted = sandbox.exits(0, "convert score.xlsx -o game.txt");
    assert_has(&converted.stderr, "it has been edited");
    assert_has(&converted.stdout, "pairs 0");

    sandbox.edit("play.xlsx", "rule.xlsx", |book| {
        book.replace_in_sheet("Rules", ",1,0))</f>", ",2,0))</f>");
    });
    for check in [
        "diff play.xlsx rule.xlsx",
        "verify rule.xlsx --script game.txt",
        "verify rule.xlsx --game memory",
    ] {
        assert_has(&sandbox.differs(check), "it is rewritten");
    }
    sandbox.edit("play.xlsx", "gone.xlsx", |book| book.remove_sheet("Play"));
    sandbox.refuses("verify gone.xlsx", "its sheet `Play`, which has the moves, is missing");
}

#[test]
fn what_changes_no_game_passes() {
    let sandbox = Sandbox::new();
    sandbox.ok("playable --game memory --seed 7 -o play.xlsx");
    let edits: [Edit; 4] = [
        as_calculated,
        |book| book.replace("xl/workbook.xml", r#" state="hidden""#, ""),
        |book| book.replace_in_sheet("Play", r#"<sheetProtection sheet="1""#, "<sheetProtection"),
        |book| book.replace_text("Type an address", "Tippe eine Adresse"),
    ];
    for edit in edits {
        sandbox.edit("play.xlsx", "edited.xlsx", edit);
        sandbox.ok("verify edited.xlsx");
    }
}
