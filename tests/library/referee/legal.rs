//! No false accusation: whatever our engines play passes, and its recovered script plays it again.

use cellreplay::{ErrorKind, Frame, Games, Layout, Steps};
use proptest::prelude::*;

use super::boards::{boards, with_figure};
use super::play::{self, Played};
use super::recorder::{Look, Recorder, recorders};
use super::{judge, seeded, verification};
use crate::assert_has;

const TETRIS_LOOKS: &[Look] =
    &[Look::Ours, Look::Recolored, Look::Ghost, Look::Twin, Look::OneColor];

/// The rows and figures that a recorder shows of a frame.
fn shown(recorder: Recorder, layout: &Layout, frame: &Frame) -> (Vec<String>, Vec<i64>) {
    let grids = layout.grids(frame).take(if recorder.look == Look::Ours { usize::MAX } else { 1 });
    let rows = grids.flat_map(|grid| layout.rows_of(grid.area, grid.cells));
    // Where colors tell no kinds, only the places of blocks and faces can be the same.
    let plain = |row: String| match recorder.look {
        Look::Ours => row,
        _ => row.replace(char::is_lowercase, "").replace(char::is_uppercase, "#"),
    };
    (
        rows.map(plain).collect(),
        frame.figures.iter().copied().filter(|_| recorder.shows_figures).collect(),
    )
}

/// Judges the game, and plays the script that is recovered from it.
#[track_caller]
fn recovered(played: &Played, rules: &str, recorder: Recorder) -> Played {
    let recording = recorder.record(played);
    let verdict = judge(&recording, rules, recorder.steps);
    assert!(verdict.passed(), "{verdict}\n{}", played.script);

    let games = Games::built_in();
    let script = verification(&games, &played.game, rules, recorder.steps).script_for(&recording);
    Played::by_script(&script.unwrap_or_else(|error| panic!("{error}\n{}", played.script)))
}

/// Each frame that `recorder` sees of `played` has its match in `again`, in the same order.
#[track_caller]
fn assert_played_again(
    played: &Played,
    again: &Played,
    recorder: Recorder,
    matches: impl Fn(&Frame, &Frame) -> bool,
) {
    let mut frames = again.frames.iter().peekable();
    for frame in recorder.kept(played) {
        while frames.next_if(|found| !matches(&frame, found)).is_some() {}
        let (number, old, new) = (frame.number, &played.script, &again.script);
        assert!(frames.peek().is_some(), "frame {number} of\n{old}\nis not in\n{new}");
    }
}

#[track_caller]
fn assert_legal_and_recovered(played: &Played, rules: &str, recorder: Recorder) {
    let again = recovered(played, rules, recorder);
    assert_played_again(played, &again, recorder, |frame, found| {
        shown(recorder, &played.layout, frame) == shown(recorder, &again.layout, found)
    });
}

/// A filled ghost whose piece is above the view may look exactly like a piece at rest. So the
/// script has only to show the same cells, with or without four of them.
#[track_caller]
fn assert_legal_and_recovered_but_for_the_ghost(played: &Played, rules: &str, recorder: Recorder) {
    let again = recovered(played, rules, recorder);
    let tile = |frame: &Frame, cell: usize| &played.layout.tiles()[usize::from(frame.cells[cell])];
    assert_played_again(played, &again, recorder, |frame, found| {
        let is_filled = |cell| tile(frame, cell).code != "." || tile(frame, cell).outline.is_some();
        let is_block = |cell| tile(found, cell).code != ".";
        let odd: Vec<_> = (0..200).filter(|&cell| is_filled(cell) != is_block(cell)).collect();
        odd.len() <= 4 && odd.into_iter().all(is_filled)
    });
}

#[track_caller]
fn assert_tetris_is_legal(played: &Played, rules: &str, recorder: Recorder) {
    if [Look::Ghost, Look::Twin].contains(&recorder.look) && rules == "guideline" {
        assert_legal_and_recovered_but_for_the_ghost(played, rules, recorder);
    } else {
        assert_legal_and_recovered(played, rules, recorder);
    }
}

/// A clip may be too short for a verdict.
#[track_caller]
fn assert_not_accused(played: &Played, all_rules: &[&str], recorder: Recorder) {
    let (games, recording) = (Games::built_in(), recorder.record(played));
    for rules in all_rules {
        match verification(&games, &played.game, rules, recorder.steps).judge(&recording) {
            Ok(verdict) => {
                let first = played.frames[0].number;
                assert!(verdict.passed(), "{verdict}\nfrom {first} of\n{}", played.script);
            }
            Err(error) => {
                assert!(
                    [ErrorKind::Limit, ErrorKind::Undecided].contains(&error.kind()),
                    "{error}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn classic_games_are_legal(seed: u64, recorder in recorders(TETRIS_LOOKS)) {
        assert_tetris_is_legal(&play::tetris("classic", seed), "classic", recorder);
    }

    #[test]
    fn guideline_games_are_legal(seed: u64, recorder in recorders(TETRIS_LOOKS)) {
        let played = play::tetris("guideline", seed);

        assert_tetris_is_legal(&played, "guideline", recorder);
    }

    #[test]
    fn both_are_legal_under_any_rules(seed: u64, is_classic: bool, recorder in recorders(TETRIS_LOOKS)) {
        let played = play::tetris(if is_classic { "classic" } else { "guideline" }, seed);

        let verdict = judge(&recorder.record(&played), "any", recorder.steps);
        assert!(verdict.passed(), "{verdict}\n{}", played.script);
    }

    #[test]
    fn memory_games_are_legal(
        seed: u64,
        has_colors: bool,
        recorder in recorders(&[Look::Ours, Look::Recolored]),
    ) {
        let rules = if has_colors { "colors" } else { "classic" };
        let played = play::memory(rules, seed, recorder.shows_figures);
        assert_legal_and_recovered(&played, rules, recorder);
        assert_not_accused(&played, &["any"], recorder);
        let clip = play::memory(rules, seed, true).cut(seed);
        assert_not_accused(&clip, &[rules, "any"], recorder);
    }

    #[test]
    fn a_game_may_be_cut_at_any_frames(seed: u64, is_classic: bool, recorder in recorders(TETRIS_LOOKS)) {
        let rules = if is_classic { "classic" } else { "guideline" };
        let played = play::tetris(rules, seed).cut(seed);
        assert_not_accused(&played, &[rules, "any"], recorder);
    }
}

#[test]
fn the_gaps_of_a_single_pair_are_told_from_faces_of_one_color() {
    let played = play::memory_in_order("B2 C2");
    assert_legal_and_recovered(&played, "classic", Recorder::plain(Look::Recolored, Steps::Input));
}

#[test]
fn pairs_whose_faces_no_picture_shows_are_legal() {
    let cards = (2..=7).flat_map(|row| ('B'..='G').map(move |column| format!("{column}{row}")));
    let mut played = play::memory_in_order(&cards.collect::<Vec<_>>().join(" "));
    played.frames.retain(|frame| frame.input.is_empty());
    assert_eq!(played.frames.len(), 19);
    let verdict = judge(&played.recording(), "classic", Steps::Turn);
    assert!(verdict.passed(), "{verdict}");
}

#[test]
fn spins_combos_and_back_to_back_score_as_the_engine_has_them() {
    let played = Played::by_script(
        "game: tetris\nrules: guideline\npieces: T I I O\nboard:\n\
         |GGGG......|\n|GGG...GGGG|\n|GGGG.GGGGG|\n\
         |GGGGGGGGG.|\n|GGGGGGGGG.|\n|GGGGGGGGG.|\n|GGGGGGGGG.|\n\
         cw down*7 tick*8 cw drop cw right*4 drop hold drop",
    );
    let captions: Vec<_> = played.frames.iter().map(|frame| &*frame.caption).collect();
    assert!(captions.iter().any(|caption| caption.contains("T-spin")), "{captions:?}");
    assert!(captions.iter().any(|caption| caption.contains("back-to-back, combo")), "{captions:?}");
    for (seed, &look) in (0..).zip(TETRIS_LOOKS) {
        for steps in [Steps::Input, Steps::Turn] {
            let recorder = Recorder {
                look,
                steps,
                shows_figures: true,
                misses_frames: true,
                drops_repeats: true,
                seed,
            };
            assert_tetris_is_legal(&played, "guideline", recorder);
        }
    }
}

#[test]
fn under_guideline_rules_the_move_of_a_piece_at_rest_may_lock_it() {
    let without_frame_of_move = |rules: &str, falls: usize| {
        let script =
            format!("game: tetris\nrules: {rules}\npieces: T O\ndown*{falls} left drop down");
        let mut played = Played::by_script(&script);
        played.frames.drain(falls + 1..=falls + 2);
        judge(&played.recording(), rules, Steps::Input).passed()
    };
    assert!(without_frame_of_move("guideline", 25));
    assert!(!without_frame_of_move("guideline", 10));
    assert!(!without_frame_of_move("classic", 18));
}

#[test]
fn a_ghost_of_its_own_color_is_left_out_of_the_script() {
    let played =
        Played::by_script("game: tetris\nrules: guideline\nseed: 3\nplayer: dt10\nlines: 2");
    for seed in [1, 2] {
        let recorder =
            Recorder { seed, shows_figures: true, ..Recorder::plain(Look::Ghost, Steps::Input) };
        assert_legal_and_recovered(&played, "guideline", recorder);
    }
}

#[test]
fn a_ghost_is_known_though_its_piece_is_never_in_mid_air() {
    let stack = "|GGG.GGGGGG|\n".repeat(17);
    let played = Played::by_script(&format!(
        "game: tetris\nrules: guideline\npieces: T T T\nboard:\n{stack}ccw hold tick*3 drop tick"
    ));
    for look in [Look::Ghost, Look::Twin] {
        let recording = Recorder::plain(look, Steps::Input).record(&played);
        for rules in ["guideline", "any"] {
            let verdict = judge(&recording, rules, Steps::Input);
            assert!(verdict.passed(), "{look:?}: {verdict}");
        }
    }
}

#[test]
fn a_piece_above_the_view_may_lock_where_its_ghost_was_turned_to() {
    let recording =
        boards(&["~ ....T ...TTT", "~ ....T ....TT ....T", "~ ....OO ....OO ....T ....TT ....T"]);
    assert!(judge(&recording, "guideline", Steps::Input).passed());
}

#[test]
fn research_games_of_any_height_are_legal_under_any_rules() {
    for height in [5, 10, 20] {
        let script =
            format!("game: tetris\nrules: research\nheight: {height}\nplayer: dt10\nlines: 3");
        let verdict = judge(&Played::by_script(&script).recording(), "any", Steps::Input);
        assert!(verdict.passed(), "{verdict}");
    }
}

#[test]
fn the_next_piece_may_be_drawn_after_a_lock_above_the_view() {
    let stack = "|G.........|\n".repeat(20);
    let script = format!("game: tetris\nrules: guideline\npieces: O\nboard:\n{stack}left*4 drop");
    let mut played = Played::by_script(&script);
    let last = played.frames.last_mut().unwrap();
    assert!(last.caption.contains("landed above the board"), "{}", last.caption);
    // An I, in the lowest of the eight rows of the panel that follows the board.
    last.cells[273..277].fill(1);
    let verdict = judge(&played.recording(), "guideline", Steps::Input);
    assert!(verdict.passed(), "{verdict}");
}

#[test]
fn a_pass_says_what_it_saw_and_which_figures_it_left_out() {
    let script = "game: tetris\nrules: guideline\npieces: I T O\nboard:\n|GGG....GGG|\n\
                  tick*3 drop tick*3 cw cw drop tick*3";
    let recording = Played::by_script(script).recording();
    for rules in ["any", "guideline"] {
        let verdict = judge(&recording, rules, Steps::Input).to_string();
        assert_has(&verdict, "Saw 3 pieces, 2 turns, 1 clear of 1 row and no end of the game.");
    }
    let timed = with_figure("Time", &[("~ OO OO . .", 1), ("~ OO OO .", 2)]);
    for rules in ["any", "classic"] {
        assert_eq!(judge(&timed, rules, Steps::Input).unchecked()[..2], ["the score", "the time"]);
    }
    let lost =
        Played::by_script("game: tetris\npieces: O O O O O O O O O O O\ndrop*10").recording();
    assert_has(&judge(&lost, "any", Steps::Input).to_string(), "the game may be over");
}
