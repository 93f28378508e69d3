//! Do a workbook's cells show what a script gives?

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;

use super::input::Input;
use crate::compare::checked::Checked;
use crate::compare::frames::{Aligner, Layouts, player_difference};
use crate::compare::verdict::Verdict;
use crate::engine::{Games, record, record_up_to_fault};
use crate::formats::json_lines;
use crate::formats::workbook::read::{Book, Opened};
use crate::model::difference::{Difference, EXPECTED_FOUND, Kind};
use crate::model::error::{Error, Result};
use crate::model::options::OutputOptions;
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::thinning::Thinning;
use crate::model::wording::{counted, grouped};
use crate::script::Script;
use crate::sheet::observed::{ObservedFrame, ReadEvent};

/// Which frames a workbook must have, when it is checked against a script from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrameSelection {
    /// Those that the script keeps.
    OfScript,
    /// The same, but a script that thins nothing accepts the workbook's own thinning.
    OfScriptOrWorkbook,
}

/// The game that a workbook's `Script` sheet gives, and the fault in its inputs that cut it short.
pub(crate) fn embedded_game(
    games: &Games,
    book: &Book,
    progress: &dyn Progress,
) -> Result<(Recording, Option<Error>)> {
    if book.manifest.imported {
        Ok((json_lines::read(&book.text, OutputOptions::default(), progress)?, None))
    } else {
        record_up_to_fault(games, &Script::parse(Arc::clone(&book.text))?, progress)
    }
}

/// Checks a workbook against what it embeds.
pub(crate) fn verify(games: &Games, book: Book, progress: &dyn Progress) -> Result<Verdict> {
    let (expected, fault) = embedded_game(games, &book, progress)?;
    let checked = if book.manifest.imported { Checked::Copy } else { Checked::Script };
    let mut verdict = compare(book, &expected, checked, progress)?;
    if let Some(fault) = fault {
        verdict.add(|| Difference::new(Kind::Script, fault));
    }
    Ok(verdict)
}

/// Checks a workbook against a script from outside.
pub(crate) fn verify_against(
    games: &Games,
    file: impl Into<Input>,
    script: &Script,
    selection: FrameSelection,
    progress: &dyn Progress,
) -> Result<Verdict> {
    let opened = file.into().workbook().and_then(Opened::of).and_then(|opened| match opened {
        Opened::Ours(book) => Ok(Opened::Ours(Box::new(book.into_first_volume()?))),
        other @ Opened::Other(_) => Ok(other),
    });
    let (mut script, mut own_thinning) = (script.clone(), Vec::new());
    let thins_nothing = !Thinning::SETTINGS.iter().any(|name| script.setup.has(name));
    if let Ok(Opened::Ours(book)) = &opened
        && thins_nothing
        && selection == FrameSelection::OfScriptOrWorkbook
        && let Ok(own) = Script::parse(Arc::clone(&book.text))
        && let Ok(thinning) = Thinning::read(&own.setup)
    {
        own_thinning = thinning.settings();
        script.setup.set_defaults(own_thinning.clone());
    }
    // The script's errors come first, so that a wrong script can't pass for a wrong workbook.
    let expected = record(games, &script, progress)?;
    expected.player_fault.clone().map_or(Ok(()), Err)?;
    let book = match opened? {
        Opened::Ours(book) => *book,
        Opened::Other(workbook) => Book::of_frame_sheets(*workbook, &expected.plain_layout),
    };
    let mut verdict = compare(book, &expected, Checked::Script, progress)?;
    let (kept, played) = (expected.frame_count(), expected.end.number as usize + 1);
    if !own_thinning.is_empty() && kept < played {
        let settings: Vec<_> =
            own_thinning.iter().map(|(name, value)| format!("`{name}: {value}`")).collect();
        verdict.remarks.push(format!(
            "Only {} of the script's {} could be checked, as the workbook was made with {}.",
            grouped(kept),
            counted(played, "frame"),
            settings.join(" and ")
        ));
    }
    Ok(verdict)
}

/// Compares a workbook with the game that it should show, and adds that game's failed expectations.
fn compare(
    mut book: Book,
    expected: &Recording,
    checked: Checked,
    progress: &dyn Progress,
) -> Result<Verdict> {
    let mut verdict = if expected.plain_layout.has_shape_of(&book.layout) {
        // The rules say how tiles look and where they are, as the workbook's own word for it could
        // have been edited. Frames that were imported have a layout that no script knows.
        let style = book.manifest.style;
        let layout = style.apply(&expected.plain_layout)?;
        if checked == Checked::Copy || !book.manifest.imported {
            book.layout.clone_from(&layout);
        }
        let layouts = Layouts::new([(&layout, style), (&book.layout, style)]);
        compare_frames(&mut book, expected, &layouts, progress)?
    } else {
        let found = format!("{} on {}", book.manifest.origin.title(), book.layout.board());
        let message = format!("The script is of another game than the workbook, which has {found}");
        let mut verdict = Verdict::new(EXPECTED_FOUND, "frame");
        verdict.add(|| Difference::new(Kind::Game, message));
        verdict
    };
    verdict.checked = Some(checked);
    verdict.failed_expectations = expected.failed_expectations.len() as u64;
    for failure in &expected.failed_expectations {
        verdict.add(|| Difference::new(Kind::Script, failure));
    }
    Ok(verdict)
}

fn compare_frames(
    book: &mut Book,
    expected: &Recording,
    layouts: &Layouts,
    progress: &dyn Progress,
) -> Result<Verdict> {
    progress.begin("verifying", Some(expected.frame_count() as u64));
    let events = book.events(|_| true);
    let (verdict, (of_player, faults)) = thread::scope(|scope| {
        // `Player` is in the first volume, and is checked while the later ones are read.
        let player = scope.spawn(|| (compare_data(book, expected, layouts), book.player_faults()));
        let verdict = compare_events(expected, layouts, "Frame", |see| {
            for event in events {
                see(event?);
                progress.step(1)?;
            }
            Ok(true)
        });
        (verdict, player.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    let mut verdict = verdict?;
    if verdict.passed()
        && let Some(failed) = of_player?.filter(|of_player| !of_player.passed())
    {
        verdict = failed;
    }
    for fault in &faults? {
        verdict.add(|| player_difference(fault));
    }
    Ok(verdict)
}

/// Beside frame sheets, `Data` is a second copy of the game: the one that `Player` shows.
fn compare_data(
    book: &mut Book,
    expected: &Recording,
    layouts: &Layouts,
) -> Result<Option<Verdict>> {
    let is_a_copy = book.manifest.frame_sheets;
    let compare =
        || compare_events(expected, layouts, "Player's frame", |see| book.visit_data(see));
    is_a_copy.then(compare).transpose()
}

/// `read` gives its argument the frames that were found, and returns whether they were there to read.
fn compare_events(
    expected: &Recording,
    layouts: &Layouts,
    label: &'static str,
    read: impl FnOnce(&mut dyn FnMut(ReadEvent)) -> Result<bool>,
) -> Result<Verdict> {
    let (mut verdict, mut failure) = (Verdict::new(EXPECTED_FOUND, "frame"), Ok(()));
    let frames =
        expected.frames().map_while(|frame| frame.map_err(|cause| failure = Err(cause)).ok());
    let mut aligner = Aligner::new(&mut verdict, layouts, frames.map(ObservedFrame::from), label);
    if read(&mut |event| aligner.see(event))? {
        aligner.finish();
    }
    failure.map(|()| verdict)
}
