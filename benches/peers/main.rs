//! cellreplay beside its peers, as ratios in one run. `docs/benchmarks.md` has the method.
//!
//! `cargo bench -- write verify` runs some of the parts.

mod features;
mod guideline;
mod measure;
mod pages;
mod plain_loop;
mod playable;
mod players;
mod referee;
mod replays;
mod scalar;
mod tables;
mod workbooks;

use std::path::Path;

type Part = (&'static str, fn(&Path));

const PARTS: [Part; 16] = [
    ("write", workbooks::write),
    ("scale", workbooks::scale),
    ("verify", workbooks::verify),
    ("python", workbooks::read_into_python),
    ("referee", referee::referee),
    ("open", workbooks::open),
    ("playable", playable::play),
    ("diff", tables::diff),
    ("key", tables::key),
    ("pages", pages::pages),
    ("features", features::diff),
    ("replays", replays::verify),
    ("evaluator", players::evaluator),
    ("published", players::published),
    ("best", players::best),
    ("guideline", guideline::best),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    assert!(wanted.iter().all(|name| names.contains(&&**name)), "the parts are: {names:?}");
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run(tempfile::tempdir().expect("a temporary folder").path());
        }
    }
}
