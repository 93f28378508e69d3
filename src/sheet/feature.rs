//! Anything that a sheet or a workbook has beside its cells, in one form for the comparison.

use std::borrow::Cow;

use super::aspect::Aspect;
use super::outline::Anchor;
use super::stored::Stored;
use crate::model::address::Area;
use crate::model::color::Color;

/// A chart, a comment, the settings for printing, or an element that has no known meaning.
#[derive(Clone, Debug)]
pub(crate) struct Feature {
    /// Such as `chart`. It is empty if the meaning is not known.
    pub kind: &'static str,
    /// Tells it from others of its kind, if they have names.
    pub name: String,
    /// That of its presence, its place and its facts.
    pub aspect: Aspect,
    pub place: Place,
    /// Each with what a person calls it. The first says most about the feature.
    pub facts: Vec<(Cow<'static, str>, Fact)>,
    /// All the rest, which belongs to [`Aspect::Other`].
    pub stored: Option<Stored>,
    /// Whether it counts only if both workbooks have it.
    pub is_optional: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Nowhere,
    Cells(Area),
    Floating(Box<Anchor>),
}

/// One thing that is known of a feature.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    /// Our own words, or a name that the format gives.
    Words(Cow<'static, str>),
    /// What a person typed.
    Text(String),
    /// Its references follow their cells.
    Formula(String),
    /// Cells of the feature's own sheet, which it follows.
    Cells(Vec<Area>),
    Color(Color),
    /// Lengths in inches, which programs round.
    Inches(Vec<f32>),
    /// The file leaves it to the program, which may take any of these words.
    LeftOpen(&'static [&'static str]),
}

impl Feature {
    pub(super) fn new(aspect: Aspect, kind: &'static str) -> Self {
        Self {
            kind,
            name: String::new(),
            aspect,
            place: Place::Nowhere,
            facts: Vec::new(),
            stored: None,
            is_optional: false,
        }
    }

    /// What is left of an element or a part named `name`, if anything is.
    pub(super) fn unknown(name: &str, stored: Option<Stored>) -> Option<Self> {
        stored.is_some().then(|| Self::new(Aspect::Other, "").named(name).storing(stored))
    }

    pub(super) fn macros(stored: Stored) -> Self {
        Self::new(Aspect::Other, "macros").storing(Some(stored))
    }

    /// The same feature, but one that counts only if both workbooks have it.
    pub(super) fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub(super) fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Programs name objects `Chart 1`, `Picture 2` and so on, in their own language. That is only an id.
    pub(super) fn named_by_a_person(self, name: &str) -> Self {
        let is_numbered =
            name.rsplit_once(' ').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        if is_numbered { self } else { self.named(name) }
    }

    pub(super) fn at(self, cells: impl Into<Area>) -> Self {
        Self { place: Place::Cells(cells.into()), ..self }
    }

    /// At the first of `areas`, with any others as a fact.
    pub(super) fn over(self, areas: &[Area]) -> Self {
        match areas {
            [] => self,
            [only] => self.at(*only),
            [first, rest @ ..] => self.at(*first).with("also at", Fact::Cells(rest.into())),
        }
    }

    pub(super) fn with(
        mut self,
        name: impl Into<Cow<'static, str>>,
        fact: impl Into<Option<Fact>>,
    ) -> Self {
        self.add(name, fact);
        self
    }

    pub(super) fn add(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        fact: impl Into<Option<Fact>>,
    ) {
        self.facts.extend(fact.into().map(|fact| (name.into(), fact)));
    }

    pub(super) fn storing(self, stored: Option<Stored>) -> Self {
        Self { stored, ..self }
    }

    pub(crate) fn area(&self) -> Option<Area> {
        match &self.place {
            Place::Nowhere => None,
            Place::Cells(area) => Some(*area),
            Place::Floating(anchor) => Some(anchor.area),
        }
    }
}

impl Fact {
    pub(super) fn words(words: impl Into<Cow<'static, str>>) -> Self {
        Self::Words(words.into())
    }

    pub(super) fn switch(is_on: bool) -> Self {
        Self::words(if is_on { "on" } else { "off" })
    }

    /// There is none for an empty text.
    pub(super) fn text(text: impl Into<String>) -> Option<Self> {
        Some(text.into()).filter(|text| !text.is_empty()).map(Self::Text)
    }
}
