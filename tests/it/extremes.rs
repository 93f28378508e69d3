//! Games at the edge of what a workbook or a machine holds.

use serde_json::json;

use crate::excel::rules::faults;
use crate::support::{Sandbox, assert_has};

fn lines(header: &serde_json::Value, frame: &serde_json::Value, frames: usize) -> String {
    format!("{header}\n{}", format!("{frame}\n").repeat(frames))
}

/// Converts `name` to `game.xlsx`, which must be sound, and returns the warnings.
#[track_caller]
fn convert_and_check(sandbox: &Sandbox, name: &str) -> String {
    let warnings = sandbox.exits(0, &format!("convert {name} -o game.xlsx")).stderr;
    assert_eq!(faults(&sandbox.package("game.xlsx")), [""; 0]);
    sandbox.ok("verify game.xlsx");
    warnings
}

#[test]
fn a_frame_whose_line_is_too_long_for_a_cell_is_written_and_read_whole() {
    let sandbox = Sandbox::new();
    let header = json!({"game": "dense", "tiles": [{"code": "😀😀😀😀", "fill": "FFCC00"}]});
    let active: Vec<_> = (0..80 * 80).map(|cell| [cell / 80, cell % 80]).collect();
    let frame = json!({"board": vec![["😀😀😀😀"; 80].join(" "); 80], "active": active});
    sandbox.write("dense.jsonl", lines(&header, &frame, 1));
    assert_eq!(convert_and_check(&sandbox, "dense.jsonl"), "");
    sandbox.ok("convert dense.jsonl -o before.jsonl");
    sandbox.ok("convert game.xlsx -o after.jsonl");
    assert!(sandbox.text("before.jsonl") == sandbox.text("after.jsonl"));
}

#[test]
fn notes_that_are_too_long_for_a_cell_are_cut_with_a_warning_and_stay_in_the_script() {
    let sandbox = Sandbox::new();
    let notes = format!("note {}\n", "n".repeat(1000)).repeat(40);
    for (steps, frame) in [(format!("{notes}drop"), 1), (format!("drop\n{notes}drop"), 3)] {
        sandbox.write("notes.txt", format!("game: tetris\n{steps}"));
        let warning = convert_and_check(&sandbox, "notes.txt");
        assert_has(&warning, &format!("frame {frame}: its notes are cut to the 32,767 characters"));
        sandbox.ok("convert game.xlsx -o again.txt");
        assert_has(&sandbox.text("again.txt"), &notes);
    }
}

#[test]
fn a_workbook_that_packs_very_tightly_is_read_again() {
    let sandbox = Sandbox::new();
    let header = json!({"game": "dashes", "tiles": [{"code": "."}]});
    let frame = json!({"board": ["."], "caption": "-".repeat(4000)});
    sandbox.write("dashes.jsonl", lines(&header, &frame, 5000));
    sandbox.ok("convert dashes.jsonl --layout player -o game.xlsx");
    assert_has(&sandbox.ok("verify game.xlsx"), "5,000 frames match");
}

#[test]
fn large_boards_go_in_smaller_volumes_than_were_asked_for() {
    let sandbox = Sandbox::new();
    let header = json!({"game": "large", "tiles": [{"code": "."}]});
    let frame = json!({"board": vec![".".repeat(64); 64]});
    sandbox.write("large.jsonl", lines(&header, &frame, 612));
    let run = sandbox.exits(0, "convert large.jsonl --max-sheets 9000 -o game.xlsx");
    assert_has(&run.stderr, "up to 2,500,000 cells of boards, so each gets 610 frames");
    let second = sandbox.package("game.2.xlsx");
    assert_eq!(second.sheet_names(), ["Frame 610", "Frame 611", "Volume"]);
    assert_has(&second.0["xl/worksheets/_rels/sheet1.xml.rels"], "Target=\"game.xlsx\"");
    sandbox.ok("show game.xlsx --range 609..610");
}

/// A limit on processes doesn't hold for root, so huge stacks in a small address space stand in.
#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_threads_is_a_clear_error_that_leaves_no_file() {
    use crate::support::{CELLREPLAY, Run};

    for (threads_allowed, cause) in [(0, "cannot start"), (2, "lower --max-sheets")] {
        let sandbox = Sandbox::new();
        let limited = format!(
            "ulimit -v {}; exec \"$0\" simulate --game memory --threads 1 -o game.xlsx",
            (threads_allowed << 20) + 900_000
        );
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &limited, CELLREPLAY]).current_dir(sandbox.path(""));
        let run = Run::from(shell.env("RUST_MIN_STACK", (1 << 30).to_string()).output().unwrap());
        assert_has(&run.stderr, cause);
        assert_eq!((run.status, run.stderr.lines().count()), (Some(2), 1), "{}", run.stderr);
        assert!(sandbox.files().is_empty());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_failing_cases_fit_in_the_memory_that_a_few_need() {
    let sandbox = Sandbox::new();
    sandbox.write("0.txt", "game: tetris\nleft*100");
    sandbox.ok("test . --accept --layout player");
    for case in 0..60 {
        sandbox.copy("0.xlsx", &format!("{case}.xlsx"));
        sandbox.write(&format!("{case}.txt"), "game: tetris\nright*100");
    }
    // Keeping a drawing of each frame that differs takes 3 MB a case.
    let limited = "ulimit -v 130000; exec \"$0\" test . --threads 1";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, crate::support::CELLREPLAY]).current_dir(sandbox.path(""));
    let run = crate::support::Run::from(shell.env("MALLOC_ARENA_MAX", "1").output().unwrap());
    assert_eq!(run.status, Some(1), "{}", run.stderr);
    assert_has(&run.stdout, "60 failed");
}
