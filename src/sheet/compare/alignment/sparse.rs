//! Aligning sheets whose rows are nearly all blank, at no cost for those.

use super::Fingerprints;
use super::anchors::{OLD_AND_NEW, Pair};
use super::lines::shared;
use super::pairing::{Fate, Pairing};

pub(super) fn is_sparse(sheet: &Fingerprints) -> bool {
    sheet.size[0] as usize > 1_000 + 16 * sheet.rows.len()
}

/// Takes the blank rows out of a sheet, and returns the numbers that the others had.
pub(super) fn close_up(sheet: &mut Fingerprints) -> Vec<u32> {
    sheet.size[0] = sheet.rows.len() as u32;
    sheet.rows.iter_mut().zip(0..).map(|((row, _), place)| std::mem::replace(row, place)).collect()
}

/// Puts the blank rows back into a pairing of the `sheets` that were closed up. Between two pairs
/// that have a cell in common, as many rows as possible are paired in their order.
pub(super) fn spread(
    closed: &Pairing,
    sheets: &[Fingerprints; 2],
    numbers: &[Vec<u32>; 2],
) -> Pairing {
    let cells = |side: usize, row: u32| {
        let places = sheets[side].rows.get(row as usize).map_or(0..0, |(_, places)| places.clone());
        let mut cells = sheets[side].cells[places].to_vec();
        cells.sort_unstable();
        cells
    };
    let ends = sheets.each_ref().map(|sheet| sheet.size[0]);
    let kept = closed.runs().filter(|run| run.fate == Fate::Kept).flat_map(|run| run.pairs(ends));
    let (mut spans, mut next, mut next_closed) = (Vec::new(), [0; 2], [0; 2]);
    for pair in kept.filter(|&[old, new]| shared(&cells(0, old), &cells(1, new)) > 0) {
        let rows: Pair = OLD_AND_NEW.map(|side| numbers[side][pair[side] as usize]);
        let gaps = OLD_AND_NEW.map(|side| rows[side] - next[side]);
        let (longer, common) = (usize::from(gaps[1] > gaps[0]), gaps[0].min(gaps[1]));
        // The rows that one side has more start at its first one that is not blank.
        let before = (numbers[longer][next_closed[longer] as usize] - next[longer]).min(common);
        spans.extend([
            (next, before),
            (rows.map(|row| row - (common - before)), common - before + 1),
        ]);
        (next, next_closed) = (rows.map(|row| row + 1), pair.map(|row| row + 1));
    }
    Pairing::of_spans(spans.into_iter().filter(|&(_, count)| count > 0), &[], next)
}
