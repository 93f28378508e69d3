//! Players that are other programs.

mod command_words;
mod frame_bot;
mod process;

use std::time::Duration;

use crate::engine::{AnyPlayer, Guest};
use crate::games::tetris::TbpPlayer;
use crate::model::error::Result;
use crate::model::wording::as_flags;
use crate::script::Setup;
use frame_bot::FrameBot;
use process::BotProcess;

pub(crate) use process::end_all_bots;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A program that plays by lines of JSON on its standard input and output. `docs/bots.md` has the
/// protocols, and [`Simulation::bot`](crate::Simulation::bot) lets one play.
#[derive(Clone, Debug)]
pub struct Bot {
    command: String,
    /// The program and its arguments.
    words: Vec<String>,
    protocol: Protocol,
    timeout: Duration,
}

#[derive(Clone, Copy, Debug)]
enum Protocol {
    Frames,
    Tetris { think: Duration },
}

impl Bot {
    /// A bot for any game, which gets a frame and answers with an input. `command` is split into
    /// words as this system's shell would split it, and is run without a shell.
    ///
    /// # Errors
    /// If the command is empty, or a quote in it is not closed.
    pub fn new(command: &str) -> Result<Self> {
        let words = command_words::split(command)?;
        Ok(Self {
            command: command.into(),
            words,
            protocol: Protocol::Frames,
            timeout: DEFAULT_TIMEOUT,
        })
    }

    /// Makes it a bot for guideline Tetris that speaks the Tetris Bot Protocol, and that may
    /// `think` for so long before it is asked for each move.
    #[must_use]
    pub fn tetris_bot_protocol(self, think: Duration) -> Self {
        Self { protocol: Protocol::Tetris { think }, ..self }
    }

    /// Sets how long it may take over an answer. That is 10 seconds otherwise.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The program and its arguments.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub(super) fn as_guest(&self) -> Guest {
        let (name, settings): (_, &[_]) = match self.protocol {
            Protocol::Frames => ("bot", &[]),
            Protocol::Tetris { .. } => ("tbp", &["fall"]),
        };
        let bot = self.clone();
        Guest { name: name.into(), settings, make: Box::new(move |setup| bot.start(setup)) }
    }

    fn start(&self, setup: &Setup) -> Result<AnyPlayer> {
        let process = BotProcess::start(&self.words, self.timeout)?;
        Ok(match self.protocol {
            Protocol::Frames => AnyPlayer::External(Box::new(FrameBot::new(process))),
            Protocol::Tetris { think } => AnyPlayer::typed(TbpPlayer::new(process, think, setup)?),
        })
    }

    pub(super) fn flags(&self) -> String {
        let command = self.command.clone();
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let mut flags = match self.protocol {
            Protocol::Frames => vec![("bot", command)],
            Protocol::Tetris { think: Duration::ZERO } => vec![("tbp", command)],
            Protocol::Tetris { think } => vec![("tbp", command), ("think", seconds(think))],
        };
        if self.timeout != DEFAULT_TIMEOUT {
            flags.push(("bot-timeout", seconds(self.timeout)));
        }
        as_flags(flags)
    }
}
