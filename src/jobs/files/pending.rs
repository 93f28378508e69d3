//! The files of one output, from when they are written until they are in place.

use std::fs;
use std::path::{Path, PathBuf};

use super::paths::{folder_of, is_same_file, link_target};
use super::replacing::{Replaces, manifest_of_volume};
use super::staging::{Staged, replace};
use super::work_folder::Turn;
use crate::formats::workbook::names::{first_volume_path, volume_path};
use crate::model::error::Result;

/// One file, or a set of volumes. Dropping it leaves everything as it was.
#[derive(Debug)]
pub(crate) struct PendingFiles {
    /// In the order of the volumes.
    pub files: Vec<Staged>,
    /// For a workbook, its first file and the job's other files, which must not be removed.
    set: Option<(PathBuf, Vec<PathBuf>)>,
}

impl From<Staged> for PendingFiles {
    fn from(file: Staged) -> Self {
        Self { files: vec![file], set: None }
    }
}

impl PendingFiles {
    pub(crate) fn volumes(files: Vec<Staged>, first: PathBuf, other_files: &[&Path]) -> Self {
        Self { files, set: Some((first, other_files.iter().map(Into::into).collect())) }
    }

    /// Puts every output in place, or none. The volumes that a set no longer needs are removed.
    #[expect(clippy::needless_pass_by_value, reason = "files can be put in place only once")]
    pub(crate) fn commit_all(outputs: Vec<Self>, replaces: Replaces) -> Result<()> {
        let files: Vec<&Staged> = outputs.iter().flat_map(|output| &output.files).collect();
        let turn = Turn::wait_for(files.iter().map(|file| file.folder()));
        // Only now is it sure what is there: a person or another command may have saved meanwhile.
        for (file, volume) in outputs.iter().flat_map(|output| output.files.iter().zip(1..)) {
            replaces.check(&link_target(&file.path), volume)?;
        }
        let mut obsolete = Vec::new();
        for output in &outputs {
            for SurplusVolume { path, volume, .. } in output.obsolete_volumes() {
                replaces.check(&path, volume)?;
                obsolete.push((&output.files[0], path));
            }
        }
        replace(&turn, &files, &obsolete)
    }

    fn obsolete_volumes(&self) -> Vec<SurplusVolume> {
        let Some((first, other_files)) = &self.set else { return Vec::new() };
        let surplus = surplus_volumes(first, self.files.len()).into_iter();
        surplus
            .filter(|volume| volume.is_of_old_set)
            .filter(|volume| !other_files.iter().any(|other| is_same_file(other, &volume.path)))
            .filter(|volume| !is_read_only(&volume.path))
            .collect()
    }
}

fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.permissions().readonly())
}

/// A volume that is named like one of a set, and has a higher number than the set needs.
pub(super) struct SurplusVolume {
    pub path: PathBuf,
    pub volume: usize,
    /// Whether it belongs to the set that is being replaced, and so is to be removed.
    pub is_of_old_set: bool,
}

pub(super) fn surplus_volumes(first: &Path, needed: usize) -> Vec<SurplusVolume> {
    let set_name =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // The file system may ignore case, so this finds the numbers and the names are built anew.
    let mut numbers: Vec<usize> = (fs::read_dir(folder_of(first)).into_iter().flatten().flatten())
        .filter_map(|entry| first_volume_path(Path::new(&entry.file_name())))
        .filter(|(set, volume)| *volume > needed && set_name(set) == set_name(first))
        .map(|(_, volume)| volume)
        .collect();
    numbers.sort_unstable();
    numbers.dedup();
    let old_first = numbers.first().and_then(|_| manifest_of_volume(first, 1));
    let look_at = |volume| {
        let path = volume_path(first, volume);
        let found = manifest_of_volume(&path, volume)?;
        let is_of_old_set = old_first.as_ref().is_some_and(|old| found.is_volume_of(old, volume));
        Some(SurplusVolume { path, volume, is_of_old_set })
    };
    numbers.into_iter().filter_map(look_at).collect()
}
