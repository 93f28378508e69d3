//! `rust_xlsxwriter` in terms of our addresses. Text is always written as text.

use std::borrow::Cow;

use rust_xlsxwriter::{
    ConditionalFormatFormula, DocProperties, ExcelDateTime, Format, Formula, ProtectionOptions,
    Url, Workbook, Worksheet, XlsxError,
};

use super::repacking::TEXT_RESULT;
use crate::formats::workbook::seal;
use crate::model::address::{Address, Area};
use crate::model::error::{Error, Result};
use crate::model::limits::CELL_TEXT;

const A4: u8 = 9;
/// The default width and height of a cell in the base font, in pixels.
const BASE_CELL: (u32, u32) = (72, 17);

// For `?` in this crate. The library's version is no part of our API.
#[doc(hidden)]
impl From<XlsxError> for Error {
    fn from(cause: XlsxError) -> Self {
        Self::new(format!("cannot make the workbook: {cause}"))
    }
}

/// A workbook whose bytes don't depend on the time.
pub(crate) fn new_workbook(title: &str) -> Result<Workbook> {
    let mut workbook = Workbook::new();
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    let properties = DocProperties::new().set_title(title).set_comment(seal::COMMENT);
    workbook.set_properties(&properties.set_creation_datetime(&created));
    Ok(workbook)
}

/// The same for a game, whose sheets are made by [`Canvas::for_game`].
pub(super) fn new_game_workbook(title: &str) -> Result<Workbook> {
    let mut workbook = new_workbook(title)?;
    workbook.set_default_format(&base_format(), BASE_CELL.1, BASE_CELL.0)?;
    Ok(workbook)
}

/// A column's width is stored in digits of the workbook's base font, and a row's height in points.
/// A program that lacks the font takes another, which would stretch our square cells. But the
/// digits of all common monospaced fonts are equally wide. Our own text names other fonts.
fn base_format() -> Format {
    Format::new().set_font_name("Courier New").set_font_family(3).set_font_size(10)
}

/// Splits `text` after at most that many `units` of UTF-16, in which Excel measures text.
pub(super) fn split_after(text: &str, units: usize) -> (&str, &str) {
    if text.len() <= units {
        return (text, "");
    }
    let mut used = 0;
    let first_over = text.char_indices().find(|(_, c)| {
        used += c.len_utf16();
        used > units
    });
    text.split_at(first_over.map_or(text.len(), |(at, _)| at))
}

/// `text`, or as much of it as a cell holds, with an ellipsis.
pub(super) fn cut_to_fit(text: &str) -> Cow<'_, str> {
    match split_after(text, CELL_TEXT) {
        (_, "") => text.into(),
        _ => format!("{}…", split_after(text, CELL_TEXT - 1).0).into(),
    }
}

/// A formula's result that stays text. Its sheet must be saved as one with stand-ins.
pub(super) fn text_result(text: &str) -> String {
    format!("{TEXT_RESULT}{}", cut_to_fit(text))
}

pub(crate) struct Canvas(pub Worksheet);

impl Canvas {
    /// A sheet without gridlines that prints one page wide.
    pub(crate) fn new(name: &str) -> Result<Self> {
        let mut sheet = Worksheet::new();
        sheet.set_name(name)?.set_screen_gridlines(false);
        sheet.set_landscape().set_paper_size(A4).set_print_fit_to_pages(1, 1);
        Ok(Self(sheet))
    }

    /// The same, for a workbook from [`new_game_workbook`].
    pub(super) fn for_game(name: &str) -> Result<Self> {
        let mut canvas = Self::new(name)?;
        canvas.0.set_default_format(&base_format(), BASE_CELL.1, BASE_CELL.0)?;
        Ok(canvas)
    }

    /// Writes in the first cell of `area`, and merges the area if it has more. A text that is too
    /// long for a cell is cut.
    pub(crate) fn text(
        &mut self,
        area: impl Into<Area>,
        text: &str,
        format: &Format,
    ) -> Result<()> {
        let Area { first, last } = area.into();
        let text = &*cut_to_fit(text);
        if first == last {
            self.0.write_string_with_format(first.row, first.column, text, format)?;
        } else {
            self.0.merge_range(first.row, first.column, last.row, last.column, text, format)?;
        }
        Ok(())
    }

    /// Writes `text` in each cell of `area`.
    pub(super) fn repeat(&mut self, area: Area, text: &str, format: &Format) -> Result<()> {
        let Area { first, last } = area;
        // One call for the whole area is faster. But the library saves only the rows between
        // cells that were written one by one, so the two ends are written that way.
        if text.is_empty() && area.cell_count() > 2 {
            self.text(first, text, format)?;
            self.0.set_range_format(first.row, first.column, last.row, last.column, format)?;
            self.text(last, text, format)
        } else {
            area.cells().try_for_each(|cell| self.text(cell, text, format))
        }
    }

    pub(crate) fn number(&mut self, at: Address, number: i64, format: &Format) -> Result<()> {
        self.0.write_number_with_format(at.row, at.column, number as f64, format)?;
        Ok(())
    }

    /// A formula with its `result`, for programs that show a file without calculating it.
    /// The result is a number, or else one from [`text_result`].
    pub(crate) fn formula(
        &mut self,
        area: impl Into<Area>,
        formula: &str,
        result: impl std::fmt::Display,
        format: &Format,
    ) -> Result<()> {
        let first = self.merge(area.into(), format)?;
        let formula = Formula::new(formula).set_result(result.to_string());
        self.0.write_formula_with_format(first.row, first.column, formula, format)?;
        Ok(())
    }

    pub(crate) fn link(
        &mut self,
        area: impl Into<Area>,
        target: &str,
        text: &str,
        format: &Format,
    ) -> Result<()> {
        let first = self.merge(area.into(), format)?;
        self.0.write_url_with_format(
            first.row,
            first.column,
            Url::new(target).set_text(text),
            format,
        )?;
        Ok(())
    }

    pub(super) fn conditional_format(
        &mut self,
        Area { first, last }: Area,
        rule: &ConditionalFormatFormula,
    ) -> Result<()> {
        self.0.add_conditional_format(first.row, first.column, last.row, last.column, rule)?;
        Ok(())
    }

    /// Puts the cursor `at` an unlocked cell. Enter then leads to the next of those, if there is one.
    pub(super) fn keep_cursor_in_unlocked_cells(&mut self, at: Address) -> Result<()> {
        let options =
            ProtectionOptions { select_locked_cells: false, ..ProtectionOptions::default() };
        self.0.set_selection(at.row, at.column, at.row, at.column)?.protect_with_options(&options);
        Ok(())
    }

    fn merge(&mut self, area: Area, format: &Format) -> Result<Address> {
        if area.first != area.last {
            self.text(area, "", format)?;
        }
        Ok(area.first)
    }
}
