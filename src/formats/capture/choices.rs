//! What the caller says of a workbook, in place of what would be found.

use crate::model::address::{Address, Area};
use crate::model::error::{Error, Result};
use crate::model::limits::BOARD_SIDE;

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
    /// Whether the rules allow no other size.
    pub is_exact: bool,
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

    /// Letter case does not count, as in a spreadsheet program.
    pub(super) fn takes_sheet(&self, name: &str) -> bool {
        self.sheets
            .as_ref()
            .is_none_or(|pattern| fits(&pattern.to_lowercase(), &name.to_lowercase()))
    }
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(end) = pieces.next_back() else { return rest.is_empty() };
    let rest = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.ends_with(end))
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["*", "sheet1 (*)", "*(12)", "s*1*1*", "sheet1 (12)", "**"] {
            assert!(fits(pattern, "sheet1 (12)"), "{pattern}");
        }
        for pattern in ["", "sheet1", "*(1)", "s*2*1*", "sheet1 (12)*)"] {
            assert!(!fits(pattern, "sheet1 (12)"), "{pattern}");
        }
    }
}
