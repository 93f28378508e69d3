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
const EXACT_COLORS: usize = 4_800;

#[derive(Default)]
pub(super) struct ReportPalette {
    exact: HashSet<Color>,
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

    fn nearest(&mut self, color: Color) -> Color {
        if self.exact.len() < EXACT_COLORS {
            self.exact.insert(color);
        }
        if self.exact.contains(&color) { color } else { Color(color.0 & 0xE0E0E0 | 0x101010) }
    }
}
