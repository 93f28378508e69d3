//! The flags that commands share. Each replaces the script's setting of the same name.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use cellreplay::{Error, Games, Reader, Result, Script};
use clap::{Args, CommandFactory};

type Settings = Vec<(&'static str, String)>;

/// An error in the command line's words: each setting that it names is spelled as its flag.
pub(super) fn in_flags(error: &Error) -> String {
    let is_flag = |name: &str| {
        let command = super::Cli::command();
        let mut arguments = command.get_subcommands().flat_map(clap::Command::get_arguments);
        arguments.any(|argument| argument.get_long() == Some(name))
    };
    error.to_string_with(|setting| match setting {
        "timeout" => "--bot-timeout".into(),
        _ if is_flag(setting) => format!("--{setting}"),
        _ => format!("--set {setting}"),
    })
}

/// The flags that were given, of those in `flags`.
pub(super) fn given<const N: usize>(flags: [(&'static str, &Option<String>); N]) -> Settings {
    flags.into_iter().filter_map(|(name, value)| Some((name, value.clone()?))).collect()
}

pub(super) fn apply(settings: Settings, script: Script) -> Script {
    settings.into_iter().fold(script, |script, (name, value)| script.set(name, value))
}

pub(super) fn read_with(settings: Settings, reader: Reader<'_>) -> Reader<'_> {
    settings.into_iter().fold(reader, |reader, (name, value)| reader.set(name, value))
}

/// Reads the `A..B` of the flag `name`, as a script's range is read.
pub(super) fn range(name: &str, text: &str) -> Result<RangeInclusive<u64>> {
    let script = Script::default().set(name, text);
    script.setup().text(name)?.map_or(Ok(0..=u64::MAX), |word| word.range(u64::MAX))
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The game")]
pub(super) struct RulesFlags {
    /// {games}
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// {rules}[default: the first]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// The rows of a research board, 4 to 27 [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    height: Option<String>,
    /// Give any setting of the game, as a script's line NAME: VALUE does; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    set: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as pieces=IOT")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl RulesFlags {
    pub(super) fn apply(&self, script: Script) -> Script {
        let script = self.set.iter().fold(script, |script, (name, value)| script.set(name, value));
        apply(
            given([("game", &self.game), ("rules", &self.rules), ("height", &self.height)]),
            script,
        )
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The game")]
pub(super) struct GameFlags {
    #[command(flatten)]
    rules: RulesFlags,
    /// The seed of all chance [default: the script's, else one is drawn]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Win Tetris at N cleared rows; 0 is no goal [default: 20 if a player plays]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    lines: Option<String>,
    /// Start Tetris from the blocks that are painted in B1:K20 of this workbook
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
}

impl GameFlags {
    pub(super) fn apply(&self, games: &Games, script: Script) -> Result<Script> {
        let script = self.rules.apply(script);
        let script = apply(given([("seed", &self.seed), ("lines", &self.lines)]), script);
        match &self.board {
            Some(path) => script.set_from_file(games, "board", path),
            None => Ok(script),
        }
    }

    pub(super) fn input(&self) -> Option<&Path> {
        self.board.as_deref()
    }
}

/// A script with only a seed, which is short enough to type again.
pub(super) fn with_drawn_seed() -> Script {
    Script::default().set("seed", rand::random_range(0..1_000_000_000_u64))
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The output")]
pub(super) struct AppearanceFlags {
    /// Keep all frames, one a turn, or only the last [default: all]
    #[arg(long, value_name = "all|turns|last")]
    frames: Option<String>,
    /// Keep only the frames from A to B; either may be left out
    #[arg(long, value_name = "A..B")]
    range: Option<String>,
    /// Keep only the last N frames
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    last: Option<String>,
    /// For a game with two views: its side panels to the right of the board, or around it [default: tall, or as the file has it]
    #[arg(long, value_name = "standard|tall")]
    view: Option<String>,
    /// A sheet for each frame, or only the Player sheet, which suits long games [default: sheets]
    #[arg(long, value_name = "sheets|player")]
    layout: Option<String>,
    /// Go on in another file after N frame sheets [default: 500]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_sheets: Option<String>,
    #[command(flatten)]
    colors: ColorFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The output")]
pub(super) struct ColorFlags {
    /// The game's own colors, or ones that color-blind people can tell apart [default: standard]
    #[arg(long, value_name = "standard|colorblind")]
    palette: Option<String>,
    /// Write each block's letter in it
    #[arg(long)]
    letters: bool,
}

impl AppearanceFlags {
    pub(super) fn settings(&self) -> Settings {
        let Self { frames, range, last, view, layout, max_sheets, colors } = self;
        let own = given([
            ("frames", frames),
            ("range", range),
            ("last", last),
            ("view", view),
            ("layout", layout),
            ("max-sheets", max_sheets),
        ]);
        [own, colors.settings()].concat()
    }
}

impl ColorFlags {
    pub(super) fn settings(&self) -> Settings {
        given([("palette", &self.palette), ("letters", &self.letters.then(|| "yes".into()))])
    }
}

#[derive(Debug, Args)]
pub(super) struct MatchFlags {
    /// The round of a TETR.IO match, from 1
    #[arg(long, value_name = "N")]
    pub round: Option<usize>,
    /// The player of a TETR.IO match: a name, or the place within the round
    #[arg(id = "match_player", long = "player", value_name = "NAME|N")]
    pub player: Option<String>,
}

impl MatchFlags {
    pub(super) fn apply<'a>(&self, reader: Reader<'a>) -> Reader<'a> {
        let reader = self.round.into_iter().fold(reader, Reader::round);
        self.player.as_deref().into_iter().fold(reader, Reader::player)
    }
}
