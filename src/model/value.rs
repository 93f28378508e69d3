//! What one cell holds.

use std::borrow::Cow;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::address::Area;
use super::color::Fill;
use super::date::Date;
use super::wording::shortened;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Value {
    #[default]
    Empty,
    Number(f64),
    Text(String),
    Date(Date),
    /// A truth value or an error, as it prints.
    Other(String),
}

/// A [`Value`] that borrows its text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum ValueRef<'a> {
    #[default]
    Empty,
    Number(f64),
    Text(&'a str),
    Date(Date),
    /// A truth value or an error, as it prints.
    Other(&'a str),
}

impl Value {
    pub(crate) fn as_ref(&self) -> ValueRef<'_> {
        match self {
            Self::Empty => ValueRef::Empty,
            Self::Number(number) => ValueRef::Number(*number),
            Self::Text(text) => ValueRef::Text(text),
            Self::Date(date) => ValueRef::Date(*date),
            Self::Other(text) => ValueRef::Other(text),
        }
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        self.as_ref().text()
    }

    pub(crate) fn whole_number(&self) -> Option<i64> {
        self.as_ref().whole_number()
    }

    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.as_ref().looks_like(other.as_ref())
    }

    pub(crate) fn describe(&self) -> String {
        self.as_ref().describe()
    }
}

impl<'a> ValueRef<'a> {
    pub(crate) fn of_text(text: &'a str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }

    pub(crate) fn of_truth(truth: bool) -> Self {
        Self::Other(if truth { "TRUE" } else { "FALSE" })
    }

    pub(crate) fn to_value(self) -> Value {
        match self {
            Self::Empty => Value::Empty,
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text.into()),
            Self::Date(date) => Value::Date(date),
            Self::Other(text) => Value::Other(text.into()),
        }
    }

    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            // Written out, a very small or large number is all zeros where a message cuts it off.
            Self::Number(number)
                if number.is_normal() && !(1e-9..1e21).contains(&number.abs())
                    || number.is_subnormal() =>
            {
                format!("{:e}", shown_digits(number)).into()
            }
            Self::Number(number) => shown_digits(number).to_string().into(),
            Self::Date(date) => date.to_string().into(),
            Self::Text(text) | Self::Other(text) => text.into(),
        }
    }

    pub(crate) fn whole_number(self) -> Option<i64> {
        match self {
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    pub(crate) fn looks_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(&b).is_eq() || same_digits(a, b),
            (Self::Date(date), Self::Date(Date { days, .. }) | Self::Number(days))
            | (Self::Number(days), Self::Date(date)) => date.is_at(days),
            _ => self == other,
        }
    }

    /// In words for a message, with text in quotes so that `"10"` differs from `10`.
    pub(crate) fn describe(self) -> String {
        match self {
            Self::Empty => "no value".into(),
            Self::Text(text) => format!("\"{}\"", shortened(text, 60)),
            _ => shortened(&self.text(), 60),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Formula<'a> {
    /// As .xlsx spells it, without the `=`. An array formula is in braces.
    pub text: &'a str,
    pub result: StoredResult,
    pub extent: Extent,
}

/// The cells that a formula fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Cell,
    Array(Area),
    /// As many as its result needs.
    Spill,
}

impl Formula<'_> {
    /// Whether the cell's value is what a spreadsheet program would show.
    pub(crate) fn is_trusted(self) -> bool {
        self.result == StoredResult::Calculated
    }
}

/// What a file stores as the result of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StoredResult {
    Calculated,
    /// There is one, but the file says that it was not calculated. Libraries that can't
    /// calculate do that, and store 0 or whatever their caller says.
    Unchecked,
    Missing,
}

/// Whether two numbers agree to 15 digits. One that ends in a 5 after those is rounded up by some
/// programs and down by others, so it agrees with both.
#[expect(clippy::float_cmp, reason = "both sides are rounded alike")]
fn same_digits(a: f64, b: f64) -> bool {
    let (distance, size) = ((a - b).abs(), a.abs().max(b.abs()));
    // The logarithm of a number just under a power of ten may be rounded up to that power's.
    let last_digit = || 10_f64.powf((size.log10() - 1e-9).floor() - 14.0);
    size.is_finite()
        && distance <= size * 2e-14
        && (distance <= 0.7 * last_digit() || shown_digits(a) == shown_digits(b))
}

/// Spreadsheets show 15 digits, and some save no more.
fn shown_digits(number: f64) -> f64 {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        number
    } else {
        format!("{number:.14e}").parse().unwrap_or(number)
    }
}

/// A cell's fill and value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub fill: Fill,
    pub value: Value,
}

impl From<Fill> for Look {
    fn from(fill: Fill) -> Self {
        Self { fill, value: Value::Empty }
    }
}

impl Look {
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.fill.looks_like(other.fill) && self.value.looks_like(&other.value)
    }

    pub(crate) fn describe(&self) -> String {
        let fill = self.fill.describe();
        if self.value == Value::Empty { fill } else { format!("{}, {fill}", self.value.describe()) }
    }
}

impl Serialize for Look {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("fill", &self.fill.to_string())?;
        match (&self.value, self.value.whole_number()) {
            (_, Some(whole)) => fields.serialize_entry("value", &whole),
            (Value::Empty, _) => fields.serialize_entry("value", &()),
            (Value::Number(number), _) => fields.serialize_entry("value", number),
            (value, _) => fields.serialize_entry("value", &value.text()),
        }?;
        fields.end()
    }
}
