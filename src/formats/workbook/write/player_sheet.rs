//! `Player`: one sheet that shows any frame, by formulas and conditional formats over `Data`.

use rust_xlsxwriter::{DataValidation, Format, FormatBorder, Formula, Worksheet};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, cut_to_fit, text_result};
use super::frame_sheet::{FrameSheetTemplate, INPUT_LABEL};
use super::links::Links;
use super::styles::{self, ACCENT, ENTRY_FILL, Edges, MUTED, xlsx_color};
use super::tile_rules::color_tiles;
use crate::formats::workbook::data_sheet;
use crate::formats::workbook::names;
use crate::formats::workbook::player_formulas::{
    Edition, PANEL_COLUMNS, PlayerFormulas, RUN, data_range, shown_on_player,
};
use crate::model::address::{Address, Area};

use crate::model::error::Result;
use crate::model::frame::Frame;

/// Excel's drop-down lists hold no more.
const LONGEST_LIST: usize = 32_767;

pub(super) fn player_sheet(
    template: &FrameSheetTemplate<'_>,
    links: Links<'_>,
) -> Result<Worksheet> {
    let FrameSheetTemplate { layout, geometry, styles } = template;
    let summary = &links.game.recording.summary;
    let (first, count) = (&summary.first, summary.numbers.len());
    let formulas = PlayerFormulas::new(layout, count, Edition::CURRENT);
    let mut canvas = template.new_sheet(names::PLAYER, links)?;
    canvas.0.set_tab_color(xlsx_color(ACCENT));

    add_entry(&mut canvas, template, formulas.entry, first.number, count)?;
    canvas.formula(formulas.row_cell, &formulas.row(), 1, &Format::new())?;
    let board = text_result(&data_sheet::encode(&first.cells));
    canvas.formula(formulas.board_cell, &formulas.board(), board, &Format::new())?;
    add_board(&mut canvas, template, first, &formulas)?;

    for ((figure, column), value) in
        layout.sheet.figures.iter().zip(formulas.columns.figures.clone()).zip(&first.figures)
    {
        canvas.formula(figure.value_at, &formulas.field(column), value, &styles.strong)?;
    }
    let showing = "Showing frame ";
    let advice =
        format!("\"No such frame: type {} to {}, or {RUN}\"", first.number, summary.last.number);
    let formula = formulas
        .if_shown(format!("\"{showing}\"&{}", formulas.in_row(data_sheet::NUMBER)), &advice);
    let result = text_result(&format!("{showing}{}", first.number));
    canvas.formula(
        Area::sized(geometry.links, 1, PANEL_COLUMNS),
        &formula,
        result,
        &styles.label,
    )?;
    let label = format!("=IF({}=\"\",\"\",\"{INPUT_LABEL}\")", geometry.input.offset(0, 1));
    canvas.formula(
        geometry.input,
        &label,
        text_result(if first.input.is_empty() { "" } else { INPUT_LABEL }),
        &styles.label,
    )?;
    let note_area = geometry.block(geometry.note, &cut_to_fit(&summary.longest_note));
    for (area, column, text, format) in [
        (geometry.input.offset(0, 1).into(), data_sheet::INPUT, &first.input, &styles.strong),
        (geometry.caption, data_sheet::CAPTION, &first.caption, &styles.caption),
        (note_area, data_sheet::NOTE, &first.note, &styles.note),
    ] {
        canvas.formula(
            area,
            &format!("={}&\"\"", formulas.field(column)),
            text_result(text),
            format,
        )?;
    }

    let hint = format!(
        "Type a frame's number in the yellow cell, and press Enter. To watch the game, type {RUN} there, press Enter, and hold F9."
    );
    let hint_area = geometry.block(note_area.first.offset(note_area.rows(), 0), &hint);
    canvas.text(hint_area, &hint, &styles::paragraph(geometry.font_size, MUTED))?;

    let last_row =
        layout.sheet.areas().chain([hint_area]).map(|area| area.last.row).max().unwrap_or(0);
    canvas.0.set_print_area(0, 0, last_row + 1, geometry.columns())?;
    let helpers = formulas.row_cell.column;
    canvas.0.set_column_range_hidden(helpers, helpers + geometry.columns())?;
    Ok(canvas.0)
}

/// The cell that the reader types in.
fn add_entry(
    canvas: &mut Canvas,
    template: &FrameSheetTemplate<'_>,
    at: Address,
    first: u32,
    count: usize,
) -> Result<()> {
    let format =
        template.styles.strong.clone().set_background_color(xlsx_color(ENTRY_FILL)).set_unlocked();
    canvas.number(
        at,
        first.into(),
        &format.set_border(FormatBorder::Thin).set_border_color(xlsx_color(ACCENT)),
    )?;
    if count <= LONGEST_LIST {
        // What is not in the list is fine too: a number that was left out shows the frame before it.
        let numbers = Formula::new(data_range(data_sheet::NUMBER, count));
        let list = DataValidation::new().allow_list_formula(numbers).show_error_message(false);
        canvas.0.add_data_validation(at.row, at.column, at.row, at.column, &list)?;
    }
    canvas.keep_cursor_in_unlocked_cells(at)
}

fn add_board(
    canvas: &mut Canvas,
    template: &FrameSheetTemplate<'_>,
    first: &Frame,
    formulas: &PlayerFormulas<'_>,
) -> Result<()> {
    let layout = template.layout;
    let letters = layout.tiles.iter().map(|tile| tile.symbol.width()).max().unwrap_or(1);
    for (index, (cell, edges)) in layout.addresses().zip(Edges::all(layout)).enumerate() {
        let tile = usize::from(first.cells[index]);
        canvas.formula(
            formulas.mirror(cell),
            &formulas.tile_number(index),
            tile + 1,
            &Format::new(),
        )?;
        let format = edges.apply(styles::symbol(layout.sheet.cell_size(), letters));
        let shown = text_result(shown_on_player(&layout.tiles[tile]));
        canvas.formula(cell, &formulas.symbol(cell), shown, &format)?;
    }
    // The code in a cell is for previews that ignore conditional formats.
    color_tiles(canvas, layout, |cell, tile| formulas.condition(cell, tile), |fill| fill)
}
