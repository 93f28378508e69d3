//! Writing the report on a check, in the forms that its files' extensions ask for.

use std::path::Path;

use super::files::{PendingFiles, Replaces, Staged, check_target, extension};
use crate::model::error::{Error, Result};
use crate::report::run::Report;

/// The extensions of a [`Report`].
pub(crate) const REPORT_FILES: &[&str] = &["html", "md"];

impl Report {
    /// Writes the page to each .html file and the Markdown to each .md file, or on an error nothing.
    ///
    /// # Errors
    /// If a file has another extension, can't be written, or is there and is not cellreplay's own.
    pub fn save(&self, files: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        let files: Vec<_> = files.into_iter().collect();
        check_targets(&files, REPORT_FILES, Replaces::NobodysWork, &[])?;
        let staged = files.iter().map(|file| self.stage(file.as_ref()));
        PendingFiles::commit_all(staged.collect::<Result<_>>()?, Replaces::NobodysWork)
    }

    pub(super) fn stage(&self, file: &Path) -> Result<PendingFiles> {
        let text = if extension(file) == "md" { self.to_markdown() } else { self.to_html() };
        Staged::of_bytes(file, text.as_bytes()).map(PendingFiles::from)
    }
}

/// Refuses any of the `files` that has none of the `extensions`, can't be written, is named twice,
/// or is among the job's `other_files`.
pub(crate) fn check_targets(
    files: &[impl AsRef<Path>],
    extensions: &[&str],
    replaces: Replaces,
    other_files: &[&Path],
) -> Result<()> {
    let mut taken = other_files.to_vec();
    for file in files.iter().map(AsRef::as_ref) {
        if !extensions.contains(&&*extension(file)) {
            let cause = format!(
                "the extension chooses the format, and must be one of: .{}",
                extensions.join(", .")
            );
            return Err(Error::in_file(file, cause));
        }
        check_target(file, replaces, &taken)?;
        taken.push(file);
    }
    Ok(())
}
