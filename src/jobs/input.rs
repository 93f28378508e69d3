//! A file to read, on disk or in memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::one_workbook;
use crate::formats::json_lines;
use crate::model::error::{InFile, Result};
use crate::model::progress::Quiet;
use crate::model::recording::Recording;
use crate::model::source::Source;
use crate::sheet::Workbook;

/// The extensions of the workbooks that can be read.
pub(crate) const WORKBOOK_FILES: &[&str] = &["xlsx", "xlsm", "xltx", "xltm", "ods", "ots"];
/// The extensions of the spreadsheet files that can't be read, and so are compared by their bytes.
pub(crate) const OTHER_SPREADSHEET_FILES: &[&str] =
    &["xls", "xlsb", "xlt", "numbers", "fods", "gnumeric", "csv", "tsv"];
/// The extensions that only a file of frames has. One that ends in .json may be anything.
pub(crate) const FRAME_FILES: &[&str] = &["jsonl", "ndjson", "fumen", "ttr", "ttrm"];

/// A file to read. Any path converts into one, and [`Input::bytes`] makes one that is in memory.
/// [`Input::recording`] lets a game that is at hand stand in for a file.
///
/// ```
/// use cellreplay::{Diff, Input};
///
/// let report: Vec<u8> = std::fs::read("examples/reports/old.xlsx")?;
/// let report = Input::bytes("report.xlsx", report);
/// assert!(Diff::new().compare("examples/reports/old.xlsx", report)?.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Input {
    name: PathBuf,
    store: Store,
}

#[derive(Clone)]
enum Store {
    Disk,
    Bytes(Arc<[u8]>),
    Recording(Arc<Recording>),
}

impl Input {
    /// The content of a file. Messages call it `name`.
    pub fn bytes(name: impl Into<PathBuf>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: name.into(), store: Store::Bytes(bytes.into()) }
    }

    /// A game, as if it had been saved. Messages call it `name`.
    ///
    /// ```
    /// use cellreplay::{Diff, Games, Input, Script, Simulation};
    ///
    /// let script = Script::read("fixtures/cases/tetris-short.txt")?;
    /// let game = Input::recording("this run", Simulation::new(&Games::built_in(), &script).run()?);
    /// assert!(Diff::new().compare("fixtures/cases/tetris-short.xlsx", game)?.passed());
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    pub fn recording(name: impl Into<PathBuf>, recording: Recording) -> Self {
        Self { name: name.into(), store: Store::Recording(recording.into()) }
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Where it is, if it is on disk.
    pub(crate) fn path(&self) -> Option<&Path> {
        matches!(self.store, Store::Disk).then_some(&self.name)
    }

    pub(crate) fn is_zip_in_memory(&self) -> bool {
        matches!(&self.store, Store::Bytes(bytes) if bytes.starts_with(b"PK\x03\x04"))
    }

    pub(crate) fn as_recording(&self) -> Option<&Recording> {
        match &self.store {
            Store::Recording(recording) => Some(recording),
            _ => None,
        }
    }

    /// Its bytes, which for a recording are JSON Lines.
    pub(crate) fn content(&self) -> Result<Vec<u8>> {
        match &self.store {
            Store::Disk => std::fs::read(&self.name).in_file(&self.name),
            Store::Bytes(bytes) => Ok(bytes.to_vec()),
            Store::Recording(recording) => {
                let mut text = Vec::new();
                json_lines::write(recording, &mut text, &Quiet).map(|()| text)
            }
        }
    }

    /// Its text, if that is no longer than `limit` bytes.
    pub(crate) fn text(&self, limit: u64) -> Result<Arc<Source>> {
        match &self.store {
            Store::Disk => Source::read(&self.name, limit),
            Store::Bytes(bytes) => Source::from_bytes(&self.name, bytes, limit),
            Store::Recording(_) => Source::from_bytes(&self.name, &self.content()?, limit),
        }
    }

    pub(crate) fn workbook(&self) -> Result<Workbook> {
        match &self.store {
            Store::Disk => Workbook::open(&self.name),
            Store::Bytes(bytes) => Workbook::from_bytes(&self.name, Arc::clone(bytes)),
            Store::Recording(recording) => {
                let bytes = one_workbook(Recording::clone(recording), Some("player"), &Quiet)?;
                Workbook::from_bytes(&self.name, bytes)
            }
        }
    }
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Self {
        Self { name: path.as_ref().into(), store: Store::Disk }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
