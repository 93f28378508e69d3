//! Steps that the rules don't have, but that a sound game may make. They get no verdict.

use cellreplay::Foul;

use super::colors;
use super::diagnosis::Scene;
use super::sight::Sight;
use crate::games::tetris::board::Board;
use crate::games::tetris::piece::Piece;

/// The most rows that one piece reaches over.
const PIECE_ROWS: usize = 4;

pub(super) const BLIND: &str =
    "the stack reaches the top, and may have blocks that no picture shows";

pub(super) const HALF_DONE: &str =
    "the pictures stop in a clear that is half done, and may be slow or stuck";

impl Scene {
    /// The stack as it is, and with each place in which its piece or the next one may lock.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = Board> {
        let is_in_play = |piece: &Piece| self.piece.is_none_or(|pose| pose.piece == *piece);
        let rests =
            Piece::ALL.into_iter().filter(is_in_play).flat_map(|piece| self.stack.rests(piece));
        [self.stack.clone()].into_iter().chain(rests.map(|pose| self.stack.with(pose)))
    }
}

/// Whether the picture may be the first of another game. Until a block has stayed on the board,
/// there is no stack to lose, and a piece that is gone is a fault.
pub(super) fn of_new_game(sight: &Sight<'_>, scenes: &[Scene]) -> Option<Foul> {
    let empty = Board::new(sight.view.width, scenes.first()?.stack.height());
    // Where each picture is of a piece that has landed, so is the first of a new game.
    let is_by_locks =
        scenes.iter().all(|scene| scene.piece.is_none_or(|pose| scene.stack.holds_up(pose)));
    let has_first_lock = || {
        let mut locks = Piece::ALL.into_iter().flat_map(|piece| sight.locks(&empty, piece));
        locks.any(|pose| sight.may_show(&empty.with(pose)))
    };
    let is_gone = |scene: &Scene| {
        scene.stack.is_piled_up_to(0) && scene.stack.count_beyond(&sight.blocks) > 0
    };
    // What a clear has left hanging may look like a first piece.
    let (shown, blocks) = (&sight.blocks, sight.blocks.count());
    let is_left =
        |it: Board| blocks > 0 && shown.count_beyond(&it) == 0 && it.cleared().count() == blocks;
    let is_fresh = sight.may_show(&empty) || is_by_locks && has_first_lock();
    (is_fresh
        && scenes.iter().all(is_gone)
        && !scenes.iter().flat_map(Scene::outcomes).any(is_left))
    .then(|| Foul::doubt("the stack is gone, as in a new game"))
}

/// Whether some well-known kind of Tetris may make this step.
pub(super) fn of_variants(sight: &Sight<'_>, scenes: &[Scene]) -> Option<Foul> {
    let (mut stacks, mut loose, mut blind) = (Vec::new(), Vec::new(), Vec::new());

    for scene in scenes.iter().filter(|scene| !scene.is_over) {
        // A clear and as many rows of garbage could stand in for any one block that is astray.
        let (stack, shown) = (&scene.stack, &sight.blocks);
        let is_astray = stack.count_beyond(shown) + shown.count_beyond(stack).saturating_sub(4) < 2;
        for (index, landed) in scene.outcomes().enumerate() {
            let cleared = landed.cleared();
            if landed.has_full_row() || index == 0 && scene.may_settle {
                loose.push(cleared.clone());
            }
            if sight.view.cuts_off(&scene.stack) {
                blind.push(cleared.clone());
            }
            stacks.extend([landed, cleared].into_iter().filter(|_| !is_astray));
        }
    }
    if has_garbage_under(sight, &stacks) {
        Some(Foul::variant("rows came in from below, as rising garbage does"))
    } else if has_settled_from(sight, &loose) {
        Some(Foul::variant("loose blocks fell after a clear, as they do in a cascade"))
    } else {
        has_more_at_top_than(sight, &blind).then(|| Foul::variant(BLIND))
    }
}

fn has_garbage_under(sight: &Sight<'_>, stacks: &[Board]) -> bool {
    let Sight { view, picture, blocks } = sight;
    // More than one piece brings, or all that a narrow board has room for.
    let least = 5.min(view.width - 1)..view.width;
    let rows = blocks.bits().iter().take_while(|row| least.contains(&(row.count_ones() as usize)));
    (1..=rows.count().min(view.height() - 1)).any(|risen| {
        let above = view.of_rows(risen..view.height());
        let above = Sight::new(&above, picture);
        stacks.iter().any(|stack| above.may_show(stack))
    })
}

/// Whether blocks of one of the `stacks` have fallen, and only rows that they filled have gone.
pub(super) fn has_settled_from(sight: &Sight<'_>, stacks: &[Board]) -> bool {
    if stacks.is_empty() {
        return false;
    }
    let width = sight.view.width;
    let column = |board: &Board, x: usize| -> Vec<usize> {
        (0..board.height()).filter(|&y| board.is_filled(x, y)).collect()
    };
    let has_settled = |old: &Board, new: &Board| {
        let Some(gone) = old.count().checked_sub(new.count()) else { return false };
        let has_fallen = |x: usize| {
            let (old, new, rows) = (column(old, x), column(new, x), gone / width);
            old.len() == new.len() + rows
                && new.iter().zip(&old[rows..]).all(|(new, old)| new <= old)
        };
        gone % width == 0 && old.count_beyond(new) > 0 && (0..width).all(has_fallen)
    };
    let openings = sight.openings().into_iter();
    let mut shown =
        openings.filter(|(stack, piece)| piece.is_none_or(|pose| !stack.holds_up(pose)));
    shown.any(|(new, _)| stacks.iter().any(|old| has_settled(old, &new)))
}

/// Whether all that is wrong is blocks in the top rows, which may hang from above the view or have
/// come down from there.
fn has_more_at_top_than(sight: &Sight<'_>, stacks: &[Board]) -> bool {
    let Sight { view, picture, blocks } = sight;
    let lower = view.of_rows(0..view.height() - PIECE_ROWS);
    let lower = Sight::new(&lower, picture);
    stacks.iter().any(|stack| {
        stack.count_beyond(blocks) == 0
            && blocks.count_beyond(stack) > lower.blocks.count_beyond(stack)
            && lower.may_show(stack)
            && colors::recolored(view, picture, stack).is_none()
    })
}
