//! One of our workbooks, known by its manifest.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::data::Data;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names;
use crate::model::address::Area;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::layout::Layout;
use crate::model::limits::{CELL_TEXT, JSON_LINES_BYTES};
use crate::model::source::Source;
use crate::model::value::ValueRef;
use crate::sheet::Workbook;

#[derive(Clone)]
pub(crate) struct Book {
    pub workbook: Workbook,
    pub manifest: Manifest,
    /// As recorded, with the style applied.
    pub layout: Layout,
    /// The `Script` sheet, with a line for each row: JSON Lines if the game was imported.
    pub text: Arc<Source>,
    /// Kept once it has been read.
    pub(super) data: Option<Data>,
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
    if path.is_symlink() { path.canonicalize().ok() } else { None }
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
    /// There is none if `workbook` is somebody else's.
    pub(crate) fn of(workbook: &mut Workbook) -> Result<Option<Self>> {
        for name in [names::SCRIPT, names::VOLUME] {
            let Some(index) = workbook.find_sheet(name) else { continue };
            let text = first_column(workbook, index)?;
            let parsed = Manifest::parse(&text).map_err(|cause| workbook.in_sheet(index, cause))?;
            if let Some((manifest, layout)) = parsed {
                let text = Source::on_sheet(workbook.path(), name, text);
                // The book takes the original, which has read the shared texts. A clone reads them anew.
                let workbook = std::mem::replace(workbook, workbook.clone());
                return Ok(Some(Self { workbook, manifest, layout, text, data: None }));
            }
        }
        Ok(None)
    }

    /// Refuses somebody else's workbook.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::of(&mut Workbook::open(path)?)?.ok_or_else(|| Self::not_ours(path))
    }

    pub(crate) fn not_ours(path: &Path) -> Error {
        let error = Error::of(
            ErrorKind::Unsupported,
            "not a cellreplay workbook: it has no `Script` sheet of ours",
        );
        Error::in_file(path, error.advising("to check its sheets, give {}", &["game", "script"]))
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
        match Self::of(&mut Workbook::open(&first)?)? {
            Some(book) if self.manifest.is_volume_of(&book.manifest, volume) => Ok(book),
            _ => Err(orphaned(format!("{} is from another game", first.display()))),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        self.workbook.path()
    }

    /// The path from which the later volumes are named. Those of a link lie beside its target.
    pub(crate) fn path_of_set(&self) -> PathBuf {
        let target = link_target(self.path());
        let has_volumes = |first: &PathBuf| names::volume_path(first, 2).exists();
        target.filter(has_volumes).unwrap_or_else(|| self.path().into())
    }
}
