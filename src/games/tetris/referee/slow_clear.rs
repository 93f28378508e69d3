//! Clears that take several pictures, as the full rows blink, are wiped or go one at a time.
//!
//! One such picture looks just like a bug that leaves the rows above hanging. Only the pictures
//! after it tell the two apart, so they are looked at first, and a bug is found where it begins.

use std::cell::OnceCell;

use cellreplay::Frame;

use super::doubts::has_settled_from;
use super::looks::Looks;
use super::sight::Sight;
use super::view::BoardView;
use crate::games::tetris::board::Board;

/// A clear may take this many pictures, which is ten seconds at 60 a second.
const MOST_PICTURES: usize = 600;

/// What becomes of a clear that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClearEnd {
    /// It ends as it should, or is seen to go on until the recording stops.
    Right,
    /// The game goes on with other blocks than the clear should leave.
    Wrong,
    /// The recording stops with this picture.
    Unseen,
}

/// Reads the pictures after the one that is being judged, to see how a clear ends.
#[derive(Default)]
pub(super) struct Lookahead {
    /// Each picture and its blocks. Most games never need them.
    pictures: OnceCell<Vec<(Frame, Board)>>,
}

impl Lookahead {
    /// How the clear ends that is under way in frame `number`. `landed` is the stack before it,
    /// with the full rows still there.
    pub(super) fn ending(
        &self,
        view: &BoardView,
        looks: &Looks,
        landed: &Board,
        number: u32,
    ) -> ClearEnd {
        let pictures = self.pictures.get_or_init(|| {
            // A frame that can't be read ends the judging itself, with its error.
            let frames = view.recording.frames().map_while(Result::ok);
            let blocks = frames.map(|mut frame| {
                frame.cells.iter_mut().for_each(|cell| *cell = looks.tile(*cell));
                let blocks = view.blocks(&frame);
                (frame, blocks)
            });
            blocks.collect()
        });
        let cleared = landed.cleared();
        let (earlier, later) =
            pictures.split_at(pictures.partition_point(|(picture, _)| picture.number < number));
        // Rows that are gone may blink back whole. Anything else in their place is the next piece.
        if let ([.., (_, before)], [(_, now), ..]) = (earlier, later)
            && before.equals_in_view(&cleared)
            && !now.equals_in_view(landed)
            && now.bits() != before.bits()
        {
            return ClearEnd::Wrong;
        }
        for (picture, shown) in later.iter().take(MOST_PICTURES) {
            if shown.equals_in_view(&cleared) {
                return ClearEnd::Right;
            }
            if !is_under_way(shown, landed) {
                let sight = Sight::new(view, picture);
                let goes_on =
                    sight.has_piece_over(&cleared) || has_settled_from(&sight, &[cleared]);
                return if goes_on { ClearEnd::Right } else { ClearEnd::Wrong };
            }
        }
        match later {
            _ if later.len() > MOST_PICTURES => ClearEnd::Wrong,
            [(_, now), rest @ ..] if rest.iter().any(|(_, shown)| shown.bits() != now.bits()) => {
                ClearEnd::Right
            }
            _ => ClearEnd::Unseen,
        }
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
