//! Any .xlsx or .xlsm file. Each sheet is read when it is asked for, in one pass.

mod book;
mod charts;
mod colors;
mod comments;
mod drawings;
mod leftovers;
mod links;
mod metadata;
mod parts;
mod relationships;
mod rows;
mod rules;
mod settings;
mod sparklines;
mod styles;
mod tables;
mod texts;
mod vml;
mod worksheet;

use std::sync::Arc;

use self::leftovers::Collector;
use self::metadata::Metadata;
use self::parts::{Main, Parts};
use self::rows::{RowReader, Wanted};
use self::styles::Styles;
use self::texts::SharedTexts;
use self::worksheet::Worksheet;
use super::cells::Sheet;
use super::feature::Feature;
use super::outline::Outline;
use super::package::{Package, check_count};
use super::workbook::{Contents, WorkbookFeatures};
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::limits::ELEMENTS;
use crate::model::value::ValueRef;

/// What all the sheets of one file refer to.
struct Catalog {
    parts: Parts,
    styles: Styles,
    texts: SharedTexts,
    metadata: Metadata,
    /// What the parts of those have beside them.
    unknown: Vec<Feature>,
}

#[derive(Clone)]
pub(super) struct XlsxReader {
    package: Package,
    catalog: Arc<Catalog>,
}

impl XlsxReader {
    pub(super) fn open(mut package: Package) -> Result<(Contents, Self)> {
        let Main { contents, parts, .. } = Main::read(&mut package)?;
        let mut unknown = Vec::new();
        let styles = Styles::read(&mut package, &parts, &mut unknown)?;
        let texts = SharedTexts::read(&mut package, &parts.strings, &styles.colors, &mut unknown)?;
        let metadata = Metadata::read(&mut package, &parts, &mut unknown)?;
        let catalog = Arc::new(Catalog { parts, styles, texts, metadata, unknown });
        Ok((contents, Self { package, catalog }))
    }

    pub(super) fn read_sheet(&mut self, index: usize, area: Area) -> Result<Sheet> {
        self.read(index, Wanted::Cells(area))
    }

    pub(super) fn read_whole_sheet(&mut self, index: usize) -> Result<Sheet> {
        self.read(index, Wanted::Everything)
    }

    pub(super) fn visit_values(
        &mut self,
        index: usize,
        mut visit: impl FnMut(Address, ValueRef<'_>),
    ) -> Result<Vec<Address>> {
        let mut rows = RowReader::new(&self.catalog, Wanted::Values(&mut visit));
        if let Some(part) = &self.catalog.parts.sheets[index] {
            Worksheet::read(&mut self.package, part, &self.catalog, &mut rows)?;
        }
        Ok(rows.builder.cells_with_untrusted_formulas())
    }

    pub(super) fn read_features(&mut self) -> Result<WorkbookFeatures> {
        let mut collector = Collector::new(&mut self.package, &self.catalog);
        let program = book::collect(&mut collector)?;
        Ok(WorkbookFeatures { features: collector.features, program })
    }

    fn read<'a>(&'a mut self, index: usize, wanted: Wanted<'a>) -> Result<Sheet> {
        let catalog = &*self.catalog;
        let mut rows = RowReader::new(catalog, wanted);
        let (mut outline, mut features) = (Outline::default(), Vec::new());
        if let Some(part) = &catalog.parts.sheets[index] {
            let worksheet = Worksheet::read(&mut self.package, part, catalog, &mut rows)?;
            if rows.wants_features() {
                let mut collector = Collector::new(&mut self.package, catalog);
                collector.features = std::mem::take(&mut rows.features);
                metadata::collect(&rows.rich_values, &mut collector)?;
                worksheet.collect(&mut collector)?;
                features = collector.features;
                check_count(features.len() as u64, ELEMENTS, "things beside its cells")?;
            }
            outline = worksheet.outline;
        }
        Ok(rows.builder.finish(Arc::clone(&catalog.styles.of_cells), outline, features))
    }
}
