//! A sheet's cells in memory.

mod builder;

use std::sync::Arc;

pub(super) use self::builder::SheetBuilder;
use super::feature::Feature;
use super::lines::{Line, Lines};
use super::outline::{Lettering, Outline};
use super::style::Style;
use crate::model::address::{Address, Area};
use crate::model::color::Fill;
use crate::model::content::Content;
use crate::model::date::Date;
use crate::model::value::{Extent, Formula, Look, StoredResult, ValueRef};

/// One cell, borrowed from its sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub address: Address,
    /// For a formula, the result that is stored with it.
    pub value: ValueRef<'a>,
    pub formula: Option<Formula<'a>>,
    pub style: &'a Style,
    /// The place of `style` in [`Sheet::styles`].
    pub style_id: u32,
    pub lettering: Option<&'a Lettering>,
}

impl Cell<'_> {
    /// Whether it has neither a value nor a formula.
    pub(crate) fn is_empty(&self) -> bool {
        self.value == ValueRef::Empty && self.formula.is_none()
    }

    pub(crate) fn content(&self) -> Content {
        Content {
            formula: self.formula.map(|formula| format!("={}", formula.text).into()),
            is_uncalculated: self.formula.is_some_and(|formula| !formula.is_trusted()),
            ..self.look().into()
        }
    }

    pub(crate) fn look(&self) -> Look {
        Look { fill: self.style.fill, value: self.value.to_value() }
    }
}

/// A piece of a sheet's text.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
enum StoredValue {
    Empty,
    /// As bytes, since an `f64` would pad each cell by a quarter.
    Number([u8; 8]),
    /// The days, and whether Excel counted them.
    Date([u8; 8], bool),
    Text(Span),
    Other(Span),
}

#[derive(Clone, Copy, Debug)]
struct StoredCell {
    address: Address,
    value: StoredValue,
    style: u32,
    /// An index into the sheet's formulas, or [`NO_FORMULA`].
    formula: u32,
}

const NO_FORMULA: u32 = u32::MAX;

/// Holds only what the file stores, so a far cell or a filled column costs nothing. A clone
/// shares the cells.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// In reading order.
    cells: Arc<Vec<StoredCell>>,
    formulas: Arc<Vec<(Span, StoredResult, Extent)>>,
    /// The text of all values and formulas.
    text: Arc<String>,
    /// Never empty: the first is the style of a cell that has none.
    styles: Arc<[Style]>,
    pub outline: Outline,
    /// Only a sheet that is read whole is sure to have them.
    pub(super) features: Arc<[Feature]>,
}

impl Sheet {
    /// The stored cells, in reading order.
    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = Cell<'_>> + Clone {
        self.cells.iter().map(|stored| self.view(stored))
    }

    /// Those that have a formula.
    pub(super) fn formula_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells
            .iter()
            .filter(|stored| stored.formula != NO_FORMULA)
            .map(|stored| self.view(stored))
    }

    /// How many rows and how many columns it takes to hold the stored cells.
    pub(super) fn size(&self) -> [u32; 2] {
        self.cells.iter().fold([0, 0], |[_, columns], StoredCell { address, .. }| {
            [address.row + 1, columns.max(u32::from(address.column) + 1)]
        })
    }

    /// The stored cells of one row, from the left.
    pub(crate) fn row(&self, row: u32) -> impl Iterator<Item = Cell<'_>> + Clone {
        let start = self.cells.partition_point(|stored| stored.address.row < row);
        let cells = self.cells[start..].iter().take_while(move |stored| stored.address.row == row);
        cells.map(|stored| self.view(stored))
    }

    /// The first row from `row` on that has a stored cell.
    pub(super) fn next_stored_row(&self, row: u32) -> Option<u32> {
        let start = self.cells.partition_point(|stored| stored.address.row < row);
        self.cells.get(start).map(|stored| stored.address.row)
    }

    /// Any cell. One that is not stored is empty, and has the style of its row or column.
    pub(crate) fn cell(&self, address: Address) -> Cell<'_> {
        match self.cells.binary_search_by_key(&address, |stored| stored.address) {
            Ok(index) => self.view(&self.cells[index]),
            Err(_) => self.unstored(address),
        }
    }

    /// Every cell of `area`, stored or not, in reading order.
    pub(crate) fn cells_in(&self, area: Area) -> impl Iterator<Item = Cell<'_>> {
        let (first, last) = (area.first.column, area.last.column);
        let of_columns: Vec<Option<u32>> =
            (first..=last).map(|column| self.outline.columns.get(column.into()).style).collect();
        let (mut rest, mut of_row) = (&self.cells[..], None);
        area.cells().map(move |address| {
            if address.column == first {
                rest = &rest[rest.partition_point(|stored| stored.address < address)..];
                of_row = self.outline.rows.get(address.row).style;
            }
            match rest.split_first() {
                Some((stored, later)) if stored.address == address => {
                    rest = later;
                    self.view(stored)
                }
                _ => {
                    self.empty(address, of_row.or(of_columns[usize::from(address.column - first)]))
                }
            }
        })
    }

    pub(crate) fn fill(&self, address: Address) -> Fill {
        self.cell(address).style.fill
    }

    pub(crate) fn look(&self, address: Address) -> Look {
        self.cell(address).look()
    }

    /// The workbook's styles. The first is that of a cell with no style of its own.
    pub(crate) fn styles(&self) -> &[Style] {
        &self.styles
    }

    /// The cell as it would be if the sheet didn't store it.
    pub(crate) fn unstored(&self, address: Address) -> Cell<'_> {
        self.empty(address, self.outline.style_at(address))
    }

    fn empty(&self, address: Address, style: Option<u32>) -> Cell<'_> {
        let style = style.unwrap_or(0);
        self.view(&StoredCell { address, value: StoredValue::Empty, style, formula: NO_FORMULA })
    }

    /// The fill that a row or column gives to the cells that are not stored.
    pub(crate) fn line_fill(&self, line: Line) -> Fill {
        self.styles[self.known_style(line.style.unwrap_or(0))].fill
    }

    pub(crate) fn filled_columns(&self) -> impl Iterator<Item = (Area, Fill)> {
        self.filled(&self.outline.columns)
            .map(|(first, last, fill)| (Area::whole_columns(first as u16, last as u16), fill))
    }

    pub(crate) fn filled_rows(&self) -> impl Iterator<Item = (Area, Fill)> {
        self.filled(&self.outline.rows).flat_map(|(first, last, fill)| {
            (first..=last).map(move |row| (Area::whole_rows(row, row), fill))
        })
    }

    fn filled(&self, lines: &Lines) -> impl Iterator<Item = (u32, u32, Fill)> {
        let styled = lines.runs().filter(|(_, line)| line.style.is_some());
        styled
            .map(|(run, line)| (*run.start(), *run.end(), self.line_fill(line)))
            .filter(|&(_, _, fill)| fill != Fill::None)
    }

    /// The same sheet with only the stored cells that are in `area`.
    pub(super) fn within(&self, area: Area) -> Self {
        let mut sheet = self.clone();
        let is_within = |cell: &StoredCell| area.contains(cell.address);
        if !self.cells.iter().all(is_within) {
            sheet.cells = Arc::new(self.cells.iter().copied().filter(is_within).collect());
        }
        sheet
    }

    /// Programs show a cell whose style doesn't exist as one with no style.
    fn known_style(&self, id: u32) -> usize {
        if (id as usize) < self.styles.len() { id as usize } else { 0 }
    }

    #[inline]
    fn view(&self, stored: &StoredCell) -> Cell<'_> {
        let text = |span: Span| &self.text[span.start as usize..span.end as usize];
        let style_id = self.known_style(stored.style);
        let formula = self.formulas.get(stored.formula as usize);
        Cell {
            address: stored.address,
            value: match stored.value {
                StoredValue::Empty => ValueRef::Empty,
                StoredValue::Number(bytes) => ValueRef::Number(f64::from_ne_bytes(bytes)),
                StoredValue::Date(bytes, is_of_excel) => {
                    ValueRef::Date(Date { days: f64::from_ne_bytes(bytes), is_of_excel })
                }
                StoredValue::Text(span) => ValueRef::Text(text(span)),
                StoredValue::Other(span) => ValueRef::Other(text(span)),
            },
            formula: formula.map(|&(span, result, extent)| Formula {
                text: text(span),
                result,
                extent,
            }),
            style: &self.styles[style_id],
            style_id: style_id as u32,
            lettering: matches!(stored.value, StoredValue::Text(_))
                .then(|| self.outline.lettering.get(&stored.address))
                .flatten(),
        }
    }
}
