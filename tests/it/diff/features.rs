//! Objects, settings, and what is compared only as it is stored.

use cellreplay::{Aspect, Diff, Difference, DifferenceKind};
use rust_xlsxwriter::{Chart, ChartType, FilterCondition, Note, Shape, XlsxError};

use super::accounting::with_replaced;
use super::reports::{NOTHING, all, book, bytes, compare, edited, messages, sheet};
use super::rich::report;
use crate::support::{Package, Sandbox, assert_has, between};

/// Each change in the report must be found under `aspect`, be told in these words, and bring no
/// other difference along.
#[track_caller]
fn assert_found(aspect: Aspect, changes: &[(&str, &str)]) {
    let old = report("");
    for (change, words) in changes {
        let new = report(change);
        let found = messages(&all(), &old, &new);
        assert!(!found.is_empty(), "{change}");
        assert_has(&found[0], words);
        assert_eq!(messages(&Diff::new().aspects(&[aspect]), &old, &new), found, "{change}");
        let rest = compare(&Diff::new().skip(&[aspect, Aspect::Other]), &old, &new);
        assert!(rest.passed() && rest.also_differing().contains(&aspect), "{change}: {rest}");
    }
}

#[test]
fn objects_are_compared_by_their_meaning() {
    assert_found(
        Aspect::Objects,
        &[
            ("chart kind", "Sales, A13:G27, chart: old kind column; new kind stacked column"),
            (
                "chart range",
                "old series 1 values Sales!$B$3:$B$6; new series 1 values Sales!$C$3:$C$6",
            ),
            ("chart title", r#"old title "Sales"; new title "Costs""#),
            ("axis title", r#"new title of the y axis "Dollars""#),
            ("chart place", "old at A13:G27 (360 by 216 points); new at A15:G29"),
            ("chart sheet", "Pie, chart: old series 1 values Costs!$B$2:$B$4"),
            ("logo", "Sales, G1:H1, picture: old content"),
            ("logo size", "new at G1:I1 (135 by"),
            ("no logo", "; new no picture"),
            ("picture in a cell", "Sales, A11, picture in the cell: old content"),
            ("text box", r#"shape: old text "Final"; new text "Draft""#),
            ("button", r#"Sales, G10, control: old macro "[0]!Send""#),
            ("link", r#"Sales, A10, link: old address "https://example.com/sales""#),
            ("inner link", "old address Costs!A1; new address Costs!B1"),
            ("comment", r#"Sales, B7, comment: old text "Excludes VAT"; new text "Includes VAT""#),
            ("sparkline range", "Sales, E3, sparkline: old data Sales!B3:D3; new data Sales!B3:C3"),
            ("sparkline kind", "old kind line; new kind column"),
            ("table style", "Costs, A1:B5, table Costs: old style TableStyleMedium9"),
            ("table buttons", "old filter buttons on; new filter buttons off"),
        ],
    );
    assert_eq!(
        messages(&all(), &report(""), &report("check box"))[0],
        "Sales, B9: old check box; new no check box"
    );
}

#[test]
fn settings_are_compared_by_their_meaning() {
    assert_found(
        Aspect::Settings,
        &[
            ("width", "Sales, A:A: old width 16.7; new width 4.7"),
            ("height", "Sales, 1:1: old height 30; new height 39.8"),
            ("panes", "Sales, panes: old frozen rows 1:2; new frozen rows 1:3"),
            ("gridlines", "Sales, view: old gridlines off; new gridlines on"),
            ("tab", "old tab color FF0000; new tab color 0000FF"),
            ("outline", "Sales, 6:6: old outline level 1; new outline level 0"),
            ("filter", r#"A2, filtered column: old criterion "North"; new criterion "South""#),
            ("protection", "old lock on sorting on; new lock on sorting off"),
            ("password", "Sales, protection: old password"),
            ("locked cell", "Sales, B3: old unlocked; new locked"),
            ("print area", "The print area of `Sales`: old =Sales!$A$1:$D$9; new =Sales!$A$1:$D$5"),
            ("header", r#"Sales, printing: old header "&CSales&R&P"; new header "&CDraft&R&P""#),
            ("paper", "old paper A4; new paper A3"),
            ("margins", "new margins 0.9, 0.4, 0.9 and 0.9 inches"),
            ("pages", "new pages tall 2"),
            ("orientation", "old orientation landscape; new orientation portrait"),
            ("page break", "page break: old at 12:12; new at 13:13"),
        ],
    );
}

#[test]
fn every_part_of_a_rule_or_a_format_counts() {
    assert_found(
        Aspect::Layout,
        &[
            (
                "order of rules",
                "Sales, B3:B6: old conditional format cellIs greaterThan 40: fill FF0000 first",
            ),
            ("stop", "FF0000, and no later rule"),
            ("data bar", " solid "),
            ("icons", "3Arrows reversed"),
            ("prompt", r#"with the prompt "Pick two""#),
            ("enforcement", "not enforced"),
        ],
    );
    assert_found(
        Aspect::Formats,
        &[
            ("diagonal", "new border bottom thin 000000, diagonal down hair 000000"),
            (
                "bold word",
                r#"Sales, A9: old fonts Calibri 11 for "Total" and Calibri 11 bold for "due""#,
            ),
        ],
    );
}

#[test]
fn the_rest_is_compared_as_it_is_stored() {
    assert_found(
        Aspect::Other,
        &[
            (
                "chart styling",
                r#"chart as stored in chartSpace/chart/legend/legendPos: old val="r"; new val="t""#,
            ),
            ("ignored error", "Sales, B7, as stored in ignoredError: "),
            ("title", r#"The workbook, as stored in title: old "Sales"; new "Draft""#),
        ],
    );
}

#[test]
fn everything_follows_its_cells_and_a_chart_gives_no_echo() {
    let old = report("");
    assert_eq!(messages(&all(), &old, &report("inserted row")), ["Sales, row 1 is inserted"]);
    assert_eq!(messages(&all(), &old, &report("cell")), ["Sales, B3: old 20; new 99"]);
    for harmless in ["author", "window"] {
        assert_eq!(messages(&all(), &old, &report(harmless)), NOTHING);
    }
}

#[test]
fn an_ignored_place_takes_its_objects_along() {
    for (change, place) in [
        ("comment", "Sales!B7"),
        ("logo", "Sales!1:1"),
        ("width", "Sales!A:A"),
        ("chart sheet", "Pie"),
    ] {
        assert_eq!(messages(&all().ignore(place), &report(""), &report(change)), NOTHING);
    }
}

fn with_part(kind: &str, content: &str) -> Vec<u8> {
    edited(&book(&[("S", "1")]), |book| {
        let link = format!(r#"<Relationship Id="new" Type="x/{kind}" Target="new.bin"/></Rel"#);
        book.replace("xl/_rels/workbook.xml.rels", "</Rel", &link);
        book.0.insert("xl/new.bin".into(), content.into());
    })
}

#[test]
fn macros_and_parts_of_no_known_kind_are_named() {
    let found = |old: &[u8], new: &[u8]| messages(&all(), old, new).join("\n");
    let (plain, macros) = (book(&[("S", "1")]), with_part("vbaProject", "a"));
    assert_eq!(found(&plain, &macros), "The workbook: old no macros; new macros");
    assert_has(&found(&macros, &with_part("vbaProject", "b")), "The workbook, macros as stored");
    assert_has(
        &found(&with_part("novelty", "a"), &with_part("novelty", "b")),
        "as stored in novelty",
    );
    let stray = edited(&plain, |book| drop(book.0.insert("notes.txt".into(), "a".into())));
    assert_has(&found(&plain, &stray), "old nothing; new <notes.txt><content>1 byte");
}

#[test]
fn the_default_margins_and_paper_of_any_program_are_harmless() {
    let printed = |setup: &str| {
        edited(&book(&[("S", "1")]), |book| {
            let margins =
                format!("<pageMargins{}/>", between(book.sheet("S"), "<pageMargins", "/>")[0]);
            book.replace_in_sheet("S", &margins, setup);
        })
    };
    let openpyxl =
        r#"<pageMargins left="0.75" right="0.75" top="1" bottom="1" header="0.5" footer="0.5"/>"#;
    let [a4, letter] = [9, 1]
        .map(|size| printed(&format!(r#"<pageSetup paperSize="{size}" orientation="portrait"/>"#)));
    for same in [&printed(openpyxl), &printed(""), &a4, &letter] {
        assert_eq!(messages(&all(), &book(&[("S", "1")]), same), NOTHING);
    }
    assert_eq!(messages(&all(), &a4, &letter), ["S, printing: old paper A4; new paper Letter"]);
    assert_eq!(
        messages(&all(), &a4, &printed(&openpyxl.replace("top=\"1", "top=\"0.75"))).len(),
        1
    );
}

#[test]
fn a_restyling_by_another_program_names_the_way_out() {
    let sandbox = Sandbox::new();
    let restyle =
        |book: &mut Package| book.replace_in_sheet("S", "</worksheet>", "<novelty/></worksheet>");
    sandbox.make("old.xlsx", &["S"], |_| ());
    sandbox.make("same.xlsx", &["S"], restyle);
    sandbox.edit("same.xlsx", "another.xlsx", |book| {
        book.replace("docProps/app.xml", "Microsoft Excel", "LibreOffice");
    });
    assert_eq!(
        sandbox.differs("diff old.xlsx same.xlsx"),
        "S, as stored: old nothing; new <novelty/>\n1 difference in 1 of 1 sheet\n"
    );
    let report = sandbox.differs("diff old.xlsx another.xlsx");
    assert_has(&report, "Two programs saved these files");
    assert_has(&report, "`--skip other`");
    assert_eq!(sandbox.json(1, "diff old.xlsx another.xlsx")["differences"][0]["kind"], "other");
    assert_has(&sandbox.ok("diff old.xlsx another.xlsx --skip other"), "not compared: other");
    sandbox.refuses(
        "diff old.xlsx another.xlsx --compare other --skip other",
        "name at least one aspect",
    );
    sandbox.refuses("diff old.xlsx another.xlsx --skip others", "did you mean `other`?");
}

#[test]
fn accepting_renews_a_snapshot_whose_chart_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("kept/report.xlsx", report(""));
    sandbox.write("made/report.xlsx", report("chart range"));
    sandbox.differs("test kept --from made");
    sandbox.ok("test kept --from made --skip objects");
    sandbox.ok("test kept --from made --accept");
    assert_eq!(sandbox.bytes("kept/report.xlsx"), sandbox.bytes("made/report.xlsx"));
}

#[test]
fn an_object_that_goes_behind_another_differs_and_a_mere_reordering_does_not() {
    for (column, count) in [(1, 1), (9, 0)] {
        let mut sheet = sheet("S", "1");
        for (text, column) in [("a", 0), ("b", column)] {
            sheet.insert_shape(0, column, &Shape::textbox().set_text(text)).unwrap();
        }
        let old = bytes([sheet]);
        let new = edited(&old, |book| {
            let (part, start, end) =
                ("xl/drawings/drawing1.xml", "<xdr:twoCellAnchor", "</xdr:twoCellAnchor>");
            let first = format!("{start}{}{end}", between(&book.0[part], start, end)[0]);
            book.replace(part, &first, "");
            book.replace(part, "</xdr:wsDr>", &format!("{first}</xdr:wsDr>"));
        });
        assert_eq!(messages(&all(), &old, &new).len(), count);
    }
}

#[test]
fn a_shape_within_a_group_of_the_older_drawing_counts() {
    let grouped = |style: &str| {
        let shapes = format!(r#"<v:group><v:shape style="{style}"/></v:group></xml>"#);
        with_replaced(&report(""), "xl/drawings/vmlDrawing1.vml", "</xml>", &shapes)
    };
    assert_eq!(messages(&all(), &grouped("left:5;width:7"), &grouped("left:5;width:9")).len(), 1);
}

#[test]
fn a_slight_change_of_size_is_taken_for_another_programs() {
    let scaled = |width: u32| {
        let mut sheet = sheet("S", "1");
        sheet.insert_shape(0, 0, &Shape::textbox().set_width(width)).unwrap();
        bytes([sheet])
    };
    let kinds = [201, 215, 300].map(|width| {
        compare(&all(), &scaled(200), &scaled(width)).differences().first().map(Difference::kind)
    });
    assert_eq!(kinds, [None, Some(DifferenceKind::Other), Some(DifferenceKind::Object)]);
}

#[test]
fn the_default_font_counts_even_if_no_cell_has_it() {
    let old = book(&[("S", "")]);
    let new = edited(&old, |book| {
        book.replace("xl/styles.xml", r#"<sz val="11"/>"#, r#"<sz val="20"/>"#);
    });
    assert_eq!(
        messages(&all(), &old, &new),
        ["The workbook, default style: old font Calibri 11; new font Calibri 20"]
    );
}

#[test]
fn objects_and_settings_follow_an_inserted_column_and_a_renamed_sheet() {
    let placed = |name: &str, left: u16| {
        let mut sheet = sheet(
            name,
            if left == 0 { "a | 1\nb | 2\nc | 3" } else { "x | a | 1\ny | b | 2\nz | c | 3" },
        );
        let mut chart = Chart::new(ChartType::Pie);
        chart.add_series().set_values((name, 0, left + 1, 2, left + 1));
        sheet.insert_chart(5, left + 3, &chart)?.insert_note(1, left, &Note::new("Late"))?;
        sheet
            .autofilter(0, left, 2, left + 1)?
            .filter_column(left, &FilterCondition::new().add_list_filter("b"))?;
        sheet.set_column_width(left + 1, 30)?.set_freeze_panes(0, left + 1)?.set_print_area(
            0,
            left,
            2,
            left + 1,
        )?;
        Ok::<_, XlsxError>(bytes([sheet]))
    };
    assert_eq!(
        messages(&all(), &placed("S", 0).unwrap(), &placed("T", 1).unwrap()),
        ["Sheet `S` is renamed to `T`", "T, column A is inserted"]
    );
}
