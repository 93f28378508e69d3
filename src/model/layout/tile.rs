//! The kinds of cell that a game has.

use serde::{Deserialize, Serialize};

use crate::model::color::{Color, Fill};

/// One kind of cell: how it looks on a sheet and how it prints as text. The methods build a tile,
/// and the fields read it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tile {
    /// What stands for it in printed boards.
    pub code: String,
    /// What the legend calls it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The cell's background.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Color>,
    /// The text in the cell.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub symbol: String,
    /// The symbol's color.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ink: Option<Color>,
    /// A colored border. It is decoration, which no comparison sees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline: Option<Color>,
}

impl Tile {
    /// An unfilled tile. `code` stands for it in printed boards, and `name` in the legend.
    pub fn new(code: impl Into<String>, name: impl Into<String>) -> Self {
        Self { code: code.into(), name: name.into(), ..Self::default() }
    }

    /// Fills the cell with the color `0xRRGGBB`.
    #[must_use]
    pub fn fill(self, rgb: u32) -> Self {
        Self { fill: Some(Color(rgb & 0xFF_FFFF)), ..self }
    }

    /// Writes `symbol` in the cell.
    #[must_use]
    pub fn symbol(self, symbol: impl Into<String>) -> Self {
        Self { symbol: symbol.into(), ..self }
    }

    /// Writes the symbol in the color `0xRRGGBB`, in place of black or white.
    #[must_use]
    pub fn ink(self, rgb: u32) -> Self {
        Self { ink: Some(Color(rgb & 0xFF_FFFF)), ..self }
    }

    /// Draws a border in the color `0xRRGGBB`. A tile that differs from an earlier one only in
    /// its border must have the same code, as no comparison tells the two apart.
    #[must_use]
    pub fn outline(self, rgb: u32) -> Self {
        Self { outline: Some(Color(rgb & 0xFF_FFFF)), ..self }
    }

    /// The color that the symbol is written in.
    pub fn ink_color(&self) -> Color {
        self.ink.unwrap_or_else(|| self.fill.unwrap_or(Color::WHITE).contrast())
    }

    pub(crate) fn looks_like(&self, fill: Fill, text: &str) -> bool {
        // By bytes, as `==` calls `memcmp`, which on some processors is slow for empty strings.
        fill.looks_like(self.fill.into()) && self.symbol.bytes().eq(text.bytes())
    }

    /// Whether the two have one fill, and one symbol in one color.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.looks_like(other.fill.into(), &other.symbol)
            && (self.symbol.is_empty() || self.ink_color().looks_like(other.ink_color()))
    }

    /// Whether it looks like an empty cell.
    pub fn is_blank(&self) -> bool {
        self.looks_like(Fill::None, "")
    }
}
