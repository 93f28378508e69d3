//! How Tetris looks on a sheet.

use cellreplay::{Address, Area, Layout, Tile};

use super::board::{Board, EMPTY, WIDTH};
use super::piece::{Piece, Point, Pose};

pub(crate) const VISIBLE_ROWS: usize = 20;
pub(crate) const GRAY: u8 = 8;
pub(crate) const ROWS_ABOVE_TITLE: &str = "Above";
pub(crate) const HOLD_TITLE: &str = "Hold";
pub(crate) const NEXT_TITLE: &str = "Next";
/// The width of a panel that shows single pieces.
pub(crate) const PREVIEW_WIDTH: usize = 4;

/// In the order of [`Piece::ALL`].
pub(crate) type PieceColors = [u32; 7];
pub(crate) const TUTORIAL_COLORS: PieceColors =
    [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0x800000];
pub(crate) const GUIDELINE_COLORS: PieceColors =
    [0x00F0F0, 0x0000F0, 0xF0A000, 0xF0F000, 0x00F000, 0xF00000, 0xA000F0];

/// The tutorial's sheet: a board of `rows` rows with its floor in row 20, and `figures` from N1 down.
pub(crate) fn layout(rows: usize, tiles: Vec<Tile>, figures: &[&str]) -> Layout {
    let top_left = Address::at('B', 1).offset(VISIBLE_ROWS.saturating_sub(rows), 0);
    let text = Address::at('N', figures.len() as u32 + 2);
    // Two characters wide and 13.5 points high, as in the tutorial.
    let layout =
        Layout::at(Area::sized(top_left, rows, WIDTH), text, tiles).cell_size(19, 18).open_top();
    figures.iter().zip(1..).fold(layout, |layout, (label, row)| {
        layout.figure_at(label, Address::at('N', row), Address::at('O', row))
    })
}

/// An empty cell, a block of each piece, and a gray block.
pub(crate) fn tiles(colors: PieceColors) -> Vec<Tile> {
    let blocks = Piece::ALL
        .iter()
        .zip(colors)
        .map(|(piece, color)| Tile::new(piece.to_string(), format!("{piece} piece")).fill(color));
    let mut tiles = vec![Tile::new(".", "empty")];
    tiles.extend(blocks);
    tiles.push(Tile::new("G", "gray block").fill(0x808080));
    tiles
}

/// The guideline's tiles, and after the gray block an outline of each piece for its ghost.
pub(crate) fn tiles_with_ghosts() -> Vec<Tile> {
    let mut tiles = tiles(GUIDELINE_COLORS);
    tiles.extend(GUIDELINE_COLORS.map(|color| Tile::new(".", "where it will land").outline(color)));
    tiles
}

/// Where `cell` is among the cells of a grid that is `rows` high, listed from the top.
pub(crate) fn index_of((x, y): Point, rows: usize, columns: usize) -> Option<usize> {
    let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
    (x < columns && y < rows).then(|| (rows - 1 - y) * columns + x)
}

/// The cells of the lowest `rows` of `board`, with pieces drawn over them in these tiles.
pub(crate) fn draw(
    board: &Board,
    rows: usize,
    pieces: impl IntoIterator<Item = (Pose, u8)>,
) -> Vec<u8> {
    let mut cells = board.rows().take(rows).rev().collect::<Vec<_>>().concat();
    for (pose, tile) in pieces {
        stamp(&mut cells, board.width(), pose, tile);
    }
    cells
}

/// The cells of the full rows, on a board of which `rows` rows show.
pub(crate) fn vanishing_cells(board: &Board, rows: usize) -> Vec<usize> {
    let from_top = (0..rows).filter(|row| board.is_full(rows - 1 - row));
    from_top.flat_map(|row| row * board.width()..(row + 1) * board.width()).collect()
}

/// How a script spells a tile of the stack.
pub(crate) fn letter(tile: u8) -> char {
    match Piece::from_tile(tile) {
        Some(piece) => piece.letter(),
        None if tile == EMPTY => '.',
        None => 'G',
    }
}

/// The setting that starts a game with these rows, of which the top one is first.
pub(crate) fn board_setting(rows: &[String]) -> String {
    if rows.is_empty() { String::new() } else { format!("board:\n|{}|\n", rows.join("|\n|")) }
}

/// The cells of `pose` that are on a board of `rows` rows, in reading order.
pub(crate) fn active_cells(pose: Option<Pose>, rows: usize) -> Vec<usize> {
    let cells = pose.into_iter().flat_map(Pose::cells);
    let mut active: Vec<_> = cells.filter_map(|cell| index_of(cell, rows, WIDTH)).collect();
    active.sort_unstable();
    active
}

/// Moves the rows above the view from the front of `cells` to their end, where their panel is.
pub(crate) fn put_view_first(cells: &mut [u8]) {
    cells.rotate_right(VISIBLE_ROWS * WIDTH);
}

/// The two rows that show one piece in a panel.
pub(crate) fn preview(piece: Option<Piece>) -> [u8; 2 * PREVIEW_WIDTH] {
    let mut cells = [EMPTY; 2 * PREVIEW_WIDTH];
    if let Some(piece) = piece {
        stamp(&mut cells, PREVIEW_WIDTH, Pose::new(piece, (1, 0)), piece.tile());
    }
    cells
}

/// The rows that show a queue in a panel, with an empty one between two pieces.
pub(crate) fn previews(queue: impl Iterator<Item = Option<Piece>>) -> impl Iterator<Item = u8> {
    let with_gap = queue.flat_map(|piece| [EMPTY; PREVIEW_WIDTH].into_iter().chain(preview(piece)));
    with_gap.skip(PREVIEW_WIDTH)
}

/// Draws a piece over the `cells` of a grid, which are listed from the top.
fn stamp(cells: &mut [u8], columns: usize, pose: Pose, tile: u8) {
    let rows = cells.len() / columns;
    for index in pose.cells().into_iter().filter_map(|cell| index_of(cell, rows, columns)) {
        cells[index] = tile;
    }
}
