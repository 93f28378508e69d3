//! Holding what any program made to one workbook.

use std::fs;
use std::path::{Path, PathBuf};

use super::case::{CaseReport, CaseStatus};

use crate::compare::Verdict;
use crate::engine::Games;
use crate::formats::workbook::read::{Book, Opened};
use crate::formats::workbook::seal::is_as_written;
use crate::jobs::diff::{Diff, compare_bytes, is_drawing};
use crate::jobs::files::{
    PendingFiles, Replaces, Staged, check_target, extension, files_below, one_workbook,
    place_in_set, write_file,
};
use crate::jobs::input::{Input, OTHER_SPREADSHEET_FILES, WORKBOOK_FILES};
use crate::jobs::reader::Reader;
use crate::model::error::{Error, InFile, Result};
use crate::model::progress::{Progress, Quiet};
use crate::model::recording::Recording;

/// A workbook that a program's output must match: one case of `cellreplay test --from`.
///
/// ```
/// use cellreplay::{CaseStatus, Games, Input, Snapshot};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("lights.xlsx");
/// let lights = |row: &str| {
///     let header = r#"{"game": "lights", "tiles": [{"code": "."}, {"code": "o", "symbol": "o"}]}"#;
///     Input::bytes("lights.jsonl", format!("{header}\n{{\"board\": [\"{row}\"]}}").into_bytes())
/// };
/// let games = Games::built_in();
/// let snapshot = Snapshot::new(&games, &path);
///
/// assert!(matches!(snapshot.clone().accept().check(lights("o.")).status, CaseStatus::Accepted));
/// assert_eq!(snapshot.check(lights("o.")).problem(), None);
/// assert!(snapshot.check(lights("oo")).problem().unwrap().starts_with("Frame 0, C2: "));
/// ```
#[derive(Clone)]
#[must_use = "this only holds options until `check` is called"]
pub struct Snapshot<'a> {
    games: &'a Games,
    path: PathBuf,
    pub(super) options: SnapshotOptions,
    drawing: Option<PathBuf>,
    progress: &'a dyn Progress,
}

/// What all the snapshots of a suite have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct SnapshotOptions {
    pub diff: Diff,
    pub accepts: bool,
    pub force: bool,
    pub layout: Option<String>,
}

impl<'a> Snapshot<'a> {
    /// The snapshot at `path`, an .xlsx file that need not exist yet. A workbook is kept as it
    /// is, so the snapshot of an .ods or .xlsm file gets that extension.
    pub fn new(games: &'a Games, path: impl AsRef<Path>) -> Self {
        let (path, options) = (path.as_ref().into(), SnapshotOptions::default());
        Self { games, path, options, drawing: None, progress: &Quiet }
    }

    /// The files in and below `folder` that may be snapshots, to find those that no test uses.
    pub fn all_in(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let kinds = [WORKBOOK_FILES, OTHER_SPREADSHEET_FILES].concat();
        let mut files = files_below(folder.as_ref())?;
        files.retain(|file| {
            kinds.contains(&&*extension(file)) && place_in_set(file).is_none() && !is_drawing(file)
        });
        Ok(files)
    }

    /// Compares with these options. Otherwise every [`Aspect`](crate::Aspect) counts.
    pub fn diff(mut self, diff: Diff) -> Self {
        self.options.diff = diff;
        self
    }

    /// Makes [`Self::check`] write the snapshot, and its folder, if it is missing or differs.
    pub fn accept(mut self) -> Self {
        self.options.accepts = true;
        self
    }

    /// Gives an accepted game this layout, `sheets` or `player`. Otherwise it has a sheet for each
    /// frame, unless it is too long for one file or the old snapshot had the player layout.
    pub fn layout(mut self, layout: &str) -> Self {
        self.options.layout = Some(layout.into());
        self
    }

    /// If the check fails, also writes the workbook of [`Diff::output`] to `path`. Otherwise it
    /// removes the one that an earlier check left there.
    pub fn draw_failure(self, path: impl AsRef<Path>) -> Self {
        Self { drawing: Some(path.as_ref().into()), ..self }
    }

    /// Whether that drawing replaces a workbook that another program made or saved last.
    pub fn force(mut self, force: bool) -> Self {
        self.options.force = force;
        self
    }

    /// Tells `progress` how the reading and writing of a game go.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Compares the snapshot with `output`: any workbook, or anything else that holds frames.
    pub fn check(&self, output: impl Into<Input>) -> CaseReport {
        let output = output.into();
        let mut snapshot = snapshot_of(&output, &self.path);
        let status = self.read(&output).and_then(|output| match self.compare(&snapshot, &output) {
            Ok(CaseStatus::Passed) => Ok(CaseStatus::Passed),
            _ if self.options.accepts => {
                snapshot = written_snapshot_of(&output, &self.path);
                self.write(&snapshot, &output).map(|()| CaseStatus::Accepted)
            }
            Ok(failed @ CaseStatus::Failed(_)) => self.draw(&snapshot, &output).map(|()| failed),
            other => other,
        });
        if !matches!(status, Ok(CaseStatus::Failed(_))) {
            self.remove_stale_drawing();
        }
        CaseReport {
            name: self.path.file_stem().unwrap_or_default().to_string_lossy().into(),
            source: output.name().into(),
            snapshot,
            status: status.unwrap_or_else(CaseStatus::Broken),
        }
    }

    /// Frames are read once, for all the steps. An output that can't be read is never accepted.
    fn read(&self, output: &Input) -> Result<Input> {
        if output.as_recording().is_some() || is_only_bytes(output) || output.workbook().is_ok() {
            return Ok(output.clone());
        }
        Ok(Input::recording(output.name(), self.game_in(output)?))
    }

    fn game_in(&self, output: &Input) -> Result<Recording> {
        match output.as_recording() {
            Some(game) => Ok(game.clone()),
            None => Reader::new(self.games).progress(self.progress).read(output.clone()),
        }
    }

    fn compare(&self, snapshot: &Path, output: &Input) -> Result<CaseStatus> {
        if !snapshot.exists() {
            return Ok(CaseStatus::Missing);
        }
        self.verdict_on(snapshot.into(), output).map(CaseStatus::of)
    }

    fn verdict_on(&self, snapshot: Input, output: &Input) -> Result<Verdict> {
        if is_only_bytes(output) {
            return compare_bytes(&[snapshot, output.clone()]);
        }
        self.options.diff.compare(snapshot, output.clone())
    }

    fn draw(&self, snapshot: &Path, output: &Input) -> Result<()> {
        let Some(path) = self.drawing.as_ref().filter(|_| !is_only_bytes(output)) else {
            return Ok(());
        };
        let (_, workbook) = self.options.diff.draw(snapshot, output.clone())?;
        self.progress.step(0)?;
        let replaces = Replaces::NobodysWork.unless_forced(self.options.force);
        prepare(path, replaces, &[snapshot, output.name()])?;
        write_file(path, replaces, &workbook)
    }

    /// It would show a failure that is over.
    fn remove_stale_drawing(&self) {
        if let Some(path) =
            self.drawing.as_ref().filter(|path| is_drawing(path) && is_as_written(path))
        {
            let _ = fs::remove_file(path);
        }
    }

    fn write(&self, snapshot: &Path, output: &Input) -> Result<()> {
        let workbook = self.workbook_of(snapshot, output)?;
        let written = Input::bytes(output.name(), workbook.clone());
        let verdict = self.verdict_on(written, output)?;
        if let Some(first) = verdict.differences().first() {
            let cause = format!("it can't be accepted, as no snapshot would match it: {first}");
            return Err(Error::in_file(output.name(), cause));
        }
        self.progress.step(0)?;
        let sources = Vec::from_iter(output.path());
        prepare(snapshot, Replaces::Anything, &sources)?;
        let file = Staged::of_bytes(snapshot, &workbook)?;
        let set = PendingFiles::volumes(vec![file], snapshot.into(), &sources);
        PendingFiles::commit_all(vec![set], Replaces::Anything)
    }

    /// The output as a single file: as it is, if it is one workbook already.
    fn workbook_of(&self, snapshot: &Path, output: &Input) -> Result<Vec<u8>> {
        let layout = self.options.layout.as_deref();
        let is_rewritten = output.as_recording().is_some()
            || !is_only_bytes(output)
                && matches!(Opened::of(output.workbook()?)?,
                Opened::Ours(book) if book.manifest.volumes > 1 || layout.is_some());
        if !is_rewritten {
            return output.content();
        }
        let game = self.game_in(output)?;
        let had_no_sheets = || Book::open(snapshot).is_ok_and(|old| !old.manifest.frame_sheets);
        let layout = layout.or_else(|| had_no_sheets().then_some("player"));
        one_workbook(game, layout, self.progress).in_file(output.name())
    }
}

/// The file that `output` is compared with, if `path` is given for its snapshot.
pub(super) fn snapshot_of(output: &Input, path: &Path) -> PathBuf {
    let written = written_snapshot_of(output, path);
    if path.exists() && !written.exists() && !is_only_bytes(output) { path.into() } else { written }
}

fn written_snapshot_of(output: &Input, path: &Path) -> PathBuf {
    let kind = extension(output.name());
    let is_copied = WORKBOOK_FILES.contains(&&*kind) || is_only_bytes(output);
    if is_copied && output.as_recording().is_none() {
        path.with_extension(kind)
    } else {
        path.into()
    }
}

fn is_only_bytes(output: &Input) -> bool {
    OTHER_SPREADSHEET_FILES.contains(&&*extension(output.name()))
}

/// Makes the folder of `target`, and refuses a target that is one of the `sources`.
fn prepare(target: &Path, replaces: Replaces, sources: &[&Path]) -> Result<()> {
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder).in_file(folder)?;
    }
    check_target(target, replaces, sources)
}
