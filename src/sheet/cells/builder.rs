//! Making a sheet from cells as a file gives them.

use std::collections::HashMap;
use std::sync::Arc;

use super::{NO_FORMULA, Sheet, Span, StoredCell, StoredValue};
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::limits::{CELLS_PER_SHEET, UNPACKED_BYTES};
use crate::model::value::{Extent, Formula, StoredResult, ValueRef};
use crate::sheet::feature::Feature;
use crate::sheet::outline::Outline;
use crate::sheet::package::check_count;
use crate::sheet::style::Style;

/// A text of at least this many bytes is kept once, however many cells hold it.
const SHARED_FROM_BYTES: usize = 64;

/// Collects a sheet's cells and formulas, in any order.
#[derive(Default)]
pub(crate) struct SheetBuilder {
    cells: Vec<StoredCell>,
    formulas: Vec<(Span, StoredResult, Extent)>,
    /// Each with an index into `formulas`.
    formula_cells: Vec<(Address, u32)>,
    text: String,
    long_texts: HashMap<Box<str>, Span>,
}

impl SheetBuilder {
    pub(crate) fn add_cell(
        &mut self,
        address: Address,
        value: ValueRef<'_>,
        style: u32,
    ) -> Result<()> {
        let value = match value {
            ValueRef::Empty => StoredValue::Empty,
            ValueRef::Number(number) => StoredValue::Number(number.to_ne_bytes()),
            ValueRef::Date(date) => StoredValue::Date(date.days.to_ne_bytes(), date.is_of_excel),
            ValueRef::Text(text) => StoredValue::Text(self.share(text)?),
            ValueRef::Other(text) => StoredValue::Other(self.share(text)?),
        };
        self.cells.push(StoredCell { address, value, style, formula: NO_FORMULA });
        Ok(())
    }

    /// Gives a formula to `cells`, which are added apart, before or after. An array has several.
    pub(crate) fn add_formula(&mut self, cells: Area, formula: Formula<'_>) -> Result<()> {
        check_count(
            self.formula_cells.len() as u64 + cells.cell_count(),
            CELLS_PER_SHEET,
            "cells",
        )?;
        let (span, index) = (self.append(formula.text)?, self.formulas.len() as u32);
        self.formulas.push((span, formula.result, formula.extent));
        self.formula_cells.extend(cells.cells().map(|cell| (cell, index)));
        Ok(())
    }

    pub(crate) fn cells_with_untrusted_formulas(&self) -> Vec<Address> {
        let is_untrusted =
            |formula: u32| self.formulas[formula as usize].1 != StoredResult::Calculated;
        self.formula_cells
            .iter()
            .filter(|&&(_, formula)| is_untrusted(formula))
            .map(|&(cell, _)| cell)
            .collect()
    }

    fn share(&mut self, text: &str) -> Result<Span> {
        if text.len() < SHARED_FROM_BYTES {
            return self.append(text);
        }
        if let Some(&span) = self.long_texts.get(text) {
            return Ok(span);
        }
        let span = self.append(text)?;
        self.long_texts.insert(text.into(), span);
        Ok(span)
    }

    fn append(&mut self, text: &str) -> Result<Span> {
        let (start, end) = (self.text.len(), self.text.len() + text.len());
        check_count(end as u64, UNPACKED_BYTES, "bytes of text and formulas")?;
        self.text.push_str(text);
        Ok(Span { start: start as u32, end: end as u32 })
    }

    pub(crate) fn finish(
        self,
        styles: Arc<[Style]>,
        outline: Outline,
        features: Vec<Feature>,
    ) -> Sheet {
        let Self { mut cells, formulas, formula_cells, text, .. } = self;
        if !cells.is_sorted_by(|a, b| a.address < b.address) {
            // Of a cell that is stored twice, programs show the later.
            cells.reverse();
            cells.sort_by_key(|cell| cell.address);
            cells.dedup_by_key(|cell| cell.address);
        }
        // An array also fills the cells that the file leaves out.
        let mut unstored = Vec::new();
        for (address, formula) in formula_cells {
            match cells.binary_search_by_key(&address, |cell| cell.address) {
                Ok(index) => cells[index].formula = formula,
                Err(_) => unstored.push(StoredCell {
                    address,
                    value: StoredValue::Empty,
                    style: outline.style_at(address).unwrap_or(0),
                    formula,
                }),
            }
        }
        if !unstored.is_empty() {
            cells.append(&mut unstored);
            cells.sort_by_key(|cell| cell.address);
            cells.dedup_by_key(|cell| cell.address);
        }
        Sheet {
            cells: cells.into(),
            formulas: formulas.into(),
            text: text.into(),
            styles,
            outline,
            features: features.into(),
        }
    }
}
