//! Comparing the cells of two aligned sheets.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use super::alignment::{Alignment, Axis, OLD_AND_NEW, Pair, Run};

use super::findings::Findings;
use super::formats::{self, style_in_merge};
use super::moves::{Home, Moves, SheetPair};
use super::options::Options;
use super::results::{are_unknown_errors, formulas_of, has_only_zeros, have_values};
use crate::model::address::Address;
use crate::model::difference::{Difference, DifferenceKind, Fold};
use crate::model::value::{Extent, Formula, ValueRef};
use crate::sheet::Sheet;
use crate::sheet::area_index::AreaIndex;
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::cells::Cell;
use crate::sheet::style::Style;

const STYLES_REMEMBERED: usize = 64;

/// Two sheets, with all that is needed to compare them.
pub(super) struct AlignedSheets<'a> {
    pub sides: &'a [Sheet; 2],
    pub alignment: &'a Alignment,
    pub moves: &'a Moves,
    /// Their place in [`Moves::pairs`].
    pub index: usize,
    pub options: &'a Options,
    merges: [OnceCell<AreaIndex>; 2],
    has_only_zeros: bool,
    /// Old and new styles that were lately found equal, which spares comparing their texts again.
    equal_styles: [std::cell::Cell<Option<[u32; 2]>>; STYLES_REMEMBERED],
    /// A hash of the words for each change of style, by a hash of all that decides those.
    pub style_changes: RefCell<HashMap<u64, u64>>,
}

impl<'a> AlignedSheets<'a> {
    pub(super) fn new(
        sides: &'a [Sheet; 2],
        alignment: &'a Alignment,
        moves: &'a Moves,
        index: usize,
        options: &'a Options,
    ) -> Self {
        let merges = Default::default();
        let equal_styles = std::array::from_fn(|_| None.into());
        let has_only_zeros = sides.iter().all(has_only_zeros);
        Self {
            sides,
            alignment,
            moves,
            index,
            options,
            merges,
            has_only_zeros,
            equal_styles,
            style_changes: RefCell::default(),
        }
    }

    pub(super) fn pair(&self) -> &'a SheetPair {
        &self.moves.pairs[self.index]
    }

    /// Reports on the columns, then on the rows and their cells from the top, then on the rest.
    pub(super) fn compare(&self, findings: &mut Findings<'_>) {
        let ignored = &self.pair().ignored;
        if ignored.is_whole_sheet() {
            return;
        }
        for run in self.alignment.columns.runs() {
            self.report_displaced(Axis::Columns, run, &Fold::Example, findings);
        }
        let reordering = self.reordering();
        for run in self.alignment.rows.runs() {
            self.report_displaced(Axis::Rows, run, &reordering, findings);
            let rows = self.stored_rows(run).filter(|&rows| !self.are_copies(rows));
            let cells = rows.flat_map(|rows| self.cells_of_row(rows));
            for cells in cells.filter(|cells| !ignored.has_pair(cells)) {
                let in_merges = self.styles_in_merges(&cells);
                let cells = with_styles(cells, in_merges.as_ref());
                findings.add_sighted(
                    self.changes(&cells, findings.wanted()),
                    |changes| self.sighting(&cells, changes, in_merges.is_some()),
                    |changes| self.describe(cells.map(|cell| cell.address.into()), &cells, changes),
                );
                if are_unknown_errors(&cells) {
                    findings.add_doubt(Aspect::Values, || self.doubt_about_errors(&cells));
                }
                if findings.is_done() {
                    return;
                }
            }
        }
        self.compare_whole_lines(findings);
        self.compare_ranges(findings);
        self.compare_views(findings);
        self.compare_features(findings);
    }

    /// Compares the settings that change how all of a sheet's cells look.
    fn compare_views(&self, findings: &mut Findings<'_>) {
        let [old, new] = self.sides.each_ref().map(|Sheet { outline, .. }| {
            [outline.right_to_left, outline.hides_zeros, outline.shows_formulas]
        });
        let settings = ["runs from right to left", "hides zeros", "shows formulas"];
        for (setting, (was, is)) in settings.into_iter().zip(old.into_iter().zip(new)) {
            if was != is {
                let when = if is { "now" } else { "no longer" };
                let message = format!("Sheet `{}` {when} {setting}", self.name());
                findings.add(Aspect::Layout.into(), |_| {
                    Difference::new(DifferenceKind::Layout, message).in_sheets(&self.pair().names)
                });
            }
        }
    }

    /// The paired rows of a run in which either side stores a cell.
    fn stored_rows(&self, run: Run) -> impl Iterator<Item = Pair> {
        let next_from = move |step: u32| {
            let next = |side: usize| {
                Some(self.sides[side].next_stored_row(run.starts[side] + step)? - run.starts[side])
            };
            next(0)
                .into_iter()
                .chain(next(1))
                .min()
                .filter(|&step| run.is_paired() && step < run.count)
        };
        std::iter::successors(next_from(0), move |&step| next_from(step + 1))
            .map(move |step| run.starts.map(|start| start + step))
    }

    /// A quick way to pass most rows: whether two of them store exactly the same.
    fn are_copies(&self, [old, new]: Pair) -> bool {
        let mut new_cells = self.sides[1].row(new);
        let is_copy = |old: Cell<'_>| {
            new_cells.next().is_some_and(|new| {
                (old.address.column, old.value, old.formula)
                    == (new.address.column, new.value, new.formula)
                    && (old.formula.is_none() || !self.moves.any)
                    && self.have_one_style(&old, &new)
            })
        };
        self.alignment.columns.is_in_place()
            && self.sides[0].row(old).all(is_copy)
            && new_cells.next().is_none()
    }

    fn have_one_style(&self, old: &Cell<'_>, new: &Cell<'_>) -> bool {
        let ids = Some([old.style_id, new.style_id]);
        let remembered = &self.equal_styles[old.style_id as usize % STYLES_REMEMBERED];
        if remembered.get() != ids && old.style == new.style {
            remembered.set(ids);
        }
        remembered.get() == ids && old.lettering == new.lettering
    }

    /// The cells of two paired rows that either side stores, in the new side's order.
    fn cells_of_row(&self, rows: Pair) -> impl Iterator<Item = [Cell<'a>; 2]> {
        let [mut old, mut new] = OLD_AND_NEW.map(|side| {
            let paired = self.sides[side].row(rows[side]).filter_map(|cell| {
                let mut columns = [cell.address.column.into(); 2];
                columns[1 - side] = self.alignment.columns.partner(side, columns[side])?;
                Some((columns, cell))
            });
            let mut paired: Vec<(Pair, Cell<'a>)> = paired.collect();
            paired.sort_by_key(|&([_, new_column], _)| new_column);
            paired.into_iter().peekable()
        });
        std::iter::from_fn(move || {
            let next = [old.peek(), new.peek()].into_iter().flatten().map(|&(columns, _)| columns);
            let columns = next.min_by_key(|&[_, new_column]| new_column)?;
            let stored = [&mut old, &mut new].map(|cells| cells.next_if(|cell| cell.0 == columns));
            Some(OLD_AND_NEW.map(|side| match stored[side] {
                Some((_, cell)) => cell,
                None => self.sides[side].unstored(address([rows[side], columns[side]])),
            }))
        })
    }

    /// Whether two paired cells are a difference in any of these `aspects`.
    pub(super) fn differ(&self, cells: [Cell<'_>; 2], aspects: Aspects) -> bool {
        let in_merges = self.styles_in_merges(&cells);
        !self.pair().ignored.has_pair(&cells)
            && !self.changes(&with_styles(cells, in_merges.as_ref()), aspects).is_empty()
    }

    /// Those of the `wanted` aspects in which two cells differ.
    fn changes(&self, cells: &[Cell<'_>; 2], wanted: Aspects) -> Aspects {
        let mut of_formula = Aspects::from(Aspect::Formulas);
        let formulas = formulas_of(cells);
        let are_zeros = self.has_only_zeros && formulas.iter().all(Option::is_some);
        if are_zeros || !formulas.into_iter().flatten().all(Formula::is_trusted) {
            of_formula = of_formula | Aspect::Values;
        }
        let mut changes = Aspects::NONE;
        if !(of_formula & wanted).is_empty() && !self.same_formula(cells) {
            changes = of_formula & wanted;
        }
        if wanted.has(Aspect::Values) && self.values_differ(cells) {
            changes = changes | Aspect::Values;
        }
        let has_one_style =
            cells[0].style == cells[1].style && cells[0].lettering == cells[1].lettering;
        if has_one_style { changes } else { changes | formats::changes(cells, wanted) }
    }

    /// The styles of two cells as they show, if they differ and both cells are merged.
    fn styles_in_merges(&self, cells: &[Cell<'_>; 2]) -> Option<[Style; 2]> {
        if self.have_one_style(&cells[0], &cells[1]) {
            return None;
        }
        let [old, new] = OLD_AND_NEW.map(|side| {
            let (sheet, cell) = (&self.sides[side], cells[side].address);
            let merges = &sheet.outline.merges;
            let index =
                self.merges[side].get_or_init(|| AreaIndex::new(merges.iter().copied().zip(0..)));
            index
                .overlapping(cell.into())
                .next()
                .map(|merge| style_in_merge(sheet, merges[merge], cell))
        });
        Some([old?, new?])
    }

    pub(super) fn values_differ(&self, cells: &[Cell<'_>; 2]) -> bool {
        have_values(cells) && !self.same_value(cells) && !are_unknown_errors(cells)
    }

    fn same_value(&self, [old, new]: &[Cell<'_>; 2]) -> bool {
        match (old.value, new.value) {
            (ValueRef::Number(old), ValueRef::Number(new))
                if self.options.tolerance.allows(old, new) =>
            {
                true
            }
            (ValueRef::Text(old), ValueRef::Text(new)) => self.options.same_text(old, new),
            (old, new) => old.looks_like(new),
        }
    }

    fn same_formula(&self, cells: &[Cell<'_>; 2]) -> bool {
        let home = Home { pair: self.index, cells: Some(cells.map(|cell| cell.address)) };
        match formulas_of(cells) {
            [Some(old), Some(new)] => {
                let same_extent = match [old.extent, new.extent] {
                    // An array's size is told once, at its first cell.
                    [Extent::Array(old), Extent::Array(new)] => {
                        old.first != cells[0].address && new.first != cells[1].address
                            || self.pair().same_area([old, new])
                    }
                    [old, new] => old == new,
                };
                same_extent && self.moves.same_formula([old.text, new.text], Some(home))
            }
            [old, new] => old == new,
        }
    }
}

fn with_styles<'a>(cells: [Cell<'a>; 2], styles: Option<&'a [Style; 2]>) -> [Cell<'a>; 2] {
    styles.map_or(cells, |styles| {
        OLD_AND_NEW.map(|side| Cell { style: &styles[side], ..cells[side] })
    })
}

/// A line that an insertion pushes off the sheet stands at its edge.
pub(super) fn address([row, column]: [u32; 2]) -> Address {
    Address::clamped(row, column)
}
