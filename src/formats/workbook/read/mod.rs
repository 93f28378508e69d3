//! Reading our own workbooks as frames.

mod book;
mod data;
mod frame;
mod frames;
mod obstructions;
mod play;
mod player;

pub(crate) use book::Book;
pub(crate) use play::PlaySheet;
