//! The sheet `Data`, which has the frames that `Player` shows.

use std::collections::BTreeSet;
use std::mem;

use super::book::Book;
use super::frame::{UNCALCULATED, of_data_row};
use crate::formats::workbook::data_sheet::{Columns, NUMBER};
use crate::formats::workbook::names;
use crate::formats::workbook::player_formulas::shown_on_player;
use crate::model::address::Address;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::value::Value;
use crate::sheet::observed::{Obstruction, ReadEvent};

/// How many of a figure's values are kept beside the highest, to try `Player`'s formats on.
const VALUES_KEPT: usize = 1_000;

/// What the check of `Player` needs to know of `Data`.
#[derive(Clone, Default)]
pub(super) struct DataSummary {
    /// The rows below the heading, down to the last frame.
    pub rows: usize,
    /// Some of the values of each figure, with its least and its greatest.
    pub figures: Vec<BTreeSet<i64>>,
    pub faults: Vec<Obstruction>,
}

impl DataSummary {
    fn add_figures(&mut self, figures: &[i64]) {
        self.figures.resize(figures.len(), BTreeSet::new());
        for (values, &value) in self.figures.iter_mut().zip(figures) {
            if values.insert(value) && values.len() > VALUES_KEPT {
                let second_highest = values.iter().nth_back(1).copied();
                values.remove(&second_highest.unwrap_or(value));
            }
        }
    }
}

impl Book {
    /// Streams the frames in `Data`, and returns whether the workbook has that sheet.
    pub(crate) fn visit_data(&mut self, mut visit: impl FnMut(ReadEvent)) -> Result<bool> {
        let Some(index) = self.workbook.find_sheet(names::DATA) else { return Ok(false) };
        let (layout, path) = (&self.layout, self.path().to_owned());
        let (columns, mut summary) = (Columns::of(layout), DataSummary::default());
        let blank_row = vec![Value::Empty; columns.cells.end.into()];
        let (mut row, mut values, mut previous) = (0, blank_row.clone(), None);
        let mut finish_row = |row: u32, values: Vec<Value>| {
            if row == 0 || values == blank_row {
                return;
            }
            let number = values[usize::from(NUMBER)].whole_number();
            visit(match (number.and_then(|number| u32::try_from(number).ok()), previous) {
                (None, _) => {
                    let cause = format!("row {} of `Data` has no frame number", row + 1);
                    ReadEvent::Unusable(Error::in_file(&path, Error::of(ErrorKind::Damaged, cause)))
                }
                (Some(number), Some(previous)) if number == previous => ReadEvent::Stray(number),
                (Some(number), Some(previous)) if number < previous => {
                    ReadEvent::OutOfOrder(number, previous)
                }
                (Some(number), _) => {
                    previous = Some(number);
                    let observed = of_data_row(number, &values, layout, &columns);
                    summary.rows = summary.rows.max(row as usize);
                    summary.add_figures(&observed.frame.figures);
                    ReadEvent::Frame(observed)
                }
            });
        };
        let mut symbols = vec![Value::Empty; layout.tiles.len() + 1];
        let uncalculated = self.workbook.visit_values(index, |address, value| {
            if address.row != row {
                finish_row(
                    mem::replace(&mut row, address.row),
                    mem::replace(&mut values, blank_row.clone()),
                );
            }
            let place = if address.column == columns.symbols {
                symbols.get_mut(address.row as usize)
            } else {
                values.get_mut(usize::from(address.column))
            };
            if let Some(place) = place {
                *place = value.to_value();
            }
        })?;
        finish_row(row, values);

        for (tile, row) in layout.tiles.iter().zip(1..) {
            let (expected, found) = (shown_on_player(tile), &symbols[row as usize]);
            if found.text().trim() != expected {
                let change =
                    format!("gives tile `{}` {} as its symbol", tile.code, found.describe());
                summary.faults.push(Obstruction::at(Address::new(row, columns.symbols), change));
            }
        }
        let is_shown = |&Address { row, column }: &Address| {
            let is_of_frame =
                column == NUMBER || (columns.figures.start..columns.cells.end).contains(&column);
            row > 0
                && (is_of_frame || (column == columns.symbols && (row as usize) < symbols.len()))
        };
        let first_uncalculated = uncalculated.into_iter().find(is_shown);
        summary
            .faults
            .extend(first_uncalculated.map(|cell| Obstruction::at(cell, UNCALCULATED).opaque()));
        self.data = Some(summary);
        Ok(true)
    }
}
