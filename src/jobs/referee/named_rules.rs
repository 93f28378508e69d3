//! Which of a game's named rules some pictures fit, or where they first depart from the nearest.

use super::verdict::departure;
use crate::compare::verdict::NamedRules;
use crate::engine::referee::{Judge, Ruling};
use crate::model::error::{ErrorKind, Result};
use crate::model::recording::Recording;
use crate::model::wording::{frame_name, listed};

/// `rulings` has what the judge of each set of rules made of `recording`.
pub(super) fn compare(
    rulings: &[(Judge, Result<Ruling>)],
    recording: &Recording,
) -> Option<NamedRules> {
    let (mut fits, mut departures, mut unknown, mut refusal) =
        (Vec::new(), Vec::new(), Vec::new(), None);
    for (Judge { rules, .. }, ruling) in rulings {
        match ruling {
            Ok(ruling) if ruling.is_legal() => fits.push(*rules),
            Ok(ruling) if !ruling.illegal.is_empty() => {
                departures.extend(departure(rules, ruling, recording));
            }
            Err(error) if error.kind() == ErrorKind::Invalid => refusal = refusal.or(Some(error)),
            _ => unknown.push(*rules),
        }
    }
    let names =
        |rules: &[&str]| listed(&rules.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>());
    let nearest = departures.into_iter().rev().max_by_key(|departure| departure.frame);
    let departs = nearest.filter(|_| fits.is_empty() && unknown.is_empty());
    let in_words = match &departs {
        _ if !fits.is_empty() => format!("it also fits the {} rules", names(&fits)),
        _ if !unknown.is_empty() => {
            format!("the pictures don't tell whether it fits the {} rules", names(&unknown))
        }
        Some(step) => {
            let frame = frame_name(step.frame, step.sheet.as_deref());
            format!(
                "it first departs from the nearest rules, `{}`, in {frame}: {}",
                step.rules, step.message
            )
        }
        None => format!("it fits no named rules: {}", refusal?.message()),
    };
    Some(NamedRules { fits, departs, in_words })
}
