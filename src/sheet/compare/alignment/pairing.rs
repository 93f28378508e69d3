//! Which old row or column is which new one.

use std::ops::Range;

use super::anchors::{OLD_AND_NEW, Pair};

/// What became of a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    /// Both sides have it, in the same order among the other kept lines.
    Kept,
    Moved,
    Inserted,
    Deleted,
}

/// Neighboring lines with the same fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub fate: Fate,
    /// The first old and new line. On a side that lacks them, this is where they would be.
    pub starts: Pair,
    pub count: u32,
    /// How many kept lines come before it.
    kept_before: u32,
}

impl Run {
    pub(crate) fn is_on(self, side: usize) -> bool {
        self.fate != [Fate::Inserted, Fate::Deleted][side]
    }

    pub(crate) fn is_paired(self) -> bool {
        matches!(self.fate, Fate::Kept | Fate::Moved)
    }

    pub(crate) fn lines(self, side: usize) -> Range<u32> {
        self.starts[side]..self.starts[side] + self.count
    }

    /// Its paired lines, if it has any, until both sides have reached their `ends`.
    pub(crate) fn pairs(self, ends: Pair) -> impl Iterator<Item = Pair> {
        let pairs = self.lines(0).zip(self.lines(1)).map(Pair::from);
        pairs.take_while(move |&[old, new]| self.is_paired() && (old < ends[0] || new < ends[1]))
    }
}

/// Longer than any sheet.
const ENDLESS: u32 = 1 << 24;

/// Every line of both sides. After the lines in use, the blank ones pair off without end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// In the new side's order, with deleted lines where they were.
    runs: Vec<Run>,
    /// For each side, the runs that it has, in its own order.
    by_side: [Vec<Run>; 2],
}

impl Pairing {
    /// Each line with the line of the same number.
    pub(crate) fn in_place() -> Self {
        Self::new(&[], &[], [0, 0])
    }

    /// `kept` is in order. Other lines before `ends` are inserted or deleted, unless they `moved`.
    pub(crate) fn new(kept: &[Pair], moved: &[Pair], ends: Pair) -> Self {
        Self::of_spans(kept.iter().map(|&pair| (pair, 1)), moved, ends)
    }

    /// As [`Self::new`], with each of the `kept` standing for a number of neighbors.
    pub(super) fn of_spans(
        kept: impl Iterator<Item = (Pair, u32)>,
        moved: &[Pair],
        ends: Pair,
    ) -> Self {
        let mut origins = vec![None; if moved.is_empty() { 0 } else { ends[1] as usize }];
        let mut has_left = vec![false; if moved.is_empty() { 0 } else { ends[0] as usize }];
        for &[old, new] in moved {
            (origins[new as usize], has_left[old as usize]) = (Some(old), true);
        }
        let mut runs = Vec::new();
        let mut next = [0, 0];
        for (pair, count) in kept.chain([(ends, ENDLESS)]) {
            if moved.is_empty() {
                push(&mut runs, Fate::Deleted, next, pair[0] - next[0]);
                push(&mut runs, Fate::Inserted, [pair[0], next[1]], pair[1] - next[1]);
                next = pair;
            }
            for old in (next[0]..pair[0]).filter(|&old| has_left.get(old as usize) != Some(&true)) {
                push(&mut runs, Fate::Deleted, [old, next[1]], 1);
            }
            for new in next[1]..pair[1] {
                match origins.get(new as usize) {
                    Some(&Some(old)) => push(&mut runs, Fate::Moved, [old, new], 1),
                    _ => push(&mut runs, Fate::Inserted, [pair[0], new], 1),
                }
            }
            push(&mut runs, Fate::Kept, pair, count);
            next = pair.map(|line| line + count);
        }
        let by_side = OLD_AND_NEW.map(|side| {
            let mut own: Vec<Run> = runs.iter().copied().filter(|run| run.is_on(side)).collect();
            own.sort_unstable_by_key(|run| run.starts[side]);
            let mut kept = 0;
            for run in &mut own {
                run.kept_before = kept;
                kept += if run.fate == Fate::Kept { run.count } else { 0 };
            }
            own
        });
        Self { runs, by_side }
    }

    pub(crate) fn is_in_place(&self) -> bool {
        self.runs.len() == 1
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.runs.iter().copied()
    }

    /// The paired lines, in the new side's order, until both sides have reached their `ends`.
    pub(crate) fn pairs(&self, ends: Pair) -> impl Iterator<Item = Pair> {
        self.runs().flat_map(move |run| run.pairs(ends))
    }

    pub(crate) fn run_at(&self, side: usize, line: u32) -> Run {
        let runs = &self.by_side[side];
        runs[runs.partition_point(|run| run.starts[side] <= line) - 1]
    }

    /// The number that a line of `side` has on the other side.
    pub(crate) fn partner(&self, side: usize, line: u32) -> Option<u32> {
        let run = self.run_at(side, line);
        run.is_paired().then(|| run.starts[1 - side] + (line - run.starts[side]))
    }

    /// The new line that is where a moved run was: the last kept line that it passed.
    pub(crate) fn place_left_by(&self, moved: Run) -> u32 {
        let [was, is] = OLD_AND_NEW.map(|side| self.kept_before(side, moved.starts[side]));
        let passed = if was > is { was - 1 } else { was };
        let runs = &self.by_side[1];
        let run = runs[runs.partition_point(|run| run.kept_before <= passed) - 1];
        if was == is { moved.starts[1] } else { run.starts[1] + passed - run.kept_before }
    }

    /// How many kept lines come before a line of `side`. Two ranges hold the same kept lines if
    /// this is the same at both their ends.
    pub(crate) fn kept_before(&self, side: usize, line: u32) -> u32 {
        let run = self.run_at(side, line);
        run.kept_before + if run.fate == Fate::Kept { line - run.starts[side] } else { 0 }
    }
}

fn push(runs: &mut Vec<Run>, fate: Fate, starts: Pair, count: u32) {
    let leads_here =
        |run: &Run| (0..2).all(|side| !run.is_on(side) || run.lines(side).end == starts[side]);
    match runs.last_mut() {
        _ if count == 0 => {}
        Some(last) if last.fate == fate && leads_here(last) => last.count += count,
        _ => runs.push(Run { fate, starts, count, kept_before: 0 }),
    }
}
