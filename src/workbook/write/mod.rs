//! Writing a recording as a workbook.

mod canvas;
mod data;
mod frame_sheet;
mod geometry;
mod links;
mod overview;
mod player_sheet;
mod saving;
mod set;
mod styles;
mod text_sheet;
mod volume;

pub(crate) use canvas::{Canvas, new_workbook};
pub(crate) use set::{Set, check_report_target, check_set_target, stage_set};
pub(crate) use styles::{ACCENT, GRID, INK, MUTED, gridline, text as text_format, xlsx_color};
