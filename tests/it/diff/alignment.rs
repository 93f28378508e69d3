//! Rows, columns and sheets that are inserted, deleted, moved or renamed.

use cellreplay::{Diff, DifferenceKind};

use super::reports::{all, between, book, compare, messages};
use crate::support::{Sandbox, project};

const FRUIT: &str =
    "Item | Units | Price\nApple | 4 | 0.5\nPear | 7 | 0.6\nPlum | 2 | 0.4\nFig | 9 | 1.2";

fn lines(count: usize, line: impl Fn(usize) -> String) -> Vec<String> {
    (0..count).map(line).collect()
}

#[test]
fn an_inserted_row_and_a_renamed_sheet_are_one_difference_each() {
    let sandbox = Sandbox::new();
    let kinds = |name: &str| {
        let [old, new] = ["old", "new"].map(|side| format!("{name}.{side}.xlsx"));
        for file in [&old, &new] {
            sandbox.write(file, std::fs::read(project("tests/it/diff/files").join(file)).unwrap());
        }
        let report = sandbox.json(1, &format!("diff {old} {new}"));
        let differences = report["differences"].as_array().unwrap().iter();
        differences
            .map(|it| format!("{} {} {}", it["kind"], it["sheet"], it["cell"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds("inserted-row"), [r#""inserted" "S" "2:2""#]);
    assert_eq!(kinds("renamed-sheet"), [r#""renamed" "Feb" null"#, r#""cell" "Feb" "A1""#]);
    assert_eq!(kinds("uncached-formula"), [r#""formula" "S" "A3""#]);
}

#[test]
fn neighboring_rows_come_go_and_move_together() {
    let longer = FRUIT.replace("Plum", "Kiwi | 1 | 2\n\nLime | 3 | 5\nPlum");
    assert_eq!(between(FRUIT, &longer), ["S, rows 4 to 6 are inserted"]);
    assert_eq!(between(&longer, FRUIT), ["S, rows 4 to 6 are deleted"]);
    assert_eq!(
        between("a\n\nb\nc\nd\ne\nf", "c\nd\ne\nf\na\n\nb"),
        ["S, rows 5 to 7 are moved from rows 1 to 3"]
    );
}

#[test]
fn columns_are_aligned_as_rows_are() {
    let wider = "Item | Shop | Units | Price\nApple | N | 4 | 0.5\nPear | N | 7 | 0.6\nPlum | S | 2 | 0.4\nFig | S | 9 | 1.2";
    assert_eq!(between(FRUIT, wider), ["S, column B is inserted"]);
    assert_eq!(between(wider, FRUIT), ["S, column B is deleted"]);
    assert_eq!(between("a|b|c\n1|2|3", "b|c|a\n2|3|1"), ["S, column C is moved from column A"]);
    let both = wider.replace("Pear | N | 7 | 0.6\n", "").replace("| 9 |", "| 8 |");
    assert_eq!(
        between(FRUIT, &both),
        ["S, column B is inserted", "S, row 3 is deleted", "S, C4 (was B5): old 9; new 8"]
    );
}

#[test]
fn a_changed_cell_says_where_it_was() {
    let new = format!("\n{}", FRUIT.replace("| 7 |", "| 8 |"));
    let verdict = compare(&Diff::new(), &book(&[("Jan", FRUIT)]), &book(&[("Feb", &new)]));
    let cell = &verdict.differences()[2];
    assert_eq!(
        (cell.kind(), cell.old_sheet(), cell.sheet()),
        (DifferenceKind::Cell, Some("Jan"), Some("Feb"))
    );
    assert_eq!(
        [cell.old_cells(), cell.cells()].map(|cells| cells.unwrap().to_string()),
        ["B3", "B4"]
    );
    assert_eq!(
        [cell.expected(), cell.found()].map(|side| side.unwrap().number()),
        [Some(7.0), Some(8.0)]
    );
    let json = &verdict.to_json()["differences"][2];
    assert_eq!([&json["old_sheet"], &json["old_cell"], &json["cell"]], ["Jan", "B3", "B4"]);
}

#[test]
fn rows_at_the_end_are_inserted_but_a_single_value_is_a_cell() {
    assert_eq!(
        between(FRUIT, &format!("{FRUIT}\nKiwi | 1\nLime | 2")),
        ["S, rows 6 to 7 are inserted"]
    );
    assert_eq!(between(FRUIT, &format!("{FRUIT}\n\nNote")), ["S, A7: old no value; new \"Note\""]);
    assert_eq!(between("a|b\n\nc|d", "a|b\nx|\nc|d"), ["S, A2: old no value; new \"x\""]);
}

#[test]
fn a_row_is_recognized_when_some_of_its_cells_changed() {
    let table = |day: usize| {
        lines(300, move |row| format!("item {row} | {} | {}", row * 7 + day * 9000, day))
    };
    let mut new = table(2);
    new.insert(100, "fresh | 1 | 1".into());
    let last = new.remove(20);
    new.push(last);
    let found = between(&table(1).join("\n"), &new.join("\n"));
    let of_rows: Vec<_> = found.iter().filter(|message| message.starts_with("S, row")).collect();
    assert_eq!(of_rows, ["S, row 100 is inserted", "S, row 301 is moved from row 21"]);
    assert_eq!(found.len(), 2 + 2 * 300);
}

#[test]
fn numbers_that_are_equal_by_chance_move_no_row() {
    let table = |seed: usize| {
        let number =
            move |row: usize, column: usize| (row + seed).pow(2) * (column + 31) % 7_919 % 997;
        lines(400, move |row| {
            format!("{} | {} | {}", number(row, 0), number(row, 50), number(row, 900))
        })
    };
    let verdict = compare(
        &all(),
        &book(&[("S", &table(100).join("\n"))]),
        &book(&[("S", &table(1_000).join("\n"))]),
    );
    assert!(verdict.difference_count() > 1_100);
    assert!(verdict.differences().iter().all(|it| it.kind() == DifferenceKind::Cell));
}

#[test]
fn one_name_that_two_unrelated_tables_share_moves_no_row() {
    let [old, new] = [("old", 20), ("new", 180)].map(|(side, shared)| {
        let name = |row| if row == shared { "Lee".into() } else { format!("{side} {row}") };
        lines(200, |row| format!("{} | {side} a | {side} b", name(row))).join("\n")
    });
    assert_eq!(between(&old, &new).len(), 600);
}

#[test]
fn among_rows_that_are_all_alike_edits_stay_where_they_are() {
    let old = lines(3_000, |_| "x | 1".into());
    let mut new = old.clone();
    (new[10], new[2_000]) = ("x | 2".into(), "y | 1".into());
    let places = |new: &[String]| {
        let found = between(&old.join("\n"), &new.join("\n"));
        found
            .iter()
            .map(|message| message.split(':').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(places(&new), ["S, B11", "S, A2001"]);
    new.splice(1_000..1_000, lines(1_000, |row| format!("z | {}", row + 5)));
    assert_eq!(
        places(&new),
        ["S, B11", "S, rows 1001 to 2000 are inserted", "S, A3001 (was A2001)"]
    );
}

#[test]
fn sheets_are_paired_by_name_and_then_by_content() {
    let other = "p | q\nr | s\nt | u";
    let old = book(&[("A", "1"), ("Jan", FRUIT), ("B", "2"), ("C", "3"), ("Old", other)]);
    let new = book(&[("B", "2"), ("New", "v | w\nx | y"), ("c", "3"), ("A", "1"), ("Feb", FRUIT)]);
    let mut found = messages(&Diff::new(), &old, &new);
    assert_eq!(found.iter().filter(|message| message.contains("is moved from place")).count(), 2);
    found.retain(|message| !message.contains("is moved"));
    found.sort();
    assert_eq!(
        found,
        [
            "Sheet `C` is renamed to `c`",
            "Sheet `Jan` is renamed to `Feb`",
            "Sheet `New` is inserted",
            "Sheet `Old` is deleted"
        ]
    );
}

#[test]
fn the_report_shows_changed_rows_under_their_headings() {
    let [old, new] =
        [FRUIT.to_owned(), FRUIT.replace("Pear | 7 | 0.6\n", "").replace("1.2", "1.25")]
            .map(|rows| book(&[("S", &format!("Stock\n{rows}"))]));
    let report = "\
S, row 4 is deleted
S, C5 (was C6): old 1.2; new 1.25

     A     B      C
  2  Item  Units  Price
- 4  Pear  7      0.6
  5  Fig   9      1.2 -> 1.25

2 differences in 1 of 1 sheet";
    assert_eq!(compare(&Diff::new(), &old, &new).to_string(), report);
}

#[test]
fn long_texts_are_quoted_where_they_differ() {
    let [old, new] = ["red", "blue"].map(|color| format!("{} {color} at last", "word ".repeat(50)));
    let found = between(&old, &new);
    assert!(found[0].contains("red at last\"") && found[0].contains("blue at last\""), "{found:?}");
}

#[test]
fn rows_are_aligned_across_any_number_of_blank_ones() {
    let spaced = |rows: &[(u32, &str)]| {
        let mut sheet = super::reports::sheet("S", "");
        for &(row, text) in rows {
            sheet.write_row(row, 0, text.split(' ')).unwrap();
        }
        super::reports::bytes([sheet])
    };
    let old = spaced(&[(0, "a 1"), (1, "b 2"), (500_000, "c 3"), (1_000_000, "d 4")]);
    let found = |new| super::reports::messages(&super::reports::all(), &old, &spaced(new));
    assert_eq!(
        found(&[(0, "a 1"), (1, "x 9"), (2, "b 2"), (500_001, "c 3"), (1_000_001, "d 4")]),
        ["S, row 2 is inserted"]
    );
    assert_eq!(found(&[(0, "a 1"), (1, "b 2"), (999_999, "d 4")]), ["S, row 500001 is deleted"]);
    assert_eq!(
        found(&[(0, "a 1"), (1, "b 2"), (70_000, "x"), (500_000, "c 3"), (1_000_000, "d 5")]),
        ["S, A70001: old no value; new \"x\"", "S, B1000001: old \"4\"; new \"5\""]
    );
}
