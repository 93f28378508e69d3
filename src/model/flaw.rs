//! What a sheet can show in a game's cells, and tiles and figures can't express.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::address::Area;
use super::color::Fill;
use super::value::Value;

/// Something that is amiss in a frame that was read from cells, where anything may have been put.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Flaw {
    /// A cell, by its index, that is no tile.
    Cell(usize, Fill, Value),
    /// A figure, by its index, that is no whole number.
    Figure(usize, Value),
    Obstruction(Obstruction),
}

// `Frame` is `Eq`, which can't be derived over a float. Only a stored NaN would differ from itself.
impl Eq for Flaw {}

/// Something that makes a person read a sheet otherwise than its cells' values and fills say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Obstruction {
    /// The cells that it bears on, unless that is the whole sheet.
    pub area: Option<Area>,
    /// A sentence that names the cells, such as `A3:C4 is merged`.
    pub description: String,
    /// Whether there is no telling what a person sees there, as under a picture.
    pub is_opaque: bool,
}

impl Obstruction {
    /// `predicate` says what is the matter with `area`, as in `is hidden`.
    pub(crate) fn at(area: impl Into<Area>, predicate: impl fmt::Display) -> Self {
        let area = area.into();
        Self { area: Some(area), description: format!("{area} {predicate}"), is_opaque: false }
    }

    pub(crate) fn of_sheet(description: &str) -> Self {
        Self { area: None, description: description.into(), is_opaque: false }
    }

    pub(crate) fn opaque(self) -> Self {
        Self { is_opaque: true, ..self }
    }
}

impl fmt::Display for Obstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

/// What keeps a sheet of formulas, such as `Player`, from showing a game's frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SheetFault {
    /// The sheet of this name is not there.
    Missing(&'static str),
    /// Something is the matter on the sheet of this name.
    OnSheet(&'static str, Obstruction),
}
