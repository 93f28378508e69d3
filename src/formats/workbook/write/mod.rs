//! Writing a recording as a workbook.

mod canvas;
mod charts;
mod data;
mod frame_sheet;
mod geometry;
mod highlight;
mod links;
mod overview;
mod playable;
mod player_sheet;
mod repacking;
mod saving;
mod scenes;
mod storyboard;
mod styles;
mod text_sheet;
mod tile_rules;
mod volume;

pub(crate) use canvas::{Canvas, new_workbook};
pub(crate) use playable::write_playable;
pub(crate) use saving::save;
pub(crate) use styles::{ACCENT, GRID, INK, MUTED, gridline, text as text_format, xlsx_color};
pub(crate) use volume::{VolumeWriter, write_workbook};
