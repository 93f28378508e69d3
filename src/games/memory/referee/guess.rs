//! The table, and what the pictures so far have told of the cards. A face is one of the referee's tiles.

use cellreplay::Trail;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Covered,
    Up,
    Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Card {
    pub side: Side,
    pub face: Option<u8>,
    /// Whether a new deal that no picture would show may have come since its face was seen.
    pub is_stale: bool,
}

/// What a script and a verdict need to know of the past.
#[derive(Clone, Debug)]
pub(super) enum Past {
    Click(usize),
    /// A click on any card that makes no pair.
    UnseenClick,
    Pair(usize, usize),
    /// A new deal took the place of these cards.
    Restart(Vec<Card>),
    /// All before this only led to the first picture.
    Opened,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Guess {
    pub(super) cards: Vec<Card>,
    /// What found cards look like, under rules that take them away.
    pub(super) gap: Option<u8>,
    /// Whether a picture of this deal has shown a pair gone.
    pub(super) has_shown_gap: bool,
    /// The figure `pairs` as a picture first had it, and how many had been found by then.
    pub(super) pairs: Option<(i64, i64)>,
    /// The figure `moves`, if the pictures have it.
    pub(super) moves: Option<i64>,
    /// Whether it needs a new deal that no picture shows. Such a guess fits no picture, and only
    /// keeps one from being called illegal.
    pub(super) is_in_doubt: bool,
    pub(super) past: Trail<Past>,
}

impl Guess {
    pub(super) fn fresh(cards: usize) -> Self {
        Self {
            cards: vec![Card { side: Side::Covered, face: None, is_stale: false }; cards],
            gap: None,
            has_shown_gap: false,
            pairs: None,
            moves: None,
            is_in_doubt: false,
            past: Trail::default(),
        }
    }

    pub(super) fn places(&self, side: Side) -> Vec<usize> {
        (0..self.cards.len()).filter(|&place| self.cards[place].side == side).collect()
    }

    pub(super) fn found_pairs(&self) -> i64 {
        self.places(Side::Found).len() as i64 / 2
    }

    pub(super) fn count(&self, face: u8) -> usize {
        self.cards.iter().filter(|card| card.face == Some(face)).count()
    }

    /// Whether some deal of pairs has all the faces that are known.
    fn can_be_dealt(&self) -> bool {
        let counts = || self.cards.iter().filter_map(|card| card.face).map(|face| self.count(face));
        let unknown =
            self.cards.iter().filter(|card| card.face.is_none() && card.side != Side::Found);
        counts().all(|count| count <= 2)
            && counts().filter(|&count| count == 1).count() <= unknown.count()
    }

    /// With the card at `place` turned up, if it can have `face`.
    pub(super) fn turned(&self, place: usize, face: u8) -> Option<Self> {
        let mut next = self.clone();
        next.cards[place] = Card { side: Side::Up, face: Some(face), is_stale: false };
        next.past.push(Past::Click(place));
        let is_known = self.cards[place].face.map(|known| known == face);
        is_known.unwrap_or_else(|| next.can_be_dealt() && self.gap != Some(face)).then_some(next)
    }

    /// With the cards at `a` and `b` found, if they can be a pair. Their faces need not be known.
    pub(super) fn paired(&self, a: usize, b: usize) -> Option<Self> {
        let (mut next, face) = (self.clone(), self.cards[a].face.or(self.cards[b].face));
        for place in [a, b] {
            if self.cards[place].side == Side::Covered {
                next.past.push(Past::Click(place));
            }
            next.cards[place] = Card { side: Side::Found, face, is_stale: false };
        }
        next.past.push(Past::Pair(a, b));
        let is_alike = self.cards[b].face.is_none_or(|known| Some(known) == face);
        (is_alike && next.can_be_dealt()).then_some(next)
    }

    /// With no card face up.
    pub(super) fn covered(mut self) -> Self {
        for card in self.cards.iter_mut().filter(|card| card.side == Side::Up) {
            card.side = Side::Covered;
        }
        self
    }

    /// After a move that finds no pair, and whose last `clicks` no picture shows.
    pub(super) fn missed_unseen(&self, clicks: usize) -> Self {
        let mut next = self.clone().covered();
        (0..clicks).for_each(|_| next.past.push(Past::UnseenClick));
        next
    }

    pub(super) fn dealt_again(&self) -> Self {
        let mut past = self.past.clone();
        past.push(Past::Restart(self.cards.clone()));
        let Self { gap, is_in_doubt, .. } = *self;
        Self {
            past,
            gap,
            is_in_doubt,
            moves: self.moves.map(|_| 0),
            ..Self::fresh(self.cards.len())
        }
    }

    /// As it is if there was a new deal at the last moment when none would have shown.
    pub(super) fn without_stale_faces(&self) -> Self {
        let mut next = self.clone();
        next.cards
            .iter_mut()
            .filter(|card| card.is_stale && card.side == Side::Covered)
            .for_each(|card| card.face = None);
        next
    }
}
