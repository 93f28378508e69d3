//! Turning cells into the fingerprints by which rows, columns and sheets are recognized.

use super::alignment::{Basis, Fingerprint, Fingerprints};
use super::on_both_sides;
use super::options::{Ignored, Options};
use super::results::has_only_zeros;
use crate::model::color::Fill;
use crate::model::value::ValueRef;
use crate::sheet::Sheet;
use crate::sheet::cells::Cell;
use crate::sheet::formula::{self, Step};

/// Leaves out ignored cells, which are expected to change.
pub(super) fn of_sheets(
    sheets: &[Sheet; 2],
    ignored: &Ignored,
    options: &Options,
) -> [Fingerprints; 2] {
    let trusts_results = !sheets.iter().any(has_untrusted_results);
    on_both_sides(|side| {
        let sheet = &sheets[side];
        let cells = sheet
            .cells()
            .filter(|cell| !ignored.has(cell.address))
            .filter_map(|cell| Some((cell.address, of_cell(&cell, trusts_results, options)?)));
        Fingerprints::new(sheet.size(), sheet.cells().len(), cells)
    })
}

pub(super) fn has_untrusted_results(sheet: &Sheet) -> bool {
    sheet.formula_cells().filter_map(|cell| cell.formula).any(|formula| !formula.is_trusted())
        || has_only_zeros(sheet)
}

/// A cell with a value is known by that alone, as stripes change color when a row is inserted.
pub(super) fn of_cell(
    cell: &Cell<'_>,
    trusts_results: bool,
    options: &Options,
) -> Option<Fingerprint> {
    if let Some(formula) = cell.formula.filter(|_| !trusts_results) {
        return Some(Fingerprint::new(Basis::OtherValue, without_references(formula.text)));
    }
    Some(match (cell.value, cell.style.fill) {
        (ValueRef::Text(text), _) => Fingerprint::new(Basis::Text, options.compared_text(text)),
        (ValueRef::Other(text), _) => Fingerprint::new(Basis::OtherValue, text),
        (ValueRef::Number(number), _) => {
            Fingerprint::new(Basis::OtherValue, rounded(options.tolerance.coarsened(number)))
        }
        (ValueRef::Date(date), _) => Fingerprint::new(Basis::OtherValue, rounded(date.days)),
        (ValueRef::Empty, fill) if fill.looks_like(Fill::None) => return None,
        (ValueRef::Empty, fill) => Fingerprint::new(Basis::Fill, fill),
    })
}

/// Numbers that count as equal mostly round alike.
pub(super) fn rounded(number: f64) -> u64 {
    /// The bits of an `f64` past about its twelfth digit.
    const NOISE_BITS: u32 = 12;
    number.to_bits().wrapping_add(1 << (NOISE_BITS - 1)) >> NOISE_BITS
}

/// References change as cells move, and the rest of a formula does not.
pub(super) fn without_references(formula: &str) -> Vec<Fingerprint> {
    let steps = formula::steps(formula).into_iter().filter_map(|step| match step {
        Step::Number(number) => Some(Fingerprint::new(Basis::OtherValue, rounded(number))),
        Step::Text(text) | Step::Operator(text, _) => Some(Fingerprint::new(Basis::Text, text)),
        Step::Name(_, name) | Step::Call(name, _) => Some(Fingerprint::new(Basis::Text, name)),
        Step::Reference(..) | Step::Omitted => None,
    });
    steps.collect()
}
