//! How the check of one snapshot went.

use std::path::PathBuf;

use crate::compare::verdict::Verdict;
use crate::model::error::Error;
use crate::report::entry::ReportEntry;

/// How one case of a [`SnapshotSuite`](crate::SnapshotSuite) went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseReport {
    /// The case's path below the suite's folder, without the extension.
    pub name: String,
    /// The script, or the output of a program.
    pub source: PathBuf,
    /// The workbook that it is held to.
    pub snapshot: PathBuf,
    /// What was found.
    pub status: CaseStatus,
    /// Whether an `expect` in the script fails. Accepting a snapshot can't mend that.
    pub(crate) has_failed_expectation: bool,
}

/// What checking a snapshot found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum CaseStatus {
    /// The snapshot is right.
    Passed,
    /// The snapshot has just been written.
    Accepted,
    /// There is no snapshot yet.
    Missing,
    /// The source and its snapshot differ.
    Failed(Box<Verdict>),
    /// The case could not be checked.
    Broken(Error),
    /// The snapshot is there, but the program wrote no output for it.
    Orphan,
}

impl CaseStatus {
    pub(super) fn of(verdict: Verdict) -> Self {
        if verdict.passed() { Self::Passed } else { Self::Failed(Box::new(verdict)) }
    }

    /// `passed`, `accepted`, `missing`, `failed`, `broken` or `orphan`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Accepted => "accepted",
            Self::Missing => "missing",
            Self::Failed(_) => "failed",
            Self::Broken(_) => "broken",
            Self::Orphan => "orphan",
        }
    }
}

impl CaseReport {
    /// What is wrong, in words, unless all is well.
    pub fn problem(&self) -> Option<String> {
        match &self.status {
            CaseStatus::Passed | CaseStatus::Accepted => None,
            CaseStatus::Missing => {
                Some(format!("The snapshot {} is missing", self.snapshot.display()))
            }
            CaseStatus::Failed(verdict) => Some(verdict.to_string()),
            CaseStatus::Broken(error) => Some(error.to_string()),
            CaseStatus::Orphan => Some(format!("{} has no output", self.snapshot.display())),
        }
    }
}

impl From<&CaseReport> for ReportEntry {
    fn from(case: &CaseReport) -> Self {
        let problem = || case.problem().unwrap_or_default();
        let plain = || Self::without_verdict(&case.name, case.status.word(), &problem());
        match &case.status {
            CaseStatus::Passed | CaseStatus::Accepted => plain(),
            CaseStatus::Missing => plain().failing("no snapshot"),
            CaseStatus::Orphan => plain().failing("no output"),
            CaseStatus::Failed(verdict) => Self::new(&case.name, verdict),
            CaseStatus::Broken(_) => Self::broken(&case.name, &problem()),
        }
    }
}
