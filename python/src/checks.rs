//! The calls that end in a verdict.

use std::path::PathBuf;

use cellreplay::{
    Aspect, CaseStatus, Diff, Games, Input, Report, ReportEntry, Snapshot, Steps, Verdict,
    Verification,
};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::job;
use crate::recording::{Reading, ScriptSource, Source};

/// A verdict as the commands print it: in words, and as JSON.
type Printed = (String, String);

fn printed(verdict: &Verdict) -> Printed {
    (verdict.to_string(), verdict.to_json().to_string())
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Comparing {
    compare: Vec<String>,
    skip: Vec<String>,
    ignore: Vec<String>,
    key: Vec<String>,
    ignore_text: Vec<String>,
    tolerance: f64,
    is_percent: bool,
}

impl Comparing {
    fn diff(self) -> cellreplay::Result<Diff> {
        let mut aspects = Vec::new();
        for name in &self.compare {
            match name.as_str() {
                "all" => aspects.extend(Aspect::ALL),
                name => aspects.push(name.parse()?),
            }
        }
        let skipped = self.skip.iter().map(|name| name.parse()).collect::<Result<Vec<_>, _>>()?;
        let tolerate = if self.is_percent { Diff::tolerance_percent } else { Diff::tolerance };
        let diff = tolerate(Diff::new().aspects(&aspects).skip(&skipped), self.tolerance);
        let diff = self.key.into_iter().fold(diff, Diff::key);
        let diff = self.ignore_text.iter().fold(diff, |diff, pattern| diff.ignore_text(pattern));
        Ok(self.ignore.into_iter().fold(diff, Diff::ignore))
    }
}

#[pyfunction]
pub(crate) fn diff(
    py: Python<'_>,
    old: Source,
    new: Source,
    comparing: Comparing,
    output: Option<PathBuf>,
    force: bool,
) -> PyResult<Printed> {
    let [old, new] = [old, new].map(Input::from);
    job::run(py, move |caller| {
        let diff = output
            .into_iter()
            .fold(comparing.diff()?.force(force).progress(caller.clone()), Diff::output);
        Ok(printed(&diff.compare(old, new)?))
    })
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    source: Source,
    script: Option<ScriptSource>,
    reading: Reading,
    steps: Option<String>,
    range: Option<String>,
) -> PyResult<Printed> {
    let input = Input::from(source);
    job::run(py, move |caller| {
        let games = Games::built_in();
        let reader = reading.reader(&games, caller)?;
        let mut verification = Verification::new(&games).reader(reader).progress(caller);
        if let Some(script) = script {
            verification = verification.script(script.read()?);
        }
        if let Some(round) = reading.round {
            verification = verification.round(round);
        }
        if let Some(player) = &reading.player {
            verification = verification.player(player);
        }
        if let Some(range) = range {
            verification = verification.range(&range);
        }
        if let Some(steps) = steps {
            verification = verification.steps(steps_named(&steps)?);
        }
        Ok(printed(&verification.check(input)?))
    })
}

fn steps_named(name: &str) -> cellreplay::Result<Steps> {
    match name {
        "input" => Ok(Steps::Input),
        "turn" => Ok(Steps::Turn),
        _ => Err(invalid("`steps` is either \"input\" or \"turn\"")),
    }
}

/// Returns the status in a word, the snapshot's file, what is wrong if anything is, and the entry
/// for a report. `case` is its name there, and the command that accepts it.
#[pyfunction]
pub(crate) fn check_snapshot(
    py: Python<'_>,
    path: PathBuf,
    output: Source,
    comparing: Comparing,
    accept: bool,
    drawing: Option<PathBuf>,
    case: (String, String),
) -> PyResult<(&'static str, PathBuf, Option<String>, String)> {
    let output = Input::from(output);
    job::run(py, move |caller| {
        let games = Games::built_in();
        let snapshot = Snapshot::new(&games, path).diff(comparing.diff()?).progress(caller);
        let snapshot = drawing.into_iter().fold(snapshot, Snapshot::draw_failure);
        let mut report = if accept { snapshot.accept() } else { snapshot }.check(output);
        if let CaseStatus::Broken(error) = report.status {
            return Err(error);
        }
        report.name = case.0;
        let (problem, mut entry) = (report.problem(), ReportEntry::from(&report));
        if problem.is_some() {
            entry = entry.advising("If the new output is right", &case.1);
        }
        Ok((report.status.word(), report.snapshot, problem, serde_json::json!(entry).to_string()))
    })
}

#[pyfunction]
pub(crate) fn broken_entry(name: &str, error: &str) -> String {
    serde_json::json!(ReportEntry::broken(name, error)).to_string()
}

/// Writes the report on these entries to the `files`, and returns its summary by cause.
#[pyfunction]
pub(crate) fn write_report(
    py: Python<'_>,
    entries: Vec<String>,
    files: Vec<PathBuf>,
) -> PyResult<Vec<String>> {
    job::run(py, move |_| {
        let mut report = Report::new("Workbook snapshots");
        for entry in &entries {
            report.add(serde_json::from_str(entry).map_err(|cause| invalid(&cause.to_string()))?);
        }
        report.save(&files).map(|()| report.causes())
    })
}

/// The snapshots in `folder` itself. What lies below it may belong to another plugin.
#[pyfunction]
pub(crate) fn snapshots_in(py: Python<'_>, folder: PathBuf) -> PyResult<Vec<PathBuf>> {
    job::run(py, move |_| {
        let mut files = Snapshot::all_in(&folder)?;
        files.retain(|file| file.parent() == Some(&folder));
        Ok(files)
    })
}
