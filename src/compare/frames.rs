//! The one comparison of games: two runs of frames are paired by number, and neither is kept.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::frame_pair::{FramePair, Layouts};
use crate::model::difference::{Difference, DifferenceKind, Differences, Sides};
use crate::model::error::Result;
use crate::model::flaw::SheetFault;
use crate::model::frame::Frame;
use crate::model::limits::{DIFFERENCES_LISTED, DRAWN_CELLS, DRAWN_SHEETS};
use crate::model::progress::Progress;
use crate::model::reading::{Amiss, Reading, Readings};

/// What a comparison of two games found, beside the differences.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ComparedFrames {
    /// How many frames either side has.
    pub frames: u64,
    #[serde(skip)]
    pub differing: u64,
    #[serde(skip)]
    pub sides: Sides,
    /// What a frame is called, before its number.
    #[serde(skip)]
    pub label: &'static str,
    #[serde(skip)]
    pub first_mismatch: Option<Box<FirstMismatch>>,
    #[serde(skip)]
    pub streaks: Vec<Streak>,
    /// The frames whose cells differ, if a workbook will show them.
    #[serde(skip)]
    pub drawn: Vec<FramePair>,
}

/// The first frame whose cells or figures differ, and what came before it on the side to compare with.
#[derive(Clone, Debug)]
pub(crate) struct FirstMismatch {
    /// The place of its first difference among all.
    pub place: u64,
    pub pair: FramePair,
    pub previous: Option<Frame>,
    /// The latest input, and the frame that it led to.
    pub last_input: Option<(String, u32)>,
}

/// Frames in a row that differ. Once two games have parted, every later frame does.
#[derive(Clone, Debug)]
pub(crate) struct Streak {
    pub first_frame: u32,
    /// The places among all differences of those in the first frame's cells.
    pub first_cells: Range<u64>,
    /// The first and last of the other frames, and the places of their differences.
    pub later_frames: Option<(u32, u32)>,
    pub later_places: Range<u64>,
}

impl ComparedFrames {
    pub(crate) fn new(sides: Sides, label: &'static str) -> Self {
        Self {
            frames: 0,
            differing: 0,
            sides,
            label,
            first_mismatch: None,
            streaks: Vec::new(),
            drawn: Vec::new(),
        }
    }
}

/// A comparison that is under way.
pub(crate) struct FrameComparison {
    pub differences: Differences,
    pub found: ComparedFrames,
    /// How many of the differences are frames that only one side has.
    pub gaps: u64,
    layouts: Arc<Layouts>,
    /// The first and last of the latest frames that only one side has, which count as one difference.
    gap: Option<(DifferenceKind, u32, u32)>,
    is_in_streak: bool,
    previous: Option<Frame>,
    last_input: Option<(String, u32)>,
}

impl FrameComparison {
    pub(crate) fn new(layouts: &Arc<Layouts>, found: ComparedFrames, are_drawn: bool) -> Self {
        Self {
            differences: Differences::new(are_drawn),
            found,
            gaps: 0,
            layouts: Arc::clone(layouts),
            gap: None,
            is_in_streak: false,
            previous: None,
            last_input: None,
        }
    }

    pub(crate) fn run(
        mut self,
        [mut left, mut right]: [Readings; 2],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (mut left_faults, mut right_faults) = (Vec::new(), Vec::new());
        let mut expected = self.next_frame(&mut left, &mut left_faults, 0)?;
        while let Some(found) = self.next_frame(&mut right, &mut right_faults, 1)? {
            while let Some(missing) = expected.take_if(|frame| frame.number < found.number) {
                self.extend_gap(DifferenceKind::Missing, missing.number);
                self.remember(missing);
                expected = self.next_frame(&mut left, &mut left_faults, 0)?;
            }
            if let Some(frame) = expected.take_if(|frame| frame.number == found.number) {
                self.compare(&frame, found);
                self.remember(frame);
                expected = self.next_frame(&mut left, &mut left_faults, 0)?;
            } else {
                self.extend_gap(DifferenceKind::Added, found.number);
            }
            progress.step(1)?;
        }
        while let Some(missing) = expected {
            self.extend_gap(DifferenceKind::Missing, missing.number);
            expected = self.next_frame(&mut left, &mut left_faults, 0)?;
        }
        self.end_gap();
        self.add_faults([left_faults, right_faults]);
        Ok(self)
    }

    /// What hides frames is a difference at once. Anything else that is amiss goes to `faults`.
    fn next_frame(
        &mut self,
        readings: &mut Readings,
        faults: &mut Vec<Fault>,
        side: usize,
    ) -> Result<Option<Frame>> {
        for reading in readings {
            match reading? {
                Reading::Frame(frame) => return Ok(Some(frame)),
                Reading::Amiss(amiss @ Amiss::Unusable(_)) => {
                    self.end_gap();
                    self.is_in_streak = false;
                    self.add_of_side(amiss.difference(self.found.label), side);
                }
                Reading::Amiss(amiss) => faults.push(Fault {
                    difference: amiss.difference(self.found.label),
                    hides_frames: false,
                }),
            }
        }
        Ok(None)
    }

    /// A fault that both sides have is no difference between them, unless it hides frames.
    pub(crate) fn add_faults(&mut self, faults: [Vec<Fault>; 2]) {
        let messages = faults.each_ref().map(|faults| {
            faults.iter().map(|fault| fault.difference.message.clone()).collect::<HashSet<_>>()
        });
        for (side, faults) in faults.into_iter().enumerate() {
            for Fault { difference, hides_frames } in faults {
                if hides_frames || !messages[1 - side].contains(&difference.message) {
                    self.add_of_side(difference, side);
                }
            }
        }
    }

    fn add_of_side(&mut self, mut difference: Difference, side: usize) {
        // What is expected has no faults, so only two files need telling apart.
        if self.found.sides == Sides::OldNew {
            difference.message += &format!(" ({})", Sides::OldNew.names()[side]);
        }
        self.differences.add(|| difference);
    }

    fn remember(&mut self, mut frame: Frame) {
        if !frame.input.is_empty() {
            self.last_input = Some((std::mem::take(&mut frame.input), frame.number));
        }
        self.previous = Some(frame);
    }

    fn extend_gap(&mut self, kind: DifferenceKind, number: u32) {
        self.is_in_streak = false;
        self.found.frames += 1;
        self.found.differing += 1;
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
        let how = if kind == DifferenceKind::Missing { "missing" } else { "added" };
        let message = format!("{} {frames} {how}", self.found.label);
        self.differences.add(|| Difference::new(kind, message).in_frame(first));
        self.gaps += 1;
    }

    fn compare(&mut self, left: &Frame, right: Frame) {
        self.end_gap();
        let Self { differences, found, layouts, .. } = self;
        found.frames += 1;
        let was_in_streak = std::mem::take(&mut self.is_in_streak);
        if layouts.are_copies(left, &right) {
            return;
        }
        let (number, start) = (right.number, differences.count);
        let title = format!("{} {number}", found.label);
        let pair = FramePair { title, layouts: Arc::clone(layouts), frames: [left.clone(), right] };
        pair.compare_cells(found.sides, differences);
        let first_cells = start..differences.count;
        pair.compare_figures(found.sides, differences);
        let has_other_content = differences.count > start;
        pair.compare_obstructions(found.sides, differences);
        if differences.count == start {
            return;
        }

        found.differing += 1;
        if has_other_content && found.first_mismatch.is_none() {
            let (previous, last_input) = (self.previous.clone(), self.last_input.clone());
            found.first_mismatch = Some(Box::new(FirstMismatch {
                place: start,
                pair: pair.clone(),
                previous,
                last_input,
            }));
        }
        let room = DRAWN_SHEETS.min(DRAWN_CELLS.div_ceil(left.cells.len()));
        if differences.are_drawn && !first_cells.is_empty() && found.drawn.len() < room {
            found.drawn.push(pair);
        }
        let end = differences.count;
        match found.streaks.last_mut() {
            Some(streak) if was_in_streak => {
                streak.later_frames.get_or_insert((number, number)).1 = number;
                streak.later_places.end = end;
            }
            _ if start >= DIFFERENCES_LISTED as u64 => return,
            _ => found.streaks.push(Streak {
                first_frame: number,
                first_cells,
                later_frames: None,
                later_places: end..end,
            }),
        }
        self.is_in_streak = true;
    }
}

/// Something that is amiss on one side, whatever the other has.
pub(crate) struct Fault {
    difference: Difference,
    /// Whether it keeps frames from being compared, and so counts even if both sides have it.
    hides_frames: bool,
}

impl From<SheetFault> for Fault {
    fn from(fault: SheetFault) -> Self {
        match fault {
            SheetFault::Missing(sheet) => {
                let difference =
                    Difference::new(DifferenceKind::Missing, format!("Sheet `{sheet}` is missing"));
                Self { difference: difference.in_sheet(sheet), hides_frames: false }
            }
            SheetFault::OnSheet(sheet, obstruction) => {
                let mut difference =
                    Difference::new(DifferenceKind::Overlay, format!("{sheet}, {obstruction}"));
                difference.cells = obstruction.area;
                Self { difference: difference.in_sheet(sheet), hides_frames: obstruction.is_opaque }
            }
        }
    }
}
