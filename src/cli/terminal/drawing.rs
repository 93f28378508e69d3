//! A frame as lines for the terminal. Tiles show their symbol or code, so color is never needed.

use cellreplay::{Color, Frame, Grid, Layout, Tile};
use crossterm::style::{Color as TerminalColor, Stylize};
use unicode_width::UnicodeWidthStr;

use crate::model::wording::{escaped, padded, plainly_spaced};

/// What a small terminal has room for, beside a border and the line of help.
const ROWS: usize = 20;
const COLUMNS: usize = 80;
const BORDERS_AND_HELP: usize = 4;

/// Lines that are all `width` columns wide.
struct Block {
    width: usize,
    lines: Vec<String>,
}

pub(super) struct BoardDrawing<'a> {
    layout: &'a Layout,
    title: String,
    /// A cell's size in characters.
    cell_width: usize,
    cell_height: usize,
    has_color: bool,
    has_true_color: bool,
}

impl<'a> BoardDrawing<'a> {
    pub(super) fn new(layout: &'a Layout, title: &str) -> Self {
        let is_roomy =
            layout.board().rows() * 3 <= ROWS && layout.board().columns() * 7 <= COLUMNS * 2 / 3;
        let widest = layout.tiles().iter().map(|tile| face(tile, false).width()).max().unwrap_or(1);
        let variable = |name| std::env::var(name).unwrap_or_default();
        Self {
            layout,
            title: escaped(title),
            cell_width: if is_roomy { 7.max(widest + 3) } else { widest.max(2) },
            cell_height: if is_roomy { 3 } else { 1 },
            has_color: variable("NO_COLOR").is_empty(),
            has_true_color: matches!(&*variable("COLORTERM"), "truecolor" | "24bit"),
        }
    }

    /// The board's cell, by its index, that is drawn at a place on the screen.
    pub(super) fn cell_at(&self, column: usize, row: usize) -> Option<usize> {
        let board = self.layout.board();
        let on_left =
            self.layout.areas().filter(|area| area.last().column() < board.first().column());
        let left: usize = on_left.map(|area| area.columns() * self.cell_width + 3).sum();
        let column = column.checked_sub(left + 1)? / self.cell_width;
        let row = row.checked_sub(self.rows_above() + 1)? / self.cell_height;
        (column < board.columns() && row < board.rows()).then(|| row * board.columns() + column)
    }

    /// `cursor` is a cell of the board.
    pub(super) fn lines(
        &self,
        frame: &Frame,
        cursor: Option<usize>,
        status: &str,
        help: &[impl AsRef<str>],
    ) -> Vec<String> {
        let mut blocks = if self.layout.has_panel_on_left() {
            self.blocks_as_on_sheet(frame, cursor)
        } else {
            self.packed_blocks(frame, cursor)
        };
        let board_height = self.layout.board().rows() * self.cell_height + self.rows_above() + 2;
        let width =
            COLUMNS.saturating_sub(blocks.iter().map(|block| block.width + 1).sum()).max(20);
        blocks.push(self.words(frame, status, width));
        let height = blocks
            .iter()
            .map(|block| block.lines.len())
            .max()
            .unwrap_or(0)
            .min(board_height.max(ROWS + 2));
        let line = |row: usize| {
            let parts = blocks.iter().map(|block| {
                block.lines.get(row).cloned().unwrap_or_else(|| padded("", block.width))
            });
            parts.collect::<Vec<_>>().join(" ").trim_end().to_owned()
        };
        (0..height)
            .map(line)
            .chain(packed(help.iter().map(AsRef::as_ref), "   ", COLUMNS - 1))
            .collect()
    }

    /// The board, and to its right the panels, one under another where they fit.
    fn packed_blocks(&self, frame: &Frame, cursor: Option<usize>) -> Vec<Block> {
        let mut grids = self.layout.grids(frame);
        let board = grids.next().map(|grid| self.grid("", grid.area.columns(), grid.cells, cursor));
        let mut blocks: Vec<Block> = board.into_iter().collect();
        for grid in grids {
            let panel = self.grid(grid.title, grid.area.columns(), grid.cells, None);
            match &mut blocks[..] {
                [board, .., last]
                    if last.width == panel.width
                        && last.lines.len() + panel.lines.len() <= board.lines.len() =>
                {
                    last.lines.extend(panel.lines);
                }
                _ => blocks.push(panel),
            }
        }
        blocks
    }

    /// How many of the sheet's rows over the board are drawn: all that the terminal has room for.
    fn rows_above(&self) -> usize {
        if !self.layout.has_panel_on_left() || self.cell_height > 1 {
            return 0;
        }
        let board = self.layout.board();
        let top = self.layout.areas().map(|area| area.first().row()).min().unwrap_or(0);
        let lines = crossterm::terminal::size().map_or(0, |(_, lines)| usize::from(lines));
        (board.first().row() - top).min(lines.saturating_sub(board.rows() + BORDERS_AND_HELP))
    }

    /// The grids in the sheet's order from the left. One that lies on the board is joined to it.
    fn blocks_as_on_sheet(&self, frame: &Frame, cursor: Option<usize>) -> Vec<Block> {
        let (board, rows_above) = (self.layout.board(), self.rows_above());
        let mut grids: Vec<_> = self.layout.grids(frame).collect();
        let on_top = self.layout.panel_on_top().map(|at| grids.remove(at));
        grids.sort_by_key(|grid| grid.area.first().column());
        let block = |grid: Grid| {
            let columns = grid.area.columns();
            let on_top = on_top.as_ref().filter(|_| grid.area == board);
            let top = on_top.map_or(grid.area, |on_top| on_top.area).first().row();
            let cells = [on_top.map_or(&[][..], |on_top| on_top.cells), grid.cells].concat();
            let rise = board.first().row().saturating_sub(top);
            let hidden = (rise.saturating_sub(rows_above) * columns).min(cells.len());
            let shown_rise = rise.min(rows_above);
            let (title, cursor) = if grid.area == board {
                ("", cursor.map(|cell| cell + shown_rise * columns))
            } else {
                (grid.title, None)
            };
            let mut block = self.grid(title, columns, &cells[hidden..], cursor);
            if on_top.is_some() {
                block.lines[1..=shown_rise]
                    .iter_mut()
                    .for_each(|line| *line = line.replace('│', "┊"));
            }
            block.lines.splice(..0, vec![padded("", block.width); rows_above - shown_rise]);
            block
        };
        grids.into_iter().map(block).collect()
    }

    fn words(&self, frame: &Frame, status: &str, width: usize) -> Block {
        let figures = self.layout.figures(frame).map(|(label, value)| format!("{label} {value}\n"));
        let text = format!(
            "{}\nFrame {}\n{status}\n\n{}\n{}\n{}",
            self.title,
            frame.number,
            figures.collect::<String>(),
            frame.caption,
            frame.note
        );
        Block {
            width,
            lines: text
                .lines()
                .flat_map(|line| packed(escaped(&plainly_spaced(line)).split(' '), " ", width - 1))
                .collect(),
        }
    }

    fn grid(&self, title: &str, columns: usize, cells: &[u8], cursor: Option<usize>) -> Block {
        let inner = columns * self.cell_width;
        let mut lines = vec![format!("┌{title:─<inner$.inner$}┐")];
        for (row, tiles) in cells.chunks(columns).enumerate() {
            for line in 0..self.cell_height {
                let cell = |(column, &tile): (usize, &u8)| {
                    self.cell(tile, line, cursor == Some(row * columns + column))
                };
                lines.push(format!("│{}│", tiles.iter().enumerate().map(cell).collect::<String>()));
            }
        }
        lines.push(format!("└{}┘", "─".repeat(inner)));
        Block { width: inner + 2, lines }
    }

    /// One `line` of a cell. A roomy cell leaves its last line and column as a gap.
    fn cell(&self, tile: u8, line: usize, has_cursor: bool) -> String {
        let stranger = Tile::new("*", "");
        let tile = self.layout.tiles().get(usize::from(tile)).unwrap_or(&stranger);
        let gap = usize::from(self.cell_height > 1);
        let width = self.cell_width - gap;
        if line == 2 {
            return padded(
                &if has_cursor { "▔".repeat(width) } else { String::new() },
                self.cell_width,
            );
        }
        let face = match (line == gap, has_cursor) {
            (false, _) => String::new(),
            (true, false) => face(tile, self.has_color).into(),
            (true, true) => format!("[{}]", face(tile, self.has_color)),
        };
        let text = padded(&(" ".repeat(width.saturating_sub(face.width()) / 2) + &face), width);
        let text = match tile.outline {
            _ if !self.has_color => text,
            Some(outline) => text.with(self.color(outline)).to_string(),
            None if tile.is_blank() => text.dim().to_string(),
            None => text
                .with(self.color(tile.ink_color()))
                .on(self.color(tile.fill.unwrap_or(Color::WHITE)))
                .to_string(),
        };
        text + &" ".repeat(gap)
    }

    fn color(&self, color: Color) -> TerminalColor {
        let [r, g, b] = color.channels();
        if self.has_true_color {
            return TerminalColor::Rgb { r, g, b };
        }
        // The 256 colors have a cube whose levels are 0, 95, 135, 175, 215 and 255.
        let level = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
        TerminalColor::AnsiValue(16 + 36 * level(r) + 6 * level(g) + level(b))
    }
}

fn face(tile: &Tile, has_color: bool) -> &str {
    match tile.outline {
        Some(_) => "::",
        // Without color, a symbol doesn't tell the fill behind it.
        None if tile.symbol.is_empty() || (tile.fill.is_some() && !has_color) => &tile.code,
        None => &tile.symbol,
    }
}

/// Whole `items` with `gap` between them, in lines of up to `width` columns.
fn packed<'a>(items: impl Iterator<Item = &'a str>, gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + gap.len() + item.width() <= width => {
                line.extend([gap, item]);
            }
            _ => lines.push(item.into()),
        }
    }
    lines
}
