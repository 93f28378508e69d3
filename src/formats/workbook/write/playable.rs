//! A workbook that is played in: `Play`, and the hidden sheets `Script` and `Rules`.

use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, DataValidationRule, Format, FormatAlign,
    FormatBorder, IgnoreError, Worksheet,
};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, new_game_workbook, text_result};
use super::frame_sheet::FrameSheetTemplate;
use super::repacking::{Correction, sheet_of};
use super::saving::save_corrected;
use super::styles::{self, ACCENT, END, ENTRY_FILL, Edges, FAINT, GRID, INK, MUTED, xlsx_color};
use super::text_sheet::script_sheet;
use super::tile_rules::color_tiles;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names;
use crate::formats::workbook::play_formulas::{Planned, PlayFormulas};
use crate::formats::workbook::player_formulas::PANEL_COLUMNS;
use crate::model::address::{Address, Area};
use crate::model::color::Color;
use crate::model::error::Result;
use crate::model::formulas::SheetRules;
use crate::model::formulas::entries::Entries;
use crate::model::formulas::expression::Constant;
use crate::model::limits::SHEET_MOVES;
use crate::model::recording::Styled;

/// In pixels: a cell for moves, and the part of the screen that is kept for those.
const ENTRY_WIDTH: u32 = 52;
const ROOM_FOR_ENTRIES: u32 = 270;
const ADDRESS_INK: Color = Color(0x5B616C);
const NEXT_FILL: Color = Color(0xFFE066);
const UNKNOWN_FILL: Color = Color(0xFCA5A5);

/// The file in which play goes on from the end of `game`, whose script it keeps.
pub(crate) fn write_playable(game: &Styled<'_>, rules: &SheetRules) -> Result<Vec<u8>> {
    let formulas = PlayFormulas::new(&game.layout, rules, &game.recording.end);
    let mut template = FrameSheetTemplate::new(game);
    template.geometry.leave_room(ROOM_FOR_ENTRIES);
    let manifest = Manifest { playable: true, ..Manifest::of(game) };
    // The script may tell the deal, or the pieces to come.
    let mut script = script_sheet(&manifest, game)?;
    script.set_hidden(true).protect();

    let mut workbook = new_game_workbook(&game.recording.origin.title())?;
    *workbook.worksheets_mut() =
        vec![play_sheet(&template, &formulas)?, script, rules_sheet(&formulas)?];
    // For a macro that types the moves.
    for (name, area) in [
        ("Moves", formulas.entries),
        ("Board", game.layout.board()),
        ("TakesMoves", formulas.is_open.into()),
    ] {
        workbook.define_name(name, &format!("={}!{}", names::PLAY, area.absolute()))?;
    }
    save_corrected(workbook, |part| sheet_of(part).map(|_| Correction::TextResults))
}

fn put(canvas: &mut Canvas, area: Area, planned: &Planned, format: &Format) -> Result<()> {
    match (&planned.formula, &planned.value) {
        (Some(formula), Constant::Text(text)) => {
            canvas.formula(area, formula, text_result(text), format)
        }
        (Some(formula), value) => canvas.formula(area, formula, value, format),
        (None, Constant::Number(number)) => canvas.number(area.first, *number, format),
        (None, Constant::Text(text)) => canvas.text(area, text, format),
        (None, truth) => canvas.formula(area, &truth.to_string(), truth, format),
    }
}

fn put_all(
    canvas: &mut Canvas,
    mut cells: impl Iterator<Item = Planned>,
    format: &Format,
) -> Result<()> {
    cells.try_for_each(|planned| put(canvas, planned.cell.into(), &planned, format))
}

fn rules_sheet(formulas: &PlayFormulas<'_>) -> Result<Worksheet> {
    let mut canvas = Canvas::for_game(names::RULES)?;
    canvas
        .0
        .write_row(0, 0, formulas.headings())?
        .set_hidden(true)
        .set_screen_gridlines(true)
        .protect();
    put_all(&mut canvas, formulas.on_rules(), &Format::new())?;
    Ok(canvas.0)
}

fn play_sheet(template: &FrameSheetTemplate<'_>, formulas: &PlayFormulas<'_>) -> Result<Worksheet> {
    let mut canvas = template.labelled_sheet(names::PLAY)?;
    add_board(&mut canvas, formulas)?;
    put_all(&mut canvas, formulas.figures(), &template.styles.strong)?;
    let bottom = add_texts(&mut canvas, template, formulas)?;
    add_entries(&mut canvas, formulas, template.geometry.font_size)?;

    put_all(&mut canvas, formulas.helpers(), &Format::new())?;
    let last_row = template.layout.sheet.areas().map(|area| area.last.row).max().unwrap_or(0);
    for row in formulas.last.row..=formulas.mirror(Address::new(last_row, 0)).row {
        canvas.0.set_row_hidden(row)?;
    }
    canvas.0.set_print_area(0, 0, last_row.max(bottom), formulas.entries.first.column - 1)?;
    canvas.0.set_tab_color(xlsx_color(ACCENT));
    Ok(canvas.0)
}

fn add_board(canvas: &mut Canvas, formulas: &PlayFormulas<'_>) -> Result<()> {
    let layout = formulas.layout;
    let widths =
        layout.tiles.iter().map(|tile| formulas.text_of(tile, layout.board().last).width());
    let letters = widths.max().unwrap_or(1);
    // An address needs a margin, which a symbol has by itself.
    let size = layout.sheet.cell_size();
    let plain = styles::symbol(if letters > 1 { size * 5 / 6 } else { size }, letters);
    let plain = plain.set_font_color(xlsx_color(FAINT));
    for (planned, edges) in formulas.tiles().zip(Edges::all(layout)) {
        put(canvas, planned.cell.into(), &planned, &edges.apply(plain.clone()))?;
    }
    let ink_on = |fill: Color| match formulas.rules.entries {
        Entries::Keys(_) => fill,
        Entries::Clicks(_) if fill.contrast() == Color::BLACK => ADDRESS_INK,
        Entries::Clicks(_) => GRID,
    };
    color_tiles(canvas, layout, |cell, tile| formulas.condition(cell, tile), ink_on)
}

/// Returns the last row that they take.
fn add_texts(
    canvas: &mut Canvas,
    template: &FrameSheetTemplate<'_>,
    formulas: &PlayFormulas<'_>,
) -> Result<u32> {
    let (geometry, size) = (&template.geometry, template.geometry.font_size);
    let (prompt, how) = match &formulas.rules.entries {
        Entries::Keys(keys) => {
            ("Type a key, and press Enter ►", key_list(keys) + "A cell takes one key or many. ")
        }
        Entries::Clicks(_) => ("Type an address, and press Enter ►", String::new()),
    };
    let strong = |color| styles::text(size, color).set_bold();
    let line = Area::sized(template.layout.sheet.panel, 1, PANEL_COLUMNS);
    canvas.text(line, prompt, &strong(ACCENT).set_align(FormatAlign::Right).set_shrink())?;
    put(canvas, formulas.caption, &formulas.caption(), &strong(INK).set_text_wrap())?;
    put(canvas, formulas.status, &formulas.status(), &styles::paragraph(size, MUTED))?;
    let alert = Format::new().set_bold().set_font_color(xlsx_color(END));
    canvas.conditional_format(
        formulas.status,
        &when(&format!("{}=0", formulas.is_open.absolute()), alert),
    )?;

    let help = format!(
        "{how}{} Ctrl+Z takes an entry back. Save the file to keep your game.",
        formulas.rules.help
    );
    let area = geometry.block(formulas.status.first.offset(formulas.status.rows(), 0), &help);
    canvas.text(area, &help, &styles::paragraph(size, INK))?;
    Ok(area.last.row)
}

/// A line for each input, such as `a or 4: left`, and an empty one.
fn key_list(keys: &[(&str, &str)]) -> String {
    let line = |(keys, input): &(&str, &str)| {
        let keys: Vec<&str> = keys.split_inclusive(|_| true).collect();
        format!("{}: {input}\n", keys.join(" or "))
    };
    keys.iter().map(line).chain(["\n".into()]).collect()
}

fn when(condition: &str, format: Format) -> ConditionalFormatFormula {
    ConditionalFormatFormula::new().set_rule(condition).set_format(format)
}

/// The cells for moves are in a row, since in a column a program would complete what is typed from
/// the cells above.
fn add_entries(canvas: &mut Canvas, formulas: &PlayFormulas<'_>, font_size: u32) -> Result<()> {
    let entries @ Area { first, last } = formulas.entries;
    // As text, a run of digits stays as it is typed.
    let format = styles::text(font_size, INK).set_num_format("@").set_unlocked();
    let format = format
        .set_align(FormatAlign::Center)
        .set_shrink()
        .set_border(FormatBorder::Thin)
        .set_border_color(xlsx_color(FAINT));
    let [usual, spare] =
        [ENTRY_FILL, GRID].map(|fill| format.clone().set_background_color(xlsx_color(fill)));
    for (index, cell) in entries.cells().enumerate() {
        canvas.text(cell, "", if index < SHEET_MOVES { &usual } else { &spare })?;
    }
    let refusal = DataValidation::new()
        .allow_text_length(DataValidationRule::EqualTo(0))
        .set_error_message("The sheet takes no more moves.")?;
    canvas.0.add_data_validation(
        first.row,
        first.offset(0, SHEET_MOVES).column,
        last.row,
        last.column,
        &refusal,
    )?;
    canvas.0.ignore_error_range(
        first.row,
        first.column,
        last.row,
        last.column,
        IgnoreError::NumberStoredAsText,
    )?;

    let fill = |color| Format::new().set_background_color(xlsx_color(color));
    let (before, end) = (Address::new(first.row, first.column - 1), last.absolute());
    let is_unknown = format!("ADDRESS(ROW(),COLUMN(),4)={}", formulas.unknown.absolute());
    let is_next = format!(
        "AND({}=1,COUNTA({first}:{end})=0,OR(COLUMN()={},{before}<>\"\"))",
        formulas.is_open.absolute(),
        first.column + 1
    );
    canvas.conditional_format(entries, &when(&is_unknown, fill(UNKNOWN_FILL)))?;
    canvas.conditional_format(entries, &when(&is_next, fill(NEXT_FILL)))?;

    canvas
        .0
        .set_column_range_width_pixels(first.column, last.column, ENTRY_WIDTH)?
        .set_freeze_panes(0, first.column)?;
    canvas.keep_cursor_in_unlocked_cells(first)
}
