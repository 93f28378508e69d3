//! Memory as people build it is legal under `any`, and says which named rules it fits.

use cellreplay::{Frame, Layout, Recording, Steps, Tile};

use super::{faults, judge};
use crate::assert_has;

/// A game of these boards, whose rows are words. `?` is covered and `.` is blank. A small letter is
/// its capital on green.
fn game(boards: &[&str], figure: Option<(&str, &[i64])>) -> Recording {
    let codes: Vec<char> = ".?123456abcdef".chars().chain('A'..='Z').collect();
    let tile = |&code: &char| match code {
        '.' => Tile::new(code, ""),
        '?' => Tile::new(code, "").fill(0xC0C0C0),
        'a'..='z' => Tile::new(code, "").symbol(code.to_ascii_uppercase()).fill(0x88FF88),
        _ => Tile::new(code, "").symbol(code),
    };
    let rows: Vec<&str> = boards[0].split(' ').collect();
    let layout = Layout::new(rows.len(), rows[0].len(), codes.iter().map(tile));
    let layout = figure.iter().fold(layout, |layout, (label, _)| layout.figure(label));
    let frame = |(index, board): (usize, &&str)| {
        let cells = board.chars().filter_map(|code| codes.iter().position(|&known| known == code));
        Frame::new(cells.map(|tile| tile as u8).collect())
            .figures(figure.map(|(_, values)| values[index]))
    };
    Recording::from_frames("memory", &layout, boards.iter().enumerate().map(frame)).unwrap()
}

#[track_caller]
fn legal(boards: &[&str], figure: Option<(&str, &[i64])>) -> String {
    let verdict = judge(&game(boards, figure), "any", Steps::Input);
    assert!(verdict.passed(), "{verdict}");
    verdict.to_string()
}

#[test]
fn a_board_may_have_any_even_number_of_cards() {
    let two = legal(&["??", "A?", "AA", ".."], None);
    assert_has(&two, "Saw 2 cards, 2 cards turned, 1 pair found and the game's end.");
    assert_has(&two, "It also fits the `classic` and `colors` rules.");

    let large = |top: &str| format!("{top}{}", " ????????".repeat(7));
    let large = ["????????", "A???????", "A??????A", ".??????."].map(large);
    let verdict = legal(&large.each_ref().map(String::as_str), None);
    assert_has(&verdict, "It fits no named rules: the board has 8 rows and 8 columns");

    let around_a_hole = legal(&["??? ?.? ???", "A?? ?.? ???", "A?? ?.? ??A", ".?? ?.? ??."], None);
    assert_has(&around_a_hole, "Saw 8 cards");
}

#[test]
fn found_pairs_may_stay_up_in_any_look() {
    let stay = ["??????", "A?????", "AA????", "AAB???", "AAB?C?", "AA????", "AA?B??", "AABB??"];
    let departure = "in frame 3: B2 and C2 are a pair, but stayed face up";
    assert_has(&legal(&stay, None), departure);
    legal(&["??????", "A?????", "aa????", "aaB???", "aaBB??", "aabb??"], None);
    legal(&["AA????", "AAB???", "AABB??", "AABBC?", "AABBCC"], None);

    let no_pair = ["??????", "A?????", "AB????", "ABC???"];
    assert_eq!(faults(&judge(&game(&no_pair, None), "any", Steps::Input))[0].0, 3);
}

#[test]
fn a_game_may_show_its_cards_first_number_their_backs_or_color_a_miss() {
    legal(&["ABCABC", "??????", "A?????", "A??A??", ".??.??"], None);
    legal(&["......", "??????", "A?????", "A??A??", ".??.??"], None);
    legal(&["123456", "A23456", "AB3456", "123456", "A23456", "A23A56", ".23.56"], None);
    legal(&["??????", "??C???", "??.??.", "A?.??.", "ab.??.", "??.??.", "?B.??."], None);
}

#[test]
fn a_game_may_show_one_card_at_a_time_or_only_whole_moves() {
    legal(&["??????", "A?????", "?B????", "??C???", "??.??.", "A?.??.", ".?..?."], None);
    legal(&["??????", "AB????", "?BC???", "??C??C", "A?.A?.", ".?..?."], None);
}

#[test]
fn moves_may_be_counted_in_any_way_but_each_pair_counts_once() {
    let boards = ["????", "A???", "AB??", "????", "A???", "A?A?", ".?.?", ".B.?"];
    for moves in [[0, 1, 2, 2, 3, 4, 4, 5], [9, 9, 8, 8, 8, 8, 8, 8]] {
        let verdict = legal(&boards, Some(("Moves", &moves)));
        assert_eq!(verdict.contains("the count of moves"), !verdict.contains("It also fits"));
    }
    for pairs in [[0, 0, 0, 0, 0, 1, 1, 1], [2, 2, 2, 2, 2, 2, 1, 1], [0, 0, 0, 0, 0, 0, 0, 1]] {
        legal(&boards, Some(("Pairs", &pairs)));
    }
    for (pairs, frame) in [([0, 0, 1, 1, 1, 1, 2, 2], 2), ([0; 8], 7)] {
        let verdict = judge(&game(&boards, Some(("Pairs", &pairs))), "any", Steps::Input);
        assert_eq!(faults(&verdict)[0].0, frame, "{verdict}");
    }
}
