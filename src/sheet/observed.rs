//! A game's frames as they are read from cells, where anything may have been put.

use std::fmt;

use crate::model::address::Area;
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::value::{Look, Value};

/// Stands in a frame's cells for one that is none of the layout's tiles.
const NO_TILE: u8 = u8::MAX;

/// Something that makes a person read a sheet otherwise than its cells' values and fills say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Obstruction {
    /// The cells that it bears on, unless that is the whole sheet.
    pub area: Option<Area>,
    /// A sentence that names the cells, such as `A3:C4 is merged`.
    pub description: String,
    /// Whether there is no telling what a person sees there, as under a picture.
    pub is_opaque: bool,
}

impl Obstruction {
    /// `predicate` says what is the matter with `area`, as in `is hidden`.
    pub(crate) fn at(area: impl Into<Area>, predicate: impl fmt::Display) -> Self {
        let area = area.into();
        Self { area: Some(area), description: format!("{area} {predicate}"), is_opaque: false }
    }

    pub(crate) fn of_sheet(description: &str) -> Self {
        Self { area: None, description: description.into(), is_opaque: false }
    }

    pub(crate) fn opaque(self) -> Self {
        Self { is_opaque: true, ..self }
    }
}

impl fmt::Display for Obstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

/// What a sheet can show and a [`Frame`] can't express.
#[derive(Clone, Debug)]
pub(crate) enum CellAnomaly {
    /// A cell, by its index, that is no tile.
    Cell(usize, Look),
    /// A figure, by its index, that is no whole number.
    Figure(usize, Value),
    Obstruction(Obstruction),
}

/// A frame as a sheet shows it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObservedFrame {
    pub frame: Frame,
    pub anomalies: Vec<CellAnomaly>,
}

impl From<Frame> for ObservedFrame {
    fn from(frame: Frame) -> Self {
        Self { frame, anomalies: Vec::new() }
    }
}

impl ObservedFrame {
    /// Adds the next cell. `look` is asked for only if the cell is no tile.
    pub(crate) fn push_cell(&mut self, tile: Option<usize>, look: impl FnOnce() -> Look) {
        if tile.is_none() {
            self.anomalies.push(CellAnomaly::Cell(self.frame.cells.len(), look()));
        }
        self.frame.cells.push(tile.map_or(NO_TILE, |tile| tile as u8));
    }

    /// Adds the next figure. A number that was typed as text reads as that number.
    pub(crate) fn push_figure(&mut self, value: &Value) {
        let number = match value {
            Value::Text(text) => text.trim().parse().ok(),
            _ => value.whole_number(),
        };
        if number.is_none() {
            self.anomalies.push(CellAnomaly::Figure(self.frame.figures.len(), value.clone()));
        }
        self.frame.figures.push(number.unwrap_or(0));
    }

    pub(crate) fn look(&self, layout: &Layout, index: usize) -> Look {
        if let Some(tile) = layout.tiles.get(usize::from(self.frame.cells[index])) {
            let value = if tile.symbol.is_empty() {
                Value::Empty
            } else {
                Value::Text(tile.symbol.clone())
            };
            return Look { fill: tile.fill.into(), value };
        }
        let look = self.anomalies.iter().find_map(|anomaly| match anomaly {
            CellAnomaly::Cell(at, look) if *at == index => Some(look.clone()),
            _ => None,
        });
        look.unwrap_or_default()
    }

    pub(crate) fn figure(&self, index: usize) -> Value {
        let stored = self.anomalies.iter().find_map(|anomaly| match anomaly {
            CellAnomaly::Figure(at, value) if *at == index => Some(value.clone()),
            _ => None,
        });
        stored.unwrap_or(Value::Number(self.frame.figures[index] as f64))
    }

    pub(crate) fn obstructions(&self) -> impl Iterator<Item = &Obstruction> {
        self.anomalies.iter().filter_map(|anomaly| match anomaly {
            CellAnomaly::Obstruction(obstruction) => Some(obstruction),
            _ => None,
        })
    }

    /// A line for each anomaly.
    pub(crate) fn remarks(&self, layout: &Layout) -> Vec<String> {
        let remark = |anomaly: &CellAnomaly| match anomaly {
            CellAnomaly::Cell(index, look) => {
                let cell = layout.addresses().nth(*index).unwrap_or_default();
                format!("{cell} has {}", look.describe())
            }
            CellAnomaly::Figure(index, value) => {
                format!("{} has {}", layout.sheet.figures[*index].value_at, value.describe())
            }
            CellAnomaly::Obstruction(obstruction) => obstruction.to_string(),
        };
        self.anomalies.iter().map(remark).collect()
    }
}

/// What reading a game turns up, in the order of its frames.
#[expect(clippy::large_enum_variant, reason = "nearly every event is a frame")]
pub(crate) enum ReadEvent {
    Frame(ObservedFrame),
    /// The first frame is stored after the second.
    OutOfOrder(u32, u32),
    /// A frame that is stored twice, or in a volume where it doesn't belong.
    Stray(u32),
    /// A volume that is missing or from another game, or a row that is no frame.
    Unusable(Error),
}

impl ReadEvent {
    /// For a caller that can't go on without a volume.
    pub(crate) fn usable(self) -> Result<Self> {
        if let Self::Unusable(error) = self { Err(error) } else { Ok(self) }
    }
}

/// What keeps the sheet `Player` from showing a game's frames.
pub(crate) enum PlayerFault {
    /// The sheet of this name is not there.
    Missing(&'static str),
    /// Something is the matter on the sheet of this name.
    OnSheet(&'static str, Obstruction),
}
