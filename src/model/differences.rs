//! The differences of one verdict. All are counted and grouped by their cause, and few are kept.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use indexmap::IndexSet;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::address::Area;
use super::difference::{Difference, Fold};
use super::limits::{CAUSES, DIFFERENCES_LISTED, DRAWN_DIFFERENCES};

/// How many of its first differences a group keeps.
pub(crate) const EXAMPLES: usize = 10;
/// Past this many variants of one family, the rest share a group.
const VARIANTS: usize = 20;

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Enough of a difference to count it in its group, so that most need not be put into words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sighting {
    /// A hash of what differs, such as the values of one column.
    pub family: u64,
    /// A hash of how it differs, such as from a number to a text.
    pub variant: u64,
    pub cells: Option<Area>,
    pub frame: Option<u32>,
}

/// The differences that have one cause.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// The first ones, each with its place among all the verdict's. Never empty.
    pub examples: Vec<(u64, Difference)>,
    pub count: u64,
    /// `None` if its differences are of many variants.
    pub variant: Option<u64>,
    /// The smallest area that holds them all.
    pub cells: Option<Area>,
    pub in_first_frame: u64,
    /// The second and the last frame that have any.
    pub later_frames: Option<(u32, u32)>,
}

impl Group {
    pub(crate) fn first(&self) -> &Difference {
        &self.examples[0].1
    }

    /// How to tell all of it in one line.
    pub(crate) fn fold(&self) -> &Fold {
        if self.variant.is_some() { &self.first().fold } else { &Fold::Example }
    }

    fn count(&mut self, Sighting { cells, frame, .. }: Sighting) {
        self.count += 1;
        self.cells = self.cells.zip(cells).map(|(known, cells)| known.around(cells));
        match frame.filter(|_| frame != self.first().frame) {
            Some(frame) => self.later_frames.get_or_insert((frame, frame)).1 = frame,
            None => self.in_first_frame += 1,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Differences {
    pub count: u64,
    /// The first ones, and then the first of each further cause.
    pub listed: Vec<Difference>,
    /// The same with room for more, if a workbook will be made of them.
    pub drawn: Option<Vec<Difference>>,
    /// In the order of their first differences.
    pub groups: Vec<Group>,
    /// Those of all the groups, also of the ones that were taken.
    pub topics: IndexSet<String>,
    /// The index of each group, by its family and its variant.
    places: HashMap<(u64, Option<u64>), usize>,
    /// How many variants each family has.
    variants: HashMap<u64, usize>,
}

impl Differences {
    pub(crate) fn new(are_drawn: bool) -> Self {
        Self { drawn: are_drawn.then(Vec::new), ..Self::default() }
    }

    pub(crate) fn add(&mut self, difference: Difference) {
        let Difference { kind, topic, fold, cells, frame, .. } = &difference;
        let (family, variant) = (hash_of((kind, topic)), hash_of(fold));
        self.add_sighted(Sighting { family, variant, cells: *cells, frame: *frame }, || difference);
    }

    /// Counts a difference. It is put into words only if there is a reason to keep it.
    pub(crate) fn add_sighted(
        &mut self,
        sighting: Sighting,
        describe: impl FnOnce() -> Difference,
    ) {
        let key = self.key_of(sighting);
        let (known, place) = (self.places.get(&key).copied(), self.count);
        self.count += 1;
        let has_room = |kept: &[Difference], room: usize| {
            kept.len() < room + if known.is_none() { CAUSES } else { 0 }
        };
        let is_listed = has_room(&self.listed, DIFFERENCES_LISTED);
        let drawn = self.drawn.as_mut().filter(|drawn| has_room(drawn, DRAWN_DIFFERENCES));
        let mut group = known.map(|index| &mut self.groups[index]);
        if let Some(group) = &mut group {
            group.count(sighting);
            if group.examples.len() == EXAMPLES && !is_listed && drawn.is_none() {
                return;
            }
        }

        let difference = describe();
        self.listed.extend(is_listed.then(|| difference.clone()));
        if let Some(drawn) = drawn {
            drawn.push(difference.clone());
        }
        match group {
            Some(group) if group.examples.len() == EXAMPLES => {}
            Some(group) => group.examples.push((place, difference)),
            None => self.start_group(key, place, difference),
        }
    }

    fn key_of(&self, Sighting { family, variant, .. }: Sighting) -> (u64, Option<u64>) {
        let own = (family, Some(variant));
        if self.places.contains_key(&own) {
            return own;
        }
        // A sheet has fewer columns than this, so one group for each family stays within bounds.
        let has_room = self.groups.len() < CAUSES
            && self.variants.get(&family).is_none_or(|&variants| variants < VARIANTS);
        if has_room { own } else { (family, None) }
    }

    fn start_group(&mut self, key: (u64, Option<u64>), place: u64, first: Difference) {
        self.places.insert(key, self.groups.len());
        *self.variants.entry(key.0).or_default() += 1;
        self.topics.insert(first.topic.to_string());
        self.groups.push(Group {
            count: 1,
            variant: key.1,
            cells: first.cells,
            in_first_frame: 1,
            later_frames: None,
            examples: vec![(place, first)],
        });
    }

    /// Ends the groups so far, as at the end of a sheet. Later differences start their own.
    pub(crate) fn take_groups(&mut self) -> Vec<Group> {
        self.places.clear();
        self.variants.clear();
        std::mem::take(&mut self.groups)
    }
}

impl Serialize for Differences {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("ok", &(self.count == 0))?;
        fields.serialize_entry("difference_count", &self.count)?;
        fields.serialize_entry("differences", &self.listed)?;
        fields.end()
    }
}
