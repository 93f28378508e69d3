//! A first pass over the pictures, to learn which look is a ghost and which a piece.

use cellreplay::{Frame, Recording, Result};

use super::blocks::tetromino;
use super::ghost::Sight;
use super::view::{BoardView, FIRST_LOOK};
use crate::games::tetris::board::EMPTY;
use crate::games::tetris::piece::{Point, Pose};

/// What the pictures tell about one look.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    is_used: bool,
    /// It came to cells or left them, and not by a clear. The blocks of a starting board never do.
    has_moved: bool,
    /// How often each kind of piece appeared in it.
    pub pieces: [usize; 7],
    /// It was on more than four cells, or in mid-air.
    was_block: bool,
    /// How often it marked where a piece above it would land.
    under_piece: usize,
    /// A piece of another look took exactly its place.
    was_replaced: bool,
}

/// What the pictures tell about their looks.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    pub looks: Vec<Seen>,
    /// How often a piece was in mid-air with no ghost under it.
    without_ghost: usize,
    /// How often blocks left their cells, and not by a clear.
    departures: usize,
    /// In how many of the departures a block left from deep in the stack, where a ghost rarely is.
    buried_departures: usize,
    most_blocks: usize,
}

/// The tiles that are ghosts in one reading, and those that may be.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Ghosts {
    pub sure: Vec<u8>,
    pub doubtful: Vec<u8>,
}

impl Evidence {
    /// `tiles` has the referee's tile for each look.
    pub(super) fn gather(recording: &Recording, view: &BoardView, tiles: &[u8]) -> Result<Self> {
        let mut evidence = Self { looks: vec![Seen::default(); tiles.len()], ..Self::default() };
        let mut cells_of = vec![Vec::new(); tiles.len()];
        let mut before = Frame::new(vec![EMPTY; recording.end().cells.len()]);
        let mut blocks_before = 0;
        for frame in recording.frames() {
            let mut picture = frame?;
            picture.cells.iter_mut().for_each(|cell| *cell = tiles[usize::from(*cell)]);
            cells_of.iter_mut().for_each(Vec::clear);
            for (row, y) in view.rows(&picture.cells).zip(0..) {
                for (&tile, x) in row.iter().zip(0..).filter(|&(&tile, _)| tile != EMPTY) {
                    cells_of[usize::from(tile - FIRST_LOOK)].push((x, y));
                }
            }
            let blocks: usize = cells_of.iter().map(Vec::len).sum();
            let pairs = view.rows(&before.cells).flatten().zip(view.rows(&picture.cells).flatten());
            let left = pairs.filter(|&(&was, &is)| was != EMPTY && is != was).map(|(&was, _)| was);
            let left: Vec<u8> = left.take(9).collect();
            // A piece and its ghost have eight cells. If more have changed, rows were cleared. Rows
            // that come down, and a stack that is there from the start, can look like any piece.
            let shows_pieces =
                left.len() <= 8 && (blocks_before..=blocks_before + 16).contains(&(blocks + 4));
            for (cells, tile) in cells_of.iter().zip(FIRST_LOOK..) {
                let seen = evidence.of(tile);
                seen.is_used |= !cells.is_empty();
                seen.was_block |= cells.len() > 4;
                if shows_pieces {
                    seen.has_moved |= left.contains(&tile);
                    evidence.see_new_cells(view, &before, tile, cells);
                }
            }
            if let Some((piece, ghost)) = piece_in_mid_air(view, &before, &picture) {
                evidence.of(piece).was_block = true;
                match ghost {
                    // On a board that was empty before, as in the first picture, no clear can mislead.
                    Some(ghost) if shows_pieces || blocks_before == 0 => {
                        evidence.of(ghost).under_piece += 1;
                    }
                    None if shows_pieces => evidence.without_ghost += 1,
                    _ => {}
                }
            }
            if shows_pieces && !left.is_empty() {
                evidence.departures += 1;
                evidence.buried_departures +=
                    usize::from(loses_buried_block(view, &before, &picture));
            }
            evidence.most_blocks = blocks.max(evidence.most_blocks);
            (before, blocks_before) = (picture, blocks);
        }
        Ok(evidence)
    }

    /// The ghosts of each reading, with the likeliest first.
    pub(super) fn ghosts(&self) -> Vec<Ghosts> {
        let tiles_where = |holds: &dyn Fn(&Seen) -> bool| -> Vec<u8> {
            let used = self.looks.iter().zip(FIRST_LOOK..).filter(|(seen, _)| seen.is_used);
            used.filter(|(seen, _)| holds(seen)).map(|(_, tile)| tile).collect()
        };
        let sure =
            tiles_where(&|seen| !seen.was_block && (seen.under_piece > 0 || seen.was_replaced));
        // Without a piece in mid-air, what moves may be a ghost whose piece is above the view. But
        // where no piece ever stays on the board, it is likelier that the pieces vanish.
        let may_be_unseen = self.without_ghost == 0 && self.most_blocks > 4;
        // A piece falls over blocks of its shape now and then. A ghost is there nearly always.
        let blocks = self.looks.iter().filter(|seen| seen.was_block);
        let under_piece: usize = blocks.map(|seen| seen.under_piece).sum();
        let acts_as_ghost = under_piece > 4 * self.without_ghost
            || may_be_unseen && sure.is_empty() && self.departures > 1;
        let may_look_like_blocks = acts_as_ghost && 2 * self.buried_departures <= self.departures;
        let possible = tiles_where(&|seen| {
            if seen.was_block {
                may_look_like_blocks && (seen.has_moved || seen.under_piece > 0)
            } else {
                may_look_like_blocks || may_be_unseen || !sure.is_empty()
            }
        });
        let unsure = possible.iter().copied().filter(|tile| !sure.contains(tile)).collect();
        let mut readings = vec![
            Ghosts { sure: sure.clone(), doubtful: Vec::new() },
            Ghosts { sure, doubtful: unsure },
            Ghosts { sure: Vec::new(), doubtful: possible },
        ];
        readings.dedup();
        readings
    }

    fn of(&mut self, tile: u8) -> &mut Seen {
        &mut self.looks[usize::from(tile - FIRST_LOOK)]
    }

    /// Learns from those of `cells` that did not have `tile` in the picture `before`.
    fn see_new_cells(&mut self, view: &BoardView, before: &Frame, tile: u8, cells: &[Point]) {
        let is_new = |cell: &Point| view.tile(before, *cell) != Some(tile);
        let new: Vec<Point> = cells.iter().copied().filter(is_new).take(5).collect();
        self.of(tile).has_moved |= !new.is_empty();
        if let Some(pose) = tetromino(&new) {
            self.of(tile).pieces[pose.piece as usize] += 1;
            if let Some(replaced) = one_look(view, before, pose) {
                self.of(replaced).was_replaced = true;
            }
        }
    }
}

/// Whether a block is gone from under more blocks than a falling piece could account for.
fn loses_buried_block(view: &BoardView, before: &Frame, picture: &Frame) -> bool {
    let [before, after] = [before, picture].map(|picture| view.blocks(picture));
    let over = |(x, y): Point| (y..view.height() as i8).filter(|&y| after.has((x, y))).count();
    before.beyond(&after).any(|cell| over(cell) > 4)
}

/// The tiles of a piece that has just moved in mid-air, and of its ghost if it has one.
fn piece_in_mid_air(view: &BoardView, before: &Frame, picture: &Frame) -> Option<(u8, Option<u8>)> {
    let sight = Sight { view, picture, blocks: view.blocks(picture) };
    let highest_new = sight.blocks.cells().rfind(|&cell| view.tile(before, cell) == Some(EMPTY))?;
    let piece = sight.blocks.in_mid_air(highest_new)?;
    Some((one_look(view, picture, piece)?, sight.ghost_under(piece)))
}

/// The tile of the blocks at `pose`, if there are four of one look.
fn one_look(view: &BoardView, picture: &Frame, pose: Pose) -> Option<u8> {
    let tiles = pose.cells().map(|cell| view.tile(picture, cell));
    tiles[0].filter(|&first| first != EMPTY && tiles == [Some(first); 4])
}
