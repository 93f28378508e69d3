//! A workbook that has been played in: its moves, what it shows, and whether its formulas are sound.

use super::book::Book;
use super::obstructions::{self, figure_cells};
use super::player::{fault_at, wrong_tiles};
use crate::formats::workbook::names::{PLAY, RULES};
use crate::formats::workbook::play_formulas::{Planned, PlayFormulas};
use crate::model::address::{Address, Area};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::flaw::{Obstruction, SheetFault};
use crate::model::formulas::expression::Constant;
use crate::model::frame::Frame;
use crate::model::value::{Formula, StoredResult, Value, ValueRef};
use crate::model::wording::{counted, shortened};
use crate::sheet::Sheet;
use crate::sheet::formula::are_alike_in_place;

/// An edit that is filled down a column spoils a thousand cells.
const CELLS_NAMED: usize = 5;

pub(crate) struct PlaySheet<'a> {
    book: Book,
    index: usize,
    sheet: Sheet,
    formulas: &'a PlayFormulas<'a>,
}

impl<'a> PlaySheet<'a> {
    pub(crate) fn read(mut book: Book, formulas: &'a PlayFormulas<'a>) -> Result<Self> {
        let index = book.workbook.find_sheet(PLAY).ok_or_else(|| {
            let cause = format!("its sheet `{PLAY}`, which has the moves, is missing");
            Error::in_file(book.path(), Error::of(ErrorKind::Damaged, cause))
        })?;
        let sheet = book.workbook.read_sheet(index, Area::SHEET)?;
        Ok(Self { book, index, sheet, formulas })
    }

    /// Gives `enter` the index and the text of each cell for moves that is not empty.
    pub(crate) fn each_entry(
        &self,
        mut enter: impl FnMut(usize, &str) -> Result<()>,
    ) -> Result<()> {
        let cells = self.sheet.cells_in(self.formulas.entries).enumerate();
        for (index, cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
            let entered = match cell.formula {
                Some(_) => Err(Error::invalid("moves must be typed, and this is a formula")),
                None => enter(index, &cell.value.text()),
            };
            let at_cell = |cause: Error| cause.at(|place| place.cell = Some(cell.address));
            entered.map_err(|cause| self.book.workbook.in_sheet(self.index, at_cell(cause)))?;
        }
        Ok(())
    }

    /// Whether the program that saved it last has calculated it.
    pub(crate) fn is_calculated(&self) -> bool {
        self.sheet.cell(self.formulas.last).formula.is_none_or(Formula::is_trusted)
    }

    /// What a cell shows, unless it is still to be calculated. A program that can't calculate stores
    /// no result, or leaves the one that it found.
    fn stored(&self, planned: &Planned) -> Option<ValueRef<'_>> {
        let cell = self.sheet.cell(planned.cell);
        match cell.formula.map(|formula| formula.result) {
            Some(StoredResult::Missing) => None,
            Some(StoredResult::Unchecked) if is_constant(cell.value, &planned.value) => None,
            _ => Some(cell.value),
        }
    }

    /// The cells that the sheet shows, where it should show those of `expected`.
    pub(crate) fn cells(&self, expected: &Frame) -> Frame {
        let (layout, mut shown) = (self.formulas.layout, Frame::default());
        let mirrors = self.formulas.mirrors();
        for ((planned, mirror), &tile) in self.formulas.tiles().zip(mirrors).zip(&expected.cells) {
            // The mirror decides a cell's colors, and its own formula its text.
            let tile = match self.stored(&mirror) {
                Some(number) => {
                    number.whole_number().and_then(|number| usize::try_from(number - 1).ok())
                }
                None => Some(tile.into()),
            };
            let has_its_text = |tile: &usize| {
                let text =
                    layout.tiles.get(*tile).map(|tile| self.formulas.text_of(tile, planned.cell));
                text.is_some_and(|text| {
                    self.stored(&planned).is_none_or(|stored| stored.text() == text)
                })
            };
            shown.push_cell(tile.filter(has_its_text), || self.sheet.look(planned.cell));
        }
        shown
    }

    /// The same for the figures.
    pub(crate) fn figures(&self, expected: &Frame) -> Frame {
        let mut shown = Frame::default();
        for (planned, &figure) in self.formulas.figures().zip(&expected.figures) {
            shown.push_figure(
                &self.stored(&planned).map_or(Value::Number(figure as f64), ValueRef::to_value),
            );
        }
        shown
    }

    /// What has been done to the rules, or keeps the sheet from showing their results. `figures` are
    /// those that it should show.
    pub(crate) fn faults(mut self, figures: &[i64]) -> Result<Vec<SheetFault>> {
        let Self { sheet, formulas, .. } = &self;
        let (layout, outline) = (formulas.layout, &sheet.outline);
        let mut faults = wrong_cells(sheet, formulas.on_play());
        let is_hidden = self.book.workbook.is_hidden(self.index);
        faults.extend(obstructions::of_sheet(sheet, is_hidden, layout, formulas.caption.first));
        faults.extend(
            outline.shows_formulas.then(|| Obstruction::of_sheet("the sheet shows its formulas")),
        );
        faults.extend(obstructions::conditional_formats(outline, &figure_cells(layout)));
        faults.extend(wrong_tiles(sheet, layout, &|cell, tile| formulas.condition(cell, tile)));
        for (cell, &figure) in figure_cells(layout).map(Area::first).zip(figures) {
            let illegible =
                outline.illegible(cell, ValueRef::Number(figure as f64), sheet.cell(cell).style);
            faults.extend(illegible.map(|illegible| Obstruction::at(cell, illegible.reason())));
        }
        let mut faults: Vec<_> =
            faults.into_iter().map(|fault| SheetFault::OnSheet(PLAY, fault)).collect();

        match self.book.workbook.find_sheet(RULES) {
            Some(index) => {
                let rules = self.book.workbook.read_sheet(index, Area::SHEET)?;
                let wrong = wrong_cells(&rules, self.formulas.on_rules());
                faults.extend(wrong.into_iter().map(|fault| SheetFault::OnSheet(RULES, fault)));
            }
            None => faults.push(SheetFault::Missing(RULES)),
        }
        Ok(faults)
    }
}

fn is_constant(value: ValueRef<'_>, constant: &Constant) -> bool {
    match constant {
        Constant::Number(number) => value.whole_number() == Some(*number),
        Constant::Text(text) => value.text() == *text,
        Constant::Truth(truth) => value == ValueRef::of_truth(*truth),
    }
}

fn wrong_cells(sheet: &Sheet, planned: impl Iterator<Item = Planned>) -> Vec<Obstruction> {
    let mut wrong = planned.filter_map(|planned| Some((planned.cell, edit_in(sheet, &planned)?)));
    let mut faults: Vec<_> =
        wrong.by_ref().take(CELLS_NAMED).map(|(cell, edit)| fault_at(cell, &edit)).collect();
    let others: Vec<Address> = wrong.map(|(cell, _)| cell).collect();
    let around = others.iter().map(|&cell| Area::from(cell)).reduce(Area::around);
    faults.extend(around.map(|area| {
        Obstruction::at(area, format!("has {}", counted(others.len(), "more edited cell")))
    }));
    faults
}

/// What has been done to a cell, in words.
fn edit_in(sheet: &Sheet, planned: &Planned) -> Option<String> {
    let cell = sheet.cell(planned.cell);
    match (&planned.formula, cell.formula) {
        (Some(own), Some(found)) if are_alike_in_place(found.text, own) => None,
        (None, None) if is_constant(cell.value, &planned.value) => None,
        (_, Some(found)) => Some(format!("it is rewritten, as `={}`", shortened(found.text, 80))),
        (Some(_), None) => {
            Some(format!("it has {} in place of its formula", cell.value.describe()))
        }
        (None, None) => Some(format!("it is changed to {}", cell.value.describe())),
    }
}
