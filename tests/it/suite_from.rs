//! `test --from`: the files that another program wrote, and their snapshots.

use std::fs;

use crate::support::{Sandbox, assert_has, project};

const HEADER: &str =
    r#"{"game": "lights", "tiles": [{"code": "."}, {"code": "o", "fill": "FFCC00"}]}"#;
const TEST: &str = "test snapshots --from out";
const ACCEPT: &str = "test snapshots --from out --accept";

/// JSON Lines with a frame for each of `rows`.
fn lights(rows: &[&str]) -> String {
    let frames = rows.iter().map(|row| format!("{{\"board\": [\"{row}\"]}}\n"));
    format!("{HEADER}\n{}", frames.collect::<Vec<_>>().concat())
}

fn report(name: &str) -> Vec<u8> {
    fs::read(project(&format!("examples/reports/{name}.xlsx"))).unwrap()
}

fn accepted() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("out/lights.jsonl", lights(&["o..", "oo."]));
    sandbox.write("out/deep/sales.v1.xlsx", report("old"));
    sandbox.write("out/log.txt", "This is no output.");
    assert_eq!(sandbox.ok(ACCEPT), "accepted deep/sales.v1\naccepted lights\n2 accepted\n");
    sandbox
}

fn files_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn accepted_outputs_pass_and_a_workbook_is_kept_as_it_is() {
    let sandbox = accepted();
    assert_eq!(sandbox.ok(TEST), "passed deep/sales.v1\npassed lights\n2 passed\n");
    assert_eq!(sandbox.ok("test snapshots lig --from out"), "passed lights\n1 passed\n");
    assert!(sandbox.bytes("snapshots/deep/sales.v1.xlsx") == report("old"));
    sandbox.ok("verify snapshots/lights.xlsx");
}

#[test]
fn nothing_is_written_without_accept() {
    let sandbox = Sandbox::new();
    sandbox.write("out/lights.jsonl", lights(&["o"]));
    assert_has(&sandbox.differs(TEST), "MISSING lights");
    assert_eq!(sandbox.files(), ["out"]);
}

#[test]
fn a_failure_prints_what_diff_does_and_a_command_that_accepts_only_that_case() {
    let sandbox = accepted();
    sandbox.write("out/lights.jsonl", lights(&["o..", "o.o"]));
    sandbox.write("out/deep/sales.v1.xlsx", report("new"));
    let text = sandbox.differs(TEST);
    assert_has(&text, &sandbox.differs("diff snapshots/lights.xlsx out/lights.jsonl"));
    assert_has(&text, "FAILED lights\nFrame 1, C2: ");
    assert_has(&text, "Sales, row 5 is inserted");

    let advice = text.lines().find_map(|line| line.split_once("is right: cellreplay ")).unwrap().1;
    let command = advice.replace(['\'', '"'], "").replace('\\', "/");
    assert_eq!(sandbox.ok(&command), "accepted sales.v1\n1 accepted\n");
    assert_has(&sandbox.differs(TEST), "1 passed, 1 failed");
}

#[test]
fn every_aspect_counts_unless_the_flags_of_diff_say_otherwise() {
    let sandbox = accepted();
    let write = |format: &str, total: f64| {
        let mut book = rust_xlsxwriter::Workbook::new();
        let format = rust_xlsxwriter::Format::new().set_num_format(format);
        book.add_worksheet()
            .write_with_format(0, 0, total, &format)
            .unwrap()
            .write(0, 1, "total")
            .unwrap();
        book.save(sandbox.path("out/total.xlsx")).unwrap();
    };
    write("0.0", 1.0);
    sandbox.ok(ACCEPT);
    write("0%", 1.0);
    sandbox.differs(TEST);
    sandbox.ok(&format!("{TEST} --compare values"));
    write("0.0", 1.001);
    sandbox.differs(TEST);
    sandbox.ok(&format!("{TEST} --tolerance 0.01"));
    sandbox.ok(&format!("{TEST} --ignore Sheet1!A1"));
    sandbox.refuses("test snapshots --tolerance 1", "--from");
}

#[test]
fn a_long_game_stays_one_snapshot() {
    let sandbox = Sandbox::new();
    let mut rows = vec!["o."; 501];
    sandbox.write("out/long.jsonl", lights(&rows));
    sandbox.write("set.txt", "game: tetris\nmax-sheets: 2\nleft*4");
    sandbox.ok("simulate --script set.txt -o out/set.xlsx");
    fs::create_dir(sandbox.path("snapshots")).unwrap();
    sandbox.ok("simulate --script set.txt --seed 9 -o snapshots/long.xlsx");

    assert_eq!(sandbox.ok(ACCEPT), "accepted long\naccepted set\n2 accepted\n");
    assert_eq!(files_in(&sandbox, "snapshots"), ["long.xlsx", "set.xlsx"]);
    sandbox.ok(TEST);

    rows[500] = "oo";
    sandbox.write("out/long.jsonl", lights(&rows));
    sandbox.write("set.txt", "game: tetris\nmax-sheets: 2\nleft*3 right");
    sandbox.ok("simulate --script set.txt -o out/set.xlsx");
    let text = sandbox.differs(TEST);
    assert_has(&text, "FAILED long\nFrame 500, ");
    assert_has(&text, "FAILED set\nFrame 4, ");
}

#[test]
fn fumens_and_open_documents_are_cases_too() {
    let sandbox = Sandbox::new();
    sandbox.write("out/page.fumen", "v115@vhAVQJ");
    sandbox.write("out/saved.ods", fs::read(project("tests/data/reader/memory.ods")).unwrap());
    sandbox.ok(ACCEPT);
    assert_eq!(files_in(&sandbox, "snapshots"), ["page.xlsx", "saved.ods"]);
    assert_eq!(sandbox.ok(TEST), "passed page\npassed saved\n2 passed\n");
}

#[test]
fn a_spreadsheet_that_cannot_be_read_is_a_case_that_is_held_to_its_bytes() {
    let sandbox = accepted();
    sandbox.write("out/deep/sales.v1.csv", "1,2");
    assert_has(&sandbox.differs(TEST), "MISSING deep/sales.v1.csv");
    sandbox.ok(ACCEPT);
    assert_has(&sandbox.ok(TEST), "3 passed");
    sandbox.write("out/deep/sales.v1.csv", "1,3");
    assert_has(&sandbox.differs(&format!("{TEST} --diffs diffs")), "Its bytes differ");
}

#[test]
fn a_match_has_a_case_for_each_game() {
    let sandbox = Sandbox::new();
    sandbox.write("out/match.ttrm", fs::read(project("fixtures/tetrio/match.ttrm")).unwrap());
    assert_has(
        &sandbox.ok(ACCEPT),
        "accepted match-round1-player1\naccepted match-round1-player2\n",
    );
    sandbox.copy("snapshots/match-round1-player1.xlsx", "snapshots/match-round1-player2.xlsx");
    assert_has(
        &sandbox.differs(TEST),
        "passed match-round1-player1\nFAILED match-round1-player2\n",
    );
}

#[test]
fn an_output_that_cannot_be_read_never_replaces_its_snapshot() {
    let sandbox = accepted();
    let snapshots =
        || ["lights", "deep/sales.v1"].map(|name| sandbox.bytes(&format!("snapshots/{name}.xlsx")));
    let before = snapshots();
    sandbox.write("out/lights.jsonl", lights(&["o..", "o."]));
    sandbox.write("out/deep/sales.v1.xlsx", &report("new")[..900]);
    let text = sandbox.exits(2, ACCEPT).stdout;
    assert_has(&text, "lights.jsonl:3");
    assert_has(&text, "2 broken");
    assert!(snapshots() == before);
}

#[test]
fn accept_replaces_a_snapshot_that_cannot_be_read() {
    let sandbox = accepted();
    sandbox.write("snapshots/lights.xlsx", "<<<<<<< a merge conflict");
    assert_has(&sandbox.exits(2, TEST).stdout, "BROKEN lights");
    assert_has(&sandbox.ok(ACCEPT), "1 passed, 1 accepted");
}

#[test]
fn the_other_commands_take_json_lines_as_they_take_a_workbook() {
    let sandbox = Sandbox::new();
    sandbox.write("left.txt", "game: tetris\nleft drop");
    sandbox.write("right.txt", "game: tetris\nright drop");
    for (script, folder) in [("left", "old"), ("right", "new")] {
        fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.ok(&format!("simulate --script {script}.txt -o {folder}/game.jsonl"));
    }
    sandbox.ok("simulate --script left.txt -o game.xlsx");
    assert_eq!(sandbox.ok("show old/game.jsonl"), sandbox.ok("show game.xlsx"));
    assert_has(&sandbox.differs("diff old new"), "== game.jsonl\nFrame 1, ");
    sandbox.ok("verify old/game.jsonl --script left.txt");
    assert_has(&sandbox.differs("verify new/game.jsonl --script left.txt"), "Frame 1, ");
    sandbox.refuses("verify old/game.jsonl", "no script to hold them to");
}

#[test]
fn two_outputs_with_one_name_are_refused() {
    let sandbox = accepted();
    sandbox.write("out/Lights.xlsx", report("old"));
    sandbox.refuses(ACCEPT, "would share the snapshot lights.xlsx");
}

#[test]
fn snapshots_and_drawings_are_never_taken_for_outputs() {
    let sandbox = accepted();
    sandbox.refuses("test out --from out --accept", "need a folder each");
    sandbox.refuses(&format!("{TEST} --diffs out/diffs"), "would be taken for outputs");
    sandbox.ok("test out/kept --from out --accept");
    assert_has(&sandbox.ok("test out/kept --from out"), "\n2 passed\n");
    sandbox.write("empty/notes.txt", "");
    sandbox.refuses("test snapshots --from empty", "found no cases");
}

#[test]
fn a_snapshot_with_no_output_fails_a_run_that_is_not_filtered() {
    let sandbox = accepted();
    sandbox.remove("out/lights.jsonl");
    for command in [TEST, ACCEPT] {
        assert_has(&sandbox.differs(command), "lights.xlsx has no output");
    }
    let json = sandbox.json(1, &format!("{TEST} --junit report.xml"));
    assert_eq!((&json["ok"], json["cases"].as_array().unwrap().len()), (&false.into(), 1));
    assert_has(&sandbox.text("report.xml"), r#"failures="1""#);
    sandbox.ok("test snapshots sales --from out");
    sandbox.ok("test snapshots/deep --from out/deep/sales.v1.xlsx");
}

#[test]
fn a_drawing_goes_once_its_case_passes_unless_someone_has_worked_on_it() {
    let sandbox = accepted();
    let test = format!("{TEST} --diffs snapshots/diffs");
    for is_edited in [false, true] {
        sandbox.write("out/lights.jsonl", lights(&["ooo"]));
        sandbox.differs(&test);
        let drawing = "snapshots/diffs/lights.diff.xlsx";
        if is_edited {
            sandbox.edit(drawing, drawing, |book| book.replace_text("List", "Mine"));
        }
        sandbox.write("out/lights.jsonl", lights(&["o..", "oo."]));
        sandbox.ok(&test);
        assert_eq!(sandbox.path(drawing).exists(), is_edited);
    }
}

#[test]
fn the_reports_name_outputs_and_orphans_and_only_failures_are_drawn() {
    let sandbox = accepted();
    sandbox.write("out/lights.jsonl", lights(&["o..", "o.o"]));
    sandbox.copy("snapshots/lights.xlsx", "snapshots/gone.xlsx");
    assert_has(&sandbox.differs(TEST), "gone.xlsx has no output");

    let json = sandbox.json(1, &format!("{TEST} --junit report.xml --diffs diffs"));
    let case = &json["cases"][1];
    assert!(case["output"].as_str().unwrap().ends_with("lights.jsonl"));
    assert_eq!(case["verdict"]["difference_count"], 2);
    assert_eq!(json["orphans"].as_array().unwrap().len(), 1);
    assert_has(&sandbox.text("report.xml"), "Frame 1, C2");
    assert_eq!(files_in(&sandbox, "diffs"), ["lights.diff.xlsx"]);
    assert_has(&sandbox.ok("show --cells diffs/lights.diff.xlsx"), "Frame 1, C2");
}
