//! Opening a file: once, and by its content, whatever it is called.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::extension;
use super::input::{Input, Store};
use crate::engine::Games;
use crate::engine::game_files::{Holds, Match, TextFormat};
use crate::formats::json_lines;
use crate::formats::workbook::read::Book;
use crate::model::error::{Error, ErrorKind, InFile, Result};
use crate::model::limits::{JSON_LINES_BYTES, SCRIPT_BYTES, UNPACKED_BYTES};
use crate::model::recording::Recording;
use crate::model::source::{self, Source};
use crate::script::Script;
use crate::sheet::{Workbook, starts_like_a_workbook};

/// The extensions by which workbooks are picked from a folder.
pub(crate) const WORKBOOK_FILES: &[&str] = &["xlsx", "xlsm", "xltx", "xltm", "ods", "ots"];
/// Those of the spreadsheet files that can't be read, and so are compared by their bytes.
pub(crate) const OTHER_SPREADSHEET_FILES: &[&str] =
    &["xls", "xlsb", "xlt", "numbers", "fods", "gnumeric", "csv", "tsv"];
const JSON_LINES_FILES: &[&str] = &["jsonl", "ndjson"];

/// A file that has been read, and whose kind is known. A clone shares its content.
#[derive(Clone)]
pub(crate) struct Opened {
    /// What messages call it.
    pub name: PathBuf,
    pub kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// A workbook that cellreplay wrote, whoever saved it last.
    Ours(Box<Book>),
    /// One of ours that a person plays in.
    Playable(Box<Book>),
    Workbook(Box<Workbook>),
    Script(Script),
    /// These are read when it is known which frames are wanted.
    JsonLines(Arc<Source>),
    Frames(Arc<Recording>),
    Match(Arc<dyn Match>),
}

impl Opened {
    /// The path `-` is standard input. A path that leads nowhere may itself be a text in the format
    /// of one of the `games`.
    pub(crate) fn of(input: &Input, games: &Games) -> Result<Self> {
        let (name, bytes) = match &input.store {
            Store::Recording(game) => {
                return Ok(Self { name: input.name.clone(), kind: Kind::Frames(Arc::clone(game)) });
            }
            Store::Bytes(bytes) => (&*input.name, Arc::clone(bytes)),
            Store::Disk => {
                let text = input.name.to_string_lossy();
                if games.formats().any(|format| (format.recognizes)(&text)) && !input.name.exists()
                {
                    (Path::new("the argument"), text.as_bytes().into())
                } else {
                    let limit = |start: &[u8]| {
                        if starts_like_a_workbook(start) {
                            UNPACKED_BYTES
                        } else {
                            JSON_LINES_BYTES
                        }
                    };
                    (source::name_of(&input.name), source::read_bytes(&input.name, limit)?.into())
                }
            }
        };
        Ok(Self { name: name.into(), kind: Kind::of(name, bytes, games).in_file(name)? })
    }

    /// Refuses any other kind of file.
    pub(crate) fn into_workbook(self) -> Result<Workbook> {
        match self.kind {
            Kind::Ours(book) | Kind::Playable(book) => Ok(book.workbook),
            Kind::Workbook(workbook) => Ok(*workbook),
            _ => Err(Error::in_file(&self.name, Workbook::not_one())),
        }
    }

    /// For a later volume of a long game, the first, which stands for them all.
    pub(crate) fn into_first_volume(self) -> Result<Self> {
        let Kind::Ours(book) = self.kind else { return Ok(self) };
        let first = book.into_first_volume()?;
        Ok(Self { name: first.path().into(), kind: Kind::Ours(first.into()) })
    }
}

impl Kind {
    pub(crate) fn is_workbook(&self) -> bool {
        matches!(self, Self::Ours(_) | Self::Playable(_) | Self::Workbook(_))
    }

    fn of(name: &Path, bytes: Arc<[u8]>, games: &Games) -> Result<Self> {
        if starts_like_a_workbook(&bytes) {
            let mut workbook = Workbook::from_bytes(name, bytes)?;
            return Ok(match Book::of(&mut workbook)? {
                Some(book) if book.manifest.playable => Self::Playable(book.into()),
                Some(book) => Self::Ours(book.into()),
                None => Self::Workbook(workbook.into()),
            });
        }
        if bytes.is_empty() {
            return Err(Error::of(ErrorKind::Unsupported, "the file is empty"));
        }
        source::check_fetched(&bytes)?;
        // The name decides only which reader is to say what is wrong with a file that none knows.
        let extension = extension(name);
        let is_named_as_workbook =
            WORKBOOK_FILES.iter().chain(OTHER_SPREADSHEET_FILES).any(|&known| known == extension);
        let text = Source::from_bytes(name, &bytes, JSON_LINES_BYTES);
        let text =
            text.map_err(|error| if is_named_as_workbook { Workbook::not_one() } else { error })?;

        if let Some(format) = games.formats().find(|format| (format.recognizes)(&text.text)) {
            return Self::in_format(format, &text);
        }
        if json_lines::has_header(&text) {
            return Ok(Self::JsonLines(text));
        }
        let script = source::check_size(name, bytes.len() as u64, SCRIPT_BYTES)
            .and_then(|()| Script::parse(Arc::clone(&text)));
        if script.as_ref().is_ok_and(|script| script.setup.has("game")) {
            return script.map(Self::Script);
        }

        if let Some(format) =
            games.formats().find(|format| format.extensions.contains(&&*extension))
        {
            Self::in_format(format, &text)
        } else if is_named_as_workbook {
            Err(Workbook::not_one())
        } else if JSON_LINES_FILES.contains(&&*extension)
            || text.text.trim_start().starts_with(['{', '['])
        {
            Ok(Self::JsonLines(text))
        } else {
            script.map(Self::Script)
        }
    }

    fn in_format(format: TextFormat, source: &Source) -> Result<Self> {
        source::check_size(Path::new(&source.name), source.text.len() as u64, SCRIPT_BYTES)?;
        match format.holds {
            Holds::Frames { read, .. } => {
                read(&source.text).map(|game| Self::Frames(game.without_addresses().into()))
            }
            Holds::Match(read) => read(&source.text).map(Self::Match),
        }
    }
}

/// Whether a folder's file is one to compare: a spreadsheet, or one that only frames are kept in.
pub(crate) fn is_comparable(path: &Path, games: &Games) -> bool {
    let extension = extension(path);
    let of_games = games.formats().map(|format| format.extensions);
    [WORKBOOK_FILES, OTHER_SPREADSHEET_FILES, JSON_LINES_FILES]
        .into_iter()
        .chain(of_games)
        .any(|kinds| kinds.contains(&&*extension))
}

pub(crate) fn is_only_bytes(path: &Path) -> bool {
    OTHER_SPREADSHEET_FILES.contains(&&*extension(path))
}
