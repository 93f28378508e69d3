//! Any .xlsx or .xlsm: calamine reads the values, and a pass of our own what it leaves out.

mod colors;
mod drawings;
mod lettering;
mod parts;
mod plain_copy;
mod rows;
mod rules;
mod styles;
mod values;
mod vml;
mod worksheet;

use std::sync::{Arc, OnceLock};

use self::parts::Parts;
use self::rows::RowReader;
use self::styles::Styles;
use self::values::Values;
use self::worksheet::Worksheet;
use super::cells::{Sheet, SheetBuilder};
use super::outline::Outline;
use super::package::Package;
use super::workbook::Contents;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::value::{StoredResult, ValueRef};

/// What all the readers of one file share.
struct Catalog {
    parts: Parts,
    styles: Styles,
    /// The workbook as calamine can read it, made if the file itself will not do.
    plain_copy: OnceLock<Result<Arc<[u8]>>>,
}

pub(super) struct XlsxReader {
    package: Package,
    catalog: Arc<Catalog>,
    /// Opened with the first sheet.
    values: Option<Box<Values>>,
    uses_plain_copy: bool,
}

impl Clone for XlsxReader {
    fn clone(&self) -> Self {
        let (package, catalog) = (self.package.clone(), Arc::clone(&self.catalog));
        Self { package, catalog, values: None, uses_plain_copy: self.uses_plain_copy }
    }
}

impl XlsxReader {
    pub(super) fn open(mut package: Package) -> Result<(Contents, Self)> {
        let (contents, parts) = Parts::find(&mut package)?;
        let styles = Styles::read(&mut package, &parts)?;
        let uses_plain_copy = !parts.are_usual || styles.are_unusual;
        let catalog = Arc::new(Catalog { parts, styles, plain_copy: OnceLock::new() });
        Ok((contents, Self { package, catalog, values: None, uses_plain_copy }))
    }

    pub(super) fn read_sheet(&mut self, index: usize, area: Area) -> Result<Sheet> {
        let mut builder = SheetBuilder::default();
        let outline = self.read_outline(index, area, &mut builder)?;
        self.each_cell(index, |address, value, style| {
            if area.contains(address) { builder.add_cell(address, value, style) } else { Ok(()) }
        })?;
        Ok(builder.finish(Arc::clone(&self.catalog.styles.of_cells), outline))
    }

    pub(super) fn visit_values(
        &mut self,
        index: usize,
        mut visit: impl FnMut(Address, ValueRef<'_>),
    ) -> Result<Vec<Address>> {
        let mut formulas = SheetBuilder::default();
        self.read_outline(index, Area::SHEET, &mut formulas)?;
        self.each_cell(index, |address, value, _| {
            visit(address, value);
            Ok(())
        })?;
        Ok(formulas.cells_with_untrusted_formulas())
    }

    /// Also gives `builder` the formulas in `area`. This pass comes first: it checks the size of
    /// the part, and finds out whether calamine can read it.
    fn read_outline(
        &mut self,
        index: usize,
        area: Area,
        builder: &mut SheetBuilder,
    ) -> Result<Outline> {
        let Catalog { parts, styles, .. } = &*self.catalog;
        let Some(part) = &parts.sheets[index] else { return Ok(Outline::default()) };
        let result = if parts.asks_for_calculation {
            StoredResult::Unchecked
        } else {
            StoredResult::Calculated
        };
        let rows = RowReader::new(styles, result, area, builder);
        let (outline, is_unusual) = Worksheet::new(styles).read(&mut self.package, part, rows)?;
        if is_unusual && !self.uses_plain_copy {
            (self.values, self.uses_plain_copy) = (None, true);
        }
        Ok(outline)
    }

    fn each_cell(
        &mut self,
        index: usize,
        visit: impl FnMut(Address, ValueRef<'_>, u32) -> Result<()>,
    ) -> Result<()> {
        if self.catalog.parts.sheets[index].is_none() {
            return Ok(());
        }
        let values = match self.values.take() {
            Some(values) => values,
            None => Box::new(self.open_values()?),
        };
        self.values.insert(values).each_cell(index, visit)
    }

    fn open_values(&mut self) -> Result<Values> {
        let Catalog { parts, plain_copy, .. } = &*self.catalog;
        let sheets = parts.sheets.len();
        if !self.uses_plain_copy
            && let Ok(values) = Values::open(Arc::clone(&self.package.bytes), sheets)
        {
            return Ok(values);
        }
        self.uses_plain_copy = true;
        let copy = plain_copy.get_or_init(|| plain_copy::make(&mut self.package, parts));
        Values::open(copy.clone()?, sheets)
    }
}
