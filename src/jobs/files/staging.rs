//! Files that are written out of sight, and then put in place all together or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::paths::{folder_of, link_target, resolved};
use super::replacing::Replaces;
use super::work_folder::{Turn, WorkFolder};
use crate::model::error::{Error, ErrorKind, Result};

/// On Windows, a virus scanner or an indexer may hold a file for a moment.
const RENAME_RETRIES: u32 = if cfg!(windows) { 5 } else { 0 };

/// A file that is written, and not yet in its place. Dropping it removes it.
#[derive(Debug)]
pub(crate) struct Staged {
    work: Arc<WorkFolder>,
    /// The file that `path` leads to, so that a symbolic link stays one.
    target: PathBuf,
    /// As the user named it.
    pub path: PathBuf,
    pub bytes: u64,
}

/// Stages files that share a folder.
pub(super) struct Stager(Arc<WorkFolder>);

impl Stager {
    pub(super) fn beside(path: &Path) -> Result<Self> {
        let work = WorkFolder::create_in(folder_of(&resolved(path)));
        work.map(|work| Self(work.into())).map_err(|cause| cannot_write(path, cause))
    }

    pub(super) fn folder(&self) -> &Path {
        self.0.parent()
    }

    pub(super) fn write(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged> {
        let target = resolved(path);
        let is_here = folder_of(&target) == self.folder();
        let work = if is_here { Arc::clone(&self.0) } else { Self::beside(path)?.0 };
        let write = || {
            let file = work.create_file_for(&target)?;
            let old = fs::metadata(&target);
            if let Ok(old) = &old {
                // Some file systems, such as FAT, have no permissions to set.
                let _ = file.set_permissions(old.permissions());
            }
            let mut out = BufWriter::new(&file);
            fill(&mut out).and_then(|()| out.flush())?;
            if old.is_ok() {
                // Else a power cut could leave neither the old content nor the new.
                sync(&file)?;
            }
            Ok(file.metadata()?.len())
        };
        let bytes = write().map_err(|cause| cannot_write(path, cause))?;
        Ok(Staged { work, target, path: path.into(), bytes })
    }
}

/// Waits until `file` is on the disk. Some file systems can't do that, each with an error of its own.
fn sync(file: &fs::File) -> io::Result<()> {
    use io::ErrorKind::{QuotaExceeded, StorageFull};
    match file.sync_data() {
        Err(cause) if matches!(cause.kind(), StorageFull | QuotaExceeded) => Err(cause),
        _ => Ok(()),
    }
}

impl Staged {
    pub(crate) fn write(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        Stager::beside(path)?.write(path, fill)
    }

    pub(crate) fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::write(path, |out| out.write_all(bytes))
    }

    /// The folder that the file is to go in.
    pub(super) fn folder(&self) -> &Path {
        self.work.parent()
    }
}

pub(super) fn cannot_write(path: &Path, cause: io::Error) -> Error {
    // An error of ours that came through a writer stays as it is.
    let error = cause
        .downcast()
        .unwrap_or_else(|cause| Error::of(ErrorKind::Io, format!("cannot write: {cause}")));
    Error::in_file(path, error)
}

pub(super) fn cannot_replace(path: &Path, cause: &io::Error) -> Error {
    let message = format!(
        "cannot replace it: {cause}; if it is open in another program, close it and try again"
    );
    Error::in_file(path, Error::of(ErrorKind::Io, message))
}

/// Writes one file, whole or not at all.
pub(crate) fn write_file(path: &Path, replaces: Replaces, bytes: &[u8]) -> Result<()> {
    let file = Staged::of_bytes(path, bytes)?;
    let turn = Turn::wait_for([file.folder()]);
    replaces.check(&link_target(path), 1)?;
    replace(&turn, &[&file], &[])
}

/// Puts `files` in place and removes the `obsolete` ones, each of which is given with a staged
/// file of its folder. If that fails, all is as it was.
///
/// The old files are all set aside before any new one is placed, so the two are never seen mixed.
/// The first of the `files` goes first and comes back last.
pub(super) fn replace(_: &Turn, files: &[&Staged], obsolete: &[(&Staged, PathBuf)]) -> Result<()> {
    if let ([Staged { work, target, path, .. }], []) = (files, obsolete) {
        return rename(&work.new_file(target), target)
            .map_err(|cause| cannot_replace(path, &cause));
    }
    let mut done = Vec::new();
    let outcome = take_steps(files, obsolete, &mut done);
    if outcome.is_err() {
        // If this fails too, each work folder still holds what it takes to make its set whole.
        let _ = done.iter().rev().try_for_each(Step::undo);
    }
    outcome
}

enum Step<'a> {
    Renamed { from: PathBuf, to: PathBuf },
    BeganPlacing(&'a WorkFolder),
}

impl Step<'_> {
    fn undo(&self) -> io::Result<()> {
        match self {
            Self::Renamed { from, to } => rename(to, from),
            Self::BeganPlacing(work) => work.cancel_placing(),
        }
    }
}

fn take_steps<'a>(
    files: &[&'a Staged],
    obsolete: &[(&'a Staged, PathBuf)],
    done: &mut Vec<Step<'a>>,
) -> Result<()> {
    let renamed =
        |from: PathBuf, to: PathBuf| rename(&from, &to).map(|()| Step::Renamed { from, to });
    let replaced = files.iter().map(|file| (&file.work, &file.target, &file.path));
    let removed = obsolete.iter().map(|(neighbor, path)| (&neighbor.work, path, path));
    for (work, target, name) in replaced.chain(removed) {
        let step = match fs::symlink_metadata(target) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => continue,
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ => renamed(target.clone(), work.old_file(target)),
        };
        done.push(step.map_err(|cause| cannot_replace(name, &cause))?);
    }
    for Staged { work, path, .. } in files {
        if work.begin_placing().map_err(|cause| cannot_write(path, cause))? {
            done.push(Step::BeganPlacing(work));
        }
    }
    for Staged { work, target, path, .. } in files.iter().rev() {
        let step = renamed(work.new_file(target), target.clone());
        done.push(step.map_err(|cause| cannot_write(path, cause))?);
    }
    Ok(())
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut outcome = fs::rename(from, to);
    for wait in (0..RENAME_RETRIES).map(|retry| Duration::from_millis(10 << retry)) {
        if outcome.is_err() {
            std::thread::sleep(wait);
            outcome = fs::rename(from, to);
        }
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whichever_rename_fails_every_file_is_as_it_was() {
        for failing in 0..3 {
            let folder = tempfile::tempdir().unwrap();
            let [first, added, last, obsolete] =
                ["first", "added", "last", "obsolete"].map(|name| folder.path().join(name));
            let old_files = [&first, &last, &obsolete];
            for path in old_files {
                fs::write(path, "old").unwrap();
            }
            let stager = Stager::beside(&first).unwrap();
            let files = [&first, &added, &last]
                .map(|path| stager.write(path, |out| out.write_all(b"new")).unwrap());
            fs::remove_file(stager.0.new_file(&files[failing].target)).unwrap();

            let removed = [(&files[0], obsolete.clone())];
            let outcome = replace(&Turn::wait_for([stager.folder()]), &files.each_ref(), &removed);
            assert_eq!(outcome.unwrap_err().place().file.as_ref(), Some(&files[failing].path));
            assert_eq!(old_files.map(|path| fs::read_to_string(path).unwrap()), ["old"; 3]);
            drop((files, stager));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
        }
    }
}
