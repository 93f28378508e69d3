//! Under `any`, a clear may take several pictures, if it ends as it should.

use cellreplay::Steps;

use super::boards::{boards, game};
use super::{faults, judge, undecided};
use crate::assert_has;

/// An O falls into the gap of two rows. Its last picture is one row above its rest.
const FALL: [&str; 2] =
    ["~ OO OO . ...# ..######## ..########", "~ OO OO ...# ..######## ..########"];
const FULL: &str = "~ ...# OO######## OO########";
const HALF_WIPED: &str = "~ ...# OO#....### OO#....###";
const EMPTIED: &str = "~ ...# . .";
const ONE_GONE: &str = "~ ...# OO########";
const CLEARED: &str = "~ ...#";
const NEXT_PIECE: &str = "....T ...TTT ~ ...#";

/// The first illegal step after [`FALL`], as its index in `boards` and what happened.
fn first_fault(rules: &str, steps: Steps, boards: &[&str]) -> Option<(usize, String)> {
    let boards: Vec<_> = FALL.iter().chain(boards).map(|&board| (board, 0)).collect();
    let verdict = judge(&game(&boards), rules, steps);
    let &(frame, message) = faults(&verdict).first()?;
    Some((frame as usize - FALL.len(), message.split_once(": ").unwrap().1.into()))
}

#[test]
fn full_rows_may_blink_be_wiped_or_go_one_at_a_time() {
    let clears: [&[&str]; 5] = [
        &[EMPTIED],
        &[EMPTIED, FULL, EMPTIED, FULL],
        &[HALF_WIPED, EMPTIED, EMPTIED],
        &[ONE_GONE],
        &[EMPTIED, "~ ...# ."],
    ];
    for clear in clears {
        for before in [&[FULL][..], &[]] {
            for after in [CLEARED, NEXT_PIECE] {
                let boards = [before, clear, &[after]].concat();
                for steps in [Steps::Input, Steps::Turn] {
                    assert_eq!(first_fault("any", steps, &boards), None, "{boards:?}");
                }
            }
        }
    }
    assert_eq!(first_fault("classic", Steps::Input, &[FULL, EMPTIED, CLEARED]).unwrap().0, 1);
}

#[test]
fn a_clear_that_is_left_half_done_is_found_where_it_begins() {
    for (board, what) in
        [(EMPTIED, "the rows above did not fall"), (ONE_GONE, "only one of 2 full rows went")]
    {
        let with_piece = format!("....T ...TTT {board}");
        let fault = first_fault("any", Steps::Input, &[FULL, board, board, &with_piece]);
        assert_eq!(fault, Some((1, what.into())));
    }
}

#[test]
fn only_the_full_rows_may_change_on_the_way() {
    let fault = first_fault("any", Steps::Input, &[FULL, "~ ....# . .", CLEARED]);
    assert_eq!(fault.unwrap().0, 1);
}

#[test]
fn a_recording_may_stop_in_a_clear_that_is_seen_to_go_on() {
    assert_eq!(first_fault("any", Steps::Input, &[FULL, HALF_WIPED, EMPTIED]), None);
    let stuck = boards(&[FALL[0], FALL[1], FULL, EMPTIED]);
    assert_has(&undecided(&stuck, "any", Steps::Input), "a clear that is half done");
}
