//! The ghost, which some games draw in filled cells where the falling piece would land.
//!
//! One picture may not tell a ghost from a piece that has landed, least of all while the falling
//! piece is above the view. So each is tried, and the pictures that follow decide.

use cellreplay::Frame;

use super::blocks::standing_on;
use super::view::BoardView;
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};

/// In a stack of the ghost's color, thousands of places may be the ghost. The highest are the likeliest.
const MOST_GHOSTS: usize = 200;

/// How a game may draw its ghost.
#[derive(Clone, Debug)]
pub(super) struct Ghost {
    /// The tiles that it may have.
    pub tiles: Vec<u8>,
    /// Whether the falling piece can be wholly above the view.
    pub piece_may_hide: bool,
    /// Whether a piece in mid-air must have this ghost under it. It need not if the recording also
    /// has tiles that surely are ghosts, as those have been erased from the pictures.
    pub is_required_in_mid_air: bool,
}

/// A picture, and which of its cells are filled.
pub(super) struct Sight<'a> {
    pub view: &'a BoardView,
    pub picture: &'a Frame,
    pub blocks: Board,
}

impl Ghost {
    /// One copy of `picture` for each place where a ghost may be, with that ghost erased, and one
    /// with nothing erased. The likeliest come first. In each, `in_play` lists the ghost's cells.
    pub(super) fn variants(&self, view: &BoardView, mut picture: Frame) -> Vec<Frame> {
        picture.in_play.clear();
        let sight = Sight { view, picture: &picture, blocks: view.blocks(&picture) };
        let cells =
            sight.blocks.cells().rev().filter(|&cell| self.tiles.contains(&sight.tile(cell)));
        let ghosts = cells.flat_map(|cell| {
            Piece::ALL.into_iter().flat_map(move |piece| standing_on(piece, cell))
        });
        let pairs =
            ghosts.flat_map(|ghost| sight.pieces_over(ghost).map(move |piece| (ghost, piece)));
        let is_shown = |piece: Pose| sight.blocks.in_view(piece).next().is_some();
        let pairs = pairs.filter(|&(_, piece)| self.piece_may_hide || is_shown(piece));
        let (shown, hidden): (Vec<_>, Vec<_>) =
            pairs.take(MOST_GHOSTS).partition(|&(_, piece)| is_shown(piece));

        let without = |(ghost, piece): (Pose, Pose)| sight.without(ghost, piece);
        let likely = shown.into_iter().map(without);
        let mut variants: Vec<Frame> = Vec::new();
        for variant in likely.chain([picture.clone()]).chain(hidden.into_iter().map(without)) {
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        variants
    }

    /// Whether the ghost that was taken out of `variant` is that of `piece`, which falls on `stack`.
    /// A piece above the view may have been moved since its last picture, so only its kind counts.
    pub(super) fn belongs_to(
        &self,
        view: &BoardView,
        variant: &Frame,
        piece: Pose,
        stack: &Board,
    ) -> bool {
        let rest = stack.dropped(piece);
        let lies_at = |ghost: Pose| view.indexes(ghost).eq(variant.in_play.iter().copied());
        let is_hidden = view.indexes(piece).next().is_none();
        match variant.in_play[..] {
            [] => is_hidden || rest == piece || !self.is_required_in_mid_air,
            _ if is_hidden => stack.rests(piece.piece).any(lies_at),
            _ => lies_at(rest),
        }
    }
}

impl Sight<'_> {
    /// The tile of the ghost under `piece`, which is in mid-air, if it has one.
    pub(super) fn ghost_under(&self, piece: Pose) -> Option<u8> {
        let touching = self.blocks.without(piece).dropped(piece);
        let mut ghosts = (1..=4).map(|rows| touching.shifted((0, -rows)));
        let ghost = ghosts.find(|&ghost| self.pieces_over(ghost).any(|over| over == piece))?;
        Some(self.tile(ghost.cells()[0]))
    }

    fn tile(&self, cell: Point) -> u8 {
        self.view.tile(self.picture, cell).unwrap_or(EMPTY)
    }

    /// Each place of a falling piece whose ghost would be at `ghost`, up to the first that is out of view.
    fn pieces_over(&self, ghost: Pose) -> impl Iterator<Item = Pose> {
        let blocks = &self.blocks;
        let is_drawn = |pose: Pose| blocks.in_view(pose).all(|cell| blocks.has(cell));
        let is_ground = |cell: Point| cell.1 < 0 || blocks.has(cell);
        let is_at_rest = ghost.cells().into_iter().all(|cell| self.view.is_within_walls(cell))
            && is_drawn(ghost)
            && cells_outside(ghost.shifted((0, -1)), ghost).any(is_ground);
        let has_free_fall = move |piece: &Pose| {
            let below = piece.shifted((0, -1));
            blocks.in_view(below).next().is_some()
                && cells_outside(below, *piece)
                    .all(|cell| ghost.cells().contains(&cell) || !blocks.has(cell))
        };
        let has_one_look = move |pose: Pose, other: Pose| {
            let mut tiles =
                cells_outside(pose, other).filter_map(|cell| self.view.tile(self.picture, cell));
            tiles.next().is_none_or(|first| tiles.all(|tile| tile == first))
        };
        let lifted = (1..).map(move |rows| ghost.shifted((0, rows)));
        lifted.take_while(move |piece| is_at_rest && has_free_fall(piece)).filter(move |&piece| {
            is_drawn(piece) && has_one_look(ghost, piece) && has_one_look(piece, ghost)
        })
    }

    /// The picture with `piece` and without its `ghost`, which may have been drawn over it.
    fn without(&self, ghost: Pose, piece: Pose) -> Frame {
        let mut plain = self.picture.clone();
        plain.in_play = self.view.indexes(ghost).collect();
        let color = cells_outside(piece, ghost).find_map(|cell| self.view.tile(self.picture, cell));
        for cell in ghost.cells() {
            let tile = if piece.cells().contains(&cell) { color } else { Some(EMPTY) };
            if let Some((index, tile)) = self.view.index(cell).zip(tile) {
                plain.cells[index] = tile;
            }
        }
        plain
    }
}

/// The cells of `pose` that `other` does not cover.
fn cells_outside(pose: Pose, other: Pose) -> impl Iterator<Item = Point> {
    pose.cells().into_iter().filter(move |cell| !other.cells().contains(cell))
}
