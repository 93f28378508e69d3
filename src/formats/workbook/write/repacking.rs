//! Corrections to a saved file, for what `rust_xlsxwriter` can't be told to do.
//!
//! Where it would misread a text, it is given a stand-in, which is replaced here. Stand-ins are
//! characters that Unicode sets aside for a program's inner use.

use std::io::{self, Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::formats::workbook::seal::{PROPERTIES_PART, Seal};
use crate::model::error::{Error, Result};
use crate::model::limits::{PACKING_RATIO, PACKING_RATIO_FROM_BYTES, UNPACKED_BYTES};

/// Put before a formula's result, it keeps `007`, `TRUE` or `NaN` from being stored as a number or
/// a truth value. The library guesses a result's type from its text.
pub(super) const TEXT_RESULT: char = '\u{fdd0}';
/// Stands for `%` in a link. The library would encode some links a second time.
pub(super) const PERCENT: char = '\u{fdd1}';

const CHARTS: &str = "xl/charts/";
/// This level has fixed codes, with which nothing packs more than 160 to 1.
const LOOSE_COMPRESSION: i64 = 1;

/// What a part needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Correction {
    /// A sheet has results that start with [`TEXT_RESULT`].
    TextResults,
    /// A sheet's rows and columns are too small for their numbers and letters. LibreOffice then
    /// shows them on no sheet, if it is the one that the workbook opens on.
    NoHeadings,
    /// A sheet's links have [`PERCENT`].
    Links,
    Chart,
}

/// The sheet that a part is, counted from 0.
pub(super) fn sheet_of(part: &str) -> Option<usize> {
    let number = part.strip_prefix("xl/worksheets/sheet")?.strip_suffix(".xml")?;
    number.parse::<usize>().ok()?.checked_sub(1)
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Corrects the charts and the parts that `correction_of` picks by name, and seals the file. Packs
/// more loosely any part that our reader would refuse for its ratio, and refuses a file that is too
/// large to be read.
pub(super) fn repack(
    saved: &[u8],
    correction_of: impl Fn(&str) -> Option<Correction>,
) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(format!("cannot make the workbook: {cause}"));
    let mut archive = ZipArchive::new(Cursor::new(saved)).map_err(unreadable)?;
    let parts = list_parts(&mut archive, correction_of).map_err(unreadable)?;
    if parts.iter().map(|part| part.size).sum::<u64>() > UNPACKED_BYTES {
        let limit = UNPACKED_BYTES >> 20;
        let error =
            Error::limit(format!("the workbook would unpack to over the limit of {limit} MiB"));
        return Err(error.advising("keep fewer frames with {}", &["frames", "range"]));
    }
    rewrite(&mut archive, &parts).map_err(unreadable)
}

struct Part {
    name: String,
    /// When unpacked.
    size: u64,
    correction: Option<Correction>,
    is_packed_too_tightly: bool,
}

impl Part {
    fn can_stay(&self) -> bool {
        self.correction.is_none() && !self.is_packed_too_tightly
    }
}

fn list_parts(
    archive: &mut Archive,
    correction_of: impl Fn(&str) -> Option<Correction>,
) -> ZipResult<Vec<Part>> {
    let count = archive.len();
    let part = |index| {
        let entry = archive.by_index_raw(index)?;
        let (name, size) = (entry.name()?.into_owned(), entry.size());
        let is_packed_too_tightly =
            size > PACKING_RATIO_FROM_BYTES && size / PACKING_RATIO > entry.compressed_size();
        let correction =
            if name.starts_with(CHARTS) { Some(Correction::Chart) } else { correction_of(&name) };
        Ok(Part { name, size, correction, is_packed_too_tightly })
    };
    (0..count).map(part).collect()
}

fn rewrite(archive: &mut Archive, parts: &[Part]) -> ZipResult<Vec<u8>> {
    let mut out = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut seal = Seal::default();
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.name != PROPERTIES_PART) {
        if part.can_stay() {
            let content = archive.by_index_raw(index)?;
            seal.add(&part.name, content.crc32());
            out.raw_copy_file(content)?;
            continue;
        }
        let level = (part.size > PACKING_RATIO_FROM_BYTES).then_some(LOOSE_COMPRESSION);
        out.start_file(&part.name, options.compression_level(level))?;
        let mut content = archive.by_index(index)?;
        if let Some(correction) = part.correction {
            let xml = corrected(correction, &io::read_to_string(content)?);
            seal.add(&part.name, crc32fast::hash(xml.as_bytes()));
            out.write_all(xml.as_bytes())?;
        } else {
            seal.add(&part.name, content.crc32());
            io::copy(&mut content, &mut out)?;
        }
    }
    let properties = io::read_to_string(archive.by_name(PROPERTIES_PART)?)?;
    out.start_file(PROPERTIES_PART, options)?;
    out.write_all(seal.set_in(&properties).as_bytes())?;
    Ok(out.finish()?.into_inner())
}

/// Each stand-in is replaced only in its own place, as users' text may hold the same characters.
fn corrected(correction: Correction, xml: &str) -> String {
    match correction {
        Correction::TextResults => xml.replace(&format!("</f><v>{TEXT_RESULT}"), "</f><v>"),
        Correction::NoHeadings => {
            xml.replacen("<sheetView ", r#"<sheetView showRowColHeaders="0" "#, 1)
        }
        Correction::Links => xml.replace(PERCENT, "%"),
        Correction::Chart => with_markers_after_lines(xml),
    }
}

/// In a scatter chart, the library writes a series' marker before its line. The schema forbids that.
fn with_markers_after_lines(chart: &str) -> String {
    const MARKER: &str = r#"<c:marker><c:symbol val="none"/></c:marker>"#;
    let misplaced = format!("{MARKER}<c:spPr>");
    let mut pieces = chart.split(&misplaced);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |chart, rest| {
        chart + "<c:spPr>" + &rest.replacen("</c:spPr>", &format!("</c:spPr>{MARKER}"), 1)
    })
}
