//! One frame as JSON, both ways.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use super::Whole;
use crate::model::address::Area;
use crate::model::frame::Frame;
use crate::model::layout::text::{has_long_codes, split_row};
use crate::model::layout::{Figure, Layout, Tile};
use crate::model::limits::{FIGURES, FRAMES_PLAYED};
use crate::model::wording::{counted, grouped};

/// A frame as JSON, for files, for `--json` and for bots.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct JsonFrame {
    frame: Option<Whole>,
    input: Option<String>,
    #[serde(deserialize_with = "or_default")]
    caption: String,
    note: Option<String>,
    board: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "or_default")]
    panels: BTreeMap<String, Vec<String>>,
    #[serde(deserialize_with = "or_default")]
    figures: BTreeMap<String, Whole>,
    /// Rows and columns, from 0.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "or_default")]
    active: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "or_default")]
    vanishing: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not", deserialize_with = "or_default")]
    mid_turn: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not", deserialize_with = "or_default")]
    key_moment: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    milliseconds: Option<Whole>,
}

impl Layout {
    /// `frame` as a line of JSON Lines has it.
    pub fn frame_to_json(&self, frame: &Frame) -> serde_json::Value {
        serde_json::json!(JsonFrame::new(self, frame))
    }
}

impl JsonFrame {
    pub(crate) fn new(layout: &Layout, frame: &Frame) -> Self {
        let text = |text: &String| (!text.is_empty()).then(|| text.clone());
        let columns = layout.board().columns();
        let place = |&cell: &usize| [cell / columns, cell % columns];
        let panels = layout.split(&frame.cells).skip(1);
        Self {
            frame: Some(Whole(frame.number.into())),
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
                .zip(frame.figures.iter().copied().map(Whole))
                .collect(),
            active: frame.in_play.iter().map(place).collect(),
            vanishing: frame.vanishing.iter().map(place).collect(),
            mid_turn: frame.mid_turn,
            key_moment: frame.key_moment,
            milliseconds: frame.time.map(|time| Whole(time.as_millis() as i64)),
        }
    }

    /// The layout of a game whose header has only tiles, and whose first frame this is.
    pub(super) fn layout(&self, tiles: Vec<Tile>) -> Layout {
        let long_codes = has_long_codes(&tiles);
        let columns = self.board.first().map_or(0, |row| split_row(row, long_codes).len());
        let layout = Layout::new(self.board.len(), columns, tiles);
        self.figures.keys().take(FIGURES + 1).fold(layout, |layout, label| layout.figure(label))
    }

    pub(super) fn into_frame(
        mut self,
        layout: &Layout,
        least_number: u32,
    ) -> Result<Frame, String> {
        let number =
            self.frame.map_or(least_number, |Whole(number)| number.try_into().unwrap_or(u32::MAX));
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
            figures.push(value.ok_or_else(|| format!("`{}` needs a value", figure.key()))?.0);
        }
        if let Some(name) = self.figures.keys().chain(self.panels.keys()).next() {
            return Err(format!("`{name}` is not in the header or in the first frame"));
        }
        let in_play = board_indexes(board, "active", &self.active)?;
        let vanishing = board_indexes(board, "vanishing", &self.vanishing)?;
        let (input, note) = (self.input.unwrap_or_default(), self.note.unwrap_or_default());

        let time = self.milliseconds.map(|Whole(time)| time.try_into().map(Duration::from_millis));
        let time = time.transpose().map_err(|_| "`milliseconds` can't be below 0")?;
        let Self { caption, mid_turn, key_moment, .. } = self;
        Ok(Frame {
            number,
            cells,
            figures,
            in_play,
            vanishing,
            input,
            caption,
            note,
            mid_turn,
            key_moment,
            time,
            ..Frame::default()
        })
    }
}

/// Many languages write `null` for a field that has nothing to say.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    field: D,
) -> Result<T, D::Error> {
    Option::deserialize(field).map(Option::unwrap_or_default)
}

fn board_indexes(board: Area, field: &str, places: &[[usize; 2]]) -> Result<Vec<usize>, String> {
    let index = |&[row, column]: &[usize; 2]| {
        (row < board.rows() && column < board.columns()).then(|| row * board.columns() + column)
    };
    places
        .iter()
        .map(index)
        .collect::<Option<_>>()
        .ok_or_else(|| format!("a cell of `{field}` is off the board"))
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
