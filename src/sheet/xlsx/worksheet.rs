//! A sheet's part, apart from its rows. A sheet that is a chart or holds old macros is read alike.

use super::leftovers::Collector;
use super::relationships::{Part, Relationships};
use super::rows::RowReader;
use super::texts::keeps_spaces;
use super::{Catalog, comments, drawings, links, rules, settings, sparklines, tables, vml};
use crate::model::address::{Area, LAST_COLUMN};
use crate::model::error::Result;
use crate::model::limits::{ELEMENTS, STYLES};

use crate::sheet::lines::Line;
use crate::sheet::outline::{Drawing, Outline, POINTS_PER_DIGIT, USUAL_WIDTH};
use crate::sheet::package::{Package, check_count, damaged};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

pub(super) struct Worksheet {
    /// Without the rows.
    part: Part,
    pub outline: Outline,
    drawing: Option<Part>,
    older_drawing: Option<Part>,
    tables: Vec<Part>,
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
                let (mut tree, preserves_spaces) = (sheet.shell(), keeps_spaces(sheet, false));
                sheet.each_child(|child| {
                    let own = if child.name() == "sheetData" {
                        rows.read(child, preserves_spaces, &mut outline)?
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
        // A game has thousands of sheets, whose links only a comparison follows.
        let has_overlays = ["drawing", "legacyDrawing", "tableParts"]
            .iter()
            .any(|name| root.peek_child(name).is_some());
        let links = if has_overlays || rows.wants_features() {
            Relationships::of(package, name)?
        } else {
            Relationships::default()
        };
        let mut sheet = Self {
            part: Part { root, links },
            outline,
            drawing: None,
            older_drawing: None,
            tables: Vec::new(),
        };
        sheet.read_views_and_merges();
        rules::read(&sheet.part.root, catalog, &mut sheet.outline)?;
        sheet.read_overlays(package)?;
        Ok(sheet)
    }

    fn read_views_and_merges(&mut self) {
        let Self { part: Part { root, .. }, outline, .. } = self;
        for view in root.each_in("sheetViews", "sheetView") {
            outline.right_to_left |= view.flag("rightToLeft") == Some(true);
            outline.hides_zeros |= view.flag("showZeros") == Some(false);
            outline.shows_formulas |= view.flag("showFormulas") == Some(true);
        }
        let merges = root.each_in("mergeCells", "mergeCell");
        outline.merges.extend(merges.filter_map(|merge| merge.area("ref")));
    }

    fn read_overlays(&mut self, package: &mut Package) -> Result<()> {
        let Self { part: Part { root, links }, outline, .. } = self;
        // A part that can't be opened stays unread, and so is compared as it is stored.
        let mut open = |element: &Tree| -> Result<Option<Part>> {
            let Some(link) = element.peek("id").and_then(|id| links.peek(&id)) else {
                return Ok(None);
            };
            let part = Part::open(package, &link.target)?;
            Ok(part.inspect(|_| {
                let kind = match element.name() {
                    "legacyDrawing" => "vmlDrawing",
                    "tablePart" => "table",
                    own => own,
                };
                links.named_by(element.visit(), "id", kind);
            }))
        };
        let mut shown = Vec::new();
        if root.peek_child("picture").is_some() {
            shown.push(Drawing { area: Area::SHEET, kind: "background picture" });
        }
        for sparkline in root.descendants().filter(|element| element.name() == "sparkline") {
            let cells =
                sparkline.peek_child("sqref").and_then(|cells| Area::parse(cells.peek_text()));
            shown.extend(cells.map(|area| Drawing { area, kind: "sparkline" }));
        }
        self.drawing = root.peek_child("drawing").map_or(Ok(None), &mut open)?;
        shown.extend(self.drawing.iter().flat_map(|part| drawings::overlays(&part.root, outline)));
        match root.peek_child("legacyDrawing").map_or(Ok(None), &mut open) {
            Ok(part) => self.older_drawing = part,
            Err(_) => shown.push(Drawing { area: Area::SHEET, kind: "drawing that can't be read" }),
        }
        shown.extend(self.older_drawing.iter().flat_map(|part| vml::overlays(&part.root, outline)));
        check_count(shown.len() as u64, STYLES as u64, "drawings")?;
        outline.pictures = shown;
        let mut elements = 0;
        for table in root.each_in("tableParts", "tablePart") {
            let Some(part) = open(table)? else { continue };
            elements += part.root.size();
            check_count(elements, ELEMENTS, "elements in its tables")?;
            outline.tables.extend(tables::overlay(&part.root));
            self.tables.push(part);
        }
        Ok(())
    }

    /// Adds all that is not in the cells or in the outline.
    pub(super) fn collect(&self, collector: &mut Collector<'_>) -> Result<()> {
        let Self { part, outline, .. } = self;
        if let Some(drawing) = &self.drawing {
            drawings::collect(
                drawing,
                (part.root.name() != "chartsheet").then_some(outline),
                collector,
            )?;
        }
        let boxes =
            self.older_drawing.as_ref().map(|drawing| vml::collect(drawing, outline, collector));
        comments::collect(&part.links, boxes.transpose()?.unwrap_or_default(), collector)?;
        self.tables.iter().try_for_each(|table| tables::collect(table, collector))?;
        tables::collect_pivots(&part.links, collector)?;
        links::collect(part, collector)?;
        sparklines::collect(part, collector)?;
        settings::collect_of_sheet(part, collector)?;
        collector.add_unknown(part)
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
        // LibreOffice doesn't say that a height was chosen, but no usual font needs more than this.
        let is_tall = outline.rows.usual.size.is_some_and(|points| points > 18.0);
        outline.rows.usual.is_fixed = element.flag("customHeight") == Some(true) || is_tall;
        // `baseColWidth` counts only digits, so a cell's margins are added: the usual width less 8 digits.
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
