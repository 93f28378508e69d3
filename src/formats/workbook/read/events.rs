//! The frames of a set of volumes, read in parallel and given out in order.

use std::iter::once;
use std::path::Path;

use rayon::prelude::*;

use super::book::{Book, Opened};
use super::frame;
use crate::formats::workbook::manifest::Manifest;
use crate::formats::workbook::names::{self, volume_path};
use crate::model::address::Area;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::layout::Layout;
use crate::sheet::Workbook;
use crate::sheet::observed::{ObservedFrame, ReadEvent};

/// Opening a file once more costs about as much as reading this many sheets.
const SHEETS_PER_READER: usize = 50;
const VOLUMES_AT_ONCE: usize = 4;

impl Book {
    /// The frames that are `wanted`, a few volumes at a time. A later volume gives only its own.
    pub(crate) fn events<F: Fn(u32) -> bool + Copy + Sync>(
        &mut self,
        wanted: F,
    ) -> impl Iterator<Item = Result<ReadEvent>> + use<F> {
        let threads = rayon::current_num_threads();
        let own = self.read_own(wanted, threads);
        let (path, manifest, layout) =
            (self.path_of_set(), self.manifest.clone(), self.layout.clone());
        let end = if manifest.volume == 1 { manifest.volumes + 1 } else { 2 };
        let later = (2..end).step_by(VOLUMES_AT_ONCE).flat_map(move |first| {
            let batch = first..end.min(first + VOLUMES_AT_ONCE);
            let readers = threads.div_ceil(batch.len());
            let read = |volume| read_later(&path, &manifest, &layout, volume, wanted, readers);
            batch.into_par_iter().map(read).collect::<Vec<_>>()
        });
        once(own).chain(later).flat_map(|volume| {
            let (events, error) =
                volume.map_or_else(|error| (Vec::new(), Some(Err(error))), |events| (events, None));
            events.into_iter().map(Ok).chain(error)
        })
    }

    /// The frames that are `wanted`, for a caller that can't go on without a volume.
    pub(crate) fn pictures(
        mut self,
        wanted: impl Fn(u32) -> bool + Copy + Sync,
    ) -> impl Iterator<Item = Result<ObservedFrame>> {
        self.events(wanted).filter_map(|event| match event.and_then(ReadEvent::usable) {
            Ok(ReadEvent::Frame(observed)) => Some(Ok(observed)),
            other => other.err().map(Err),
        })
    }

    fn read_own(&mut self, wanted: impl Fn(u32) -> bool, readers: usize) -> Result<Vec<ReadEvent>> {
        let mut events = self.read_frame_sheets(&wanted, readers)?;
        let keep = |event| {
            if !matches!(&event, ReadEvent::Frame(observed) if !wanted(observed.frame.number)) {
                events.push(event);
            }
        };
        if !self.manifest.frame_sheets && !self.visit_data(keep)? {
            events.push(ReadEvent::Unusable(unusable(
                self.path(),
                "the `Data` sheet is missing".into(),
            )));
        }
        Ok(events)
    }

    fn read_frame_sheets(
        &mut self,
        wanted: impl Fn(u32) -> bool,
        readers: usize,
    ) -> Result<Vec<ReadEvent>> {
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
        let mut events: Vec<_> =
            disorder.map(|pair| ReadEvent::OutOfOrder(pair[1].0, pair[0].0)).collect();
        sheets.retain(|&(number, _)| wanted(number));
        sheets.sort_unstable();

        let layout = &self.layout;
        let read =
            |workbook: &mut Workbook, share: &[(u32, usize)]| -> Result<Vec<ObservedFrame>> {
                let observed = |&(number, index): &(u32, usize)| {
                    let sheet = workbook.read_sheet(index, Area::SHEET)?;
                    Ok(frame::of_sheet(number, (&sheet, workbook.is_hidden(index)), layout, texts))
                };
                share.iter().map(observed).collect()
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
            events.extend(frames?.into_iter().map(ReadEvent::Frame));
        }
        events.extend(strays.into_iter().map(|(number, _)| ReadEvent::Stray(number)));
        Ok(events)
    }
}

fn unusable(path: &Path, cause: String) -> Error {
    Error::in_file(path, Error::of(ErrorKind::Damaged, cause))
}

/// Reads `volume` of the set whose first file is at `first`, with `manifest`.
fn read_later(
    first: &Path,
    manifest: &Manifest,
    layout: &Layout,
    volume: usize,
    wanted: impl Fn(u32) -> bool,
    readers: usize,
) -> Result<Vec<ReadEvent>> {
    let path = volume_path(first, volume);
    let of_set = format!("volume {volume} of {}", first.display());
    let unusable = |cause: String| Ok(vec![ReadEvent::Unusable(unusable(&path, cause))]);
    if !path.exists() {
        return unusable(format!("{of_set} is missing"));
    }
    match Opened::open(&path)? {
        Opened::Ours(mut later) if later.manifest.is_volume_of(manifest, volume) => {
            later.layout.clone_from(layout);
            later.read_frame_sheets(wanted, readers)
        }
        _ => unusable(format!("from another game, and not {of_set}")),
    }
}
