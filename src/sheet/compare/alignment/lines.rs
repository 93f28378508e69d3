//! The rows or the columns of a sheet, reduced to fingerprints of their cells.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

/// What a [`Fingerprint`] was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The fill of a cell that has no value.
    Fill,
    Text,
    /// A number, a date, a formula or anything else.
    OtherValue,
}

/// A hash of one cell, with its [`Basis`] in the lowest two bits. Fingerprints only guide the
/// alignment: a collision can make a report longer, and never hides a difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(u32);

const BASIS_BITS: u32 = 0b11;

impl Fingerprint {
    pub(crate) fn new(basis: Basis, content: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        Self(hasher.finish() as u32 & !BASIS_BITS | basis as u32)
    }

    /// A fingerprint that is equal only for the same content at the same place along the line.
    pub(super) fn placed(self, place: u32) -> Self {
        let mixed = mix(u64::from(self.0) << 32 | u64::from(place));
        Self(mixed as u32 & !BASIS_BITS | self.0 & BASIS_BITS)
    }

    pub(crate) fn is(self, basis: Basis) -> bool {
        self.0 & BASIS_BITS == basis as u32
    }
}

/// The last step of the `SplitMix64` generator, which spreads each bit over all the others.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// One row or column.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line<'a> {
    /// Sorted, so that two lines compare in one pass.
    pub cells: &'a [Fingerprint],
    pub hash: u64,
}

impl Line<'_> {
    pub(super) fn is_blank(self) -> bool {
        self.cells.is_empty()
    }

    /// How many cells the two lines have in common.
    pub(super) fn shared(self, other: Self) -> usize {
        if self.hash == other.hash { self.cells.len() } else { shared(self.cells, other.cells) }
    }

    /// About how many cells would be reported if the two lines were paired.
    pub(super) fn differing(self, other: Self) -> usize {
        self.cells.len().max(other.cells.len()).saturating_sub(self.shared(other))
    }
}

/// How many items two sorted lists have in common.
pub(crate) fn shared(a: &[Fingerprint], b: &[Fingerprint]) -> usize {
    let (mut in_a, mut in_b, mut count) = (0, 0, 0);
    while in_a < a.len() && in_b < b.len() {
        let order = a[in_a].cmp(&b[in_b]);
        count += usize::from(order == Ordering::Equal);
        in_a += usize::from(order != Ordering::Greater);
        in_b += usize::from(order != Ordering::Less);
    }
    count
}

/// All the rows, or all the columns, of one sheet.
pub(super) struct Lines {
    cells: Vec<Fingerprint>,
    /// Where each line starts in `cells`, and where the last one ends.
    starts: Vec<u32>,
    hashes: Vec<u64>,
}

impl Lines {
    /// `cells` gives each fingerprint with the number of its line, which is below `count`.
    pub(super) fn new(count: u32, cells: impl Iterator<Item = (u32, Fingerprint)> + Clone) -> Self {
        let mut starts = vec![0_u32; count as usize + 1];
        for (line, _) in cells.clone() {
            starts[line as usize + 1] += 1;
        }
        for line in 0..count as usize {
            starts[line + 1] += starts[line];
        }
        let mut by_line = vec![Fingerprint::default(); starts[count as usize] as usize];
        let mut next = starts.clone();
        for (line, fingerprint) in cells {
            by_line[next[line as usize] as usize] = fingerprint;
            next[line as usize] += 1;
        }
        let hashes = starts.windows(2).map(|ends| {
            let line = &mut by_line[ends[0] as usize..ends[1] as usize];
            line.sort_unstable();
            line.iter().fold(0, |hash: u64, cell| mix(hash.wrapping_add(u64::from(cell.0) + 1)))
        });
        let hashes = hashes.collect();
        Self { cells: by_line, starts, hashes }
    }

    pub(super) fn count(&self) -> u32 {
        self.hashes.len() as u32
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Past the last line, all are blank.
    pub(super) fn get(&self, line: u32) -> Line<'_> {
        let line = line as usize;
        self.hashes.get(line).map_or_else(Line::default, |&hash| {
            let cells = &self.cells[self.starts[line] as usize..self.starts[line + 1] as usize];
            Line { cells, hash }
        })
    }
}
