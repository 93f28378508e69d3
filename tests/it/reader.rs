//! Reading any workbook, and refusing what is none.

use crate::support::{GRADIENT, NO_FILL, PATTERN, Package, Sandbox, solid};

fn cells(flags: &str, edit: impl FnOnce(&mut Package)) -> String {
    let sandbox = Sandbox::new();
    sandbox.make("book.xlsm", &["S"], edit);
    sandbox.ok(&format!("show book.xlsm --cells {flags}"))
}

#[test]
fn each_cell_with_a_fill_or_a_value_is_a_line() {
    let shown = cells("", |book| {
        book.set_cell("S", "A1", &solid("123456"), "");
        book.set_cell("S", "B1", NO_FILL, "");
        book.set_cell("S", "C1", PATTERN, "1.5");
        book.set_cell("S", "A2", GRADIENT, "a\tb\nc\\d");
    });
    assert_eq!(shown, "S\tA1\t123456\t\nS\tC1\t*\t1.5\nS\tA2\t*\ta\\tb\\nc\\\\d\n");
}

#[test]
fn a_cells_own_style_beats_its_rows_which_beats_its_columns() {
    let shown = cells("--range A1:B3", |book| {
        let [column, row] = ["0000AA", "00BB00"].map(|color| book.add_style(&solid(color)));
        let xml = format!(
            r#"<cols><col min="1" max="1" style="{column}"/></cols><sheetData>
            <row r="2" s="{row}" customFormat="1"/><row r="3" s="{row}" customFormat="1"><c r="A3" s="0"/></row>
            </sheetData>"#
        );
        book.replace_in_sheet("S", "<sheetData/>", &xml);
    });
    assert_eq!(shown, "S\tA1\t0000AA\t\nS\tA2\t00BB00\t\nS\tB2\t00BB00\t\nS\tB3\t00BB00\t\n");
}

#[test]
fn a_cell_with_no_style_in_a_filled_column_is_cleared_and_if_empty_is_listed_as_libreoffice_shows_it()
 {
    let sandbox = Sandbox::new();
    sandbox.make("old.xlsx", &["S"], |book| {
        let style = book.add_style(&solid("0000AA"));
        let column = format!(r#"<cols><col min="1" max="1" style="{style}"/></cols><sheetData"#);
        book.replace_in_sheet("S", "<sheetData", &column);
    });
    sandbox.edit("old.xlsx", "new.xlsx", |book| {
        book.edit_row("S", 1, |_| r#"<c r="A1"/>"#.into());
        book.edit_row("S", 2, |_| r#"<c r="A2"><v>2</v></c>"#.into());
    });
    assert_eq!(sandbox.ok("show new.xlsx --cells --range A1:A2"), "S\tA1\t0000AA\t\nS\tA2\t-\t2\n");
    assert!(
        sandbox
            .differs("diff old.xlsx new.xlsx")
            .starts_with("S, A1: old fill 0000AA; new no fill")
    );
}

#[test]
fn a_workbooks_own_palette_counts() {
    let shown = cells("", |book| {
        book.set_cell(
            "S",
            "A1",
            r#"<patternFill patternType="solid"><fgColor indexed="1"/></patternFill>"#,
            "",
        );
        let palette = r#"<colors><indexedColors><rgbColor rgb="ff000000"/><rgbColor rgb="ffabcdef"/></indexedColors></colors></styleSheet>"#;
        book.replace("xl/styles.xml", "</styleSheet>", palette);
    });
    assert_eq!(shown, "S\tA1\tABCDEF\t\n");
}

#[test]
fn a_wrong_sheet_or_range_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.make("book.xlsx", &["Costs"], |_| ());
    sandbox.refuses("show book.xlsx --cells --sheet Cost", "did you mean `Costs`?");
    sandbox.refuses("show book.xlsx --cells --range A0", "is not a range");
    sandbox.refuses("show book.xlsx", "`show --cells` and `diff` read any workbook");
}

fn zip_of(parts: &[(&str, &str)]) -> Vec<u8> {
    Package(parts.iter().map(|&(name, text)| (name.into(), text.into())).collect()).to_bytes()
}

#[test]
fn a_file_that_is_no_workbook_gets_its_name_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --frames last -o game.xlsx");
    let whole = sandbox.bytes("game.xlsx");
    sandbox.edit("game.xlsx", "newer.xlsx", |book| book.replace_text("format: 1", "format: 2"));
    let compound_file = [&[0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1][..], &[0; 600]].concat();
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (whole[..whole.len() / 2].to_vec(), "the workbook is damaged or cut short"),
        (b"a,b\n1,2\n".to_vec(), "this is not an .xlsx workbook"),
        (compound_file, "this is an old .xls file or an encrypted one; save it as .xlsx"),
        (
            zip_of(&[("mimetype", ""), ("content.xml", "")]),
            "this is an OpenDocument (.ods) file; save it as .xlsx",
        ),
        (zip_of(&[("readme.txt", "")]), "this is a zip file, but not an .xlsx workbook"),
        (sandbox.bytes("newer.xlsx"), "sheet `Script`: format 2 is from a newer cellreplay"),
    ] {
        sandbox.write("bad.xlsx", bytes);
        for command in [
            "verify bad.xlsx",
            "show bad.xlsx",
            "diff game.xlsx bad.xlsx",
            "convert bad.xlsx -o a.gif",
        ] {
            sandbox.refuses(command, &format!("bad.xlsx: {cause}"));
        }
    }
}

#[test]
fn a_workbook_past_the_limits_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.make("packed.xlsx", &["S"], |book| {
        book.replace_in_sheet("S", "<sheetData/>", &" ".repeat(17 << 20));
    });
    sandbox.refuses("show packed.xlsx --cells", "past the limit of 300 times its packed size");

    sandbox.make("sheets.xlsx", &["S"], |book| {
        let sheets = "<sheet name=\"S\" r:id=\"rId1\"/>".repeat(10_000);
        book.replace("xl/workbook.xml", "</sheets>", &format!("{sheets}</sheets>"));
    });
    sandbox.refuses("show sheets.xlsx --cells", "more than the limit of 10,000 sheets");

    sandbox.make("styles.xlsx", &["S"], |book| {
        book.replace(
            "xl/styles.xml",
            "</cellXfs>",
            &format!("{}</cellXfs>", "<xf/>".repeat(500_000)),
        );
    });
    sandbox.refuses("show styles.xlsx --cells", "more than the limit of 500,000 styles");

    sandbox.make("cells.xlsx", &["S"], |book| {
        let rows: Vec<_> = (1..=250_001)
            .map(|row| format!("<row r=\"{row}\">{}</row>", "<c/>".repeat(40)))
            .collect();
        book.replace_in_sheet(
            "S",
            "<sheetData/>",
            &format!("<sheetData>{}</sheetData>", rows.concat()),
        );
    });
    sandbox
        .refuses("show cells.xlsx --cells", "sheet `S`: more than the limit of 10,000,000 cells");
}

#[test]
fn a_stated_size_is_neither_exceeded_nor_trusted() {
    let sandbox = Sandbox::new();
    let bytes = Package::blank(&["S"]).to_bytes();
    let name = b"xl/worksheets/sheet1.xml";
    // In the zip file's directory, the unpacked size is 22 bytes before the name.
    let size_at = bytes.windows(name.len()).rposition(|window| window == name).unwrap() - 22;
    for (size, cause) in [(2 << 30, "more than the limit of 1024 MiB"), (10_u32, "damaged")] {
        let mut lying = bytes.clone();
        lying[size_at..size_at + 4].copy_from_slice(&size.to_le_bytes());
        sandbox.write("lying.xlsx", lying);
        sandbox.refuses("show lying.xlsx --cells", cause);
    }
}
