//! References to cells, as formulas spell them.

use crate::model::address::{Area, LAST_COLUMN, LAST_ROW, column_name};

/// One end of a reference, along the rows or along the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End {
    pub line: u32,
    /// Whether it has a `$`.
    pub is_fixed: bool,
}

/// A rectangle of cells, without its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    /// The first and last row, and the first and last column. `None` stands for all of them.
    pub spans: [Option<[End; 2]>; 2],
}

/// A row and a column, of which one may be left out: `$B2`, `B` or `$2`.
pub(super) type Corner = [Option<End>; 2];

pub(super) fn corner(word: &str) -> Option<Corner> {
    let after_dollar = word.strip_prefix('$').unwrap_or(word);
    let letter_count = after_dollar.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (letters, rest) =
        if letter_count == 0 { ("", word) } else { after_dollar.split_at(letter_count) };
    let digits = rest.strip_prefix('$').unwrap_or(rest);
    if letters.len() > 3 || word.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let row = match rest {
        "" => None,
        _ => Some(End {
            line: digits.parse::<u32>().ok()?.checked_sub(1).filter(|&row| row <= LAST_ROW)?,
            is_fixed: rest.starts_with('$'),
        }),
    };
    let number = letters.bytes().fold(0, |number, letter| number * 26 + u32::from(letter & 0x1f));
    let column = number.checked_sub(1).map(|line| End { line, is_fixed: word.starts_with('$') });
    column.is_none_or(|column| column.line <= LAST_COLUMN.into()).then_some([row, column])
}

/// The corner as a formula spells it once it is copied this many rows and columns further. Past an
/// edge of the sheet it comes in again at the other, as Excel stores such references.
pub(super) fn spelled([row, column]: Corner, by: [i32; 2]) -> String {
    let copied = |end: End, by: i32, last: u32| {
        let line = (end.line as i32 + by).rem_euclid(last as i32 + 1) as u32;
        if end.is_fixed { ("$", end.line) } else { ("", line) }
    };
    let mut text = String::new();
    if let Some(column) = column {
        let (mark, column) = copied(column, by[1], LAST_COLUMN.into());
        text += &format!("{mark}{}", column_name(column as u16));
    }
    if let Some(row) = row {
        let (mark, row) = copied(row, by[0], LAST_ROW);
        text += &format!("{mark}{}", row + 1);
    }
    text
}

impl Reference {
    pub(super) fn unfix(&mut self) {
        self.spans.iter_mut().flatten().flatten().for_each(|end| end.is_fixed = false);
    }

    /// `None` if the corners are of different kinds, as in `A1:B`.
    pub(super) fn between(first: Corner, last: Corner) -> Option<Self> {
        let span = |axis: usize, last_line: u32| match (first[axis], last[axis]) {
            (Some(a), Some(b)) => {
                let ends = if a.line <= b.line { [a, b] } else { [b, a] };
                Some((ends[0].line > 0 || ends[1].line < last_line).then_some(ends))
            }
            (None, None) => Some(None),
            _ => None,
        };
        Some(Self { spans: [span(0, LAST_ROW)?, span(1, LAST_COLUMN.into())?] })
    }

    /// As it reads when its formula is copied this many rows and columns further.
    pub(crate) fn shifted(mut self, by: [i32; 2]) -> Self {
        for (span, by) in self.spans.iter_mut().zip(by) {
            for end in span.iter_mut().flatten().filter(|end| !end.is_fixed) {
                end.line = end.line.saturating_add_signed(by);
            }
        }
        self
    }
}

impl From<Area> for Reference {
    fn from(area: Area) -> Self {
        let end = |line: u32| Some(End { line, is_fixed: true });
        let [first, last] =
            [area.first, area.last].map(|cell| [end(cell.row), end(cell.column.into())]);
        Self::between(first, last).unwrap_or(Self { spans: [None, None] })
    }
}
