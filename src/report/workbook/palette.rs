//! What the drawn sheets share: where each difference is, and no more formats than Excel allows.

use std::collections::{HashMap, HashSet};

use rust_xlsxwriter::{Format, FormatBorder, FormatPattern};

use crate::formats::workbook::write::{GRID, INK, text_format, xlsx_color};
use crate::model::address::Address;
use crate::model::color::{Color, Fill};

/// For a difference, by its place in the verdict: the sheet and the cell where it is drawn.
pub(super) type Places = HashMap<usize, (String, Address)>;

pub(super) const MARK: Color = Color(0xDC2626);

/// Excel allows 65,490 formats. A color comes in up to 12: marked or not, bold or not, and in three
/// alignments. Past this many, colors are rounded to one of 512.
const EXACT_COLORS: usize = 4_400;
/// How many formats may have a number format as well.
const NUMBER_FORMATS: usize = 5_000;

#[derive(Default)]
pub(super) struct ReportPalette {
    exact: HashSet<Color>,
    with_numbers: HashSet<Format>,
}

impl ReportPalette {
    /// A cell with this fill and text that reads on it, in a red frame if it `is_marked`.
    pub(super) fn cell(&mut self, fill: Fill, is_marked: bool) -> Format {
        let format = match fill {
            Fill::None => text_format(10, INK),
            Fill::Solid(color) => {
                let color = self.nearest(color);
                text_format(10, color.contrast()).set_background_color(xlsx_color(color))
            }
            Fill::Pattern(_) => text_format(10, INK).set_pattern(FormatPattern::LightUp),
        };
        let (line, color) =
            if is_marked { (FormatBorder::Medium, MARK) } else { (FormatBorder::Thin, GRID) };
        format.set_border(line).set_border_color(xlsx_color(color))
    }

    /// There is none once there are too many.
    pub(super) fn with_number_format(&mut self, format: &Format, code: &str) -> Option<Format> {
        let format = format.clone().set_num_format(code);
        if self.with_numbers.len() < NUMBER_FORMATS {
            self.with_numbers.insert(format.clone());
        }
        self.with_numbers.contains(&format).then_some(format)
    }

    fn nearest(&mut self, color: Color) -> Color {
        if self.exact.len() < EXACT_COLORS {
            self.exact.insert(color);
        }
        if self.exact.contains(&color) { color } else { Color(color.0 & 0xE0E0E0 | 0x101010) }
    }
}
