//! What `test` and `verify` write and print about all their cases together.

use std::path::{Path, PathBuf};

use cellreplay::{Report, Result};
use clap::Args;

use crate::jobs::files::Replaces;
use crate::jobs::report_files::{REPORT_FILES, check_targets};

#[derive(Debug, Args)]
pub(super) struct ReportFlags {
    /// Also write a report: an .html page that draws the failures, or a short .md; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
}

impl ReportFlags {
    /// Refuses a report that could not be written, before the work is done.
    pub(super) fn check<'a>(&self, other_files: impl Iterator<Item = &'a Path>) -> Result<()> {
        check_targets(
            &self.output,
            REPORT_FILES,
            Replaces::NobodysWork,
            &other_files.collect::<Vec<_>>(),
        )
    }
}

/// The summary by cause, as whole lines. It is empty unless several cases fail.
pub(super) fn by_cause(report: &Report) -> String {
    match &report.causes()[..] {
        [] => String::new(),
        causes => format!("By cause:\n  {}\n", causes.join("\n  ")),
    }
}
