use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cellreplay::{Games, Recording, Result, Simulation};
use clap::Args;

use super::bar::Bar;
use super::deliver::{OutputFlags, deliver};
use super::flags::{self, GameFlags};
use super::terminal;
use super::{Exit, console};

/// Play in the terminal, and record it
#[derive(Debug, Args)]
#[command(after_help = "\
Without -o, the game is saved as a script, GAME-SEED.txt.

Examples:
  cellreplay play --game tetris -o mine.xlsx
  cellreplay play --game memory --seed 7")]
pub(super) struct Play {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Play {
    pub(super) fn run(&self, games: &Games) -> Result<Exit> {
        let drawn = self.game.apply(games, flags::with_drawn_seed())?;
        let script = flags::apply(self.output.appearance.settings(), drawn);

        let mut game = Simulation::new(games, &script).start()?;
        terminal::keys_of(&game)?;
        terminal::require_terminal("play", "`simulate --script` plays a script")?;
        let seed = script.setup().number("seed", 0..=u64::MAX)?.unwrap_or(0);
        let stem = format!("{}-{seed}", game.about().name);
        let prepare =
            |own_name: Option<&Path>| self.output.prepare(games, own_name, self.game.input());
        let has_no_name = self.output.output.is_empty();
        // What can't be written is refused before anyone has played.
        let free_name = own_names(&stem).find(|path| !path.exists());
        let _ = prepare(free_name.filter(|_| has_no_name).as_deref())?;

        let played = terminal::play(&mut game);
        let text = game.script()?;
        let save = |recording: Recording| {
            let own_name = has_no_name.then(|| claim_name(&stem));
            deliver(
                prepare(own_name.as_deref())?,
                &recording.with_player("a person"),
                &Bar::new(),
                false,
            )
        };
        let saved = game.finish().and_then(save).inspect_err(|_| {
            let _ =
                console::say(format!("# The game could not be saved. This is its script:\n{text}"));
        });
        played.and(saved)
    }
}

fn own_names(stem: &str) -> impl Iterator<Item = PathBuf> {
    let numbered = (2..).map(move |number| format!("{stem}-{number}.txt"));
    std::iter::once(format!("{stem}.txt")).chain(numbered).map(PathBuf::from)
}

/// Takes a free name by making its file, as another game may be ending at the same time. If no
/// file can be made, saving under that name says why.
fn claim_name(stem: &str) -> PathBuf {
    let is_taken = |path: &PathBuf| {
        File::create_new(path).is_err_and(|cause| cause.kind() == ErrorKind::AlreadyExists)
    };
    own_names(stem).find(|path| !is_taken(path)).unwrap_or_default()
}
