//! What the test programs share.
#![allow(dead_code, unused_imports, reason = "each test program uses its own share")]

mod frames;
mod package;
mod sandbox;
#[cfg(unix)]
pub(crate) mod terminal;

pub(crate) use frames::{Frame, RULE_SETS, last_frame, numbers, play};
pub(crate) use package::{GRADIENT, NO_FILL, PATTERN, Package, between, solid};
pub(crate) use sandbox::{CELLREPLAY, Run, Sandbox, assert_has, project};

#[cfg(unix)]
pub(crate) fn send_signal(name: &str, process: u32) {
    let kill = format!("kill -{name} {process}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Waits for something that another process does.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !has_happened() {
        assert!(started.elapsed().as_secs() < 60, "gave up waiting until {what}");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}
