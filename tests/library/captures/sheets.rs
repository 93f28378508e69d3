//! Which sheets are frames, and their order.

use super::drawing::{Design, Page, copies};
use super::{found, found_as, read_with, short_game};
use crate::assert_has;

fn pages() -> Vec<Page> {
    let mut pages = Design::plain().pages(&short_game());
    pages.dedup();
    pages
}

fn named(names: impl Iterator<Item = String>, pages: Vec<Page>) -> Vec<(String, Page)> {
    names.zip(pages).collect()
}

#[test]
fn the_live_sheet_is_shown_last_but_not_judged() {
    for prefix in ["Sheet1 (", "Sheet"] {
        let mut pages = pages();
        let count = pages.len();
        pages.rotate_right(1);
        let copy = |number| format!("{prefix}{number}{}", if prefix == "Sheet" { "" } else { ")" });
        let sheets = named(["Sheet1".into()].into_iter().chain((2..).map(copy)), pages);
        assert_eq!(found(&sheets).sheet(count as u32 - 1), Some("Sheet1"));
        assert_has(&found_as("tetris", &sheets).to_string(), "left out the live sheet `Sheet1`");
    }
}

#[test]
fn the_first_sheet_may_be_the_first_frame_and_a_frame_may_be_renamed() {
    let mut sheets = named((1..).map(|number| format!("Sheet1 ({number})")), pages());
    sheets[0].0 = "Sheet1".into();
    sheets[4].0 = "Look here".into();
    let capture = found_as("tetris", &sheets);
    assert_eq!(
        [0, 4, 5].map(|frame| capture.sheet(frame).unwrap()),
        ["Sheet1", "Look here", "Sheet1 (6)"]
    );
}

#[test]
fn sheets_with_no_numbers_go_by_their_tabs_and_the_score() {
    let mut sheets = named(('a'..='z').map(String::from), pages());
    assert_eq!(found(&sheets).sheet(0), Some("a"));
    sheets.reverse();
    assert_eq!(found(&sheets).sheet(0), Some("a"));
}

#[test]
fn tabs_win_over_numbers_that_make_no_game() {
    let numbers = (0..).map(|place| format!("Sheet{}", 2 + place * 7 % 23));
    let sheets = named(numbers, pages());
    let capture = found(&sheets);
    assert!(sheets.iter().zip(0..).all(|((name, _), frame)| capture.sheet(frame) == Some(name)));
}

#[test]
fn tabs_that_are_sorted_as_text_go_by_their_numbers() {
    let lamp = |place: usize| {
        let mut page = Page::default();
        page.fill("B2:E2", 0x20_2020);
        // In the order of the tabs, the lamp would move once in place of twice.
        page.fill(if (1..8).contains(&place) { "B2" } else { "E2" }, 0xFF_0000);
        page
    };
    let mut sheets =
        named((2..).map(|number| format!("Sheet{number}")), (0..12).map(lamp).collect());
    sheets.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(
        [0, 1, 2].map(|frame| found(&sheets).sheet(frame).unwrap().to_owned()),
        ["Sheet2", "Sheet3", "Sheet10"]
    );
}

#[test]
fn two_games_in_one_workbook_need_a_choice() {
    for [first, second] in [["Anna ", "Ben "], ["Game1 move ", "Game2 move "]] {
        let game = |prefix| named((1..).map(|number| format!("{prefix}{number}")), pages());
        let sheets = [game(first), game(second)].concat();
        let error = read_with(&sheets, |reader| reader).unwrap_err().to_string();
        assert_has(
            &error,
            "start two series, which may be two games; choose the frames with `sheet`",
        );
        let chosen = read_with(&sheets, |reader| reader.sheets(&format!("{second}*"))).unwrap();
        assert_eq!(chosen.frame_count(), pages().len());
    }
    let error = read_with(&copies(pages()), |reader| reader.sheets("Frame*")).unwrap_err();
    assert_has(&error.to_string(), "no sheet's name fits `Frame*`");
}
