//! Colors, and the fills that cells make of them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How far a channel may move when another program saves a workbook.
const TOLERANCE: u8 = 2;

/// A color. It displays as `RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Color(pub(crate) u32);

impl Color {
    /// The color of a cell with no fill.
    pub const WHITE: Self = Self(0xFF_FFFF);
    pub(crate) const BLACK: Self = Self(0);

    /// The color `0xRRGGBB`.
    pub const fn from_rgb(rgb: u32) -> Self {
        Self(rgb & 0xFF_FFFF)
    }

    /// The color as `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        self.0
    }

    pub(crate) fn from_channels([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// Red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Reads `RRGGBB`, `#RRGGBB` or `AARRGGBB`; spreadsheets ignore the alpha.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let value = u32::from_str_radix(digits, 16).ok()?;
        matches!(digits.len(), 6 | 8).then_some(Self(value & 0xFF_FFFF))
    }

    /// Whether the two are no further apart than programs round a color when they save it.
    pub fn looks_like(self, other: Self) -> bool {
        self.channels().iter().zip(other.channels()).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)
    }

    /// The squared distance in RGB.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.channels()
            .iter()
            .zip(other.channels())
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    }

    /// The color that is `share` of the way from this one to `other`.
    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.channels().map(f32::from), other.channels().map(f32::from));
        Self::from_channels(
            [0, 1, 2].map(|at| (from[at] + (to[at] - from[at]) * share).round() as u8),
        )
    }

    pub(crate) fn is_gray(self) -> bool {
        let [red, green, blue] = self.channels();
        red == green && green == blue
    }

    /// Black or white, whichever reads better on this color.
    pub(crate) fn contrast(self) -> Self {
        if self.brightness() > 135_000 { Self::BLACK } else { Self::WHITE }
    }

    /// Whether a black line is lost on it.
    pub(crate) fn is_very_dark(self) -> bool {
        self.brightness() < 60_000
    }

    /// From 0 to 255,000.
    fn brightness(self) -> u32 {
        let [red, green, blue] = self.channels().map(u32::from);
        299 * red + 587 * green + 114 * blue
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06X}", self.0)
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a color such as FF0000"))
    }
}

/// A cell's background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Fill {
    #[default]
    None,
    Solid(Color),
    /// A pattern or gradient, known by a fingerprint of its definition.
    Pattern(u32),
}

impl Fill {
    /// Whether a person would call the two the same: white is no fill.
    pub(crate) fn looks_like(self, other: Self) -> bool {
        match (self.color(), other.color()) {
            (Some(a), Some(b)) => a.looks_like(b),
            _ => self == other,
        }
    }

    pub(crate) fn describe(self) -> String {
        match self {
            Self::None => "no fill".into(),
            Self::Solid(color) => format!("fill {color}"),
            Self::Pattern(_) => "a pattern or gradient".into(),
        }
    }

    pub(crate) fn color(self) -> Option<Color> {
        match self {
            Self::None => Some(Color::WHITE),
            Self::Solid(color) => Some(color),
            Self::Pattern(_) => None,
        }
    }
}

impl From<Option<Color>> for Fill {
    fn from(color: Option<Color>) -> Self {
        color.map_or(Self::None, Self::Solid)
    }
}

impl fmt::Display for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("-"),
            Self::Solid(color) => color.fmt(f),
            Self::Pattern(_) => f.write_str("*"),
        }
    }
}
