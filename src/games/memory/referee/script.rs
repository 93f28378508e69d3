//! The script that leads to a guess.

use cellreplay::Layout;

use super::guess::{Card, Guess, Past};
use crate::games::memory::CardTable;
use crate::games::memory::deck::{self, Deal};
use crate::games::memory::sheet::Click;

/// `own` gives our number for a face that our deck has too.
pub(super) fn write(last: &Guess, layout: &Layout, own: impl Fn(u8) -> Option<u8>) -> String {
    let (mut deals, mut inputs) = (Vec::new(), String::new());
    for game in last.past.to_vec().split_inclusive(|past| matches!(past, Past::Restart(_))) {
        let cards = if let Some(Past::Restart(cards)) = game.last() { cards } else { &last.cards };
        let deal = complete(cards, game, &own);
        let mut table = CardTable::new(layout.board());
        for past in game {
            let first = table.face_up().next().map(|(_, card)| card);
            let place = match past {
                Past::Click(place) => Some(*place),
                Past::UnseenClick => table.covered().find(|&place| Some(deal[place]) != first),
                Past::Restart(_) => None,
                Past::Pair(..) | Past::Opened => continue,
            };
            inputs += &place.map_or(Click::Start, |place| table.click_on(place)).to_string();
            if let Some(place) = place {
                table.turn(place, deal[place]);
            }
            inputs.push(if table.settle().is_some() || place.is_none() { '\n' } else { ' ' });
        }
        deals.push(deal);
    }
    deck::settings(&deals, layout) + inputs.trim_end() + "\n"
}

/// A deal that agrees with `cards`, and with the pairs that were found in their `game`.
fn complete(cards: &[Card], game: &[Past], own: impl Fn(u8) -> Option<u8>) -> Deal {
    let kinds = 0..(cards.len() / 2) as u8;
    let mut deal: Vec<Option<u8>> = cards.iter().map(|card| card.face.and_then(&own)).collect();
    let mut spare =
        kinds.clone().filter(|&kind| !deal.contains(&Some(kind))).collect::<Vec<_>>().into_iter();
    for place in 0..cards.len() {
        if deal[place].is_none() && cards[place].face.is_some() {
            let kind = spare.next();
            (place..cards.len())
                .filter(|&like| cards[like].face == cards[place].face)
                .for_each(|like| deal[like] = kind);
        }
    }
    for past in game {
        if let &Past::Pair(a, b) = past
            && deal[a].is_none()
        {
            deal[a] = spare.next();
            deal[b] = deal[a];
        }
    }
    let count = |kind: u8| deal.iter().filter(|&&known| known == Some(kind)).count();
    let mut missing = kinds.flat_map(|kind| std::iter::repeat_n(kind, 2 - count(kind)));
    deal.iter().map(|kind| kind.or_else(|| missing.next()).unwrap_or(0)).collect()
}
