//! No job replaces a file that may hold someone's work, or another file of the same job.

use std::fs;

use crate::support::{NO_FILL, Package, Sandbox, project};

const SIMULATE: &str = "simulate --game tetris --seed 7 --lines 1 -o out.xlsx";

/// With the inputs of each of these commands, which all write `out.xlsx`.
fn with_writers() -> (Sandbox, [&'static str; 4]) {
    let sandbox = Sandbox::new();
    sandbox.write("run.txt", "game: tetris\ndrop");
    let arena = "arena --game memory --seeds 1..2 -o out.xlsx";
    (sandbox, [SIMULATE, "convert run.txt -o out.xlsx", "diff run.txt run.txt -o out.xlsx", arena])
}

fn add_a_remark(book: &mut Package) {
    let sheet = book.sheet_names()[0].to_owned();
    book.set_cell(&sheet, "A99", NO_FILL, "my remark");
}

#[track_caller]
fn assert_kept(sandbox: &Sandbox, file: &str, arguments: &str, cause: &str) {
    let before = sandbox.bytes(file);
    sandbox.refuses(arguments, cause);
    assert!(before == sandbox.bytes(file), "{arguments}");
}

#[test]
fn a_workbook_that_another_program_made_or_saved_last_needs_force() {
    let (sandbox, commands) = with_writers();
    for command in commands {
        sandbox.make("out.xlsx", &["Budget"], |_| {});
        assert_kept(&sandbox, "out.xlsx", command, "--force");
        sandbox.ok(&format!("{command} --force"));
        sandbox.ok(command);
        sandbox.edit("out.xlsx", "out.xlsx", add_a_remark);
        assert_kept(&sandbox, "out.xlsx", command, "--force");
    }
}

#[test]
fn a_workbook_is_known_by_its_content_or_its_name_and_other_files_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.make("budget.bak", &["Budget"], |_| {});
    assert_kept(&sandbox, "budget.bak", "simulate --game memory --record budget.bak", "--force");
    sandbox.write("out.xlsx", "<table>what a web page exports</table>");
    assert_kept(&sandbox, "out.xlsx", SIMULATE, "--force");

    sandbox.write("out.xlsx", "");
    sandbox.write("out.txt", "old");
    sandbox.ok(&format!("{SIMULATE} -o out.txt"));
    sandbox.ok("diff out.xlsx out.txt");
}

#[test]
fn the_games_of_earlier_releases_are_replaced_unless_they_were_saved_since() {
    let sandbox = Sandbox::new();
    for name in ["format-1/tetris-classic.xlsx", "frozen/tall.xlsx"] {
        sandbox.write("old.xlsx", fs::read(project("fixtures").join(name)).unwrap());
        sandbox.edit("old.xlsx", "out.xlsx", |book| {
            book.replace(
                "docProps/core.xml",
                "2000-01-01T00:00:00Z</dcterms:mod",
                "2026-01-01T00:00:00Z</dcterms:mod",
            );
        });
        assert_kept(&sandbox, "out.xlsx", SIMULATE, "--force");
        sandbox.copy("old.xlsx", "out.xlsx");
        sandbox.ok(SIMULATE);
    }
}

#[test]
fn a_volume_with_someones_work_is_neither_replaced_nor_removed() {
    let sandbox = Sandbox::new();
    let simulate =
        |last| format!("simulate --game memory --seed 1 --range ..{last} --max-sheets 2 -o g.xlsx");
    sandbox.ok(&simulate(5));
    sandbox.edit("g.3.xlsx", "g.3.xlsx", add_a_remark);
    for last in [5, 1] {
        assert_kept(&sandbox, "g.3.xlsx", &simulate(last), "g.3.xlsx: this workbook may hold");
        sandbox.ok("verify g.xlsx");
    }
    sandbox.ok(&(simulate(1) + " --force"));
    assert_eq!(sandbox.files(), ["g.xlsx"]);
}

#[test]
fn a_junit_report_replaces_only_xml() {
    let sandbox = Sandbox::new();
    sandbox.write("suite/run.txt", "game: tetris\ndrop");
    sandbox.ok("convert suite/run.txt -o a.xlsx -o b.xlsx -o a.jsonl");
    sandbox.copy("a.xlsx", "book.xml");
    for file in ["a.xlsx", "a.jsonl", "book.xml"] {
        assert_kept(&sandbox, file, &format!("verify --junit {file} b.xlsx"), "report.xml");
        assert_kept(&sandbox, file, &format!("test suite --force --junit {file}"), "report.xml");
    }
    for file in ["report.xml", "report.xml", "results", "results"] {
        sandbox.ok(&format!("verify --junit {file} b.xlsx"));
    }
}

#[test]
fn beside_a_script_accept_replaces_only_a_game_of_ours_whoever_saved_it_last() {
    let sandbox = Sandbox::new();
    sandbox.write("s/budget.txt", "game: tetris\ndrop");
    sandbox.make("s/budget.xlsx", &["Budget"], |_| {});
    let before = sandbox.bytes("s/budget.xlsx");
    crate::support::assert_has(&sandbox.exits(2, "test s --accept").stdout, "--force");
    assert!(before == sandbox.bytes("s/budget.xlsx"));
    sandbox.ok("test s --accept --force");

    sandbox.edit("s/budget.xlsx", "s/budget.xlsx", add_a_remark);
    sandbox.write("s/budget.txt", "game: tetris\nleft drop");
    assert_eq!(sandbox.ok("test s --accept"), "accepted budget\n1 accepted\n");
}

#[test]
fn no_output_lands_on_a_file_that_a_bots_command_names() {
    let sandbox = Sandbox::new();
    sandbox.write("moves.txt", "left");
    let simulate = "simulate --game tetris --bot 'cat moves.txt' -o moves.txt";
    assert_kept(&sandbox, "moves.txt", simulate, "also reads or writes that file");
}

#[test]
fn no_snapshot_or_drawing_lands_on_another_file_of_the_suite() {
    let sandbox = Sandbox::new();
    for (name, sheet) in
        [("out/r", "A"), ("out/out/r", "B"), ("o/r", "C"), ("o/r.diff", "D"), ("e/r", "E")]
    {
        sandbox.make(&format!("{name}.xlsx"), &[sheet], |_| {});
    }
    assert_kept(&sandbox, "out/r.xlsx", "test . --from out --accept", "among the outputs");
    sandbox.copy("o/r.diff.xlsx", "e/r.diff.xlsx");
    assert_kept(&sandbox, "e/r.diff.xlsx", "test e --from o --diffs e --force", "this snapshot");
}

#[test]
#[cfg(target_os = "linux")]
fn two_cases_never_write_one_snapshot() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "game: tetris");
    sandbox.ok("test . --accept");
    sandbox.write("b.txt", "game: memory");
    std::os::unix::fs::symlink("a.xlsx", sandbox.path("b.xlsx")).unwrap();
    sandbox.exits(2, "test . b --accept");
    sandbox.ok("test . a");

    sandbox.write("A.txt", "game: memory");
    assert_kept(&sandbox, "a.xlsx", "test . --accept", "would share the snapshot");
}

#[test]
fn a_frozen_seal_is_still_recognized() {
    let sandbox = Sandbox::new();
    sandbox.write("out.xlsx", fs::read(project("fixtures/frozen/sealed.xlsx")).unwrap());
    sandbox.ok(SIMULATE);
}
