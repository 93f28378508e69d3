//! Whatever goes wrong while a set is replaced, one whole set is there afterwards.

use std::io::Write;
use std::process::{Child, Stdio};

use cellreplay::{Games, Output, Progress, Script, Simulation};

use crate::support::{Run, Sandbox, assert_has, wait_until};

const SET: [&str; 3] = ["g.2.xlsx", "g.3.xlsx", "g.xlsx"];

/// The command for a set of that many `volumes`, which differs for each `seed`.
fn simulate(seed: u32, volumes: u32, name: &str) -> String {
    let last = 2 * volumes - 1;
    format!("simulate --game memory --seed {seed} --range ..{last} --max-sheets 2 -o {name}")
}

fn with_set() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&simulate(1, 3, "g.xlsx"));
    assert_eq!(sandbox.files(), SET);
    sandbox
}

fn contents(sandbox: &Sandbox) -> [Vec<u8>; 3] {
    SET.map(|name| sandbox.bytes(name))
}

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut command = sandbox.command(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Calls its function when the writing begins, which is after the outputs have been checked.
struct Meanwhile<F>(F);

impl<F: Fn() + Sync> Progress for Meanwhile<F> {
    fn begin(&self, _stage: &'static str, _total: Option<u64>) {
        self.0();
    }
}

/// The error of saving a game of four volumes as `outputs`, which `meanwhile` is to obstruct.
fn failure_to_save(sandbox: &Sandbox, outputs: &[&str], meanwhile: impl Fn() + Sync) -> String {
    let script = Script::from_text("game: tetris\nmax-sheets: 2\ndown*7").unwrap();
    let game = Simulation::new(&Games::built_in(), &script).run().unwrap();
    let progress = Meanwhile(meanwhile);
    let output = outputs.iter().fold(Output::new(), |output, name| output.file(sandbox.path(name)));
    output.progress(&progress).save(&game).unwrap_err().to_string()
}

#[test]
fn if_the_first_volume_cannot_be_replaced_the_later_ones_stay() {
    let sandbox = with_set();
    let before = contents(&sandbox);
    let error = failure_to_save(&sandbox, &["g.xlsx"], || {
        sandbox.remove("g.xlsx");
        sandbox.write("g.xlsx/inside", &before[2]);
    });
    assert_has(&error, "g.xlsx: cannot replace it");
    assert_has(&error, "close it and try again");
    assert_eq!(sandbox.files(), SET);
    assert!(before == ["g.2.xlsx", "g.3.xlsx", "g.xlsx/inside"].map(|name| sandbox.bytes(name)));
}

#[test]
fn a_workbook_that_someone_saves_while_the_job_runs_is_not_replaced() {
    let sandbox = with_set();
    let error =
        failure_to_save(&sandbox, &["g.xlsx"], || sandbox.make("g.xlsx", &["Mine"], |_| {}));
    assert_has(&error, "may hold someone's work");
    assert_eq!(sandbox.package("g.xlsx").sheet_names(), ["Mine"]);
}

#[test]
fn if_the_last_output_cannot_be_replaced_the_set_before_it_comes_back() {
    let sandbox = with_set();
    let before = contents(&sandbox);
    let error =
        failure_to_save(&sandbox, &["g.xlsx", "g.txt"], || sandbox.write("g.txt/inside", ""));
    assert_has(&error, "g.txt: cannot replace it");
    assert!(contents(&sandbox) == before && sandbox.files().len() == 4);
}

#[cfg(windows)]
#[test]
fn a_volume_that_is_open_as_in_excel_keeps_the_whole_set_as_it_was() {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    let sandbox = with_set();
    let before = contents(&sandbox);
    for name in SET {
        let open = || {
            let mut options = std::fs::File::options();
            options.read(true).share_mode(FILE_SHARE_READ).open(sandbox.path(name)).unwrap()
        };
        let held = std::sync::OnceLock::new();
        let opened_late = failure_to_save(&sandbox, &["g.xlsx"], || _ = held.get_or_init(open));
        assert_has(&opened_late, "close it and try again");
        sandbox.refuses(&simulate(2, 1, "g.xlsx"), "close it and try again");
        assert!(contents(&sandbox) == before && sandbox.files() == SET);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_the_first_volume_stands_for_the_whole_set() {
    let sandbox = with_set();
    std::fs::create_dir(sandbox.path("links")).unwrap();
    std::os::unix::fs::symlink("../g.xlsx", sandbox.path("links/latest.xlsx")).unwrap();
    assert_has(&sandbox.ok("verify links/latest.xlsx"), "6 frames match");
    sandbox.ok(&simulate(2, 2, "links/latest.xlsx"));
    assert_eq!(sandbox.files(), ["g.2.xlsx", "g.xlsx", "links"]);
    assert_eq!(std::fs::read_dir(sandbox.path("links")).unwrap().count(), 1);
    for name in ["g.xlsx", "links/latest.xlsx"] {
        assert_has(&sandbox.ok(&format!("verify {name}")), "4 frames match");
    }
    sandbox.refuses("diff g.2.xlsx g.2.xlsx -o links/latest.xlsx", "also reads or writes");

    sandbox.remove("g.xlsx");
    sandbox.ok(&simulate(3, 2, "links/latest.xlsx"));
    assert!(sandbox.path("links/latest.xlsx").is_symlink());
    sandbox.ok("verify g.xlsx");
}

#[test]
fn no_output_goes_over_a_set_that_the_command_reads() {
    let sandbox = with_set();
    sandbox.ok("convert g.xlsx -o g.txt");
    let before = contents(&sandbox);
    for (command, cause) in [
        ("test . --junit g.2.xlsx", "this is volume 2 of g.xlsx"),
        ("diff g.xlsx g.xlsx -o g.3.xlsx", "this is volume 3 of g.xlsx"),
        ("diff g.2.xlsx g.3.xlsx -o g.xlsx", "g.2.xlsx is a volume of it"),
        ("convert g.3.xlsx -o ./g.xlsx", "also reads or writes"),
        (&simulate(2, 2, "new.xlsx -o new.2.xlsx"), "new.2.xlsx: this command also"),
    ] {
        sandbox.refuses(command, cause);
    }
    assert!(contents(&sandbox) == before);

    // These are only named like volumes.
    sandbox.make("report.2.xlsx", &["Sheet"], |_| {});
    sandbox.write("report.xlsx", "");
    sandbox.ok("diff report.2.xlsx report.2.xlsx -o report.xlsx");
}

#[test]
fn commands_that_write_one_set_at_once_leave_one_whole_set() {
    let sandbox = with_set();
    for _ in 0..4 {
        let children = [5, 6, 7, 8].map(|size| start(&sandbox, &simulate(size, size, "g.xlsx")));
        for child in children {
            let run = Run::from(child.wait_with_output().unwrap());
            assert_eq!(run.status, Some(0), "{}", run.stderr);
        }
        let frames = format!("{} frames match", 2 * sandbox.files().len());
        assert_has(&sandbox.ok("verify g.xlsx"), &frames);
    }
}

#[test]
fn what_a_killed_command_left_is_removed_by_the_next_and_a_running_ones_files_are_not() {
    let sandbox = with_set();
    let before = contents(&sandbox);
    let mut child = start(&sandbox, "simulate --script - --max-sheets 50 -o g.xlsx");
    child.stdin.take().unwrap().write_all(b"game: tetris\nleft*100000").unwrap();
    let is_unfinished = |name: &String| name.starts_with(".cellreplay-unfinished");
    let has_unfinished = || sandbox.files().iter().any(is_unfinished);
    wait_until("the writing begins", has_unfinished);
    sandbox.ok(&simulate(1, 1, "other.txt"));
    let was_spared = has_unfinished();
    child.kill().unwrap();
    child.wait().unwrap();

    sandbox.ok(&simulate(1, 1, "other.txt"));
    assert!(was_spared && contents(&sandbox) == before);
    assert_eq!(sandbox.files(), [&SET[..], &["other.txt"]].concat());
}
