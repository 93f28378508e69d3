//! Players that are other programs.

mod command_words;
mod frame_bot;
pub(crate) mod process;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::engine::{AnyPlayer, Guest};
use crate::model::error::Result;
use crate::model::wording::as_flags;
use crate::script::Setup;
use frame_bot::FrameBot;
use process::BotProcess;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A program that plays by lines of JSON on its standard input and output. `docs/bots.md` has the
/// protocols, and [`Simulation::bot`](crate::Simulation::bot) lets one play.
#[derive(Clone, Debug)]
pub struct Bot {
    command: String,
    /// The program and its arguments.
    pub(crate) words: Vec<String>,
    pub(crate) protocol: Protocol,
    timeout: Duration,
}

type MakePlayer = dyn Fn(BotProcess, &Setup) -> Result<AnyPlayer> + Send + Sync;

/// How a program is spoken to.
#[derive(Clone)]
pub(crate) struct Protocol {
    /// What the player is called, which is also the flag that gives its command.
    pub name: &'static str,
    /// Those of the game's player settings that it reads.
    pub settings: &'static [&'static str],
    /// Its further flags.
    pub flags: Vec<(&'static str, String)>,
    pub make: Arc<MakePlayer>,
}

impl fmt::Debug for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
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
            protocol: Protocol {
                name: "bot",
                settings: &[],
                flags: Vec::new(),
                make: Arc::new(|process, _| {
                    Ok(AnyPlayer::External(Box::new(FrameBot::new(process))))
                }),
            },
            timeout: DEFAULT_TIMEOUT,
        })
    }

    /// Sets how long it may take over an answer. That is 10 seconds otherwise.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    pub(super) fn as_guest(&self) -> Guest {
        let Self { words, protocol, timeout, .. } = self.clone();
        let make = move |setup: &Setup| (protocol.make)(BotProcess::start(&words, timeout)?, setup);
        Guest { name: protocol.name.into(), settings: protocol.settings, make: Box::new(make) }
    }

    pub(super) fn flags(&self) -> String {
        let mut flags = vec![(self.protocol.name, self.command.clone())];
        flags.extend(self.protocol.flags.iter().cloned());
        if self.timeout != DEFAULT_TIMEOUT {
            flags.push(("bot-timeout", self.timeout.as_secs_f64().to_string()));
        }
        as_flags(flags)
    }
}
