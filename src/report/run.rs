//! The report on a run of cases, as a page or as Markdown.

use std::collections::HashSet;

use askama::Template;
use indexmap::IndexMap;

use super::entry::ReportEntry;
use super::{causes, markdown};
use crate::model::limits::FAILURES_DRAWN;
use crate::model::wording::{escaped, grouped};

/// A report on any number of cases, as `-o report.html` and `-o report.md` write it.
///
/// ```
/// use cellreplay::{Report, ReportEntry};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let page = folder.path().join("report.html");
/// let verdict = cellreplay::diff("examples/reports/old.xlsx", "examples/reports/new.xlsx")?;
/// let mut report = Report::new("Monthly reports");
/// report.add(ReportEntry::new("sales", &verdict));
/// report.save([&page])?;
/// assert!(report.to_markdown().contains("Sales, row 5 is inserted"));
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    entries: Vec<ReportEntry>,
    /// The topics of the entries that have kept their detail, and how many those entries are.
    drawn_topics: HashSet<String>,
    drawn: usize,
    /// Lines that hold for all the cases.
    pub(crate) notes: Vec<String>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    title: &'a str,
    tally: String,
    notes: &'a [String],
    causes: Vec<String>,
    entries: Vec<&'a ReportEntry>,
}

impl Report {
    /// A report with no cases yet.
    pub fn new(title: &str) -> Self {
        Self {
            title: escaped(title),
            entries: Vec::new(),
            drawn_topics: HashSet::new(),
            drawn: 0,
            notes: Vec::new(),
        }
    }

    /// Adds a case. After 50 failures, only one with a new cause is drawn, and the others are listed.
    pub fn add(&mut self, mut entry: ReportEntry) {
        let is_new = entry.topics.iter().any(|topic| !self.drawn_topics.contains(topic));
        if self.drawn >= if is_new { 2 * FAILURES_DRAWN } else { FAILURES_DRAWN } {
            entry.detail = None;
        } else if entry.detail.is_some() {
            self.drawn += 1;
            self.drawn_topics.extend(entry.topics.iter().cloned());
        }
        self.entries.push(entry);
    }

    /// If several cases fail: a line for each cause, which names its cases if they are the odd ones out.
    pub fn causes(&self) -> Vec<String> {
        causes::summary(&self.entries)
    }

    /// A page that needs no network, with the failures drawn.
    pub fn to_html(&self) -> String {
        let (title, notes) = (&self.title, &self.notes);
        ReportPage {
            title,
            tally: self.tally(),
            notes,
            causes: self.causes(),
            entries: self.in_order(),
        }
        .to_string()
    }

    /// The short form, which fits in a comment on GitHub.
    pub fn to_markdown(&self) -> String {
        let lines = [self.notes.clone(), self.causes()].concat();
        markdown::write(&self.title, &self.tally(), &lines, &self.in_order())
    }

    /// `2 failed, 13 passed`.
    fn tally(&self) -> String {
        let mut counts: IndexMap<&str, usize> = IndexMap::new();
        for entry in self.in_order() {
            *counts.entry(&entry.status).or_default() += 1;
        }
        let counts: Vec<_> =
            counts.into_iter().map(|(word, count)| format!("{} {word}", grouped(count))).collect();
        if counts.is_empty() { "no cases".into() } else { counts.join(", ") }
    }

    /// Failures come first, and among them those with the rarest cause.
    fn in_order(&self) -> Vec<&ReportEntry> {
        let cases = causes::cases_by_topic(&self.entries);
        let mut entries: Vec<&ReportEntry> = self.entries.iter().collect();
        entries.sort_by_cached_key(|entry| {
            (entry.is_ok, entry.topics.iter().map(|topic| cases[&**topic].len()).min())
        });
        entries
    }
}
