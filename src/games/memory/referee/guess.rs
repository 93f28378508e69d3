//! The table, and what the pictures so far have told of the cards.

use cellreplay::Trail;

use crate::games::memory::deck::{PAIRS, PLACES};
use crate::games::memory::{CardTable, Face};

/// Cards from this number up are pairs that were taken away with no picture of their faces.
const FIRST_NAMELESS: u8 = 150;
/// This card and the next stand in for those of a miss that no picture shows.
pub(super) const UNSEEN: u8 = 250;

/// The card in each place, where it is known.
pub(super) type KnownCards = [Option<u8>; PLACES];

/// What a script needs to know of the past.
#[derive(Clone, Debug)]
pub(super) enum Past {
    Click(usize),
    /// A click on any card that makes no pair.
    UnseenClick,
    /// A new deal took the place of these cards.
    Restart(Box<KnownCards>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Guess {
    pub(super) table: CardTable,
    pub(super) cards: KnownCards,
    /// What the pictures' pairs and moves have more than the table's.
    pub(super) offsets: [i64; 2],
    /// Whether a picture of this deal has shown a pair gone.
    pub(super) has_shown_gap: bool,
    pub(super) past: Trail<Past>,
}

impl Guess {
    fn fresh() -> Self {
        Self {
            table: CardTable::FRESH,
            cards: [None; PLACES],
            offsets: [0; 2],
            has_shown_gap: false,
            past: Trail::default(),
        }
    }

    /// A game that has come to `faces` by the shortest way, if one can.
    pub(super) fn showing(faces: [Face; PLACES]) -> Option<Self> {
        let mut guess = Self::fresh();
        let found: Vec<usize> = (0..PLACES).filter(|&place| faces[place] == Face::Found).collect();
        for pair in found.chunks(2) {
            let card = guess.nameless();
            guess = guess.turned(pair[0], card)?.turned(*pair.get(1)?, card)?.settled()?;
        }
        let shown = CardTable { faces, ..CardTable::FRESH };
        if shown.face_up().count() > 2 {
            return None;
        }
        shown.face_up().try_fold(guess, |guess, (place, card)| guess.turned(place, card))
    }

    /// A card that no other pair has, for the next pair. It is the same whichever of the two cards
    /// comes first, or each such pair would double the guesses.
    pub(super) fn nameless(&self) -> u8 {
        FIRST_NAMELESS + self.table.pairs as u8
    }

    pub(super) fn known(&self, place: usize) -> Option<u8> {
        self.cards[place]
    }

    pub(super) fn count(&self, card: u8) -> usize {
        self.cards.iter().filter(|&&known| known == Some(card)).count()
    }

    /// Notes that `place` has `card`, unless no deal can have it there.
    pub(super) fn learn(&mut self, place: usize, card: u8) -> bool {
        if let Some(known) = self.cards[place] {
            return known == card;
        }
        let is_first = |&place: &usize| {
            self.cards[place].is_some() && !self.cards[..place].contains(&self.cards[place])
        };
        let can_be = match self.count(card) {
            0 => (0..PLACES).filter(is_first).count() < PAIRS,
            count => count == 1,
        };
        self.cards[place] = can_be.then_some(card);
        can_be
    }

    pub(super) fn figures(&self) -> [i64; 2] {
        [self.table.pairs as i64 + self.offsets[0], self.table.moves + self.offsets[1]]
    }

    /// After a click on the covered card at `place`, if that can be `card`.
    pub(super) fn turned(&self, place: usize, card: u8) -> Option<Self> {
        let mut next = self.clone();
        next.learn(place, card).then(|| {
            next.table.turn(place, card);
            next.past.push(Past::Click(place));
            next
        })
    }

    /// After a click that is part of a miss, and that no picture shows. The last pair can't miss.
    pub(super) fn missed_unseen(&self) -> Option<Self> {
        let place = self.table.covered().next().filter(|_| self.table.pairs + 1 < PAIRS)?;
        let mut next = self.clone();
        next.table.turn(place, UNSEEN + self.table.face_up().count() as u8);
        next.past.push(Past::UnseenClick);
        Some(next)
    }

    /// After the outcome of a move, if two cards are up.
    pub(super) fn settled(&self) -> Option<Self> {
        let mut next = self.clone();
        next.table.settle().map(|_| next)
    }

    pub(super) fn dealt_again(&self) -> Self {
        let mut past = self.past.clone();
        past.push(Past::Restart(self.cards.into()));
        Self { past, ..Self::fresh() }
    }
}
