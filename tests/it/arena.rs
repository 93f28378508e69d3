//! `arena`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Sandbox, assert_has};

const SHORT_GAMES: &str = "--game tetris --rules research --height 6";

fn without_speed(mut standings: Value) -> Value {
    for standing in standings.as_array_mut().unwrap() {
        assert!(standing["per_second"].take().as_f64() >= Some(0.0));
    }
    standings
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    let [one, many] = [1, 5].map(|threads| {
        let command =
            format!("arena {SHORT_GAMES} --player bcts dt10 --seeds 1..40 --threads {threads}");
        without_speed(sandbox.json(0, &command))
    });
    assert_eq!(one, many);
    assert!(one[0]["player"] == "bcts" && one[1]["player"] == "dt10" && one[1]["games"] == 40);
}

#[test]
fn the_figures_are_those_of_the_games_played_one_by_one() {
    let sandbox = Sandbox::new();
    let score = |seed| {
        let report = sandbox.json(0, &format!("simulate {SHORT_GAMES} --lines 0 --seed {seed}"));
        report["figures"]["score"].as_i64().unwrap()
    };
    let mut scores = [3, 4, 5, 6, 7].map(score);
    scores.sort_unstable();
    let standing = &sandbox.json(0, &format!("arena {SHORT_GAMES} --seeds 3..7"))[0];
    let expected = [
        scores[0] as f64,
        scores[2] as f64,
        scores[4] as f64,
        scores.iter().sum::<i64>() as f64 / 5.0,
    ];
    assert_eq!(["min", "median", "max", "mean"].map(|key| &standing[key]), expected);
}

#[test]
fn guideline_games_have_a_mean_score_beside_their_rows() {
    let sandbox = Sandbox::new();
    let game = "--game tetris --rules guideline --lines 12";
    let points = [3, 4].map(|seed| {
        let report = sandbox.json(0, &format!("simulate {game} --seed {seed}"));
        report["figures"]["score"].as_i64().unwrap()
    });
    let standing = &sandbox.json(0, &format!("arena {game} --seeds 3..4 -o arena.xlsx"))[0];
    let mean = (points[0] + points[1]) as f64 / 2.0;
    assert_eq!([0, 1].map(|game| &standing["results"][game]["points"]), points);
    assert!(standing["mean_points"] == mean && standing["points_margin"].is_number(), "{standing}");
    assert_has(&sandbox.ok("show arena.xlsx --cells"), &format!("Arena\tJ4\t-\t{mean}\n"));
    assert_has(&sandbox.ok(&format!("arena {game} --seeds 3..4")), "mean score");

    let without_points = sandbox.ok(&format!("arena {SHORT_GAMES} --seeds 3..4 --json"));
    assert!(!without_points.contains("points"), "{without_points}");
}

#[test]
fn players_that_reach_the_cap_are_compared_by_points_and_not_by_how_far_they_pass_it() {
    let sandbox = Sandbox::new();
    let arena = "arena --game tetris --rules guideline --player bcts best:4 --cap 15 --seeds 1..8";
    let standings = sandbox.json(0, arena);
    let [first, second] = [0, 1].map(|player| &standings[player]);
    assert!(second["mean"].as_f64() > first["mean"].as_f64(), "{standings}");
    assert_eq!(second["versus"]["mean_difference"], 0.0);
    let lead = second["mean_points"].as_f64().unwrap() - first["mean_points"].as_f64().unwrap();
    assert_eq!(second["versus"]["points"]["mean_difference"], lead);
    let points =
        || second["results"].as_array().unwrap().iter().map(|game| game["points"].as_i64());
    let extremes = ["best", "worst"].map(|game| Some(second[game]["points"].as_i64()));
    assert_eq!(extremes, [points().max(), points().min()]);

    let table = sandbox.ok(arena);
    assert_has(&table, "more points than bcts, unlikely to be chance.");
    assert!(!table.contains("rows than"), "{table}");
}

#[test]
fn a_slow_player_gets_a_warning_of_the_time_to_the_cap() {
    let sandbox = Sandbox::new();
    let mut arena = sandbox.command("arena --game tetris --rules guideline --player best");
    let mut arena = arena.stderr(Stdio::piped()).spawn().unwrap();
    let warning = BufReader::new(arena.stderr.take().unwrap()).lines().next();
    arena.kill().and_then(|()| arena.wait()).unwrap();
    assert_has(&warning.unwrap().unwrap(), "a lower --cap is quicker");
}

#[test]
fn the_commands_replay_the_best_and_the_worst_game() {
    let sandbox = Sandbox::new();
    for (game, figure, best) in [(SHORT_GAMES, "score", "max"), ("--game memory", "moves", "min")] {
        let standing = &sandbox.json(0, &format!("arena {game} --seeds 1..9"))[0];
        assert_eq!(standing["best"]["score"], standing[best]);
        for highlight in [&standing["best"], &standing["worst"]] {
            let command =
                highlight["command"].as_str().unwrap().strip_prefix("cellreplay ").unwrap();
            assert_eq!(sandbox.json(0, command)["figures"][figure], highlight["score"]);
        }
    }
}

#[test]
fn capped_games_are_counted_and_make_the_mean_a_lower_bound() {
    let sandbox = Sandbox::new();
    let command = "arena --game tetris --seeds 1..3 --cap 30";
    let standing = &sandbox.json(0, command)[0];
    assert!(standing["capped"] == 3 && standing["mean_is_lower_bound"] == true, "{standing}");
    let table = sandbox.ok(command);
    assert_has(&table, "≥ 30");
    assert_has(&table, "lower bound");
}

#[test]
fn the_workbook_has_the_table_and_a_chart() {
    let sandbox = Sandbox::new();
    let standings =
        sandbox.json(0, "arena --game memory --player perfect,random --seeds 1..4 -o arena.xlsx");
    let cells = sandbox.ok("show arena.xlsx --cells");
    assert_has(&cells, "Arena\tA5\t-\trandom\n");
    assert_has(&cells, &format!("Arena\tC4\t-\t{}\n", standings[0]["mean"].as_f64().unwrap()));
    assert_has(&sandbox.package("arena.xlsx").0["xl/charts/chart1.xml"], "Arena!$C$4:$C$5");
}

#[test]
fn wrong_arguments_are_refused_before_any_game() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--player bcts bset", "did you mean `best`?"),
        ("--seeds 9..1", "runs backward"),
        ("--seeds 1..", "limit of 10,000,000 seeds"),
        ("-o table.csv", "name an .xlsx file"),
        ("-o nowhere/table.xlsx", "does not exist"),
    ] {
        sandbox.refuses(&format!("arena --game tetris --cap 0 {flags}"), cause);
    }
}
