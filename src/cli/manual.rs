//! What the binary tells shells and `man` about itself.

use std::io::{self, Write};

use cellreplay::{Games, Result};
use clap::{Args, Command};
use clap_complete::Shell;

use super::{Cli, Exit, console};

/// Print completions for a shell
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay completions bash > cellreplay.bash")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        // Into memory first, as the generator panics if it can't write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::for_games(games), "cellreplay", &mut script);
        console::stream(|out| out.write_all(&script))?;
        Ok(Exit::Success)
    }
}

/// Print the man page
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay man > cellreplay.1")]
pub(super) struct Man {}

impl Man {
    #[expect(clippy::unused_self, reason = "called like every other command")]
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        console::stream(|out| {
            write_page(out, Cli::for_games(games).disable_help_subcommand(true))
        })?;
        Ok(Exit::Success)
    }
}

/// One page, with a part for each command: the usual page refers to pages that aren't installed.
fn write_page(out: &mut dyn Write, mut root: Command) -> io::Result<()> {
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    write_verbatim(out, &root)?;
    for command in root.get_subcommands() {
        let page = clap_mangen::Man::new(command.clone());
        let mut part = Vec::new();
        page.render_synopsis_section(&mut part)?;
        page.render_description_section(&mut part)?;
        page.render_options_section(&mut part)?;
        writeln!(out, ".SH \"COMMAND: {}\"", command.get_name())?;
        out.write_all(String::from_utf8_lossy(&part).replace("\n.SH ", "\n.SS ").as_bytes())?;
        write_verbatim(out, command)?;
    }
    Ok(())
}

/// A command's examples, with their lines as they are.
fn write_verbatim(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(out, ".PP\n.nf\n{}\n.fi", text.replace('-', "\\-").replace('\'', "\\(aq"))
}
