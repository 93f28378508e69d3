//! The figures and panels that a recording shows beside the board.

use std::ops::Range;

use cellreplay::{Frame, Recording, Result};

use super::position::Refereed;
use super::view::panel;
use crate::games::tetris::board::EMPTY;
use crate::games::tetris::piece::Piece;
use crate::games::tetris::sheet::{PREVIEW_WIDTH, preview};

pub(super) const NAMES: [&str; 3] = ["score", "level", "lines"];
pub(super) const SCORE: usize = 0;
pub(super) const LEVEL: usize = 1;
pub(super) const LINES: usize = 2;
/// A guideline score below this has had no clear.
const LEAST_CLEAR: i64 = 100;

/// Where each of [`NAMES`] is among a frame's figures, if it is there and can be checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct FigurePlaces([Option<usize>; 3]);

impl FigurePlaces {
    pub(super) fn of<G: Refereed>(recording: &Recording) -> Result<Self> {
        let place = |name| recording.layout().figure_names().position(|found| found == name);
        let mut figures = Self(NAMES.map(place));
        if !G::IS_GUIDELINE {
            figures.0[LEVEL] = None;
        } else if let Some(first) = recording.frames().next().transpose()? {
            // Points go by the level, and that goes by the rows cleared since level 1.
            let [score, level, lines] = figures.read(&first);
            let lines = lines.or(score.filter(|&score| score < LEAST_CLEAR).map(|_| 0));
            let lines = lines.filter(|lines| (0..i64::from(i32::MAX)).contains(lines));
            if lines.is_none_or(|lines| level.is_some_and(|level| level != G::level_at(lines))) {
                (figures.0[SCORE], figures.0[LEVEL]) = (None, None);
            }
        }
        Ok(figures)
    }

    pub(super) fn may_follow_a_clear(&self, picture: &Frame) -> bool {
        self.read(picture)[SCORE].is_some_and(|score| score >= LEAST_CLEAR)
    }

    pub(super) fn has(&self, figure: usize) -> bool {
        self.0[figure].is_some()
    }

    pub(super) fn read(&self, picture: &Frame) -> [Option<i64>; 3] {
        self.0.map(|place| place.map(|place| picture.figures[place]))
    }

    pub(super) fn write(&self, values: [i64; 3], picture: &mut Frame) {
        for (place, value) in self.0.into_iter().zip(values) {
            if let Some(place) = place {
                picture.figures[place] = value;
            }
        }
    }
}

/// In words, each figure that the pictures have or are `expected` to have, but for the `checked`.
pub(super) fn unchecked(recording: &Recording, expected: &[&str], checked: &[&str]) -> Vec<String> {
    let shown = recording.layout().figure_names().filter(|name| !expected.contains(&&**name));
    let names = expected.iter().map(ToString::to_string).chain(shown);
    names.filter(|name| !checked.contains(&&**name)).map(|name| format!("the {name}")).collect()
}

/// The panels for the held piece and the queue, as our own guideline sheets have them.
#[derive(Clone, Debug)]
pub(super) struct Panels {
    hold: Range<usize>,
    queue: Range<usize>,
}

impl Panels {
    pub(super) fn of(recording: &Recording, previews: usize) -> Option<Self> {
        let [hold, queue] = ["Hold", "Next"].map(|title| panel(recording, title, PREVIEW_WIDTH));
        let panels = Self { hold: hold?, queue: queue? };
        let sizes = [2, 3 * previews - 1].map(|rows| rows * PREVIEW_WIDTH);
        ([panels.hold.len(), panels.queue.len()] == sizes).then_some(panels)
    }

    /// The held piece and the queue, unless a panel shows something that is no piece.
    pub(super) fn read(&self, picture: &Frame) -> Option<(Option<Piece>, Vec<Piece>)> {
        let piece = |cells: &[u8]| {
            let shows = |piece: &Option<Piece>| {
                let mut pairs = preview(*piece).into_iter().zip(cells);
                pairs.all(|(own, &shown)| (own == EMPTY) == (shown == EMPTY))
            };
            [None].into_iter().chain(Piece::ALL.map(Some)).find(shows)
        };
        let queue = picture.cells[self.queue.clone()].chunks(3 * PREVIEW_WIDTH);
        let queue = queue.map(|cells| piece(cells).flatten()).collect::<Option<_>>()?;
        Some((piece(&picture.cells[self.hold.clone()])?, queue))
    }
}
