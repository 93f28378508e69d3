//! `diff`, of two games and of any two workbooks.

pub(crate) mod accounting;
mod alignment;
mod aspects;
mod causes;
mod dates;
mod drawing;
mod features;
mod folders;
mod formulas;
mod git;
mod keys;
mod leaving_out;
mod other_programs;
mod random_edits;
mod reports;
pub(crate) mod rich;
mod wording;

use crate::support::{GRADIENT, NO_FILL, PATTERN, Package, Sandbox, assert_has, project, solid};

fn two_games(old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, script) in [("old", old), ("new", new)] {
        sandbox.write("game.txt", script);
        sandbox.ok(&format!("simulate --script game.txt -o {name}.xlsx"));
    }
    sandbox
}

fn two_workbooks(old: impl FnOnce(&mut Package), new: impl FnOnce(&mut Package)) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.make("old.xlsx", &["Plan", "Costs"], old);
    sandbox.make("new.xlsx", &["Plan", "Costs"], new);
    sandbox
}

fn messages(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.json(1, "diff old.xlsx new.xlsx");
    let differences = report["differences"].as_array().unwrap().iter();
    differences.map(|difference| difference["message"].as_str().unwrap().into()).collect()
}

#[test]
fn two_games_lead_with_the_first_difference_and_count_the_rest() {
    let sandbox =
        two_games("game: tetris\npieces: I\ndown left", "game: tetris\npieces: I\ndown right down");
    let report = sandbox.differs("diff old.xlsx new.xlsx");
    assert!(
        report.starts_with("Frame 2, D3: old `I` (fill FF0000); new `.` (no fill)\n"),
        "{report}"
    );
    assert_has(&report, "  |..IIII....|  |....IIII..|  |  XX  XX  |\n");
    assert!(report.ends_with("Frame 3 is added\n5 differences in 2 of 4 frames\n"), "{report}");
}

#[test]
fn captions_notes_and_layouts_make_no_difference() {
    let sandbox = two_games("game: tetris\ndown", "game: tetris\nlayout: player\nnote Hello\ntick");
    assert_eq!(sandbox.ok("diff old.xlsx new.xlsx"), "2 frames match\n");
}

#[test]
fn a_game_may_be_in_any_file_of_frames() {
    let sandbox = two_games("game: tetris\npieces: I\nleft", "game: tetris\npieces: I\nright");
    sandbox.ok("convert old.xlsx -o old.jsonl -o old.fumen -o old.txt");
    sandbox.ok("convert new.xlsx -o new.jsonl -o new.fumen");
    for old in ["old.jsonl", "old.txt"] {
        assert_eq!(sandbox.ok(&format!("diff {old} old.xlsx")), "2 frames match\n");
        for new in ["new.jsonl", "new.xlsx -o diff.xlsx"] {
            assert_has(&sandbox.differs(&format!("diff {old} {new}")), "Frame 1, D2: old `I`");
        }
    }
    sandbox.ok("diff old.fumen old.fumen");
    assert_eq!(sandbox.json(1, "diff old.fumen new.fumen")["differences"][0]["kind"], "cell");

    sandbox.edit("old.xlsx", "painted.xlsx", |book| {
        book.set_cell("Frame 0", "B9", &solid("123456"), "");
    });
    assert_has(&sandbox.differs("diff old.jsonl painted.xlsx"), "new fill 123456");
    sandbox.make("report.xlsx", &["Plan"], |_| ());
    sandbox.refuses("diff old.jsonl report.xlsx", "give --game or --area");
}

#[test]
fn other_programs_workbooks_are_games_only_on_request() {
    let sandbox = Sandbox::new();
    for name in ["tutorial.xlsx", "score.xlsx"] {
        sandbox.write(name, std::fs::read(project("tests/data/captures").join(name)).unwrap());
    }
    assert_has(&sandbox.ok("diff tutorial.xlsx tutorial.xlsx"), "sheets match");
    for flags in ["--game tetris", "--area B1:K20"] {
        assert_has(
            &sandbox.ok(&format!("diff tutorial.xlsx tutorial.xlsx {flags}")),
            "frames match",
        );
    }
    let report = sandbox.json(1, "diff tutorial.xlsx score.xlsx --game tetris -o diff.xlsx");
    assert_eq!(report["differences"][0]["kind"], "cell");

    sandbox.ok("convert tutorial.xlsx --figure score=none -o boards.xlsx");
    assert_has(
        &sandbox.ok("diff boards.xlsx tutorial.xlsx --game tetris"),
        "Not checked, as only one side has them: score",
    );
    sandbox.write("game.txt", "game: tetris\npieces: I T\nleft*6 drop down");
    sandbox.ok("simulate --script game.txt -o ours.xlsx");
    sandbox.edit("ours.xlsx", "theirs.xlsx", |book| book.remove_sheet("Script"));
    sandbox.ok("diff ours.xlsx theirs.xlsx --area B1:K20 --sheet 'Frame *'");
    sandbox.refuses("diff . . --game tetris", "not folders");
}

#[test]
fn a_workbook_may_have_any_name() {
    let sandbox = two_workbooks(|_| (), |_| ());
    sandbox.copy("old.xlsx", "blob");
    sandbox.ok("diff blob new.xlsx");
    assert!(!sandbox.exits(2, "diff nowhere new.xlsx").stderr.contains("expected an"));
}

#[test]
fn a_comparison_of_nothing_is_an_error() {
    let sandbox = two_workbooks(
        |book| book.set_cell("Plan", "B2", NO_FILL, "1"),
        |book| book.set_cell("Plan", "B2", NO_FILL, "2"),
    );
    for place in ["'*'", "Plan", "'*!A:Z'"] {
        sandbox.refuses(
            &format!("diff old.xlsx new.xlsx --ignore {place}"),
            "--ignore leaves out every cell",
        );
    }
    let sandbox = two_games("game: tetris", "game: tetris");
    sandbox.edit("old.xlsx", "old.xlsx", |book| book.remove_sheet("Frame 0"));
    sandbox.refuses("diff old.xlsx old.xlsx", "nothing was compared");
}

#[test]
fn different_games_are_called_that() {
    assert_has(&messages(&two_games("game: tetris", "game: memory"))[0], "different games");
}

#[test]
fn the_diff_workbook_has_old_new_and_marks() {
    let sandbox = two_games("game: tetris\npieces: I\nleft", "game: tetris\npieces: I\nright");
    sandbox.differs("diff old.xlsx new.xlsx -o diff.xlsx");
    assert_eq!(sandbox.package("diff.xlsx").sheet_names(), ["Differences", "Frame 1"]);
    let cells = sandbox.ok("show diff.xlsx --cells --sheet 'Frame 1'");
    assert_eq!([cells.matches("\tFF0000\t").count(), cells.matches("\tDC2626\tX").count()], [8, 4]);
}

#[test]
fn any_workbooks_differ_by_fill_and_value() {
    let sandbox = two_workbooks(
        |book| {
            book.set_cell("Plan", "A1", &solid("FF0000"), "same");
            book.set_cell("Plan", "B2", NO_FILL, "1");
            book.set_cell("Costs", "C3", PATTERN, "");
        },
        |book| {
            book.set_cell("Plan", "A1", &solid("00FF00"), "same");
            book.set_cell("Plan", "B2", NO_FILL, "=2");
            book.set_cell("Costs", "C3", GRADIENT, "");
        },
    );
    let expected = [
        "Plan, A1: old fill FF0000; new fill 00FF00",
        "Plan, B2: old 1; new \"=2\"",
        "Costs, C3: old a pattern or gradient; new a pattern or gradient",
    ];
    assert_eq!(messages(&sandbox), expected);
    assert_has(
        &sandbox.differs("diff old.xlsx new.xlsx -o diff.xlsx"),
        "#1 is FF0000, #2 is 00FF00",
    );
    assert!(!sandbox.package("diff.xlsx").sheet("Plan").contains("<f>"));
}

#[test]
fn what_looks_the_same_is_the_same() {
    let sandbox = two_workbooks(
        |book| {
            book.set_cell("Plan", "A1", &solid("808080"), "0.30000000000000004");
            book.set_cell("Plan", "B1", &solid("FFFFFF"), "");
        },
        |book| book.set_cell("Plan", "A1", &solid("827E80"), "0.3"),
    );
    assert_eq!(sandbox.ok("diff old.xlsx new.xlsx"), "2 sheets match\n");
}

#[test]
fn sheets_that_are_renamed_or_moved_are_named() {
    let renamed = two_workbooks(
        |_| (),
        |book| {
            book.copy_sheet("Costs", "Prices");
            book.remove_sheet("Costs");
        },
    );
    assert_eq!(messages(&renamed), ["Sheet `Costs` is renamed to `Prices`"]);
    let moved = two_workbooks(|_| (), |book| book.move_sheet_to_end("Plan"));
    assert_has(&messages(&moved)[0], "is moved from place");
}

#[test]
fn a_fill_on_every_column_and_the_farthest_cell_are_one_difference_each() {
    let sandbox = two_workbooks(
        |_| (),
        |book| {
            let style = book.add_style(&solid("FFFF00"));
            let columns =
                format!("<cols><col min=\"1\" max=\"16384\" style=\"{style}\"/></cols><sheetData");
            book.replace_in_sheet("Plan", "<sheetData", &columns);
            book.set_cell("Costs", "XFD1048576", NO_FILL, "far");
        },
    );
    let expected = [
        "Plan, A:XFD: old no fill; new fill FFFF00",
        "Costs, XFD1048576: old no value; new \"far\"",
    ];
    assert_eq!(messages(&sandbox), expected);
    sandbox.differs("diff old.xlsx new.xlsx -o diff.xlsx");
    assert_eq!(
        sandbox.ok("show new.xlsx --cells"),
        "Plan\tA:XFD\tFFFF00\t\nCosts\tXFD1048576\t-\tfar\n"
    );
    sandbox.refuses("show new.xlsx --cells --range A:Z", "give a smaller --range");
}
