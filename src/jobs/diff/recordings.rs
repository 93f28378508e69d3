//! Comparing two games of which at least one is not in a workbook of ours.

use super::{Diff, report};
use crate::compare::frames::Layouts;
use crate::compare::verdict::Verdict;
use crate::formats::workbook::read::{Book, Opened};
use crate::jobs::diff_games::{Events, compare, diff_books, different_games};
use crate::jobs::input::Input;
use crate::jobs::reader::Reader;
use crate::model::difference::OLD_NEW;
use crate::model::error::Result;
use crate::model::layout::{Layout, Style};
use crate::model::recording::Recording;
use crate::sheet::observed::{CellAnomaly, ObservedFrame, ReadEvent};

impl Diff {
    /// Compares two files as games, also if they are other programs' workbooks. `reader` says how
    /// to find the frames in those. As they rarely show all that a game has, only the boards are
    /// then compared, and the figures that both sides have. Repeated pictures count as one frame.
    ///
    /// ```
    /// use cellreplay::{Diff, Games, Reader};
    ///
    /// let games = Games::built_in();
    /// let game = "fixtures/cases/tetris-short.xlsx";
    /// assert!(Diff::new().compare_games(&Reader::new(&games), game, game)?.passed());
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::compare`], and if a workbook has no frames.
    pub fn compare_games(
        &self,
        reader: &Reader<'_>,
        old: impl Into<Input>,
        new: impl Into<Input>,
    ) -> Result<Verdict> {
        let inputs = [old.into(), new.into()];
        self.check(&inputs.iter().filter_map(Input::path).collect::<Vec<_>>())?;
        let mut empty = Verdict::new(OLD_NEW, "frame").drawn_if(self.output.is_some());
        let [old, new] = inputs.each_ref().map(|input| input.workbook().ok().map(Opened::of));
        let verdict = match [old.transpose()?, new.transpose()?] {
            [Some(Opened::Ours(old)), Some(Opened::Ours(new))] => diff_books(*old, *new, empty)?,
            [old, new] => {
                let is_foreign = [&old, &new].iter().any(|it| matches!(it, Some(Opened::Other(_))));
                let side = |opened, input: &Input| match opened {
                    Some(Opened::Ours(book)) => Ok(Side::from(*book)),
                    _ => reader.read(input.clone()).map(Side::from),
                };
                let mut sides = [side(old, &inputs[0])?, side(new, &inputs[1])?];
                if is_foreign {
                    sides = only_what_both_have(sides, &mut empty.remarks);
                }
                diff_sides(sides, empty)?
            }
        };
        self.write_output(|| report::write(inputs.each_ref().map(Input::name), &verdict))?;
        Ok(verdict)
    }
}

/// Leaves out the side panels and the figures that one side lacks, and says which those are.
fn only_what_both_have(sides: [Side; 2], remarks: &mut Vec<String>) -> [Side; 2] {
    let [old, new] = sides.each_ref().map(|side| side.layout.figure_names().collect::<Vec<_>>());
    let common: Vec<String> = old.iter().filter(|name| new.contains(name)).cloned().collect();
    let figures = old.into_iter().chain(new).filter(|name| !common.contains(name));
    let has_panels = sides.iter().any(|side| side.layout.sheet.grids.len() > 1);
    let left_out: Vec<String> = figures.chain(has_panels.then(|| "side panels".into())).collect();
    if !left_out.is_empty() {
        remarks.push(format!("Not checked, as only one side has them: {}", left_out.join(", ")));
    }
    sides.map(|side| side.with_only(&common).without_repeats())
}

/// One side's frames.
pub(super) struct Side {
    title: String,
    layout: Layout,
    style: Style,
    events: Events,
}

impl From<Book> for Side {
    /// Its cells are taken as they are, since a recording can't hold one that is no tile.
    fn from(mut book: Book) -> Self {
        Self {
            title: book.manifest.origin.title(),
            layout: book.layout.clone(),
            style: book.manifest.style,
            events: Box::new(book.events(|_| true)),
        }
    }
}

impl From<Recording> for Side {
    fn from(recording: Recording) -> Self {
        let events = recording.frames().map(|frame| Ok(ReadEvent::Frame(frame?.into())));
        Self {
            title: recording.origin.title(),
            layout: recording.layout().clone(),
            style: recording.options.style,
            events: Box::new(events),
        }
    }
}

impl Side {
    /// The same frames with only their board and these figures.
    fn with_only(mut self, figures: &[String]) -> Self {
        let names: Vec<String> = self.layout.figure_names().collect();
        let place = |name| names.iter().position(|known| known == name);
        let kept: Vec<usize> = figures.iter().filter_map(place).collect();
        let sheet = &mut self.layout.sheet;
        sheet.grids.truncate(1);
        sheet.figures = kept.iter().map(|&index| sheet.figures[index].clone()).collect();
        let cell_count = self.layout.cell_count();
        let cut = move |ObservedFrame { frame, anomalies }: &mut ObservedFrame| {
            frame.cells.truncate(cell_count);
            frame.figures = kept.iter().map(|&index| frame.figures[index]).collect();
            anomalies.retain_mut(|anomaly| match anomaly {
                CellAnomaly::Cell(index, _) => *index < cell_count,
                CellAnomaly::Figure(index, _) => {
                    kept.iter().position(|it| it == index).map(|place| *index = place).is_some()
                }
                CellAnomaly::Obstruction(_) => true,
            });
        };
        let events = self.events.map(move |mut event| {
            if let Ok(ReadEvent::Frame(observed)) = &mut event {
                cut(observed);
            }
            event
        });
        Self { events: Box::new(events), ..self }
    }

    /// Numbers the frames anew, leaving out each that shows the same as the one before.
    fn without_repeats(self) -> Self {
        let (mut previous, mut number) = (None, 0);
        let events = self.events.filter_map(move |mut event| {
            if let Ok(ReadEvent::Frame(ObservedFrame { frame, anomalies })) = &mut event {
                let shown = Some((frame.cells.clone(), frame.figures.clone()));
                if shown == previous && anomalies.is_empty() {
                    return None;
                }
                (previous, frame.number) = (shown, number);
                number += 1;
            }
            Some(event)
        });
        Self { events: Box::new(events), ..self }
    }
}

/// Fills an empty `verdict`.
pub(super) fn diff_sides(sides: [Side; 2], mut verdict: Verdict) -> Result<Verdict> {
    if sides[0].layout.has_shape_of(&sides[1].layout) {
        let layouts = Layouts::new(sides.each_ref().map(|side| (&side.layout, side.style)));
        compare(sides.map(|side| side.events), &layouts, "Frame", &mut verdict)?;
    } else {
        verdict.add(|| {
            different_games(sides.each_ref().map(|side| (side.title.clone(), &side.layout)))
        });
    }
    Ok(verdict)
}
