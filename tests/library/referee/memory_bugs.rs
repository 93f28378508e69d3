//! Bugs that a game of Memory may have are found at their first step, and named.

use cellreplay::{Frame, Steps};
use proptest::prelude::*;

use super::play;
use super::recorder::{Look, Recorder};
use super::{faults, judge, seeded, undecided};
use crate::assert_has;

const FOUND: u8 = 0;
const COVERED: u8 = 1;
/// The tile of the card `A`.
const A: u8 = 2;

/// `clicks` on a deal of pairs side by side, with `spoil` done to the last frame.
#[track_caller]
fn assert_found(clicks: &str, spoil: impl Fn(&mut Frame), what: &str) {
    let mut played = play::memory_in_order(clicks);
    spoil(played.frames.last_mut().unwrap());
    let last = played.frames.len() as u32 - 1;
    let message = format!("From frame {} to frame {last}: {what}", last - 1);
    for rules in if what.contains("Moves") { &["classic"][..] } else { &["classic", "any"] } {
        let verdict = judge(&played.recording(), rules, Steps::Input);
        assert_eq!(faults(&verdict), [(last, &*message)], "under {rules}: {verdict}");
    }
}

#[test]
fn each_bug_is_named() {
    let changed = "the card in B2 changed its face from ● to ■";
    assert_found("D2 F2 D2 F2 B2 D2 B2", |frame| frame.cells[0] = A + 2, changed);
    assert_found("B2 C2 F2", |frame| frame.cells[4] = A, "the card in F2 is a third ●");
    assert_found("B2 C2 F2", |frame| frame.cells[0] = COVERED, "the card in B2 came back");
    let itself = "the ● in B2 was taken away alone, as if it were matched with itself";
    assert_found("B2 B2", |frame| frame.cells[0] = FOUND, itself);
    assert_found("B2 C2 D2", |frame| frame.figures[0] = 3, "`Pairs` is 3, where 1 was due");
    let no_pair = "B2 and D2 were taken away, but are no pair";
    assert_found("B2 D2", |frame| (frame.cells[0], frame.cells[2]) = (FOUND, FOUND), no_pair);
    let pair = "B2 and C2 are a pair, but were covered again";
    assert_found("D2 F2 D2 F2 B2 C2", |frame| frame.cells[..2].fill(COVERED), pair);
    let three = |frame: &mut Frame| (frame.cells[0], frame.cells[2]) = (A, A + 1);
    assert_found("B2 D2 F2", three, "3 cards are face up at once");
    assert_found("B2 D2", |frame| frame.figures[1] = 2, "`Moves` is 2, where 1 was due");
}

#[test]
fn with_no_figures_a_new_deal_before_the_first_pair_gets_no_verdict() {
    let steps = Steps::Input;
    let recorder = Recorder::plain(Look::Recolored, steps);
    for rules in ["classic", "any"] {
        let mut played = play::memory_in_order("B2 C2 start D2");
        assert!(judge(&recorder.record(&played), rules, steps).passed());
        played.frames[3].cells[..2].fill(COVERED);
        let cause = undecided(&recorder.record(&played), rules, steps);
        assert_has(&cause, "are a pair, but were covered again, as after a new deal");

        // The face that has changed may be turned only long after the new deal.
        let mut played = play::memory_in_order("B2 D2 F2 G2 B2");
        played.frames.last_mut().unwrap().cells[0] = A + 9;
        assert_has(&undecided(&recorder.record(&played), rules, steps), "changed its face");

        let mut played = play::memory_in_order("F2 G2 B2 D2 B2");
        played.frames.last_mut().unwrap().cells[0] = A + 9;
        assert!(!judge(&recorder.record(&played), rules, steps).passed());
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_card_that_changes_its_face_is_found_when_it_is_turned_again(seed: u64) {
        let script = format!("game: memory\nseed: {seed}\nplayer: forgetful");
        let mut played = play::Played::by_script(&script);
let face = |frame: &Frame, place: usize| Some(frame.cells[place]).filter(|&tile| tile >= A);
        let is_turned_again = |at: usize, place: usize| {
            let frames = &played.frames;
            face(&frames[at], place).is_some()
                && face(&frames[at - 1], place).is_none()
                && frames[..at].iter().any(|frame| face(frame, place).is_some())
        };
        let places = played.frames[0].cells.len(); let turns = (1..played.frames.len()).flat_map(|at| (0..places).map(move |place| (at, place)));
        let again: Vec<_> = turns.filter(|&(at, place)| is_turned_again(at, place)).collect();

        let (start, place) = again[seed as usize % again.len()];
        for frame in &mut played.frames[start..] {
            if let Some(tile) = face(frame, place) {
                frame.cells[place] = A + (tile - A + 1) % (places / 2) as u8;
            }
        }
        let verdict = judge(&played.recording(), "classic", Steps::Input);
        let (frame, message) = faults(&verdict)[0];
        assert!(frame == start as u32 && message.contains("changed its face"), "{verdict}");
    }
}
