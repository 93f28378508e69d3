//! Comparing two files.

use std::cell::LazyCell;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::Regex;

use super::compare_games::{Footage, GameOptions, compare_games, compare_pictures};
use super::files::{PendingFiles, Replaces, Staged, extension};
use super::input::{Input, Store};
use super::open::{Kind, Opened};
use super::played::Played;
use super::reader::Reader;
use super::report_files::{REPORT_FILES, check_targets};
use crate::compare::verdict::{Subject, Verdict};
use crate::engine::Games;
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::differences::Differences;
use crate::model::error::{Error, InFile, Result};
use crate::model::limits::UNPACKED_BYTES;
use crate::model::progress::{Progress, Quiet};
use crate::model::source::read_bytes;
use crate::report::entry::ReportEntry;
use crate::report::run::Report;
use crate::report::workbook;
use crate::sheet::Workbook;
use crate::sheet::aspect::Aspect;
use crate::sheet::compare::{self, Ignore, Key, Options, Tolerance};

/// Compares two cellreplay workbooks by their boards and figures, frame by frame, or any other
/// two in every [`Aspect`]. [`Diff`] has the options.
///
/// # Errors
/// If a file, or a later volume of it, can't be read.
pub fn diff(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Verdict> {
    Diff::new().compare(old, new)
}

/// A comparison of two workbooks, with the options of `cellreplay diff`.
///
/// Rows, columns and sheets are aligned, so an insertion, a move or a rename is one difference.
/// Two games are compared by their boards, and the figures that are not ignored. A game may also be
/// in any other file that a [`Reader`] reads, such as JSON Lines.
///
/// ```
/// use cellreplay::{Diff, DifferenceKind};
///
/// let diff = Diff::new().ignore("Sales!A1").tolerance(1e-6);
/// let verdict = diff.compare("examples/reports/old.xlsx", "examples/reports/new.xlsx")?;
///
/// let first = &verdict.differences()[0];
/// assert_eq!((first.kind(), first.sheet()), (DifferenceKind::Inserted, Some("Sales")));
/// assert_eq!(first.message(), "Sales, row 5 is inserted");
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "this only holds options until `compare` is called"]
pub struct Diff {
    pub(super) options: Options,
    /// What is wrong with the first pattern that is no regular expression.
    bad_pattern: Option<regex::Error>,
    pub(crate) outputs: Vec<PathBuf>,
    /// Whether the first volume of a long game stands only for itself, as when git has fetched no other.
    pub(crate) stays_in_volume: bool,
    force: bool,
    games: Option<Games>,
    progress: SharedProgress,
}

#[derive(Clone)]
struct SharedProgress(Arc<dyn Progress + Send>);

impl Default for SharedProgress {
    fn default() -> Self {
        Self(Arc::new(Quiet))
    }
}

impl fmt::Debug for SharedProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Diff {
    /// Compares every aspect, ignores nothing, and has no tolerance.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compares only these aspects.
    pub fn aspects(mut self, aspects: &[Aspect]) -> Self {
        self.options.aspects = aspects.iter().copied().collect();
        self
    }

    /// Leaves these aspects out of those that it would compare so far.
    pub fn skip(mut self, aspects: &[Aspect]) -> Self {
        self.options.aspects = self.options.aspects.without(aspects.iter().copied().collect());
        self
    }

    /// Also leaves out a sheet, such as `Log`, or cells of one, such as `Sales!A1` or `Sales!C:D`.
    /// In a sheet's name, `*` stands for any text. An address is one in the old workbook, and
    /// follows its cell. In a game, this names a figure, such as `score`.
    pub fn ignore(mut self, place: impl Into<String>) -> Self {
        self.options.ignored.push(Ignore(place.into()));
        self
    }

    /// Matches a sheet's rows by what they have in these columns of the old workbook, such as
    /// `Sales!A`, `Sales!A:B` or `*!A`. The order of those rows then makes no difference.
    pub fn key(mut self, columns: impl Into<String>) -> Self {
        self.options.keys.push(Key(columns.into()));
        self
    }

    /// Takes two numbers as equal if they are at most this far apart.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.options.tolerance = Tolerance::Absolute(tolerance);
        self
    }

    /// In place of that, takes them as equal if they are at most this many percent of the larger apart.
    pub fn tolerance_percent(mut self, percent: f64) -> Self {
        self.options.tolerance = Tolerance::Percent(percent);
        self
    }

    /// Leaves what this regular expression matches, such as `\d{4}-\d\d`, out of the names of sheets
    /// and out of the texts in them: cells, headers, footers, comments and titles.
    pub fn ignore_text(mut self, pattern: &str) -> Self {
        match Regex::new(pattern) {
            Ok(pattern) => self.options.ignored_texts.push(pattern),
            Err(error) => self.bad_pattern = self.bad_pattern.or(Some(error)),
        }
        self
    }

    /// Plays a file that is a script with these games, in place of the built-in ones.
    pub fn games(mut self, games: &Games) -> Self {
        self.games = Some(games.clone());
        self
    }

    /// Also writes the differences to `path`, and may be called for several. An .xlsx workbook and an
    /// .html page draw them side by side, and an .md file is the short form.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Self {
        self.outputs.push(path.into());
        self
    }

    /// Whether the [`output`](Self::output) replaces a workbook that another program made or saved
    /// last.
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Lets `progress` cancel the comparison, which then writes no output.
    pub fn progress(mut self, progress: impl Progress + Send + 'static) -> Self {
        self.progress = SharedProgress(Arc::new(progress));
        self
    }

    /// Compares two files, each given as a path or as [`Input::bytes`].
    ///
    /// # Errors
    /// If a file can't be read, an option makes no sense, or the output can't be written.
    pub fn compare(&self, old: impl Into<Input>, new: impl Into<Input>) -> Result<Verdict> {
        let games = self.games.clone().unwrap_or_else(Games::built_in);
        self.compare_with(&Reader::new(&games), old, new)
    }

    /// Compares two files that `reader` reads. If it names a game or a place, other programs'
    /// workbooks are read as pictures of a game. Only the boards are then compared, and the figures
    /// that both sides have. Repeated pictures count as one frame.
    ///
    /// # Errors
    /// As [`Self::compare`], and if such a workbook has no frames.
    pub fn compare_with(
        &self,
        reader: &Reader<'_>,
        old: impl Into<Input>,
        new: impl Into<Input>,
    ) -> Result<Verdict> {
        let (old, new) = (old.into(), new.into());
        self.check(&[old.path(), new.path()].into_iter().flatten().collect::<Vec<_>>())?;
        let verdict = self.verdict_on(reader, open_both(reader, &old, &new)?, self.is_drawn())?;
        let names = [&*old.name, &*new.name];
        let report = || {
            let mut report = Report::new(&title_of(names));
            report.add(ReportEntry::new(
                &new.name.file_name().unwrap_or_default().to_string_lossy(),
                &verdict,
            ));
            report
        };
        self.write_outputs(|| workbook::write(names, &verdict), report)?;
        Ok(verdict)
    }

    /// Refuses options that make no sense, and an output that is one of the `inputs`.
    pub(crate) fn check(&self, inputs: &[&Path]) -> Result<()> {
        let Options { aspects, tolerance, .. } = self.options;
        let refuse = |setting: &str, cause: &str| {
            Err(Error::invalid(cause).at(|place| place.setting = Some(setting.into())))
        };
        let (Tolerance::Absolute(tolerance) | Tolerance::Percent(tolerance)) = tolerance;
        if !(0.0..f64::INFINITY).contains(&tolerance) {
            return refuse("tolerance", "give a number of 0 or more, such as 1e-6");
        }
        if let Some(Key(key)) = self.options.keys.iter().find(|key| key.columns().is_none()) {
            return refuse(
                "key",
                &format!(
                    "`{key}` names no columns; give their letters, as in Sales!A or Sales!A:B"
                ),
            );
        }
        if let Some(error) = &self.bad_pattern {
            return refuse("ignore-text", &error.to_string());
        }
        if aspects.is_empty() {
            return refuse("compare", "name at least one aspect that is not skipped");
        }
        check_targets(&self.outputs, &[&["xlsx"], REPORT_FILES].concat(), self.replaces(), inputs)
    }

    /// Whether an output is a workbook.
    pub(crate) fn is_drawn(&self) -> bool {
        self.outputs.iter().any(|path| extension(path) == "xlsx")
    }

    fn replaces(&self) -> Replaces {
        Replaces::NobodysWork.unless_forced(self.force)
    }

    /// Writes all the outputs or none.
    pub(crate) fn write_outputs(
        &self,
        workbook: impl Fn() -> Result<Vec<u8>>,
        report: impl FnOnce() -> Report,
    ) -> Result<()> {
        let report = LazyCell::new(report);
        let stage = |path: &PathBuf| match &*extension(path) {
            "xlsx" => Staged::of_bytes(path, &workbook()?).map(PendingFiles::from),
            _ => report.stage(path),
        };
        let staged: Vec<_> = self.outputs.iter().map(stage).collect::<Result<_>>()?;
        if staged.is_empty() {
            return Ok(());
        }
        <dyn Progress>::step(&*self.progress.0, 0)?;
        PendingFiles::commit_all(staged, self.replaces())
    }

    /// `are_drawn` says whether a workbook will be made of the verdict.
    pub(crate) fn verdict_on(
        &self,
        reader: &Reader<'_>,
        [old, new]: [Opened; 2],
        are_drawn: bool,
    ) -> Result<Verdict> {
        let other = [&old, &new].into_iter().find(|file| matches!(file.kind, Kind::Workbook(_)));
        let footage = |file: Opened| match file.kind {
            Kind::Ours(book) => Ok(Footage::from(*book)),
            Kind::Playable(book) => Played::of(*book, reader.games).map(Played::into_footage),
            _ => reader.read_opened(file).map(Footage::from),
        };
        let (name, options) =
            (new.name.clone(), GameOptions { ignored: &self.options.ignored, are_drawn });
        match other {
            None => {
                let end_of_volume = |file: &Opened| match &file.kind {
                    Kind::Ours(book)
                        if self.stays_in_volume
                            && book.manifest.volume == 1
                            && book.manifest.volumes > 1 =>
                    {
                        Some(book.manifest.frames.1)
                    }
                    _ => None,
                };
                let last = [&old, &new].into_iter().filter_map(end_of_volume).min();
                let mut sides = [footage(old)?, footage(new)?];
                for side in &mut sides {
                    side.wanted = 0..=last.unwrap_or(u32::MAX);
                }
                let mut verdict =
                    compare_games(sides, Sides::OldNew, options, &Quiet).in_file(&name)?;
                verdict.remarks.extend(
                    last.map(|last| format!("Only this volume was compared, up to frame {last}")),
                );
                Ok(verdict)
            }
            Some(_) if reader.pictures.are_given() => {
                compare_pictures([footage(old)?, footage(new)?], options)
            }
            Some(_) if old.kind.is_workbook() && new.kind.is_workbook() => {
                let (books, mut differences) =
                    ([old.into_workbook()?, new.into_workbook()?], Differences::new(are_drawn));
                let mut found = compare::compare(books, &self.options, &mut differences)?;
                let remarks = std::mem::take(&mut found.remarks);
                Ok(Verdict { remarks, ..Verdict::new(differences, Subject::Sheets(found)) })
            }
            Some(ordinary) => {
                let error = Error::in_file(
                    &ordinary.name,
                    "this is an ordinary workbook, and the other file is a game",
                );
                Err(error.advising("to read its sheets as frames, give {}", &["game", "area"]))
            }
        }
    }
}

pub(crate) fn title_of([old, new]: [&Path; 2]) -> String {
    format!("From {} to {}", old.display(), new.display())
}

pub(crate) fn open_both(reader: &Reader<'_>, old: &Input, new: &Input) -> Result<[Opened; 2]> {
    let open = |input: &Input| match input.path() {
        // Git gives this name for the missing side of an added or deleted file, on Windows too.
        Some(name) if name == Path::new("/dev/null") => {
            Ok(Opened { name: name.into(), kind: Kind::Workbook(Workbook::absent(name).into()) })
        }
        _ => Opened::of(input, reader.games),
    };
    let (old, new) = rayon::join(|| open(old), || open(new));
    Ok([old?, new?])
}

/// The bytes of a file whose cells can't be read.
pub(crate) fn bytes_of(file: &Input) -> Result<Arc<[u8]>> {
    match &file.store {
        Store::Bytes(bytes) => Ok(Arc::clone(bytes)),
        _ => read_bytes(&file.name, |_| UNPACKED_BYTES).map(Into::into),
    }
}

/// The verdict on two such files.
pub(crate) fn compare_bytes(old: &[u8], new: &[u8]) -> Verdict {
    let mut verdict = Verdict::new(Differences::default(), Subject::File {});
    if old == new {
        verdict.remarks.push("Its cells can't be compared, but its bytes are equal".into());
    } else {
        let message =
            "Its bytes differ, and its cells can't be compared; save it as .xlsx to see where";
        verdict.differences.add(Difference::new(DifferenceKind::Bytes, message));
    }
    verdict
}
