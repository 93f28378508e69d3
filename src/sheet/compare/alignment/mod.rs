//! Aligning the rows and columns of two sheets.
//!
//! The alignment only decides how differences are told. Whatever it pairs is then compared cell by
//! cell, and whatever it doesn't pair is reported, so a poor guess can't pass a changed sheet.

mod anchors;
mod gaps;
mod lines;
mod matching;
mod pairing;
mod sparse;

use std::ops::Range;

pub(super) use anchors::{OLD_AND_NEW, Pair, split_off_moved};
use lines::Lines;
pub(super) use lines::{Basis, Fingerprint, shared};
use matching::{match_in_place, match_lines};
pub(crate) use pairing::Fate;
pub(super) use pairing::{Pairing, Run};

use crate::model::address::Address;

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    /// The number of a cell's row or column.
    pub(super) fn of(self, cell: Address) -> u32 {
        match self {
            Self::Rows => cell.row,
            Self::Columns => cell.column.into(),
        }
    }

    pub(super) fn across(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }
}

/// A sheet as the alignment sees it.
pub(super) struct Fingerprints {
    /// In reading order. Their columns and rows are kept apart, which halves the memory.
    cells: Vec<Fingerprint>,
    columns: Vec<u16>,
    /// Each row that has any, with their places in `cells`.
    rows: Vec<(u32, Range<usize>)>,
    /// How many rows and how many columns are in use.
    size: [u32; 2],
}

impl Fingerprints {
    /// `cells` are in reading order, and there are at most `count` of them.
    pub(super) fn new(
        size: [u32; 2],
        count: usize,
        cells: impl Iterator<Item = (Address, Fingerprint)>,
    ) -> Self {
        let (columns, rows) = (Vec::with_capacity(count), Vec::new());
        let mut sheet = Self { cells: Vec::with_capacity(count), columns, rows, size };
        for (index, (address, fingerprint)) in cells.enumerate() {
            sheet.cells.push(fingerprint);
            sheet.columns.push(address.column);
            match sheet.rows.last_mut() {
                Some((row, places)) if *row == address.row => places.end += 1,
                _ => sheet.rows.push((address.row, index..index + 1)),
            }
        }
        sheet
    }

    fn cells(&self) -> impl Iterator<Item = (Address, Fingerprint)> + Clone {
        self.rows.iter().flat_map(move |(row, places)| {
            places.clone().map(move |at| (Address::new(*row, self.columns[at]), self.cells[at]))
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Alignment {
    pub rows: Pairing,
    pub columns: Pairing,
}

impl Alignment {
    pub(super) fn in_place() -> Self {
        Self { rows: Pairing::in_place(), columns: Pairing::in_place() }
    }

    pub(super) fn is_in_place(&self) -> bool {
        self.rows.is_in_place() && self.columns.is_in_place()
    }

    pub(super) fn along(&self, axis: Axis) -> &Pairing {
        match axis {
            Axis::Rows => &self.rows,
            Axis::Columns => &self.columns,
        }
    }

    pub(super) fn find(mut sheets: [Fingerprints; 2]) -> Self {
        if !sheets.iter().any(sparse::is_sparse) {
            return Self::search(&sheets);
        }
        let numbers = sheets.each_mut().map(sparse::close_up);
        let Self { rows, columns } = Self::search(&sheets);
        Self { rows: sparse::spread(&rows, &sheets, &numbers), columns }
    }

    /// Rows are recognized by their cells in paired columns, and columns by their cells in paired
    /// rows, so one of the two must be guessed first. This tries two guesses and no alignment at
    /// all, and takes the one with the shortest report.
    fn search(sheets: &[Fingerprints; 2]) -> Self {
        let in_place = Pairing::in_place();
        let rows = lines(sheets, Axis::Rows, Some(&in_place));
        let unaligned = Guess::new(match_in_place(rows.each_ref()), in_place.clone(), &rows);
        let mut best = Guess::starting_from(sheets, in_place, rows);
        if best.differing_cells > 0 {
            let columns = match_lines(lines(sheets, Axis::Columns, None).each_ref());
            if !columns.is_in_place() && columns != best.alignment.columns {
                let rows = lines(sheets, Axis::Rows, Some(&columns));
                best = best.or_shorter(Guess::starting_from(sheets, columns, rows));
            }
        }
        unaligned.or_shorter(best).alignment
    }
}

/// The lines of both sheets, with only their cells in the lines that are paired `across` them.
/// Without that pairing, a line is the collection of its cells, in any order.
fn lines(sheets: &[Fingerprints; 2], axis: Axis, across: Option<&Pairing>) -> [Lines; 2] {
    super::on_both_sides(|side| {
        let cells = sheets[side].cells().filter_map(|(cell, fingerprint)| {
            let Some(across) = across else { return Some((axis.of(cell), fingerprint)) };
            let place = axis.across().of(cell);
            let partner = across.partner(side, place)?;
            Some((axis.of(cell), fingerprint.placed([partner, place][side])))
        });
        Lines::new(sheets[side].size[axis as usize], cells)
    })
}

struct Guess {
    alignment: Alignment,
    differing_cells: usize,
    /// Inserted, deleted and moved lines. A run of blank rows counts as one.
    displaced_lines: usize,
}

impl Guess {
    /// `lines` are the rows, given these `columns`.
    fn new(rows: Pairing, columns: Pairing, lines: &[Lines; 2]) -> Self {
        let pairs = rows.pairs(lines.each_ref().map(Lines::count));
        let differing_cells =
            pairs.map(|[old, new]| lines[0].get(old).differing(lines[1].get(new))).sum();
        let is_displaced = |run: &Run| run.fate != Fate::Kept;
        let displaced_rows = rows.runs().filter(is_displaced).map(|run| {
            let side = usize::from(run.is_on(1));
            run.lines(side).filter(|&row| !lines[side].get(row).is_blank()).count().max(1)
        });
        let displaced_lines =
            displaced_rows.sum::<usize>() + columns.runs().filter(is_displaced).count();
        Self { alignment: Alignment { rows, columns }, differing_cells, displaced_lines }
    }

    /// Pairs the rows, then the columns again, and the rows again if that changed anything.
    fn starting_from(sheets: &[Fingerprints; 2], columns: Pairing, rows: [Lines; 2]) -> Self {
        let guess = Self::new(match_lines(rows.each_ref()), columns, &rows);
        drop(rows);
        if guess.differing_cells == 0 && guess.alignment.columns.is_in_place() {
            return guess;
        }
        let columns = lines(sheets, Axis::Columns, Some(&guess.alignment.rows));
        let columns = match_lines(columns.each_ref());
        if columns == guess.alignment.columns {
            return guess;
        }
        let rows = lines(sheets, Axis::Rows, Some(&columns));
        guess.or_shorter(Self::new(match_lines(rows.each_ref()), columns, &rows))
    }

    fn or_shorter(self, other: Self) -> Self {
        let length = |guess: &Self| guess.differing_cells + guess.displaced_lines;
        if length(&other) < length(&self) { other } else { self }
    }
}
