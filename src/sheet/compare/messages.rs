//! Putting a difference between two cells into words, and finding the cause that it shares with others.

use std::mem::discriminant;

use super::alignment::OLD_AND_NEW;
use super::cells::AlignedSheets;
use super::findings::Doubt;
use super::{fingerprints, formats};
use crate::model::address::{Area, column_name};
use crate::model::content::{Content, contrasted};
use crate::model::difference::{Difference, DifferenceKind, Fold, Sides};
use crate::model::differences::{Sighting, hash_of};
use crate::model::value::{Extent, ValueRef};
use crate::model::wording::{escaped, shortened};
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::cells::Cell;

/// How much of a formula or a format a message quotes.
pub(super) const QUOTED_CHARS: usize = 200;
/// The same for a text, with room for the mark where it is cut.
const TEXT_CHARS: usize = 59;

impl AlignedSheets<'_> {
    /// Whether the `changes` of two cells are in their values, and whether in their formulas.
    fn changes_of_content(&self, cells: &[Cell<'_>; 2], changes: Aspects) -> (bool, bool) {
        let is_value = changes.has(Aspect::Values) && self.values_differ(cells);
        (is_value, changes.has(Aspect::Formulas) || changes.has(Aspect::Values) && !is_value)
    }

    /// Contents that changed alike have one cause if they are in one column, and styles anywhere.
    pub(super) fn sighting(
        &self,
        cells: &[Cell<'_>; 2],
        changes: Aspects,
        are_merged: bool,
    ) -> Sighting {
        let (is_value, is_formula) = self.changes_of_content(cells, changes);
        let types = is_value.then(|| cells.map(|cell| discriminant(&cell.value)));
        let shapes = is_formula.then(|| {
            cells.map(|cell| cell.formula.map(|it| fingerprints::without_references(it.text)))
        });
        let fills = changes.has(Aspect::Fills).then(|| cells.map(|cell| cell.style.fill));
        let in_words = || hash_of(formats::describe(cells, changes));
        let formats = if are_merged || cells.iter().any(|cell| cell.lettering.is_some()) {
            in_words()
        } else {
            let styles = hash_of((cells.map(|cell| (cell.style_id, cell.is_empty())), changes));
            *self.style_changes.borrow_mut().entry(styles).or_insert_with(in_words)
        };
        let column = (is_value || is_formula).then_some(cells[1].address.column);
        Sighting {
            family: hash_of((changes, is_value, column)),
            variant: hash_of((changes, types, shapes, fills, formats)),
            cells: Some(cells[1].address.into()),
            frame: None,
        }
    }

    /// One difference for all the `changes` of a cell, or of the whole lines that it stands for.
    pub(super) fn describe(
        &self,
        areas: [Area; 2],
        cells: &[Cell<'_>; 2],
        changes: Aspects,
    ) -> Difference {
        let (is_value, is_formula) = self.changes_of_content(cells, changes);
        let is_fill = changes.has(Aspect::Fills);
        let formats = formats::describe(cells, changes);
        let contents = OLD_AND_NEW.map(|side| Content {
            format: (!formats[side].is_empty()).then(|| formats[side].join(", ").into()),
            ..cells[side].content()
        });
        let values = contrasted_values(cells);
        let extents = cells.map(|cell| Some(cell.formula?.extent));
        let formulas =
            contrasted(contents.each_ref().map(|it| it.formula().unwrap_or("")), QUOTED_CHARS);
        let words = OLD_AND_NEW.map(|side| {
            let content = &contents[side];
            let formula = match content.formula() {
                Some(_) => match extents[side] {
                    Some(Extent::Array(cells)) if extents[0] != extents[1] => {
                        format!("{} over {cells}", formulas[side])
                    }
                    Some(Extent::Spill) if extents[0] != extents[1] => {
                        format!("{}, which spills", formulas[side])
                    }
                    _ => formulas[side].clone(),
                },
                None if is_value => "no formula".into(),
                None => content.look.value.describe(),
            };
            let format = content.format().map(|format| shortened(format, QUOTED_CHARS));
            let parts = [
                is_value.then(|| values[side].clone()),
                is_formula.then_some(formula),
                is_fill.then(|| content.look.fill.describe()),
                format,
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        });
        let kind = match (is_value || is_fill, is_formula) {
            (true, _) => DifferenceKind::Cell,
            (false, true) => DifferenceKind::Formula,
            (false, false) => kind_of(changes),
        };
        let difference = self.difference(kind, areas, &words).between(Sides::OldNew, contents);
        if !is_value && !is_formula {
            return difference.about(formats::topic(cells, changes));
        }
        let what = if is_formula { "formulas" } else { "values" };
        let column = column_name(cells[1].address.column);
        difference.about(format!("{what} in column {column}")).folded(Fold::Example)
    }

    pub(super) fn doubt_about_errors(&self, [old, new]: &[Cell<'_>; 2]) -> Doubt {
        Doubt {
            cause: format!(
                "{}, {}: the errors {} and {} may be one error in two languages",
                self.name(),
                new.address,
                old.value.describe(),
                new.value.describe()
            ),
            advice: "nothing else differs, and {} can leave the cell out",
            option: &["ignore"],
        }
    }

    /// `Sales, C5 (was C4): old 12; new 15`.
    pub(super) fn difference(
        &self,
        kind: DifferenceKind,
        [old_cells, cells]: [Area; 2],
        [old, new]: &[String; 2],
    ) -> Difference {
        let was = if old_cells == cells { String::new() } else { format!(" (was {old_cells})") };
        let change = format!("old {old}; new {new}");
        let difference = Difference::new(kind, format!("{}, {cells}{was}: {change}", self.name()));
        let difference = difference.in_sheets(&self.pair().names).at(cells).once_at(old_cells);
        difference.folded(Fold::Change(change.into()))
    }

    /// The new sheet's name, safe to print.
    pub(super) fn name(&self) -> String {
        escaped(&self.pair().names[1])
    }
}

/// The values of two cells in words, with long texts cut to the part where they differ.
fn contrasted_values(cells: &[Cell<'_>; 2]) -> [String; 2] {
    match cells.map(|cell| cell.value) {
        [ValueRef::Text(old), ValueRef::Text(new)] => {
            contrasted([old, new], TEXT_CHARS).map(|text| format!("\"{text}\""))
        }
        values => values.map(ValueRef::describe),
    }
}

/// The kind of a difference in these aspects, which is in no value, fill or formula.
pub(super) fn kind_of(aspects: Aspects) -> DifferenceKind {
    match aspects.iter().next() {
        Some(Aspect::Layout) => DifferenceKind::Layout,
        Some(Aspect::Objects) => DifferenceKind::Object,
        Some(Aspect::Settings) => DifferenceKind::Setting,
        Some(Aspect::Other) => DifferenceKind::Other,
        _ => DifferenceKind::Format,
    }
}
