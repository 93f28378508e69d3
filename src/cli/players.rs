//! The flags that say who plays.

use std::path::PathBuf;
use std::time::Duration;

use cellreplay::{Bot, Error, Game, Games, Result, Script, Simulation, tetris};
use clap::Args;

/// A game with its player.
#[derive(Clone)]
pub(super) struct Entrant {
    pub name: String,
    pub script: Script,
    bot: Option<Bot>,
}

impl Entrant {
    pub(super) fn simulation<'a>(&self, games: &'a Games) -> Simulation<'a> {
        let simulation = Simulation::new(games, &self.script);
        match &self.bot {
            Some(bot) => simulation.bot(bot),
            None => simulation,
        }
    }

    pub(super) fn is_bot(&self) -> bool {
        self.bot.is_some()
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The player")]
pub(super) struct PlayerFlags {
    /// {players}For any game: random [default: the first]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    player: Vec<String>,
    /// Replace a Tetris player's weights with those in a JSON file, such as {"holes": -4}
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Let a program play: it gets a line of JSON for each move, and answers with one
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    /// Let a Tetris Bot Protocol program play guideline Tetris
    #[arg(long, value_name = "COMMAND")]
    tbp: Vec<String>,
    /// How long a program may take over an answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    bot_timeout: Duration,
    /// How long a --tbp program thinks before it is asked for each move [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "tbp")]
    think: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, up to a day")
}

impl PlayerFlags {
    /// The files that the players read: the weights, and each that a bot's command names.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let bots = self.bot.iter().chain(&self.tbp).filter_map(|command| Bot::new(command).ok());
        let words = bots.flat_map(|bot| bot.words).map(PathBuf::from);
        words.filter(|word| word.is_file()).chain(self.weights.clone()).collect()
    }

    /// Each player that the flags name, in the game of `script`. If they name none, it is the
    /// script's own or, failing that and if `someone_plays`, the game's default.
    pub(super) fn entrants(
        &self,
        games: &Games,
        mut script: Script,
        someone_plays: bool,
    ) -> Result<Vec<Entrant>> {
        if !self.tbp.is_empty() {
            script = in_guideline_tetris(games, script)?;
        }
        let about = games.about(&script)?;
        let mut entrants = Vec::new();
        let with_weights = || match &self.weights {
            Some(path) => script.clone().set_from_file(games, "weights", path),
            None => Ok(script.clone()),
        };
        let built_in = |name: &str| {
            with_weights().map(|script| Entrant {
                name: name.into(),
                script: script.set("player", name),
                bot: None,
            })
        };
        for name in &self.player {
            entrants.push(built_in(name)?);
        }
        if self.player.is_empty() && self.bot.is_empty() && self.tbp.is_empty() {
            entrants.push(if script.setup().has("player") || !someone_plays {
                Entrant { name: String::new(), script: with_weights()?, bot: None }
            } else {
                built_in(about.players.first().unwrap_or(&"random"))?
            });
        }
        if self.weights.is_some() && entrants.is_empty() {
            return Err(Error::new("--weights is for a built-in player"));
        }
        for (commands, speaks_tbp) in [(&self.bot, false), (&self.tbp, true)] {
            for command in commands {
                let bot = Bot::new(command)?.timeout(self.bot_timeout);
                let bot = if speaks_tbp {
                    bot.tetris_bot_protocol(self.think.unwrap_or_default())
                } else {
                    bot
                };
                entrants.push(Entrant {
                    name: command.clone(),
                    script: script.clone(),
                    bot: Some(bot),
                });
            }
        }
        Ok(entrants)
    }
}

/// `script` with the game that --tbp implies, unless it names another.
fn in_guideline_tetris(games: &Games, mut script: Script) -> Result<Script> {
    let guideline = tetris::Guideline::about();
    if !script.setup().has("game") {
        script = script.set("game", guideline.name);
    }
    if !script.setup().has("rules") && games.about(&script)?.name == guideline.name {
        script = script.set("rules", guideline.rules);
    }
    match games.about(&script)? {
        about if (about.name, about.rules) == (guideline.name, guideline.rules) => Ok(script),
        other => Err(Error::new(format!(
            "--tbp is for guideline tetris, not {} {}; --bot plays any game",
            other.rules, other.name
        ))),
    }
}
