//! The two sides of one frame.

use std::ops::Range;
use std::sync::Arc;

use crate::model::address::{Address, Area};
use crate::model::appearance::Appearance;
use crate::model::content::Content;
use crate::model::difference::{Difference, DifferenceKind, Sides};

use crate::model::flaw::Obstruction;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::value::Value;
use crate::sheet::compare::Ignore;

/// The layouts of the two sides of a comparison. They must have the same shape.
#[derive(Debug)]
pub(crate) struct Layouts {
    pub own: [Layout; 2],
    /// Both in one style, so that a palette or letters make no difference.
    pub restyled: [Layout; 2],
    /// Whether equal tile numbers stand for equal looks.
    have_same_tiles: bool,
    /// The indexes of the figures that are not compared.
    ignored_figures: Vec<usize>,
}

impl Layouts {
    /// Each layout comes with the appearance that it is in.
    pub(crate) fn new(sides: [(&Layout, Appearance); 2], ignored: &[Ignore]) -> Arc<Self> {
        let restyle = |(layout, own): (&Layout, Appearance), other: Appearance| {
            let palette = other.palette.filter(|&palette| palette != own.palette());
            let lacking = Appearance { palette, letters: other.letters, ..Appearance::default() };
            lacking.apply(layout).unwrap_or_else(|_| layout.clone())
        };
        let [left, right] = sides;
        let restyled = [restyle(left, right.1), restyle(right, left.1)];
        let [left, right] = restyled.each_ref().map(|layout| {
            layout.tiles.iter().map(|tile| (tile.fill, &tile.symbol, tile.ink_color()))
        });
        let have_same_tiles = left.eq(right);
        let own = sides.map(|(layout, _)| layout.clone());
        let ignored_figures =
            ignored.iter().filter_map(|Ignore(name)| own[1].figure_index(name)).collect();
        Arc::new(Self { own, restyled, have_same_tiles, ignored_figures })
    }

    /// A quick way to pass most frames.
    pub(super) fn are_copies(&self, left: &Frame, right: &Frame) -> bool {
        self.have_same_tiles
            && left.flaws.is_empty()
            && right.flaws.is_empty()
            && (&left.cells, &left.figures) == (&right.cells, &right.figures)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FramePair {
    /// Such as `Frame 7`.
    pub title: String,
    pub layouts: Arc<Layouts>,
    pub frames: [Frame; 2],
}

/// The board or a side panel.
pub(crate) struct GridCells {
    pub title: String,
    pub area: Area,
    /// Into a frame's cells.
    pub indexes: Range<usize>,
}

impl FramePair {
    pub(crate) fn number(&self) -> u32 {
        self.frames[1].number
    }

    fn content(&self, side: usize, index: usize) -> Content {
        let (frame, layout) = (&self.frames[side], &self.layouts.own[side]);
        let tile = layout.tiles.get(usize::from(frame.cells[index]));
        Content::of_tile(tile.map(|tile| tile.code.clone()), layout.look(frame, index))
    }

    /// Tiles are compared as they look, since two games may give one code to different tiles.
    pub(crate) fn differs_at(&self, index: usize) -> bool {
        let ([left, right], [of_left, of_right]) = (&self.frames, &self.layouts.restyled);
        match (
            of_left.tiles.get(usize::from(left.cells[index])),
            of_right.tiles.get(usize::from(right.cells[index])),
        ) {
            (Some(left), Some(right)) => !left.is_like(right),
            _ => !of_left.look(left, index).looks_like(&of_right.look(right, index)),
        }
    }

    /// Words for the color of each side's symbol, if the two have one symbol in two colors.
    fn inks_that_differ(&self, index: usize) -> [String; 2] {
        let tile = |side: usize| {
            self.layouts.own[side].tiles.get(usize::from(self.frames[side].cells[index]))
        };
        match tile(0).zip(tile(1)) {
            Some((left, right)) if left.looks_like(right.fill.into(), &right.symbol) => {
                [left, right].map(|tile| format!(" written in {}", tile.ink_color()))
            }
            _ => Default::default(),
        }
    }

    /// The difference in the `cell` with this index.
    pub(super) fn cell_difference(&self, index: usize, cell: Address, sides: Sides) -> Difference {
        let (title, [left_side, right_side]) = (&self.title, sides.names());
        let (left, right) = (self.content(0, index), self.content(1, index));
        let [left_ink, right_ink] = self.inks_that_differ(index);
        let message = format!(
            "{title}, {cell}: {left_side} {left}{left_ink}; {right_side} {right}{right_ink}"
        );
        let difference = Difference::new(DifferenceKind::Cell, message).in_frame(self.number());
        difference.at(cell).between(sides, [left, right])
    }

    pub(crate) fn figure_differs(&self, index: usize) -> bool {
        let [left, right] = self.frames.each_ref().map(|frame| frame.figure_as_stored(index));
        !left.looks_like(&right) && !self.layouts.ignored_figures.contains(&index)
    }

    pub(super) fn figure_difference(&self, index: usize, sides: Sides) -> Difference {
        let (figure, [left_side, right_side]) =
            (&self.layouts.own[1].sheet.figures[index], sides.names());
        let values = self.frames.each_ref().map(|frame| frame.figure_as_stored(index));
        let ([left, right], cell, key) =
            (values.each_ref().map(Value::describe), figure.value_at, figure.key());
        let message =
            format!("{}, {cell} ({key}): {left_side} {left}; {right_side} {right}", self.title);
        let difference = Difference::new(DifferenceKind::Figure, message).in_frame(self.number());
        difference
            .at(cell)
            .between(sides, values.map(Content::from))
            .about(format!("the figure `{key}`"))
    }

    /// An obstruction that both sides have counts only if nothing tells what it shows.
    pub(super) fn obstructions(&self, sides: Sides) -> impl Iterator<Item = Difference> {
        sides.names().into_iter().enumerate().flat_map(move |(side, name)| {
            let counts = move |obstruction: &&Obstruction| {
                obstruction.is_opaque
                    || self.frames[1 - side].obstructions().all(|other| other != *obstruction)
            };
            self.frames[side].obstructions().filter(counts).map(move |obstruction| {
                let doubt =
                    if obstruction.is_opaque { ", which may hide what the cells hold" } else { "" };
                let message = format!("{}: {obstruction} ({name}){doubt}", self.title);
                let mut difference = Difference::new(DifferenceKind::Overlay, message);
                difference.cells = obstruction.area;
                difference.in_frame(self.number())
            })
        })
    }

    /// The board, and then each side panel.
    pub(crate) fn grids(&self) -> impl Iterator<Item = GridCells> {
        self.layouts.own[1].sheet.grids.iter().scan(0, |next, grid| {
            let indexes = *next..*next + grid.area.cell_count() as usize;
            *next = indexes.end;
            Some(GridCells { title: grid.title.to_lowercase(), area: grid.area, indexes })
        })
    }

    pub(crate) fn differs_in(&self, grid: &GridCells) -> bool {
        grid.indexes.clone().any(|index| self.differs_at(index))
    }
}
