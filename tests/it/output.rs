//! Files appear whole or not at all, and the same game gives the same bytes.

use std::io::Read;
use std::process::Stdio;

use crate::support::{RULE_SETS, Run, Sandbox, assert_has};

const GAME: &str = "simulate --game tetris --seed 7 --lines 3";

#[test]
fn the_same_game_gives_the_same_bytes_whatever_the_threads_the_path_or_record() {
    let sandbox = Sandbox::new();
    sandbox.write("other/folder", "");
    for game in RULE_SETS {
        let game = format!("simulate {game} --seed 7 --max-frames 40");
        for extension in ["xlsx", "gif", "png", "jsonl"] {
            sandbox.ok(&format!("{game} --threads 1 -o a.{extension}"));
            sandbox.ok(&format!("{game} --threads 4 --record b.txt -o other/b.{extension}"));
            let [a, b] = ["a", "other/b"].map(|name| sandbox.bytes(&format!("{name}.{extension}")));
            assert!(a == b, "{game}: {extension}");
        }
    }
    assert_has(&sandbox.package("a.xlsx").0["docProps/core.xml"], ">2000-01-01T00:00:00Z<");
}

#[test]
fn a_bad_script_leaves_an_existing_file_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game memory --range 0 -o game.xlsx");
    let before = sandbox.bytes("game.xlsx");
    sandbox.write("game.txt", "game: tetris\ndrop*100");
    sandbox.refuses(
        "simulate --script game.txt -o game.xlsx --record again.txt",
        "after the game's end",
    );
    assert!(sandbox.bytes("game.xlsx") == before);
    assert_eq!(sandbox.files(), ["game.txt", "game.xlsx"]);
}

#[test]
fn one_output_that_fails_keeps_the_others_from_being_written() {
    let sandbox = Sandbox::new();
    sandbox.refuses("simulate --game memory -o game.xlsx -o game.fumen", "only a Tetris game");
    assert!(sandbox.files().is_empty());
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{GAME} -o game.xlsx -o game.txt"));
    let before = [sandbox.bytes("game.xlsx"), sandbox.bytes("game.txt")];
    for command in [
        "simulate --script game.txt -o game.txt",
        "simulate --script game.txt --record ./game.txt",
        "simulate --game tetris --board game.xlsx -o game.xlsx",
        "simulate --game tetris -o twice.xlsx -o twice.xlsx",
        "convert game.xlsx -o game.xlsx",
        "diff game.xlsx game.xlsx -o game.xlsx",
        "test . --junit game.txt",
    ] {
        sandbox.refuses(command, "also reads or writes that file");
    }
    assert!(before == [sandbox.bytes("game.xlsx"), sandbox.bytes("game.txt")]);
}

#[test]
fn the_output_is_checked_before_the_script_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("folder.xlsx/file", "");
    for (flags, cause) in [
        ("-o nowhere/game.xlsx", "the folder nowhere does not exist"),
        ("-o folder.xlsx", "is a folder"),
        ("-o game.pdf", "must be one of: .xlsx"),
        ("--record game.xlsx", "name a .txt file"),
        ("-o game.xlsx --fps 5", "--fps is for a .gif"),
    ] {
        sandbox.refuses(&format!("simulate --script absent.txt {flags}"), cause);
    }
}

#[test]
fn json_is_one_document_also_for_an_error() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(0, &format!("{GAME} -o game.xlsx"));
    assert_eq!(report["files"][0]["bytes"], sandbox.bytes("game.xlsx").len());
    assert_has(sandbox.json(2, "simulate --game tetirs")["error"].as_str().unwrap(), "`tetris`?");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --lines 200 --layout player -o game.xlsx");
    for command in ["show game.xlsx", "show game.xlsx --cells", "show game.xlsx --json"] {
        let mut child =
            sandbox.command(command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    }
}

#[test]
fn control_characters_in_names_and_texts_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    // Windows allows no ESC in a file's name, but it does allow CSI, which stands for `ESC [`.
    let (evil, name) = (r"\u001b]0;title\u0007\u009b2J\u007f", "a\u{9b}2J");
    let header = format!(r#"{{"game": "{evil}", "rules": "{evil}", "tiles": [{{"code": "."}}]}}"#);
    let frame = |field| format!("{header}\n{{\"board\": [\".\"], \"{field}\": \"{evil}\"}}");
    sandbox.write(&format!("{name}.jsonl"), frame("caption"));
    sandbox.write("field.jsonl", frame(evil));
    sandbox.write(&format!("{name}.txt"), "game: tetris\n\u{1b}]0;title\u{7}");
    for command in [
        format!("convert {name}.jsonl -o {name}.xlsx"),
        format!("verify {name}.xlsx absent-{name}.xlsx"),
        format!("show {name}.xlsx"),
        format!("show {name}.xlsx --cells"),
        format!("show {name}.xlsx --json"),
        format!("simulate --script {name}.txt"),
        "convert field.jsonl -o field.xlsx".into(),
        format!("show {name}.xlsx {name}.xlsx"),
        "test .".into(),
    ] {
        let run = Run::from(sandbox.command(&command).env("CLICOLOR_FORCE", "1").output().unwrap());
        let our_colors = ["\x1b[0m", "\x1b[4m", "\x1b[1m", "\x1b[31m", "\x1b[32m", "\x1b[33m"];
        let all = run.stdout + &run.stderr;
        let rest = our_colors.iter().fold(all, |text, color| text.replace(color, ""));
        assert!(rest.contains("\\u"), "{command}: {rest:?}");
        assert!(!rest.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{rest:?}");
    }
    let shown = sandbox.json(0, &format!("show {name}.xlsx"));
    assert_eq!(shown["frames"][0]["caption"], "\u{1b}]0;title\u{7}\u{9b}2J\u{7f}");
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::{GAME, Run, Sandbox, assert_has};
    use crate::support::{CELLREPLAY, send_signal, wait_until};

    fn files_below(path: &std::path::Path) -> usize {
        let entries = path.read_dir().map(Iterator::flatten);
        entries.map_or(1, |entries| entries.map(|entry| files_below(&entry.path())).sum())
    }

    /// A set of three volumes, and its bytes.
    fn earlier_set(sandbox: &Sandbox) -> impl Fn() -> Vec<Vec<u8>> {
        sandbox.ok("simulate --game memory --seed 1 --max-sheets 30 -o game.xlsx");
        assert_eq!(sandbox.files().len(), 3);
        || sandbox.files().iter().map(|name| sandbox.bytes(name)).collect()
    }

    #[test]
    fn a_write_that_fails_leaves_an_earlier_set_whole() {
        let sandbox = Sandbox::new();
        let contents = earlier_set(&sandbox);
        let before = contents();
        // Room for the later volumes, and not for the first.
        let limited = format!("ulimit -f 30; exec \"$0\" {GAME} --max-sheets 3 -o game.xlsx");
        let mut shell = Command::new("sh");
        shell.args(["-c", &limited, CELLREPLAY]).current_dir(sandbox.path(""));
        let run = Run::from(shell.output().unwrap());
        assert_eq!(run.status, Some(2));
        assert_has(&run.stderr, ".xlsx: cannot write");
        assert!(contents() == before);
    }

    #[test]
    fn an_interrupt_leaves_an_earlier_set_whole() {
        let sandbox = Sandbox::new();
        let contents = earlier_set(&sandbox);
        let before = contents();
        for signal in ["INT", "TERM"] {
            let mut command = sandbox.command("simulate --script - --max-sheets 50 -o game.xlsx");
            let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            child.stdin.take().unwrap().write_all(b"game: tetris\nleft*50000").unwrap();
            wait_until("some volumes are written", || files_below(&sandbox.path("")) > 8);
            send_signal(signal, child.id());
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert!(contents() == before);
        }
    }

    #[test]
    fn under_nohup_a_hangup_does_not_stop_the_command() {
        let sandbox = Sandbox::new();
        // This is what `nohup` does. On macOS, `nohup` itself fails where there is no console.
        let mut command = Command::new("sh");
        command.args([
            "-c",
            "trap '' HUP; exec \"$0\" simulate --script - -o game.txt",
            CELLREPLAY,
        ]);
        command.current_dir(sandbox.path("")).stdin(Stdio::piped()).stdout(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut script = child.stdin.take().unwrap();
        // More than a pipe holds, so the command is reading when this returns.
        script.write_all(&vec![b'\n'; 1 << 20]).unwrap();
        send_signal("HUP", child.id());
        std::thread::sleep(std::time::Duration::from_millis(100));
        script.write_all(b"game: tetris").unwrap();
        drop(script);
        assert!(child.wait().unwrap().success());
        assert_has(&sandbox.text("game.txt"), "game: tetris");
    }

    #[test]
    fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
        let sandbox = Sandbox::new();
        sandbox.write("real.txt", "game: tetris");
        let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
        sandbox.ok(&format!("{GAME} -o new.txt"));
        assert_eq!(mode("new.txt"), mode("real.txt"));

        std::fs::set_permissions(sandbox.path("real.txt"), PermissionsExt::from_mode(0o640))
            .unwrap();
        symlink("real.txt", sandbox.path("link.txt")).unwrap();
        sandbox.refuses("simulate --script real.txt -o link.txt", "also reads or writes");
        sandbox.ok(&format!("{GAME} -o link.txt"));
        assert!(sandbox.path("link.txt").is_symlink() && mode("real.txt") == 0o640);
        assert_eq!(sandbox.text("real.txt"), sandbox.text("new.txt"));
    }
}
