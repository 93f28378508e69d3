//! The library's errors as Python's exceptions and warnings.

use cellreplay::{Error, ErrorKind};
use pyo3::prelude::*;
use pyo3::types::PyDict;

const MODULE: &str = "cellreplay._errors";

/// The error in words, with each setting spelled as a keyword argument.
pub(crate) fn text(error: &Error) -> String {
    error.to_string_with(|setting| match setting {
        "force" => "`force=True`".into(),
        _ => format!("`{}`", setting.replace('-', "_")),
    })
}

pub(crate) fn invalid(message: &str) -> Error {
    Error::new(message).with_kind(ErrorKind::Invalid)
}

pub(crate) fn exception(error: &Error) -> PyErr {
    Python::attach(|py| instance(py, error).map_or_else(|failure| failure, PyErr::from_value))
}

fn instance<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let class = match error.kind() {
        ErrorKind::Io => "FileError",
        ErrorKind::Invalid | ErrorKind::UnknownGame | ErrorKind::Undecided => "InvalidError",
        ErrorKind::Damaged => "DamagedError",
        ErrorKind::Unsupported => "UnsupportedError",
        ErrorKind::Limit => "LimitError",
        ErrorKind::Player => "PlayerError",
        ErrorKind::Expectation => "ExpectationError",
        _ => "Error",
    };
    let (place, fields) = (error.place(), PyDict::new(py));
    fields.set_item("file", &place.file)?;
    fields.set_item("line", place.line)?;
    fields.set_item("sheet", &place.sheet)?;
    fields.set_item("cell", place.cell.map(|cell| cell.to_string()))?;
    fields.set_item("frame", place.frame)?;
    py.import(MODULE)?.getattr(class)?.call((text(error),), Some(&fields))
}

pub(crate) fn warn(py: Python<'_>, warning: &Error) -> PyResult<()> {
    py.import(MODULE)?.call_method1("warn", (text(warning),)).map(drop)
}
