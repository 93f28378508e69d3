//! Spreadsheets in the Open Document Format (.ods).
//!
//! All sheets are in one part, and are read at once.

mod cell;
mod empty_cells;
mod formula;
mod number_styles;
mod properties;
mod rules;
mod styles;
mod table;

use std::sync::Arc;

use self::styles::{StyleSheet, Styles};
use self::table::{TableReader, Tally};
use super::cells::Sheet;
use super::package::{ENCRYPTED, Package, check_count, damaged, unsupported};
use super::workbook::{Contents, DefinedName};
use super::xml::{Attributes, is_true};
use crate::model::error::Result;
use crate::model::limits::{SHEETS, STYLES};

const CONTENT: &str = "content.xml";

pub(super) fn is_open_document(package: &Package) -> bool {
    let has = |part| package.find(part).is_some();
    !has("_rels/.rels") && (has(CONTENT) || has("encrypted-package"))
}

pub(super) fn read(package: &mut Package) -> Result<(Contents, Arc<[Sheet]>)> {
    package.each_element("META-INF/manifest.xml", |element| match element.name() {
        "encryption-data" => Err(unsupported(ENCRYPTED)),
        _ => Ok(()),
    })?;
    let mut style_sheet = StyleSheet::default();
    package.each_element("styles.xml", |element| style_sheet.add(element))?;

    let (mut contents, mut sheets) = (Contents::default(), Vec::new());
    // These are known once the spreadsheet starts, which comes after all the styles.
    let mut styles: Option<Styles> = None;
    let (mut table, mut tally) = (None::<TableReader>, Tally::default());
    package.read(CONTENT, |xml| {
        xml.each_element(|element| {
            let Some(styles) = &styles else {
                if (element.depth, element.name()) == (2, "spreadsheet") {
                    styles = Some(style_sheet.resolve());
                }
                return style_sheet.add(element);
            };
            if matches!(element.name(), "named-range" | "named-expression") {
                let scope = table.as_ref().map(|_| sheets.len());
                contents.defined_names.push(defined_name(element, scope));
                return check_count(contents.defined_names.len() as u64, STYLES as u64, "names");
            }
            if element.depth > 3 {
                return table.as_mut().map_or(Ok(()), |table| table.read(element, styles));
            }
            if let Some(table) = table.take() {
                sheets.push(table.finish(styles, &mut tally)?);
            }
            if element.name() == "table" {
                let reader = table.insert(TableReader::new(element, styles, tally));
                contents.sheets.push((reader.name.clone(), reader.visibility));
                check_count(contents.sheets.len() as u64, SHEETS as u64, "sheets")?;
            }
            Ok(())
        })
    })?;
    let styles =
        styles.ok_or_else(|| unsupported("this OpenDocument file is not a spreadsheet"))?;
    if let Some(table) = table {
        sheets.push(table.finish(&styles, &mut tally)?);
    }
    if sheets.is_empty() {
        return Err(damaged("it has no sheet"));
    }
    read_view(package, &mut sheets)?;
    Ok((contents, sheets.into()))
}

fn defined_name(element: &impl Attributes, scope: Option<usize>) -> DefinedName {
    let formula = match element.get("cell-range-address") {
        Some(cells) => format!("[{cells}]"),
        None => element.string("expression"),
    };
    DefinedName { name: element.string("name"), scope, formula: formula::respelled(&formula) }
}

/// LibreOffice has one setting for all sheets of whether zeros and formulas are shown.
fn read_view(package: &mut Package, sheets: &mut [Sheet]) -> Result<()> {
    let (mut hides_zeros, mut shows_formulas) = (false, false);
    package.each_element("settings.xml", |element| {
        match element.get("name").as_deref() {
            Some("ShowZeroValues") => hides_zeros |= !is_true(element.tree()?.text()),
            Some("ShowFormulas") => shows_formulas |= is_true(element.tree()?.text()),
            _ => {}
        }
        Ok(())
    })?;
    for Sheet { outline, .. } in sheets {
        (outline.hides_zeros, outline.shows_formulas) = (hides_zeros, shows_formulas);
    }
    Ok(())
}
