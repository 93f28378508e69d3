//! Writing a set of volumes, in parallel.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::paths::link_target;
use super::pending::{PendingFiles, surplus_volumes};
use super::staging::{Staged, Stager};
use super::targets::check_replaceable;
use crate::formats::workbook::names::volume_path;
use crate::formats::workbook::write::{VolumeWriter, write_workbook};
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::progress::Progress;
use crate::model::recording::{Recording, Styled};
use crate::model::wording::counted;

const VOLUMES_IN_MEMORY: usize = 3;
const MANY_FILES: usize = 20;
/// Past this many frames, `Data` takes as much memory as a volume, so the first is made by itself.
const HEAVY_DATA: usize = 10_000;

/// Writes `game` as a workbook that is to go to `path`, with further volumes if it needs them.
/// None of them will replace one of the job's `other_files`.
pub(crate) fn stage_set(
    game: &Styled<'_>,
    path: &Path,
    other_files: &[&Path],
    progress: &dyn Progress,
) -> Result<PendingFiles> {
    // If `path` is a link, the volumes go beside the file that it leads to, and take its name.
    let first = link_target(path);
    let writer = VolumeWriter::new(game, &first, progress)?;
    let stager = Stager::beside(path)?;
    for volume in 2..=writer.volumes() {
        check_replaceable(&volume_path(&first, volume), other_files)?;
    }
    warn_of_files(game.recording, &first, writer.volumes(), progress);

    let files = if writer.volumes() == 1 {
        let write = |out: &mut dyn io::Write| write_workbook(game, out, progress);
        vec![stager.write(path, |out| write(out).map_err(io::Error::other))?]
    } else {
        let stage = |volume, frames: &[Frame]| {
            let bytes = writer.volume(volume, frames)?;
            let name = if volume == 1 { path.into() } else { volume_path(&first, volume) };
            stager.write(&name, |out| out.write_all(&bytes))
        };
        let mut batches = writer.begin();
        let alone = usize::from(game.recording.frame_count() > HEAVY_DATA);
        let mut files = in_parallel(batches.by_ref().take(alone), 1, stage)?;
        let at_once = writer.volumes_that_fit_in_memory().min(VOLUMES_IN_MEMORY);
        files.extend(in_parallel(batches, at_once, stage)?);
        files
    };
    Ok(PendingFiles::volumes(files, first, other_files))
}

/// Stages each volume from its batch of frames, and returns them in order.
fn in_parallel(
    batches: impl Iterator<Item = (usize, Result<Vec<Frame>>)> + Send,
    at_once: usize,
    stage: impl Fn(usize, &[Frame]) -> Result<Staged> + Sync,
) -> Result<Vec<Staged>> {
    let (batches, failed) = (Mutex::new(batches), AtomicBool::new(false));
    let next = || {
        let batch = batches.lock().unwrap_or_else(PoisonError::into_inner).next();
        batch.filter(|_| !failed.load(Ordering::Relaxed))
    };
    let work = |_| {
        let files =
            std::iter::from_fn(next).map(|(volume, frames)| Ok((volume, stage(volume, &frames?)?)));
        files.collect::<Result<Vec<_>>>().inspect_err(|_| failed.store(true, Ordering::Relaxed))
    };
    let workers = rayon::current_num_threads().min(at_once);
    // The scope puts even a single worker on one of the pool's threads. The allocator keeps freed
    // memory by thread, so later volumes can then reuse what the first one took.
    let files: Vec<Vec<_>> =
        rayon::scope(|_| (0..workers).into_par_iter().map(work).collect::<Result<_>>())?;
    let mut files: Vec<_> = files.into_iter().flatten().collect();
    files.sort_by_key(|&(volume, _)| volume);
    Ok(files.into_iter().map(|(_, file)| file).collect())
}

fn warn_of_files(recording: &Recording, first: &Path, volumes: usize, progress: &dyn Progress) {
    for stray in surplus_volumes(first, volumes).iter().filter(|volume| !volume.is_of_old_set) {
        let name = stray.path.display();
        progress.warn(&Error::invalid(format!(
            "{name} is a volume of another game, and stays as it is"
        )));
    }
    if volumes > MANY_FILES {
        let frames = counted(recording.frame_count(), "frame");
        let warning = Error::limit(format!("{frames} make {}", counted(volumes, "file")));
        progress.warn(&warning.advising("{} player puts them all in one", &["layout"]));
    }
}
