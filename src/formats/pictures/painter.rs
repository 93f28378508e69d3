//! Drawing any game's frames.

use super::bitmap::{Bitmap, ColorTable, PixelPlace, Ramp};
use super::pen::Pen;
use crate::formats::workbook::write::{INK, MUTED};
use crate::model::address::{Address, Area};
use crate::model::color::Color;
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::recording::{Recording, Styled};

const GRID: Color = Color(0xEEF0F3);
pub(super) const MARGIN: usize = 16;
pub(super) const LINE: usize = 22;
const BORDER: usize = 2;
const TEXT_WIDTH: usize = 230;
/// Room for the title, the number, a figure or two and a caption, however small the board.
const LEAST_LINES: usize = 8;

/// Draws a game's grids with cells of one size.
pub(super) struct Painter<'a> {
    layout: &'a Layout,
    /// The rows of the sheet above this one are left out.
    first_row: usize,
    cell: usize,
    sprites: Vec<Bitmap>,
    pub colors: ColorTable,
    pub pen: Pen,
    pub ink: Ramp,
    pub muted: Ramp,
}

impl<'a> Painter<'a> {
    pub(super) fn new(game: &'a Styled<'a>, cell: usize) -> Self {
        let layout = &game.layout;
        let mut colors = ColorTable::new();
        // Fills come first, so that they are exact even if the palette runs out.
        layout.tiles.iter().filter_map(|tile| tile.fill).for_each(|fill| _ = colors.index(fill));
        let (ink, muted) = (colors.ramp(Color::WHITE, INK), colors.ramp(Color::WHITE, MUTED));

        let sprites = layout.tiles.iter().map(|tile| sprite(tile, cell, &mut colors)).collect();
        Self {
            layout,
            first_row: game.first_row() as usize,
            cell,
            sprites,
            colors,
            pen: Pen::new(17),
            ink,
            muted,
        }
    }

    /// The grid at `index` in a frame's `cells`, inside its border.
    pub(super) fn grid(&self, index: usize, cells: &[u8]) -> Bitmap {
        let Some((grid, cells)) = self.layout.split(cells).nth(index) else {
            return Bitmap::new(1, 1, 0);
        };
        let left_out = self.first_row.saturating_sub(grid.area.first().row());
        let cells = &cells[left_out * grid.area.columns()..];
        let (width, height) =
            (grid.area.columns() * self.cell, (grid.area.rows() - left_out) * self.cell);
        let border = if index == 0 { self.ink[self.ink.len() - 1] } else { self.muted[2] };
        let mut bitmap = Bitmap::new(width + 2 * BORDER, height + 2 * BORDER, border);
        for (place, &tile) in cells.iter().enumerate() {
            let (row, column) = (place / grid.area.columns(), place % grid.area.columns());
            bitmap.paste(
                (BORDER + column * self.cell, BORDER + row * self.cell),
                &self.sprites[usize::from(tile)],
            );
        }
        bitmap
    }

    /// Like [`arrange`], but with each grid where the sheet has it.
    fn arrange_as_on_sheet(&self, grids: &[Bitmap]) -> (Vec<PixelPlace>, PixelPlace) {
        let corners = || self.layout.areas().map(Area::first);
        let left = corners().map(Address::column).min().unwrap_or(0);
        let top = corners().map(Address::row).min().unwrap_or(0).max(self.first_row);
        let place = |corner: Address| {
            let (columns, rows) = (corner.column() - left, corner.row().saturating_sub(top));
            (MARGIN + columns * self.cell, MARGIN + LINE + rows * self.cell)
        };
        let places: Vec<PixelPlace> = corners().map(place).collect();
        let far = places.iter().zip(grids).fold((0, 0), |(right, bottom), (&(x, y), grid)| {
            (right.max(x + grid.width + MARGIN), bottom.max(y + grid.height))
        });
        (places, far)
    }

    /// The board, the side panels and the words. The size is the same for every frame.
    pub(super) fn scene(&mut self, recording: &Recording, frame: &Frame) -> Bitmap {
        let grids: Vec<Bitmap> = (0..self.layout.sheet.grids.len())
            .map(|index| self.grid(index, &frame.cells))
            .collect();
        let (places, (text_left, bottom)) = if self.layout.has_panel_on_left() {
            self.arrange_as_on_sheet(&grids)
        } else {
            arrange(&grids)
        };
        let bottom = bottom.max(MARGIN + (LEAST_LINES + frame.figures.len()) * LINE);
        let mut bitmap = Bitmap::new(text_left + TEXT_WIDTH + MARGIN, bottom + MARGIN, 0);
        for (index, (grid, (x, y))) in grids.iter().zip(places).enumerate() {
            bitmap.paste((x, y), grid);
            if index > 0 {
                self.pen.write(
                    &mut bitmap,
                    (x, y - LINE),
                    &self.layout.sheet.grids[index].title,
                    self.muted,
                );
            }
        }
        let figures = self.layout.sheet.figures.iter().zip(&frame.figures);
        let figures: Vec<String> =
            figures.map(|(figure, value)| format!("{} {value}", figure.label)).collect();
        let title = recording.origin.heading().map(|title| title + "\n").unwrap_or_default();
        let paragraphs = [
            (format!("{title}Frame {} of {}", frame.number, recording.end.number), self.muted),
            (figures.join("\n"), self.ink),
            (frame.caption.clone(), self.ink),
            (frame.note.clone(), self.muted),
        ];
        let mut y = MARGIN;
        for (text, ramp) in paragraphs.into_iter().filter(|(text, _)| !text.is_empty()) {
            for line in self.pen.wrap(&text, TEXT_WIDTH, bottom.saturating_sub(y) / LINE) {
                self.pen.write(&mut bitmap, (text_left, y), &line, ramp);
                y += LINE;
            }
            y += LINE / 2;
        }
        bitmap
    }
}

/// Puts the side panels in columns to the right of the board. Returns each grid's place, and the
/// corner that is past them all.
fn arrange(grids: &[Bitmap]) -> (Vec<PixelPlace>, PixelPlace) {
    let board = &grids[0];
    let mut places = vec![(MARGIN, MARGIN)];
    let (mut right, mut bottom) = (board.width + 2 * MARGIN, board.height + MARGIN);
    let (mut x, mut y) = (right, MARGIN);
    for grid in &grids[1..] {
        if y > MARGIN && y + LINE + grid.height > bottom + LINE {
            (x, y) = (right, MARGIN);
        }
        places.push((x, y + LINE));
        y += LINE + grid.height;
        (right, bottom) = (right.max(x + grid.width + MARGIN), bottom.max(y));
        y += LINE / 2;
    }
    (places, (right, bottom))
}

fn sprite(tile: &Tile, size: usize, colors: &mut ColorTable) -> Bitmap {
    let fill = tile.fill.unwrap_or(Color::WHITE);
    let edge = tile.outline.unwrap_or(if tile.is_blank() {
        GRID
    } else {
        fill.toward(Color::BLACK, 0.35)
    });
    let mut bitmap = Bitmap::new(size, size, colors.index(edge));
    bitmap.fill((1, 1), size - 2, size - 2, colors.index(fill));
    if !tile.symbol.is_empty() {
        let largest = size * 3 / 4;
        let mut pen = Pen::new(largest);
        // Symbols that the font lacks, such as most emoji, would all be the same empty box.
        let symbol = if pen.can_write(&tile.symbol) { &tile.symbol } else { &tile.code };
        // A long symbol is written smaller, so that all of it fits.
        let height =
            largest.min(largest * size.saturating_sub(4) / pen.width(symbol).max(1)).max(1);
        let mut pen = Pen::new(height);
        let corner = (size.saturating_sub(pen.width(symbol)) / 2, (size - height) / 2);
        pen.write(&mut bitmap, corner, symbol, colors.ramp(fill, tile.ink_color()));
    }
    bitmap
}

/// The size of a cell in a picture of one frame.
pub(super) fn full_cell_size(layout: &Layout) -> usize {
    let board = layout.board();
    (layout.sheet.cell_height as usize).min(900 / board.rows().max(board.columns())).clamp(12, 56)
}
