use std::path::PathBuf;
use std::time::Duration;

use cellreplay::{Frame, Games, Reader, Result};
use clap::Args;

use super::bar::Bar;
use super::flags::{MatchFlags, given, read_with};
use super::pictures::{PictureFlags, say_what_was_found};
use super::{Exit, console, terminal};

/// Step through a game in the terminal, or let it play
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay watch game.xlsx
  cellreplay watch run.txt --fps 20")]
pub(super) struct Watch {
    /// A workbook, whose cells are shown; or a script, or anything else that `convert` reads
    #[arg(value_name = "BOOK")]
    input: PathBuf,
    #[command(flatten)]
    choice: MatchFlags,
    /// All frames, or one a turn [default: turns for a replay, else as the file has them]
    #[arg(long, value_name = "all|turns")]
    frames: Option<String>,
    /// Only the last N frames
    #[arg(long, value_name = "N")]
    last: Option<String>,
    /// For a game with two views: its side panels to the right of the board, or around it [default: tall, or as the file has it]
    #[arg(long, value_name = "standard|tall")]
    view: Option<String>,
    /// The frames a second while it plays [default: a replay's own pace, or by the game's length]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
    #[command(flatten)]
    pictures: PictureFlags,
}

impl Watch {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        terminal::require_terminal("watch", "`show` prints the boards")?;
        let reader = self.choice.apply(self.pictures.apply(Reader::new(games)));
        let settings =
            given([("frames", &self.frames), ("last", &self.last), ("view", &self.view)]);
        let reader = read_with(settings, reader);
        let game = reader.progress(&Bar::new()).read(&self.input)?;
        say_what_was_found(&game);
        let frames: Vec<Frame> = game.frames().collect::<Result<_>>()?;
        let pace = self.fps.map_or(game.frame_time(), |fps| Duration::from_secs(1) / fps);
        let layout = game.appearance.apply(game.layout())?;
        terminal::watch(&layout, &game.title(), &frames, pace, self.fps.is_none())?;
        game.failed_expectations().iter().for_each(console::warn);
        Ok(Exit::Success)
    }
}
