//! The sheet as Tetris players know it: hold on the left, the queue on the right, and the rows in
//! which pieces appear on top of the board.

use cellreplay::{Address, Area, Layout, Tile};

use super::sheet::{HOLD_TITLE, NEXT_TITLE, PREVIEW_WIDTH, ROWS_ABOVE_TITLE};

/// The sizes of the parts. A frame's cells are those of the board, the rows above it, the hold,
/// the queue and the meter, in this order, which is also that of `guideline`'s own sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TallView {
    pub rows: usize,
    pub columns: usize,
    pub rows_above: usize,
    /// The row of the first figure, from 1.
    pub figures_row: u32,
    /// At least 1.
    pub previews: usize,
    /// Whether a column for incoming garbage stands beside the board and the rows above it.
    pub has_meter: bool,
}

impl TallView {
    pub(crate) fn layout(self, tiles: Vec<Tile>, figures: &[&str]) -> Layout {
        let Self { rows, columns, rows_above, figures_row, previews, has_meter } = self;
        let hold = Address::at('B', 2).offset(rows_above, 0);
        let above = Address::at('B', 2).offset(0, PREVIEW_WIDTH + 1);
        let board = above.offset(rows_above, 0);
        let next = board.offset(0, columns + if has_meter { 3 } else { 1 });
        let first_figure =
            Address::at('A', figures_row).offset(0, next.column() + PREVIEW_WIDTH + 1);
        let text = first_figure.offset(figures.len() + 1, 0);

        let mut layout = Layout::at(Area::sized(board, rows, columns), text, tiles)
            .cell_size(19, 18)
            .open_top()
            .side_panel_at(ROWS_ABOVE_TITLE, Area::sized(above, rows_above, columns))
            .side_panel_at(HOLD_TITLE, Area::sized(hold, 2, PREVIEW_WIDTH))
            .side_panel_at(NEXT_TITLE, Area::sized(next, 3 * previews - 1, PREVIEW_WIDTH));
        if has_meter {
            let meter = Area::sized(above.offset(0, columns + 1), rows_above + rows, 1);
            layout = layout.side_panel_at("Incoming", meter);
        }
        figures.iter().zip(0..).fold(layout, |layout, (label, row)| {
            layout.figure_at(label, first_figure.offset(row, 0), first_figure.offset(row, 1))
        })
    }
}
