//! A sheet's part, apart from its rows.

use super::drawings::{read_drawings, read_table};
use super::parts::Relationships;
use super::rows::RowReader;
use super::rules;
use super::styles::Styles;
use super::texts::keeps_spaces;
use super::vml::read_shapes;
use crate::model::address::{Area, LAST_COLUMN};
use crate::model::error::Result;
use crate::model::limits::{CELLS_PER_SHEET, STYLES};
use crate::sheet::lines::Line;
use crate::sheet::outline::{ConditionalFormat, Drawing, Outline};
use crate::sheet::package::{Package, check_count};
use crate::sheet::xml::{Attributes, Element};

/// A column's width is given in digits of the usual font, which are 7 pixels wide.
const POINTS_PER_DIGIT: f32 = 5.25;

pub(super) struct Worksheet<'a> {
    styles: &'a Styles,
    outline: Outline,
    /// The rules of conditional formats, each with its priority.
    rules: Vec<(i64, ConditionalFormat)>,
    /// The areas of all rules and validations, for the limit.
    areas: u64,
    /// The ids of the sheet's drawings, of both kinds, and of its tables.
    drawing: Option<String>,
    legacy_drawing: Option<String>,
    tables: Vec<String>,
}

impl<'a> Worksheet<'a> {
    pub(super) fn new(styles: &'a Styles) -> Self {
        let outline = Outline::default();
        Self {
            styles,
            outline,
            rules: Vec::new(),
            areas: 0,
            drawing: None,
            legacy_drawing: None,
            tables: Vec::new(),
        }
    }

    pub(super) fn read(
        mut self,
        package: &mut Package,
        part: &str,
        rows: &mut RowReader<'_>,
    ) -> Result<Outline> {
        let mut spaces_count = false;
        package.read(part, |xml| {
            xml.each_element(|element| {
                match (element.depth, element.name()) {
                    (0, _) => spaces_count = keeps_spaces(element, false),
                    (1, "sheetData") => rows.read(element, spaces_count, &mut self.outline)?,
                    _ => self.beside_cells(element)?,
                }
                Ok(())
            })
        })?;
        self.rules.sort_by_key(|&(priority, _)| priority);
        self.outline.conditional_formats = self.rules.into_iter().map(|(_, rule)| rule).collect();
        if self.drawing.is_some() || self.legacy_drawing.is_some() || !self.tables.is_empty() {
            let targets = Relationships::of(package, part)?;
            if let Some(part) = self.drawing.and_then(|id| targets.part(&id)) {
                read_drawings(package, part, &mut self.outline)?;
            }
            if let Some(part) = self.legacy_drawing.and_then(|id| targets.part(&id)) {
                read_shapes(package, part, &mut self.outline)?;
            }
            let mut parts: Vec<_> = self.tables.iter().filter_map(|id| targets.part(id)).collect();
            parts.sort_unstable();
            parts.dedup();
            for part in parts {
                self.outline.tables.extend(read_table(package, part)?);
            }
        }
        Ok(self.outline)
    }

    fn beside_cells(&mut self, element: &mut Element<'_, '_>) -> Result<()> {
        let outline = &mut self.outline;
        match (element.depth, element.name()) {
            (2, "sheetView") => {
                outline.right_to_left |= element.flag("rightToLeft") == Some(true);
                outline.hides_zeros |= element.flag("showZeros") == Some(false);
                outline.shows_formulas |= element.flag("showFormulas") == Some(true);
            }
            (1, "sheetFormatPr") => {
                outline.rows.usual.size = size(element.number("defaultRowHeight"));
                outline.rows.usual.hidden = element.flag("zeroHeight").unwrap_or(false);
                outline.columns.usual.size = width(element.number("defaultColWidth"));
            }
            (2, "col") => self.add_columns(element),
            (_, "mergeCell") => {
                outline.merges.extend(Area::parse(&element.string("ref")));
                check_count(outline.merges.len() as u64, CELLS_PER_SHEET, "merges")?;
            }
            (_, "conditionalFormatting") => {
                let element = element.tree()?;
                let areas = rules::areas(&element);
                for rule in element.children.iter().filter(|child| child.name() == "cfRule") {
                    self.count_rule(areas.len())?;
                    let priority = rule.number("priority").unwrap_or(i64::MAX);
                    self.rules
                        .push((priority, rules::conditional_format(rule, &areas, self.styles)));
                }
            }
            (_, "dataValidation") => {
                if let Some(validation) = rules::validation(&element.tree()?) {
                    self.count_rule(validation.areas.len())?;
                    self.outline.validations.push(validation);
                }
            }
            (1, "drawing") => self.drawing = Some(element.string("id")),
            (1, "legacyDrawing") => self.legacy_drawing = Some(element.string("id")),
            (1, "picture") => self.add_picture(Area::SHEET, "background picture")?,
            (_, "sparkline") => {
                for area in rules::areas(&element.tree()?) {
                    self.add_picture(area, "sparkline")?;
                }
            }
            (2, "tablePart") => {
                self.tables.push(element.string("id"));
                check_count(self.tables.len() as u64, STYLES as u64, "tables")?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_picture(&mut self, area: Area, kind: &'static str) -> Result<()> {
        self.outline.pictures.push(Drawing { area, kind });
        check_count(self.outline.pictures.len() as u64, STYLES as u64, "drawings")
    }

    fn count_rule(&mut self, areas: usize) -> Result<()> {
        self.areas += areas as u64;
        let rules = self.rules.len() + self.outline.validations.len() + 1;
        check_count(rules as u64, STYLES as u64, "conditional formats and validations")?;
        check_count(self.areas, CELLS_PER_SHEET, "ranges with conditional formats or validations")
    }

    fn add_columns(&mut self, element: &Element<'_, '_>) {
        let column =
            |name| Some(element.number::<u32>(name)?.checked_sub(1)?.min(LAST_COLUMN.into()));
        let line = Line {
            style: element.number("style"),
            hidden: element.flag("hidden").unwrap_or(false),
            size: width(element.number("width")).or(self.outline.columns.usual.size),
        };
        if let (Some(first), Some(last)) = (column("min"), column("max"))
            && first <= last
        {
            self.outline.columns.set(first, last, line);
        }
    }
}

fn size(points: Option<f32>) -> Option<f32> {
    points.filter(|points| points.is_finite())
}

fn width(digits: Option<f32>) -> Option<f32> {
    size(digits.map(|digits| digits * POINTS_PER_DIGIT))
}
