//! A folder of snapshot tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::case::{Case, CaseReport, CaseStatus, check_names};
use super::outputs;
use super::snapshot::{Snapshot, SnapshotOptions};
use crate::engine::Games;
use crate::jobs::diff::{Diff, is_drawing};
use crate::jobs::files::{extension, files_below, name_within, place_in_set, resolved};
use crate::jobs::input::Input;
use crate::jobs::reader::Reader;
use crate::model::error::{Error, Result};

/// Enough to keep every thread busy, and few enough that failures don't pile up in memory.
const CASES_PER_THREAD: usize = 8;

/// The snapshot tests in and below a folder. A case is a script, `NAME.txt`, and its snapshot is the
/// workbook `NAME.xlsx` beside it. Or the cases are [another program's outputs](Self::of_outputs).
///
/// ```
/// use cellreplay::{Games, SnapshotSuite};
///
/// let games = Games::built_in();
/// let suite = SnapshotSuite::find(&games, "fixtures/cases")?.filter("tetris-s");
/// assert_eq!(suite.case_count(), 2);
/// for report in suite.run() {
///     assert_eq!(report.problem(), None, "{}", report.name);
/// }
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SnapshotSuite<'a> {
    games: &'a Games,
    cases: Vec<Case>,
    orphans: Vec<PathBuf>,
    /// For each file of all the cases, how many of their paths lead to it.
    uses: BTreeMap<PathBuf, usize>,
    /// Where the sources are, unless they are scripts.
    outputs: Option<PathBuf>,
    is_filtered: bool,
    options: SnapshotOptions,
    drawings: Option<PathBuf>,
}

impl<'a> SnapshotSuite<'a> {
    /// The cases in and below a folder, or the case of one script.
    pub fn find(games: &'a Games, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let files = files_below(path)?;
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let case = |script: &PathBuf| {
            Case::of_script(name_within(folder, &script.with_extension("")), script)
        };
        let cases: Vec<Case> =
            files.iter().filter(|file| extension(file) == "txt").map(case).collect();

        let is_snapshot =
            |file: &PathBuf| extension(file) == "xlsx" && place_in_set(file).is_none();
        Self::new(games, cases, files.into_iter().filter(is_snapshot).collect())
    }

    /// A case for each workbook, JSON Lines file, fumen or replay in and below the folder
    /// `outputs`, or for that one file. Each is held to the [`Snapshot`] of its name in `snapshots`.
    /// A TETR.IO match has a case for each game, such as `NAME-round1-player2`.
    ///
    /// ```
    /// use cellreplay::{Games, SnapshotSuite};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let snapshots = folder.path();
    /// let games = Games::built_in();
    /// let suite = SnapshotSuite::of_outputs(&games, snapshots, "examples/reports")?;
    /// assert!(suite.run().all(|report| report.status.word() == "missing"));
    /// assert!(suite.clone().accept().run().all(|report| report.status.word() == "accepted"));
    /// assert!(suite.run().all(|report| report.status.word() == "passed"));
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a folder can't be listed, both are the same, or two outputs have one name.
    pub fn of_outputs(
        games: &'a Games,
        snapshots: impl AsRef<Path>,
        outputs: impl AsRef<Path>,
    ) -> Result<Self> {
        let (snapshots, folder) = (snapshots.as_ref(), outputs.as_ref());
        let cases = outputs::cases(games, snapshots, folder)?;
        let suite = Self::new(games, cases, outputs::snapshots(snapshots, folder)?)?;
        Ok(Self { outputs: Some(folder.into()), ..suite })
    }

    fn new(games: &'a Games, cases: Vec<Case>, mut orphans: Vec<PathBuf>) -> Result<Self> {
        check_names(&cases)?;
        let snapshots: BTreeSet<&PathBuf> = cases.iter().map(|case| &case.snapshot).collect();
        orphans.retain(|workbook| !snapshots.contains(workbook) && !is_drawing(workbook));
        let options = SnapshotOptions::default();
        let mut uses = BTreeMap::new();
        let sources: BTreeSet<&PathBuf> = cases.iter().map(|case| &case.source).collect();
        for file in sources.into_iter().chain(snapshots) {
            *uses.entry(resolved(file)).or_default() += 1;
        }
        Ok(Self {
            games,
            cases,
            orphans,
            uses,
            outputs: None,
            is_filtered: false,
            options,
            drawings: None,
        })
    }

    /// Keeps only the cases that have `text` in their name.
    pub fn filter(mut self, text: &str) -> Self {
        self.cases.retain(|case| case.name.contains(text));
        self.is_filtered |= !text.is_empty();
        self
    }

    /// Makes [`Self::run`] write each snapshot that is missing or differs.
    pub fn accept(mut self) -> Self {
        self.options.accepts = true;
        self
    }

    /// Whether to replace a workbook that may hold someone's work: one beside a script that is no
    /// game of ours, or one in the place of a drawing that another program saved last.
    pub fn force(mut self, force: bool) -> Self {
        self.options.force = force;
        self
    }

    /// Gives the accepted snapshots this layout, `sheets` or `player`. Otherwise each has its
    /// script's, or else the old snapshot's.
    pub fn layout(mut self, layout: &str) -> Self {
        self.options.layout = Some(layout.into());
        self
    }

    /// Compares outputs with these options. Otherwise every [`Aspect`](crate::Aspect) counts.
    pub fn diff(mut self, diff: Diff) -> Self {
        self.options.diff = diff;
        self
    }

    /// For each output that fails, writes the workbook of [`Diff::output`] to `folder`, as
    /// `NAME.diff.xlsx`.
    ///
    /// # Errors
    /// If the folder is among the outputs, where its files would be cases the next time, or if a
    /// drawing would take the place of a snapshot.
    pub fn draw_failures(self, folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        if self.outputs.as_ref().is_some_and(|outputs| outputs::is_within(folder, outputs)) {
            let cause = "what is written here would be taken for outputs; choose another folder";
            return Err(Error::in_file(folder, cause));
        }
        let mut drawings = self.cases.iter().map(|case| drawing_of(case, folder));
        if let Some(taken) = drawings.find(|drawing| self.uses.contains_key(&resolved(drawing))) {
            return Err(Error::in_file(
                &taken,
                "a drawing would replace this snapshot; choose another folder",
            ));
        }
        Ok(Self { drawings: Some(folder.into()), ..self })
    }

    /// How many cases there are.
    pub fn case_count(&self) -> usize {
        self.cases.len()
    }

    /// Every file that the cases read or write.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.cases.iter().flat_map(|case| [&*case.source, &*case.snapshot])
    }

    /// The workbooks that belong to no case.
    pub fn orphans(&self) -> &[PathBuf] {
        &self.orphans
    }

    /// Runs the cases a few at a time, on all cores, as the reports are taken. They come in the
    /// order of their paths. Unless the suite is filtered, each snapshot that has no output then
    /// fails as an [orphan](CaseStatus::Orphan).
    pub fn run(&self) -> impl Iterator<Item = CaseReport> {
        let batches = self.cases.chunks(CASES_PER_THREAD * rayon::current_num_threads());
        let cases = batches
            .flat_map(|batch| batch.par_iter().map(|case| self.run_case(case)).collect::<Vec<_>>());
        let outputs = self.outputs.iter().filter(|_| !self.is_filtered);
        cases.chain(outputs.flat_map(|outputs| {
            self.orphans.iter().map(|snapshot| CaseReport {
                name: snapshot.display().to_string(),
                source: outputs.clone(),
                snapshot: snapshot.clone(),
                status: CaseStatus::Orphan,
            })
        }))
    }

    fn run_case(&self, case: &Case) -> CaseReport {
        if self.options.accepts && self.uses.get(&resolved(&case.snapshot)) > Some(&1) {
            let cause = "a link makes this snapshot another of the suite's files too, so it can't be accepted";
            return case
                .clone()
                .into_report(CaseStatus::Broken(Error::in_file(&case.snapshot, cause)));
        }
        if self.outputs.is_some() {
            return self.check_output(case);
        }
        let status = if self.options.accepts {
            case.accept(self.games, &self.options)
        } else {
            case.check(self.games)
        };
        case.clone().into_report(status)
    }

    fn check_output(&self, case: &Case) -> CaseReport {
        let mut snapshot = Snapshot::new(self.games, &case.snapshot);
        snapshot.options = self.options.clone();
        if let Some(folder) = &self.drawings {
            snapshot = snapshot.draw_failure(drawing_of(case, folder));
        }
        match self.output_of(case) {
            Ok(output) => CaseReport { name: case.name.clone(), ..snapshot.check(output) },
            Err(error) => case.clone().into_report(CaseStatus::Broken(error)),
        }
    }

    fn output_of(&self, case: &Case) -> Result<Input> {
        let Some((round, place)) = case.game else { return Ok((&case.source).into()) };
        let reader = Reader::new(self.games).round(round).player(&place.to_string());
        Ok(Input::recording(&case.source, reader.read(&case.source)?))
    }
}

fn drawing_of(case: &Case, folder: &Path) -> PathBuf {
    folder.join(format!("{}.diff.xlsx", case.name))
}
