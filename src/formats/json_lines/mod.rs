//! Frames as JSON Lines: a header, then a line a frame. `docs/reference/formats.md` has the fields.

mod frame;
mod objects;
mod reader;

use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::error::{Cause, Error, Result};
use crate::model::layout::{Layout, SheetLayout, Tile};
use crate::model::limits::{FORMAT, JSON_LINES_BYTES};
use crate::model::origin::Origin;
use crate::model::progress::Progress;
use crate::model::recording::OutputOptions;
use crate::model::recording::{Recording, Styled};
use crate::model::source::Source;

pub(crate) use frame::JsonFrame;
use reader::FrameReader;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: Option<Whole>,
    game: String,
    #[serde(default)]
    rules: String,
    tiles: Vec<Tile>,
    sheet: Option<SheetLayout>,
}

/// A whole number, which languages that have only floats write as `10.0`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Whole(i64);

impl TryFrom<serde_json::Value> for Whole {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        // A cell holds no more digits.
        let number = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
        number.map(|number| Self(number as i64)).ok_or("expected a whole number of up to 15 digits")
    }
}

/// Whether a text begins with the header of JSON Lines. The rest of it may be damaged.
pub(crate) fn has_header(source: &Arc<Source>) -> bool {
    let mut objects = objects::Objects::new(source);
    let Ok(Some(span)) = objects.next_span() else { return false };
    source.text[span.clone()].starts_with('{') && source.text[span].contains("\"tiles\"")
}

/// The frames of a JSON Lines text that `options` keep.
pub(crate) fn read(
    source: &Arc<Source>,
    options: OutputOptions,
    progress: &dyn Progress,
) -> Result<Recording> {
    let reader = FrameReader::new(source)?;
    let (origin, layout) = (reader.origin.clone(), reader.layout.clone());
    progress.begin("reading", None);
    Recording::collect(origin, &layout, options, reader.map(|frame| progress.step(1).and(frame)))
}

pub(crate) fn write(game: &Styled<'_>, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
    progress.begin("writing", Some(game.recording.frame_count() as u64 + 1));
    each_line(game, &mut |line| {
        out.write_all(line.as_bytes()).map_err(Cause::into_error)?;
        progress.step(1)
    })
}

fn header_line(origin: &Origin, layout: &Layout) -> String {
    to_line(&Header {
        format: Some(Whole(FORMAT.into())),
        game: origin.game.clone(),
        rules: origin.rules.clone(),
        tiles: layout.distinct_tiles().cloned().collect(),
        sheet: Some(layout.sheet.clone()),
    })
}

/// Gives `write` the header and each kept frame, as lines. Refuses what [`read`] would refuse.
pub(crate) fn each_line(
    game: &Styled<'_>,
    write: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    // The tiles are the game's own, so that a palette can be taken back.
    let recording = game.recording;
    let layout = &Layout { tiles: recording.layout.tiles.clone(), ..game.layout.clone() };
    let mut bytes = 0;
    let mut write = |line: String| {
        bytes += line.len() as u64;
        if bytes > JSON_LINES_BYTES {
            let limit = JSON_LINES_BYTES >> 20;
            let error = Error::limit(format!("as text, the frames pass the limit of {limit} MiB"));
            return Err(error.advising("keep fewer with {}", &["frames", "range"]));
        }
        write(&line)
    };
    recording.origin.check()?;
    write(header_line(&recording.origin, layout))?;
    recording.frames().try_for_each(|frame| {
        let frame = frame?;
        frame.check_limits().map_err(|error| error.in_frame(frame.number))?;
        write(to_line(&JsonFrame::new(layout, &frame)))
    })
}

/// One line of JSON, with its line break.
pub(crate) fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only string keys") + "\n"
}
