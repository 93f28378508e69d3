//! The sheet `Data`, which has the frames that `Player` shows.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use super::frame::{UNCALCULATED, of_data_row};
use crate::formats::workbook::data_sheet::{Columns, NUMBER};
use crate::formats::workbook::names;
use crate::formats::workbook::player_formulas::shown_on_player;
use crate::model::address::Address;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::flaw::Obstruction;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::reading::{Amiss, Reading, Readings};
use crate::model::spool::{Spool, SpoolWriter};
use crate::model::value::Value;
use crate::sheet::Workbook;

/// How many of a figure's values are kept beside the highest, to try `Player`'s formats on.
const VALUES_KEPT: usize = 1_000;

/// All that `Data` holds.
#[derive(Clone)]
pub(super) struct Data {
    frames: Arc<Spool<Frame>>,
    amiss: Vec<Amiss>,
    /// The rows below the heading, down to the last frame.
    pub rows: usize,
    /// Some of the values of each figure, with its least and its greatest.
    pub figures: Vec<BTreeSet<i64>>,
    pub faults: Vec<Obstruction>,
}

fn add_figures(samples: &mut [BTreeSet<i64>], figures: &[i64]) {
    for (values, &value) in samples.iter_mut().zip(figures) {
        if values.insert(value) && values.len() > VALUES_KEPT {
            let second_highest = values.iter().nth_back(1).copied();
            values.remove(&second_highest.unwrap_or(value));
        }
    }
}

impl Data {
    pub(super) fn readings(&self) -> Readings {
        let amiss = self.amiss.clone().into_iter().map(Reading::Amiss).map(Ok);
        Box::new(amiss.chain(self.frames.items_from(0).map(|frame| frame.map(Reading::Frame))))
    }

    /// There is none if the workbook lacks the sheet.
    pub(super) fn read(workbook: &mut Workbook, layout: &Layout) -> Result<Option<Self>> {
        let Some(index) = workbook.find_sheet(names::DATA) else { return Ok(None) };
        let (columns, path) = (Columns::of(layout), workbook.path().to_owned());
        let (mut frames, mut spooled) = (SpoolWriter::for_streaming(), Ok(()));
        let (mut amiss, mut rows, mut faults) = (Vec::new(), 0, Vec::new());
        let mut figures = vec![BTreeSet::new(); columns.figures.len()];
        let blank_row = vec![Value::Empty; columns.cells.end.into()];
        let (mut row, mut values, mut previous) = (0, blank_row.clone(), None);
        let mut finish_row = |row: u32, values: Vec<Value>| {
            if row == 0 || values == blank_row || spooled.is_err() {
                return;
            }
            let number = values[usize::from(NUMBER)].whole_number();
            match (number.and_then(|number| u32::try_from(number).ok()), previous) {
                (None, _) => {
                    let cause = format!("row {} of `Data` has no frame number", row + 1);
                    amiss.push(Amiss::Unusable(Error::in_file(
                        &path,
                        Error::of(ErrorKind::Damaged, cause),
                    )));
                }
                (Some(frame), Some(previous)) if frame == previous => {
                    amiss.push(Amiss::Stray(frame));
                }
                (Some(frame), Some(stored_after)) if frame < stored_after => {
                    amiss.push(Amiss::OutOfOrder { frame, stored_after });
                }
                (Some(number), _) => {
                    previous = Some(number);
                    let frame = of_data_row(number, &values, layout, &columns);
                    rows = rows.max(row as usize);
                    add_figures(&mut figures, &frame.figures);
                    spooled = frames.add(&frame);
                }
            }
        };
        let mut symbols = vec![Value::Empty; layout.tiles.len() + 1];
        let uncalculated = workbook.visit_values(index, |address, value| {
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
                faults.push(Obstruction::at(Address::new(row, columns.symbols), change));
            }
        }
        let is_shown = |&Address { row, column }: &Address| {
            let is_of_frame =
                column == NUMBER || (columns.figures.start..columns.cells.end).contains(&column);
            row > 0
                && (is_of_frame || (column == columns.symbols && (row as usize) < symbols.len()))
        };
        let first_uncalculated = uncalculated.into_iter().find(is_shown);
        faults.extend(first_uncalculated.map(|cell| Obstruction::at(cell, UNCALCULATED).opaque()));
        spooled?;
        Ok(Some(Self { frames: frames.finish()?, amiss, rows, figures, faults }))
    }
}
