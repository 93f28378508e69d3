//! What calamine leaves out of a sheet's rows: their heights and styles, formulas with whether a
//! result is stored, and fonts within a cell's text.

use std::collections::HashMap;

use memchr::memchr_iter;

use super::lettering;
use super::styles::Styles;
use crate::model::address::{Address, Area, LAST_ROW};
use crate::model::error::Result;
use crate::model::value::{Formula, StoredResult};
use crate::sheet::cells::SheetBuilder;
use crate::sheet::formula::copied;
use crate::sheet::lines::{Line, Lines};
use crate::sheet::outline::{Lettering, Outline};
use crate::sheet::package::damaged;
use crate::sheet::xml::{Attributes, Element, Tree, is_true};

pub(super) struct RowReader<'a> {
    styles: &'a Styles,
    /// What a result that is stored with a formula is worth.
    result: StoredResult,
    /// The cells whose formulas are wanted.
    area: Area,
    builder: &'a mut SheetBuilder,
    /// Whether an extension has been met, which calamine would refuse.
    pub has_extension: bool,
    next_row: u32,
    next_cell: Address,
    /// The cell that is being read.
    cell: Address,
    kind: CellKind,
    /// That cell's formula and the cells that it fills, until it is known whether a result follows.
    pending_formula: Option<(String, Area)>,
    /// The first cell and the text of each shared formula, by its number.
    shared_formulas: HashMap<u32, (Address, String)>,
}

/// What a cell's stored value is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellKind {
    Text,
    NumberOfSharedText,
    Other,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(
        styles: &'a Styles,
        result: StoredResult,
        area: Area,
        builder: &'a mut SheetBuilder,
    ) -> Self {
        Self {
            styles,
            result,
            area,
            builder,
            has_extension: false,
            next_row: 0,
            next_cell: Address::default(),
            cell: Address::default(),
            kind: CellKind::Other,
            pending_formula: None,
            shared_formulas: HashMap::new(),
        }
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.add_pending_formula(StoredResult::Missing)
    }

    /// Takes in an element that is anywhere within `sheetData`.
    pub(super) fn read(
        &mut self,
        element: &mut Element<'_, '_>,
        outline: &mut Outline,
    ) -> Result<()> {
        match element.name() {
            "row" => {
                self.add_row(element, &mut outline.rows)?;
                if self.styles.of_shared_texts.is_empty() {
                    element.pass_over(length_of_plain_cells)?;
                }
            }
            "c" => {
                self.add_pending_formula(StoredResult::Missing)?;
                (self.cell, self.kind) = (self.next_cell, CellKind::Other);
                for (name, value) in element.attributes() {
                    match name {
                        "r" => self.cell = Address::parse(&value).unwrap_or(self.next_cell),
                        "t" if value == "str" => self.kind = CellKind::Text,
                        "t" if value == "s" => self.kind = CellKind::NumberOfSharedText,
                        _ => {}
                    }
                }
                let Address { row, column } = self.cell;
                self.next_cell = Address::new(row, column.saturating_add(1));
            }
            "f" => self.read_formula(element.tree()?)?,
            "v" | "is" if self.pending_formula.is_some() => {
                let is_text = self.kind == CellKind::Text || element.name() == "is";
                if is_text || !element.tree()?.text.trim().is_empty() {
                    self.add_pending_formula(self.result)?;
                }
            }
            "v" if self.kind == CellKind::NumberOfSharedText => {
                let number = element.tree()?.text.trim().parse().unwrap_or(u32::MAX);
                if let Some(lettering) = self.styles.of_shared_texts.get(&number) {
                    outline.lettering.insert(self.cell, lettering.clone());
                }
            }
            "is" => {
                let text = element.tree()?;
                self.has_extension |= text.descendants().any(|child| child.name() == "extLst");
                let pieces = text.children.iter().filter(|child| child.name() == "r");
                let fonts: Lettering = pieces
                    .flat_map(|piece| lettering::of_piece(piece, &self.styles.colors))
                    .collect();
                if !fonts.is_empty() {
                    outline.lettering.insert(self.cell, fonts);
                }
            }
            "extLst" => {
                self.has_extension = true;
                element.tree()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Element<'_, '_>, rows: &mut Lines) -> Result<()> {
        let mut line = Line { hidden: false, ..rows.usual };
        let (mut number, mut style, mut is_styled) = (self.next_row + 1, 0, false);
        for (name, value) in row.attributes() {
            match name {
                "r" => number = value.trim().parse().unwrap_or(number),
                "s" => style = value.trim().parse().unwrap_or(0),
                "customFormat" => is_styled = is_true(&value),
                "hidden" => line.hidden = is_true(&value),
                "ht" => {
                    line.size = value
                        .trim()
                        .parse()
                        .ok()
                        .filter(|points: &f32| points.is_finite())
                        .or(line.size);
                }
                _ => {}
            }
        }
        if !(1..=LAST_ROW + 1).contains(&number) {
            return Err(damaged(format!("it has a row {number}")));
        }
        line.style = is_styled.then_some(style);
        rows.set(number - 1, number - 1, line);
        (self.next_row, self.next_cell) = (number, Address::new(number - 1, 0));
        Ok(())
    }

    fn read_formula(&mut self, mut element: Tree) -> Result<()> {
        let (cell, text) = (self.cell, std::mem::take(&mut element.text));
        let is_array = element.get("t").is_some_and(|kind| kind == "array" || kind == "dataTable");
        let filled = Area::parse(&element.string("ref")).filter(|_| is_array);
        let wanted = filled.unwrap_or(cell.into()).overlap(self.area);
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
        self.pending_formula = wanted.filter(|_| !text.is_empty()).map(|cells| (text, cells));
        Ok(())
    }

    fn add_pending_formula(&mut self, result: StoredResult) -> Result<()> {
        let Some((text, cells)) = self.pending_formula.take() else { return Ok(()) };
        let text = text.strip_prefix('=').unwrap_or(&text);
        self.builder.add_formula(cells, Formula { text, result })
    }
}

/// The length of a row's cells, if they end within `xml` and hold nothing but values. Passing over
/// those, which calamine will read, takes most of the work out of this pass.
fn length_of_plain_cells(xml: &[u8]) -> usize {
    for at in memchr_iter(b'<', xml) {
        match xml[at + 1..] {
            [b'/', b'r', b'o', b'w', b'>', ..] => return at,
            [b'c' | b'v' | b't', b' ' | b'>' | b'/', ..]
            | [b'/', b'c' | b'v' | b't', b'>', ..]
            | [b'i', b's', b'>', ..]
            | [b'/', b'i', b's', b'>', ..] => {}
            _ => return 0,
        }
    }
    0
}
