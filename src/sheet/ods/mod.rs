//! Spreadsheets in the Open Document Format (.ods).
//!
//! All sheets are in one part, and are read at once.

mod cell;
mod empty_cells;
mod formula;
mod leftovers;
mod number_styles;
mod objects;
mod properties;
mod rules;
mod settings;
mod styles;
mod table;

use std::collections::HashMap;

use self::leftovers::Collector;
use self::rules::NamedValidation;
use self::styles::{LISTS, Styles};
use self::table::{Context, Table, Tally};
use super::aspect::Aspect;
use super::cells::Sheet;
use super::feature::Feature;
use super::package::{ENCRYPTED, Package, check_count, damaged, unsupported};
use super::stored::Stored;
use super::tree::Tree;
use super::workbook::{Contents, DefinedName, WorkbookFeatures};
use super::xml::{Attributes, Element};
use crate::model::address::Address;
use crate::model::error::Result;
use crate::model::limits::{SHEETS, STYLES};

const CONTENT: &str = "content.xml";

pub(super) fn is_open_document(package: &Package) -> bool {
    let has = |part| package.find(part).is_some();
    !has("_rels/.rels") && (has(CONTENT) || has("encrypted-package"))
}

pub(super) struct Document {
    pub sheets: Vec<Sheet>,
    pub features: WorkbookFeatures,
}

pub(super) fn read(mut package: Package) -> Result<(Contents, Document)> {
    package.each_element("META-INF/manifest.xml", |element| match element.name() {
        "encryption-data" => Err(unsupported(ENCRYPTED)),
        _ => Ok(()),
    })?;
    let mut reader = Reader {
        collector: Collector::new(package.clone()),
        styles: Styles::default(),
        tables: Vec::new(),
        rest: Vec::new(),
        spreadsheet: None,
    };
    for part in ["styles.xml", CONTENT] {
        reader.collector.account_for(part);
        package.each_element(part, |root| reader.read_within(root))?;
    }
    reader.finish()
}

struct Reader {
    collector: Collector,
    styles: Styles,
    tables: Vec<Table>,
    /// Without its tables.
    spreadsheet: Option<Tree>,
    /// All that is around it, and is no style.
    rest: Vec<Tree>,
}

impl Reader {
    /// Reads a part's root, or its body.
    fn read_within(&mut self, parent: &mut Element<'_, '_>) -> Result<()> {
        let mut rest = parent.shell();
        parent.each_child(|child| match (child.depth, child.name()) {
            (1, "body") => self.read_within(child),
            (2, "spreadsheet") if self.spreadsheet.is_none() => self.read_spreadsheet(child),
            (1, name) if LISTS.contains(&name) => self.styles.add(child.tree()?),
            _ => rest.add(child.tree()?),
        })?;
        self.rest.push(rest);
        check_count(self.rest.len() as u64, SHEETS as u64, "bodies")
    }

    /// This comes after all the styles.
    fn read_spreadsheet(&mut self, element: &mut Element<'_, '_>) -> Result<()> {
        self.styles.resolve();
        let mut rest = element.shell();
        let mut context = Context {
            styles: &self.styles,
            collector: &mut self.collector,
            validations: HashMap::new(),
            tally: Tally::default(),
        };
        element.each_child(|child| {
            if child.name() == "table" {
                self.tables.push(Table::read(child, self.tables.len(), &mut context)?);
                return check_count(self.tables.len() as u64, SHEETS as u64, "sheets");
            }
            let child = child.tree()?;
            for validation in child.each("content-validation") {
                context
                    .validations
                    .insert(validation.string("name"), NamedValidation::of(validation)?);
            }
            rest.add(child)
        })?;
        self.spreadsheet = Some(rest);
        Ok(())
    }

    fn finish(self) -> Result<(Contents, Document)> {
        let Self { mut collector, styles, mut tables, spreadsheet, rest } = self;
        let spreadsheet = spreadsheet
            .ok_or_else(|| unsupported("this OpenDocument file is not a spreadsheet"))?;
        if tables.is_empty() {
            return Err(damaged("it has no sheet"));
        }
        let mut names = defined_names(&spreadsheet, None);
        names.extend(tables.iter_mut().flat_map(|table| std::mem::take(&mut table.defined_names)));
        check_count(names.len() as u64, STYLES as u64, "names")?;
        add_database_ranges(&spreadsheet, &mut tables, &styles, &mut collector)?;

        let mut features = Vec::new();
        if let Some(root) = collector.open("settings.xml")? {
            features = settings::read(&root, &mut tables)?;
        }
        let properties = collector.open("meta.xml")?;
        let meta = properties.iter().filter_map(|root| root.peek_child("meta"));
        let program = meta
            .clone()
            .filter_map(|meta| meta.peek_child("generator"))
            .map(Tree::peek_text)
            .collect();
        for tree in meta.chain(&properties).chain(&rest).chain([&spreadsheet]) {
            features.extend(collector.unknown(tree, &styles)?);
        }
        let (defaults, unnamed): (Vec<_>, Vec<_>) =
            styles.unnamed.iter().partition(|style| style.name() == "default-style");
        for style in unnamed {
            features.extend(Feature::unknown(style.name(), collector.rest(style, &styles)?));
        }
        if tables.iter().any(|table| !table.outline.pictures.is_empty()) {
            let defaults =
                defaults.into_iter().filter_map(|style| collector.rest(style, &styles).transpose());
            let stored = Stored::group("", defaults.collect::<Result<Vec<_>>>()?);
            features.push(
                Feature::new(Aspect::Other, "default style of shapes").storing(stored).optional(),
            );
        }
        features.extend(collector.other_parts()?);

        let contents = Contents {
            sheets: tables.iter().map(|table| (table.name.clone(), table.visibility)).collect(),
            defined_names: names,
        };
        let sheets = tables.into_iter().map(|table| table.into_sheet(&styles)).collect();
        Ok((contents, Document { sheets, features: WorkbookFeatures { features, program } }))
    }
}

/// The names of a sheet, which has its index as `scope`, or of the whole spreadsheet.
fn defined_names(parent: &Tree, scope: Option<usize>) -> Vec<DefinedName> {
    let lists = parent.each("named-expressions");
    let names =
        lists.flat_map(|list| list.each("named-range").chain(list.each("named-expression")));
    let name = |element: &Tree| {
        let formula = match element.get("cell-range-address") {
            Some(cells) => format!("[{cells}]"),
            None => element
                .string("expression")
                .trim_start_matches("of:")
                .trim_start_matches('=')
                .into(),
        };
        // In an .xlsx file, a name is written for the first cell.
        let formula =
            rules::as_read_in(Address::default(), &formula, &element.string("base-cell-address"));
        DefinedName { name: element.string("name"), scope, formula }
    };
    names.map(name).collect()
}

/// Gives each sheet its tables and its filter.
fn add_database_ranges(
    spreadsheet: &Tree,
    tables: &mut [Table],
    styles: &Styles,
    collector: &mut Collector,
) -> Result<()> {
    let places: HashMap<String, usize> =
        tables.iter().map(|table| table.name.clone()).zip(0..).collect();
    for range in spreadsheet.each_in("database-ranges", "database-range") {
        let address = range.peek("target-range-address").unwrap_or_default();
        let Some(&place) = places.get(&formula::sheet_of(&address)) else { continue };
        let cells: Vec<_> = formula::areas(&range.string("target-range-address")).collect();
        let feature = match range.string("name") {
            name if name.starts_with("__Anonymous") => Feature::new(Aspect::Settings, "filter"),
            name => Feature::new(Aspect::Objects, "table").named(name),
        };
        tables[place].features.push(feature.over(&cells).storing(collector.rest(range, styles)?));
    }
    Ok(())
}
