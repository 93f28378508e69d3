use std::path::PathBuf;

use cellreplay::{Error, Games, Result, Script};
use clap::Args;

use super::Exit;
use super::bar::Bar;
use super::deliver::{OutputFlags, deliver};
use super::flags::{self, GameFlags};
use super::players::PlayerFlags;

/// Play a whole game, from a script or with a player, and write it
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cellreplay simulate --game tetris --seed 7 -o game.xlsx
  cellreplay simulate --game memory --player forgetful --record run.txt -o memory.gif
  cellreplay simulate --script run.txt -o run.xlsx
  cellreplay simulate --game tetris --rules guideline --lines 200 --layout player -o long.xlsx")]
pub(super) struct Simulate {
    /// Play this script; `-` is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Also write the game as a script that needs no player
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    players: PlayerFlags,
    /// Let the player's pieces fall row by row, as in the tutorial
    #[arg(long)]
    fall: bool,
    /// Stop the player after N frames [default: 100000 if it has no goal]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_frames: Option<String>,
    #[command(flatten)]
    output: OutputFlags,
}

impl Simulate {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let mut inputs = self.players.inputs();
        inputs
            .extend(self.script.as_deref().into_iter().chain(self.game.input()).map(PathBuf::from));
        let output = self.output.prepare(
            games,
            self.record.as_deref(),
            inputs.iter().map(PathBuf::as_path),
        )?;

        let script = match &self.script {
            Some(path) => Script::read(path)?,
            None => flags::with_drawn_seed(),
        };
        let fall = self.fall.then(|| "yes".into());
        let mut settings = flags::given([("fall", &fall), ("max-frames", &self.max_frames)]);
        settings.extend(self.output.appearance.settings());
        let script = flags::apply(settings, self.game.apply(games, script)?);

        let entrants = self.players.entrants(games, script, self.script.is_none())?;
        let [entrant] = &entrants[..] else {
            return Err(Error::new("a game has one player; `cellreplay arena` compares several"));
        };
        let bar = Bar::new();
        deliver(output, &entrant.simulation(games).progress(&bar).run()?, &bar, self.json)
    }
}
