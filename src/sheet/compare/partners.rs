//! Finding which old thing is which new one, in time that grows only with their number.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::alignment::{Axis, Pair, split_off_moved};
use super::moves::SheetPair;
use crate::model::address::Area;
use crate::sheet::area_index::{AreaIndex, MOST_RIVALS};

/// Among how many of the next new things with its key an old one looks for its partner.
const LOOKAHEAD: usize = 16;

/// The old and the new things that have no partner yet.
pub(super) struct Singles<T>(pub [Vec<T>; 2]);

impl<T> Singles<T> {
    /// Takes out, in the old side's order, the pairs that have one `key` and are the `same`.
    /// `key` is given the side too. What has no key finds no partner.
    pub(super) fn take_pairs<K: Hash + Eq>(
        &mut self,
        key: impl Fn(usize, &T) -> Option<K>,
        same: impl Fn(&T, &T) -> bool,
    ) -> Vec<[T; 2]> {
        if self.0.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let [olds, news] = std::mem::take(&mut self.0);
        let mut by_key: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, new) in news.iter().enumerate() {
            if let Some(key) = key(1, new) {
                by_key.entry(key).or_default().push_back(index);
            }
        }
        let (mut news, mut pairs): (Vec<_>, _) = (news.into_iter().map(Some).collect(), Vec::new());
        for old in olds {
            let partner = key(0, &old).and_then(|key| {
                let rivals = by_key.get_mut(&key)?;
                let is_partner =
                    |&rival: &usize| news[rival].as_ref().is_some_and(|new| same(&old, new));
                let place = rivals.iter().take(LOOKAHEAD).position(is_partner)?;
                news[rivals.remove(place)?].take()
            });
            match partner {
                Some(new) => pairs.push([old, new]),
                None => self.0[0].push(old),
            }
        }
        self.0[1] = news.into_iter().flatten().collect();
        pairs
    }

    /// As [`Self::take_pairs`], for things that must also start in one cell of the `sheets`, if
    /// they have an `area`.
    pub(super) fn take_pairs_in_place<K: Hash + Eq>(
        &mut self,
        sheets: Option<&SheetPair>,
        area: impl Fn(&T) -> Option<Area>,
        key: impl Fn(&T) -> Option<K>,
        same: impl Fn(&T, &T) -> bool,
    ) -> Vec<[T; 2]> {
        let mut pairs = Vec::new();
        for way in [Start::Followed, Start::AmongKeptLines, Start::Stayed] {
            let start = |side: usize, thing: &T| match sheets.zip(area(thing)) {
                Some((sheets, area)) => way.of(sheets, side, area),
                None => [None; 2],
            };
            pairs.extend(
                self.take_pairs(|side, thing| Some((key(thing)?, start(side, thing))), &same),
            );
            if sheets.is_none_or(|sheets| sheets.alignment.is_in_place()) {
                break;
            }
        }
        pairs
    }
}

/// The ways in which an old and a new area can start in one cell.
#[derive(Clone, Copy)]
enum Start {
    Followed,
    /// It took in or lost the lines that were inserted or deleted there.
    AmongKeptLines,
    Stayed,
}

impl Start {
    fn of(self, sheets: &SheetPair, side: usize, area: Area) -> [Option<u32>; 2] {
        Axis::BOTH.map(|axis| {
            let (pairing, line) = (sheets.alignment.along(axis), axis.of(area.first));
            match self {
                Self::Followed if side == 0 => pairing.partner(0, line),
                Self::AmongKeptLines => Some(pairing.kept_before(side, line)),
                Self::Followed | Self::Stayed => Some(line),
            }
        })
    }
}

/// Each thing has an area, and an old and a new rank. Gives those that came before a thing which
/// they overlap and `compete` with, and now come after it.
pub(super) fn outranked(
    things: &[(Area, [usize; 2])],
    compete: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let mut in_old_order: Vec<usize> = (0..things.len()).collect();
    in_old_order.sort_by_key(|&thing| things[thing].1);
    let mut in_new_order: Vec<u32> = (0..things.len() as u32).collect();
    in_new_order.sort_by_key(|&old| things[in_old_order[old as usize]].1[1]);
    let mut places: Vec<Pair> = in_new_order.into_iter().zip(0..).map(Pair::from).collect();
    places.sort_unstable();
    // Of any two that changed places, one is among these.
    let (_, moved) = split_off_moved(&places);
    if moved.is_empty() {
        return Vec::new();
    }
    let index = AreaIndex::new(things.iter().map(|&(area, _)| area).zip(0..));
    let overtakes = |one: usize, other: usize| {
        things[one].1[0] > things[other].1[0] && things[one].1[1] < things[other].1[1]
    };
    let losers = moved.into_iter().filter_map(|[old, _]| {
        let thing = in_old_order[old as usize];
        index.overlapping(things[thing].0).enumerate().find_map(|(seen, rival)| match () {
            () if overtakes(thing, rival) && compete(thing, rival) => Some(rival),
            () => (seen > MOST_RIVALS || overtakes(rival, thing) && compete(thing, rival))
                .then_some(thing),
        })
    });
    let mut losers: Vec<usize> = losers.collect();
    losers.sort_unstable();
    losers.dedup();
    losers
}
