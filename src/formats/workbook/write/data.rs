//! The hidden `Data` sheet, from which `Player` and the chart take their values.

use rust_xlsxwriter::Worksheet;

use super::canvas::Canvas;
use super::canvas::cut_to_fit;
use super::charts::FrameChart;
use crate::formats::workbook::data_sheet::{self, CELLS_PER_COLUMN, Columns};
use crate::formats::workbook::names;
use crate::formats::workbook::player_formulas::shown_on_player;
use crate::model::error::{Error, Result};
use crate::model::limits::{CELL_TEXT, CELLS_PER_SHEET};
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::wording::grouped;

/// Refuses a game whose `Data` sheet could not be read again.
pub(super) fn check_size(recording: &Recording) -> Result<()> {
    // The boards' columns count twice, as their long texts would else pass the limit on unpacked size.
    let columns = Columns::of(&recording.layout);
    let frames = recording.summary.numbers.len() as u64;
    if frames * u64::from(columns.symbols).max(2 * columns.cells.len() as u64) > CELLS_PER_SHEET {
        return Err(Error::limit(format!(
            "{} frames of this size pass the limit of {} cells on a sheet",
            grouped(frames),
            grouped(CELLS_PER_SHEET)
        ))
        .advising("keep fewer with {}", &["frames", "range"]));
    }
    Ok(())
}

pub(super) fn data_sheet(recording: &Recording, progress: &dyn Progress) -> Result<Worksheet> {
    let layout = &recording.layout;
    let columns = Columns::of(layout);
    let mut sheet = Canvas::for_game(names::DATA)?.0;
    sheet.set_hidden(true).set_screen_gridlines(true);
    let figures = layout.sheet.figures.iter().map(|figure| &*figure.label);
    let headings = ["Frame", "Input", "Caption", "Note"].into_iter().chain(figures);
    sheet.write_row(0, 0, headings.chain(columns.cells.clone().map(|_| "Cells")))?;
    for (frame, row) in recording.frames().zip(1..) {
        let frame = frame?;
        sheet.write_number(row, data_sheet::NUMBER, frame.number)?;
        sheet.write_string(row, data_sheet::INPUT, frame.input)?;
        sheet.write_string(row, data_sheet::CAPTION, cut_to_fit(&frame.caption))?;
        let note = cut_to_fit(&frame.note);
        if note != frame.note {
            let limit = grouped(CELL_TEXT);
            let warning = format!("its notes are cut to the {limit} characters that a cell holds");
            progress.warn(&Error::limit(warning).in_frame(frame.number));
        }
        sheet.write_string(row, data_sheet::NOTE, note)?;
        for (column, value) in columns.figures.clone().zip(frame.figures) {
            sheet.write_number(row, column, value as f64)?;
        }
        for (column, tiles) in columns.cells.clone().zip(frame.cells.chunks(CELLS_PER_COLUMN)) {
            sheet.write_string(row, column, data_sheet::encode(tiles))?;
        }
        progress.step(1)?;
    }
    sheet.write_string(0, columns.symbols, "Symbol")?;
    for (tile, row) in layout.tiles.iter().zip(1..) {
        sheet.write_string(row, columns.symbols, shown_on_player(tile))?;
    }
    for chart in
        [FrameChart::of_figure(recording), FrameChart::of_measures(recording)].iter().flatten()
    {
        chart.write_numbers(&mut sheet)?;
    }
    Ok(sheet)
}
