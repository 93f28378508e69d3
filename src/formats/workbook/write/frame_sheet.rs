//! The sheet of one frame.

use rust_xlsxwriter::Worksheet;

use super::canvas::{Canvas, cut_to_fit};
use super::geometry::Geometry;
use super::highlight::Highlights;
use super::links::Links;
use super::styles::{END, Edges, KEY_MOMENT, Styles, tile_format, xlsx_color};
use crate::formats::workbook::names;
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::recording::Styled;

pub(super) const INPUT_LABEL: &str = "Input";

/// What all of a game's frame sheets have in common.
pub(crate) struct FrameSheetTemplate<'a> {
    pub layout: &'a Layout,
    pub geometry: Geometry,
    pub styles: Styles,
}

impl<'a> FrameSheetTemplate<'a> {
    pub(crate) fn new(game: &'a Styled<'a>) -> Self {
        let (layout, geometry) = (&game.layout, Geometry::new(game));
        Self { layout, styles: Styles::new(layout, geometry.font_size), geometry }
    }

    /// A sheet with the titles of the side panels and the labels of the figures.
    pub(super) fn labelled_sheet(&self, name: &str) -> Result<Canvas> {
        let Self { layout, geometry, styles } = self;
        let mut canvas = geometry.canvas(name)?;
        for grid in &layout.sheet.grids[1..] {
            canvas.text(grid.title_at(), &grid.title, &styles.label)?;
        }
        for figure in &layout.sheet.figures {
            canvas.text(figure.label_at, &figure.label, &styles.label)?;
        }
        Ok(canvas)
    }

    /// A sheet with all that is the same in every frame.
    pub(super) fn new_sheet(&self, name: &str, links: Links<'_>) -> Result<Canvas> {
        let Self { layout, geometry, styles } = self;
        let mut canvas = self.labelled_sheet(name)?;
        for button in &layout.sheet.buttons {
            canvas.text(button.area, &button.title, &styles.button)?;
        }
        canvas.text(geometry.title, "Frame", &styles.label)?;
        let total = format!("of {}", links.game.recording.end.number);
        // On `Player`, an indent leaves room for the arrow of the list, and the next cell is free.
        let label = styles.label.clone();
        let format = if name == names::PLAYER { label.set_indent(2) } else { label.set_shrink() };
        canvas.text(geometry.title.offset(0, 2), &total, &format)?;
        Ok(canvas)
    }

    fn highlight(&self, canvas: &mut Canvas, frame: &Frame) -> Result<()> {
        let (layout, board) = (self.layout, self.layout.board());
        let highlights = Highlights::of(layout, frame);
        for index in highlights.cells() {
            let (cell, tile) = (board.cell(index), &layout.tiles[usize::from(frame.cells[index])]);
            let plain =
                Edges::of(layout, board, cell).apply(tile_format(tile, layout.sheet.cell_size()));
            canvas.text(cell, &tile.symbol, &highlights.apply(index, plain))?;
        }
        Ok(())
    }

    /// The sheet of `frame`, which is at `position` among those that the workbook has.
    pub(super) fn frame_sheet(
        &self,
        frame: &Frame,
        position: usize,
        links: Links<'_>,
    ) -> Result<Worksheet> {
        let Self { layout, geometry, styles } = self;
        let mut canvas = self.new_sheet(&names::frame_sheet(frame.number), links)?;
        canvas.link(
            geometry.title.offset(0, 3),
            &links.to_sheet(1, names::OVERVIEW),
            names::OVERVIEW,
            &styles.link,
        )?;
        for (run, tile, format) in styles.runs(&frame.cells) {
            canvas.repeat(run, &layout.tiles[tile].symbol, format)?;
        }
        self.highlight(&mut canvas, frame)?;
        for (figure, &value) in layout.sheet.figures.iter().zip(&frame.figures) {
            canvas.number(figure.value_at, value, &styles.strong)?;
        }
        canvas.number(geometry.title.offset(0, 1), frame.number.into(), &styles.strong)?;

        let last = links.game.recording.summary.numbers.len() - 1;
        let steps = [
            ("« First", 0),
            ("‹ Previous", position.saturating_sub(1)),
            ("Next ›", last.min(position + 1)),
            ("Last »", last),
        ];
        for (column, (text, target)) in steps.into_iter().enumerate() {
            let format = if target == position { &styles.idle_link } else { &styles.link };
            canvas.link(
                geometry.links.offset(0, column),
                &links.to_position(target),
                text,
                format,
            )?;
        }

        if !frame.input.is_empty() {
            canvas.text(geometry.input, INPUT_LABEL, &styles.label)?;
            canvas.text(geometry.input.offset(0, 1), &frame.input, &styles.strong)?;
        }
        canvas.text(geometry.caption, &frame.caption, &styles.caption)?;
        if !frame.note.is_empty() {
            let note = cut_to_fit(&frame.note);
            canvas.text(geometry.block(geometry.note, &note), &note, &styles.note)?;
        }
        if frame.number == links.game.recording.end.number {
            canvas.0.set_tab_color(xlsx_color(END));
        } else if frame.key_moment {
            canvas.0.set_tab_color(xlsx_color(KEY_MOMENT));
        }
        Ok(canvas.0)
    }
}
