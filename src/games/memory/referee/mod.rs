//! Judging Memory by its pictures. A card's face is learned when it is first turned.

mod guess;
mod looks;
mod script;

use std::marker::PhantomData;

use cellreplay::{
    Area, Error, ErrorKind, Foul, Frame, Layout, Next, Recording, Referee, Result, Steps, Tile,
    counted,
};

use super::Face;
use super::deck::{Deck, FIRST_CARD_TILE, PAIRS, PLACES, SIDE};
use super::sheet::{self, COVERED_TILE, FOUND_TILE};
use guess::{Guess, UNSEEN};

const FIGURES: [&str; 2] = ["pairs", "moves"];
const DEAL: &str = "the cards are 18 pairs, and stay as they were dealt";
const OUTCOME: &str = "two equal cards are taken away, and two others are covered again";

pub(super) struct MemoryReferee<D> {
    board: Area,
    /// How we draw the game.
    layout: Layout,
    /// The tile for each of the recording's looks.
    tiles: Vec<u8>,
    /// Where each of [`FIGURES`] is among a frame's figures, if it is there.
    figures: [Option<usize>; 2],
    deck: PhantomData<D>,
}

fn face_of(tile: u8) -> Face {
    match tile {
        FOUND_TILE => Face::Found,
        COVERED_TILE => Face::Covered,
        _ => Face::Up(tile - FIRST_CARD_TILE),
    }
}

impl<D: Deck> Referee for MemoryReferee<D> {
    type State = Guess;

    fn readings(recording: &Recording) -> Result<Vec<Self>> {
        let board = recording.layout().board();
        if (board.rows(), board.columns()) != (SIDE, SIDE) {
            let (rows, columns) =
                (counted(board.rows(), "row"), counted(board.columns(), "column"));
            let message = format!(
                "the board, {board}, has {rows} and {columns}, but Memory has {SIDE} of each"
            );
            return Err(Error::new(message).with_kind(ErrorKind::Invalid));
        }
        let layout = sheet::layout::<D>();
        let place = |name| recording.layout().figure_names().position(|found| found == name);
        let readings = looks::readings(recording, layout.tiles())?.into_iter().map(|tiles| Self {
            board,
            layout: layout.clone(),
            tiles,
            figures: FIGURES.map(place),
            deck: PhantomData,
        });
        Ok(readings.collect())
    }

    fn tiles(&self) -> Vec<Tile> {
        let mut tiles = self.layout.tiles().to_vec();
        let count = self.tiles.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let codes = ('a'..='z').chain('0'..='9').cycle().take(count.saturating_sub(tiles.len()));
        tiles.extend(codes.map(|code| Tile::new(code, "another face")));
        tiles
    }

    fn tile(&self, look: u8) -> u8 {
        self.tiles[usize::from(look)]
    }

    fn states(&self, picture: &Frame, nearest: &[Guess]) -> Vec<Guess> {
        let shows = |near: &&Guess| self.draw(near, picture).cells == picture.cells;
        let mut states: Vec<Guess> = nearest.iter().filter(shows).cloned().collect();
        if states.is_empty() {
            states
                .extend(Guess::showing(std::array::from_fn(|place| face_of(picture.cells[place]))));
        }
        for state in &mut states {
            for (figure, place) in self.figures.into_iter().enumerate() {
                let own = state.figures()[figure];
                state.offsets[figure] += place.map_or(0, |place| picture.figures[place] - own);
            }
            state.has_shown_gap = state.table.pairs > 0;
        }
        states
    }

    fn steps(&self, from: &Guess, next: &mut Next<Guess>) {
        if let Some(settled) = from.settled() {
            return next.by_itself(settled);
        }
        let counts_moves = self.figures[1].is_some();
        let first = from.table.face_up().next().map(|(_, card)| card);
        let mut clicks = Vec::new();
        for place in from.table.covered().filter(|_| first != Some(UNSEEN)) {
            clicks.extend(match (face_of(next.picture().cells[place]), from.known(place)) {
                (Face::Covered, _) => None,
                (_, Some(card)) | (Face::Up(card), None) => from.turned(place, card),
                (Face::Found, None) => from.turned(place, first.unwrap_or(from.nameless())),
            });
        }
        if first.is_some() || counts_moves && next.steps() == Steps::Turn {
            clicks.extend(from.missed_unseen());
        }
        for click in clicks {
            if first.is_some() { next.last_input(click) } else { next.input(click) }
        }
        // A new deal that nothing shows would excuse any card that changes its face, and a first
        // pair that is covered again.
        let can_show = counts_moves || from.has_shown_gap;
        let gaps = next.picture().cells[..PLACES].iter().filter(|&&tile| tile == FOUND_TILE);
        // One move after a new deal, one pair at most is gone.
        if can_show && gaps.count() <= 2 {
            next.input(from.dealt_again());
        }
    }

    fn draw(&self, guess: &Guess, picture: &Frame) -> Frame {
        let mut drawn = Frame::new(picture.cells.clone()).figures(picture.figures.iter().copied());
        drawn.cells[..PLACES].copy_from_slice(&guess.table.tiles());
        for (place, value) in self.figures.into_iter().zip(guess.figures()) {
            if let Some(place) = place {
                drawn.figures[place] = value;
            }
        }
        drawn
    }

    fn fit(&self, guess: &Guess, picture: &Frame) -> Option<Guess> {
        let drawn = self.draw(guess, picture);
        let fits = drawn.cells == picture.cells && drawn.figures == picture.figures;
        fits.then(|| Guess { has_shown_gap: guess.table.pairs > 0, ..guess.clone() })
    }

    fn explain(&self, before: &[Guess], _: &Guess, picture: &Frame) -> Option<Foul> {
        let shown: Vec<Face> = picture.cells[..PLACES].iter().copied().map(face_of).collect();
        self.wrong_face(&before[0], &shown).or_else(|| self.wrong_outcome(&before[0], &shown))
    }

    fn unchecked(&self) -> Vec<String> {
        let figures = FIGURES.into_iter().zip(self.figures).filter(|(_, place)| place.is_none());
        let figures = figures.map(|(name, _)| format!("the count of {name}"));
        figures
            .chain(["cards that were never turned", "the shuffle", "timing"].map(String::from))
            .collect()
    }

    fn script(&self, last: &Guess) -> Result<String> {
        Ok(script::write(last, &self.layout))
    }
}

impl<D: Deck> MemoryReferee<D> {
    fn wrong_face(&self, before: &Guess, shown: &[Face]) -> Option<Foul> {
        let tiles = self.tiles();
        let code = |card: u8| &tiles[usize::from(card + FIRST_CARD_TILE)].code;
        let mut guess = before.clone();
        for (place, &face) in shown.iter().enumerate() {
            let cell = self.board.cell(place);
            let what = match (before.table.faces[place], face, before.known(place)) {
                (Face::Found, Face::Covered | Face::Up(_), _) => {
                    let rule = "a pair that was found stays away";
                    return Some(Foul::new(format!("the card in {cell} came back"), rule));
                }
                (_, Face::Up(card), Some(known)) if card != known => {
                    format!(
                        "the card in {cell} changed its face from {} to {}",
                        code(known),
                        code(card)
                    )
                }
                (_, Face::Up(card), None) if guess.count(card) == 2 => {
                    format!("the card in {cell} is a third {}", code(card))
                }
                (_, Face::Up(card), None) if !guess.learn(place, card) => {
                    format!("the card in {cell} makes more than {PAIRS} kinds of card")
                }
                _ => continue,
            };
            let hint = if self.figures[1].is_none() && before.table.pairs == 0 {
                "; a new deal before the first pair shows only in a count of moves"
            } else {
                ""
            };
            return Some(Foul::new(what, format!("{DEAL}{hint}")));
        }
        None
    }

    fn wrong_outcome(&self, before: &Guess, shown: &[Face]) -> Option<Foul> {
        let places = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (0..PLACES).filter(|&place| is_wanted(place)).collect()
        };
        let list = |places: &[usize]| {
            let cells: Vec<_> =
                places.iter().map(|&place| self.board.cell(place).to_string()).collect();
            cells.join(" and ")
        };
        let was = &before.table.faces;
        let up = places(&|place| matches!(shown[place], Face::Up(_)));
        let was_up = places(&|place| matches!(was[place], Face::Up(_)));
        let taken = places(&|place| shown[place] == Face::Found && was[place] != Face::Found);
        let is_pair =
            |a: usize, b: usize| before.known(a).zip(before.known(b)).map(|(a, b)| a == b);
        let what = match (&taken[..], &was_up[..]) {
            _ if up.len() > 2 => {
                let rule = "a move turns two cards, and they go or are covered before the next";
                return Some(Foul::new(format!("{} cards are face up at once", up.len()), rule));
            }
            (&[alone], _) => format!("the card in {} was taken away alone", list(&[alone])),
            (&[a, b], _) if is_pair(a, b) == Some(false) => {
                format!("{} were taken away, but are no pair", list(&taken))
            }
            ([], &[a, b]) if is_pair(a, b) == Some(true) && shown[a] == Face::Covered => {
                format!("{} are a pair, but were covered again", list(&was_up))
            }
            _ => return None,
        };
        Some(Foul::new(what, OUTCOME))
    }
}
