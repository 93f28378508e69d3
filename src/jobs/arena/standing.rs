//! How one player did.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::statistics::Statistics;
use crate::engine::about::About;
use crate::model::limits::{FRAMES_KEPT, FRAMES_PLAYED, FRAMES_WITHOUT_GOAL};

/// A replay of more frames than this is better off in the `player` layout.
const FRAMES_FOR_SHEETS: u32 = 2_000;

/// The end of one game in an [`Arena`](crate::Arena).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The game's seed.
    #[serde(serialize_with = "as_text")]
    pub seed: u64,
    /// Its last score.
    pub score: i64,
    /// Its [points](crate::Game::points), in a game that has those too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
    /// How many frames it had.
    pub frames: u32,
    /// Whether the arena stopped it before its end.
    #[serde(rename = "capped")]
    pub is_capped: bool,
}

impl GameResult {
    /// The score that counts against another game's. How far the last move went past the cap says
    /// nothing of which game would have lasted longer.
    fn up_to(&self, cap: i64) -> i64 {
        self.score.min(cap)
    }
}

/// JSON readers round large numbers.
fn as_text<S: Serializer>(seed: &impl ToString, serializer: S) -> Result<S::Ok, S::Error> {
    seed.to_string().serialize(serializer)
}

/// How one player did in an [`Arena`](crate::Arena). It serializes as `arena --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub(super) player: String,
    pub(super) game: &'static str,
    pub(super) rules: &'static str,
    /// What the score counts, in the singular.
    pub(super) unit: &'static str,

    #[serde(flatten)]
    pub(super) statistics: Statistics,
    #[serde(flatten)]
    pub(super) points: Option<Points>,
    pub(super) capped: usize,
    mean_is_lower_bound: bool,
    /// Units of score a second, on all threads together.
    pub(super) per_second: f64,
    pub(super) best: Highlight,
    pub(super) worst: Highlight,
    /// For every player but the first.
    #[serde(rename = "versus")]
    pub(super) versus_first: Option<PairedComparison>,
    results: Vec<GameResult>,
}

/// What the points come to, in a game that has them beside its score.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Points {
    #[serde(rename = "mean_points")]
    pub mean: f64,
    #[serde(rename = "points_margin")]
    pub margin: Option<f64>,
}

/// A game worth a look.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Highlight {
    #[serde(serialize_with = "as_text")]
    pub seed: u64,
    pub score: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
    /// The command that writes it as a workbook, if one can.
    pub command: Option<String>,
}

/// One player against another, seed by seed. The luck of a seed cancels out.
#[derive(Clone, Debug, Serialize)]
pub(super) struct PairedComparison {
    #[serde(rename = "player")]
    pub other_player: String,
    #[serde(flatten)]
    pub score: Lead,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Lead>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Lead {
    #[serde(rename = "mean_difference")]
    pub mean: f64,
    pub margin: Option<f64>,
}

impl PairedComparison {
    fn new(results: &[GameResult], other: &Standing, cap: i64) -> Self {
        let pairs = || results.iter().zip(&other.results);
        let lead = |differences: Vec<i64>| {
            let Statistics { mean, margin, .. } = Statistics::of(differences);
            Lead { mean, margin }
        };
        let scores = pairs().map(|(own, other)| own.up_to(cap).saturating_sub(other.up_to(cap)));
        let points = pairs().map(|(own, other)| Some(own.points?.saturating_sub(other.points?)));
        Self {
            other_player: other.player.clone(),
            score: lead(scores.collect()),
            points: points.collect::<Option<_>>().map(lead),
        }
    }
}

impl Standing {
    /// `results` must not be empty. `command` gives the command that plays a seed's game.
    pub(super) fn new(
        player: &str,
        about: &About,
        results: Vec<GameResult>,
        cap: i64,
        time: Duration,
        command: impl Fn(u64) -> Option<String>,
        first: Option<&Self>,
    ) -> Self {
        let statistics = Statistics::of(results.iter().map(|result| result.score));
        let points: Option<Vec<i64>> = results.iter().map(|result| result.points).collect();
        let points = points
            .map(Statistics::of)
            .map(|Statistics { mean, margin, .. }| Points { mean, margin });
        let order = |game: &&GameResult| (game.up_to(cap), game.points, game.score, game.seed);
        let mut extremes = [results.iter().max_by_key(order), results.iter().min_by_key(order)];
        if about.lower_is_better {
            extremes.reverse();
        }
        let [best, worst] = extremes.map(|result| {
            let result = *result.unwrap_or(&results[0]);
            Highlight {
                seed: result.seed,
                score: result.score,
                points: result.points,
                command: command(result.seed).map(|command| command + &output_flags(result)),
            }
        });
        let versus_first = first.map(|first| PairedComparison::new(&results, first, cap));
        Self {
            player: player.into(),
            game: about.name,
            rules: about.rules,
            unit: about.unit,
            mean_is_lower_bound: results.iter().any(|result| result.is_capped),
            capped: results.iter().filter(|result| result.is_capped).count(),
            per_second: (statistics.mean * results.len() as f64 / time.as_secs_f64().max(1e-9))
                .round(),
            results,
            statistics,
            points,
            best,
            worst,
            versus_first,
        }
    }

    /// The name that the player entered under.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// Each seed's game, in the order of the seeds.
    pub fn results(&self) -> &[GameResult] {
        &self.results
    }

    /// The mean score. It is a lower bound if any game was capped.
    pub fn mean(&self) -> f64 {
        self.statistics.mean
    }

    /// Half the width of the mean's 95% interval. One game has none.
    pub fn margin(&self) -> Option<f64> {
        self.statistics.margin
    }

    /// The mean of the [points](crate::Game::points), in a game that has those too.
    pub fn mean_points(&self) -> Option<f64> {
        self.points.map(|points| points.mean)
    }
}

/// Of a game that is too long for one workbook, the command keeps the end, or else the start.
fn output_flags(GameResult { frames, is_capped, .. }: GameResult) -> String {
    let mut flags = String::new();
    if frames < FRAMES_PLAYED && (is_capped || frames >= FRAMES_WITHOUT_GOAL) {
        flags += &format!(" --max-frames {frames}");
    }
    if frames < FRAMES_PLAYED && frames as usize > FRAMES_KEPT {
        flags += &format!(" --range {}..", frames - FRAMES_WITHOUT_GOAL);
    }
    if frames > FRAMES_FOR_SHEETS {
        flags += " --layout player";
    }
    flags + " -o game.xlsx"
}
