//! `best` under the guideline rules, where it plays for points.

use cellreplay::Rng;

use crate::support::{Frame, Sandbox, assert_has, play};

const GAME: &str = "--game tetris --rules guideline";
const DOUBLE_SLOT: &str = "|GGGG......|\n|GGG...GGGG|\n|GGGG.GGGGG|";
/// Only the last kick gets a T in here.
const TRIPLE_SLOT: &str = "|G.........|\n|..........|\n|.GGGGGGGGG|\n|..GGGGGGGG|\n|.GGGGGGGGG|";

fn frames(settings: &str) -> Vec<Frame> {
    play(&format!("game: tetris\nrules: guideline\nplayer: best\n{settings}"))
}

fn first_award(frames: &[Frame]) -> &str {
    let caption = &frames.iter().find(|frame| frame.caption.contains('+')).unwrap().caption;
    caption.split(". Goal").next().unwrap()
}

fn landings(frames: &[Frame]) -> impl Iterator<Item = &Frame> {
    frames.iter().filter(|frame| frame.input.as_deref() == Some("drop"))
}

#[test]
fn it_scores_near_what_a_double_for_every_t_would_give() {
    let command = format!("arena {GAME} --player best:16 bcts --seeds 1..4 --cap 100");
    let standings = Sandbox::new().json(0, &command);
    let [best, bcts] = [0, 1].map(|player| standings[player]["mean_points"].as_f64().unwrap());
    assert!(best > 340_000.0 && bcts < 100_000.0, "{standings}");
}

#[test]
fn it_spins_into_a_slot_and_says_so() {
    for (board, award, plan) in [
        (DOUBLE_SLOT, "T-spin, 2 rows cleared, +1200", "takes a T-spin double"),
        (TRIPLE_SLOT, "T-spin, 3 rows cleared, +1600", "takes a T-spin triple"),
    ] {
        for pieces in
            ["pieces: T O O O O O O", "pieces: O O O O O O O\nhold: T", "pieces: O O O T O O O"]
        {
            let frames = frames(&format!("lines: 2\n{pieces}\nboard:\n{board}"));
            assert_eq!(first_award(&frames), award, "{pieces}");
            assert_eq!(landings(&frames).last().unwrap().note.as_deref(), Some(plan));
        }
    }
}

#[test]
fn each_piece_tells_the_plan_as_it_lands_and_a_claim_comes_true() {
    let frames = frames("seed: 1\nlines: 20");
    let mut notes = Vec::new();
    for pair in frames.windows(2) {
        let (frame, next) = (&pair[0], &pair[1]);
        assert_eq!(frame.note.is_some(), frame.input.as_deref() == Some("drop"), "{frame:?}");
        let Some(note) = frame.note.as_deref() else { continue };
        let is_big = next.caption.contains("4 rows")
            || next.caption.contains("T-spin") && next.caption.contains("cleared");
        assert_eq!(note.starts_with("takes"), is_big, "{note}, and then {}", next.caption);
        notes.push(note);
    }
    for plan in ["plans a T-spin double in 3 pieces", "plans a T-spin double next"] {
        assert!(notes.contains(&plan), "{notes:?}");
    }
}

#[test]
fn it_reads_the_five_previews_and_no_more() {
    for hold in ["", "hold: L"] {
        let first_landing = |pieces: &str| {
            let frames =
                frames(&format!("max-frames: 30\n{hold}\npieces: {pieces}\nboard:\n{DOUBLE_SLOT}"));
            let landing = landings(&frames).next().unwrap();
            (landing.board.clone(), landing.note.clone().unwrap())
        };
        let without_t = first_landing("O S Z J O O O O");
        for hidden in ["T T", "I S", "Z T"] {
            assert_eq!(first_landing(&format!("O S Z J O O {hidden}")), without_t);
        }
        assert!(!without_t.1.contains("T-spin"), "{without_t:?}");
        assert_has(&first_landing("O S Z J O T O O").1, "plans a T-spin");
    }
}

#[test]
fn it_takes_over_in_the_middle_of_a_move() {
    let inputs = "hold right right cw down down down";
    let frames =
        frames(&format!("lines: 2\npieces: O T O O O O O O\nboard:\n{DOUBLE_SLOT}\n{inputs}"));
    assert_eq!(first_award(&frames), "T-spin, 2 rows cleared, +1200");
    assert_eq!(landings(&frames).count(), 1);
}

#[test]
fn it_digs_out_of_a_high_stack_of_garbage() {
    let mut rng = Rng::new(1);
    for seed in 1..=4 {
        let row = |_| {
            let gap = rng.below(10);
            format!("|{}.{}|\n", "G".repeat(gap), "G".repeat(9 - gap))
        };
        let board: String = (0..16).map(row).collect();
        let frames = frames(&format!("seed: {seed}\nlines: 30\nframes: last\nboard:\n{board}"));
        assert_has(&frames[0].caption, "Goal reached");
    }
}

#[test]
fn a_hopeless_game_is_played_to_its_end() {
    let board = "|.GGGGGGGG.|\n|G.GGGGGGGG|\n".repeat(10);
    let frames = frames(&format!("pieces: O O O O O O O\nboard:\n{board}"));
    assert_eq!(landings(&frames).last().unwrap().note.as_deref(), Some("sees no way out"));
}

#[test]
fn falling_pieces_spin_as_dropped_ones_do() {
    let turns = |fall: &str| -> Vec<_> {
        let frames = frames(&format!("seed: 2\nlines: 8\nfall: {fall}"));
        let awards = frames.into_iter().filter(|frame| frame.caption.contains('+'));
        awards.map(|frame| (frame.caption, frame.board)).collect()
    };
    assert_eq!(turns("yes"), turns("no"));
}

#[test]
fn a_seed_has_one_game_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let results = |threads| {
        let command =
            format!("arena {GAME} --player best:8 --seeds 1..6 --cap 20 --threads {threads}");
        sandbox.json(0, &command)[0]["results"].take()
    };
    assert_eq!(results(1), results(4));
}

#[test]
fn its_width_and_its_weights_can_be_set() {
    let sandbox = Sandbox::new();
    let game = format!("simulate {GAME} --seed 1 --lines 10 --player");
    sandbox.write("weights.json", r#"{"points": -50}"#);
    let score =
        |player: &str| sandbox.json(0, &format!("{game} {player}"))["figures"]["score"].as_i64();
    assert!(score("best:8 --weights weights.json") < score("best:8"));
    assert_ne!(score("best:1"), score("best:8"));

    sandbox.write("typo.json", r#"{"t_slots": 4}"#);
    sandbox.refuses(&format!("{game} best --weights typo.json"), "did you mean `t_slot`?");
    for width in ["0", "10001", "wide"] {
        sandbox.refuses(&format!("{game} best:{width}"), "1 to 10,000");
    }
}
