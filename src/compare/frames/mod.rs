//! Pairing two runs of frames by number, and comparing each pair.

mod pair;
mod report;
mod text;

use std::iter::Peekable;

use self::pair::Pair;
use self::report::{History, Streak};
pub(super) use self::text::{GameText, write_differences};
use super::verdict::Verdict;
use crate::model::difference::{Difference, Kind};
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Palette, Style};
use crate::sheet::observed::{ObservedFrame, PlayerFault, ReadEvent};

/// The layouts of the two sides of a comparison. They must have the same shape.
pub(crate) struct Layouts {
    own: [Layout; 2],
    /// Both in one style, so that a palette or letters make no difference.
    restyled: [Layout; 2],
    /// Whether equal tile numbers stand for equal looks.
    have_same_tiles: bool,
}

impl Layouts {
    /// Each layout comes with the style that it is in.
    pub(crate) fn new(sides: [(&Layout, Style); 2]) -> Self {
        let restyled = [0, 1].map(|side| {
            let [(layout, own), (_, other)] = [sides[side], sides[1 - side]];
            let palette =
                if own.palette == other.palette { Palette::Standard } else { other.palette };
            let lacking = Style { palette, letters: other.letters, tall: false };
            lacking.apply(layout).unwrap_or_else(|_| layout.clone())
        });
        let [left, right] = restyled
            .each_ref()
            .map(|layout| layout.tiles.iter().map(|tile| (tile.fill, &tile.symbol)));
        let have_same_tiles = left.eq(right);
        Self { own: sides.map(|(layout, _)| layout.clone()), restyled, have_same_tiles }
    }
}

/// Pulls the reference's frames as the other side's are pushed, so that neither is kept.
pub(crate) struct Aligner<'a, I: Iterator<Item = ObservedFrame>> {
    verdict: &'a mut Verdict,
    layouts: &'a Layouts,
    reference: Peekable<I>,
    /// What a frame is called, before its number.
    label: &'static str,
    /// The first and last of the latest frames that only one side has, which count as one difference.
    gap: Option<(Kind, u32, u32)>,
    /// The latest frames, if they all differ.
    streak: Option<Streak>,
    history: History,
}

impl<'a, I: Iterator<Item = ObservedFrame>> Aligner<'a, I> {
    pub(crate) fn new(
        verdict: &'a mut Verdict,
        layouts: &'a Layouts,
        reference: I,
        label: &'static str,
    ) -> Self {
        let (reference, history) = (reference.peekable(), History::default());
        Self { verdict, layouts, reference, label, gap: None, streak: None, history }
    }

    pub(crate) fn see(&mut self, event: ReadEvent) {
        let ReadEvent::Frame(observed) = event else {
            self.end_gap();
            self.end_streak();
            return self.verdict.add(|| irregularity(&event, self.label));
        };
        let number = observed.frame.number;
        while let Some(missing) =
            self.reference.next_if(|reference| reference.frame.number < number)
        {
            self.extend_gap(Kind::Missing, missing.frame.number);
            self.history.add(missing);
        }
        match self.reference.next_if(|reference| reference.frame.number == number) {
            Some(reference) => {
                self.compare([&reference, &observed]);
                self.history.add(reference);
            }
            None => self.extend_gap(Kind::Added, number),
        }
    }

    pub(crate) fn finish(mut self) {
        while let Some(missing) = self.reference.next() {
            self.extend_gap(Kind::Missing, missing.frame.number);
        }
        self.end_gap();
        self.end_streak();
    }

    fn extend_gap(&mut self, kind: Kind, number: u32) {
        self.end_streak();
        self.verdict.compared += 1;
        self.verdict.differing += 1;
        match &mut self.gap {
            Some((running, _, last)) if *running == kind => *last = number,
            _ => {
                self.end_gap();
                self.gap = Some((kind, number, number));
            }
        }
    }

    fn end_gap(&mut self) {
        let Some((kind, first, last)) = self.gap.take() else { return };
        let frames = if first == last {
            format!("{first} is")
        } else {
            format!("{first} to frame {last} are")
        };
        let how = if kind == Kind::Missing { "missing" } else { "added" };
        self.verdict.add(|| {
            Difference::new(kind, format!("{} {frames} {how}", self.label)).in_frame(first)
        });
    }

    fn end_streak(&mut self) {
        if let Some(streak) = self.streak.take() {
            streak.fold(self.verdict, self.label);
        }
    }

    fn compare(&mut self, frames: [&ObservedFrame; 2]) {
        self.end_gap();
        self.verdict.compared += 1;
        let [left, right] = frames.map(|observed| &observed.frame);
        let is_plain = self.layouts.have_same_tiles
            && frames.iter().all(|observed| observed.anomalies.is_empty());
        if is_plain && left.cells == right.cells && left.figures == right.figures {
            return self.end_streak();
        }
        let place = format!("{} {}", self.label, right.number);
        let pair = Pair { place, layouts: self.layouts, frames };
        let start = self.verdict.total();
        pair.compare_cells(self.verdict);
        let cells = start..self.verdict.total();
        pair.compare_figures(self.verdict);
        let has_other_content = self.verdict.total() > start;
        pair.compare_obstructions(self.verdict);
        if self.verdict.total() == start {
            return self.end_streak();
        }
        self.verdict.differing += 1;
        if !cells.is_empty() {
            self.verdict.draw(|| pair.side_by_side());
        }
        if has_other_content && self.verdict.game_text.explanation.is_none() {
            self.verdict.game_text.explanation =
                Some((start, self.history.explain(&pair, self.verdict.sides)));
        }
        match &mut self.streak {
            Some(streak) => streak.extend(right.number),
            None => self.streak = Some(Streak::new(right.number, cells, self.verdict.total())),
        }
    }
}

/// An event that is no frame in its place, as a difference.
pub(crate) fn irregularity(event: &ReadEvent, label: &str) -> Difference {
    match *event {
        ReadEvent::OutOfOrder(number, before) => Difference::new(
            Kind::Order,
            format!("{label} {number} is out of order: it comes after frame {before}"),
        )
        .in_frame(number),
        ReadEvent::Stray(number)
        | ReadEvent::Frame(ObservedFrame { frame: Frame { number, .. }, .. }) => {
            let message = format!("{label} {number} is added where it does not belong");
            Difference::new(Kind::Added, message).in_frame(number)
        }
        ReadEvent::Unusable(ref cause) => Difference::new(Kind::Volume, cause),
    }
}

pub(crate) fn player_difference(fault: &PlayerFault) -> Difference {
    match fault {
        PlayerFault::Missing(sheet) => {
            Difference::new(Kind::Missing, format!("Sheet `{sheet}` is missing")).in_sheet(sheet)
        }
        PlayerFault::OnSheet(sheet, obstruction) => {
            let mut difference = Difference::new(Kind::Overlay, format!("{sheet}, {obstruction}"));
            difference.cells = obstruction.area;
            difference.in_sheet(sheet)
        }
    }
}
