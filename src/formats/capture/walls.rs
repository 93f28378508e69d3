//! The walls around a patch of changing cells: borders, filled cells, or the end of the ground.

use super::ground::Ground;
use super::picture::Side;
use super::survey::Survey;
use crate::model::address::{Address, Area};
use crate::model::limits::BOARD_SIDE;

/// Pieces may appear this many rows above the walls of a well.
const ROWS_ABOVE_WALLS: u32 = 4;

pub(super) struct Walls<'a> {
    pub survey: &'a Survey,
    pub ground: Ground,
    pub is_well: bool,
}

/// `area` with one more row or column on `side`, if the sheet and a board have room for it.
pub(super) fn grown(area: Area, side: Side) -> Option<Area> {
    let area = match side {
        Side::Left | Side::Top => Area::new(side.of(area.first)?, area.last),
        Side::Right | Side::Bottom => Area::new(area.first, side.of(area.last)?),
    };
    (area.rows().max(area.columns()) <= BOARD_SIDE).then_some(area)
}

/// The outermost row or column of `area` on `side`.
pub(super) fn rim(area: Area, side: Side) -> Area {
    let Area { first, last } = area;
    match side {
        Side::Left => Area::new(first, Address::new(last.row, first.column)),
        Side::Right => Area::new(Address::new(first.row, last.column), last),
        Side::Top => Area::new(first, Address::new(first.row, last.column)),
        Side::Bottom => Area::new(Address::new(last.row, first.column), last),
    }
}

fn growing(area: Area, side: Side) -> impl Iterator<Item = Area> {
    std::iter::successors(Some(area), move |&area| grown(area, side))
}

impl Walls<'_> {
    /// The smallest rectangle around `patch` that has a floor and a wall on either hand. It reaches
    /// up to a ceiling, or as far as the walls do.
    pub(super) fn enclosure(&self, patch: Area) -> Option<Area> {
        let well = growing(patch, Side::Bottom).find_map(|area| self.well_on_floor_of(area))?;
        growing(well, Side::Top)
            .find(|&area| {
                self.is_closed(area, Side::Top) || !self.walls_go_on(area) || self.has_heading(area)
            })
            .or(Some(well))
    }

    fn well_on_floor_of(&self, area: Area) -> Option<Area> {
        if !self.is_closed(area, Side::Bottom) && !self.ends_pattern(area) {
            return None;
        }
        let skipped = ROWS_ABOVE_WALLS.min(area.rows() as u32 / 4) as usize;
        let widened = |area: Area, side: Side| {
            let lower = |area: Area| Area::new(area.first.offset(skipped, 0), area.last);
            growing(area, side).find(|&area| self.is_closed(lower(area), side))
        };
        let well = widened(widened(area, Side::Left)?, Side::Right)?;
        self.is_closed(well, Side::Bottom).then_some(well)
    }

    /// Whether a pattern might end under `area`, which is too narrow to tell.
    fn ends_pattern(&self, area: Area) -> bool {
        area.columns() == 1 && self.ground.looks().len() > 1
    }

    /// Whether a title or a figure stands right above `area`. Only in a well is that surely no tile.
    fn has_heading(&self, area: Area) -> bool {
        let has_text =
            |cell| ![0, self.ground.at(cell).text].contains(&self.survey.look(cell).text);
        let mut above = rim(area, Side::Top).cells().filter_map(|cell| Side::Top.of(cell));
        self.is_well && above.any(|cell| has_text(cell) && !self.survey.changes_fill(cell))
    }

    /// Whether the walls of `area` also flank the row above it. The sheet's edge is no such wall.
    fn walls_go_on(&self, area: Area) -> bool {
        let Some(row) = grown(area, Side::Top).map(|area| rim(area, Side::Top)) else {
            return false;
        };
        [Side::Left, Side::Right].into_iter().all(|side| {
            let (cell, below) = (rim(row, side).first, rim(rim(area, Side::Top), side).first);
            let (Some(outside), Some(outside_below)) = (side.of(cell), side.of(below)) else {
                return true;
            };
            let is_patterned = self.ground.looks().len() > 1;
            let fill = self.survey.look(outside).fill;
            self.has_border(cell, side)
                || !self.ground.reaches(self.survey, outside)
                || (is_patterned && fill == self.survey.look(outside_below).fill)
        })
    }

    /// Whether something shuts off the whole of one side of `area`.
    pub(super) fn is_closed(&self, area: Area, side: Side) -> bool {
        let rim = rim(area, side);
        if side.of(rim.first).is_none() || rim.cells().all(|cell| self.has_border(cell, side)) {
            return true;
        }
        let outside = || rim.cells().filter_map(|cell| side.of(cell));
        let is_ground = |cell| self.ground.reaches(self.survey, cell);
        if !outside().any(is_ground) {
            return true;
        }
        // One of a pattern's two fills may be that of the page.
        let fill = side.of(rim.first).map(|cell| self.survey.look(cell).fill);
        outside()
            .all(|cell| !self.survey.changes(cell) && Some(self.survey.look(cell).fill) == fill)
            && outside().any(|cell| Some(self.ground.at(cell).fill) != fill)
    }

    /// Whether `side` of `cell` has a wall, or the last line of the board's grid.
    fn has_border(&self, cell: Address, side: Side) -> bool {
        let grid_line = self.survey.grid_line;
        let ends_grid =
            |outside| Side::ALL.iter().any(|&side| self.survey.border(outside, side) == 0);
        self.survey.has_wall(cell, side)
            || (grid_line != 0
                && self.survey.border(cell, side) == grid_line
                && side.of(cell).is_some_and(ends_grid)
                && !self.survey.is_block_edge(cell, side))
    }
}
