//! The text of a game's verdict explains the first difference, and folds what follows from it.

use crate::support::{NO_FILL, Sandbox, assert_has};

fn with_games(old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, inputs) in [("old", old), ("new", new)] {
        sandbox.write("game.txt", format!("game: tetris\npieces: I O T\n{inputs}"));
        sandbox.ok(&format!("simulate --script game.txt -o {name}.xlsx"));
    }
    sandbox
}

#[test]
fn games_that_part_get_the_inputs_the_board_before_and_one_line_for_the_rest() {
    let sandbox = with_games("down left drop drop", "down right drop drop");
    let report = sandbox.differs("diff old.xlsx new.xlsx");
    assert_has(&report, "\nThe inputs differ: old `left`; new `right`\n");
    assert_has(&report, "    frame 1       old           new           differs\n");
    assert_has(&report, " 3  |...IIII...|  |..IIII....|  |....IIII..|  |  XX  XX  |\n");
    assert_has(
        &report,
        "\nFrames 3 to 6 differ in the board too, in 16 places, which may all follow from frame 2\n",
    );
    assert!(!report.contains("Frame 3, "), "{report}");

    let json = sandbox.json(1, "diff old.xlsx new.xlsx");
    assert!(json["difference_count"] == 20 && json["differences"].as_array().unwrap().len() == 20);
}

#[test]
fn a_difference_after_frames_that_match_is_named() {
    let sandbox = with_games("left drop drop", "");
    sandbox.edit("old.xlsx", "old.xlsx", |book| {
        for frame in ["Frame 3", "Frame 5"] {
            book.set_cell(frame, "D20", NO_FILL, "");
        }
    });
    let report = sandbox.differs("verify old.xlsx");
    assert_has(&report, "It follows by itself, after the input `drop` in frame 2");
    assert_has(&report, "\nFrame 5, D20: expected `I`");
}

#[test]
fn a_wrong_score_draws_no_board_twice() {
    let sandbox = with_games("left drop", "");
    sandbox.edit("old.xlsx", "old.xlsx", |book| book.set_cell("Frame 2", "O1", NO_FILL, "10"));
    let report = sandbox.differs("verify old.xlsx");
    assert_has(&report, "expected 0; found 10\nIt follows the input `drop`");
    assert_has(&report, "    frame 1       both\n");
    assert_has(&report, "20  |..........|  |..IIII....|\n");
}
