//! Players that remember the cards they have seen. They get only the [`CardTable`].

use cellreplay::{Address, Error, Player, Result, Rng, Setup};

use super::deck::{Deck, KINDS};
use super::sheet::Click;
use super::{CardTable, Face, Memory};

const DEFAULT_CAPACITY: usize = 8;
const MOST_CARDS: usize = 2 * KINDS;

#[derive(Clone, Copy, Debug)]
enum Reason {
    KnownPair(Address, Address),
    Partner(Address),
    Unknown,
    PartnerUnknown,
}

/// Takes a known pair if there is one; else turns an unknown card, then its partner if that is
/// known, else another unknown card.
pub(super) struct Rememberer {
    /// Places and their cards, the latest last.
    seen: Vec<(usize, u8)>,
    capacity: usize,
    faces_before: Vec<Face>,
    rng: Rng,
    reason: Reason,
}

impl Rememberer {
    /// `perfect`, `forgetful` or `forgetful:N`.
    pub(super) fn named(name: &str, setup: &Setup) -> Result<Option<Self>> {
        let capacity = match (name, setup.text("player")?) {
            ("perfect", _) => MOST_CARDS,
            ("forgetful", _) => DEFAULT_CAPACITY,
            (_, Some(word)) if name.starts_with("forgetful:") => {
                let (_, cards) = word.text().split_once(':').unwrap_or_default();
                word.part(cards.trim()).number(0..=MOST_CARDS as u64)? as usize
            }
            _ => return Ok(None),
        };
        Ok(Some(Self {
            seen: Vec::new(),
            capacity,
            faces_before: vec![Face::Covered; MOST_CARDS],
            rng: setup.player_rng(),
            reason: Reason::Unknown,
        }))
    }

    fn partner(&self, (place, card): (usize, u8)) -> Option<usize> {
        self.seen
            .iter()
            .find(|&&seen| seen.0 != place && seen.1 == card)
            .map(|&(partner, _)| partner)
    }

    fn unknown_card(&mut self, table: &CardTable) -> Result<usize> {
        let unknown: Vec<_> =
            table.covered().filter(|&place| self.seen.iter().all(|seen| seen.0 != place)).collect();
        unknown
            .get(self.rng.below(unknown.len()))
            .copied()
            .ok_or_else(|| Error::new("no card is left to turn"))
    }
}

impl<D: Deck> Player<Memory<D>> for Rememberer {
    fn observe(&mut self, table: &CardTable) {
        if table.moves == 0 && table.face_up().next().is_none() {
            self.seen.clear();
        }
        for (place, card) in
            table.face_up().filter(|&(place, _)| self.faces_before[place] == Face::Covered)
        {
            self.seen.retain(|seen| seen.0 != place);
            self.seen.push((place, card));
        }
        self.faces_before.clone_from(&table.faces);
        self.seen.retain(|&(place, _)| table.faces[place] != Face::Found);
        // A card takes up memory only once it is covered again.
        if table.face_up().next().is_none() {
            self.seen.drain(..self.seen.len().saturating_sub(self.capacity));
        }
    }

    fn choose(&mut self, table: &CardTable) -> Result<Click> {
        let cell = |place| table.board.cell(place);
        self.reason = if let Some(first) = table.face_up().next() {
            self.partner(first).map(cell).map_or(Reason::PartnerUnknown, Reason::Partner)
        } else {
            let pair = self
                .seen
                .iter()
                .find_map(|&seen| Some(Reason::KnownPair(cell(seen.0), cell(self.partner(seen)?))));
            pair.unwrap_or(Reason::Unknown)
        };
        Ok(match self.reason {
            Reason::KnownPair(cell, _) | Reason::Partner(cell) => Click::Cell(cell),
            Reason::Unknown | Reason::PartnerUnknown => table.click_on(self.unknown_card(table)?),
        })
    }

    fn reason(&self) -> Option<String> {
        Some(match self.reason {
            Reason::KnownPair(a, b) => {
                format!("knows the pair at {a} and {b}")
            }
            Reason::Partner(cell) => format!("saw its partner at {cell}"),
            Reason::Unknown => "knows no pair, so tries an unknown card".into(),
            Reason::PartnerUnknown => "knows no partner, so tries an unknown card".into(),
        })
    }
}
