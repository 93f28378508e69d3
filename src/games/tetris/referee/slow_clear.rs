//! Clears that take several pictures, as the full rows blink, are wiped or go one at a time.
//!
//! One such picture looks just like a bug that leaves the rows above hanging. Only the pictures
//! after it tell the two apart, so they are looked at first, and a bug is found where it begins.

use std::cell::OnceCell;

use cellreplay::Recording;

use super::blocks::Blocks;
use super::looks::Looks;
use super::view::View;

/// A clear may take this many pictures, which is ten seconds at 60 a second.
const MOST_PICTURES: usize = 600;

/// What becomes of a clear that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It ends as it should, or is seen to go on until the recording stops.
    Right,
    /// The game goes on with other blocks than the clear should leave.
    Wrong,
    /// The recording stops with this picture.
    Unseen,
}

/// Reads the pictures after the one that is being judged, to see how a clear ends.
pub(super) struct Lookahead {
    recording: Recording,
    /// Each frame's number and blocks. Most games never need them.
    pictures: OnceCell<Vec<(u32, Blocks)>>,
}

impl Lookahead {
    pub(super) fn new(recording: &Recording) -> Self {
        Self { recording: recording.clone(), pictures: OnceCell::new() }
    }

    /// How the clear ends that is under way in frame `number`. `landed` is the stack before it,
    /// with the full rows still there.
    pub(super) fn ending(
        &self,
        view: &View,
        looks: &Looks,
        landed: &Blocks,
        number: u32,
    ) -> Ending {
        let pictures = self.pictures.get_or_init(|| {
            // A frame that can't be read ends the judging itself, with its error.
            let frames = self.recording.frames().map_while(Result::ok);
            let blocks = frames.map(|mut frame| {
                frame.cells.iter_mut().for_each(|cell| *cell = looks.tile(*cell));
                (frame.number, view.blocks(&frame))
            });
            blocks.collect()
        });
        let cleared = landed.cleared();
        let (earlier, later) = pictures.split_at(pictures.partition_point(|(at, _)| *at < number));
        // Rows that are gone may blink back whole. Anything else in their place is the next piece.
        if let ([.., (_, before)], [(_, now), ..]) = (earlier, later)
            && before.equals_in_view(&cleared)
            && !now.equals_in_view(landed)
            && now != before
        {
            return Ending::Wrong;
        }
        for (_, shown) in later.iter().take(MOST_PICTURES) {
            // The next piece and its ghost may be there already.
            let goes_on =
                cleared.beyond(shown).next().is_none() && shown.beyond(&cleared).nth(8).is_none();
            match is_under_way(shown, landed) {
                true if shown.equals_in_view(&cleared) => return Ending::Right,
                true => {}
                false => return if goes_on { Ending::Right } else { Ending::Wrong },
            }
        }
        match later {
            _ if later.len() > MOST_PICTURES => Ending::Wrong,
            [(_, now), rest @ ..] if rest.iter().any(|(_, shown)| shown != now) => Ending::Right,
            _ => Ending::Unseen,
        }
    }
}

/// Whether `shown` is `landed`, but for full rows that have lost blocks or have gone.
pub(super) fn is_under_way(shown: &Blocks, landed: &Blocks) -> bool {
    (1..=4).contains(&landed.full_rows()) && rows_match(landed, &shown.rows, &landed.rows)
}

/// Compares rows from the floor up. A full row of `landed` matches any row, or may be missing.
fn rows_match(board: &Blocks, shown: &[u64], landed: &[u64]) -> bool {
    match (shown, landed) {
        ([], _) => true,
        (_, []) => shown.iter().all(|&row| row == 0),
        ([row, shown_above @ ..], [own, above @ ..]) => {
            let is_full = board.is_full(*own);
            (is_full || row == own) && rows_match(board, shown_above, above)
                || is_full && rows_match(board, shown, above)
        }
    }
}
