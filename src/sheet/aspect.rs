//! What can be compared in two ordinary workbooks.

use std::fmt;
use std::ops::{BitAnd, BitOr};
use std::str::FromStr;

use serde::Serialize;

use crate::model::error::{Error, Result};
use crate::model::wording::unknown;

/// A side of a workbook that [`Diff`](crate::Diff) can compare. It displays and parses as its name
/// in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aspect {
    /// What cells hold. A formula counts by its stored result, if that can be trusted.
    Values,
    /// The backgrounds of cells.
    Fills,
    /// The formulas of cells, and defined names.
    Formulas,
    /// Number formats, fonts, borders and alignment.
    Formats,
    /// Merges, hidden rows, columns and sheets, conditional formats and validations.
    Layout,
    /// Charts, pictures, shapes, controls, tables, links, comments and sparklines.
    Objects,
    /// Sizes, panes, filters, outlines, protection and printing.
    Settings,
    /// All that is compared only as it is stored, such as a chart's styling, a pivot table or macros.
    Other,
}

impl Aspect {
    /// Every aspect.
    pub const ALL: &[Self] = &[
        Self::Values,
        Self::Fills,
        Self::Formulas,
        Self::Formats,
        Self::Layout,
        Self::Objects,
        Self::Settings,
        Self::Other,
    ];
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Values => "values",
            Self::Fills => "fills",
            Self::Formulas => "formulas",
            Self::Formats => "formats",
            Self::Layout => "layout",
            Self::Objects => "objects",
            Self::Settings => "settings",
            Self::Other => "other",
        })
    }
}

impl FromStr for Aspect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names: Vec<String> = Self::ALL.iter().map(Self::to_string).collect();
        let index = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        index.map(|at| Self::ALL[at]).ok_or_else(|| Error::invalid(unknown("aspect", name, &names)))
    }
}

/// A set of aspects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Aspects(u8);

impl Aspects {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn all() -> Self {
        Aspect::ALL.iter().copied().collect()
    }

    pub(crate) fn has(self, aspect: Aspect) -> bool {
        self & aspect != Self::NONE
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn names(self) -> Vec<String> {
        self.iter().map(|aspect| aspect.to_string()).collect()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Aspect> {
        Aspect::ALL.iter().copied().filter(move |&aspect| self.has(aspect))
    }
}

impl From<Aspect> for Aspects {
    fn from(aspect: Aspect) -> Self {
        Self(1 << aspect as u8)
    }
}

impl FromIterator<Aspect> for Aspects {
    fn from_iter<I: IntoIterator<Item = Aspect>>(aspects: I) -> Self {
        aspects.into_iter().fold(Self::NONE, |set, aspect| set | aspect)
    }
}

impl<T: Into<Self>> BitOr<T> for Aspects {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitAnd<T> for Aspects {
    type Output = Self;

    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}
