//! A sheet's part, apart from its rows. A sheet that is a chart or holds old macros is read alike.

use super::leftovers::Collector;
use super::relationships::{Part, Relationships};
use super::rows::RowReader;
use super::texts::keeps_spaces;
use super::{Catalog, drawings, rules, settings, vml};
use crate::model::address::{Area, LAST_COLUMN};
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::feature::Feature;
use crate::sheet::lines::Line;
use crate::sheet::outline::{Drawing, Outline, POINTS_PER_DIGIT, USUAL_WIDTH};
use crate::sheet::package::{Package, check_count, damaged};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

pub(super) struct Worksheet {
    /// Without the rows.
    part: Part,
    pub outline: Outline,
}

impl Worksheet {
    pub(super) fn read(
        package: &mut Package,
        name: &str,
        catalog: &Catalog,
        rows: &mut RowReader<'_>,
    ) -> Result<Self> {
        let (mut root, mut outline) = (None, Outline::default());
        package.read(name, |xml| {
            xml.each_element(|sheet| {
                let (mut tree, spaces_count) = (sheet.shell(), keeps_spaces(sheet, false));
                sheet.each_child(|child| {
                    let own = if child.name() == "sheetData" {
                        rows.read(child, spaces_count, &mut outline)?
                    } else {
                        child.tree()?
                    };
                    // The rows, which come later, start from the usual sizes.
                    read_lines(&own, &mut outline);
                    tree.add(own)
                })?;
                sheet
                    .take_unknown_branches()
                    .into_iter()
                    .try_for_each(|branch| tree.add(branch))?;
                root = Some(tree);
                Ok(())
            })
        })?;
        let root = root.ok_or_else(|| damaged(format!("{name} is empty")))?;
        let mut sheet =
            Self { part: Part { root, links: Relationships::of(package, name)? }, outline };
        sheet.read_views_and_merges();
        rules::read(&sheet.part.root, catalog, &mut sheet.outline)?;
        sheet.read_overlays(package)?;
        Ok(sheet)
    }

    fn read_views_and_merges(&mut self) {
        let Self { part: Part { root, .. }, outline } = self;
        for view in root.each_in("sheetViews", "sheetView") {
            outline.right_to_left |= view.flag("rightToLeft") == Some(true);
            outline.hides_zeros |= view.flag("showZeros") == Some(false);
            outline.shows_formulas |= view.flag("showFormulas") == Some(true);
        }
        let merges = root.each_in("mergeCells", "mergeCell");
        outline
            .merges
            .extend(merges.filter_map(|merge| merge.read("ref", |cells| Area::parse(&cells))));
    }

    fn read_overlays(&mut self, package: &mut Package) -> Result<()> {
        let Self { part: Part { root, links }, outline } = self;
        let target = |element: &Tree| Some(&links.peek(&element.peek("id")?)?.target);
        if root.peek_child("picture").is_some() {
            outline.pictures.push(Drawing { area: Area::SHEET, kind: "background picture" });
        }
        for sparkline in root.descendants().filter(|element| element.name() == "sparkline") {
            let cells =
                sparkline.peek_child("sqref").and_then(|cells| Area::parse(cells.peek_text()));
            outline.pictures.extend(cells.map(|area| Drawing { area, kind: "sparkline" }));
        }
        if let Some(part) = root.peek_child("drawing").and_then(target) {
            drawings::read_drawings(package, part, outline)?;
        }
        if let Some(part) = root.peek_child("legacyDrawing").and_then(target) {
            vml::read_shapes(package, part, outline);
        }
        let mut tables: Vec<_> =
            root.each_in("tableParts", "tablePart").filter_map(target).collect();
        check_count(tables.len() as u64, STYLES as u64, "tables")?;
        tables.sort_unstable();
        tables.dedup();
        for part in tables {
            outline.tables.extend(drawings::read_table(package, part)?);
        }
        check_count(outline.pictures.len() as u64, STYLES as u64, "drawings")
    }

    /// Adds all that is not in the cells or in the outline.
    pub(super) fn collect(&self, collector: &mut Collector<'_>) -> Result<()> {
        settings::collect_of_sheet(&self.part, collector)?;
        for rule in &self.outline.conditional_formats {
            let unknown = Feature::unknown("dxf", rule.stored.clone());
            collector.features.extend(unknown.map(|unknown| unknown.over(&rule.areas)));
        }
        collector.add_unknown(&self.part)
    }
}

/// Takes in a child of the sheet, if it is about rows or columns.
fn read_lines(element: &Tree, outline: &mut Outline) {
    let size = |points: Option<f32>| points.filter(|points| points.is_finite());
    let width = |element: &Tree, name| {
        size(element.number(name).map(|digits: f32| digits * POINTS_PER_DIGIT))
    };
    if element.name() == "sheetFormatPr" {
        outline.rows.usual.size = size(element.visit().number("defaultRowHeight"));
        outline.rows.usual.hidden = element.flag("zeroHeight").unwrap_or(false);
        outline.rows.usual.is_fixed = element.flag("customHeight").unwrap_or(false);
        // This one is without the margins of a cell.
        let base =
            width(element, "baseColWidth").map(|base| base + USUAL_WIDTH - 8.0 * POINTS_PER_DIGIT);
        outline.columns.usual.size = width(element, "defaultColWidth").or(base);
    }
    for columns in element.each("col") {
        let number =
            |name| Some(columns.number::<u32>(name)?.checked_sub(1)?.min(LAST_COLUMN.into()));
        if let (Some(first), Some(last)) = (number("min"), number("max"))
            && first <= last
        {
            let line = Line {
                style: columns.number("style"),
                hidden: columns.flag("hidden").unwrap_or(false),
                size: width(columns, "width").or(outline.columns.usual.size),
                is_fixed: false,
                level: columns.number("outlineLevel").unwrap_or(0),
                is_collapsed: columns.flag("collapsed").unwrap_or(false),
            };
            outline.columns.set(first, last, line);
        }
    }
}
