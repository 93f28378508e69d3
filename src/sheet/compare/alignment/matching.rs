//! Deciding which old line became which new one, for rows or for columns.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::anchors::{self, OLD_AND_NEW, Pair, split_off_moved, unpaired};
use super::gaps::Gap;
use super::lines::{Basis, Lines};
use super::pairing::Pairing;

/// Pairs equal lines at both ends, then lines that are unique, then what lies between those.
pub(super) fn match_lines(lines: [&Lines; 2]) -> Pairing {
    let counts = lines.map(Lines::count);
    let middle = without_equal_ends(lines);
    let (anchors, mut moved) = split_off_moved(&anchors::find(lines, &middle));
    add_equal_neighbors(lines, &middle, &anchors, &mut moved);

    let mut kept: Vec<Pair> = (0..middle[0].start).map(|line| [line, line]).collect();
    let loose =
        OLD_AND_NEW.map(|side| unpaired(middle[side].clone(), anchors.iter().chain(&moved), side));
    let mut rest = loose.each_ref().map(Vec::as_slice);
    for anchor in anchors {
        let numbers = OLD_AND_NEW.map(|side| {
            let before;
            (before, rest[side]) =
                rest[side].split_at(rest[side].partition_point(|&line| line < anchor[side]));
            before
        });
        Gap { lines, numbers, is_last: false }.pair_into(&mut kept);
        kept.push(anchor);
    }
    Gap { lines, numbers: rest, is_last: middle[0].end == counts[0] }.pair_into(&mut kept);
    kept.extend((middle[0].end..counts[0]).zip(middle[1].end..).map(Pair::from));

    moved.extend(equal_leftovers(lines, &kept, &moved));
    finish(lines, kept, &moved)
}

/// Pairs each line with the line of the same number.
pub(super) fn match_in_place(lines: [&Lines; 2]) -> Pairing {
    let count = lines[0].count().min(lines[1].count());
    finish(lines, (0..count).map(|line| [line, line]).collect(), &[])
}

fn without_equal_ends(lines: [&Lines; 2]) -> [Range<u32>; 2] {
    let [olds, news] = lines.map(Lines::count);
    let are_equal = |old, new| lines[0].get(old).hash == lines[1].get(new).hash;
    let start = (0..olds.min(news)).take_while(|&line| are_equal(line, line)).count() as u32;
    // Programs store more or fewer blank lines at the end of a sheet, so those say nothing.
    let ends_in_blank = olds == 0 || lines[0].get(olds - 1).is_blank();
    let from_the_end = (start..olds).rev().zip((start..news).rev());
    let end = from_the_end.take_while(|&(old, new)| !ends_in_blank && are_equal(old, new));
    let end = end.count() as u32;
    [start..olds - end, start..news - end]
}

/// Lets a moved line take along the equal lines after it, such as the blank ones in a block.
fn add_equal_neighbors(
    lines: [&Lines; 2],
    ranges: &[Range<u32>; 2],
    kept: &[Pair],
    moved: &mut Vec<Pair>,
) {
    if moved.is_empty() {
        return;
    }
    let mut loose = OLD_AND_NEW.map(|side| {
        let loose = unpaired(ranges[side].clone(), kept.iter().chain(&*moved), side);
        loose.into_iter().collect::<HashSet<_>>()
    });
    let ends: HashSet<Pair> = moved.iter().copied().collect();
    for index in 0..moved.len() {
        let after = (1..).map(|step| moved[index].map(|line| line + step));
        let equal = after.take_while(|&[old, new]| {
            loose[0].contains(&old)
                && loose[1].contains(&new)
                && lines[0].get(old).hash == lines[1].get(new).hash
        });
        let equal: Vec<Pair> = equal.collect();
        // Unless the block goes on after them, they may as well have stayed.
        if equal.last().is_some_and(|last| ends.contains(&last.map(|line| line + 1))) {
            for &[old, new] in &equal {
                loose[0].remove(&old);
                loose[1].remove(&new);
            }
            moved.extend(equal);
        }
    }
}

/// A line that is deleted in one place and inserted in another has moved.
fn equal_leftovers(lines: [&Lines; 2], kept: &[Pair], moved: &[Pair]) -> Vec<Pair> {
    let [deleted, inserted] = OLD_AND_NEW.map(|side| {
        let mut loose = unpaired(0..lines[side].count(), kept.iter().chain(moved), side);
        loose.retain(|&line| !lines[side].get(line).is_blank());
        loose
    });
    let mut by_hash: HashMap<u64, VecDeque<u32>> = HashMap::new();
    for line in inserted {
        by_hash.entry(lines[1].get(line).hash).or_default().push_back(line);
    }
    let partner = |old| Some([old, by_hash.get_mut(&lines[0].get(old).hash)?.pop_front()?]);
    deleted.into_iter().filter_map(partner).collect()
}

/// Decides on the lines that one side has past the other's end, where they push nothing along.
/// A block of values there is inserted or deleted. The others, such as a single value, are paired
/// with the blank lines that follow every sheet, and so are reported as changed cells.
fn finish(lines: [&Lines; 2], mut kept: Vec<Pair>, moved: &[Pair]) -> Pairing {
    let mut ends = lines.map(Lines::count);
    for side in [0, 1] {
        let start = kept.last().map_or(0, |last| last[side] + 1);
        let tail = unpaired(start..lines[side].count(), moved, side);
        let is_blank = |line: u32| lines[side].get(line).is_blank();
        for block in tail.chunk_by(|&a, &b| !is_blank(a) && !is_blank(b)) {
            let cells = block.iter().flat_map(|&line| lines[side].get(line).cells);
            if cells.filter(|cell| !cell.is(Basis::Fill)).nth(1).is_some() {
                continue;
            }
            for &line in block {
                let mut pair = ends;
                pair[side] = line;
                kept.push(pair);
                ends[1 - side] += 1;
            }
        }
    }
    Pairing::new(&kept, moved, ends)
}
