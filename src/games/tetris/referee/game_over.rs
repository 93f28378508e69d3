//! What a game may show once it is over.

use super::blocks::covering;
use super::colors::{self, JUST_LOCKED};
use super::sight::Sight;
use super::view::FIRST_LOOK;
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};

/// `stack` with the piece that had no room, and whether that has been drawn by now.
///
/// A game may also paint its blocks gray, and draw a curtain of full or empty rows from the floor
/// or from the top. There is no answer if the picture shows any other change, or a second piece.
pub(super) fn with_last_piece(
    sight: &Sight<'_>,
    stack: &Board,
    was_drawn: bool,
) -> Option<(Board, bool)> {
    let Sight { view, blocks: shown, .. } = sight;
    let rows: Vec<(&[u8], &[u8])> = stack.rows().zip(shown.rows()).collect();
    let is_curtain = |(_, row): &&(&[u8], &[u8])| row.iter().all(|&tile| tile == row[0]);
    let floor = rows.iter().take_while(is_curtain).count();
    let top = rows.len() - rows[floor..].iter().rev().take_while(is_curtain).count();

    // The piece that has just locked has no color yet, and may have the last one drawn over it.
    let is_overdrawn = colors::count_on(view, sight.picture, stack, JUST_LOCKED) > 1;
    let (mut stack, mut changed, mut curtained) = (stack.clone(), Vec::new(), 0);
    for (y, &(own, row)) in rows.iter().enumerate() {
        let mut tiles = row.iter().filter(|&&tile| tile != EMPTY);
        let has_one_color = tiles.next().is_none_or(|first| tiles.all(|tile| tile == first));
        let is_repainted = has_one_color && stack.bits()[y] == shown.bits()[y];
        for (x, (&own, &tile)) in own.iter().zip(row).enumerate().filter(|(_, (a, b))| a != b) {
            if !(floor..top).contains(&y) {
                curtained += 1;
            } else if tile == EMPTY {
                return None;
            } else if own == EMPTY || own >= FIRST_LOOK && !is_repainted {
                changed.push((x as i8, y as i8));
                stack.set(x, y, tile);
            } else if own < FIRST_LOOK {
                stack.set(x, y, tile);
            }
        }
    }
    let is_at_top = changed.iter().all(|&(_, y)| y >= view.entry_row);
    let is_drawn = is_overdrawn || !changed.is_empty();
    let is_sound =
        curtained != 1 && is_at_top && fit_one_piece(&changed) && !(was_drawn && is_drawn);
    is_sound.then_some((stack, was_drawn || is_drawn))
}

fn fit_one_piece(cells: &[Point]) -> bool {
    let covers = |pose: Pose| cells.iter().all(|cell| pose.cells().contains(cell));
    let poses = |&cell: &Point| Piece::ALL.into_iter().flat_map(move |piece| covering(piece, cell));
    cells.first().is_none_or(|cell| poses(cell).any(covers))
}
