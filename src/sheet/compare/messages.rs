//! Putting a difference between two cells into words.

use super::alignment::OLD_AND_NEW;
use super::cells::AlignedSheets;
use super::findings::Doubt;
use super::formats;
use crate::model::address::Area;
use crate::model::content::{Content, contrasted};
use crate::model::difference::{Difference, DifferenceKind, Sides};
use crate::model::value::{Extent, Look, Value, ValueRef};
use crate::model::wording::{escaped, shortened};
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::cells::Cell;

/// How much of a formula or a format a message quotes.
pub(super) const QUOTED_CHARS: usize = 200;
/// The same for a text, with room for the mark where it is cut.
const TEXT_CHARS: usize = 59;

impl AlignedSheets<'_> {
    /// One difference for all the `changes` of a cell, or of the whole lines that it stands for.
    pub(super) fn describe(
        &self,
        areas: [Area; 2],
        cells: &[Cell<'_>; 2],
        changes: Aspects,
    ) -> Difference {
        let is_value = changes.has(Aspect::Values) && self.values_differ(cells);
        let is_look = is_value || changes.has(Aspect::Fills);
        let is_formula = changes.has(Aspect::Formulas) || changes.has(Aspect::Values) && !is_value;
        let formats = formats::describe(cells, changes);
        let contents = OLD_AND_NEW.map(|side| Content {
            format: (!formats[side].is_empty()).then(|| formats[side].join(", ").into()),
            ..cells[side].content()
        });
        let looks = contrasted_looks(cells);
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
                None if is_look => "no formula".into(),
                None => content.look.value.describe(),
            };
            let format = content.format().map(|format| shortened(format, QUOTED_CHARS));
            let parts =
                [is_look.then(|| looks[side].describe()), is_formula.then_some(formula), format];
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        });
        let kind = match (is_look, is_formula) {
            (true, _) => DifferenceKind::Cell,
            (false, true) => DifferenceKind::Formula,
            (false, false) => kind_of(changes),
        };
        self.difference(kind, areas, &words).between(Sides::OldNew, contents)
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
        let message = format!("{}, {cells}{was}: old {old}; new {new}", self.name());
        Difference::new(kind, message).in_sheets(&self.pair().names).at(cells).once_at(old_cells)
    }

    /// The new sheet's name, safe to print.
    pub(super) fn name(&self) -> String {
        escaped(&self.pair().names[1])
    }
}

/// The looks of two cells, with long texts cut to the part where they differ.
fn contrasted_looks(cells: &[Cell<'_>; 2]) -> [Look; 2] {
    let mut looks = cells.map(|cell| cell.look());
    if let [ValueRef::Text(old), ValueRef::Text(new)] = cells.map(|cell| cell.value) {
        for (look, text) in looks.iter_mut().zip(contrasted([old, new], TEXT_CHARS)) {
            look.value = Value::Text(text);
        }
    }
    looks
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
