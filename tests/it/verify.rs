//! `verify` catches every change to the game, and no other.

use crate::support::{GRADIENT, NO_FILL, PATTERN, Package, Sandbox, assert_has, solid};

/// In frame 2 the I lies in D20:G20. The last frame is 4.
const SCRIPT: &str = "game: tetris\npieces: I O\nleft drop right";

fn with_game(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", SCRIPT);
    sandbox.ok(&format!("simulate --script game.txt {flags} -o game.xlsx"));
    sandbox
}

#[track_caller]
fn assert_caught(flags: &str, report: &str, edit: impl FnOnce(&mut Package)) {
    let sandbox = with_game(flags);
    sandbox.edit("game.xlsx", "game.xlsx", edit);
    assert_has(&sandbox.differs("verify game.xlsx"), report);
}

#[track_caller]
fn assert_passes(edit: impl FnOnce(&mut Package)) {
    let sandbox = with_game("");
    sandbox.edit("game.xlsx", "edited.xlsx", edit);
    sandbox.ok("verify edited.xlsx");
    sandbox.ok("diff game.xlsx edited.xlsx");
}

#[test]
fn a_block_added_erased_or_recolored() {
    for (cell, fill, report) in [
        ("B5", solid("00FF00"), "Frame 2, B5: expected `.` (no fill); found `J` (fill 00FF00)"),
        ("D20", NO_FILL.into(), "Frame 2, D20: expected `I` (fill FF0000); found `.` (no fill)"),
        ("D20", solid("FC0000"), "Frame 2, D20: expected `I` (fill FF0000); found fill FC0000"),
        ("D20", PATTERN.into(), "Frame 2, D20: expected `I` (fill FF0000); found a pattern"),
        ("B5", GRADIENT.into(), "Frame 2, B5: expected `.` (no fill); found a pattern or gradient"),
    ] {
        assert_caught("", report, |book| book.set_cell("Frame 2", cell, &fill, ""));
    }
}

#[test]
fn the_report_has_the_boards_side_by_side_with_the_cell_marked() {
    let report = "|..IIII....|  |...III....|  |  X       |\n\n1 difference in 1 of 5 frames";
    assert_caught("", report, |book| book.set_cell("Frame 2", "D20", NO_FILL, ""));
}

#[test]
fn a_symbol_or_a_figure() {
    assert_caught("", "Frame 1, C7: expected `.` (no fill); found \"x\"", |book| {
        book.set_cell("Frame 1", "C7", NO_FILL, "x");
    });
    for (value, found) in [("10", "10"), ("", "no value"), ("zero", "\"zero\"")] {
        let report = format!("Frame 4, O1 (score): expected 0; found {found}");
        assert_caught("", &report, |book| book.set_cell("Frame 4", "O1", NO_FILL, value));
    }
}

#[test]
fn a_frame_missing_added_or_out_of_order() {
    for number in [0, 2, 4] {
        let name = format!("Frame {number}");
        assert_caught("", &format!("{name} is missing"), |book| book.remove_sheet(&name));
    }
    assert_caught("", "Frame 5 is added", |book| book.copy_sheet("Frame 4", "Frame 5"));
    assert_caught("--frames turns", "Frame 1 is added", |book| {
        book.copy_sheet("Frame 0", "Frame 1");
    });
    assert_caught("", "Frame 1 is out of order", |book| book.move_sheet_to_end("Frame 1"));
}

#[test]
fn a_script_edited_so_that_it_gives_other_boards() {
    assert_caught("", "Frame 1, ", |book| book.replace_text("left drop right", "right drop right"));
    assert_caught("", "Frame 4 is added", |book| book.replace_text("left drop right", "left drop"));
    assert_caught("", "Frame 3, ", |book| book.replace_text("pieces: I O", "pieces: I T"));
    assert_caught("", "after the game's end", |book| {
        book.replace_text("drop right", "drop right drop*99");
    });
}

#[test]
fn a_fill_on_a_whole_row_or_column() {
    assert_caught("", "Frame 0, C9: expected `.`", |book| {
        let style = book.add_style(&solid("0000FF"));
        let row = format!("<row r=\"9\" s=\"{style}\" customFormat=\"1\"");
        book.replace_in_sheet("Frame 0", "<row r=\"9\"", &row);
    });
    assert_caught("", "Frame 0, C1: expected `.`", |book| {
        let style = book.add_style(&solid("0000FF"));
        let column = format!("<col min=\"3\" max=\"3\" style=\"{style}\"/></cols>");
        book.replace_in_sheet("Frame 0", "</cols>", &column);
    });
}

#[test]
fn a_merge_or_conditional_format_over_the_board() {
    assert_caught("", "Frame 1: A3:C4 is merged", |book| {
        book.replace_in_sheet(
            "Frame 1",
            "</mergeCells>",
            "<mergeCell ref=\"A3:C4\"/></mergeCells>",
        );
    });
    for format in [
        "<conditionalFormatting sqref=\"Z9 K1:K1048576\"><cfRule/></conditionalFormatting>",
        "<extLst><ext><x14:conditionalFormattings><x14:conditionalFormatting><x14:cfRule/><xm:sqref>K:K</xm:sqref></x14:conditionalFormatting></x14:conditionalFormattings></ext></extLst>",
    ] {
        assert_caught("", "Frame 1: K:K has a conditional format", |book| {
            book.replace_in_sheet("Frame 1", "</worksheet>", &format!("{format}</worksheet>"));
        });
    }
}

#[test]
fn a_change_to_what_player_shows() {
    for layout in ["--layout player", "--layout sheets"] {
        assert_caught(layout, "rame 2, D20: expected `I`", |book| {
            book.replace_text("..AAAA....<", "...AAA....<");
        });
        assert_caught(layout, "rame 4 is missing", |book| {
            book.edit_row("Data", 6, |_| String::new());
        });
        assert_caught(layout, "rame 1, O1 (score)", |book| {
            book.set_cell("Data", "E3", NO_FILL, "50");
        });
    }
    assert_caught("--layout player", "Player, C5: painted", |book| {
        book.set_cell("Player", "C5", &solid("FF0000"), "");
    });
    for cell in ["C5", "O1"] {
        assert_caught("--layout player", &format!("Player, {cell}: its formula is gone"), |book| {
            book.set_cell("Player", cell, NO_FILL, "7");
        });
    }
    for sheet in ["Player", "Data"] {
        assert_caught("--layout player", "is missing", |book| book.remove_sheet(sheet));
    }
}

#[test]
fn respelled_colors_pass() {
    assert_passes(|book| {
        book.set_cell("Frame 2", "D20", &solid("FD0202"), "");
        book.set_cell("Frame 2", "C5", &solid("FFFFFF"), "");
        let indexed = r#"<patternFill patternType="solid"><fgColor indexed="10"/></patternFill>"#;
        book.set_cell("Frame 2", "E20", indexed, "");
    });
}

#[test]
fn a_persons_own_sheets_and_remarks_pass() {
    assert_passes(|book| {
        book.copy_sheet("Frame 1", "Frame 1 (2)");
        book.copy_sheet("Frame 1", "My notes");
        book.set_cell("Frame 2", "T30", &solid("FFFF00"), "look at this");
        book.set_cell("Frame 2", "XFD1048576", PATTERN, "far away");
        book.set_cell("Script", "C5", NO_FILL, "a remark");
        book.replace_text("I lands", "another caption");
        book.remove_sheet("Overview");
    });
}

#[test]
fn a_script_from_outside_is_checked_in_place_of_the_workbooks_own() {
    let sandbox = with_game("--frames turns");
    sandbox.ok("verify game.xlsx --script game.txt");
    sandbox.write("other.txt", SCRIPT.replace("left", "right"));
    assert_has(&sandbox.differs("verify game.xlsx --script other.txt"), "Frame 2, D20");
    sandbox.write("memory.txt", "game: memory");
    assert_has(&sandbox.differs("verify game.xlsx --script memory.txt"), "different games");

    let sandbox = with_game("");
    sandbox.edit("game.xlsx", "bare.xlsx", |book| book.remove_sheet("Script"));
    sandbox.refuses("verify bare.xlsx", "bare.xlsx: not a cellreplay workbook");
    sandbox.ok("verify bare.xlsx --script game.txt");
}

#[test]
fn a_verdict_says_what_it_checked() {
    let sandbox = with_game("");
    sandbox.ok("convert game.xlsx -o game.jsonl");
    sandbox.ok("convert game.jsonl -o imported.xlsx");
    let report = sandbox.json(0, "verify game.xlsx imported.xlsx");
    assert_eq!([0, 1].map(|index| &report["workbooks"][index]["checked"]), ["script", "copy"]);
    assert_has(&sandbox.ok("verify imported.xlsx"), "only against the workbook's own copy");
    assert_has(&sandbox.ok("verify imported.xlsx --script game.txt"), "against the script");
}

#[test]
fn a_thinned_workbook_says_how_much_of_a_script_it_shows() {
    let sandbox = with_game("--range ..1");
    sandbox.write("longer.txt", format!("{SCRIPT} drop"));
    assert_has(
        &sandbox.ok("verify game.xlsx --script longer.txt"),
        "Only 2 of the script's 7 frames could be checked, as the workbook was made with `range: 0..1`",
    );
}

#[test]
fn an_expectation_in_the_workbooks_script_counts() {
    assert_caught("", "expected score 10, found 0", |book| {
        book.replace_text("left drop right", "left drop right expect score 10");
    });
}

#[test]
fn imported_frames_are_found_where_their_workbook_has_them() {
    let sandbox = with_game("");
    sandbox.ok("convert game.xlsx -o game.jsonl");
    let lines = sandbox.text("game.jsonl");
    let (header, frames) = lines.split_once('\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_str(header).unwrap();
    assert!(header.as_object_mut().unwrap().remove("sheet").is_some());
    sandbox.write("game.jsonl", format!("{header}\n{frames}"));
    sandbox.ok("convert game.jsonl -o imported.xlsx");
    assert_has(&sandbox.ok("show imported.xlsx --cells --sheet 'Frame 2'"), "D21\tFF0000");
    sandbox.ok("verify imported.xlsx --script game.txt");
    sandbox.write("other.txt", SCRIPT.replace("left", "right"));
    assert_has(&sandbox.differs("verify imported.xlsx --script other.txt"), "Frame 1, D3");
}

#[test]
fn a_missing_volume_is_a_difference_in_diff_too() {
    let sandbox = with_game("--max-sheets 2");
    sandbox.ok("simulate --script game.txt -o whole.xlsx");
    sandbox.remove("game.2.xlsx");
    for files in ["whole.xlsx game.xlsx", "game.xlsx whole.xlsx", "game.xlsx game.xlsx"] {
        assert_has(&sandbox.differs(&format!("diff {files}")), "volume 2 of game.xlsx is missing");
    }
}

#[test]
fn a_strangers_sheet_named_script_is_not_taken_for_ours() {
    let sandbox = Sandbox::new();
    sandbox.make("film.xlsx", &["Script"], |book| {
        book.set_cell("Script", "A1", NO_FILL, "format: 35");
        book.set_cell("Script", "A2", NO_FILL, "# workbook: second draft");
    });
    sandbox.ok("diff film.xlsx film.xlsx");
}

#[test]
fn every_workbook_is_reported_and_the_worst_status_counts() {
    let sandbox = with_game("");
    sandbox.edit("game.xlsx", "bad.xlsx", |book| book.remove_sheet("Frame 1"));
    sandbox.differs("verify bad.xlsx game.xlsx");
    let report = sandbox.json(2, "verify absent.xlsx bad.xlsx game.xlsx");
    assert_eq!([0, 1, 2].map(|index| &report["workbooks"][index]["ok"]), [false, false, true]);
}

#[test]
fn show_prints_the_cells_and_not_the_script() {
    let sandbox = with_game("");
    sandbox.edit("game.xlsx", "game.xlsx", |book| {
        book.set_cell("Frame 2", "B20", &solid("0000FF"), "");
        book.set_cell("Frame 2", "K20", &solid("123456"), "");
    });
    assert!(
        sandbox.ok("show game.xlsx --frame 2").ends_with("|L.IIII...*|\n! K20 has fill 123456\n")
    );
    sandbox.refuses("show game.xlsx --frame 5", "there is no frame 5; the frames run from 0 to 4");
}
