//! A ruling as a verdict.

use crate::compare::clip::{Clip, ClipMaker};
use crate::compare::frame_pair::Layouts;
use crate::compare::verdict::{Checked, Departure, JudgedSteps, Subject, Verdict};
use crate::engine::referee::{Against, Foul, IllegalStep, Judge, Ruling};
use crate::model::address::Area;
use crate::model::appearance::Appearance;
use crate::model::difference::{Difference, DifferenceKind, FaultyStep, PrintedBoard, StepBoards};
use crate::model::differences::Differences;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::flaw::Flaw;
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::recording::Recording;
use crate::model::wording::{counted, frame_name, listed};

struct Wording<'a> {
    recording: &'a Recording,
    /// The recording's, with the ruling's tiles.
    layout: Layout,
}

/// Fails if the pictures prove neither a legal game nor an illegal one.
pub(super) fn of_ruling(judge: &Judge, ruling: &Ruling, recording: &Recording) -> Result<Verdict> {
    let wording = Wording::new(ruling, recording);
    let seen = match (&ruling.illegal[..], &ruling.doubt, &ruling.seen) {
        ([], Some(doubt), _) => return Err(wording.no_verdict(doubt)),
        ([], None, None) => {
            let message = "nothing is played in these pictures, so there is no verdict";
            return Err(Error::of(ErrorKind::Undecided, message));
        }
        (.., seen) => seen.clone().unwrap_or_default(),
    };
    let mut differences = Differences::default();
    for step in &ruling.illegal {
        differences.add(wording.difference(step));
    }
    let mut remarks = Vec::new();
    if !seen.is_empty() {
        remarks.push(format!("Saw {}.", listed(&seen)));
    }
    if let Some(doubt) = &ruling.doubt {
        remarks.push(format!("{}. That step was not judged.", wording.message(doubt)));
    }
    if let Some(capture) = recording.capture() {
        remarks.push(format!("Found {capture}"));
        remarks.extend(capture.doubts().iter().map(|doubt| doubt.message().to_owned()));
    }
    let left = recording.frame_count() - ruling.judged;
    if left > 0 {
        let left = counted(left, "frame");
        remarks.push(format!("Too much was illegal or unclear, so the last {left} went unjudged."));
    }
    let between = ruling.took_turns.then(|| "what happened between two pictures of a turn".into());
    let unchecked: Vec<String> = ruling.unchecked.iter().cloned().chain(between).collect();
    if !unchecked.is_empty() {
        remarks.push(format!("Not checked: {}.", unchecked.join("; ")));
    }
    let judged = JudgedSteps {
        frames: ruling.judged as u64,
        game: judge.game,
        rules: judge.rules,
        named: None,
        first_row: recording.row_number(0) - 1,
        seen,
        unchecked,
        capture: recording.capture().cloned(),
        clip: wording.clip(&ruling.illegal, &differences)?,
    };
    Ok(Verdict {
        differences,
        subject: Subject::Steps(judged.into()),
        checked: Some(Checked::Rules),
        typed: None,
        remarks,
    })
}

/// The first illegal step of a `ruling` under `rules`.
pub(super) fn departure(
    rules: &'static str,
    ruling: &Ruling,
    recording: &Recording,
) -> Option<Departure> {
    let (wording, step) = (Wording::new(ruling, recording), ruling.illegal.first()?);
    let sheet = wording.sheet(&step.found).map(String::from);
    Some(Departure { rules, frame: step.found.number, sheet, message: wording.what_happened(step) })
}

impl<'a> Wording<'a> {
    fn new(ruling: &Ruling, recording: &'a Recording) -> Self {
        Self {
            recording,
            layout: Layout { tiles: ruling.tiles.clone(), ..recording.layout().clone() },
        }
    }

    /// The frames around the first step against each rule, in the recording's own tiles.
    fn clip(&self, illegal: &[IllegalStep], differences: &Differences) -> Result<Option<Clip>> {
        let firsts: Vec<u32> =
            differences.groups.iter().filter_map(|group| group.first().frame).collect();
        let (mut clip, mut layout) = (ClipMaker::default(), self.recording.layout().clone());
        for frame in self.recording.frames().take_while(|_| !firsts.is_empty()) {
            let frame = frame?;
            let is_notable = firsts.contains(&frame.number);
            let legal = match illegal.iter().find(|step| step.found.number == frame.number) {
                Some(step) => self.mended(&frame, step, &mut layout),
                None => Some(frame.clone()),
            };
            clip.add([legal, Some(frame)], is_notable);
        }
        let layouts = Layouts::new([(&layout, Appearance::default()); 2], &[]);
        Ok(clip.finish(["nearest legal", "found"], layouts))
    }

    /// `frame` with the cells and figures of the nearest legal one. `layout` gets any tile that it lacks.
    fn mended(&self, frame: &Frame, step: &IllegalStep, layout: &mut Layout) -> Option<Frame> {
        let [_, nearest] = step.before_and_nearest.as_ref()?;
        let mut legal = Frame { caption: String::new(), note: String::new(), ..frame.clone() };
        for cell in wrong_cells(step) {
            let code = self.layout.code(nearest.cells[cell]).trim_end();
            let known =
                layout.tiles.iter().position(|tile| tile.symbol == code || tile.code == code);
            legal.cells[cell] = known.unwrap_or_else(|| {
                layout.tiles.push(Tile::new(code, "as the rules have it").symbol(code));
                layout.tiles.len() - 1
            }) as u8;
        }
        legal.figures.iter_mut().zip(&nearest.figures).for_each(|(figure, &due)| *figure = due);
        legal.flaws.retain(
            |flaw| matches!(flaw, Flaw::Cell(cell, ..) if legal.cells[*cell] == Frame::NO_TILE),
        );
        Some(legal)
    }

    fn no_verdict(&self, doubt: &IllegalStep) -> Error {
        let place =
            self.sheet(&doubt.found).map(|sheet| format!("in `{sheet}`, ")).unwrap_or_default();
        let message = format!("{place}{}, so there is no verdict", self.what_happened(doubt));
        let error = Error::of(ErrorKind::Undecided, message).in_frame(doubt.found.number);
        match doubt.foul.as_ref().map(|foul| &foul.against) {
            Some(Against::Variant) => error.advising(
                "judge the frames before this one and the rest apart with {}, or name stricter {}",
                &["range", "rules"],
            ),
            _ => error.advising(
                "judge the frames before this one and the rest apart with {}",
                &["range"],
            ),
        }
    }

    fn sheet(&self, frame: &Frame) -> Option<&str> {
        self.recording.capture()?.sheet(frame.number)
    }

    fn name(&self, frame: &Frame) -> String {
        frame_name(frame.number, self.sheet(frame))
    }

    fn what_happened(&self, step: &IllegalStep) -> String {
        let nearest = match (&step.foul, &step.before_and_nearest) {
            (Some(foul), _) => return foul.what.clone(),
            (None, Some([_, nearest])) => nearest,
            (None, None) => return "no game under these rules has this board".into(),
        };
        let mut figures = self.layout.figures(nearest).zip(&step.found.figures);
        match (&wrong_cells(step)[..], figures.find(|((_, legal), found)| legal != *found)) {
            ([], Some(((label, legal), found))) => {
                format!("`{label}` is {found}, where {legal} was due")
            }
            ([], None) => "no move leads here".into(),
            (&[cell], _) => {
                let cell = self.recording.cell_name(cell);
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
        let rule = step.foul.as_ref().and_then(Foul::rule);
        if let Some(rule) = rule {
            difference = difference.about(format!("the rule that {rule}"));
        }
        difference.sheet = self.sheet(&step.found).map(String::from);
        let areas = wrong_cells(step)
            .into_iter()
            .filter_map(|cell| self.recording.address_of(cell))
            .map(Area::from);
        difference.cells = areas.reduce(Area::around);
        let printed = |frame: &Frame| PrintedBoard {
            rows: self.layout.board_rows(&frame.cells),
            figures: self
                .layout
                .figures(frame)
                .map(|(label, value)| format!("{} {value}", label.to_lowercase()))
                .collect(),
        };
        let (before, nearest) =
            step.before_and_nearest.as_ref().map(|[before, nearest]| (before, nearest)).unzip();
        difference.step = Some(Box::new(FaultyStep {
            rule: rule.map(String::from),
            frame_before: before.map(|frame| frame.number),
            sheet_before: before.and_then(|frame| self.sheet(frame)).map(String::from),
            boards: StepBoards {
                before: before.map(printed),
                nearest: nearest.map(printed),
                found: printed(&step.found),
            },
        }));
        difference
    }
}

/// The indexes of the cells in which the picture differs from the nearest legal one.
fn wrong_cells(step: &IllegalStep) -> Vec<usize> {
    let Some([_, nearest]) = &step.before_and_nearest else { return Vec::new() };
    let cells = nearest.cells.iter().zip(&step.found.cells).enumerate();
    cells.filter(|(_, (legal, found))| legal != found).map(|(cell, _)| cell).collect()
}

/// Says so if a sheet has something that is not in its frame, such as text in place of a figure.
pub(super) fn unread_cells(recording: &Recording) -> Result<Option<String>> {
    for frame in recording.frames() {
        let frame = frame?;
        if let Some(remark) = recording.layout().remarks(&frame).first() {
            return Ok(Some(format!(
                "Some sheets are not as they were written. In frame {}, {remark}.",
                frame.number
            )));
        }
    }
    Ok(None)
}
