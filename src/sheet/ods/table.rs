//! One sheet.

use std::collections::HashMap;

use super::empty_cells::{self, Run};
use super::formula::areas;
use super::leftovers::Collector;
use super::objects::{self, Floating};
use super::rules::NamedValidation;
use super::styles::Styles;
use super::{cell, defined_names, rules};
use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::model::error::Result;
use crate::model::limits::{CELLS_PER_SHEET, ELEMENTS, STYLES, UNPACKED_BYTES};
use crate::model::value::{Extent, Formula, Value, ValueRef};
use crate::sheet::aspect::Aspect;
use crate::sheet::cells::{Sheet, SheetBuilder};
use crate::sheet::feature::{Fact, Feature, Place};
use crate::sheet::lines::{Line, points};
use crate::sheet::outline::{Corner, Drawing, Outline};
use crate::sheet::package::{check_count, damaged};
use crate::sheet::stored::Target;
use crate::sheet::tree::Tree;
use crate::sheet::workbook::{DefinedName, Visibility};
use crate::sheet::xml::{Attributes, Element};

/// Programs allow seven groups of rows within one another.
const MOST_LEVELS: u8 = 32;

/// What the sheets so far hold. A file can repeat a cell for free, so its size bounds nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    cells: u64,
    text_bytes: u64,
    /// Of empty cells. Each is counted as it is read, and again for each piece that it is cut into.
    runs: u64,
    /// Conditional formats, validations and drawings.
    overlays: u64,
    features: u64,
}

impl Tally {
    fn add_cells(&mut self, count: u64, text_bytes: usize) -> Result<()> {
        self.cells += count;
        check_count(self.cells, CELLS_PER_SHEET, "cells")?;
        self.text_bytes += count * text_bytes as u64;
        check_count(self.text_bytes, UNPACKED_BYTES, "bytes of text and formulas")
    }

    fn add_run(&mut self) -> Result<()> {
        self.runs += 1;
        check_count(self.runs, 5 * CELLS_PER_SHEET, "runs of empty cells")
    }

    fn add_overlays(&mut self, count: usize) -> Result<()> {
        self.overlays += count as u64;
        check_count(self.overlays, STYLES as u64, "conditional formats and drawings")
    }
}

/// What the readers of all sheets share.
pub(super) struct Context<'a> {
    pub styles: &'a Styles,
    pub collector: &'a mut Collector,
    pub validations: HashMap<String, NamedValidation>,
    pub tally: Tally,
}

/// A sheet that has been read, to which the rest of the file may still add.
pub(super) struct Table {
    pub name: String,
    pub visibility: Visibility,
    pub defined_names: Vec<DefinedName>,
    pub outline: Outline,
    pub features: Vec<Feature>,
    builder: SheetBuilder,
}

impl Table {
    /// `index` is its place among the sheets.
    pub(super) fn read(
        element: &mut Element<'_, '_>,
        index: usize,
        context: &mut Context<'_>,
    ) -> Result<Self> {
        let rest = element.shell();
        let (name, style) = (rest.string("name"), context.styles.of(&rest));
        let right_to_left = style.get("writing-mode").is_some_and(|mode| mode.starts_with("rl"));
        let table = Self {
            name: name.clone(),
            visibility: if style.get("display") == Some("false") {
                Visibility::Hidden
            } else {
                Visibility::Visible
            },
            defined_names: Vec::new(),
            outline: Outline { right_to_left, ..Outline::default() },
            features: Vec::new(),
            builder: SheetBuilder::default(),
        };
        let mut reader = TableReader {
            context,
            table,
            rest,
            empty_runs: Vec::new(),
            conditional_cells: Vec::new(),
            overlays: Vec::new(),
            floating: Vec::new(),
            next_declared_column: 0,
            rows: (0, 0),
            row_style: None,
            next_column: 0,
        };
        let read = reader.read_lines(element, 0, 0).and_then(|()| reader.complete(index));
        read.map(|()| reader.table).map_err(|cause| cause.at(|place| place.sheet = Some(name)))
    }

    pub(super) fn into_sheet(self, styles: &Styles) -> Sheet {
        self.builder.finish(styles.of_cells.clone(), self.outline, self.features)
    }
}

struct TableReader<'r, 'a> {
    context: &'r mut Context<'a>,
    table: Table,
    /// The table without its rows and columns.
    rest: Tree,
    empty_runs: Vec<Run>,
    /// Cells whose styles carry conditions, with those styles.
    conditional_cells: Vec<(Area, u32)>,
    overlays: Vec<([Corner; 2], &'static str)>,
    floating: Vec<Floating>,
    next_declared_column: u64,
    /// The rows that the current `table-row` stands for, from the first to past the last.
    rows: (u64, u64),
    row_style: Option<u32>,
    next_column: u64,
}

fn count(element: &impl Attributes, name: &str) -> u64 {
    element.number::<u32>(name).unwrap_or(1).max(1).into()
}

/// The ends of all rows, and of all columns.
const ALL_ROWS: (u64, u64) = (0, LAST_ROW as u64 + 1);
const ALL_COLUMNS: (u64, u64) = (0, LAST_COLUMN as u64 + 1);

impl TableReader<'_, '_> {
    fn add(&mut self, features: impl IntoIterator<Item = Feature>) -> Result<()> {
        for feature in features {
            self.table.features.push(feature);
            self.context.tally.features += 1;
        }
        check_count(self.context.tally.features, ELEMENTS, "things beside its cells")
    }

    /// Adds what is unread in `element`, which stands for these cells.
    fn add_rest(&mut self, element: &Tree, cells: Option<Area>) -> Result<()> {
        let stored = self.context.collector.rest(element.visit(), self.context.styles)?;
        self.add(
            Feature::unknown(element.name(), stored).map(|unknown| unknown.over(cells.as_slice())),
        )
    }

    /// Reads a table, or a group within it that is `depth` deep and at this `level` of the outline.
    fn read_lines(&mut self, parent: &mut Element<'_, '_>, level: u8, depth: u8) -> Result<()> {
        check_count(depth.into(), MOST_LEVELS.into(), "groups within one another")?;
        parent.each_child(|element| match element.name() {
            "table-column" => self.add_columns(&element.tree()?, level),
            "table-row" => self.read_row(element, level),
            "table-row-group"
            | "table-header-rows"
            | "table-rows"
            | "table-column-group"
            | "table-header-columns"
            | "table-columns" => {
                let (group, starts) = (element.shell(), (self.rows.1, self.next_declared_column));
                self.read_lines(
                    element,
                    level + u8::from(group.name().ends_with("group")),
                    depth + 1,
                )?;
                let cells = if group.name().contains("row") {
                    Self::within_sheet((starts.0, self.rows.1), ALL_COLUMNS)
                } else {
                    Self::within_sheet(ALL_ROWS, (starts.1, self.next_declared_column))
                };
                let kind = match group.flag("display") {
                    _ if group.name().contains("header") => Some("print titles"),
                    Some(false) => Some("collapsed group"),
                    _ => None,
                };
                self.add(
                    kind.map(|kind| Feature::new(Aspect::Settings, kind).over(cells.as_slice())),
                )?;
                self.add_rest(&group, cells)
            }
            _ => self.rest.add(element.tree()?),
        })
    }

    /// Reads a row or a column, which stands for these `cells`, apart from its cells' style.
    fn line(&mut self, element: &Tree, size: &str, level: u8, cells: Area) -> Result<Line> {
        let style = self.context.styles.of(element);
        let line = Line {
            hidden: element.get("visibility").is_some_and(|visibility| visibility != "visible"),
            size: style.get(size).and_then(points),
            is_fixed: style.get("use-optimal-row-height") == Some("false"),
            level,
            ..Line::default()
        };
        let breaks_page = style.get("break-before") == Some("page");
        self.add(breaks_page.then(|| Feature::new(Aspect::Settings, "page break").at(cells)))?;
        let stored = self.context.styles.rest_of(element);
        self.add(Feature::unknown("style", stored).map(|unknown| unknown.at(cells)))?;
        self.add_rest(element, Some(cells)).map(|()| line)
    }

    fn default_style(&self, line: &Tree) -> Option<u32> {
        line.get("default-cell-style-name").map(|name| self.context.styles.id(&name))
    }

    fn add_columns(&mut self, element: &Tree, level: u8) -> Result<()> {
        let first = self.next_declared_column;
        self.next_declared_column += count(element, "number-columns-repeated");
        let style = self.default_style(element).filter(|&style| style > 0);
        if let Some(cells) = Self::within_sheet(ALL_ROWS, (first, self.next_declared_column)) {
            let line = Line { style, ..self.line(element, "column-width", level, cells)? };
            self.table.outline.columns.set(
                cells.first.column.into(),
                cells.last.column.into(),
                line,
            );
        }
        Ok(())
    }

    fn read_row(&mut self, element: &mut Element<'_, '_>, level: u8) -> Result<()> {
        let mut row = element.shell();
        self.rows = (self.rows.1, self.rows.1 + count(&row, "number-rows-repeated"));
        (self.row_style, self.next_column) = (self.default_style(&row), 0);
        element.each_child(|cell| match cell.name() {
            "table-cell" | "covered-table-cell" => self.add_cells(&cell.tree()?),
            _ => row.add(cell.tree()?),
        })?;
        if let Some(cells) = Self::within_sheet(self.rows, ALL_COLUMNS) {
            let line = self.line(&row, "row-height", level, cells)?;
            self.table.outline.rows.set(cells.first.row, cells.last.row, line);
        }
        Ok(())
    }

    /// The part within the sheet of the area with these bounds. The second of each is past its end.
    fn within_sheet(rows: (u64, u64), columns: (u64, u64)) -> Option<Area> {
        let first = Address::new(rows.0.try_into().ok()?, columns.0.try_into().ok()?);
        let last_row = rows.1.checked_sub(1)?.min(LAST_ROW.into()) as u32;
        let last = Address::new(last_row, columns.1.checked_sub(1)?.min(LAST_COLUMN.into()) as u16);
        Area::new(first, last).overlap(Area::SHEET)
    }

    fn add_cells(&mut self, cell: &Tree) -> Result<()> {
        let (styles, Table { outline, builder, .. }) = (self.context.styles, &mut self.table);
        let tally = &mut self.context.tally;
        let columns = (self.next_column, self.next_column + count(cell, "number-columns-repeated"));
        self.next_column = columns.1;
        let own_style = cell.get("style-name").map(|name| styles.id(&name)).or(self.row_style);
        let style_at = |column: u32| own_style.or(outline.columns.get(column).style).unwrap_or(0);
        let first_style = &styles.of_cells[style_at(columns.0 as u32) as usize];
        let value = cell::value(cell, first_style)?;
        let lettering = cell::lettering(cell, &first_style.font, styles)?;
        let formula = cell::formula(cell);
        let is_empty = value == Value::Empty && formula.is_none();
        let Some(area) = Self::within_sheet(self.rows, columns) else {
            return if is_empty { Ok(()) } else { Err(damaged("a cell is outside the sheet")) };
        };
        let spanned = |from: Address, names: [&str; 2]| {
            let (row, column, [rows, columns]) =
                (from.row.into(), from.column.into(), names.map(|name| count(cell, name)));
            Self::within_sheet((row, row + rows), (column, column + columns)).unwrap_or(from.into())
        };
        if is_empty {
            tally.add_run()?;
            self.empty_runs.push(Run { area, style: own_style });
        } else {
            let formula_bytes = formula.as_ref().map_or(0, |(text, _)| text.len());
            tally.add_cells(area.cell_count(), value.text().len() + formula_bytes)?;
            for address in area.cells() {
                let style = style_at(address.column.into());
                builder.add_cell(address, value.as_ref(), style)?;
                outline.lettering.extend(lettering.clone().map(|pieces| (address, pieces)));
                if let Some((text, result)) = &formula {
                    let filled = spanned(
                        address,
                        ["number-matrix-rows-spanned", "number-matrix-columns-spanned"],
                    );
                    let is_array = cell.get("number-matrix-rows-spanned").is_some();
                    let extent = if is_array { Extent::Array(filled) } else { Extent::Cell };
                    tally.add_cells(filled.cell_count() - 1, 0)?;
                    builder.add_formula(filled, Formula { text, result: *result, extent })?;
                }
                if !styles.maps[style as usize].is_empty() {
                    self.conditional_cells.push((address.into(), style));
                }
            }
        }
        let merge = spanned(area.first, ["number-rows-spanned", "number-columns-spanned"]);
        outline.merges.extend((merge.cell_count() > 1).then_some(merge));
        if let Some(validation) =
            cell.read("content-validation-name", |name| self.context.validations.get(&*name))
        {
            tally.add_overlays(1)?;
            tally.add_cells(1, validation.bytes())?;
            outline.validations.push(validation.over(area));
        }
        if !cell.children().is_empty() {
            self.add(objects::links(cell).map(|link| link.at(area)))?;
            self.add_objects(cell, area.first)?;
        }
        self.add_rest(cell, Some(area))
    }

    /// Adds the shapes in `parent`, whose places are measured from the corner of `cell`.
    fn add_objects(&mut self, parent: &Tree, cell: Address) -> Result<()> {
        let is_object = |child: &&Tree| {
            child.name() == "annotation" || ["draw:", "dr3d:"].contains(&child.prefix())
        };
        for child in parent.children().iter().filter(|child| child.name() != "p") {
            let overlays = objects::overlays(child, cell);
            self.context.tally.add_overlays(overlays.len().max(1))?;
            if is_object(&child) || !overlays.is_empty() {
                self.floating.push(objects::read(
                    child,
                    cell,
                    self.context.styles,
                    self.context.collector,
                )?);
            }
            self.overlays.extend(overlays);
        }
        Ok(())
    }

    fn complete(&mut self, index: usize) -> Result<()> {
        let blank = self.rest.unread_tag();
        let rest = std::mem::replace(&mut self.rest, blank);
        self.table.defined_names = defined_names(&rest, Some(index));
        for shapes in rest.each("shapes") {
            self.add_objects(shapes, Address::default())?;
        }
        self.settle_empty_cells()?;
        self.add_conditional_formats(&rest)?;
        self.add_settings(&rest)?;
        for group in rest.each_in("sparkline-groups", "sparkline-group") {
            let sparklines =
                objects::sparklines(group, self.context.styles, self.context.collector)?;
            let cells = sparklines.iter().filter_map(Feature::area);
            self.table
                .outline
                .pictures
                .extend(cells.map(|area| Drawing { area, kind: "sparkline" }));
            self.add(sparklines)?;
        }
        let outline = &mut self.table.outline;
        for &([from, to], kind) in &self.overlays {
            outline.pictures.push(Drawing { area: outline.cells_between(from, to), kind });
        }
        for Floating { mut feature, corners, layer } in std::mem::take(&mut self.floating) {
            if let Some(corners) = corners {
                feature.place =
                    Place::Floating(Box::new(self.table.outline.anchor(corners, layer)));
            }
            self.add([feature])?;
        }
        let unknown = self.context.collector.unknown(&rest, self.context.styles)?;
        self.add(unknown)
    }

    fn settle_empty_cells(&mut self) -> Result<()> {
        let (Context { styles, tally, .. }, Table { outline, builder, .. }) =
            (&mut *self.context, &mut self.table);
        for (area, style, is_own) in empty_cells::settle(&self.empty_runs, outline) {
            tally.add_run()?;
            if is_own {
                tally.add_cells(area.cell_count(), 0)?;
                area.cells().try_for_each(|cell| builder.add_cell(cell, ValueRef::Empty, style))?;
            }
            if !styles.maps[style as usize].is_empty() {
                self.conditional_cells.push((area, style));
            }
        }
        Ok(())
    }

    fn add_conditional_formats(&mut self, table: &Tree) -> Result<()> {
        let (styles, mut rules) = (self.context.styles, Vec::new());
        for format in table.each_in("conditional-formats", "conditional-format") {
            let areas: Vec<Area> = areas(&format.string("target-range-address")).collect();
            for rule in format.children() {
                self.context.tally.add_overlays(areas.len().max(1))?;
                rules.push(rules::listed(rule, &areas, styles));
            }
            let stored = self.context.collector.rest(format, styles)?;
            self.add(Feature::unknown(format.name(), stored).map(|unknown| unknown.over(&areas)))?;
        }
        if rules.is_empty() {
            for &(area, style) in &self.conditional_cells {
                for map in &styles.maps[style as usize] {
                    self.context.tally.add_overlays(1)?;
                    rules.push(rules::mapped(map, &[area], styles));
                }
            }
        }
        self.table.outline.conditional_formats = rules;
        Ok(())
    }

    fn add_settings(&mut self, table: &Tree) -> Result<()> {
        let styles = self.context.styles;
        let page = styles.of(table).get("master-page-name").unwrap_or_default().to_owned();
        let page = match self.context.collector.resolve("master-page-name", &page, styles)? {
            Target::Is(page) => Some(page),
            _ => None,
        };
        let printed: Vec<Area> = areas(&table.string("print-ranges")).collect();
        let printing = Feature::new(Aspect::Settings, "printing")
            .with("print area", (!printed.is_empty()).then_some(Fact::Cells(printed)))
            .storing(page);
        let is_protected = table.flag("protected") == Some(true);
        let protection = is_protected.then(|| Feature::new(Aspect::Settings, "protection"));
        let style = styles.rest_of(table);
        self.add(
            [Some(printing), protection, Feature::unknown("style", style)].into_iter().flatten(),
        )
    }
}
