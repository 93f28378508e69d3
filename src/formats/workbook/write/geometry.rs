//! The measures of a frame sheet, which `Player` shares.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, cut_to_fit};
use crate::formats::workbook::manifest::TextPlaces;
use crate::formats::workbook::player_formulas::PANEL_COLUMNS;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::recording::Styled;

/// The pixels that a screen of 1366 by 768 has for cells in LibreOffice.
const SCREEN: (u32, u32) = (1160, 540);
const GAP: u32 = 19;

pub(crate) struct Geometry {
    /// In pixels, from column A on.
    widths: Vec<u32>,
    row_height: u32,
    /// The number of empty rows at the top.
    margin_rows: u32,
    /// The sheet opens with this row at the top.
    first_row: u32,
    zoom: u16,
    pub font_size: u32,
    /// This and the fields below are where each row of the text panel begins.
    pub title: Address,
    pub links: Address,
    pub input: Address,
    pub caption: Area,
    pub note: Address,
}

impl Geometry {
    pub(super) fn new(game: &Styled<'_>) -> Self {
        let (layout, first_row) = (&game.layout, game.first_row());
        let plan = &layout.sheet;
        let (font_size, text_width) = if plan.cell_height < 32 { (10, 68) } else { (13, 88) };
        let columns =
            |area: Area| usize::from(area.first.column)..usize::from(area.last.column) + 1;
        let panel = Area::sized(plan.panel, 1, PANEL_COLUMNS);
        let everything = || plan.areas().chain([panel]);
        let mut widths = vec![GAP; everything().map(|area| columns(area).end).max().unwrap_or(0)];
        for button in &plan.buttons {
            widths[columns(button.area)].fill(plan.cell_width * 3 / 4);
        }
        widths[columns(panel)].fill(text_width);
        for figure in &plan.figures {
            let label = &mut widths[usize::from(figure.label_at.column)];
            *label = (*label).max(figure.label.width() as u32 * font_size * 3 / 4 + 10);
            let value = &mut widths[usize::from(figure.value_at.column)];
            *value = (*value).max(text_width * 3 / 4);
        }
        for grid in &plan.grids {
            widths[columns(grid.area)].fill(plan.cell_width);
        }

        let margin_rows = everything().map(|area| area.first.row).min().unwrap_or(0);
        let rows = everything().map(|area| area.last.row + 1).max().unwrap_or(1)
            - margin_rows.max(first_row);
        let height = (margin_rows + 1) * GAP + rows * plan.cell_height;
        let zoom = (100 * SCREEN.1 / height).min(100 * SCREEN.0 / widths.iter().sum::<u32>());
        // Rows that are one line high need a blank one between them.
        let step = if plan.cell_height < 32 { 2 } else { 1 };
        let input = plan.panel.offset(2 * step, 0);
        let mut geometry = Self {
            widths,
            row_height: plan.cell_height,
            margin_rows,
            first_row,
            zoom: (zoom / 5 * 5).clamp(40, 200) as u16,
            font_size,
            title: plan.panel,
            links: plan.panel.offset(step, 0),
            input,
            caption: input.into(),
            note: input,
        };
        geometry.caption = geometry
            .block(input.offset(1, 0), &cut_to_fit(&game.recording.summary.longest_caption));
        geometry.note = geometry.caption.first.offset(geometry.caption.rows(), 0);
        geometry
    }

    /// Zooms out until the screen has so many `pixels` left on the right.
    pub(super) fn leave_room(&mut self, pixels: u32) {
        let zoom = 100 * (SCREEN.0 - pixels) / self.widths.iter().sum::<u32>();
        self.zoom = self.zoom.min((zoom / 5 * 5).max(40) as u16);
    }

    /// The part of the panel from `top` down that `text` needs when it wraps.
    pub(super) fn block(&self, top: Address, text: &str) -> Area {
        let pixels = self.lines(text) * (self.font_size * 17 / 10) as usize;
        Area::sized(top, pixels.div_ceil(self.row_height as usize).max(1), PANEL_COLUMNS)
    }

    pub(super) fn lines(&self, text: &str) -> usize {
        let first = usize::from(self.title.column);
        wrapped_lines(text, self.widths[first..first + PANEL_COLUMNS].iter().sum(), self.font_size)
    }

    pub(super) fn columns(&self) -> u16 {
        self.widths.len() as u16
    }

    pub(super) fn text_places(&self) -> TextPlaces {
        TextPlaces { input: self.input.offset(0, 1), caption: self.caption.first, note: self.note }
    }

    pub(super) fn canvas(&self, name: &str) -> Result<Canvas> {
        let mut canvas = Canvas::for_game(name)?;
        canvas.0.set_zoom(self.zoom).set_default_row_height_pixels(self.row_height);
        if self.first_row > 0 {
            canvas.0.set_top_left_cell(self.first_row, 0)?;
        }
        for row in 0..self.margin_rows {
            canvas.0.set_row_height_pixels(row, GAP)?;
        }
        for (&width, column) in self.widths.iter().zip(0..) {
            canvas.0.set_column_width_pixels(column, width)?;
        }
        Ok(canvas)
    }
}

/// How many lines `text` takes in `pixels`. It errs on the high side, as fonts vary.
pub(super) fn wrapped_lines(text: &str, pixels: u32, font_size: u32) -> usize {
    let per_line = (pixels * 10 / (font_size * 7)).max(1) as usize;
    let lines_of = |paragraph: &str| {
        let (mut lines, mut used) = (1, 0);
        for word in paragraph.split(' ') {
            let width = word.width() + word.matches(char::is_uppercase).count() / 2;
            if used > 0 && used + width > per_line {
                (lines, used) = (lines + 1, 0);
            }
            lines += width.saturating_sub(1) / per_line;
            used += width.saturating_sub(1) % per_line + 2;
        }
        lines
    };
    text.split('\n').map(lines_of).sum()
}
