//! `--board`: a start that someone painted.

use crate::support::{PATTERN, Sandbox, solid};

const GAME: &str = "simulate --game tetris --seed 1 --board painted.xlsx";

#[test]
fn blocks_of_any_color_start_the_game_and_are_recorded() {
    let sandbox = Sandbox::new();
    sandbox.make("painted.xlsx", &["Empty", "Mine"], |book| {
        for (cell, color) in [
            ("B20", "FF0000"),
            ("C20", "ED7D31"),
            ("D20", "FFFFFF"),
            ("K19", "000000"),
            ("L20", "FF0000"),
        ] {
            book.set_cell("Mine", cell, &solid(color), "");
        }
        book.set_cell("Mine", "E20", PATTERN, "");
    });
    let frames = sandbox.frames(&format!("{GAME} -o game.xlsx"));
    assert_eq!(frames[0].bottom(3), ["..........", ".........G", "IG.G......"]);
    sandbox.remove("painted.xlsx");
    sandbox.ok("verify game.xlsx");
}

#[test]
fn a_frame_of_our_own_workbook_can_be_painted_on() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\npieces: I\nrange: 1\ndrop");
    sandbox.ok("simulate --script game.txt -o game.xlsx");
    sandbox.edit("game.xlsx", "painted.xlsx", |book| {
        book.set_cell("Frame 1", "B20", &solid("123456"), "");
    });
    assert_eq!(sandbox.frames(GAME)[0].bottom(1), ["G..IIII..."]);
}

#[test]
fn a_board_that_cannot_start_a_game_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.make("painted.xlsx", &["Mine"], |_| ());
    sandbox.refuses(GAME, "no sheet has a filled cell in B1:K20");
    sandbox.make("painted.xlsx", &["Mine"], |book| {
        for column in 'B'..='K' {
            book.set_cell("Mine", &format!("{column}19"), &solid("FF0000"), "");
        }
    });
    sandbox.refuses(GAME, "painted.xlsx: sheet `Mine`: row 19 is full");
    sandbox.make("painted.xlsx", &["Mine"], |book| {
        book.replace_in_sheet(
            "Mine",
            "</worksheet>",
            "<mergeCells><mergeCell ref=\"B2:C2\"/></mergeCells></worksheet>",
        );
    });
    sandbox.refuses(GAME, "B2:C2 is merged");
}

#[test]
fn a_frames_falling_piece_is_no_part_of_the_stack() {
    let sandbox = Sandbox::new();
    for flags in ["", "--rules guideline --view tall"] {
        sandbox.write("game.txt", "game: tetris\npieces: O I\ndrop down*3");
        sandbox.ok(&format!("simulate --script game.txt {flags} --frames last -o frame.xlsx"));
        sandbox.write("next.txt", "game: tetris\nrules: research");
        let start = &sandbox.frames("simulate --script next.txt --board frame.xlsx")[0];
        assert_eq!(
            (start.bottom(2), start.blocks()),
            (&["....OO....", "....OO...."].map(String::from)[..], 4)
        );
    }
}
