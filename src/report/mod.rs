//! Verdicts for people: as text, a workbook, a page and Markdown. JSON is the verdict itself, serialized.

mod causes;
pub(crate) mod entry;
mod frames;
mod markdown;
mod passage;
pub(crate) mod run;
mod sheet_view;
mod sheets;
mod shown;
mod steps;
pub(crate) mod text;
pub(crate) mod workbook;
