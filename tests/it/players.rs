//! The built-in Tetris players.

use crate::support::{Frame, Sandbox, assert_has, play};

const TEN_BY_TEN: &str = "--game tetris --rules research --height 10";

fn inputs(frames: &[Frame]) -> Vec<&str> {
    frames.iter().filter_map(|frame| frame.input.as_deref()).collect()
}

#[test]
fn the_published_players_agree_with_an_independent_implementation() {
    let sandbox = Sandbox::new();
    for (player, mean, margin) in [
        ("dellacherie", 2296.0, 134.0),
        ("bcts", 3941.0, 242.0),
        ("dt10", 4979.0, 305.0),
        ("dt20", 4474.0, 276.0),
    ] {
        let standings =
            sandbox.json(0, &format!("arena {TEN_BY_TEN} --player {player} --seeds 1..100"));
        let [ours, our_margin] = ["mean", "margin"].map(|key| standings[0][key].as_f64().unwrap());
        assert!((ours - mean).abs() <= our_margin.hypot(margin), "{player}: {ours} ± {our_margin}");
    }
}

#[test]
fn best_outlasts_the_published_record_holder() {
    let command =
        "arena --game tetris --rules research --height 7 --player best dt10 --seeds 1..100";
    let standings = Sandbox::new().json(0, command);
    let mean = |index: usize| standings[index]["mean"].as_f64().unwrap();
    assert!(mean(0) > 1.5 * mean(1), "{standings}");
}

#[test]
fn best_gains_by_its_search_and_has_none_at_a_width_of_one() {
    let sandbox = Sandbox::new();
    let game = "--game tetris --rules research --height 7";
    let standings = sandbox.json(0, &format!("arena {game} --player best best:1 --seeds 1..60"));
    let mean = |index: usize| standings[index]["mean"].as_f64().unwrap();
    assert!(mean(0) > 1.5 * mean(1), "{standings}");

    sandbox.write(
        "dt10.json",
        r#"{"landing_height": -2.18, "eroded_cells": 2.42, "row_transitions": -2.17,
            "column_transitions": -3.31, "holes": 0.95, "wells": -2.22, "hole_depth": -0.81,
            "rows_with_holes": -9.65, "diversity": 1.27, "bumpiness": 0, "flat_steps": 0,
            "top_hole_height": 0, "top_hole_cover": 0}"#,
    );
    let frames =
        |player: &str| sandbox.frames(&format!("simulate {game} --seed 1 --player {player}"));
    assert_eq!(frames("best:1 --weights dt10.json"), frames("dt10"));
    sandbox.refuses(&format!("simulate {game} --player best:35"), "1 to 34");
}

#[test]
fn best_sees_no_coming_piece() {
    for rules in ["classic", "research"] {
        let first_landing = |pieces: &str| {
            let script = format!(
                "game: tetris\nrules: {rules}\nplayer: best\nframes: turns\nmax-frames: 20\n\
                 pieces: {pieces}\nboard:\n|GG..GGG.G.|"
            );
            play(&script).swap_remove(1)
        };
        for next in ["J", "L", "O", "S", "Z", "T"] {
            assert_eq!(first_landing(&format!("S {next}")), first_landing("S I"));
        }
    }
}

#[test]
fn every_player_wins_under_every_rule_set() {
    let sandbox = Sandbox::new();
    for rules in ["classic", "guideline", "research"] {
        for player in ["bcts", "best", "dellacherie", "dt10", "dt20"] {
            let command =
                format!("simulate --game tetris --rules {rules} --player {player} --seed 3");
            assert_eq!(sandbox.json(0, &command)["result"], "won", "{command}");
        }
    }
}

#[test]
fn a_player_takes_a_shortest_path() {
    let well = "|GGGGGGGGG.|\n".repeat(4);
    let frames = play(&format!("game: tetris\nplayer: bcts\nlines: 4\npieces: I\nboard:\n{well}"));
    // The I can turn only after it has fallen a row, and then has five columns to go.
    let mut keys = inputs(&frames);
    keys.sort_unstable();
    assert_eq!(keys, ["down", "drop", "right", "right", "right", "right", "right", "rotate"]);
}

#[test]
fn falling_pieces_land_where_dropped_ones_do() {
    let sandbox = Sandbox::new();
    let game = "simulate --game tetris --seed 7 --lines 4";
    let falling = sandbox.frames(&format!("{game} --fall"));
    assert!(inputs(&falling).contains(&"tick") && !inputs(&falling).contains(&"drop"));
    let landings = |flag: &str| -> Vec<_> {
        let frames = sandbox.frames(&format!("{game} --frames turns {flag}"));
        frames.into_iter().map(|frame| frame.board).collect()
    };
    assert_eq!(landings("--fall"), landings(""));
}

#[test]
fn a_player_goes_on_where_the_inputs_end() {
    let frames = play("game: tetris\nplayer: bcts\nlines: 2\nleft left drop");
    assert_eq!(inputs(&frames)[..3], ["left", "left", "drop"]);
    assert!(frames.last().unwrap().figures["score"] >= 20);
}

#[test]
fn weights_can_be_replaced_from_a_file() {
    let sandbox = Sandbox::new();
    let game =
        |flags: &str| sandbox.frames(&format!("simulate {TEN_BY_TEN} --seed 1 --lines 50 {flags}"));
    sandbox.write(
        "weights.json",
        r#"{"landing_height": -1, "eroded_cells": 1, "row_transitions": -1, "column_transitions": -1,
            "holes": -4, "wells": -1, "hole_depth": 0, "rows_with_holes": 0}"#,
    );
    assert_ne!(game("--player bcts"), game("--player dellacherie"));
    assert_eq!(game("--player bcts --weights weights.json"), game("--player dellacherie"));

    sandbox.write("typo.json", r#"{"hole": -4}"#);
    sandbox.refuses("simulate --game tetris --weights typo.json", "did you mean `holes`?");
    sandbox.write("cut.json", r#"{"holes": "#);
    sandbox.refuses("simulate --game tetris --weights cut.json", "cut.json: expected JSON");
}

#[test]
fn a_game_with_no_goal_stops_at_a_cap_and_says_so() {
    let run = Sandbox::new().exits(0, "simulate --game tetris --seed 1 --lines 0");
    assert_has(&run.stdout, "100,000 frames, stopped at the cap");
    assert_has(&run.stderr, "--max-frames");
}

#[test]
fn a_drawn_seed_is_printed_and_plays_the_same_game_again() {
    let sandbox = Sandbox::new();
    let line = sandbox.ok("simulate --game tetris --lines 2 -o drawn.xlsx");
    let seed = crate::support::between(&line, "seed ", ":")[0];
    sandbox.ok(&format!("simulate --game tetris --lines 2 --seed {seed} -o again.xlsx"));
    assert!(sandbox.bytes("drawn.xlsx") == sandbox.bytes("again.xlsx"));
}
