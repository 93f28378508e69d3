//! What was found in a workbook that another program made.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::address::{Address, Area};
use super::error::Error;
use super::wording::{counted, escaped};

/// The most sheets that the line names as left out.
const MOST_NAMED: usize = 3;

/// Where the frames were found in a workbook that another program made. It displays as one line.
///
/// ```
/// use cellreplay::{Games, Reader};
///
/// let game = Reader::new(&Games::built_in()).read("tests/data/captures/clockwise.xlsx")?;
/// let capture = game.capture().expect("it is not one of our workbooks");
/// assert_eq!(capture.area().to_string(), "B1:K20");
/// assert_eq!(capture.sheet(0), Some("Sheet1 (2)"));
/// assert!(capture.to_string().contains("score in O1"));
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The name of each frame's sheet. There is at least one.
    pub(crate) sheets: Vec<String>,
    pub(crate) is_reversed: bool,
    /// How many sheets only repeat the frame before them.
    pub(crate) repeats: usize,
    /// The sheet that the game was played on, if it shows the end out of turn.
    pub(crate) live: Option<String>,
    pub(crate) left_out: Vec<String>,
    pub(crate) area: Area,
    /// The board's rows and columns, which are fewer than the area's if a card takes several cells.
    pub(crate) size: (usize, usize),
    /// Where each cell of the board begins on the sheet, row by row.
    pub(crate) cells: Vec<Address>,
    /// Whether nothing marks the board's edges.
    pub(crate) is_unmarked: bool,
    /// The looks of an empty cell, in words.
    pub(crate) empty: Vec<String>,
    pub(crate) figures: Vec<(String, Address)>,
    pub(crate) doubts: Vec<Error>,
}

impl Capture {
    /// The board's cells on each sheet.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The name of the sheet that the frame with this number is on.
    pub fn sheet(&self, frame: u32) -> Option<&str> {
        self.sheets.get(frame as usize).map(String::as_str)
    }

    /// Each figure's name and cell.
    pub fn figures(&self) -> impl Iterator<Item = (&str, Address)> {
        self.figures.iter().map(|(name, cell)| (&**name, *cell))
    }

    /// Why a figure that has a label was not read, or a conditional format on the board was not drawn.
    pub fn doubts(&self) -> &[Error] {
        &self.doubts
    }

    fn left_out_in_words(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if self.repeats > 0 {
            parts.push(counted(self.repeats, "repeat"));
        }
        let live = self.live.iter().filter(|&live| self.sheets.last() != Some(live));
        parts.extend(live.map(|live| format!("the live sheet `{live}`")));
        parts.extend(self.left_out.iter().take(MOST_NAMED).map(|name| format!("`{name}`")));
        if self.left_out.len() > MOST_NAMED {
            parts.push(counted(self.left_out.len() - MOST_NAMED, "more sheet"));
        }
        parts
    }
}

/// Such as: 153 frames, \`Sheet1 (2)\` to \`Sheet1 (154)\`; board B1:K20; empty is white; score in O1.
impl fmt::Display for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = counted(self.sheets.len(), "frame");
        line += &match &self.sheets[..] {
            [first, .., last] => format!(", `{first}` to `{last}`"),
            only => format!(", `{}`", only.concat()),
        };
        if self.is_reversed {
            line += " (tabs in reverse)";
        }
        line += &format!("; board {}", self.area);
        let (rows, columns) = self.size;
        if (rows, columns) != (self.area.rows(), self.area.columns()) {
            line += &format!(" as {} of {columns}", counted(rows, "row"));
        }
        if self.is_unmarked {
            line += " (by the cells in use)";
        }
        line += &format!("; empty is {}", self.empty.join(" or "));
        let figures: Vec<_> =
            self.figures().map(|(name, cell)| format!("{name} in {cell}")).collect();
        line += &format!(
            "; {}",
            if figures.is_empty() { "no figures".into() } else { figures.join(", ") }
        );
        let left_out = self.left_out_in_words();
        if !left_out.is_empty() {
            line += &format!("; left out {}", left_out.join(", "));
        }
        f.write_str(&escaped(&line))
    }
}

/// The object that commands print as `capture`.
impl Serialize for Capture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures: BTreeMap<_, _> =
            self.figures().map(|(name, cell)| (name.replace(' ', "-"), cell)).collect();
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("summary", &self.to_string())?;
        fields.serialize_entry("area", &self.area)?;
        fields.serialize_entry("rows", &self.size.0)?;
        fields.serialize_entry("columns", &self.size.1)?;
        fields.serialize_entry("empty", &self.empty)?;
        fields.serialize_entry("figures", &figures)?;
        fields.serialize_entry("frames", &self.sheets.len())?;
        fields.serialize_entry("first_sheet", &self.sheets.first())?;
        fields.serialize_entry("last_sheet", &self.sheets.last())?;
        fields.serialize_entry("repeats", &self.repeats)?;
        fields.serialize_entry("live_sheet", &self.live)?;
        fields.serialize_entry("left_out", &self.left_out)?;
        fields.serialize_entry(
            "doubts",
            &self.doubts.iter().map(Error::to_string).collect::<Vec<_>>(),
        )?;
        fields.end()
    }
}
