//! Running the library on a thread of its own, while the caller's thread attends to Python.
//!
//! Python notices Ctrl-C only on its main thread, and a player's function may rely on being called
//! on the thread that started the game.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

use cellreplay::{Error, ErrorKind, Progress};
use pyo3::prelude::*;

use crate::errors;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a cancelled job gets to remove its unfinished files. A comparison stops only
/// before it writes, so it is then left to end by itself.
const TIME_TO_STOP: Duration = Duration::from_secs(1);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// A job's link to the thread that waits for it.
#[derive(Clone)]
pub(crate) struct Caller {
    errands: Sender<Errand>,
    is_cancelled: Arc<AtomicBool>,
}

impl Caller {
    /// Runs `errand` on the caller's thread. If it raises, so does the whole job.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> cellreplay::Result<T> {
        let (reply, answer) = mpsc::channel();
        let _ = self.errands.send(Box::new(move |py| errand(py).map(|it| drop(reply.send(it)))));
        answer.recv().map_err(|_| Error::new("the caller gave up").with_kind(ErrorKind::Cancelled))
    }
}

impl Progress for Caller {
    fn warn(&self, warning: &Error) {
        let warning = warning.clone();
        let _ = self.ask(move |py| errors::warn(py, &warning));
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Runs `job` without the GIL, and cancels it on Ctrl-C.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&Caller) -> cellreplay::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (errands, inbox) = mpsc::channel();
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let caller = Caller { errands, is_cancelled: Arc::clone(&is_cancelled) };
    let worker = thread::Builder::new().spawn(move || threads()?.install(|| job(&caller)))?;
    let outcome = py.detach(move || -> PyResult<_> {
        attend(&inbox).inspect_err(|_| {
            is_cancelled.store(true, Ordering::Relaxed);
            let deadline = Instant::now() + TIME_TO_STOP;
            while inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        })?;
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })?;
    outcome.map_err(|error| errors::exception(&error))
}

/// Does the job's errands until it ends, or until Python raises.
fn attend(inbox: &Receiver<Errand>) -> PyResult<()> {
    loop {
        match inbox.recv_timeout(SIGNAL_INTERVAL) {
            Ok(errand) => Python::attach(errand)?,
            Err(RecvTimeoutError::Timeout) => Python::attach(check_signals)?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// `Python::attach` needs a function for any lifetime, which the method itself is not.
fn check_signals(py: Python<'_>) -> PyResult<()> {
    py.check_signals()
}

/// A job's own threads. Shared ones would be missing after a fork, as `multiprocessing` makes, and
/// could all be waiting for players that have themselves started jobs.
fn threads() -> cellreplay::Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    pool.map_err(|cause| {
        Error::new(format!("cannot start threads: {cause}")).with_kind(ErrorKind::Io)
    })
}
