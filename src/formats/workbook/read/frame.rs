//! One frame, from its sheet or from its row of `Data`.

use super::obstructions::{self, figure_cells, grids, illegible_symbol};
use crate::formats::workbook::data_sheet::{self, CELLS_PER_COLUMN, Columns};
use crate::formats::workbook::manifest::TextPlaces;
use crate::model::flaw::{Flaw, Obstruction};
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::value::{Look, Value, ValueRef};
use crate::sheet::cells::{Cell, Sheet};
use crate::sheet::legibility::Illegible;

pub(super) const UNCALCULATED: &str = "has a formula with no result that can be trusted";

pub(super) fn of_sheet(
    number: u32,
    (sheet, is_hidden): (&Sheet, bool),
    layout: &Layout,
    texts: TextPlaces,
) -> Frame {
    let text = |address| sheet.cell(address).value.text().into_owned();
    let (input, caption, note) = (text(texts.input), text(texts.caption), text(texts.note));
    let mut frame = Frame { number, input, caption, note, ..Frame::default() };
    let mut found = obstructions::of_sheet(sheet, is_hidden, layout, texts.input);
    let watched = grids(layout).chain(figure_cells(layout));
    found.extend(obstructions::conditional_formats(&sheet.outline, &watched));

    frame.cells.reserve_exact(layout.cell_count());
    // Most cells are empty, and in the style of the one before.
    let mut last_empty = None;
    for area in grids(layout) {
        for cell in sheet.cells_in(area) {
            let is_empty = cell.is_empty();
            let tile = match last_empty {
                Some((style, tile)) if is_empty && style == cell.style_id => tile,
                _ => {
                    let (tile, illegible) = tile_in(sheet, cell, layout);
                    found.extend(obstruction(sheet, cell, illegible));
                    last_empty = is_empty.then_some((cell.style_id, tile));
                    tile
                }
            };
            frame.push_cell(tile, || cell.look());
        }
    }
    for figure in &layout.sheet.figures {
        let cell = sheet.cell(figure.value_at);
        frame.push_figure(&cell.value.to_value());
        let illegible = sheet.outline.illegible(cell.address, cell.value, cell.style);
        found.extend(obstruction(sheet, cell, illegible));
    }
    frame.flaws.extend(found.into_iter().map(Flaw::Obstruction));
    frame
}

/// The index of the tile that a cell holds, and what keeps its symbol from being read.
fn tile_in(sheet: &Sheet, cell: Cell<'_>, layout: &Layout) -> (Option<usize>, Option<Illegible>) {
    let Cell { address, value, style, .. } = cell;
    let without_symbol = || layout.tiles.iter().position(|tile| tile.looks_like(style.fill, ""));
    if value == ValueRef::Empty {
        return (without_symbol(), None);
    }
    let text = value.text();
    let mut alike = layout
        .tiles
        .iter()
        .enumerate()
        .filter(|(_, tile)| tile.looks_like(style.fill, text.trim()));
    let index = match (alike.next(), alike.clone().next()) {
        // The symbol's color counts only where nothing else tells two tiles apart.
        (Some(first), Some((_, second))) if first.1.code != second.code => [first]
            .into_iter()
            .chain(alike)
            .find(|(_, tile)| tile.ink_color().looks_like(style.font.color)),
        (first, _) => first,
    };
    match index.map(|(index, _)| index) {
        Some(index) => (
            Some(index),
            illegible_symbol(&sheet.outline, address, (value, style), &layout.tiles[index]),
        ),
        // Text that nobody sees leaves a tile as it is.
        None => match sheet.outline.illegible(address, value, style) {
            Some(Illegible::Invisible(_)) => (without_symbol(), None),
            _ => (None, None),
        },
    }
}

fn obstruction(sheet: &Sheet, cell: Cell<'_>, illegible: Option<Illegible>) -> Option<Obstruction> {
    match cell.formula {
        Some(formula) if !formula.is_trusted() => {
            Some(Obstruction::at(cell.address, UNCALCULATED).opaque())
        }
        Some(_) if sheet.outline.shows_formulas => {
            Some(Obstruction::at(cell.address, "shows its formula"))
        }
        _ => illegible.map(|illegible| Obstruction::at(cell.address, illegible.reason())),
    }
}

/// `row` has a value for each of the frame's columns on the `Data` sheet.
pub(super) fn of_data_row(number: u32, row: &[Value], layout: &Layout, columns: &Columns) -> Frame {
    let text = |column: u16| row[usize::from(column)].text().into_owned();
    let [input, caption, note] =
        [data_sheet::INPUT, data_sheet::CAPTION, data_sheet::NOTE].map(text);
    let mut frame = Frame { number, input, caption, note, ..Frame::default() };
    let keys: String = columns.cells.clone().map(text).collect();
    let (mut keys, count) = (keys.chars(), layout.cell_count());
    for index in 0..count {
        let key = keys.next();
        // A text that is too long spoils the last cell.
        let surplus = if index + 1 == count { keys.as_str() } else { "" };
        let tile = key
            .and_then(data_sheet::decode)
            .filter(|&tile| tile < layout.tiles.len() && surplus.is_empty());
        let text = || key.into_iter().chain(surplus.chars().take(CELLS_PER_COLUMN)).collect();
        frame.push_cell(tile, || Look { value: Value::Text(text()), ..Look::default() });
    }
    for column in columns.figures.clone() {
        frame.push_figure(&row[usize::from(column)]);
    }
    frame
}
