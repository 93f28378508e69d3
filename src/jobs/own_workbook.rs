//! The game in one of our workbooks: as its script gives it, and as its cells show it.

use std::sync::Arc;

use crate::engine::{Games, record_up_to_fault};
use crate::formats::json_lines;
use crate::formats::workbook::read::Book;
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::frame_choice::FrameChoice;
use crate::model::progress::{Progress, Quiet};
use crate::model::reading::frames_of;
use crate::model::recording::OutputOptions;
use crate::model::recording::{Recording, RecordingBuilder};
use crate::script::Script;

/// The game that a workbook's `Script` sheet gives, and the fault in its inputs that cut it short.
pub(crate) fn embedded_game(
    book: &Book,
    games: &Games,
    progress: &dyn Progress,
) -> Result<(Recording, Option<Error>)> {
    if book.manifest.imported {
        Ok((json_lines::read(&book.text, OutputOptions::default(), progress)?, None))
    } else {
        record_up_to_fault(games, &Script::parse(Arc::clone(&book.text))?, progress)
    }
}

pub(crate) fn read_cells(
    mut book: Book,
    mut options: OutputOptions,
    games: &Games,
    progress: &dyn Progress,
) -> Result<Recording> {
    // The workbook's layout has its style and its view already.
    options.appearance = options.appearance.or(book.manifest.sheets_only());
    let wanted = options.thinning.range.clone();
    let mut recording = RecordingBuilder::new(book.manifest.origin.clone(), &book.layout, options);
    recording.origin.flags = None;

    // Cells don't say which frames are key moments, or how the game ended. Its script does.
    let played = embedded_game(&book, games, &Quiet).ok().map(|(played, _)| played);
    let mut played_frames = played
        .iter()
        .flat_map(|game| game.frames_in(wanted.clone()))
        .map_while(Result::ok)
        .peekable();
    progress.begin("reading", None);
    let mut is_empty = true;
    for frame in frames_of(book.readings(wanted.clone())?) {
        let mut frame = frame?;
        while let Some(played) = played_frames.next_if(|played| played.number <= frame.number) {
            if played.number == frame.number {
                frame = Frame {
                    in_play: played.in_play,
                    vanishing: played.vanishing,
                    time: played.time,
                    ..frame.key_moment(played.key_moment).mid_turn(played.mid_turn)
                };
            }
        }
        is_empty = false;
        recording.add(frame)?;
        progress.step(1)?;
    }
    if is_empty {
        return Err(no_frame_from(&mut book, *wanted.start())?);
    }
    let mut recording = recording.finish()?;
    if let Some(played) = played.as_ref().filter(|played| shows_alike(played, &recording)) {
        recording.outcome = played.outcome;
    }
    Ok(recording)
}

/// Whether the two end on the same board and figures.
fn shows_alike(a: &Recording, b: &Recording) -> bool {
    let ending = |game: &Recording| {
        let end = game.end();
        (end.number, game.layout().board_rows(&end.cells), end.figures.clone())
    };
    ending(a) == ending(b)
}

/// The error for a workbook that has none of the frames that were asked for, from `first` on.
fn no_frame_from(book: &mut Book, first: u32) -> Result<Error> {
    let path = book.path().to_owned();
    let numbers = frames_of(book.readings(0..=u32::MAX)?).map(|frame| Ok(frame?.number));
    let cause = match numbers.collect::<Result<Vec<_>>>()?[..] {
        [] => "it has no frames".into(),
        [only] => FrameChoice::absent(first, only, only),
        [lowest, .., highest] => FrameChoice::absent(first, lowest, highest),
    };
    Ok(Error::in_file(&path, cause))
}
