//! A game's boards, written as a first program with `rust_xlsxwriter` would write them.

use std::collections::HashMap;
use std::path::Path;

use rust_xlsxwriter::{Color, Format, FormatBorder, Workbook, XlsxError};
use serde::Deserialize;

const SHEETS_PER_FILE: usize = 500;

#[derive(Deserialize)]
struct Header {
    tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    code: char,
    fill: Option<String>,
}

#[derive(Deserialize)]
struct Frame {
    #[serde(rename = "frame")]
    number: u32,
    caption: String,
    board: Vec<String>,
    figures: HashMap<String, f64>,
}

pub(crate) struct Boards {
    tiles: Vec<Tile>,
    frames: Vec<Frame>,
}

fn cell_format(tile: &Tile, row: usize, column: usize) -> Option<Format> {
    let mut format = Format::new();
    if let Some(fill) = &tile.fill {
        format = format.set_background_color(Color::from(&**fill)).set_border(FormatBorder::Thin);
    }
    format = match column {
        0 => format.set_border_left(FormatBorder::Medium),
        9 => format.set_border_right(FormatBorder::Medium),
        _ => format,
    };
    if row == 19 {
        format = format.set_border_bottom(FormatBorder::Medium);
    }
    (format != Format::new()).then_some(format)
}

impl Boards {
    pub(crate) fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).expect("JSON Lines");
        let mut lines = text.lines();
        let header: Header =
            serde_json::from_str(lines.next().unwrap_or_default()).expect("a header");
        Self {
            tiles: header.tiles,
            frames: lines.map(|line| serde_json::from_str(line).expect("a frame")).collect(),
        }
    }

    pub(crate) fn frames(&self) -> usize {
        self.frames.len()
    }

    pub(crate) fn blocks(&self) -> usize {
        self.frames
            .iter()
            .flat_map(|frame| &frame.board)
            .map(|row| row.matches(|code| code != '.').count())
            .sum()
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<(), XlsxError> {
        let formats_of = |cell: usize| {
            self.tiles
                .iter()
                .filter_map(|tile| Some((tile.code, cell_format(tile, cell / 10, cell % 10)?)))
                .collect()
        };
        let formats: Vec<HashMap<char, Format>> = (0..200).map(formats_of).collect();
        for (index, frames) in self.frames.chunks(SHEETS_PER_FILE).enumerate() {
            let mut workbook = Workbook::new();
            for frame in frames {
                let sheet = workbook.add_worksheet().set_name(format!("Frame {}", frame.number))?;
                sheet.set_column_range_width(0, 11, 2)?.set_default_row_height(13.5);
                for (cell, code) in frame.board.iter().flat_map(|row| row.chars()).enumerate() {
                    if let Some(format) = formats[cell].get(&code) {
                        sheet.write_blank(cell as u32 / 10, cell as u16 % 10 + 1, format)?;
                    }
                }
                sheet.write_string(0, 13, "Score")?.write_number(0, 14, frame.figures["score"])?;
                sheet.write_string(2, 13, &frame.caption)?;
            }
            workbook.save(folder.join(format!("plain-{index}.xlsx")))?;
        }
        Ok(())
    }
}
