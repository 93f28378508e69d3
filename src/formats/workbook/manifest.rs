//! What a volume says about itself, in the first rows of its `Script` or `Volume` sheet.
//!
//! Cells are the only thing that every spreadsheet program keeps. The rows are a setting and two
//! comments, so that the sheet's column is still a script.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::json_lines::to_line;
use crate::model::address::Address;
use crate::model::appearance::{Appearance, Palette};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::layout::{Layout, View};
use crate::model::limits::{FORMAT, FRAMES_KEPT};
use crate::model::origin::Origin;
use crate::model::recording::{Recording, Styled};
use crate::model::wording::newer_format;

const FORMAT_PREFIX: &str = "format:";
const MANIFEST_PREFIX: &str = "# workbook:";
const LAYOUT_PREFIX: &str = "# layout:";

/// Where a frame sheet has its texts. Releases may move them, so each workbook records them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TextPlaces {
    pub input: Address,
    pub caption: Address,
    pub note: Address,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StoredStyle {
    pub palette: Palette,
    pub letters: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tall: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Manifest {
    /// From 1.
    pub volume: usize,
    pub volumes: usize,
    /// The same in all the volumes of a set.
    pub digest: String,
    /// The first and last frame in this volume.
    pub frames: (u32, u32),
    pub frame_sheets: bool,
    pub max_sheets: usize,
    /// Whether `Script` holds JSON Lines in place of a script.
    pub imported: bool,
    /// Whether a person plays in it, from the end of its script. It then has no frames of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub playable: bool,
    pub style: StoredStyle,
    pub origin: Origin,
    pub texts: TextPlaces,
}

impl Manifest {
    /// That of a workbook which has all of `game` in one file.
    pub(super) fn of(game: &Styled<'_>) -> Self {
        let Styled { recording: Recording { summary, origin, script, .. }, appearance, layout } =
            game;
        Self {
            volume: 1,
            volumes: 1,
            digest: format!("{:016x}", summary.digest.value()),
            frames: (summary.first.number, summary.last.number),
            frame_sheets: appearance.has_frame_sheets(),
            max_sheets: appearance.max_sheets(),
            imported: script.is_none(),
            playable: false,
            style: StoredStyle {
                palette: appearance.palette(),
                letters: appearance.has_letters(),
                tall: layout.view() == Some(View::Tall),
            },
            origin: origin.clone(),
            texts: TextPlaces::default(),
        }
    }

    pub(super) fn lines(&self, layout: &Layout) -> [String; 3] {
        [
            format!("{FORMAT_PREFIX} {FORMAT}"),
            format!("{MANIFEST_PREFIX} {}", to_line(self).trim_end()),
            format!("{LAYOUT_PREFIX} {}", to_line(layout).trim_end()),
        ]
    }

    /// `None` if `text` is somebody else's.
    pub(super) fn parse(text: &str) -> Result<Option<(Self, Layout)>> {
        let line = |prefix: &str| text.lines().find_map(|line| line.strip_prefix(prefix));
        // A stranger's sheet may have a line that starts with `format:`, or a comment.
        if !line(MANIFEST_PREFIX).is_some_and(|json| json.trim_start().starts_with('{')) {
            return Ok(None);
        }
        match line(FORMAT_PREFIX).and_then(|version| version.trim().parse::<u64>().ok()) {
            Some(format) if format > FORMAT.into() => {
                return Err(Error::of(ErrorKind::Unsupported, newer_format(format)));
            }
            Some(_) => {}
            None => return Err(damaged(FORMAT_PREFIX, "it has no version number")),
        }
        let manifest: Self = json(MANIFEST_PREFIX, line(MANIFEST_PREFIX))?;
        let layout: Layout = json(LAYOUT_PREFIX, line(LAYOUT_PREFIX))?;
        layout.check().map_err(|cause| damaged(LAYOUT_PREFIX, cause))?;
        if !(1..=manifest.volumes).contains(&manifest.volume) || manifest.volumes > FRAMES_KEPT {
            return Err(damaged(
                MANIFEST_PREFIX,
                format!("it can't be volume {} of {}", manifest.volume, manifest.volumes),
            ));
        }
        Ok(Some((manifest, layout)))
    }

    pub(crate) fn is_volume_of(&self, first: &Self, volume: usize) -> bool {
        (self.volume, self.volumes, &self.digest) == (volume, first.volumes, &first.digest)
    }

    /// What makes a workbook of the same script look like this one.
    pub(crate) fn appearance(&self) -> Appearance {
        let view = if self.style.tall { View::Tall } else { View::Standard };
        Appearance {
            // Imported frames are stored in their view.
            view: Some(view).filter(|_| !self.imported),
            palette: Some(self.style.palette),
            letters: Some(self.style.letters),
            ..self.sheets_only()
        }
    }

    /// Only the choices of sheets. The stored layout already has the view, palette and letters.
    pub(crate) fn sheets_only(&self) -> Appearance {
        Appearance {
            frame_sheets: Some(self.frame_sheets),
            max_sheets: Some(self.max_sheets.max(1)),
            ..Appearance::default()
        }
    }
}

fn json<T: DeserializeOwned>(prefix: &str, line: Option<&str>) -> Result<T> {
    serde_json::from_str(line.unwrap_or_default()).map_err(|cause| damaged(prefix, cause))
}

fn damaged(prefix: &str, cause: impl Display) -> Error {
    Error::of(ErrorKind::Damaged, format!("its `{prefix}` line is damaged: {cause}"))
}
