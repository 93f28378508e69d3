//! Making small reports, and comparing them in memory.

use cellreplay::{Diff, Input, Verdict};
use rust_xlsxwriter::{Formula, Workbook, Worksheet};

use crate::support::Package;

/// A sheet from lines of cells with `|` between them. `=A1 -> 5` is a formula and its result.
pub(super) fn sheet(name: &str, rows: &str) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (line, row) in rows.lines().zip(0..) {
        for (text, column) in line.split('|').map(str::trim).zip(0..) {
            let (formula, result) = text.split_once(" -> ").unwrap_or((text, "0"));
            match text.parse::<f64>() {
                _ if text.is_empty() => continue,
                Ok(number) => sheet.write(row, column, number),
                _ if text.starts_with('=') => {
                    sheet.write(row, column, Formula::new(formula).set_result(result))
                }
                _ => sheet.write(row, column, text),
            }
            .unwrap();
        }
    }
    sheet
}

/// A workbook as a library writes it: it asks to be calculated when it is opened.
pub(super) fn bytes(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.worksheets_mut().extend(sheets);
    workbook.save_to_buffer().unwrap()
}

pub(super) fn book(sheets: &[(&str, &str)]) -> Vec<u8> {
    bytes(sheets.iter().map(|(name, rows)| sheet(name, rows)))
}

pub(super) fn edited(book: &[u8], edit: impl FnOnce(&mut Package)) -> Vec<u8> {
    let mut package = Package::of(book);
    edit(&mut package);
    package.to_bytes()
}

/// The workbook as a spreadsheet program saves it, with results that can be trusted.
pub(super) fn calculated(book: &[u8]) -> Vec<u8> {
    edited(book, |package| package.replace("xl/workbook.xml", r#"fullCalcOnLoad="1""#, ""))
}

pub(super) fn all() -> Diff {
    Diff::new()
}

pub(super) fn compare(diff: &Diff, old: &[u8], new: &[u8]) -> Verdict {
    diff.compare(Input::bytes("old.xlsx", old), Input::bytes("new.xlsx", new)).unwrap()
}

pub(super) fn messages(diff: &Diff, old: &[u8], new: &[u8]) -> Vec<String> {
    compare(diff, old, new).differences().iter().map(ToString::to_string).collect()
}

/// All that differs between two sheets named `S`.
pub(super) fn between(old: &str, new: &str) -> Vec<String> {
    messages(&all(), &book(&[("S", old)]), &book(&[("S", new)]))
}

pub(super) const NOTHING: [&str; 0] = [];
