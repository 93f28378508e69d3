//! Whether a person can read a cell's value as it is stored.

use super::number_format::{Effect, effect};
use super::outline::{Outline, USUAL_HEIGHT, USUAL_WIDTH, fonts_of};
use super::style::Style;
use crate::model::address::Address;
use crate::model::color::{Color, Fill};
use crate::model::value::ValueRef;
use crate::model::wording::shortened;

/// Text is lost on a fill that is nearer to its color than this, as a squared distance in RGB.
const LEAST_CONTRAST: u32 = 24 * 24;
/// In points. Our own smallest symbols have 4.
const SMALLEST_FONT: f32 = 3.0;
/// The width of a digit and the height of a capital, as shares of the font's size. They are on the
/// small side, so that only what surely doesn't fit is reported.
const DIGIT_WIDTH: f32 = 0.42;
const CAPITAL_HEIGHT: f32 = 0.45;
/// In points.
pub(super) const INDENT_STEP: f32 = 6.75;
/// Fonts that draw other things in the place of letters and digits.
const PICTURE_FONTS: [&str; 6] =
    ["wingdings", "webdings", "symbol", "marlett", "dingbats", "opensymbol"];

/// Why a value does not read as itself, in words that can follow the cell's address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Illegible {
    /// The cell looks empty.
    Invisible(String),
    /// The cell shows something else, or something that can't be made out.
    Altered(String),
}

impl Illegible {
    pub(crate) fn reason(&self) -> &str {
        let (Self::Invisible(reason) | Self::Altered(reason)) = self;
        reason
    }
}

/// Whether text in `ink` stands out from `fill`.
pub(crate) fn contrasts(ink: Color, fill: Fill) -> bool {
    match fill {
        Fill::None => ink.distance(Color::WHITE) >= LEAST_CONTRAST,
        Fill::Solid(color) => ink.distance(color) >= LEAST_CONTRAST,
        Fill::Pattern(_) => true,
    }
}

impl Outline {
    /// What keeps `value` from being read, if it stands at `cell` in `style`. A row or column that
    /// is hidden is not counted here.
    pub(crate) fn illegible(
        &self,
        cell: Address,
        value: ValueRef<'_>,
        style: &Style,
    ) -> Option<Illegible> {
        let mut pieces = fonts_of(self.lettering.get(&cell), &style.font).map(|font| {
            let style = Style { font: font.clone(), ..style.clone() };
            (&font.script, self.illegible_in_one_font(cell, value, &style))
        });
        let Some(first) = pieces.next() else {
            return self.illegible_in_one_font(cell, value, style);
        };
        if pieces.all(|piece| piece == first) {
            return first.1;
        }
        Some(Illegible::Altered("has some letters that are hidden, or that read as others".into()))
    }

    fn illegible_in_one_font(
        &self,
        cell: Address,
        value: ValueRef<'_>,
        style: &Style,
    ) -> Option<Illegible> {
        let Style { fill, number_format, font, alignment, .. } = style;
        let invisible = |reason: &str| Some(Illegible::Invisible(reason.into()));
        let altered = |reason: &str| Some(Illegible::Altered(reason.into()));
        let in_format = |verb: &str| {
            format!("has the number format `{}`, which {verb} it", shortened(number_format, 40))
        };
        let ink = match effect(number_format, value) {
            _ if value == ValueRef::Empty => return None,
            Effect::Hides => return invisible(&in_format("hides")),
            Effect::Changes => return altered(&in_format("changes")),
            Effect::Keeps(color) => color.unwrap_or(font.color),
        };
        if !contrasts(ink, *fill) {
            return invisible("is written in the color of its background");
        }
        if self.hides_zeros && value.whole_number() == Some(0) {
            return invisible("is 0, and the sheet hides zeros");
        }
        let is_named = |name: &&str| {
            font.name.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        if PICTURE_FONTS.iter().any(is_named) {
            return altered(&format!("is in the font {}, which draws other signs", font.name));
        }
        if alignment.horizontal.as_deref() == Some("fill") {
            return altered("is repeated to fill the cell");
        }
        if font.points() < SMALLEST_FONT {
            return altered("is too small to read");
        }
        (!self.has_room(cell, value, style))
            .then(|| Illegible::Altered("has no room to be read".into()))
    }

    fn has_room(&self, cell: Address, value: ValueRef<'_>, style: &Style) -> bool {
        let (row, column) = (self.rows.get(cell.row), self.columns.get(cell.column.into()));
        let indent = f32::from(style.alignment.indent) * INDENT_STEP;
        let width = column.size.unwrap_or(USUAL_WIDTH) - indent;
        // Text is cut off, or runs on into the next cell. A number that doesn't fit turns into `###`.
        let letters = if let ValueRef::Number(_) = value { value.text().len() } else { 1 };
        let points = if style.alignment.shrinks { SMALLEST_FONT } else { style.font.points() };
        let fits = width >= letters as f32 * points * DIGIT_WIDTH
            && row.size.unwrap_or(USUAL_HEIGHT) >= style.font.points() * CAPITAL_HEIGHT;
        fits || row.is_unseen()
            || column.is_unseen()
            || self.merges.iter().any(|merge| merge.first == cell)
    }
}
