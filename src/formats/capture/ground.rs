//! What an empty cell looks like.

use std::cmp::Reverse;

use super::counts;
use super::picture::LookKey;
use super::survey::Survey;
use crate::model::address::{Address, Area};

/// The rows at the top of a well that say what is empty, as the stack seldom reaches them.
const TOP_ROWS: u32 = 6;

/// Which of the four squares of a checkered or striped pattern `cell` is on.
fn parity(cell: Address) -> usize {
    cell.row() % 2 * 2 + cell.column() % 2
}

/// The look of an empty cell for each [`parity`]. They differ if it is checkered or striped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground([LookKey; 4]);

impl Ground {
    pub(super) fn plain(look: LookKey) -> Self {
        Self([look; 4])
    }

    /// The ground of `area`: the look that its cells change from or to. Where they all change between
    /// the same two, it is the one that is seen more at first or, in a well, at the top.
    pub(super) fn of(survey: &Survey, area: Area, is_well: bool) -> Self {
        let (pictures, part) = if is_well {
            let last = Address::new(area.last.row.min(area.first.row + TOP_ROWS), area.last.column);
            (&survey.sample[..], Area::new(area.first, last))
        } else {
            (&survey.sample[..1], area)
        };
        let changes = |is_on_it: &dyn Fn(Address) -> bool| {
            counts(
                area.cells()
                    .filter(|&cell| is_on_it(cell))
                    .filter_map(|cell| survey.first_change(cell))
                    .flatten(),
            )
        };
        let all_changes = changes(&|_| true);
        let ground_of = |is_on_it: &dyn Fn(Address) -> bool| {
            let cells = part.cells().filter(|&cell| is_on_it(cell));
            let seen = counts(
                cells.flat_map(|cell| pictures.iter().map(move |picture| picture.look(cell))),
            );
            let own_changes = changes(is_on_it);
            // A look that no changing cell has is a wall's or the page's. One that is on all the
            // squares of a pattern is a block's.
            let merit = |look: &LookKey| {
                let (own, all) = (own_changes.get(look), all_changes.get(look));
                (own, all.is_some(), Reverse(own.and(all)), seen.get(look))
            };
            seen.keys().chain(own_changes.keys()).copied().rev().max_by_key(merit)
        };
        let plain = ground_of(&|_| true).unwrap_or_default();
        let pattern = Self(std::array::from_fn(|square| {
            ground_of(&|cell| parity(cell) == square).unwrap_or(plain)
        }));
        if pattern.is_kept_to(survey, area) { pattern } else { Self::plain(plain) }
    }

    /// Whether this is two fills that keep to two squares each in `area`. A piece and the cells that
    /// it leaves empty don't.
    fn is_kept_to(self, survey: &Survey, area: Area) -> bool {
        let has_two_squares = |look: &LookKey| {
            self.0.iter().filter(|&other| other == look).count() == 2 && look.text == self.0[0].text
        };
        let has_stray = |cell: Address| {
            let mut looks = survey.sample.iter().map(|picture| picture.look(cell));
            survey.changes(cell)
                && looks.any(|look| look != self.at(cell) && self.0.contains(&look))
        };
        let is_played_on = |look: &LookKey| {
            let mut cells = area.cells().filter(|&cell| survey.changes(cell));
            cells.any(|cell| survey.sample.iter().any(|picture| picture.look(cell) == *look))
        };
        self.0.iter().all(|look| has_two_squares(look) && is_played_on(look))
            && !area.cells().any(has_stray)
    }

    pub(super) fn at(self, cell: Address) -> LookKey {
        self.0[parity(cell)]
    }

    /// Its one look, or its two.
    pub(super) fn looks(self) -> Vec<LookKey> {
        let mut looks = self.0.to_vec();
        looks.sort_unstable();
        looks.dedup();
        looks
    }

    /// Whether `cell` is empty in some frame, or may be.
    pub(super) fn reaches(self, survey: &Survey, cell: Address) -> bool {
        let (look, empty) = (survey.look(cell), self.at(cell));
        look == empty
            || survey.changes_fill(cell)
            || (survey.changes(cell) && look.fill == empty.fill)
    }
}
