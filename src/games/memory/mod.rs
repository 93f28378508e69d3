//! Memory, the pairs game.

mod deck;
mod formulas;
mod players;
mod referee;
mod sheet;

use std::marker::PhantomData;
use std::time::Duration;

use cellreplay::formulas::SheetRules;
use cellreplay::{
    About, Address, Area, Controls, Ending, Frame, Game, Layout, Player, Referees, Result, Setup,
    counted,
};

pub(crate) use deck::{Colors, Symbols};
use deck::{Deal, Dealer, Deck, FIRST_CARD_TILE};
use referee::MemoryReferee;
use sheet::{COVERED_TILE, Click, FOUND_TILE};

const CONTROLS: Controls =
    Controls::new().keys(&[("s", "start"), ("i", "info")]).clicks().pause(Duration::from_secs(1));

const HOW_TO_PLAY: &str =
    "Click two cards to turn them. A pair is taken away; other cards are covered again.";

/// What a person sees of a card. A covered one has no value to peek at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Face {
    Covered,
    Up(u8),
    Found,
}

/// What a person sees.
#[derive(Clone, Debug)]
pub(crate) struct CardTable {
    board: Area,
    faces: Vec<Face>,
    pairs: usize,
    moves: i64,
}

impl CardTable {
    fn new(board: Area) -> Self {
        Self { board, faces: vec![Face::Covered; board.cells().count()], pairs: 0, moves: 0 }
    }

    fn all_pairs(&self) -> usize {
        self.faces.len() / 2
    }

    fn click_on(&self, place: usize) -> Click {
        Click::Cell(self.board.cell(place))
    }

    fn covered(&self) -> impl Iterator<Item = usize> {
        (0..self.faces.len()).filter(|&place| self.faces[place] == Face::Covered)
    }

    /// The places and numbers of the cards that are face up.
    fn face_up(&self) -> impl Iterator<Item = (usize, u8)> {
        self.faces.iter().enumerate().filter_map(|(place, face)| match face {
            Face::Up(card) => Some((place, *card)),
            _ => None,
        })
    }

    /// Turns up the covered card at `place`, which is `card`.
    fn turn(&mut self, place: usize, card: u8) {
        self.faces[place] = Face::Up(card);
        self.moves += i64::from(self.face_up().count() == 2);
    }

    /// Takes away or covers the two cards of a move, if two are up.
    fn settle(&mut self) -> Option<Event> {
        let [(first, a), (second, b)] = self.face_up().collect::<Vec<_>>()[..] else { return None };
        let (face, event) =
            if a == b { (Face::Found, Event::Pair) } else { (Face::Covered, Event::Miss) };
        (self.faces[first], self.faces[second]) = (face, face);
        self.pairs += usize::from(a == b);
        Some(event)
    }

    fn tiles(&self) -> Vec<u8> {
        let tile = |&face: &Face| match face {
            Face::Found => FOUND_TILE,
            Face::Covered => COVERED_TILE,
            Face::Up(card) => FIRST_CARD_TILE + card,
        };
        self.faces.iter().map(tile).collect()
    }
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Dealt,
    Info,
    Ignored(Address, &'static str),
    First(Address),
    Second(Address),
    Pair,
    Miss,
}

pub(crate) struct Memory<D> {
    table: CardTable,
    cards: Deal,
    dealer: Dealer,
    event: Event,
    deck: PhantomData<D>,
}

impl<D> Memory<D> {
    fn turn(&mut self, cell: Address) -> Event {
        let Some(place) = self.table.board.index_of(cell) else {
            return Event::Ignored(cell, "it is off the board");
        };
        match self.table.faces[place] {
            Face::Found => return Event::Ignored(cell, "that card is already found"),
            Face::Up(_) => return Event::Ignored(cell, "that card is already face up"),
            Face::Covered => self.table.turn(place, self.cards[place]),
        }
        if self.table.face_up().count() == 1 { Event::First(cell) } else { Event::Second(cell) }
    }

    fn caption(&self) -> String {
        let (CardTable { pairs, moves, .. }, all) = (&self.table, self.table.all_pairs());
        let all_pairs = if all == 1 { "the pair".into() } else { format!("all {all} pairs") };
        match self.event {
            Event::Dealt => "The cards are dealt".into(),
            Event::Info => format!("{HOW_TO_PLAY} Find {all_pairs} in few moves."),
            Event::Ignored(cell, why) => format!("{cell} is ignored: {why}"),
            Event::First(cell) => format!("{cell}: the first card"),
            Event::Second(cell) => format!("{cell}: the second card, up for one second"),
            Event::Pair if *pairs == all => {
                format!("Game over: {all_pairs} in {}", counted(moves, "move"))
            }
            Event::Pair => format!("A pair: {pairs} of {all} found"),
            Event::Miss => "No pair: both are covered again".into(),
        }
    }
}

impl<D: Deck> Game for Memory<D> {
    type Input = Click;
    type View = CardTable;

    fn about() -> About {
        About::new("memory")
            .rules(D::RULES)
            .rules_aliases(D::RULES_ALIASES)
            .inputs(&["start", "info"])
            .input_hint("an address such as C4")
            .players(&["perfect", "forgetful"])
            .settings(&["deal", "size"])
            .unit("move")
            .lower_is_better()
            .controls(CONTROLS)
    }

    fn start(setup: &Setup) -> Result<Self> {
        let board = sheet::board_of(setup)?;
        let mut dealer = Dealer::new(setup, &sheet::layout::<D>(board))?;
        Ok(Self {
            table: CardTable::new(board),
            cards: dealer.deal(),
            dealer,
            event: Event::Dealt,
            deck: PhantomData,
        })
    }

    fn layout(&self) -> Layout {
        sheet::layout::<D>(self.table.board)
    }

    fn parse(word: &str) -> Option<Click> {
        Click::parse(word)
    }

    fn legal(table: &CardTable) -> Vec<Click> {
        table.covered().map(|place| table.click_on(place)).collect()
    }

    fn play(&mut self, click: Click) {
        self.event = match click {
            Click::Start => {
                (self.table, self.cards) = (CardTable::new(self.table.board), self.dealer.deal());
                Event::Dealt
            }
            Click::Info => Event::Info,
            Click::Cell(cell) => self.turn(cell),
        };
    }

    fn follow_up(&mut self) -> bool {
        let outcome = self.table.settle();
        self.event = outcome.unwrap_or(self.event);
        outcome.is_some()
    }

    fn frame(&self) -> Frame {
        Frame::new(self.table.tiles())
            .in_play(self.table.face_up().map(|(place, _)| place))
            .figures([self.table.pairs as i64, self.table.moves])
            .caption(self.caption())
            .mid_turn(!matches!(self.event, Event::Second(_)))
            .key_moment(matches!(self.event, Event::Pair))
    }

    fn view(&self) -> &CardTable {
        &self.table
    }

    fn score(&self) -> i64 {
        self.table.moves
    }

    fn ending(&self) -> Option<Ending> {
        (self.table.pairs == self.table.all_pairs()).then_some(Ending::Won)
    }

    fn allowed_after_end(click: &Click) -> bool {
        matches!(click, Click::Start | Click::Info)
    }

    fn player(name: &str, setup: &Setup) -> Result<Option<Box<dyn Player<Self>>>> {
        Ok(players::Rememberer::named(name, setup)?.map(|player| Box::new(player) as _))
    }

    fn referees() -> Referees {
        let referees = Referees::of::<MemoryReferee<D, false>>();
        if D::RULES == Symbols::RULES {
            referees.and::<MemoryReferee<D, true>>("any")
        } else {
            referees
        }
    }

    fn sheet_rules(&self) -> Option<SheetRules> {
        Some(formulas::sheet_rules(&self.table, &self.cards))
    }

    fn record(&self) -> String {
        self.dealer.record(&self.layout())
    }
}
