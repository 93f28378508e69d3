//! Which of a recording's looks is the ground, a ghost or a piece.

use cellreplay::{Result, Tile};

use super::blocks::tetromino;
use super::view::{BoardView, FIRST_LOOK};
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point};

/// A piece and its ghost leave eight cells and come to eight. If more change, rows have moved.
const MOST_CHANGED_CELLS: usize = 16;

/// One reading of a recording's tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct Looks {
    /// The referee's tile for each look.
    tiles: Vec<u8>,
    /// For each look, the piece that has it, if each has its own.
    pieces: Vec<Option<Piece>>,
    /// Whether some looks are only a ghost's, and are read as empty cells.
    pub ignores_ghost: bool,
    /// Whether any block ever comes or goes.
    pub has_play: bool,
}

/// How one look behaves through a recording.
#[derive(Clone, Debug, Default)]
struct Habits {
    /// How often each kind of piece appeared in it.
    pieces: [usize; 7],
    /// It was on more than four cells, or in mid-air, as no ghost is.
    is_solid: bool,
    /// Another look took four of its cells at once, as a piece takes its ghost's.
    gives_way: bool,
}

/// The readings of a recording, with the likeliest first: a ghost has looks of its own, there is no
/// ghost, or it looks like any block and is known by its place.
pub(super) fn readings(mut view: BoardView) -> Result<Vec<BoardView>> {
    let (ground, looks) = (ground(&view)?, view.recording.layout().tiles());
    // Tiles with one code differ only in decoration.
    let tile = |look: &Tile| match looks.iter().position(|first| first.code == look.code) {
        Some(first) if look.code != looks[ground].code => FIRST_LOOK + first as u8,
        _ => EMPTY,
    };
    view.looks.tiles = looks.iter().map(tile).collect();
    let habits;
    (habits, view.looks.has_play) = habits_in(&view)?;
    let piece = |(look, habits): (&Tile, &Habits)| {
        // Parts of two pieces of one look can make the shape of another now and then.
        Piece::ALL.into_iter().find(|&piece| match habits.pieces.iter().sum() {
            0 => look.name == format!("{piece} piece"),
            all => habits.pieces[piece as usize] * 4 >= all * 3,
        })
    };
    view.looks.pieces = looks.iter().zip(&habits[FIRST_LOOK.into()..]).map(piece).collect();
    let mut erased = view.clone();
    for tile in &mut erased.looks.tiles {
        let Habits { pieces, is_solid, gives_way } = habits[usize::from(*tile)];
        if gives_way && !is_solid && pieces != [0; 7] {
            (*tile, erased.looks.ignores_ghost) = (EMPTY, true);
        }
    }
    let erased = erased.looks.ignores_ghost.then_some(erased);
    Ok(erased.into_iter().chain([view.clone(), BoardView { has_ghost: true, ..view }]).collect())
}

impl Looks {
    pub(super) fn tile(&self, look: u8) -> u8 {
        self.tiles[usize::from(look)]
    }

    /// The piece that blocks of this tile belong to, if that is known.
    pub(super) fn piece(&self, tile: u8) -> Option<Piece> {
        match tile.checked_sub(FIRST_LOOK) {
            Some(look) => self.pieces[usize::from(look)],
            None => Piece::from_tile(tile),
        }
    }

    pub(super) fn tiles(&self) -> Vec<Tile> {
        let block = |tile: u8| match self.piece(tile) {
            Some(piece) => Tile::new(piece.to_string(), format!("{piece} piece")),
            None => Tile::new("#", "block"),
        };
        let blocks = (1..FIRST_LOOK + self.tiles.len() as u8).map(block);
        [Tile::new(".", "empty")].into_iter().chain(blocks).collect()
    }
}

/// The look of an empty cell. A capture has found it already, and writes it as a dot. In a file
/// with no dot, it is the commonest in the top row.
fn ground(view: &BoardView) -> Result<usize> {
    let looks = view.recording.layout().tiles();
    if let Some(dot) = looks.iter().position(|look| look.code == ".") {
        return Ok(dot);
    }
    let mut counts = vec![0_u64; looks.len()];
    for frame in view.recording.frames() {
        frame?.cells[..view.width].iter().for_each(|&look| counts[usize::from(look)] += 1);
    }
    Ok((0..looks.len()).rev().max_by_key(|&look| counts[look]).unwrap_or(0))
}

/// The habits of each of the referee's tiles, and whether any block ever comes or goes.
fn habits_in(view: &BoardView) -> Result<(Vec<Habits>, bool)> {
    let mut habits = vec![Habits::default(); usize::from(FIRST_LOOK) + view.looks.tiles.len()];
    let (mut before, mut has_play) = (Board::new(view.width, view.height()), false);
    for (index, picture) in view.pictures().enumerate() {
        let now = view.blocks(&picture?);
        // Each cell that has changed, with its old tile and its new one.
        let mut changes: Vec<(Point, u8, u8)> = Vec::new();
        for ((old, new), y) in before.rows().zip(now.rows()).zip(0..).filter(|((a, b), _)| a != b) {
            let cells = old.iter().zip(new).zip(0..).map(|((&old, &new), x)| ((x, y), old, new));
            changes.extend(cells.filter(|(_, old, new)| old != new));
        }
        let is_one_move = changes.len() <= MOST_CHANGED_CELLS && now.count() + 4 >= before.count();
        let mut changed: Vec<u8> = changes.iter().flat_map(|&(_, old, new)| [old, new]).collect();
        changed.sort_unstable();
        changed.dedup();
        for tile in changed.into_iter().filter(|&tile| tile != EMPTY) {
            let habits = &mut habits[usize::from(tile)];
            habits.is_solid = habits.is_solid || is_solid(&now, tile);
            if is_one_move {
                let came = changes.iter().filter(|change| change.2 == tile).map(|change| change.0);
                if let Some(pose) = tetromino(&came.collect::<Vec<_>>()) {
                    habits.pieces[pose.piece as usize] += 1;
                }
                let covered = changes.iter().filter(|change| change.1 == tile && change.2 != EMPTY);
                habits.gives_way |= covered.count() == 4;
            }
        }
        has_play |= index > 0 && now.bits() != before.bits();
        before = now;
    }
    Ok((habits, has_play))
}

/// Whether `tile` is on more than four cells, or on some that nothing holds up.
fn is_solid(board: &Board, tile: u8) -> bool {
    let tile_at = |(x, y): Point| board.tile(x as usize, y as usize);
    let cells: Vec<Point> = board.cells().filter(|&cell| tile_at(cell) == tile).take(5).collect();
    let is_held_up = |&(x, y): &Point| y == 0 || ![EMPTY, tile].contains(&tile_at((x, y - 1)));
    cells.len() > 4 || !cells.is_empty() && !cells.iter().any(is_held_up)
}
