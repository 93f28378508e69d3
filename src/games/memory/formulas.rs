//! The rules as spreadsheet formulas. Saved workbooks are held to these, so they can't change.

use cellreplay::formulas::{Number, SheetRules, Text};

use super::{CardTable, Face};

const FOUND: &str = ".";
const COVERED: &str = "?";

const HELP: &str = "Each card shows its address. Turn two: a pair is taken away, and other cards \
    are covered again as you turn the next. Find every pair in few moves.";

fn letter(card: u8) -> char {
    (b'A' + card).into()
}

pub(super) fn sheet_rules(table: &CardTable, cards: &[u8]) -> SheetRules {
    let (mut rules, place) = SheetRules::clicks(table.board);
    let deal = rules.long_text("deal", &cards.iter().map(|&card| letter(card)).collect::<String>());
    let card_at = |place: &Number| deal.part(place, 1);

    let back = |face: &Face| if *face == Face::Found { FOUND } else { COVERED };
    let (backs, next_backs) =
        rules.carry_text("cards left", &table.faces.iter().map(back).collect::<String>());
    let up = table.face_up().next().map_or(0, |(place, _)| place as i64 + 1);
    let (first, next_first) = rules.carry_number("first card", up);
    let (pairs, next_pairs) = rules.carry_number("pairs", table.pairs as i64);
    let (moves, next_moves) = rules.carry_number("moves", table.moves);

    let is_covered = backs.part(&place, 1).is(COVERED).and(!place.is(&first));
    let is_turned = rules.step("turned", place.is(0).pick(false, is_covered));
    let is_second = rules.step("second card", is_turned.and(first.exceeds(0)));
    let is_pair = rules.step("pair", is_second.pick(card_at(&place).is(card_at(&first)), false));
    let without_pair = backs.with_part(&place, 1, FOUND).with_part(&first, 1, FOUND);
    let _ = rules.update(next_backs, is_pair.pick(without_pair, &backs));
    let _ = rules.update(next_first, is_second.pick(0, is_turned.pick(&place, &first)));
    let pairs = rules.update(next_pairs, pairs + is_pair.pick::<i64>(1, 0));
    let moves = rules.update(next_moves, moves + is_second.pick::<i64>(1, 0));
    let is_won = pairs.is(table.all_pairs() as i64);
    rules.end_when(&is_won);

    let with_first: Text = first.is(0).pick(&backs, backs.with_part(&first, 1, card_at(&first)));
    let letters: String = (0..table.all_pairs() as u8).map(letter).collect();
    let cells = is_turned.pick(with_first.with_part(&place, 1, card_at(&place)), &with_first);
    rules.show_cells(&format!("{FOUND}{COVERED}{letters}"), cells);
    rules.hold_board();
    rules.show_figure(pairs);
    rules.show_figure(moves);

    let why: Text =
        place.is(&first).pick("that card is already face up", "that card is already found");
    let ignored = Text::from("Ignored: ").join(place.is(0).pick("that is off the board", why));
    let outcome: Text =
        is_pair.pick(is_won.pick("Game over: all pairs found!", "A pair!"), "No pair");
    rules.show_caption(is_turned.pick(is_second.pick(outcome, "Now turn a second card"), ignored));
    rules.explain(HELP);
    rules
}
