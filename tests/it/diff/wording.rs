//! What differs never prints alike.

use rust_xlsxwriter::Format;

use super::reports::{NOTHING, all, between, book, bytes, compare, sheet};
use crate::support::{Sandbox, assert_has};

#[test]
fn characters_that_cannot_be_told_apart_are_spelled_out() {
    for (old, new, words) in [
        ("1 kg", "1\u{a0}kg", r#"old "1 kg"; new "1\u{a0}kg""#),
        ("total", "to\u{200b}tal", r#"old "total"; new "to\u{200b}tal""#),
        ("caf\u{e9}", "cafe\u{301}", r#"old "caf\u{e9}"; new "cafe\u{301}""#),
        ("cat", "c\u{430}t", r#"old "cat"; new "c\u{430}t""#),
        ("a-b", "a\u{2013}b", r#"old "a-b"; new "a\u{2013}b""#),
        ("кот", "кит", r#"old "кот"; new "кит""#),
    ] {
        assert_eq!(between(old, new), [format!("S, A1: {words}")]);
    }
}

#[test]
fn very_small_and_large_numbers_have_an_exponent() {
    assert_eq!(between("6.626e-70", "6.627e-70"), ["S, A1: old 6.626e-70; new 6.627e-70"]);
    assert_eq!(between("1e70", "0.0001"), ["S, A1: old 1e70; new 0.0001"]);
}

#[test]
fn no_text_turns_the_terminal_around() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xlsx", book(&[("S", "a\u{202e}b")]));
    assert_has(&sandbox.ok("show a.xlsx --cells"), r"a\u{202e}b");
    sandbox.refuses("show a\u{202e}b.xlsx", r"a\u{202e}b.xlsx");
}

#[test]
fn a_total_that_misses_an_appended_row_is_told_from_one_that_takes_it_in() {
    let sales = |more: &str, last: u32| {
        let rows = format!("Item|Units\nfig|1\nlime|2\n{more}Total|=SUM(B2:B{last})");
        book(&[("S", &rows), ("T", &format!("All|=MAX(S!B2:B{last})"))])
    };
    let remarks =
        |more, last| compare(&all(), &sales("", 3), &sales(more, last)).remarks().to_vec();
    assert_eq!(remarks("pear|3\n", 4), NOTHING);
    assert_eq!(
        remarks("pear|3\n", 3),
        [
            "S, B5: the range in =SUM(B2:B3) did not grow to take in the new row 4",
            "T, B1: the range in =MAX(S!B2:B3) did not grow to take in the new row 4"
        ]
    );
}

#[test]
fn a_drawing_keeps_number_formats_unless_they_hide_the_change() {
    let sandbox = Sandbox::new();
    for (name, currency, rate) in [("old", "$0", 1.001), ("new", "€0", 1.002)] {
        let mut prices = sheet("S", "Price|Rate|Odd");
        for (column, number, code) in
            [(0, 189.0, currency), (1, rate, "0.0"), (2, 5.0, "é]General")]
        {
            prices
                .write_with_format(1, column, number, &Format::new().set_num_format(code))
                .unwrap();
        }
        sandbox.write(&format!("{name}.xlsx"), bytes([prices]));
    }
    sandbox.differs("diff old.xlsx new.xlsx -o changes.xlsx");
    let cells = sandbox.ok("show changes.xlsx --git");
    for drawn in
        ["\t189\tnumber format $0\t", "\t189\tnumber format €0\t", "\t\"1.001\"", "\t\"1.002\""]
    {
        assert_has(&cells, drawn);
    }
}

#[test]
fn a_caption_with_an_unusual_space_still_reads_as_words() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", "{\"game\": \"g\", \"tiles\": [{\"code\": \".\"}]}\n{\"board\": [\".\"], \"caption\": \"Fin\u{a0}!\"}");
    sandbox.ok("convert game.jsonl -o game.xlsx");
    assert_has(&sandbox.ok("show game.xlsx"), "Fin !");
    assert_has(&sandbox.ok("show game.xlsx --cells --sheet Overview"), "\tFin !\n");
}
