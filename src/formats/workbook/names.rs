//! What sheets and volumes are called.

use std::path::{Path, PathBuf};

pub(super) const OVERVIEW: &str = "Overview";
pub(super) const PLAYER: &str = "Player";
pub(super) const STORYBOARD: &str = "Storyboard";
pub(super) const SCRIPT: &str = "Script";
pub(super) const DATA: &str = "Data";
/// The sheet that a person plays on, and the one whose formulas it shows.
pub(super) const PLAY: &str = "Play";
pub(super) const RULES: &str = "Rules";
/// Stands in for `Script` in a later volume.
pub(super) const VOLUME: &str = "Volume";

/// Whether `sheet` is one of those that our workbooks have beside their frames.
pub(crate) fn is_front_or_back_matter(sheet: &str) -> bool {
    [OVERVIEW, STORYBOARD, PLAYER, SCRIPT, DATA, VOLUME].contains(&sheet)
}

pub(super) fn frame_sheet(number: u32) -> String {
    format!("Frame {number}")
}

pub(crate) fn frame_number(sheet: &str) -> Option<u32> {
    sheet.strip_prefix("Frame ")?.parse().ok().filter(|&number| frame_sheet(number) == sheet)
}

/// `game.xlsx` for volume 1, then `game.2.xlsx` and so on.
pub(crate) fn volume_path(first: &Path, volume: usize) -> PathBuf {
    if volume == 1 {
        return first.into();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{volume}."));
    name.push(first.extension().unwrap_or_default());
    first.with_file_name(name)
}

/// The first file of the set in which `path` would be a later volume, and that volume's number.
pub(crate) fn first_volume_path(path: &Path) -> Option<(PathBuf, usize)> {
    let stem = Path::new(path.file_stem()?);
    let volume = stem.extension()?.to_str()?.parse().ok().filter(|&volume| volume > 1)?;
    let mut name = stem.file_stem()?.to_owned();
    name.push(".");
    name.push(path.extension()?);
    let first = path.with_file_name(name);
    (volume_path(&first, volume) == path).then_some((first, volume))
}
