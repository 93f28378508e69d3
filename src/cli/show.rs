mod frame_text;
mod match_list;

use std::io;
use std::path::PathBuf;

use cellreplay::{Capture, Frame, FrameChoice, Games, Reader, Result};
use clap::Args;
use serde::Serialize;

use super::bar::Bar;
use super::flags::{MatchFlags, given, read_with};
use super::pictures::{PictureFlags, say_what_was_found};
use super::{Exit, console, show_cells};
use crate::built_in::replay_in;
use crate::formats::json_lines::JsonFrame;

/// Print a workbook's boards as text, a match's games, or any workbook cell by cell
#[derive(Debug, Args)]
#[command(mut_arg("sheet", |sheet| sheet.help("The sheets that are frames, such as 'Sheet1 (*)'; with --cells, the one sheet to print")), after_help = "\
Examples:
  cellreplay show game.xlsx --frame last
  cellreplay show game.xlsx --range 10..12
  cellreplay show game.xlsx --cells --sheet 'Frame 0' --range A1:Z40")]
pub(super) struct Show {
    /// A workbook, or anything else that `convert` reads
    book: PathBuf,
    /// Only this frame
    #[arg(long, value_name = "N|last", conflicts_with_all = ["cells", "range"])]
    frame: Option<FrameChoice>,
    /// Only the frames A..B or, with --cells, only the cells A1:Z40
    #[arg(long, value_name = "RANGE")]
    range: Option<String>,
    #[command(flatten)]
    choice: MatchFlags,
    /// All frames, or one a turn [default: turns for a replay, else as the file has them]
    #[arg(long, value_name = "all|turns")]
    frames: Option<String>,
    /// Only the last N frames
    #[arg(long, value_name = "N", conflicts_with_all = ["cells", "git", "frame"])]
    last: Option<String>,
    /// For a game with two views: its side panels to the right of the board, or around it [default: tall, or as the file has it]
    #[arg(long, value_name = "standard|tall", conflicts_with_all = ["cells", "git"])]
    view: Option<String>,
    /// Print sheet, address, fill and value of each cell that has a fill or a value
    #[arg(long, conflicts_with_all = ["round", "match_player", "frames", "game", "area", "figure"])]
    cells: bool,
    /// Print the cells for `git diff`: with formulas and formats, and never fail on a bad file
    #[arg(long, conflicts_with_all = ["frame", "range", "sheet", "json", "game", "area", "figure"])]
    git: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pictures: PictureFlags,
}

#[derive(Serialize)]
struct JsonGame<'a> {
    file: String,
    game: &'a str,
    rules: &'a str,
    frames: Vec<JsonShownFrame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<&'a Capture>,
}

#[derive(Serialize)]
struct JsonShownFrame {
    #[serde(flatten)]
    frame: JsonFrame,
    remarks: Vec<String>,
}

impl Show {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        if self.git {
            show_cells::show_for_git(&self.book)?;
            return Ok(Exit::Success);
        }
        if self.cells {
            show_cells::show(
                &self.book,
                self.pictures.sheet.as_deref(),
                self.range.as_deref(),
                self.json,
            )?;
            return Ok(Exit::Success);
        }
        let bar = Bar::new();
        let reader = self.reader(games).progress(&bar);
        let file = reader.open(&self.book.as_path().into())?;
        // A match has its games listed, unless one is chosen or a frame is asked for.
        if let Some(replay) =
            replay_in(&file).filter(|_| self.frame.is_none() && self.range.is_none())
            && let Ok(seats @ [_, _, ..]) = reader.choice.all_in(replay).as_deref()
        {
            let games: Vec<_> = seats.iter().map(|(index, _)| &replay.games()[*index]).collect();
            return match_list::show(&self.book, &games, self.json).map(|()| Exit::Success);
        }
        let game = reader.read_opened(file)?;
        bar.clear();
        let layout = game.layout();
        if self.json {
            let shown = |frame: Frame| JsonShownFrame {
                frame: JsonFrame::new(layout, &frame),
                remarks: layout.remarks(&frame),
            };
            console::json(&JsonGame {
                file: self.book.display().to_string(),
                game: game.game(),
                rules: game.rules(),
                frames: game.frames().map(|frame| frame.map(shown)).collect::<Result<_>>()?,
                capture: game.capture(),
            })?;
        } else {
            say_what_was_found(&game);
            console::stream(|out| {
                game.frames().enumerate().try_for_each(|(place, frame)| {
                    out.write_all(if place == 0 { b"" } else { b"\n" })?;
                    frame_text::print(out, layout, &frame.map_err(io::Error::other)?)
                })
            })?;
        }
        game.failed_expectations().iter().for_each(console::warn);
        Ok(Exit::Success)
    }

    /// A reader of the frames that were asked for.
    fn reader<'a>(&self, games: &'a Games) -> Reader<'a> {
        let reader = self.choice.apply(Reader::new(games));
        let settings =
            given([("frames", &self.frames), ("last", &self.last), ("view", &self.view)]);
        let reader = read_with(settings, reader);
        let reader = match (self.frame, &self.range) {
            (Some(FrameChoice::Number(number)), _) => reader.set("range", number),
            (Some(_), _) => reader.set("frames", "last"),
            (None, Some(range)) => reader.set("range", range),
            (None, None) => reader,
        };
        self.pictures.apply(reader)
    }
}
