//! Telling whether a workbook is still as cellreplay wrote it.
//!
//! The seal is a fingerprint of all the other parts, in the comment of the document's properties.
//! Whichever program saves the file changes a part or drops the comment, and so breaks it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::result::ZipResult;
use zip::{DateTime, ZipArchive};

use super::read::Book;
use crate::model::digest::Digest;

pub(super) const PROPERTIES_PART: &str = "docProps/core.xml";
/// The comment, to which the fingerprint is added once the parts are known.
pub(super) const COMMENT: &str = "Written by cellreplay. Seal: ";
const COMMENT_END: &str = "</dc:description>";
/// Every release gives this as the time of saving, so that a game's bytes never vary.
const FIXED_TIME: &str = "2000-01-01T00:00:00Z</dcterms:modified>";
const MOST_PROPERTY_BYTES: u64 = 1 << 16;

/// The name and checksum of each part but the properties.
#[derive(Default)]
pub(super) struct Seal(BTreeMap<String, u32>);

impl Seal {
    pub(super) fn add(&mut self, part: &str, checksum: u32) {
        self.0.insert(part.into(), checksum);
    }

    /// `properties` with the fingerprint added to their comment.
    pub(super) fn set_in(&self, properties: &str) -> String {
        properties.replace(&format!("{COMMENT}{COMMENT_END}"), &self.text())
    }

    fn text(&self) -> String {
        let mut digest = Digest::default();
        for (name, checksum) in self.0.iter().filter(|(name, _)| *name != PROPERTIES_PART) {
            digest.add(name.as_bytes());
            digest.add(&checksum.to_le_bytes());
        }
        format!("{COMMENT}{:016x}{COMMENT_END}", digest.value())
    }
}

/// Whether cellreplay wrote the workbook at `path`, and no other program has saved it since.
pub(crate) fn is_as_written(path: &Path) -> bool {
    check(path).unwrap_or(false)
}

fn check(path: &Path) -> ZipResult<bool> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let properties =
        io::read_to_string(archive.by_name(PROPERTIES_PART)?.take(MOST_PROPERTY_BYTES))?;
    let (mut seal, mut has_fixed_times) = (Seal::default(), properties.contains(FIXED_TIME));
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index)?;
        seal.add(&part.name()?, part.crc32());
        has_fixed_times &= part.last_modified() == Some(DateTime::default());
    }
    if properties.contains(COMMENT) {
        return Ok(properties.contains(&seal.text()));
    }
    // Version 0.1 wrote no seal. Its games are known by their manifest and their fixed times.
    Ok(has_fixed_times && Book::open(path).is_ok())
}
