//! What a person sees on one sheet, in a form that is small and quick to compare.

use serde::{Deserialize, Serialize};

use crate::model::address::Address;

/// A cell's fill and text, as numbers that [`LookTable`](super::looks::LookTable) gives out. The default
/// is white and blank.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(super) struct LookKey {
    pub fill: u16,
    pub text: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The neighbor of `cell` on this side, unless the sheet begins there.
    pub(super) fn of(self, cell: Address) -> Option<Address> {
        Some(match self {
            Self::Left => Address::new(cell.row, cell.column.checked_sub(1)?),
            Self::Right => cell.offset(0, 1),
            Self::Top => Address::new(cell.row.checked_sub(1)?, cell.column),
            Self::Bottom => cell.offset(1, 0),
        })
    }
}

/// All that is kept of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mark {
    pub look: LookKey,
    /// The kind of line on each [`Side`], or 0 for none.
    pub borders: [u8; 4],
    /// Whether it has a fill of its own, be that white.
    pub is_painted: bool,
}

/// Rows or columns from the first to the last, and what their cells show if nothing is stored.
pub(super) type Band = (u32, u32, Mark);

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Picture {
    /// By row and column, in reading order.
    pub cells: Vec<((u32, u16), Mark)>,
    /// In order, as are the columns.
    pub rows: Vec<Band>,
    pub columns: Vec<Band>,
}

impl Picture {
    pub(super) fn marks(&self) -> impl Iterator<Item = (Address, Mark)> {
        self.cells.iter().map(|&((row, column), mark)| (Address::new(row, column), mark))
    }

    pub(super) fn mark(&self, cell: Address) -> Mark {
        match self.cells.binary_search_by_key(&(cell.row, cell.column), |&(place, _)| place) {
            Ok(index) => self.cells[index].1,
            Err(_) => self.backdrop((cell.row, cell.column)),
        }
    }

    pub(super) fn look(&self, cell: Address) -> LookKey {
        self.mark(cell).look
    }

    /// What a cell shows that is not stored.
    pub(super) fn backdrop(&self, (row, column): (u32, u16)) -> Mark {
        let find = |bands: &[Band], line: u32| {
            let band = bands.get(bands.partition_point(|&(_, last, _)| last < line))?;
            (band.0 <= line).then_some(band.2)
        };
        find(&self.rows, row).or_else(|| find(&self.columns, column.into())).unwrap_or_default()
    }

    /// The kind of line on a side of `cell`, whichever of the two cells has it, or 0.
    pub(super) fn border(&self, cell: Address, side: Side) -> u8 {
        let of_neighbor = |neighbor| self.mark(neighbor).borders[side.opposite() as usize];
        self.mark(cell).borders[side as usize].max(side.of(cell).map_or(0, of_neighbor))
    }

    /// Each cell that looks different in `other`, with its look here and there.
    pub(super) fn differences(&self, other: &Self) -> Vec<(Address, [LookKey; 2])> {
        let (mut ours, mut theirs) = (self.cells.iter().peekable(), other.cells.iter().peekable());
        let mut found = Vec::new();
        loop {
            let place = match (ours.peek(), theirs.peek()) {
                (Some(a), Some(b)) if b.0 < a.0 => b.0,
                (Some(next), _) | (None, Some(next)) => next.0,
                (None, None) => return found,
            };
            let looks = [(self, &mut ours), (other, &mut theirs)].map(|(picture, cells)| {
                let stored = cells.next_if(|cell| cell.0 == place);
                stored.map_or_else(|| picture.backdrop(place), |cell| cell.1).look
            });
            if looks[0] != looks[1] {
                found.push((Address::new(place.0, place.1), looks));
            }
        }
    }

    /// How many cells look different in `other`.
    pub(super) fn distance(&self, other: &Self) -> usize {
        self.differences(other).len()
    }
}
