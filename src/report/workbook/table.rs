//! Drawing the changed rows of one sheet: the old at the left, and the new at the right.

use rust_xlsxwriter::{Format, FormatAlign, IgnoreError};
use unicode_width::UnicodeWidthStr;

use super::palette::{Places, ReportPalette};
use crate::formats::workbook::write::{Canvas, INK, MUTED, text_format};
use crate::model::address::{Address, column_name};
use crate::model::color::{Color, Fill};
use crate::model::difference::{Difference, Sides};
use crate::model::error::Result;
use crate::model::value::Value;
use crate::sheet::compare::{Excerpt, Fate};

const CHANGED: Color = Color(0xFEF3C7);
const INSERTED: Color = Color(0xDCFCE7);
const DELETED: Color = Color(0xFEE2E2);
const MOVED: Color = Color(0xDBEAFE);
/// Where one side lacks a row or column.
const ABSENT: Color = Color(0xF3F4F6);

const SIDES_ROW: u32 = 1;
const LETTERS_ROW: u32 = 2;
/// In characters. Longer text is wrapped.
const WIDEST: usize = 36;
const NOTES_WIDTH: usize = 80;
const CHANGED_CHARS: usize = 400;
const UNCHANGED_CHARS: usize = 100;
const NOTES_OF_A_ROW: usize = 3;

pub(super) fn draw(
    canvas: &mut Canvas,
    excerpt: &Excerpt,
    differences: &[Difference],
    palette: &mut ReportPalette,
    links: &mut Places,
) -> Result<()> {
    let mut table = Table { rows: rows_on_sheet(excerpt), canvas, excerpt };
    for (side, name) in Sides::OldNew.names().into_iter().enumerate() {
        table.draw_margins(side, name)?;
    }
    for column in 0..excerpt.columns.len() {
        table.draw_column(column, palette)?;
    }

    let mut notes: Vec<Vec<&str>> = vec![Vec::new(); excerpt.rows.len()];
    for &(index, [row, column]) in &excerpt.places {
        let side = usize::from(excerpt.cell(row, column).sides[1].is_some());
        links.insert(index, (table.canvas.0.name(), table.cell(side, row, column)));
        notes[row].push(&differences[index].message);
    }
    table.draw_notes(&notes)?;

    let (last_row, last_column) = (table.rows[table.rows.len() - 1], table.margin(2));
    let frozen_rows = LETTERS_ROW + 1 + u32::from(excerpt.heading == Some(0));
    canvas.0.set_freeze_panes(frozen_rows, 0)?;
    canvas.0.ignore_error_range(0, 0, last_row, last_column, IgnoreError::NumberStoredAsText)?;
    Ok(())
}

/// The sheet's row for each of the excerpt's. One is left empty wherever rows are skipped.
fn rows_on_sheet(excerpt: &Excerpt) -> Vec<u32> {
    let rows = excerpt.gaps().scan(LETTERS_ROW, |row, follows_gap| {
        *row += 1 + u32::from(follows_gap);
        Some(*row)
    });
    rows.collect()
}

struct Table<'a> {
    canvas: &'a mut Canvas,
    excerpt: &'a Excerpt,
    rows: Vec<u32>,
}

impl Table<'_> {
    /// The column with the row numbers of a side. The notes take the place of a third side.
    fn margin(&self, side: usize) -> u16 {
        (side * (self.excerpt.columns.len() + 1)) as u16
    }

    fn cell(&self, side: usize, row: usize, column: usize) -> Address {
        Address::new(self.rows[row], self.margin(side)).offset(0, 1 + column)
    }

    fn draw_margins(&mut self, side: usize, name: &str) -> Result<()> {
        let margin = self.margin(side);
        let muted = |align| text_format(9, MUTED).set_align(align);
        self.canvas.0.set_column_width(margin, 9)?;
        self.canvas.text(
            Address::new(SIDES_ROW, margin + 1),
            name,
            &text_format(10, INK).set_bold(),
        )?;
        for (column, at) in self.excerpt.columns.iter().zip(margin + 1..) {
            let Some(number) = column.numbers[side] else { continue };
            let letters = format!("{}{}", column.mark(), column_name(number as u16));
            self.canvas.text(
                Address::new(LETTERS_ROW, at),
                &letters,
                &muted(FormatAlign::Center),
            )?;
        }
        let mut previous = LETTERS_ROW;
        for (row, &at) in self.excerpt.rows.iter().zip(&self.rows) {
            if at > previous + 1 {
                self.canvas.text(Address::new(at - 1, margin), "…", &muted(FormatAlign::Right))?;
            }
            if let Some(number) = row.numbers[side] {
                let number = format!("{} {}", row.mark(), number + 1);
                self.canvas.text(Address::new(at, margin), &number, &muted(FormatAlign::Right))?;
            }
            previous = at;
        }
        Ok(())
    }

    fn draw_column(&mut self, column: usize, palette: &mut ReportPalette) -> Result<()> {
        let mut width = 0;
        for row in 0..self.rows.len() {
            let cell = self.excerpt.cell(row, column);
            let texts = cell.texts(if cell.is_changed { CHANGED_CHARS } else { UNCHANGED_CHARS });
            for (side, (text, number)) in texts.iter().zip(cell.formatted()).enumerate() {
                let text = number.as_ref().map_or(text, |number| &number.text);
                width = width.max(text.width());
                let (at, format) =
                    (self.cell(side, row, column), self.format(side, row, column, palette));
                match number
                    .as_ref()
                    .and_then(|it| Some((it.number, palette.with_number_format(&format, it.code)?)))
                {
                    Some((number, format)) => {
                        self.canvas
                            .0
                            .write_number_with_format(at.row, at.column, number, &format)?;
                    }
                    None => self.canvas.text(at, text, &format)?,
                }
            }
        }
        for side in [0, 1] {
            // Capitals and bold letters are wider than the digits that widths are counted in.
            let width = (width + width / 8).min(WIDEST) as f64 + 2.5;
            self.canvas.0.set_column_width(self.cell(side, 0, column).column, width)?;
        }
        Ok(())
    }

    /// A cell keeps its own fill. Without one on either side, its color says what became of it.
    fn format(
        &self,
        side: usize,
        row: usize,
        column: usize,
        palette: &mut ReportPalette,
    ) -> Format {
        let cell = self.excerpt.cell(row, column);
        let Some(content) = &cell.sides[side] else {
            return palette.cell(Fill::Solid(ABSENT), false);
        };
        let fates = [self.excerpt.rows[row].fate, self.excerpt.columns[column].fate];
        let tint = match () {
            () if cell.sides.iter().flatten().any(|it| !it.look.fill.looks_like(Fill::None)) => {
                None
            }
            () if cell.is_changed => Some(CHANGED),
            () if fates.contains(&Fate::Inserted) => Some(INSERTED),
            () if fates.contains(&Fate::Deleted) => Some(DELETED),
            () => fates.contains(&Fate::Moved).then_some(MOVED),
        };
        let is_text = matches!(content.look.value, Value::Text(_) | Value::Empty);
        let format = palette.cell(tint.map_or(content.look.fill, Fill::Solid), cell.is_changed);
        let format = format.set_align(if is_text { FormatAlign::Left } else { FormatAlign::Right });
        if self.excerpt.heading == Some(row) { format.set_bold() } else { format }.set_text_wrap()
    }

    /// Says beside each row what changed in it, as a format or a merge is not drawn.
    fn draw_notes(&mut self, notes: &[Vec<&str>]) -> Result<()> {
        let column = self.margin(2);
        self.canvas.0.set_column_width(column, NOTES_WIDTH as f64)?;
        let format = text_format(9, MUTED).set_indent(1).set_text_wrap();
        for (notes, &row) in notes.iter().zip(&self.rows).filter(|(notes, _)| !notes.is_empty()) {
            let text = match notes.len() {
                ..=NOTES_OF_A_ROW => notes.join("\n"),
                count => format!("{count} differences"),
            };
            self.canvas.text(Address::new(row, column), &text, &format)?;
        }
        Ok(())
    }
}
