//! The position in a frame, as a script from which play goes on.

use std::fmt::Write;

use cellreplay::{Error, ErrorKind, Frame, Layout, Result};

use super::board::{Board, EMPTY, WIDTH};
use super::guideline::START_ROWS;
use super::piece::{Piece, Point, Pose};
use super::sheet::{self, GRAY, HOLD_TITLE, NEXT_TITLE, ROWS_ABOVE_TITLE, index_of};

/// A `guideline` script that starts where a frame of any Tetris stands: with its stack, its hold,
/// and its piece in play and queue as the first pieces. Full rows are cleared first.
///
/// ```
/// use cellreplay::{Games, Script, Simulation, tetris};
///
/// let script = Script::from_text("game: tetrio\nseed: 1\nhold drop left")?;
/// let game = Simulation::new(&Games::built_in(), &script).run()?;
/// let position = tetris::position_script(game.layout(), game.end())?;
/// assert!(position.ends_with("hold: O\npieces: I L S T Z T\nboard:\n|...J......|\n|...JJJ....|\n"));
/// # Ok::<(), cellreplay::Error>(())
/// ```
///
/// # Errors
/// If the board is not 10 cells wide, or its stack is more than 23 rows high.
pub fn position_script(layout: &Layout, frame: &Frame) -> Result<String> {
    let grid = |title: &str| layout.grids(frame).find(|grid| grid.title == title);
    let (Some(board), WIDTH) = (layout.grids(frame).next(), layout.board().columns()) else {
        return Err(refusal(format!("guideline Tetris needs a board of {WIDTH} columns")));
    };
    let above = grid(ROWS_ABOVE_TITLE).filter(|grid| grid.area.columns() == WIDTH);
    let above = above.map_or(&[][..], |grid| grid.cells);
    let blocks =
        |cells: &[u8]| cells.iter().map(|&tile| block(layout, tile)).collect::<Result<Vec<u8>>>();
    let mut cells = blocks(&[above, board.cells].concat())?;

    let mut in_play: Vec<_> = frame.in_play.iter().map(|cell| cell + above.len()).collect();
    in_play.sort_unstable();
    let has_ghost = board.cells.iter().any(|&tile| {
        layout.tiles().get(usize::from(tile)).is_some_and(|tile| tile.outline.is_some())
    });
    // At the end of a turn, the cells in play are those of the piece that has landed.
    let is_falling = has_ghost || (frame.mid_turn && !in_play.is_empty());
    let falling = if is_falling { lift_piece(&mut cells, &in_play, above.len()) } else { None };

    let pieces_in = |title| -> Result<Vec<Piece>> {
        let tiles = blocks(grid(title).map_or(&[], |grid| grid.cells))?;
        Ok(tiles.into_iter().filter_map(Piece::from_tile).step_by(4).collect())
    };
    let mut script = String::from("game: tetris\nrules: guideline\n");
    if let Some(piece) = pieces_in(HOLD_TITLE)?.first() {
        let _ = writeln!(script, "hold: {piece}");
    }
    let pieces = falling.into_iter().chain(pieces_in(NEXT_TITLE)?);
    let pieces: Vec<_> = pieces.map(|piece| piece.to_string()).collect();
    if !pieces.is_empty() {
        let _ = writeln!(script, "pieces: {}", pieces.join(" "));
    }
    let stack = Board::of_rows(WIDTH, cells.chunks(WIDTH).rev()).cleared();
    if stack.stack_height() > START_ROWS {
        return Err(refusal(format!(
            "guideline Tetris can't start with more than {START_ROWS} rows"
        )));
    }
    Ok(script + &sheet::board_setting(&stack.spelled(sheet::letter)))
}

fn refusal(message: String) -> Error {
    Error::new(message).with_kind(ErrorKind::Unsupported)
}

/// Our own tile for one of the `layout`'s.
fn block(layout: &Layout, tile: u8) -> Result<u8> {
    match layout.tiles().get(usize::from(tile)).map_or("", |tile| &tile.code) {
        "." => Ok(EMPTY),
        "G" | "#" => Ok(GRAY),
        code => (Piece::ALL.into_iter().find(|piece| piece.to_string() == code).map(Piece::tile))
            .ok_or_else(|| refusal("only a frame of Tetris can start guideline Tetris".into())),
    }
}

/// Takes the highest piece out of `cells` whose cells on the board are those `in_play`. Its other
/// cells, which come before `board_start`, are not marked.
fn lift_piece(cells: &mut [u8], in_play: &[usize], board_start: usize) -> Option<Piece> {
    let rows = cells.len() / WIDTH;
    let center =
        |index: usize| -> Point { ((index % WIDTH) as i8, (rows - 1 - index / WIDTH) as i8) };
    let covered = |pose: Pose| {
        let indexes = pose.cells().into_iter().map(|cell| index_of(cell, rows, WIDTH));
        let mut indexes: Vec<usize> = indexes.collect::<Option<_>>()?;
        indexes.sort_unstable();
        let is_drawn = indexes.iter().all(|&index| cells[index] == pose.piece.tile());
        let is_marked = indexes.iter().filter(|&&index| index >= board_start).eq(in_play);
        (is_drawn && is_marked).then_some((pose.piece, indexes))
    };
    let poses =
        (0..cells.len()).filter_map(|i| Some(Pose::new(Piece::from_tile(cells[i])?, center(i))));
    let (piece, indexes) =
        poses.flat_map(|pose| (0..4).map(move |turns| pose.turned(turns))).find_map(covered)?;
    for index in indexes {
        cells[index] = EMPTY;
    }
    Some(piece)
}
