use std::path::PathBuf;

use cellreplay::{Format, Games, Reader, Result, Steps};
use clap::Args;

use super::Exit;
use super::bar::Bar;
use super::deliver::{OutputFlags, deliver};
use super::flags::{MatchFlags, read_with};
use super::pictures::{PictureFlags, say_what_was_found};
use super::verify::StepsFlag;

/// Turn a workbook, script, JSON Lines file, fumen or TETR.IO replay into another format
#[derive(Debug, Args)]
#[command(mut_arg("output", |output| output.required(true)), after_help = "\
Examples:
  cellreplay convert game.xlsx -o game.gif
  cellreplay convert game.xlsx --frame last -o last.png
  cellreplay convert game.xlsx -o game.txt -o game.jsonl -o game.fumen
  cellreplay convert game.xlsx --game tetris -o found.txt
  cellreplay convert v115@vhAVQJ -o diagram.xlsx")]
pub(super) struct Convert {
    /// An .xlsx, .txt, .jsonl, .fumen, .ttr or .ttrm file; a fumen or a URL with one; or `-` for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    #[command(flatten)]
    choice: MatchFlags,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    pictures: PictureFlags,
    /// How often the game was recorded, for a script that is found from its pictures [default: input]
    #[arg(long, value_enum, requires = "game")]
    steps: Option<StepsFlag>,
}

impl Convert {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let output = self.output.prepare(games, None, [self.input.as_path()])?;
        let bar = Bar::new();
        let reader = self.pictures.apply(Reader::new(games));
        let reader = read_with(self.output.appearance.settings(), reader);
        let reader = self.choice.apply(reader).progress(&bar);
        let reader = self.steps.map(Steps::from).into_iter().fold(reader, Reader::steps);
        let is_script = |path: &PathBuf| Format::of_path(path, games) == Ok(Format::Script);
        let recording = if self.pictures.game.is_some() && self.output.output.iter().any(is_script)
        {
            reader.recover(&self.input)?
        } else {
            reader.replay_for(&self.input.as_path().into(), self.output.only_frame(games))?
        };
        if !self.json {
            bar.clear();
            say_what_was_found(&recording);
        }
        deliver(output, &recording, &bar, self.json)
    }
}
