//! Measuring players.

use cellreplay::{Arena, Error, ErrorKind, Games, Question, Script, Simulation};

use crate::assert_has;
use crate::lamp::{ENDLESS_FOLLOW_UPS, SOUND, lamp};

#[test]
fn a_game_that_neither_ends_nor_scores_is_capped() {
    let script = Script::new("lamp").set("player", "random");
    for games in [lamp::<SOUND>(), lamp::<ENDLESS_FOLLOW_UPS>()] {
        let mut arena = Arena::new(1..=2).unwrap().cap(i64::MAX);
        let standing = arena.enter("random", || Simulation::new(&games, &script)).unwrap();
        assert!(standing.results().iter().all(|game| game.is_capped && game.frames == 100_001));
    }
}

#[test]
fn each_seeds_result_is_that_of_its_game_and_the_comparison_pairs_them() {
    let games = Games::built_in();
    let script = |player| Script::new("memory").set("player", player);
    let moves = |player, seed| {
        let game = Simulation::new(&games, &script(player).set("seed", seed)).run().unwrap();
        game.layout().figure_value(game.end(), "moves").unwrap()
    };
    let mut arena = Arena::new(4..=6).unwrap();
    for player in ["perfect", "forgetful"] {
        let standing = arena.enter(player, || Simulation::new(&games, &script(player))).unwrap();
        let results: Vec<_> =
            standing.results().iter().map(|game| (game.seed, game.score)).collect();
        assert_eq!(results, [4, 5, 6].map(|seed| (seed, moves(player, seed))));
    }

    let differences =
        [4, 5, 6].map(|seed| (moves("forgetful", seed) - moves("perfect", seed)) as f64);
    let mean = differences.iter().sum::<f64>() / 3.0;
    let variance =
        differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>() / 2.0;
    let versus = &serde_json::json!(arena.standings())[1]["versus"];
    assert!((versus["mean_difference"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!((versus["margin"].as_f64().unwrap() - 4.303 * (variance / 3.0).sqrt()).abs() < 1e-9);
    assert_has(&arena.to_string(), "more moves than perfect");
}

#[test]
fn a_players_failure_has_its_seed_and_frame() {
    let (games, script) = (Games::built_in(), Script::new("memory"));
    let quitter = |_: &Question<'_>| Err(Error::new("no idea"));
    let mut arena = Arena::new(9..=9).unwrap();
    let entered = arena
        .enter("quitter", || Simulation::new(&games, &script).external_player("quitter", quitter));
    let error = entered.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Player);
    assert_eq!(error.to_string(), "seed 9, frame 0: no idea");
}
