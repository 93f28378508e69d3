//! Text that is too long for its cell, and runs on over the empty cells beside it.

use unicode_width::UnicodeWidthChar;

use super::cells::{Cell, Sheet};
use super::legibility::INDENT_STEP;
use super::number_format::{Effect, effect};
use super::outline::{USUAL_WIDTH, fonts_of};
use super::style::Font;
use crate::model::address::{Address, Area, LAST_COLUMN};
use crate::model::value::ValueRef;

/// Text that reaches no further than this many points into a cell only grazes it.
const GRAZE: f32 = 2.0;

/// About how wide a letter is in the usual fonts, as a share of the font's size.
fn letter_width(letter: char) -> f32 {
    match letter {
        _ if " !'(),-./:;I[]fijlrt|".contains(letter) => 0.28,
        _ if "%@MWmw".contains(letter) => 0.8,
        _ if letter.is_ascii_uppercase() => 0.6,
        // The blocks and shapes that one would draw with.
        '\u{2500}'..='\u{25ff}' => 0.7,
        _ => 0.5 * letter.width().unwrap_or(0) as f32,
    }
}

impl Sheet {
    /// The cells that the text of `cell` takes, if those are more than its own.
    pub(crate) fn overflow(&self, cell: Cell<'_>) -> Option<Area> {
        let Cell { address, value: ValueRef::Text(text), style, .. } = cell else { return None };
        let alignment = &style.alignment;
        let is_upright = matches!(alignment.rotation, 90 | 180 | 255);
        if alignment.wraps || alignment.shrinks || is_upright {
            return None;
        }
        let points = fonts_of(cell.lettering, &style.font).map(Font::points).reduce(f32::max);
        let width = text.trim_end().chars().map(letter_width).sum::<f32>()
            * points.unwrap_or(style.font.points());
        let excess =
            width + f32::from(alignment.indent) * INDENT_STEP - self.width_of(address.column);
        let (to_left, to_right) = match alignment.horizontal.as_deref() {
            _ if excess <= GRAZE => return None,
            None | Some("left") => (0.0, excess),
            Some("right") => (excess, 0.0),
            Some("center" | "centerContinuous") => (excess / 2.0, excess / 2.0),
            _ => return None,
        };
        let is_unseen = self.outline.columns.get(address.column.into()).is_unseen()
            || effect(&style.number_format, cell.value) == Effect::Hides;
        if is_unseen || self.is_merged(address) {
            return None;
        }
        let first = self.reach(address, (0..address.column).rev(), to_left);
        let last = self.reach(address, address.column + 1..=LAST_COLUMN, to_right);
        (first != last).then_some(Area::new(first, last))
    }

    /// The last of `columns` that a text in `from` gets into, if it has `excess` points to spare.
    fn reach(&self, from: Address, columns: impl Iterator<Item = u16>, mut excess: f32) -> Address {
        let mut reached = from;
        for column in columns {
            let next = self.cell(Address::new(from.row, column));

            if excess <= GRAZE || !next.is_empty() || self.is_merged(next.address) {
                break;
            }
            (reached, excess) = (next.address, excess - self.width_of(column));
        }
        reached
    }

    fn width_of(&self, column: u16) -> f32 {
        let column = self.outline.columns.get(column.into());
        if column.hidden { 0.0 } else { column.size.unwrap_or(USUAL_WIDTH) }
    }

    fn is_merged(&self, cell: Address) -> bool {
        self.outline.merges.iter().any(|merge| merge.contains(cell))
    }
}
