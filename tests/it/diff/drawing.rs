//! The workbook of `diff -o`.

use std::collections::HashMap;

use rust_xlsxwriter::{ExcelDateTime, Format};

use super::reports::{book, bytes, sheet};
use super::two_games;
use crate::excel::rules::faults;
use crate::support::{Sandbox, between};

fn drawn(old: Vec<u8>, new: Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old.xlsx", old);
    sandbox.write("new.xlsx", new);
    sandbox.differs("diff old.xlsx new.xlsx --compare all -o diff.xlsx");
    assert_eq!(faults(&sandbox.package("diff.xlsx")), [""; 0]);
    sandbox
}

/// The fill and text of the cell that each link on the list leads to.
fn linked_cells(sandbox: &Sandbox) -> Vec<String> {
    let listing = sandbox.ok("show diff.xlsx --cells");
    let cells = listing.lines().map(|line| line.splitn(3, '\t').collect::<Vec<_>>());
    let cells: HashMap<String, &str> =
        cells.map(|it| (format!("'{}'!{}", it[0], it[1]), it[2])).collect();
    let package = sandbox.package("diff.xlsx");
    let targets = between(package.sheet("Differences"), "location=\"", "\"");
    targets.iter().map(|target| cells.get(*target).unwrap_or(&"").to_string()).collect()
}

#[test]
fn every_difference_of_a_long_wide_table_is_drawn_whole_and_linked() {
    let [old, new] = [1, 2].map(|day| {
        let row =
            |row| (0..30).map(|column| format!("r{row}c{column}")).collect::<Vec<_>>().join("|");
        let rows = (0..400).filter(|&number| day == 1 || number != 300).map(row);
        let mut sheet = sheet("S", &rows.collect::<Vec<_>>().join("\n"));
        let date = ExcelDateTime::from_ymd(2026, 3, day).unwrap();
        sheet
            .write_with_format(149, 25, date, &Format::new().set_num_format("yyyy-mm-dd"))
            .unwrap();
        sheet.write(2, 1, day).unwrap();
        bytes([sheet])
    });
    let sandbox = drawn(old, new);
    assert_eq!(linked_cells(&sandbox), ["FEF3C7\t2", "FEF3C7\t2026-03-02", "FEE2E2\tr300c0"]);
    let cells = sandbox.ok("show diff.xlsx --cells --sheet S");
    for (text, count) in [("2026-03-01", 1), ("r0c25", 2), ("r149c0", 2), ("r200c0", 0)] {
        assert_eq!(cells.matches(&format!("\t{text}\n")).count(), count, "{text}");
    }
}

#[test]
fn more_differences_are_drawn_than_are_listed_in_json() {
    let [old, new] = [0, 5_000].map(|start| {
        let rows = (0..1_200).map(|row| format!("item {row} | {}", start + row));
        book(&[("S", &rows.collect::<Vec<_>>().join("\n"))])
    });
    let sandbox = drawn(old, new);
    let linked = linked_cells(&sandbox);
    assert_eq!((linked.len(), &*linked[1_199]), (1_200, "FEF3C7\t6199"));
    let json = sandbox.json(1, "diff old.xlsx new.xlsx -o diff.xlsx");
    assert_eq!(json["differences"].as_array().unwrap().len(), 1_000);
}

#[test]
fn each_difference_of_a_game_links_to_its_cell() {
    let sandbox =
        two_games("game: tetris\npieces: I\nleft down", "game: tetris\npieces: I\nright down");
    sandbox.differs("diff old.xlsx new.xlsx -o diff.xlsx");
    let of_a_frame = ["", "", "FF0000\t", "FF0000\t"];
    assert_eq!(linked_cells(&sandbox), [of_a_frame, of_a_frame].concat());
}

#[test]
fn sheets_get_names_that_excel_allows_and_text_stays_within_its_limit() {
    let names = ["Histor_", "differences", "it's a very long name, 31 chars"];
    let [old, new] = ["a", "b"].map(|letter| {
        let text = letter.repeat(32_767);
        let book = book(&names.map(|name| (name, &*text)));
        super::reports::edited(&book, |book| book.replace("xl/workbook.xml", "Histor_", "History"))
    });
    let package = drawn(old, new).package("diff.xlsx");
    assert_eq!(package.sheet_names(), ["Differences", "History (2)", "differences (2)", names[2]]);
}

#[test]
fn pictures_of_many_colors_stay_within_excels_formats() {
    let [old, new] = [0, 1].map(|side| {
        bytes((0..9).map(|number| {
            let mut sheet = sheet(&format!("Picture {number}"), "");
            for pixel in 0..64 * 64 {
                let color = (number * 4_096 + pixel) * 401
                    + 1
                    + side * u32::from(pixel % 50 == 0) * 64
                    + side;
                let format = Format::new().set_background_color(color);
                sheet.write_blank(pixel / 64, u16::try_from(pixel % 64).unwrap(), &format).unwrap();
            }
            sheet
        }))
    });
    assert_eq!(drawn(old, new).package("diff.xlsx").sheet_names().len(), 10);
}

#[test]
fn a_comparison_that_is_cancelled_writes_nothing() {
    struct Cancelled;
    impl cellreplay::Progress for Cancelled {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let sandbox = Sandbox::new();
    sandbox.make("a.xlsx", &["S"], |_| {});
    let diff = cellreplay::Diff::new().output(sandbox.path("out.xlsx")).progress(Cancelled);
    let error = diff.compare(sandbox.path("a.xlsx"), sandbox.path("a.xlsx")).unwrap_err();
    assert_eq!(error.kind(), cellreplay::ErrorKind::Cancelled);
    assert_eq!(sandbox.files(), ["a.xlsx"]);
}
