//! Pairing rows by their keys, in whatever order they are.

use std::collections::BTreeSet;

use super::alignment::{Alignment, OLD_AND_NEW, Pair, Pairing, split_off_moved};
use super::excerpt::heading_row;
use super::options::{Ignored, Key, Options};
use super::{fingerprints, on_both_sides};
use crate::model::address::Address;
use crate::model::differences::hash_of;
use crate::model::value::ValueRef;
use crate::sheet::Sheet;
use crate::sheet::cells::Cell;

/// The keys for a pair of sheets with these `names`. A key whose columns are empty is left out: it
/// may be a heading, such as `Id`, and it would let any row stand for any other.
pub(super) fn of_sheets<'a>(
    sheets: &[Sheet; 2],
    names: &[String; 2],
    options: &'a Options,
) -> Vec<&'a Key> {
    let has_values = |key: &&Key| {
        key.columns().is_some_and(|columns| {
            let mut cells = sheets.iter().flat_map(Sheet::cells);
            cells.any(|cell| columns.contains(&cell.address.column) && !cell.is_empty())
        })
    };
    let named = options.keys.iter().filter(|key| names.iter().any(|name| key.is_for(name)));
    named.filter(has_values).collect()
}

/// `keys` give columns of the old sheet. There is no alignment without a key, or if the new sheet
/// lacks any of its columns.
pub(super) fn align(
    sheets: &[Sheet; 2],
    keys: &[&Key],
    ignored: &Ignored,
    options: &Options,
) -> Option<Alignment> {
    let keys: BTreeSet<u16> = keys.iter().filter_map(|key| key.columns()).flatten().collect();
    if keys.is_empty() {
        return None;
    }
    let is_compared = |cell: &Cell<'_>| !ignored.has(cell.address);
    let trusts_results = !sheets.iter().any(fingerprints::has_untrusted_results);
    let content = |columns: &Pairing, side: usize, row: u32| {
        let cells = sheets[side].row(row).filter(is_compared).filter_map(|cell| {
            let column = u32::from(cell.address.column);
            let in_new = [columns.partner(side, column)?, column][side];
            Some(hash_of((in_new, fingerprints::of_cell(&cell, trusts_results, options)?)))
        });
        cells.fold(0, u64::wrapping_add)
    };
    let ends = sheets.each_ref().map(|sheet| {
        sheet.cells().filter(|cell| !cell.is_empty()).last().map_or(0, |cell| cell.address.row + 1)
    });

    let mut columns = Pairing::in_place();
    let all_rows = |side: usize| {
        (0..ends[side]).map(|row| hash_of(content(&columns, side, row))).fold(0, u64::wrapping_add)
    };
    // No guess at the columns may fail rows that have only changed places.
    if !have_same_headings(sheets) && all_rows(0) != all_rows(1) {
        columns = Alignment::find(fingerprints::of_sheets(sheets, ignored, options)).columns;
    }
    let in_new = keys.iter().map(|&column| Some(columns.partner(0, column.into())? as u16));
    let keys = [keys.iter().copied().collect(), in_new.collect::<Option<Vec<_>>>()?];
    let by_key = on_both_sides(|side| {
        let key = |row: u32| {
            let cells =
                keys[side].iter().map(|&column| sheets[side].cell(Address::new(row, column)));
            cells.filter(is_compared).fold(0, |hash, cell| hash_of((hash, key_of(&cell, options))))
        };
        let mut rows: Vec<(u64, u32)> = (0..ends[side]).map(|row| (key(row), row)).collect();
        rows.sort_unstable();
        rows
    });

    let mut pairs = Vec::new();
    for rows in with_equal_hashes(&by_key) {
        match rows {
            [&[(_, old)], &[(_, new)]] => pairs.push([old, new]),
            _ => pair_namesakes(rows, |side, row| content(&columns, side, row), &mut pairs),
        }
    }
    pairs.sort_unstable();
    let (kept, moved) = split_off_moved(&pairs);
    Some(Alignment { rows: Pairing::new(&kept, &moved, ends), columns })
}

fn have_same_headings(sheets: &[Sheet; 2]) -> bool {
    let [old, new] = sheets.each_ref().map(|sheet| {
        let cells = heading_row(sheet).into_iter().flat_map(|row| sheet.row(row));
        cells.map(|cell| (cell.address.column, cell.value)).collect::<Vec<_>>()
    });
    !old.is_empty() && old == new
}

/// A key must be equal, whatever the tolerance.
fn key_of(cell: &Cell<'_>, options: &Options) -> u64 {
    match cell.value {
        ValueRef::Empty => 0,
        ValueRef::Number(number) => hash_of(fingerprints::rounded(number)),
        ValueRef::Date(date) => hash_of(fingerprints::rounded(date.days)),
        ValueRef::Text(text) | ValueRef::Other(text) => hash_of(options.compared_text(text)),
    }
}

/// Rows with their hashes, in the order of those.
type Hashed = [(u64, u32)];

/// For each hash that both sides have, the rows that have it.
fn with_equal_hashes(sides: &[Vec<(u64, u32)>; 2]) -> impl Iterator<Item = [&Hashed; 2]> {
    let [old, new] = sides.each_ref().map(|rows| rows.chunk_by(|a, b| a.0 == b.0));
    let mut new = new.peekable();
    old.filter_map(move |old| {
        while new.next_if(|new| new[0].0 < old[0].0).is_some() {}
        Some([old, new.next_if(|new| new[0].0 == old[0].0)?])
    })
}

/// Of rows that share a key, pairs those with the same `content`, and then the rest in their order.
fn pair_namesakes(rows: [&Hashed; 2], content: impl Fn(usize, u32) -> u64, pairs: &mut Vec<Pair>) {
    let by_content = OLD_AND_NEW.map(|side| {
        let mut hashed: Vec<_> =
            rows[side].iter().map(|&(_, row)| (content(side, row), row)).collect();
        hashed.sort_unstable();
        hashed
    });
    let equal = with_equal_hashes(&by_content).flat_map(|[old, new]| old.iter().zip(new));
    let equal: Vec<Pair> = equal.map(|(old, new)| [old.1, new.1]).collect();
    let [old, new] = OLD_AND_NEW.map(|side| {
        let mut paired: Vec<u32> = equal.iter().map(|pair| pair[side]).collect();
        paired.sort_unstable();
        rows[side].iter().map(|&(_, row)| row).filter(move |row| paired.binary_search(row).is_err())
    });
    pairs.extend(old.zip(new).map(Pair::from).chain(equal));
}
