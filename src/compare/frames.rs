//! The one comparison of games: two runs of frames are paired by number, and neither is kept.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Serialize;

use super::clip::{Clip, ClipMaker, Moment};
use super::frame_pair::{FramePair, Layouts};
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::differences::{Differences, Sighting, hash_of};
use crate::model::error::Result;
use crate::model::flaw::SheetFault;
use crate::model::frame::Frame;
use crate::model::limits::{DRAWN_CELLS, DRAWN_SHEETS};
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
    /// The first frame whose cells or figures differ, and the first whose board does if that is later.
    #[serde(skip)]
    pub first_mismatches: Vec<FirstMismatch>,
    /// The frames whose cells differ, if a workbook will show them.
    #[serde(skip)]
    pub drawn: Vec<FramePair>,
    #[serde(skip)]
    pub clip: Option<Box<Clip>>,
}

/// A frame that differs, and what came before it on the side to compare with.
#[derive(Clone, Debug)]
pub(crate) struct FirstMismatch {
    /// The place of its first difference among all.
    pub place: u64,
    pub pair: FramePair,
    pub previous: Option<Frame>,
    /// The latest input, and the frame that it led to.
    pub last_input: Option<(String, u32)>,
}

/// A part of a frame that has its own first difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FramePart {
    Board,
    SidePanels,
    Figure(usize),
    Obstructions,
}

/// Once two games have parted, every later frame differs. So the frames in a row in which a part
/// differs have one cause.
#[derive(Default)]
struct Streaks {
    /// For each part, the count of frames at the start and at the end of its latest streak.
    latest: HashMap<FramePart, (u64, u64)>,
}

impl Streaks {
    /// Notes that `part` differs in the `count`th frame, which has this `number`.
    fn sighting(&mut self, part: FramePart, count: u64, number: u32) -> Sighting {
        let (start, end) = self.latest.entry(part).or_insert((count, count));
        (*start, *end) = (if *end + 1 < count { count } else { *start }, count);
        Sighting { family: hash_of(part), variant: *start, cells: None, frame: Some(number) }
    }
}

impl ComparedFrames {
    pub(crate) fn new(sides: Sides, label: &'static str) -> Self {
        Self {
            frames: 0,
            differing: 0,
            sides,
            label,
            first_mismatches: Vec::new(),
            drawn: Vec::new(),
            clip: None,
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
    streaks: Streaks,
    clip: ClipMaker,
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
            streaks: Streaks::default(),
            clip: ClipMaker::default(),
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
                self.advance([Some(missing), None]);
                expected = self.next_frame(&mut left, &mut left_faults, 0)?;
            }
            let partner = expected.take_if(|frame| frame.number == found.number);
            let is_paired = partner.is_some();
            self.advance([partner, Some(found)]);
            if is_paired {
                expected = self.next_frame(&mut left, &mut left_faults, 0)?;
            }
            progress.step(1)?;
        }
        while let Some(missing) = expected {
            self.advance([Some(missing), None]);
            expected = self.next_frame(&mut left, &mut left_faults, 0)?;
        }
        let clip = std::mem::take(&mut self.clip)
            .finish(self.found.sides.names(), Arc::clone(&self.layouts));
        self.found.clip = clip.map(Box::new);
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
        self.differences.add(difference);
    }

    fn advance(&mut self, moment: Moment) {
        /// Past so many causes, only one with a new topic is worth playing.
        const CAUSES_PLAYED: usize = 5;
        if matches!(moment, [Some(_), Some(_)]) {
            self.end_gap();
        }
        let (groups, topics) = (self.differences.groups.len(), self.differences.topics.len());
        let starts_first_gap = self.gaps == 0 && self.gap.is_none() && moment.contains(&None);
        match &moment {
            [Some(left), Some(right)] => self.compare(left, right),
            [Some(left), None] => self.extend_gap(DifferenceKind::Missing, left.number),
            [None, Some(right)] => self.extend_gap(DifferenceKind::Added, right.number),
            [None, None] => {}
        }
        if let Some(left) = moment[0].as_ref().filter(|left| !left.input.is_empty()) {
            self.last_input = Some((left.input.clone(), left.number));
        }
        let is_notable = starts_first_gap
            || self.differences.topics.len() > topics
            || self.differences.groups.len() > groups && groups < CAUSES_PLAYED;
        self.clip.add(moment, is_notable);
    }

    fn extend_gap(&mut self, kind: DifferenceKind, number: u32) {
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
        self.differences.add(Difference::new(kind, message).in_frame(first));
        self.gaps += 1;
    }

    fn compare(&mut self, left: &Frame, right: &Frame) {
        self.found.frames += 1;
        if self.layouts.are_copies(left, right) {
            return;
        }
        let Self { differences, found, layouts, streaks, .. } = self;
        let (number, start, sides) = (right.number, differences.count, found.sides);
        let title = format!("{} {number}", found.label);
        let pair = FramePair {
            title,
            layouts: Arc::clone(layouts),
            frames: [left.clone(), right.clone()],
        };
        let had_same_boards = !streaks.latest.contains_key(&FramePart::Board);
        let mut sighting = |part| streaks.sighting(part, found.frames, number);

        let layout = &layouts.own[1];
        for (index, cell) in
            layout.addresses().enumerate().filter(|&(index, _)| pair.differs_at(index))
        {
            let (part, topic) = if layout.board().contains(cell) {
                (FramePart::Board, "the board")
            } else {
                (FramePart::SidePanels, "the side panels")
            };
            differences.add_sighted(sighting(part), || {
                pair.cell_difference(index, cell, sides).about(topic)
            });
        }
        let have_other_cells = differences.count > start;
        for index in (0..layout.sheet.figures.len()).filter(|&index| pair.figure_differs(index)) {
            differences.add_sighted(sighting(FramePart::Figure(index)), || {
                pair.figure_difference(index, sides)
            });
        }
        let have_other_content = differences.count > start;
        for difference in pair.obstructions(sides) {
            differences.add_sighted(sighting(FramePart::Obstructions), || difference);
        }

        found.differing += u64::from(differences.count > start);
        if have_other_content && found.first_mismatches.is_empty()
            || had_same_boards && streaks.latest.contains_key(&FramePart::Board)
        {
            let (previous, last_input) = (self.clip.latest().cloned(), self.last_input.clone());
            found.first_mismatches.push(FirstMismatch {
                place: start,
                pair: pair.clone(),
                previous,
                last_input,
            });
        }
        let room = DRAWN_SHEETS.min(DRAWN_CELLS.div_ceil(left.cells.len()));
        if differences.drawn.is_some() && have_other_cells && found.drawn.len() < room {
            found.drawn.push(pair);
        }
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
