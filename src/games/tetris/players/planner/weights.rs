//! The features of a line of play, and what the planner makes of them.

use cellreplay::{Result, Setup};

use crate::games::tetris::players::settings::weights_in_thousandths;

pub(super) const BOARD_FEATURES: usize = 14;

/// The names and weights of the features: those of the board, and then the others in the order of
/// [`Weights`]. The weights are from `examples/tune.rs`.
const FEATURES: [(&str, f64); BOARD_FEATURES + 6] = [
    ("height", 2.256),
    ("danger", -4.098),
    ("t_slot", 4.127),
    ("t_slot_rows", 1.561),
    ("holes", -0.581),
    ("overhangs", -4.871),
    ("roofs", -3.059),
    ("hole_depth", -0.34),
    ("row_transitions", -1.652),
    ("cliffs", -0.42),
    ("edge_wells", -1.913),
    ("ready_rows", 2.809),
    ("notch", 2.512),
    ("notch_with_ledge", 2.721),
    ("back_to_back", 5.516),
    ("held_t", 6.728),
    ("points", 2.216),
    ("cleared_rows", -3.652),
    ("burned_rows", -2.732),
    ("wasted_t", -4.559),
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
    /// The usual weights. Those that `setup` gives take their place.
    pub(super) fn new(setup: &Setup) -> Result<Self> {
        let (names, usual) = (FEATURES.map(|(name, _)| name), FEATURES.map(|(_, weight)| weight));
        let [board @ .., back_to_back, held_t, points, cleared_rows, burned_rows, wasted_t] =
            weights_in_thousandths(&names, usual, setup)?;
        Ok(Self { board, back_to_back, held_t, points, cleared_rows, burned_rows, wasted_t })
    }
}
