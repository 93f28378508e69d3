//! `best` under the guideline rules, beside any bot that speaks the Tetris Bot Protocol.

use std::path::Path;

use serde::Deserialize;

use crate::measure::{judge, under_gnu_time};
use crate::players::MOVES_PER_ROW;

const HUNDRED_ROWS: &str = "--seeds 1..20 --cap 100 --threads 1";

#[derive(Deserialize)]
struct Standing {
    games: f64,
    mean: f64,
    capped: u64,
    mean_points: f64,
    points_margin: f64,
}

/// How `player` did, and its milliseconds of processor time a piece, by GNU time. They include
/// those of cellreplay and of all a bot's threads.
fn arena(folder: &Path, player: &[&str], flags: &str) -> (Standing, f64) {
    let command = format!("arena --game tetris --rules guideline --json {flags}");
    let arguments = command.split(' ').chain(player.iter().copied());
    let (json, seconds) = under_gnu_time(folder, "%U %S", arguments);
    let [standing]: [Standing; 1] = serde_json::from_str(&json).expect("a standing");
    let Standing { games, mean, capped, mean_points, points_margin } = standing;
    let time = 1e3 * seconds.iter().sum::<f64>() / (games * mean * MOVES_PER_ROW);
    println!(
        "{}: {mean_points:.0} ± {points_margin:.0} points, {time:.2} ms a piece, \
         {capped} of {games} games lasted",
        player.join(" ")
    );
    (standing, time)
}

pub(crate) fn best(folder: &Path) {
    let (long, _) = arena(folder, &["--player", "best"], "--seeds 1..10 --cap 2000");
    judge("games that lasted 2,000 rows", long.capped as f64, "10", long.capped == 10);

    for player in ["bcts", "best:10", "best:1000"] {
        arena(folder, &["--player", player], HUNDRED_ROWS);
    }
    let (ours, our_time) = arena(folder, &["--player", "best"], HUNDRED_ROWS);
    let Ok(command) = std::env::var("TBP_BOT") else {
        return println!("There is no rival, as TBP_BOT does not give a bot's command.");
    };
    let (theirs, their_time) = arena(folder, &["--tbp", &command, "--think", "0.02"], HUNDRED_ROWS);
    let (points, time) = (ours.mean_points / theirs.mean_points, our_time / their_time);
    judge("times the rival's points", points, "1.1 or more", points >= 1.1);
    judge("times the rival's processor time", time, "0.5 or less", time <= 0.5);
}
