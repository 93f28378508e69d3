//! One of our workbooks, known by its manifest.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::data::DataSummary;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names;
use crate::model::address::Area;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::layout::Layout;
use crate::model::limits::{CELL_TEXT, JSON_LINES_BYTES};
use crate::model::source::Source;
use crate::model::value::ValueRef;
use crate::sheet::Workbook;

pub(crate) struct Book {
    pub(super) workbook: Workbook,
    pub manifest: Manifest,
    /// As recorded, with the style applied.
    pub layout: Layout,
    /// The `Script` sheet, with a line for each row: JSON Lines if the game was imported.
    pub text: Arc<Source>,
    /// Kept from the last reading of `Data`.
    pub(super) data: Option<DataSummary>,
}

pub(crate) enum Opened {
    Ours(Box<Book>),
    Other(Box<Workbook>),
}

impl Opened {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::of(Workbook::open(path)?)
    }

    pub(crate) fn of(mut workbook: Workbook) -> Result<Self> {
        for name in [names::SCRIPT, names::VOLUME] {
            let Some(index) = workbook.find_sheet(name) else { continue };
            let text = first_column(&mut workbook, index)?;
            let parsed = Manifest::parse(&text).map_err(|cause| workbook.in_sheet(index, cause))?;
            if let Some((manifest, layout)) = parsed {
                let text = Source::on_sheet(workbook.path(), name, text);
                return Ok(Self::Ours(Box::new(Book {
                    workbook,
                    manifest,
                    layout,
                    text,
                    data: None,
                })));
            }
        }
        Ok(Self::Other(Box::new(workbook)))
    }

    pub(crate) fn into_xlsx(self) -> Workbook {
        match self {
            Self::Ours(book) => book.workbook,
            Self::Other(workbook) => *workbook,
        }
    }

    /// Refuses somebody else's workbook.
    pub(crate) fn into_book(self) -> Result<Book> {
        match self {
            Self::Ours(book) => Ok(*book),
            Self::Other(workbook) => {
                let cause = "not a cellreplay workbook: it has no `Script` sheet of ours (`show --cells` and `diff` read any workbook)";
                Err(Error::in_file(workbook.path(), Error::of(ErrorKind::Unsupported, cause)))
            }
        }
    }
}

/// Column A of a sheet as text, with a line for each row. A line that fills its cell goes on in the
/// next cell to the right.
fn first_column(workbook: &mut Workbook, index: usize) -> Result<String> {
    let sheet = workbook.read_sheet(index, Area::SHEET)?;
    let (mut text, mut row) = (String::new(), 0);
    for first in
        sheet.cells().filter(|cell| cell.address.column == 0 && cell.value != ValueRef::Empty)
    {
        text.extend(std::iter::repeat_n('\n', (first.address.row - row) as usize));
        row = first.address.row + 1;
        for (cell, column) in sheet.row(first.address.row).zip(0..) {
            if cell.address.column != column {
                break;
            }
            let piece = cell.value.text();
            text.push_str(&piece);
            if text.len() as u64 > JSON_LINES_BYTES {
                let cause = format!("its text passes the limit of {} MiB", JSON_LINES_BYTES >> 20);
                return Err(workbook.in_sheet(index, Error::limit(cause)));
            }
            // A full cell is one short if the next letter takes two of Excel's units.
            if piece.len() < CELL_TEXT - 1 || piece.encode_utf16().count() < CELL_TEXT - 1 {
                break;
            }
        }
        text.push('\n');
    }
    Ok(text)
}

/// The file that `path` is a symbolic link to, if it is one.
fn link_target(path: &Path) -> Option<PathBuf> {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten()
}

/// The first file of the set in which `path`, or the file that it links to, is a later volume.
fn first_file_beside(path: &Path) -> Option<PathBuf> {
    let first = |path: &Path| names::first_volume_path(path).map(|(first, _)| first);
    link_target(path)
        .and_then(|target| first(&target))
        .filter(|first| first.exists())
        .or_else(|| first(path))
}

impl Book {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Opened::open(path)?.into_book()
    }

    /// A workbook that has lost its `Script`, or never had one, taken as frames of `layout`.
    pub(crate) fn of_frame_sheets(workbook: Workbook, layout: &Layout) -> Self {
        let manifest =
            Manifest { volume: 1, volumes: 1, frame_sheets: true, ..Manifest::default() };
        let text = Source::new("", String::new());
        Self { workbook, manifest, layout: layout.clone(), text, data: None }
    }

    /// The first file of this one's set, which holds the script.
    pub(crate) fn into_first_volume(self) -> Result<Self> {
        let volume = self.manifest.volume;
        if volume == 1 {
            return Ok(self);
        }
        let orphaned = |why: String| {
            let cause = format!("this is volume {volume} of a set, and {why}");
            Error::in_file(self.path(), Error::of(ErrorKind::Damaged, cause))
        };
        let first = first_file_beside(self.path())
            .ok_or_else(|| orphaned(format!("must be named like NAME.{volume}.xlsx")))?;
        if !first.exists() {
            return Err(orphaned(format!("its first file, {}, is missing", first.display())));
        }
        match Opened::open(&first)? {
            Opened::Ours(book) if self.manifest.is_volume_of(&book.manifest, volume) => Ok(*book),
            _ => Err(orphaned(format!("{} is from another game", first.display()))),
        }
    }

    /// The path of [`Self::into_first_volume`], or else `path`. It opens no file needlessly.
    pub(crate) fn first_volume_of(path: &Path) -> PathBuf {
        let first =
            first_file_beside(path).and_then(|_| Self::open(path).ok()?.into_first_volume().ok());
        first.map_or_else(|| path.into(), |book| book.path().into())
    }

    pub(crate) fn path(&self) -> &Path {
        self.workbook.path()
    }

    /// The path from which the later volumes are named. Those of a link lie beside its target.
    pub(super) fn path_of_set(&self) -> PathBuf {
        let target = link_target(self.path());
        let has_volumes = |first: &PathBuf| names::volume_path(first, 2).exists();
        target.filter(has_volumes).unwrap_or_else(|| self.path().into())
    }

    pub(crate) fn has_data(&self) -> bool {
        self.manifest.volume == 1 && self.workbook.find_sheet(names::DATA).is_some()
    }
}
