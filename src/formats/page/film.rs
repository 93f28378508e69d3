//! Frames as the player in a page reads them. `templates/player.js` has the same types.
//!
//! A film is JSON, packed with gzip and written in base 64. It has one track for a game, or two
//! for a comparison. Each moment lists only the cells that changed since the one before.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::model::address::column_name;
use crate::model::color::Color;
use crate::model::flaw::Flaw;
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::value::Look;
use crate::model::wording::shortened;

/// A quick level, at which a game of 15,000 frames is still well under 1 MB.
const PACKING: Compression = Compression::new(2);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Film {
    pub packed: String,
    /// The number of the frame that the player opens at.
    pub start: u32,
}

/// The cells and the figures in which two tracks differ, by their indexes.
#[derive(Default)]
pub(crate) struct Marks {
    pub cells: Vec<usize>,
    pub figures: Vec<usize>,
}

#[derive(Serialize)]
struct Track<'a> {
    title: &'a str,
    tiles: Vec<DrawnTile>,
    grids: Vec<DrawnGrid<'a>>,
    figures: Vec<&'a str>,
    /// As the latest moment left them.
    #[serde(skip)]
    cells: Vec<usize>,
    /// Where the looks that are none of the game's tiles are among the `tiles`.
    #[serde(skip)]
    strangers: HashMap<String, usize>,
}

#[derive(Serialize)]
struct DrawnTile {
    name: String,
    /// Its symbol, or else its code, so that no tile is known by its color alone.
    text: String,
    is_symbol: bool,
    fill: Option<Color>,
    /// There is none for the page's own color.
    ink: Option<Color>,
    outline: Option<Color>,
}

#[derive(Serialize)]
struct DrawnGrid<'a> {
    title: &'a str,
    /// `board`, or `top`, `left` or `right` of that.
    place: &'static str,
    /// The names that its cells have on a sheet.
    columns: Vec<String>,
    rows: Vec<u32>,
}

/// The input, the caption, the note, the figures, the changes and the outlined cells of a frame.
/// A change is two numbers: how many cells further it is than the last, and the new tile.
#[derive(Serialize)]
struct Shot<'a>(&'a str, &'a str, String, Vec<String>, Vec<usize>, &'a [usize]);

impl From<&Tile> for DrawnTile {
    fn from(tile: &Tile) -> Self {
        let is_symbol = !tile.symbol.is_empty() || tile.is_blank();
        let fill = tile.fill.filter(|fill| !fill.looks_like(Color::WHITE));
        Self {
            name: if tile.name.is_empty() { &tile.code } else { &tile.name }.clone(),
            text: if is_symbol { &tile.symbol } else { &tile.code }.clone(),
            is_symbol,
            fill,
            ink: fill.map_or(tile.ink, |_| Some(tile.ink_color())),
            outline: tile.outline,
        }
    }
}

impl<'a> Track<'a> {
    fn new(title: &'a str, layout: &'a Layout) -> Self {
        let grids = layout.sheet.grids.iter().enumerate().map(|(index, grid)| {
            let [first, last] = [grid.area.first, grid.area.last];
            let place = match index {
                0 => "board",
                _ if layout.panel_on_top() == Some(index) => "top",
                _ if last.column < layout.board().first.column => "left",
                _ => "right",
            };
            let columns = (first.column..=last.column).map(column_name).collect();
            DrawnGrid {
                title: &grid.title,
                place,
                columns,
                rows: (first.row + 1..=last.row + 1).collect(),
            }
        });
        Self {
            title,
            tiles: layout.tiles.iter().map(DrawnTile::from).collect(),
            grids: grids.collect(),
            figures: layout.sheet.figures.iter().map(|figure| &*figure.label).collect(),
            cells: vec![0; layout.cell_count()],
            strangers: HashMap::new(),
        }
    }

    fn shot<'f>(&mut self, frame: &'f Frame) -> Shot<'f> {
        let mut cells: Vec<usize> = frame.cells.iter().map(|&tile| tile.into()).collect();
        for flaw in &frame.flaws {
            if let Flaw::Cell(index, fill, value) = flaw {
                cells[*index] = self.stranger(&Look { fill: *fill, value: value.clone() });
            }
        }
        let (mut changes, mut last) = (Vec::new(), 0);
        for (index, &tile) in
            cells.iter().enumerate().filter(|&(index, &tile)| self.cells[index] != tile)
        {
            changes.extend([index - last, tile]);
            last = index;
        }
        self.cells = cells;

        let note =
            frame.obstructions().fold(frame.note.clone(), |note, it| format!("{note}\n{it}"));
        let figures =
            (0..frame.figures.len()).map(|index| frame.figure_as_stored(index).describe());
        let outlined = if frame.vanishing.is_empty() && !frame.mid_turn {
            &frame.in_play
        } else {
            &frame.vanishing
        };
        Shot(&frame.input, &frame.caption, note, figures.collect(), changes, outlined)
    }

    fn stranger(&mut self, look: &Look) -> usize {
        *self.strangers.entry(look.describe()).or_insert_with_key(|name| {
            let symbol = shortened(&look.value.text(), 8);
            let tile = Tile { fill: look.fill.color(), ..Tile::new("*", name).symbol(symbol) };
            let text = if tile.symbol.is_empty() { &tile.code } else { &tile.symbol }.clone();
            self.tiles.push(DrawnTile { text, ..DrawnTile::from(&tile) });
            self.tiles.len() - 1
        })
    }
}

pub(crate) struct FilmWriter<'a> {
    tracks: Vec<Track<'a>>,
    json: BufWriter<GzEncoder<Vec<u8>>>,
    has_moment: bool,
}

impl<'a> FilmWriter<'a> {
    /// Each track has a title and a layout.
    pub(crate) fn new(tracks: impl IntoIterator<Item = (&'a str, &'a Layout)>) -> Self {
        let tracks = tracks.into_iter().map(|(title, layout)| Track::new(title, layout)).collect();
        Self {
            tracks,
            json: BufWriter::new(GzEncoder::new(Vec::new(), PACKING)),
            has_moment: false,
        }
    }

    /// Adds the frame of each track that has one. They have the same number.
    pub(crate) fn add(&mut self, frames: &[Option<&Frame>], marks: &Marks) -> io::Result<()> {
        let Some(Frame { number, time, .. }) = frames.iter().flatten().next() else {
            return Ok(());
        };
        let shots: Vec<_> = self
            .tracks
            .iter_mut()
            .zip(frames)
            .map(|(track, frame)| frame.map(|frame| track.shot(frame)))
            .collect();
        self.json.write_all(if self.has_moment { b"," } else { br#"{"moments":["# })?;
        self.has_moment = true;
        let moment =
            (number, time.map(|time| time.as_millis() as u64), &marks.cells, &marks.figures, shots);
        serde_json::to_writer(&mut self.json, &moment).map_err(io::Error::from)
    }

    /// `pace` is how long a frame shows, unless it and the next have times of their own.
    pub(crate) fn finish(mut self, pace: Duration, start: u32) -> io::Result<Film> {
        write!(self.json, r#"],"pace":{},"tracks":"#, pace.as_millis())?;
        serde_json::to_writer(&mut self.json, &self.tracks)?;
        self.json.write_all(b"}")?;
        Ok(Film { packed: STANDARD.encode(self.json.into_inner()?.finish()?), start })
    }
}
