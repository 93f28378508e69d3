//! Finding the areas that overlap a given one, without looking at them all.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::model::address::{Address, Area};

/// Of more things than this on one cell, some are taken to bear on one another without a search.
pub(super) const MOST_RIVALS: usize = 200;

pub(super) struct AreaIndex(RTree<GeomWithData<Rectangle<[i64; 2]>, usize>>);

fn point(cell: Address) -> [i64; 2] {
    [cell.row.into(), cell.column.into()]
}

impl AreaIndex {
    /// Each area comes with the number that stands for it.
    pub(super) fn new(areas: impl IntoIterator<Item = (Area, usize)>) -> Self {
        let entries = areas.into_iter().map(|(area, number)| {
            GeomWithData::new(Rectangle::from_corners(point(area.first), point(area.last)), number)
        });
        Self(RTree::bulk_load(entries.collect()))
    }

    pub(super) fn overlapping(&self, area: Area) -> impl Iterator<Item = usize> {
        let area = AABB::from_corners(point(area.first), point(area.last));
        self.0.locate_in_envelope_intersecting(area).map(|entry| entry.data)
    }
}
