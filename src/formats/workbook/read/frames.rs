//! The frames of a set of volumes, read in parallel and given out in order.

use std::iter::once;
use std::ops::RangeInclusive;
use std::path::Path;

use rayon::prelude::*;

use super::book::Book;
use super::data::Data;
use super::frame;
use super::player::faults_on_player;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names::{self, DATA, PLAYER, volume_path};
use crate::model::address::Area;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::flaw::SheetFault;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::reading::{Amiss, Reading, Readings};
use crate::sheet::Workbook;

/// Opening a file once more costs about as much as reading this many sheets.
const SHEETS_PER_READER: usize = 50;
const VOLUMES_AT_ONCE: usize = 4;

impl Book {
    /// The frames whose numbers are `wanted`, a few volumes at a time. A later volume gives only its own.
    pub(crate) fn readings(&mut self, wanted: RangeInclusive<u32>) -> Result<Readings> {
        let threads = rayon::current_num_threads();
        let own = self.read_frame_sheets(&wanted, threads)?;
        if !self.manifest.frame_sheets {
            let Some(data) = self.data()? else {
                return Ok(Box::new(once(Ok(unusable(
                    self.path(),
                    "the `Data` sheet is missing".into(),
                )))));
            };
            let is_wanted = move |reading: &Result<Reading>| match reading {
                Ok(Reading::Frame(frame)) => wanted.contains(&frame.number),
                _ => true,
            };
            return Ok(Box::new(own.into_iter().map(Ok).chain(data.readings().filter(is_wanted))));
        }
        let (path, manifest, layout) =
            (self.path_of_set(), self.manifest.clone(), self.layout.clone());
        let volumes = self.later_volumes_with(&wanted);
        let batches: Vec<Vec<usize>> = volumes.chunks(VOLUMES_AT_ONCE).map(Vec::from).collect();
        let later = batches.into_iter().flat_map(move |batch| {
            let readers = threads.div_ceil(batch.len());
            let read = |volume| read_later(&path, &manifest, &layout, volume, &wanted, readers);
            batch.into_par_iter().map(read).collect::<Vec<_>>()
        });
        Ok(Box::new(once(Ok(own)).chain(later).flat_map(|volume| match volume {
            Ok(readings) => readings.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })))
    }

    /// Only a volume itself says which frames it has, so those at the ends are found by halving.
    fn later_volumes_with(&self, wanted: &RangeInclusive<u32>) -> Vec<usize> {
        let Manifest { volume, volumes, frames: (_, last_own), .. } = self.manifest;
        if volume > 1 || *wanted.end() <= last_own {
            return Vec::new();
        }
        let (mut later, first): (Vec<usize>, _) = ((2..=volumes).collect(), self.path_of_set());
        let frames_of = |volume: usize| {
            let book = Book::open(&volume_path(&first, volume)).ok()?;
            book.manifest.is_volume_of(&self.manifest, volume).then_some(book.manifest.frames)
        };
        // A volume that can't be read may have a wanted frame, so it stays in.
        if *wanted.start() > last_own {
            let before = later.partition_point(|&volume| {
                volume < volumes
                    && frames_of(volume).is_some_and(|(_, last)| last < *wanted.start())
            });
            later.drain(..before);
        }
        if *wanted.end() < u32::MAX {
            later.truncate(later.partition_point(|&volume| {
                frames_of(volume).is_none_or(|(first, _)| first <= *wanted.end())
            }));
        }
        later
    }

    /// Beside frame sheets, `Data` is a second copy of the game: the one that `Player` shows.
    pub(crate) fn has_second_copy(&self) -> bool {
        self.manifest.volume == 1
            && self.manifest.frame_sheets
            && self.workbook.find_sheet(DATA).is_some()
    }

    /// The frames in `Data`, or in the frame sheets if there is none.
    pub(crate) fn readings_on_player(&mut self) -> Result<Readings> {
        match self.data()? {
            Some(data) => Ok(data.readings()),
            None => self.readings(0..=u32::MAX),
        }
    }

    /// What keeps `Player` from showing the frames. Only the first volume of a set has one.
    pub(crate) fn player_faults(&mut self) -> Result<Vec<SheetFault>> {
        // Beside frame sheets, `Player` may be deleted. While it is there, it must be right.
        let is_needed = !self.manifest.frame_sheets;
        let Some(index) = self.workbook.find_sheet(PLAYER).filter(|_| self.manifest.volume == 1)
        else {
            return Ok(if is_needed { vec![SheetFault::Missing(PLAYER)] } else { Vec::new() });
        };
        let Some(data) = self.data()? else {
            // Where `Data` is the only copy of the frames, reading them reports its loss.
            return Ok(if is_needed { Vec::new() } else { vec![SheetFault::Missing(DATA)] });
        };
        let sheet = self.workbook.read_sheet(index, Area::SHEET)?;
        let is_hidden = is_needed && self.workbook.is_hidden(index);
        let on_player =
            faults_on_player(&sheet, is_hidden, &self.layout, self.manifest.texts.input, &data);
        let on_player = on_player.into_iter().map(|fault| SheetFault::OnSheet(PLAYER, fault));
        Ok(on_player
            .chain(data.faults.into_iter().map(|fault| SheetFault::OnSheet(DATA, fault)))
            .collect())
    }

    fn data(&mut self) -> Result<Option<Data>> {
        if self.data.is_none() && self.manifest.volume == 1 {
            self.data = Data::read(&mut self.workbook, &self.layout)?;
        }
        Ok(self.data.clone())
    }

    fn read_frame_sheets(
        &mut self,
        wanted: &RangeInclusive<u32>,
        readers: usize,
    ) -> Result<Vec<Reading>> {
        let Manifest { volume, volumes, frames: (first, last), frame_sheets, texts, .. } =
            self.manifest;
        let belongs = |number| {
            frame_sheets
                && (volume == 1 || number >= first)
                && (volume == volumes || number <= last)
        };
        let names = self.workbook.sheet_names().into_iter().enumerate();
        let numbered = names.filter_map(|(index, name)| Some((names::frame_number(&name)?, index)));
        let (mut sheets, strays): (Vec<_>, Vec<_>) =
            numbered.partition(|&(number, _)| belongs(number));
        let disorder = sheets.windows(2).filter(|pair| pair[0].0 >= pair[1].0);
        let mut readings: Vec<_> = disorder
            .map(|pair| {
                Reading::Amiss(Amiss::OutOfOrder { frame: pair[1].0, stored_after: pair[0].0 })
            })
            .collect();
        sheets.retain(|&(number, _)| wanted.contains(&number));
        sheets.sort_unstable();

        let layout = &self.layout;
        let read = |workbook: &mut Workbook, share: &[(u32, usize)]| -> Result<Vec<Frame>> {
            let frame_on = |&(number, index): &(u32, usize)| {
                let sheet = workbook.read_sheet(index, Area::SHEET)?;
                Ok(frame::of_sheet(number, (&sheet, workbook.is_hidden(index)), layout, texts))
            };
            share.iter().map(frame_on).collect()
        };
        let share = sheets.len().div_ceil(readers).max(SHEETS_PER_READER);
        let (own, rest) = sheets.split_at(share.min(sheets.len()));
        let spare = self.workbook.clone();
        let (own, rest) = rayon::join(
            || read(&mut self.workbook, own),
            || {
                rest.par_chunks(share)
                    .map(|share| read(&mut spare.clone(), share))
                    .collect::<Vec<_>>()
            },
        );
        for frames in once(own).chain(rest) {
            readings.extend(frames?.into_iter().map(Reading::Frame));
        }
        readings.extend(strays.into_iter().map(|(number, _)| Reading::Amiss(Amiss::Stray(number))));
        Ok(readings)
    }
}

fn unusable(path: &Path, cause: String) -> Reading {
    Reading::Amiss(Amiss::Unusable(Error::in_file(path, Error::of(ErrorKind::Damaged, cause))))
}

/// Reads `volume` of the set whose first file is at `first`, with `manifest`.
fn read_later(
    first: &Path,
    manifest: &Manifest,
    layout: &Layout,
    volume: usize,
    wanted: &RangeInclusive<u32>,
    readers: usize,
) -> Result<Vec<Reading>> {
    let path = volume_path(first, volume);
    let of_set = format!("volume {volume} of {}", first.display());
    let unusable = |cause: String| Ok(vec![unusable(&path, cause)]);
    if !path.exists() {
        return unusable(format!("{of_set} is missing"));
    }
    match Book::of(&mut Workbook::open(&path)?)? {
        Some(mut later) if later.manifest.is_volume_of(manifest, volume) => {
            later.layout.clone_from(layout);
            later.read_frame_sheets(wanted, readers)
        }
        _ => unusable(format!("from another game, and not {of_set}")),
    }
}
