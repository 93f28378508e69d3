use std::path::PathBuf;
use std::time::Duration;

use cellreplay::{Error, Format, Games, Output, Progress, Result, Script};
use clap::Args;

use super::bar::Bar;
use super::flags::{self, RulesFlags, in_flags};
use super::players::{Entrant, PlayerFlags};
use super::{Exit, console};
use crate::model::wording::{counted, grouped};

/// A wait that is worth a warning.
const LONG_TIME: Duration = Duration::from_secs(10);

/// Measure players over many seeds
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay arena --game memory --player perfect forgetful random --seeds 1..200
  cellreplay arena --game tetris --rules research --height 8 --player bcts dt10 -o arena.xlsx")]
pub(super) struct Arena {
    /// Every player plays a game with each of these seeds
    #[arg(long, value_name = "A..B", default_value = "1..20")]
    seeds: String,
    /// Stop a game at N rows (or moves), and count it as capped; 0 is no cap
    #[arg(long, visible_alias = "lines", value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(i64).range(0..))]
    cap: i64,
    /// Also write a workbook with a chart
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a workbook even if another program made it or saved it last
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    players: PlayerFlags,
}

impl Arena {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let seeds = flags::range("seeds", &self.seeds)?;
        let bar = Bar::new();
        let cap = if self.cap == 0 { i64::MAX } else { self.cap };
        let mut arena =
            cellreplay::Arena::new(seeds.clone())?.cap(cap).force(self.force).progress(&bar);
        self.check_output(games)?;
        let entrants = self.players.entrants(games, self.rules.apply(Script::default()), true)?;

        // A wrong name or setting is found here, before any long game is played.
        let mut longest = Duration::ZERO;
        for entrant in &entrants {
            if entrant.is_bot() {
                entrant.simulation(games).start()?;
            } else {
                let time = arena.longest_time(entrant.simulation(games))?;
                longest = longest.saturating_add(time.unwrap_or_default());
            }
        }
        if longest >= LONG_TIME {
            let (time, cap) = (rough_time(longest), grouped(cap));
            console::warn(format!(
                "this takes up to about {time}, if the games last to the cap of {cap}; a lower --cap is quicker"
            ));
        }

        bar.begin("playing", Some((seeds.end() - seeds.start() + 1) * entrants.len() as u64));
        bar.show();
        for entrant in &entrants {
            let entered = arena.enter(&entrant.name, || entrant.simulation(games));
            entered.map_err(|error| with_replay_command(error, entrant, games))?;
        }
        bar.clear();

        // Printed first, so that hours of play aren't lost to a full disk.
        if self.json { console::json(&arena.standings()) } else { console::say(&arena) }?;
        self.output.as_ref().map_or(Ok(()), |path| arena.save(path))?;
        Ok(Exit::Success)
    }

    fn check_output(&self, games: &Games) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        if Format::of_path(path, games) != Ok(Format::Workbook) {
            let path = path.display();
            return Err(Error::new(format!("{path}: this is a workbook, so name an .xlsx file")));
        }
        self.players
            .inputs()
            .iter()
            .fold(Output::new().file(path).force(self.force), Output::protect)
            .check()
    }
}

/// Adds to a player's failure the command that plays that game again.
fn with_replay_command(error: Error, entrant: &Entrant, games: &Games) -> Error {
    let Some(seed) = error.place().seed else { return error };
    let mut again = entrant.clone();
    again.script = again.script.set("seed", seed);
    if let Some(goal) = games.about(&again.script).ok().and_then(|about| about.goal_setting()) {
        again.script = again.script.set(goal, 0);
    }
    let command = again.simulation(games).command().unwrap_or_default();
    let (name, cause) = (&entrant.name, in_flags(&error));
    Error::new(format!("{name}, {cause}\nTo keep that game: {command} -o game.xlsx"))
}

fn rough_time(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => counted(seconds.next_multiple_of(10), "second"),
        seconds @ ..6_000 => counted(seconds.div_ceil(60), "minute"),
        seconds => counted(seconds.div_ceil(3_600), "hour"),
    }
}
