//! Tetris under today's rules. `fixtures/guideline` adds games of an independent implementation.

use crate::support::{Frame, Sandbox, assert_has, last_frame, play};

fn script(pieces: &str, board: &[&str], inputs: &str) -> String {
    let rows: Vec<_> = board.iter().map(|row| format!("|{row}|\n")).collect();
    format!("game: tetris\nrules: guideline\npieces: {pieces}\nboard:\n{}{inputs}", rows.concat())
}

/// The captions of the frames that score for a clear or a spin.
fn awards(pieces: &str, board: &[&str], inputs: &str) -> Vec<String> {
    let captions = play(&script(pieces, board, inputs)).into_iter().map(|frame| frame.caption);
    captions.filter(|caption| caption.contains('+')).collect()
}

fn falling_piece(frame: &Frame) -> char {
    frame.panels["above"].concat().chars().find(|&cell| cell != '.').unwrap()
}

#[test]
fn pieces_appear_above_the_view_centered_and_rounded_left() {
    for (piece, rows) in [
        ("I", ["..........", "...IIII..."]),
        ("O", ["....OO....", "....OO...."]),
        ("T", ["....T.....", "...TTT...."]),
    ] {
        let frame = last_frame(&script(piece, &[], ""));
        assert_eq!(frame.panels["above"][6..], rows);
        assert_eq!(frame.blocks(), 0);
    }
}

#[test]
fn pieces_come_in_bags_of_seven_and_five_are_in_view() {
    let frames =
        play("game: tetris\nrules: guideline\nseed: 3\nplayer: bcts\nlines: 0\nmax-frames: 1");
    assert_eq!(frames[0].panels["next"].concat().matches(char::is_alphabetic).count(), 5 * 4);

    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --rules guideline --seed 3 -o game.txt");
    let script = sandbox.text("game.txt");
    let mut pieces: Vec<_> =
        crate::support::between(&script, "pieces:", "\n").concat().replace(' ', "").into_bytes();
    assert!(pieces.len() > 49);
    for bag in pieces.chunks_exact_mut(7) {
        bag.sort_unstable();
        assert_eq!(bag, b"IJLOSTZ");
    }
}

#[test]
fn hold_works_once_for_each_piece() {
    let frames = play(&script("T I O", &[], "hold hold drop hold"));
    let pieces = [0, 1, 2, 4, 5].map(|number| falling_piece(&frames[number]));
    assert_eq!(pieces, ['T', 'I', 'I', 'O', 'T']);
    assert_eq!(frames[5].panels["hold"], [".OO.", ".OO."]);
}

#[test]
fn a_soft_drop_scores_1_a_row_a_hard_drop_2_and_gravity_nothing() {
    assert_eq!(last_frame(&script("O", &[], "down*3 tick*2 drop")).figures["score"], 3 + 2 * 15);
}

#[test]
fn a_blocked_tick_locks_and_a_blocked_down_does_not() {
    let frames = play(&script("O I", &[], "down*21 tick"));
    let captions: Vec<_> = frames[21..].iter().map(|frame| &frame.caption).collect();
    assert_eq!(captions, ["down: blocked by the floor", "O lands", "I appears"]);
}

#[test]
fn t_spins_score_by_their_corners_and_rows() {
    let double = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];
    assert_eq!(awards("T", &double, "cw down*19 cw drop"), ["T-spin, 2 rows cleared, +1200"]);
    assert_eq!(awards("T", &double, "cw drop"), ["1 row cleared, +100"]);

    let mini = [".GGGGGGGGG"];
    assert_eq!(awards("T", &mini, "left*3 down*19 cw drop"), ["mini T-spin, 1 row cleared, +200"]);

    let triple = ["GG........", "G.........", "G.GGGGGGGG", "G..GGGGGGG", "G.GGGGGGGG"];
    assert_eq!(awards("T", &triple, "down*17 left*2 cw drop"), ["T-spin, 3 rows cleared, +1600"]);
}

#[test]
fn back_to_back_combos_and_levels_multiply() {
    let expected = [
        "4 rows cleared, +800",
        "4 rows cleared, back-to-back, combo 1, +1250",
        "4 rows cleared, back-to-back, combo 2, +1300",
        "4 rows cleared, back-to-back, combo 3, +2700",
        "1 row cleared, combo 4, +600",
    ];
    assert_eq!(awards("IIIII", &["GGGGG.GGGG"; 17], &"cw drop ".repeat(5)), expected);
}

#[test]
fn the_is_last_kick_from_2_to_r_goes_left_and_up() {
    // Only the last try fits: (-2, 1), the reverse of (2, -1).
    let board = ["GGG....GGG", "GGGGGGGGG.", "GGGGGGGGG."];
    let end = last_frame(&script("I", &board, "cw cw down*17 ccw drop"));
    assert_eq!(end.bottom(3)[0], "GGGI...GGG");
}

#[test]
fn lock_out_and_block_out_end_the_game() {
    let tower = ["....GG...."; 20];
    assert_has(&last_frame(&script("O", &tower, "drop")).caption, "Game over: the O landed above");
    assert_has(&last_frame(&script("O O", &tower[1..], "drop")).caption, "Game over: no room");
}

#[test]
fn the_ghost_is_an_outline_and_no_fill() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", script("O", &[], ""));
    sandbox.ok("simulate --script game.txt --view standard -o game.xlsx");
    assert_eq!(sandbox.ok("show game.xlsx --cells --sheet 'Frame 0' --range B1:K20"), "");
    let book = sandbox.package("game.xlsx");
    assert!(
        book.sheet("Frame 0").contains("<c r=\"F19\"")
            && !book.sheet("Frame 0").contains("<c r=\"F18\"")
    );
}
