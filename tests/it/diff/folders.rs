//! Two folders.

use super::reports::book;
use crate::support::{Sandbox, assert_has};

fn two_folders() -> Sandbox {
    let sandbox = Sandbox::new();
    for side in ["old", "new"] {
        sandbox.write(&format!("{side}/same.xlsx"), book(&[("S", "1 | 2")]));
        sandbox.write(&format!("{side}/below/sales.xlsx"), book(&[("S", &format!("{side} | 2"))]));
        sandbox.write(&format!("{side}/notes.txt"), side);
    }
    sandbox.write("new/~$same.xlsx", "the lock of an open workbook");
    sandbox
}

#[test]
fn files_are_paired_by_their_paths() {
    let sandbox = two_folders();
    assert_eq!(sandbox.ok("diff old new --ignore 'S!A1'"), "2 files match\n");
    sandbox.write("new/more.xlsx", book(&[("S", "1")]));
    let report = sandbox.differs("diff old new");
    assert!(report.starts_with("== below/sales.xlsx\nS, A1: old \"old\""), "{report}");
    assert_has(&report, "== more.xlsx\nOnly the new folder has this file\n");
    assert!(report.ends_with("\n2 differences in 2 of 3 files\n"), "{report}");
    let json = sandbox.json(1, "diff new old");
    assert_eq!(
        [&json["workbooks"][1]["file"], &json["workbooks"][1]["differences"][0]["kind"]],
        ["more.xlsx", "deleted"]
    );
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    let sandbox = two_folders();
    sandbox.write("new/same.xlsx", "no workbook");
    let run = sandbox.exits(2, "diff old new");
    assert_has(&run.stderr, "same.xlsx");
    assert_has(&run.stdout, "1 difference in 1 of 1 file, and 1 could not be compared");
    assert_eq!(sandbox.json(2, "diff old new --ignore S")["ok"], false);
}

#[test]
fn a_spreadsheet_that_cannot_be_compared_is_named_and_must_have_equal_bytes() {
    for (name, status) in [("costs.xls", 1), ("costs.csv", 1), ("costs.xlsx", 2)] {
        let sandbox = Sandbox::new();
        for side in ["old", "new"] {
            sandbox.write(&format!("{side}/same.xlsx"), book(&[("S", "1")]));
            sandbox.write(&format!("{side}/{name}"), "one");
        }
        assert_has(
            &sandbox.ok("diff old new"),
            &format!("== {name}\n1 file matches\nIts cells can't"),
        );
        sandbox.write(&format!("new/{name}"), "two");
        assert_has(&sandbox.exits(status, "diff old new").stdout, name);
    }
}

#[test]
fn the_volumes_of_a_game_are_one_file() {
    let sandbox = two_folders();
    sandbox.ok("simulate --game tetris --seed 1 --max-frames 5 --max-sheets 3 -o old/game.xlsx");
    sandbox.ok("simulate --game tetris --seed 1 --max-frames 5 -o new/game.xlsx");
    assert_eq!(sandbox.ok("diff old new --ignore 'S!A1'"), "3 files match\n");
}

#[test]
fn one_workbook_draws_all_the_files_and_replaces_none_of_them() {
    let sandbox = two_folders();
    for _ in 0..2 {
        assert_has(&sandbox.differs("diff old new -o new/diff.xlsx"), "in 1 of 2 files");
    }
    assert_has(&sandbox.ok("show new/diff.xlsx --cells"), "below/sales.xlsx: S");
    sandbox.write("new/more.xlsx", book(&[("S", "1")]));
    for input in ["old/same.xlsx", "new/more.xlsx"] {
        sandbox.refuses(&format!("diff old new -o {input}"), "choose another name");
    }
}

#[test]
fn what_is_not_two_folders_of_workbooks_is_refused() {
    let sandbox = two_folders();
    sandbox.write("empty/notes.txt", "");
    sandbox.refuses("diff old new/same.xlsx", "compare two files, or two folders");
    sandbox.refuses("diff old nowhere", "nowhere");
    sandbox.refuses("diff empty empty", "found no workbooks");
}
