//! The files of a set, each as bytes.

use std::io::Write;
use std::path::Path;

use rayon::prelude::*;
use rust_xlsxwriter::Worksheet;

use super::canvas::new_game_workbook;
use super::data::{self, data_sheet};
use super::frame_sheet::FrameSheetTemplate;
use super::links::Links;
use super::overview::overview_sheet;
use super::player_sheet::player_sheet;
use super::repacking::{Correction, sheet_of};
use super::saving::save_corrected;
use super::storyboard::storyboard_sheet;
use super::text_sheet::{self, script_sheet, volume_sheet};
use crate::formats::workbook::manifest::Manifest;
use crate::model::appearance::Appearance;
use crate::model::error::{Cause, Error, Result};
use crate::model::frame::Frame;

use crate::model::limits::CELLS_PER_VOLUME;
use crate::model::progress::Progress;
use crate::model::recording::{Recording, Styled};
use crate::model::wording::{counted, grouped};

/// Packing hundreds of small sheets any tighter takes far longer, and saves little.
const FRAME_SHEET_COMPRESSION: u8 = 1;

/// Writes `recording` as a workbook of one file. Refuses one that needs several volumes.
pub(crate) fn write_workbook(
    game: &Styled<'_>,
    mut out: impl Write,
    progress: &dyn Progress,
) -> Result<()> {
    let writer = VolumeWriter::new(game, Path::new(""), progress)?;
    if writer.volumes() > 1 {
        let frames = counted(game.recording.frame_count(), "frame");
        let error = Error::limit(format!("{frames} need {} files", grouped(writer.volumes())));
        return Err(error.advising("{} player puts them all in one", &["layout"]));
    }
    writer.begin().try_for_each(|(volume, frames)| {
        out.write_all(&writer.volume(volume, &frames?)?).map_err(Cause::into_error)
    })
}

/// How many frame sheets there are in all, and at most in one volume.
fn sheet_counts(recording: &Recording, appearance: Appearance) -> (usize, usize) {
    let in_all = if appearance.has_frame_sheets() { recording.frame_count() } else { 0 };
    (in_all, appearance.max_sheets().min(CELLS_PER_VOLUME / recording.layout.cell_count()))
}

/// Makes the volumes of one set. Threads share it.
pub(crate) struct VolumeWriter<'a> {
    game: &'a Styled<'a>,
    template: FrameSheetTemplate<'a>,
    /// The links between volumes are made from its name.
    first_file: &'a Path,
    /// In the whole set.
    frame_sheets: usize,
    sheets_per_volume: usize,
    progress: &'a dyn Progress,
}

impl<'a> VolumeWriter<'a> {
    /// Refuses a recording that is too large for a workbook.
    pub(crate) fn new(
        game: &'a Styled<'a>,
        first_file: &'a Path,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        data::check_size(game.recording)?;
        text_sheet::check_size(game.recording)?;
        let (frame_sheets, sheets_per_volume) = sheet_counts(game.recording, game.appearance);
        Ok(Self {
            game,
            template: FrameSheetTemplate::new(game),
            first_file,
            frame_sheets,
            sheets_per_volume,
            progress,
        })
    }

    /// Whether `recording` needs more than one file, in its own appearance.
    pub(crate) fn needs_several(recording: &Recording) -> bool {
        let (frame_sheets, per_volume) = sheet_counts(recording, recording.appearance);
        frame_sheets > per_volume
    }

    pub(crate) fn volumes(&self) -> usize {
        self.frame_sheets.div_ceil(self.sheets_per_volume).max(1)
    }

    /// How many volumes together have no more cells than the largest that there may be.
    pub(crate) fn volumes_that_fit_in_memory(&self) -> usize {
        CELLS_PER_VOLUME / (self.sheets_per_volume * self.game.recording.layout.cell_count())
    }

    /// Reports that the writing begins. Gives each volume's number with the frames for its sheets.
    pub(crate) fn begin(&self) -> impl Iterator<Item = (usize, Result<Vec<Frame>>)> + Send {
        let per_volume = self.sheets_per_volume;
        if self.volumes() > 1 && per_volume < self.game.appearance.max_sheets() {
            self.progress.warn(&Error::limit(format!(
                "a volume holds up to {} cells of boards, so each gets {}",
                grouped(CELLS_PER_VOLUME),
                counted(per_volume, "frame")
            )));
        }
        let steps = self.game.recording.frame_count() + self.frame_sheets;
        self.progress.begin("writing", Some(steps as u64));
        let mut frames = self.game.recording.frames().take(self.frame_sheets);
        (1..=self.volumes()).map(move |volume| (volume, frames.by_ref().take(per_volume).collect()))
    }

    /// The file of `volume`, which has a sheet for each of `frames`.
    pub(crate) fn volume(&self, volume: usize, frames: &[Frame]) -> Result<Vec<u8>> {
        let Self { game, first_file, sheets_per_volume, .. } = *self;
        let links = Links { game, first_file, sheets_per_volume, volume };
        let manifest = self.manifest(volume, frames);
        let first_position = (volume - 1) * sheets_per_volume;
        let sheets = frames.par_iter().enumerate();
        let sheets = sheets
            .map(|(index, frame)| self.template.frame_sheet(frame, first_position + index, links));
        let mut sheets: Vec<Worksheet> = sheets.collect::<Result<_>>()?;
        if volume == 1 {
            sheets.splice(
                ..0,
                [
                    overview_sheet(links, self.volumes())?,
                    storyboard_sheet(links)?,
                    player_sheet(&self.template, links)?,
                ],
            );
            sheets.extend([
                script_sheet(&manifest, game)?,
                data_sheet(game.recording, self.progress)?,
            ]);
        } else {
            sheets.push(volume_sheet(&manifest, links)?);
        }
        let mut workbook = new_game_workbook(&game.recording.origin.title())?;
        if !frames.is_empty() {
            workbook.set_zip_compression_level(FRAME_SHEET_COMPRESSION);
        }
        // Pushing sheet by sheet would hold them all twice.
        *workbook.worksheets_mut() = sheets;
        let links_have_stand_ins = links.have_stand_ins();
        let bytes =
            save_corrected(workbook, |part| match sheet_of(part).filter(|_| volume == 1) {
                // `Overview` and `Storyboard`, and then `Player`.
                Some(0 | 1) => Some(Correction::NoHeadings),
                Some(2) => Some(Correction::TextResults),
                _ if links_have_stand_ins && part.starts_with("xl/worksheets/_rels/") => {
                    Some(Correction::Links)
                }
                _ => None,
            })?;
        self.progress.step(frames.len() as u64)?;
        Ok(bytes)
    }

    fn manifest(&self, volume: usize, frames: &[Frame]) -> Manifest {
        let summary = &self.game.recording.summary;
        Manifest {
            volume,
            volumes: self.volumes(),
            frames: (
                frames.first().unwrap_or(&summary.first).number,
                frames.last().unwrap_or(&summary.last).number,
            ),
            texts: self.template.geometry.text_places(),
            ..Manifest::of(self.game)
        }
    }
}
