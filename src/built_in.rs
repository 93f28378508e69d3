//! The one place that lists the built-in games, with the methods that name one of them.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{AnyPlayer, Games};
use crate::games::memory::{Colors, Memory, Symbols};
use crate::games::tetris::tetrio::{Replay, Tetrio};
use crate::games::tetris::{Classic, Connection, Guideline, Research, TbpPlayer};
use crate::jobs::bots::process::BotProcess;
use crate::jobs::bots::{Bot, Protocol};
use crate::jobs::input::Input;
use crate::jobs::open::{Kind, Opened};
use crate::jobs::reader::Reader;
use crate::model::error::Result;
use crate::script::Setup;

impl Games {
    /// Tetris and Memory, under all their rules.
    pub fn built_in() -> Self {
        Self::default()
            .with::<Classic>()
            .with::<Guideline>()
            .with::<Research>()
            .with::<Memory<Symbols>>()
            .with::<Memory<Colors>>()
            .with::<Tetrio>()
    }
}

impl Reader<'_> {
    /// All of a TETR.IO replay, to see what games it has. `None` if the file is of another kind.
    ///
    /// ```
    /// let games = cellreplay::Games::built_in();
    /// let (reader, file) = (cellreplay::Reader::new(&games), "fixtures/tetrio/match.ttrm");
    /// let replay = reader.open_replay(file)?.unwrap();
    /// let last = replay.games().last().unwrap();
    /// let game = reader.round(last.round()).player(last.player()).read(file)?;
    /// assert_eq!(game.player(), "north");
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    pub fn open_replay(&self, input: impl Into<Input>) -> Result<Option<Replay>> {
        Ok(replay_in(&Opened::of(&input.into(), self.games)?).cloned())
    }
}

pub(crate) fn replay_in(file: &Opened) -> Option<&Replay> {
    let Kind::Match(games) = &file.kind else { return None };
    (&**games as &dyn Any).downcast_ref()
}

impl Bot {
    /// Makes it a bot for guideline Tetris that speaks the Tetris Bot Protocol, and that may
    /// `think` for so long before it is asked for each move.
    #[must_use]
    pub fn tetris_bot_protocol(mut self, think: Duration) -> Self {
        let make = move |process, setup: &Setup| {
            Ok(AnyPlayer::typed(TbpPlayer::new(process, think, setup)?))
        };
        self.protocol =
            Protocol { name: "tbp", settings: &["fall"], flags: Vec::new(), make: Arc::new(make) };
        if !think.is_zero() {
            self.protocol.flags.push(("think", think.as_secs_f64().to_string()));
        }
        self
    }
}

impl Connection for BotProcess {
    fn send(&self, line: String) {
        Self::send(self, line);
    }

    fn receive(&mut self, asked: Instant) -> Result<String> {
        Self::receive(self, asked)
    }
}
