//! The ways in which two things differ.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::address::Area;
use super::content::Content;

/// What the two sides of a comparison are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sides {
    ExpectedFound,
    OldNew,
}

impl Sides {
    /// The one to compare with comes first.
    pub(crate) fn names(self) -> [&'static str; 2] {
        match self {
            Self::ExpectedFound => ["expected", "found"],
            Self::OldNew => ["old", "new"],
        }
    }
}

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
    /// A chart, picture, shape, control, table, link, comment or sparkline differs.
    Object,
    /// A size, a pane, a filter, an outline, protection or printing differs.
    Setting,
    /// Something differs that is compared only as it is stored, such as macros or a chart's styling.
    Other,
    /// Under the rules, a picture can't follow the one before it.
    Illegal,
    /// A spreadsheet file of a kind that can't be read has other bytes.
    Bytes,
}

impl DifferenceKind {
    /// The topic of a difference that names none of its own.
    fn topic(self) -> &'static str {
        match self {
            Self::Cell => "cells",
            Self::Figure => "figures",
            Self::Overlay => "hidden or covered cells",
            Self::Missing => "missing frames or sheets",
            Self::Added => "added frames",
            Self::Order => "the order of frames",
            Self::Volume => "volumes",
            Self::Game => "another game",
            Self::Script => "the script",
            Self::Inserted => "inserted sheets",
            Self::Deleted => "deleted sheets",
            Self::Moved => "moved sheets",
            Self::Renamed => "renamed sheets",
            Self::Formula => "defined names",
            Self::Format => "formats",
            Self::Layout => "layout",
            Self::Object => "objects",
            Self::Setting => "settings",
            Self::Other => "what is compared as stored",
            Self::Illegal => "illegal steps",
            Self::Bytes => "bytes",
        }
    }
}

/// How several differences of one cause are told in one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fold {
    /// By the first of them.
    Example,
    /// By the change that they all have, such as `old locked; new unlocked`.
    Change(Box<str>),
    /// By this whole line.
    Line(Box<str>),
}

/// One thing that a comparison found. It displays as its [`message`](Self::message).
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub(crate) kind: DifferenceKind,
    pub(crate) frame: Option<u32>,
    pub(crate) sheet: Option<String>,
    #[serde(rename = "cell")]
    pub(crate) cells: Option<Area>,
    #[serde(skip_serializing_if = "Option::is_none")]
    old_sheet: Option<Box<str>>,
    #[serde(rename = "old_cell", skip_serializing_if = "Option::is_none")]
    old_cells: Option<Area>,
    #[serde(flatten)]
    contents: Option<Box<Contents>>,
    #[serde(flatten)]
    pub(crate) step: Option<Box<FaultyStep>>,
    pub(crate) message: String,
    /// Its cause in a few words that other files may share, such as `values in column C`.
    #[serde(skip)]
    pub(crate) topic: Cow<'static, str>,
    #[serde(skip)]
    pub(crate) fold: Fold,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Contents {
    Checked { expected: Content, found: Content },
    Changed { old: Content, new: Content },
}

/// The step from one picture of a game to the next, which the rules don't allow.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct FaultyStep {
    pub rule: Option<String>,
    pub frame_before: Option<u32>,
    pub sheet_before: Option<String>,
    pub boards: StepBoards,
}

/// The first picture of a game has none before it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct StepBoards {
    pub before: Option<PrintedBoard>,
    pub nearest: Option<PrintedBoard>,
    pub found: PrintedBoard,
}

#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct PrintedBoard {
    /// Tile codes, from the top.
    pub rows: Vec<String>,
    /// Such as `score 10`.
    #[serde(skip)]
    pub figures: Vec<String>,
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
        let (Contents::Checked { expected, .. } | Contents::Changed { old: expected, .. }) =
            self.contents.as_deref()?;
        Some(expected)
    }

    /// What the cell has. In a `diff`, this is the new side.
    #[doc(alias = "new")]
    pub fn found(&self) -> Option<&Content> {
        let (Contents::Checked { found, .. } | Contents::Changed { new: found, .. }) =
            self.contents.as_deref()?;
        Some(found)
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
            topic: kind.topic().into(),
            fold: Fold::Example,
        }
    }

    pub(crate) fn about(self, topic: impl Into<Cow<'static, str>>) -> Self {
        Self { topic: topic.into(), ..self }
    }

    pub(crate) fn folded(self, fold: Fold) -> Self {
        Self { fold, ..self }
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

    pub(crate) fn between(self, sides: Sides, [first, second]: [Content; 2]) -> Self {
        let contents = match sides {
            Sides::ExpectedFound => Contents::Checked { expected: first, found: second },
            Sides::OldNew => Contents::Changed { old: first, new: second },
        };
        Self { contents: Some(Box::new(contents)), ..self }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
