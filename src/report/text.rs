//! A verdict as text: its differences, a headline, and its remarks.

use std::fmt;

use super::{frames, sheets, steps};
use crate::compare::verdict::{Checked, Subject, Verdict};
use crate::model::wording::{counted, grouped};

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let differences = &self.differences;
        match &self.subject {
            Subject::Frames(found) => frames::write(differences, Some(found), f)?,
            Subject::Match { .. } | Subject::File {} => frames::write(differences, None, f)?,
            Subject::Sheets(found) => sheets::write(found, f)?,
            Subject::Steps(judged) => steps::write(differences, judged, f)?,
        }
        f.write_str(&self.headline())?;
        if let Some(typed) = &self.typed {
            write!(f, "; {}", typed.in_words)?;
        }
        if let Some(checked) = self.checked {
            write!(f, " ({checked})")?;
        }
        self.remarks.iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}

impl Verdict {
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
