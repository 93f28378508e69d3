//! `diff` of two folders: their workbooks are paired by their paths within them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cellreplay::{Report, ReportEntry};

use super::flags::in_flags;
use super::reports::by_cause;
use crate::compare::verdict::{Subject, Verdict};
use crate::jobs::diff::{Diff, bytes_of, compare_bytes, open_both, title_of};
use crate::jobs::files::{files_below, is_same_file, name_within, place_in_set};
use crate::jobs::open::{is_comparable, is_only_bytes};
use crate::jobs::reader::Reader;
use crate::model::difference::{Difference, DifferenceKind};
use crate::model::differences::Differences;
use crate::model::error::{Error, Result};
use crate::model::wording::{escaped, grouped};
use crate::report::text::headline;
use crate::report::workbook::{self, is_drawing};

pub(super) struct FolderVerdict {
    /// Each file's path within the folders, with its verdict or the reason why it has none.
    pub files: Vec<(String, Result<Verdict>)>,
    /// For the outputs, and for the summary by cause.
    report: Report,
}

/// A file that only one side has is one difference, and one that can't be read doesn't stop the others.
pub(super) fn compare_folders(
    diff: &Diff,
    reader: &Reader<'_>,
    folders: [&Path; 2],
) -> Result<FolderVerdict> {
    let mut paths: BTreeMap<String, [Option<PathBuf>; 2]> = BTreeMap::new();
    for (side, folder) in folders.into_iter().enumerate() {
        if folder.is_file() {
            return Err(Error::in_file(
                folder,
                "this is a file; compare two files, or two folders",
            ));
        }
        for path in files_below(folder)? {
            // A later volume of a long game is compared along with the first.
            if is_comparable(&path, reader.games) && place_in_set(&path).is_none() {
                let name = name_within(folder, &path);
                paths.entry(name).or_default()[side] = Some(path);
            }
        }
    }
    // The output of an earlier run may lie in one of the folders.
    let is_output = |path: &PathBuf| diff.outputs.iter().any(|output| is_same_file(path, output));
    paths.retain(|_, sides| match sides {
        [Some(path), None] | [None, Some(path)] => !(is_output(path) && is_drawing(path)),
        _ => true,
    });
    if paths.is_empty() {
        let [old, new] = folders.map(Path::display);
        return Err(Error::invalid(format!("found no workbooks in {old} or {new}")));
    }
    diff.check(&paths.values().flatten().flatten().map(PathBuf::as_path).collect::<Vec<_>>())?;

    let files = paths.into_iter().map(|(name, sides)| match sides {
        [Some(old), Some(new)] => (name, compare_files(diff, reader, &old, &new)),
        [Some(_), None] => (name, Ok(on_one_side(DifferenceKind::Deleted, "old"))),
        [None, _] => (name, Ok(on_one_side(DifferenceKind::Inserted, "new"))),
    });
    let verdict = FolderVerdict::new(&title_of(folders), files.collect());
    let workbook = || workbook::write_of_folders(folders, &verdict.headline(), &verdict.files);
    diff.write_outputs(workbook, || verdict.report.clone())?;
    Ok(verdict)
}

/// A file that can't be compared passes only if its bytes are equal.
fn compare_files(diff: &Diff, reader: &Reader<'_>, old: &Path, new: &Path) -> Result<Verdict> {
    let by_bytes = || Ok(compare_bytes(&bytes_of(&old.into())?, &bytes_of(&new.into())?));
    if is_only_bytes(new) {
        return by_bytes();
    }
    let files = open_both(reader, &old.into(), &new.into());
    files.and_then(|files| diff.verdict_on(reader, files, diff.is_drawn())).or_else(|error| {
        // An error may also be about a later volume.
        let is_own = error.place().file.as_deref().is_some_and(|file| file == old || file == new);
        by_bytes().ok().filter(|verdict| is_own && verdict.passed()).ok_or(error)
    })
}

fn on_one_side(kind: DifferenceKind, side: &str) -> Verdict {
    let mut differences = Differences::default();
    let difference = Difference::new(kind, format!("Only the {side} folder has this file"));
    differences.add(difference.about(format!("only in the {side} folder")));
    Verdict::new(differences, Subject::File {})
}

impl FolderVerdict {
    fn new(title: &str, files: Vec<(String, Result<Verdict>)>) -> Self {
        let mut report = Report::new(title);
        for (name, outcome) in &files {
            report.add(match outcome {
                Ok(verdict) => ReportEntry::new(name, verdict),
                Err(error) => ReportEntry::broken(name, &in_flags(error)),
            });
        }
        Self { files, report }
    }

    pub(super) fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.files.iter().filter_map(|(_, outcome)| outcome.as_ref().ok())
    }

    pub(super) fn difference_count(&self) -> u64 {
        self.verdicts().map(Verdict::difference_count).sum()
    }

    /// `3 files match`, or `5 differences in 2 of 3 files`.
    fn headline(&self) -> String {
        let compared = self.verdicts().count();
        let differing = self.verdicts().filter(|verdict| !verdict.passed()).count();
        let headline = headline(self.difference_count(), differing as u64, compared as u64, "file");
        match self.files.len() - compared {
            0 => headline,
            unread => format!("{headline}, and {} could not be compared", grouped(unread)),
        }
    }

    /// The text on the files that differ.
    pub(super) fn to_text(&self) -> String {
        let report = |(name, outcome): &(String, Result<Verdict>)| match outcome {
            Ok(verdict) if verdict.passed() && verdict.remarks().is_empty() => String::new(),
            Ok(verdict) => format!("== {}\n{verdict}\n\n", escaped(name)),
            Err(_) => format!("== {}\nIt could not be compared\n\n", escaped(name)),
        };
        self.files.iter().map(report).chain([by_cause(&self.report), self.headline()]).collect()
    }
}
