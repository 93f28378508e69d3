//! Plain, slow ways to the same answers, to check the planner's bitboards and lanes.

use std::collections::{BTreeMap, BTreeSet};

use cellreplay::{Rng, Setup};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::lanes::{SAFE_HEIGHT, score_rests};
use super::reach::{Rest, Walled};
use super::search::best_plan;
use super::weights::{BOARD_FEATURES, Weights};
use crate::games::tetris::board::{Board, EMPTY, WIDTH};
use crate::games::tetris::guideline::{HEIGHT, SPAWN, START_ROWS, STEERING};
use crate::games::tetris::piece::{Piece, Point, Pose};
use crate::games::tetris::players::columns::{columns_of, levels};
use crate::games::tetris::round::Field;
use crate::games::tetris::routes::Routes;

/// A ragged stack, anything from solid to riddled with caves, and often with a shaft.
fn random_board(rng: &mut Rng) -> Board {
    let mut board = Board::new(WIDTH, HEIGHT);
    let (base, shaft, gaps_in) = (rng.below(START_ROWS - 2), rng.below(WIDTH), 2 + rng.below(12));
    for x in 0..WIDTH {
        let top = if x == shaft { rng.below(base + 1) } else { base + rng.below(4) };
        for y in (0..top).filter(|_| rng.below(gaps_in) != 0) {
            board.set(x, y, Piece::O.tile());
        }
    }
    for y in board.full_rows().collect::<Vec<_>>() {
        board.set(shaft, y, EMPTY);
    }
    board
}

/// Each place that the engine's own moves reach, with the best spin that it can have.
fn rests_by_keys(board: &Board, start: Pose) -> BTreeMap<[Point; 4], Rest> {
    let mut rests = BTreeMap::new();
    if board.has_room_for(start) {
        for stop in Routes::all(board, start, &STEERING).stops() {
            let (pose, spin) = stop.landing(board);
            let rest = rests.entry(pose.footprint()).or_insert(Rest { pose, spin });
            rest.spin = rest.spin.max(spin);
        }
    }
    rests
}

#[test]
fn bitboards_reach_what_keys_reach() {
    let mut rng = Rng::new(1);
    let (mut tucks, mut spins) = (0, [0; 3]);
    for round in 0..6000 {
        let board = random_board(&mut rng);
        let mut start =
            Pose::new(if round % 2 == 0 { Piece::T } else { Piece::ALL[round % 7] }, SPAWN);
        // A script may have moved the piece before the player takes over.
        if round % 3 == 0 && board.has_room_for(start) {
            let stops: Vec<_> = Routes::all(&board, start, &STEERING).stops().collect();
            start = stops[rng.below(stops.len())].pose;
        }
        let expected: Vec<_> = rests_by_keys(&board, start)
            .into_iter()
            .map(|(cells, rest)| (cells, rest.spin))
            .collect();
        let walled = Walled::new(&columns_of(&board, START_ROWS));
        for level in levels() {
            let mut rests = Vec::new();
            dispatch!(level, simd => walled.add_rests(simd, start, &mut rests));
            let mut found: Vec<_> =
                rests.iter().map(|rest| (rest.pose.footprint(), rest.spin)).collect();
            found.sort_unstable();
            assert_eq!(found, expected, "{start:?} on {board:?} with {level:?}");
        }
        let heights = board.column_heights();
        for (cells, spin) in expected {
            tucks += i32::from(cells.iter().any(|&(x, y)| (y as usize) < heights[x as usize]));
            spins[spin as usize] += 1;
        }
    }
    assert!(
        tucks > 1000 && spins.iter().all(|&count| count > 300),
        "{tucks} tucks, {spins:?} spins"
    );
}

const COLUMNS: std::ops::Range<i8> = 0..WIDTH as i8;

/// The features, cell by cell from their definitions.
fn features(board: &Board) -> [i32; BOARD_FEATURES] {
    let height = board.stack_height() as i32;
    let slot = t_slot(board);
    let mut board = slot.map_or(board.clone(), |pose| board.with(pose));
    let slot_rows = board.clear_rows() as i32;

    let rows = 0..board.stack_height() as i8;
    let at = |x, y| board.obstacle_at((x, y)).is_some();
    let top = |x| column_height(&board, x);
    let cells = || COLUMNS.flat_map(|x| rows.clone().map(move |y| (x, y)));
    let holes = || cells().filter(|&(x, y)| !at(x, y) && y < top(x));
    let is_open_towards = |x: i8, y, side: i8| top(x + side) <= y && top(x + 2 * side) <= y;
    let is_ready =
        |&y: &i8| COLUMNS.filter(|&x| !at(x, y)).count() == 1 && holes().all(|(_, hole)| hole < y);
    let notches =
        || (1..COLUMNS.end - 1).filter(|&x| top(x) < top(x - 1) && top(x - 1) == top(x + 1));
    let has_ledge = |x: i8| [x - 2, x + 2].iter().any(|&far| board.has((far, top(x + 1))));
    let counts = [
        holes().count(),
        holes().filter(|&(x, y)| is_open_towards(x, y, -1) || is_open_towards(x, y, 1)).count(),
        holes().filter(|&(x, y)| at(x, y + 1)).count(),
        cells().filter(|&(x, y)| at(x, y) && (0..y).any(|below| !at(x, below))).count(),
        rows.clone().map(|y| (0..=COLUMNS.end).filter(|&x| at(x - 1, y) != at(x, y)).count()).sum(),
        (1..COLUMNS.end).map(|x| usize::from(top(x).abs_diff(top(x - 1)).saturating_sub(2))).sum(),
        ((top(1) - top(0)).clamp(0, 4) + (top(8) - top(9)).clamp(0, 4)) as usize,
        rows.clone().filter(is_ready).count().min(4),
        notches().count().min(1),
        notches().filter(|&x| has_ledge(x)).count().min(1),
    ];
    let mut features = [0; BOARD_FEATURES];
    let danger = (height - SAFE_HEIGHT as i32).max(0);
    features[..4].copy_from_slice(&[height, danger, slot.is_some().into(), slot_rows]);
    features[4..].copy_from_slice(&counts.map(|count| count as i32));
    features
}

/// A wall is higher than any stack.
fn column_height(board: &Board, x: i8) -> i8 {
    board.column_heights().get(x as usize).map_or(i8::MAX, |&height| height as i8)
}

/// The leftmost T that points down between two blocks, under a roof on one side and open above
/// elsewhere.
fn t_slot(board: &Board) -> Option<Pose> {
    let poses = COLUMNS.flat_map(|x| (1..30).map(move |y| Pose::new(Piece::T, (x, y)).turned(2)));
    poses.filter(|&pose| board.has_room_for(pose)).find(|&Pose { x, y, .. }| {
        let is_roofed =
            |side: i8| board.has((x + side, y + 1)) && column_height(board, x - side) <= y;
        board.has((x - 1, y - 1))
            && board.has((x + 1, y - 1))
            && column_height(board, x) < y
            && (is_roofed(-1) || is_roofed(1))
    })
}

fn in_lanes<S: Simd>(
    simd: S,
    board: &Board,
    rests: &[Rest],
    weights: &[i32; BOARD_FEATURES],
) -> Vec<(u32, i32)> {
    let mut found = Vec::new();
    for rests in rests.chunks(S::u32s::LEN) {
        let (rows, scores) = score_rests(simd, &columns_of(board, START_ROWS), rests, weights);
        found.extend((0..rests.len()).map(|lane| (rows[lane], scores[lane].cast_signed())));
    }
    found
}

#[test]
fn lanes_agree_with_the_definitions() {
    let mut rng = Rng::new(2);
    let mut seen = [const { BTreeSet::new() }; BOARD_FEATURES];
    for round in 0..500 {
        let board = random_board(&mut rng);
        let start = Pose::new(Piece::ALL[round % 7], (SPAWN.0, START_ROWS as i8 + 1));
        let rests: Vec<Rest> = rests_by_keys(&board, start).into_values().collect();
        let weights = std::array::from_fn(|_| rng.below(200_001) as i32 - 100_000);
        let mut expected = Vec::new();
        for rest in &rests {
            let mut after = board.with(rest.pose);
            let (rows, features) = (after.clear_rows(), features(&after));
            let terms = features.iter().zip(weights).map(|(feature, weight)| feature * weight);
            expected.push((rows, terms.sum()));
            seen.iter_mut().zip(features).for_each(|(seen, feature)| _ = seen.insert(feature));
        }
        for level in levels() {
            let found = dispatch!(level, simd => in_lanes(simd, &board, &rests, &weights));
            assert_eq!(found, expected, "{start:?} on {board:?} with {level:?}");
        }
    }
    assert!(seen.iter().all(|values| values.len() > 1) && seen[3].len() == 3, "{seen:?}");
}

#[test]
fn every_instruction_set_makes_the_same_plan() {
    let (mut rng, weights) = (Rng::new(3), Weights::new(&Setup::default()).unwrap());
    for _ in 0..40 {
        let [piece, queue @ ..] = [(); 6].map(|()| Piece::ALL[rng.below(7)]);
        let field = Field {
            board: random_board(&mut rng),
            pose: Pose::new(piece, SPAWN),
            hold: None,
            may_hold: true,
            queue: queue.into(),
            revealed: 0,
            streak: 0,
            back_to_back: false,
        };
        let plan = |level| format!("{:?}", best_plan(level, &field, &weights, 10));
        let plans: BTreeSet<String> = levels().into_iter().map(plan).collect();
        assert_eq!(plans.len(), 1, "{plans:?} for {field:?}");
    }
}
