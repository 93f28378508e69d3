//! The pictures of a workbook's sheets. Each sheet is read once, and its picture is kept in a spool.

use std::sync::Arc;

use rayon::prelude::*;

use super::Choices;
use super::looks::LookTable;
use super::picture::Picture;
use crate::model::address::Area;
use crate::model::error::{Error, Result};
use crate::model::limits::CAPTURE_CELLS;
use crate::model::progress::Progress;
use crate::model::spool::{Spool, SpoolWriter};
use crate::model::wording::shortened;
use crate::sheet::{Sheet, Workbook};

/// So many sheets that are too large to be frames may be data beside the game. With more, there
/// is no game, and reading on would only take long.
const MOST_OVERSIZED: usize = 2;
/// Each thread reads this many sheets at a time.
const SHEETS_PER_TURN: usize = 16;
const MOST_THREADS: usize = 4;

/// A sheet that may be a frame.
pub(super) struct Page {
    pub name: String,
    pub is_hidden: bool,
    /// The cells whose conditional formats its picture lacks.
    pub undrawn: Vec<Area>,
}

pub(super) struct Album {
    /// In the order of the tabs.
    pub pages: Vec<Page>,
    /// The names of the sheets that are too large to be frames.
    pub oversized: Vec<String>,
    pub looks: LookTable,
    /// A picture for each page.
    store: Arc<Spool<Picture>>,
}

/// The sheets with these `indexes`, read on several threads. After a very large sheet a thread
/// skips the rest of its turn, as they may never be wanted.
fn read_ahead(
    workbook: &Workbook,
    indexes: &[usize],
) -> impl Iterator<Item = Option<Result<Sheet>>> + use<> {
    let threads = rayon::current_num_threads().min(MOST_THREADS);
    let mut readers = vec![workbook.clone(); threads];
    let batches: Vec<Vec<usize>> =
        indexes.chunks(threads * SHEETS_PER_TURN).map(Vec::from).collect();
    let turn = |(reader, indexes): (&mut Workbook, &[usize])| -> Vec<_> {
        let mut goes_on = true;
        let read = |&index: &usize| {
            let sheet = goes_on.then(|| reader.read_sheet(index, Area::SHEET))?;
            goes_on = sheet.as_ref().is_ok_and(|sheet| sheet.cells().len() <= CAPTURE_CELLS);
            Some(sheet)
        };
        indexes.iter().map(read).collect()
    };
    batches.into_iter().flat_map(move |batch| {
        let turns = readers.par_iter_mut().zip(batch.par_chunks(SHEETS_PER_TURN));
        turns.flat_map_iter(turn).collect::<Vec<_>>()
    })
}

impl Album {
    /// It has at least one page.
    pub(super) fn read(
        workbook: &mut Workbook,
        choices: &Choices,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut sheets: Vec<_> = workbook.sheet_names().into_iter().enumerate().collect();
        let example = sheets.last().map(|(_, name)| shortened(name, 40)).unwrap_or_default();
        sheets.retain(|(_, name)| choices.takes_sheet(name));
        progress.begin("reading", Some(sheets.len() as u64));

        let (mut looks, mut store) = (LookTable::new(), SpoolWriter::for_picking());
        let (mut pages, mut oversized, mut refusal) = (Vec::new(), Vec::new(), None);
        let indexes: Vec<usize> = sheets.iter().map(|&(index, _)| index).collect();
        for ((index, name), sheet) in sheets.into_iter().zip(read_ahead(workbook, &indexes)) {
            let sheet = sheet.unwrap_or_else(|| workbook.read_sheet(index, Area::SHEET))?;
            let mut picture = looks.picture_of(&sheet);
            if let (Err(_), Some(area)) = (&picture, choices.needed_area()) {
                picture = looks.picture_of(&workbook.read_sheet(index, area)?);
            }
            match picture {
                Ok((picture, undrawn)) => {
                    store.add(&picture)?;
                    pages.push(Page { name, is_hidden: workbook.is_hidden(index), undrawn });
                }
                Err(cause) => {
                    let cause = workbook.in_sheet(index, cause);
                    let cause = cause.advising("if it has a board, name that with {}", &["area"]);
                    if oversized.len() == MOST_OVERSIZED || choices.sheets.is_some() {
                        return Err(cause);
                    }
                    oversized.push(name);
                    refusal.get_or_insert(cause);
                }
            }
            progress.step(1)?;
        }
        match refusal {
            Some(cause) if pages.len() <= oversized.len() => Err(cause),
            _ if pages.is_empty() => {
                let pattern = choices.sheets.as_deref().unwrap_or("*");
                let cause = format!("no sheet's name fits `{pattern}`; the last is `{example}`");
                Err(Error::invalid(cause).advising("in {}, `*` stands for any text", &["sheet"]))
            }
            _ => Ok(Self { pages, oversized, looks, store: store.finish()? }),
        }
    }

    pub(super) fn name(&self, page: usize) -> &str {
        &self.pages[page].name
    }

    pub(super) fn picture(&self, page: usize) -> Result<Picture> {
        self.store.get(page)
    }

    /// The pictures of up to `count` of the `pages`, evenly spread from the first on.
    pub(super) fn sample(&self, pages: &[usize], count: usize) -> Result<Vec<Picture>> {
        let step = pages.len().div_ceil(count).max(1);
        pages.iter().step_by(step).map(|&page| self.picture(page)).collect()
    }

    /// What `compare` makes of each of the `pages` and the one after it.
    pub(super) fn steps<T>(
        &self,
        pages: &[usize],
        mut compare: impl FnMut(&Picture, &Picture) -> T,
    ) -> Result<Vec<T>> {
        let (mut results, mut before) = (Vec::new(), None);
        for &page in pages {
            let picture = self.picture(page)?;
            results.extend(before.as_ref().map(|before| compare(before, &picture)));
            before = Some(picture);
        }
        Ok(results)
    }
}
