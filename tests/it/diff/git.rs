//! `diff` as git's diff program, with the arguments that git's manual gives.

use super::reports::book;
use crate::support::{Sandbox, assert_has};

fn two_reports() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old.xlsx", book(&[("Data", "a|1\nb|2\nc|3")]));
    sandbox.write("new.xlsx", book(&[("Data", "a|1\nc|3")]));
    sandbox
}

#[test]
fn a_changed_or_renamed_file_is_reported_under_its_name() {
    let sandbox = two_reports();
    let changed = "diff --git q1.xlsx old.xlsx 1a 100644 new.xlsx 2b 100644";
    assert!(sandbox.ok(changed).starts_with("== q1.xlsx\nData, row 2 is deleted\n"));
    assert!(
        sandbox.ok(&format!("{changed} q2.xlsx similar")).starts_with("== q2.xlsx (was q1.xlsx)\n")
    );
    assert_eq!(sandbox.ok("diff --git q1.xlsx"), "== q1.xlsx is not merged\n\n");
    sandbox.refuses("diff --git old.xlsx new.xlsx", "the 1, 7 or 9 arguments");
}

#[test]
fn the_missing_side_of_an_added_or_deleted_file_has_no_sheets() {
    let sandbox = two_reports();
    let added = "Sheet `Data` is inserted\n1 difference in 1 of 1 sheet\n";
    assert_eq!(sandbox.differs("diff /dev/null new.xlsx"), added);
    assert_has(&sandbox.ok("diff --git q.xlsx /dev/null . . new.xlsx 2b 100644"), added);
    assert_has(
        &sandbox.ok("diff --git q.xlsx old.xlsx 1a 100644 /dev/null . ."),
        "`Data` is deleted",
    );
    sandbox.write("empty.xlsx", "");
    sandbox.refuses("diff empty.xlsx new.xlsx", "the file is empty");
}

#[test]
fn a_pointer_of_git_lfs_is_named_and_does_not_stop_git() {
    let sandbox = two_reports();
    sandbox
        .write("old.xlsx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n");
    for command in ["diff old.xlsx new.xlsx", "verify old.xlsx", "show old.xlsx --cells"] {
        sandbox.refuses(command, "run `git lfs pull`");
    }
    let report = sandbox.ok("diff --git q.xlsx old.xlsx 1a 100644 new.xlsx 2b 100644");
    assert_has(&report, "It could not be compared: the old file: this is a Git LFS pointer");
}

#[test]
fn the_first_volume_of_a_long_game_does_not_miss_the_others() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game memory --seed 1 --max-sheets 50 -o long.xlsx");
    sandbox.copy("long.xlsx", "blob.xlsx");
    assert_eq!(
        sandbox.ok("diff --git long.xlsx blob.xlsx 1a 100644 long.xlsx 2b 100644"),
        "== long.xlsx\n50 frames match\nOnly this volume was compared, up to frame 49\n\n"
    );
}
