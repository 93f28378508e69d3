//! Finding the lines that are surely the same on both sides, wherever they are.

use std::ops::Range;

use similar::{Algorithm, DiffOp};

use super::lines::{Basis, Lines};

/// The number of an old line and of a new one.
pub(crate) type Pair = [u32; 2];
/// The sides of a comparison, by which every pair is indexed.
pub(crate) const OLD_AND_NEW: [usize; 2] = [0, 1];

/// Pairs the lines in `ranges` that are equal and occur once on each side, and then those that
/// share cells which no other line has. The result is in the old side's order.
pub(super) fn find(lines: [&Lines; 2], ranges: &[Range<u32>; 2]) -> Vec<Pair> {
    let hashes = OLD_AND_NEW.map(|side| {
        let all = (0..lines[side].count()).map(move |number| (lines[side].get(number), number));
        all.filter(|(line, _)| !line.is_blank()).map(|(line, number)| (line.hash, number)).collect()
    });
    let mut pairs: Vec<Pair> = once_on_each_side(hashes).map(|(_, pair)| pair).collect();
    pairs.retain(|[old, new]| ranges[0].contains(old) && ranges[1].contains(new));

    let rest = OLD_AND_NEW.map(|side| unpaired(ranges[side].clone(), &pairs, side));
    pairs.extend(similar_lines(lines, &rest));
    pairs.sort_unstable();
    pairs
}

/// The lines in `range` that none of `pairs` has on this side.
pub(super) fn unpaired<'a>(
    range: Range<u32>,
    pairs: impl IntoIterator<Item = &'a Pair>,
    side: usize,
) -> Vec<u32> {
    let mut is_paired = vec![false; range.end as usize];
    for pair in pairs {
        if let Some(is_paired) = is_paired.get_mut(pair[side] as usize) {
            *is_paired = true;
        }
    }
    range.filter(|&line| !is_paired[line as usize]).collect()
}

/// The keys that exactly one old and one new line have, with those lines.
fn once_on_each_side<K: Copy + Ord>(keys: [Vec<(K, u32)>; 2]) -> impl Iterator<Item = (K, Pair)> {
    const SEVERAL: u32 = u32::MAX;
    let [old, new] = keys.map(|mut keys| {
        keys.sort_unstable();
        keys.dedup();
        keys.dedup_by(|next, first| {
            first.1 = if next.0 == first.0 { SEVERAL } else { first.1 };
            next.0 == first.0
        });
        keys.retain(|&(_, line)| line != SEVERAL);
        keys
    });
    let mut new = new.into_iter().peekable();
    old.into_iter().filter_map(move |(key, old_line)| {
        while new.next_if(|&(other, _)| other < key).is_some() {}
        new.next_if(|&(other, _)| other == key).map(|(_, new_line)| (key, [old_line, new_line]))
    })
}

/// Two lines that have cells which no other line has.
#[derive(Clone, Copy)]
struct Candidate {
    pair: Pair,
    /// How many such cells they share.
    votes: usize,
    /// Whether one of those is text, which is likely a name. Numbers are often equal by chance.
    shares_a_name: bool,
}

/// Pairs lines among these `numbers`, which are in order.
fn similar_lines(lines: [&Lines; 2], numbers: &[Vec<u32>; 2]) -> Vec<Pair> {
    if numbers.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let cells = OLD_AND_NEW.map(|side| {
        let cells_of = |line| lines[side].get(line).cells.iter().map(move |&cell| (cell, line));
        let mut cells = Vec::with_capacity(lines[side].cell_count());
        cells.extend((0..lines[side].count()).flat_map(cells_of));
        cells
    });
    let mut votes: Vec<(Pair, bool)> =
        once_on_each_side(cells).map(|(cell, pair)| (pair, cell.is(Basis::Text))).collect();
    votes.retain(|(pair, _)| (0..2).all(|side| numbers[side].binary_search(&pair[side]).is_ok()));
    votes.sort_unstable();
    let candidates = votes.chunk_by(|a, b| a.0 == b.0).map(|same| Candidate {
        pair: same[0].0,
        votes: same.len(),
        shares_a_name: same.iter().any(|&(_, is_text)| is_text),
    });
    let candidates = clear_winners(clear_winners(candidates.collect(), 1), 0);

    // Among very many lines, a few fingerprints of names are equal by chance too.
    let named = candidates.iter().filter(|candidate| candidate.shares_a_name).count();
    let names_count = 50 * named >= numbers[0].len().min(numbers[1].len());
    let follows = |a: &Candidate, b: &Candidate| a.pair.map(|line| line + 1) == b.pair;
    let is_convincing = |candidate: &Candidate| {
        let [old, new] = OLD_AND_NEW.map(|side| lines[side].get(candidate.pair[side]));
        candidate.shares_a_name && names_count || old.shared(new) > old.differing(new)
    };
    let runs = candidates.chunk_by(follows);
    let runs = runs.filter(|run| run.len() > 2 || run.iter().any(is_convincing));
    runs.flatten().map(|candidate| candidate.pair).collect()
}

/// For each line of one side, in order, the candidate that is better than all its others.
fn clear_winners(mut candidates: Vec<Candidate>, side: usize) -> Vec<Candidate> {
    let merit = |candidate: &Candidate| (candidate.votes, candidate.shares_a_name);
    candidates.sort_unstable_by_key(|candidate| (candidate.pair[side], merit(candidate)));
    let rivals = candidates.chunk_by(|a, b| a.pair[side] == b.pair[side]);
    let winners = rivals.filter_map(|rivals| match rivals {
        [.., second, best] if merit(second) == merit(best) => None,
        _ => rivals.last().copied(),
    });
    winners.collect()
}

/// Splits pairs, which are in the old side's order, into as many as can keep their order, and the
/// others, which have moved.
pub(crate) fn split_off_moved(pairs: &[Pair]) -> (Vec<Pair>, Vec<Pair>) {
    let in_old_order: Vec<u32> = pairs.iter().map(|&[_, new]| new).collect();
    let mut in_new_order = in_old_order.clone();
    in_new_order.sort_unstable();
    let (mut kept, mut moved) = (Vec::new(), Vec::new());
    // As every item occurs once on each side, this algorithm takes n log n steps at worst.
    for step in similar::capture_diff_slices(Algorithm::Hunt, &in_old_order, &in_new_order) {
        let list = if matches!(step, DiffOp::Equal { .. }) { &mut kept } else { &mut moved };
        list.extend(&pairs[step.old_range()]);
    }
    (kept, moved)
}
