//! The features of a move, and what each player makes of them.

use cellreplay::{Result, Setup};

use super::settings::weights_in_thousandths;

/// The features that the published players use.
pub(super) const PUBLISHED_FEATURES: usize = 9;
/// All the features: the published ones, and then those that only `best` uses.
pub(super) const FEATURES: usize = 13;

const NAMES: [&str; FEATURES] = [
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "holes",
    "wells",
    "hole_depth",
    "rows_with_holes",
    "diversity",
    "bumpiness",
    "flat_steps",
    "top_hole_height",
    "top_hole_cover",
];

/// Integer score units to one unit of weight. They are half thousandths, so that the weight of the
/// landing height stays whole when it is halved.
pub(super) const SCALE: i32 = 2_000;

/// How the depth of wells is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wells {
    /// Each empty cell with both sides filled counts 1 plus the run of empty cells below it.
    ByCell,
    /// A well counts d(d+1)/2, with d from its top cell down to the next filled one.
    ByDepth,
}

/// A player's weights, in the order of [`NAMES`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub name: &'static str,
    weights: [f64; FEATURES],
    wells: Wells,
}

const fn published(name: &'static str, wells: Wells, given: [f64; PUBLISHED_FEATURES]) -> Profile {
    let mut weights = [0.0; FEATURES];
    weights.split_at_mut(PUBLISHED_FEATURES).0.copy_from_slice(&given);
    Profile { name, weights, wells }
}

/// `docs/reference/players.md` gives the credits.
pub(super) const PUBLISHED: [Profile; 4] = [
    published("dellacherie", Wells::ByCell, [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0, 0.0]),
    published(
        "bcts",
        Wells::ByCell,
        [-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0.0],
    ),
    published("dt10", Wells::ByDepth, [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]),
    published("dt20", Wells::ByDepth, [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89]),
];

/// From `examples/tune.rs`.
pub(super) const BEST: Profile = Profile {
    name: "best",
    weights: [
        -4.0, 1.963, -5.201, -6.124, -9.304, -5.987, -0.985, -9.5, 1.432, -2.285, -3.802, -7.287,
        -3.935,
    ],
    wells: Wells::ByDepth,
};

/// A profile in units of score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// The first is for the landing height in half rows.
    pub factors: [i32; FEATURES],
    pub wells: Wells,
}

impl Profile {
    /// Its weights. Those that `setup` gives take the place of its own.
    pub(super) fn weights(&self, setup: &Setup) -> Result<Weights> {
        let mut factors = weights_in_thousandths(&NAMES, self.weights, setup)?.map(|part| 2 * part);
        factors[0] /= 2;
        Ok(Weights { factors, wells: self.wells })
    }
}
