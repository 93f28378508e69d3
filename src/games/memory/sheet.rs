//! How Memory looks on a sheet, and what a click there means.

use std::fmt;

use cellreplay::{Address, Area, Layout, Result, Setup, Tile};

use super::deck::{Deck, SIDE};

const FIRST_CARD: Address = Address::at('B', 2);
const START: Area = Area::sized(Address::at('I', 2), 1, 3);
const INFO: Area = Area::sized(Address::at('I', 7), 1, 3);

pub(super) const FOUND_TILE: u8 = 0;
pub(super) const COVERED_TILE: u8 = 1;

/// A found card and a covered one.
pub(super) fn plain_tiles() -> [Tile; 2] {
    [Tile::new(".", "found"), Tile::new("?", "covered").fill(0xC0C0C0)]
}

/// Where the cards lie, if we can deal so many columns and rows.
pub(super) fn board(columns: usize, rows: usize) -> Option<Area> {
    let fits = [columns, rows].iter().all(|side| (1..=SIDE).contains(side));
    (fits && (columns * rows).is_multiple_of(2)).then(|| Area::sized(FIRST_CARD, rows, columns))
}

/// The board of the setting `size`, such as `4x3` for four columns and three rows.
pub(super) fn board_of(setup: &Setup) -> Result<Area> {
    let Some(size) = setup.text("size")? else { return Ok(Area::sized(FIRST_CARD, SIDE, SIDE)) };
    let sides = size.text().split_once(['x', 'X', '×']);
    let board = sides
        .and_then(|(columns, rows)| board(columns.trim().parse().ok()?, rows.trim().parse().ok()?));
    board.ok_or_else(|| {
        size.error(format!("a size is columns by rows, such as 4x3, up to {SIDE}x{SIDE} and with an even number of cards"))
    })
}

pub(super) fn layout<D: Deck>(board: Area) -> Layout {
    let mut tiles = Vec::from(plain_tiles());
    tiles.extend((0..board.cells().count() / 2).map(D::tile));
    Layout::at(board, Address::at('M', 2), tiles)
        .figure_at("Pairs", Address::at('I', 4), Address::at('K', 4))
        .figure_at("Moves", Address::at('I', 5), Address::at('K', 5))
        .button("START", START)
        .button("INFO", INFO)
        .cell_size(64, 64)
        .spaced()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Click {
    Start,
    Info,
    Cell(Address),
}

impl Click {
    pub(super) fn parse(word: &str) -> Option<Self> {
        match word {
            "start" => Some(Self::Start),
            "info" => Some(Self::Info),
            _ => Address::parse(word).map(|cell| match cell {
                _ if START.contains(cell) => Self::Start,
                _ if INFO.contains(cell) => Self::Info,
                _ => Self::Cell(cell),
            }),
        }
    }
}

impl fmt::Display for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("start"),
            Self::Info => f.write_str("info"),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}
