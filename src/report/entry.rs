//! One case of a report, with all that a page shows of it and no more.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::passage::Passage;
use super::sheet_view::SheetView;
use crate::compare::clip::Clip;
use crate::compare::frame_pair::FramePair;
use crate::compare::verdict::{Subject, Verdict};
use crate::formats::page::film::{Film, FilmWriter, Marks};
use crate::model::wording::escaped;

/// Slow enough to see what goes wrong.
const PACE: Duration = Duration::from_millis(300);

/// One case of a [`Report`](crate::Report). It can be serialized, so that tests which run in other
/// processes can send theirs. That form is no file format, and may change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct ReportEntry {
    pub(super) name: String,
    /// Such as `passed` or `missing`.
    pub(super) status: String,
    pub(super) is_ok: bool,
    /// Its result or its first fault, in a line.
    pub(super) brief: String,
    pub(super) remarks: Vec<String>,
    /// The causes of its failure.
    pub(super) topics: Vec<String>,
    /// What to do, and the command that does it.
    pub(super) advice: Option<(String, String)>,
    pub(super) detail: Option<Detail>,
}

/// All of a failure.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Detail {
    /// As a terminal shows it.
    pub text: String,
    pub conclusion: String,
    pub blocks: Vec<Block>,
    pub film: Option<Film>,
}

/// Some lines, each with any frame of the film that it is about, and the rows that they are about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Block {
    pub lines: Vec<(String, Option<u32>)>,
    pub sheets: Vec<SheetView>,
}

impl ReportEntry {
    /// The case `name`, which has passed or failed as `verdict` says.
    pub fn new(name: &str, verdict: &Verdict) -> Self {
        let is_ok = verdict.passed();
        Self {
            is_ok,
            remarks: verdict.remarks.clone(),
            topics: verdict.differences.topics.iter().cloned().collect(),
            detail: (!is_ok).then(|| Detail::of(verdict)),
            ..Self::without_verdict(
                name,
                if is_ok { "passed" } else { "failed" },
                &verdict.in_brief(),
            )
        }
    }

    /// Adds what to do about it, such as `If the new output is right`, and the command for that.
    pub fn advising(self, words: &str, command: &str) -> Self {
        Self { advice: Some((words.into(), command.into())), ..self }
    }

    /// A case that has only a status and a text. It counts as passed unless [`Self::failing`] follows.
    pub(crate) fn without_verdict(name: &str, status: &str, text: &str) -> Self {
        let mut lines = text.lines().map(escaped);
        Self {
            name: escaped(name),
            status: status.into(),
            is_ok: true,
            brief: lines.next().unwrap_or_default(),
            remarks: lines.collect(),
            topics: Vec::new(),
            advice: None,
            detail: None,
        }
    }

    pub(crate) fn failing(self, cause: &str) -> Self {
        Self { is_ok: false, topics: vec![cause.into()], ..self }
    }

    /// The case `name`, which could not be checked for this `error`.
    pub fn broken(name: &str, error: &str) -> Self {
        Self::without_verdict(name, "broken", error).failing("an error")
    }
}

impl Detail {
    fn of(verdict: &Verdict) -> Self {
        let clip = match &verdict.subject {
            Subject::Frames(found) => found.clip.as_deref(),
            Subject::Steps(judged) => judged.clip.as_ref(),
            _ => None,
        };
        let frames = clip.iter().flat_map(|clip| clip.moments.iter().flatten().flatten());
        let numbers: Vec<u32> = frames.map(|frame| frame.number).collect();
        let (mut blocks, mut block) = (Vec::new(), Block::default());
        for passage in verdict.passages() {
            match passage {
                Passage::Line(text, frame) => {
                    block
                        .lines
                        .push((escaped(&text), frame.filter(|frame| numbers.contains(frame))));
                }
                Passage::Boards(_) => {}
                Passage::Rows(section) => {
                    if let Some(rows) = &section.on_page {
                        block.sheets = SheetView::of_both_sides(rows).into();
                        blocks.push(std::mem::take(&mut block));
                    }
                }
            }
        }
        let start = block.lines.iter().find_map(|&(_, frame)| frame).or(numbers.first().copied());
        blocks.extend(Some(block).filter(|block| !block.lines.is_empty()));
        let film = clip.zip(start).and_then(|(clip, start)| film_of(clip, start).ok());
        Self { text: verdict.to_string(), conclusion: verdict.conclusion(), blocks, film }
    }
}

/// It is written to memory, which does not fail.
fn film_of(Clip { titles, layouts, moments }: &Clip, start: u32) -> std::io::Result<Film> {
    let mut film = FilmWriter::new(titles.iter().copied().zip(&layouts.restyled));
    for moment in moments {
        let mut marks = Marks::default();
        if let [Some(left), Some(right)] = moment {
            let frames = [left.clone(), right.clone()];
            let pair = FramePair { title: String::new(), layouts: Arc::clone(layouts), frames };
            marks.cells.extend((0..left.cells.len()).filter(|&cell| pair.differs_at(cell)));
            marks
                .figures
                .extend((0..left.figures.len()).filter(|&figure| pair.figure_differs(figure)));
        }
        film.add(&moment.each_ref().map(Option::as_ref), &marks)?;
    }
    film.finish(PACE, start)
}
