//! Comparing two of our workbooks, frame by frame.

use std::collections::HashSet;

use crate::compare::frames::{Aligner, Layouts, irregularity, player_difference};
use crate::compare::verdict::Verdict;
use crate::formats::workbook::read::Book;
use crate::model::difference::{Difference, Kind, OLD_NEW};
use crate::model::error::{Error, Result};
use crate::model::layout::Layout;
use crate::sheet::observed::{PlayerFault, ReadEvent};

pub(super) type Events = Box<dyn Iterator<Item = Result<ReadEvent>>>;

/// Something that is amiss in one workbook, whatever the other has.
struct Flaw {
    difference: Difference,
    /// Whether it keeps frames from being compared, and so counts even if both workbooks have it.
    hides_frames: bool,
}

/// Fills an empty `verdict`.
pub(super) fn diff_books(old: Book, new: Book, mut verdict: Verdict) -> Result<Verdict> {
    let mut books = [old, new];
    if !books[0].layout.has_shape_of(&books[1].layout) {
        let games = books.each_ref().map(|book| (book.manifest.origin.title(), &book.layout));
        verdict.add(|| different_games(games));
        return Ok(verdict);
    }
    let layouts = Layouts::new(books.each_ref().map(|book| (&book.layout, book.manifest.style)));
    let mut of_player = verdict.clone();
    compare(books.each_mut().map(frames), &layouts, "Frame", &mut verdict)?;

    // Beside frame sheets, `Data` is a second copy of the game: the one that `Player` shows.
    let has_copy = |book: &Book| book.manifest.frame_sheets && book.has_data();
    if verdict.passed() && books.iter().any(has_copy) {
        let [old, new] = books.each_mut().map(frames_on_player);
        compare([old?, new?], &layouts, "Player's frame", &mut of_player)?;
        if !of_player.passed() {
            verdict = of_player;
        }
    }
    let flaw = |fault: PlayerFault| Flaw {
        difference: player_difference(&fault),
        hides_frames: matches!(fault, PlayerFault::OnSheet(_, obstruction) if obstruction.is_opaque),
    };
    let [old, new] = books.each_mut().map(Book::player_faults);
    add_flaws(&mut verdict, [old?, new?].map(|faults| faults.into_iter().map(flaw).collect()));
    if verdict.passed() && verdict.compared == 0 {
        return Err(Error::in_file(
            books[1].path(),
            "nothing was compared, as neither game has a frame",
        ));
    }
    Ok(verdict)
}

/// The one difference between two games, each with its title, whose frames can't be paired.
pub(super) fn different_games(games: [(String, &Layout); 2]) -> Difference {
    let [old, new] = games.map(|(title, layout)| {
        let figures: Vec<String> = layout.figure_names().collect();
        let with = if figures.is_empty() { "no figures".into() } else { figures.join(", ") };
        format!("{title} on {} with {with}", layout.board())
    });
    Difference::new(Kind::Game, format!("These are different games: old {old}; new {new}"))
}

fn frames(book: &mut Book) -> Events {
    Box::new(book.events(|_| true))
}

/// The frames in `Data`, or in the frame sheets if there is none.
fn frames_on_player(book: &mut Book) -> Result<Events> {
    let mut events = Vec::new();
    let has_data = book.visit_data(|event| events.push(Ok(event)))?;
    Ok(if has_data { Box::new(events.into_iter()) } else { frames(book) })
}

pub(super) fn compare(
    [old, new]: [Events; 2],
    layouts: &Layouts,
    label: &'static str,
    verdict: &mut Verdict,
) -> Result<()> {
    let flaw = |event: ReadEvent| Flaw {
        difference: irregularity(&event, label),
        hides_frames: matches!(event, ReadEvent::Unusable(_)),
    };
    let (mut old_flaws, mut new_flaws, mut failure) = (Vec::new(), Vec::new(), Ok(()));
    let old = old.map_while(|event| event.map_err(|cause| failure = Err(cause)).ok());
    let old_frames = old.filter_map(|event| match event {
        ReadEvent::Frame(observed) => Some(observed),
        other => {
            old_flaws.push(flaw(other));
            None
        }
    });
    let mut aligner = Aligner::new(verdict, layouts, old_frames, label);
    for event in new {
        match event? {
            frame @ ReadEvent::Frame(_) => aligner.see(frame),
            other => new_flaws.push(flaw(other)),
        }
    }
    aligner.finish();
    add_flaws(verdict, [old_flaws, new_flaws]);
    failure
}

/// A flaw that both workbooks have is no difference between them, unless it hides frames.
fn add_flaws(verdict: &mut Verdict, flaws: [Vec<Flaw>; 2]) {
    let messages = flaws.each_ref().map(|flaws| {
        flaws.iter().map(|flaw| flaw.difference.message.clone()).collect::<HashSet<_>>()
    });
    for (side, flaws) in flaws.into_iter().enumerate() {
        for Flaw { mut difference, hides_frames } in flaws {
            if hides_frames || !messages[1 - side].contains(&difference.message) {
                difference.message += &format!(" ({})", OLD_NEW[side]);
                verdict.add(|| difference);
            }
        }
    }
}
