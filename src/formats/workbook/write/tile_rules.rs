//! The conditional formats that color a board whose cells are formulas.

use rust_xlsxwriter::{ConditionalFormatFormula, Format};

use super::canvas::Canvas;
use super::styles::{self, xlsx_color};
use crate::model::address::Address;
use crate::model::color::Color;
use crate::model::error::Result;
use crate::model::layout::Layout;

/// Gives each cell the look of the tile, by its index, for which `condition` holds. A filled tile
/// that has no symbol may still hold a text, whose color `ink_on` gives for the fill.
pub(super) fn color_tiles(
    canvas: &mut Canvas,
    layout: &Layout,
    condition: impl Fn(Address, usize) -> String,
    ink_on: impl Fn(Color) -> Color,
) -> Result<()> {
    for area in layout.areas() {
        for (index, tile) in layout.tiles.iter().enumerate() {
            let mut format = styles::colored(Format::new(), tile);
            if let Some(fill) = tile.fill.filter(|_| tile.symbol.is_empty()) {
                format = format.set_font_color(xlsx_color(ink_on(fill)));
            }
            if format != Format::new() {
                let rule = ConditionalFormatFormula::new().set_rule(&*condition(area.first, index));
                canvas.conditional_format(area, &rule.set_format(format))?;
            }
        }
    }
    Ok(())
}
