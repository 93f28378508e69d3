//! A script with the workbook that is its snapshot.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::snapshot::SnapshotOptions;
use crate::compare::verdict::Verdict;
use crate::engine::{Games, record};
use crate::formats::workbook::read::Book;
use crate::jobs::files::Replaces;
use crate::jobs::output::Output;
use crate::jobs::simulation::Simulation;
use crate::jobs::verify_script::{FrameSelection, verify_against};
use crate::model::error::{Error, Result};
use crate::model::progress::Quiet;
use crate::script::Script;

#[derive(Clone, Debug)]
pub(super) struct Case {
    /// The source's path below the suite's folder, without the extension.
    pub name: String,
    /// The script, or a program's output.
    pub source: PathBuf,
    pub snapshot: PathBuf,
    /// The round and the player's place, if the source is a match of several games.
    pub game: Option<(usize, usize)>,
}

/// Refuses two cases whose names differ at most in their capitals, which Windows and macOS ignore.
pub(super) fn check_names(cases: &[Case]) -> Result<()> {
    let mut sources = BTreeMap::new();
    for Case { name, source, .. } in cases {
        if let Some(other) = sources.insert(name.to_lowercase(), source) {
            let [other, source] = [other.display(), source.display()];
            return Err(Error::invalid(format!(
                "{other} and {source} would share the snapshot {name}.xlsx; rename one of them"
            )));
        }
    }
    Ok(())
}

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

    /// Whether an `expect` in the script fails. Accepting a snapshot can't mend that.
    pub fn has_failed_expectation(&self) -> bool {
        matches!(&self.status, CaseStatus::Failed(verdict) if verdict.failed_expectations > 0)
    }
}

impl Case {
    pub(super) fn of_script(name: String, script: &Path) -> Self {
        Self { name, source: script.into(), snapshot: script.with_extension("xlsx"), game: None }
    }

    pub(super) fn into_report(self, status: CaseStatus) -> CaseReport {
        CaseReport { name: self.name, source: self.source, snapshot: self.snapshot, status }
    }

    pub(super) fn check(&self, games: &Games) -> CaseStatus {
        let check = || {
            let script = Script::read(&self.source)?;
            if !self.snapshot.exists() {
                return record(games, &script, &Quiet).map(|_| CaseStatus::Missing);
            }
            verify_against(games, &self.snapshot, &script, FrameSelection::OfScript, &Quiet)
                .map(CaseStatus::of)
        };
        check().unwrap_or_else(CaseStatus::Broken)
    }

    /// Writes the snapshot unless it is right already. An `expect` that fails still fails.
    pub(super) fn accept(&self, games: &Games, options: &SnapshotOptions) -> CaseStatus {
        match self.check(games) {
            CaseStatus::Failed(verdict)
                if verdict.failed_expectations == verdict.difference_count() =>
            {
                CaseStatus::Failed(verdict)
            }
            CaseStatus::Passed => CaseStatus::Passed,
            _ => match self.write(games, options).map(|()| self.check(games)) {
                Ok(CaseStatus::Passed) => CaseStatus::Accepted,
                Ok(status) => status,
                Err(error) => CaseStatus::Broken(error),
            },
        }
    }

    /// The appearance comes from the options, else from the script, else from the old snapshot.
    fn write(&self, games: &Games, options: &SnapshotOptions) -> Result<()> {
        let mut script = Script::read(&self.source)?;
        if let Some(layout) = &options.layout {
            script.setup.set("layout", layout);
        }
        if let Ok(old) = Book::open(&self.snapshot) {
            script.setup.set_defaults(old.manifest.appearance_settings());
        }
        let game = Simulation::new(games, &script).run()?;
        game.player_fault().cloned().map_or(Ok(()), Err)?;
        let mut output = Output::new().file(&self.snapshot).protect(&self.source);
        output.replaces = Replaces::OurGame.unless_forced(options.force);
        output.save(&game).map(drop)
    }
}
