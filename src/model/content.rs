//! What one side of a comparison has in a cell.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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
    let texts = told_apart(texts, alike);
    let texts = texts.each_ref().map(String::as_str);
    let is_long = texts.iter().any(|text| text.chars().nth(chars).is_some());
    if !is_long || alike < chars * 2 / 3 || texts[0] == texts[1] {
        return texts.map(|text| shortened(text, chars));
    }
    texts.map(|text| {
        let rest: String = text.chars().skip(alike - chars / 3).take(chars).collect();
        format!("…{}", shortened(&rest, chars - 2))
    })
}

/// Spells out the first character in which two texts differ, at `index`, if they may look the same
/// there: an accent that is stored apart, or a twin of an ASCII sign such as a Cyrillic `а` or a dash.
fn told_apart(texts: [&str; 2], index: usize) -> [String; 2] {
    const FIRST_AFTER_LATIN: char = '\u{370}';
    let rests = texts.map(|text| text.char_indices().nth(index).map_or("", |(at, _)| &text[at..]));
    let next = rests.map(|rest| rest.chars().next());
    let has_mark = |rest: &str| rest.chars().take(2).any(|c| c.width() == Some(0));
    let are_twins = next.iter().flatten().any(char::is_ascii)
        && next.iter().flatten().any(|&c| c >= FIRST_AFTER_LATIN)
        && rests[0].chars().nth(1) == rests[1].chars().nth(1);
    let may_look_alike = texts[0].width() == texts[1].width()
        && (are_twins || has_mark(rests[0]) != has_mark(rests[1]));
    [0, 1].map(|side| {
        let spell = |(at, c): (usize, char)| {
            let is_telling = at == index || at == index + 1 && c.width() == Some(0);
            if may_look_alike && is_telling && !c.is_ascii() {
                c.escape_unicode().to_string()
            } else {
                c.into()
            }
        };
        texts[side].chars().enumerate().map(spell).collect()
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
