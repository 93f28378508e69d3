//! Workbooks, written and read. Nothing here knows any one game.

mod data_sheet;
pub(crate) mod manifest;
pub(crate) mod names;
pub(crate) mod play_formulas;
mod player_formulas;
pub(crate) mod read;
pub(crate) mod seal;
pub(crate) mod write;

pub(crate) use names::is_front_or_back_matter;
