//! How far the stored results of formulas can be compared.

use crate::model::value::{Formula, StoredResult, ValueRef};
use crate::sheet::cells::{Cell, Sheet};

/// LibreOffice saves a truth value as the formula `TRUE()`, which is no formula to a person.
pub(super) fn formulas_of<'a>(cells: &[Cell<'a>; 2]) -> [Option<Formula<'a>>; 2] {
    let is_constant = |cell: &Cell<'_>| match (cell.formula, cell.value) {
        (Some(formula), ValueRef::Other(truth)) => {
            formula.is_trusted() && formula.text.strip_suffix("()") == Some(truth)
        }
        (formula, _) => formula.is_none(),
    };
    if cells.iter().all(is_constant) { [None; 2] } else { cells.map(|cell| cell.formula) }
}

/// A library stores 0 for a formula, unless it is given the result. That 0 says something only
/// beside another library's result.
pub(super) fn have_values(cells: &[Cell<'_>; 2]) -> bool {
    let results = cells.map(|cell| cell.formula.map(|formula| formula.result));
    let has_value = |side: usize| match results[side] {
        Some(StoredResult::Missing) => false,
        Some(StoredResult::Unchecked) => !is_placeholder(&cells[side]),
        Some(StoredResult::Calculated) | None => true,
    };
    results == [Some(StoredResult::Unchecked); 2] || has_value(0) && has_value(1)
}

fn is_placeholder(cell: &Cell<'_>) -> bool {
    cell.value.looks_like(ValueRef::Number(0.0)) || cell.value == ValueRef::of_truth(false)
}

/// Whether a sheet has formulas, and no result but 0. LibreOffice keeps a library's zeros when it
/// converts a file, and no longer says that they were not calculated.
pub(super) fn has_only_zeros(sheet: &Sheet) -> bool {
    let mut formulas = sheet.formula_cells().peekable();
    formulas.peek().is_some() && formulas.all(|cell| is_placeholder(&cell))
}

/// An .ods file spells an error in its author's language, or as a number such as `Err:502`.
pub(super) fn are_unknown_errors(cells: &[Cell<'_>; 2]) -> bool {
    const KNOWN: &str = "#BLOCKED! #BUSY! #CALC! #CONNECT! #DIV/0! #FIELD! #GETTING_DATA #N/A \
        #NAME? #NULL! #NUM! #REF! #SPILL! #UNKNOWN! #VALUE!";
    let [ValueRef::Other(old), ValueRef::Other(new)] = cells.map(|cell| cell.value) else {
        return false;
    };
    let both = |test: &dyn Fn(&str) -> bool| test(old) && test(new);
    old != new
        && both(&|text| text.starts_with('#') || text.starts_with("Err:"))
        && !both(&|text| text.starts_with("Err:"))
        && !both(&|text| KNOWN.split(' ').any(|known| known == text))
}
