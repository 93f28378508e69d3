//! What the blocks in a picture say of the stack before it, and of the piece.

use std::cmp::Reverse;

use cellreplay::Frame;

use super::blocks::{covering, standing_on};
use super::colors::{self, FREE};
use super::reach::{PieceSource, can_reach};
use super::view::BoardView;
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Pose};

/// How many rows above the view a piece or a block may be in.
const HIDDEN_ROWS: usize = 8;

/// A picture, and which of its cells are filled.
pub(super) struct Sight<'a> {
    pub view: &'a BoardView,
    pub picture: &'a Frame,
    pub blocks: Board,
}

impl<'a> Sight<'a> {
    pub(super) fn new(view: &'a BoardView, picture: &'a Frame) -> Self {
        Self { view, picture, blocks: view.blocks(picture) }
    }

    /// How many cells the falling piece may fill, with its ghost.
    fn piece_cells(&self) -> usize {
        if self.view.has_ghost { 8 } else { 4 }
    }

    /// Whether this has all of `stack`, and no more other blocks than a falling piece fills.
    pub(super) fn has_piece_over(&self, stack: &Board) -> bool {
        stack.count_beyond(&self.blocks) == 0
            && self.blocks.count_beyond(stack) <= self.piece_cells()
    }

    /// Each place where this may show `piece` falling on `stack`. One place stands for all that
    /// are out of view, where only a ghost shows the piece.
    pub(super) fn falling(&self, stack: &Board, piece: Piece) -> Vec<Pose> {
        if !self.has_piece_over(stack) || self.blocks.count_beyond(stack) == 0 {
            return Vec::new();
        }
        // The piece has one of the highest cells. A ghost may have the others in the top row.
        let highest = self.blocks.beyond(stack).rev().take(if self.view.has_ghost { 4 } else { 1 });
        let is_drawn = |pose: &Pose| self.blocks.in_view(*pose).all(|cell| self.blocks.has(cell));
        let hidden = self.view.has_ghost.then(|| self.view.out_of_view(piece));
        let poses = highest.flat_map(|cell| covering(piece, cell)).filter(is_drawn).chain(hidden);
        poses
            .filter(|&pose| {
                stack.has_room_for(pose) && self.view.shows(self.picture, stack, Some(pose))
            })
            .collect()
    }

    /// Whether this is `stack`, with any piece falling on it or with none.
    pub(super) fn may_show(&self, stack: &Board) -> bool {
        let is_falling = |piece: Piece| !self.falling(stack, piece).is_empty();
        self.blocks.equals_in_view(stack) || Piece::ALL.into_iter().any(is_falling)
    }

    /// A quick test that fails only if no lock on `stack` leads here.
    pub(super) fn may_follow(&self, stack: &Board) -> bool {
        self.has_kept(stack) || self.has_lost_a_row(stack)
    }

    fn has_kept(&self, stack: &Board) -> bool {
        stack.count_beyond(&self.blocks) == 0
            && self.blocks.count_beyond(stack) <= 4 + self.piece_cells()
    }

    fn has_lost_a_row(&self, stack: &Board) -> bool {
        self.blocks.count() + self.view.width <= stack.count() + 4 + self.piece_cells()
    }

    /// Whether this can show `stack` after a piece has locked at `pose`.
    pub(super) fn can_follow_lock(&self, stack: &Board, pose: Pose) -> bool {
        let landed = stack.with(pose);
        self.has_piece_over(&landed)
            || landed.has_full_row() && self.has_piece_over(&landed.cleared())
    }

    /// Each place where `piece` may have locked on `stack`, for this to follow.
    pub(super) fn locks(&self, stack: &Board, piece: Piece) -> Vec<Pose> {
        let shown = &self.blocks;
        let mut poses = Vec::new();
        // Without a clear, the piece is among the cells that are new here.
        if self.has_kept(stack) {
            let may_lock = |&pose: &Pose| {
                shown.in_view(pose).all(|cell| shown.has(cell)) && stack.lets_rest(pose)
            };
            for cell in shown.beyond(stack) {
                poses.extend(standing_on(piece, cell).filter(may_lock));
            }
        }
        if self.has_lost_a_row(stack) {
            poses.extend(stack.rests_in_gaps(piece));
        }

        poses.sort_unstable_by_key(|pose| (pose.y, pose.x, pose.turns));
        poses.dedup();
        poses.retain(|&pose| self.can_follow_lock(stack, pose));
        poses
    }

    /// Each stack and falling piece that this may show, when nothing before it tells. The likeliest
    /// come first: a piece in mid-air, of one color and wholly in view.
    pub(super) fn openings(&self) -> Vec<(Board, Option<Pose>)> {
        let Self { view, picture, blocks } = self;
        let hidden = vec![EMPTY; HIDDEN_ROWS * view.width];
        let whole = Board::of_rows(view.width, blocks.rows().chain(hidden.chunks(view.width)));
        let is_drawn = |pose: &Pose| blocks.in_view(*pose).all(|cell| blocks.has(cell));
        let shapes = blocks.cells().rev().flat_map(|cell| {
            Piece::ALL.into_iter().flat_map(move |piece| standing_on(piece, cell))
        });
        let mut openings = Vec::new();
        for lowest in shapes.filter(is_drawn) {
            let stack = whole.without(lowest);
            if !stack.has_room_for(lowest) {
                continue;
            }
            let is_at_rest = stack.holds_up(lowest);
            if is_at_rest && !can_reach(&stack, PieceSource::Top(view.entry_row), lowest) {
                continue;
            }
            if !view.has_ghost {
                openings.push((stack, Some(lowest)));
            } else if is_at_rest {
                // These blocks are the ghost, and the piece is on them or straight above them.
                let lifted = (0..).map(|rows| lowest.shifted((0, rows)));
                let in_view = lifted.take_while(|&pose| !view.hides(pose)).filter(is_drawn);
                let pieces = in_view.chain([view.out_of_view(lowest.piece)]);
                let shown = pieces.map(|pose| (stack.without(pose), Some(pose)));
                openings.extend(shown.filter(|(stack, pose)| view.shows(picture, stack, *pose)));
            }
        }
        openings.sort_by_cached_key(|(stack, pose)| {
            let in_view = pose.map_or(0, |pose| view.indexes(pose).count());
            let is_at_rest = pose.is_none_or(|pose| stack.holds_up(pose));
            (is_at_rest, colors::count_on(view, picture, stack, FREE), Reverse(in_view))
        });
        openings.push((whole, None));
        openings
    }
}
