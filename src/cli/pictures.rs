//! The flags that say how to read pictures that another program made.

use cellreplay::{Address, Area, Reader, Recording};
use clap::Args;

use super::console;
use super::flags::in_flags;

#[derive(Debug, Args)]
#[command(next_help_heading = "Another program's pictures")]
pub(super) struct PictureFlags {
    /// Read the pictures as this game: {games}
    #[arg(long, value_name = "GAME")]
    pub game: Option<String>,
    /// The rules of that game; `any` is what holds in every version of it [default: the file's own, else any]
    #[arg(long, value_name = "NAME", requires = "game")]
    pub rules: Option<String>,
    /// The board's cells without its walls, such as B1:K20 [default: found]
    #[arg(long, value_name = "CELLS", value_parser = area)]
    pub area: Option<Area>,
    /// A figure's cell, such as score=O1, or score=none; may be repeated [default: found]
    #[arg(long, value_name = "NAME=CELL", value_parser = figure)]
    figure: Vec<(String, Option<Address>)>,
    /// The sheets that are frames, such as 'Sheet1 (*)' [default: found]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

fn area(text: &str) -> Result<Area, &'static str> {
    Area::parse(text.trim()).ok_or("expected a range of cells, such as B1:K20")
}

fn figure(text: &str) -> Result<(String, Option<Address>), &'static str> {
    let expected = "expected a name and a cell, such as score=O1";
    let (name, cell) = text.split_once('=').ok_or(expected)?;
    match cell.trim() {
        "none" => Ok((name.into(), None)),
        cell => Ok((name.into(), Some(Address::parse(cell).ok_or(expected)?))),
    }
}

impl PictureFlags {
    pub(super) fn are_given(&self) -> bool {
        self.game.is_some()
            || self.area.is_some()
            || self.sheet.is_some()
            || !self.figure.is_empty()
    }

    pub(super) fn apply<'a>(&self, reader: Reader<'a>) -> Reader<'a> {
        let reader = self.game.iter().fold(reader, |reader, game| reader.game(game));
        let reader = self.rules.iter().fold(reader, |reader, rules| reader.rules(rules));
        let reader = self.area.into_iter().fold(reader, Reader::area);
        let reader = self.sheet.iter().fold(reader, |reader, pattern| reader.sheets(pattern));
        self.figure.iter().fold(reader, |reader, (name, cell)| reader.figure(name, *cell))
    }
}

/// Says on standard error what was found, if the frames are from another program's workbook.
pub(super) fn say_what_was_found(recording: &Recording) {
    let Some(capture) = recording.capture() else { return };
    console::note(format!("found {capture}"));
    capture.doubts().iter().map(in_flags).for_each(console::warn);
}
