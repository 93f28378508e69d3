//! Settings as flags of the command, for the workbooks and tables that say how to play a game again.

use crate::engine::about::About;
use crate::model::recording::OutputOptions;
use crate::model::wording::as_flags;
use crate::script::Setup;

/// The settings that have a flag of their own, in the order that a command gives them.
const OWN_FLAGS: [&str; 5] = ["player", "height", "lines", "fall", "max-frames"];
const LEADING: [&str; 4] = ["game", "rules", "seed", "format"];

/// The flags for all of `setup` but the output's options, unless a setting repeats or has rows.
pub(super) fn simulate_flags(about: &About, setup: &Setup) -> Option<String> {
    let value = |name: &str| Some(setup.text(name).ok()??.text());
    let seed = setup.number("seed", 0..=u64::MAX).ok()?.unwrap_or(0);
    let mut flags = Vec::new();
    for name in OWN_FLAGS.into_iter().filter(|name| setup.has(name)) {
        match name {
            "fall" => flags.extend(setup.switch(name).ok()?.then(|| (name, "yes".into()))),
            _ => flags.push((name, value(name)?.to_lowercase())),
        }
    }
    let covered = [&LEADING[..], &OWN_FLAGS, &OutputOptions::SETTINGS].concat();
    for setting in setup.settings.iter().filter(|setting| !covered.contains(&&*setting.name)) {
        flags.push(("set", format!("{}={}", setting.name, value(&setting.name)?)));
    }
    Some(format!("--game {} --rules {} --seed {seed}{}", about.name, about.rules, as_flags(flags)))
}
