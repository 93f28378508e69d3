//! The tuned evaluator: each vector lane tries one drop on its own copy of the column bitboards.

#![expect(clippy::inline_always)]

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::columns::{Columns, Lane, clear_rows_in_lanes, covered, splat};
use super::drops::{MAX_DROPS, Stack, drops};
use super::weights::{FEATURES, PUBLISHED_FEATURES, Weights, Wells};
use crate::games::tetris::board::WIDTH;
use crate::games::tetris::piece::Piece;

/// The score of a drop that sticks out at the top.
pub(super) const NO_FIT: i32 = i32::MIN;
/// [`MAX_DROPS`], rounded up to whole vectors of any width.
const LANES: usize = MAX_DROPS.next_multiple_of(32);
/// Stands for a piece's underside in a column that it isn't in, and for an unused lane's height.
const FAR: u8 = 100;
/// 16-bit lanes do twice the work. They hold a piece on a stack this tall, and one bit more.
const NARROW_STACK: u32 = 11;

/// A score for each of a piece's drops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scores(pub(super) [i32; LANES]);

impl Scores {
    /// The highest score and the first drop that has it, if any drop fits.
    #[inline(always)]
    fn best(&self) -> Option<(usize, i32)> {
        // Whole vectors and no early exit, so that both loops are free of branches.
        let scores = &self.0[..MAX_DROPS.next_multiple_of(8)];
        let (mut top, mut first) = (NO_FIT, u32::MAX);
        for &score in scores {
            top = top.max(score);
        }
        for (index, &score) in scores.iter().enumerate() {
            first = first.min(if score == top { index as u32 } else { u32::MAX });
        }
        (top != NO_FIT).then_some((first as usize, top))
    }

    /// The drops that fit, with their scores, from the best down.
    pub(super) fn ranked(mut self) -> impl Iterator<Item = (usize, i32)> {
        std::iter::from_fn(move || self.best().inspect(|&(index, _)| self.0[index] = NO_FIT))
    }
}

/// A piece's drops, laid out so that one load gets the same fact about many of them.
struct DropTable<T> {
    count: usize,
    bits: [[T; LANES]; WIDTH],
    /// How far above the piece's lowest row its underside is.
    undersides: [[T; LANES]; WIDTH],
    heights: [T; LANES],
}

impl<T: Copy + From<u8>> DropTable<T> {
    fn of(piece: Piece) -> Self {
        let mut table = Self {
            count: drops(piece).len(),
            bits: [[0.into(); LANES]; WIDTH],
            undersides: [[FAR.into(); LANES]; WIDTH],
            heights: [FAR.into(); LANES],
        };
        for (lane, drop) in drops(piece).iter().enumerate() {
            table.heights[lane] = drop.height.into();
            for (x, &bits) in drop.columns.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                table.bits[x][lane] = bits.into();
                table.undersides[x][lane] = (bits.trailing_zeros() as u8).into();
            }
        }
        table
    }
}

/// A lane's integer, with the tables of drops that are made of that integer.
trait DropLane: Lane {
    fn table(piece: Piece) -> &'static DropTable<Self>;
}

macro_rules! impl_drop_lane {
    ($integer:ty) => {
        impl DropLane for $integer {
            fn table(piece: Piece) -> &'static DropTable<Self> {
                static TABLES: LazyLock<[DropTable<$integer>; 7]> =
                    LazyLock::new(|| Piece::ALL.map(DropTable::of));
                &TABLES[piece as usize]
            }
        }
    };
}
impl_drop_lane!(u16);
impl_drop_lane!(u32);

pub(super) fn score_drops(level: Level, stack: &Stack, piece: Piece, weights: &Weights) -> Scores {
    dispatch!(level, simd => score_in_fitting_lanes(simd, stack, piece, weights))
}

/// [`Scores::best`] of the same, found in vector lanes too.
pub(super) fn best_drop(
    level: Level,
    stack: &Stack,
    piece: Piece,
    weights: &Weights,
) -> Option<(usize, i32)> {
    dispatch!(level, simd => score_in_fitting_lanes(simd, stack, piece, weights).best())
}

#[inline(always)]
fn score_in_fitting_lanes<S: Simd>(
    simd: S,
    stack: &Stack,
    piece: Piece,
    weights: &Weights,
) -> Scores {
    if stack.columns.iter().fold(0, |all, column| all | column) >> NARROW_STACK == 0 {
        score::<S, S::u16s>(simd, stack, piece, weights)
    } else {
        score::<S, S::u32s>(simd, stack, piece, weights)
    }
}

#[inline(always)]
fn score<S: Simd, V: SimdInt<S, Element: DropLane>>(
    simd: S,
    stack: &Stack,
    piece: Piece,
    weights: &Weights,
) -> Scores {
    let table = V::Element::table(piece);
    let heights = stack.heights();
    let blocks_with_piece =
        stack.columns.iter().fold(4, |blocks, column| blocks + column.count_ones());
    let zero: V = splat(simd, 0);
    let mut scores = Scores([NO_FIT; LANES]);
    for first in (0..table.count).step_by(V::LEN) {
        let lanes = first..first + V::LEN;
        let mut row = zero;
        for (&height, undersides) in heights.iter().zip(&table.undersides) {
            let underside = V::from_slice(simd, &undersides[lanes.clone()]);
            row = row.max(splat::<S, V>(simd, height).saturating_sub(underside));
        }
        let lift = splat::<S, V>(simd, 1) << row;
        let (mut piece, mut columns) = ([zero; WIDTH], [zero; WIDTH]);
        for x in 0..WIDTH {
            piece[x] = V::from_slice(simd, &table.bits[x][lanes.clone()]) * lift;
            columns[x] = piece[x] | splat::<S, V>(simd, stack.columns[x]);
        }
        let top = row + V::from_slice(simd, &table.heights[lanes.clone()]);

        let mut features = [zero; PUBLISHED_FEATURES];
        features[0] = row + top - splat::<S, V>(simd, 1);
        let full = clear_rows_in_lanes(simd, &mut columns);
        let rows = full.count_ones();
        if full.simd_ne(zero).any_true() {
            for bits in piece {
                features[1] += (bits & full).count_ones();
            }
            features[1] *= rows;
        }
        let blocks =
            splat::<S, V>(simd, blocks_with_piece) - rows * splat::<S, V>(simd, WIDTH as u32);
        features[2..].copy_from_slice(&board_features(
            simd,
            &columns,
            blocks,
            stack.height,
            weights,
        ));

        let scores = &mut scores.0[lanes];
        let (published, further) = weights.factors.split_at(PUBLISHED_FEATURES);
        for (lane, score) in scores.iter_mut().enumerate() {
            *score = weighed(&features, published, lane);
        }
        if further != [0; FEATURES - PUBLISHED_FEATURES] {
            let features = surface_features(simd, &columns);
            for (lane, score) in scores.iter_mut().enumerate() {
                *score = score.wrapping_add(weighed(&features, further, lane));
            }
        }
        for (lane, score) in scores.iter_mut().enumerate() {
            *score = if top[lane].into() <= stack.height { *score } else { NO_FIT };
        }
    }
    scores
}

#[inline(always)]
fn weighed<S: Simd, V: SimdInt<S, Element: Lane>>(
    features: &[V],
    factors: &[i32],
    lane: usize,
) -> i32 {
    let mut sum = 0_i32;
    for (feature, &factor) in features.iter().zip(factors) {
        sum = sum.wrapping_add((feature[lane].into() as i32).wrapping_mul(factor));
    }
    sum
}

/// The published features from row transitions on.
#[inline(always)]
fn board_features<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    columns: &Columns<V>,
    blocks: V,
    height: u32,
    weights: &Weights,
) -> [V; PUBLISHED_FEATURES - 2] {
    let (zero, one): (V, V) = (splat(simd, 0), splat(simd, 1));
    // Rows past a narrow lane's end are empty, so each has two transitions.
    let rows_in_lane = height.min(V::Element::BITS as u32 - 1);
    let wall: V = splat(simd, (1 << rows_in_lane) - 1);
    let mut row_transitions =
        splat::<S, V>(simd, 2 * (height - rows_in_lane)) + (columns[WIDTH - 1] ^ wall).count_ones();
    let [
        mut column_transitions,
        mut heights,
        mut hole_depth,
        mut holed_rows,
        mut steps,
        mut left_height,
    ] = [zero; 6];
    let mut well_cells = [zero; WIDTH];
    for x in 0..WIDTH {
        let column = columns[x];
        let left = if x == 0 { wall } else { columns[x - 1] };
        let right = if x == WIDTH - 1 { wall } else { columns[x + 1] };
        row_transitions += (left ^ column).count_ones();
        column_transitions += (column ^ (column << 1 | one)).count_ones();
        well_cells[x] = left & right & !column;

        let covered = covered(column);
        holed_rows |= covered ^ column;
        // Every block that isn't in the run from the floor is in a run above a hole.
        hole_depth += (column & (column + one)).count_ones();

        let column_height = covered.count_ones();
        heights += column_height;
        if x > 0 && weights.factors[PUBLISHED_FEATURES - 1] != 0 {
            // Steps of -2 to 2 set bits 0 to 4. Any other wraps or clamps to bit 5.
            let step = column_height + one + one - left_height;
            steps |= one << step.min(splat::<S, V>(simd, 5));
        }
        left_height = column_height;
    }
    let diversity = (steps & splat::<S, V>(simd, 0b11111)).count_ones();
    let wells = well_sums(simd, columns, well_cells, weights.wells);
    let holes = heights - blocks;
    [
        row_transitions,
        column_transitions,
        holes,
        wells,
        hole_depth,
        holed_rows.count_ones(),
        diversity,
    ]
}

/// The features from bumpiness on.
#[inline(always)]
fn surface_features<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    columns: &Columns<V>,
) -> [V; FEATURES - PUBLISHED_FEATURES] {
    let (zero, one): (V, V) = (splat(simd, 0), splat(simd, 1));
    let (mut under, mut holed_rows) = (*columns, zero);
    for x in 0..WIDTH {
        under[x] = covered(columns[x]);
        holed_rows |= under[x] ^ columns[x];
    }
    let up_to_top_hole = covered(holed_rows);
    let top_hole_row = up_to_top_hole ^ up_to_top_hole >> 1;
    let [mut bumpiness, mut flat_steps, mut cover] = [zero; 3];
    for x in 0..WIDTH {
        let has_top_hole = (top_hole_row & !columns[x]).simd_ne(zero);
        cover += has_top_hole.select(columns[x] & !up_to_top_hole, zero).count_ones();
        if x > 0 {
            let step = (under[x] ^ under[x - 1]).count_ones();
            bumpiness += step;
            flat_steps += one.saturating_sub(step);
        }
    }
    [bumpiness, flat_steps, up_to_top_hole.count_ones(), cover]
}

#[inline(always)]
fn well_sums<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    columns: &Columns<V>,
    mut cells: Columns<V>,
    wells: Wells,
) -> V {
    let zero: V = splat(simd, 0);
    if wells == Wells::ByDepth {
        // Spreading each well cell down to the next block makes the same sum give d(d+1)/2.
        for (cells, &column) in cells.iter_mut().zip(columns) {
            let mut open = !column;
            for doubling in 0..V::Element::BITS.ilog2() {
                *cells |= *cells >> (1 << doubling) & open;
                open &= open >> (1 << doubling);
            }
        }
    }
    // Each cell sinks a row at a time, and counts until it meets a block.
    let mut sum = zero;
    loop {
        let mut sinking = zero;
        for x in (0..WIDTH).step_by(2) {
            // Wells side by side never share a row, so one count does for two columns.
            sum += (cells[x] | cells[x + 1]).count_ones();
            cells[x] = cells[x] >> 1 & !columns[x];
            cells[x + 1] = cells[x + 1] >> 1 & !columns[x + 1];
            sinking |= cells[x] | cells[x + 1];
        }
        if !sinking.simd_ne(zero).any_true() {
            return sum;
        }
    }
}
