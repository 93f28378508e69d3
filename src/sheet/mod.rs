//! Any workbook's cells as a person sees them, and what differs between two workbooks.
//!
//! [`Workbook`] opens a file and gives out each [`Sheet`]. Nothing outside the readers, which have a
//! folder each, depends on the type of the file.

mod area_index;
pub(crate) mod aspect;
pub(crate) mod cell_list;
pub(crate) mod cells;
pub(crate) mod compare;
pub(crate) mod conditions;

mod feature;
pub(crate) mod formula;
mod harmless;
pub(crate) mod legibility;
pub(crate) mod lines;
mod number_format;
mod ods;
pub(crate) mod outline;
mod overflow;
mod package;
mod stored;
pub(crate) mod style;
mod tree;
pub(crate) mod workbook;
mod xlsx;
mod xml;

pub(crate) use cells::Sheet;
pub(crate) use package::starts_like_a_workbook;

pub(crate) use workbook::Workbook;
