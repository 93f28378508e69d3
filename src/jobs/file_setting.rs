//! Settings that come from files, such as a board that someone painted in a spreadsheet.

use std::path::Path;

use super::open::{Kind, Opened};
use super::own_workbook::embedded_game;
use crate::engine::Games;
use crate::engine::game_files::FileSetting;
use crate::formats::workbook::is_front_or_back_matter;
use crate::formats::workbook::names::frame_number;
use crate::model::address::Area;
use crate::model::color::{Color, Fill};
use crate::model::error::{Error, InFile, Result};
use crate::model::limits::SCRIPT_BYTES;
use crate::model::progress::Quiet;
use crate::model::source::Source;
use crate::script::Script;

impl Script {
    /// Gives the setting `name` the value that one of the `games` makes of a file, as it says in
    /// its [`GameFiles`](crate::GameFiles).
    pub fn set_from_file(self, games: &Games, name: &str, file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        let mut settings = games.0.iter().flat_map(|rules| &rules.files.settings);
        let value = match settings.find(|(known, _)| *known == name) {
            Some((_, FileSetting::Text(read))) => read(&Source::read(file, SCRIPT_BYTES)?.text),
            Some(&(_, FileSetting::Painting(area, read))) => {
                read_painting(Opened::of(&file.into(), games)?, games, area, read)
            }
            None => Err(Error::invalid(format!("no game takes `{name}` from a file"))),
        };
        Ok(self.set(name, value.in_file(file)?))
    }
}

/// What `read` makes of the first visible sheet that has a fill in `area`. On a frame of one of our
/// workbooks, what is in play is left out, except where it is painted over.
fn read_painting(
    file: Opened,
    games: &Games,
    mut area: Area,
    read: fn(&[Option<Color>]) -> Result<String>,
) -> Result<String> {
    let (mut own_layout, mut played) = (None, None);
    if let Kind::Ours(book) = &file.kind {
        let board = book.layout.board();
        // Another view has the same board in other cells.
        if (board.rows(), board.columns()) == (area.rows(), area.columns()) {
            area = board;
            played = embedded_game(book, games, &Quiet).ok().map(|(played, _)| played);
        }
        own_layout = Some(book.layout.clone());
    }
    let mut workbook = file.into_workbook()?;
    for (index, name) in workbook.sheet_names().into_iter().enumerate() {
        if workbook.is_hidden(index) || (own_layout.is_some() && is_front_or_back_matter(&name)) {
            continue;
        }
        let sheet = workbook.read_sheet(index, area)?;
        if let Some(overlay) = sheet.outline.overlays_on(area).next() {
            return Err(workbook.in_sheet(
                index,
                Error::invalid(format!("{overlay}, so its blocks can't be read")),
            ));
        }
        let mut fills: Vec<Fill> = area.cells().map(|cell| sheet.fill(cell)).collect();
        if fills.iter().all(|fill| fill.looks_like(Fill::None)) {
            continue;
        }
        let frame = played
            .as_ref()
            .zip(frame_number(&name))
            .and_then(|(game, number)| game.frame(number).ok());
        if let Some((frame, layout)) = frame.filter(|frame| frame.mid_turn).zip(own_layout) {
            for &cell in &frame.in_play {
                if fills[cell].looks_like(layout.look(&frame, cell).fill) {
                    fills[cell] = Fill::None;
                }
            }
        }
        let colors: Vec<Option<Color>> = fills.into_iter().map(Fill::color).collect();
        return read(&colors).map_err(|cause| workbook.in_sheet(index, cause));
    }
    Err(Error::invalid(format!("no sheet has a filled cell in {area}")))
}
