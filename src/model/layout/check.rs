//! What a layout must satisfy. Layouts come from other crates and from files.

use super::Layout;
use crate::model::address::{Address, Area};
use crate::model::error::{Result, require};
use crate::model::frame::Frame;
use crate::model::limits::{BOARD_SIDE, FIGURES, TILES};

/// Everything on a frame sheet lies in here.
pub(crate) const ROOM: Area = Area::sized(Address::new(0, 0), 200, 200);
const LONGEST_WORD: usize = 40;
const MOST_GRIDS_OR_BUTTONS: usize = 8;

fn is_plain(text: &str, longest: usize) -> bool {
    text.chars().count() <= longest && !text.contains(char::is_control) && text.trim() == text
}

impl Layout {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_tiles()?;
        self.check_places()?;
        if let Some(other) = &self.other_view {
            let other = self.in_view(other.0);
            other.check_places()?;
            require(other.has_shape_of(self), || {
                "the tall view must have the same board, side panels and figures".into()
            })?;
        }
        Ok(())
    }

    fn check_tiles(&self) -> Result<()> {
        require((1..=TILES).contains(&self.tiles.len()), || {
            format!("a game has 1 to {TILES} tiles")
        })?;
        for (index, tile) in self.tiles.iter().enumerate() {
            let code = &tile.code;
            let printable = !code.is_empty() && !code.contains([' ', '|']) && is_plain(code, 4);
            require(printable, || {
                format!("the tile code {code:?} must be 1 to 4 characters, with no space or `|`")
            })?;
            require(is_plain(&tile.symbol, 8) && is_plain(&tile.name, LONGEST_WORD), || {
                format!(
                    "tile `{code}` needs a symbol of up to 8 characters and a name of up to {LONGEST_WORD}"
                )
            })?;
            for other in &self.tiles[..index] {
                let alike = other.looks_like(tile.fill.into(), &tile.symbol);
                require(alike || other.code != *code, || {
                    format!("two tiles have the code `{code}`")
                })?;
                require(!other.is_like(tile) || other.code == *code, || {
                    format!(
                        "tiles `{}` and `{code}` look the same; give one a fill or a symbol",
                        other.code
                    )
                })?;
            }
        }
        Ok(())
    }

    fn check_places(&self) -> Result<()> {
        let sheet = &self.sheet;
        let sides_fit = |area: Area| area.rows().max(area.columns()) <= BOARD_SIDE;
        require(
            !sheet.grids.is_empty() && sheet.grids.iter().all(|grid| sides_fit(grid.area)),
            || format!("a board has 1 to {BOARD_SIDE} rows and 1 to {BOARD_SIDE} columns"),
        )?;
        require(sheet.figures.len() <= FIGURES, || {
            format!("a game has at most {FIGURES} figures")
        })?;
        require(sheet.grids.len().max(sheet.buttons.len()) <= MOST_GRIDS_OR_BUTTONS, || {
            format!("a sheet has at most {MOST_GRIDS_OR_BUTTONS} grids and as many buttons")
        })?;
        require(
            [sheet.cell_width, sheet.cell_height].iter().all(|px| (8..=200).contains(px)),
            || "a cell is 8 to 200 pixels wide and high".into(),
        )?;
        let labels = sheet.figures.iter().map(|figure| &figure.label);
        let mut words =
            labels.chain(sheet.grids.iter().chain(&sheet.buttons).map(|part| &part.title));
        require(words.all(|word| is_plain(word, LONGEST_WORD)), || {
            format!("a label is one line of up to {LONGEST_WORD} characters")
        })?;
        for (index, figure) in sheet.figures.iter().enumerate() {
            let twice = sheet.figures[..index].iter().any(|other| other.key() == figure.key());
            require(!twice, || format!("two figures are called `{}`", figure.label))?;
        }
        require(ROOM.contains(sheet.panel), || format!("the panel is outside {ROOM}"))?;
        let mut areas: Vec<Area> = sheet.areas().collect();
        areas.push(Area::new(sheet.panel, Address::new(ROOM.last.row, sheet.panel.column + 3)));
        for (index, area) in areas.iter().enumerate() {
            let clear = areas[..index].iter().all(|other| other.overlap(*area).is_none());
            require(clear && ROOM.contains(area.last), || {
                format!("{area} overlaps another part of the sheet, or is outside {ROOM}")
            })?;
        }
        Ok(())
    }

    /// Whether a game drew `frame` as its own layout says.
    pub(crate) fn check_frame(&self, frame: &Frame) -> Result<()> {
        let fits = frame.cells.len() == self.cell_count()
            && frame.figures.len() == self.sheet.figures.len()
            && frame
                .in_play
                .iter()
                .chain(&frame.vanishing)
                .all(|&cell| (cell as u64) < self.board().cell_count())
            && frame.cells.iter().max().is_none_or(|&tile| usize::from(tile) < self.tiles.len());
        require(fits, || {
            format!(
                "frame {} does not fit its game's layout of {} cells, {} tiles and {} figures",
                frame.number,
                self.cell_count(),
                self.tiles.len(),
                self.sheet.figures.len()
            )
        })
    }
}
