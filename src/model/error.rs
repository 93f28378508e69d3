//! The one error type.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::address::Address;

/// Why a job could not be done. It displays in words that name the cause and the place, and a
/// program can match on its [`kind`](Self::kind) and read its [`place`](Self::place).
///
/// ```
/// use cellreplay::{ErrorKind, Games};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("game.xlsx");
/// let error = Games::built_in().simulate("game: tetris\nleft rotaet", path).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// assert_eq!((error.place().line, error.place().column), (Some(2), Some(6)));
/// assert_eq!(error.message(), "unknown input `rotaet`; did you mean `rotate`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    place: Place,
    message: String,
    /// The faulty line of text, with the place marked under it.
    excerpt: Option<String>,
    advice: Option<Advice>,
}

/// How to avoid an error. The settings are kept apart, as each caller spells them in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Advice {
    template: &'static str,
    settings: &'static [&'static str],
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read or write a file, or start a program.
    Io,
    /// A script, a setting, a frame or another argument is wrong.
    Invalid,
    /// A file is broken or cut short.
    Damaged,
    /// A file may be sound, but this release can't read its kind, version or options.
    Unsupported,
    /// The game or its rules are not among the [`Games`](crate::Games) at hand.
    UnknownGame,
    /// The job passes one of the stated limits.
    Limit,
    /// The referee has no verdict, as the pictures prove neither a legal game nor an illegal one.
    Undecided,
    /// A player or a bot failed.
    Player,
    /// An `expect` in a script does not hold.
    Expectation,
    /// A [`Game`](crate::Game) does not keep to its contract.
    FaultyGame,
    /// The caller's [`Progress`](crate::Progress) asked to stop.
    Cancelled,
    /// An error made with [`Error::new`].
    Other,
}

/// Where an error is, as far as that is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file, or the name of text or bytes that were given in its place.
    pub file: Option<PathBuf>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The cell on that sheet.
    pub cell: Option<Address>,
    /// The line of a text, from 1.
    pub line: Option<usize>,
    /// The character in that line, from 1.
    pub column: Option<usize>,
    /// The seed of the game, among the many that an [`Arena`](crate::Arena) plays.
    pub seed: Option<u64>,
    /// The frame of a game.
    pub frame: Option<u32>,
    /// The name of a setting that the caller gave, and that is in no file.
    pub setting: Option<String>,
}

impl Error {
    /// An error that displays as `message`, of kind [`ErrorKind::Other`].
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::Other,
            place: Place::default(),
            message: message.into(),
            excerpt: None,
            advice: None,
        }))
    }

    /// Gives the error another kind.
    #[must_use]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Places the error at a line of a text, and at a character in that line. Both count from 1.
    #[must_use]
    pub fn at_line(self, line: usize, column: usize) -> Self {
        self.at(|place| (place.line, place.column) = (Some(line), Some(column)))
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where it went wrong.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The cause in words, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The error as it displays, but with each setting that it names spelled by `spell`. A
    /// program with its own flags or arguments for the settings can name those.
    pub fn to_string_with(&self, spell: impl Fn(&str) -> String) -> String {
        let Details { place, message, excerpt, advice, .. } = &*self.0;
        let (headline, further_lines) =
            message.split_at(message.find('\n').unwrap_or(message.len()));
        let mut text = place.prefix(&spell) + headline;
        if let Some(Advice { template, settings }) = advice {
            let settings: Vec<String> = settings.iter().map(|name| spell(name)).collect();
            let advice = if template.matches("{}").count() == settings.len() {
                settings
                    .iter()
                    .fold((*template).into(), |text: String, name| text.replacen("{}", name, 1))
            } else {
                template.replace("{}", &settings.join(" or "))
            };
            text += &format!("; {advice}");
        }
        if let Some(excerpt) = excerpt {
            text += &format!("\n{excerpt}");
        }
        text + further_lines
    }

    pub(crate) fn of(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::new(message).with_kind(kind)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Limit, message)
    }

    /// Names the file, unless the cause names one already.
    pub(crate) fn in_file(path: &Path, cause: impl Cause) -> Self {
        let mut error = cause.into_error();
        error.0.place.file.get_or_insert_with(|| path.into());
        error
    }

    /// Adds to what is known of the place, as in `error.at(|place| place.cell = Some(cell))`.
    pub(crate) fn at(mut self, locate: impl FnOnce(&mut Place)) -> Self {
        locate(&mut self.0.place);
        self
    }

    /// Names the part of a workbook's zip file.
    pub(crate) fn in_part(mut self, part: &str) -> Self {
        self.0.message += &format!(", in {}", super::wording::shortened(part, 100));
        self
    }

    pub(crate) fn in_frame(self, frame: u32) -> Self {
        self.at(|place| place.frame = Some(frame))
    }

    pub(crate) fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Ends the message with advice. `template` has a `{}` for each of the `settings`, or one for
    /// any of them.
    pub(crate) fn advising(
        mut self,
        template: &'static str,
        settings: &'static [&'static str],
    ) -> Self {
        self.0.advice = Some(Advice { template, settings });
        self
    }
}

impl Place {
    /// Each part that is known, with a colon and a space after it.
    fn prefix(&self, spell_setting: impl Fn(&str) -> String) -> String {
        let Self { file, sheet, cell, line, column, seed, frame, setting } = self;
        let mut parts: Vec<String> = Vec::new();
        let file = file.as_ref().map(|file| file.display().to_string());
        if let Some(line) = line {
            let sheet = sheet.as_ref().map(|sheet| format!("[{sheet}]")).unwrap_or_default();
            let column = column.map(|column| format!(":{column}")).unwrap_or_default();
            parts.push(format!("{}{sheet}:{line}{column}", file.unwrap_or_default()));
        } else {
            parts.extend(file);
            parts.extend(sheet.as_ref().map(|sheet| format!("sheet `{sheet}`")));
        }
        parts.extend(cell.map(|cell| cell.to_string()));
        parts.extend(match (seed, frame) {
            (Some(seed), Some(frame)) => Some(format!("seed {seed}, frame {frame}")),
            (Some(seed), None) => Some(format!("seed {seed}")),
            (None, frame) => frame.map(|frame| format!("frame {frame}")),
        });
        parts.extend(setting.as_deref().map(spell_setting));
        parts.into_iter().map(|part| part + ": ").collect()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string_with(|setting| format!("`{setting}`")))
    }
}

impl std::error::Error for Error {}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// Refuses, as [`ErrorKind::Invalid`], what does not hold.
pub(crate) fn require(holds: bool, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(message())) }
}

/// What an [`Error`] can be made from. Plain words are of kind [`ErrorKind::Invalid`].
pub(crate) trait Cause {
    fn into_error(self) -> Error;
}

impl Cause for Error {
    fn into_error(self) -> Error {
        self
    }
}

impl Cause for io::Error {
    /// One of our errors that passed through a reader or a writer comes out as it went in.
    fn into_error(self) -> Error {
        self.downcast().unwrap_or_else(|cause| Error::of(ErrorKind::Io, cause.to_string()))
    }
}

impl Cause for String {
    fn into_error(self) -> Error {
        Error::invalid(self)
    }
}

impl Cause for &str {
    fn into_error(self) -> Error {
        Error::invalid(self)
    }
}

/// Names the file that a failure is about.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Cause> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::in_file(path, cause))
    }
}
