//! `Script`, and `Volume`, which takes its place in later volumes.

use rust_xlsxwriter::{Format, Worksheet};

use super::canvas::{Canvas, split_after};
use super::links::Links;
use super::styles::{self, ACCENT, INK, MUTED};
use crate::formats::json_lines::each_line;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names;
use crate::model::address::Address;
use crate::model::error::{Error, Result};
use crate::model::layout::Layout;
use crate::model::limits::{CELL_TEXT, JSON_LINES_BYTES};
use crate::model::recording::{Recording, Styled};
use crate::model::wording::grouped;

const WIDTH: f64 = 90.0;
/// A sheet's rows, less the manifest's three.
const SCRIPT_LINES: usize = (1 << 20) - 3;

/// Refuses a script that has more lines than a sheet has rows.
pub(super) fn check_size(recording: &Recording) -> Result<()> {
    let lines = recording.script().map_or(0, |script| script.lines().count());
    if lines > SCRIPT_LINES {
        return Err(Error::limit(format!(
            "the game's script has {} lines, and a workbook holds up to {}",
            grouped(lines),
            grouped(SCRIPT_LINES)
        )));
    }
    Ok(())
}

/// Writes `line` at `at`. What a cell can't hold goes on in the cells to its right.
fn write_line(canvas: &mut Canvas, mut at: Address, mut line: &str, format: &Format) -> Result<()> {
    while !line.is_empty() {
        let (piece, rest) = split_after(line, CELL_TEXT);
        canvas.text(at, piece, format)?;
        (at, line) = (at.offset(0, 1), rest);
    }
    Ok(())
}

fn monospaced() -> Format {
    // The text format keeps an edited line from becoming a number or a formula.
    styles::text(10, INK).set_font_name("Courier New").set_num_format("@")
}

/// A sheet that starts with the manifest. Returns it with the next free cell.
fn with_manifest(name: &str, manifest: &Manifest, layout: &Layout) -> Result<(Canvas, Address)> {
    let mut canvas = Canvas::for_game(name)?;
    canvas.0.set_column_width(0, WIDTH)?.set_portrait().set_print_fit_to_pages(1, 0);
    let [format, rest @ ..] = manifest.lines(layout);
    canvas.text(Address::new(0, 0), &format, &monospaced())?;
    for (line, row) in rest.iter().zip(1..) {
        write_line(&mut canvas, Address::new(row, 0), line, &styles::paragraph(10, MUTED))?;
        canvas.0.set_row_hidden(row)?;
    }
    Ok((canvas, Address::new(1 + rest.len() as u32, 0)))
}

pub(super) fn script_sheet(manifest: &Manifest, game: &Styled<'_>) -> Result<Worksheet> {
    let Styled { recording, layout, .. } = game;
    let (mut canvas, mut at) = with_manifest(names::SCRIPT, manifest, layout)?;
    // Excel shows a cell in the text format as ### past 255 characters.
    let (short, long) = (monospaced(), monospaced().set_num_format("General").set_text_wrap());
    let mut bytes: usize = manifest.lines(layout).iter().map(|line| line.len() + 1).sum();
    let mut add = |line: &str| {
        let line = line.trim_end_matches('\n');
        bytes += line.len() + 1;
        if bytes as u64 > JSON_LINES_BYTES {
            let limit = JSON_LINES_BYTES >> 20;
            let error = Error::limit(format!("as text, the frames pass the limit of {limit} MiB"));
            return Err(error.advising("keep fewer with {}", &["frames", "range"]));
        }
        write_line(&mut canvas, at, line, if line.len() > 78 { &long } else { &short })?;
        at = at.offset(1, 0);
        Ok(())
    };
    match recording.script() {
        Some(script) => script.lines().try_for_each(add)?,
        None => each_line(game, &mut add)?,
    }
    Ok(canvas.0)
}

pub(super) fn volume_sheet(manifest: &Manifest, links: Links<'_>) -> Result<Worksheet> {
    let (mut canvas, at) = with_manifest(names::VOLUME, manifest, &links.game.layout)?;
    let Manifest { volume, volumes, frames: (first, last), .. } = manifest;
    let about = format!(
        "Volume {volume} of {volumes}, with frames {first} to {last}. Keep the volumes in one folder."
    );
    canvas.text(at.offset(1, 0), &about, &styles::text(11, INK))?;
    let overview = links.to_sheet(1, names::OVERVIEW);
    canvas.link(
        at.offset(2, 0),
        &overview,
        "Overview, Player and Script are in the first.",
        &styles::text(11, ACCENT),
    )?;
    Ok(canvas.0)
}
