//! Where the cells of all sheets went, so that a reference which went with them is no difference.

use std::collections::HashMap;

use super::alignment::{Alignment, Axis, Fate, OLD_AND_NEW, Pair, Pairing, Run};
use super::options::Ignored;
use crate::model::address::{Address, Area};
use crate::model::differences::hash_of;
use crate::model::value::ValueRef;
use crate::sheet::formula::{self, End, Reference, Sheets, Step};

/// An old sheet, and the new one that it became.
pub(super) struct SheetPair {
    pub numbers: Pair,
    pub names: [String; 2],
    pub ignored: Ignored,
    pub alignment: Alignment,
    /// For each side, how many rows and how many columns are in use.
    pub sizes: [[u32; 2]; 2],
    /// Whether the alignment is not reported. A reference that stayed is then no difference either.
    pub is_unreported: bool,
    /// If the rows are paired by their keys: for each side and row, a sum that stands for the paired
    /// rows before it, in any order.
    pub keyed_rows: Option<[Vec<u64>; 2]>,
}

/// Where a formula is, on both sides.
#[derive(Clone, Copy)]
pub(super) struct Home {
    /// An index into [`Moves::pairs`].
    pub pair: usize,
    /// The formula of a chart or another feature is in no cell.
    pub cells: Option<[Address; 2]>,
}

pub(super) struct Moves {
    pub pairs: Vec<SheetPair>,
    /// For each side, the index of a sheet's pair by the sheet's name in lower case.
    by_name: [HashMap<String, usize>; 2],
    /// Whether any sheet has another name, or any line another number.
    pub any: bool,
}

impl Moves {
    pub(super) fn new(pairs: Vec<SheetPair>) -> Self {
        let by_name = OLD_AND_NEW.map(|side| {
            pairs.iter().map(|pair| pair.names[side].to_lowercase()).zip(0..).collect()
        });
        let any = pairs.iter().any(|pair| pair.names[0] != pair.names[1]);
        Self { pairs, by_name, any }
    }

    pub(super) fn set_alignment(&mut self, pair: usize, alignment: Alignment) {
        self.any |= !alignment.is_in_place();
        self.pairs[pair].alignment = alignment;
    }

    /// A defined name has no `home`.
    pub(super) fn same_formula(&self, formulas: [&str; 2], home: Option<Home>) -> bool {
        !self.any && formulas[0] == formulas[1]
            || self.same_steps(formulas.map(formula::steps).each_ref().map(Vec::as_slice), home)
    }

    pub(super) fn same_steps(&self, [old, new]: [&[Step<'_>]; 2], home: Option<Home>) -> bool {
        let same_step = |steps: (&Step<'_>, &Step<'_>)| match steps {
            (&Step::Number(old), &Step::Number(new)) => {
                ValueRef::Number(old).looks_like(ValueRef::Number(new))
            }
            (Step::Reference(old_sheets, old), Step::Reference(new_sheets, new)) => {
                self.same_sheets([old_sheets, new_sheets], home)
                    && self.pair_of(0, old_sheets.first(), home).map_or(old == new, |pair| {
                        let cells =
                            home.filter(|home| home.pair == pair).and_then(|home| home.cells);
                        self.pairs[pair].same_cells([*old, *new], cells)
                    })
            }
            (Step::Name(old_sheets, old), Step::Name(new_sheets, new)) => {
                old == new && self.same_sheets([old_sheets, new_sheets], home)
            }
            (old, new) => old == new,
        };
        old.len() == new.len() && old.iter().zip(new).all(same_step)
    }

    /// Without a name, a reference is to the formula's own sheet.
    pub(super) fn pair_of(
        &self,
        side: usize,
        name: Option<&String>,
        home: Option<Home>,
    ) -> Option<usize> {
        name.map_or(home.map(|home| home.pair), |name| self.by_name[side].get(name).copied())
    }

    fn same_sheets(&self, [old, new]: [&Sheets; 2], home: Option<Home>) -> bool {
        let same = |old: Option<&String>, new: Option<&String>| match (
            self.pair_of(0, old, home),
            self.pair_of(1, new, home),
        ) {
            (None, None) => old == new,
            (old, new) => old == new,
        };
        same(old.first(), new.first()) && same(old.last(), new.last())
    }
}

impl SheetPair {
    /// Notes that the alignment, which must be set already, paired the rows by their keys.
    pub(super) fn mark_as_keyed(&mut self) {
        let rows = &self.alignment.rows;
        self.keyed_rows = Some(OLD_AND_NEW.map(|side| {
            let hashes = (0..self.sizes[side][0]).map(|row| match rows.partner(side, row) {
                Some(partner) if partner < self.sizes[1 - side][0] => hash_of([row, partner][side]),
                _ => 0,
            });
            let sums = hashes.scan(0_u64, |sum, hash| {
                *sum = sum.wrapping_add(hash);
                Some(*sum)
            });
            std::iter::once(0).chain(sums).collect()
        }));
    }

    /// Whether a run has moved in an order that does not count.
    pub(super) fn is_unreported_move(&self, axis: Axis, run: Run) -> bool {
        run.fate == Fate::Moved && axis == Axis::Rows && self.keyed_rows.is_some()
    }

    pub(super) fn same_area(&self, areas: [Area; 2]) -> bool {
        self.same_cells(areas.map(Reference::from), None)
    }

    fn same_cells(&self, [old, new]: [Reference; 2], home: Option<[Address; 2]>) -> bool {
        let same_along = |axis: Axis| match [old, new].map(|cells| cells.spans[axis as usize]) {
            [Some(old), Some(new)] => {
                let lines = Lines {
                    pairing: self.alignment.along(axis),
                    in_use: self.sizes.map(|size| size[axis as usize]),
                    home: home.map(|cells| cells.map(|cell| axis.of(cell))),
                    keyed: self.keyed_rows.as_ref().filter(|_| axis == Axis::Rows),
                };
                lines.same_span(old, new)
            }
            [old, new] => old == new,
        };
        self.is_unreported && old == new || Axis::BOTH.into_iter().all(same_along)
    }
}

/// The rows or the columns that a reference points at.
struct Lines<'a> {
    pairing: &'a Pairing,
    in_use: Pair,
    /// The formula's own line, if it is on this sheet.
    home: Option<Pair>,
    /// As [`SheetPair::keyed_rows`].
    keyed: Option<&'a [Vec<u64>; 2]>,
}

impl Lines<'_> {
    /// A range may grow or shrink by the lines that were inserted, deleted or moved at its ends.
    fn same_span(&self, old: [End; 2], new: [End; 2]) -> bool {
        let is_range = old[0].line != old[1].line || new[0].line != new[1].line;
        if let Some(sums) = self.keyed.filter(|_| is_range) {
            return self.same_keyed_rows(sums, [old, new]);
        }
        let same_end = |end: usize| {
            let lines = [old[end].line, new[end].line];
            let kept_before = |side| self.pairing.kept_before(side, lines[side] + end as u32);
            old[end].is_fixed == new[end].is_fixed
                && (self.same_line(lines)
                    || is_range && kept_before(0) == kept_before(1)
                    || !old[end].is_fixed && self.is_new_neighbor(lines))
        };
        same_end(0) && same_end(1)
    }

    /// Where order does not count, the ends of a range say nothing: it must hold the same rows.
    fn same_keyed_rows(&self, sums: &[Vec<u64>; 2], spans: [[End; 2]; 2]) -> bool {
        let [old, new] = OLD_AND_NEW.map(|side| {
            let ([first, last], in_use) = (spans[side], self.in_use[side]);
            let before = |line: u32| sums[side][line.min(in_use) as usize];
            (before(last.line + 1).wrapping_sub(before(first.line)), first.is_fixed, last.is_fixed)
        });
        let same_past_the_end = |end: usize| {
            let lines = spans.map(|span| span[end].line);
            (0..2).all(|side| lines[side] < self.in_use[side])
                || self.same_line(lines)
                || lines[0] == lines[1]
        };
        old == new && same_past_the_end(0) && same_past_the_end(1)
    }

    /// Past the lines in use, nothing tells whether a line has moved.
    fn same_line(&self, [old, new]: Pair) -> bool {
        self.pairing.partner(0, old) == Some(new)
            || old == new && old >= self.in_use[0] && new >= self.in_use[1]
    }

    /// A running total refers to the row above it, whichever that is now.
    fn is_new_neighbor(&self, lines: Pair) -> bool {
        self.home.is_some_and(|home| {
            let [old, new] = OLD_AND_NEW.map(|side| i64::from(lines[side]) - i64::from(home[side]));
            let is_displaced = |lines: Pair| {
                (0..2).any(|side| self.pairing.run_at(side, lines[side]).fate != Fate::Kept)
            };
            old == new && old.abs() <= 1 && (is_displaced(lines) || is_displaced(home))
        })
    }
}
