//! A board as a word for each column, with a bit for each block. The same goes for many boards at
//! once, one in each lane of a vector.
//!
//! Code for lanes is `#[inline(always)]`, with loops in place of closures, so that it is compiled
//! anew for each instruction set that `dispatch!` can choose at run time.

#![expect(clippy::inline_always)]

use fearless_simd::prelude::*;

use crate::games::tetris::board::{Board, WIDTH};

/// From the left, with the floor at bit 0.
pub(super) type Columns<Word = u32> = [Word; WIDTH];

/// The lowest `height` rows of `board`.
pub(super) fn columns_of(board: &Board, height: usize) -> Columns {
    let mut columns = [0; WIDTH];
    for (&bits, y) in board.bits().iter().take(height.min(board.stack_height())).zip(0..) {
        for (column, x) in columns.iter_mut().zip(0..) {
            *column |= (bits as u32 >> x & 1) << y;
        }
    }
    columns
}

/// Removes the full rows, and returns a bit for each.
#[inline(always)]
pub(super) fn clear_rows(columns: &mut Columns) -> u32 {
    let full = columns.iter().fold(u32::MAX, |full, column| full & column);
    let mut left = full;
    while left != 0 {
        let below = (left - 1) & !left;
        for column in &mut *columns {
            *column = *column & below | *column >> 1 & !below;
        }
        left = (left & (left - 1)) >> 1;
    }
    full
}

/// The integer in a lane.
pub(super) trait Lane: Copy + From<u8> + Into<u32> + 'static {
    fn truncate(value: u32) -> Self;
}

impl Lane for u16 {
    #[inline(always)]
    fn truncate(value: u32) -> Self {
        value as Self
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn truncate(value: u32) -> Self {
        value
    }
}

#[inline(always)]
pub(super) fn splat<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, value: u32) -> V {
    V::splat(simd, Lane::truncate(value))
}

/// [`clear_rows`] in each lane.
#[inline(always)]
pub(super) fn clear_rows_in_lanes<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    columns: &mut Columns<V>,
) -> V {
    let (zero, one): (V, V) = (splat(simd, 0), splat(simd, 1));
    let mut full = !zero;
    for &column in &*columns {
        full &= column;
    }
    let mut left = full;
    while left.simd_ne(zero).any_true() {
        // All ones in a lane that has no full row left, which leaves that lane alone.
        let below = (left - one) & !left;
        for column in &mut *columns {
            *column = *column & below | *column >> 1 & !below;
        }
        left = (left & (left - one)) >> 1;
    }
    full
}

/// In each lane, the highest bit and all below it.
#[inline(always)]
pub(super) fn covered<S: Simd, V: SimdInt<S>>(column: V) -> V {
    let mut covered = column | column >> 1;
    covered |= covered >> 2;
    covered |= covered >> 4;
    covered |= covered >> 8;
    if V::Element::BITS > 16 {
        covered |= covered >> 16;
    }
    covered
}

/// Every instruction set that this processor has.
#[cfg(test)]
pub(super) fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    [Level::baseline(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
}
