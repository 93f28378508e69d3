//! The values of cells, from calamine.

use std::io::Cursor;
use std::sync::Arc;

use calamine::{DataRef, Reader};

use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::limits::CELLS_PER_SHEET;
use crate::model::value::ValueRef;
use crate::sheet::dates::date_and_time;
use crate::sheet::package::{check_count, damaged};

pub(super) struct Values(calamine::Xlsx<Cursor<Arc<[u8]>>>);

impl Values {
    /// `sheets` is the number of sheets that calamine must find.
    pub(super) fn open(bytes: Arc<[u8]>, sheets: usize) -> Result<Self> {
        let workbook = calamine::Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        if workbook.sheets_metadata().len() != sheets {
            return Err(damaged("its list of sheets is broken"));
        }
        Ok(Self(workbook))
    }

    /// Shows `visit` the address, value and style of each stored cell, in the file's order.
    pub(super) fn each_cell(
        &mut self,
        index: usize,
        mut visit: impl FnMut(Address, ValueRef<'_>, u32) -> Result<()>,
    ) -> Result<()> {
        let name = self.0.sheets_metadata()[index].name.clone();
        let mut cells = self.0.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut count, mut printed) = (0, String::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            count += 1;
            check_count(count, CELLS_PER_SHEET, "cells")?;
            let (row, column) = cell.get_position();
            let address = u16::try_from(column).ok().map(|column| Address::new(row, column));
            let address = address.filter(|&address| Area::SHEET.contains(address));
            let address = address.ok_or_else(|| damaged("a cell is outside the sheet"))?;
            visit(
                address,
                value_of(cell.get_value(), &mut printed),
                style.try_into().unwrap_or(0),
            )?;
        }
        Ok(())
    }
}

/// `printed` holds the text of a value that has to be put into words.
fn value_of<'a>(data: &'a DataRef<'_>, printed: &'a mut String) -> ValueRef<'a> {
    *printed = match data {
        DataRef::Empty => return ValueRef::Empty,
        DataRef::Int(number) => return ValueRef::Number(*number as f64),
        DataRef::Float(number) => return ValueRef::Number(*number),
        DataRef::SharedString(text) => return ValueRef::of_text(text),
        DataRef::String(text) => return ValueRef::of_text(text),
        DataRef::Bool(truth) => return ValueRef::of_truth(*truth),
        DataRef::DateTime(time) if time.is_duration() || !(0.0..3e6).contains(&time.as_f64()) => {
            return ValueRef::Number(time.as_f64());
        }
        DataRef::DateTime(time) => date_and_time(time),
        DataRef::DateTimeIso(text) => text.trim_end_matches("T00:00:00").replace('T', " "),
        DataRef::DurationIso(text) => text.clone(),
        DataRef::Error(error) => error.to_string(),
    };
    ValueRef::Other(printed)
}
