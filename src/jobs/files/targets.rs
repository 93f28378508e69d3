//! Checking, before any work, that a file can be written.

use std::path::Path;
use std::{fs, io};

use super::paths::{extension, folder_of, is_same_file, link_target};
use super::replacing::{Replaces, place_in_set};
use super::staging::{cannot_replace, cannot_write};
use crate::formats::workbook::names::first_volume_path;
use crate::model::error::{Error, ErrorKind, Result};

/// What Windows answers for a file that another program has open and does not share.
const SHARING_VIOLATION: i32 = 32;
const USED_BY_THE_JOB: &str = "this command also reads or writes that file; choose another name";

/// Refuses a path that can't be written, that holds a file which may not be replaced, or that is
/// among the job's `other_files` or the sets that they belong to.
pub(crate) fn check_target(path: &Path, replaces: Replaces, other_files: &[&Path]) -> Result<()> {
    check_replaceable(path, other_files)?;
    let target = link_target(path);
    let folder = folder_of(&target);
    if !folder.is_dir() {
        return Err(unwritable(path, &format!("the folder {} does not exist", folder.display())));
    }
    for other in other_files {
        let other = link_target(other);
        let may_belong =
            first_volume_path(&other).is_some_and(|(first, _)| is_same_file(&first, path));
        if may_belong && place_in_set(&other).is_some() {
            let cause = format!("{} is a volume of it, so {USED_BY_THE_JOB}", other.display());
            return Err(Error::in_file(path, cause));
        }
    }
    replaces.check(&target, 1)?;
    tempfile::tempfile_in(folder).map(drop).map_err(|cause| cannot_write(path, cause))
}

/// [`check_target`] for a file that can only be a workbook, and so must be named .xlsx.
pub(crate) fn check_workbook_target(
    path: &Path,
    replaces: Replaces,
    other_files: &[&Path],
) -> Result<()> {
    if extension(path) != "xlsx" {
        return Err(Error::in_file(path, "this is a workbook, so name an .xlsx file"));
    }
    check_target(path, replaces, other_files)
}

/// Refuses a file that is one of the `other_files`, or that is there and can't be replaced.
pub(super) fn check_replaceable(path: &Path, other_files: &[&Path]) -> Result<()> {
    if other_files.iter().any(|other| is_same_file(path, other)) {
        return Err(Error::in_file(path, USED_BY_THE_JOB));
    }
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(unwritable(path, "is a folder; name a file")),
        Ok(found) if !found.is_file() => Err(unwritable(path, "is not a regular file")),
        Ok(found) if found.permissions().readonly() => Err(unwritable(path, "is read-only")),
        Ok(_) if cfg!(windows) => match fs::File::options().write(true).open(path) {
            Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => {
                Err(cannot_replace(path, &cause))
            }
            _ => Ok(()),
        },
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::in_file(path, cause)),
        _ => Ok(()),
    }
}

fn unwritable(path: &Path, cause: &str) -> Error {
    Error::in_file(path, Error::of(ErrorKind::Io, cause))
}
