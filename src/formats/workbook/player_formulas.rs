//! The formulas by which `Player` shows a frame. The writer writes these, and the reader accepts no
//! others, so a formula that has been released must stay among those that are accepted.
//!
//! Hidden columns hold the row of `Data` to show, that row's cells as one text, and a mirror of the
//! board with each cell's tile number, which the symbols and the conditional formats look at. The
//! formulas use only functions that every spreadsheet program has, and are given without their `=`.

use super::data_sheet::{self, Columns, KEYS};
use super::names;
use crate::model::address::{Address, Area};
use crate::model::layout::{Layout, Tile};

/// The width of the panel that has the frame's number, links and caption.
pub(super) const PANEL_COLUMNS: usize = 4;

/// The word that makes `Player` go by the clock.
pub(super) const RUN: &str = "run";

/// The cell that a person types a frame's number in.
pub(super) fn entry_cell(layout: &Layout) -> Address {
    layout.sheet.panel.offset(0, 1)
}

/// The column to the right of all that a frame's sheet has.
pub(super) fn first_free_column(layout: &Layout) -> u16 {
    let used = layout.sheet.areas().map(|area| area.last.column + 1);
    used.fold(layout.sheet.panel.column + PANEL_COLUMNS as u16, u16::max)
}

/// `rows` cells of a column of `Data`, below its heading.
pub(super) fn data_range(column: u16, rows: usize) -> String {
    format!("{}!{}", names::DATA, Area::sized(Address::new(1, column), rows, 1).absolute())
}

/// The text that a tile has on `Player`. A filled tile with no symbol has its code, in the fill's
/// color, for previews that ignore conditional formats.
pub(super) fn shown_on_player(tile: &Tile) -> &str {
    if tile.symbol.is_empty() && !tile.is_blank() { &tile.code } else { &tile.symbol }
}

/// Which release's formulas a `Player` has. A change to a formula that bears on the board or the
/// figures takes a new edition, unless it is only to cells that none of those refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edition {
    First,
    /// Runs by the clock while [`RUN`] is typed in place of a number.
    Second,
    /// Shows no frame while anything else is typed.
    Third,
}

impl Edition {
    pub(super) const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];
    pub(super) const CURRENT: Self = Self::Third;
}

pub(super) struct PlayerFormulas<'a> {
    layout: &'a Layout,
    /// How many rows of frames `Data` has.
    frames: usize,
    edition: Edition,
    pub columns: Columns,
    pub entry: Address,
    pub row_cell: Address,
    pub board_cell: Address,
}

impl<'a> PlayerFormulas<'a> {
    pub(super) fn new(layout: &'a Layout, frames: usize, edition: Edition) -> Self {
        let helpers = first_free_column(layout) + 1;
        Self {
            layout,
            frames,
            edition,
            columns: Columns::of(layout),
            entry: entry_cell(layout),
            row_cell: Address::new(0, helpers),
            board_cell: Address::new(1, helpers),
        }
    }

    /// The formula of [`Self::row_cell`]: which of the frames in `Data` is shown, from 1, or 0 for none.
    pub(super) fn row(&self) -> String {
        let numbers = data_range(data_sheet::NUMBER, self.frames);
        let (entry, frames) = (self.entry.absolute(), self.frames);
        let mistyped = u8::from(self.edition != Edition::Third);
        let typed = format!("IFERROR(MATCH({entry},{numbers},1),{mistyped})");
        match self.edition {
            Edition::First => typed,
            Edition::Second | Edition::Third => {
                // A game runs in about 40 seconds, and a held key repeats fast enough for 12 frames a second.
                let per_day = 86_400 * (frames / 40).clamp(2, 12);
                format!("IF({entry}=\"{RUN}\",MOD(INT(MOD(NOW(),1)*{per_day}),{frames})+1,{typed})")
            }
        }
    }

    /// `formula` if a frame is shown, and else `otherwise`.
    pub(super) fn if_shown(&self, formula: String, otherwise: &str) -> String {
        match self.edition {
            Edition::First | Edition::Second => formula,
            Edition::Third => format!("IF({}=0,{otherwise},{formula})", self.row_cell.absolute()),
        }
    }

    /// What a column of `Data` has in the row that is shown, if there is one.
    pub(super) fn in_row(&self, column: u16) -> String {
        format!("INDEX({},{})", data_range(column, self.frames), self.row_cell.absolute())
    }

    /// The same, or else no text.
    pub(super) fn field(&self, column: u16) -> String {
        self.if_shown(self.in_row(column), "\"\"")
    }

    /// The formula of [`Self::board_cell`]: a character for each of the frame's cells.
    pub(super) fn board(&self) -> String {
        let parts: Vec<_> = self.columns.cells.clone().map(|column| self.in_row(column)).collect();
        self.if_shown(
            parts.join("&"),
            &format!("REPT(\"{}\",{})", &KEYS[..1], self.layout.cell_count()),
        )
    }

    /// The hidden cell that has the number, from 1, of the tile in `cell`.
    pub(super) fn mirror(&self, cell: Address) -> Address {
        cell.offset(0, usize::from(self.board_cell.column) + 1)
    }

    /// The formula in the mirror of a frame's cell, by the cell's index.
    pub(super) fn tile_number(&self, index: usize) -> String {
        let keys = &KEYS[..self.layout.tiles.len()];
        format!("FIND(MID({},{},1),\"{keys}\")", self.board_cell.absolute(), index + 1)
    }

    /// The formula of a cell of the board or of a side panel.
    pub(super) fn symbol(&self, cell: Address) -> String {
        let symbols = data_range(self.columns.symbols, self.layout.tiles.len());
        format!("INDEX({symbols},{})&\"\"", self.mirror(cell))
    }

    /// The condition under which `cell` takes the colors of a tile, by the tile's index.
    pub(super) fn condition(&self, cell: Address, tile: usize) -> String {
        format!("{}={}", self.mirror(cell), tile + 1)
    }

    /// Every cell that decides which tiles and figures are shown, with its formula.
    pub(super) fn all(&self) -> impl Iterator<Item = (Address, String)> {
        let cells = self.layout.addresses().enumerate().flat_map(|(index, cell)| {
            [(cell, self.symbol(cell)), (self.mirror(cell), self.tile_number(index))]
        });
        let figures = self.layout.sheet.figures.iter().zip(self.columns.figures.clone());
        [(self.row_cell, self.row()), (self.board_cell, self.board())]
            .into_iter()
            .chain(cells)
            .chain(figures.map(|(figure, column)| (figure.value_at, self.field(column))))
    }
}
