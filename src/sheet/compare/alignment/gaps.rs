//! Pairing the lines that lie between two anchors.

use similar::{Algorithm, DiffOp};

use super::anchors::{OLD_AND_NEW, Pair};
use super::lines::{Line, Lines};

/// About how many cells the search of a whole sheet may look at, which keeps its time linear.
const EFFORT: usize = 32_000_000;

/// Old and new lines that have no partner yet, and that come between the same two pairs.
#[derive(Clone, Copy)]
pub(super) struct Gap<'a> {
    pub lines: [&'a Lines; 2],
    pub numbers: [&'a [u32]; 2],
    /// Whether nothing follows it, so that lines added at its end push no others along.
    pub is_last: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Pair,
    Delete,
    Insert,
}

impl Gap<'_> {
    /// Adds pairs in order. The lines that get no partner are inserted or deleted.
    pub(super) fn pair_into(self, pairs: &mut Vec<Pair>) {
        if !self.search(pairs) {
            let guesses = [self.by_equal_lines(), self.around_one_block()];
            pairs
                .extend(guesses.into_iter().max_by_key(|it| self.likeness(it)).unwrap_or_default());
        }
    }

    fn line(&self, side: usize, index: usize) -> Line<'_> {
        self.lines[side].get(self.numbers[side][index])
    }

    /// How far the search strays from the shortest way through the gap, in lines.
    fn reach(&self) -> usize {
        let size: usize =
            self.lines.iter().map(|lines| lines.cell_count() + lines.count() as usize).sum();
        (EFFORT / 2 / size.max(1)).clamp(4, 200)
    }

    /// Finds the pairs that leave the fewest cells unexplained, by dynamic programming in a band
    /// around the diagonal. Returns false if one side is so much longer that it would be slow.
    fn search(self, pairs: &mut Vec<Pair>) -> bool {
        let [olds, news] = self.numbers.map(<[u32]>::len);
        let reach = self.reach();
        if olds.abs_diff(news).min(olds).min(news) > 4 * reach {
            return false;
        }
        if olds == 0 || news == 0 {
            return true;
        }
        let (behind, ahead) =
            (reach + olds.saturating_sub(news), reach + news.saturating_sub(olds));
        let band = |old: usize| old.saturating_sub(behind)..=(old + ahead).min(news);
        let width = (behind + ahead).min(news) + 1;
        let step_at = |old: usize, new: usize| old * width + new - band(old).start();

        // Going backward lets the walk forward pair lines for as long as that costs nothing.
        let mut steps = vec![Step::Pair; (olds + 1) * width];
        let (mut costs, mut later_costs) = (vec![0; news + 1], vec![0; news + 1]);
        for old in (0..=olds).rev() {
            let has_later = |new: usize| old < olds && band(old + 1).contains(&new);
            for new in band(old).rev() {
                let pair = has_later(new + 1)
                    .then(|| (later_costs[new + 1] + self.cost_of_pair(old, new), Step::Pair));
                let delete = has_later(new)
                    .then(|| (later_costs[new] + self.cost_alone(0, old, new), Step::Delete));
                let insert = (new < *band(old).end())
                    .then(|| (costs[new + 1] + self.cost_alone(1, new, old), Step::Insert));
                let ways = [pair, delete, insert].into_iter().flatten();
                (costs[new], steps[step_at(old, new)]) =
                    ways.min_by_key(|&(cost, _)| cost).unwrap_or((0, Step::Pair));
            }
            std::mem::swap(&mut costs, &mut later_costs);
        }

        let (mut old, mut new) = (0, 0);
        while old < olds && new < news {
            match steps[step_at(old, new)] {
                Step::Pair => {
                    pairs.push([self.numbers[0][old], self.numbers[1][new]]);
                    (old, new) = (old + 1, new + 1);
                }
                Step::Delete => old += 1,
                Step::Insert => new += 1,
            }
        }
        true
    }

    /// The cells that only one of the two lines has. A slight likeness is taken for chance.
    fn cost_of_pair(&self, old: usize, new: usize) -> usize {
        let (old, new) = (self.line(0, old), self.line(1, new));
        let (lengths, shared) = ([old.cells.len(), new.cells.len()], old.shared(new));
        let shared = if 2 * shared >= lengths[0].min(lengths[1]) { shared } else { 0 };
        (lengths[0] + lengths[1]).saturating_sub(2 * shared)
    }

    /// The cells of a line without a partner, and half as many more if it pushes other lines along,
    /// so that a likeness by chance shifts nothing. `facing` is the place on the other side.
    fn cost_alone(&self, side: usize, index: usize, facing: usize) -> usize {
        let cells = self.line(side, index).cells.len();
        let is_past_the_end = self.is_last && facing == self.numbers[1 - side].len();
        if is_past_the_end { cells } else { cells + cells / 2 + 1 }
    }

    /// The cells that these pairs have in common, less two for each place where lines are left out.
    fn likeness(&self, pairs: &[Pair]) -> isize {
        let shared =
            pairs.iter().map(|&[old, new]| self.lines[0].get(old).shared(self.lines[1].get(new)));
        let runs = pairs.chunk_by(|a, b| a.map(|line| line + 1) == *b);
        shared.sum::<usize>() as isize - 2 * runs.count() as isize
    }

    /// The best pairs if all the lines that one side has more are in one block.
    fn around_one_block(self) -> Vec<Pair> {
        let lengths = self.numbers.map(<[u32]>::len);
        let count = lengths[0].min(lengths[1]);
        let after_block = |index: usize| lengths.map(|length| length - count + index);
        let shared = |[old, new]: [usize; 2]| self.line(0, old).shared(self.line(1, new)) as isize;
        let (mut gain, mut best) = (0, (0, 0));
        for index in 0..count {
            gain += shared([index; 2]) - shared(after_block(index));
            best = best.max((gain, index + 1));
        }
        let indexes =
            (0..count).map(|index| if index < best.1 { [index; 2] } else { after_block(index) });
        indexes.map(|[old, new]| [self.numbers[0][old], self.numbers[1][new]]).collect()
    }

    /// Cuts a gap that is too large to search at its runs of equal lines.
    fn by_equal_lines(self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        let [old, new] = OLD_AND_NEW.map(|side| {
            let lines = (0..self.numbers[side].len()).map(|index| self.line(side, index));
            lines.map(|line| line.hash).collect::<Vec<_>>()
        });
        for step in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
            let numbers = [&self.numbers[0][step.old_range()], &self.numbers[1][step.new_range()]];
            let is_last = self.is_last
                && (step.old_range().end, step.new_range().end) == (old.len(), new.len());
            let part = Self { numbers, is_last, ..self };
            if matches!(step, DiffOp::Equal { .. }) || !part.search(&mut pairs) {
                pairs.extend(numbers[0].iter().zip(numbers[1]).map(|(&old, &new)| [old, new]));
            }
        }
        pairs
    }
}
