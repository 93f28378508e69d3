//! The features of a move, and what each player makes of them.

use cellreplay::{Result, Word};

pub(super) const FEATURES: usize = 9;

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
];

/// Scores are 32-bit, so larger weights are scaled down together, which keeps the order of moves.
const LARGEST_WEIGHT: f64 = 100.0;
/// Integer score units to one unit of weight.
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

const fn profile(name: &'static str, wells: Wells, weights: [f64; FEATURES]) -> Profile {
    Profile { name, weights, wells }
}

/// All but `best` are from the literature; `docs/reference/players.md` gives the credits.
pub(super) const PROFILES: [Profile; 5] = [
    profile("dellacherie", Wells::ByCell, [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0, 0.0]),
    profile(
        "bcts",
        Wells::ByCell,
        [-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0.0],
    ),
    profile("dt10", Wells::ByDepth, [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]),
    profile("dt20", Wells::ByDepth, [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89]),
    profile("best", Wells::ByDepth, [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]),
];

/// Weights as integers, so that every machine ranks moves alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// The first is for the landing height in half rows.
    pub factors: [i32; FEATURES],
    pub wells: Wells,
}

impl Profile {
    /// Replaces the weights that `list` names, as in `holes=-4 wells=-1`.
    pub(super) fn with(mut self, list: &Word) -> Result<Self> {
        for entry in list.split() {
            let (name, value) = entry.text().split_once('=').unwrap_or((entry.text(), ""));
            let spelling = name.to_lowercase().replace('-', "_");
            let index = NAMES.iter().position(|known| *known == spelling);
            let index = index.ok_or_else(|| entry.part(name).unknown("feature", &NAMES))?;
            let weight = value.parse::<f64>().ok().filter(|weight| weight.is_finite());
            self.weights[index] = weight
                .ok_or_else(|| entry.error(format!("expected a number, as in `{name}=-1.5`")))?;
        }
        Ok(self)
    }

    pub(super) fn weights(&self) -> Weights {
        let largest =
            self.weights.iter().fold(LARGEST_WEIGHT, |most, weight| most.max(weight.abs()));
        let per_half = f64::from(SCALE / 2) * (LARGEST_WEIGHT / largest);
        let mut factors = self.weights.map(|weight| 2 * (weight * per_half).round() as i32);
        factors[0] /= 2;
        Weights { factors, wells: self.wells }
    }
}
