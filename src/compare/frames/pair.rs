//! Comparing the two sides of one frame.

use std::ops::Range;

use super::Layouts;
use crate::compare::side_by_side::{Panel, SideBySide};
use crate::compare::verdict::Verdict;
use crate::model::address::Area;
use crate::model::content::Content;
use crate::model::difference::{Difference, Kind};
use crate::model::layout::Layout;
use crate::sheet::observed::ObservedFrame;

pub(super) struct Pair<'a> {
    /// Such as `Frame 7`.
    pub place: String,
    pub layouts: &'a Layouts,
    pub frames: [&'a ObservedFrame; 2],
}

/// The board or a side panel.
pub(super) struct GridCells {
    pub title: String,
    pub area: Area,
    /// Into a frame's cells.
    pub indexes: Range<usize>,
}

impl Pair<'_> {
    pub(super) fn number(&self) -> u32 {
        self.frames[1].frame.number
    }

    fn contents(&self, layouts: &[Layout; 2], index: usize) -> [Content; 2] {
        [0, 1].map(|side| {
            let (observed, layout) = (self.frames[side], &layouts[side]);
            let tile = layout.tiles.get(usize::from(observed.frame.cells[index]));
            Content::of_tile(tile.map(|tile| tile.code.clone()), observed.look(layout, index))
        })
    }

    /// Tiles are compared as they look, since two games may give one code to different tiles.
    pub(super) fn differs_at(&self, index: usize) -> bool {
        let (frames, layouts) = (self.frames, &self.layouts.restyled);
        match [0, 1]
            .map(|side| layouts[side].tiles.get(usize::from(frames[side].frame.cells[index])))
        {
            [Some(left), Some(right)] => !left.looks_like(right.fill.into(), &right.symbol),
            _ => {
                !frames[0].look(&layouts[0], index).looks_like(&frames[1].look(&layouts[1], index))
            }
        }
    }

    pub(super) fn compare_cells(&self, verdict: &mut Verdict) {
        let (sides, layouts) = (verdict.sides, &self.layouts.own);
        for (index, cell) in layouts[1].addresses().enumerate() {
            if self.differs_at(index) {
                verdict.add(|| {
                    Difference::of_cells(
                        &self.place,
                        cell.into(),
                        sides,
                        self.contents(layouts, index),
                    )
                    .in_frame(self.number())
                });
            }
        }
    }

    pub(super) fn compare_figures(&self, verdict: &mut Verdict) {
        let [left_side, right_side] = verdict.sides;
        for (index, figure) in self.layouts.own[1].sheet.figures.iter().enumerate() {
            let [left, right] = self.frames.map(|observed| observed.figure(index));
            if !left.looks_like(&right) {
                verdict.add(|| {
                    let (place, cell, key) = (&self.place, figure.value_at, figure.key());
                    let message = format!(
                        "{place}, {cell} ({key}): {left_side} {}; {right_side} {}",
                        left.describe(),
                        right.describe()
                    );
                    let difference = Difference::new(Kind::Figure, message).in_frame(self.number());
                    difference.at(cell).between([left.into(), right.into()])
                });
            }
        }
    }

    /// An obstruction that both sides have counts only if nothing tells what it shows.
    pub(super) fn compare_obstructions(&self, verdict: &mut Verdict) {
        for (side, name) in verdict.sides.into_iter().enumerate() {
            for obstruction in self.frames[side].obstructions() {
                let is_shared =
                    self.frames[1 - side].obstructions().any(|other| other == obstruction);
                if is_shared && !obstruction.is_opaque {
                    continue;
                }
                verdict.add(|| {
                    let doubt = if obstruction.is_opaque {
                        ", which may hide what the cells hold"
                    } else {
                        ""
                    };
                    let message = format!("{}: {obstruction} ({name}){doubt}", self.place);
                    let mut difference = Difference::new(Kind::Overlay, message);
                    difference.cells = obstruction.area;
                    difference.in_frame(self.number())
                });
            }
        }
    }

    /// The board, and then each side panel.
    pub(super) fn grids(&self) -> impl Iterator<Item = GridCells> {
        self.layouts.own[1].sheet.grids.iter().scan(0, |next, grid| {
            let indexes = *next..*next + grid.area.cell_count() as usize;
            *next = indexes.end;
            Some(GridCells { title: grid.title.to_lowercase(), area: grid.area, indexes })
        })
    }

    pub(super) fn differs_in(&self, grid: &GridCells) -> bool {
        grid.indexes.clone().any(|index| self.differs_at(index))
    }

    /// The board, and each side panel that differs.
    pub(super) fn side_by_side(&self) -> SideBySide {
        let shown = self.grids().filter(|grid| grid.indexes.start == 0 || self.differs_in(grid));
        let panels = shown.map(|GridCells { title, area, indexes }| Panel {
            title,
            area,
            cells: indexes.map(|index| self.contents(&self.layouts.restyled, index)).collect(),
        });
        SideBySide { title: self.place.clone(), frame: self.number(), panels: panels.collect() }
    }
}
