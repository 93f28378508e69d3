//! A game's sheet and legend, as data.

mod builder;
mod check;
pub(crate) mod text;
mod tile;

use serde::{Deserialize, Serialize};

use super::address::{Address, Area};
use super::flaw::Flaw;
use super::frame::Frame;
use super::value::{Look, ValueRef};

pub use tile::Tile;

/// What a game's frames are made of: the board's size, its tiles, its figures and its side panels.
///
/// A board has up to 80 cells each way, and a game up to 80 tiles and 12 figures. Tiles with
/// different codes must differ in fill or symbol.
///
/// Workbooks refer to tiles by position, so add new tiles at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub(crate) tiles: Vec<Tile>,
    pub(crate) sheet: SheetLayout,
    /// If the game has two views, the one that is not in use. A file stores only the one that it uses.
    #[serde(skip)]
    pub(crate) other_view: Option<Box<(View, SheetLayout)>>,
    /// The tall views that earlier releases of the game had.
    #[serde(skip)]
    pub(crate) former_views: Vec<SheetLayout>,
}

/// One of a game's two arrangements of the same parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Standard,
    Tall,
}

/// The board or a side panel in one frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Grid<'a> {
    /// `Board`, or the side panel's title.
    pub title: &'a str,
    /// Where it is on a sheet, and so its size.
    pub area: Area,
    /// Indexes into the layout's tiles, row by row.
    pub cells: &'a [u8],
}

/// Where things are on a frame sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SheetLayout {
    /// The board, then any side panels, whose titles stand in the row above them.
    pub grids: Vec<Part>,
    pub figures: Vec<Figure>,
    pub buttons: Vec<Part>,
    /// The top left of the four columns for the frame's number, links and caption.
    pub panel: Address,
    /// In pixels.
    pub cell_width: u32,
    pub cell_height: u32,
    /// Whether the board's border leaves out the top, as a well's does.
    pub open_top: bool,
    /// Whether printed rows have spaces between their cells.
    pub spaced: bool,
}

/// A titled area of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub title: String,
    pub area: Area,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Figure {
    pub label: String,
    pub label_at: Address,
    pub value_at: Address,
}

impl Part {
    pub(crate) fn new(title: &str, area: Area) -> Self {
        Self { title: title.into(), area }
    }

    pub(crate) fn title_at(&self) -> Address {
        Address::new(self.area.first.row.saturating_sub(1), self.area.first.column)
    }
}

impl Figure {
    /// The figure's name in scripts and JSON.
    pub(crate) fn key(&self) -> String {
        figure_key(&self.label)
    }
}

fn figure_key(label: &str) -> String {
    label.to_lowercase().replace(' ', "-")
}

impl SheetLayout {
    /// The shorter side of a cell, in pixels.
    pub(crate) fn cell_size(&self) -> u32 {
        self.cell_width.min(self.cell_height)
    }

    /// Every area that the game itself draws in.
    pub(crate) fn areas(&self) -> impl Iterator<Item = Area> {
        let parts = self.grids.iter().chain(&self.buttons).map(|part| part.area);
        let titles = self.grids.iter().skip(1).map(Part::title_at);
        let figures = self.figures.iter().flat_map(|figure| [figure.label_at, figure.value_at]);
        parts.chain(titles.chain(figures).map(Area::from))
    }
}

impl Layout {
    /// The board and then each side panel, with its share of the cells of `frame`.
    pub fn grids<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = Grid<'a>> {
        let grids = self.split(&frame.cells);
        grids.map(|(part, cells)| Grid { title: &part.title, area: part.area, cells })
    }

    /// Each figure's label, with its value in `frame`.
    pub fn figures<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = (&'a str, i64)> {
        self.sheet.figures.iter().map(|figure| &*figure.label).zip(frame.figures.iter().copied())
    }

    /// Each figure's name in scripts and JSON: its label in lower case, with `-` for a space.
    pub fn figure_names(&self) -> impl Iterator<Item = String> {
        self.sheet.figures.iter().map(Figure::key)
    }

    /// The value in `frame` of the figure called `name`, in any letter case.
    pub fn figure_value(&self, frame: &Frame, name: &str) -> Option<i64> {
        frame.figures.get(self.figure_index(name)?).copied()
    }

    pub(crate) fn figure_index(&self, name: &str) -> Option<usize> {
        let key = figure_key(name);
        self.sheet.figures.iter().position(|figure| figure.key() == key)
    }

    /// The view that this is in, if the game has two.
    pub(crate) fn view(&self) -> Option<View> {
        self.other_view.as_ref().map(|other| match other.0 {
            View::Standard => View::Tall,
            View::Tall => View::Standard,
        })
    }

    /// This layout in `view`, if the game has two.
    pub(crate) fn in_view(&self, view: View) -> Self {
        let mut layout = self.clone();
        if let Some(own) = self.view().filter(|&own| own != view)
            && let Some(other) = &mut layout.other_view
        {
            other.0 = own;
            std::mem::swap(&mut other.1, &mut layout.sheet);
        }
        layout
    }

    /// A layout from a file, with the other view that the game's rules have. Any arrangement but
    /// their tall one counts as standard.
    pub(crate) fn with_views_of(mut self, of_rules: &Self) -> Self {
        if of_rules.view().is_some() && self.view().is_none() && of_rules.has_shape_of(&self) {
            let tall = of_rules.in_view(View::Tall);
            self.other_view = if self.sheet == tall.sheet || tall.former_views.contains(&self.sheet)
            {
                tall.other_view
            } else {
                Some(Box::new((View::Tall, tall.sheet)))
            };
        }
        self
    }

    /// This layout of the rules, in the arrangement of a `stored` one if that is a former view.
    pub(crate) fn arranged_as(mut self, stored: &Self) -> Self {
        if self.former_views.contains(&stored.sheet) {
            self.sheet.clone_from(&stored.sheet);
        }
        self
    }

    /// For a frame that was read from a sheet: what its cells hold that a frame can't, such as a
    /// fill that is no tile. Such a cell is [`Frame::NO_TILE`] among the frame's cells.
    pub fn remarks(&self, frame: &Frame) -> Vec<String> {
        let remark = |flaw: &Flaw| match flaw {
            Flaw::Cell(index, ..) => {
                let cell = self.addresses().nth(*index).unwrap_or_default();
                format!("{cell} has {}", self.look(frame, *index).describe())
            }
            Flaw::Figure(index, value) => {
                format!("{} has {}", self.sheet.figures[*index].value_at, value.describe())
            }
            Flaw::Obstruction(obstruction) => obstruction.to_string(),
        };
        frame.flaws.iter().map(remark).collect()
    }

    /// The fill and value of one of a frame's cells, by its index.
    pub(crate) fn look(&self, frame: &Frame, index: usize) -> Look {
        if let Some(tile) = self.tiles.get(usize::from(frame.cells[index])) {
            return Look {
                fill: tile.fill.into(),
                value: ValueRef::of_text(&tile.symbol).to_value(),
            };
        }
        let look = frame.flaws.iter().find_map(|flaw| match flaw {
            Flaw::Cell(at, fill, value) if *at == index => {
                Some(Look { fill: *fill, value: value.clone() })
            }
            _ => None,
        });
        look.unwrap_or_default()
    }

    /// The kinds of cell, which a frame's cells are indexes into.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Where the board is on a sheet, and so its size.
    pub fn board(&self) -> Area {
        self.sheet.grids[0].area
    }

    /// Where the board is, and then each side panel.
    pub(crate) fn areas(&self) -> impl Iterator<Item = Area> {
        self.sheet.grids.iter().map(|grid| grid.area)
    }

    /// Whether a side panel is to the left of the board. Pictures and the terminal then keep the
    /// sheet's arrangement, where they would else pack the panels to the board's right.
    pub(crate) fn has_panel_on_left(&self) -> bool {
        self.areas().any(|area| area.last.column < self.board().first.column)
    }

    /// The side panel that goes on from the top of the board, by its place among the grids.
    pub(crate) fn panel_on_top(&self) -> Option<usize> {
        let board = self.board();
        self.areas().position(|area| {
            area.first.offset(area.rows(), 0) == board.first && area.columns() == board.columns()
        })
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.sheet.grids.iter().map(|grid| grid.area.cell_count() as usize).sum()
    }

    /// The address of each of a frame's cells.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        self.sheet.grids.iter().flat_map(|grid| grid.area.cells())
    }

    /// Each grid with its share of a frame's `cells`.
    pub(crate) fn split<'a>(
        &'a self,
        mut cells: &'a [u8],
    ) -> impl Iterator<Item = (&'a Part, &'a [u8])> {
        self.sheet.grids.iter().map(move |grid| {
            let (own, rest) = cells.split_at(cells.len().min(grid.area.cell_count() as usize));
            cells = rest;
            (grid, own)
        })
    }

    /// The tiles without those that only decorate an earlier one.
    pub(crate) fn distinct_tiles(&self) -> impl Iterator<Item = &Tile> {
        let is_first =
            |index: usize| self.tiles[..index].iter().all(|t| t.code != self.tiles[index].code);
        self.tiles
            .iter()
            .enumerate()
            .filter(move |&(index, _)| is_first(index))
            .map(|(_, tile)| tile)
    }

    /// `score 10, level 1`.
    pub(crate) fn figures_text(&self, values: &[i64]) -> String {
        let labelled = self.sheet.figures.iter().zip(values);
        let parts =
            labelled.map(|(figure, value)| format!("{} {value}", figure.label.to_lowercase()));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// Whether frames of the two layouts can be compared cell for cell.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        let sizes = |layout: &Self| -> Vec<_> {
            layout.sheet.grids.iter().map(|grid| (grid.area.rows(), grid.area.columns())).collect()
        };
        let keys =
            |layout: &Self| -> Vec<_> { layout.sheet.figures.iter().map(Figure::key).collect() };
        sizes(self) == sizes(other) && keys(self) == keys(other)
    }
}
