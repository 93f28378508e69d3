//! Tetris as the literature plays it.

use crate::support::{Sandbox, assert_has, last_frame};

const RULES: &str = "game: tetris\nrules: research\n";

#[test]
fn a_move_is_a_rotation_and_a_column() {
    let end = last_frame(&format!("{RULES}height: 6\npieces: I T O\nr1c10 r2c1 r0c2"));
    let expected =
        ["..........", "..........", ".OO......I", ".OO......I", "TTT......I", ".T.......I"];
    assert_eq!(end.board, expected);
}

#[test]
fn a_piece_that_sticks_out_ends_the_game_before_any_row_clears() {
    let board = "|GGGGGGGGG.|\n|GGGGGGGGG.|\n|.GGGGGGGGG|";
    let end = last_frame(&format!("{RULES}height: 4\npieces: I\nboard:\n{board}\nr1c10"));
    assert_has(&end.caption, "Game over");
    assert_eq!((end.figures["score"], end.blocks()), (0, 27));
}

#[test]
fn a_move_into_the_wall_is_refused() {
    let end = last_frame(&format!("{RULES}pieces: I\nr0c8"));
    assert_eq!((end.number, end.blocks()), (1, 0));
    assert_has(&end.caption, "refused");
}

#[test]
fn a_height_is_only_for_research_and_within_limits() {
    let sandbox = Sandbox::new();
    sandbox.refuses("simulate --game tetris --rules research --height 3", "from 4 to 27");
    sandbox.refuses("simulate --game tetris --height 10", "`height`");
}
