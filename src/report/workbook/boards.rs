//! Drawing one frame of two games: old, new and the marked differences, side by side.

use rust_xlsxwriter::FormatAlign;

use super::palette::{MARK, Places, ReportPalette};
use crate::compare::frame_pair::{FramePair, GridCells};
use crate::formats::workbook::write::{Canvas, INK, MUTED, text_format};
use crate::model::address::{Address, Area, column_name};
use crate::model::color::Fill;
use crate::model::difference::{Difference, Sides};
use crate::model::error::Result;
use crate::model::wording::shortened;

/// In pixels.
const ROW_HEIGHT: u32 = 20;
const CELL_WIDTH: u32 = 22;
const MARGIN_WIDTH: u32 = 52;
const SYMBOL_CHARS: usize = 200;

pub(super) fn draw(
    canvas: &mut Canvas,
    pair: &FramePair,
    differences: &[Difference],
    sides: Sides,
    palette: &mut ReportPalette,
    links: &mut Places,
) -> Result<()> {
    let panels: Vec<GridCells> =
        pair.grids().filter(|grid| grid.indexes.start == 0 || pair.differs_in(grid)).collect();
    let columns = panels.iter().map(|panel| panel.area.columns()).max().unwrap_or(1);
    canvas.0.set_default_row_height_pixels(ROW_HEIGHT).set_column_width_pixels(0, MARGIN_WIDTH)?;
    canvas.0.set_column_range_width_pixels(1, 3 * (columns as u16 + 1), CELL_WIDTH)?;

    // What no board shows, such as a score, comes first and in words.
    let own = differences.iter().enumerate().filter(|(_, it)| it.frame == Some(pair.number()));
    let (mut top, mut on_boards) = (Address::new(1, 0), Vec::new());
    for (index, difference) in own {
        let cell = difference.cells.filter(|_| difference.found().is_some()).map(|area| area.first);
        if let Some(cell) =
            cell.filter(|&cell| panels.iter().any(|panel| panel.area.contains(cell)))
        {
            on_boards.push((index, cell));
        } else {
            canvas.text(top.offset(0, 1), &difference.message, &text_format(10, MARK))?;
            links.insert(index, (canvas.0.name(), top.offset(0, 1)));
            top = top.offset(1, 0);
        }
    }

    top = top.offset(1, 0);
    for panel in &panels {
        for (row, number) in (panel.area.first.row..=panel.area.last.row).enumerate() {
            canvas.number(top.offset(2 + row, 0), i64::from(number) + 1, &text_format(9, MUTED))?;
        }
        let corners = [0, 1, 2].map(|side| top.offset(0, 1 + side * (columns + 1)));
        for (side, heading) in sides.names().into_iter().chain(["differences"]).enumerate() {
            let heading = format!("{}: {heading}", panel.title);
            let bold = text_format(10, INK).set_bold();
            canvas.text(corners[side], heading.trim_start_matches(": "), &bold)?;
            draw_side(canvas, pair, panel, side, corners[side].offset(1, 0), palette)?;
        }
        let new_side = cells_under(corners[1].offset(1, 0), panel);
        for &(index, cell) in &on_boards {
            let place = panel.area.index_of(cell).map(|place| new_side.cell(place));
            links.extend(place.map(|cell| (index, (canvas.0.name(), cell))));
        }
        top = top.offset(panel.area.rows() + 3, 0);
    }
    Ok(())
}

/// Where a panel's cells go, under the column letters that start at `corner`.
fn cells_under(corner: Address, panel: &GridCells) -> Area {
    Area::sized(corner.offset(1, 0), panel.area.rows(), panel.area.columns())
}

/// Draws side 0 or 1 of a panel under its column letters, or as side 2 only the marks.
fn draw_side(
    canvas: &mut Canvas,
    pair: &FramePair,
    panel: &GridCells,
    side: usize,
    corner: Address,
    palette: &mut ReportPalette,
) -> Result<()> {
    let letters = text_format(9, MUTED).set_align(FormatAlign::Center);
    for (place, column) in (panel.area.first.column..=panel.area.last.column).enumerate() {
        canvas.text(corner.offset(0, place), &column_name(column), &letters)?;
    }
    for (index, cell) in panel.indexes.clone().zip(cells_under(corner, panel).cells()) {
        let differs = pair.differs_at(index);
        let look =
            pair.frames.get(side).map(|frame| pair.layouts.restyled[side].look(frame, index));
        let (fill, text) = match look {
            Some(look) => (look.fill, shortened(&look.value.text(), SYMBOL_CHARS)),
            None if differs => (Fill::Solid(MARK), "X".into()),
            None => (Fill::None, String::new()),
        };
        let format = palette.cell(fill, differs).set_align(FormatAlign::Center).set_shrink();
        canvas.text(cell, &text, &format)?;
    }
    Ok(())
}
