//! What users ask for, put together from the layers below.

pub(crate) mod arena;
pub(crate) mod bots;
mod command_line;
mod compare_games;
mod conformance;
pub(crate) mod diff;
mod file_setting;
pub(crate) mod files;
pub(crate) mod input;
pub(crate) mod matches;
pub(crate) mod open;
pub(crate) mod output;
mod own_workbook;
mod pictures;
pub(crate) mod playable;
mod played;
pub(crate) mod reader;
mod referee;
mod replay;
pub(crate) mod report_files;
mod script_cut;
mod shortcuts;
pub(crate) mod simulation;
pub(crate) mod snapshots;
pub(crate) mod verify;
