//! Reading any .xlsx as a person sees it, and our own as frames.

mod book;
mod fills;
mod outline;
mod package;
mod picture;
mod sheet;
mod value;
mod xlsx;

pub(crate) use book::{Book, Finding, Opened};
pub(crate) use picture::{Oddity, Picture};
pub(crate) use sheet::Sheet;
pub(crate) use value::{Look, Value};
pub(crate) use xlsx::Xlsx;
