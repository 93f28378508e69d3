//! What a list of scores comes to.

/// Student's t for a two-sided 95% interval, from one degree of freedom on.
const T_95: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(super) struct Statistics {
    pub games: usize,
    pub mean: f64,
    /// Half the width of the mean's 95% interval. One game has none.
    pub margin: Option<f64>,
    pub median: f64,
    pub min: i64,
    pub max: i64,
}

impl Statistics {
    /// `scores` must not be empty.
    pub(super) fn of(scores: impl IntoIterator<Item = i64>) -> Self {
        let mut scores: Vec<i64> = scores.into_iter().collect();
        scores.sort_unstable();
        let games = scores.len();
        let mean =
            scores.iter().map(|&score| i128::from(score)).sum::<i128>() as f64 / games as f64;
        let squares: f64 = scores.iter().map(|&score| (score as f64 - mean).powi(2)).sum();
        Self {
            games,
            mean,
            margin: (games > 1)
                .then(|| t_95(games - 1) * (squares / (games - 1) as f64 / games as f64).sqrt()),
            median: (scores[(games - 1) / 2] as f64).midpoint(scores[games / 2] as f64),
            min: scores[0],
            max: scores[games - 1],
        }
    }
}

fn t_95(degrees: usize) -> f64 {
    // Past the table, the Cornish-Fisher series is right to three decimals.
    let n = degrees as f64;
    T_95.get(degrees - 1)
        .copied()
        .unwrap_or(1.959_964 + 2.372_272 / n + 2.822_499 / n.powi(2) + 2.555_85 / n.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_agrees_with_the_printed_tables() {
        for (degrees, printed) in [(10, 2.228), (30, 2.042), (120, 1.980)] {
            assert!((t_95(degrees) - printed).abs() < 0.001, "{degrees}");
        }
    }

    #[test]
    fn a_small_sample_works_out_as_by_hand() {
        let found = Statistics::of([2, 4, 4, 4, 5, 5, 7, 9]);
        assert_eq!((found.mean, found.median, found.min, found.max), (5.0, 4.5, 2, 9));
        assert!((found.margin.unwrap() - 2.365 * (32.0_f64 / 7.0 / 8.0).sqrt()).abs() < 1e-9);
        assert_eq!(Statistics::of([3]).margin, None);
    }
}
