//! A replay file and its games, as a program sees them.

use std::sync::Arc;
use std::time::Duration;

use cellreplay::{GameFiles, Match, Replayed, Result, Seat};

use super::file::{self, PlayableGame};
use super::input::Time;
use super::record::{Figures, Mismatch, Playback};
use super::simulation::GameSimulation;

/// A .ttr or .ttrm file: one solo game, or the rounds of a match.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) games: Vec<RecordedGame>,
}

impl Replay {
    /// Reads a replay's JSON. A mode or option that can't be played exactly is refused by name,
    /// as [`ErrorKind::Unsupported`](cellreplay::ErrorKind::Unsupported).
    pub fn parse(json: &str) -> Result<Self> {
        file::read(json)
    }

    /// Every game in the file's order, round by round. There is at least one.
    pub fn games(&self) -> &[RecordedGame] {
        &self.games
    }
}

pub(super) fn files() -> GameFiles {
    GameFiles::default().matches(&["ttr", "ttrm"], file::has_field_of_replay, |json| {
        Ok(Arc::new(Replay::parse(json)?))
    })
}

impl Match for Replay {
    fn seats(&self) -> Vec<Seat> {
        let seat = |game: &RecordedGame| Seat {
            round: game.round,
            place: game.place,
            player: game.player().into(),
        };
        self.games.iter().map(seat).collect()
    }

    fn script(&self, game: usize) -> String {
        self.games[game].script()
    }

    fn replay(&self, game: usize) -> Replayed {
        let played = self.games[game].play();
        let mismatch =
            |it: &Mismatch| (it.to_string(), it.recorded.parse().ok().zip(it.played.parse().ok()));
        Replayed {
            is_as_recorded: played.is_as_recorded(),
            figures: played.figures.named().collect(),
            mismatches: played.mismatches.iter().map(mismatch).collect(),
        }
    }
}

/// One player's game in one round.
#[derive(Clone, Debug)]
pub struct RecordedGame {
    pub(super) round: usize,
    pub(super) place: usize,
    pub(super) content: PlayableGame,
}

impl RecordedGame {
    /// The round, from 1.
    pub fn round(&self) -> usize {
        self.round
    }

    /// The player's place within the round, from 1. It may change from round to round.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The player's name.
    pub fn player(&self) -> &str {
        &self.content.settings.name
    }

    /// `league`, `room`, `40l`, `blitz` or `custom`.
    pub fn mode(&self) -> &str {
        &self.content.settings.mode
    }

    /// The version of TETR.IO's rules.
    pub fn version(&self) -> u32 {
        self.content.settings.rules.version
    }

    /// How long the game took.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(Time::start_of(self.content.last_tick).seconds())
    }

    /// TETR.IO's word for how it ended, such as `winner`, `clear`, `topout` or `garbagesmash`.
    pub fn end_reason(&self) -> Option<&str> {
        self.content.end_reason.as_deref()
    }

    /// The result that the file states.
    pub fn recorded(&self) -> Figures {
        self.content.settings.record.as_ref().map(|record| record.figures).unwrap_or_default()
    }

    /// The game as a script, which holds its options, keys and recorded result. It keeps a frame
    /// for each placed piece, clear and rise of garbage; set `frames` to `all` for every move.
    pub fn script(&self) -> String {
        let PlayableGame { settings, inputs, .. } = &self.content;
        let mut script =
            format!("game: tetrio\nseed: {}\nframes: turns\n{}\n", settings.seed, settings.lines());
        for (time, action) in &inputs[..self.play().inputs_taken] {
            script += &format!("{action}@{time}\n");
        }
        script
    }

    /// Plays the keys, and compares what they lead to with the record.
    pub fn play(&self) -> Played {
        let PlayableGame { settings, inputs, .. } = &self.content;
        let simulation = GameSimulation::new(settings.rules.clone(), settings.seed);
        let mut playback = Playback::new(simulation, settings.record.clone());
        let until_the_end = inputs.iter().position(|(time, action)| {
            playback.apply(*time, action);
            playback.simulation.outcome.is_some()
        });
        Played {
            figures: Figures::of(playback.simulation.totals),
            board: playback.simulation.letters(),
            mismatches: playback.mismatches(),
            inputs_taken: until_the_end.map_or(inputs.len(), |last| last + 1),
        }
    }
}

/// What a game's keys lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    figures: Figures,
    board: String,
    mismatches: Vec<Mismatch>,
    /// Keys that come after the game's end are not taken.
    inputs_taken: usize,
}

impl Played {
    /// Whether the pieces, lines, attack and every recorded board are as recorded. A score that
    /// alone is off does not count against it.
    pub fn is_as_recorded(&self) -> bool {
        !self.mismatches.iter().any(Mismatch::is_decisive)
    }

    /// All that is not as recorded, the score too.
    pub fn mismatches(&self) -> &[Mismatch] {
        &self.mismatches
    }

    /// The result in numbers.
    pub fn figures(&self) -> Figures {
        self.figures
    }

    /// The blocks at the end, from the top of the stack down, with `/` between the rows. A cell is
    /// `.`, a piece's letter, or `G` for garbage.
    pub fn board(&self) -> &str {
        &self.board
    }
}
