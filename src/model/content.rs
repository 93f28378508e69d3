//! What one side of a comparison has in a cell.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::color::{Color, Fill};
use super::value::{Look, Value};
use super::wording::shortened;

/// What one side of a [`Difference`](crate::Difference) has in the cell. It displays as its
/// tile, value and fill in words.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Content {
    pub(crate) tile: Option<String>,
    #[serde(flatten)]
    pub(crate) look: Look,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) formula: Option<Box<str>>,
    /// Whether the formula's stored result is missing, or is a placeholder.
    #[serde(skip)]
    pub(crate) is_uncalculated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) format: Option<Box<str>>,
}

impl Content {
    /// The code of the game's tile, if the cell shows one.
    pub fn tile(&self) -> Option<&str> {
        self.tile.as_deref()
    }

    /// The value as text, which is empty for an empty cell. A date reads `2026-01-31`.
    pub fn text(&self) -> Cow<'_, str> {
        self.look.value.text()
    }

    /// The value, if it is a number. Text that looks like a number is none.
    pub fn number(&self) -> Option<f64> {
        match self.look.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The color of the cell's background, unless it has none, or has a pattern or gradient.
    pub fn fill(&self) -> Option<Color> {
        match self.look.fill {
            Fill::Solid(color) => Some(color),
            _ => None,
        }
    }

    /// The formula with its `=`, if the cell of an ordinary workbook has one.
    pub fn formula(&self) -> Option<&str> {
        self.formula.as_deref()
    }

    /// The parts of the format in which the two sides differ, in words, such as
    /// `number format 0.00%`. It is there only when formats are compared.
    pub fn format(&self) -> Option<&str> {
        self.format.as_deref()
    }

    pub(crate) fn of_tile(tile: Option<String>, look: Look) -> Self {
        Self { tile, ..look.into() }
    }
}

/// Up to about `chars` characters of each text. Long ones start shortly before they first differ.
pub(crate) fn contrasted(texts: [&str; 2], chars: usize) -> [String; 2] {
    let alike = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let is_long = texts.iter().any(|text| text.chars().nth(chars).is_some());
    if !is_long || alike < chars * 2 / 3 || texts[0] == texts[1] {
        return texts.map(|text| shortened(text, chars));
    }
    texts.map(|text| {
        let rest: String = text.chars().skip(alike - chars / 3).take(chars).collect();
        format!("…{}", shortened(&rest, chars - 2))
    })
}

impl From<Look> for Content {
    fn from(look: Look) -> Self {
        Self { look, ..Self::default() }
    }
}

impl From<Fill> for Content {
    fn from(fill: Fill) -> Self {
        Look::from(fill).into()
    }
}

impl From<Value> for Content {
    fn from(value: Value) -> Self {
        Look { value, ..Look::default() }.into()
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.tile {
            Some(code) => write!(f, "`{code}` ({})", self.look.describe()),
            None => f.write_str(&self.look.describe()),
        }
    }
}
