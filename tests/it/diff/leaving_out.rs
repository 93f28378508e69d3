//! Leaving out what always changes, and nothing more.

use super::causes::lamp_game;
use super::reports::{NOTHING, all, book, bytes, messages, sheet};
use crate::support::{NO_FILL, Sandbox, assert_has};

#[test]
fn a_relative_tolerance_grows_with_the_numbers() {
    let old = book(&[("S", "a|1000000\nb|0.001\nc|0\nd|-50")]);
    let against = |rows| messages(&all().tolerance_percent(0.1), &old, &book(&[("S", rows)]));
    assert_eq!(against("a|1001000\nb|0.0010009\nc|0\nd|-50.04"), NOTHING);
    assert_eq!(against("a|1001002\nb|0.0011\nc|0.000001\nd|50").len(), 4);

    let sandbox = Sandbox::new();
    sandbox.write("old.xlsx", book(&[("S", "200")]));
    sandbox.write("new.xlsx", book(&[("S", "202")]));
    sandbox.ok("diff old.xlsx new.xlsx --tolerance 1%");
    sandbox.differs("diff old.xlsx new.xlsx --tolerance 1");
    sandbox.refuses("diff old.xlsx new.xlsx --tolerance -1%", "0 or more");
    sandbox.refuses("diff old.xlsx new.xlsx --tolerance %", "expected a number");
}

#[test]
fn ignored_text_is_left_out_of_cells_headers_and_sheet_names() {
    let made = |day: &str, title: &str, year: u32| {
        let mut dated = sheet(&format!("Sales {day}"), &format!("{title} of {day}|{year}"));
        dated.set_header(format!("&CPrinted {day}"));
        bytes([dated, sheet("Sum", &format!("='Sales {day}'!B1"))])
    };
    let (diff, old) = (all().ignore_text(r"\d{4}(-\d\d)*"), made("2026-01-31", "Report", 2026));
    assert_eq!(messages(&diff, &old, &made("2026-02-28", "Report", 2026)), NOTHING);
    assert_eq!(
        messages(&diff, &old, &made("2026-02-28", "Draft", 2027)),
        [
            r#"Sales 2026-02-28, A1: old "Report of 2026-01-31"; new "Draft of 2026-02-28""#,
            "Sales 2026-02-28, B1: old 2026; new 2027"
        ]
    );
}

#[test]
fn sheets_whose_names_differ_only_in_ignored_text_are_paired_in_their_order() {
    let old = book(&[("Week 1", "last"), ("Week 2", "this")]);
    let new = book(&[("Week 2", "last"), ("Week 3", "this")]);
    assert_eq!(messages(&all().ignore_text(r"\d+"), &old, &new), NOTHING);
}

#[test]
fn a_pattern_that_is_none_is_refused() {
    Sandbox::new().refuses("diff old.xlsx new.xlsx --ignore-text (a", "unclosed group");
}

#[test]
fn an_ignored_figure_hides_nothing_else_of_a_game() {
    let sandbox = Sandbox::new();
    for (name, points, lit_from) in [("old", 10, 5), ("new", 15, 5), ("bug", 15, 6)] {
        sandbox.write(&format!("{name}.jsonl"), lamp_game(points, lit_from));
    }
    assert_eq!(sandbox.ok("diff old.jsonl new.jsonl --ignore Score"), "1,200 frames match\n");
    assert_has(
        &sandbox.differs("diff old.jsonl bug.jsonl --ignore score"),
        "\n1 difference in 1 of",
    );
    assert_has(
        &sandbox.differs("diff old.jsonl new.jsonl --ignore scor"),
        "the game has no such figure",
    );
}

#[test]
fn a_script_can_be_tested_without_a_figure() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\nleft");
    sandbox.ok("test game.txt --accept");
    sandbox.edit("game.xlsx", "game.xlsx", |book| book.set_cell("Frame 1", "O1", NO_FILL, "99"));
    sandbox.differs("test game.txt");
    sandbox.ok("test game.txt --ignore score");
}

#[test]
fn the_command_that_accepts_a_case_compares_as_the_run_did() {
    let sandbox = Sandbox::new();
    sandbox.write("expected/r.xlsx", book(&[("S", "1")]));
    sandbox.write("outputs/r.xlsx", book(&[("S", "2")]));
    let flags =
        "--compare values --skip fills --ignore Log --key A --ignore-text=-x --tolerance 0.5";
    let report = sandbox.differs(&format!("test expected --from outputs {flags}"));
    assert_has(&report, &format!("r.xlsx {flags} --accept\n"));
    assert_has(
        &sandbox.ok("diff expected/r.xlsx outputs/r.xlsx --skip values"),
        "(leave out `--skip` to see more)",
    );
}
