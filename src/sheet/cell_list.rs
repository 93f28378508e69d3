//! Any workbook as a list of cells.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::model::address::{Address, Area};
use crate::model::color::Fill;
use crate::model::error::{Error, Result};
use crate::model::limits::CELLS_PER_SHEET;
use crate::model::value::{Look, Value, ValueRef};
use crate::model::wording::{escaped, grouped, unknown};
use crate::sheet::cells::{Cell, Sheet};
use crate::sheet::outline::Outline;
use crate::sheet::style::{Borders, GENERAL, Style, TextAlignment};
use crate::sheet::workbook::{Visibility, Workbook};

/// The cells of any workbook that have a fill or a value, as `cellreplay show --cells` lists them.
#[must_use = "this only holds options until `try_for_each` is called"]
pub(crate) struct CellList {
    workbook: Workbook,
    sheets: std::ops::Range<usize>,
    area: Option<Area>,
    has_details: bool,
}

/// An entry of a `CellList`: a cell, or a whole row or column that has a fill.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListedCell {
    sheet: Arc<str>,
    #[serde(rename = "address")]
    area: Area,
    #[serde(flatten)]
    look: Look,
    #[serde(skip)]
    details: Option<Vec<String>>,
}

impl CellList {
    pub(crate) fn new(workbook: Workbook) -> Self {
        let sheets = 0..workbook.sheet_names().len();
        Self { workbook, sheets, area: None, has_details: false }
    }

    /// Lists only the sheet of this name, in any letter case.
    pub(crate) fn sheet(self, name: &str) -> Result<Self> {
        let names = self.workbook.sheet_names();
        let index = names.iter().position(|known| known.to_lowercase() == name.to_lowercase());
        let index = index
            .ok_or_else(|| Error::in_file(self.workbook.path(), unknown("sheet", name, &names)))?;
        Ok(Self { sheets: index..index + 1, ..self })
    }

    /// Lists only the cells in `area`. Those of a filled row or column then come one by one.
    pub(crate) fn area(self, area: Area) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Also lists formulas, formats, and what lies over cells or hides them.
    pub(crate) fn with_details(self) -> Self {
        Self { has_details: true, ..self }
    }

    /// Shows `visit` each entry, until it returns an error.
    pub(crate) fn try_for_each<E: From<Error>>(
        mut self,
        mut visit: impl FnMut(ListedCell) -> Result<(), E>,
    ) -> Result<(), E> {
        let (names, within) = (self.workbook.sheet_names(), self.area.unwrap_or(Area::SHEET));
        for index in self.sheets.clone() {
            let sheet = self.workbook.read_sheet(index, within)?;
            let name: Arc<str> = names[index].as_str().into();
            let entry = |area, fill, value: ValueRef<'_>, details| ListedCell {
                sheet: Arc::clone(&name),
                area,
                look: Look { fill, value: value.to_value() },
                details: self.has_details.then_some(details),
            };
            if self.has_details {
                let remarks = self.sheet_remarks(index, &sheet).chain(remarks(&sheet.outline));
                for (area, remark) in remarks.filter(|(area, _)| area.overlap(within).is_some()) {
                    visit(entry(area, Fill::None, ValueRef::Empty, vec![remark]))?;
                }
            }
            let filled = sheet.filled_columns().chain(sheet.filled_rows());
            let cells: Box<dyn Iterator<Item = Cell<'_>>> = if let Some(area) = self.area {
                let cells = addresses(&sheet, filled.filter_map(|(part, _)| part.overlap(area)));
                let cells = cells.map_err(|cause| self.workbook.in_sheet(index, cause))?;
                Box::new(cells.into_iter().map(|address| sheet.cell(address)))
            } else {
                for (area, fill) in filled {
                    visit(entry(area, fill, ValueRef::Empty, Vec::new()))?;
                }
                Box::new(sheet.cells())
            };
            let mut formats = HashMap::new();
            for cell in cells {
                let details = if self.has_details {
                    let format = formats.entry(cell.style_id);
                    let format = format.or_insert_with(|| format_details(&sheet, cell.style));
                    own_details(&sheet, cell).chain(format.iter().cloned()).collect()
                } else {
                    Vec::new()
                };
                let Cell { address, value, style, .. } = cell;
                if style.fill != Fill::None || value != ValueRef::Empty || !details.is_empty() {
                    visit(entry(address.into(), style.fill, value, details))?;
                }
            }
        }
        Ok(())
    }

    /// What holds for a whole sheet. The workbook's own names come with its first sheet.
    fn sheet_remarks(&self, index: usize, sheet: &Sheet) -> impl Iterator<Item = (Area, String)> {
        let kind = match self.workbook.visibility(index) {
            Visibility::Visible => "sheet",
            Visibility::Hidden => "hidden sheet",
            Visibility::VeryHidden => "very hidden sheet",
        };
        let names = self.workbook.defined_names().iter();
        let names = names.filter(move |name| name.scope.unwrap_or(0) == index);
        [format!("{kind} in {}", sheet.styles()[0].font)]
            .into_iter()
            .chain(names.map(|name| format!("name {} ={}", name.name, name.formula)))
            .map(|remark| (Area::SHEET, remark))
    }
}

/// The addresses of the stored cells and of those in `filled`, in reading order.
fn addresses(sheet: &Sheet, filled: impl Iterator<Item = Area>) -> Result<Vec<Address>> {
    let filled: Vec<Area> = filled.collect();
    if filled.iter().map(|area| area.cell_count()).sum::<u64>() > CELLS_PER_SHEET {
        return Err(Error::limit(format!(
            "its filled rows and columns pass the limit of {} cells",
            grouped(CELLS_PER_SHEET)
        ))
        .advising("give a smaller {}, or none", &["range"]));
    }
    let stored = sheet.cells().map(|cell| cell.address);
    let mut cells: Vec<Address> = filled.into_iter().flat_map(Area::cells).chain(stored).collect();
    cells.sort();
    cells.dedup();
    Ok(cells)
}

fn own_details(sheet: &Sheet, cell: Cell<'_>) -> impl Iterator<Item = String> {
    let formula = cell.formula.map(|formula| {
        format!("={}{}", formula.text, if formula.is_trusted() { "" } else { " (not calculated)" })
    });
    let is_cleared =
        cell.style.fill == Fill::None && sheet.unstored(cell.address).style.fill != Fill::None;
    formula.into_iter().chain(is_cleared.then(|| "fill cleared".into()))
}

fn format_details(sheet: &Sheet, style: &Style) -> Vec<String> {
    let Style { fill, number_format, font, borders, alignment, .. } = style;
    let details = [
        if let Fill::Pattern(code) = fill { Some(format!("pattern {code:08x}")) } else { None },
        (**number_format != *GENERAL).then(|| format!("number format {number_format}")),
        (*font != sheet.styles()[0].font).then(|| format!("font {font}")),
        (*borders != Borders::default()).then(|| format!("border {borders}")),
        (*alignment != TextAlignment::default()).then(|| format!("aligned {alignment}")),
    ];
    details.into_iter().flatten().collect()
}

fn remarks(outline: &Outline) -> impl Iterator<Item = (Area, String)> {
    let views = [
        (outline.right_to_left, "right to left"),
        (outline.hides_zeros, "zeros hidden"),
        (outline.shows_formulas, "formulas shown"),
        (outline.rows.usual.is_unseen(), "unused rows hidden"),
    ];
    let views = views.into_iter().filter(|&(holds, _)| holds).map(|(_, view)| (Area::SHEET, view));
    let columns = outline.columns.runs().filter(|(_, line)| line.is_unseen());
    let columns =
        columns.map(|(run, _)| Area::whole_columns(*run.start() as u16, *run.end() as u16));
    let rows = outline.rows.runs().filter(|(_, line)| line.is_unseen());
    let rows = rows.map(|(run, _)| Area::whole_rows(*run.start(), *run.end()));
    let plain = views
        .chain(columns.chain(rows).map(|area| (area, "hidden")))
        .chain(outline.merges.iter().map(|&area| (area, "merged")))
        .chain(outline.pictures.iter().map(|drawing| (drawing.area, drawing.kind)));
    let rules = outline.conditional_formats.iter().flat_map(|rule| {
        rule.areas.iter().map(move |&area| (area, format!("conditional format {rule}")))
    });
    let validations = outline.validations.iter().flat_map(|validation| {
        validation.areas.iter().map(move |&area| (area, format!("validation {validation}")))
    });
    let tables = outline.tables.iter().map(|table| {
        let style = table.style.as_deref().unwrap_or("no style");
        (table.area, format!("table {} in {style}", table.name))
    });
    plain.map(|(area, words)| (area, words.into())).chain(rules).chain(validations).chain(tables)
}

/// A line with tabs between the sheet, the address, the fill and the value. With details, text is
/// in quotes, and each detail is a further column.
impl fmt::Display for ListedCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = |text: &str| escaped(&text.replace('\\', "\\\\"));
        let Look { fill, value } = &self.look;
        let is_quoted = self.details.is_some() && matches!(value, Value::Text(_));
        let (quote, value) = (if is_quoted { "\"" } else { "" }, field(&value.text()));
        write!(f, "{}\t{}\t{}\t{quote}{value}{quote}", field(&self.sheet), self.area, fill)?;
        self.details.iter().flatten().try_for_each(|detail| write!(f, "\t{}", field(detail)))
    }
}
