//! Summing up many failures by their causes, so that the odd ones out stand out.

use indexmap::IndexMap;

use super::entry::ReportEntry;
use crate::model::wording::{counted, grouped, listed};

/// The cases of a cause are named if they are this few.
const CASES_NAMED: usize = 5;
const TOPICS_NAMED: usize = 4;
/// Of too many causes, the commonest and the rarest are told.
const COMMONEST: usize = 4;
const RAREST: usize = 12;

/// The failures that have each topic, by their indexes.
pub(super) fn cases_by_topic(entries: &[ReportEntry]) -> IndexMap<&str, Vec<usize>> {
    let mut cases: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (index, entry) in entries.iter().enumerate() {
        for topic in &entry.topics {
            cases.entry(topic).or_default().push(index);
        }
    }
    cases
}

/// A line for each cause, from the commonest. There are none unless several cases fail.
pub(super) fn summary(entries: &[ReportEntry]) -> Vec<String> {
    let failures = entries.iter().filter(|entry| !entry.is_ok).count();
    if failures < 2 {
        return Vec::new();
    }
    // Topics that always come together are one cause.
    let mut causes: IndexMap<Vec<usize>, Vec<String>> = IndexMap::new();
    for (topic, cases) in cases_by_topic(entries) {
        causes.entry(cases).or_default().push(topic.into());
    }
    causes.sort_by(|one, _, other, _| other.len().cmp(&one.len()));
    let line = |(cases, mut topics): (Vec<usize>, Vec<String>)| {
        if topics.len() > TOPICS_NAMED + 1 {
            let more = topics.split_off(TOPICS_NAMED).len();
            topics.push(format!("{} more", grouped(more)));
        }
        let mut line = format!("{}: {}", counted(cases.len(), "case"), listed(&topics));
        if cases.len() <= CASES_NAMED && cases.len() < failures {
            let names: Vec<&str> = cases.iter().map(|&case| &*entries[case].name).collect();
            line += &format!(" ({})", names.join(", "));
        }
        line
    };
    let mut lines: Vec<String> = causes.into_iter().map(line).collect();
    if lines.len() > COMMONEST + RAREST + 1 {
        let between = COMMONEST..lines.len() - RAREST;
        lines.splice(between.clone(), [counted(between.len(), "more cause")]);
    }
    lines
}
