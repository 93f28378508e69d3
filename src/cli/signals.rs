//! Leaving no bots and no unfinished files behind when the process is told to stop.
//!
//! Signals are caught only once the thread that acts on them runs. If it can't be started, they
//! keep their default of ending the process.

use std::sync::Arc;
use std::{io, thread};

use signal_hook::{consts, flag};

use super::terminal::ask_to_leave;
use crate::jobs::bots::process::end_all_bots;
use crate::jobs::files::remove_unfinished_and_exit;

/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub(super) fn install() {
    let _ = catch_signals();
}

fn stop() {
    if !ask_to_leave() {
        // Exiting runs no destructors.
        let _no_new_bots = end_all_bots();
        remove_unfinished_and_exit(INTERRUPTED);
    }
}

#[cfg(unix)]
fn catch_signals() -> io::Result<()> {
    // Once this is caught, passing a limit on file size fails like any other write.
    flag::register(consts::SIGXFSZ, Arc::default())?;
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| stop()))?;
    let hangup = (!is_hangup_ignored()).then_some(consts::SIGHUP);
    let mut caught = [consts::SIGINT, consts::SIGTERM].into_iter().chain(hangup);
    caught.try_for_each(|signal| handle.add_signal(signal))
}

/// Whether the process is meant to outlive its terminal, as under `nohup`.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (consts::SIGHUP - 1)) != 0,
        // Only Linux tells. But `nohup` never leaves standard output on a terminal.
        None => !io::stdout().is_terminal(),
    }
}

/// On Windows a signal can only set a flag, so the thread keeps looking at one.
#[cfg(windows)]
fn catch_signals() -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering};

    let is_pending = Arc::new(AtomicBool::new(false));
    let watched = Arc::clone(&is_pending);
    thread::Builder::new().spawn(move || {
        loop {
            thread::sleep(std::time::Duration::from_millis(10));
            if watched.swap(false, Ordering::SeqCst) {
                stop();
            }
        }
    })?;
    flag::register(consts::SIGINT, Arc::clone(&is_pending))?;
    flag::register(consts::SIGBREAK, is_pending).map(drop)
}
