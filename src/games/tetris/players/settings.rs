//! What a script may say to a player: other weights, and how wide a search.

use std::ops::RangeInclusive;

use cellreplay::{Result, Setup};

/// Scores are 32-bit, so larger weights are scaled down together, which keeps the order of moves.
const LARGEST_WEIGHT: f64 = 100.0;
const THOUSANDTHS: f64 = 1_000.0;

/// The `weights` of the features with these `names`, in whole thousandths, so that every machine
/// ranks moves alike. Those that `setup` gives, as in `holes=-4 wells=-1`, take their place.
pub(super) fn weights_in_thousandths<const N: usize>(
    names: &[&str; N],
    mut weights: [f64; N],
    setup: &Setup,
) -> Result<[i32; N]> {
    for setting in setup.all("weights") {
        for entry in setting.text()?.split() {
            let (name, value) = entry.text().split_once('=').unwrap_or((entry.text(), ""));
            let spelling = name.to_lowercase().replace('-', "_");
            let index = names.iter().position(|known| *known == spelling);
            let index = index.ok_or_else(|| entry.part(name).unknown("feature", names))?;
            let weight = value.parse::<f64>().ok().filter(|weight| weight.is_finite());
            weights[index] = weight
                .ok_or_else(|| entry.error(format!("expected a number, as in `{name}=-1.5`")))?;
        }
    }
    let largest = weights.iter().fold(LARGEST_WEIGHT, |most, weight| most.max(weight.abs()));
    let scale = THOUSANDTHS * (LARGEST_WEIGHT / largest);
    Ok(weights.map(|weight| (weight * scale).round() as i32))
}

/// How many choices the player called `name` follows up: `usual` for `best`, and N for `best:N`.
/// Other players have no search.
pub(super) fn search_width(
    name: &str,
    setup: &Setup,
    usual: usize,
    allowed: RangeInclusive<u64>,
) -> Result<Option<usize>> {
    match setup.text("player")? {
        Some(word) if name.starts_with("best:") => {
            let (_, width) = word.text().split_once(':').unwrap_or_default();
            Ok(Some(word.part(width.trim()).number(allowed)? as usize))
        }
        _ => Ok((name == "best").then_some(usual)),
    }
}
