//! The score of a board: each vector lane tries one landing on its own copy of the columns.
//!
//! `docs/reference/players.md` defines the features.

#![expect(clippy::inline_always)]

use fearless_simd::prelude::*;

use super::reach::Rest;
use super::weights::BOARD_FEATURES;
use crate::games::tetris::board::WIDTH;
use crate::games::tetris::players::columns::{Columns, clear_rows_in_lanes, covered};

/// Each row of the stack above this one counts as danger.
pub(super) const SAFE_HEIGHT: u32 = 15;
/// No piece clears more rows, so no deeper well is of more use.
const MOST_ROWS: u32 = 4;

/// For each of `rests`, which must fit in one vector: how many rows it clears, and the score of the
/// board that is left.
#[inline(always)]
pub(super) fn score_rests<S: Simd>(
    simd: S,
    board: &Columns,
    rests: &[Rest],
    weights: &[i32; BOARD_FEATURES],
) -> (S::u32s, S::u32s) {
    let zero = S::u32s::splat(simd, 0);
    let mut columns = [zero; WIDTH];
    for (lane, rest) in rests.iter().enumerate() {
        for (x, y) in rest.pose.cells() {
            columns[x as usize][lane] |= 1 << y;
        }
    }
    for x in 0..WIDTH {
        columns[x] |= board[x];
    }
    let rows = clear_rows_in_lanes(simd, &mut columns).count_ones();

    let mut stacks = Stacks::new(simd, columns);
    let height = stacks.used_rows().count_ones();
    let danger = height.saturating_sub(SAFE_HEIGHT);
    // A slot for a T looks like a flaw, so the rest is judged as if the T had come.
    let [t_slot, t_slot_rows] = stacks.fill_t_slot();
    let [holes, overhangs, roofs, hole_depth, row_transitions] = stacks.flaws();
    let [cliffs, edge_wells, ready_rows, notch, notch_with_ledge] = stacks.surface();
    let features = [
        height,
        danger,
        t_slot,
        t_slot_rows,
        holes,
        overhangs,
        roofs,
        hole_depth,
        row_transitions,
        cliffs,
        edge_wells,
        ready_rows,
        notch,
        notch_with_ledge,
    ];
    // Lanes wrap, so the sum has the bits of the signed one.
    let mut score = zero;
    for (feature, weight) in features.into_iter().zip(weights) {
        score += feature * weight.cast_unsigned();
    }
    (rows, score)
}

/// One board in each lane.
struct Stacks<S: Simd> {
    simd: S,
    blocks: Columns<S::u32s>,
    /// The cells up to each column's highest block.
    covered: Columns<S::u32s>,
}

impl<S: Simd> Stacks<S> {
    #[inline(always)]
    fn new(simd: S, blocks: Columns<S::u32s>) -> Self {
        let mut stacks = Self { simd, blocks, covered: blocks };
        for column in &mut stacks.covered {
            *column = covered(*column);
        }
        stacks
    }

    #[inline(always)]
    fn splat(&self, value: u32) -> S::u32s {
        S::u32s::splat(self.simd, value)
    }

    /// The column that is `step` from column `x`, or else the wall.
    #[inline(always)]
    fn beside(&self, columns: &Columns<S::u32s>, x: usize, step: isize) -> S::u32s {
        columns.get(x.wrapping_add_signed(step)).copied().unwrap_or(self.splat(u32::MAX))
    }

    #[inline(always)]
    fn used_rows(&self) -> S::u32s {
        let mut rows = self.splat(0);
        for column in self.covered {
            rows |= column;
        }
        rows
    }

    /// The rows where the center of a T that points down has its tip between two blocks, with
    /// nothing above the tip.
    #[inline(always)]
    fn notches(&self, x: usize) -> S::u32s {
        (self.blocks[x - 1] & self.blocks[x + 1] & !self.covered[x]) << 1
    }

    /// Puts a T in the leftmost slot for a T-spin double. Returns whether there is one, and how
    /// many rows that clears.
    #[inline(always)]
    fn fill_t_slot(&mut self) -> [S::u32s; 2] {
        let zero = self.splat(0);
        let (mut filled, mut found) = (self.blocks, zero);
        for x in 1..WIDTH - 1 {
            let (left, right) = (self.blocks[x - 1], self.blocks[x + 1]);
            let roof_on_left = left >> 1 & !left & !self.covered[x + 1];
            let roof_on_right = right >> 1 & !right & !self.covered[x - 1];
            let center = self.notches(x) & (roof_on_left | roof_on_right);
            let center = found.simd_eq(zero).select(center, zero);
            found |= center;
            filled[x - 1] |= center;
            filled[x] |= center | center >> 1;
            filled[x + 1] |= center;
        }
        if !found.simd_ne(zero).any_true() {
            return [zero; 2];
        }
        let rows = clear_rows_in_lanes(self.simd, &mut filled).count_ones();
        *self = Self::new(self.simd, filled);
        [found.min(1), rows]
    }

    #[inline(always)]
    fn flaws(&self) -> [S::u32s; 5] {
        let used_rows = self.used_rows();
        let [mut holes, mut overhangs, mut roofs, mut hole_depth] = [self.splat(0); 4];
        let mut row_transitions = (used_rows & !self.blocks[0]).count_ones();
        for (x, &column) in self.blocks.iter().enumerate() {
            let own_holes = self.covered[x] ^ column;
            let left = self.beside(&self.covered, x, -1) | self.beside(&self.covered, x, -2);
            let right = self.beside(&self.covered, x, 1) | self.beside(&self.covered, x, 2);
            holes += own_holes.count_ones();
            overhangs += (own_holes & !(left & right)).count_ones();
            roofs += (column & own_holes << 1).count_ones();
            hole_depth += (column & (column + 1)).count_ones();
            row_transitions +=
                (used_rows & (column ^ self.beside(&self.blocks, x, 1))).count_ones();
        }
        [holes, overhangs, roofs, hole_depth, row_transitions]
    }

    #[inline(always)]
    fn surface(&self) -> [S::u32s; 5] {
        let covered = &self.covered;
        let [mut cliffs, mut holed_rows, mut with_a_gap, mut with_more_gaps] = [self.splat(0); 4];
        for x in 0..WIDTH {
            holed_rows |= covered[x] ^ self.blocks[x];
            with_more_gaps |= with_a_gap & !self.blocks[x];
            with_a_gap |= !self.blocks[x];
            if x > 0 {
                cliffs += (covered[x - 1] ^ covered[x]).count_ones().saturating_sub(2);
            }
        }
        let ready_rows = !with_more_gaps & !self::covered(holed_rows);
        let edge_wells = (covered[1] & !covered[0]).count_ones().min(MOST_ROWS)
            + (covered[WIDTH - 2] & !covered[WIDTH - 1]).count_ones().min(MOST_ROWS);

        let [mut notch, mut notch_with_ledge] = [self.splat(0); 2];
        for x in 1..WIDTH - 1 {
            let open = self.notches(x) & !(covered[x - 1] | covered[x + 1]);
            notch |= open;
            if x >= 2 {
                notch_with_ledge |= open & self.blocks[x - 2];
            }
            if x + 2 < WIDTH {
                notch_with_ledge |= open & self.blocks[x + 2];
            }
        }
        [
            cliffs,
            edge_wells,
            ready_rows.count_ones().min(MOST_ROWS),
            notch.min(1),
            notch_with_ledge.min(1),
        ]
    }
}
