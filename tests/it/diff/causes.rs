//! Differences are told by their cause, so that no flood hides a lone change.

use cellreplay::DifferenceKind;
use rust_xlsxwriter::Format;

use super::reports::{all, book, bytes, compare, sheet};
use crate::support::{Sandbox, assert_has};

/// A heading, and a row for each of these numbers.
pub(super) fn table(numbers: impl IntoIterator<Item = u32>, row: impl Fn(u32) -> String) -> String {
    numbers.into_iter().fold("Id|Name|Amount".into(), |rows, number| rows + "\n" + &row(number))
}

fn report(old: &str, new: &str) -> String {
    compare(&all(), &book(&[("S", old)]), &book(&[("S", new)])).to_string()
}

fn lines_of(report: &str) -> Vec<&str> {
    report.lines().filter(|line| line.starts_with("S, ")).collect()
}

#[test]
fn a_lone_change_after_a_flood_is_in_the_text_and_in_the_list() {
    let old = table(0..1500, |n| format!("K{n}|old|{n}"));
    let new = table(0..1500, |n| format!("K{n}|new|{}", if n == 1400 { 7 } else { n }));
    let verdict = compare(&all(), &book(&[("S", &old)]), &book(&[("S", &new)]));
    assert_eq!(
        lines_of(&verdict.to_string()),
        [
            r#"S, B2: old "old"; new "new", and 1,499 more like it in B2:B1501"#,
            "S, C1402: old 1400; new 7"
        ]
    );
    assert_eq!((verdict.difference_count(), verdict.differences().len()), (1501, 1001));
    assert_eq!(verdict.to_json()["differences"][1000]["cell"], "C1402");
}

#[test]
fn a_change_of_another_type_stands_out_in_its_own_column() {
    let old = table(1..50, |n| format!("K{n}|x|{n}"));
    let new = table(1..50, |n| {
        format!("K{n}|x|{}", if n == 40 { "n/a".into() } else { (n + 100).to_string() })
    });
    assert_eq!(lines_of(&report(&old, &new))[1], r#"S, C41: old 40; new "n/a""#);
}

#[test]
fn a_few_changes_in_a_column_have_a_line_each() {
    let old = table(1..50, |n| format!("K{n}|x|{n}"));
    let new = table(1..50, |n| format!("K{n}|x|{}", if n % 10 == 0 { 0 } else { n }));
    assert_eq!(lines_of(&report(&old, &new)).len(), 4);
}

#[test]
fn columns_that_change_together_are_one_line() {
    let rows = |add: u32| table(1..30, |n| format!("K{n}|{}|{}", n + add, 2 * n + add));
    assert_eq!(
        lines_of(&report(&rows(100), &rows(1000))),
        ["S, B2: old 101; new 1001, and 57 more like it in B2:C30"]
    );
}

#[test]
fn one_number_format_is_one_line() {
    let with = |code: &str, gap: u32| {
        let mut sheet = sheet("S", &table(1..90, |n| format!("K{n}|x|{n}")));
        for row in (1..90).filter(|&row| row != gap) {
            sheet.write_with_format(row, 2, row, &Format::new().set_num_format(code)).unwrap();
        }
        bytes([sheet])
    };
    let told = |gap| compare(&all(), &with("0.0", gap), &with("0%", gap)).to_string();
    assert_eq!(lines_of(&told(0)), ["S, C2:C90: old number format 0.0; new number format 0%"]);
    assert_eq!(
        lines_of(&told(9)),
        ["S, 88 places in C2:C90: old number format 0.0; new number format 0%"]
    );
}

#[test]
fn a_sorted_table_is_said_to_be_sorted_and_its_edit_is_shown() {
    let row =
        |n: u32, edited: u32| format!("K{n}|{}|{n}", if n == edited { "edited" } else { "x" });
    let mixed = || (0..61).map(|n| (n + 1) * 17 % 61);
    let old = table(mixed(), |n| row(n, 99));
    let sorted = report(&old, &table((0..61).rev(), |n| row(n, 5)));
    assert_eq!(lines_of(&sorted).len(), 2, "{sorted}");
    assert_has(&sorted, " are sorted by column C, falling\n");
    assert_has(&sorted, r#"old "x"; new "edited""#);
    assert_has(
        &report(&table(0..61, |n| row(n, 99)), &old),
        "S, rows 2 to 62 are sorted in another order\n",
    );
}

#[test]
fn a_last_sheet_is_not_crowded_out_by_the_others() {
    let names: Vec<String> = (0..150).map(|number| format!("S{number}")).collect();
    let with = |title: &str, last: &str| {
        let rows =
            |name: &str| format!("{name}|{title}\n1|2|{}", if name == "S149" { last } else { "3" });
        bytes(names.iter().map(|name| sheet(name, &rows(name))))
    };
    let verdict = compare(&all(), &with("May", "3"), &with("June", "4"));
    assert_has(&verdict.to_string(), "S149, C2: old 3; new 4\n");
    assert_has(&verdict.to_string(), "\nand 130 more\n");
}

/// 1,200 frames of a lamp and a score.
pub(super) fn lamp_game(points: u32, lit_from: u32) -> String {
    let header = r#"{"game": "lamp", "tiles": [{"code": "."}, {"code": "o", "fill": "FFCC00"}]}"#;
    (0..1200).fold(header.into(), |text: String, n| {
        let lamp = if n >= lit_from { "o" } else { "." };
        text + &format!(
            "\n{{\"board\": [\"{lamp}.\"], \"figures\": {{\"score\": {}}}}}",
            n * points
        )
    })
}

#[test]
fn the_board_and_each_figure_have_their_own_first_difference() {
    let sandbox = Sandbox::new();
    sandbox.write("old.jsonl", lamp_game(10, 1150));
    sandbox.write("new.jsonl", lamp_game(15, 1100));
    let report = sandbox.differs("diff old.jsonl new.jsonl");
    assert_has(&report, "(score): old 10; new 15\n");
    assert_has(&report, "Frames 2 to 1199 differ in the figure `score` too, in 1,198 places");
    assert_has(&report, "\nFrame 1100, B2: old `.` (no fill); new `o` (fill FFCC00)\n");
    assert_has(&report, "\nFrame 1100, board B2:C2\n");

    let verdict = cellreplay::diff(sandbox.path("old.jsonl"), sandbox.path("new.jsonl")).unwrap();
    let last = verdict.differences().last().unwrap();
    assert_eq!((last.kind(), last.frame()), (DifferenceKind::Cell, Some(1100)));
}
