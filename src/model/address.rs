//! Sheet addresses such as `B2`, and areas such as `B1:K20`.

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) const LAST_ROW: u32 = 1_048_575;
pub(crate) const LAST_COLUMN: u16 = 16_383;

/// A cell's place on a sheet. It displays as `B2`, and addresses sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Address {
    pub(crate) row: u32,
    pub(crate) column: u16,
}

impl Address {
    pub(crate) const fn new(row: u32, column: u16) -> Self {
        Self { row, column }
    }

    /// The address that a sheet calls `column` `row`, such as `Address::at('B', 2)`.
    ///
    /// # Panics
    /// Unless `column` is from `A` to `Z` and a sheet has that row. [`Self::parse`] reads any address.
    pub const fn at(column: char, row: u32) -> Self {
        assert!(column.is_ascii_uppercase() && row >= 1 && row <= LAST_ROW + 1);
        Self::new(row - 1, column as u16 - 'A' as u16)
    }

    /// The row, counted from 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The cell that is `rows` further down and `columns` further right.
    #[must_use]
    pub const fn offset(self, rows: usize, columns: usize) -> Self {
        Self::new(self.row.saturating_add(rows as u32), self.column.saturating_add(columns as u16))
    }

    /// Reads `B2`, `b2` or `$B$2`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('$').unwrap_or(text);
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        Some(Self::new(parse_row(digits)?, parse_column(letters)?))
    }

    /// The cell in this row and column, counted from 0, or the nearest one on the sheet.
    pub(crate) fn clamped(row: u32, column: u32) -> Self {
        Self::new(row.min(LAST_ROW), column.min(LAST_COLUMN.into()) as u16)
    }

    /// `$B$2`.
    pub(crate) fn absolute(self) -> String {
        format!("${}${}", column_name(self.column), self.row + 1)
    }
}

fn parse_row(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('$').unwrap_or(text);
    let row = digits.parse::<u32>().ok()?.checked_sub(1)?;
    (row <= LAST_ROW && !digits.starts_with('+')).then_some(row)
}

fn parse_column(text: &str) -> Option<u16> {
    let letters = text.strip_prefix('$').unwrap_or(text);
    if letters.len() > 3 || !letters.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        return None;
    }
    let number = letters.bytes().fold(0, |n, letter| n * 26 + u16::from(letter & 0x1f));
    number.checked_sub(1).filter(|&column| column <= LAST_COLUMN)
}

pub(crate) fn column_name(column: u16) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column), self.row + 1)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a cell address"))
    }
}

/// A rectangle of cells, both corners included. It displays as `B1:K20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Area {
    pub(crate) first: Address,
    pub(crate) last: Address,
}

impl Area {
    pub(crate) const SHEET: Self =
        Self::new(Address::new(0, 0), Address::new(LAST_ROW, LAST_COLUMN));

    pub(crate) const fn new(first: Address, last: Address) -> Self {
        Self { first, last }
    }

    /// The area of this size whose top left cell is `first`. It has at least that cell.
    pub const fn sized(first: Address, rows: usize, columns: usize) -> Self {
        Self::new(first, first.offset(rows.saturating_sub(1), columns.saturating_sub(1)))
    }

    /// The top left cell.
    pub const fn first(self) -> Address {
        self.first
    }

    /// The bottom right cell.
    pub const fn last(self) -> Address {
        self.last
    }

    pub(crate) const fn whole_rows(first: u32, last: u32) -> Self {
        Self::new(Address::new(first, 0), Address::new(last, LAST_COLUMN))
    }

    pub(crate) const fn whole_columns(first: u16, last: u16) -> Self {
        Self::new(Address::new(0, first), Address::new(LAST_ROW, last))
    }

    /// Reads `A1:Z40`, `B2`, `C:E` or `3:5`, with the corners in either order.
    pub fn parse(text: &str) -> Option<Self> {
        let Some((a, b)) = text.split_once(':') else {
            return Address::parse(text).map(Self::from);
        };
        let corners = |a, b| Some((Address::parse(a)?, Address::parse(b)?));
        if let Some((a, b)) = corners(a, b) {
            let first = Address::new(a.row.min(b.row), a.column.min(b.column));
            Some(Self::new(first, Address::new(a.row.max(b.row), a.column.max(b.column))))
        } else if let (Some(a), Some(b)) = (parse_column(a), parse_column(b)) {
            Some(Self::whole_columns(a.min(b), a.max(b)))
        } else {
            let (a, b) = (parse_row(a)?, parse_row(b)?);
            Some(Self::whole_rows(a.min(b), a.max(b)))
        }
    }

    /// `$B$1:$K$20`.
    pub(crate) fn absolute(self) -> String {
        format!("{}:{}", self.first.absolute(), self.last.absolute())
    }

    /// How many rows it has.
    pub fn rows(self) -> usize {
        (self.last.row - self.first.row) as usize + 1
    }

    /// How many columns it has.
    pub fn columns(self) -> usize {
        usize::from(self.last.column - self.first.column) + 1
    }

    pub(crate) fn cell_count(self) -> u64 {
        self.rows() as u64 * self.columns() as u64
    }

    /// Whether `cell` is in the area.
    pub fn contains(self, cell: Address) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }

    /// The cells that are in both areas.
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let (a, b) = (self.first, other.first);
        let first = Address::new(a.row.max(b.row), a.column.max(b.column));
        let (a, b) = (self.last, other.last);
        let last = Address::new(a.row.min(b.row), a.column.min(b.column));
        (first.row <= last.row && first.column <= last.column).then_some(Self::new(first, last))
    }

    /// The smallest area that holds both.
    pub(crate) fn around(self, other: Self) -> Self {
        let (a, b) = (self, other);
        let first = Address::new(a.first.row.min(b.first.row), a.first.column.min(b.first.column));
        Self::new(first, Address::new(a.last.row.max(b.last.row), a.last.column.max(b.last.column)))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Address> {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.column..=self.last.column).map(move |column| Address::new(row, column))
        })
    }

    /// Where `cell` comes in [`Self::cells`].
    pub fn index_of(self, cell: Address) -> Option<usize> {
        self.contains(cell).then(|| {
            (cell.row - self.first.row) as usize * self.columns()
                + usize::from(cell.column - self.first.column)
        })
    }

    /// The cell that comes at `index` in [`Self::cells`].
    pub fn cell(self, index: usize) -> Address {
        self.first.offset(index / self.columns(), index % self.columns())
    }
}

impl From<Address> for Area {
    fn from(cell: Address) -> Self {
        Self::new(cell, cell)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = *self;
        if first == last {
            first.fmt(f)
        } else if *self == Self::whole_columns(first.column, last.column) {
            write!(f, "{}:{}", column_name(first.column), column_name(last.column))
        } else if *self == Self::whole_rows(first.row, last.row) {
            write!(f, "{}:{}", first.row + 1, last.row + 1)
        } else {
            write!(f, "{first}:{last}")
        }
    }
}

impl From<Area> for String {
    fn from(area: Area) -> Self {
        area.to_string()
    }
}

impl TryFrom<String> for Area {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a range such as A1:Z40"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_people_write_them() {
        for text in ["B2", "b2", "$B$2", "B$2"] {
            assert_eq!(Address::parse(text), Some(Address::new(1, 1)));
        }
        assert_eq!(Address::parse("XFD1048576"), Some(Area::SHEET.last));
        for text in ["", "B", "2", "B0", "XFE1", "A1048577", "B+2", "AAAA1", "É2", "B2x"] {
            assert_eq!(Address::parse(text), None, "{text}");
        }
    }

    #[test]
    fn areas_print_as_they_are_read() {
        for text in ["B1:K20", "C4", "C:E", "3:5"] {
            assert_eq!(Area::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(Area::parse("K1:B20"), Area::parse("B1:K20"));
    }
}
