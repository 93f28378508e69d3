//! Single frames that stand for a game, on `Overview` and `Storyboard`.

use std::iter::from_fn;

use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::recording::Recording;

/// A frame, with what there is to say of it.
pub(super) struct Scene {
    pub frame: Frame,
    pub caption: String,
}

/// The scene of each frame that `is_wanted`.
pub(super) fn scenes(
    recording: &Recording,
    mut is_wanted: impl FnMut(&Frame) -> bool,
) -> impl Iterator<Item = Result<Scene>> {
    let (mut frames, board) =
        (recording.frames().peekable(), recording.layout.board().cell_count() as usize);
    from_fn(move || {
        let frame = match frames.find(|frame| frame.as_ref().map_or(true, &mut is_wanted))? {
            Ok(frame) => frame,
            Err(error) => return Some(Err(error)),
        };
        // What a turn led to says more than its last input does. That a new piece came does not.
        let is_outcome = |next: &&Frame| {
            let has_settled =
                next.in_play.is_empty() && next.cells[..board] != frame.cells[..board];
            !frame.mid_turn
                && next.mid_turn
                && next.input.is_empty()
                && (next.key_moment || has_settled)
        };
        let outcome = frames.peek().and_then(|next| next.as_ref().ok()).filter(is_outcome);
        let caption = outcome.unwrap_or(&frame).caption.replace('\n', " ");
        Some(Ok(Scene { frame, caption }))
    })
}

/// The scene in which most is about to go. Of those, it ends a turn and has the most varied board.
pub(super) fn best_scene(recording: &Recording) -> Result<Option<Scene>> {
    let board = recording.layout.board().cell_count() as usize;
    let mut best = (0, false, 0);
    let is_best = |frame: &Frame| {
        if (frame.vanishing.len(), !frame.mid_turn, usize::MAX) < best {
            return false;
        }
        let mut counts = [0; 1 << u8::BITS];
        frame.cells[..board].iter().for_each(|&tile| counts[usize::from(tile)] += 1);
        let variety = board - counts.into_iter().max().unwrap_or(0);
        let worth = (frame.vanishing.len(), !frame.mid_turn, variety);
        best = best.max(worth);
        worth == best
    };
    scenes(recording, is_best).last().transpose()
}

/// How many rows at the top of a well a frame has no use for. One is left above its blocks.
pub(super) fn unused_rows(layout: &Layout, frame: &Frame) -> usize {
    if !layout.sheet.open_top {
        return 0;
    }
    let board = layout.board();
    let cells = &frame.cells[..board.cell_count() as usize];
    let first_block = cells.iter().position(|&tile| !layout.tiles[usize::from(tile)].is_blank());
    (first_block.unwrap_or(cells.len()) / board.columns()).saturating_sub(1)
}
