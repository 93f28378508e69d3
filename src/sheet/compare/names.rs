//! Comparing defined names, which formulas use in place of references.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::messages::QUOTED_CHARS;
use super::moves::Moves;
use crate::model::difference::{Difference, DifferenceKind};
use crate::model::wording::{escaped, shortened};
use crate::sheet::Workbook;
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::workbook::{DefinedName, PRINT_AREA, PRINT_TITLES, is_copy_of_a_setting};

const SETTINGS: [(&str, &str); 2] =
    [(PRINT_AREA, "The print area"), (PRINT_TITLES, "The print titles")];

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
        let is_own = |it: &&DefinedName| {
            // Gnumeric gives this to a sheet that has no print area.
            let is_unset = it.name == PRINT_AREA && it.formula == "#REF!";
            !is_unset && !is_copy_of_a_setting(&it.name)
        };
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
        let setting = SETTINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        findings.add(if setting.is_some() { Aspect::Settings.into() } else { aspects }, |_| {
            let [old, new] = sides.map(|side| match side {
                Some(name) => format!("={}", shortened(&name.formula, QUOTED_CHARS)),
                None => "not defined".into(),
            });
            let sheet = pair.map(|pair| &moves.pairs[pair].names[1]);
            let scope = sheet.map(|sheet| format!(" of `{}`", escaped(sheet))).unwrap_or_default();
            let (kind, subject) = match setting {
                Some(&(_, words)) => (DifferenceKind::Setting, words.into()),
                None => (DifferenceKind::Formula, format!("The name `{name}`")),
            };
            let mut difference =
                Difference::new(kind, format!("{subject}{scope}: old {old}; new {new}"));
            difference.sheet = sheet.cloned();
            difference
        });
    }
}
