//! Comparing defined names, which formulas use in place of references.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::messages::QUOTED_CHARS;
use super::moves::Moves;
use crate::model::difference::{Difference, DifferenceKind};
use crate::model::wording::{escaped, shortened};
use crate::sheet::Workbook;
use crate::sheet::aspect::Aspects;
use crate::sheet::workbook::DefinedName;

/// How the names start that programs keep for themselves, such as that of the print area.
const BUILT_IN: [&str; 2] = ["_xl", "_FilterDatabase"];

/// `aspects` are those that a changed name changes.
pub(super) fn compare(
    books: &[Workbook; 2],
    moves: &Moves,
    aspects: Aspects,
    findings: &mut Findings<'_>,
) {
    // By the pair of sheets that knows the name, if not all do, and the name in lower case.
    let mut names: BTreeMap<(Option<usize>, String), [Option<&DefinedName>; 2]> = BTreeMap::new();
    for (side, book) in books.iter().enumerate() {
        let compared =
            moves.pairs.iter().enumerate().filter(|(_, pair)| !pair.ignored.is_whole_sheet());
        let pairs: BTreeMap<usize, usize> =
            compared.map(|(index, pair)| (pair.numbers[side] as usize, index)).collect();
        let is_own = |it: &&DefinedName| !BUILT_IN.iter().any(|start| it.name.starts_with(start));
        for name in book.defined_names().iter().filter(is_own) {
            let pair = name.scope.and_then(|sheet| pairs.get(&sheet).copied());
            if pair.is_some() == name.scope.is_some() {
                names.entry((pair, name.name.to_lowercase())).or_default()[side] = Some(name);
            }
        }
    }
    for ((pair, _), sides) in names {
        let name = match sides {
            [Some(old), Some(new)] if moves.same_formula([&old.formula, &new.formula], None) => {
                continue;
            }
            [_, Some(name)] | [Some(name), _] => escaped(&name.name),
            [None, None] => continue,
        };
        findings.add(aspects, |_| {
            let [old, new] = sides.map(|side| match side {
                Some(name) => format!("={}", shortened(&name.formula, QUOTED_CHARS)),
                None => "not defined".into(),
            });
            let sheet = pair.map(|pair| &moves.pairs[pair].names[1]);
            let scope = sheet.map(|sheet| format!(" of `{}`", escaped(sheet))).unwrap_or_default();
            let message = format!("The name `{name}`{scope}: old {old}; new {new}");
            let mut difference = Difference::new(DifferenceKind::Formula, message);
            difference.sheet = sheet.cloned();
            difference
        });
    }
}
