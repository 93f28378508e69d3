//! The zip file around a workbook: what it is, whether it is within the limits, and its parts.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use super::tree::Tree;
use super::xml::{Element, Xml};
use crate::model::digest::Digest;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::limits::{
    PACKING_RATIO, PACKING_RATIO_FROM_BYTES, UNKNOWN_XML_BYTES, UNPACKED_BYTES,
};
use crate::model::source::check_fetched;
use crate::model::wording::{counted, grouped};

const ZIP: &[u8] = b"PK";
/// The start of an .xls file, and of an encrypted .xlsx.
const COMPOUND_FILE: &[u8] = &[0xD0, 0xCF, 0x11, 0xE0];
pub(super) const NO_WORKBOOK: &str =
    "this is not an .xlsx workbook; open it in a spreadsheet program and save it as .xlsx";
pub(super) const ENCRYPTED: &str = "the workbook is encrypted; save a copy without a password";

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::of(ErrorKind::Damaged, format!("the workbook is damaged or cut short ({cause})"))
}

pub(super) fn unsupported(advice: &str) -> Error {
    Error::of(ErrorKind::Unsupported, advice)
}

/// Refuses a `count` of `things` that is over `limit`.
pub(super) fn check_count(count: u64, limit: u64, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::limit(format!("more than the limit of {} {things}", grouped(limit))));
    }
    Ok(())
}

fn check_unpacked_size(bytes: u64) -> Result<()> {
    if bytes > UNPACKED_BYTES {
        let limit = UNPACKED_BYTES >> 20;
        return Err(Error::limit(format!("it unpacks to more than the limit of {limit} MiB")));
    }
    Ok(())
}

/// Whether a file that starts with these bytes is a workbook of any age, or another zip file.
pub(crate) fn starts_like_a_workbook(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

/// Programs disagree on letter case and on the direction of slashes.
fn normalized(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_lowercase()
}

pub(super) fn has_extension(part: &str, extension: &str) -> bool {
    part.rsplit('.').next().is_some_and(|ending| ending.eq_ignore_ascii_case(extension))
}

/// Such as `1,024 bytes with the checksum 5f0c…`.
pub(super) fn checksum(mut bytes: impl Read) -> Result<String> {
    let (mut digest, mut count, mut buffer) = (Digest::default(), 0, [0; 1 << 13]);
    loop {
        let length = bytes.read(&mut buffer).map_err(damaged)?;
        if length == 0 {
            return Ok(format!(
                "{} with the checksum {:016x}",
                counted(count, "byte"),
                digest.value()
            ));
        }
        digest.add(&buffer[..length]);
        count += length;
    }
}

/// Cheap to clone, so that each thread can read its own parts.
#[derive(Clone)]
pub(super) struct Package {
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Entries by [`normalized`] name.
    entries: Arc<HashMap<String, usize>>,
    /// Many sheets may show one picture.
    checksums: HashMap<usize, String>,
}

impl Package {
    pub(super) fn new(bytes: Arc<[u8]>) -> Result<Self> {
        check_kind(&bytes)?;
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let names = (0..zip.len())
            .filter_map(|index| Some((normalized(&zip.name_for_index(index)?.ok()?), index)));
        let mut package =
            Self { entries: Arc::new(names.collect()), zip, checksums: HashMap::new() };
        if package.entries.len() < package.zip.len() {
            return Err(damaged("two of its parts have one name"));
        }
        if package.entries.keys().any(|name| has_extension(name, "iwa")) {
            return Err(unsupported("this is an Apple Numbers file; export it as .xlsx"));
        }
        package.check_sizes()?;
        Ok(package)
    }

    fn check_sizes(&mut self) -> Result<()> {
        let mut total = 0_u64;
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_raw(index).map_err(damaged)?;
            if entry.encrypted() {
                return Err(unsupported(ENCRYPTED));
            }
            total = total.saturating_add(entry.size());
            check_unpacked_size(total)?;
            if entry.size() > PACKING_RATIO_FROM_BYTES
                && entry.size() / PACKING_RATIO > entry.compressed_size()
            {
                return Err(Error::limit(format!(
                    "a part unpacks to {} MiB, past the limit of {PACKING_RATIO} times its packed size",
                    entry.size() >> 20
                )));
            }
        }
        Ok(())
    }

    /// A number for the part, if there is one of that name.
    pub(super) fn find(&self, part: &str) -> Option<usize> {
        self.entries.get(&normalized(part)).copied()
    }

    /// Lets `consume` read a part, which must be there and no larger than it says.
    fn read_bytes<T>(
        &mut self,
        part: &str,
        consume: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let index = self.find(part).ok_or_else(|| damaged(format!("it lacks {part}")))?;
        let entry = self.zip.by_index(index).map_err(damaged)?;
        let stated_size = entry.size();
        let mut bytes = entry.take(stated_size.saturating_add(1));
        let result = consume(&mut bytes)?;
        io::copy(&mut bytes, &mut io::sink()).map_err(damaged)?;
        if bytes.limit() == 0 {
            return Err(damaged(format!("{part} is larger than it says")));
        }
        Ok(result)
    }

    /// As [`Self::read_bytes`], for a part that is XML.
    pub(super) fn read<T>(
        &mut self,
        part: &str,
        consume: impl FnOnce(&mut Xml<'_>) -> Result<T>,
    ) -> Result<T> {
        self.read_bytes(part, |bytes| consume(&mut Xml::new(bytes)?))
    }

    /// A whole part, if there is such a part and it is not empty.
    pub(super) fn tree(&mut self, part: &str) -> Result<Option<Tree>> {
        let mut root = None;
        self.each_element(part, |element| {
            let mut tree = element.tree()?;
            element.take_unknown_branches().into_iter().try_for_each(|branch| tree.add(branch))?;
            root.replace(tree).map_or(Ok(()), |_| Err(damaged("its XML has two roots")))
        })
        .map_err(|cause| cause.in_part(part))?;
        Ok(root)
    }

    /// A part that nothing is known of, if it is XML and not too large to hold.
    pub(super) fn tree_of_unknown(&mut self, part: &str) -> Option<Tree> {
        let size = self.zip.by_index_raw(self.find(part)?).ok()?.size();
        let is_xml = ["xml", "vml"].iter().any(|extension| has_extension(part, extension));
        if is_xml && size <= UNKNOWN_XML_BYTES { self.tree(part).ok()? } else { None }
    }

    /// The size and checksum of a part's bytes, in words.
    pub(super) fn checksum(&mut self, part: &str) -> Result<String> {
        let Some(index) = self.find(part) else { return Ok("a part that is missing".into()) };
        if let Some(known) = self.checksums.get(&index) {
            return Ok(known.clone());
        }
        let words = self.read_bytes(part, |bytes| checksum(bytes))?;
        self.checksums.insert(index, words.clone());
        Ok(words)
    }

    /// The names of all parts, in lower case and in order.
    pub(super) fn part_names(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.entries.keys().filter(|name| !name.ends_with('/')).cloned().collect();
        names.sort_unstable();
        names
    }

    /// Shows `visit` each element of a part, if there is such a part.
    pub(super) fn each_element(
        &mut self,
        part: &str,
        visit: impl FnMut(&mut Element<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        if self.find(part).is_none() {
            return Ok(());
        }
        self.read(part, |xml| xml.each_element(visit))
    }
}

/// Says what a file is if it isn't a zip file.
fn check_kind(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(ZIP) {
        return Ok(());
    }
    check_fetched(bytes)?;
    // An encrypted workbook is a stream of this name in a compound file.
    let stream: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    Err(unsupported(if bytes.is_empty() {
        "the file is empty"
    } else if !bytes.starts_with(COMPOUND_FILE) {
        NO_WORKBOOK
    } else if memchr::memmem::find(bytes, &stream).is_some() {
        ENCRYPTED
    } else {
        "this is an old .xls file or an encrypted one; save it as .xlsx, without a password"
    }))
}
