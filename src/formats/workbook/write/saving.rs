//! Turning a workbook into the bytes of its file.

use std::panic::{self, AssertUnwindSafe};

use rust_xlsxwriter::Workbook;

use super::repacking::{Correction, repack};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::wording::counted;

/// The workbook's file, which is within the limits on what we read.
pub(crate) fn save(workbook: Workbook) -> Result<Vec<u8>> {
    save_corrected(workbook, |_| None)
}

/// Like [`save`], where `correction_of` says what a part needs, by its name.
pub(super) fn save_corrected(
    mut workbook: Workbook,
    correction_of: impl Fn(&str) -> Option<Correction>,
) -> Result<Vec<u8>> {
    let sheets = counted(workbook.worksheets().len(), "sheet");
    // The library starts a thread for each sheet, and panics if the system refuses one.
    let saved = panic::catch_unwind(AssertUnwindSafe(move || workbook.save_to_buffer())).map_err(
        |panic| {
            let cause = panic.downcast_ref::<String>().map_or("cause unknown", String::as_str);
            let message = format!("cannot save {sheets}, each of which needs a thread ({cause})");
            Error::of(ErrorKind::Io, message)
                .advising("allow more processes, or lower {}", &["max-sheets"])
        },
    )?;
    repack(&saved?, correction_of)
}
