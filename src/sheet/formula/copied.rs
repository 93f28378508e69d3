//! Moving a formula from one cell to another.

use crate::model::address::Address;
use crate::model::error::Result;
use crate::sheet::package::damaged;

/// The formula of cell `from` as it reads when it is copied to cell `to`.
pub(crate) fn moved(formula: &str, from: Address, to: Address) -> Result<String> {
    let place = |cell: Address| (cell.row, u32::from(cell.column));
    // Calamine would also move what looks like a reference in a quoted sheet name, such as
    // 'Q1 sales'. So it gets only the pieces between such names.
    let (mut moved, mut start, mut quote) = (String::new(), 0, None);
    for (at, mark) in formula.match_indices(['"', '\'']) {
        match (quote, mark) {
            (None, "'") => {
                let piece = &formula[start..at];
                moved += &calamine::expand_shared_formula(piece, place(from), place(to))
                    .map_err(damaged)?;
                (start, quote) = (at, Some(mark));
            }
            (None, _) => quote = Some(mark),
            (Some("'"), "'") => {
                moved += &formula[start..=at];
                (start, quote) = (at + 1, None);
            }
            (Some(open), _) if open == mark => quote = None,
            _ => {}
        }
    }
    let rest = calamine::expand_shared_formula(&formula[start..], place(from), place(to));
    Ok(moved + &rest.map_err(damaged)?)
}
