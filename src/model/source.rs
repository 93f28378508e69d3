//! Text as people save it, and errors that point into it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use unicode_width::UnicodeWidthStr;

use super::error::{Error, ErrorKind, InFile, Result};

/// How many characters of a long line an error shows on each side of the place.
const CONTEXT: usize = 50;
/// How much of a text its encoding is judged by, as that is slow.
const SAMPLE_BYTES: usize = 1 << 20;
const LANDMARK_BYTES: usize = 1024;

/// A named text whose lines end in `\n`.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    /// The sheet that holds the text, if `name` is a workbook.
    sheet: Option<String>,
    pub text: String,
    /// The position at every [`LANDMARK_BYTES`], so that many errors don't each count from the start.
    landmarks: OnceLock<Vec<LineAndColumn>>,
}

#[derive(Clone, Copy, Debug)]
struct LineAndColumn {
    line: usize,
    column: usize,
}

impl LineAndColumn {
    const START: Self = Self { line: 1, column: 1 };

    fn after(self, utf8: &[u8]) -> Self {
        utf8.iter().fold(self, |Self { line, column }, byte| match byte {
            b'\n' => Self { line: line + 1, column: 1 },
            // The later bytes of a character.
            0x80..0xC0 => Self { line, column },
            _ => Self { line, column: column + 1 },
        })
    }
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, text: String) -> Arc<Self> {
        Self::with_place(name.into(), None, text)
    }

    /// The text of a workbook's `sheet`, with a line for each row.
    pub(crate) fn on_sheet(workbook: &Path, sheet: &str, text: String) -> Arc<Self> {
        Self::with_place(workbook.display().to_string(), Some(sheet.into()), text)
    }

    fn with_place(name: String, sheet: Option<String>, mut text: String) -> Arc<Self> {
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        // DOS editors end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        Arc::new(Self { name, sheet, text, landmarks: OnceLock::new() })
    }

    /// Reads a file of up to `limit` bytes; `-` is standard input.
    pub(crate) fn read(path: &Path, limit: u64) -> Result<Arc<Self>> {
        Self::from_bytes(name_of(path), &read_bytes(path, |_| limit)?, limit)
    }

    /// Decodes the content, of up to `limit` bytes, of the file called `name`.
    pub(crate) fn from_bytes(name: &Path, bytes: &[u8], limit: u64) -> Result<Arc<Self>> {
        check_size(name, bytes.len() as u64, limit)?;
        Ok(Self::new(name.display().to_string(), decode(bytes).in_file(name)?))
    }

    /// An error about the text as a whole.
    pub(crate) fn general_error(&self, message: impl Into<String>) -> Error {
        Error::invalid(message).at(|place| {
            place.file = Some(self.name.clone().into());
            place.sheet.clone_from(&self.sheet);
        })
    }

    /// An error with the file, line and column, and the line with `span` marked.
    pub(crate) fn error(&self, span: Range<usize>, message: &str) -> Error {
        let LineAndColumn { line, column } = self.position(span.start);
        let visible = |chars: &mut dyn Iterator<Item = char>| -> String {
            let in_line = chars.take(CONTEXT).take_while(|&c| c != '\n');
            in_line.map(|c| if c.is_control() { ' ' } else { c }).collect()
        };
        let before: String =
            visible(&mut self.text[..span.start].chars().rev()).chars().rev().collect();
        let marked = visible(&mut self.text[span.clone()].chars());
        let after = visible(&mut self.text[span.end..].chars());
        let excerpt = format!(
            " {line} | {before}{marked}{after}\n {} | {}{}",
            " ".repeat(line.to_string().len()),
            " ".repeat(before.width()),
            "^".repeat(marked.width().max(1)),
        );
        self.general_error(message)
            .at(|place| (place.line, place.column) = (Some(line), Some(column)))
            .with_excerpt(excerpt)
    }

    fn position(&self, offset: usize) -> LineAndColumn {
        let bytes = self.text.as_bytes();
        let landmarks = self.landmarks.get_or_init(|| {
            let mut landmarks = vec![LineAndColumn::START];
            for (index, chunk) in bytes.chunks(LANDMARK_BYTES).enumerate() {
                landmarks.push(landmarks[index].after(chunk));
            }
            landmarks
        });
        let nearest = offset / LANDMARK_BYTES;
        landmarks[nearest].after(&bytes[nearest * LANDMARK_BYTES..offset])
    }
}

/// What messages call the file at `path`.
pub(crate) fn name_of(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("<stdin>") } else { path }
}

/// The content of a file; `-` is standard input. `limit_for` says how many bytes it may have, given
/// its first few.
pub(crate) fn read_bytes(path: &Path, limit_for: impl FnOnce(&[u8]) -> u64) -> Result<Vec<u8>> {
    let name = name_of(path);
    let (mut reader, size): (Box<dyn Read>, _) = if name == path {
        let file = File::open(path).in_file(name)?;
        let size = file.metadata().in_file(name)?.len();
        (Box::new(file), size)
    } else {
        (Box::new(std::io::stdin()), 0)
    };
    let mut bytes = Vec::new();
    reader.by_ref().take(8).read_to_end(&mut bytes).in_file(name)?;
    let limit = limit_for(&bytes);
    check_size(name, size, limit)?;
    bytes.reserve(size as usize);
    reader.take(limit).read_to_end(&mut bytes).in_file(name)?;
    check_size(name, bytes.len() as u64, limit).map(|()| bytes)
}

/// Refuses the few lines that Git LFS leaves in the place of a file which it has not fetched.
pub(crate) fn check_fetched(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(b"version https://git-lfs") {
        let cause =
            "this is a Git LFS pointer, and not the file itself; run `git lfs pull` to fetch that";
        return Err(Error::of(ErrorKind::Unsupported, cause));
    }
    Ok(())
}

pub(crate) fn check_size(name: &Path, bytes: u64, limit: u64) -> Result<()> {
    if bytes > limit {
        return Err(Error::in_file(
            name,
            Error::limit(format!("larger than the limit of {} MiB", limit >> 20)),
        ));
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err("this is a workbook or another zip file, not text");
    }
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
        // A Western domain makes Windows-1252 win wherever it is plausible, as for `£5`.
        detector.guess(Some(b"uk"), Utf8Detection::Deny)
    };
    // A byte order mark goes before that.
    let (text, _, is_malformed) = encoding.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err("this is not text in an encoding that can be told; save it as UTF-8");
    }
    Ok(text.into())
}
