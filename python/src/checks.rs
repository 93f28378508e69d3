//! The calls that end in a verdict.

use std::path::PathBuf;

use cellreplay::{Aspect, CaseStatus, Diff, Games, Input, Snapshot, Steps, Verdict, Verification};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::job;
use crate::recording::{Reading, ScriptSource, Source};

/// A verdict as the commands print it: in words, and as JSON.
type Report = (String, String);

fn report(verdict: &Verdict) -> Report {
    (verdict.to_string(), verdict.to_json().to_string())
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Comparing {
    compare: Vec<String>,
    skip: Vec<String>,
    ignore: Vec<String>,
    tolerance: f64,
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
        let diff = Diff::new().aspects(&aspects).skip(&skipped).tolerance(self.tolerance);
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
) -> PyResult<Report> {
    let [old, new] = [old, new].map(Input::from);
    job::run(py, move |caller| {
        let diff = output
            .into_iter()
            .fold(comparing.diff()?.force(force).progress(caller.clone()), Diff::output);
        Ok(report(&diff.compare(old, new)?))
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
) -> PyResult<Report> {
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
        Ok(report(&verification.check(input)?))
    })
}

fn steps_named(name: &str) -> cellreplay::Result<Steps> {
    match name {
        "input" => Ok(Steps::Input),
        "turn" => Ok(Steps::Turn),
        _ => Err(invalid("`steps` is either \"input\" or \"turn\"")),
    }
}

/// Returns the status in a word, the snapshot's file, and what is wrong, if anything is.
#[pyfunction]
pub(crate) fn check_snapshot(
    py: Python<'_>,
    path: PathBuf,
    output: Source,
    comparing: Comparing,
    accept: bool,
    drawing: Option<PathBuf>,
) -> PyResult<(&'static str, PathBuf, Option<String>)> {
    let output = Input::from(output);
    job::run(py, move |caller| {
        let games = Games::built_in();
        let snapshot = Snapshot::new(&games, path).diff(comparing.diff()?).progress(caller);
        let snapshot = drawing.into_iter().fold(snapshot, Snapshot::draw_failure);
        let report = if accept { snapshot.accept() } else { snapshot }.check(output);
        if let CaseStatus::Broken(error) = report.status {
            return Err(error);
        }
        let problem = report.problem();
        Ok((report.status.word(), report.snapshot, problem))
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
