//! Recordings as bytes, and back. Nothing here knows any one game.

pub(crate) mod capture;
pub(crate) mod json_lines;
pub(crate) mod page;
pub(crate) mod pictures;
pub(crate) mod workbook;
