//! The features of a line of play, and what the planner makes of them.

use cellreplay::{Result, Setup};

use crate::games::tetris::players::settings::weights_in_thousandths;

pub(super) const BOARD_FEATURES: usize = 14;

/// The names and weights of the features: those of the board, and then the others in the order of
/// [`Weights`]. The weights are from `examples/tune.rs`.
const FEATURES: [(&str, f64); BOARD_FEATURES + 6] = [
    ("height", -0.1),
    ("danger", -2.5),
    ("t_slot", 4.0),
    ("t_slot_rows", 1.0),
    ("holes", -2.0),
    ("overhangs", 1.0),
    ("roofs", -0.8),
    ("hole_depth", -0.2),
    ("row_transitions", -0.8),
    ("cliffs", -0.4),
    ("edge_wells", -1.0),
    ("ready_rows", 1.5),
    ("notch", 1.0),
    ("notch_with_ledge", 1.5),
    ("back_to_back", 5.0),
    ("held_t", 2.5),
    ("points", 1.5),
    ("cleared_rows", -4.0),
    ("burned_rows", -3.0),
    ("wasted_t", -4.0),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// This and the next two are for where a line of play ends.
    pub board: [i32; BOARD_FEATURES],
    pub back_to_back: i32,
    pub held_t: i32,
    /// For each 100 points at level 1. This and the rest are for every move on the way.
    pub points: i32,
    pub cleared_rows: i32,
    /// Rows that go by neither a T-spin nor a clear of four.
    pub burned_rows: i32,
    /// A T that lands without a spin.
    pub wasted_t: i32,
}

impl Weights {
    /// The usual weights, less those that `setup` replaces.
    pub(super) fn new(setup: &Setup) -> Result<Self> {
        let (names, usual) = (FEATURES.map(|(name, _)| name), FEATURES.map(|(_, weight)| weight));
        let [board @ .., back_to_back, held_t, points, cleared_rows, burned_rows, wasted_t] =
            weights_in_thousandths(&names, usual, setup)?;
        Ok(Self { board, back_to_back, held_t, points, cleared_rows, burned_rows, wasted_t })
    }
}
