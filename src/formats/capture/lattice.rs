//! Which cells of a sheet make one cell of the board. A card or a block may take several, and
//! cards may lie apart.

use std::collections::BTreeSet;

use super::choices::ExpectedBoard;
use super::commonest;
use super::picture::{LookKey, Picture};
use super::survey::Survey;
use crate::model::address::{Address, Area};
use crate::model::limits::BOARD_SIDE;

/// The most rows or columns that a card takes.
const LARGEST_CARD: usize = 8;

/// The board's rows, or its columns.
#[derive(Clone, Debug)]
struct Axis {
    /// The first line of the sheet that each takes.
    starts: Vec<usize>,
    /// How many lines each takes.
    size: usize,
}

impl Axis {
    fn even(first: usize, length: usize, size: usize) -> Self {
        Self { starts: (first..first + length).step_by(size).collect(), size }
    }

    /// The runs of `lines`, if there are several and all are as long.
    fn of_runs(lines: &BTreeSet<usize>) -> Option<Self> {
        let lines: Vec<usize> = lines.iter().copied().collect();
        let runs: Vec<&[usize]> = lines.chunk_by(|line, next| line + 1 == *next).collect();
        let size = runs.first()?.len();
        let is_even = size <= LARGEST_CARD && runs.iter().all(|run| run.len() == size);
        (is_even && (2..=BOARD_SIDE).contains(&runs.len()))
            .then(|| Self { starts: runs.iter().map(|run| run[0]).collect(), size })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lattice {
    rows: Axis,
    columns: Axis,
}

impl Lattice {
    fn even(area: Area, height: usize, width: usize) -> Self {
        Self {
            rows: Axis::even(area.first.row(), area.rows(), height),
            columns: Axis::even(area.first.column(), area.columns(), width),
        }
    }

    /// A cell of the board for each cell of `area`.
    pub(super) fn plain(area: Area) -> Self {
        Self::even(area, 1, 1)
    }

    /// `area` in blocks of several cells, if no frame has two fills or two texts in a block. The game's
    /// usual number of columns suggests a width. Cards may also have any size from 2 by 2.
    pub(super) fn in_blocks(survey: &Survey, area: Area, expected: ExpectedBoard) -> Option<Self> {
        let is_whole = |picture: &Picture, block: Area| {
            let looks = || block.cells().map(|cell| picture.look(cell));
            let (fill, texts) = (picture.look(block.first).fill, looks().map(|look| look.text));
            looks().all(|look| look.fill == fill)
                && texts.filter(|&text| text != 0).collect::<BTreeSet<_>>().len() <= 1
        };
        let sizes = (1..=LARGEST_CARD)
            .rev()
            .flat_map(|height| (2..=LARGEST_CARD).rev().map(move |width| (height, width)));
        let sizes = sizes.filter(|&(height, width)| {
            area.rows().is_multiple_of(height)
                && area.columns().is_multiple_of(width)
                && (width * expected.columns == area.columns() || height > 1 && !expected.is_well)
        });
        let changes_at_once = |block: Area| {
            block.cells().all(|cell| survey.fill_step(cell) == survey.fill_step(block.first))
        };
        let is_block = |block: Area| {
            changes_at_once(block) && survey.sample.iter().all(|picture| is_whole(picture, block))
        };
        let mut lattices = sizes.map(|(height, width)| Self::even(area, height, width));
        // Only a change shows which cells make one card.
        let has_play = expected.is_well || area.cells().any(|cell| survey.changes_fill(cell));
        lattices.find(|lattice| has_play && lattice.blocks().all(is_block))
    }

    /// Cards of one size in `within`, which lie covered in rows and columns with gaps between them.
    pub(super) fn of_cards(survey: &Survey, within: Area) -> Option<Self> {
        let changing =
            || survey.changing().filter(|&cell| within.contains(cell) && survey.changes_fill(cell));
        // The first frames may be from before the deal.
        survey.sample.iter().take(2).find_map(|picture| {
            let cover = commonest(changing().map(|cell| picture.look(cell).fill))?;
            let covered = picture
                .marks()
                .filter(|&(cell, mark)| within.contains(cell) && mark.look.fill == cover);
            let covered: Vec<Address> = covered.map(|(cell, _)| cell).collect();
            let rows: BTreeSet<usize> = covered.iter().map(|cell| cell.row()).collect();
            let columns: BTreeSet<usize> = covered.iter().map(|cell| cell.column()).collect();
            let is_card =
                |cell: Address| rows.contains(&cell.row()) && columns.contains(&cell.column());
            let lattice = Self { rows: Axis::of_runs(&rows)?, columns: Axis::of_runs(&columns)? };
            (covered.len() == rows.len() * columns.len() && changing().all(is_card))
                .then_some(lattice)
        })
    }

    /// The cells of the sheet for each cell of the board, row by row.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Area> {
        self.rows.starts.iter().flat_map(move |&row| {
            self.columns.starts.iter().map(move |&column| {
                Area::sized(
                    Address::new(row as u32, column as u16),
                    self.rows.size,
                    self.columns.size,
                )
            })
        })
    }

    /// All that it covers on the sheet.
    pub(super) fn area(&self) -> Area {
        self.blocks().reduce(Area::around).unwrap_or(Area::SHEET)
    }

    /// The board's own rows and columns.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows.starts.len(), self.columns.starts.len())
    }
}

/// The fill of a block, with the text that any of its cells has.
pub(super) fn look_of(picture: &Picture, block: Area) -> LookKey {
    let first = picture.look(block.first);
    let others = block.cells().skip(1).map(|cell| picture.look(cell).text);
    LookKey { text: others.fold(first.text, u32::max), ..first }
}
