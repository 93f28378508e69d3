//! Sorting what a comparison finds into differences, and aspects that were not asked for.

use crate::model::difference::{Difference, Differences};
use crate::sheet::compare::aspect::Aspects;

pub(super) struct Findings<'a> {
    /// Without them, this only learns whether there is a difference.
    differences: Option<&'a mut Differences>,
    chosen: Aspects,
    /// The aspects that both files can give.
    available: Aspects,
    /// The aspects that differ, but for those that only came along with a reported difference.
    pub changed: Aspects,
}

impl<'a> Findings<'a> {
    pub(super) fn new(
        differences: Option<&'a mut Differences>,
        chosen: Aspects,
        available: Aspects,
    ) -> Self {
        Self { differences, chosen: chosen & available, available, changed: Aspects::NONE }
    }

    /// The aspects to look at. One that is not chosen needs only one change to be mentioned.
    pub(super) fn wanted(&self) -> Aspects {
        self.chosen | self.available.without(self.changed)
    }

    pub(super) fn has_difference(&self) -> bool {
        !(self.changed & self.chosen).is_empty()
    }

    /// Whether looking further would tell nothing that is needed.
    pub(super) fn is_done(&self) -> bool {
        self.differences.is_none() && self.has_difference()
    }

    /// `describe` gets those of the `changes` that are chosen, if there are any.
    pub(super) fn add(&mut self, changes: Aspects, describe: impl FnOnce(Aspects) -> Difference) {
        let chosen = changes & self.chosen;
        if chosen.is_empty() {
            self.changed = self.changed | changes & self.available;
        } else {
            self.changed = self.changed | chosen;
            self.add_always(|| describe(chosen));
        }
    }

    /// For a difference that belongs to no one aspect, such as an inserted row.
    pub(super) fn add_always(&mut self, describe: impl FnOnce() -> Difference) {
        if let Some(differences) = &mut self.differences {
            differences.add(describe);
        }
    }
}
