//! The parts that lay things over a sheet's cells: drawings and tables.

use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::outline::{Corner, Drawing, Outline, Table};
use crate::sheet::package::{Package, check_count};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Drawings measure in English Metric Units.
const UNITS_PER_POINT: f32 = 12_700.0;

pub(super) fn read_drawings(
    package: &mut Package,
    part: &str,
    outline: &mut Outline,
) -> Result<()> {
    package.each_element(part, |element| {
        if element.name().ends_with("Anchor") {
            let drawing = drawing(&element.tree()?, outline);
            outline.pictures.extend(drawing);
        }
        check_count(outline.pictures.len() as u64, STYLES as u64, "drawings")
    })
}

fn corner(marker: &Tree) -> Option<Corner> {
    let number = |name| marker.child(name)?.text().trim().parse::<f32>().ok();
    let row = (number("row")? as u32).min(LAST_ROW);
    let cell = Address::new(row, (number("col")? as u16).min(LAST_COLUMN));
    Some((cell, ["colOff", "rowOff"].map(|name| number(name).unwrap_or(0.0) / UNITS_PER_POINT)))
}

fn drawing(anchor: &Tree, outline: &Outline) -> Option<Drawing> {
    let properties = anchor.descendants().find(|element| element.name() == "cNvPr");
    if properties.is_some_and(|properties| properties.flag("hidden") == Some(true)) {
        return None;
    }
    let points = |element: &str, names: [&str; 2]| {
        let element = anchor.child(element)?;
        Some(names.map(|name| element.number::<f32>(name).unwrap_or(0.0) / UNITS_PER_POINT))
    };
    let from = (anchor.child("from").and_then(corner))
        .or_else(|| Some((Address::default(), points("pos", ["x", "y"])?)))?;
    let to = anchor.child("to").and_then(corner).or_else(|| {
        let ((cell, [x, y]), [width, height]) = (from, points("ext", ["cx", "cy"])?);
        Some((cell, [x + width, y + height]))
    })?;
    let kind = match () {
        () if anchor.child("pic").is_some() => "picture",
        () if anchor.child("graphicFrame").is_some() => "chart",
        () => "shape",
    };
    Some(Drawing { area: outline.cells_between(from, to), kind })
}

pub(super) fn read_table(package: &mut Package, part: &str) -> Result<Option<Table>> {
    let mut table = None;
    package.each_element(part, |element| {
        match (element.name(), &mut table) {
            ("table", None) => {
                let name = element.string("displayName");
                let area = Area::parse(&element.string("ref"));
                table = area.map(|area| Table { area, name, style: None });
            }
            ("tableStyleInfo", Some(table)) => {
                table.style = element.get("name").filter(|name| !name.is_empty()).map(Into::into);
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(table)
}
