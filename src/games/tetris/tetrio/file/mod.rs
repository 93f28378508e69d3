//! Reading a .ttr or .ttrm file: its games, each with rules, inputs and a recorded result.

mod events;
mod game;
mod json;

use cellreplay::{Error, ErrorKind, Result};

use super::limits::{FILE_BYTES, FILE_HOURS, NAME_CHARS, ROUNDS, TICKS_PER_HOUR};
use super::replay::{RecordedGame, Replay};
use game::Context;
pub(super) use game::PlayableGame;
pub(super) use json::has_field_of_replay;
use json::{Document, File, List, OldRound, StoredGame, Text, damaged, too_much};

/// A game, and its player's name where the file has that beside it.
type Named<'a> = (Option<Text<'a>>, StoredGame<'a>);

pub(super) fn read(text: &str) -> Result<Replay> {
    if text.len() > FILE_BYTES {
        return Err(too_much(FILE_BYTES >> 20, "MiB"));
    }
    let document = Document(text.trim_start_matches('\u{feff}'));
    let mut file: File = document.read(document.0)?;
    let (rounds, is_match) = rounds(document, &mut file)?;
    let mode = match &file.gamemode {
        Some(mode) => printable(&mode.0),
        None => String::from(if is_match { "room" } else { "custom" }),
    };
    if mode == "zenith" || mode == "zenithex" {
        let message = format!("the mode `{mode}`, Quick Play, is not supported");
        return Err(Error::new(message).with_kind(ErrorKind::Unsupported));
    }

    let mut games = Vec::new();
    let mut ticks = 0;
    for (seats, round) in rounds.into_iter().zip(1..) {
        let date = file.ts.as_ref().map(|date| &*date.0);
        let context = Context { document, date, mode: &mode, is_match, is_duel: seats.len() <= 2 };
        for ((name, game), place) in seats.into_iter().zip(1..) {
            let mut content = game::read(game, context)
                .map_err(|error| if is_match { in_game(&error, round, place) } else { error })?;
            ticks += content.last_tick;
            if ticks > FILE_HOURS * TICKS_PER_HOUR {
                return Err(too_much(FILE_HOURS as usize, "hours for all its games"));
            }
            let player = &mut content.settings.name;
            match name.map(|name| printable(&name.0)).filter(|name| !name.is_empty()) {
                Some(name) => *player = name,
                None if player.is_empty() => *player = format!("player {place}"),
                None => {}
            }
            games.push(RecordedGame { round, place, content });
        }
    }
    if games.is_empty() {
        return Err(damaged("the replay holds no game"));
    }
    Ok(Replay { games })
}

fn in_game(error: &Error, round: usize, place: usize) -> Error {
    let message = format!("round {round}, player {place}: {}", error.message());
    let named = Error::new(message).with_kind(error.kind());
    match (error.place().line, error.place().column) {
        (Some(line), Some(column)) => named.at_line(line, column),
        _ => named,
    }
}

/// The games round by round, and whether they are a match and not one solo game.
fn rounds<'a>(document: Document<'a>, file: &mut File<'a>) -> Result<(Vec<Vec<Named<'a>>>, bool)> {
    let mut game = match (file.replay.take(), file.data) {
        (Some(game), _) => game,
        (None, Some(data)) if data.get().starts_with('[') => {
            let rounds: List<OldRound, ROUNDS> = document.read(data.get())?;
            // The names beside an old round's games are in another order than the games.
            let unnamed = |round: OldRound<'a>| {
                let games = round.replays.within_limit("players")?;
                Ok(games.into_iter().map(|game| (None, game)).collect())
            };
            let rounds = rounds.within_limit("rounds")?.into_iter().map(unnamed);
            return Ok((rounds.collect::<Result<_>>()?, true));
        }
        (None, Some(data)) => document.read(data.get())?,
        (None, None) => {
            return Err(damaged("this is no TETR.IO replay: it has no `replay` or `data`"));
        }
    };
    if let Some(rounds) = game.rounds.take() {
        let rounds = rounds.within_limit("rounds")?.into_iter().map(|round| {
            let seats = round.within_limit("players")?;
            Ok(seats.into_iter().map(|seat| (seat.username, seat.replay)).collect())
        });
        return Ok((rounds.collect::<Result<_>>()?, true));
    }
    let users = file.users.take().map(|users| users.within_limit("users")).transpose()?;
    let user = users.into_iter().flatten().next().or(file.user.take());
    Ok((vec![vec![(user.and_then(|user| user.username), game)]], false))
}

/// The start of a name, without the characters that would steer a terminal.
pub(super) fn printable(name: &str) -> String {
    let visible = |character: char| if character.is_control() { '\u{fffd}' } else { character };
    name.trim().chars().take(NAME_CHARS).map(visible).collect()
}
