//! Comparing two files, or two folders of them.

mod folders;
mod recordings;
mod report;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use folders::FolderVerdict;
pub(crate) use folders::compare_bytes;
use recordings::{Side, diff_sides};
pub(crate) use report::is_drawing;

use super::diff_games::diff_books;
use super::files::{Replaces, check_report_target, write_file};
use super::input::Input;
use super::reader::Reader;
use crate::compare::aspect::{Aspect, Aspects};
use crate::compare::tables::{self, Ignore, Options};
use crate::compare::verdict::Verdict;
use crate::engine::Games;
use crate::formats::workbook::read::Opened;
use crate::model::difference::OLD_NEW;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::progress::{Progress, Quiet};
use crate::model::recording::Recording;
use crate::sheet::Workbook;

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
/// Two games are compared by their boards and figures, whatever the options. A game may also be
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
    options: Options,
    output: Option<PathBuf>,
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

    /// Also leaves out a sheet, such as `Log`, or cells of one, such as `Sales!A1` or `Sales!C:D`.
    /// In a sheet's name, `*` stands for any text. An address is one in the old workbook, and
    /// follows its cell.
    pub fn ignore(mut self, place: impl Into<String>) -> Self {
        self.options.ignored.push(Ignore(place.into()));
        self
    }

    /// Takes two numbers as equal if they are at most this far apart.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.options.tolerance = tolerance;
        self
    }

    /// Plays a file that is a script with these games, in place of the built-in ones.
    pub fn games(mut self, games: &Games) -> Self {
        self.games = Some(games.clone());
        self
    }

    /// Also writes a workbook to `path` that lists the differences and draws them side by side.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Self {
        self.output = Some(path.into());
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
        let inputs = [old.into(), new.into()];
        self.check(&inputs.iter().filter_map(Input::path).collect::<Vec<_>>())?;
        let verdict = self.verdict_on(&inputs, self.output.is_some())?;
        self.write_output(|| report::write(inputs.each_ref().map(Input::name), &verdict))?;
        Ok(verdict)
    }

    /// Compares two files, and also returns the bytes of the workbook that [`Self::output`] writes.
    ///
    /// # Errors
    /// As [`Self::compare`].
    pub fn draw(&self, old: impl Into<Input>, new: impl Into<Input>) -> Result<(Verdict, Vec<u8>)> {
        let inputs = [old.into(), new.into()];
        self.check(&inputs.iter().filter_map(Input::path).collect::<Vec<_>>())?;
        let verdict = self.verdict_on(&inputs, true)?;
        let workbook = report::write(inputs.each_ref().map(Input::name), &verdict)?;
        self.write_output(|| Ok(workbook.clone()))?;
        Ok((verdict, workbook))
    }

    /// Refuses options that make no sense, and an output that is one of the `inputs`.
    fn check(&self, inputs: &[&Path]) -> Result<()> {
        let Options { aspects, tolerance, .. } = self.options;
        let refuse = |setting: &str, cause: &str| {
            Err(Error::invalid(cause).at(|place| place.setting = Some(setting.into())))
        };
        if !(0.0..f64::INFINITY).contains(&tolerance) {
            return refuse("tolerance", "give a number of 0 or more, such as 1e-6");
        }
        if aspects.is_empty() {
            return refuse("compare", "name at least one aspect");
        }
        self.output
            .as_ref()
            .map_or(Ok(()), |path| check_report_target(path, self.replaces(), inputs))
    }

    fn replaces(&self) -> Replaces {
        Replaces::NobodysWork.unless_forced(self.force)
    }

    fn write_output(&self, workbook: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let workbook = workbook()?;
        <dyn Progress>::step(&*self.progress.0, 0)?;
        write_file(path, self.replaces(), &workbook)
    }

    fn verdict_on(&self, [old, new]: &[Input; 2], is_drawn: bool) -> Result<Verdict> {
        let empty = |unit| Verdict::new(OLD_NEW, unit).drawn_if(is_drawn);
        let (old, new) = rayon::join(|| self.open(old), || self.open(new));
        match (old?, new?) {
            (File::Workbook(Opened::Ours(old)), File::Workbook(Opened::Ours(new))) => {
                diff_books(*old, *new, empty("frame"))
            }
            (File::Workbook(old), File::Workbook(new)) => {
                self.compare_tables([old.into_xlsx(), new.into_xlsx()], empty("sheet"))
            }
            (old, new) => diff_sides([old.into_side()?, new.into_side()?], empty("frame")),
        }
    }

    /// A workbook is known by its content, since version control may hand it over under any name.
    fn open(&self, input: &Input) -> Result<File> {
        if let Some(recording) = input.as_recording() {
            return Ok(File::Frames(Box::new(recording.clone())));
        }
        match input.workbook() {
            Ok(workbook) => Opened::of(workbook).map(File::Workbook),
            Err(error) => {
                let games = self.games.clone().unwrap_or_else(Games::built_in);
                match Reader::new(&games).read(input.clone()) {
                    Err(other)
                        if other.kind() == ErrorKind::Unsupported
                            && error.kind() == ErrorKind::Io =>
                    {
                        Err(error)
                    }
                    read => read.map(|recording| File::Frames(Box::new(recording))),
                }
            }
        }
    }

    /// The two types of file store formats and layout too differently to compare those.
    fn compare_tables(&self, books: [Workbook; 2], empty: Verdict) -> Result<Verdict> {
        let (path, types) =
            (books[1].path().to_owned(), books.each_ref().map(Workbook::is_open_document));
        let available = if types[0] == types[1] {
            Aspects::all()
        } else {
            Aspects::from(Aspect::Values) | Aspect::Fills | Aspect::Formulas
        };
        let mut verdict = tables::compare(books, &self.options, available, empty)?;
        if types == [true; 2]
            && !(self.options.aspects & (Aspects::from(Aspect::Formats) | Aspect::Layout))
                .is_empty()
        {
            verdict.remarks.push("Not checked in .ods files: validations, rotation and the details of number formats".into());
        }
        let left_out = self.options.aspects.without(available);
        if left_out.is_empty() {
            return Ok(verdict);
        }
        let names: Vec<_> = left_out.iter().map(|aspect| aspect.to_string()).collect();
        let cause = format!(
            "{} can't be compared between an .ods file and an .xlsx file",
            names.join(" and ")
        );
        if verdict.passed() {
            let error = Error::in_file(&path, Error::of(ErrorKind::Unsupported, cause));
            return Err(error.advising(
                "nothing else differs, as {} values,fills,formulas shows",
                &["compare"],
            ));
        }
        verdict.remarks.push(format!("Not checked: {cause}"));
        Ok(verdict)
    }
}

enum File {
    Workbook(Opened),
    Frames(Box<Recording>),
}

impl File {
    fn into_side(self) -> Result<Side> {
        match self {
            Self::Frames(recording) => Ok((*recording).into()),
            Self::Workbook(Opened::Ours(book)) => Ok((*book).into()),
            Self::Workbook(Opened::Other(workbook)) => {
                let cause = "this is an ordinary workbook, and the other file is a game";
                let error = Error::in_file(workbook.path(), cause);
                Err(error.advising("to read its sheets as frames, give {}", &["game", "area"]))
            }
        }
    }
}
