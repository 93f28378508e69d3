//! What changes from frame to frame, and what stays.

use std::collections::{BTreeMap, BTreeSet};

use super::album::Album;
use super::commonest;
use super::looks::LookTable;
use super::picture::{LookKey, Picture, Side};
use crate::model::address::{Address, Area};
use crate::model::error::{Error, Result};
use crate::model::limits::{BOARD_SIDE, CAPTURE_CELLS};

/// Borders are read from this many frames, as a piece may bring or hide one.
const SAMPLE: usize = 9;

/// How one cell changes.
#[derive(Clone, Copy, Default)]
struct Change {
    /// Its looks before and after it first changes.
    first: [LookKey; 2],
    /// The step in which its fill first changes, if that does.
    fill_step: Option<usize>,
    /// Whether it ever holds a sentence, as a status line does.
    has_sentence: bool,
}

pub(super) struct Survey {
    /// Frames from all through the game, starting with the first.
    pub sample: Vec<Picture>,
    /// The cells that change as a board's do.
    changes: BTreeMap<Address, Change>,
    /// Each look that one of them has at some time.
    pub shown: BTreeSet<LookKey>,
    /// The kind of border that most of them have, or 0.
    pub grid_line: u8,
}

impl Survey {
    pub(super) fn of(album: &Album, pages: &[usize]) -> Result<Self> {
        let looks = &album.looks;
        let mut changes = BTreeMap::<Address, Change>::new();
        let (mut shown, mut step) = (BTreeSet::new(), 0);
        album.steps(pages, |before, after| {
            step += 1;
            if changes.len() > CAPTURE_CELLS {
                return;
            }
            for (cell, pair) in before.differences(after) {
                let change =
                    changes.entry(cell).or_insert(Change { first: pair, ..Change::default() });
                change.fill_step =
                    change.fill_step.or((pair[0].fill != pair[1].fill).then_some(step));
                for look in pair {
                    change.has_sentence |= looks.has_words(look) && looks.text(look).contains(' ');
                    shown.insert(look);
                }
            }
        })?;
        if changes.len() > CAPTURE_CELLS {
            return Err(Error::limit("the sheets differ all over, and have no board in common")
                .advising("choose the frames with {}", &["sheet"]));
        }
        let sample = album.sample(pages, SAMPLE)?;
        let mut survey = Self { sample, changes, shown, grid_line: 0 };
        survey.forget_figures(looks);
        let sides = survey.changing().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        let lines =
            sides.take(4 * BOARD_SIDE * BOARD_SIDE).map(|(cell, side)| survey.border(cell, side));
        survey.grid_line = commonest(lines).unwrap_or(0);
        Ok(survey)
    }

    /// Leaves out the cells that hold a status line, or a value beside its label.
    fn forget_figures(&mut self, looks: &LookTable) {
        let is_label = |cell: Address| !self.changes(cell) && looks.has_words(self.look(cell));
        let is_figure = |&(&cell, change): &(&Address, &Change)| {
            let has_label =
                || [Side::Left, Side::Top].iter().filter_map(|side| side.of(cell)).any(is_label);
            change.fill_step.is_none() && (change.has_sentence || has_label())
        };
        let figures: Vec<Address> =
            self.changes.iter().filter(is_figure).map(|(&cell, _)| cell).collect();
        for cell in figures {
            self.changes.remove(&cell);
        }
    }

    /// In reading order.
    pub(super) fn changing(&self) -> impl Iterator<Item = Address> {
        self.changes.keys().copied()
    }

    pub(super) fn changes(&self, cell: Address) -> bool {
        self.changes.contains_key(&cell)
    }

    /// The looks of `cell` before and after it first changes, if it does.
    pub(super) fn first_change(&self, cell: Address) -> Option<[LookKey; 2]> {
        self.changes.get(&cell).map(|change| change.first)
    }

    pub(super) fn changes_fill(&self, cell: Address) -> bool {
        self.fill_step(cell).is_some()
    }

    /// The step in which the fill of `cell` first changes.
    pub(super) fn fill_step(&self, cell: Address) -> Option<usize> {
        self.changes.get(&cell)?.fill_step
    }

    /// In the first frame.
    pub(super) fn look(&self, cell: Address) -> LookKey {
        self.sample[0].look(cell)
    }

    /// The kind of line that most frames have on a side of `cell`, or 0.
    pub(super) fn border(&self, cell: Address, side: Side) -> u8 {
        let lines = self.sample.iter().map(|picture| picture.border(cell, side));
        let drawn = lines.filter(|&line| line != 0);
        if 2 * drawn.clone().count() > self.sample.len() {
            commonest(drawn).unwrap_or(0)
        } else {
            0
        }
    }

    /// Whether a side of `cell` has a border that is more than the board's own grid.
    pub(super) fn has_wall(&self, cell: Address, side: Side) -> bool {
        ![0, self.grid_line].contains(&self.border(cell, side)) && !self.is_block_edge(cell, side)
    }

    /// Whether the line above or under `cell` is there only as the border of a block, and a block
    /// is at times on its far side. Along a stack, such borders can look like the board's floor.
    pub(super) fn is_block_edge(&self, cell: Address, side: Side) -> bool {
        let (Some(outside), line) = (side.of(cell), self.border(cell, side)) else { return false };
        let is_block = |picture: &Picture, cell: Address| {
            let (look, lines) =
                (picture.look(cell), Side::ALL.map(|side| picture.border(cell, side)));
            // In a corner of the board, two of a block's sides have the wall's line.
            look.fill != 0
                && (look.text == 0 || self.shown.contains(&look))
                && !lines.contains(&0)
                && lines.into_iter().filter(|&own| own == line).nth(1).is_some()
        };
        let mut with_line = self.sample.iter().filter(|picture| picture.border(cell, side) == line);
        matches!(side, Side::Top | Side::Bottom)
            && with_line.clone().any(|picture| is_block(picture, outside))
            && with_line.all(|picture| is_block(picture, outside) || is_block(picture, cell))
    }

    /// The rectangle around each group of changing cells that belong together, the largest first.
    pub(super) fn patches(&self) -> Vec<Area> {
        let mut left: BTreeSet<Address> = self.changing().collect();
        let mut patches = Vec::new();
        while let Some(start) = left.pop_first() {
            let (mut patch, mut pending) = (Area::from(start), vec![start]);
            while let Some(cell) = pending.pop() {
                patch = patch.around(cell.into());
                let linked = Side::ALL.into_iter().filter_map(|side| self.link(cell, side));
                pending.extend(linked.filter(|other| left.remove(other)));
            }
            patches.push(patch);
        }
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.cell_count()));
        patches
    }

    /// The changing cell on that `side` of `start` which is on the same board. Up and down it may be
    /// far off, as a piece can drop through cells that never show it.
    fn link(&self, start: Address, side: Side) -> Option<Address> {
        let reach = if matches!(side, Side::Top | Side::Bottom) { BOARD_SIDE } else { 1 };
        let mut path = vec![start];
        for _ in 0..reach {
            let next = side.of(path[path.len() - 1])?;
            if self.changes(next) {
                let is_open = path.iter().all(|&cell| !self.has_wall(cell, side));
                return (is_open && self.changes_fill(next) == self.changes_fill(start))
                    .then_some(next);
            }
            self.shown.get(&self.look(next))?;
            path.push(next);
        }
        None
    }
}
