//! The command line: one short file a command.

mod arena;
mod bar;
mod console;
mod convert;
mod deliver;
mod diff;
mod flags;
mod folders;
mod help;
mod json;
mod junit;
mod manual;
mod pictures;
mod play;
mod playable;
mod players;
mod reports;
mod show;
mod show_cells;
mod signals;
mod simulate;
mod terminal;
mod test;
mod verdict_table;
mod verify;
mod watch;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::ExitCode;

use cellreplay::{Error, Games, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::model::wording::escaped;

/// Plays grid games without a screen, writes them as .xlsx workbooks of colored cells, and
/// verifies them.
#[derive(Debug, Parser)]
#[command(
    name = "cellreplay",
    version,
    after_help = "\
Examples:
  cellreplay simulate --game tetris --seed 7 -o game.xlsx
  cellreplay verify game.xlsx

Exit status: 0 for success; 1 for a difference, a missing snapshot or a failed `expect`;
2 if the job could not be done."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use this many threads [default: one a core]
    #[arg(long, global = true, value_name = "N", display_order = 900, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Cli {
    fn for_games(games: &Games) -> clap::Command {
        help::for_games(Self::command(), games)
    }

    /// Parses the arguments, or says what is wrong with them and exits.
    fn read(games: &Games, arguments: &[OsString]) -> Self {
        let matches = Self::for_games(games).try_get_matches_from(arguments);
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|error| {
            // The message quotes an argument, which may be the name of somebody else's file.
            let printable = arguments.iter().map(|argument| escaped(&argument.to_string_lossy()));
            Self::for_games(games).try_get_matches_from(printable).err().unwrap_or(error).exit()
        })
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    Simulate(Box<simulate::Simulate>),
    Verify(verify::Verify),
    Show(show::Show),
    Diff(diff::Diff),
    Test(test::Test),
    Convert(convert::Convert),
    Play(play::Play),
    Playable(playable::Playable),
    Watch(watch::Watch),
    Arena(arena::Arena),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    Difference = 1,
    Trouble = 2,
}

impl Exit {
    fn unless(differs: bool) -> Self {
        if differs { Self::Difference } else { Self::Success }
    }
}

impl Games {
    /// Runs the `cellreplay` command line with these games, as the whole of a program's `main`.
    pub fn run_cli(&self) -> ExitCode {
        ExitCode::from(self.run_cli_with(wild::args_os()))
    }

    /// The same with these `arguments`, of which the first is the program's name. It returns the
    /// exit status. It too is the whole of a program: it takes over Ctrl-C, and it ends the process
    /// after `--help` or a wrong argument.
    ///
    /// ```
    /// let arguments = ["cellreplay", "verify", "fixtures/cases/tetris-short.xlsx"];
    /// assert_eq!(cellreplay::Games::built_in().run_cli_with(arguments), 0);
    /// ```
    pub fn run_cli_with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let Cli { command, threads } = Cli::read(self, &arguments);
        signals::install();
        hide_refused_threads();
        let outcome = use_threads(threads).and_then(|()| command.run(self));
        let exit = outcome.unwrap_or_else(|error| {
            let error = flags::in_flags(&error);
            console::error(&error);
            if command.wants_json() {
                let _ = console::json(&BTreeMap::from([("error", error)]));
            }
            Exit::Trouble
        });
        exit as u8
    }
}

/// The workbook library panics if the system refuses it a thread. That is reported as an error.
fn hide_refused_threads() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.to_string().contains("failed to spawn thread") {
            report(panic);
        }
    }));
}

fn use_threads(threads: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    match pool.build_global() {
        // Only the system's refusal has a source. Else the program has made a pool of its own.
        Err(cause) if std::error::Error::source(&cause).is_some() => Err(Error::new(format!(
            "cannot start threads: {cause}; allow more processes, or lower --threads"
        ))),
        Err(cause) if threads.is_some() => Err(Error::new(format!("--threads: {cause}"))),
        _ => Ok(()),
    }
}

impl Command {
    fn run(&self, games: &Games) -> Result<Exit> {
        match self {
            Self::Simulate(command) => command.run(games),
            Self::Verify(command) => command.run(games),
            Self::Show(command) => command.run(games),
            Self::Diff(command) => command.run(games),
            Self::Test(command) => command.run(games),
            Self::Convert(command) => command.run(games),
            Self::Play(command) => command.run(games),
            Self::Playable(command) => command.run(games),
            Self::Watch(command) => command.run(games),
            Self::Arena(command) => command.run(games),
            Self::Completions(command) => command.run(games),
            Self::Man(command) => command.run(games),
        }
    }

    fn wants_json(&self) -> bool {
        match self {
            Self::Simulate(command) => command.json,
            Self::Verify(command) => command.json,
            Self::Show(command) => command.json,
            Self::Diff(command) => command.json,
            Self::Test(command) => command.json,
            Self::Convert(command) => command.json,
            Self::Playable(command) => command.json,
            Self::Arena(command) => command.json,
            Self::Play(_) | Self::Watch(_) | Self::Completions(_) | Self::Man(_) => false,
        }
    }
}
