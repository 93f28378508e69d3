//! A folder of snapshot tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::case::{CaseReport, CaseStatus};
use super::snapshot::Snapshot;
use crate::engine::Games;
use crate::engine::game_files::{Holds, Match, Seat};
use crate::jobs::diff::Diff;
use crate::jobs::files::{extension, files_below, is_within, name_within, place_in_set, resolved};
use crate::jobs::input::Input;
use crate::jobs::open::{Kind, Opened, is_comparable, is_only_bytes};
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
#[derive(Clone)]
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
    /// Has the options of every case's snapshot.
    template: Snapshot<'a>,
    drawings: Option<PathBuf>,
}

#[derive(Clone)]
struct Case {
    /// The source's path below the suite's folder, without the extension.
    name: String,
    /// The script, or a program's output.
    source: PathBuf,
    snapshot: PathBuf,
    /// If the source has several games: all of them, and which one this is.
    game: Option<(Arc<dyn Match>, Seat)>,
}

impl<'a> SnapshotSuite<'a> {
    /// The cases in and below a folder, or the case of one script.
    pub fn find(games: &'a Games, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (files, folder) = (files_below(path)?, folder_of_cases(path));
        let case = |script: &PathBuf| Case {
            name: name_within(folder, &script.with_extension("")),
            source: script.clone(),
            snapshot: script.with_extension("xlsx"),
            game: None,
        };
        let cases = files.iter().filter(|file| extension(file) == "txt").map(case).collect();
        let is_snapshot =
            |file: &PathBuf| extension(file) == "xlsx" && place_in_set(file).is_none();
        Self::new(games, cases, files.into_iter().filter(is_snapshot).collect())
    }

    /// A case for each workbook, JSON Lines file or file of a game's own in and below the folder
    /// `outputs`, or for that one file. Each is held to the [`Snapshot`] of its name in `snapshots`.
    /// A match has a case for each game, such as `NAME-round1-player2`.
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
        let (snapshots, outputs) = (snapshots.as_ref(), outputs.as_ref());
        if snapshots.is_file() {
            return Err(Error::in_file(
                snapshots,
                "this is a file; name the folder of the snapshots",
            ));
        }
        let (holds_snapshots, holds_outputs) =
            (is_within(snapshots, outputs), is_within(outputs, snapshots));
        if holds_snapshots && holds_outputs {
            return Err(Error::in_file(
                outputs,
                "the outputs and their snapshots need a folder each",
            ));
        }
        let mut cases = Vec::new();
        for source in files_below(outputs)? {
            // A later volume counts with its first.
            if is_comparable(&source, games)
                && !(holds_snapshots && is_within(&source, snapshots))
                && place_in_set(&source).is_none()
            {
                cases.extend(cases_of(&source, folder_of_cases(outputs), snapshots, games));
            }
        }
        if let Some(case) =
            cases.iter().find(|case| holds_outputs && is_within(&case.snapshot, outputs))
        {
            let snapshot = case.snapshot.display();
            let cause = format!(
                "its snapshot, {snapshot}, would lie among the outputs; give the snapshots a folder of their own"
            );
            return Err(Error::in_file(&case.source, cause));
        }
        let mut found = if snapshots.exists() && outputs.is_dir() {
            Snapshot::all_in(snapshots)?
        } else {
            Vec::new()
        };
        found.retain(|file| !(holds_outputs && is_within(file, outputs)));
        Ok(Self { outputs: Some(outputs.into()), ..Self::new(games, cases, found)? })
    }

    fn new(games: &'a Games, cases: Vec<Case>, mut orphans: Vec<PathBuf>) -> Result<Self> {
        // Windows and macOS take names that differ only in their capitals for the same.
        let mut names = BTreeMap::new();
        for Case { name, source, .. } in &cases {
            if let Some(other) = names.insert(name.to_lowercase(), source) {
                let [other, source] = [other.display(), source.display()];
                return Err(Error::invalid(format!(
                    "{other} and {source} would share the snapshot {name}.xlsx; rename one of them"
                )));
            }
        }
        let snapshots: BTreeSet<&PathBuf> = cases.iter().map(|case| &case.snapshot).collect();
        let sources: BTreeSet<&PathBuf> = cases.iter().map(|case| &case.source).collect();
        orphans.retain(|workbook| !snapshots.contains(workbook));
        let mut uses = BTreeMap::new();
        for file in sources.into_iter().chain(snapshots) {
            *uses.entry(resolved(file)).or_default() += 1;
        }
        let template = Snapshot::new(games, "");
        Ok(Self {
            games,
            cases,
            orphans,
            uses,
            outputs: None,
            is_filtered: false,
            template,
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
        self.template = self.template.accept();
        self
    }

    /// Whether to replace a workbook that may hold someone's work: one beside a script that is no
    /// game of ours, or one in the place of a drawing that another program saved last.
    pub fn force(mut self, force: bool) -> Self {
        self.template = self.template.force(force);
        self
    }

    /// Gives the accepted snapshots this layout, `sheets` or `player`. Otherwise each has its
    /// script's, or else the old snapshot's.
    pub fn layout(mut self, layout: &str) -> Self {
        self.template = self.template.layout(layout);
        self
    }

    /// Compares outputs with these options. Otherwise every [`Aspect`](crate::Aspect) counts.
    pub fn diff(mut self, diff: Diff) -> Self {
        self.template = self.template.diff(diff);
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
        if self.outputs.as_ref().is_some_and(|outputs| is_within(folder, outputs)) {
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
                has_failed_expectation: false,
            })
        }))
    }

    fn run_case(&self, case: &Case) -> CaseReport {
        let mut snapshot = self.template.clone();
        snapshot.path.clone_from(&case.snapshot);
        snapshot.drawing = self.drawings.as_ref().map(|folder| drawing_of(case, folder));
        let name = case.name.clone();
        match self.output_of(case) {
            Ok(output) => CaseReport { name, ..snapshot.check(output) },
            Err(error) => CaseReport {
                name,
                source: case.source.clone(),
                snapshot: snapshot.path,
                status: CaseStatus::Broken(error),
                has_failed_expectation: false,
            },
        }
    }

    fn output_of(&self, case: &Case) -> Result<Input> {
        if self.template.accepts && self.uses.get(&resolved(&case.snapshot)) > Some(&1) {
            let cause = "a link makes this snapshot another of the suite's files too, so it can't be accepted";
            return Err(Error::in_file(&case.snapshot, cause));
        }
        let Some((games, seat)) = &case.game else { return Ok((&case.source).into()) };
        let reader = Reader::new(self.games).round(seat.round).player(&seat.place.to_string());
        let file = Opened { name: case.source.clone(), kind: Kind::Match(Arc::clone(games)) };
        Ok(Input::recording(&case.source, reader.read_opened(file)?))
    }
}

impl fmt::Debug for SnapshotSuite<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cases.iter().map(|case| &case.name)).finish()
    }
}

/// The folder that cases are named from, if `path` is where they are looked for.
fn folder_of_cases(path: &Path) -> &Path {
    if path.is_dir() { path } else { path.parent().unwrap_or(path) }
}

/// A case for each game of a match. Any other output is one case, as is a match that can't be read.
fn cases_of(source: &Path, outputs: &Path, snapshots: &Path, games: &Games) -> Vec<Case> {
    let case = |suffix: String, game| {
        let mut stem =
            source.strip_prefix(outputs).unwrap_or(source).with_extension("").into_os_string();
        stem.push(suffix);
        // So `sales.csv` may lie beside `sales.xlsx`.
        let name = name_within(
            outputs,
            &if is_only_bytes(source) { source.into() } else { outputs.join(&stem) },
        );
        stem.push(".xlsx");
        let snapshot = Snapshot::new(games, snapshots.join(stem)).existing_file_for(&source.into());
        Case { name, source: source.into(), snapshot, game }
    };
    let may_be_match = games.formats().any(|format| {
        matches!(format.holds, Holds::Match(_)) && format.extensions.contains(&&*extension(source))
    });
    if may_be_match
        && let Ok(Opened { kind: Kind::Match(file), .. }) = Opened::of(&source.into(), games)
    {
        let seats = file.seats();
        let has_several = seats.len() > 1;
        let suffix = |seat: &Seat| {
            if has_several {
                format!("-round{}-player{}", seat.round, seat.place)
            } else {
                String::new()
            }
        };
        return seats
            .into_iter()
            .map(|seat| case(suffix(&seat), Some((Arc::clone(&file), seat))))
            .collect();
    }
    vec![case(String::new(), None)]
}

fn drawing_of(case: &Case, folder: &Path) -> PathBuf {
    folder.join(format!("{}.diff.xlsx", case.name))
}
