//! Deciding which old sheet became which new one.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::alignment::{Fingerprint, OLD_AND_NEW, Pair, Pairing, shared, split_off_moved};
use super::fingerprints;
use super::options::Options;
use crate::model::address::Area;
use crate::model::error::Result;
use crate::sheet::Workbook;

/// How many of a sheet's fingerprints stand for it.
const SAMPLE: usize = 200;
/// How many of the nearest sheets without a partner a sheet is compared with.
const RIVALS: usize = 200;
/// A sheet with no more different cells than this can't be known by them.
const FEW_CELLS: usize = 3;

/// Pairs sheets by name, then by content, and nearly empty ones by their place.
pub(super) fn pair_sheets(books: &mut [Workbook; 2], options: &Options) -> Result<Pairing> {
    let names = books.each_ref().map(Workbook::sheet_names);
    let counts = names.each_ref().map(|names| names.len() as u32);
    let mut partners = Partners(counts.map(|count| vec![None; count as usize]));
    for spell in [str::to_owned, str::to_lowercase] {
        let name =
            |side: usize, sheet: u32| spell(&options.compared_text(&names[side][sheet as usize]));
        // Names that differ only in what is ignored are paired in their order.
        let mut new_ones: HashMap<String, VecDeque<u32>> = HashMap::new();
        for new in partners.single(1) {
            new_ones.entry(name(1, new)).or_default().push_back(new);
        }
        for old in partners.single(0).collect::<Vec<_>>() {
            if let Some(new) = new_ones.get_mut(&name(0, old)).and_then(VecDeque::pop_front) {
                partners.join([old, new]);
            }
        }
    }

    let singles = OLD_AND_NEW.map(|side| {
        let is_compared =
            |&sheet: &u32| !options.ignored_on(&[&names[side][sheet as usize]]).is_whole_sheet();
        partners.single(side).filter(is_compared).collect::<Vec<_>>()
    });
    if !singles.iter().any(Vec::is_empty) {
        let [old, new] = books;
        let samples = rayon::join(
            || samples(old, &singles[0], options),
            || samples(new, &singles[1], options),
        );
        join_renamed(&mut partners, &[samples.0?, samples.1?]);
    }

    let pairs = (0..).zip(&partners.0[0]).filter_map(|(old, &new)| Some([old, new?]));
    let (kept, moved) = split_off_moved(&pairs.collect::<Vec<_>>());
    Ok(Pairing::new(&kept, &moved, counts))
}

/// For each side, the partner of each sheet.
struct Partners([Vec<Option<u32>>; 2]);

impl Partners {
    fn of(&self, side: usize, sheet: u32) -> Option<u32> {
        self.0[side][sheet as usize]
    }

    fn single(&self, side: usize) -> impl Iterator<Item = u32> {
        (0..self.0[side].len() as u32).filter(move |&sheet| self.of(side, sheet).is_none())
    }

    /// Does nothing if either has a partner.
    fn join(&mut self, [old, new]: Pair) {
        if self.of(0, old).or(self.of(1, new)).is_none() {
            (self.0[0][old as usize], self.0[1][new as usize]) = (Some(new), Some(old));
        }
    }
}

/// A sheet's number, and the lowest of its fingerprints. Two sheets that share many cells also
/// share many of those.
type Sample = (u32, Vec<Fingerprint>);

fn samples(book: &mut Workbook, sheets: &[u32], options: &Options) -> Result<Vec<Sample>> {
    let sample = |&number: &u32| {
        let sheet = book.read_sheet(number as usize, Area::SHEET)?;
        let cells = sheet.cells().filter_map(|cell| fingerprints::of_cell(&cell, false, options));
        let mut cells: Vec<Fingerprint> = cells.collect();
        cells.sort_unstable();
        cells.dedup();
        Ok((number, cells[..cells.len().min(SAMPLE)].to_vec()))
    };
    sheets.iter().map(sample).collect()
}

fn join_renamed(partners: &mut Partners, [olds, news]: &[Vec<Sample>; 2]) {
    let mut alike = Vec::new();
    for (place, (old, old_cells)) in olds.iter().enumerate() {
        for (new, new_cells) in news.iter().skip(place.saturating_sub(RIVALS / 2)).take(RIVALS) {
            let most = old_cells.len().max(new_cells.len()).max(1);
            let percent = 100 * shared(old_cells, new_cells) / most;
            // In the same place, less likeness is enough.
            if percent >= if old == new { 20 } else { 50 } {
                alike.push((Reverse(percent), old.abs_diff(*new), [*old, *new]));
            }
        }
    }
    alike.sort_unstable();
    for (_, _, pair) in alike {
        partners.join(pair);
    }

    let is_small = |(_, cells): &&Sample| cells.len() <= FEW_CELLS;
    for &(old, _) in olds.iter().filter(is_small) {
        let before = old.checked_sub(1).map(|before| partners.of(0, before));
        let same_place = before.map_or(Some(0), |partner| partner.map(|new| new + 1));
        if let Some(&(new, _)) = news.iter().filter(is_small).find(|new| Some(new.0) == same_place)
        {
            partners.join([old, new]);
        }
    }
}
