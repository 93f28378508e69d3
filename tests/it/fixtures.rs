//! `fixtures/` is a snapshot suite, and holds the files that every release must open.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::{RULE_SETS, Sandbox, project};

fn quoted(path: impl Into<PathBuf>) -> String {
    shlex::try_quote(path.into().to_str().unwrap()).unwrap().into()
}

#[test]
fn every_script_matches_its_snapshot_and_its_expectations() {
    let report = Sandbox::new().json(0, &format!("test {}", quoted(project("fixtures"))));
    // Imported frames have no script.
    let imported = project("fixtures").join("format-1").join("imported.xlsx");
    let inks = project("fixtures").join("frozen").join("inks.xlsx");
    assert_eq!(report["orphans"], serde_json::json!([imported, inks]));
}

#[test]
fn the_files_of_format_1_open_whole() {
    let sandbox = Sandbox::new();
    let mut rule_sets = BTreeSet::new();
    for entry in std::fs::read_dir(project("fixtures/format-1")).unwrap() {
        let script = entry.unwrap().path();
        if script.extension().unwrap() != "txt" {
            continue;
        }
        let book = quoted(script.with_extension("xlsx"));
        sandbox.ok(&format!("verify {book}"));
        sandbox.ok(&format!("convert {book} -o again.xlsx"));
        sandbox.ok(&format!("diff {book} again.xlsx"));
        let report = sandbox.json(0, &format!("simulate --script {}", quoted(script)));
        assert_eq!(report["frames"], sandbox.shown(&book).len());
        rule_sets.insert(
            format!("--game {} --rules {}", report["game"], report["rules"]).replace('"', ""),
        );
    }
    assert_eq!(rule_sets, RULE_SETS.map(String::from).into());
}

#[test]
fn frozen_tiles_that_differ_only_in_ink_open_whole() {
    let (sandbox, book) = (Sandbox::new(), quoted(project("fixtures/frozen/inks.xlsx")));
    sandbox.ok(&format!("verify {book}"));
    assert_eq!(sandbox.shown(&book)[1].board, ["..", "r."]);
}

#[test]
fn imported_frames_in_format_1_open_whole() {
    let sandbox = Sandbox::new();
    let [lines, book] = ["jsonl", "xlsx"]
        .map(|kind| quoted(project(&format!("fixtures/format-1/imported.{kind}"))));
    sandbox.ok(&format!("verify {book}"));
    assert_eq!(sandbox.shown(&book), sandbox.frames(&format!("convert {lines}")));
}
