//! A child process that is spoken to in lines, and that can neither block us nor outlive us.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::model::error::{Error, ErrorKind, Result};

const LONGEST_LINE: u64 = 1 << 20;
/// How long a bot gets to exit by itself.
const GRACE: Duration = Duration::from_millis(300);

/// Each bot with all that it started, as a wrapper script's real work is in its child.
type Running = BTreeMap<u32, Box<dyn ChildWrapper>>;

/// By their process ids. They are kept here so that an interrupt can end them.
static RUNNING: Mutex<Running> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, Running> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every bot, for an exit that runs no destructors. No bot starts while the guard lives.
pub(crate) fn end_all_bots() -> impl Sized {
    let mut running = running();
    for bot in running.values_mut() {
        let _ = bot.start_kill();
    }
    running
}

pub(crate) struct BotProcess {
    id: u32,
    to_bot: Option<Sender<String>>,
    from_bot: Receiver<Result<String>>,
    timeout: Duration,
}

impl BotProcess {
    /// `words` are the program and its arguments.
    pub(crate) fn start(words: &[String], timeout: Duration) -> Result<Self> {
        let (program, arguments) = (&words[0], &words[1..]);
        let cannot = |cause: &dyn std::fmt::Display| {
            Error::of(ErrorKind::Io, format!("cannot start the bot `{program}`: {cause}"))
        };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = running();
        let mut child = command.spawn().map_err(|cause| cannot(&cause))?;
        let (id, pipes) = (child.id(), child.stdin().take().zip(child.stdout().take()));
        running.insert(id, child);
        drop(running);

        // A thread for each pipe, as a bot may stop reading or stop writing.
        let (to_bot, outgoing) = mpsc::channel::<String>();
        let (incoming, from_bot) = mpsc::sync_channel(16);
        // Made first, so that the bot is ended if a thread can't be started.
        let process = Self { id, to_bot: Some(to_bot), from_bot, timeout };
        let (mut stdin, stdout) = pipes.ok_or_else(|| cannot(&"it has no pipes"))?;
        let send = move || outgoing.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
        thread::Builder::new().spawn(send).map_err(|cause| cannot(&cause))?;
        let receive = move || forward_lines(stdout, &incoming);
        thread::Builder::new().spawn(receive).map_err(|cause| cannot(&cause))?;
        Ok(process)
    }

    /// Never fails: a bot that has gone shows when its answer is due.
    pub(crate) fn send(&self, line: String) {
        if let Some(to_bot) = &self.to_bot {
            let _ = to_bot.send(line);
        }
    }

    /// The next line that isn't blank, if it comes within the time limit from `asked`.
    pub(crate) fn receive(&mut self, asked: Instant) -> Result<String> {
        let answer = match self.timeout.checked_sub(asked.elapsed()) {
            Some(remaining) => self.from_bot.recv_timeout(remaining),
            None => Err(RecvTimeoutError::Timeout),
        };
        answer.unwrap_or_else(|silence| {
            Err(match (self.wait_briefly(), silence) {
                (Some(status), _) => {
                    Error::new(format!("the bot exited without an answer ({status})"))
                }
                (None, RecvTimeoutError::Disconnected) => {
                    Error::new("the bot closed its output without an answer")
                }
                (None, RecvTimeoutError::Timeout) => {
                    let seconds = self.timeout.as_secs_f64();
                    Error::new(format!(
                        "the bot gave no answer within the time limit of {seconds} s"
                    ))
                    .advising("it must flush each line, and {} gives it longer", &["timeout"])
                }
            })
        })
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = running().get_mut(&self.id)?.try_wait();
            match status {
                Ok(None) if started.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                outcome => return outcome.ok().flatten(),
            }
        }
    }
}

fn forward_lines(stdout: ChildStdout, lines: &SyncSender<Result<String>>) {
    let mut stdout = BufReader::new(stdout);
    let mut bytes = Vec::new();
    while let Ok(length @ 1..) = stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
        let line = match String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim() {
            _ if length as u64 == LONGEST_LINE => {
                Some(Err(Error::new("the bot sent a line of over 1 MiB")))
            }
            "" => None,
            text => Some(Ok(text.into())),
        };
        if line.is_some_and(|line| lines.send(line).is_err()) {
            return;
        }
        bytes.clear();
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.to_bot = None;
        self.wait_briefly();
        let bot = running().remove(&self.id);
        if let Some(mut bot) = bot {
            let _ = bot.kill();
        }
    }
}
