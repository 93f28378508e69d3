//! The features worked out cell by cell from their definitions, to check the tuned evaluator.

use std::collections::BTreeSet;

use cellreplay::Rng;

use super::columns::levels;
use super::drops::{MAX_STACK_HEIGHT, Stack, drops};
use super::lanes::{NO_FIT, score_drops};
use super::weights::{FEATURES, Weights, Wells};
use crate::games::tetris::board::WIDTH;
use crate::games::tetris::piece::{Piece, Pose};

/// Rows from the floor up.
type Cells = Vec<[bool; WIDTH]>;

fn filled(grid: &Cells, x: i32, y: i32) -> bool {
    let is_wall_or_floor = x < 0 || x >= WIDTH as i32 || y < 0;
    is_wall_or_floor || grid.get(y as usize).is_some_and(|row| row[x as usize])
}

/// The grid after the drop and the drop's features, unless it sticks out.
fn try_drop(grid: &Cells, pose: Pose, wells: Wells) -> Option<(Cells, [i32; FEATURES])> {
    let height = grid.len() as i32;
    let cells_at = |lift: i32| pose.cells().map(|(x, y)| (i32::from(x), i32::from(y) + lift));
    let mut lift = height;
    while cells_at(lift - 1).iter().all(|&(x, y)| !filled(grid, x, y)) {
        lift -= 1;
    }
    let top = cells_at(lift).iter().map(|&(_, y)| y).max().filter(|&top| top < height)?;
    let mut grid = grid.clone();
    for (x, y) in cells_at(lift) {
        grid[y as usize][x as usize] = true;
    }
    let own_cells =
        cells_at(lift).iter().filter(|&&(_, y)| grid[y as usize] == [true; WIDTH]).count();
    grid.retain(|row| *row != [true; WIDTH]);
    let eroded = (height - grid.len() as i32) * own_cells as i32;
    grid.resize(height as usize, [false; WIDTH]);

    let at = |x, y| filled(&grid, x, y);
    let run = |x, from: i32, step: i32, want: bool| {
        (0..=height).take_while(|n| at(x, from + n * step) == want).count() as i32
    };
    let is_well = |x, y| !at(x, y) && at(x - 1, y) && at(x + 1, y);
    let column_height = |x| (0..height).rfind(|&y| at(x, y)).map_or(0, |y| y + 1);
    let [mut row_transitions, mut column_transitions, mut holes, mut well_sum, mut hole_depth] =
        [0; 5];
    let mut holed_rows = BTreeSet::new();
    for y in 0..height {
        row_transitions += (0..=WIDTH as i32).filter(|&x| at(x - 1, y) != at(x, y)).count() as i32;
    }
    for x in 0..WIDTH as i32 {
        column_transitions += (0..=height).filter(|&y| at(x, y - 1) != at(x, y)).count() as i32;
        for y in (0..height).filter(|&y| !at(x, y)) {
            if y < column_height(x) {
                holes += 1;
                holed_rows.insert(y);
                hole_depth += run(x, y + 1, 1, true);
            }
            let depth = run(x, y, -1, false);
            let is_top =
                !(y + 1..height).take_while(|&above| !at(x, above)).any(|above| is_well(x, above));
            well_sum += match wells {
                Wells::ByCell if is_well(x, y) => depth,
                Wells::ByDepth if is_well(x, y) && is_top => depth * (depth + 1) / 2,
                _ => 0,
            };
        }
    }
    let steps = || (1..WIDTH as i32).map(|x| column_height(x) - column_height(x - 1));
    let diversity = steps().collect::<BTreeSet<_>>().range(-2..=2).count() as i32;
    let top_hole_height = holed_rows.last().map_or(0, |y| y + 1);
    let top_hole_columns = (0..WIDTH as i32).filter(|&x| !at(x, top_hole_height - 1));
    let above_top_hole = |x| (top_hole_height..height).filter(|&y| at(x, y)).count() as i32;
    let holed_rows = holed_rows.len() as i32;
    let features = [
        lift + top,
        eroded,
        row_transitions,
        column_transitions,
        holes,
        well_sum,
        hole_depth,
        holed_rows,
        diversity,
        steps().map(i32::abs).sum(),
        steps().filter(|&step| step == 0).count() as i32,
        top_hole_height,
        top_hole_columns.map(above_top_hole).sum(),
    ];
    Some((grid, features))
}

fn stack_of(grid: &Cells) -> Stack {
    let column = |x: usize| grid.iter().rev().fold(0, |bits, row| bits << 1 | u32::from(row[x]));
    Stack { columns: std::array::from_fn(column), height: grid.len() as u32 }
}

/// A ragged stack with holes, and often a shaft that a piece can clear rows in.
fn random_grid(rng: &mut Rng) -> Cells {
    let height = 4 + rng.below(MAX_STACK_HEIGHT - 3);
    let (base, shaft, holes_in) = (rng.below(height + 1), rng.below(WIDTH), 2 + rng.below(40));
    let mut grid = vec![[false; WIDTH]; height];
    for x in 0..WIDTH {
        let top = if x == shaft { rng.below(base + 1) } else { (base + rng.below(3)).min(height) };
        grid[..top].iter_mut().for_each(|row| row[x] = rng.below(holes_in) != 0);
    }
    grid.iter_mut().filter(|row| **row == [true; WIDTH]).for_each(|row| row[shaft] = false);
    grid
}

#[test]
fn the_tuned_evaluator_agrees_with_the_definitions() {
    let mut rng = Rng::new(1);
    let mut clears = 0;
    for round in 0..1500 {
        let grid = random_grid(&mut rng);
        let (stack, piece) = (stack_of(&grid), Piece::ALL[round % 7]);
        let wells = [Wells::ByCell, Wells::ByDepth][round % 2];
        let weights = Weights {
            factors: std::array::from_fn(|_| rng.below(400_001) as i32 - 200_000),
            wells,
        };
        let mut expected = Vec::new();
        for drop in drops(piece) {
            let Some((after, features)) = try_drop(&grid, drop.pose, wells) else {
                expected.push(NO_FIT);
                continue;
            };
            expected.push(
                features
                    .iter()
                    .zip(weights.factors)
                    .map(|(feature, factor)| feature * factor)
                    .sum(),
            );
            let placed = stack.place(drop);
            assert_eq!(placed.stack, stack_of(&after));
            assert_eq!([placed.landing_height, placed.eroded_cells], features[..2]);
            clears += i32::from(features[1] > 0);
        }
        for level in levels() {
            let scores = score_drops(level, &stack, piece, &weights);
            let (scores, unused) = scores.0.split_at(expected.len());
            assert_eq!(scores, expected, "{piece} on {stack:?} with {level:?}");
            assert!(unused.iter().all(|&score| score == NO_FIT));
        }
    }
    assert!(clears > 100, "only {clears} drops cleared rows");
}

#[test]
fn pieces_have_their_known_numbers_of_drops() {
    assert_eq!(Piece::ALL.map(|piece| drops(piece).len()), [17, 34, 34, 9, 17, 17, 34]);
}
