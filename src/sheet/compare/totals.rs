//! Finding the formulas whose range stops just short of a new row or column, as a total's may.

use std::collections::BTreeMap;

use super::alignment::{Axis, Fate};
use super::cells::{AlignedSheets, address};
use super::messages::QUOTED_CHARS;
use super::moves::Home;
use crate::model::wording::shortened;
use crate::sheet::cells::Cell;
use crate::sheet::formula::{self, Reference, Step};

/// How many such lines are told for one sheet.
const LINES_TOLD: usize = 3;

impl AlignedSheets<'_> {
    /// A remark for the first formula that misses each such line.
    pub(super) fn ranges_that_did_not_grow(&self) -> Vec<String> {
        let mut remarks = BTreeMap::new();
        let home = Some(Home { pair: self.index, cells: None });
        for cell in self.sides[1].formula_cells().take_while(|_| self.moves.any) {
            let Some(text) =
                cell.formula.map(|formula| formula.text).filter(|text| text.contains(':'))
            else {
                continue;
            };
            let is_new = Axis::BOTH
                .into_iter()
                .any(|axis| self.alignment.along(axis).partner(1, axis.of(cell.address)).is_none());
            if is_new || self.pair().ignored.has(cell.address) {
                continue;
            }
            for step in formula::steps(text) {
                let Step::Reference(sheets, range) = step else { continue };
                let Some(pair) = self.moves.pair_of(1, sheets.first(), home) else { continue };
                for axis in Axis::BOTH {
                    let Some(line) = self.missed_line(&cell, pair, range, axis) else { continue };
                    remarks.entry((pair, axis as usize, line)).or_insert_with(|| {
                        let (formula, line) = (shortened(text, QUOTED_CHARS), axis.name(line..line + 1));
                        format!("{}, {}: the range in ={formula} did not grow to take in the new {line}", self.name(), cell.address)
                    });
                }
            }
            if remarks.len() >= LINES_TOLD {
                break;
            }
        }
        remarks.into_values().collect()
    }

    /// The line after a `range` on the sheets `pair`, if it is new and could belong to the range.
    fn missed_line(
        &self,
        formula: &Cell<'_>,
        pair: usize,
        range: Reference,
        axis: Axis,
    ) -> Option<u32> {
        let [first, last] = range.spans[axis as usize]?.map(|end| end.line);
        let (sheets, line) = (&self.moves.pairs[pair], last + 1);
        if first == last
            || sheets.is_unreported
            || sheets.alignment.along(axis).run_at(1, line).fate != Fate::Inserted
        {
            return None;
        }
        if pair != self.index {
            return Some(line);
        }
        // A running total ends at its own line, and an empty cell would add nothing.
        let is_running = (first..=last).contains(&axis.of(formula.address));
        let mut place = [range.spans[axis.across() as usize].map_or(0, |[_, end]| end.line); 2];
        place[axis as usize] = line;
        (!is_running && !self.sides[1].cell(address(place)).is_empty()).then_some(line)
    }
}
