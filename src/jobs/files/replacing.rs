//! The one rule for which files a job may replace.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::paths::extension;
use crate::formats::page::SIGNATURE;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names::first_volume_path;
use crate::formats::workbook::read::Book;
use crate::formats::workbook::seal::is_as_written;
use crate::model::error::{Error, InFile, Result};
use crate::sheet::starts_like_a_workbook;

/// Enough of a file to see what it is.
const START_BYTES: u64 = 1024;

/// What a new file may take the place of. An empty file is never missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replaces {
    /// Any file but a workbook that someone may have worked on, or a page that is not ours.
    NobodysWork,
    /// A game workbook of ours, whoever saved it last, unless it has been played in.
    /// This is for the snapshot beside a script.
    OurGame,
    /// Only XML, since a report is named by a flag that a wildcard may fill by mistake.
    Report,
    Anything,
}

impl Replaces {
    pub(crate) fn unless_forced(self, force: bool) -> Self {
        if force { Self::Anything } else { self }
    }

    /// Refuses to put `volume` of a set at `path`, if a file there would be missed. A file that
    /// stands alone is volume 1.
    pub(super) fn check(self, path: &Path, volume: usize) -> Result<()> {
        // Reading a named pipe would wait for ever.
        if !path.is_file() {
            return Ok(());
        }
        check_place_in_set(path, volume)?;
        if self == Self::Anything {
            return Ok(());
        }
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
            .in_file(path)?;
        let is_workbook = starts_like_a_workbook(&start) || extension(path) == "xlsx";
        let is_page = ["html", "md"].contains(&&*extension(path));
        let is_report =
            extension(path) == "xml" || String::from_utf8_lossy(&start).contains("<testsuite");
        let own_work = |cause: &str| {
            Error::invalid(cause)
                .advising("choose another name, or give {} to replace it", &["force"])
        };
        let error = match self {
            _ if start.is_empty() => return Ok(()),
            Self::NobodysWork if is_workbook && !is_as_written(path) => own_work(
                "this workbook may hold someone's work, as another program made it or saved it last",
            ),
            Self::NobodysWork
                if is_page && !String::from_utf8_lossy(&start).contains(SIGNATURE) =>
            {
                Error::invalid(
                    "cellreplay did not write this file, so it may hold someone's work; choose another name, or delete it",
                )
            }
            Self::OurGame => match Book::open(path) {
                Err(_) => {
                    own_work("this is no game that cellreplay wrote, so it may hold someone's work")
                }
                Ok(book) if book.manifest.playable && !is_as_written(path) => {
                    own_work("someone may have played in this workbook")
                }
                Ok(_) => return Ok(()),
            },
            Self::Report if is_workbook || !is_report => {
                Error::invalid("the report would replace this file; name one such as report.xml")
            }
            _ => return Ok(()),
        };
        Err(Error::in_file(path, error))
    }
}

/// Only a later volume may replace a later volume, and it may replace nothing else.
fn check_place_in_set(path: &Path, volume: usize) -> Result<()> {
    let cause = if volume == 1 {
        let Some((first, volume)) = place_in_set(path) else { return Ok(()) };
        format!("this is volume {volume} of {}; choose another name", first.display())
    } else if manifest_of_volume(path, volume).is_none() {
        format!(
            "volume {volume} would replace this file, which is no volume; move it, or choose another name"
        )
    } else {
        return Ok(());
    };
    Err(Error::in_file(path, cause))
}

/// What the file at `path` says about itself, if it is one of our workbooks and that `volume`.
pub(super) fn manifest_of_volume(path: &Path, volume: usize) -> Option<Manifest> {
    if !path.is_file() {
        return None;
    }
    Some(Book::open(path).ok()?.manifest).filter(|manifest| manifest.volume == volume)
}

/// The first file of the set that `path` is a later volume of, and the volume's number.
pub(crate) fn place_in_set(path: &Path) -> Option<(PathBuf, usize)> {
    first_volume_path(path)
        .filter(|(first, volume)| first.exists() && manifest_of_volume(path, *volume).is_some())
}
