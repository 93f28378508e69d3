//! A verdict as text: its differences, a headline, and its remarks.

use std::fmt;

use super::passage::Passage;
use super::{frames, sheets, steps};
use crate::compare::verdict::{Checked, Subject, Verdict};
use crate::model::wording::{counted, grouped};

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for passage in self.passages() {
            match passage {
                Passage::Line(text, _) | Passage::Boards(text) => writeln!(f, "{text}")?,
                Passage::Rows(section) => {
                    section
                        .printed
                        .iter()
                        .try_for_each(|rows| writeln!(f, "\n{}", rows.to_text()))?;
                }
            }
        }
        f.write_str(&self.conclusion())?;
        self.remarks.iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}

impl Verdict {
    /// All that comes before its conclusion.
    pub(super) fn passages(&self) -> Vec<Passage<'_>> {
        let differences = &self.differences;
        match &self.subject {
            Subject::Frames(found) => frames::passages(differences, Some(found)),
            Subject::Match { .. } | Subject::File {} => frames::passages(differences, None),
            Subject::Sheets(found) => sheets::passages(found),
            Subject::Steps(judged) => steps::passages(differences, judged),
        }
    }

    /// The headline, with what was played and what it was checked against.
    pub(super) fn conclusion(&self) -> String {
        let typed = self.typed.as_ref().map(|typed| format!("; {}", typed.in_words));
        let checked = self.checked.map(|checked| format!(" ({checked})"));
        self.headline() + &typed.unwrap_or_default() + &checked.unwrap_or_default()
    }

    /// Its result or its first fault, for a table with a line for each file.
    pub(crate) fn in_brief(&self) -> String {
        let typed = self.typed.as_ref().map(|typed| &typed.in_words);
        if let Some(first) = self.differences().first() {
            let more = match self.difference_count() - 1 {
                0 => String::new(),
                more => format!(" (and {} more)", grouped(more)),
            };
            let result = typed.map(|words| format!("{words}; ")).unwrap_or_default();
            return format!("{result}{first}{more}");
        }
        match (&self.subject, typed) {
            (_, Some(words)) => words.clone(),
            (Subject::Steps(judged), _) => {
                let named = judged.named.as_ref().map(|rules| {
                    format!(" of {} {}; {}", judged.rules, judged.game, rules.in_words)
                });
                counted(self.compared(), "frame") + &named.unwrap_or_default()
            }
            _ => self.headline(),
        }
    }

    /// `412 frames match`, or `3 differences in 2 of 412 frames`.
    pub(crate) fn headline(&self) -> String {
        let (count, compared) = (self.difference_count(), self.compared());
        let unit = match &self.subject {
            Subject::Steps(judged) => {
                let (frames, rules) =
                    (counted(compared, "frame"), format!("{} {}", judged.rules, judged.game));
                return match count {
                    0 => format!("{frames} are legal in {rules}"),
                    _ => format!("{} in {frames} of {rules}", counted(count, "illegal step")),
                };
            }
            Subject::Frames(_) => "frame",
            Subject::Sheets(_) => "sheet",
            Subject::Match { .. } => "game",
            Subject::File {} => "file",
        };
        headline(count, self.differing(), compared, unit)
    }
}

/// Sums up `count` differences in some of the `compared` things of one `unit`.
pub(crate) fn headline(count: u64, differing: u64, compared: u64, unit: &str) -> String {
    let (all, differences) = (counted(compared, unit), counted(count, "difference"));
    match (count, differing) {
        (0, _) if compared == 1 => format!("{all} matches"),
        (0, _) => format!("{all} match"),
        (_, 0) => differences,
        _ => format!("{differences} in {} of {all}", grouped(differing)),
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Script => "checked against the script",
            Self::Rules => "checked against the rules",
            Self::Result => "checked against the recorded result",
            Self::Moves => "checked against the typed moves",
            Self::Copy => "checked only against the workbook's own copy of the frames",
        })
    }
}
