//! Rows that are matched by a key, in any order.

use cellreplay::Rng;
use rust_xlsxwriter::{Chart, ChartType, ConditionalFormatFormula, DataValidation, Format, Note};

use super::causes::table;
use super::reports::{NOTHING, all, book, bytes, compare, messages, sheet};
use crate::support::{Sandbox, assert_has};

fn keyed(key: &str, old: &str, new: &str) -> Vec<String> {
    messages(&all().key(key), &book(&[("S", old)]), &book(&[("S", new)]))
}

const FRUIT: &str = "Id|Name|Units\n1|fig|5\n2|lime|6\n3|pear|7";

#[test]
fn order_makes_no_difference_and_all_else_does() {
    let shuffled = "Id|Name|Units\n3|pear|7\n1|fig|5\n2|lime|6";
    for key in ["S!A", "s!a:b", "*!B", "A"] {
        assert_eq!(keyed(key, FRUIT, shuffled), NOTHING, "{key}");
    }
    assert_eq!(
        keyed("S!A", FRUIT, "Id|Name|Units\n3|plum|9\n4|lime|6\n1|fig|5")
            .iter()
            .map(String::as_str)
            .collect::<std::collections::BTreeSet<_>>(),
        [
            r#"S, B2 (was B4): old "pear"; new "plum""#,
            "S, C2 (was C4): old 7; new 9",
            "S, row 3 is deleted",
            "S, row 3 is inserted"
        ]
        .into()
    );
}

#[test]
fn the_key_follows_its_column() {
    let new = "Shop|Id|Name|Units\nN|3|pear|7\nS|1|fig|5\nW|2|lime|6";
    assert_eq!(keyed("S!A", FRUIT, new), ["S, column A is inserted"]);
}

#[test]
fn rows_that_share_a_key_are_matched_by_their_content() {
    let old = "Shop|Units\nN|1\nN|2\nS|3\nN|2";
    assert_eq!(keyed("S!A", old, "Shop|Units\nN|2\nS|3\nN|2\nN|1"), NOTHING);
    assert_eq!(keyed("S!A", old, "Shop|Units\nN|1\nS|3\nN|2\nN|1").len(), 1);
}

#[test]
fn a_range_must_hold_the_same_rows() {
    let with = |rows: [&str; 3], range: &str| {
        let rows = rows.iter().zip(2..).map(|(row, at)| format!("{row}|=B{at}*2\n"));
        format!("Id|Units|Twice\n{}Total|=SUM({range})", rows.collect::<String>())
    };
    let (before, after) = (["a|1", "b|2", "c|3"], ["c|3", "b|2", "a|1"]);
    let count = |old, new| keyed("S!A", &with(before, old), &with(after, new)).len();
    assert_eq!(
        [count("B2:B4", "B2:B4"), count("B2:B99", "B2:B99"), count("B2:B3", "B3:B4")],
        [0; 3]
    );
    assert_eq!(
        [count("B2:B4", "B2:B3"), count("B2:B3", "B2:B3"), count("B2:B99", "B2:B50")],
        [1; 3]
    );
}

#[test]
fn a_shuffled_table_passes_unless_one_cell_is_changed() {
    let mut rng = Rng::new(5);
    for heading in ["Id|X|Y", ""].repeat(40) {
        let mut rows: Vec<[usize; 3]> =
            (0..2 + rng.below(30)).map(|_| [12, 3, 3].map(|most| rng.below(most))).collect();
        let text = |rows: &[[usize; 3]]| {
            rows.iter().fold(heading.to_owned(), |text, [id, x, y]| format!("{text}\n{id}|{x}|{y}"))
        };
        let old = text(&rows);
        rng.shuffle(&mut rows);
        assert_eq!(keyed("S!A", &old, &text(&rows)), NOTHING, "{old}");
        let row = rng.below(rows.len());
        rows[row][rng.below(3)] += 1;
        assert_ne!(keyed("S!A", &old, &text(&rows)), NOTHING, "{old}");
    }
}

#[test]
fn a_key_that_names_nothing_is_told() {
    let fruit = book(&[("S", FRUIT)]);
    assert_has(
        &compare(&all().key("T!A"), &fruit, &fruit).to_string(),
        "No rows are matched by `T!A`",
    );
    for key in ["S!A1", "S!1:2", "Sales"] {
        Sandbox::new().refuses(&format!("diff old.xlsx new.xlsx --key {key}"), "names no columns");
    }
}

#[test]
fn a_key_of_empty_columns_does_not_excuse_the_order() {
    let shuffled = "Id|Name|Units\n3|pear|7\n1|fig|5\n2|lime|6";
    let [old, new] = [FRUIT, shuffled].map(|rows| book(&[("S", rows)]));
    for key in ["Id", "S!Id", "S!D:F"] {
        assert_eq!(messages(&all().key(key), &old, &new), messages(&all(), &old, &new), "{key}");
        let verdict = compare(&all().key(key), &old, &new).to_string();
        assert_has(&verdict, &format!("No rows are matched by `{key}`: no sheet in both files"));
    }

    // A key for all sheets counts only on those that have its column.
    let old = book(&[("S", FRUIT), ("Steps", "wash\npeel\ncut")]);
    let new = book(&[("S", shuffled), ("Steps", "cut\nwash\npeel")]);
    let found = messages(&all().key("B"), &old, &new);
    assert!(found.len() == 1 && found[0].starts_with("Steps, row"), "{found:?}");
}

#[test]
fn what_a_table_has_beside_its_cells_does_not_mind_the_order() {
    let with = |rows: &[u32]| {
        let mut sheet = sheet("S", &table(rows.iter().copied(), |n| format!("K{n}|x|{n}")));
        sheet.set_freeze_panes(1, 1).unwrap().autofilter(0, 0, 6, 2).unwrap();
        sheet.set_print_area(0, 0, 6, 2).unwrap().set_repeat_rows(0, 0).unwrap();
        sheet.set_page_breaks(&[4]).unwrap();
        let rule =
            ConditionalFormatFormula::new().set_rule("=$C2>3").set_format(Format::new().set_bold());
        sheet.add_conditional_format(1, 0, 6, 2, &rule).unwrap();
        sheet
            .add_data_validation(
                1,
                1,
                6,
                1,
                &DataValidation::new().allow_list_strings(&["x"]).unwrap(),
            )
            .unwrap();
        let mut chart = Chart::new(ChartType::Column);
        chart.add_series().set_values("S!$C$2:$C$7");
        sheet.insert_chart(1, 4, &chart).unwrap();
        let noted = rows.iter().position(|&row| row == 2).unwrap() as u32 + 1;
        sheet.insert_note(noted, 1, &Note::new("Check")).unwrap();
        bytes([sheet])
    };
    let (old, mut rows, mut rng) = (with(&[1, 2, 3, 4, 5, 6]), [1, 2, 3, 4, 5, 6], Rng::new(1));
    for _ in 0..30 {
        rng.shuffle(&mut rows);
        assert_eq!(messages(&all().key("A"), &old, &with(&rows)), NOTHING, "{rows:?}");
    }
}
