//! One setting, as it was written.

use super::word::Word;
use crate::model::error::{Error, Result};
use crate::model::layout::Layout;
use crate::model::wording::counted;

/// One `name: value` line of a script, or a name with rows between bars under it.
#[derive(Clone, Debug)]
pub struct Setting {
    /// In lower case.
    pub(crate) name: String,
    pub(super) name_at: Word,
    pub(super) value: Word,
    pub(super) rows: Vec<Word>,
}

impl Setting {
    /// A setting that the caller gave. A `value` such as `|..X|XXX|` is rows.
    pub(super) fn given(name: &str, value: &str) -> Self {
        let name = name.to_lowercase();
        let whole = Word::of_setting(&name, value);
        let (value, rows) = match whole.text().trim().strip_prefix('|') {
            Some(rows) => {
                let rows = rows.split('|').filter(|row| !row.trim().is_empty());
                (whole.part(&whole.text()[..0]), rows.map(|row| whole.part(row)).collect())
            }
            None => (whole.clone(), Vec::new()),
        };
        Self { name, name_at: whole, value, rows }
    }

    /// The value of a setting that takes no rows.
    pub fn text(&self) -> Result<&Word> {
        if let Some(row) = self.rows.first() {
            Err(row.error(format!("`{}` takes no rows", self.name)))
        } else if self.value.text().is_empty() {
            Err(self.error(format!("`{}` needs a value", self.name)))
        } else {
            Ok(&self.value)
        }
    }

    /// The rows, without their bars, of a setting that takes nothing else.
    pub fn rows(&self) -> Result<&[Word]> {
        if self.value.text().is_empty() {
            Ok(&self.rows)
        } else {
            let name = &self.name;
            Err(self
                .value
                .error(format!("`{name}` takes rows between bars, each on a line of its own")))
        }
    }

    /// The [`rows`](Self::rows) as some rows of the board of `layout`: a tile's index for each code.
    pub fn board_rows(&self, layout: &Layout) -> Result<Vec<Vec<u8>>> {
        board_rows(layout, self.rows()?)
    }

    /// An error that points at the setting's name.
    pub fn error(&self, message: impl AsRef<str>) -> Error {
        self.name_at.error(message)
    }

    /// As a script has it.
    pub(crate) fn lines(&self) -> String {
        let first = format!("{}: {}", self.name, self.value.text().replace('\n', " "));
        let rows = self.rows.iter().map(|row| format!("|{}|\n", row.text()));
        format!("{}\n{}", first.trim_end(), rows.collect::<String>())
    }

    /// The value and the rows, to tell whether two settings say the same.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.value).chain(&self.rows).map(Word::text)
    }
}

/// The tiles of `rows`, which are some rows of a board.
pub(crate) fn board_rows(layout: &Layout, rows: &[Word]) -> Result<Vec<Vec<u8>>> {
    let board = layout.board();
    if let Some(extra) = rows.get(board.rows()) {
        return Err(extra.error(format!("the board has only {}", counted(board.rows(), "row"))));
    }
    rows.iter()
        .map(|row| layout.parse_row(row.text(), board.columns()).map_err(|cause| row.error(cause)))
        .collect()
}
