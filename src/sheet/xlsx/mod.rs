//! Any .xlsx or .xlsm file. Each sheet is read when it is asked for, in one pass.

mod colors;
mod drawings;
mod parts;
mod rows;
mod rules;
mod styles;
mod texts;
mod vml;
mod worksheet;

use std::sync::Arc;

use self::parts::Parts;
use self::rows::{RowReader, Values};
use self::styles::Styles;
use self::texts::SharedTexts;
use self::worksheet::Worksheet;
use super::cells::{Sheet, SheetBuilder};
use super::outline::Outline;
use super::package::Package;
use super::workbook::Contents;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::value::ValueRef;

/// What all the sheets of one file refer to.
struct Catalog {
    parts: Parts,
    styles: Styles,
    texts: SharedTexts,
}

#[derive(Clone)]
pub(super) struct XlsxReader {
    package: Package,
    catalog: Arc<Catalog>,
}

impl XlsxReader {
    pub(super) fn open(mut package: Package) -> Result<(Contents, Self)> {
        let (contents, parts) = Parts::find(&mut package)?;
        let styles = Styles::read(&mut package, &parts)?;
        let strings = parts.strings.as_deref().unwrap_or_default();
        let texts = SharedTexts::read(&mut package, strings, &styles.colors)?;
        Ok((contents, Self { package, catalog: Arc::new(Catalog { parts, styles, texts }) }))
    }

    pub(super) fn read_sheet(&mut self, index: usize, area: Area) -> Result<Sheet> {
        let (builder, outline) = self.read(index, Values::Kept(area))?;
        Ok(builder.finish(Arc::clone(&self.catalog.styles.of_cells), outline))
    }

    pub(super) fn visit_values(
        &mut self,
        index: usize,
        mut visit: impl FnMut(Address, ValueRef<'_>),
    ) -> Result<Vec<Address>> {
        let (formulas, _) = self.read(index, Values::Shown(&mut visit))?;
        Ok(formulas.cells_with_untrusted_formulas())
    }

    fn read<'a>(&'a mut self, index: usize, values: Values<'a>) -> Result<(SheetBuilder, Outline)> {
        let Catalog { parts, styles, .. } = &*self.catalog;
        let Some(part) = &parts.sheets[index] else { return Ok(Default::default()) };
        let mut rows = RowReader::new(&self.catalog, values);
        let outline = Worksheet::new(styles).read(&mut self.package, part, &mut rows)?;
        Ok((rows.builder, outline))
    }
}
