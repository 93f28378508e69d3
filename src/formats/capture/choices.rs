//! What the caller says of a workbook, in place of what would be found.

use crate::model::address::{Address, Area};
use crate::model::error::{Error, Result};
use crate::model::limits::BOARD_SIDE;
use crate::sheet::workbook::name_fits;

#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    pub area: Option<Area>,
    /// Each figure's name and cell. One with no cell is not to be read.
    pub figures: Vec<(String, Option<Address>)>,
    /// The names of the frames' sheets, with `*` for any text.
    pub sheets: Option<String>,
}

/// What is known of the board, if the caller named the game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExpectedBoard {
    pub rows: usize,
    pub columns: usize,

    /// Whether it is a well, which fills from the floor.
    pub is_well: bool,
}

impl Choices {
    pub(crate) fn is_empty(&self) -> bool {
        self.area.is_none() && self.figures.is_empty() && self.sheets.is_none()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let refuse = |setting: &str, cause: String| {
            Err(Error::invalid(cause).at(|place| place.setting = Some(setting.into())))
        };
        if let Some(area) = self.area.filter(|area| area.rows().max(area.columns()) > BOARD_SIDE) {
            let cause =
                format!("{area} is too large; a board has up to {BOARD_SIDE} cells each way");
            return refuse("area", cause);
        }
        match self.figures.iter().find(|(name, _)| !(1..=40).contains(&name.chars().count())) {
            Some(_) => refuse("figure", "a figure's name has 1 to 40 characters".into()),
            None => Ok(()),
        }
    }

    /// The least that must be read of a sheet, if the board is given.
    pub(super) fn needed_area(&self) -> Option<Area> {
        let figures = self.figures.iter().filter_map(|(_, cell)| cell.map(Area::from));
        Some(figures.fold(self.area?, Area::around))
    }

    pub(super) fn takes_sheet(&self, name: &str) -> bool {
        self.sheets.as_ref().is_none_or(|pattern| name_fits(pattern, name))
    }
}
