//! Reading any .xlsx as a person sees it, and our own as frames.

mod book;
mod fills;
mod findings;
mod outline;
mod package;
mod picture;
mod player;
mod sheet;
mod value;
mod xlsx;

pub(crate) use book::{Book, Opened};
pub(crate) use findings::Finding;
pub(crate) use picture::{Oddity, Picture};
pub(crate) use player::PlayerFault;
pub(crate) use sheet::Sheet;
pub(crate) use value::{Look, Value};
pub(crate) use xlsx::Xlsx;
