//! What the pictures have shown of a game so far, under any rules: the colors of its pieces, how it
//! ended, and the counts that its verdict gives.

use cellreplay::{Frame, counted};

use super::blocks::{covering, shape_count};
use super::colors::{self, FREE, JUST_LOCKED};
use super::reach::top_of;
use super::view::{BoardView, FIRST_LOOK};
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Witness {
    has_seen_mixed_colors: bool,
    /// Whether the piece that had no room has been drawn over the stack.
    has_seen_last_piece: bool,
    /// The falling piece, as it was last seen whole.
    piece: Option<Pose>,
    locks: usize,
    turns: usize,
    clears: usize,
    rows: usize,
    new_games: usize,
}

impl Witness {
    /// The part that decides which pictures can follow.
    pub(super) fn key(&self) -> [bool; 2] {
        [self.has_seen_mixed_colors, self.has_seen_last_piece]
    }

    /// Takes in a picture that has the blocks of `piece` falling on `stack`, unless its colors can't be theirs.
    pub(super) fn see_play(
        &mut self,
        view: &BoardView,
        picture: &Frame,
        stack: &mut Board,
        piece: Option<Pose>,
    ) -> bool {
        let count = |tiles| colors::count_on(view, picture, stack, tiles);
        let has_ghost =
            view.has_ghost && piece.is_some_and(|it| !view.hides(it) && !stack.holds_up(it));
        // Full rows may flash.
        let may_be_first = !self.has_seen_mixed_colors && !stack.has_full_row();
        let is_mixed =
            may_be_first && (count(JUST_LOCKED) > 1 || count(FREE) > 1 + usize::from(has_ghost));
        // On top of a high stack, a first piece of several colors is one piece drawn over another.
        let is_at_top = |pose| top_of(stack.dropped(pose)) >= view.entry_row;
        let is_overdrawn = is_mixed && view.may_end_on(stack) && piece.is_none_or(is_at_top);
        if is_overdrawn || colors::recolored(view, picture, stack).is_some() {
            return false;
        }
        colors::adopt(view, picture, stack);
        self.has_seen_mixed_colors |= is_mixed;
        if let Some(pose) = piece.filter(|&pose| view.shows_whole(pose)) {
            self.see_piece(pose);
        }
        true
    }

    /// Takes in a picture of a game that is over, if it can be one. That may draw the piece that had
    /// no room, paint its blocks, and draw a curtain of full or empty rows from the floor or the top.
    pub(super) fn see_end(&mut self, view: &BoardView, picture: &Frame, stack: &mut Board) -> bool {
        let shown = view.blocks(picture);
        let is_curtain = |row: &&[u8]| row.iter().all(|&tile| tile == row[0]);
        let floor = shown.rows().take_while(is_curtain).count();
        let top = shown.height() - shown.rows().rev().take_while(is_curtain).count();
        // The piece that has just locked has no color yet, and may have the last one drawn over it.
        let is_overdrawn = colors::count_on(view, picture, stack, JUST_LOCKED) > 1;
        let (mut changed, mut curtained) = (Vec::new(), 0);
        for (y, row) in shown.rows().enumerate() {
            let mut tiles = row.iter().filter(|&&tile| tile != EMPTY);
            let has_one_color = tiles.next().is_none_or(|first| tiles.all(|tile| tile == first));
            let is_repainted = has_one_color && stack.bits()[y] == shown.bits()[y];
            for (x, &tile) in row.iter().enumerate() {
                match stack.tile(x, y) {
                    own if own == tile => {}
                    _ if !(floor..top).contains(&y) => curtained += 1,
                    _ if tile == EMPTY => return false,
                    FIRST_LOOK.. if is_repainted => {}
                    own => {
                        changed.extend((!JUST_LOCKED.contains(&own)).then_some((x as i8, y as i8)));
                        stack.set(x, y, tile);
                    }
                }
            }
        }
        let is_drawn = is_overdrawn || !changed.is_empty();
        let is_second = is_drawn && std::mem::replace(&mut self.has_seen_last_piece, true);
        let is_at_top = changed.iter().all(|&(_, y)| y >= view.entry_row);
        curtained != 1 && !is_second && is_at_top && fit_one_piece(&changed)
    }

    fn see_piece(&mut self, pose: Pose) {
        let shape = |pose: Pose| pose.turns % shape_count(pose.piece);
        let has_turned = |last: Pose| last.piece == pose.piece && shape(last) != shape(pose);
        self.turns += usize::from(self.piece.replace(pose).is_some_and(has_turned));
    }

    /// A piece locks at `pose`, and fills so many `rows`.
    pub(super) fn see_lock(&mut self, pose: Pose, rows: usize) {
        self.see_piece(pose);
        self.piece = None;
        self.locks += 1;
        self.clears += usize::from(rows > 0);
        self.rows += rows;
    }

    pub(super) fn in_new_game(self) -> Self {
        Self { new_games: self.new_games + 1, has_seen_last_piece: false, ..self }
    }

    /// `are_over` has an answer for each state that the last picture may show.
    pub(super) fn in_words(&self, are_over: &[bool]) -> Vec<String> {
        let mut words = vec![
            counted(self.locks + usize::from(self.piece.is_some()), "piece"),
            counted(self.turns, "turn"),
            match self.clears {
                0 => "no clear".into(),
                clears => format!("{} of {}", counted(clears, "clear"), counted(self.rows, "row")),
            },
        ];
        if self.new_games > 0 {
            words.push(counted(self.new_games, "new game"));
        }
        words.push(match (are_over.contains(&true), are_over.contains(&false)) {
            (true, false) => "the game's end".into(),
            (true, true) => "a stack so high that the game may be over".into(),
            (false, _) => "no end of the game".into(),
        });
        words
    }
}

fn fit_one_piece(cells: &[Point]) -> bool {
    let covers = |pose: Pose| cells.iter().all(|cell| pose.cells().contains(cell));
    let poses = |&cell: &Point| Piece::ALL.into_iter().flat_map(move |piece| covering(piece, cell));
    cells.first().is_none_or(|cell| poses(cell).any(covers))
}
