//! A file to read, on disk or in memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::recording::Recording;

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
    pub(super) name: PathBuf,
    pub(super) store: Store,
}

#[derive(Clone)]
pub(super) enum Store {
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

    /// Where it is, if it is on disk.
    pub(crate) fn path(&self) -> Option<&Path> {
        matches!(self.store, Store::Disk).then_some(&self.name)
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
