//! What a sheet says beside its cells: its rows and columns, and what lies over cells.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::lines::Lines;
use super::stored::Stored;
use super::style::{Font, StyleChange};
use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW};

/// The size in points of a column and of a row whose size the file doesn't give.
pub(crate) const USUAL_WIDTH: f32 = 48.0;
pub(crate) const USUAL_HEIGHT: f32 = 15.0;

/// A column's width is given in digits of the usual font, which are 7 pixels wide.
pub(super) const POINTS_PER_DIGIT: f32 = 5.25;

/// A place on a sheet: a cell, and the points to the right of and below its top left corner.
pub(crate) type Corner = (Address, [f32; 2]);

/// Where something floats over the cells.
#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    pub area: Area,
    /// The top left and the bottom right.
    pub corners: [Corner; 2],
    /// Its width and height in points.
    pub size: [f32; 2],
    /// A higher one is in front.
    pub layer: usize,
}

/// The pieces of a cell's text, in order.
pub(crate) type Lettering = Arc<[Piece]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub bytes: usize,
    pub is_blank: bool,
    /// Without one, it has the cell's.
    pub font: Option<Font>,
}

impl Piece {
    pub(super) fn of(text: &str, font: Option<Font>) -> Self {
        Self { bytes: text.len(), is_blank: text.trim().is_empty(), font }
    }
}

/// The fonts of the pieces that are not blank, in a cell that has the font `own`.
pub(super) fn fonts_of<'a>(
    lettering: Option<&'a Lettering>,
    own: &'a Font,
) -> impl Iterator<Item = &'a Font> {
    let pieces = lettering.into_iter().flat_map(|pieces| pieces.iter());
    pieces.filter(|piece| !piece.is_blank).map(move |piece| piece.font.as_ref().unwrap_or(own))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub rows: Lines,
    pub columns: Lines,
    pub merges: Vec<Area>,
    /// One for each rule, the rule that wins first.
    pub conditional_formats: Vec<ConditionalFormat>,
    pub validations: Vec<Validation>,
    pub pictures: Vec<Drawing>,
    pub tables: Vec<Table>,
    /// The cells whose letters have fonts of their own.
    pub lettering: BTreeMap<Address, Lettering>,
    /// Whether column A is at the right.
    pub right_to_left: bool,
    /// Whether a cell that holds 0 shows nothing.
    pub hides_zeros: bool,
    /// Whether cells show their formulas in place of the results.
    pub shows_formulas: bool,
}

/// One rule of a conditional format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ConditionalFormat {
    pub areas: Vec<Area>,
    /// As .xlsx names it: `cellIs`, `expression`, `colorScale` and so on.
    pub kind: String,
    /// `equal`, `between` and so on, or empty.
    pub operator: String,
    /// As they read in the top left cell of the areas.
    pub formulas: Vec<String>,
    /// The rest of the rule in words, such as the steps of a color scale.
    pub details: String,
    pub format: StyleChange,
    /// Whether it keeps later rules off the cells where it holds.
    pub stops: bool,
    /// What has no known meaning in its format.
    pub stored: Option<Stored>,
}

impl ConditionalFormat {
    /// The top left of the rectangle around its areas.
    pub(crate) fn first_cell(&self) -> Address {
        let corners = self.areas.iter().map(|area| area.first);
        corners
            .reduce(|a, b| Address::new(a.row.min(b.row), a.column.min(b.column)))
            .unwrap_or_default()
    }
}

impl fmt::Display for ConditionalFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_words(f, [&self.kind, &self.operator, &self.formulas.join(" and "), &self.details])?;
        if self.format != StyleChange::default() {
            write!(f, ": {}", self.format)?;
        }
        f.write_str(if self.stops { ", and no later rule" } else { "" })
    }
}

/// What may be typed into some cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Validation {
    pub areas: Vec<Area>,
    /// As .xlsx names it: `whole`, `list`, `custom` and so on.
    pub kind: String,
    /// `between`, `lessThan` and so on. Empty for a list or a custom formula.
    pub operator: String,
    pub formulas: Vec<String>,
    /// The rest in words, such as its prompt.
    pub details: String,
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_words(f, [&self.kind, &self.operator, &self.formulas.join(" and "), &self.details])
    }
}

fn write_words<const N: usize>(f: &mut fmt::Formatter<'_>, words: [&String; N]) -> fmt::Result {
    let words: Vec<&str> = words.iter().map(|word| word.as_str()).collect();
    f.write_str(&words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// Something that is drawn over or behind cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    /// The cells that it covers, wholly or in part.
    pub area: Area,
    /// Such as `picture`, `chart` or `sparkline`.
    pub kind: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub area: Area,
    pub name: String,
    /// The name of the style that colors it, if one does.
    pub style: Option<String>,
}

/// Something that can make cells look other than as they are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Overlay {
    pub area: Area,
    kind: &'static str,
}

impl fmt::Display for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.area, self.kind)
    }
}

impl Outline {
    /// The style of a cell that is not stored. A row's style hides the column's, even if it has no fill.
    pub(super) fn style_at(&self, cell: Address) -> Option<u32> {
        self.rows.get(cell.row).style.or_else(|| self.columns.get(cell.column.into()).style)
    }

    /// The same place, from the corner of the cell that it is in.
    fn settled(&self, (cell, [x, y]): Corner, inset: f32) -> Corner {
        let reach = |lines: &Lines, first: u32, distance: f32, usual_size, last| {
            if distance < 0.0 {
                (first.saturating_sub(1), 0.0)
            } else {
                lines.reach(first, distance, usual_size, last)
            }
        };
        let (column, x) =
            reach(&self.columns, cell.column.into(), x + inset, USUAL_WIDTH, LAST_COLUMN.into());
        let (row, y) = reach(&self.rows, cell.row, y + inset, USUAL_HEIGHT, LAST_ROW);
        (Address::new(row, column as u16), [x - inset, y - inset])
    }

    /// The cells that a rectangle covers. A cell that it only grazes, by a point, is not among them.
    pub(super) fn cells_between(&self, from: Corner, to: Corner) -> Area {
        let ((first, _), (last, _)) = (self.settled(from, 1.0), self.settled(to, -1.0));
        Area::new(first, Address::new(last.row.max(first.row), last.column.max(first.column)))
    }

    /// `layer` is the thing's place among those on the sheet, from the back.
    pub(super) fn anchor(&self, [from, to]: [Corner; 2], layer: usize) -> Anchor {
        let area = self.cells_between(from, to);
        let corners @ [(first, [left, top]), (last, [right, bottom])] =
            [from, to].map(|corner| self.settled(corner, 1.0));
        let size = [
            self.columns.length(first.column.into(), last.column.into(), USUAL_WIDTH) + right
                - left,
            self.rows.length(first.row, last.row, USUAL_HEIGHT) + bottom - top,
        ];
        Anchor { area, corners, size, layer }
    }

    pub(crate) fn overlays_on(&self, area: Area) -> impl Iterator<Item = Overlay> {
        let merges = self.merges.iter().map(|&area| Overlay { area, kind: "is merged" });
        let conditional = self.conditional_formats.iter().flat_map(|rule| &rule.areas);
        merges
            .chain(conditional.map(|&area| Overlay { area, kind: "has a conditional format" }))
            .filter(move |overlay| overlay.area.overlap(area).is_some())
    }
}
