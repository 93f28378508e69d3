//! fumen, against results that were agreed with the reference, npm's `tetris-fumen`.

use serde::Deserialize;

use crate::support::{Frame, NO_FILL, RULE_SETS, Sandbox, assert_has, project};

#[derive(Deserialize)]
struct Agreed {
    theirs: String,
    ours: String,
    pages: Vec<Page>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Page {
    /// From the highest block down to the garbage row.
    rows: String,
    comment: String,
}

fn agreed() -> Vec<Agreed> {
    let text = std::fs::read_to_string(project("fixtures/fumen/agreed.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn page_of(frame: &Frame) -> Page {
    let rows = [&frame.panels["above"][..], &frame.board, &frame.panels["garbage row"]].concat();
    let rows = rows.join("/").trim_start_matches("........../").into();
    Page { rows, comment: frame.caption.clone() }
}

#[test]
fn the_references_fumens_read_right_and_ours_are_those_that_it_read_right() {
    let sandbox = Sandbox::new();
    for Agreed { theirs, ours, pages } in agreed() {
        let frames = sandbox.frames(&format!("convert {theirs} -o ours.fumen"));
        assert_eq!(frames.iter().map(page_of).collect::<Vec<_>>(), pages, "{theirs}");
        assert_eq!(sandbox.text("ours.fumen").trim_end(), ours);
    }
}

#[test]
fn a_string_a_url_and_a_file_are_the_same() {
    let sandbox = Sandbox::new();
    let fumen =
        agreed().into_iter().map(|case| case.theirs).find(|text| text.contains('+')).unwrap();
    let expected = sandbox.frames(&format!("convert {fumen}"));
    let escaped =
        fumen.replace('@', "%40").replace('+', "%2B").replace('/', "%2F").replace('?', "%3F");
    sandbox.write("saved.fumen", format!("\u{feff}{}\r\n", fumen.replace('?', "\r\n")));
    for input in [
        format!("https://fumen.example/?{fumen}#english.js"),
        format!("https://viewer.example/#?d={escaped}&lng=en"),
        fumen.replace("v115", "m115"),
        "saved.fumen".into(),
    ] {
        assert_eq!(sandbox.frames(&format!("convert '{input}'")), expected, "{input}");
    }
}

#[test]
fn a_workbook_of_pages_shows_diffs_and_verifies() {
    let sandbox = Sandbox::new();
    for Agreed { theirs, ours, pages } in agreed().into_iter().take(8) {
        sandbox.ok(&format!("convert {theirs} -o theirs.xlsx"));
        sandbox.ok(&format!("convert {ours} --layout player -o ours.xlsx"));
        assert_eq!(sandbox.shown("theirs.xlsx").iter().map(page_of).collect::<Vec<_>>(), pages);
        sandbox.ok("verify theirs.xlsx ours.xlsx");
        sandbox.ok("diff theirs.xlsx ours.xlsx");
    }
    sandbox.ok("convert v115@vhAVQJ -o t.xlsx");
    sandbox.edit("t.xlsx", "t.xlsx", |book| book.set_cell("Frame 0", "F20", NO_FILL, ""));
    assert_has(&sandbox.differs("verify t.xlsx"), "Frame 0, F20: expected `T` (fill A000F0)");
}

#[test]
fn any_tetris_game_converts_to_a_fumen_with_its_boards() {
    let sandbox = Sandbox::new();
    for game in &RULE_SETS[..3] {
        let frames = sandbox.frames(&format!("simulate {game} --seed 7 -o game.fumen"));
        let seen = |frames: Vec<Frame>| -> Vec<_> {
            frames.into_iter().map(|frame| (frame.number, frame.board, frame.caption)).collect()
        };
        assert_eq!(seen(sandbox.frames("convert game.fumen")), seen(frames));
    }
}

#[test]
fn a_damaged_string_or_an_older_version_gets_a_clear_error() {
    let sandbox = Sandbox::new();
    for (fumen, cause) in [
        ("v115@", "damaged at page 1: it is cut short"),
        ("v115@vhBVQJ", "damaged at page 2: it is cut short"),
        ("v115@vh!VQJ", "character 3 after the `@` is `!`"),
        ("v115@//AVQJ", "damaged at page 1: its field has an unknown block"),
        ("v105@7eEfDXEv3rT", "a version 105 fumen"),
    ] {
        sandbox.refuses(&format!("convert '{fumen}' -o out.xlsx"), cause);
    }
}

/// The boards are those that tetris-fumen 1.1.3 decodes.
#[test]
fn a_fumen_of_version_110_is_read() {
    let pages = Sandbox::new().frames("convert v110@gb8eleF3tbVZI7eAxnB7eAAAA");
    assert_eq!(pages[0].panels["above"], ["..........", "..........", ".I........"]);
    assert_eq!(pages[1].bottom(3), ["....T.....", "...TTT....", "GGGGGGIIII"]);
    assert_eq!(pages[2].board[0], ".I........");
    assert_eq!(pages[2].bottom(2), ["....T.....", "...TTT...."]);
}

#[test]
fn a_written_fumen_is_one_line() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --max-frames 3 -o game.fumen");
    let text = sandbox.text("game.fumen");
    assert!(text.ends_with('\n') && text.lines().count() == 1, "{text:?}");
}
