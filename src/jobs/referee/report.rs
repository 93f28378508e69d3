//! A ruling in words.

use super::boards::side_by_side;
use crate::compare::checked::Checked;
use crate::compare::verdict::{Verdict, Wording};
use crate::engine::referee::{IllegalStep, Judge, Ruling};
use crate::model::address::{Address, Area};
use crate::model::difference::{Difference, DifferenceKind, EXPECTED_FOUND};
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::origin::capture::Capture;
use crate::model::recording::Recording;
use crate::model::wording::{counted, grouped};

/// How many kinds of fault are drawn, and how many repeats of each are named.
const KINDS_DRAWN: usize = 3;
const REPEATS_NAMED: usize = 5;

struct Report<'a> {
    recording: &'a Recording,
    /// The recording's, with the referee's tiles.
    layout: Layout,
}

pub(super) fn verdict(judge: &Judge, ruling: &Ruling, recording: &Recording) -> Verdict {
    let layout = Layout { tiles: ruling.tiles.clone(), ..recording.layout().clone() };
    let report = Report { recording, layout };
    let mut verdict = Verdict::new(EXPECTED_FOUND, "frame");
    (verdict.compared, verdict.differing) = (ruling.judged as u64, ruling.illegal.len() as u64);
    verdict.checked = Some(Checked::Rules);
    for step in &ruling.illegal {
        verdict.add(|| report.difference(step));
    }
    let (frames, title) = (counted(ruling.judged, "frame"), judge.title());
    let headline = match ruling.illegal.len() {
        0 => format!("{frames} are legal in {title}"),
        count => format!("{} in {frames} of {title}", counted(count, "illegal step")),
    };

    if let Some(capture) = recording.capture() {
        verdict.remarks.push(format!("Found {capture}"));
        verdict.remarks.extend(capture.doubts().iter().map(|doubt| doubt.message().to_owned()));
    }
    let left = recording.frame_count() - ruling.judged;
    if left > 0 {
        let left = counted(left, "frame");
        verdict
            .remarks
            .push(format!("Too much was illegal or unclear, so the last {left} went unjudged."));
    }
    let between = ruling.took_turns.then(|| "what happened between two pictures of a turn".into());
    let unchecked: Vec<String> = ruling.unchecked.iter().cloned().chain(between).collect();
    if !unchecked.is_empty() {
        verdict.remarks.push(format!("Not checked: {}.", unchecked.join("; ")));
    }
    let details = report.details(&ruling.illegal);
    let capture = recording.capture().map(Capture::to_json);
    verdict.wording = Some(Wording { details, headline, unchecked, capture });
    verdict
}

impl Report<'_> {
    fn sheet(&self, frame: &Frame) -> Option<&str> {
        self.recording.capture()?.sheet(frame.number)
    }

    fn name(&self, frame: &Frame) -> String {
        let number = frame.number;
        self.sheet(frame).map_or_else(|| format!("frame {number}"), |sheet| format!("`{sheet}`"))
    }

    /// The cells in which the picture differs from the nearest legal one.
    fn cells(&self, step: &IllegalStep) -> Vec<Address> {
        let Some([_, nearest]) = &step.before_and_nearest else { return Vec::new() };
        let pairs = nearest.cells.iter().zip(&step.found.cells);
        let cells = self.layout.addresses().zip(pairs);
        cells.filter(|(_, (legal, found))| legal != found).map(|(cell, _)| cell).collect()
    }

    fn what_happened(&self, step: &IllegalStep) -> String {
        let nearest = match (&step.foul, &step.before_and_nearest) {
            (Some(foul), _) => return foul.what.clone(),
            (None, Some([_, nearest])) => nearest,
            (None, None) => return "no game under these rules has this board".into(),
        };
        let mut figures = self.layout.figures(nearest).zip(&step.found.figures);
        match (&self.cells(step)[..], figures.find(|((_, legal), found)| legal != *found)) {
            ([], Some(((label, legal), found))) => {
                format!("`{label}` is {found}, where {legal} was due")
            }
            ([], None) => "no move leads here".into(),
            ([cell], _) => {
                format!("no move leads here; {cell} differs from the nearest legal board")
            }
            (cells, _) => {
                let count = counted(cells.len(), "cell");
                format!("no move leads here; {count} differ from the nearest legal board")
            }
        }
    }

    fn message(&self, step: &IllegalStep) -> String {
        let (found, what) = (self.name(&step.found), self.what_happened(step));
        match &step.before_and_nearest {
            Some([before, _]) => format!("From {} to {found}: {what}", self.name(before)),
            None => format!("In {found}: {what}"),
        }
    }

    fn difference(&self, step: &IllegalStep) -> Difference {
        let mut difference = Difference::new(DifferenceKind::Illegal, self.message(step))
            .in_frame(step.found.number);
        difference.sheet = self.sheet(&step.found).map(String::from);
        let areas = self.cells(step).into_iter().map(Area::from);
        difference.cells = areas.reduce(|all, cell| {
            let [first, last] = [(all.first, cell.first), (all.last, cell.last)];
            Area::new(
                Address::new(first.0.row.min(first.1.row), first.0.column.min(first.1.column)),
                Address::new(last.0.row.max(last.1.row), last.0.column.max(last.1.column)),
            )
        });
        let rows = |frame: &Frame| self.layout.board_rows(&frame.cells);
        let [before, nearest] = [0, 1].map(|at| Some(&step.before_and_nearest.as_ref()?[at]));
        difference.step = Some(Box::new(serde_json::json!({
            "rule": step.foul.as_ref().map(|foul| &foul.rule),
            "frame_before": before.map(|frame| frame.number),
            "sheet_before": before.and_then(|frame| self.sheet(frame)),
            "boards": {"before": before.map(rows), "nearest": nearest.map(rows), "found": rows(&step.found)},
        })));
        difference
    }

    /// The first step of each kind, with its rule, its boards and its repeats.
    fn details(&self, steps: &[IllegalStep]) -> String {
        let rule = |step: &IllegalStep| step.foul.as_ref().map(|foul| foul.rule.clone());
        let mut kinds: Vec<Vec<&IllegalStep>> = Vec::new();
        for step in steps {
            match kinds.iter_mut().find(|kind| rule(kind[0]) == rule(step)) {
                Some(kind) => kind.push(step),
                None => kinds.push(vec![step]),
            }
        }
        let mut text = String::new();
        for (index, kind) in kinds.iter().enumerate() {
            let (first, repeats) = (kind[0], &kind[1..]);
            text += &format!("{}.\n", self.message(first));
            text.extend(rule(first).map(|rule| format!("The rule: {rule}.\n")));
            if !repeats.is_empty() {
                let named = repeats.iter().take(REPEATS_NAMED).map(|step| self.name(&step.found));
                let mut named = named.collect::<Vec<_>>().join(", ");
                if repeats.len() > REPEATS_NAMED {
                    named += &format!(" and {} more", grouped(repeats.len() - REPEATS_NAMED));
                }
                text += &format!("Also in {named}.\n");
            }
            if index < KINDS_DRAWN {
                let earlier = first.before_and_nearest.iter().flatten();
                let boards: Vec<_> = ["before", "nearest legal"]
                    .into_iter()
                    .zip(earlier)
                    .chain([("found", &first.found)])
                    .collect();
                text += &format!("\n{}", side_by_side(&self.layout, &boards));
            }
            text.push('\n');
        }
        text
    }
}

/// Says so if a sheet has something that is not in its frame, such as text in place of a figure.
pub(super) fn unread_cells(recording: &Recording) -> Result<Option<String>> {
    for frame in recording.frames() {
        let frame = frame?;
        if let Some(remark) = frame.remarks.first() {
            return Ok(Some(format!(
                "Some sheets are not as they were written. In frame {}, {remark}.",
                frame.number
            )));
        }
    }
    Ok(None)
}
