//! Says in plain words what an illegal picture did wrong.

use cellreplay::{Foul, counted};

use super::guess::{Guess, Side};
use super::table::TableView;
use crate::games::memory::sheet::COVERED_TILE;

const DEAL: &str = "the cards are pairs, and stay as they were dealt";
const OUTCOME: &str = "two equal cards are found, and two others are covered again";

/// What is wrong with the tiles that are `shown`, one for each card, after the state `before`.
pub(super) fn of_cards(view: &TableView, before: &Guess, shown: &[u8]) -> Option<Foul> {
    let (cards, was_up) = (&before.cards, before.places(Side::Up));
    let places = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..cards.len()).filter(|&place| is_wanted(place)).collect()
    };
    let both = |a: usize, b: usize| format!("{} and {}", view.name(a), view.name(b));
    if let Some(&back) =
        places(&|at| cards[at].side == Side::Found && shown[at] == COVERED_TILE).first()
    {
        let what = format!("the card in {} came back", view.name(back));
        return Some(Foul::new(what, "a pair that was found is not covered again"));
    }
    let open = places(&|at| cards[at].side != Side::Found && shown[at] != COVERED_TILE);
    let is_taken = |at: usize| {
        cards[at].face != Some(shown[at]) && (cards[at].side == Side::Up || view.is_gap(shown[at]))
    };
    let taken: Vec<usize> = open.iter().copied().filter(|&at| is_taken(at)).collect();
    let is_pair = |a: usize, b: usize| cards[a].face.zip(cards[b].face).map(|(a, b)| a == b);
    let what = match (&taken[..], &was_up[..]) {
        (&[alone], &[up]) if alone == up && open.len() == 1 => {
            let (cell, face) = (view.name(alone), view.face(cards[alone].face?));
            format!("the {face} in {cell} was taken away alone, as if it were matched with itself")
        }
        (&[alone], _) if view.is_gap(shown[alone]) => {
            format!("the card in {} was taken away alone", view.name(alone))
        }
        (&[a, b], _) if is_pair(a, b) == Some(false) => {
            format!("{} were taken away, but are no pair", both(a, b))
        }
        (_, &[a, b]) if is_pair(a, b) == Some(true) && !open.contains(&a) && !open.contains(&b) => {
            format!("{} are a pair, but were covered again", both(a, b))
        }
        ([], &[a, b]) if is_pair(a, b) == Some(true) && open.len() > 2 && !view.pairs_may_stay => {
            format!("{} are a pair, but stayed face up", both(a, b))
        }
        _ => return wrong_face(view, before, shown, &open),
    };
    Some(Foul::new(what, OUTCOME))
}

/// `open` has the places of the cards that are not found, and are not shown covered.
fn wrong_face(view: &TableView, before: &Guess, shown: &[u8], open: &[usize]) -> Option<Foul> {
    let mut guess = before.clone();
    let mut up: Vec<usize> =
        open.iter().copied().filter(|&place| !view.is_gap(shown[place])).collect();
    for &place in &up {
        let (cell, face) = (view.name(place), view.face(shown[place]));
        let what = match (guess.turned(place, shown[place]), guess.cards[place].face) {
            (Some(turned), _) => {
                guess = turned;
                continue;
            }
            (None, Some(known)) => {
                format!("the card in {cell} changed its face from {} to {face}", view.face(known))
            }
            (None, None) if guess.count(shown[place]) == 2 => {
                format!("the card in {cell} is a third {face}")
            }
            (None, None) => {
                let kinds = counted(guess.cards.len() / 2, "kind");
                format!("the {face} in {cell} makes more than {kinds} of card")
            }
        };
        return Some(Foul::new(what, DEAL));
    }
    if view.pairs_may_stay {
        up.retain(|&place| open.iter().filter(|&&other| shown[other] == shown[place]).count() != 2);
    }
    let rule = "a move turns two cards, and they are found or covered before the next";
    (up.len() > 2).then(|| Foul::new(format!("{} cards are face up at once", up.len()), rule))
}
