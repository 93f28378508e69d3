//! One sheet.

use super::empty_cells::{self, Run};
use super::formula::areas;
use super::styles::Styles;
use super::{cell, rules};
use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};
use crate::model::error::Result;
use crate::model::limits::{CELLS_PER_SHEET, STYLES, UNPACKED_BYTES};
use crate::model::value::{Extent, Formula, Value, ValueRef};
use crate::sheet::cells::{Sheet, SheetBuilder};
use crate::sheet::lines::{Line, points};
use crate::sheet::outline::{Corner, Drawing, Outline};
use crate::sheet::package::{check_count, damaged};
use crate::sheet::tree::Tree;
use crate::sheet::workbook::Visibility;
use crate::sheet::xml::{Attributes, Element};

/// What the sheets so far hold. A file can repeat a cell for free, so its size bounds nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    cells: u64,
    text_bytes: u64,
    /// Of empty cells. Each is counted as it is read, and again for each piece that it is cut into.
    runs: u64,
    /// Conditional formats and drawings.
    overlays: u64,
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

pub(super) struct TableReader {
    pub name: String,
    pub visibility: Visibility,
    tally: Tally,
    builder: SheetBuilder,
    outline: Outline,
    empty_runs: Vec<Run>,
    /// Cells whose styles carry conditions, with those styles.
    conditional_cells: Vec<(Area, u32)>,
    drawings: Vec<(Corner, Corner, &'static str)>,
    next_declared_column: u64,
    /// The rows that the current `table-row` stands for, from the first to past the last.
    rows: (u64, u64),
    row_style: Option<u32>,
    next_column: u64,
}

fn count(element: &impl Attributes, name: &str) -> u64 {
    element.number::<u32>(name).unwrap_or(1).max(1).into()
}

fn line(element: &impl Attributes, size: &str, styles: &Styles) -> Line {
    Line {
        style: None,
        hidden: element.get("visibility").is_some_and(|visibility| visibility != "visible"),
        size: styles.property(element, size).and_then(points),
        is_fixed: styles.property(element, "use-optimal-row-height") == Some("false"),
        ..Line::default()
    }
}

impl TableReader {
    pub(super) fn new(table: &Element<'_, '_>, styles: &Styles, tally: Tally) -> Self {
        let is_hidden = styles.property(table, "display") == Some("false");
        let right_to_left =
            styles.property(table, "writing-mode").is_some_and(|mode| mode.starts_with("rl"));
        Self {
            name: table.string("name"),
            visibility: if is_hidden { Visibility::Hidden } else { Visibility::Visible },
            tally,
            builder: SheetBuilder::default(),
            outline: Outline { right_to_left, ..Outline::default() },
            empty_runs: Vec::new(),
            conditional_cells: Vec::new(),
            drawings: Vec::new(),
            next_declared_column: 0,
            rows: (0, 0),
            row_style: None,
            next_column: 0,
        }
    }

    /// Takes in an element that is anywhere within the table.
    pub(super) fn read(&mut self, element: &mut Element<'_, '_>, styles: &Styles) -> Result<()> {
        self.read_element(element, styles)
            .map_err(|cause| cause.at(|place| place.sheet = Some(self.name.clone())))
    }

    fn read_element(&mut self, element: &mut Element<'_, '_>, styles: &Styles) -> Result<()> {
        let default_style = |element: &Element<'_, '_>| {
            element.get("default-cell-style-name").map(|name| styles.id(&name))
        };
        match element.name() {
            "table-column" => {
                let first = self.next_declared_column;
                self.next_declared_column += count(element, "number-columns-repeated");
                let last = (self.next_declared_column - 1).min(LAST_COLUMN.into());
                let style = default_style(element).filter(|&style| style > 0);
                if first <= last {
                    let line = Line { style, ..line(element, "column-width", styles) };
                    self.outline.columns.set(first as u32, last as u32, line);
                }
            }
            "table-row" => {
                self.rows = (self.rows.1, self.rows.1 + count(element, "number-rows-repeated"));
                (self.row_style, self.next_column) = (default_style(element), 0);
                let (first, last) = (self.rows.0, (self.rows.1 - 1).min(LAST_ROW.into()));
                if first <= last {
                    self.outline.rows.set(
                        first as u32,
                        last as u32,
                        line(element, "row-height", styles),
                    );
                }
            }
            "table-cell" | "covered-table-cell" => self.add_cells(&element.tree()?, styles)?,
            "shapes" => self.add_drawings(&element.tree()?, Address::default())?,
            "sparkline" => {
                self.tally.add_overlays(1)?;
                let cells = element.string("cell-address");
                self.outline
                    .pictures
                    .extend(areas(&cells).map(|area| Drawing { area, kind: "sparkline" }));
            }
            "conditional-format" => {
                let format = element.tree()?;
                let areas = rules::listed_areas(&format);
                for rule in format.children() {
                    self.tally.add_overlays(areas.len().max(1))?;
                    self.outline.conditional_formats.push(rules::listed(rule, &areas, styles));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The part within the sheet of the area with these bounds. The second of each is past its end.
    fn within_sheet(rows: (u64, u64), columns: (u64, u64)) -> Option<Area> {
        let first = Address::new(rows.0.try_into().ok()?, columns.0.try_into().ok()?);
        let last_row = rows.1.checked_sub(1)?.min(LAST_ROW.into()) as u32;
        let last = Address::new(last_row, (columns.1 - 1).min(LAST_COLUMN.into()) as u16);
        Area::new(first, last).overlap(Area::SHEET)
    }

    fn add_cells(&mut self, cell: &Tree, styles: &Styles) -> Result<()> {
        let columns = (self.next_column, self.next_column + count(cell, "number-columns-repeated"));
        self.next_column = columns.1;
        let own_style = cell.get("style-name").map(|name| styles.id(&name)).or(self.row_style);
        let style_at =
            |column: u32| own_style.or(self.outline.columns.get(column).style).unwrap_or(0);
        let first_style = &styles.of_cells[style_at(columns.0 as u32) as usize];
        let value = cell::value(cell, first_style)?;
        let lettering = cell::lettering(cell, &first_style.font, styles)?;
        let formula = cell::formula(cell);
        let is_empty = value == Value::Empty && formula.is_none();
        let Some(area) = Self::within_sheet(self.rows, columns) else {
            return if is_empty { Ok(()) } else { Err(damaged("a cell is outside the sheet")) };
        };
        if is_empty {
            self.tally.add_run()?;
            self.empty_runs.push(Run { area, style: own_style });
        } else {
            let formula_bytes = formula.as_ref().map_or(0, |(text, _)| text.len());
            self.tally.add_cells(area.cell_count(), value.text().len() + formula_bytes)?;
            for address in area.cells() {
                let style = style_at(address.column.into());
                self.builder.add_cell(address, value.as_ref(), style)?;
                if let Some(lettering) = &lettering {
                    self.outline.lettering.insert(address, lettering.clone());
                }
                if let Some((text, result)) = &formula {
                    let [rows, columns] = ["rows", "columns"]
                        .map(|way| count(cell, &format!("number-matrix-{way}-spanned")));
                    let (row, column) = (address.row.into(), address.column.into());
                    let filled = Self::within_sheet((row, row + rows), (column, column + columns))
                        .unwrap_or(address.into());
                    self.tally.add_cells(filled.cell_count() - 1, 0)?;
                    let extent = if text.starts_with('{')
                        && cell.get("number-matrix-rows-spanned").is_some()
                    {
                        Extent::Array(filled)
                    } else {
                        Extent::Cell
                    };
                    self.builder.add_formula(filled, Formula { text, result: *result, extent })?;
                }
                if !styles.maps[style as usize].is_empty() {
                    self.conditional_cells.push((address.into(), style));
                }
            }
        }
        let spans = ["number-rows-spanned", "number-columns-spanned"].map(|name| count(cell, name));
        if spans != [1, 1] {
            let (row, column) = (self.rows.0, columns.0);
            self.outline
                .merges
                .extend(Self::within_sheet((row, row + spans[0]), (column, column + spans[1])));
        }
        self.add_drawings(cell, area.first)
    }

    /// Adds the shapes in `parent`, whose places are measured from the corner of `anchor`.
    fn add_drawings(&mut self, parent: &Tree, anchor: Address) -> Result<()> {
        let shows = |child: &&Tree| match child.name() {
            "p" => false,
            "annotation" => child.flag("display") == Some(true),
            _ => true,
        };
        let children = parent.children().iter().filter(shows);
        for shape in children.flat_map(|child| [child].into_iter().chain(child.descendants())) {
            let length = |name| shape.get(name).and_then(|length| points(&length));
            let (from, to) = match ["width", "height", "x1", "y1", "x2", "y2"].map(length) {
                [Some(width), Some(height), ..] => {
                    let [x, y] = ["x", "y"].map(|name| length(name).unwrap_or(0.0));
                    ([x, y], [x + width, y + height])
                }
                [_, _, Some(x1), Some(y1), Some(x2), Some(y2)] => {
                    ([x1.min(x2), y1.min(y2)], [x1.max(x2), y1.max(y2)])
                }
                _ => continue,
            };
            // A comment is placed from the corner of the sheet.
            let anchor = if shape.name() == "annotation" { Address::default() } else { anchor };
            let kind = match () {
                () if shape.name() == "annotation" => "comment that is open",
                () if shape.name() == "control" => "button or other control",
                () if shape.child("object").is_some() => "chart",
                () if shape.child("image").is_some() => "picture",
                () => "shape",
            };
            self.tally.add_overlays(1)?;
            self.drawings.push(((anchor, from), (anchor, to), kind));
        }
        Ok(())
    }

    /// Leaves in `tally` what this sheet and those before it hold.
    pub(super) fn finish(mut self, styles: &Styles, tally: &mut Tally) -> Result<Sheet> {
        self.complete(styles)
            .map_err(|cause| cause.at(|place| place.sheet = Some(self.name.clone())))?;
        *tally = self.tally;
        Ok(self.builder.finish(styles.of_cells.clone(), self.outline, Vec::new()))
    }

    fn complete(&mut self, styles: &Styles) -> Result<()> {
        for (area, style, is_own) in empty_cells::settle(&self.empty_runs, &mut self.outline) {
            self.tally.add_run()?;
            if is_own {
                self.tally.add_cells(area.cell_count(), 0)?;
                area.cells()
                    .try_for_each(|cell| self.builder.add_cell(cell, ValueRef::Empty, style))?;
            }
            if !styles.maps[style as usize].is_empty() {
                self.conditional_cells.push((area, style));
            }
        }
        if self.outline.conditional_formats.is_empty() {
            for &(area, style) in &self.conditional_cells {
                for map in &styles.maps[style as usize] {
                    self.tally.add_overlays(1)?;
                    self.outline.conditional_formats.push(rules::mapped(map, &[area], styles));
                }
            }
        }
        for &(from, to, kind) in &self.drawings {
            let area = self.outline.cells_between(from, to);
            self.outline.pictures.push(Drawing { area, kind });
        }
        Ok(())
    }
}
