//! Judging Memory by its pictures. A card's face is learned when it is first turned.

mod diagnosis;
mod guess;
mod looks;
mod script;
mod table;

use std::marker::PhantomData;

use cellreplay::{
    Error, ErrorKind, Foul, Frame, Next, Recording, Referee, Result, Steps, Tile, counted,
};

use super::deck::{Deck, FIRST_CARD_TILE, KINDS, SIDE};
use super::sheet::{self, COVERED_TILE, FOUND_TILE};
use guess::{Card, Guess, Past, Side};
use table::TableView;

/// One move and the first click of the next uncover so many cards.
const MOST_OPEN: usize = 3;

/// The referee of our own rules or, with `IS_ANY`, of what holds in every Memory.
pub(super) struct MemoryReferee<D, const IS_ANY: bool> {
    view: TableView,
    /// The tile for each of the recording's looks.
    tiles: Vec<u8>,
    deck: PhantomData<D>,
}

/// How one state follows from another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Itself,
    /// A click that ends no move.
    Click,
    Move,
}

impl Cause {
    fn of_new_deal(steps: Steps) -> Self {
        if steps == Steps::Turn { Self::Click } else { Self::Move }
    }
}

impl<D: Deck, const IS_ANY: bool> Referee for MemoryReferee<D, IS_ANY> {
    type State = Guess;

    fn readings(recording: &Recording) -> Result<Vec<Self>> {
        let board = recording.layout().board();
        if !IS_ANY && sheet::board(board.columns(), board.rows()).is_none() {
            let (rows, columns) =
                (counted(board.rows(), "row"), counted(board.columns(), "column"));
            let message = format!(
                "the board has {rows} and {columns}, but {} Memory has up to {SIDE} of each, and a card in each cell",
                D::RULES
            );
            return Err(Error::new(message).with_kind(ErrorKind::Invalid));
        }
        let view = TableView::of(recording, IS_ANY)?;
        let readings = looks::readings(recording)?.into_iter();
        Ok(readings.map(|tiles| Self { view: view.clone(), tiles, deck: PhantomData }).collect())
    }

    fn tiles(&self) -> Vec<Tile> {
        let [found, covered] = sheet::plain_tiles();
        let tile = |tile: u8| match self.own_card(tile) {
            Some(card) => D::tile(card.into()),
            None if self.view.is_gap(tile) => found.clone(),
            None => self.view.look(tile).clone(),
        };
        let faces = (FIRST_CARD_TILE..).take(self.tiles.len()).map(tile);
        [found.clone(), covered].into_iter().chain(faces).collect()
    }

    fn tile(&self, look: u8) -> u8 {
        self.tiles[usize::from(look)]
    }

    fn states(&self, picture: &Frame, nearest: &[Guess]) -> Vec<Guess> {
        let shown = self.view.cards(picture);
        let mut states: Vec<Guess> = nearest
            .iter()
            .filter(|near| !near.is_in_doubt && Self::drawn(near, &shown) == shown)
            .cloned()
            .collect();
        if states.is_empty() {
            states = Self::openings(&shown);
        }
        for state in &mut states {
            state.past.push(Past::Opened);
            state.moves = self.view.moves.map(|at| picture.figures[at]);
            state.pairs = self.view.pairs.map(|at| (picture.figures[at], state.found_pairs()));
        }
        states
    }

    fn steps(&self, from: &Guess, next: &mut Next<Guess>) {
        let mut successors = self.successors(from, next.picture(), next.steps());
        let has_time = next.takes_last_input() || next.steps() == Steps::Turn;
        if next.seeks_nearest() && has_time && !from.is_in_doubt {
            let doubted = |guess: Guess| Guess { is_in_doubt: true, ..guess };
            successors.push((Cause::Itself, doubted(from.without_stale_faces())));
            // A card that is up alone in two pictures in a row has had no time to be dealt again.
            let shown = self.view.cards(next.picture());
            let stays_up = matches!(from.places(Side::Up)[..], [at] if shown[at] != COVERED_TILE);
            if Self::may_hide_new_deal(from) && (next.steps() == Steps::Turn || !stays_up) {
                successors.push((Cause::of_new_deal(next.steps()), doubted(from.dealt_again())));
            }
        }
        for (cause, state) in successors {
            match cause {
                // Many games are recorded only once a move has been made.
                Cause::Click if !IS_ANY => next.input(state),
                Cause::Itself | Cause::Click => next.by_itself(state),
                Cause::Move => next.last_input(state),
            }
        }
    }

    fn draw(&self, guess: &Guess, picture: &Frame) -> Frame {
        let mut drawn = Frame::new(picture.cells.clone()).figures(picture.figures.iter().copied());
        for (tile, &cell) in
            Self::drawn(guess, &self.view.cards(picture)).into_iter().zip(&self.view.cells)
        {
            drawn.cells[cell] = tile;
        }
        if let Some(at) = self.view.pairs {
            drawn.figures[at] = Self::pairs_due(guess, picture.figures[at]);
        }
        if let (Some(at), Some(moves), false) = (self.view.moves, guess.moves, IS_ANY) {
            drawn.figures[at] = moves;
        }
        drawn
    }

    fn fit(&self, guess: &Guess, picture: &Frame) -> Option<Guess> {
        if guess.is_in_doubt || !self.shows(guess, picture) {
            return None;
        }
        let (mut guess, found, shown) =
            (guess.clone(), guess.places(Side::Found), self.view.cards(picture));
        guess.has_shown_gap = found.iter().any(|&at| guess.cards[at].face != Some(shown[at]));
        if !IS_ANY {
            guess.gap = guess.gap.or(found.first().map(|&at| shown[at]));
        }
        guess.moves = self.view.moves.map(|at| picture.figures[at]);
        let pairs = self.view.pairs.map(|at| (picture.figures[at], guess.found_pairs()));
        guess.pairs = guess.pairs.or(pairs);
        let is_stale = found.is_empty() && Self::may_hide_new_deal(&guess);
        for card in guess.cards.iter_mut().filter(|card| card.face.is_some()) {
            card.is_stale = is_stale || card.is_stale && card.side == Side::Covered;
        }
        Some(guess)
    }

    fn explain(&self, before: &[Guess], nearest: &Guess, picture: &Frame) -> Option<Foul> {
        let foul = diagnosis::of_cards(&self.view, &before[0], &self.view.cards(picture));
        if nearest.is_in_doubt && self.shows(nearest, picture) {
            let what = foul.as_ref().map_or("the cards have changed", Foul::what);
            return Some(Foul::doubt(format!("{what}, as after a new deal")));
        }
        foul
    }

    fn seen(&self, last: &[Guess]) -> Option<Vec<String>> {
        let best = last.iter().min_by_key(|guess| guess.places(Side::Up).len())?;
        let past = best.past.to_vec();
        let past = past.rsplit(|past| matches!(past, Past::Opened)).next()?;
        let count = |is_kind: fn(&Past) -> bool| past.iter().filter(|past| is_kind(past)).count();
        let clicks = count(|past| matches!(past, Past::Click(_)));
        let mut seen = vec![
            counted(best.cards.len(), "card"),
            counted(clicks, "card") + " turned",
            counted(count(|past| matches!(past, Past::Pair(..))), "pair") + " found",
        ];
        let deals = count(|past| matches!(past, Past::Restart(_)));
        if deals > 0 {
            seen.push(counted(deals, "new deal"));
        }
        let is_over = best.cards.iter().all(|card| card.side == Side::Found);
        seen.push(if is_over { "the game's end" } else { "no end of the game" }.into());
        (clicks > 0).then_some(seen)
    }

    fn unchecked(&self) -> Vec<String> {
        let checked = [self.view.pairs, self.view.moves.filter(|_| !IS_ANY)];
        let usual = ["pairs", "moves"].into_iter().zip(checked).filter(|(_, at)| at.is_none());
        let others = self
            .view
            .recording
            .layout()
            .figure_names()
            .filter(|name| name != "pairs" && name != "moves");
        (usual.map(|(name, _)| format!("the count of {name}")))
            .chain(others.map(|name| format!("the {name}")))
            .chain(["cards that were never turned", "the shuffle", "timing"].map(String::from))
            .collect()
    }

    fn script(&self, last: &Guess) -> Result<String> {
        let shown = self.view.recording.layout().board();
        let board = sheet::board(shown.columns(), shown.rows()).filter(|_| !IS_ANY);
        let board = board.ok_or_else(|| Error::new("no script plays these rules"))?;
        let own =
            |face| self.own_card(face).filter(|&card| usize::from(card) < last.cards.len() / 2);
        Ok(script::write(last, &sheet::layout::<D>(board), own))
    }
}

impl<D: Deck, const IS_ANY: bool> MemoryReferee<D, IS_ANY> {
    /// The card of our deck that looks like this tile.
    fn own_card(&self, tile: u8) -> Option<u8> {
        let look = self.view.look(tile);
        let is_alike = |own: Tile| own.symbol == look.symbol && own.fill == look.fill;
        (0..KINDS as u8).find(|&card| is_alike(D::tile(card.into())))
    }

    fn shows(&self, guess: &Guess, picture: &Frame) -> bool {
        let drawn = self.draw(guess, picture);
        drawn.cells == picture.cells && drawn.figures == picture.figures
    }

    /// The tile of each card of `guess`. Found ones look as they are `shown`, if they may.
    fn drawn(guess: &Guess, shown: &[u8]) -> Vec<u8> {
        let found: Vec<u8> = guess.places(Side::Found).into_iter().map(|at| shown[at]).collect();
        let gap = guess.gap.or(found
            .first()
            .copied()
            .filter(|&tile| tile != COVERED_TILE && guess.count(tile) == 0));
        let may_show = |card: &Card, tile: u8| {
            let is_paired = found.iter().fold(true, |is_even, &other| is_even != (other == tile));
            tile != COVERED_TILE && is_paired && (card.face == Some(tile) || guess.count(tile) != 1)
        };
        let tile = |(card, &shown): (&Card, &u8)| match card.side {
            Side::Covered => COVERED_TILE,
            Side::Up => card.face.unwrap_or(COVERED_TILE),
            Side::Found if IS_ANY && may_show(card, shown) => shown,
            Side::Found => gap.filter(|_| !IS_ANY).unwrap_or(FOUND_TILE),
        };
        guess.cards.iter().zip(shown).map(tile).collect()
    }

    /// The value of the figure `pairs` that `guess` allows, and that is nearest to the one `shown`.
    fn pairs_due(guess: &Guess, shown: i64) -> i64 {
        let Some((first, found_then)) = guess.pairs else { return shown };
        let found = guess.found_pairs() - found_then;
        // Any game may count the pairs that are left, and may count a pair just after it has gone.
        let is_late =
            found > 0 && (shown - first).abs() == found - 1 && guess.places(Side::Up).is_empty();
        match IS_ANY {
            true if is_late => shown,
            true if shown < first => first - found,
            _ => first + found,
        }
    }

    /// Whether a new deal would leave the figures and the gaps as a move might.
    fn may_hide_new_deal(guess: &Guess) -> bool {
        guess.moves.is_none_or(|moves| IS_ANY && moves <= 2)
    }

    /// The games that may have come to the tiles `shown` by the shortest way.
    fn openings(shown: &[u8]) -> Vec<Guess> {
        let fresh = Guess::fresh(shown.len());
        let mut open: Vec<usize> =
            (0..shown.len()).filter(|&at| shown[at] != COVERED_TILE).collect();
        open.sort_by_key(|&at| shown[at]);
        let groups = || open.chunk_by(|&a, &b| shown[a] == shown[b]);
        // A card that is alone is face up. Two that are alike may be, and so may all before a game.
        let alone: Vec<usize> =
            groups().filter(|group| group.len() == 1).flatten().copied().collect();
        let mut choices = vec![&alone[..]];
        choices.extend(groups().filter(|group| group.len() == 2 && alone.is_empty()));
        choices.retain(|up| up.len() <= 2);
        if IS_ANY && open.len() == shown.len() {
            choices.push(&open);
        }
        let opening = |up: &[usize]| {
            let found: Vec<usize> = open.iter().copied().filter(|at| !up.contains(at)).collect();
            let guess = found
                .chunks(2)
                .try_fold(fresh.clone(), |guess, pair| guess.paired(pair[0], *pair.get(1)?))?;
            up.iter().try_fold(guess, |guess, &at| guess.turned(at, shown[at]))
        };
        choices
            .into_iter()
            .filter_map(opening)
            .filter(|guess| Self::drawn(guess, shown) == shown)
            .collect()
    }

    /// The states that are one step after `from`, and that may lead to `picture`.
    fn successors(&self, from: &Guess, picture: &Frame, steps: Steps) -> Vec<(Cause, Guess)> {
        let shown = self.view.cards(picture);
        let covered = from.places(Side::Covered);
        let open: Vec<usize> =
            covered.iter().copied().filter(|&at| shown[at] != COVERED_TILE).collect();
        let turned = |from: &Guess, at: usize| from.turned(at, shown[at]);
        let (mut next, mut moves) = (Vec::new(), Vec::new());
        match from.places(Side::Up)[..] {
            // A game may show all its cards for a moment.
            [] if IS_ANY && open.len() == covered.len() && open.len() > MOST_OPEN => {
                let all = open.iter().try_fold(from.clone(), |guess, &at| turned(&guess, at));
                next.extend(
                    all.map(|all| (Cause::Itself, Guess { past: from.past.clone(), ..all })),
                );
            }
            [] | [_] if open.len() > MOST_OPEN => {}
            [] => {
                next.extend(
                    open.iter().filter_map(|&at| turned(from, at)).map(|it| (Cause::Click, it)),
                );
                if IS_ANY || steps == Steps::Turn {
                    moves.extend(Self::unseen_pairs(from, &open, &shown));
                }
                if !IS_ANY && steps == Steps::Turn && from.moves.is_some() && covered.len() > 2 {
                    moves.push(from.missed_unseen(2));
                }
            }
            [first] => {
                for &second in &open {
                    moves
                        .extend(turned(from, second).into_iter().chain(from.paired(first, second)));
                    // In some games, the second card of a miss is the first of the next move.
                    moves.extend(turned(&from.clone().covered(), second).filter(|_| IS_ANY));
                }
                // The last pair can't miss, but some games cover a card that is clicked again.
                if IS_ANY || covered.len() > 1 {
                    moves.push(from.missed_unseen(1));
                }
            }
            [a, b] if from.cards[a].face == from.cards[b].face => {
                return from.paired(a, b).into_iter().map(|it| (Cause::Itself, it)).collect();
            }
            ref up => {
                let mut covered = from.clone().covered();
                // Before the next picture, only a whole turn has time for a new deal as well.
                for &at in up {
                    covered.cards[at].is_stale &= steps == Steps::Turn;
                }
                return vec![(Cause::Itself, covered)];
            }
        }
        let counted =
            |it: Guess| Guess { moves: it.moves.map(|moves| moves + i64::from(!IS_ANY)), ..it };
        next.extend(moves.into_iter().map(|it| (Cause::Move, counted(it))));
        if self.shows_new_deal(from, picture) {
            let pairs = from.pairs.filter(|_| !IS_ANY).map(|_| (0, 0));

            next.push((Cause::of_new_deal(steps), Guess { pairs, ..from.dealt_again() }));
        }
        next
    }

    /// After each move that finds two of the `open` cards, with no picture of their faces.
    fn unseen_pairs(from: &Guess, open: &[usize], shown: &[u8]) -> Vec<Guess> {
        let pairs =
            open.iter().flat_map(|&a| open.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        // Where pairs may stay, a look that can be their face is taken for that. Otherwise each
        // pair would double the guesses.
        let can_be_face = |&(a, b): &(usize, usize)| {
            IS_ANY && from.turned(a, shown[a]).and_then(|first| first.turned(b, shown[b])).is_some()
        };
        let pairs = pairs.filter(|&(a, b)| shown[a] == shown[b]).filter(|pair| !can_be_face(pair));
        pairs.filter_map(|(a, b)| from.paired(a, b)).collect()
    }

    /// Whether a new deal after `from` would show in `picture`. One that nothing shows would excuse
    /// any card that changes its face, and a first pair that is covered again.
    fn shows_new_deal(&self, from: &Guess, picture: &Frame) -> bool {
        let moves =
            from.moves.zip(self.view.moves).map(|(before, at)| (before, picture.figures[at]));
        let open =
            self.view.cards(picture).into_iter().filter(|&tile| tile != COVERED_TILE).count();
        let is_over = from.cards.iter().all(|card| card.side == Side::Found);
        (open <= MOST_OPEN || open == from.cards.len())
            && match moves {
                Some((before, now)) => !IS_ANY || is_over || now < before && now <= 2,
                None => is_over || from.has_shown_gap,
            }
    }
}
