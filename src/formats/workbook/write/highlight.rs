//! Lines around the cells that matter in a frame. They are borders, which no comparison sees.

use rust_xlsxwriter::{Format, FormatBorder};

use super::styles::{KEY_MOMENT, with_sides};
use crate::model::color::Color;
use crate::model::frame::Frame;
use crate::model::layout::Layout;

/// It stands out from a fill on which black would not, and from the white around that.
const LINE_ON_DARK: Color = Color(0x22D3EE);

/// The cells that a turn ended with, such as the piece that landed, and those that are about to go.
pub(super) struct Highlights<'a> {
    layout: &'a Layout,
    cells: &'a [u8],
    played: &'a [usize],
    vanishing: &'a [usize],
    columns: usize,
}

impl<'a> Highlights<'a> {
    pub(super) fn of(layout: &'a Layout, frame: &'a Frame) -> Self {
        let played = if frame.mid_turn { &[][..] } else { &frame.in_play };
        Self {
            layout,
            cells: &frame.cells,
            played,
            vanishing: &frame.vanishing,
            columns: layout.board().columns(),
        }
    }

    /// The indexes of the board's cells that may get a line.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.played.iter().chain(self.vanishing).copied()
    }

    /// `format` with the lines of the board's cell at `index`.
    pub(super) fn apply(&self, index: usize, format: Format) -> Format {
        self.draw(index, format, FormatBorder::Thick)
    }

    /// The same for a small board.
    pub(super) fn apply_thin(&self, index: usize, format: Format) -> Format {
        self.draw(index, format, FormatBorder::Medium)
    }

    fn draw(&self, index: usize, format: Format, line: FormatBorder) -> Format {
        let fill = self.layout.tiles[usize::from(self.cells[index])].fill;
        let color = if fill.is_some_and(Color::is_very_dark) { LINE_ON_DARK } else { Color::BLACK };
        let format = with_sides(format, self.outer_sides(self.played, index), line, color);
        with_sides(format, self.outer_sides(self.vanishing, index), line, KEY_MOMENT)
    }

    /// Whether the cell at `index` is among `cells` and its neighbor is not, to the left, to the
    /// right, above and below.
    fn outer_sides(&self, cells: &[usize], index: usize) -> [bool; 4] {
        if !cells.contains(&index) {
            return [false; 4];
        }
        let column = index % self.columns;
        let neighbors = [
            (column > 0).then(|| index - 1),
            (column + 1 < self.columns).then_some(index + 1),
            index.checked_sub(self.columns),
            Some(index + self.columns),
        ];
        neighbors.map(|neighbor| neighbor.is_none_or(|neighbor| !cells.contains(&neighbor)))
    }
}
