//! Making a layout: from sizes alone, or with each part at an address of its own.

use super::{Figure, Layout, Part, SheetLayout, Tile, View};
use crate::model::address::{Address, Area};

/// The columns that the frame's number, links and caption take.
const TEXT_COLUMNS: usize = 4;

/// A size that [`Layout::check`] will refuse must still make an area.
fn area(first: Address, rows: usize, columns: usize) -> Area {
    let [rows, columns] = [rows, columns].map(|n| if n == 0 { 1000 } else { n.min(1000) });
    Area::sized(first, rows, columns)
}

impl Layout {
    /// A board of `rows` by `columns` cells, up to 80 each way, with its top left cell at B2.
    pub fn new(rows: usize, columns: usize, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let board = area(Address::at('B', 2), rows, columns);
        Self::at(board, board.first.offset(0, board.columns() + 1), tiles)
    }

    /// A board in the cells of `board`, to match an existing sheet. The frame's number, links and
    /// caption take four columns, from the cell `text` down.
    pub fn at(board: Area, text: Address, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let cell_size = (440 / board.rows().max(board.columns() * 2 / 3) as u32).clamp(18, 64);
        let sheet = SheetLayout {
            grids: vec![Part::new("Board", board)],
            figures: Vec::new(),
            buttons: Vec::new(),
            panel: text,
            cell_width: cell_size,
            cell_height: cell_size,
            open_top: false,
            spaced: false,
        };
        Self {
            tiles: tiles.into_iter().collect(),
            sheet,
            other_view: None,
            former_views: Vec::new(),
        }
    }

    /// Adds a labelled number beside the board. `Overview` charts the first one.
    #[must_use]
    pub fn figure(mut self, label: &str) -> Self {
        let at = self.sheet.panel;
        self.sheet.panel = at.offset(1, 0);
        self.figure_at(label, at, at.offset(0, 1))
    }

    /// Adds a figure whose label and value are in these cells.
    #[must_use]
    pub fn figure_at(mut self, label: &str, label_at: Address, value_at: Address) -> Self {
        self.sheet.figures.push(Figure { label: label.into(), label_at, value_at });
        self
    }

    /// Adds a small grid of tiles to the right of all else, such as a preview of the next piece.
    /// In a frame, its cells follow those of the board and of earlier panels.
    #[must_use]
    pub fn side_panel(self, title: &str, rows: usize, columns: usize) -> Self {
        let text = Area::sized(self.sheet.panel, 1, TEXT_COLUMNS);
        let right = self.sheet.areas().chain([text]).map(|area| area.last.column()).max();
        let first = Address::at('A', 2).offset(0, right.unwrap_or(0) + 2);
        self.side_panel_at(title, area(first, rows, columns))
    }

    /// Adds a side panel in the cells of `area`. Its title stands in the row above them.
    #[must_use]
    pub fn side_panel_at(mut self, title: &str, area: Area) -> Self {
        self.sheet.grids.push(Part::new(title, area));
        self
    }

    /// Gives the game a second arrangement of the same board, side panels and figures, for players
    /// who know it another way. Every output uses it, except with `view: standard`.
    #[must_use]
    pub fn with_tall_view(self, tall: Self) -> Self {
        Self { other_view: Some(Box::new((View::Tall, tall.sheet))), ..self }
    }

    /// Names a tall view that an earlier release of the game had, so that its workbooks still verify.
    #[must_use]
    pub fn with_former_tall_view(mut self, former: Self) -> Self {
        self.former_views.push(former.sheet);
        self
    }

    /// Draws a button over the cells of `area`.
    #[must_use]
    pub fn button(mut self, title: &str, area: Area) -> Self {
        self.sheet.buttons.push(Part::new(title, area));
        self
    }

    /// Sets the size of a cell, in pixels from 8 to 200.
    #[must_use]
    pub fn cell_size(mut self, width: u32, height: u32) -> Self {
        (self.sheet.cell_width, self.sheet.cell_height) = (width, height);
        self
    }

    /// Leaves the top out of the board's border, as for a well that pieces fall into.
    #[must_use]
    pub fn open_top(mut self) -> Self {
        self.sheet.open_top = true;
        self
    }

    /// Puts spaces between the cells of a printed row, even if every code is one character.
    #[must_use]
    pub fn spaced(mut self) -> Self {
        self.sheet.spaced = true;
        self
    }
}
