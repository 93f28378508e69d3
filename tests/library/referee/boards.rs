//! Short games of Tetris, written as text.

use cellreplay::{Frame, Layout, Recording, Tile};

pub(super) const WIDTH: usize = 10;

/// A game of these boards. Each is its top rows, a `~` for the empty ones, and its bottom rows.
pub(super) fn game(boards: &[(&str, i64)]) -> Recording {
    with_figure("Score", boards)
}

pub(super) fn with_figure(label: &str, boards: &[(&str, i64)]) -> Recording {
    let codes = ".IJLOSZT#";
    let tile =
        |(index, code): (usize, char)| Tile::new(code, "").fill(0xFFFFFF - 0x101010 * index as u32);
    let layout = Layout::new(20, WIDTH, codes.chars().enumerate().map(tile)).figure(label);
    let frame = |&(board, score): &(&str, i64)| {
        let row = |row: &str| format!("{row:.<WIDTH$}");
        let [top, bottom] = <[&str; 2]>::from(board.split_once('~').unwrap())
            .map(|rows| rows.split_whitespace().map(row).collect::<String>());
        let cells = format!("{top:.<0$}{bottom}", 20 * WIDTH - bottom.len());
        Frame::new(cells.chars().map(|code| codes.find(code).unwrap() as u8).collect())
            .figures([score])
    };
    Recording::from_frames("tetris", &layout, boards.iter().map(frame)).unwrap()
}

/// The same with a score that stays 0.
pub(super) fn boards(boards: &[&str]) -> Recording {
    game(&boards.iter().map(|&board| (board, 0)).collect::<Vec<_>>())
}
