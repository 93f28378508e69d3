//! Spreadsheets in the Open Document Format are read wherever .xlsx files are.

use crate::support::{NO_FILL, Package, Sandbox, assert_has, project, solid};

const CONTENT: &str = "content.xml";

fn document(styles: &str, tables: &str) -> Package {
    let content = format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>\
         <office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    Package([("mimetype".into(), String::new()), (CONTENT.into(), content)].into())
}

/// A file with the sheet `S`, whose only cell has these attributes and this text.
pub(crate) fn one_cell(attributes: &str, text: &str) -> Vec<u8> {
    let cell = format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>");
    let table = format!(
        r#"<table:table table:name="S"><table:table-row>{cell}</table:table-row></table:table>"#
    );
    document("", &table).to_bytes()
}

/// A sheet with each kind of value, a filled column and a filled row, as LibreOffice stores them.
pub(crate) fn report() -> Package {
    let styles = r##"<style:style style:name="red" style:family="table-cell"><style:table-cell-properties fo:background-color="#ff0000"/></style:style>
        <style:style style:name="child" style:family="table-cell" style:parent-style-name="red"/>"##;
    let table = r#"<table:table table:name="S">
        <table:shapes><draw:frame svg:x="100pt" svg:y="0pt" svg:width="20pt" svg:height="20pt"><draw:image/></draw:frame></table:shapes>
        <table:table-column table:number-columns-repeated="4"/><table:table-column table:default-cell-style-name="red"/>
        <table:table-row>
          <table:table-cell office:value-type="percentage" office:value="0.5" table:number-columns-repeated="2"><text:p>50%</text:p></table:table-cell>
          <table:table-cell table:style-name="child" table:formula="of:=SUM([.A1:.B1];0)" office:value-type="float" office:value="1"/>
        </table:table-row>
        <table:table-row-group><table:table-row table:visibility="collapse">
          <table:table-cell office:value-type="string" table:number-columns-spanned="2"><office:annotation><text:p>no</text:p></office:annotation><text:p>a<text:s text:c="2"/><text:span>b</text:span> &amp;</text:p><text:p>c</text:p></table:table-cell>
          <table:covered-table-cell/>
          <table:table-cell office:value-type="date" office:date-value="2026-01-31T08:00:00"/>
          <table:table-cell office:value-type="time" office:time-value="PT12H30M00S"/>
        </table:table-row></table:table-row-group>
        <table:table-row><table:table-cell office:value-type="boolean" office:boolean-value="true"/>
          <table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>
        </table:table-row>
        <table:table-row><table:table-cell table:style-name="red" table:number-columns-repeated="16384"/></table:table-row>
        <table:table-row table:number-rows-repeated="1048572"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
        </table:table>"#;
    document(styles, table)
}

#[test]
fn values_fills_and_formulas_are_read_as_from_xlsx() {
    let sandbox = Sandbox::new();
    sandbox.write("report.ods", report().to_bytes());
    assert_eq!(
        sandbox.ok("show report.ods --cells").lines().collect::<Vec<_>>(),
        [
            "S\tE:E\tFF0000\t",
            "S\t4:4\tFF0000\t",
            "S\tA1\t-\t0.5",
            "S\tB1\t-\t0.5",
            "S\tC1\tFF0000\t1",
            "S\tA2\t-\ta  b &\\nc",
            "S\tC2\t-\t2026-01-31 08:00:00",
            "S\tD2\t-\t12:30:00",
            "S\tA3\t-\tTRUE",
            "S\tB3\t-\t#DIV/0!",
        ]
    );
    let details = sandbox.ok("show report.ods --git");
    for detail in
        ["\t=SUM(A1:B1,0)", "2:2\t-\t\thidden", "A2:B2\t-\t\tmerged", "C1:C3\t-\t\tpicture"]
    {
        assert_has(&details, detail);
    }
}

#[test]
fn a_columns_style_ends_where_the_files_rows_do() {
    let sandbox = Sandbox::new();
    let mut book = report();
    book.replace(CONTENT, "1048572", "1");
    sandbox.write("short.ods", book.to_bytes());
    assert_eq!(sandbox.ok("show short.ods --cells --range E5:E9"), "S\tE5\tFF0000\t\n");
}

#[test]
fn an_aspect_that_cannot_be_compared_is_named() {
    let sandbox = Sandbox::new();
    let cell =
        r#"<table:table-cell table:style-name="red" office:value-type="float" office:value="1"/>"#;
    let red = r##"<style:style style:name="red" style:family="table-cell"><style:table-cell-properties fo:background-color="#ff0000"/></style:style>"##;
    let table = format!(
        r#"<table:table table:name="S"><table:table-row>{cell}</table:table-row></table:table>"#
    );
    sandbox.write("book.ods", document(red, &table).to_bytes());
    sandbox.make("same.xlsx", &["S"], |book| book.set_cell("S", "A1", &solid("FF0000"), "1"));
    sandbox.make("other.xlsx", &["S"], |book| book.set_cell("S", "A1", NO_FILL, "1"));

    assert_eq!(
        sandbox.ok("diff same.xlsx book.ods --compare values,fills,formulas"),
        "1 sheet matches\n"
    );
    let cause = "formats, layout, objects, settings and other can't be compared between an .ods file and an .xlsx file";
    assert_has(&sandbox.differs("diff other.xlsx book.ods"), &format!("Not checked: {cause}"));
    sandbox.refuses("diff same.xlsx book.ods", cause);
    sandbox.refuses("diff same.xlsx book.ods", "--compare values,fills,formulas");

    sandbox.ok("diff book.ods book.ods");
    let bold = red.replace(
        "</style:style>",
        r#"<style:text-properties fo:font-weight="bold"/></style:style>"#,
    );
    sandbox.write("bold.ods", document(&bold, &table).to_bytes());
    assert_has(&sandbox.differs("diff book.ods bold.ods"), "new font Calibri 11 bold");
}

/// Four frames of seed 7, as LibreOffice 7.4 saved them, without their preview pictures.
fn with_game(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.ods",
        std::fs::read(project(&format!("tests/data/reader/{name}.ods"))).unwrap(),
    );
    sandbox
}

#[test]
fn a_game_that_libreoffice_saved_is_verified_compared_shown_and_converted() {
    for name in ["tetris", "memory"] {
        let sandbox = with_game(name);
        assert_has(&sandbox.ok("verify game.ods"), "4 frames match");
        sandbox.ok("convert game.ods -o game.xlsx");
        sandbox.ok("diff game.xlsx game.ods");
        assert_eq!(sandbox.shown("game.ods"), sandbox.shown("game.xlsx"));
    }
}

#[test]
fn a_game_that_reads_otherwise_fails() {
    let sandbox = with_game("tetris");
    let frame = r#"table:name="Frame 1""#;
    let picture = r#"<table:shapes><draw:frame svg:width="1in" svg:height="1in"><draw:image/></draw:frame></table:shapes><table:table-column "#;
    let comment = r#"<table:table-cell><office:annotation office:display="true" svg:width="1in" svg:height="1in"/></table:table-cell>"#;
    let sparkline = r#"<calcext:sparkline-groups><calcext:sparkline-group><calcext:sparklines><calcext:sparkline calcext:cell-address="'Frame 1'.C9"/></calcext:sparklines></calcext:sparkline-group></calcext:sparkline-groups></table:table>"#;
    for (start, old, new, report) in [
        (
            frame,
            "<table:table-row ",
            "<table:table-row table:visibility=\"collapse\" ",
            "Frame 1: row 1 is hidden",
        ),
        (frame, "office:value=\"0\"", "office:value=\"9\"", "Frame 1, O1 (score)"),
        (frame, "<table:table-column ", picture, "has a picture"),
        (frame, "<table:table-cell/>", comment, "has a comment that is open"),
        (frame, "</table:table>", sparkline, "C9 has a sparkline"),
        (
            "style:name=\"ta4\"",
            "table:display=\"true\"",
            "table:display=\"false\"",
            "Frame 1: the sheet is hidden",
        ),
        ("style:name=\"ta4\"", "lr-tb", "rl-tb", "Frame 1: the sheet is mirrored"),
        ("", "[.AK1])&amp;", "[.AK2])&amp;", "Player, B1: its formula is rewritten"),
        ("", "formula-is([.AK1]=2)", "formula-is([.AK1]=3)", "Player, B1: tile `I` gets no fill"),
    ] {
        sandbox.edit("game.ods", "edited.ods", |book| {
            let content = book.0.get_mut(CONTENT).unwrap();
            let from = content.find(start).unwrap();
            let at = from + content[from..].find(old).unwrap();
            content.replace_range(at..at + old.len(), new);
        });
        assert_has(&sandbox.differs("verify edited.ods"), report);
    }
}

#[test]
fn a_color_that_only_some_letters_have_is_seen() {
    let sandbox = with_game("tetris");
    for (color, status) in [("ffffff", 1), ("ff0000", 0)] {
        sandbox.edit("game.ods", "edited.ods", |book| {
            let style = format!(r##"<office:automatic-styles><style:style style:name="T" style:family="text"><style:text-properties fo:color="#{color}"/></style:style>"##);
            book.replace(CONTENT, "<office:automatic-styles>", &style);
            let content = book.0.get_mut(CONTENT).unwrap();
            let span = r#"<text:p>S<text:span text:style-name="T">core</text:span></text:p>"#;
            *content = content.replace("<text:p>Score</text:p>", span);
        });
        sandbox.exits(status, "verify edited.ods");
    }
}

#[test]
fn a_number_style_counts_if_it_changes_a_figure() {
    let sandbox = with_game("tetris");
    for (status, parts) in [
        (
            0,
            r#"<number:number number:decimal-places="0" number:min-integer-digits="1" number:grouping="true"/>"#,
        ),
        (1, "<number:text>9999</number:text>"),
        (
            1,
            r#"<number:number number:decimal-places="0" number:min-integer-digits="1"/><number:text>%</number:text>"#,
        ),
    ] {
        sandbox.edit("game.ods", "edited.ods", |book| {
            let style = format!(r#"<number:number-style style:name="own">{parts}</number:number-style></office:automatic-styles>"#);
            book.replace(CONTENT, "</office:automatic-styles>", &style);
            let content = book.0.get_mut(CONTENT).unwrap();
            *content = content.replace("<style:table-cell-properties ", "<style:table-cell-properties style:data-style-name=\"own\" ");
        });
        sandbox.exits(status, "verify edited.ods");
    }
}

#[test]
fn a_file_past_the_limits_or_with_a_password_is_refused() {
    let sandbox = Sandbox::new();
    let one = r#"<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="16384"/>"#;
    let table = |rows: &str| {
        format!(
            r#"<table:table table:name="S"><table:table-row table:number-rows-repeated="{rows}">{one}</table:table-row></table:table>"#
        )
    };
    let mut locked = report();
    locked
        .0
        .insert("META-INF/manifest.xml".into(), "<manifest><encryption-data/></manifest>".into());
    let mut cut = report();
    cut.0.get_mut(CONTENT).unwrap().truncate(900);
    for (book, cause) in [
        (document("", &table("1048576")), "sheet `S`: more than the limit of 11,000,000 cells"),
        (document("", &"<table:table/>".repeat(10_001)), "more than the limit of 10,000 sheets"),
        (locked, "the workbook is encrypted"),
        (cut, "the workbook is damaged or cut short"),
    ] {
        sandbox.write("bad.ods", book.to_bytes());
        sandbox.refuses("show bad.ods --cells", cause);
    }
}

#[test]
fn errors_in_two_languages_get_no_verdict() {
    let sandbox = Sandbox::new();
    for (name, text) in [("english", "#N/A"), ("other", "#REF!"), ("german", "#NV")] {
        sandbox.write(name, one_cell(r#"calcext:value-type="error""#, text));
    }
    sandbox.ok("diff german german");
    sandbox.differs("diff english other");
    sandbox.refuses("diff english german", "S, A1: the errors #N/A and #NV may be one error");
    sandbox.refuses("diff english german", "--ignore can leave the cell out");
}

#[test]
fn the_part_that_names_the_type_may_be_missing() {
    let (sandbox, mut book) = (Sandbox::new(), report());
    sandbox.write("whole.ods", book.to_bytes());
    book.0.remove("mimetype");
    sandbox.write("bare.ods", book.to_bytes());
    sandbox.ok("diff whole.ods bare.ods");
}

#[test]
fn what_has_no_meaning_of_its_own_is_compared_as_it_is_stored() {
    let sandbox = Sandbox::new();
    let styles = r#"<style:style style:name="a" style:family="table-cell"><style:text-properties fo:font-weight="bold" style:font-weight-asian="bold"/></style:style>"#;
    let table = r#"<table:table table:name="S"><table:table-row><table:table-cell table:style-name="a"><draw:frame svg:x="1in"/><text:p>a</text:p></table:table-cell></table:table-row></table:table>"#;
    sandbox.write("old.ods", document(styles, table).to_bytes());
    for (old, new, words) in [
        (r#"asian="bold""#, r#"asian="normal""#, "font-weight-asian"),
        ("1in", "2in", r#"S, A1, shape as stored in frame: old x="25.4mm"; new x="50.8mm""#),
        ("</table:table>", "<novelty/></table:table>", "S, as stored: old nothing; new <novelty/>"),
    ] {
        sandbox.edit("old.ods", "new.ods", |book| book.replace(CONTENT, old, new));
        assert_has(&sandbox.differs("diff old.ods new.ods"), words);
        sandbox.ok("diff old.ods new.ods --skip other");
    }
    sandbox.edit("old.ods", "new.ods", |book| {
        drop(book.0.insert("Basic/Standard/Module1.xml".into(), "<a/>".into()));
    });
    assert_has(&sandbox.differs("diff old.ods new.ods"), "old no macros; new macros");
}

#[test]
fn objects_rules_and_formats_are_told_by_their_meaning() {
    let sandbox = Sandbox::new();
    let rich = include_bytes!("diff/files/rich.ods");
    sandbox.write("old.ods", rich);
    for (part, old, new, words) in [
        (CONTENT, "Excludes", "Includes", r#"Sales, B7, comment: old text "Excludes VAT""#),
        (CONTENT, "example.com", "example.org", "Sales, A10, link: old address"),
        (CONTENT, "Pick one", "Pick two", "Sales, A3:A6: old validation "),
        (CONTENT, r#"rotation-angle="0""#, r#"rotation-angle="45""#, "rotation 45"),
        (
            CONTENT,
            "calcext:value=\"&gt;40",
            "calcext:value=\"&gt;50",
            "new conditional format condition >50",
        ),
        (
            "styles.xml",
            r#"places="1" number:min-decimal-places="1" number:min-integer-digits="1" number:grouping="true""#,
            r#"places="2""#,
            "Sales, B3:D6: old number format #,##0.0; new",
        ),
        (
            "Object 1/content.xml",
            "address=\"Sales.B3:Sales.B6",
            "address=\"Sales.B3:Sales.B5",
            "chart: old series 1 values Sales!B3:B6",
        ),
    ] {
        sandbox.write("new.ods", crate::diff::accounting::with_replaced(rich, part, old, new));
        assert_has(&sandbox.differs("diff old.ods new.ods --skip other"), words);
    }
}

#[test]
fn a_length_matches_in_any_unit() {
    let sandbox = Sandbox::new();
    for (name, length) in [("inches", "0.7083in"), ("centimeters", "1.799cm"), ("longer", "1.85cm")]
    {
        let styles = format!(
            r#"<style:style style:name="Default" style:family="table-cell"><style:table-cell-properties fo:padding="{length}"/></style:style>"#
        );
        let table =
            format!(r#"<table:table table:name="S"><novelty size="{length}"/></table:table>"#);
        sandbox.write(name, document(&styles, &table).to_bytes());
    }
    sandbox.ok("diff inches centimeters");
    assert_eq!(sandbox.json(1, "diff inches longer")["difference_count"], 2);
}

#[test]
fn a_style_may_be_its_own_parent() {
    let sandbox = Sandbox::new();
    let styles =
        r#"<style:style style:name="a" style:family="graphic" style:parent-style-name="a"/>"#;
    let table = r#"<table:table table:name="S"><table:shapes><draw:rect draw:style-name="a"/></table:shapes></table:table>"#;
    sandbox.write("book.ods", document(styles, table).to_bytes());
    sandbox.ok("diff book.ods book.ods");
}
