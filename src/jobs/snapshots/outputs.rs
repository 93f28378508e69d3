//! Finding the cases among the files that a program wrote.

use std::path::{Path, PathBuf};

use super::case::Case;
use super::snapshot::snapshot_of;
use crate::engine::Games;
use crate::jobs::files::{extension, files_below, name_within, place_in_set};
use crate::jobs::input::{FRAME_FILES, OTHER_SPREADSHEET_FILES, WORKBOOK_FILES};
use crate::jobs::reader::Reader;
use crate::model::error::{Error, Result};

/// A case for each output in or below `outputs`, which may also be one file.
pub(super) fn cases(games: &Games, snapshots: &Path, outputs: &Path) -> Result<Vec<Case>> {
    if snapshots.is_file() {
        return Err(Error::in_file(snapshots, "this is a file; name the folder of the snapshots"));
    }
    if is_within(snapshots, outputs) && is_within(outputs, snapshots) {
        let cause = "the outputs and their snapshots need a folder each";
        return Err(Error::in_file(outputs, cause));
    }
    let folder = if outputs.is_dir() { outputs } else { outputs.parent().unwrap_or(outputs) };
    let kinds = [WORKBOOK_FILES, OTHER_SPREADSHEET_FILES, FRAME_FILES].concat();
    let mut cases: Vec<Case> = Vec::new();
    for source in files_of_kinds(outputs, &kinds, snapshots)? {
        for game in games_in(&source, games) {
            let mut path = source.with_extension("").into_os_string();
            if let Some((round, place)) = game {
                path.push(format!("-round{round}-player{place}"));
            }
            // So `sales.csv` may lie beside `sales.xlsx`.
            let keeps_extension = OTHER_SPREADSHEET_FILES.contains(&&*extension(&source));
            let name = name_within(folder, if keeps_extension { &source } else { path.as_ref() });
            path.push(".xlsx");
            let path = Path::new(&path);
            let path = snapshots.join(path.strip_prefix(folder).unwrap_or(path));
            let snapshot = snapshot_of(&(&source).into(), &path);
            if is_within(&snapshot, outputs) && !is_within(snapshots, outputs) {
                let cause = format!(
                    "its snapshot, {}, would lie among the outputs; give the snapshots a folder of their own",
                    snapshot.display()
                );
                return Err(Error::in_file(&source, cause));
            }
            cases.push(Case { name, source: source.clone(), snapshot, game });
        }
    }
    Ok(cases)
}

/// The round and place of each game of a match. Any other file is one case, as is a match that
/// can't be read.
fn games_in(source: &Path, games: &Games) -> Vec<Option<(usize, usize)>> {
    match (extension(source) == "ttrm").then(|| Reader::new(games).open_replay(source)) {
        Some(Ok(Some(replay))) if replay.games().len() > 1 => {
            replay.games().iter().map(|game| Some((game.round(), game.place()))).collect()
        }
        _ => vec![None],
    }
}

/// Every workbook that is there to be a snapshot of the `outputs`.
pub(super) fn snapshots(snapshots: &Path, outputs: &Path) -> Result<Vec<PathBuf>> {
    if !snapshots.exists() || !outputs.is_dir() {
        return Ok(Vec::new());
    }
    files_of_kinds(snapshots, &[WORKBOOK_FILES, OTHER_SPREADSHEET_FILES].concat(), outputs)
}

/// Leaves out later volumes, which count with their first, and `other` if it lies in `folder`.
fn files_of_kinds(folder: &Path, kinds: &[&str], other: &Path) -> Result<Vec<PathBuf>> {
    let holds_other = is_within(other, folder);
    let mut files = files_below(folder)?;
    files.retain(|file| {
        kinds.contains(&&*extension(file))
            && !(holds_other && is_within(file, other))
            && place_in_set(file).is_none()
    });
    Ok(files)
}

/// Whether `path`, which need not exist, is `folder` or lies below it.
pub(super) fn is_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing = path.ancestors().find_map(|path| path.canonicalize().ok());
    existing.zip(folder.canonicalize().ok()).is_some_and(|(path, folder)| path.starts_with(folder))
}
