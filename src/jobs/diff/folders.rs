//! Comparing the workbooks of two folders, by their paths within them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Diff, report};
use crate::compare::verdict::Verdict;
use crate::jobs::files::{extension, files_below, is_same_file, name_within, place_in_set};
use crate::jobs::input::{FRAME_FILES, Input, OTHER_SPREADSHEET_FILES, WORKBOOK_FILES};
use crate::model::difference::{Difference, DifferenceKind, OLD_NEW};
use crate::model::error::{Error, Result};
use crate::model::wording::{counted, escaped, grouped};

/// What [`Diff::compare_folders`] found. It displays as a report on the files that differ.
#[derive(Clone, Debug)]
#[must_use = "a verdict may be a failure"]
pub struct FolderVerdict {
    files: Vec<(String, Result<Verdict>)>,
}

impl Diff {
    /// Compares each workbook or file of frames in or below the folder `old` with the one at the
    /// same path in `new`. A file that only one side has is one difference. A spreadsheet
    /// file that can't be read, such as an .xls, must have equal bytes. Hidden files are left out.
    ///
    /// ```
    /// let verdict = cellreplay::Diff::new().compare_folders("examples/reports", "examples/reports")?;
    /// for (name, outcome) in verdict.files() {
    ///     assert!(outcome?.passed(), "{name} differs");
    /// }
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a folder can't be listed, or neither has a workbook. A file that can't be read doesn't
    /// stop the others: its error is among the [`FolderVerdict::files`].
    pub fn compare_folders(
        &self,
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
    ) -> Result<FolderVerdict> {
        let folders = [old.as_ref(), new.as_ref()];
        let mut paths: BTreeMap<String, [Option<PathBuf>; 2]> = BTreeMap::new();
        for (side, folder) in folders.into_iter().enumerate() {
            for (name, path) in workbooks_in(folder)? {
                paths.entry(name).or_default()[side] = Some(path);
            }
        }
        // The output of an earlier run may lie in one of the folders.
        let is_output =
            |path: &PathBuf| self.output.iter().any(|output| is_same_file(path, output));
        paths.retain(|_, sides| match sides {
            [Some(path), None] | [None, Some(path)] => {
                !(is_output(path) && report::is_drawing(path))
            }
            _ => true,
        });
        if paths.is_empty() {
            let [old, new] = folders.map(Path::display);
            return Err(Error::invalid(format!("found no workbooks in {old} or {new}")));
        }
        self.check(&paths.values().flatten().flatten().map(PathBuf::as_path).collect::<Vec<_>>())?;

        let files = paths.into_iter().map(|(name, sides)| match sides {
            [Some(old), Some(new)] => (name, self.verdict_on_files(old, new)),
            [old, _] => (name, Ok(on_one_side(old.is_some()))),
        });
        let verdict = FolderVerdict { files: files.collect() };
        self.write_output(|| report::write_of_folders(folders, &verdict))?;
        Ok(verdict)
    }

    /// A file that can't be compared passes only if its bytes are equal.
    fn verdict_on_files(&self, old: PathBuf, new: PathBuf) -> Result<Verdict> {
        let is_readable = !OTHER_SPREADSHEET_FILES.contains(&&*extension(&new));
        let inputs = [old.into(), new.into()];
        if !is_readable {
            return compare_bytes(&inputs);
        }
        self.verdict_on(&inputs, self.output.is_some()).or_else(|error| {
            // An error may also be about a later volume.
            let is_own = inputs.iter().any(|input| input.path() == error.place().file.as_deref());
            compare_bytes(&inputs).ok().filter(|verdict| is_own && verdict.passed()).ok_or(error)
        })
    }
}

/// The verdict on two files whose cells can't be read.
pub(crate) fn compare_bytes([old, new]: &[Input; 2]) -> Result<Verdict> {
    let mut verdict = Verdict::new(OLD_NEW, "file");
    verdict.compared = 1;
    if old.content()? == new.content()? {
        verdict.remarks.push("Its cells can't be compared, but its bytes are equal".into());
    } else {
        let message =
            "Its bytes differ, and its cells can't be compared; save it as .xlsx to see where";
        verdict.add(|| Difference::new(DifferenceKind::Bytes, message));
    }
    Ok(verdict)
}

/// Each workbook's path within `folder`, with `/` on every system, and its whole path.
fn workbooks_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    if folder.is_file() {
        return Err(Error::in_file(folder, "this is a file; compare two files, or two folders"));
    }
    let kinds = [WORKBOOK_FILES, OTHER_SPREADSHEET_FILES, FRAME_FILES].concat();
    // A later volume of a long game is compared along with the first.
    let is_wanted =
        |path: &PathBuf| kinds.contains(&extension(path).as_str()) && place_in_set(path).is_none();
    let workbooks = files_below(folder)?.into_iter().filter(is_wanted);
    Ok(workbooks.map(|path| (name_within(folder, &path), path)).collect())
}

fn on_one_side(is_old: bool) -> Verdict {
    let mut verdict = Verdict::new(OLD_NEW, "sheet");
    let (kind, side) =
        if is_old { (DifferenceKind::Deleted, "old") } else { (DifferenceKind::Inserted, "new") };
    verdict.add(|| Difference::new(kind, format!("Only the {side} folder has this file")));
    verdict
}

impl FolderVerdict {
    /// Whether every file could be read, and none differs.
    pub fn passed(&self) -> bool {
        self.files().all(|(_, outcome)| outcome.is_ok_and(Verdict::passed))
    }

    /// Each file's path within the folders, with its verdict or the reason why it has none.
    pub fn files(&self) -> impl Iterator<Item = (&str, Result<&Verdict>)> {
        self.files.iter().map(|(name, outcome)| (&**name, outcome.as_ref().map_err(Error::clone)))
    }

    /// How many differences all the files have.
    pub fn difference_count(&self) -> u64 {
        self.verdicts().map(Verdict::difference_count).sum()
    }

    /// The verdict as `cellreplay diff --json` prints it.
    pub fn to_json(&self) -> serde_json::Value {
        let workbooks = self.files().map(|(name, outcome)| {
            let failure = |error: Error| json!({"ok": false, "error": error.to_string()});
            let mut report = outcome.map_or_else(failure, Verdict::to_json);
            report["file"] = name.into();
            report
        });
        json!({
            "ok": self.passed(),
            "difference_count": self.difference_count(),
            "workbooks": workbooks.collect::<Vec<_>>(),
        })
    }

    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.files.iter().filter_map(|(_, outcome)| outcome.as_ref().ok())
    }

    /// `3 files match`, or `5 differences in 2 of 3 files`.
    pub(super) fn headline(&self) -> String {
        let compared = self.verdicts().count();
        let files = counted(compared, "file");
        let headline = match self.verdicts().filter(|verdict| !verdict.passed()).count() {
            0 if compared == 1 => format!("{files} matches"),
            0 => format!("{files} match"),
            differing => {
                let differences = counted(self.difference_count(), "difference");
                format!("{differences} in {} of {files}", grouped(differing))
            }
        };
        match self.files.len() - compared {
            0 => headline,
            unread => format!("{headline}, and {} could not be compared", grouped(unread)),
        }
    }
}

impl fmt::Display for FolderVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, outcome) in self.files() {
            match outcome {
                Ok(verdict) if verdict.passed() && verdict.remarks().is_empty() => {}
                Ok(verdict) => writeln!(f, "== {}\n{verdict}\n", escaped(name))?,
                Err(_) => writeln!(f, "== {}\nIt could not be compared\n", escaped(name))?,
            }
        }
        f.write_str(&self.headline())
    }
}
