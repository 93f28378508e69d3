//! Holding what any program made to one workbook. A script is an output that is played first.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case::{CaseReport, CaseStatus};
use crate::compare::verdict::Verdict;
use crate::engine::Games;
use crate::formats::workbook::read::Book;
use crate::formats::workbook::seal::is_as_written;
use crate::formats::workbook::write::VolumeWriter;
use crate::jobs::diff::{Diff, bytes_of, compare_bytes};
use crate::jobs::files::{
    PendingFiles, Replaces, Staged, check_target, extension, files_below, place_in_set, write_file,
};
use crate::jobs::input::{Input, Store};
use crate::jobs::open::{Kind, Opened, WORKBOOK_FILES, is_only_bytes};
use crate::jobs::output::{Format, Output};
use crate::jobs::reader::Reader;
use crate::jobs::verify::hold_to;
use crate::model::appearance::Appearance;
use crate::model::error::{Error, InFile, Result};
use crate::model::limits::SHEETS_PER_VOLUME;
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::report::workbook::{self, is_drawing};
use crate::script::Setup;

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
    reader: Reader<'a>,
    pub(super) path: PathBuf,
    diff: Diff,
    pub(super) accepts: bool,
    force: bool,
    layout: Option<String>,
    pub(super) drawing: Option<PathBuf>,
}

/// An output that has been read, once for all the steps.
enum Made {
    /// The game of a script, which says what is right.
    Played(Box<Recording>),
    /// A workbook, or the frames of any other file.
    File(Opened),
    /// A spreadsheet file whose cells can't be read.
    Bytes(Arc<[u8]>),
}

impl<'a> Snapshot<'a> {
    /// The snapshot at `path`, an .xlsx file that need not exist yet. A workbook is kept as it
    /// is, so the snapshot of an .ods or .xlsm file gets that extension.
    pub fn new(games: &'a Games, path: impl AsRef<Path>) -> Self {
        let (reader, path) = (Reader::new(games), path.as_ref().into());
        Self {
            reader,
            path,
            diff: Diff::new(),
            accepts: false,
            force: false,
            layout: None,
            drawing: None,
        }
    }

    /// The files in and below `folder` that may be snapshots, to find those that no test uses.
    pub fn all_in(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let mut files = files_below(folder.as_ref())?;
        files.retain(|file| {
            is_kept_as_it_is(file) && place_in_set(file).is_none() && !is_own_drawing(file)
        });
        Ok(files)
    }

    /// Compares with these options. Otherwise every [`Aspect`](crate::Aspect) counts.
    pub fn diff(self, diff: Diff) -> Self {
        Self { diff, ..self }
    }

    /// Makes [`Self::check`] write the snapshot, and its folder, if it is missing or differs.
    pub fn accept(self) -> Self {
        Self { accepts: true, ..self }
    }

    /// Gives an accepted game this layout, `sheets` or `player`. Otherwise it has its script's, or
    /// else the old snapshot's. Frames that are too many for one file get the player layout.
    pub fn layout(self, layout: &str) -> Self {
        Self { layout: Some(layout.into()), ..self }
    }

    /// If the check fails, also writes the workbook of [`Diff::output`] to `path`. Otherwise it
    /// removes the one that an earlier check left there.
    pub fn draw_failure(self, path: impl AsRef<Path>) -> Self {
        Self { drawing: Some(path.as_ref().into()), ..self }
    }

    /// Whether to replace a workbook that may hold someone's work: one beside a script that is no
    /// game of ours, or one in the place of the drawing that another program saved last.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Tells `progress` how the reading and writing of a game go.
    pub fn progress(mut self, progress: &'a dyn Progress) -> Self {
        self.reader = self.reader.progress(progress);
        self
    }

    /// Compares the snapshot with `output`: any workbook, a script, or anything else that holds frames.
    pub fn check(&self, output: impl Into<Input>) -> CaseReport {
        let output = output.into();
        let mut report = CaseReport {
            name: self.path.file_stem().unwrap_or_default().to_string_lossy().into(),
            source: output.name.clone(),
            snapshot: self.existing_file_for(&output),
            status: CaseStatus::Missing,
            has_failed_expectation: false,
        };
        // An output that can't be read is never accepted.
        let status =
            self.read(&output).and_then(|made| self.status_of(&output, &made, &mut report));
        report.status = status.unwrap_or_else(CaseStatus::Broken);
        let is_stale = |drawing: &&PathBuf| is_drawing(drawing) && is_as_written(drawing);
        if !matches!(report.status, CaseStatus::Failed(_))
            && let Some(drawing) = self.drawing.as_ref().filter(is_stale)
        {
            let _ = fs::remove_file(drawing);
        }
        report
    }

    /// Compares, and then accepts or draws if that is asked for.
    fn status_of(
        &self,
        output: &Input,
        made: &Made,
        report: &mut CaseReport,
    ) -> Result<CaseStatus> {
        let failed_expectations = match made {
            Made::Played(game) => game.failed_expectations.len() as u64,
            _ => 0,
        };
        report.has_failed_expectation = failed_expectations > 0;
        let compare_with = |snapshot: &Path| self.compare(&snapshot.into(), made);
        let verdict = report.snapshot.exists().then(|| compare_with(&report.snapshot));
        // Accepting can't mend a failed `expect`.
        let is_right = match &verdict {
            Some(Ok(verdict)) => verdict.difference_count() == failed_expectations,
            _ => false,
        };
        if self.accepts && !is_right {
            report.snapshot = self.new_file_for(output);
            self.write(&report.snapshot, output, made)?;
            if failed_expectations == 0 {
                return Ok(CaseStatus::Accepted);
            }
            return compare_with(&report.snapshot).map(CaseStatus::of);
        }
        let Some(verdict) = verdict.transpose()? else { return Ok(CaseStatus::Missing) };
        if !verdict.passed() {
            self.draw([&report.snapshot, &output.name], &verdict)?;
        }
        Ok(CaseStatus::of(verdict))
    }

    fn read(&self, output: &Input) -> Result<Made> {
        self.diff.check(&[])?;
        if is_only_bytes(&output.name) && is_copied(output) {
            return bytes_of(output).map(Made::Bytes);
        }
        let file = self.reader.open(output)?;
        let name = file.name.clone();
        Ok(match file.kind {
            Kind::Ours(_) | Kind::Playable(_) | Kind::Workbook(_) => Made::File(file),
            Kind::Script(script) => {
                let game = self.reader.play(script)?;
                game.player_fault.clone().map_or(Ok(()), Err)?;
                Made::Played(game.into())
            }
            _ => Made::File(Opened {
                name,
                kind: Kind::Frames(self.reader.read_opened(file)?.into()),
            }),
        })
    }

    fn compare(&self, snapshot: &Input, made: &Made) -> Result<Verdict> {
        let open = || self.reader.open(snapshot);
        match made {
            Made::Played(game) => hold_to(
                Recording::clone(game),
                open()?.into_first_volume()?,
                &self.reader,
                &self.diff.options.ignored,
            ),
            Made::File(file) => {
                self.diff.verdict_on(&self.reader, [open()?, file.clone()], self.drawing.is_some())
            }
            Made::Bytes(bytes) => Ok(compare_bytes(&bytes_of(snapshot)?, bytes)),
        }
    }

    fn draw(&self, files: [&Path; 2], verdict: &Verdict) -> Result<()> {
        let Some(path) = &self.drawing else { return Ok(()) };
        let (workbook, replaces) =
            (workbook::write(files, verdict)?, Replaces::NobodysWork.unless_forced(self.force));
        self.reader.progress.step(0)?;
        prepare(path, replaces, &files)?;
        write_file(path, replaces, &workbook)
    }

    fn write(&self, snapshot: &Path, output: &Input, made: &Made) -> Result<()> {
        let sources: Vec<&Path> = output.path().into_iter().collect();
        let bytes = match made {
            Made::Played(game) => {
                let is_beside =
                    output.path().is_some_and(|script| script.with_extension("xlsx") == snapshot);
                let replaces = if is_beside {
                    Replaces::OurGame.unless_forced(self.force)
                } else {
                    Replaces::Anything
                };
                prepare(snapshot, replaces, &sources)?;
                let appearance =
                    self.asked_appearance()?.or(game.appearance).or(appearance_of(snapshot));
                let mut files = Output::new()
                    .file_as(snapshot, Format::Workbook)
                    .progress(self.reader.progress);
                (files.replaces, files.appearance) = (replaces, appearance);
                return files.protect(&output.name).save(game).map(drop);
            }
            Made::Bytes(bytes) => Arc::clone(bytes),
            Made::File(file) => self.as_one_workbook(file, snapshot).in_file(&output.name)?,
        };
        if let Some(first) = self
            .compare(&Input::bytes(&output.name, Arc::clone(&bytes)), made)?
            .differences()
            .first()
        {
            let cause = format!("it can't be accepted, as no snapshot would match it: {first}");
            return Err(Error::in_file(&output.name, cause));
        }
        self.reader.progress.step(0)?;
        prepare(snapshot, Replaces::Anything, &sources)?;
        let set = PendingFiles::volumes(
            vec![Staged::of_bytes(snapshot, &bytes)?],
            snapshot.into(),
            &sources,
        );
        PendingFiles::commit_all(vec![set], Replaces::Anything)
    }

    /// An output as a single file: as it is, if it is one workbook already.
    fn as_one_workbook(&self, file: &Opened, snapshot: &Path) -> Result<Arc<[u8]>> {
        match &file.kind {
            Kind::Workbook(workbook) => return Ok(Arc::clone(&workbook.bytes)),
            Kind::Ours(book) | Kind::Playable(book)
                if book.manifest.volumes == 1 && self.layout.is_none() =>
            {
                return Ok(Arc::clone(&book.workbook.bytes));
            }
            _ => {}
        }
        let game = self.reader.read_opened(file.clone())?;
        let mut appearance = self.asked_appearance()?;
        if appearance.frame_sheets.is_some() {
            appearance.max_sheets = Some(SHEETS_PER_VOLUME as usize);
        } else if appearance_of(snapshot).frame_sheets == Some(false)
            || VolumeWriter::needs_several(&game)
        {
            appearance.frame_sheets = Some(false);
        }
        let (mut output, mut bytes) = (Output::new().progress(self.reader.progress), Vec::new());
        output.appearance = appearance;
        output.write(&game, Format::Workbook, &mut bytes).map(|()| bytes.into())
    }

    fn asked_appearance(&self) -> Result<Appearance> {
        let mut settings = Setup::default();
        if let Some(layout) = &self.layout {
            settings.set("layout", layout);
        }
        Appearance::read(&settings)
    }

    /// The file that `output` is compared with. That may be an .xlsx file for an output of another type.
    pub(super) fn existing_file_for(&self, output: &Input) -> PathBuf {
        let own = self.new_file_for(output);
        if self.path.exists() && !own.exists() && !is_only_bytes(&own) {
            self.path.clone()
        } else {
            own
        }
    }

    fn new_file_for(&self, output: &Input) -> PathBuf {
        if is_copied(output) {
            self.path.with_extension(extension(&output.name))
        } else {
            self.path.clone()
        }
    }
}

fn is_kept_as_it_is(file: &Path) -> bool {
    WORKBOOK_FILES.contains(&&*extension(file)) || is_only_bytes(file)
}

fn is_copied(output: &Input) -> bool {
    is_kept_as_it_is(&output.name) && !matches!(output.store, Store::Recording(_))
}

/// Whether it is what [`Snapshot::draw_failure`] writes. Only a file with such a name is opened.
fn is_own_drawing(file: &Path) -> bool {
    file.to_string_lossy().ends_with(".diff.xlsx") && is_drawing(file)
}

/// How the old snapshot looks, if there is one and it is a game.
fn appearance_of(snapshot: &Path) -> Appearance {
    Book::open(snapshot).map(|old| old.manifest.appearance()).unwrap_or_default()
}

/// Makes the folder of `target`, and refuses a target that is one of the `sources`.
fn prepare(target: &Path, replaces: Replaces, sources: &[&Path]) -> Result<()> {
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder).in_file(folder)?;
    }
    check_target(target, replaces, sources)
}
