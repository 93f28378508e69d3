//! What a person may type in a cell for moves. The formulas and the reader must agree on that, so
//! the two stand side by side here.

use super::expression::{Constant, Reference};
use super::table::{MOVE, OVER, Table, UNKNOWN};
use super::typed::{Number, Text, Truth};
use crate::model::address::Area;
use crate::model::error::{Error, Result, require};
use crate::model::limits::SHEET_MOVES;
use crate::model::wording::shortened;

const COLUMN_LETTERS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Entries {
    /// Some keys, each with the input that they stand for.
    Keys(Vec<(&'static str, &'static str)>),
    /// Addresses, of which those on this board count.
    Clicks(Area),
}

impl Entries {
    /// The inputs that a cell's text stands for. Spaces and capitals don't count.
    pub(crate) fn inputs_in(&self, entry: &str) -> Result<Vec<String>> {
        let typed = entry.replace(' ', "").to_ascii_lowercase();
        match self {
            Self::Keys(keys) => typed.chars().map(|key| input_of(keys, key)).collect(),
            Self::Clicks(_) if typed.is_empty() => Ok(Vec::new()),
            Self::Clicks(board) => {
                let row = typed.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
                let is_address = (1..=COLUMN_LETTERS).contains(&(typed.len() - row.len()))
                    && row.starts_with(|digit| digit != '0')
                    && row.bytes().all(|digit| digit.is_ascii_digit());
                require(is_address, || {
                    let (entry, first) = (shortened(entry, 40), board.first);
                    format!("`{entry}` is no address; a cell takes one, such as {first}")
                })?;
                Ok(vec![typed])
            }
        }
    }

    /// Gives `table` the columns that find each row's move. They stop at an unknown entry.
    pub(super) fn add_columns(&self, table: &mut Table) {
        let entry = Text::naming(Reference::Entry).without(" ").call("LOWER", []);
        let typed: Text = add(table, "typed", entry);
        let is_known = match self {
            Self::Keys(keys) => without_each(&typed, &all_keys(keys)).is_blank(),
            Self::Clicks(_) => {
                let letters = add(table, "letters", without_each(&typed, "0123456789"));
                is_address(&typed, &letters)
            }
        };
        let earlier = Text::naming(Reference::Above(UNKNOWN));
        let own = is_known.pick("", Text::naming(Reference::EntryAddress));
        let is_open = earlier.is_blank().and(!typed.is_blank());
        let unknown = table.define::<String>(UNKNOWN, is_open.pick(own, &earlier));
        let accepted: Text = unknown.is_blank().pick(&typed, "");

        let (waiting, number) = match self {
            Self::Keys(keys) => {
                // Each row plays one key and passes the others on. So a cell can hold many, and an
                // entry makes only the rows from its own on calculate again.
                let column = table.add_column("waiting", Some(Constant::Text(String::new())));
                let left = Text::naming(Reference::Above(column)).part(2, SHEET_MOVES as i64);
                let waiting = table.define(column, left.join(accepted));
                let numbers = keys
                    .iter()
                    .zip(1..)
                    .flat_map(|((keys, _), number)| keys.chars().map(move |_| number));
                let key = Text::from(&*all_keys(keys)).find(waiting.part(1, 1));
                (waiting, table.add_list("move of each key", numbers.map(Constant::Number)).at(key))
            }
            Self::Clicks(board) => {
                let addresses =
                    board.cells().map(|cell| Constant::Text(cell.to_string().to_lowercase()));
                (accepted, table.add_list("addresses", addresses).place_of(&typed))
            }
        };
        let is_idle = waiting.is_blank().or(Number::naming(Reference::Above(OVER)).is(1));
        let _ = table.define::<i64>(MOVE, is_idle.pick(Number::blank(), number));
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self::Keys(keys) = self else { return Ok(()) };
        let all = all_keys(keys);
        let is_sound = |key: char| {
            (key.is_ascii_lowercase() || key.is_ascii_digit()) && all.matches(key).count() == 1
        };
        require(all.chars().all(is_sound), || {
            "each key must be a small letter or a digit, and come once".into()
        })
    }
}

fn add(table: &mut Table, heading: &str, formula: Text) -> Text {
    let column = table.add_column(heading, None);
    table.define(column, formula)
}

fn all_keys(keys: &[(&str, &str)]) -> String {
    keys.iter().map(|(keys, _)| *keys).collect()
}

fn input_of(keys: &[(&str, &str)], key: char) -> Result<String> {
    let found = keys.iter().find(|(keys, _)| keys.contains(key));
    found.map(|&(_, input)| input.into()).ok_or_else(|| {
        let known: Vec<String> = all_keys(keys).chars().map(String::from).collect();
        let key = shortened(&key.to_string(), 1);
        Error::invalid(format!("unknown key `{key}`; expected one of: {}", known.join(", ")))
    })
}

fn without_each(text: &Text, characters: &str) -> Text {
    characters.split_inclusive(|_| true).fold(text.into(), |text: Text, it| text.without(it))
}

/// Whether `typed` is up to three letters and a number. `letters` is all of it but the digits.
fn is_address(typed: &Text, letters: &Text) -> Truth {
    let is_among = |characters: &str, text: Text, place: Number| {
        Text::from(characters).find(text.part(place, 1)).exceeds(0)
    };
    let count = letters.length();
    let has_column = count.exceeds(0).and(!count.exceeds(COLUMN_LETTERS as i64));
    // The padding keeps each part from being empty.
    let are_letters = (1..=COLUMN_LETTERS as i64).fold(has_column, |all, place| {
        all.and(is_among("abcdefghijklmnopqrstuvwxyz", letters.join("aaa"), place.into()))
    });
    are_letters.and(typed.part(1, &count).is(letters)).and(is_among(
        "123456789",
        typed.join("0"),
        count + 1,
    ))
}
