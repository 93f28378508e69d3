//! The JSON of a replay, in both of its layouts, as types that borrow from the text.
//!
//! What an event's `data` means depends on its `type`, which may come after it. So such parts are
//! first kept as raw text, and read once their meaning is known.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use cellreplay::{Error, ErrorKind, Result};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::games::tetris::tetrio::limits::{BOARD_HEIGHT, BOARD_WIDTH, EVENTS, PLAYERS, ROUNDS};
use crate::games::tetris::tetrio::rules::BUFFER_ROWS;

/// The whole text, which gives each part of it a line and a column.
#[derive(Clone, Copy)]
pub(super) struct Document<'a>(pub &'a str);

impl<'a> Document<'a> {
    /// Reads `part`, which is a slice of the document.
    pub(super) fn read<T: Deserialize<'a>>(self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|cause| {
            let lines_before = part.split_inclusive('\n').take(cause.line().saturating_sub(1));
            let offset = lines_before.map(str::len).sum::<usize>() + cause.column();
            let text = cause.to_string();
            let words = text.rsplit_once(" at line ").map_or(&*text, |(words, _)| words);
            // The message quotes a misplaced string whole.
            let words: String = words.chars().take(200).collect();
            let message = if cause.is_eof() {
                "the replay is cut short".into()
            } else {
                format!("the replay is damaged: {words}")
            };
            self.locate(damaged(message), part, offset.saturating_sub(1))
        })
    }

    /// Places `error` at so many bytes into `part`.
    pub(super) fn locate(self, error: Error, part: &str, offset: usize) -> Error {
        let offset = part.as_ptr().addr() - self.0.as_ptr().addr() + offset;
        let before = self.0.char_indices().take_while(|&(index, _)| index < offset);
        let (line, column) =
            before.fold(
                (1, 1),
                |(line, column), (_, character)| {
                    if character == '\n' { (line + 1, 1) } else { (line, column + 1) }
                },
            );
        error.at_line(line, column)
    }
}

pub(super) fn damaged(message: impl Into<String>) -> Error {
    Error::new(message).with_kind(ErrorKind::Damaged)
}

pub(super) fn too_much(limit: usize, things: &str) -> Error {
    Error::new(format!("the replay passes the limit of {limit} {things}"))
        .with_kind(ErrorKind::Limit)
}

/// Whether `text` starts with an object that has a field which only a replay has.
pub(crate) fn has_field_of_replay(text: &str) -> bool {
    struct Search<'a>(&'a mut bool);

    impl<'de> Visitor<'de> for Search<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(Text(name)) = fields.next_key()? {
                if ["replay", "gamemode", "gametype", "endcontext", "data"].contains(&&*name) {
                    *self.0 = true;
                    break;
                }
                fields.next_value::<de::IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut is_found = false;
    // Stopping early is an error, and so is any text that is no JSON.
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(Search(&mut is_found));
    is_found
}

/// A list that keeps at most `MOST` items, so that a huge one takes no memory.
pub(super) struct List<T, const MOST: usize> {
    items: Vec<T>,
    has_more: bool,
}

impl<T, const MOST: usize> List<T, MOST> {
    /// The items, which the error calls `things` if there were too many.
    pub(super) fn within_limit(self, things: &str) -> Result<Vec<T>> {
        if self.has_more { Err(too_much(MOST, things)) } else { Ok(self.items) }
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T, const MOST: usize>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for Items<T, MOST> {
            type Value = List<T, MOST>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                let mut list = List { items: Vec::new(), has_more: false };
                while list.items.len() < MOST {
                    let Some(item) = seq.next_element()? else { return Ok(list) };
                    list.items.push(item);
                }
                while seq.next_element::<de::IgnoredAny>()?.is_some() {
                    list.has_more = true;
                }
                Ok(list)
            }
        }

        deserializer.deserialize_seq(Items(PhantomData))
    }
}

/// Text that is copied only if it has escapes.
#[derive(Deserialize)]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a replay")]
pub(super) struct File<'a> {
    #[serde(alias = "gametype")]
    pub gamemode: Option<Text<'a>>,
    pub ts: Option<Text<'a>>,
    pub users: Option<List<User<'a>, 1000>>,
    pub user: Option<User<'a>>,
    /// The current layout.
    pub replay: Option<StoredGame<'a>>,
    /// The layout up to version 18: a [`StoredGame`], or a list of [`OldRound`].
    pub data: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a user")]
pub(super) struct User<'a> {
    pub username: Option<Text<'a>>,
}

/// One game, or a match with its `rounds`.
#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a game")]
pub(super) struct StoredGame<'a> {
    pub rounds: Option<List<List<StoredSeat<'a>, PLAYERS>, ROUNDS>>,
    pub events: Option<List<Event<'a>, EVENTS>>,
    pub options: Option<&'a RawValue>,
    pub results: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a player's part of a round")]
pub(super) struct StoredSeat<'a> {
    pub username: Option<Text<'a>>,
    pub replay: StoredGame<'a>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a round")]
pub(super) struct OldRound<'a> {
    pub replays: List<StoredGame<'a>, PLAYERS>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "an event")]
pub(super) struct Event<'a> {
    pub frame: u32,
    #[serde(rename = "type")]
    pub kind: EventKind,
    pub data: Option<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum EventKind {
    KeyDown,
    KeyUp,
    /// A message from the server.
    Ige,
    /// Version 15's message about whom to attack.
    Targets,
    /// A [`State`].
    Full,
    End,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a key")]
pub(super) struct KeyEvent<'a> {
    pub key: Text<'a>,
    #[serde(default)]
    pub subframe: f64,
    #[serde(default)]
    pub hoisted: bool,
}

/// One layer of a message. Each version spreads the same fields over its layers in its own way.
#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a message")]
pub(super) struct Message<'a> {
    #[serde(rename = "type")]
    pub kind: Option<Text<'a>>,
    pub data: Option<&'a RawValue>,
    pub targets: Option<List<&'a RawValue, PLAYERS>>,
    pub gameid: Option<&'a RawValue>,
    pub sender: Option<&'a RawValue>,
    pub cid: Option<u32>,
    pub iid: Option<u32>,
    pub ackiid: Option<u32>,
    pub amt: Option<u32>,
    pub size: Option<u32>,
    pub column: Option<u32>,
}

/// What a `full` event, an `end` event or a game's `results` say about it.
#[derive(Default, Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a game's state")]
pub(super) struct State<'a> {
    pub options: Option<&'a RawValue>,
    pub game: Option<StoredField<'a>>,
    pub stats: Option<Stats>,
    pub gameoverreason: Option<Text<'a>>,
    /// Where an old `end` event has all of this.
    pub export: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", expecting = "a playing field")]
pub(super) struct StoredField<'a> {
    /// Read only once the options have shown that the game is supported.
    pub board: Option<&'a RawValue>,
}

pub(super) type StoredRows<'a> =
    List<List<Option<Text<'a>>, BOARD_WIDTH>, { BOARD_HEIGHT + BUFFER_ROWS }>;

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a game's statistics")]
pub(super) struct Stats {
    pub piecesplaced: i64,
    pub lines: i64,
    pub score: f64,
    pub garbage: Option<GarbageStats>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "statistics of garbage")]
pub(super) struct GarbageStats {
    pub attack: i64,
}
