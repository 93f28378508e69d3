//! Comparing two large tables.

use std::path::Path;

use rust_xlsxwriter::{Workbook, XlsxError};

use crate::measure::{cellreplay, judge, megabytes, python, race, seconds};

pub(crate) const ROWS: u64 = 100_000;
const DIFF: &str = "diff old.xlsx new.xlsx";

/// Gives each row of the old and the new table as a number, from which its cells are made. Neither
/// has more than `rows`, as a million rows of ten cells are just within the limit of a sheet.
type Case = fn(rows: u64) -> [Vec<u64>; 2];

pub(crate) fn one_row_inserted(rows: u64) -> [Vec<u64>; 2] {
    [(0..rows).filter(|&row| row != rows / 2).collect(), (0..rows).collect()]
}

fn every_row_differs(rows: u64) -> [Vec<u64>; 2] {
    [(0..rows).collect(), (rows..2 * rows).collect()]
}

/// With another row near each end of the new table, so that equal ends don't settle it.
fn all_rows_alike(rows: u64) -> [Vec<u64>; 2] {
    let new = (0..rows).map(|row| u64::from(row == 5 || row == rows - 5));
    [vec![0; rows as usize - 1], new.collect()]
}

fn rows_shuffled(rows: u64) -> [Vec<u64>; 2] {
    [(0..rows).collect(), (0..rows).map(|row| row * 7_919 % rows).collect()]
}

/// Ten columns: a name that no other row has, two words, and seven numbers.
fn write_table(path: &Path, rows: &[u64]) -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (&number, row) in rows.iter().zip(0..) {
        let scrambled = |column: u16| {
            (number + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_pow(u32::from(column) + 1)
                >> 40
        };
        sheet.write(row, 0, format!("Order {number}"))?;
        sheet.write(row, 1, ["North", "South", "East", "West"][scrambled(1) as usize % 4])?;
        sheet.write(row, 2, format!("Customer {}", scrambled(2) % 500))?;
        for column in 3..10 {
            sheet.write(row, column, (scrambled(column) % 1_000_000) as f64 / 100.0)?;
        }
    }
    workbook.save(path)
}

pub(crate) fn write_case(folder: &Path, case: Case, rows: u64) {
    for (name, rows) in ["old.xlsx", "new.xlsx"].into_iter().zip(case(rows)) {
        write_table(&folder.join(name), &rows).expect("a workbook");
    }
}

pub(crate) fn diff(folder: &Path) {
    write_case(folder, one_row_inserted, ROWS);
    assert!(cellreplay(folder, DIFF).ends_with("\n1 difference in 1 of 1 sheet\n"));
    let calamine = || {
        let report = python(folder, "read_tables.py", "old.xlsx new.xlsx");
        assert_eq!(report[1] as u64, 2 * ROWS - 1, "python-calamine must read every row");
        report[0]
    };
    let [ours, theirs] = race(5, [&|| seconds(|| cellreplay(folder, DIFF)), &calamine]);
    println!("100,000 rows: diff {ours:.2} s, python-calamine reads both in {theirs:.2} s");
    judge("times the time of python-calamine", ours / theirs, "0.6 or less", ours <= 0.6 * theirs);
    let size = megabytes(folder, DIFF);
    judge("MB", size, "150 or less", size <= 150.0);

    let cases: [(&str, Case); 4] = [
        ("one row inserted", one_row_inserted),
        ("every row differs", every_row_differs),
        ("all rows alike", all_rows_alike),
        ("rows shuffled", rows_shuffled),
    ];
    for (name, case) in cases {
        let [short, long] = [ROWS, 10 * ROWS].map(|rows| {
            let own = tempfile::tempdir_in(folder).expect("a folder");
            write_case(own.path(), case, rows);
            own
        });
        let time = |folder: &Path| seconds(|| cellreplay(folder, DIFF));
        let times = race(3, [&|| time(short.path()), &|| time(long.path())]);
        println!("{name}, 100,000 and 1,000,000 rows: {times:.2?} s");
        judge("times the time", times[1] / times[0], "12 or less", times[1] / times[0] <= 12.0);
    }
}

pub(crate) fn key(folder: &Path) {
    write_case(folder, rows_shuffled, ROWS);
    std::fs::copy(folder.join("old.xlsx"), folder.join("same.xlsx")).expect("a copy");
    let (by_key, unshuffled) = ("diff old.xlsx new.xlsx --key A", "diff old.xlsx same.xlsx");
    assert_eq!(cellreplay(folder, by_key), "1 sheet matches\n");
    let time = |arguments| seconds(|| cellreplay(folder, arguments));
    let [keyed, plain] = race(7, [&|| time(by_key), &|| time(unshuffled)]);
    println!("100,000 rows: shuffled with --key {keyed:.2} s, unshuffled {plain:.2} s");
    judge("times the time", keyed / plain, "2 or less", keyed <= 2.0 * plain);
}
