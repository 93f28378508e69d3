//! Sorting what a comparison finds into differences, and aspects that were not asked for.

use crate::model::difference::Difference;
use crate::model::differences::{Differences, Sighting};
use crate::sheet::aspect::{Aspect, Aspects};

/// Something that was asked for and can't be compared, so that the workbooks can't be said to match.
pub(super) struct Doubt {
    pub cause: String,
    /// How to leave it out, with a `{}` for the `option`.
    pub advice: &'static str,
    pub option: &'static [&'static str],
}

pub(super) struct Findings<'a> {
    /// Without them, this only learns whether there is a difference.
    differences: Option<&'a mut Differences>,
    chosen: Aspects,
    /// The aspects that both files can give.
    available: Aspects,
    /// The aspects that differ, but for those that only came along with a reported difference.
    pub changed: Aspects,
    /// The first.
    pub doubt: Option<Doubt>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(
        differences: Option<&'a mut Differences>,
        chosen: Aspects,
        available: Aspects,
    ) -> Self {
        Self {
            differences,
            chosen: chosen & available,
            available,
            changed: Aspects::NONE,
            doubt: None,
        }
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
        if let Some((chosen, differences)) = self.note(changes) {
            differences.add(describe(chosen));
        }
    }

    /// The same for cells, of which too many may differ to describe them all.
    pub(super) fn add_sighted(
        &mut self,
        changes: Aspects,
        sight: impl FnOnce(Aspects) -> Sighting,
        describe: impl FnOnce(Aspects) -> Difference,
    ) {
        if let Some((chosen, differences)) = self.note(changes) {
            differences.add_sighted(sight(chosen), || describe(chosen));
        }
    }

    /// Gives those of the `changes` that are to be reported, and where.
    fn note(&mut self, changes: Aspects) -> Option<(Aspects, &mut Differences)> {
        let chosen = changes & self.chosen;
        self.changed =
            self.changed | if chosen.is_empty() { changes & self.available } else { chosen };
        Some((chosen, self.differences.as_deref_mut()?)).filter(|_| !chosen.is_empty())
    }

    pub(super) fn add_doubt(&mut self, aspect: Aspect, describe: impl FnOnce() -> Doubt) {
        if self.chosen.has(aspect) {
            self.doubt.get_or_insert_with(describe);
        }
    }

    /// For a difference that belongs to no one aspect, such as an inserted row.
    pub(super) fn add_always(&mut self, describe: impl FnOnce() -> Difference) {
        if let Some(differences) = &mut self.differences {
            differences.add(describe());
        }
    }
}
