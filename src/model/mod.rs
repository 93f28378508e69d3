//! The values that every other layer passes around. Nothing here knows a game or a file format.

pub(crate) mod address;
pub(crate) mod color;
pub(crate) mod content;
pub(crate) mod difference;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod frame;
pub(crate) mod frame_choice;
pub(crate) mod layout;
pub(crate) mod limits;
pub(crate) mod measures;
pub(crate) mod options;
pub(crate) mod origin;
pub(crate) mod progress;
pub(crate) mod recording;
pub(crate) mod recording_builder;
pub(crate) mod rng;
pub(crate) mod source;
mod spool;
pub(crate) mod summary;
pub(crate) mod thinning;
pub(crate) mod value;
pub(crate) mod wording;
