//! Reading our own workbooks as frames.

mod book;
mod data;
mod frame;
mod frames;
mod obstructions;
mod player;

pub(crate) use book::Book;
