//! `show` of a TETR.IO match: its rounds and players.

use std::collections::BTreeMap;
use std::path::Path;

use cellreplay::tetris::tetrio::RecordedGame;
use cellreplay::{Result, counted};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::cli::console;
use crate::model::wording::{grouped, padded, shell_word};

/// `games` must not be empty. Their figures are those that the file states.
pub(super) fn show(file: &Path, games: &[&RecordedGame], as_json: bool) -> Result<()> {
    let (file, mode, version) = (file.display().to_string(), games[0].mode(), games[0].version());
    if as_json {
        return console::json(&JsonMatch {
            file,
            game: "tetrio",
            mode,
            version,
            games: games.iter().copied().map(JsonGame::of).collect(),
        });
    }
    let count = counted(games.len(), "game");
    console::say(format!("TETR.IO {mode}, version {version}: {count}, as the file records them"))?;
    let player = |game: &RecordedGame| format!("{} {}", game.place(), game.player());
    let width = games.iter().map(|game| player(game).width()).fold("player".len(), usize::max);
    let heading = padded("player", width);
    console::say(format!("round  {heading}   time  pieces  lines    score  attack  end"))?;
    for game in games {
        let (seconds, figures) = (game.duration().as_secs(), game.recorded());
        console::say(format!(
            "{:>5}  {}  {:>2}:{:02}  {:>6}  {:>5}  {:>7}  {:>6}  {}",
            game.round(),
            padded(&player(game), width),
            seconds / 60,
            seconds % 60,
            grouped(figures.pieces),
            grouped(figures.lines),
            grouped(figures.score),
            grouped(figures.attack),
            game.end_reason().unwrap_or("unknown"),
        ))?;
    }
    let (file, round, place) = (shell_word(&file), games[0].round(), games[0].place());
    console::say(format!("To see one: cellreplay show {file} --round {round} --player {place}"))
}

#[derive(Serialize)]
struct JsonMatch<'a> {
    file: String,
    game: &'a str,
    mode: &'a str,
    version: u32,
    games: Vec<JsonGame<'a>>,
}

#[derive(Serialize)]
struct JsonGame<'a> {
    round: usize,
    place: usize,
    player: &'a str,
    seconds: f64,
    end: Option<&'a str>,
    recorded: BTreeMap<&'a str, i64>,
}

impl<'a> JsonGame<'a> {
    fn of(game: &'a RecordedGame) -> Self {
        Self {
            round: game.round(),
            place: game.place(),
            player: game.player(),
            seconds: game.duration().as_secs_f64(),
            end: game.end_reason(),
            recorded: game.recorded().named().collect(),
        }
    }
}
