//! Games and reports as web pages, and reports as Markdown.

mod browser;

use rust_xlsxwriter::{Format, Workbook};

use crate::support::{Sandbox, assert_has};

/// Markup, a script, a link and a mention, none of which may take effect.
const HOSTILE: &str = "</script><img src=x onerror=alert(1)>``` [a](http://x.test) @x";

/// A lamp that goes on in frame `lit_from`, with so many `points` a frame.
fn lamp(points: u32, lit_from: u32) -> String {
    let header = r#"{"game": "lamp", "tiles": [{"code": "."}, {"code": "o", "fill": "FFCC00"}]}"#;
    (0..400).fold(header.into(), |text: String, n| {
        let (lamp, score) = (if n >= lit_from { "o." } else { ".." }, n * points);
        text + "\n" + &serde_json::json!({"board": [lamp], "figures": {"score": score}}).to_string()
    })
}

/// Eight snapshots, of which seven fail for their score, and `g5` for its board too.
fn with_a_changed_score() -> Sandbox {
    let sandbox = Sandbox::new();
    for case in 0..8 {
        sandbox.write(&format!("outputs/g{case}.jsonl"), lamp(10, 300));
    }
    sandbox.ok("test expected --from outputs --accept --layout player");
    for case in 1..8 {
        sandbox
            .write(&format!("outputs/g{case}.jsonl"), lamp(15, if case == 5 { 299 } else { 300 }));
    }
    sandbox
}

/// Two long tables with one changed price, a changed currency, and hostile text.
fn write_two_tables(sandbox: &Sandbox) {
    for (name, price, currency) in [("old", 189, "$0"), ("new", 190, "€0.00")] {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet().set_name("<i>&amp;").unwrap();
        sheet.write_row(0, 0, ["Item", "Price", "Note"]).unwrap();
        for row in 1..2000 {
            sheet.write(row, 0, format!("K{row}")).unwrap();
        }
        let yellow = Format::new().set_num_format(currency).set_background_color(0xFFFF00);
        sheet.write_with_format(1500, 1, price, &yellow).unwrap();
        sheet.write(1500, 2, format!("{name} {HOSTILE}")).unwrap();
        sheet.write_url(1501, 2, "https://x.test/").unwrap();
        sandbox.write(&format!("{name}.xlsx"), book.save_to_buffer().unwrap());
    }
}

#[test]
fn a_page_of_15000_frames_is_under_a_megabyte_and_always_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "long.txt",
        "game: tetris\nrules: guideline\nseed: 1\nplayer: dellacherie\nlines: 1200",
    );
    let game = sandbox.ok("simulate --script long.txt --range 0..14999 -o a.html -o b.html");
    assert_has(&game, "15,000 frames");
    assert!(
        sandbox.bytes("a.html").len() < 1_000_000
            && sandbox.bytes("a.html") == sandbox.bytes("b.html")
    );
}

#[test]
fn a_run_ends_with_its_causes_and_names_the_odd_one_out() {
    let sandbox = with_a_changed_score();
    let text = sandbox.differs("test expected --from outputs -o report.html -o report.md");
    let causes = "By cause:\n  7 cases: the figure `score`\n  1 case: the board (g5)\n";
    assert!(text.ends_with(&format!("{causes}1 passed, 7 failed\n")), "{text}");

    let markdown = sandbox.text("report.md");
    assert_has(&markdown, ": 7 failed, 1 passed\n");
    let first = markdown.split("### ").nth(1).unwrap();
    assert!(first.starts_with("failed `g5`"), "{markdown}");
    assert_has(first, "g5.jsonl --accept\n");

    let page = sandbox.bytes("report.html");
    sandbox.json(1, "test expected --from outputs -o report.html");
    assert!(page == sandbox.bytes("report.html"));
    assert_has(&sandbox.differs("diff expected outputs -o folders.md"), "By cause:\n");
}

#[test]
fn markdown_fits_in_a_comment_however_much_fails() {
    let sandbox = Sandbox::new();
    write_two_tables(&sandbox);
    let verdict = cellreplay::diff(sandbox.path("old.xlsx"), sandbox.path("new.xlsx")).unwrap();
    let mut report = cellreplay::Report::new(&"long ".repeat(20_000));
    for case in 0..2000 {
        report.add(cellreplay::ReportEntry::new(&format!("case {case}"), &verdict));
    }
    let markdown = report.to_markdown();
    assert!(markdown.len() < 65_536 && markdown.ends_with(" more cases.\n"));
    assert_eq!(report.to_html().matches("<div class=\"sides\">").count(), 50);
}

#[test]
fn in_markdown_all_that_comes_from_a_file_is_code() {
    let sandbox = Sandbox::new();
    write_two_tables(&sandbox);
    sandbox.copy("new.xlsx", "`@x.xlsx");
    sandbox.differs("diff old.xlsx `@x.xlsx -o changes.md");
    let markdown = sandbox.text("changes.md");
    let parts: Vec<&str> = markdown.split("````").collect();
    let [before, inside, after] = parts[..] else { panic!("{markdown}") };
    assert!(
        before.ends_with("### failed `` `@x.xlsx ``\n\n") && after.trim().is_empty(),
        "{markdown}"
    );
    assert_has(inside, "<img src=x onerror=alert(1)>```");
}

#[test]
fn a_report_replaces_only_a_file_that_cellreplay_wrote() {
    let sandbox = with_a_changed_score();
    for name in ["README.md", "index.html"] {
        sandbox.write(name, "Mine");
        for command in ["test expected --from outputs", "verify expected", "diff expected outputs"]
        {
            sandbox.refuses(&format!("{command} -o {name}"), "cellreplay did not write this file");
        }
        assert_eq!(sandbox.text(name), "Mine");
    }
    sandbox.refuses("simulate --game memory -o index.html", "cellreplay did not write this file");
    sandbox.refuses("verify expected -o report.pdf", "must be one of: .html, .md");
    sandbox.refuses("verify expected -o a.md -o a.md", "also reads or writes that file");
}

#[test]
fn unchanged_rows_do_not_crowd_the_last_change_off_a_page() {
    let sandbox = Sandbox::new();
    for (name, mark) in [("old", "x"), ("new", "y")] {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        for row in 0..2000 {
            sheet.write_row(row, 0, [row % 97, row % 89, 1, 2, 3, 4, 5, 6]).unwrap();
            sheet.write(row, 8, if row % 200 == 199 { mark } else { "-" }).unwrap();
        }
        sandbox.write(&format!("{name}.xlsx"), book.save_to_buffer().unwrap());
    }
    sandbox.differs("diff old.xlsx new.xlsx -o changes.html");
    assert_eq!(sandbox.text("changes.html").matches(r#"<td class="marked">y</td>"#).count(), 10);
}
