//! One snapshot at a time, for a Rust test.

use std::path::Path;

use super::case::CaseStatus;
use super::snapshot::Snapshot;
use crate::engine::Games;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::wording::shell_path;

impl Games {
    /// Checks the script `NAME.txt` against the snapshot `NAME.xlsx` beside it, as `cellreplay
    /// test` does. It never writes.
    ///
    /// # Panics
    /// With the first difference, if they differ; also if either is missing or can't be read.
    #[track_caller]
    pub fn assert_snapshot(&self, script: impl AsRef<Path>) {
        let script = script.as_ref();
        assert_passed(self, script, "call `Games::accept_snapshot` with the same path");
    }

    /// Writes the snapshot `NAME.xlsx` of the script `NAME.txt`, unless it is right already.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let script = folder.path().join("drop.txt");
    /// std::fs::write(&script, "game: tetris\nleft drop").unwrap();
    /// let games = cellreplay::Games::built_in();
    /// games.accept_snapshot(&script)?;
    /// games.assert_snapshot(&script);
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the script is wrong, one of its `expect`s fails, or the file can't be written.
    pub fn accept_snapshot(&self, script: impl AsRef<Path>) -> Result<()> {
        let script = script.as_ref();
        match Snapshot::new(self, script.with_extension("xlsx")).accept().check(script).status {
            CaseStatus::Failed(verdict) => {
                Err(Error::of(ErrorKind::Expectation, verdict.to_string()))
            }
            CaseStatus::Broken(error) => Err(error),
            _ => Ok(()),
        }
    }
}

/// [`Games::assert_snapshot`] for the built-in games, whose snapshots the `cellreplay` command can
/// accept.
///
/// # Panics
/// If the script and its snapshot differ, or either is missing or can't be read.
#[track_caller]
pub fn assert_snapshot(script: impl AsRef<Path>) {
    let script = script.as_ref();
    let how = format!("run: cellreplay test {} --accept", shell_path(script));
    assert_passed(&Games::built_in(), script, &how);
}

#[track_caller]
fn assert_passed(games: &Games, script: &Path, how_to_accept: &str) {
    let report = Snapshot::new(games, script.with_extension("xlsx")).check(script);
    let Some(problem) = report.problem() else { return };
    let advice = match report.status {
        CaseStatus::Missing => format!("\nTo make it, {how_to_accept}"),
        CaseStatus::Failed(_) if !report.has_failed_expectation => {
            format!("\nIf the script's game is right, {how_to_accept}")
        }
        _ => String::new(),
    };
    panic!("{} fails:\n{problem}{advice}", script.display());
}
