//! The cards, and how they are dealt.

use std::collections::VecDeque;

use cellreplay::{Layout, Result, Rng, Setting, Setup, Tile, counted};

/// The most rows and columns, and the usual number of each.
pub(super) const SIDE: usize = 6;
pub(super) const KINDS: usize = SIDE * SIDE / 2;
/// A card's tile is its number plus this; the tiles before are a found and a covered card.
pub(super) const FIRST_CARD_TILE: u8 = 2;

/// A card's number for each place, row by row.
pub(super) type Deal = Vec<u8>;

/// All are in WGL4, the glyph set of Arial and of its stand-in, Liberation Sans.
const SYMBOLS: [(&str, &str, u32); KINDS] = [
    ("●", "disc", 0x1565C0),
    ("▲", "triangle", 0x2E7D32),
    ("■", "square", 0xE65100),
    ("♥", "heart", 0xC62828),
    ("♫", "notes", 0x6A1B9A),
    ("☼", "sun", 0xE65100),
    ("♠", "spade", 0x000000),
    ("♦", "diamond", 0xAD1457),
    ("♣", "club", 0x00695C),
    ("☺", "smile", 0x5D4037),
    ("∞", "infinity", 0x1565C0),
    ("Ω", "omega", 0x2E7D32),
    ("π", "pi", 0xC62828),
    ("→", "arrow", 0x000000),
    ("§", "section", 0x00695C),
    ("€", "euro", 0x283593),
    ("&", "ampersand", 0x6A1B9A),
    ("√", "root", 0xAD1457),
];
const BACKGROUNDS: [(char, &str, u32); 3] =
    [('r', "red", 0xFF8A80), ('g', "green", 0x9CE08F), ('b', "blue", 0x82B1FF)];

/// The kinds of card under one set of rules. A small deal has the first of them.
pub(crate) trait Deck: Send + 'static {
    const RULES: &'static str;
    const RULES_ALIASES: &'static [&'static str] = &[];

    fn tile(card: usize) -> Tile;
}

fn letter(index: usize) -> char {
    (b'A' + index as u8).into()
}

pub(crate) struct Symbols;

impl Deck for Symbols {
    const RULES: &'static str = "classic";

    fn tile(card: usize) -> Tile {
        let (symbol, name, ink) = SYMBOLS[card];
        Tile::new(letter(card), format!("{}: {name}", letter(card))).symbol(symbol).ink(ink)
    }
}

pub(crate) struct Colors;

impl Deck for Colors {
    const RULES: &'static str = "colors";
    const RULES_ALIASES: &'static [&'static str] = &["colours"];

    fn tile(card: usize) -> Tile {
        let (shape, (initial, color, fill)) =
            (card / BACKGROUNDS.len(), BACKGROUNDS[card % BACKGROUNDS.len()]);
        let (symbol, name, _) = SYMBOLS[shape];
        let code = format!("{}{initial}", letter(shape));
        Tile::new(&code, format!("{code}: {color} {name}")).symbol(symbol).fill(fill)
    }
}

/// The script's deals, then the seed's.
#[derive(Debug)]
pub(super) struct Dealer {
    listed: VecDeque<Deal>,
    cards: usize,
    rng: Rng,
    history: Vec<Deal>,
}

impl Dealer {
    pub(super) fn new(setup: &Setup, layout: &Layout) -> Result<Self> {
        let mut listed = VecDeque::new();
        for setting in setup.all("deal") {
            listed.extend(read_deals(setting, layout)?);
        }
        Ok(Self {
            listed,
            cards: layout.board().cells().count(),
            rng: setup.rng(),
            history: Vec::new(),
        })
    }

    pub(super) fn deal(&mut self) -> Deal {
        let deal = self.listed.pop_front().unwrap_or_else(|| {
            let mut cards: Deal = (0..self.cards).map(|place| (place / 2) as u8).collect();
            self.rng.shuffle(&mut cards);
            cards
        });
        self.history.push(deal.clone());
        deal
    }

    pub(super) fn record(&self, layout: &Layout) -> String {
        settings(&self.history, layout)
    }
}

/// The lines of a script that give the board of `layout` and these deals.
pub(super) fn settings(deals: &[Deal], layout: &Layout) -> String {
    let (columns, rows) = (layout.board().columns(), layout.board().rows());
    let size = ((columns, rows) != (SIDE, SIDE)).then(|| format!("size: {columns}x{rows}\n"));
    let deal = |deal: &Deal| {
        let tiles: Vec<u8> = deal.iter().map(|card| card + FIRST_CARD_TILE).collect();
        format!("deal:\n|{}|\n", layout.board_rows(&tiles).join("|\n|"))
    };
    size.into_iter().chain(deals.iter().map(deal)).collect()
}

/// The words of a row or, where each code is one letter, its letters.
fn cards_in(row: &str, has_long_codes: bool) -> Vec<&str> {
    let words = row.split_whitespace();
    words.flat_map(|word| word.split_inclusive(move |_| !has_long_codes)).collect()
}

fn read_deals(setting: &Setting, layout: &Layout) -> Result<Vec<Deal>> {
    let (rows, height, width) = (setting.rows()?, layout.board().rows(), layout.board().columns());
    if rows.is_empty() || !rows.len().is_multiple_of(height) {
        let height = counted(height, "row");
        return Err(setting.error(format!("a deal has {height}, and this has {}", rows.len())));
    }
    let codes: Vec<&str> =
        layout.tiles()[FIRST_CARD_TILE.into()..].iter().map(|tile| &*tile.code).collect();
    let mut deals = Vec::new();
    for rows in rows.chunks(height) {
        let (mut cards, mut places) = (Vec::new(), Vec::new());
        for row in rows {
            let words = cards_in(row.text(), codes[0].len() > 1);
            if words.len() != width {
                return Err(row
                    .error(format!("this row has {}, not {width}", counted(words.len(), "card"))));
            }
            for word in words {
                let card = codes.iter().position(|code| code.eq_ignore_ascii_case(word));
                cards.push(card.ok_or_else(|| row.part(word).unknown("card", &codes))?);
                places.push(row.part(word));
            }
        }
        let count =
            |card: usize, among: &[usize]| among.iter().filter(|&&other| other == card).count();
        if let Some(third) =
            (0..cards.len()).find(|&place| count(cards[place], &cards[..place]) == 2)
        {
            let short: Vec<_> = (0..codes.len())
                .filter(|&card| count(card, &cards) < 2)
                .map(|card| codes[card])
                .collect();
            return Err(places[third].error(format!(
                "a deal is {}, but this is a third `{}`, and there is no pair of `{}`",
                counted(codes.len(), "pair"),
                codes[cards[third]],
                short.join("`, `")
            )));
        }
        deals.push(cards.into_iter().map(|card| card as u8).collect());
    }
    Ok(deals)
}
