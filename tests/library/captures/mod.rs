//! Workbooks that other programs made, read as frames.

mod boards;
mod drawing;
mod figures;
mod looks;
mod properties;
mod sheets;

use cellreplay::{Capture, Games, Reader, Recording, Result};

use crate::play;
use drawing::{Page, workbook};

/// Three pieces, of which the first fills a row.
fn short_game() -> Recording {
    play("game: tetris\npieces: I T S L\nboard:\n|GGG....GGG|\ndown drop left left drop right down")
}

fn read_with(
    pages: &[(String, Page)],
    choose: impl for<'a> FnOnce(Reader<'a>) -> Reader<'a>,
) -> Result<Recording> {
    choose(Reader::new(&Games::built_in())).read(workbook(pages))
}

#[track_caller]
fn found(pages: &[(String, Page)]) -> Capture {
    read_with(pages, |reader| reader).unwrap().capture().unwrap().clone()
}

#[track_caller]
fn found_as(game: &str, pages: &[(String, Page)]) -> Capture {
    read_with(pages, |reader| reader.game(game)).unwrap().capture().unwrap().clone()
}
