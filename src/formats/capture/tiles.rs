//! A tile for each look that the board's cells have.

use std::collections::HashMap;

use super::ground::Ground;
use super::looks::{LookTable, UNCALCULATED};
use super::picture::LookKey;
use crate::model::color::{Color, Fill};
use crate::model::error::{Error, Result};
use crate::model::layout::Tile;
use crate::model::limits::TILES;
use crate::sheet::legibility::contrasts;

/// Small letters come first, so that nobody takes a code for the name of a piece.
const CODES: &str =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&+-/:;<=>@^_~()[]{}";
const LONGEST_SYMBOL: usize = 8;
/// Stands for a pattern or a gradient, which a tile can't have.
const PATTERN: Color = Color(0x99_9999);

/// The looks that have been met. The first is the ground's.
pub(super) struct Legend {
    looks: Vec<LookKey>,
    tiles: HashMap<LookKey, u8>,
}

impl Legend {
    pub(super) fn new(ground: Ground) -> Self {
        let looks = ground.looks();
        Self { tiles: looks.iter().map(|&look| (look, 0)).collect(), looks: vec![looks[0]] }
    }

    pub(super) fn tile(&mut self, look: LookKey) -> Result<u8> {
        if look == self.looks[0] {
            return Ok(0);
        }
        if let Some(&tile) = self.tiles.get(&look) {
            return Ok(tile);
        }
        if look.text == UNCALCULATED {
            return Err(uncalculated());
        }
        if self.looks.len() == TILES {
            let cause = format!(
                "the board's cells have more than {TILES} different colors and texts, which is too many for a game"
            );
            return Err(Error::limit(cause)
                .advising("if the board is elsewhere, name it with {}", &["area"]));
        }
        let tile = self.looks.len() as u8;
        self.tiles.insert(look, tile);
        self.looks.push(look);
        Ok(tile)
    }

    pub(super) fn tiles(&self, looks: &LookTable) -> Result<Vec<Tile>> {
        if self.looks[0].text == UNCALCULATED {
            return Err(uncalculated());
        }
        let mut tiles: Vec<Tile> = Vec::new();
        for &look in &self.looks {
            let mut tile = appearance(look, looks);
            // Two patterns, or two long texts that start alike, must still differ.
            if tiles.iter().any(|other| other.is_like(&tile)) {
                tile.symbol = format!("({})", tiles.len());
            }
            tiles.push(tile);
        }
        let has_own_code = |index: usize, tile: &Tile| {
            (1..=4).contains(&tile.symbol.chars().count())
                && tile.symbol.chars().all(|c| c.is_ascii_graphic() && !".|*".contains(c))
                && !tiles[1..index].iter().any(|other| other.symbol == tile.symbol)
        };
        let mut spare = CODES
            .chars()
            .map(String::from)
            .filter(|code| tiles.iter().all(|tile| tile.symbol != *code));
        let codes: Vec<String> = (tiles.iter().enumerate())
            .map(|(index, tile)| match index {
                0 => ".".into(),
                _ if has_own_code(index, tile) => tile.symbol.clone(),
                _ if tiles.len() == 2 => "#".into(),
                _ => spare.next().unwrap_or_else(|| format!("#{index}")),
            })
            .collect();
        tiles[0].name = "empty".into();
        Ok(tiles.into_iter().zip(codes).map(|(tile, code)| Tile { code, ..tile }).collect())
    }
}

fn uncalculated() -> Error {
    Error::invalid(
        "the board has a formula with no stored result; open the file in a spreadsheet program and save it",
    )
}

fn appearance(look: LookKey, looks: &LookTable) -> Tile {
    let fill = match looks.fill(look) {
        Fill::None => None,
        Fill::Solid(color) => Some(color),
        Fill::Pattern(_) => Some(PATTERN),
    };
    let letters = looks.text(look).chars().filter(|letter| !letter.is_control());
    let symbol = letters.take(LONGEST_SYMBOL).collect::<String>().trim().to_owned();
    let ink =
        Some(looks.ink(look)).filter(|&ink| !symbol.is_empty() && contrasts(ink, fill.into()));
    Tile { name: describe(look, looks), fill, symbol, ink, ..Tile::default() }
}

/// Such as `202020`, `white` or `"7" on FFCC00`.
pub(super) fn describe(look: LookKey, looks: &LookTable) -> String {
    let text: String =
        looks.text(look).chars().filter(|letter| !letter.is_control()).take(20).collect();
    let ink = match looks.ink(look) {
        Color::BLACK => String::new(),
        ink => format!(" in {ink}"),
    };
    match (text.trim(), looks.fill(look)) {
        ("", Fill::None) => "white".into(),
        ("", Fill::Solid(color)) => color.to_string(),
        ("", Fill::Pattern(_)) => "a pattern".into(),
        (text, Fill::Solid(color)) => format!("\"{text}\"{ink} on {color}"),
        (text, _) => format!("\"{text}\"{ink}"),
    }
}
