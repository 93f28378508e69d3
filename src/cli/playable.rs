use std::path::{Path, PathBuf};

use cellreplay::{Games, Result, Script};
use clap::Args;

use super::Exit;
use super::deliver::report;
use super::flags::{self, ColorFlags, GameFlags};

/// Write a workbook in which a person plays, with formulas and no macros
#[derive(Debug, Args)]
#[command(after_help = "\
Once someone has played and saved, every other command reads the file as that game.

Examples:
  cellreplay playable --game tetris --seed 7 -o play.xlsx
  cellreplay playable --game memory --set size=4x4 -o cards.xlsx
  cellreplay playable --game tetris --set pieces=IIO --lines 1 -o puzzle.xlsx")]
pub(super) struct Playable {
    /// Go on from the end of this script; `-` is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameFlags,
    /// Write this .xlsx file
    #[arg(short, long, value_name = "FILE", help_heading = "The output")]
    output: PathBuf,
    /// Replace a workbook even if someone has played in it, or another program made it
    #[arg(long, help_heading = "The output")]
    force: bool,
    #[command(flatten)]
    colors: ColorFlags,
}

impl Playable {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let script = match &self.script {
            Some(path) => Script::read(path)?,
            None => flags::with_drawn_seed(),
        };
        let script = flags::apply(self.colors.settings(), self.game.apply(games, script)?);
        let workbook = cellreplay::Playable::new(games, &script)?.force(self.force);
        let inputs: Vec<&Path> =
            self.script.as_deref().into_iter().chain(self.game.input()).collect();
        let file = workbook.save_beside(&self.output, &inputs)?;
        report(&workbook.start, &[file], self.json).map(|()| Exit::Success)
    }
}
