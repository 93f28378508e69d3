//! A capture: anyone's workbook that has a sheet for each picture of a game.
//!
//! Each sheet is read once, into the `album`. Then `sequence` finds the frames and their order,
//! `board` the board, and `figures` the score. Where the sheets leave doubt, the answer is an error
//! that names the setting which settles it, or a figure that is left unread.

mod album;
mod board;
mod choices;
mod figures;
mod ground;
mod lattice;
mod looks;

mod picture;
mod sequence;
mod survey;
mod tiles;
mod walls;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::address::{Address, Area};
use crate::model::capture::Capture;
use crate::model::error::{Error, InFile, Result};
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::origin::Origin;
use crate::model::progress::Progress;
use crate::model::recording::OutputOptions;
use crate::model::recording::Recording;
use crate::sheet::Workbook;
use album::Album;
use board::FoundBoard;
pub(crate) use choices::{Choices, ExpectedBoard};
use figures::FoundFigure;
use ground::Ground;
use lattice::{Lattice, look_of};
use picture::{LookKey, Picture};
use sequence::Sequence;
use survey::Survey;
use tiles::Legend;

/// Reads the sheets of `workbook`, and finds its frames, board and figures.
pub(crate) fn find(
    workbook: &mut Workbook,
    choices: &Choices,
    expected: Option<ExpectedBoard>,
    progress: &dyn Progress,
) -> Result<Found> {
    let album = Album::read(workbook, choices, progress);
    album.and_then(|album| Found::in_album(album, choices, expected)).in_file(workbook.path())
}

/// Where a workbook's frames are.
pub(crate) struct Found {
    album: Album,
    /// The frames' sheets, in the order of play.
    pages: Vec<usize>,
    live: Option<usize>,
    board: FoundBoard,
    lattice: Lattice,
    is_well: bool,
    figures: Vec<FoundFigure>,
    doubts: Vec<Error>,
}

impl Found {
    fn in_album(album: Album, choices: &Choices, expected: Option<ExpectedBoard>) -> Result<Self> {
        let Sequence { mut pages, is_numbered, live } =
            Sequence::find(&album, choices.sheets.is_some())?;
        let survey = Survey::of(&album, &pages)?;
        let (board, lattice) = locate(&survey, choices.area, expected)?;
        // Nothing says how many moves the live sheet is past the last copy, so rules can't judge it.
        let last = live.filter(|_| expected.is_none());
        let all: Vec<usize> = pages.iter().copied().chain(last).collect();
        let (figures, mut doubts) = figures::find(&album, &all, board.area, choices)?;
        let mut undrawn = all.iter().flat_map(|&page| &album.pages[page].undrawn);
        if let Some(cells) = undrawn.find_map(|area| area.overlap(board.area)) {
            doubts.push(Error::invalid(format!(
                "a conditional format in {cells} is more than a comparison, so the cells' values are read in place of its colors"
            )));
        }
        if !is_numbered && runs_backward(&album, &pages, &figures)? {
            pages.reverse();
        }
        pages.extend(last);
        let is_well = expected.is_some_and(|expected| expected.is_well);
        Ok(Self { album, pages, live, board, lattice, is_well, figures, doubts })
    }

    fn frame(&self, page: usize, legend: &mut Legend) -> Result<Frame> {
        let (picture, looks) = (self.album.picture(page)?, &self.album.looks);
        let tile = |block: Area| {
            let (cell, look) = (block.first, look_of(&picture, block));
            // Words over a well, such as `Game over`, are no blocks.
            let is_banner = self.is_well && looks.has_words(look);
            let look = if is_banner {
                LookKey { text: self.board.ground.at(cell).text, ..look }
            } else {
                look
            };
            legend.tile(look).map_err(|error| error.at(|place| place.cell = Some(cell)))
        };
        let name = self.album.name(page);
        let on_sheet = |error: Error| error.at(|place| place.sheet = Some(name.into()));
        let cells = self.lattice.blocks().map(tile).collect::<Result<_>>().map_err(on_sheet)?;
        let values = self.figures.iter().map(|figure| figure.value(&picture, looks));
        let values: Vec<i64> = values.collect::<Result<_>>().map_err(on_sheet)?;
        Ok(Frame::new(cells).figures(values))
    }

    /// The frames, without any that repeats the one before it.
    pub(crate) fn record(self, origin: Origin) -> Result<Recording> {
        // A first pass meets every tile, which the layout must have before it takes a frame.
        let mut legend = Legend::new(self.board.ground);
        let (mut kept, mut before) = (Vec::new(), None);
        for &page in &self.pages {
            let frame = Some(self.frame(page, &mut legend)?);
            kept.extend((frame != before).then_some(page));
            before = frame;
        }
        let layout = self.layout(&legend.tiles(&self.album.looks)?)?;
        let frames = kept.iter().zip(0..).map(|(&page, number)| {
            Ok(Frame { number, ..self.frame(page, &mut legend)?.caption(self.album.name(page)) })
        });
        let mut recording = Recording::collect(origin, &layout, OutputOptions::default(), frames)?;
        recording.origin.capture = Some(Arc::new(self.into_capture(&kept)));
        Ok(recording)
    }

    /// Keeps the board and the figures at their addresses if it can, so that messages name those.
    fn layout(&self, tiles: &[Tile]) -> Result<Layout> {
        let (rows, columns) = self.lattice.size();
        let area = Area::sized(self.board.area.first, rows, columns);
        let cells = self.figures.iter().map(|figure| figure.value_at);
        let right = cells.fold(area.last.column, |right, cell| right.max(cell.column));
        let beside = |column: u16| {
            Layout::at(area, Address::new(area.first.row, column + 2), tiles.to_vec())
        };
        let in_place = self.figures.iter().try_fold(beside(right), |layout, figure| {
            Some(layout.figure_at(&figure.name, figure.label_at?, figure.value_at))
        });
        let listed = |layout| {
            self.figures.iter().fold(layout, |layout: Layout, figure| layout.figure(&figure.name))
        };
        let layout = (in_place.into_iter().chain([listed(beside(area.last.column))]))
            .find(|layout| layout.check().is_ok())
            .unwrap_or_else(|| listed(Layout::new(rows, columns, tiles.to_vec())));
        layout.check()?;
        Ok(if self.is_well { layout.open_top() } else { layout })
    }

    fn into_capture(self, kept: &[usize]) -> Capture {
        let Self { album, mut pages, live, board, lattice, figures, doubts, .. } = self;
        let name = |page: usize| album.name(page).to_owned();
        let copies = |pages: &[usize]| pages.iter().filter(|&&page| Some(page) != live).count();
        let repeats = copies(&pages) - copies(kept);
        let is_reversed = kept.get(1).is_some_and(|second| kept[0] > *second)
            && kept.get(2).is_none_or(|third| kept[1] > *third);
        pages.extend(live);
        pages.sort_unstable();
        let unused = (0..album.pages.len()).filter(|page| pages.binary_search(page).is_err());
        Capture {
            sheets: kept.iter().copied().map(name).collect(),
            is_reversed,
            repeats,
            live: live.map(name),
            left_out: unused.map(name).chain(album.oversized.iter().cloned()).collect(),
            area: board.area,
            size: lattice.size(),
            cells: lattice.blocks().map(|block| block.first).collect(),
            is_unmarked: board.is_unmarked,
            empty: board
                .ground
                .looks()
                .into_iter()
                .map(|look| tiles::describe(look, &album.looks))
                .collect(),
            figures: figures
                .into_iter()
                .map(|figure| (figure.name.to_lowercase(), figure.value_at))
                .collect(),
            doubts,
        }
    }
}

/// The board, and the cells of the sheet that make each of its own.
fn locate(
    survey: &Survey,
    area: Option<Area>,
    expected: Option<ExpectedBoard>,
) -> Result<(FoundBoard, Lattice)> {
    let (board, lattice) = match (Lattice::of_cards(survey, area.unwrap_or(Area::SHEET)), area) {
        (Some(cards), _) => (FoundBoard::given(survey, cards.area(), expected), Some(cards)),
        (None, Some(area)) => (FoundBoard::given(survey, area, expected), None),
        (None, None) => (FoundBoard::find(survey, expected)?, None),
    };
    let in_blocks = || Lattice::in_blocks(survey, board.area, expected?);
    Ok(match lattice.or_else(in_blocks) {
        Some(lattice) if expected.is_some_and(|expected| expected.is_well) => (board, lattice),
        Some(lattice) => {
            let looks = lattice.blocks().map(|block| look_of(&survey.sample[0], block));
            (
                FoundBoard { ground: Ground::plain(commonest(looks).unwrap_or_default()), ..board },
                lattice,
            )
        }
        None => (board, Lattice::plain(board.area)),
    })
}

/// Whether the score, or another figure that only rises in play, only falls along the `pages`.
fn runs_backward(album: &Album, pages: &[usize], figures: &[FoundFigure]) -> Result<bool> {
    let counts = figures
        .iter()
        .filter(|figure| ["Score", "Lines", "Pairs", "Moves"].contains(&&*figure.name));
    let values = |picture: &Picture| -> i64 {
        counts.clone().filter_map(|figure| figure.value(picture, &album.looks).ok()).sum()
    };
    let steps = album.steps(pages, |before, after| values(after) - values(before))?;
    Ok(steps.iter().any(|&step| step < 0) && steps.iter().all(|&step| step <= 0))
}

/// How often each of the `items` comes.
fn counts<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// The most frequent of the `items`, and of several such the least.
fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    counts(items).into_iter().rev().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}
