//! Reading any workbook, and refusing what is none.

use rust_xlsxwriter::{
    Chart, ChartType, ConditionalFormatCell, ConditionalFormatCellRule, DataValidation,
    DataValidationRule, Format, FormatAlign, FormatBorder, Table, Workbook,
};

use crate::support::{GRADIENT, NO_FILL, PATTERN, Package, Sandbox, project, solid};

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
fn a_cell_with_no_style_in_a_filled_column_has_no_fill() {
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
    assert_eq!(sandbox.ok("show new.xlsx --cells --range A1:A2"), "S\tA2\t-\t2\n");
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

fn with_fault(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("book.xlsx", std::fs::read(project(&format!("tests/data/reader/{name}"))).unwrap());
    sandbox
}

#[test]
fn unusual_ways_to_store_a_workbook_are_read() {
    for (name, cells) in [
        ("module-sheet.xlsx", "S\tA1\tFF0000\t\n"),
        ("extension-in-cell.xlsx", "S\tA1\tFF0000\t1\n"),
        ("utf16.xlsx", "S\tA1\tFF0000\t\n"),
        ("renamed-styles-part.xlsx", "S\tA1\tFF0000\ta\n"),
        ("alternate-style.xlsx", "S\tA1\tFF0000\t\nS\tB1\t0000FF\t\n"),
        ("tint.xlsx", "S\tA1\tF8EFF0\t\n"),
    ] {
        assert_eq!(with_fault(name).ok("show book.xlsx --cells"), cells, "{name}");
    }
}

#[test]
fn every_part_is_found_through_its_relationship() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --range ..3 -o game.xlsx");
    sandbox.edit("game.xlsx", "moved.xlsx", |book| {
        for name in ["sharedStrings.xml", "styles.xml", "theme/theme1.xml", "worksheets/sheet3.xml"]
        {
            let part = book.0.remove(&format!("xl/{name}")).unwrap();
            book.0.insert(format!("far away/{name}"), part);
            book.replace("xl/_rels/workbook.xml.rels", name, &format!("../far%20away/{name}"));
        }
    });
    assert_eq!(sandbox.ok("show moved.xlsx --git"), sandbox.ok("show game.xlsx --git"));
    sandbox.ok("verify moved.xlsx");
}

#[test]
fn one_branch_of_alternate_content_among_cells_counts() {
    let shown = cells("", |book| {
        book.edit_row("S", 1, |_| {
            r#"<mc:AlternateContent><mc:Choice Requires="other"><c><v>1</v></c></mc:Choice>
            <mc:Fallback><c><v>2</v></c></mc:Fallback></mc:AlternateContent><c><v>3</v></c>"#
                .into()
        });
    });
    assert_eq!(shown, "S\tA1\t-\t2\nS\tB1\t-\t3\n");
}

#[test]
fn a_script_whose_rows_are_out_of_order_is_refused() {
    with_fault("script-rows-out-of-order.xlsx")
        .refuses("verify book.xlsx", "book.xlsx[Script]:20:1: unknown input");
}

#[test]
fn git_sees_types_and_formulas_with_shared_ones_expanded() {
    let sandbox = Sandbox::new();
    sandbox.make("book.xlsx", &["S"], |book| {
        book.replace("xl/workbook.xml", r#" fullCalcOnLoad="1""#, "");
        book.edit_row("S", 1, |_| {
            r#"<c><v>1</v></c><c t="inlineStr"><is><t>1</t></is></c>
            <c><f t="shared" si="0" ref="C1:D1">A1+$A1&amp;'Q1 A1'!A1&amp;"it's A1"</f><v>2</v></c>
            <c><f t="shared" si="0"/><v></v></c>"#
                .into()
        });
    });
    assert_eq!(
        sandbox.ok("show book.xlsx --git"),
        "S\tA:XFD\t-\t\tsheet in Calibri 11\nS\tA1\t-\t1\nS\tB1\t-\t\"1\"\n\
         S\tC1\t-\t2\t=A1+$A1&'Q1 A1'!A1&\"it's A1\"\n\
         S\tD1\t-\t\t=B1+$A1&'Q1 A1'!B1&\"it's A1\" (not calculated)\n"
    );
}

#[test]
fn each_cell_of_an_array_has_its_formula() {
    let sandbox = Sandbox::new();
    sandbox.make("book.xlsx", &["S"], |book| {
        let cells = r#"<c><f t="array" ref="A1:B1">C1:D1</f><v>0</v></c><c><v>0</v></c>"#;
        book.edit_row("S", 1, |_| cells.into());
    });
    let shown = sandbox.ok("show book.xlsx --git");
    assert!(shown.ends_with("S\tB1\t-\t0\t={C1:D1} (not calculated)\n"), "{shown}");
}

/// A workbook with one of each thing that can format, hide or cover a cell.
pub(crate) fn formatted_workbook() -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("S")?.set_right_to_left(true);
    let format = Format::new().set_num_format("0%").set_bold().set_align(FormatAlign::Center);
    sheet.write_with_format(0, 0, 0.5, &format.set_border_top(FormatBorder::Thin))?;
    sheet.merge_range(1, 0, 1, 1, "", &Format::new())?;
    sheet.set_row_hidden(2)?.set_column_width(25, 0.1)?;
    let red = Format::new().set_background_color(0xFF0000);
    let rule = ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::LessThan(0));
    sheet.add_conditional_format(0, 0, 9, 0, &rule.set_format(red))?;
    let digits = DataValidation::new().allow_whole_number(DataValidationRule::Between(0, 9));
    sheet.add_data_validation(4, 0, 4, 0, &digits)?;
    sheet.add_table(5, 0, 7, 1, &Table::new().set_header_row(false))?;
    let mut chart = Chart::new(ChartType::Bar);
    chart.set_width(128).set_height(50).add_series().set_values("S!$A$1:$A$2");
    sheet.insert_chart(9, 3, &chart)?;
    workbook.save_to_buffer()
}

#[test]
fn git_sees_formats_and_layout() {
    let sandbox = Sandbox::new();
    sandbox.write("book.xlsx", formatted_workbook().unwrap());
    assert_eq!(
        sandbox.ok("show book.xlsx --git").replace("\t-\t\t", " ").lines().collect::<Vec<_>>(),
        [
            "S\tA:XFD sheet in Calibri 11",
            "S\tA:XFD right to left",
            "S\tZ:Z hidden",
            "S\t3:3 hidden",
            "S\tA2:B2 merged",
            "S\tD10:E12 chart",
            "S\tA1:A10 conditional format cellIs lessThan 0: fill FF0000",
            "S\tA5 validation whole between 0 and 9",
            "S\tA6:B8 table Table1 in TableStyleMedium9",
            "S\tA1\t-\t0.5\tnumber format 0%\tfont Calibri 11 bold\tborder top thin 000000\taligned center",
        ]
    );
}

#[test]
fn git_gets_a_line_for_a_file_that_is_no_workbook_and_none_for_an_empty_one() {
    let sandbox = Sandbox::new();
    let shown = |bytes: &str| {
        sandbox.write("bad.xlsx", bytes);
        sandbox.ok("show bad.xlsx --git")
    };
    assert_eq!(shown(""), "");
    assert!(shown("PK cut").starts_with("unreadable (6 bytes, checksum "));
    assert_ne!(shown("PK cut"), shown("PK cat"));
    sandbox.refuses("show absent.xlsx --git", "absent.xlsx");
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
            "this OpenDocument file is not a spreadsheet",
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
        let rows: Vec<_> = (1..=275_001)
            .map(|row| format!("<row r=\"{row}\">{}</row>", "<c/>".repeat(40)))
            .collect();
        book.replace_in_sheet(
            "S",
            "<sheetData/>",
            &format!("<sheetData>{}</sheetData>", rows.concat()),
        );
    });
    sandbox
        .refuses("show cells.xlsx --cells", "sheet `S`: more than the limit of 11,000,000 cells");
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

#[test]
fn a_target_may_go_up_and_down_again() {
    let shown = cells("", |book| {
        book.set_cell("S", "A1", NO_FILL, "1");
        book.replace("xl/_rels/workbook.xml.rels", "worksheets/", "./theme/../worksheets/");
    });
    assert_eq!(shown, "S\tA1\t-\t1\n");
}

#[test]
fn spaces_at_the_ends_of_a_text_count_wherever_that_is_said() {
    for element in ["worksheet", "sheetData", "row", "c", "is", "t", "v"] {
        let shown = cells("", |book| {
            book.edit_row("S", 1, |_| r#"<c t="inlineStr"><v/><is><t> a </t></is></c>"#.into());
            let sheet = book.sheet("S");
            let mut tags = [' ', '>', '/'].into_iter().map(|end| format!("<{element}{end}"));
            let tag = tags.find(|tag| sheet.contains(tag)).unwrap();
            let said = tag.replace(element, &format!(r#"{element} xml:space="preserve""#));
            book.replace_in_sheet("S", &tag, &said);
        });
        assert_eq!(shown, format!("S\tA1\t-\t{}\n", if element == "v" { "a" } else { " a " }));
    }
}
