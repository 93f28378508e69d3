//! Bugs that a Tetris may have are found at their first step, and named.

use cellreplay::{ErrorKind, Frame, Games, Layout, Recording, Rng, Steps, Tile};
use proptest::prelude::*;

use super::boards::{self, WIDTH, game, with_figure};
use super::play::{self, Played};
use super::recorder::{Look, Recorder};
use super::{faults, judge, seeded, verification};

/// The last board is the first that is illegal under each of `rules`, for this reason.
#[track_caller]
fn assert_found(rules: &[&str], boards: &[&str], what: &str) {
    let recording = boards::boards(boards);
    let last = boards.len() as u32 - 1;
    for rules in rules {
        let verdict = judge(&recording, rules, Steps::Input);
        let message = format!("From frame {} to frame {last}: {what}", last - 1);
        assert_eq!(faults(&verdict), [(last, &*message)], "under {rules}: {verdict}");
    }
}

const ALL: &[&str] = &["classic", "guideline", "any"];
/// A T that is seen to fall, so that it can't be part of the stack.
const T: [&str; 2] = [". . . . ....T ...TTT ~", ". . . . . ....T ...TTT ~"];

#[test]
fn wrong_moves_are_named() {
    let after_t = |board| [T[0], T[1], board];
    let clockwise = after_t(". . . . . ....T ....TT ....T ~");
    assert_found(&["classic"], &clockwise, "the T turned clockwise");
    let half = after_t(". . . . . . ...TTT ....T ~");
    assert_found(&ALL[..2], &half, "the T made half a turn");
    let far = after_t(". . . . . ......T .....TTT ~");
    assert_found(&ALL[..2], &far, "the T moved 2 columns right at once");
    assert_found(ALL, &after_t(T[0]), "the T moved 1 row up");
    assert_found(ALL, &after_t(". . . . . .....L ...LLL ~"), "the T changed into the L");
    let grown = after_t(". . . . . ....T ..TTTT ~");
    assert_found(ALL, &grown, "the T became 5 blocks: D8, E8, F8, G8, F7");
    assert_found(&["classic"], &after_t("~"), "the T vanished");
    let stuck = after_t("....OO ....OO . . . ....T ...TTT ~");
    assert_found(ALL, &stuck, "the T locked in mid-air");
    let landed_as_o = after_t("....T ...TTT ~ ....OO ....OO");
    assert_found(ALL, &landed_as_o, "the T changed into the O");
    let half_in_view = after_t("....OO . . . . ....T ...TTT ~");
    assert_found(ALL, &half_in_view, "the T locked in mid-air");
}

#[test]
fn a_beginners_fault_is_named_by_its_cause() {
    let after_t = |board| [T[0], T[1], board];
    let trail = after_t(". . . . . ....T ...TTT ...TTT ~");
    assert_found(ALL, &trail, "the T moved, but was not erased where it had been");
    let wrapped = ["~ .T TTT . .", "~ .T TTT .", "~ T TT.......T ."];
    assert_found(ALL, &wrapped, "the T came apart: B20, C20, K20, B19");
    let sunk = ["~ OO OO . ###", "~ OO OO ###", "....T ...TTT ~ OO OO#"];
    assert_found(ALL, &sunk, "the O went into the stack");
    assert_found(&["classic"], &["...OO ~", ". ...OO ~"], "what moves is no whole piece: E2, F2");
    assert_found(&["any"], &["...OO ~", ". ...OO ~"], "the piece has 2 blocks: E3, F3");
}

#[test]
fn the_lines_may_count_up_or_down_but_count_each_row() {
    let stack = "..######## ..########";
    let boards = [format!("~ OO OO . {stack}"), format!("~ OO OO {stack}")];
    let boards = [&boards[0], &boards[1], "~ OO######## OO########", "~", "...IIII ~"];
    let first_fault = |lines: [i64; 5]| {
        let recording = with_figure("Lines", &std::iter::zip(boards, lines).collect::<Vec<_>>());
        let verdict = judge(&recording, "any", Steps::Input);
        faults(&verdict).first().map(|&(frame, message)| (frame, message.to_owned()))
    };
    for lines in [[0, 0, 0, 2, 2], [3, 3, 5, 5, 5], [0, 0, 0, 0, 2], [25, 25, 25, 23, 23]] {
        assert_eq!(first_fault(lines), None, "{lines:?}");
    }
    for (lines, frame) in
        [([0, 0, 0, 3, 3], 3), ([0, 0, 0, 1, 1], 4), ([0; 5], 4), ([0, 1, 1, 3, 3], 1)]
    {
        let (found, message) = first_fault(lines).unwrap();
        assert!(found == frame && message.contains("the lines are at"), "{lines:?}: {message}");
    }
}

#[test]
fn a_piece_at_the_top_keeps_its_kind_too() {
    let after_t =
        |boards: &[&'static str]| [&["....T ...TTT ~", ". ....T ...TTT ~"], boards].concat();
    assert_found(&["any"], &after_t(&["~ OO OO"]), "the T changed into the O");
    let held_twice = after_t(&["....OO ....OO ~", "...J ...JJJ ~"]);
    assert_found(&["any"], &held_twice, "the O changed into the J");
}

#[test]
fn a_piece_passes_through_nothing() {
    let roof = "#########. . . .";
    let [high, low] = [". . .", ". ."].map(|gap| format!("~ OO OO {gap} {roof}"));
    let under = "~ #########. OO OO .";
    assert_found(ALL, &[&high, &low, under], "the O moved 5 rows down, through other blocks");
    let sunk = ["~ OO OO . ###", "~ OO OO ###", "~ OO OO#"];
    assert_found(ALL, &sunk, "the O went into the stack");
    assert_found(ALL, &["~ .OO .OO .", "~ OO OO .", "~ O O ."], "the O went off the board");
}

#[test]
fn the_stack_stays() {
    let before = ["~ OO OO . . ..###", "~ OO OO . ..###"];
    assert_found(ALL, &[before[0], before[1], "~ OO OO . ..##"], "the stack lost 1 block: F21");
    let shaft = |top: &str, row: &str| format!("~ {top} ####..#### {row}");
    let like_garbage = [
        shaft("OO OO . .", "####..####"),
        shaft("OO OO .", "####..####"),
        shaft("OO OO .", "###...####"),
    ];
    assert_found(ALL, &like_garbage.each_ref().map(String::as_str), "the stack lost 1 block: E21");
    let recolored = [before[0], before[1], "~ OO OO . ..##J"];
    assert_found(ALL, &recolored, "the block in F21 changed its color");
}

#[test]
fn a_game_that_is_over_may_show_one_more_piece_and_a_curtain_but_no_more_play() {
    let first_fault = |tops: &[&str], floor: &str| {
        let tops = [&["....OO ....OO .", ". ....OO ....OO"], tops].concat();
        let mut all: Vec<_> =
            tops.iter().map(|top| format!("~ {top} {}", ".....# ".repeat(17))).collect();
        let last = all.last_mut().unwrap();
        *last = last.strip_suffix(".....# ").unwrap().to_owned() + floor;
        let recording = boards::boards(&all.iter().map(String::as_str).collect::<Vec<_>>());
        faults(&judge(&recording, "any", Steps::Input)).first().map(|fault| fault.1.to_owned())
    };
    let over = "....T ...TTT ....OO";
    assert_eq!(first_fault(&["....T ...TOO ....OO"], ".....#"), None);
    assert_eq!(first_fault(&[over, "....# ...### ....##"], ".....#"), None);
    assert_eq!(first_fault(&[over, over], "JJJJJJJJJJ"), None);
    assert!(first_fault(&["T........T ....OO ....OO"], ".....#").is_some());
    assert!(first_fault(&[over, over], ".").is_some());
    for again in ["...JT ...JJJ ....OO", "....OO ...TOO ....OO"] {
        let fault = first_fault(&[over, again], ".....#").unwrap();
        assert!(
            fault.starts_with("From frame 2 to frame 3: ") && fault.contains("piece"),
            "{fault}"
        );
    }
}

#[test]
fn a_game_that_never_ends_is_found_though_its_pieces_only_change_colors() {
    let tops = ["...IIII", "...IOOI ....OO", "...TTTI ....TO"];
    let all = tops.map(|top| {
        let second = if top.contains(' ') { "" } else { "....##" };
        format!("~ {top} {second} {}", "....## ".repeat(18))
    });
    let first = format!("~ . {}", "....## ".repeat(19));
    let all: Vec<&str> = [&first].into_iter().chain(&all).map(String::as_str).collect();
    for rules in ["any", "guideline"] {
        let verdict = judge(&boards::boards(&all), rules, Steps::Input);
        assert_eq!(faults(&verdict)[0].0, 3, "{verdict}");
    }
}

#[test]
fn pieces_that_never_stay_are_not_taken_for_ghosts() {
    let recording = game(&[("~ OO OO", 0), ("~ ....T ...TTT", 0), ("~ IIII", 0), ("~ J JJJ", 0)]);
    for rules in ALL {
        let verdict = judge(&recording, rules, Steps::Turn);
        assert!(!verdict.passed(), "under {rules}: {verdict}");
    }
}

#[test]
fn exactly_the_full_rows_go() {
    let landed = "~ ...# OO######## OO########";
    let start =
        ["~ OO OO . ...# ..######## ..########", "~ OO OO ...# ..######## ..########", landed];
    let then = |board| [start[0], start[1], start[2], board];
    let rules = &["classic", "any"];
    assert_found(rules, &then("....T ...TTT ~ ...# . ."), "the rows above did not fall");
    assert_found(&rules[..1], &then("~ ...# . ."), "the rows above did not fall");
    assert_found(rules, &then("....T ...TTT ~ ...# OO########"), "only one of 2 full rows went");
    let stayed = "....T ...TTT ~ ...# OO######## OO########";
    assert_found(rules, &then(stayed), "row 21 is full, but it stayed");
    let half_in_view = "...TTT ~ ...# OO######## OO########";
    assert_found(rules, &then(half_in_view), "row 21 is full, but it stayed");
    let gap = ["~ OO OO . ..#######", "~ OO OO ..#######", "~ OO OO#######", "~ OO"];
    assert_found(rules, &gap, "row 21 went though it was not full");
}

#[test]
fn a_piece_that_a_clear_leaves_hanging_is_no_new_game() {
    let stack = "..JJ ..JJ ..######## ..########";
    let fall = [format!("OO OO ~ {stack}"), format!(". OO OO ~ {stack}")];
    let rest = ["~ ..JJ ..JJ OO######## OO########", "~ ..JJ ..JJ . .", "...IIII ~ ..JJ ..JJ . ."];
    let recording = boards::boards(&[&[&*fall[0], &*fall[1]][..], &rest].concat());
    let verdict = judge(&recording, "any", Steps::Input);
    assert_eq!(faults(&verdict), [(3, "From frame 2 to frame 3: the rows above did not fall")]);
}

#[test]
fn a_wrong_score_is_found_each_time_and_grouped() {
    let mut played = Played::by_script("game: tetris\nseed: 7\nplayer: dt10\nlines: 3");
    played.frames.iter_mut().for_each(|frame| frame.figures[0] *= 2);
    let clears = played.frames.iter().filter(|frame| frame.key_moment).map(|frame| frame.number);
    let verdict = judge(&played.recording(), "classic", Steps::Input);
    let found = faults(&verdict);
    assert!(found.len() > 1 && found.iter().map(|fault| fault.0).eq(clears), "{verdict}");
    assert!(
        found[0].1.ends_with("the score rose by 20 for one row, where 10 was due"),
        "{verdict}"
    );
    let text = verdict.to_string();
    assert_eq!(text.matches("The rule: each row scores 10.").count(), 1, "{text}");
    assert!(text.contains(&format!("Also in frame {}", found[1].0)), "{text}");
    assert!(text.contains("It would pass under the rules `any`"), "{text}");
}

#[test]
fn in_a_game_that_is_joined_midway_only_the_bonuses_go_unchecked() {
    let mut played =
        Played::by_script("game: tetris\nrules: guideline\npieces: O O O\ndrop left*2 drop");
    played.frames.iter_mut().for_each(|frame| frame.figures[0] += 5_000);
    let verdict = judge(&played.recording(), "guideline", Steps::Input);
    assert!(
        verdict.passed() && verdict.to_string().contains("bonuses for the first clears"),
        "{verdict}"
    );

    played.frames[1..].iter_mut().for_each(|frame| frame.figures[0] += 700);
    let verdict = judge(&played.recording(), "guideline", Steps::Input);
    assert_eq!(faults(&verdict).first().map(|fault| fault.0), Some(1), "{verdict}");
}

#[test]
fn noise_and_a_board_of_another_size_get_a_short_answer() {
    let mut rng = Rng::new(1);
    for (rows, columns, colors) in [(20, 10, 2), (64, 64, 60)] {
        let tiles =
            (0..colors).map(|index| Tile::new(index.to_string(), "").fill(index * 0x040404));
        let noise =
            |_| Frame::new((0..rows * columns).map(|_| rng.below(colors as usize) as u8).collect());
        let layout = Layout::new(rows, columns, tiles);
        let recording = Recording::from_frames("tetris", &layout, (0..40).map(noise)).unwrap();
        for rules in ALL {
            match verification(&Games::built_in(), "tetris", rules, Steps::Input).judge(&recording)
            {
                Ok(verdict) => assert!(!verdict.passed() && verdict.compared() <= 6, "{verdict}"),
                Err(error) => assert!(
                    error.kind() == ErrorKind::Invalid && rows == 64 && *rules != "any",
                    "{error}"
                ),
            }
        }
    }
}

#[test]
fn a_stack_of_one_color_that_flickers_is_not_taken_for_a_ghost() {
    let mut rng = Rng::new(1);
    let stack: Vec<bool> = (0..20 * WIDTH).map(|_| rng.below(10) < 7).collect();
    let layout = Layout::new(20, WIDTH, [Tile::new(".", ""), Tile::new("#", "").fill(0x808080)]);
    for flickers_one_in in [2, 100] {
        let frame = |_| {
            let is_block =
                |cell: usize| cell >= 2 * WIDTH && stack[cell] != (rng.below(flickers_one_in) == 0);
            Frame::new((0..20 * WIDTH).map(is_block).map(u8::from).collect())
        };
        let recording = Recording::from_frames("tetris", &layout, (0..200).map(frame)).unwrap();
        for rules in ALL {
            assert!(!judge(&recording, rules, Steps::Input).passed());
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Each of these lasts from one frame to the end, as a bug's effect would.
    #[test]
    fn a_planted_bug_is_found_at_its_first_step(seed: u64, is_classic: bool, bug in 0..3, under_any: bool) {
        let rules = if is_classic { "classic" } else { "guideline" };
        let mut rng = Rng::new(seed);
        let is_plain_move = |pair: &[Frame]| {
            pair.iter().all(|frame| frame.in_play.len() == 4 && frame.in_play[0] > 4 * WIDTH && frame.mid_turn)
        };
        let with_starts = |played: Played| {
            // By then the piece has moved, so it is known which blocks are the stack.
            let has_moved = played.frames.iter().position(|frame| frame.cells != played.frames[0].cells)?;
            let starts = has_moved + 1..played.frames.len();
            let starts: Vec<usize> = starts.filter(|&at| is_plain_move(&played.frames[at - 1..=at])).collect();
            (!starts.is_empty()).then_some((played, starts))
        };
        let mut games = (0..100).map(|more| play::tetris(rules, seed.wrapping_add(more)));
        let (mut played, starts) = games.find_map(with_starts).unwrap();
let start = starts[rng.below(starts.len())];
        let is_block = |frame: &Frame, cell: usize| played.layout.tiles()[usize::from(frame.cells[cell])].code != ".";
        // A block in the top rows could be a new piece that is coming into view.
        let cells = (4 * WIDTH..20 * WIDTH).filter(|&cell| is_block(&played.frames[start], cell) == (bug == 0));
        let cells: Vec<usize> = cells.collect();
        let cell = cells[rng.below(cells.len())];
        for frame in &mut played.frames[start..] {
            match bug {
                0 => frame.cells[cell] = 0,
                1 => frame.cells[cell] = 8,
                _ => frame.figures[0] += 7_000,
            }
        }
        let look = [Look::Ours, Look::Recolored, Look::Ghost, Look::OneColor][rng.below(4)];
        let steps = Steps::Input;
        let recorder = Recorder { look, steps, shows_figures: true, misses_frames: false, drops_repeats: false, seed };
        let verdict = judge(&recorder.record(&played), if under_any && bug < 2 { "any" } else { rules }, steps);
        let first = faults(&verdict).first().map(|fault| fault.0);
        assert_eq!(first, Some(start as u32), "{verdict}\n{}", played.script);
    }
}
