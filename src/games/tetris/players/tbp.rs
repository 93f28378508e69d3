//! A front end for bots that speak the Tetris Bot Protocol.

use std::thread::sleep;
use std::time::{Duration, Instant};

use cellreplay::{Error, Player, Result, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::tetris::board::{EMPTY, WIDTH};
use crate::games::tetris::guideline::{Guideline, HEIGHT, SPAWN, STEERING, Spin};
use crate::games::tetris::movement::Key;
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::round::Field;
use crate::games::tetris::routes::Target;
use crate::games::tetris::sheet;

/// A bot that searches in the background may have no move yet when it is first asked.
const PATIENCE: Duration = Duration::from_secs(1);
const PAUSE_BEFORE_ASKING_AGAIN: Duration = Duration::from_millis(10);

/// What is sent to a bot.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Message<'a> {
    Rules {
        randomizer: &'a str,
    },
    Start {
        hold: Option<char>,
        queue: Vec<char>,
        combo: u32,
        back_to_back: bool,
        board: Vec<Vec<Option<char>>>,
        randomizer: Randomizer,
    },
    Suggest,
    Play {
        r#move: &'a Move,
    },
    NewPiece {
        piece: char,
    },
    Stop,
    Quit,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag { bag_state: Vec<char> },
    Unknown,
}

#[derive(Deserialize)]
struct Suggestion {
    moves: Vec<Move>,
}

/// Its words stay text, as the protocol says to skip a move with one that is not known.
#[derive(Serialize, Deserialize)]
struct Move {
    location: Location,
    spin: String,
}

#[derive(Serialize, Deserialize)]
struct Location {
    r#type: String,
    orientation: String,
    x: i32,
    y: i32,
}

/// A way to exchange lines of text with a bot.
pub(crate) trait Connection: Send {
    fn send(&self, line: String);
    /// The next line, if it comes within the bot's time limit from `asked`.
    fn receive(&mut self, asked: Instant) -> Result<String>;
}

pub(crate) struct TbpPlayer {
    connection: Box<dyn Connection>,
    think: Duration,
    fall: bool,
    /// Whether the pieces are known to come in bags from the first on.
    in_bags: bool,
    /// Every piece that has come into view.
    revealed: Vec<Piece>,
    /// How many of `revealed` the bot knows, once it is calculating.
    told: Option<usize>,
    /// The keys still to press, with the next one last.
    plan: Vec<Key>,
}

/// As much of a message as an error quotes.
fn start_of(message: &str) -> String {
    message.chars().take(80).collect()
}

/// The place that a bot's move means, if it names one on the board.
fn target_of(suggestion: &Move) -> Option<Target> {
    let Move { location, spin } = suggestion;
    let piece =
        Piece::ALL.into_iter().find(|piece| location.r#type.chars().eq([piece.letter()]))?;
    let turns = ["north", "east", "south", "west"]
        .iter()
        .position(|name| *name == location.orientation)? as u8;
    let spin = match &**spin {
        // These rules give no other piece a spin.
        _ if piece != Piece::T => None,
        "none" => Some(Spin::None),
        "mini" => Some(Spin::Mini),
        "full" => Some(Spin::Full),
        _ => None,
    };
    let on_board =
        (0..WIDTH as i32).contains(&location.x) && (0..HEIGHT as i32).contains(&location.y);
    on_board.then_some(Target {
        pose: Pose { piece, turns, x: location.x as i8, y: location.y as i8 },
        spin,
    })
}

impl TbpPlayer {
    pub(crate) fn new(
        connection: impl Connection + 'static,
        think: Duration,
        setup: &Setup,
    ) -> Result<Self> {
        Ok(Self {
            fall: setup.switch("fall")?,
            in_bags: !setup.has("pieces"),
            connection: Box::new(connection),
            think,
            revealed: Vec::new(),
            told: None,
            plan: Vec::new(),
        })
    }

    fn send(&self, message: &Message<'_>) {
        self.connection.send(serde_json::to_string(message).unwrap_or_default() + "\n");
    }

    /// Waits for a message of the type `wanted`. The protocol says to skip unknown types.
    fn receive<T: DeserializeOwned>(&mut self, wanted: &str) -> Result<T> {
        let asked = Instant::now();
        loop {
            let line = self.connection.receive(asked)?;
            let garbage = || {
                Error::new(format!(
                    "the bot sent `{}`, which is no `{wanted}` message",
                    start_of(&line)
                ))
            };
            let message: Value = serde_json::from_str(&line).map_err(|_| garbage())?;
            match message["type"].as_str().ok_or_else(garbage)? {
                kind if kind == wanted => {
                    return serde_json::from_value(message).map_err(|_| garbage());
                }
                "error" => {
                    return Err(Error::new(format!(
                        "the bot reports an error: {}",
                        message["reason"]
                    )));
                }
                _ => {}
            }
        }
    }

    fn introduce(&mut self, field: &Field) -> Result<()> {
        self.receive::<Value>("info")?;

        let cell = |&tile: &u8| (tile != EMPTY).then(|| sheet::letter(tile));
        let board = field.board.rows().map(|row| row.iter().map(cell).collect()).collect();
        let queue =
            [field.pose.piece].iter().chain(&field.queue).map(|piece| piece.letter()).collect();
        let (rule, randomizer) = if self.in_bags {
            let drawn = self.revealed.chunks_exact(Piece::ALL.len()).remainder();
            let left = Piece::ALL.into_iter().filter(|piece| !drawn.contains(piece));
            ("seven_bag", Randomizer::SevenBag { bag_state: left.map(Piece::letter).collect() })
        } else {
            ("unknown", Randomizer::Unknown)
        };
        self.send(&Message::Rules { randomizer: rule });
        self.receive::<Value>("ready")?;
        self.send(&Message::Start {
            hold: field.hold.map(Piece::letter),
            queue,
            combo: field.streak,
            back_to_back: field.back_to_back,
            board,
            randomizer,
        });
        Ok(())
    }

    fn suggestions(&mut self) -> Result<Vec<Move>> {
        sleep(self.think);
        let first_asked = Instant::now();
        loop {
            self.send(&Message::Suggest);
            let moves = self.receive::<Suggestion>("suggestion")?.moves;
            if !moves.is_empty() || first_asked.elapsed() > PATIENCE {
                return Ok(moves);
            }
            sleep(PAUSE_BEFORE_ASKING_AGAIN);
        }
    }

    /// The keys for a target, with a hold first if it is for another piece.
    fn keys_for(&self, field: &Field, target: Target) -> Option<Vec<Key>> {
        let piece = target.pose.piece;
        if piece == field.pose.piece {
            return target.plan(&field.board, field.pose, &STEERING, self.fall);
        }
        field.piece_after_hold().filter(|&other| other == piece)?;
        let start = field.board.admit(Pose::new(piece, SPAWN)).ok()?;
        let mut keys = target.plan(&field.board, start, &STEERING, self.fall)?;
        keys.push(Key::Hold);
        Some(keys)
    }

    fn make_plan(&mut self, field: &Field) -> Result<Vec<Key>> {
        match self.told.replace(self.revealed.len()) {
            None => self.introduce(field)?,
            Some(told) => self.revealed[told..]
                .iter()
                .for_each(|&piece| self.send(&Message::NewPiece { piece: piece.letter() })),
        }
        let moves = self.suggestions()?;
        let targets =
            || moves.iter().filter_map(|suggestion| Some((suggestion, target_of(suggestion)?)));
        // Games differ on what a spin is, so the place alone will do if no move is exact.
        let places =
            targets().map(|(suggestion, target)| (suggestion, Target { spin: None, ..target }));
        let mut choices = targets().chain(places);
        let Some((chosen, keys)) = choices
            .find_map(|(suggestion, target)| Some((suggestion, self.keys_for(field, target)?)))
        else {
            return Err(Error::new(match moves.first() {
                None => "the bot suggested no move".into(),
                Some(first) => format!(
                    "the bot suggested only illegal moves; no inputs reach {}",
                    start_of(&serde_json::to_string(&first.location).unwrap_or_default())
                ),
            }));
        };
        self.send(&Message::Play { r#move: chosen });
        Ok(keys)
    }
}

impl Player<Guideline> for TbpPlayer {
    fn observe(&mut self, field: &Field) {
        let in_view = [&[field.pose.piece], &field.queue[..]].concat();
        let fresh = field.revealed - self.revealed.len();
        self.revealed.extend(&in_view[in_view.len() - fresh..]);
    }

    fn choose(&mut self, field: &Field) -> Result<Key> {
        if self.plan.is_empty() {
            self.plan = self.make_plan(field)?;
        }
        Ok(self.plan.pop().unwrap_or(Key::Drop))
    }
}

impl Drop for TbpPlayer {
    fn drop(&mut self) {
        if self.told.is_some() {
            self.send(&Message::Stop);
        }
        self.send(&Message::Quit);
    }
}
