//! The picture of one moment, in the same form for every game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::error::{Error, Result};
use super::flaw::{Flaw, Obstruction};
use super::limits::{FIGURE_DIGITS, FRAMES_PLAYED, NAME_CHARS};
use super::value::{Look, Value};
use super::wording::grouped;

/// One picture of a game: a tile for each cell, the figures and a caption.
///
/// The methods build a frame, and the fields read it. The game's [`Layout`](crate::Layout) gives
/// the cells and figures their meaning. Its serialized form is no file format, and may change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Its place in the game, from 0. It stays the same when other frames are left out.
    pub number: u32,
    /// Indexes into the layout's tiles: the board row by row, then each side panel.
    #[serde(with = "serde_bytes")]
    pub cells: Vec<u8>,
    /// The value of each of the layout's figures.
    pub figures: Vec<i64>,
    /// The board's cells that are in play, such as a falling piece, as indexes into `cells`.
    pub in_play: Vec<usize>,
    /// The board's cells that are about to go, such as full rows, as indexes into `cells`.
    pub vanishing: Vec<usize>,
    /// The input that led to it. It is empty on a frame that follows by itself.
    pub input: String,
    /// What happened, in plain words.
    pub caption: String,
    /// What the script or the player had to say.
    pub note: String,
    /// Whether `frames: turns` leaves it out.
    pub mid_turn: bool,
    /// Whether it is worth jumping to.
    pub key_moment: bool,
    /// What is amiss, if it was read from a sheet. [`Layout::remarks`](crate::Layout::remarks) says it in words.
    pub(crate) flaws: Vec<Flaw>,
    /// When it came, from the game's start, if the game has a clock.
    pub time: Option<Duration>,
}

impl Frame {
    /// Stands among the cells for one that is none of the layout's tiles. It prints as `*`.
    pub const NO_TILE: u8 = u8::MAX;

    /// A frame of `cells`, row by row from the top left, with each side panel's after the board's.
    /// Each is an index into the tiles of the game's [`Layout`](crate::Layout).
    pub fn new(cells: Vec<u8>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// Sets the figures, in the layout's order.
    #[must_use]
    pub fn figures(self, figures: impl IntoIterator<Item = i64>) -> Self {
        Self { figures: figures.into_iter().collect(), ..self }
    }

    /// Marks the board's cells that are in play, by their indexes. Bots are told of them, and
    /// a sheet draws a line around them at the end of a turn.
    #[must_use]
    pub fn in_play(self, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { in_play: cells.into_iter().collect(), ..self }
    }

    /// Marks the board's cells that are about to go, by their indexes. A sheet draws a line around them.
    #[must_use]
    pub fn vanishing(self, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { vanishing: cells.into_iter().collect(), ..self }
    }

    /// Says in plain words what happened.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Marks a frame worth jumping to: it gets a colored tab and a link on `Overview`.
    #[must_use]
    pub fn key_moment(self, key_moment: bool) -> Self {
        Self { key_moment, ..self }
    }

    /// Says when it came, from the game's start. Frames that all have a time play at their own
    /// pace in a GIF and in the terminal.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Marks a frame that `frames: turns` leaves out.
    #[must_use]
    pub fn mid_turn(self, mid_turn: bool) -> Self {
        Self { mid_turn, ..self }
    }

    /// Adds the next cell of a sheet. `look` is asked for only if the cell is no tile.
    pub(crate) fn push_cell(&mut self, tile: Option<usize>, look: impl FnOnce() -> Look) {
        if tile.is_none() {
            let Look { fill, value } = look();
            self.flaws.push(Flaw::Cell(self.cells.len(), fill, value));
        }
        self.cells.push(tile.map_or(Self::NO_TILE, |tile| tile as u8));
    }

    /// Adds the next figure of a sheet. A number that was typed as text reads as that number.
    pub(crate) fn push_figure(&mut self, value: &Value) {
        let number = match value {
            Value::Text(text) => text.trim().parse().ok(),
            _ => value.whole_number(),
        };
        if number.is_none() {
            self.flaws.push(Flaw::Figure(self.figures.len(), value.clone()));
        }
        self.figures.push(number.unwrap_or(0));
    }

    /// A figure as its cell has it, even if that is no whole number.
    pub(crate) fn figure_as_stored(&self, index: usize) -> Value {
        let stored = self.flaws.iter().find_map(|flaw| match flaw {
            Flaw::Figure(at, value) if *at == index => Some(value.clone()),
            _ => None,
        });
        stored.unwrap_or(Value::Number(self.figures[index] as f64))
    }

    pub(crate) fn obstructions(&self) -> impl Iterator<Item = &Obstruction> {
        self.flaws.iter().filter_map(|flaw| match flaw {
            Flaw::Obstruction(obstruction) => Some(obstruction),
            _ => None,
        })
    }

    /// Adds what a comparison would look at.
    pub(crate) fn add_to(&self, digest: &mut Digest) {
        digest.add(&self.number.to_le_bytes());
        digest.add(&self.cells);
        for figure in &self.figures {
            digest.add(&figure.to_le_bytes());
        }
    }

    /// Refuses a frame that JSON Lines or a cell could not hold.
    pub(crate) fn check_limits(&self) -> Result<()> {
        if self.number >= FRAMES_PLAYED {
            let most = grouped(FRAMES_PLAYED);
            return Err(Error::limit(format!("frame numbers must stay under {most}")));
        }
        if self.figures.iter().any(|figure| figure.unsigned_abs() >= 10_u64.pow(FIGURE_DIGITS)) {
            return Err(Error::limit(format!("a figure has up to {FIGURE_DIGITS} digits")));
        }
        check_length("input", &self.input, NAME_CHARS)
    }
}

pub(super) fn check_length(field: &str, text: &str, chars: usize) -> Result<()> {
    match text.chars().nth(chars) {
        Some(_) => {
            Err(Error::limit(format!("`{field}` holds up to {} characters", grouped(chars))))
        }
        None => Ok(()),
    }
}
