//! Finds weights for the Tetris player `best`, from nothing, by the cross-entropy method.
//!
//! ```text
//! cargo run --release --example tune -- guideline > weights.json
//! cellreplay simulate --game tetris --rules guideline --player best --weights weights.json
//! ```
//!
//! The other task is `research`. A number after the task sets how many generations there are.
//! Everything is seeded, so each run gives the same weights.

use std::collections::BTreeMap;
use std::process::ExitCode;

use cellreplay::{Arena, Games, Result, Rng, Script, Simulation};

/// How many sets of weights a generation tries, and how many of them shape the next.
const CANDIDATES: usize = 48;
const ELITE: usize = 12;
/// The share of the spread that each generation replaces.
const LEARNING_RATE: f64 = 0.12;
/// Far from the seeds that players are measured on.
const FIRST_SEED: u64 = 1_000_000;

type Weights = Vec<f64>;

/// What to tune, and how a candidate is measured.
struct Task {
    /// The start of a script. A narrow search is quicker, and its weights suit a wide one too.
    settings: &'static str,
    features: &'static str,
    /// The rows at which a game stops.
    cap: i64,
    /// For each candidate.
    games: u64,
    generations: usize,
}

const GUIDELINE: Task = Task {
    settings: "game: tetris\nrules: guideline\nplayer: best:5",
    features: "height danger t_slot t_slot_rows holes overhangs roofs hole_depth row_transitions \
               cliffs edge_wells ready_rows notch notch_with_ledge back_to_back held_t points \
               cleared_rows burned_rows wasted_t",
    // In a short game it pays to stack up to the ceiling and hope.
    cap: 500,
    games: 2,
    generations: 80,
};

const RESEARCH: Task = Task {
    settings: "game: tetris\nrules: research\nheight: 10\nplayer: best:1",
    features: "landing_height eroded_cells row_transitions column_transitions holes wells \
               hole_depth rows_with_holes diversity bumpiness flat_steps top_hole_height \
               top_hole_cover",
    cap: 1_000_000,
    games: 60,
    generations: 80,
};

impl Task {
    fn named(&self, weights: &[f64]) -> BTreeMap<&'static str, f64> {
        let rounded = weights.iter().map(|weight| (weight * 1_000.0).round() / 1_000.0);
        self.features.split(' ').zip(rounded).collect()
    }

    /// The mean points of `weights` or, under rules without points, the mean rows. All the
    /// candidates of a generation get the same seeds.
    fn measure(&self, games: &Games, weights: &[f64], generation: usize) -> Result<f64> {
        let list: Vec<_> =
            self.named(weights).iter().map(|(name, weight)| format!("{name}={weight}")).collect();
        let script = Script::from_text(self.settings)?.set("weights", list.join(" "));
        let first_seed = FIRST_SEED + generation as u64 * self.games;
        let mut arena = Arena::new(first_seed..=first_seed + self.games - 1)?.cap(self.cap);
        let standing = arena.enter("candidate", || Simulation::new(games, &script))?;
        Ok(standing.mean_points().unwrap_or(standing.mean()))
    }

    fn tune(&self) -> Result<Weights> {
        let (games, mut rng) = (Games::built_in(), Rng::new(1));
        let mut cloud = Cloud::around_zero(self.features.split(' ').count());
        let mut centers = Vec::new();
        for generation in 0..self.generations {
            let mut tried = Vec::new();
            for _ in 0..CANDIDATES {
                let weights = cloud.draw(&mut rng);
                tried.push((self.measure(&games, &weights, generation)?, weights));
            }
            tried.sort_by(|(a, _), (b, _)| b.total_cmp(a));
            eprintln!("generation {}: median {:.0}", generation + 1, tried[CANDIDATES / 2].0);
            cloud.move_to(tried.into_iter().take(ELITE).map(|(_, weights)| weights).collect());
            centers.push(cloud.center.clone());
        }
        // Games are mostly luck, so the center never settles. Its mean over the last third does.
        Ok(mean(&centers[centers.len() * 2 / 3..]))
    }
}

/// Where candidates come from: the center, plus or minus each of the steps.
///
/// The steps are those that led to good candidates before, so features that only work together
/// are varied together. This does the work of a covariance matrix.
struct Cloud {
    center: Weights,
    steps: Vec<Weights>,
}

impl Cloud {
    fn around_zero(features: usize) -> Self {
        let along = |axis| (0..features).map(|feature| f64::from(feature == axis)).collect();
        Self { center: vec![0.0; features], steps: (0..features).map(along).collect() }
    }

    fn draw(&self, rng: &mut Rng) -> Weights {
        let mut weights = self.center.clone();
        for step in &self.steps {
            let sign = [-1.0, 1.0][rng.below(2)];
            weights.iter_mut().zip(step).for_each(|(weight, part)| *weight += sign * part);
        }
        weights
    }

    fn move_to(&mut self, elite: Vec<Weights>) {
        let (kept, added) = ((1.0 - LEARNING_RATE).sqrt(), (LEARNING_RATE / ELITE as f64).sqrt());
        self.steps.iter_mut().flatten().for_each(|part| *part *= kept);
        let old_center = std::mem::replace(&mut self.center, mean(&elite));
        for weights in elite {
            let step = weights.iter().zip(&old_center).map(|(new, old)| (new - old) * added);
            self.steps.push(step.collect());
        }
    }
}

fn mean(all: &[Weights]) -> Weights {
    let sum = |feature: usize| all.iter().map(|weights| weights[feature]).sum::<f64>();
    (0..all[0].len()).map(|feature| sum(feature) / all.len() as f64).collect()
}

fn task_of(arguments: &[String]) -> Option<Task> {
    let task = match arguments.first()?.as_str() {
        "guideline" => GUIDELINE,
        "research" => RESEARCH,
        _ => return None,
    };
    match &arguments[1..] {
        [] => Some(task),
        [count] => {
            Some(Task { generations: count.parse().ok().filter(|&count| count > 0)?, ..task })
        }
        _ => None,
    }
}

fn main() -> Result<ExitCode> {
    let Some(task) = task_of(&std::env::args().skip(1).collect::<Vec<_>>()) else {
        eprintln!("usage: tune guideline|research [GENERATIONS]");
        return Ok(ExitCode::from(2));
    };
    println!("{:#}", serde_json::json!(task.named(&task.tune()?)));
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_run_learns_and_can_be_repeated() {
        let settings = "game: tetris\nrules: guideline\nplayer: best:1";
        for task in [Task { settings, ..GUIDELINE }, RESEARCH] {
            let task = Task { cap: 20, games: 1, generations: 5, ..task };
            let weights = task.tune().unwrap();
            assert_eq!(task.tune().unwrap(), weights);

            let (task, games) = (Task { games: 10, ..task }, Games::built_in());
            let measure = |weights: &[f64]| task.measure(&games, weights, 100).unwrap();
            let (before, after) = (measure(&vec![0.0; weights.len()]), measure(&weights));
            assert!(after > 5.0 * before.max(1.0), "{before} became {after}");
        }
    }
}
