//! One way in which two things differ.

use std::fmt;

use serde::Serialize;

use super::address::Area;
use super::content::Content;

/// What the two sides of a comparison are called, the one to compare with first.
pub(crate) type Sides = [&'static str; 2];
pub(crate) const EXPECTED_FOUND: Sides = ["expected", "found"];
pub(crate) const OLD_NEW: Sides = ["old", "new"];

/// What a [`Difference`] is about. In JSON it is `kind`, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DifferenceKind {
    /// A cell has another tile, value or fill.
    Cell,
    /// A figure of a game, such as the score, has another value.
    Figure,
    /// A game's cells don't read as they are stored: they are hidden, covered or reformatted.
    Overlay,
    /// Frames or a sheet of a game are missing.
    Missing,
    /// A game has frames that it should not have.
    Added,
    /// A frame is out of order.
    Order,
    /// One of the files of a long game is missing, or is of another game.
    Volume,
    /// The two sides are different games, so their frames were not compared.
    Game,
    /// The script could not be played to its end, or one of its `expect` lines failed.
    Script,
    /// A sheet, or neighboring rows or columns, that only the new workbook has. Of two folders,
    /// also a file that only the new one has.
    Inserted,
    /// The same, when only the old side has it.
    Deleted,
    /// A sheet, or neighboring rows or columns, in another place.
    Moved,
    /// A sheet has another name.
    Renamed,
    /// A cell or a defined name has another formula. If the cell's value or fill differs as well,
    /// the kind is `Cell`.
    Formula,
    /// Only the number format, font, border or alignment of cells differs.
    Format,
    /// A merge, a conditional format or a validation differs, or something is hidden on one side.
    Layout,
    /// Under the rules, a picture can't follow the one before it.
    Illegal,
    /// A spreadsheet file of a kind that can't be read has other bytes.
    Bytes,
}

pub(crate) use DifferenceKind as Kind;

/// One thing that a comparison found. It displays as its [`message`](Self::message).
#[derive(Clone, Debug)]
pub struct Difference {
    pub(crate) kind: DifferenceKind,
    pub(crate) frame: Option<u32>,
    pub(crate) sheet: Option<String>,
    pub(crate) cells: Option<Area>,
    pub(crate) old_sheet: Option<Box<str>>,
    pub(crate) old_cells: Option<Area>,
    pub(crate) contents: Option<Box<[Content; 2]>>,
    /// Of an illegal step, the further fields of its JSON.
    pub(crate) step: Option<Box<serde_json::Value>>,
    pub(crate) message: String,
}

impl Difference {
    /// What it is about.
    pub fn kind(&self) -> DifferenceKind {
        self.kind
    }

    /// The number of the frame, in a game.
    pub fn frame(&self) -> Option<u32> {
        self.frame
    }

    /// The name of the sheet, unless it is about a frame or a whole file.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref()
    }

    /// The cell, or the cells. They are the new side's, unless they were deleted.
    pub fn cells(&self) -> Option<Area> {
        self.cells
    }

    /// The sheet's name on the old side, which is [`sheet`](Self::sheet) unless it was renamed.
    pub fn old_sheet(&self) -> Option<&str> {
        self.old_sheet.as_deref().or(self.sheet())
    }

    /// Where the cells are on the old side, which is [`cells`](Self::cells) unless they moved.
    pub fn old_cells(&self) -> Option<Area> {
        self.old_cells.or(self.cells).filter(|_| self.kind != DifferenceKind::Inserted)
    }

    /// What the cell should have. In a `diff`, this is the old side.
    #[doc(alias = "old")]
    pub fn expected(&self) -> Option<&Content> {
        self.contents.as_deref().map(|[expected, _]| expected)
    }

    /// What the cell has. In a `diff`, this is the new side.
    #[doc(alias = "new")]
    pub fn found(&self) -> Option<&Content> {
        self.contents.as_deref().map(|[_, found]| found)
    }

    /// The difference in one line, for people. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn new(kind: DifferenceKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self {
            kind,
            frame: None,
            sheet: None,
            cells: None,
            old_sheet: None,
            old_cells: None,
            contents: None,
            step: None,
            message,
        }
    }

    pub(crate) fn in_frame(self, frame: u32) -> Self {
        Self { frame: Some(frame), ..self }
    }

    pub(crate) fn in_sheet(self, sheet: &str) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    pub(crate) fn at(self, cells: impl Into<Area>) -> Self {
        Self { cells: Some(cells.into()), ..self }
    }

    /// On a sheet with this old and this new name.
    pub(crate) fn in_sheets(self, [old, new]: &[String; 2]) -> Self {
        Self { old_sheet: (old != new).then(|| old.as_str().into()), ..self.in_sheet(new) }
    }

    /// Follows [`Self::at`], with the place of those cells on the old side.
    pub(crate) fn once_at(self, old_cells: Area) -> Self {
        Self { old_cells: Some(old_cells).filter(|&old| Some(old) != self.cells), ..self }
    }

    pub(crate) fn between(self, contents: [Content; 2]) -> Self {
        Self { contents: Some(Box::new(contents)), ..self }
    }

    /// `cells` of the frame or sheet called `place` hold different things.
    pub(crate) fn of_cells(
        place: &str,
        cells: Area,
        [left, right]: Sides,
        contents: [Content; 2],
    ) -> Self {
        let message = format!("{place}, {cells}: {left} {}; {right} {}", contents[0], contents[1]);
        Self::new(DifferenceKind::Cell, message).at(cells).between(contents)
    }

    pub(crate) fn to_json(&self, sides: Sides) -> serde_json::Value {
        let Self { kind, frame, sheet, cells, old_sheet, old_cells, contents, step, message } =
            self;
        let mut json = serde_json::json!({
            "kind": kind,
            "frame": frame,
            "sheet": sheet,
            "cell": cells,
            "message": message,
        });
        if let Some(sheet) = old_sheet {
            json["old_sheet"] = (**sheet).into();
        }
        if let Some(cells) = old_cells {
            json["old_cell"] = cells.to_string().into();
        }
        for (side, content) in sides.into_iter().zip(contents.as_deref().into_iter().flatten()) {
            json[side] = content.to_json();
        }
        for (key, value) in step.iter().filter_map(|step| step.as_object()).flatten() {
            json[key] = value.clone();
        }
        json
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
