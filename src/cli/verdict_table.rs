//! What `verify` prints for a class: a line for each file, and the totals.

use std::path::PathBuf;

use cellreplay::{Checked, ErrorKind, Result, Verdict};
use indexmap::{IndexMap, IndexSet};

use super::console::{BAD, GOOD, styled};
use super::flags::in_flags;

use crate::model::wording::{counted, escaped, listed, padded};

#[derive(Default)]
pub(super) struct Table {
    name_width: usize,
    passed: usize,
    failed: usize,
    unjudged: usize,
    checks: IndexSet<Checked>,
    /// What was not checked, each in so many files.
    unchecked: IndexMap<String, usize>,
    /// The files that were played in, by the script that they go on from.
    starts: IndexMap<String, Vec<String>>,
}

impl Table {
    pub(super) fn new(files: &[PathBuf]) -> Self {
        let widths = files.iter().map(|path| path.to_string_lossy().chars().count());
        Self { name_width: widths.max().unwrap_or(0), ..Self::default() }
    }

    /// Counts a file, and gives its name, its verdict, and its result or its first fault.
    pub(super) fn line(&mut self, name: &str, outcome: &Result<Verdict>) -> String {
        let text = match outcome {
            Ok(verdict) => {
                self.count(name, verdict);
                let word =
                    if verdict.passed() { styled(GOOD, "ok    ") } else { styled(BAD, "FAILED") };
                format!("{word}  {}", verdict.in_brief())
            }
            Err(error) => {
                self.unjudged += 1;
                let text = in_flags(error);
                let cause = text.lines().next().unwrap_or_default();
                let cause = cause.strip_prefix(&format!("{name}: ")).unwrap_or(cause);
                let word = if error.kind() == ErrorKind::Undecided { "UNSURE" } else { "ERROR " };
                format!("{}  {cause}", styled(BAD, word))
            }
        };
        format!("{}  {text}", padded(name, self.name_width))
    }

    fn count(&mut self, name: &str, verdict: &Verdict) {
        *if verdict.passed() { &mut self.passed } else { &mut self.failed } += 1;
        self.checks.extend(verdict.checked());
        for aspect in verdict.unchecked() {
            *self.unchecked.entry(aspect.clone()).or_default() += 1;
        }
        if let Some(typed) = &verdict.typed {
            self.starts.entry(typed.start.clone()).or_default().push(escaped(name));
        }
    }

    pub(super) fn foot(&self) -> String {
        let advice = if self.failed > 0 {
            "\nVerify a file by itself, or give `-o report.html`, to see its boards."
        } else {
            ""
        };
        self.totals() + advice
    }

    /// The counts, what was checked, and what was not.
    pub(super) fn totals(&self) -> String {
        let Self { passed, failed, unjudged, .. } = *self;
        let mut text = if self.checks.iter().all(|&check| check == Checked::Rules) {
            format!("{passed} legal, {failed} illegal")
        } else {
            format!("{passed} ok, {failed} failed")
        };
        if unjudged > 0 {
            text += &format!(", {unjudged} not judged");
        }
        if !self.checks.is_empty() {
            let checks: Vec<String> = self.checks.iter().map(ToString::to_string).collect();
            text += &format!(" ({})", checks.join(", or "));
        }
        let aspect = |(aspect, &files): (&String, &usize)| {
            if files == passed + failed {
                aspect.clone()
            } else {
                format!("{aspect} (in {})", counted(files, "file"))
            }
        };
        if !self.unchecked.is_empty() {
            let aspects: Vec<String> = self.unchecked.iter().map(aspect).collect();
            text += &format!("\nNot checked: {}.", aspects.join("; "));
        }
        // Anyone can make a workbook with easier pieces, so the odd ones out are named.
        let mut groups: Vec<&Vec<String>> = self.starts.values().collect();
        groups.sort_by_key(|files| std::cmp::Reverse(files.len()));
        if let [most, others @ ..] = &groups[..]
            && !others.is_empty()
        {
            let others: Vec<String> =
                others.iter().flat_map(|files| files.iter().cloned()).collect();
            text +=
                &format!("\nNot played from the same start as {}: {}.", most[0], listed(&others));
        }
        text
    }
}
