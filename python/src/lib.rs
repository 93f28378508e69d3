//! The compiled part of the Python package. It passes plain values and JSON to and from the public
//! API of `cellreplay`; the Python code in `python/cellreplay` gives them their types.

mod checks;
mod errors;
mod job;
mod player;
mod recording;

use std::ffi::OsString;

use cellreplay::Games;
use pyo3::prelude::*;

/// Runs the command line, whose first argument is the program's name, and returns the exit status.
#[pyfunction]
fn run_cli(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| Games::built_in().run_cli_with(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::checks::{broken_entry, check_snapshot, diff, snapshots_in, verify, write_report};
    #[pymodule_export]
    use super::recording::{Frames, Recording, read, record, simulate};
    #[pymodule_export]
    use super::run_cli;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
