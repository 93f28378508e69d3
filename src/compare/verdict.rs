//! The outcome of a comparison.

use std::fmt;

use super::aspect::Aspect;
use super::checked::Checked;
use super::frames::{self, GameText};
use super::replayed_game::ReplayedGame;
use super::side_by_side::SideBySide;
use super::tables::{self, TableReport};
use crate::model::difference::{Difference, Sides};
use crate::model::limits::{DIFFERENCES_LISTED, DRAWN_CELLS, DRAWN_DIFFERENCES, DRAWN_SHEETS};
use crate::model::wording::{counted, grouped};

/// What a comparison found. It displays as a report that leads with the first difference.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let [old, new] = ["old.xlsx", "new.xlsx"].map(|name| folder.path().join(name));
/// use cellreplay::{DifferenceKind, Games};
///
/// let games = Games::built_in();
/// games.simulate("game: tetris\npieces: I\nleft", &old)?;
/// games.simulate("game: tetris\npieces: I\nright", &new)?;
///
/// let verdict = cellreplay::diff(&old, &new)?;
/// assert_eq!((verdict.difference_count(), verdict.differing(), verdict.compared()), (4, 1, 2));
/// let first = &verdict.differences()[0];
/// assert_eq!((first.kind(), first.frame()), (DifferenceKind::Cell, Some(1)));
/// assert_eq!(first.expected().and_then(|old| old.tile()), Some("I"));
/// assert_eq!(verdict.to_json()["differences"][0]["cell"], "D2");
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a verdict may be a failure"]
pub struct Verdict {
    pub(crate) sides: Sides,
    /// `frame`, `sheet` or `game`.
    unit: &'static str,
    /// How many units either side has, and how many of those differ.
    pub(crate) compared: u64,
    pub(crate) differing: u64,
    total: u64,
    pub(crate) listed: Vec<Difference>,
    /// Whether a workbook will be made of it. Otherwise it keeps only what its text and JSON show.
    pub(crate) is_drawn: bool,
    /// How many cells it keeps for that workbook.
    pub(crate) drawn_cells: usize,
    pub(crate) drawings: Vec<SideBySide>,
    /// Only for ordinary workbooks.
    pub(crate) tables: Option<Box<TableReport>>,
    /// Only for a replay.
    pub(crate) games: Vec<ReplayedGame>,
    pub(crate) remarks: Vec<String>,
    pub(crate) checked: Option<Checked>,
    pub(crate) game_text: GameText,
    pub(crate) wording: Option<Wording>,
    /// How many of the differences are a script's own `expect`, and no fault of the workbook.
    pub(crate) failed_expectations: u64,
}

/// The text of a verdict that does not come from comparing two sides.
#[derive(Clone, Debug)]
pub(crate) struct Wording {
    pub details: String,
    pub headline: String,
    pub unchecked: Vec<String>,
    /// What was found in another program's workbook, as JSON.
    pub capture: Option<serde_json::Value>,
}

impl Verdict {
    /// Whether nothing differs.
    pub fn passed(&self) -> bool {
        self.total == 0
    }

    /// The first 1,000 differences, in the order of the frames or sheets.
    pub fn differences(&self) -> &[Difference] {
        &self.listed[..self.listed.len().min(DIFFERENCES_LISTED)]
    }

    /// How many differences there are, listed or not.
    pub fn difference_count(&self) -> u64 {
        self.total
    }

    /// How many frames were compared, or sheets if the workbooks are no games. One that only one
    /// side has is counted too.
    pub fn compared(&self) -> u64 {
        self.compared
    }

    /// How many of the [`compared`](Self::compared) frames or sheets differ.
    pub fn differing(&self) -> u64 {
        self.differing
    }

    /// The aspects in which two ordinary workbooks differ, but which were not to be compared.
    pub fn also_differing(&self) -> &[Aspect] {
        self.tables.as_ref().map_or(&[], |tables| &tables.also_differing)
    }

    /// What a game was checked against. A comparison of two files has none.
    pub fn checked(&self) -> Option<Checked> {
        self.checked
    }

    /// What the referee does not vouch for, each in a few words. One of the
    /// [`remarks`](Self::remarks) says the same.
    pub fn unchecked(&self) -> &[String] {
        self.wording.as_ref().map_or(&[], |wording| &wording.unchecked)
    }

    /// Each game of a replay, in the file's order. Any other file has none.
    pub fn games(&self) -> &[ReplayedGame] {
        &self.games
    }

    /// What a reader should know that is no difference, such as what could not be compared.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    pub(crate) fn new(sides: Sides, unit: &'static str) -> Self {
        Self {
            sides,
            unit,
            compared: 0,
            differing: 0,
            total: 0,
            listed: Vec::new(),
            is_drawn: false,
            drawn_cells: 0,
            drawings: Vec::new(),
            tables: None,
            games: Vec::new(),
            remarks: Vec::new(),
            checked: None,
            game_text: GameText::default(),
            wording: None,
            failed_expectations: 0,
        }
    }

    pub(crate) fn drawn_if(self, is_drawn: bool) -> Self {
        Self { is_drawn, ..self }
    }

    pub(crate) fn total(&self) -> u64 {
        self.total
    }

    /// Counts a difference. It is put into words only if the list has room.
    pub(crate) fn add(&mut self, difference: impl FnOnce() -> Difference) {
        self.total += 1;
        if self.listed.len() < if self.is_drawn { DRAWN_DIFFERENCES } else { DIFFERENCES_LISTED } {
            self.listed.push(difference());
        }
    }

    /// Keeps both sides of a frame, if a workbook will show it.
    pub(crate) fn draw(&mut self, drawing: impl FnOnce() -> SideBySide) {
        let has_room = self.drawings.len() < DRAWN_SHEETS && self.drawn_cells < DRAWN_CELLS;
        if self.is_drawn && has_room {
            let drawing = drawing();
            self.drawn_cells += drawing.panels.iter().map(|panel| panel.cells.len()).sum::<usize>();
            self.drawings.push(drawing);
        }
    }

    /// `412 frames match`, or `3 differences in 2 of 412 frames`.
    pub(crate) fn headline(&self) -> String {
        if let Some(wording) = &self.wording {
            return wording.headline.clone();
        }
        let (compared, differences) =
            (counted(self.compared, self.unit), counted(self.total, "difference"));
        match (self.total, self.differing) {
            (0, _) if self.compared == 1 => format!("{compared} matches"),
            (0, _) => format!("{compared} match"),
            (_, 0) => differences,
            (_, differing) => format!("{differences} in {} of {compared}", grouped(differing)),
        }
    }

    /// The verdict as the commands print it with `--json`.
    pub fn to_json(&self) -> serde_json::Value {
        let differences: Vec<_> =
            self.differences().iter().map(|difference| difference.to_json(self.sides)).collect();
        let mut json = serde_json::json!({
            "ok": self.passed(),
            format!("{}s", self.unit): self.compared,
            "difference_count": self.total,
            "differences": differences,
            "remarks": self.remarks,
        });
        if let Some(checked) = self.checked {
            json["checked"] = serde_json::json!(checked);
        }
        if let Some(wording) = &self.wording {
            json["unchecked"] = serde_json::json!(wording.unchecked);
            if let Some(capture) = &wording.capture {
                json["capture"] = capture.clone();
            }
        }
        if !self.games.is_empty() {
            json["games"] = self.games.iter().map(ReplayedGame::to_json).collect();
        }
        if let Some(tables) = &self.tables {
            json["aspects"] = serde_json::json!(tables.aspects);
            json["also_differing"] = serde_json::json!(tables.also_differing);
        }
        json
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.wording, &self.tables) {
            (Some(wording), _) => f.write_str(&wording.details)?,
            (None, Some(report)) => tables::write_differences(self, report, f)?,
            (None, None) => frames::write_differences(self, f)?,
        }
        f.write_str(&self.headline())?;
        if let Some(checked) = self.checked {
            write!(f, " ({checked})")?;
        }
        self.remarks.iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}
