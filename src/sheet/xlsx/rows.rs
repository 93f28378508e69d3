//! A sheet's rows, and the values and formulas of their cells.

use std::collections::HashMap;

use super::Catalog;
use super::texts::{keeps_spaces, read_text, unescaped};
use crate::model::address::{Address, Area, LAST_ROW};
use crate::model::date::{Date, days_of};
use crate::model::error::Result;
use crate::model::limits::CELLS_PER_SHEET;
use crate::model::value::{Formula, StoredResult, ValueRef};
use crate::model::wording::shortened;
use crate::sheet::cells::SheetBuilder;
use crate::sheet::formula::{copied, with_files};
use crate::sheet::lines::{Line, Lines};
use crate::sheet::number_format::Quantity;
use crate::sheet::outline::{Lettering, Outline};
use crate::sheet::package::{check_count, damaged};
use crate::sheet::xml::{Attributes, Element, Tree, is_true};

/// The number of 1 January 1904, from which some workbooks count their days.
const DAYS_BEFORE_1904: f64 = 1_462.0;

/// Where the values of cells go.
pub(super) enum Values<'a> {
    /// Those in this area go to the builder.
    Kept(Area),
    Shown(&'a mut dyn FnMut(Address, ValueRef<'_>)),
}

pub(super) struct RowReader<'a> {
    catalog: &'a Catalog,
    values: Values<'a>,
    pub builder: SheetBuilder,
    cells: u64,
    next_row: u32,
    next_cell: Address,
    /// The value of the current cell, as it is stored.
    stored: String,
    /// The first cell and the text of each shared formula, by its number.
    shared_formulas: HashMap<u32, (Address, String)>,
}

/// What a cell says that its value is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueKind {
    Unsaid,
    Number,
    Text,
    NumberOfSharedText,
    Truth,
    Error,
    Date,
}

/// What a cell's start tag says.
#[derive(Clone, Copy)]
struct CellTag {
    address: Address,
    style: u32,
    kind: ValueKind,
    spaces_count: bool,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(catalog: &'a Catalog, values: Values<'a>) -> Self {
        Self {
            catalog,
            values,
            builder: SheetBuilder::default(),
            cells: 0,
            next_row: 0,
            next_cell: Address::default(),
            stored: String::new(),
            shared_formulas: HashMap::new(),
        }
    }

    /// Reads `sheetData`. `spaces_count` is what the sheet says of spaces at the ends of texts.
    pub(super) fn read(
        &mut self,
        rows: &mut Element<'_, '_>,
        spaces_count: bool,
        outline: &mut Outline,
    ) -> Result<()> {
        let spaces_count = keeps_spaces(rows, spaces_count);
        rows.each_child(|row| {
            if row.name() != "row" {
                return Ok(());
            }
            self.add_row(row, &mut outline.rows)?;
            let spaces_count = keeps_spaces(row, spaces_count);
            row.each_child(|cell| match cell.name() {
                "c" => self.read_cell(cell, spaces_count, outline),
                _ => Ok(()),
            })
        })
    }

    fn add_row(&mut self, row: &Element<'_, '_>, rows: &mut Lines) -> Result<()> {
        let mut line = Line { hidden: false, ..rows.usual };
        let (mut number, mut style, mut is_styled) = (self.next_row + 1, 0, false);
        for (name, value) in row.attributes() {
            match name {
                "r" => number = value.trim().parse().unwrap_or(0),
                "s" => style = value.trim().parse().unwrap_or(0),
                "customFormat" => is_styled = is_true(&value),
                "hidden" => line.hidden = is_true(&value),
                "ht" => {
                    let points = value.trim().parse().ok();
                    line.size = points.filter(|points: &f32| points.is_finite()).or(line.size);
                }
                _ => {}
            }
        }
        if !(1..=LAST_ROW + 1).contains(&number) {
            return Err(damaged(format!("it has a row `{}`", shortened(&row.string("r"), 20))));
        }
        line.style = is_styled.then_some(style);
        rows.set(number - 1, number - 1, line);
        (self.next_row, self.next_cell) = (number, Address::new(number - 1, 0));
        Ok(())
    }

    fn read_tag(&mut self, cell: &Element<'_, '_>, spaces_count: bool) -> Result<CellTag> {
        let mut address = Some(self.next_cell).filter(|&next| Area::SHEET.contains(next));
        let mut tag =
            CellTag { address: self.next_cell, style: 0, kind: ValueKind::Unsaid, spaces_count };
        for (name, value) in cell.attributes() {
            match name {
                "r" => address = Address::parse(&value),
                "s" => tag.style = value.trim().parse().unwrap_or(0),
                "t" => tag.kind = ValueKind::named(&value)?,
                "space" => tag.spaces_count = value == "preserve",
                _ => {}
            }
        }
        tag.address = address.ok_or_else(|| damaged("a cell is outside the sheet"))?;
        self.next_cell = tag.address.offset(0, 1);
        Ok(tag)
    }

    fn read_cell(
        &mut self,
        cell: &mut Element<'_, '_>,
        spaces_count: bool,
        outline: &mut Outline,
    ) -> Result<()> {
        self.cells += 1;
        check_count(self.cells, CELLS_PER_SHEET, "cells")?;
        let mut tag = self.read_tag(cell, spaces_count)?;
        let (mut formula, mut inline_text, mut has_value) = (None, None, false);
        self.stored.clear();
        cell.each_child(|child| {
            match child.name() {
                "v" => {
                    has_value = true;
                    child.add_text_to(&mut self.stored)?;
                }
                "f" => formula = Some(child.tree()?),
                "is" => inline_text = Some(child.tree()?),
                _ => {}
            }
            Ok(())
        })?;
        let mut lettering = None;
        if let Some(text) = &inline_text {
            self.stored.clear();
            let colors = &self.catalog.styles.colors;
            lettering = read_text(text, tag.spaces_count, colors, &mut self.stored);
            (tag.kind, has_value) = (ValueKind::Text, true);
        } else if tag.kind == ValueKind::Text {
            self.stored = unescaped(&self.stored).into_owned();
        }
        if let Some(formula) = &formula {
            let has_result =
                has_value && (tag.kind == ValueKind::Text || !self.stored.trim().is_empty());
            self.add_formula(formula, tag.address, has_result)?;
        }
        let value = value_of(&self.stored, tag, self.catalog, &mut lettering)?;
        match &mut self.values {
            Values::Shown(visit) => visit(tag.address, value),
            Values::Kept(area) if area.contains(tag.address) => {
                self.builder.add_cell(tag.address, value, tag.style)?;
                outline.lettering.extend(lettering.map(|fonts| (tag.address, fonts)));
            }
            Values::Kept(_) => {}
        }
        Ok(())
    }

    fn add_formula(&mut self, element: &Tree, cell: Address, has_result: bool) -> Result<()> {
        let text = element.text.clone();
        let is_array = element.get("t").is_some_and(|kind| kind == "array" || kind == "dataTable");
        let filled = Area::parse(&element.string("ref")).filter(|_| is_array);
        let within = if let Values::Kept(area) = self.values { area } else { Area::SHEET };
        let wanted = filled.unwrap_or(cell.into()).overlap(within);
        let text = match (element.get("t").as_deref(), element.number("si")) {
            (Some("shared"), Some(number)) if !text.is_empty() => {
                self.shared_formulas.insert(number, (cell, text.clone()));
                text
            }
            (Some("shared"), Some(number)) if wanted.is_some() => {
                let (first, text) = (self.shared_formulas.get(&number))
                    .ok_or_else(|| damaged(format!("{cell} shares a formula that is not there")))?;
                copied(text, *first, cell)
            }
            (Some("array"), _) if !text.is_empty() => format!("{{{text}}}"),
            (Some("dataTable"), _) => {
                format!("{{TABLE({},{})}}", element.string("r1"), element.string("r2"))
            }
            _ => text,
        };
        let Some(cells) = wanted.filter(|_| !text.is_empty()) else { return Ok(()) };
        let result = match (has_result, self.catalog.parts.asks_for_calculation) {
            (false, _) => StoredResult::Missing,
            (true, true) => StoredResult::Unchecked,
            (true, false) => StoredResult::Calculated,
        };
        let text =
            &with_files(text.strip_prefix('=').unwrap_or(&text), &self.catalog.parts.linked_files);
        self.builder.add_formula(cells, Formula { text, result })
    }
}

impl ValueKind {
    fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "n" => Self::Number,
            "s" => Self::NumberOfSharedText,
            "str" | "inlineStr" | "is" => Self::Text,
            "b" => Self::Truth,
            "e" => Self::Error,
            "d" => Self::Date,
            _ => return Err(damaged(format!("a cell has the type `{}`", shortened(name, 20)))),
        })
    }
}

/// Sets `lettering` if the value is a shared text that has fonts.
fn value_of<'a>(
    stored: &'a str,
    cell: CellTag,
    catalog: &'a Catalog,
    lettering: &mut Option<Lettering>,
) -> Result<ValueRef<'a>> {
    let word = stored.trim_ascii();
    let value = match cell.kind {
        ValueKind::Text => Some(ValueRef::of_text(stored)),
        _ if word.is_empty() => Some(ValueRef::Empty),
        ValueKind::Number | ValueKind::Unsaid => match word.parse() {
            Ok(number) => Some(number_in_style(number, cell.style, catalog)),
            Err(_) => (cell.kind == ValueKind::Unsaid).then_some(ValueRef::Text(stored)),
        },
        ValueKind::NumberOfSharedText => {
            let shared = word.parse().ok().and_then(|number| catalog.texts.get(number));
            *lettering = shared.and_then(|(_, fonts)| fonts.cloned());
            shared.map(|(text, _)| ValueRef::of_text(text))
        }
        ValueKind::Truth => {
            let is = |words: [&str; 2]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
            (is(["1", "true"]) || is(["0", "false"])).then(|| ValueRef::of_truth(is(["1", "true"])))
        }
        ValueKind::Error => Some(ValueRef::Other(word)),
        ValueKind::Date => (Date::parse(word).map(|date| ValueRef::Date(date.for_excel())))
            .or_else(|| days_of(word).map(ValueRef::Number))
            .or(Some(ValueRef::Other(word))),
    };
    value.ok_or_else(|| {
        damaged(format!("`{}` is no value for the type of {}", shortened(word, 40), cell.address))
    })
}

/// A date is counted from 1900, whichever year the workbook counts from.
fn number_in_style(number: f64, style: u32, catalog: &Catalog) -> ValueRef<'static> {
    let has_day = match catalog.styles.quantities.get(style as usize) {
        None | Some(Quantity::Amount) => return ValueRef::Number(number),
        Some(Quantity::TimeOfDay) => number >= 1.0,
        Some(Quantity::Date) => true,
    };
    let is_shifted = has_day && catalog.parts.counts_days_from_1904;
    let days = if is_shifted { number + DAYS_BEFORE_1904 } else { number };
    Date::of_excel(days).map_or(ValueRef::Number(days), ValueRef::Date)
}
