//! Telling frames from the sheets beside them, such as notes and blank ones.

use std::collections::HashMap;

use super::album::Album;
use super::looks::LookTable;
use super::picture::Picture;
use crate::model::address::Address;
use crate::model::error::Result;

const SAMPLE: usize = 31;

/// Something that a sheet has in a certain cell.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Fill(u16),
    Border,
    /// Without its digits, so that `Score: 10` is the same on every frame.
    Words(String),
}

type PlacedFeature = ((u32, u16), Feature);

/// What nearly all frames have, such as walls and labels. A game may have none.
pub(super) struct Scenery(Vec<PlacedFeature>);

/// How a sheet compares with the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    /// It has the scenery.
    Frame,
    /// It has no scenery, but no words either.
    Unknown,
    /// It is blank, or has words and no scenery.
    Notes,
}

impl Scenery {
    pub(super) fn of(album: &Album, pages: &[usize]) -> Result<Self> {
        let mut counts = HashMap::<PlacedFeature, usize>::new();
        let mut sheets = 0;
        for picture in album.sample(pages, SAMPLE)? {
            sheets += usize::from(!picture.cells.is_empty());
            for feature in features(&picture, &album.looks) {
                *counts.entry(feature).or_default() += 1;
            }
        }
        let most = counts.values().copied().max().unwrap_or(0);
        counts.retain(|_, &mut count| 2 * count > sheets && 10 * count >= 9 * most);
        Ok(Self(counts.into_keys().collect()))
    }

    pub(super) fn likeness(&self, picture: &Picture, looks: &LookTable) -> Likeness {
        let has = |((row, column), feature): &&PlacedFeature| {
            let mark = picture.mark(Address::new(*row, *column));
            match feature {
                Feature::Fill(fill) => mark.look.fill == *fill,
                Feature::Border => mark.borders != [0; 4],
                Feature::Words(words) => letters_of(looks.text(mark.look)) == *words,
            }
        };
        if 2 * self.0.iter().filter(has).count() > self.0.len() {
            Likeness::Frame
        } else if picture.cells.is_empty()
            || picture.marks().any(|(_, mark)| {
                looks.has_words(mark.look) && !self.has_label(looks.text(mark.look))
            })
        {
            Likeness::Notes
        } else {
            Likeness::Unknown
        }
    }

    fn has_label(&self, text: &str) -> bool {
        let wanted = Feature::Words(letters_of(text));
        self.0.iter().any(|(_, feature)| *feature == wanted)
    }
}

fn letters_of(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphabetic()).collect()
}

fn features(picture: &Picture, looks: &LookTable) -> impl Iterator<Item = PlacedFeature> {
    picture.cells.iter().flat_map(|&(place, mark)| {
        let features = [
            (mark.look.fill != 0).then_some(Feature::Fill(mark.look.fill)),
            (mark.borders != [0; 4]).then_some(Feature::Border),
            looks.has_words(mark.look).then(|| Feature::Words(letters_of(looks.text(mark.look)))),
        ];
        features.into_iter().flatten().map(move |feature| (place, feature))
    })
}
