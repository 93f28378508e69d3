//! Clears that take several pictures, as the full rows blink, are wiped or go one at a time.
//!
//! One such picture looks just like a bug that leaves the rows above hanging. Only the pictures
//! after it tell the two apart, so they are looked at first, and a bug is found where it begins.

use std::cell::OnceCell;

use cellreplay::Frame;

use super::doubts::has_settled_from;

use super::sight::Sight;
use super::view::BoardView;
use crate::games::tetris::board::Board;

/// A clear may take this many pictures, which is ten seconds at 60 a second.
const MOST_PICTURES: usize = 600;

/// All the pictures, which most games never need.
#[derive(Default)]
pub(super) struct Lookahead(OnceCell<Vec<Frame>>);

impl Lookahead {
    /// Whether `picture` shows the full rows of `landed` on their way out, and they go as they should.
    /// There is no answer if nothing more happens after it.
    pub(super) fn ends_well(
        &self,
        view: &BoardView,
        landed: &Board,
        picture: &Frame,
    ) -> Option<bool> {
        let (now, cleared) = (view.blocks(picture), landed.cleared());
        if !is_under_way(&now, landed) {
            return Some(false);
        }
        // A frame that can't be read ends the judging itself, with its error.
        let pictures = self.0.get_or_init(|| view.pictures().map_while(Result::ok).collect());
        let at = pictures.partition_point(|earlier| earlier.number < picture.number);
        // Rows that are gone may blink back whole. Anything else in their place is the next piece.
        let before = view.blocks(&pictures[at.saturating_sub(1)]);
        let was_done = before.equals_in_view(&cleared);
        if was_done && !now.equals_in_view(landed) && !now.equals_in_view(&cleared) {
            return Some(false);
        }
        // With four blocks missing at most, a picture may be from before the piece landed.
        let was_under_way = is_under_way(&before, landed) && landed.count_beyond(&before) > 4;
        let mut goes_on = now.equals_in_view(landed) || was_under_way && before != now;
        for later in pictures[at..].iter().take(MOST_PICTURES).map(|it| Sight::new(view, it)) {
            if later.blocks.equals_in_view(&cleared) || !is_under_way(&later.blocks, landed) {
                return Some(
                    later.has_piece_over(&cleared) || has_settled_from(&later, &[cleared]),
                );
            }
            goes_on |= later.blocks.bits() != now.bits();
        }
        let is_too_slow = pictures.len() - at > MOST_PICTURES;
        (goes_on || is_too_slow).then_some(!is_too_slow)
    }
}

/// Whether `shown` is `landed`, but for full rows that have lost blocks or have gone.
pub(super) fn is_under_way(shown: &Board, landed: &Board) -> bool {
    (1..=4).contains(&landed.full_rows().count()) && rows_match(shown.bits(), landed, 0)
}

/// Compares `shown` with the rows of `landed` from `y` up. A full row matches any, or may be missing.
fn rows_match(shown: &[u64], landed: &Board, y: usize) -> bool {
    let Some((row, shown_above)) = shown.split_first() else { return true };
    let Some(own) = landed.bits().get(y) else { return shown.iter().all(|&row| row == 0) };
    let is_full = landed.is_full(y);
    (is_full || row == own) && rows_match(shown_above, landed, y + 1)
        || is_full && rows_match(shown, landed, y + 1)
}
