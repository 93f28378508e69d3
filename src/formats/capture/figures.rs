//! Finding the score and other figures by their labels. A figure that is in doubt is not read, as
//! a wrong one would accuse a sound game.

use std::collections::BTreeMap;

use super::album::Album;
use super::choices::Choices;
use super::looks::{LookTable, UNCALCULATED};
use super::picture::{LookKey, Picture, Side};
use crate::model::address::{Address, Area};
use crate::model::error::{Error, Result};
use crate::model::limits::{FIGURE_DIGITS, FIGURES};
use crate::model::wording::shortened;

/// The figures that count even if they never change, in the order in which games list them.
const USUAL: [&str; 5] = ["Score", "Lines", "Level", "Pairs", "Moves"];
/// A label may run on over this many blank cells before its value.
const LONGEST_GAP: usize = 5;
const MOST_LABELS: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct FoundFigure {
    pub name: String,
    pub label_at: Option<Address>,
    pub value_at: Address,
}

impl FoundFigure {
    /// A blank cell counts as 0.
    pub(super) fn value(&self, picture: &Picture, looks: &LookTable) -> Result<i64> {
        let look = picture.look(self.value_at);
        let value = if look.text == 0 { Some(0) } else { split(looks.text(look)).1 };
        value.ok_or_else(|| {
            let found = match look.text {
                UNCALCULATED => "a formula with no stored result".into(),
                _ => format!("`{}`", shortened(looks.text(look), 40)),
            };
            Error::invalid(format!(
                "the {} is {found}, and not a whole number",
                self.name.to_lowercase()
            ))
            .at(|place| place.cell = Some(self.value_at))
            .advising("name another cell with {}", &["figure"])
        })
    }
}

/// The label and the number in a text such as `Score: 1,200`. Either may be missing.
fn split(text: &str) -> (&str, Option<i64>) {
    let (label, number) =
        text.split_at(text.find(|c: char| c.is_ascii_digit() || c == '-').unwrap_or(text.len()));
    let mut groups = number.split([',', ' ', '\u{a0}']);
    let leading = groups.next().unwrap_or_default().to_owned();
    let digits =
        groups.try_fold(leading, |digits, group| (group.len() == 3).then(|| digits + group));
    let value = digits.and_then(|digits| digits.parse::<i64>().ok());
    let label = label.trim_matches(|c: char| c.is_whitespace() || ":=".contains(c));
    (label, value.filter(|value| value.unsigned_abs() < 10_u64.pow(FIGURE_DIGITS)))
}

/// `Score` for `SCORE` or `Points`.
fn name_of(label: &str) -> String {
    let label = label.to_lowercase();
    let label = match &*label {
        "points" => "score",
        "lines cleared" => "lines",
        other => other,
    };
    let mut letters = label.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a cell holds through the game.
#[derive(Clone, Copy, Default)]
struct History {
    has_number: bool,
    has_other: bool,
    has_formula: bool,
    changes: bool,
}

impl History {
    fn is_blank(self) -> bool {
        !self.has_number && !self.has_other
    }

    fn is_number(self) -> bool {
        self.has_number && !self.has_other
    }
}

/// The cells outside the board that ever have text.
struct Margins {
    cells: BTreeMap<Address, (LookKey, History)>,
    board: Area,
}

impl Margins {
    fn of(album: &Album, pages: &[usize], board: Area) -> Result<Self> {
        let mut cells = BTreeMap::<Address, (LookKey, History)>::new();
        for (index, &page) in pages.iter().enumerate() {
            let picture = album.picture(page)?;
            for (cell, mark) in
                picture.marks().filter(|(cell, mark)| mark.look.text != 0 && !board.contains(*cell))
            {
                let late = History { changes: index > 0, ..History::default() };
                let (first, history) = cells.entry(cell).or_insert((mark.look, late));
                let (label, number) = split(album.looks.text(mark.look));
                let is_number = number.is_some() && label == split(album.looks.text(*first)).0;
                history.has_number |= is_number;
                history.has_other |= !is_number;
                history.has_formula |= mark.look.text == UNCALCULATED;
                history.changes |= album.looks.text(*first) != album.looks.text(mark.look);
            }
        }
        Ok(Self { cells, board })
    }

    fn history(&self, cell: Address) -> History {
        self.cells.get(&cell).map(|&(_, history)| history).unwrap_or_default()
    }

    /// The nearest cell with text on that side of `cell`, short of the board.
    fn beside(&self, cell: Address, side: Side) -> Option<Address> {
        let reach = if matches!(side, Side::Left | Side::Right) { LONGEST_GAP } else { 1 };
        let line = std::iter::successors(side.of(cell), |&cell| side.of(cell)).take(reach + 1);
        line.take_while(|&cell| !self.board.contains(cell))
            .find(|&cell| !self.history(cell).is_blank())
    }

    fn number_beside(&self, cell: Address, side: Side, looks: &LookTable) -> Option<Address> {
        self.beside(cell, side).filter(|other| {
            let (look, history) = self.cells[other];
            history.is_number() && split(looks.text(look)).0.is_empty()
        })
    }

    /// The cells that may hold the value for the label in `cell`.
    fn values_for(&self, cell: Address, looks: &LookTable) -> Vec<Address> {
        if self.history(cell).is_number() {
            return vec![cell];
        }
        let number = |side| self.number_beside(cell, side, looks);
        let is_labelled = |value, side: Side| {
            self.beside(value, side).is_some_and(|label| !self.history(label).is_number())
        };
        let (right, below) = (number(Side::Right), number(Side::Bottom));
        // Of two numbers, one that has another label is that label's.
        let mut values: Vec<Address> = match (right, below) {
            (Some(right), Some(below)) => {
                match (is_labelled(right, Side::Top), is_labelled(below, Side::Left)) {
                    (true, false) => vec![below],
                    (false, true) => vec![right],
                    _ => vec![right, below],
                }
            }
            _ => right.into_iter().chain(below).collect(),
        };
        // A number before the label, with none of its own, suggests that labels follow their values.
        for (side, after) in [(Side::Left, right), (Side::Top, below)] {
            let is_loose = |&value: &Address| {
                !is_labelled(value, Side::Left) && !is_labelled(value, Side::Top)
            };
            values.extend(number(side).filter(is_loose).filter(|_| after.is_some()));
        }
        values
    }
}

/// The figures, and why any of the usual ones is not among them.
pub(super) fn find(
    album: &Album,
    pages: &[usize],
    board: Area,
    choices: &Choices,
) -> Result<(Vec<FoundFigure>, Vec<Error>)> {
    let (margins, looks) = (Margins::of(album, pages, board)?, &album.looks);
    let mut claims = BTreeMap::<String, Vec<(Address, Address)>>::new();
    let mut doubts = BTreeMap::<String, String>::new();
    let labels = margins.cells.iter().filter(|(_, (look, history))| {
        looks.has_words(*look) && (history.is_number() || !history.changes)
    });
    for (&cell, &(look, _)) in labels.take(MOST_LABELS) {
        let name = name_of(split(looks.text(look)).0);
        let values = margins.values_for(cell, looks);
        if values.is_empty() {
            let mut near = [Side::Right, Side::Bottom]
                .into_iter()
                .filter_map(|side| margins.beside(cell, side));
            let why = match near.find(|&value| margins.history(value).has_formula) {
                Some(value) => format!("{value} has a formula with no stored result"),
                None => format!("no cell beside its label in {cell} always holds a whole number"),
            };
            doubts.insert(name.clone(), why);
        }
        claims.entry(name).or_default().extend(values.into_iter().map(|value| (cell, value)));
    }

    let mut figures = Vec::new();
    for (name, places) in &claims {
        let is_shared = |value| {
            let mut others = claims
                .iter()
                .filter(|(other, _)| *other != name && USUAL.contains(&other.as_str()));
            others.any(|(_, places)| places.iter().any(|&(_, other)| other == value))
        };
        let is_plain = (1..=40).contains(&name.chars().count())
            && name.chars().all(|c| c.is_alphabetic() || c == ' ');
        match places[..] {
            [] => {}
            [(_, value)] if is_shared(value) => {
                doubts.insert(name.clone(), format!("{value} stands beside two labels"));
            }
            [(label, value_at)] => {
                doubts.remove(name);
                if USUAL.contains(&name.as_str()) || (is_plain && margins.history(value_at).changes)
                {
                    let label_at = (label != value_at).then_some(label);
                    figures.push(FoundFigure { name: name.clone(), label_at, value_at });
                }
            }
            [(_, a), (_, b), ..] => {
                doubts.insert(name.clone(), format!("it may be in {a} or in {b}"));
            }
        }
    }

    for (name, cell) in &choices.figures {
        let name = name_of(&name.replace('-', " "));
        doubts.remove(&name);
        figures.retain(|figure| figure.name != name && Some(figure.value_at) != *cell);
        figures.extend(cell.map(|value_at| FoundFigure { name, label_at: None, value_at }));
    }
    let rank = |name: &str| USUAL.iter().position(|usual| *usual == name).unwrap_or(USUAL.len());
    figures.sort_by_key(|figure| (rank(&figure.name), figure.label_at.is_some(), figure.value_at));
    figures.truncate(FIGURES);
    let doubts =
        doubts.into_iter().filter(|(name, _)| USUAL.contains(&name.as_str())).map(|(name, why)| {
            let cause = format!("the figure `{}` is not read, as {why}", name.to_lowercase());
            Error::invalid(cause).advising("name its cell with {}", &["figure"])
        });
    Ok((figures, doubts.collect()))
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_text_gives_its_label_and_a_whole_number() {
        assert_eq!(split("Score: 1,200"), ("Score", Some(1200)));
        assert_eq!(split("000040"), ("", Some(40)));
        assert_eq!(split("Level = -3"), ("Level", Some(-3)));
        for text in ["1.5", "1,5", "3/20", "Score 10 Lines 2", "Score", "1e3"] {
            assert_eq!(split(text).1, None, "{text}");
        }
    }
}
