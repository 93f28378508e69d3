//! What the text, the workbook and the page all show of an excerpt's lines and cells.

use ssfmt::{FormatOptions, NumberFormat};

use crate::model::content::{Content, contrasted};
use crate::model::value::Value;
use crate::model::wording::{escaped, shortened};
use crate::sheet::compare::{Excerpt, Fate, ShownCell, ShownLine};

/// A number with the format that it has in its sheet.
pub(super) struct FormattedNumber<'a> {
    pub number: f64,
    pub code: &'a str,
    pub text: String,
}

impl<'a> FormattedNumber<'a> {
    fn new(number: f64, code: &'a str) -> Option<Self> {
        // ssfmt 0.1 gets larger numbers wrong, and can panic on `General` or on ten zeros.
        let is_safe = number.abs() < 1e15
            && code.len() <= 255
            && !code.to_lowercase().contains("general")
            && !code.contains(&"0".repeat(10));
        let format = is_safe.then(|| NumberFormat::parse(code))?.ok()?;
        let text = format.try_format(number, &FormatOptions::default()).ok()?;
        Some(Self { number, code, text: text.trim().into() })
    }
}

impl Excerpt {
    /// For each of its rows, whether rows of the sheet are left out before it.
    pub(super) fn gaps(&self) -> impl Iterator<Item = bool> {
        let ends = self.rows.iter().map(|row| row.place() + u32::from(row.fate != Fate::Deleted));
        let later = self.rows.iter().skip(1).zip(ends).map(|(row, end)| row.place() > end);
        std::iter::once(false).chain(later)
    }

    /// `Totals (was Summary)`.
    pub(super) fn title(&self) -> String {
        let [old, new] = self.names.each_ref().map(|name| escaped(name));
        if old == new { new } else { format!("{new} (was {old})") }
    }
}

impl ShownLine {
    /// `+` if it is inserted, `-` if deleted and `>` if moved.
    pub(super) fn mark(&self) -> &'static str {
        match self.fate {
            Fate::Kept => "",
            Fate::Inserted => "+",
            Fate::Deleted => "-",
            Fate::Moved => ">",
        }
    }

    /// Its new number, or its old one if it is deleted.
    pub(super) fn number(&self) -> u32 {
        self.numbers[1].or(self.numbers[0]).unwrap_or(0)
    }
}

impl ShownCell {
    /// Each side's number in its format, unless the formats would hide what changed.
    pub(super) fn formatted(&self) -> [Option<FormattedNumber<'_>>; 2] {
        let formatted = [0, 1].map(|side| {
            let content = self.sides[side].as_ref().filter(|content| !content.is_uncalculated)?;
            let number = match content.look.value {
                Value::Number(number) => number,
                Value::Date(date) => date.for_excel().days,
                _ => return None,
            };
            FormattedNumber::new(number, &self.styles[side].as_ref()?.number_format)
        });
        let hides_change = || {
            let plain = self.texts(usize::from(u8::MAX));
            let [old, new] =
                [0, 1].map(|side| formatted[side].as_ref().map_or(&plain[side], |it| &it.text));
            old == new && plain[0] != plain[1]
        };
        if self.is_changed && hides_change() { [None, None] } else { formatted }
    }

    /// What to show for each side, in up to about `chars` characters. A changed cell shows what
    /// tells its sides apart: the values, in quotes if only their types differ, or the formulas.
    pub(super) fn texts(&self, chars: usize) -> [String; 2] {
        let shown = |content: &Content| match content.formula() {
            Some(formula) if content.is_uncalculated => formula.to_owned(),
            _ => content.text().into_owned(),
        };
        let [Some(old), Some(new)] = self.sides.each_ref().map(|side| side.as_ref()) else {
            let text = |side: &Option<Content>| side.as_ref().map(shown).unwrap_or_default();
            return self.sides.each_ref().map(|side| shortened(&text(side), chars));
        };
        let mut texts = [old, new].map(shown);
        if self.is_changed && texts[0] == texts[1] {
            if old.formula() != new.formula() {
                texts =
                    [old, new].map(|side| side.formula().map_or_else(|| shown(side), Into::into));
            } else if !old.look.value.looks_like(&new.look.value) {
                return [old, new].map(|side| side.look.value.describe());
            }
        }
        contrasted([&texts[0], &texts[1]], chars)
    }
}
