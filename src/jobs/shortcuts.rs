//! The commonest jobs, each in one call.

use std::path::Path;

use super::output::{Format, Output};
use super::simulation::Simulation;
use super::verify::Verification;
use crate::compare::verdict::Verdict;
use crate::engine::Games;
use crate::model::error::Result;
use crate::script::Script;

impl Games {
    /// Plays the text of a script, and writes the game as a workbook.
    ///
    /// # Errors
    /// If the script is wrong or the file can't be written; an existing file then stays as it
    /// was. If an `expect` or the player fails, the workbook is written first.
    pub fn simulate(&self, script: &str, workbook: impl AsRef<Path>) -> Result<()> {
        let output = Output::new().file_as(workbook, Format::Workbook);
        output.check()?;
        let recording = Simulation::new(self, &Script::from_text(script)?).run()?;
        output.save(&recording)?;
        recording
            .player_fault
            .into_iter()
            .chain(recording.failed_expectations)
            .next()
            .map_or(Ok(()), Err)
    }

    /// Replays the script inside a workbook, and compares each frame's cells with it.
    ///
    /// # Errors
    /// If the file can't be read, or is of a game that is not among these.
    pub fn verify(&self, workbook: impl AsRef<Path>) -> Result<Verdict> {
        Verification::new(self).check(workbook)
    }
}
