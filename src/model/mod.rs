//! The values that every other layer passes around. Nothing here knows a game or a file format.

pub(crate) mod address;
pub(crate) mod appearance;
pub(crate) mod capture;
pub(crate) mod color;
pub(crate) mod content;
pub(crate) mod date;
pub(crate) mod difference;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod flaw;
pub(crate) mod frame;
pub(crate) mod frame_choice;
pub(crate) mod layout;
pub(crate) mod limits;
pub(crate) mod measures;
pub(crate) mod origin;
pub(crate) mod progress;
pub(crate) mod reading;
pub(crate) mod recording;
pub(crate) mod rng;
pub(crate) mod source;
pub(crate) mod spool;
pub(crate) mod summary;
pub(crate) mod thinning;
pub(crate) mod value;
pub(crate) mod wording;
