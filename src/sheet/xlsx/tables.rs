//! A sheet's tables, and its pivot tables.

use super::leftovers::Collector;
use super::relationships::{Part, Relationships};
use super::settings::{Switch, criteria};
use crate::model::address::Area;
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::outline::Table;
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

const EMPHASIS: [Switch; 4] = [
    ("showRowStripes", "striped rows", false),
    ("showColumnStripes", "striped columns", false),
    ("showFirstColumn", "emphasis of the first column", false),
    ("showLastColumn", "emphasis of the last column", false),
];

fn style_of(table: &Tree) -> Option<String> {
    table.child("tableStyleInfo")?.get("name").filter(|name| !name.is_empty()).map(Into::into)
}

pub(super) fn overlay(table: &Tree) -> Option<Table> {
    Some(Table {
        area: table.area("ref")?,
        name: table.string("displayName"),
        style: style_of(table),
    })
}

pub(super) fn collect(part: &Part, collector: &mut Collector<'_>) -> Result<()> {
    let table = part.root.visit();
    // Formulas and people know a table by its other name.
    table.dismiss_attributes(&["name"]);
    let columns: Vec<(String, &Tree)> = table
        .each_in("tableColumns", "tableColumn")
        .map(|column| (column.string("name"), column))
        .collect();
    let names: Vec<&str> = columns.iter().map(|(name, _)| &**name).collect();
    let (filter, totals) = (table.child("autoFilter"), table.number("totalsRowCount").unwrap_or(0));
    let mut feature = Feature::new(Aspect::Objects, "table")
        .named(table.string("displayName"))
        .over(table.area("ref").as_slice())
        .with("columns", Fact::words(names.join(", ")))
        .with_switches(Some(table), &[("headerRowCount", "header row", true)])
        .with("total row", Fact::switch(totals > 0))
        .with("filter buttons", Fact::switch(filter.is_some()))
        .with("style", style_of(table).map(Fact::words))
        .with_switches(table.child("tableStyleInfo"), &EMPHASIS);
    for (name, column) in &columns {
        let formula =
            |element| column.child(element).map(|text| Fact::Formula(text.text().trim().into()));
        let function = column
            .get("totalsRowFunction")
            .filter(|function| function != "none")
            .map(|function| Fact::words(function.into_owned()));
        feature.add(format!("formula of {name}"), formula("calculatedColumnFormula"));
        feature.add(
            format!("total of {name}"),
            formula("totalsRowFormula")
                .or(function)
                .or(Fact::text(column.string("totalsRowLabel"))),
        );
    }
    if let Some(filter) = filter {
        // A filter mostly repeats the table's cells.
        let without_totals = |mut cells: Area| {
            cells.last.row = cells.last.row.saturating_sub(totals);
            cells
        };
        let own = filter.area("ref").filter(|&own| {
            Some(own) != table.area("ref").map(without_totals) && Some(own) != table.area("ref")
        });
        feature.add("filter over", own.map(|cells| Fact::Cells(vec![cells])));
        collector.features.extend(criteria(filter));
    }
    let stored = Stored::group("", collector.rest_of_part(part)?);
    collector.features.push(feature.storing(stored));
    Ok(())
}

/// `links` are the sheet's.
pub(super) fn collect_pivots(links: &Relationships, collector: &mut Collector<'_>) -> Result<()> {
    for link in links.of_kind("pivotTable") {
        let Some(part) = collector.open(link)? else { continue };
        let cells = part.root.peek_child("location").and_then(|location| location.area("ref"));
        let feature = Feature::new(Aspect::Other, "pivot table")
            .named(part.root.string("name"))
            .over(cells.as_slice());
        let stored = Stored::group("", collector.rest_of_part(&part)?);
        collector.features.push(feature.storing(stored));
    }
    Ok(())
}
