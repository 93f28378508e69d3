//! What a sheet says of whole rows, or of whole columns.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A row or column of fewer points than this, about 3 pixels, looks like a border.
const SMALLEST_SEEN: f32 = 2.5;

/// A length such as `0.5in`, in points.
pub(super) fn points(length: &str) -> Option<f32> {
    let units = [
        ("pt", 1.0),
        ("in", 72.0),
        ("cm", 72.0 / 2.54),
        ("mm", 7.2 / 2.54),
        ("pc", 12.0),
        ("px", 0.75),
    ];
    let points = units.into_iter().find_map(|(unit, size)| {
        Some(length.strip_suffix(unit)?.trim().parse::<f32>().ok()? * size)
    });
    points.filter(|points| points.is_finite())
}

/// One row or column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Line {
    /// The style of its cells that the sheet doesn't store, as an index into the sheet's styles.
    pub style: Option<u32>,
    pub hidden: bool,
    /// Its height or width in points, if the file gives one.
    pub size: Option<f32>,
    /// Whether a row keeps that height. Otherwise it takes that of its content.
    pub is_fixed: bool,
    /// How many groups of the outline it is in.
    pub level: u8,
    /// Whether it stands for a group that is folded away.
    pub is_collapsed: bool,
}

impl Line {
    fn points(self, usual_size: f32) -> f32 {
        if self.hidden { 0.0 } else { self.size.unwrap_or(usual_size).max(0.0) }
    }

    /// Whether it is hidden, or shrunk to next to nothing.
    pub(crate) fn is_unseen(self) -> bool {
        self.hidden || self.size.is_some_and(|size| size < SMALLEST_SEEN)
    }
}

/// All the rows or all the columns of a sheet, counted from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    /// Each line that is in no run.
    pub usual: Line,
    /// The last number and the line of each run, by its first number. Runs don't overlap.
    runs: BTreeMap<u32, (u32, Line)>,
}

impl Lines {
    pub(crate) fn get(&self, number: u32) -> Line {
        match self.runs.range(..=number).next_back() {
            Some((_, &(last, line))) if number <= last => line,
            _ => self.usual,
        }
    }

    /// The runs of equal lines that differ from [`Self::usual`], in order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (RangeInclusive<u32>, Line)> {
        self.runs.iter().map(|(&first, &(last, line))| (first..=last, line))
    }

    /// Of two runs that overlap, the later one counts.
    pub(super) fn set(&mut self, first: u32, last: u32, line: Line) {
        while let Some((&start, &(end, old))) = self.runs.range(..=last).next_back()
            && end >= first
        {
            self.runs.remove(&start);
            if start < first {
                self.runs.insert(start, (first - 1, old));
            }
            if end > last {
                self.runs.insert(last + 1, (end, old));
            }
        }
        if line == self.usual {
            return;
        }
        match self.runs.range_mut(..first).next_back() {
            Some((_, (end, same))) if *end + 1 == first && *same == line => *end = last,
            _ => drop(self.runs.insert(first, (last, line))),
        }
    }

    /// The end of the run, or of the gap between runs, that line `number` is in. The gap after all
    /// runs ends at `last`.
    pub(super) fn end_of_run(&self, number: u32, last: u32) -> u32 {
        match self.runs.range(..=number).next_back() {
            Some((_, &(end, _))) if number <= end => end,
            _ => self.runs.range(number..).next().map_or(last, |(&next, _)| next - 1),
        }
    }

    /// The line that lies `distance` points past the start of line `first`, at most line `last`, and
    /// how far into it that is.
    pub(super) fn reach(
        &self,
        first: u32,
        distance: f32,
        usual_size: f32,
        last: u32,
    ) -> (u32, f32) {
        let (mut number, mut left) = (first, distance);
        while number < last {
            let end = self.end_of_run(number, last);
            let size = self.get(number).points(usual_size);
            let length = size * (end - number + 1) as f32;
            if size > 0.0 && left < length {
                return ((number + (left.max(0.0) / size) as u32).min(last), left % size);
            }
            (number, left) = (end + 1, left - length);
        }
        (last, 0.0)
    }

    /// The points from the start of line `first` to that of line `end`.
    pub(super) fn length(&self, mut first: u32, end: u32, usual_size: f32) -> f32 {
        let mut length = 0.0;
        while first < end {
            let next = (self.end_of_run(first, end) + 1).min(end);
            length += self.get(first).points(usual_size) * (next - first) as f32;
            first = next;
        }
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_run_cuts_into_an_earlier_one_and_equal_neighbors_join() {
        let [hidden, tall] = [(true, None), (false, Some(30.0))].map(|(hidden, size)| Line {
            hidden,
            size,
            ..Line::default()
        });
        let mut lines = Lines::default();
        lines.set(0, 9, hidden);
        lines.set(10, 10, hidden);
        lines.set(3, 4, tall);
        assert_eq!(
            lines.runs().collect::<Vec<_>>(),
            [(0..=2, hidden), (3..=4, tall), (5..=10, hidden)]
        );
        assert_eq!([10.0, 45.0, 80.0].map(|points| lines.reach(0, points, 15.0, 99).0), [3, 4, 12]);
    }
}
