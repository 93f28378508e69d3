//! Verdicts for people: as text, and as a workbook. JSON is the verdict itself, serialized.

mod frames;
mod passage;
mod sheets;
mod shown;
mod steps;
pub(crate) mod text;
pub(crate) mod workbook;
