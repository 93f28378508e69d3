//! Frames as JSON Lines: a header, then a line a frame. `docs/formats.md` has the fields.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::address::Area;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::layout::{Figure, Layout, Plan, Tile, split_row};
use crate::limits::{FORMAT, FRAMES_PLAYED};
use crate::replay::{Origin, Recording};
use crate::script::{Source, newer_format};
use crate::words::{counted, grouped};

/// A fumen's comment can be this long.
const TEXT_CHARS: usize = 4_095;
const NAME_CHARS: usize = 60;
/// More than this can't be a number in a cell.
const LARGEST_FIGURE: u64 = 999_999_999_999_999;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: Option<u32>,
    game: String,
    #[serde(default)]
    rules: String,
    tiles: Vec<Tile>,
    sheet: Option<Plan>,
}

/// A frame as JSON, for files, for `--json` and for bots.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct JsonFrame {
    frame: Option<u32>,
    input: Option<String>,
    caption: String,
    note: Option<String>,
    board: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    panels: BTreeMap<String, Vec<String>>,
    figures: BTreeMap<String, i64>,
    /// Rows and columns, from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    active: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    mid_turn: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    key_moment: bool,
}

impl JsonFrame {
    pub(crate) fn new(layout: &Layout, frame: &Frame) -> Self {
        let text = |text: &String| (!text.is_empty()).then(|| text.clone());
        let columns = layout.board().columns();
        let panels = layout.split(&frame.cells).skip(1);
        Self {
            frame: Some(frame.number),
            input: text(&frame.input),
            caption: frame.caption.clone(),
            note: text(&frame.note),
            board: layout.board_rows(&frame.cells),
            panels: panels
                .map(|(grid, cells)| (grid.title.to_lowercase(), layout.rows_of(grid.area, cells)))
                .collect(),
            figures: layout
                .sheet
                .figures
                .iter()
                .map(Figure::key)
                .zip(frame.figures.clone())
                .collect(),
            active: frame
                .active
                .iter()
                .map(|&cell| [usize::from(cell) / columns, usize::from(cell) % columns])
                .collect(),
            mid_turn: frame.mid_turn,
            key_moment: frame.key_moment,
        }
    }

    fn into_frame(mut self, layout: &Layout, least_number: u32) -> Result<Frame, String> {
        let number = self.frame.unwrap_or(least_number);
        if !(least_number..FRAMES_PLAYED).contains(&number) {
            return Err(format!(
                "frame numbers must rise and stay under {}",
                grouped(FRAMES_PLAYED)
            ));
        }
        let board = layout.board();
        let mut cells = grid_cells(layout, "board", board, &self.board)?;
        for grid in &layout.sheet.grids[1..] {
            let name = grid.title.to_lowercase();
            cells.extend(grid_cells(
                layout,
                &name,
                grid.area,
                &self.panels.remove(&name).unwrap_or_default(),
            )?);
        }
        let mut figures = Vec::new();
        for figure in &layout.sheet.figures {
            let value =
                self.figures.remove(&figure.label).or_else(|| self.figures.remove(&figure.key()));
            let value = value.filter(|value| value.unsigned_abs() <= LARGEST_FIGURE);
            figures.push(
                value.ok_or_else(|| {
                    format!("`{}` needs a value of up to 15 digits", figure.key())
                })?,
            );
        }
        if let Some(name) = self.figures.keys().chain(self.panels.keys()).next() {
            return Err(format!("`{name}` is not in the header or in the first frame"));
        }
        if self.active.iter().any(|&[row, column]| row >= board.rows() || column >= board.columns())
        {
            return Err("an `active` cell is off the board".into());
        }
        let (input, note) = (self.input.unwrap_or_default(), self.note.unwrap_or_default());
        check_length("input", &input, NAME_CHARS)?;
        check_length("note", &note, TEXT_CHARS)?;
        check_length("caption", &self.caption, TEXT_CHARS)?;
        let active = self
            .active
            .iter()
            .map(|[row, column]| (row * board.columns() + column) as u16)
            .collect();
        let Self { caption, mid_turn, key_moment, .. } = self;
        Ok(Frame { number, cells, figures, active, input, caption, note, mid_turn, key_moment })
    }
}

fn check_length(field: &str, text: &str, chars: usize) -> Result<(), String> {
    match text.chars().nth(chars) {
        Some(_) => Err(format!("`{field}` holds up to {} characters", grouped(chars))),
        None => Ok(()),
    }
}

fn grid_cells(layout: &Layout, name: &str, area: Area, rows: &[String]) -> Result<Vec<u8>, String> {
    if rows.len() != area.rows() {
        return Err(format!("`{name}` has {}, not {}", counted(rows.len(), "row"), area.rows()));
    }
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let tiles = layout.parse_row(row, area.columns());
        cells.extend(tiles.map_err(|cause| format!("row {} of `{name}`: {cause}", index + 1))?);
    }
    Ok(cells)
}

pub(crate) fn header_line(origin: &Origin, layout: &Layout) -> String {
    to_line(&Header {
        format: Some(FORMAT),
        game: origin.game.clone(),
        rules: origin.rules.clone(),
        tiles: layout.distinct_tiles().cloned().collect(),
        sheet: Some(layout.sheet.clone()),
    })
}

/// Gives `write` the header and each kept frame, as lines.
pub(crate) fn each_line(
    recording: &Recording<'_>,
    layout: &Layout,
    write: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    write(&header_line(&recording.origin, layout))?;
    recording.frames()?.try_for_each(|frame| write(&to_line(&JsonFrame::new(layout, &frame?))))
}

/// One line of JSON, with its line break.
pub(crate) fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only string keys") + "\n"
}

/// Reads frames one at a time.
pub(crate) struct FrameReader {
    lines: Lines,
    pub origin: Origin,
    pub layout: Layout,
    least_number: u32,
}

#[derive(Clone)]
struct Lines {
    source: Arc<Source>,
    at: usize,
}

impl Lines {
    /// The next line that is neither blank nor a `#` comment.
    fn next_span(&mut self) -> Option<Range<usize>> {
        loop {
            let line = self.source.text[self.at..].split_inclusive('\n').next()?;
            let span = self.at..self.at + line.trim_end().len();
            self.at += line.len();
            if !span.is_empty() && !line.starts_with('#') && !line.starts_with("format:") {
                return Some(span);
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self, span: &Range<usize>) -> Result<T> {
        let line = &self.source.text[span.clone()];
        serde_json::from_str(line).map_err(|cause| {
            let column = (0..cause.column().min(line.len())).rfind(|&at| line.is_char_boundary(at));
            let at = span.start + column.unwrap_or(0);
            let message = cause.to_string();
            self.source.error(
                at..at,
                message.rsplit_once(" at line ").map_or(&message, |(words, _)| words),
            )
        })
    }
}

impl FrameReader {
    pub(crate) fn new(source: &Arc<Source>) -> Result<Self> {
        let mut lines = Lines { source: Arc::clone(source), at: 0 };
        let too_short =
            || Error::new(format!("{}: needs a header line and at least one frame", source.name));
        let header_span = lines.next_span().ok_or_else(too_short)?;
        let in_header = |message: &str| source.error(header_span.clone(), message);
        let fields: serde_json::Value = lines.parse(&header_span)?;
        if let Some(format) = fields["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(in_header(&newer_format(format)));
        }
        if fields["tiles"].is_null() {
            return Err(in_header("the first line must be a header with `game` and `tiles`"));
        }
        let Header { game, rules, tiles, sheet, .. } = lines.parse(&header_span)?;
        check_length("game", &game, NAME_CHARS)
            .and(check_length("rules", &rules, NAME_CHARS))
            .map_err(|cause| in_header(&cause))?;
        let first: JsonFrame = lines.parse(&lines.clone().next_span().ok_or_else(too_short)?)?;
        let layout = match sheet {
            Some(sheet) => Layout { tiles, sheet },
            None => layout_for(&first, tiles),
        };
        layout.check().map_err(|cause| in_header(&cause.to_string()))?;
        let origin = Origin { game, rules, ..Origin::default() };
        Ok(Self { lines, origin, layout, least_number: 0 })
    }
}

fn layout_for(first: &JsonFrame, tiles: Vec<Tile>) -> Layout {
    let long_codes = tiles.iter().any(|tile| tile.code.chars().count() > 1);
    let columns = first.board.first().map_or(0, |row| split_row(row, long_codes).len());
    let layout = Layout::new(first.board.len(), columns, tiles);
    first
        .figures
        .keys()
        .take(crate::limits::FIGURES + 1)
        .fold(layout, |layout, label| layout.figure(label))
}

impl Iterator for FrameReader {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        let span = self.lines.next_span()?;
        Some(self.lines.parse::<JsonFrame>(&span).and_then(|json| {
            let frame = json.into_frame(&self.layout, self.least_number);
            let frame = frame.map_err(|cause| self.lines.source.error(span, &cause))?;
            self.least_number = frame.number + 1;
            Ok(frame)
        }))
    }
}
