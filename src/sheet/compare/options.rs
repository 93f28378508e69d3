//! What a comparison of two ordinary workbooks looks at, and what it leaves out.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use regex::Regex;

use crate::model::address::{Address, Area};
use crate::sheet::aspect::Aspects;
use crate::sheet::cells::Cell;
use crate::sheet::workbook::name_fits;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub aspects: Aspects,
    pub ignored: Vec<Ignore>,
    pub keys: Vec<Key>,
    /// What these match is left out of texts.
    pub ignored_texts: Vec<Regex>,
    pub tolerance: Tolerance,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            aspects: Aspects::all(),
            ignored: Vec::new(),
            keys: Vec::new(),
            ignored_texts: Vec::new(),
            tolerance: Tolerance::Absolute(0.0),
        }
    }
}

/// How far two numbers may be apart.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tolerance {
    Absolute(f64),
    /// Of the larger of the two.
    Percent(f64),
}

impl Tolerance {
    pub(super) fn allows(self, old: f64, new: f64) -> bool {
        let size = old.abs().max(new.abs());
        let distance = match self {
            Self::Absolute(distance) => distance,
            Self::Percent(percent) => size * percent / 100.0,
        };
        // 1.01 - 1 is a little more than 0.01 in binary.
        distance > 0.0 && size.is_finite() && (old - new).abs() <= distance + f64::EPSILON * size
    }

    /// Rounds a number to steps of four times the tolerance, so that two which count as equal mostly
    /// get one fingerprint. For a percentage the steps are on a logarithmic scale, and keep the sign.
    pub(super) fn coarsened(self, number: f64) -> f64 {
        match self {
            Self::Absolute(distance) if distance > 0.0 => (number / distance / 4.0).round() + 0.0,
            Self::Percent(percent) if percent > 0.0 && number != 0.0 => {
                (number.abs().ln() * 25.0 / percent).round() + number.signum() / 4.0
            }
            _ => number,
        }
    }
}

impl Options {
    /// The part of a text that is compared.
    pub(super) fn compared_text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.ignored_texts.iter().fold(text.into(), |text, pattern| {
            if pattern.is_match(&text) {
                pattern.replace_all(&text, "").into_owned().into()
            } else {
                text
            }
        })
    }

    pub(super) fn same_text(&self, old: &str, new: &str) -> bool {
        old == new || self.compared_text(old) == self.compared_text(new)
    }

    /// What is ignored on a sheet that has, or had, one of these names.
    pub(super) fn ignored_on(&self, names: &[&str]) -> Ignored {
        let areas = names
            .iter()
            .flat_map(|name| self.ignored.iter().filter_map(|ignore| ignore.area_on(name)));
        Ignored(areas.collect())
    }
}

/// `Log`, `Sales!A1`, `'My sheet'!B:C` or `*!1:2`.
#[derive(Clone, Debug)]
pub(crate) struct Ignore(pub String);

impl Ignore {
    /// The cells that it names on this sheet, if any.
    pub(super) fn area_on(&self, sheet: &str) -> Option<Area> {
        // A sheet's own name may hold a `!`.
        if fits(&self.0, sheet) {
            return Some(Area::SHEET);
        }
        let (pattern, cells) = self.0.rsplit_once('!')?;
        Area::parse(cells.trim()).filter(|_| fits(pattern, sheet))
    }
}

/// `Sales!A`, `Sales!A:B` or `*!A`. Without a sheet, it is for every one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub String);

impl Key {
    fn parts(&self) -> (&str, &str) {
        self.0.rsplit_once('!').unwrap_or(("*", &self.0))
    }

    pub(super) fn is_for(&self, sheet: &str) -> bool {
        fits(self.parts().0, sheet)
    }

    /// There are none if it does not name whole columns.
    pub(crate) fn columns(&self) -> Option<RangeInclusive<u16>> {
        let columns = self.parts().1.trim();
        let (first, last) = columns.split_once(':').unwrap_or((columns, columns));
        let area = Area::parse(&format!("{first}:{last}"))?;
        (!columns.contains(|c: char| c.is_ascii_digit()))
            .then_some(area.first.column..=area.last.column)
    }
}

/// As in formulas, the name may be quoted.
fn fits(pattern: &str, sheet: &str) -> bool {
    let quoted = pattern.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let pattern = quoted.map_or_else(|| pattern.into(), |name| name.replace("''", "'"));
    name_fits(&pattern, sheet)
}

/// The ignored parts of one sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Ignored(pub Vec<Area>);

impl Ignored {
    pub(super) fn has(&self, cell: Address) -> bool {
        self.0.iter().any(|area| area.contains(cell))
    }

    /// An address is one in the old workbook, unless only the new one has anything in the cell.
    pub(super) fn has_pair(&self, [old, new]: &[Cell<'_>; 2]) -> bool {
        self.has(old.address) || old.is_empty() && self.has(new.address)
    }

    pub(super) fn covers(&self, cells: Area) -> bool {
        self.0.iter().any(|area| area.overlap(cells) == Some(cells))
    }

    pub(super) fn is_whole_sheet(&self) -> bool {
        self.covers(Area::SHEET)
    }
}
