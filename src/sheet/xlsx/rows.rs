//! A sheet's rows, and the values and formulas of their cells.

use std::collections::HashMap;

use super::Catalog;
use super::leftovers::{HARMLESS, plain_rest};
use super::texts::{Extras, keeps_spaces, read_text, unescaped};
use crate::model::address::{Address, Area, LAST_ROW};
use crate::model::date::{Date, days_of};
use crate::model::error::Result;
use crate::model::limits::{CELLS_PER_SHEET, ELEMENTS};
use crate::model::value::{Extent, Formula, StoredResult, ValueRef};
use crate::model::wording::shortened;
use crate::sheet::cells::SheetBuilder;
use crate::sheet::feature::Feature;
use crate::sheet::formula::{copied, with_files};
use crate::sheet::lines::{Line, Lines};
use crate::sheet::number_format::Quantity;
use crate::sheet::outline::Outline;
use crate::sheet::package::{check_count, damaged};
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::{Attributes, Element, is_true};

/// The number of 1 January 1904, from which some workbooks count their days.
const DAYS_BEFORE_1904: f64 = 1_462.0;

/// The attributes of a row and of a cell that are read for their meaning.
const ROW_ATTRIBUTES: [&str; 8] =
    ["r", "s", "customFormat", "hidden", "ht", "customHeight", "outlineLevel", "collapsed"];
const CELL_ATTRIBUTES: [&str; 5] = ["r", "s", "t", "cm", "vm"];
const FORMULA_KINDS: [&str; 4] = ["normal", "shared", "array", "dataTable"];

/// How much of a sheet is read.
pub(super) enum Wanted<'a> {
    /// Each value is shown to this, and not kept.
    Values(&'a mut dyn FnMut(Address, ValueRef<'_>)),
    /// The cells in this area, and the outline.
    Cells(Area),
    /// All cells, the outline and the features.
    Everything,
}

impl Wanted<'_> {
    fn area(&self) -> Area {
        if let Self::Cells(area) = self { *area } else { Area::SHEET }
    }
}

pub(super) struct RowReader<'a> {
    catalog: &'a Catalog,
    wanted: Wanted<'a>,
    pub builder: SheetBuilder,
    /// What rows and cells have that has no known meaning.
    pub features: Vec<Feature>,
    pub rich_values: Vec<(Address, usize)>,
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
    preserves_spaces: bool,
    spills: bool,
    /// The number of what the cell shows in place of its value, such as a picture.
    rich_value: Option<usize>,
    /// Whether it has other attributes than those above.
    says_more: bool,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(catalog: &'a Catalog, wanted: Wanted<'a>) -> Self {
        Self {
            catalog,
            wanted,
            features: Vec::new(),
            rich_values: Vec::new(),
            builder: SheetBuilder::default(),
            cells: 0,
            next_row: 0,
            next_cell: Address::default(),
            stored: String::new(),
            shared_formulas: HashMap::new(),
        }
    }

    pub(super) fn wants_features(&self) -> bool {
        matches!(self.wanted, Wanted::Everything)
    }

    /// Reads `sheetData`, and returns it without its rows. `preserves_spaces` is what the sheet says of
    /// spaces at the ends of texts.
    pub(super) fn read(
        &mut self,
        rows: &mut Element<'_, '_>,
        preserves_spaces: bool,
        outline: &mut Outline,
    ) -> Result<Tree> {
        let (mut rest, preserves_spaces) = (rows.shell(), keeps_spaces(rows, preserves_spaces));
        rest.visit();
        rows.each_child(|row| {
            if row.name() != "row" {
                return rest.add(row.tree()?);
            }
            let mut preserves_spaces = preserves_spaces;
            let says_more = self.add_row(row, &mut preserves_spaces, &mut outline.rows)?;
            let cells = Area::whole_rows(self.next_row - 1, self.next_row - 1);
            if says_more {
                self.keep_rest(cells, &row.shell(), &ROW_ATTRIBUTES)?;
            }
            row.each_child(|cell| match cell.name() {
                "c" => self.read_cell(cell, preserves_spaces, outline),
                _ => self.keep_unread(cells, &cell.tree()?),
            })
        })?;
        Ok(rest)
    }

    /// Keeps the attributes of a row or a cell that are not among the `known` ones.
    fn keep_rest(&mut self, cells: Area, tag: &Tree, known: &[&str]) -> Result<()> {
        tag.visit().dismiss_attributes(known);
        self.keep_unread(cells, tag)
    }

    fn keep_unread(&mut self, cells: Area, element: &Tree) -> Result<()> {
        if self.wants_features() {
            self.keep(cells, element.name(), plain_rest(element)?)
        } else {
            Ok(())
        }
    }

    fn keep(&mut self, cells: Area, name: &str, stored: Option<Stored>) -> Result<()> {
        if let Some(feature) = Feature::unknown(name, stored).filter(|_| self.wants_features()) {
            self.features.push(feature.at(cells));
        }
        check_count(self.features.len() as u64, ELEMENTS, "things beside its cells")
    }

    /// Returns whether the row has other attributes than the known ones.
    fn add_row(
        &mut self,
        row: &Element<'_, '_>,
        preserves_spaces: &mut bool,
        rows: &mut Lines,
    ) -> Result<bool> {
        let (mut height, mut is_fixed, mut says_more) = (None, false, false);
        let mut line = Line { hidden: false, ..rows.usual };
        let (mut number, mut style, mut is_styled) = (self.next_row + 1, 0, false);
        for (name, value) in row.attributes() {
            match name {
                "r" => number = value.trim().parse().unwrap_or(0),
                "s" => style = value.trim().parse().unwrap_or(0),
                "customFormat" => is_styled = is_true(&value),
                "hidden" => line.hidden = is_true(&value),
                "ht" => {
                    height = value.trim().parse().ok().filter(|points: &f32| points.is_finite());
                }
                "space" => *preserves_spaces = value == "preserve",
                "customHeight" => is_fixed = is_true(&value),
                "outlineLevel" => line.level = value.trim().parse().unwrap_or(0),
                "collapsed" => line.is_collapsed = is_true(&value),
                _ => says_more |= !HARMLESS.has_attribute("", "row", name, &value),
            }
        }
        if !(1..=LAST_ROW + 1).contains(&number) {
            return Err(damaged(format!("it has a row `{}`", shortened(&row.string("r"), 20))));
        }
        line.style = is_styled.then_some(style);
        if height.is_some() {
            (line.size, line.is_fixed) = (height, is_fixed);
        }
        rows.set(number - 1, number - 1, line);
        (self.next_row, self.next_cell) = (number, Address::new(number - 1, 0));
        Ok(says_more)
    }

    fn read_tag(&mut self, cell: &Element<'_, '_>, preserves_spaces: bool) -> Result<CellTag> {
        let mut address = Some(self.next_cell).filter(|&next| Area::SHEET.contains(next));
        let mut tag = CellTag {
            address: self.next_cell,
            style: 0,
            kind: ValueKind::Unsaid,
            preserves_spaces,
            spills: false,
            rich_value: None,
            says_more: false,
        };
        for (name, value) in cell.attributes() {
            match name {
                "r" => address = Address::parse(&value),
                "s" => tag.style = value.trim().parse().unwrap_or(0),
                "t" => tag.kind = ValueKind::named(&value)?,
                "space" => tag.preserves_spaces = value == "preserve",
                "cm" => {
                    tag.spills = self.catalog.metadata.spills(value.trim().parse().unwrap_or(0));
                }
                "vm" => tag.rich_value = value.trim().parse().ok().filter(|&number| number > 0),
                _ => tag.says_more = true,
            }
        }
        tag.address = address.ok_or_else(|| damaged("a cell is outside the sheet"))?;
        self.next_cell = tag.address.offset(0, 1);
        Ok(tag)
    }

    fn read_cell(
        &mut self,
        cell: &mut Element<'_, '_>,
        preserves_spaces: bool,
        outline: &mut Outline,
    ) -> Result<()> {
        self.cells += 1;
        check_count(self.cells, CELLS_PER_SHEET, "cells")?;
        let mut tag = self.read_tag(cell, preserves_spaces)?;
        let cells = Area::from(tag.address);
        if tag.address.row + 1 != self.next_row {
            self.keep(cells, "row", Some(Stored::of_text("row", self.next_row.to_string())))?;
        }
        if tag.says_more {
            self.keep_rest(cells, &cell.shell(), &CELL_ATTRIBUTES)?;
        }
        self.rich_values.extend(tag.rich_value.map(|number| (tag.address, number)));
        let (mut formula, mut inline_text, mut has_value) = (None, None, false);
        self.stored.clear();
        cell.each_child(|child| {
            match child.name() {
                "v" if !has_value => {
                    has_value = true;
                    if child.attributes().next().is_some() {
                        self.keep_rest(cells, &child.shell(), &[])?;
                    }
                    child.add_text_to(&mut self.stored)?;
                }
                "f" if formula.is_none() => formula = Some(child.tree()?),
                "is" if inline_text.is_none() => inline_text = Some(child.tree()?),
                _ => self.keep_unread(cells, &child.tree()?)?,
            }
            Ok(())
        })?;
        let mut inline_extras = Extras::default();
        if let Some(text) = &inline_text {
            self.stored.clear();
            let colors = &self.catalog.styles.colors;
            inline_extras = read_text(text, tag.preserves_spaces, colors, &mut self.stored)?;
            (tag.kind, has_value) = (ValueKind::Text, true);
        } else if tag.kind == ValueKind::Text {
            self.stored = unescaped(&self.stored).into_owned();
        }
        if let Some(formula) = &formula {
            let has_result =
                has_value && (tag.kind == ValueKind::Text || !self.stored.trim().is_empty());
            self.add_formula(formula, tag, has_result)?;
            self.keep_unread(cells, formula.visit())?;
        }
        let (value, shared_extras) = value_of(&self.stored, tag, self.catalog)?;
        if let Wanted::Values(visit) = &mut self.wanted {
            visit(tag.address, value);
        } else if self.wanted.area().contains(tag.address) {
            self.builder.add_cell(tag.address, value, tag.style)?;
            let Extras { lettering, stored } = shared_extras.cloned().unwrap_or(inline_extras);
            outline.lettering.extend(lettering.map(|fonts| (tag.address, fonts)));
            self.keep(cells, "text", stored)?;
        }
        Ok(())
    }

    fn add_formula(&mut self, element: &Tree, tag: CellTag, has_result: bool) -> Result<()> {
        let (cell, text) = (tag.address, element.text().to_owned());
        let kind = element.read("t", |kind| FORMULA_KINDS.into_iter().find(|&known| known == kind));
        let cells = Area::parse(&element.string("ref")).unwrap_or(cell.into());
        let (extent, filled) = match kind {
            Some("array") if tag.spills => (Extent::Spill, cells),
            Some("array" | "dataTable") => (Extent::Array(cells), cells),
            _ => (Extent::Cell, cell.into()),
        };
        let wanted = filled.overlap(self.wanted.area());
        let text = match (kind, element.number("si")) {
            (Some("shared"), Some(number)) if !text.is_empty() => {
                self.shared_formulas.insert(number, (cell, text.clone()));
                text
            }
            (Some("shared"), Some(number)) if wanted.is_some() => {
                let (first, text) = (self.shared_formulas.get(&number))
                    .ok_or_else(|| damaged(format!("{cell} shares a formula that is not there")))?;
                copied(text, *first, cell)
            }
            (Some("array"), _) if !text.is_empty() => {
                format!("{{{}}}", text.strip_prefix('=').unwrap_or(&text))
            }
            (Some("dataTable"), _) => data_table(element),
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
        self.builder.add_formula(cells, Formula { text, result, extent })
    }
}

/// As Excel shows it, with the input of the rows and then that of the columns.
fn data_table(element: &Tree) -> String {
    let is = |name| element.flag(name) == Some(true);
    let [first, second] = [("r1", "del1"), ("r2", "del2")].map(|(cell, is_deleted)| {
        let cell = element.string(cell);
        if is(is_deleted) { "#REF!".into() } else { cell }
    });
    match (is("dt2D"), is("dtr")) {
        (true, _) => format!("{{TABLE({first},{second})}}"),
        (false, true) => format!("{{TABLE({first},)}}"),
        (false, false) => format!("{{TABLE(,{first})}}"),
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

/// With what the value has beside its letters, if it is a shared text.
fn value_of<'a>(
    stored: &'a str,
    cell: CellTag,
    catalog: &'a Catalog,
) -> Result<(ValueRef<'a>, Option<&'a Extras>)> {
    let mut extras = None;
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
            extras = shared.and_then(|(_, extras)| extras);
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
    value.map(|value| (value, extras)).ok_or_else(|| {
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
