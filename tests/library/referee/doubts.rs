//! Pictures that a sound game may have left are never called illegal.

use cellreplay::Steps;

use super::boards::boards;
use super::{faults, judge, undecided};
use crate::assert_has;

/// A T falls toward a stack.
const FALL: [&str; 2] = ["....T ...TTT ~ OO OO", ". ....T ...TTT ~ OO OO"];

fn after_fall<'a>(rest: &[&'a str]) -> Vec<&'a str> {
    [&FALL, rest].concat()
}

#[test]
fn a_new_game_gets_no_verdict_under_any_rules() {
    for first in ["~", "...IIII ~"] {
        let recording = boards(&after_fall(&[first]));
        for rules in ["any", "classic", "guideline"] {
            let cause = undecided(&recording, rules, Steps::Input);
            assert_has(
                &cause,
                "frame 2: the stack is gone, as in a new game, so there is no verdict",
            );
            assert!(cause.ends_with("apart with `range`"), "{cause}");
        }
    }
    let by_locks = boards(&["~ OO OO", "~ OO OOIIII", "~ .T TTT"]);
    assert_has(&undecided(&by_locks, "any", Steps::Turn), "as in a new game");
}

#[test]
fn a_fault_after_a_step_in_doubt_is_still_found() {
    let recording = boards(&after_fall(&["~", ". . . . . IIII ~", ". . . . . . III ~"]));
    let verdict = judge(&recording, "any", Steps::Input);
    assert_eq!(faults(&verdict).iter().map(|fault| fault.0).collect::<Vec<_>>(), [4]);
    assert_has(&verdict.to_string(), "as in a new game. That step was not judged.");
}

#[test]
fn garbage_may_rise_while_a_piece_falls_or_as_it_locks() {
    for risen in [
        ". . ....T ...TTT ~ OO OO ###.######",
        ". ....T ...TTT ~ OO OO #.######## #.########",
        "...IIII ~ OO..T OO.TTT #########.",
    ] {
        let recording = boards(&after_fall(&[risen]));
        let cause = undecided(&recording, "any", Steps::Input);
        assert_has(&cause, "rising garbage");
        assert_has(&cause, "or name stricter `rules`");
        assert_eq!(faults(&judge(&recording, "classic", Steps::Input))[0].0, 2);
    }
}

#[test]
fn loose_blocks_may_fall_at_once_or_slowly_and_may_clear_more_rows() {
    let stack = "L ########.. .#######.. #.########";
    let start =
        [format!("........OO ........OO ~ {stack}"), format!(". ........OO ........OO ~ {stack}")];
    let endings: [&[&str]; 4] = [
        &["~ L#######OO #.########"],
        &["...IIII ~ #.########"],
        &["~ L .#######OO #.########", "~ L#######OO #.########", "...IIII ~ #.########"],
        &["~ L . .#######OO #.########", "...IIII ~ #.########"],
    ];
    for ending in endings {
        let landed = "~ L ########OO .#######OO #.########";
        let all = [&[&*start[0], &*start[1], landed], ending].concat();
        assert_has(&undecided(&boards(&all), "any", Steps::Input), "loose blocks fell");
    }
}

#[test]
fn a_piece_may_turn_inside_a_box_of_four_by_four() {
    let wobble = [
        "~ OO OO . . .",
        "~ OO OO . .",
        "~ ..OO ..OO . .",
        "~ ..OO ..OO . . . .",
        "~ OO OO . . . .",
    ];
    assert!(judge(&boards(&wobble), "any", Steps::Input).passed());
}

#[test]
fn blocks_above_the_view_may_come_down_with_a_clear() {
    let tower = "# ".repeat(19);
    let start = [
        format!("#..IIII {} #####....#", "# ".repeat(18)),
        format!("# #..IIII {} #####....#", "# ".repeat(17)),
    ];
    let cleared = format!("#.#..#..# {tower}");
    let all = [&*start[0], &*start[1], &cleared].map(|board| format!("~ {board}"));
    let recording = boards(&all.each_ref().map(String::as_str));
    assert_has(&undecided(&recording, "any", Steps::Input), "blocks that no picture shows");
    assert!(!judge(&recording, "classic", Steps::Input).passed());
}

#[test]
fn pictures_in_which_nothing_is_played_get_no_verdict() {
    for still in [["~", "~"], ["~ OO OO", "~ OO OO"], ["~ OO OO", "~ JJ JJ"]] {
        for rules in ["any", "classic", "guideline"] {
            assert_has(&undecided(&boards(&still), rules, Steps::Input), "nothing is played");
        }
    }
}
