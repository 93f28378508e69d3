//! `--compare`, `--ignore` and `--tolerance`.

use cellreplay::{Aspect, Diff};
use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, DataValidationRule, Format, FormatAlign,
    FormatBorder, Worksheet, XlsxError,
};

use super::reports::{
    NOTHING, all, between, book, bytes, calculated, compare, edited, messages, sheet,
};
use crate::support::{Sandbox, assert_has};

type Edit<'a> = &'a dyn Fn(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>;

const ROWS: &str = "a | 1\nb | 2\nc | 3\nd | 4";

fn with(rows: &str, edit: Edit<'_>) -> Vec<u8> {
    let mut sheet = sheet("S", rows);
    edit(&mut sheet).unwrap();
    bytes([sheet])
}

fn rule(formula: &str, color: u32) -> ConditionalFormatFormula {
    ConditionalFormatFormula::new()
        .set_rule(formula)
        .set_format(Format::new().set_font_color(color))
}

fn at_most(limit: i32) -> DataValidation {
    DataValidation::new().allow_whole_number(DataValidationRule::LessThanOrEqualTo(limit))
}

/// Checks that an edit is found under its aspect alone, and is mentioned under the others.
#[track_caller]
fn assert_only(aspect: Aspect, edit: Edit<'_>, message: &str) {
    let (old, new) = (book(&[("S", ROWS)]), with(ROWS, edit));
    for &compared in Aspect::ALL {
        let verdict = compare(&Diff::new().aspects(&[compared]), &old, &new);
        if compared == aspect {
            assert_eq!(
                verdict.differences().iter().map(ToString::to_string).collect::<Vec<_>>(),
                [message]
            );
        } else {
            assert!(verdict.passed(), "{compared}: {verdict}");
            assert_eq!(verdict.also_differing(), [aspect]);
        }
    }
}

#[test]
fn a_number_format_is_found_by_default_and_mentioned_if_it_is_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("old.xlsx", include_bytes!("files/number-format.old.xlsx"));
    sandbox.write("new.xlsx", include_bytes!("files/number-format.new.xlsx"));
    assert_has(&sandbox.differs("diff old.xlsx new.xlsx"), "A1: old number format");
    assert_eq!(
        sandbox.ok("diff old.xlsx new.xlsx --compare values,fills"),
        "1 sheet matches\nAlso different, but not compared: formats (`--compare all` shows more)\n"
    );
    assert_eq!(
        sandbox.json(0, "diff old.xlsx new.xlsx --compare values")["also_differing"][0],
        "formats"
    );
    let found =
        &sandbox.json(1, "diff old.xlsx new.xlsx --compare values,formats")["differences"][0];
    assert_eq!([&found["kind"], &found["cell"]], ["format", "A1"]);
    assert_has(found["new"]["format"].as_str().unwrap(), "number format ");
    sandbox.refuses("diff old.xlsx new.xlsx --compare format", "did you mean `formats`?");
    sandbox.refuses("diff old.xlsx new.xlsx --tolerance -1", "--tolerance: give a number of 0");
}

#[test]
fn a_formula_that_has_become_its_result_differs_by_default() {
    let [old, new] = ["1 | =A1*2 -> 2", "1 | 2"].map(|rows| calculated(&book(&[("S", rows)])));
    assert_eq!(messages(&Diff::new(), &old, &new), ["S, B1: old =A1*2; new 2"]);
}

#[test]
fn each_part_of_a_format_is_compared() {
    for (format, message) in [
        (Format::new().set_num_format("0%"), "old number format General; new number format 0%"),
        (Format::new().set_bold(), "old font Calibri 11; new font Calibri 11 bold"),
        (
            Format::new().set_border_top(FormatBorder::Thin),
            "old border none; new border top thin 000000",
        ),
        (Format::new().set_align(FormatAlign::Right), "old alignment general; new alignment right"),
    ] {
        let message = format!("S, B2: {message}");
        assert_only(Aspect::Formats, &|sheet| sheet.set_cell_format(1, 1, &format), &message);
    }
    let red = Format::new().set_background_color(0xFF0000);
    assert_only(
        Aspect::Fills,
        &|sheet| sheet.set_column_format(5, &red),
        "S, F:F: old no fill; new fill FF0000",
    );
    assert_only(
        Aspect::Fills,
        &|sheet| sheet.set_row_format(8, &red),
        "S, 9:9: old no fill; new fill FF0000",
    );
}

#[test]
fn formats_that_look_alike_are_the_same() {
    let formatted = |row, code: &str| {
        with(ROWS, &|sheet| sheet.set_cell_format(row, 1, &Format::new().set_num_format(code)))
    };
    assert_eq!(messages(&all(), &formatted(0, "$0 \"kg\""), &formatted(0, r"\$0\ \k\g")), NOTHING);
    assert_eq!(messages(&all(), &formatted(0, "0\"%\""), &formatted(0, "0%")).len(), 1);
    assert_eq!(messages(&all(), &formatted(7, "0.0"), &formatted(7, "0%")), NOTHING);
}

#[test]
fn each_part_of_the_layout_is_compared() {
    let layout = |edit: Edit<'_>, message| assert_only(Aspect::Layout, edit, message);
    layout(
        &|sheet| sheet.merge_range(0, 3, 1, 4, "", &Format::new()),
        "S, D1:E2: old not merged; new merged",
    );
    layout(&|sheet| sheet.set_row_hidden(1)?.set_row_hidden(2), "S, 2:3: old shown; new hidden");
    layout(&|sheet| sheet.set_column_hidden(1), "S, B:B: old shown; new hidden");
    layout(&|sheet| Ok(sheet.set_right_to_left(true)), "Sheet `S` now runs from right to left");
    layout(
        &|sheet| sheet.add_conditional_format(0, 0, 3, 1, &rule("=$B1>2", 0xFF0000)),
        "S, A1:B4: old no such conditional format; new conditional format expression $B1>2: text in FF0000",
    );
    layout(
        &|sheet| sheet.add_data_validation(0, 1, 3, 1, &at_most(9)),
        "S, B1:B4: old no validation; new validation whole lessThanOrEqual 9",
    );
    let [shown, hidden] = [false, true].map(|is_hidden| {
        let mut second = sheet("T", "1");
        second.set_hidden(is_hidden);
        bytes([sheet("S", ROWS), second])
    });
    assert_eq!(messages(&all(), &shown, &hidden), ["Sheet `T` is now hidden"]);
}

#[test]
fn a_rule_that_is_changed_resized_or_outranked_is_one_difference() {
    let ruled = |rules: &[(u32, &str, u32)]| {
        with(ROWS, &|sheet| {
            rules.iter().try_fold(sheet, |sheet, &(last, formula, color)| {
                sheet.add_conditional_format(0, 0, last, 0, &rule(formula, color))
            })
        })
    };
    let (red, blue) = ((3, "=B1>2", 0xFF0000), (3, "=B1>1", 0xFF));
    for new in [
        [(3, "=B1>3", 0xFF0000), blue],
        [(3, "=B1>2", 0xFF00), blue],
        [(2, "=B1>2", 0xFF0000), blue],
        [blue, red],
    ] {
        assert_eq!(messages(&all(), &ruled(&[red, blue]), &ruled(&new)).len(), 1, "{new:?}");
    }
    let in_two = with(ROWS, &|sheet| {
        sheet.add_conditional_format(0, 0, 1, 0, &rule("=B1>2", 0xFF0000))?;
        sheet.add_conditional_format(2, 0, 3, 0, &rule("=B3>2", 0xFF0000))
    });
    assert_eq!(messages(&all(), &ruled(&[red]), &in_two), NOTHING);
}

#[test]
fn a_layout_that_moved_with_its_rows_is_no_difference() {
    let laid_out = |rows: &str, top: u32| {
        with(rows, &|sheet| {
            sheet.set_row_hidden(top + 2)?.merge_range(
                top + 1,
                3,
                top + 2,
                4,
                "",
                &Format::new(),
            )?;
            sheet.set_row_format(top + 5, &Format::new().set_background_color(0xFF))?;
            sheet.add_conditional_format(
                0,
                0,
                top + 3,
                1,
                &rule(&format!("=$B1>$B${}", top + 4), 0xFF),
            )?;
            sheet.add_data_validation(0, 1, 99, 1, &at_most(9))
        })
    };
    let found = messages(&all(), &laid_out(ROWS, 0), &laid_out(&format!("x | 9\n{ROWS}"), 1));
    assert_eq!(found, ["S, row 1 is inserted"]);
}

#[test]
fn ignored_sheets_and_cells_make_no_difference() {
    let old =
        book(&[("Q1 sales", "Monday\na | 1 | 7"), ("Log", "x"), ("Gone!A1", "p | q | r | s")]);
    let new =
        book(&[("Q1 sales", "Friday\na | 1 | 8"), ("Log", "y\nz"), ("Log 2", "t | u | v | w")]);
    let places = ["'q1 SALES'!A1", "*!C:C", "Log*", "Gone!A1"];
    let ignoring =
        |places: &[&str]| compare(&places.iter().copied().fold(all(), Diff::ignore), &old, &new);
    assert_eq!(ignoring(&places).to_string(), "1 sheet matches");
    for left_out in 0..places.len() {
        assert!(!ignoring(&[&places[..left_out], &places[left_out + 1..]].concat()).passed());
    }
    assert_has(&ignoring(&["Sales!A1"]).remarks()[0], "Nothing is ignored as `Sales!A1`");
}

#[test]
fn an_ignored_address_is_the_old_workbooks_and_follows_its_cell() {
    let old = book(&[("S", "pears | 1\nplums | 2\ntotal | 3\nmade | Monday")]);
    let ignoring =
        |place: &str, new: &str| messages(&all().ignore(place), &old, &book(&[("S", new)]));
    let longer = "kiwis | 7\npears | 1\nplums | 2\ntotal | 999\nmade | Friday";
    let total = "S, B4 (was B3): old 3; new 999";
    for place in ["S!B4", "S!4:4"] {
        assert_eq!(ignoring(place, longer), ["S, row 1 is inserted", total]);
    }
    let shorter = "plums | 2\ntotal | 3\nmade | Friday";
    assert_eq!(ignoring("S!B4", shorter), ["S, row 1 is deleted"]);
    assert_eq!(ignoring("S!B3", shorter).len(), 2);

    // A cell that only the new workbook has can be named only by its own address.
    let with_stamp = "kiwis | 7\npears | 1 | now\nplums | 2\ntotal | 3\nmade | Monday";
    assert_eq!(ignoring("S!C2", with_stamp), ["S, row 1 is inserted"]);
}

#[test]
fn numbers_may_be_as_far_apart_as_the_tolerance() {
    let found = |tolerance, old, new| {
        messages(&all().tolerance(tolerance), &book(&[("S", old)]), &book(&[("S", new)]))
    };
    assert_eq!(found(0.01, "1 | -5", "1.01 | -4.99"), NOTHING);
    assert_eq!(found(0.01, "1000000", "1000000.02").len(), 1);
    assert_eq!(found(0.01, "1.001\n1.006\n1.019\n1.021", "1.006\n1.001\n1.021\n1.019"), NOTHING);
    assert_eq!(
        found(1e-6, "1\n2\n3", "1.0000001\n9\n2.0000001\n3.0000001"),
        ["S, row 2 is inserted"]
    );
}

#[test]
fn a_number_that_is_not_finite_equals_no_other() {
    let holding = |number: &str| {
        edited(&book(&[("S", "7")]), |book| {
            book.replace_in_sheet("S", "<v>7<", &format!("<v>{number}<"));
        })
    };
    let numbers = ["7", "inf", "-inf", "NaN"].map(holding);
    for diff in [all(), all().tolerance(0.5)] {
        for (old, new) in (0..4).flat_map(|old| (0..4).map(move |new| (old, new))) {
            assert_eq!(
                compare(&diff, &numbers[old], &numbers[new]).passed(),
                old == new,
                "{old} {new}"
            );
        }
    }
}

#[test]
fn without_a_tolerance_fifteen_digits_count() {
    for rounded in ["0.428571428571428", "0.428571428571429"] {
        assert_eq!(between("0.4285714285714285", rounded), NOTHING);
    }
    assert_eq!(between("0.428571428571428", "0.428571428571429").len(), 1);
    assert_eq!(between("999999999999998", "999999999999999").len(), 1);
    assert_eq!(between("0", "1e-300").len(), 1);
}

#[test]
fn of_a_merge_only_the_borders_at_its_edge_show() {
    let bordered = |column: u16, format: Format| {
        with("a", &|sheet| {
            sheet.merge_range(2, 0, 2, 2, "b", &Format::new())?.set_cell_format(2, column, &format)
        })
    };
    let right = || Format::new().set_border_right(FormatBorder::Thin);
    let plain = bordered(0, Format::new());
    assert_eq!(messages(&all(), &bordered(0, right()), &bordered(2, right())), NOTHING);
    assert_eq!(messages(&all(), &plain, &bordered(1, right().set_background_color(0xFF))), NOTHING);
    assert_eq!(
        messages(&all(), &plain, &bordered(2, right())),
        ["S, C3: old border none; new border right thin 000000"]
    );
}
