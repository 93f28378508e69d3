//! Comparing two games, wherever their frames are. `verify`, `diff` and `test` all end here.

use std::ops::RangeInclusive;
use std::panic::resume_unwind;
use std::thread;

use crate::compare::frame_pair::Layouts;
use crate::compare::frames::{ComparedFrames, Fault, FrameComparison};
use crate::compare::verdict::{Subject, Verdict};
use crate::formats::workbook::read::Book;
use crate::model::appearance::Appearance;
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::differences::Differences;
use crate::model::error::{Error, Result};
use crate::model::flaw::{Flaw, SheetFault};
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::progress::{Progress, Quiet};
use crate::model::reading::{Reading, Readings, frames_of};
use crate::model::recording::{OutputOptions, Recording};
use crate::model::wording::escaped;
use crate::sheet::compare::Ignore;

const ALL_FRAMES: RangeInclusive<u32> = 0..=u32::MAX;

/// One side of a comparison.
pub(crate) struct Footage {
    frames: Frames,
    /// How its tiles look, which is in this `appearance`.
    layout: Layout,
    appearance: Appearance,
    /// The numbers of the frames that are to be compared.
    pub wanted: RangeInclusive<u32>,
}

enum Frames {
    /// With the faults of any sheets that they were read from.
    Recorded(Box<Recording>, Vec<SheetFault>),
    InCells(Box<Book>),
}

impl From<Book> for Footage {
    fn from(book: Book) -> Self {
        Self {
            layout: book.layout.clone(),
            appearance: book.manifest.appearance(),
            frames: Frames::InCells(book.into()),
            wanted: ALL_FRAMES,
        }
    }
}

impl From<Recording> for Footage {
    fn from(game: Recording) -> Self {
        Self::with_faults(game, Vec::new())
    }
}

impl Footage {
    pub(crate) fn with_faults(game: Recording, faults: Vec<SheetFault>) -> Self {
        Self {
            layout: game.layout().clone(),
            appearance: Appearance::default(),
            frames: Frames::Recorded(game.into(), faults),
            wanted: ALL_FRAMES,
        }
    }

    /// The frames of `game`, and the cells of `book` as they must be to show those.
    ///
    /// The rules say how tiles look and where they are, as the workbook's own word for it could
    /// have been edited. Only frames that were imported have a layout that no script knows.
    pub(crate) fn expected_and_found(game: Recording, mut book: Book) -> Result<[Self; 2]> {
        if !game.layout.has_shape_of(&book.layout) {
            return Ok([game.into(), book.into()]);
        }
        let appearance = book.manifest.appearance();
        let layout = appearance.apply(&game.layout)?.arranged_as(&book.layout);
        if game.script().is_none() || !book.manifest.imported {
            book.layout.clone_from(&layout);
        }
        Ok([Self { layout, appearance, ..game.into() }, book.into()])
    }

    /// Such as `tetris (classic) on B1:K20 with score`.
    fn description(&self) -> String {
        let title = match &self.frames {
            Frames::Recorded(game, _) => game.title(),
            Frames::InCells(book) => book.manifest.origin.title(),
        };
        let figures: Vec<String> = self.layout.figure_names().collect();
        let with = if figures.is_empty() { "no figures".into() } else { figures.join(", ") };
        format!("{title} on {} with {with}", self.layout.board())
    }

    fn readings(&mut self) -> Result<Readings> {
        let wanted = self.wanted.clone();
        match &mut self.frames {
            Frames::InCells(book) => book.readings(wanted),
            Frames::Recorded(game, _) => {
                Ok(Box::new(game.frames_in(wanted).map(|frame| frame.map(Reading::Frame))))
            }
        }
    }

    fn readings_on_player(&mut self) -> Result<Readings> {
        let (Frames::InCells(book), wanted) = (&mut self.frames, self.wanted.clone()) else {
            return self.readings();
        };
        let is_left_out = move |reading: &Result<Reading>| matches!(reading, Ok(Reading::Frame(frame)) if !wanted.contains(&frame.number));
        Ok(Box::new(book.readings_on_player()?.filter(move |reading| !is_left_out(reading))))
    }

    fn has_second_copy(&self) -> bool {
        matches!(&self.frames, Frames::InCells(book) if book.has_second_copy())
    }

    fn sheet_faults(&mut self) -> Result<Vec<Fault>> {
        let faults = match &mut self.frames {
            Frames::Recorded(_, faults) => faults.clone(),
            Frames::InCells(book) => book.player_faults()?,
        };
        Ok(faults.into_iter().map(Fault::from).collect())
    }

    /// The same frames with only their board and these figures, numbered anew without any that
    /// shows the same as the one before.
    fn reduced_to(mut self, figures: &[String]) -> Result<Self> {
        let frames = frames_of(self.readings()?);
        let Self { frames: source, mut layout, appearance, .. } = self;
        let names: Vec<String> = layout.figure_names().collect();
        let kept: Vec<usize> = figures
            .iter()
            .filter_map(|name| names.iter().position(|known| known == name))
            .collect();
        layout.sheet.grids.truncate(1);
        layout.sheet.figures =
            kept.iter().map(|&index| layout.sheet.figures[index].clone()).collect();
        layout.other_view = None;

        let (cell_count, mut previous, mut numbers) = (layout.cell_count(), None, 0..);
        let mut reduced = |mut frame: Frame| {
            frame.cells.truncate(cell_count);
            frame.figures = kept.iter().map(|&index| frame.figures[index]).collect();
            frame.flaws.retain_mut(|flaw| match flaw {
                Flaw::Cell(index, ..) => *index < cell_count,
                Flaw::Figure(index, _) => {
                    kept.iter().position(|it| it == index).map(|place| *index = place).is_some()
                }
                Flaw::Obstruction(_) => true,
            });
            let shown = Some((frame.cells.clone(), frame.figures.clone()));
            if shown == previous && frame.flaws.is_empty() {
                return None;
            }
            (previous, frame.number) = (shown, numbers.next()?);
            Some(frame)
        };
        let origin = match source {
            Frames::Recorded(game, _) => game.origin,
            Frames::InCells(book) => book.manifest.origin,
        };

        let frames = frames.filter_map(|frame| frame.map(&mut reduced).transpose());
        let game = Recording::collect(origin, &layout, OutputOptions::default(), frames)?;
        Ok(Self { appearance, ..game.into() })
    }
}

/// The options of a comparison of two games.
#[derive(Clone, Copy, Default)]
pub(crate) struct GameOptions<'a> {
    /// Figures, and perhaps sheets and cells that are meant for other files.
    pub ignored: &'a [Ignore],
    /// Whether a workbook will be made of the verdict.
    pub are_drawn: bool,
}

pub(crate) fn compare_games(
    [mut left, mut right]: [Footage; 2],
    sides: Sides,
    GameOptions { ignored, are_drawn }: GameOptions<'_>,
    progress: &dyn Progress,
) -> Result<Verdict> {
    if !left.layout.has_shape_of(&right.layout) {
        let ([left_side, right_side], mut differences) = (sides.names(), Differences::default());
        let (left, right) = (left.description(), right.description());
        let message =
            format!("These are different games: {left_side} {left}; {right_side} {right}");
        differences.add(Difference::new(DifferenceKind::Game, message));
        return Ok(Verdict::new(differences, Subject::Frames(ComparedFrames::new(sides, "Frame"))));
    }
    let layouts =
        Layouts::new([(&left.layout, left.appearance), (&right.layout, right.appearance)], ignored);
    let comparison =
        |label| FrameComparison::new(&layouts, ComparedFrames::new(sides, label), are_drawn);

    let readings = [left.readings()?, right.readings()?];
    let check_player = move || -> Result<_> {
        let mut of_copy = None;
        if left.has_second_copy() || right.has_second_copy() {
            let readings = [left.readings_on_player()?, right.readings_on_player()?];
            of_copy = Some(comparison("Player's frame").run(readings, &Quiet)?);
        }
        Ok((of_copy, [left.sheet_faults()?, right.sheet_faults()?]))
    };
    // `Player` is in the first volume, and is checked while the later ones are read.
    let (of_frames, of_player) = thread::scope(|scope| {
        let player = scope.spawn(check_player);
        let of_frames = comparison("Frame").run(readings, progress);
        (of_frames, player.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    let (of_frames, (of_copy, faults)) = (of_frames?, of_player?);
    let mut result = match of_copy {
        Some(of_copy) if of_frames.differences.count == 0 && of_copy.differences.count > 0 => {
            of_copy
        }
        _ => of_frames,
    };
    result.add_faults(faults);
    if result.differences.count == 0 && result.found.frames == 0 {
        return Err(Error::invalid("nothing was compared, as neither game has a frame"));
    }
    let unknown = ignored
        .iter()
        .filter(|Ignore(name)| !name.contains('!') && layouts.own[1].figure_index(name).is_none());
    let remark = |Ignore(name): &Ignore| {
        format!("Nothing is ignored as `{}`: the game has no such figure", escaped(name))
    };
    Ok(Verdict {
        remarks: unknown.map(remark).collect(),
        ..Verdict::new(result.differences, Subject::Frames(result.found))
    })
}

/// Compares only the boards, and the figures that both sides have. Another program's pictures
/// rarely show all that a game has, and may repeat.
pub(crate) fn compare_pictures(
    [old, new]: [Footage; 2],
    options: GameOptions<'_>,
) -> Result<Verdict> {
    // An ignored figure must not tell two pictures apart either.
    let [old_names, new_names] = [&old, &new].map(|Footage { layout, .. }| {
        let is_ignored = |index| {
            options.ignored.iter().any(|Ignore(name)| layout.figure_index(name) == Some(index))
        };
        let names = layout.figure_names().enumerate().filter(|&(index, _)| !is_ignored(index));
        names.map(|(_, name)| name).collect::<Vec<_>>()
    });
    let (common, mut left_out): (Vec<_>, Vec<_>) =
        old_names.into_iter().partition(|name| new_names.contains(name));
    left_out.extend(new_names.into_iter().filter(|name| !common.contains(name)));
    if old.layout.sheet.grids.len().max(new.layout.sheet.grids.len()) > 1 {
        left_out.push("side panels".into());
    }
    let sides = [old.reduced_to(&common)?, new.reduced_to(&common)?];
    let mut verdict =
        compare_games(sides, Sides::OldNew, GameOptions { ignored: &[], ..options }, &Quiet)?;
    if !left_out.is_empty() {
        verdict
            .remarks
            .push(format!("Not checked, as only one side has them: {}", left_out.join(", ")));
    }
    Ok(verdict)
}

/// Whether the two show the same in each `wanted` frame that both have. No other frame is read.
pub(crate) fn agree_in(
    [mut left, mut right]: [Footage; 2],
    wanted: RangeInclusive<u32>,
) -> Result<bool> {
    if !left.layout.has_shape_of(&right.layout) {
        return Ok(false);
    }
    let layouts =
        Layouts::new([(&left.layout, left.appearance), (&right.layout, right.appearance)], &[]);
    let comparison =
        FrameComparison::new(&layouts, ComparedFrames::new(Sides::ExpectedFound, "Frame"), false);
    (left.wanted, right.wanted) = (wanted.clone(), wanted);
    let result = comparison.run([left.readings()?, right.readings()?], &Quiet)?;
    Ok(result.differences.count == result.gaps)
}
