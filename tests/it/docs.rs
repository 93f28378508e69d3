//! Every example in the README, the docs and `--help` runs. Rustdoc runs those in Rust.
//!
//! A page's blocks run in order in one folder. A block that follows a name in backticks and a colon
//! is that file. Each line of an `sh` block must succeed. In a `console` block, each `$` line must
//! print what follows it, where ` ...` or a line of `...` stands for anything.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::terminal::Terminal;
use crate::support::{CELLREPLAY, Run, Sandbox, assert_has, between, project};

const NEED_OTHER_PROGRAMS: [&str; 3] = ["bots.md", "captures.md", "snapshots.md"];

fn pages() -> Vec<PathBuf> {
    let docs =
        walkdir::WalkDir::new(project("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let docs = docs.filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    docs.chain(["README.md", "fixtures/README.md"].map(project)).collect()
}

fn shell(sandbox: &Sandbox, line: &str) -> Run {
    let folder = Path::new(CELLREPLAY).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).env("PATH", path).env_remove("CLICOLOR_FORCE");
    shell.current_dir(sandbox.path("")).output().unwrap().into()
}

/// Runs a line that must succeed or, as `diff` may, find a difference.
fn run_line(sandbox: &Sandbox, line: &str) {
    let line = line.replace("cargo run --release --", "cellreplay");
    match line.split(' ').collect::<Vec<_>>()[..] {
        // These would build the project again, from inside its own test.
        ["cargo", "test" | "install" | "bench", ..] => {}
        ["cellreplay", "play" | "watch", ..] => {
            let mut terminal = Terminal::start(sandbox, &line["cellreplay".len()..]);
            assert_eq!(terminal.sees("q: quit").press("q").finish(), 0, "{line}");
        }
        _ => {
            let run = shell(sandbox, &line);
            let status = i32::from(line.starts_with("cellreplay diff old.xlsx"));
            assert_eq!(run.status, Some(status), "{line}\n{}{}", run.stdout, run.stderr);
        }
    }
}

fn matches(printed: &str, shown: &str) -> bool {
    let shown = format!("\n{shown}")
        .replace("\n...\n", "\n\0")
        .replace(" ...", "\0")
        .replace("(...", "(\0");
    let mut parts = shown.split('\0');
    let printed = format!("\n{printed}");
    let start = printed.strip_prefix(parts.next().unwrap());
    let rest =
        start.and_then(|start| parts.try_fold(start, |rest, part| Some(rest.split_once(part)?.1)));
    rest.is_some_and(|rest| rest.is_empty() || shown.ends_with('\0'))
}

fn run_page(page: &Path) {
    let sandbox = Sandbox::new();
    for file in ["examples/bot.py", "examples/reports/old.xlsx", "examples/reports/new.xlsx"] {
        sandbox.write(file, fs::read(project(file)).unwrap());
    }
    let text = fs::read_to_string(page).unwrap();
    for pair in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let (prose, block) = (pair[0], pair[1]);
        let file = prose.strip_suffix("`:\n\n").and_then(|prose| prose.rsplit('`').next());
        match block.split_once('\n').unwrap() {
            ("sh", lines) => lines.lines().for_each(|line| run_line(&sandbox, line)),
            ("console", transcript) => {
                for exchange in transcript.split("$ ").skip(1) {
                    let (line, shown) = exchange.split_once('\n').unwrap();
                    let Run { stdout, stderr, .. } = shell(&sandbox, line);
                    assert!(
                        matches(&format!("{stdout}{stderr}"), shown),
                        "{line}\n{stdout}{stderr}"
                    );
                }
            }
            ("rust", _) => {}
            ("text", _) if file.is_none() => {}
            (_, content) => sandbox.write(file.unwrap(), content),
        }
    }
}

fn run_pages(need_other_programs: bool) {
    let is_wanted = |page: &PathBuf| {
        // The Python package's own tests run its page.
        !page.ends_with("python.md")
            && NEED_OTHER_PROGRAMS.iter().any(|name| page.ends_with(name)) == need_other_programs
    };
    pages().into_iter().filter(is_wanted).for_each(|page| run_page(&page));
}

#[test]
fn the_examples_in_the_docs_run() {
    run_pages(false);
}

#[test]
#[ignore = "needs Python and git"]
fn the_examples_that_use_other_programs_run() {
    run_pages(true);
}

#[test]
fn links_in_the_docs_lead_to_files_and_headings() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in between(&text, "](", ")").into_iter().filter(|link| !link.starts_with("https:"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = fs::read(target).expect(link);
            let target = String::from_utf8_lossy(&target).to_lowercase().replace(' ', "-");
            assert!(heading.is_empty() || target.contains(&format!("#-{heading}\n")), "{link}");
        }
    }
}

#[test]
fn every_command_has_examples_that_run_and_is_in_the_man_page_and_completions() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 1 --lines 1 -o old.xlsx");
    sandbox.ok("simulate --game tetris --seed 2 --lines 1 -o new.xlsx");
    sandbox.write("snapshots/tetris.txt", "game: tetris\ndrop");
    sandbox.write("outputs/report.xlsx", sandbox.bytes("new.xlsx"));
    let [help, man, completions] =
        ["--help", "man", "completions zsh"].map(|command| sandbox.ok(command));
    let commands = between(between(&help, "Commands:", "\n  help")[0], "\n  ", " ");
    assert!(commands.len() > 10);
    for command in commands {
        let help = sandbox.ok(&format!("{command} --help"));
        let examples = help.split_once("Examples:\n").unwrap().1;
        examples.lines().for_each(|line| run_line(&sandbox, line.trim()));
        assert!(
            man.contains(&format!("COMMAND: {command}"))
                && completions.contains(&format!("({command})"))
        );
    }
}

#[test]
fn the_help_names_the_built_in_games_with_their_rules_and_flags() {
    let help = Sandbox::new().ok("simulate --help");
    for part in
        ["tetris or memory", "For tetris: classic, guideline, research.", "--tbp", "--board"]
    {
        assert_has(&help, part);
    }
}
