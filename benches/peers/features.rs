//! How the time of a comparison grows with what a sheet has beside its cells.

use std::path::Path;

use rust_xlsxwriter::{
    ConditionalFormatFormula, Format, Note, Url, Workbook, Worksheet, XlsxError,
};

use crate::measure::{cellreplay, judge, race, seconds};

/// Gives a sheet `count` of something. The old `side`, which is 0, and the new one differ in each.
type Case = fn(&mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError>;

fn fill(color: u32) -> Format {
    Format::new().set_background_color(color.wrapping_mul(40_503) & 0xFF_FFFF)
}

fn rules_on_one_range(sheet: &mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError> {
    (0..count).try_for_each(|number| {
        let rule = ConditionalFormatFormula::new().set_rule(&*format!("=A1={}", 2 * number + side));
        sheet.add_conditional_format(0, 0, 9, 0, &rule.set_format(fill(1))).map(drop)
    })
}

fn one_rule_in_pieces(sheet: &mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError> {
    let pieces: Vec<String> = (0..count).map(|number| format!("A{}", 2 * number + 1)).collect();
    let rule = ConditionalFormatFormula::new().set_rule("=B1>0").set_format(fill(side + 1));
    sheet.add_conditional_format(0, 0, 0, 0, &rule.set_multi_range(pieces.join(" "))).map(drop)
}

fn merges_beside_a_tall_one(sheet: &mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError> {
    sheet.merge_range(0, 3, count, 3, "tall", &fill(1))?;
    (0..count)
        .try_for_each(|row| sheet.merge_range(row, 0, row, 1, "wide", &fill(side + 1)).map(drop))
}

fn styled_rows_and_columns(sheet: &mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError> {
    for column in 0..count / 20 {
        sheet.set_column_format(column as u16, &fill(column + side))?;
    }
    (0..count).try_for_each(|row| sheet.set_row_format(row, &fill(row)).map(drop))
}

fn links(sheet: &mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError> {
    (0..count).try_for_each(|row| {
        let link = Url::new(format!("https://example.com/{side}/{row}")).set_text(row.to_string());
        sheet.write(row, 0, link).map(drop)
    })
}

fn comments(sheet: &mut Worksheet, count: u32, side: u32) -> Result<(), XlsxError> {
    (0..count).try_for_each(|row| {
        sheet.insert_note(row, 0, &Note::new(format!("{side} {row}"))).map(drop)
    })
}

/// Whether the last of 100 cells is in row 100, or far below.
fn blank_rows(sheet: &mut Worksheet, last: u32, side: u32) -> Result<(), XlsxError> {
    sheet.write_column(0, 0, 1..100)?.write(last, 0, side).map(drop)
}

/// The seconds that the case takes with each of these counts.
fn times(folder: &Path, case: Case, counts: [u32; 2], sheets: usize) -> [f64; 2] {
    let [small, large] = counts.map(|count| {
        let own = tempfile::tempdir_in(folder).expect("a folder");
        for (name, side) in [("old.xlsx", 0), ("new.xlsx", 1)] {
            let mut workbook = Workbook::new();
            for _ in 0..sheets {
                case(workbook.add_worksheet(), count, side).expect("a sheet");
            }
            workbook.save(own.path().join(name)).expect("a workbook");
        }
        own
    });
    let time = |folder: &Path| {
        seconds(|| assert!(cellreplay(folder, "diff old.xlsx new.xlsx").contains(" difference")))
    };
    race(5, [&|| time(small.path()), &|| time(large.path())])
}

pub(crate) fn diff(folder: &Path) {
    let cases: [(&str, Case); 6] = [
        ("rules on one range", rules_on_one_range),
        ("pieces of one rule", one_rule_in_pieces),
        ("merges beside a tall one", merges_beside_a_tall_one),
        ("styled rows, and a twentieth as many columns", styled_rows_and_columns),
        ("links", links),
        ("comments", comments),
    ];
    for (name, case) in cases {
        let [few, many] = times(folder, case, [5_000, 50_000], 1);
        println!("5,000 and 50,000 {name}: {few:.3} and {many:.3} s");
        judge("times the time", many / few, "12 or less", many / few <= 12.0);
    }
    let [near, far] = times(folder, blank_rows, [99, 1_048_575], 100);
    println!("100 sheets that end in row 100 and in row 1,048,576: {near:.3} and {far:.3} s");
    judge("times the time", far / near, "1.5 or less", far / near <= 1.5);
}
