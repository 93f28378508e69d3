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
pub(super) type Corner = (Address, [f32; 2]);

/// The font of each piece of a cell's text that is not blank. A piece with none has the cell's.
pub(crate) type Lettering = Arc<[Option<Font>]>;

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
        write!(f, ": {}{}", self.format, if self.stops { ", and no later rule" } else { "" })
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
    /// The cells that a rectangle covers. A cell that it only grazes, by a point, is not among them.
    pub(super) fn cells_between(&self, from: Corner, to: Corner) -> Area {
        let cell_at = |(cell, [x, y]): Corner, inset: f32| {
            let reach = |lines: &Lines, first: u32, distance: f32, usual_size, last| {
                if distance < 0.0 {
                    first.saturating_sub(1)
                } else {
                    lines.reach(first, distance, usual_size, last)
                }
            };
            let (first, last) = (cell.column.into(), LAST_COLUMN.into());
            let column = reach(&self.columns, first, x + inset, USUAL_WIDTH, last) as u16;
            Address::new(reach(&self.rows, cell.row, y + inset, USUAL_HEIGHT, LAST_ROW), column)
        };
        let (first, last) = (cell_at(from, 1.0), cell_at(to, -1.0));
        Area::new(first, Address::new(last.row.max(first.row), last.column.max(first.column)))
    }

    pub(crate) fn overlays_on(&self, area: Area) -> impl Iterator<Item = Overlay> {
        let merges = self.merges.iter().map(|&area| Overlay { area, kind: "is merged" });
        let conditional = self.conditional_formats.iter().flat_map(|rule| &rule.areas);
        merges
            .chain(conditional.map(|&area| Overlay { area, kind: "has a conditional format" }))
            .filter(move |overlay| overlay.area.overlap(area).is_some())
    }
}
