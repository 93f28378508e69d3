//! The formats of our sheets, made once for a game.

use rust_xlsxwriter::{ChartLine, Format, FormatAlign, FormatBorder};
use unicode_width::UnicodeWidthStr;

use crate::model::address::{Address, Area};
use crate::model::color::Color;
use crate::model::layout::{Layout, Tile};

pub(crate) const INK: Color = Color(0x1F2937);
pub(crate) const MUTED: Color = Color(0x6B7280);
pub(crate) const ACCENT: Color = Color(0x1D4ED8);
pub(crate) const GRID: Color = Color(0xE5E7EB);
pub(super) const KEY_MOMENT: Color = Color(0xF59E0B);
pub(super) const END: Color = Color(0xB91C1C);
const PALE: Color = Color(0xE8EEFC);
pub(super) const FAINT: Color = Color(0xB6BCC6);
/// Of a cell to type in.
pub(super) const ENTRY_FILL: Color = Color(0xFFF7D6);

/// Where it is missing, its usual stand-in has letters of the same widths.
pub(super) const FONT: &str = "Arial";

pub(crate) fn xlsx_color(color: Color) -> rust_xlsxwriter::Color {
    rust_xlsxwriter::Color::RGB(color.0)
}

pub(crate) fn gridline() -> ChartLine {
    ChartLine::new().set_color(xlsx_color(GRID)).clone()
}

pub(crate) fn text(size: u32, color: Color) -> Format {
    Format::new()
        .set_font_name(FONT)
        .set_font_size(size)
        .set_font_color(xlsx_color(color))
        .set_align(FormatAlign::VerticalCenter)
}

pub(super) fn paragraph(size: u32, color: Color) -> Format {
    text(size, color).set_align(FormatAlign::Top).set_text_wrap()
}

/// A link that looks like a button.
pub(super) fn link_button(size: u32, color: Color) -> Format {
    let format =
        text(size, color).set_align(FormatAlign::Center).set_background_color(xlsx_color(PALE));
    format.set_border(FormatBorder::Medium).set_border_color(xlsx_color(Color::WHITE))
}

/// A symbol of up to that many `letters`, in the middle of a square cell of `size` pixels.
pub(super) fn symbol(size: u32, letters: usize) -> Format {
    // A wide letter takes about as many pixels as its font has points.
    let points = (size / 2).min(size.saturating_sub(2) / letters.max(1) as u32).max(1);
    let format = Format::new().set_font_name(FONT).set_font_size(points);
    format.set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter)
}

/// `base` with a tile's colors and border.
pub(super) fn colored(base: Format, tile: &Tile) -> Format {
    let mut format = base;
    if let Some(fill) = tile.fill {
        format = format.set_background_color(xlsx_color(fill));
    }
    if !tile.symbol.is_empty() {
        format = format.set_font_color(xlsx_color(tile.ink_color()));
    }
    match tile.outline {
        Some(color) => format.set_border(FormatBorder::Thin).set_border_color(xlsx_color(color)),
        None if tile.is_blank() => format,
        None => format.set_border(FormatBorder::Thin),
    }
}

pub(super) fn tile_format(tile: &Tile, size: u32) -> Format {
    colored(
        if tile.symbol.is_empty() { Format::new() } else { symbol(size, tile.symbol.width()) },
        tile,
    )
}

/// A tile on a small board, where a border would hide its color.
pub(super) fn small_tile_format(tile: &Tile, size: u32) -> Format {
    let format = tile_format(tile, size);
    if tile.is_blank() {
        Format::new()
    } else {
        format.set_border(FormatBorder::Thin).set_border_color(xlsx_color(Color::WHITE))
    }
}

/// `format` with a border on each of the `sides`: left, right, top and bottom.
pub(super) fn with_sides(
    mut format: Format,
    sides: [bool; 4],
    line: FormatBorder,
    color: Color,
) -> Format {
    let ([left, right, top, bottom], color) = (sides, xlsx_color(color));
    if left {
        format = format.set_border_left(line).set_border_left_color(color);
    }
    if right {
        format = format.set_border_right(line).set_border_right_color(color);
    }
    if top {
        format = format.set_border_top(line).set_border_top_color(color);
    }
    if bottom {
        format = format.set_border_bottom(line).set_border_bottom_color(color);
    }
    format
}

/// The sides of a cell that lie on its grid's border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edges {
    /// Left, right, top and bottom.
    sides: [bool; 4],
    of_board: bool,
}

impl Edges {
    pub(super) fn of(layout: &Layout, grid: Area, cell: Address) -> Self {
        let of_board = grid == layout.board();
        let top = cell.row == grid.first.row && !(of_board && layout.sheet.open_top);
        let sides = [
            cell.column == grid.first.column,
            cell.column == grid.last.column,
            top,
            cell.row == grid.last.row,
        ];
        if sides == [false; 4] { Self::default() } else { Self { sides, of_board } }
    }

    /// The edges of each of a frame's cells.
    pub(super) fn all(layout: &Layout) -> impl Iterator<Item = Self> {
        let grids = layout.sheet.grids.iter();
        grids.flat_map(move |grid| {
            grid.area.cells().map(move |cell| Self::of(layout, grid.area, cell))
        })
    }

    pub(super) fn apply(self, format: Format) -> Format {
        let (line, color) =
            if self.of_board { (FormatBorder::Medium, INK) } else { (FormatBorder::Thin, FAINT) };
        with_sides(format, self.sides, line, color)
    }

    /// The same for a small board.
    pub(super) fn apply_thin(self, format: Format) -> Format {
        with_sides(format, self.sides, FormatBorder::Thin, MUTED)
    }
}

/// Where one of a frame's cells is drawn, and with which borders.
struct CellPlace {
    address: Address,
    /// The cell's position in a frame's list of cells.
    index: usize,
    /// The position of its borders in [`Styles::tiles`].
    edges: usize,
}

pub(crate) struct Styles {
    /// For each distinct [`Edges`], each tile's format; `None` where there is nothing to draw.
    tiles: Vec<Vec<Option<Format>>>,
    /// Every cell of a frame, column by column.
    places: Vec<CellPlace>,
    pub label: Format,
    pub strong: Format,
    pub link: Format,
    pub idle_link: Format,
    pub button: Format,
    pub caption: Format,
    pub note: Format,
}

impl Styles {
    pub(super) fn new(layout: &Layout, font_size: u32) -> Self {
        let mut kinds: Vec<Edges> = Vec::new();
        let kind_of = |edges| {
            kinds.iter().position(|&kind| kind == edges).unwrap_or_else(|| {
                kinds.push(edges);
                kinds.len() - 1
            })
        };
        let cells = layout.addresses().zip(Edges::all(layout).map(kind_of)).enumerate();
        let mut places: Vec<CellPlace> =
            cells.map(|(index, (address, edges))| CellPlace { address, index, edges }).collect();
        places.sort_by_key(|place| (place.address.column, place.address.row));
        let formats = |edges: Edges| {
            let formats = layout
                .tiles
                .iter()
                .map(|tile| edges.apply(tile_format(tile, layout.sheet.cell_size())));
            formats.map(|format| (format != Format::new()).then_some(format)).collect()
        };
        Self {
            tiles: kinds.into_iter().map(formats).collect(),
            places,
            label: text(font_size, MUTED),
            strong: text(font_size, INK).set_bold().set_align(FormatAlign::Left).set_shrink(),
            link: link_button(font_size, ACCENT),
            idle_link: link_button(font_size, FAINT),
            button: link_button(font_size, INK).set_bold().set_border_color(xlsx_color(MUTED)),
            caption: paragraph(font_size, INK),
            note: paragraph(font_size, MUTED).set_italic(),
        }
    }

    /// The runs of equal cells down each column of `tiles` that have something to draw, with their
    /// tile and format. The library hashes a format on every call, so a call for each cell is slow.
    pub(super) fn runs<'a>(
        &'a self,
        tiles: &'a [u8],
    ) -> impl Iterator<Item = (Area, usize, &'a Format)> {
        let continues = |above: &CellPlace, place: &CellPlace| {
            (above.address.offset(1, 0), above.edges, tiles[above.index])
                == (place.address, place.edges, tiles[place.index])
        };
        self.places.chunk_by(continues).filter_map(|run| {
            let tile = usize::from(tiles[run[0].index]);
            let format = self.tiles[run[0].edges][tile].as_ref()?;
            Some((Area::sized(run[0].address, run.len(), 1), tile, format))
        })
    }
}
