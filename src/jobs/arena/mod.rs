//! Players measured on the same seeds.

mod standing;
mod statistics;
mod table;
mod workbook;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::files::{Replaces, check_workbook_target, write_file};
use super::simulation::Simulation;
use crate::engine::GameInstance;
use crate::model::error::{Error, Result, require};
use crate::model::limits::{ARENA_GAMES, FRAMES_WITHOUT_GOAL};
use crate::model::progress::{Progress, Quiet};
use crate::model::wording::grouped;

pub use standing::{GameResult, Standing};

const DEFAULT_CAP: i64 = 1_000_000;
/// The score up to which a trial game is played, to estimate the time that all the games take.
const TRIAL_SCORE: i64 = 10_000;
/// A slow player's trial game stops sooner.
const TRIAL_TIME: Duration = Duration::from_secs(1);
const FRAMES_BETWEEN_CHECKS: u32 = 1 << 10;

/// Players that each play a game for every one of the same seeds, on all cores. It displays as a
/// table.
///
/// ```
/// use cellreplay::{Arena, Games, Script, Simulation};
///
/// let games = Games::built_in();
/// let mut arena = Arena::new(1..=5)?;
/// for player in ["perfect", "random"] {
///     let script = Script::new("memory").set("player", player);
///     arena.enter(player, || Simulation::new(&games, &script))?;
/// }
/// let [perfect, random] = arena.standings() else { unreachable!() };
/// assert!(perfect.mean() < random.mean() && perfect.results().len() == 5);
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[must_use]
pub struct Arena<'a> {
    seeds: RangeInclusive<u64>,
    cap: i64,
    force: bool,
    progress: &'a dyn Progress,
    standings: Vec<Standing>,
}

impl<'a> Arena<'a> {
    /// An arena with no players yet.
    ///
    /// # Errors
    /// If there are no seeds, or more than 10,000,000.
    pub fn new(seeds: RangeInclusive<u64>) -> Result<Self> {
        let at_seeds = |error: Error| error.at(|place| place.setting = Some("seeds".into()));
        require(!seeds.is_empty(), || "there is no seed in this range".into()).map_err(at_seeds)?;
        if seeds.end() - seeds.start() >= ARENA_GAMES {
            let most = grouped(ARENA_GAMES);
            return Err(at_seeds(Error::limit(format!("more than the limit of {most} seeds"))));
        }
        Ok(Self { seeds, cap: DEFAULT_CAP, force: false, progress: &Quiet, standings: Vec::new() })
    }

    /// Stops a game at this score, in place of 1,000,000. A game is also stopped once it has
    /// gone 100,000 frames without passing its highest score. Both count as capped.
    pub fn cap(self, score: i64) -> Self {
        Self { cap: score, ..self }
    }

    /// Whether [`Self::save`] replaces a workbook that another program made or saved last.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Tells `progress` of each game that has been played.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Plays the games of a player called `name`. `simulation` is called for each, and gives the
    /// settings and the player. The arena sets the seed, and turns the goal off.
    ///
    /// # Errors
    /// If a setting is wrong, or the player fails. The error's place then has the seed.
    pub fn enter<'g>(
        &mut self,
        name: &str,
        simulation: impl Fn() -> Simulation<'g> + Sync,
    ) -> Result<&Standing> {
        let started = Instant::now();
        let play = |seed| {
            let game = without_goal(simulation(), seed)?.into_instance()?;
            let result = self.play_out(game, |score| score >= self.cap);
            self.progress.step(1)?;
            result.map_err(|error| error.at(|place| place.seed = Some(seed)))
        };
        // One game at a time, as their lengths differ a thousandfold.
        let seeds: Vec<u64> = self.seeds.clone().collect();
        let results = seeds.into_par_iter().with_max_len(1).map(play).collect::<Result<_>>()?;
        let time = started.elapsed();

        let example = simulation();
        let about = example.games.about(&example.script)?;
        let command = |seed| without_goal(simulation(), seed).ok()?.command();
        let first = self.standings.first();
        let standing = Standing::new(name, &about, results, self.cap, time, command, first);
        self.standings.push(standing);
        Ok(&self.standings[self.standings.len() - 1])
    }

    /// About how long [`Self::enter`] would take if every game lasted to the cap, judged by the
    /// start of one game. It is `None` if that game ends soon, or if the cap is low or off.
    pub(crate) fn longest_time(&self, simulation: Simulation<'_>) -> Result<Option<Duration>> {
        let game = without_goal(simulation, *self.seeds.start())?.into_instance()?;
        if self.cap < 10 * TRIAL_SCORE || self.cap == i64::MAX {
            return Ok(None);
        }
        let started = Instant::now();
        let is_enough =
            |score| score >= TRIAL_SCORE || score > 0 && started.elapsed() >= TRIAL_TIME;
        let trial = self.play_out(game, is_enough)?;
        let games = (self.seeds.end() - self.seeds.start() + 1) as f64;
        let rounds = (games / rayon::current_num_threads() as f64).ceil();
        let seconds = started.elapsed().as_secs_f64() * self.cap as f64 / trial.score as f64;
        let goes_on = trial.is_capped && is_enough(trial.score);
        Ok(Duration::try_from_secs_f64(seconds * rounds).ok().filter(|_| goes_on))
    }

    /// How each player did, in the order that they entered.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Writes the standings as an .xlsx workbook with a chart.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let replaces = Replaces::NobodysWork.unless_forced(self.force);
        check_workbook_target(path, replaces, &[])?;
        require(!self.standings.is_empty(), || "no player has entered the arena".into())?;
        write_file(path, replaces, &workbook::to_workbook(&self.standings)?)
    }

    /// Plays without drawing, until the game ends, stops gaining, or has a score that `is_enough`.
    fn play_out(&self, game: GameInstance, is_enough: impl Fn(i64) -> bool) -> Result<GameResult> {
        let mut session = game.session;
        let (mut highest, mut frames_since) = (session.score(), 0);
        while frames_since < FRAMES_WITHOUT_GOAL {
            if !session.follow_up() {
                if session.ending().is_some() || is_enough(session.score()) {
                    break;
                }
                session.let_player_play_unseen()?;
            }
            let score = session.score();
            frames_since = if score > highest { 0 } else { frames_since + 1 };
            highest = highest.max(score);
            if session.frame_number().is_multiple_of(FRAMES_BETWEEN_CHECKS) {
                self.progress.step(0)?;
            }
        }
        Ok(GameResult {
            seed: game.setup.seed,
            score: session.score(),
            points: session.points(),
            frames: session.frame_number().saturating_add(1),
            is_capped: session.ending().is_none(),
        })
    }
}

fn without_goal(mut simulation: Simulation<'_>, seed: u64) -> Result<Simulation<'_>> {
    require(!simulation.script.has_steps(), || "a script for the arena can't have inputs".into())?;
    if let Some(goal) = simulation.games.about(&simulation.script)?.goal {
        simulation.script.setup.set(goal.setting, 0);
    }
    simulation.script.setup.set("seed", seed);
    Ok(simulation)
}

impl fmt::Display for Arena<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.standings.is_empty() {
            Ok(())
        } else {
            f.write_str(&table::to_table(&self.standings))
        }
    }
}
