//! The settings that LibreOffice keeps in a part of their own, such as frozen panes.

use std::collections::HashMap;

use super::leftovers::{HARMLESS, plain_rest};
use super::table::Table;
use crate::model::address::{Area, LAST_COLUMN, LAST_ROW};
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::{Attributes, is_true};

/// Gives each sheet its own settings, and returns those of the workbook.
pub(super) fn read(root: &Tree, tables: &mut [Table]) -> Result<Vec<Feature>> {
    let is_list = |element: &&Tree| {
        element.name() == "settings" || element.name().starts_with("config-item-")
    };
    let mut by_name: HashMap<String, &mut Table> =
        tables.iter_mut().map(|table| (table.name.clone(), table)).collect();
    let (mut features, mut hides_zeros, mut shows_formulas) = (Vec::new(), false, false);
    for list in root.descendants().filter(is_list) {
        let name = list.visit().string("name");
        let table = by_name.get_mut(&name).filter(|_| list.name() == "config-item-map-entry");
        let mut items: Vec<(String, &str)> = list
            .each("config-item")
            .map(|item| {
                item.dismiss_attributes(&["type"]);
                (item.string("name"), item.text())
            })
            .collect();
        // One setting for all sheets says whether zeros and formulas are shown.
        hides_zeros |= take(&mut items, "ShowZeroValues").is_some_and(|shows| !is_true(shows));
        shows_formulas |= take(&mut items, "ShowFormulas").is_some_and(is_true);
        let panes = table.as_ref().and_then(|_| frozen_panes(&mut items));
        let own = table.map_or(&mut features, |table| &mut table.features);
        own.extend(panes);
        items.retain(|(name, value)| !HARMLESS.has_attribute("", "config-item", name, value));
        own.extend(items.into_iter().filter_map(|(name, value)| {
            Feature::unknown(&name, Some(Stored::of_text(&name, value)))
        }));
    }
    for Table { outline, .. } in tables {
        (outline.hides_zeros, outline.shows_formulas) = (hides_zeros, shows_formulas);
    }
    // A program with a window stores each of the workbook's settings a second time.
    features.sort_by(|a, b| a.name.cmp(&b.name));
    features.dedup_by(|a, b| a.stored == b.stored);
    features.extend(Feature::unknown("settings", plain_rest(root.visit())?));
    Ok(features)
}

fn take<'a>(items: &mut Vec<(String, &'a str)>, name: &str) -> Option<&'a str> {
    Some(items.swap_remove(items.iter().position(|(own, _)| own == name)?).1)
}

fn frozen_panes(items: &mut Vec<(String, &str)>) -> Option<Feature> {
    const FROZEN: &str = "2";
    let mut last_frozen = |way: &str| {
        let mode = format!("{way}SplitMode");
        items.iter().find(|&(name, value)| *name == mode && *value == FROZEN)?;
        take(items, &mode);
        take(items, &format!("{way}SplitPosition"))?.parse::<u32>().ok()?.checked_sub(1)
    };
    let rows = last_frozen("Vertical").map(|last| Area::whole_rows(0, last.min(LAST_ROW)));
    let columns = last_frozen("Horizontal")
        .map(|last| Area::whole_columns(0, last.min(LAST_COLUMN.into()) as u16));
    let fact = |lines: Option<Area>| Some(Fact::Cells(vec![lines?]));
    let panes = Feature::new(Aspect::Settings, "panes")
        .with("frozen rows", fact(rows))
        .with("frozen columns", fact(columns));
    (!panes.facts.is_empty()).then_some(panes)
}
