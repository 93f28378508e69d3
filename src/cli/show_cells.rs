//! `show --cells` and `show --git`: any workbook as lines of text.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use cellreplay::{Area, Error, ErrorKind, Result};
use serde::Serialize;

use super::console;
use crate::model::wording::{escaped, grouped};
use crate::sheet::Workbook;
use crate::sheet::cell_list::{CellList, ListedCell};

#[derive(Serialize)]
struct JsonCells {
    file: String,
    cells: Vec<ListedCell>,
}

pub(super) fn show(
    path: &Path,
    sheet: Option<&str>,
    range: Option<&str>,
    json: bool,
) -> Result<()> {
    let area = range.map(|range| Area::try_from(range.to_owned())).transpose();
    let area = area.map_err(|cause| Error::new(format!("--range: {cause}")))?;
    let mut list = CellList::new(Workbook::open(path)?);
    if let Some(name) = sheet {
        list = list.sheet(name)?;
    }
    if let Some(area) = area {
        list = list.area(area);
    }
    if !json {
        return print(list);
    }
    let mut cells = Vec::new();
    list.try_for_each(|cell| {
        cells.push(cell);
        Ok::<_, Error>(())
    })?;
    console::json(&JsonCells { file: path.display().to_string(), cells })
}

/// Git shows no file's differences if its converter fails on one of them. So a file that is no
/// workbook gets a line that changes whenever the file does, and an empty one gets none.
pub(super) fn show_for_git(path: &Path) -> Result<()> {
    let Err(error) =
        Workbook::open(path).and_then(|workbook| print(CellList::new(workbook).with_details()))
    else {
        return Ok(());
    };
    let bytes = match std::fs::read(path) {
        Ok(bytes) if bytes.is_empty() => return Ok(()),
        Ok(bytes) if error.kind() != ErrorKind::Io => bytes,
        _ => return Err(error),
    };
    let mut hasher = DefaultHasher::new();
    hasher.write(&bytes);
    let (size, checksum) = (grouped(bytes.len()), hasher.finish());
    // Without the file's name, which git makes up anew each time.
    let cause = escaped(error.message());
    console::say(format!("unreadable ({size} bytes, checksum {checksum:016x}): {cause}"))
}

fn print(list: CellList) -> Result<()> {
    console::stream(|out| list.try_for_each(|cell| writeln!(out, "{cell}")))
}
