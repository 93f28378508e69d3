//! Standings as text.

use unicode_width::UnicodeWidthStr;

use super::standing::{Lead, Standing};
use crate::model::wording::{counted, grouped, padded};

pub(super) const LOWER_BOUND: &str = "A mean with capped games is a lower bound.";

/// `standings` must not be empty.
pub(super) fn headings(standings: &[Standing]) -> Vec<String> {
    let unit = standings[0].unit;
    let usual = [
        "player",
        "games",
        &format!("mean {unit}s"),
        "95% ±",
        "median",
        "least",
        "most",
        "capped",
        &format!("{unit}s/s"),
    ]
    .map(String::from);
    let has_points = standings.iter().any(|standing| standing.points.is_some());
    let of_points = has_points.then(|| ["mean score", "95% ±"].map(String::from));
    usual.into_iter().chain(of_points.into_iter().flatten()).collect()
}

/// A sentence for the best and for the worst game of each player, with its command if it has one.
pub(super) fn replays(standings: &[Standing]) -> impl Iterator<Item = (String, &str)> {
    standings.iter().flat_map(|standing| {
        [("best", &standing.best), ("worst", &standing.worst)].map(|(which, game)| {
            let (player, mut score) = (&standing.player, counted(game.score, standing.unit));
            score.extend(game.points.map(|points| format!(" and {}", counted(points, "point"))));
            match &game.command {
                Some(command) => (format!("The {which} game of {player}, {score}:"), &**command),
                None => {
                    (format!("The {which} game of {player}, {score}, has seed {}.", game.seed), "")
                }
            }
        })
    })
}

/// How each player but the first did against the first on the same seeds.
pub(super) fn comparisons(standings: &[Standing]) -> Vec<String> {
    let never_ended = |standing: &Standing| standing.capped == standing.statistics.games;
    let mut sentences = Vec::new();
    for standing in standings {
        let Some(versus) = &standing.versus_first else { continue };
        let sentence = |lead, unit| comparison(&standing.player, &versus.other_player, lead, unit);
        if !(never_ended(standing) && never_ended(&standings[0])) {
            sentences.extend(sentence(versus.score, standing.unit));
        }
        sentences.extend(versus.points.and_then(|lead| sentence(lead, "point")));
    }
    sentences
}

/// One game allows none.
fn comparison(player: &str, other: &str, lead: Lead, unit: &str) -> Option<String> {
    let (size, margin) = (lead.mean.abs(), lead.margin?);
    let direction = if lead.mean < 0.0 { "fewer" } else { "more" };
    let verdict = if size > margin { "unlikely to be chance" } else { "which may be chance" };
    let [size, margin] = [size, margin].map(|number| rounded(number, size.max(margin)));
    let lead = format!("{size} ± {margin} {direction} {unit}s");
    Some(format!("Seed for seed, {player} has {lead} than {other}, {verdict}."))
}

/// With two decimals if `scale` is small.
fn rounded(number: f64, scale: f64) -> String {
    let decimals = if scale < 100.0 { 2 } else { 0 };
    grouped(format!("{number:.decimals$}"))
}

pub(super) fn to_table(standings: &[Standing]) -> String {
    let rows: Vec<Vec<String>> =
        std::iter::once(headings(standings)).chain(standings.iter().map(cells)).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
    };
    let aligned = |(column, cell): (usize, &String)| match (column, width(column)) {
        (0, width) => padded(cell, width),
        (_, width) => format!("  {cell:>width$}"),
    };
    let mut lines: Vec<String> =
        rows.iter().map(|row| row.iter().enumerate().map(aligned).collect()).collect();
    if standings.iter().any(|standing| standing.capped > 0) {
        lines.push(LOWER_BOUND.into());
    }
    lines.extend(comparisons(standings));
    lines.push(String::new());
    lines.extend(
        replays(standings)
            .map(|(sentence, command)| format!("{sentence}\n  {command}").trim_end().to_owned()),
    );
    lines.join("\n")
}

fn cells(standing: &Standing) -> Vec<String> {
    let statistics = standing.statistics;
    let with_margin = |mean: f64, margin: Option<f64>| {
        [rounded(mean, mean), margin.map_or("-".into(), |margin| rounded(margin, mean))]
    };
    let [mean, margin] = with_margin(statistics.mean, statistics.margin);
    let mut cells = vec![
        standing.player.clone(),
        grouped(statistics.games),
        format!("{}{mean}", if standing.capped > 0 { "≥ " } else { "" }),
        margin,
        grouped(statistics.median),
        grouped(statistics.min),
        grouped(statistics.max),
        grouped(standing.capped),
        grouped(standing.per_second),
    ];
    cells.extend(standing.points.iter().flat_map(|points| with_margin(points.mean, points.margin)));
    cells
}
