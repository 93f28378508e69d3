//! One game of a file, brought from its version's form into the one that is played.

use cellreplay::Result;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::events::Timeline;
use super::json::{Document, EventKind, State, StoredGame, StoredRows, Text, damaged, too_much};
use super::printable;
use crate::games::tetris::piece::Piece;
use crate::games::tetris::tetrio::input::{Action, Time};
use crate::games::tetris::tetrio::limits::OPTIONS_BYTES;
use crate::games::tetris::tetrio::options::{Options, quoted};
use crate::games::tetris::tetrio::record::{Figures, Record, RecordedBoard};
use crate::games::tetris::tetrio::rules::{GarbageRules, Rules};
use crate::games::tetris::tetrio::settings::Settings;

const WINNER: &str = "winner";

/// The options that had other names up to version 18.
const RENAMED: [(&str, &str); 3] =
    [("gbase", "levelgbase"), ("gspeed", "levelgspeed"), ("infinitemovement", "infinite_movement")];

/// Each old rule of version 19, and the time in UTC until which it held.
const DATED_RULES: [(&str, &str); 2] =
    [(GarbageRules::SHORT_OPENER, "2025-02-16"), (GarbageRules::OLD_HOLES, "2025-05-06T19")];

/// What the rest of the file says about a game.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, 'b> {
    pub document: Document<'a>,
    pub date: Option<&'b str>,
    pub mode: &'b str,
    pub is_match: bool,
    pub is_duel: bool,
}

/// A game that can be played.
#[derive(Clone, Debug)]
pub(crate) struct PlayableGame {
    pub settings: Settings,
    pub inputs: Vec<(Time, Action)>,
    pub last_tick: u32,
    /// TETR.IO's word for how it ended, such as `winner` or `topout`.
    pub end_reason: Option<String>,
}

pub(super) fn read<'a>(game: StoredGame<'a>, context: Context<'a, '_>) -> Result<PlayableGame> {
    let document = context.document;
    let events = game.events.ok_or_else(|| damaged("the game has no `events`"))?;
    let events = events.within_limit("events for one game")?;
    let first_state = events.iter().find(|event| event.kind == EventKind::Full);
    let raw_options = match (game.options, first_state.and_then(|event| event.data)) {
        (None, Some(state)) => document.read::<State>(state.get())?.options,
        (options, _) => options,
    };
    let raw_options = raw_options.ok_or_else(|| damaged("the game has no `options`"))?.get();
    if raw_options.len() > OPTIONS_BYTES {
        return Err(too_much(OPTIONS_BYTES >> 10, "KiB for a game's options"));
    }
    let given: Map<String, Value> = document.read(raw_options)?;
    let name = given.get("username").and_then(Value::as_str).map(printable).unwrap_or_default();
    let (seed, has_version) = (given.get("seed").and_then(seed), given.contains_key("version"));
    let mut options = Options::new(in_current_form(given, context));
    let rules = Rules::read(&mut options)?;
    let seed = seed.ok_or_else(|| damaged("the game's options have no whole number as `seed`"))?;
    if !has_version {
        return Err(damaged("the game's options have no `version`"));
    }

    let mut timeline = Timeline::read(document, &events, context.is_duel)?;
    let results: Option<State> = game.results.map(|raw| document.read(raw.get())).transpose()?;
    let results = results.as_ref().unwrap_or(&timeline.end);
    let record = Record { figures: figures(results)?, boards: boards(document, &timeline)? };
    let end_reason = match &results.gameoverreason {
        Some(reason) => Some(printable(&reason.0)),
        // Version 15 gives a reason only to those who lose.
        None => (context.is_match && rules.version == 15).then(|| WINNER.into()),
    };
    // The server stops a winner between two ticks. Any other end comes within its tick.
    let (last_tick, end) = match end_reason.as_deref() {
        Some(WINNER) if rules.version >= 19 => (timeline.end_tick, Action::Win),
        Some(WINNER) => (timeline.end_tick + 1, Action::Win),
        _ => (timeline.end_tick + 1, Action::End),
    };
    timeline.inputs.push((Time::start_of(last_tick), end));
    let (mode, options) = (context.mode.to_owned(), options.into_words());
    let settings = Settings { name, mode, seed, rules, options, record: Some(record) };
    Ok(PlayableGame { settings, inputs: timeline.inputs, last_tick, end_reason })
}

/// A seed below 0 becomes the one above 0 that starts the generator in the same state.
fn seed(value: &Value) -> Option<u64> {
    const MODULUS: i64 = i32::MAX as i64;
    let whole = || value.as_f64().filter(|seed| seed.fract() == 0.0).map(|seed| seed as i64);
    let from_signed = |seed: i64| if seed < 0 { seed % MODULUS + MODULUS - 1 } else { seed };
    value.as_u64().or_else(|| whole().map(|seed| from_signed(seed) as u64))
}

/// One flat list under today's names, with the player's handling and what the date implies.
fn in_current_form(mut options: Map<String, Value>, context: Context) -> Map<String, Value> {
    for (old, new) in RENAMED {
        if let Some(value) = options.remove(old) {
            options.insert(new.into(), value);
        }
    }
    for (group, prefix) in [("objective", "objective_"), ("handling", "")] {
        if let Some(Value::Object(members)) = options.remove(group) {
            options.extend(members.into_iter().map(|(name, v)| (format!("{prefix}{name}"), v)));
        }
    }
    if options.get("room_handling") == Some(&Value::Bool(true)) {
        for (name, default) in [("arr", 2), ("das", 10), ("sdf", 6)] {
            let forced = options.remove(&format!("room_handling_{name}"));
            options.insert(name.into(), forced.unwrap_or(default.into()));
        }
    }
    options.entry("hasgarbage").or_insert(context.is_match.into());
    for (rule, until) in DATED_RULES {
        // Dates in this form sort as text.
        if context.is_match && context.date.is_some_and(|date| date < until) {
            options.insert(rule.into(), true.into());
        }
    }
    options
}

fn figures(results: &State) -> Result<Figures> {
    let stats = results.stats.ok_or_else(|| damaged("the game has no recorded `stats`"))?;
    Ok(Figures {
        pieces: stats.piecesplaced,
        lines: stats.lines,
        score: stats.score as i64,
        attack: stats.garbage.map_or(0, |garbage| garbage.attack),
    })
}

fn boards<'a>(document: Document<'a>, timeline: &Timeline<'a>) -> Result<Vec<RecordedBoard>> {
    let snapshots = timeline.snapshots.iter().map(|(tick, state)| (Some(*tick), state));
    let mut boards = Vec::new();
    for (tick, state) in snapshots.chain([(None, &timeline.end)]) {
        if let Some(board) = state.game.as_ref().and_then(|field| field.board) {
            boards.push(RecordedBoard { tick, letters: letters(document, board)? });
        }
    }
    // Nearly every game begins with a snapshot of its empty board, which shows nothing.
    boards.retain(|board| board.tick != Some(0) || !board.letters.is_empty());
    Ok(boards)
}

fn letters<'a>(document: Document<'a>, board: &'a RawValue) -> Result<String> {
    let letter = |cell: Option<Text>| match cell.as_ref().map(|text| &*text.0) {
        None => Ok('.'),
        Some("gb") => Ok('G'),
        Some(text) => {
            let piece = text.parse().ok().and_then(Piece::from_letter);
            let unknown = || damaged(format!("a recorded board has the cell {}", quoted(text)));
            piece.map(Piece::letter).ok_or_else(|| document.locate(unknown(), board.get(), 0))
        }
    };
    let mut rows = Vec::new();
    for row in document.read::<StoredRows>(board.get())?.within_limit("rows for a board")? {
        let cells = row.within_limit("columns for a board")?;
        let row: String = cells.into_iter().map(letter).collect::<Result<_>>()?;
        if !rows.is_empty() || row.contains(|letter| letter != '.') {
            rows.push(row);
        }
    }
    Ok(rows.join("/"))
}
