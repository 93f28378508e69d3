//! `Overview`, where a workbook opens. It is drawn on small squares, like graph paper.

use rust_xlsxwriter::{FormatAlign, FormatBorder, Worksheet};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::charts::FrameChart;
use super::geometry::wrapped_lines;
use super::highlight::Highlights;
use super::links::Links;
use super::scenes::{Scene, best_scene, unused_rows};
use super::styles::{self, ACCENT, Edges, INK, MUTED, xlsx_color};
use crate::formats::workbook::names;
use crate::model::address::{Address, Area};
use crate::model::color::Color;
use crate::model::error::Result;
use crate::model::layout::Tile;
use crate::model::recording::{Recording, Styled};
use crate::model::wording::{as_flags, counted, grouped, plainly_spaced, shortened};

const SQUARE: u32 = 20;
const FONT: u32 = 10;
/// Widths, in squares.
const BOARD: usize = 10;
const FACTS: usize = 24;
const FACT_LABEL: usize = 5;
const MOMENTS: usize = 19;
const MOMENT_LINK: usize = 5;
const CHART_ROWS: usize = 9;
/// A well is cut to the rows in use, but to no fewer than these.
const FEWEST_ROWS: usize = 8;

struct Page<'a> {
    canvas: Canvas,
    recording: &'a Recording,
    links: Links<'a>,
}

pub(super) fn overview_sheet(links: Links<'_>, volumes: usize) -> Result<Worksheet> {
    let recording = links.game.recording;
    let mut page = Page { canvas: Canvas::for_game(names::OVERVIEW)?, recording, links };
    let board = links.game.layout.board();
    let scale = (12 / board.columns().max(board.rows())).clamp(1, 4);
    let facts_column = (board.columns() * scale).max(BOARD) + 2;
    let moments_column = facts_column + FACTS + 2;
    let width = 1 + moments_column + MOMENTS;

    let mut letters = recording.origin.game.chars();
    let title: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    page.canvas.text(
        Area::sized(Address::at('B', 1), 2, width - 1),
        &title,
        &styles::text(22, INK).set_bold(),
    )?;
    let top_left = page.legend(Address::at('B', 3), width - 1)?.offset(1, 0);
    let (facts_at, moments_at) =
        (top_left.offset(0, facts_column), top_left.offset(0, moments_column));
    page.board(top_left, scale)?;
    let below_facts = page.facts(facts_at, volumes)?;
    let below_guide = page.guide(below_facts.offset(1, 0))?;

    page.chart(below_guide.offset(1, 0), FACTS, FrameChart::of_figure(recording))?;
    let below_measures = page.chart(moments_at, MOMENTS, FrameChart::of_measures(recording))?;
    page.moments(below_measures)?;

    let mut sheet = page.canvas.0;
    sheet.set_default_row_height_pixels(SQUARE).set_column_range_width_pixels(
        0,
        width as u16,
        SQUARE,
    )?;
    sheet.set_tab_color(xlsx_color(ACCENT));
    Ok(sheet)
}

impl Page<'_> {
    /// Returns the cell below the heading.
    fn heading(&mut self, at: Address, width: usize, text: &str) -> Result<Address> {
        let format = styles::text(FONT + 1, INK).set_bold().set_border_bottom(FormatBorder::Thin);
        self.canvas.text(
            Area::sized(at, 1, width),
            text,
            &format.set_border_bottom_color(xlsx_color(MUTED)),
        )?;
        Ok(at.offset(1, 0))
    }

    /// Returns the cell below the text.
    fn paragraph(
        &mut self,
        at: Address,
        width: usize,
        text: &str,
        color: Color,
    ) -> Result<Address> {
        let lines = wrapped_lines(text, width as u32 * SQUARE, FONT);
        let format =
            if lines > 1 { styles::paragraph(FONT, color) } else { styles::text(FONT, color) };
        self.canvas.text(Area::sized(at, lines, width), text, &format)?;
        Ok(at.offset(lines, 0))
    }

    /// Each cell of the board takes `scale` squares each way.
    fn board(&mut self, at: Address, scale: usize) -> Result<()> {
        let (recording, layout) = (self.recording, &self.links.game.layout);
        let (heading, Scene { frame, caption }) = match (&recording.cover, best_scene(recording)?) {
            (Some(cover), _) => {
                (brief(&cover.caption), Scene { frame: cover.clone(), caption: String::new() })
            }
            (None, Some(best)) => {
                (format!("Frame {} of {}", best.frame.number, recording.end.number), best)
            }
            (None, None) => return Ok(()),
        };
        let (board, highlights) = (layout.board(), Highlights::of(layout, &frame));
        let width = (board.columns() * scale).max(BOARD);
        let left_out = unused_rows(layout, &frame).min(board.rows().saturating_sub(FEWEST_ROWS));
        let top_left = self.heading(at, width, &heading)?.offset(1, 0);
        for (index, cell) in board.cells().enumerate().skip(left_out * board.columns()) {
            let tile = &layout.tiles[usize::from(frame.cells[index])];
            let plain = Edges::of(layout, board, cell)
                .apply(styles::tile_format(tile, scale as u32 * SQUARE));
            let (row, column) = (index / board.columns() - left_out, index % board.columns());
            let area = Area::sized(top_left.offset(row * scale, column * scale), scale, scale);
            self.canvas.text(area, &tile.symbol, &highlights.apply(index, plain))?;
        }
        let below = top_left.offset((board.rows() - left_out) * scale + 1, 0);
        self.paragraph(below, width, &brief(&caption), MUTED).map(drop)
    }

    fn facts(&mut self, at: Address, volumes: usize) -> Result<Address> {
        let Recording { origin, summary, end, .. } = self.recording;
        let mut frames = grouped(summary.numbers.len());
        if summary.numbers.len() <= end.number as usize {
            frames += &format!(" of {}", grouped(end.number + 1));
        }
        if volumes > 1 {
            frames += &format!(", in {}", counted(volumes, "file"));
        }
        let facts = [
            ("Game", origin.game.clone()),
            ("Rules", origin.rules.clone()),
            ("Seed", origin.seed.clone().unwrap_or_default()),
            ("Player", origin.player.clone()),
            ("Result", self.recording.result()),
            ("Frames", frames),
            ("Make it again", command(self.links.game)),
        ];
        let at = self.list(at, "The game", &facts)?;
        match &self.recording.facts[..] {
            [] => Ok(at),
            facts => self.list(at.offset(1, 0), "Statistics", facts),
        }
    }

    /// Returns the cell below the list.
    fn list(&mut self, at: Address, heading: &str, facts: &[(&str, String)]) -> Result<Address> {
        let widths = facts.iter().map(|(label, _)| (label.width() * 7).div_ceil(SQUARE as usize));
        let labels = widths.fold(FACT_LABEL, usize::max).min(FACTS / 2);
        let mut at = self.heading(at, FACTS, heading)?;
        for (label, value) in facts.iter().filter(|(_, value)| !value.is_empty()) {
            self.canvas.text(Area::sized(at, 1, labels), label, &styles::text(FONT, MUTED))?;
            at.row = self.paragraph(at.offset(0, labels), FACTS - labels, value, INK)?.row;
        }
        Ok(at)
    }

    fn guide(&mut self, at: Address) -> Result<Address> {
        let summary = &self.recording.summary;
        let buttons = [
            (names::STORYBOARD, Some(self.links.to_sheet(1, names::STORYBOARD))),
            ("First frame", self.links.to_frame(summary.first.number)),
            ("Last frame", self.links.to_frame(summary.last.number)),
            (names::PLAYER, Some(self.links.to_player())),
            (names::SCRIPT, Some(self.links.to_sheet(1, names::SCRIPT))),
        ];
        let width = FACTS.div_ceil(buttons.len());
        let buttons = buttons.into_iter().filter_map(|(text, target)| Some((text, target?)));
        for (place, (text, target)) in buttons.enumerate() {
            let area =
                Area::sized(at.offset(0, place * width), 1, width.min(FACTS - place * width));
            self.canvas.link(area, &target, text, &styles::link_button(FONT, ACCENT).set_bold())?;
        }
        let mut how = String::from("Storyboard is the sheet to print, and Player runs the game. ");
        if self.links.game.appearance.has_frame_sheets() {
            how += "Ctrl+Page Down goes from one frame's sheet to the next. ";
        }
        how += "To follow a link in LibreOffice, hold Ctrl as you click.";
        self.paragraph(at.offset(1, 0), FACTS, &how, MUTED)
    }

    /// Returns the cell below the chart, if there is one.
    fn chart(
        &mut self,
        at: Address,
        width: usize,
        chart: Option<FrameChart<'_>>,
    ) -> Result<Address> {
        let Some(chart) = chart else { return Ok(at) };
        let at = self.heading(at, width, &chart.numbers.heading())?;
        let chart = chart.draw(width as u32 * SQUARE, CHART_ROWS as u32 * SQUARE - 4);
        self.canvas.0.insert_chart_with_offset(at.row, at.column, &chart, 0, 4)?;
        Ok(at.offset(CHART_ROWS, 0))
    }

    fn moments(&mut self, at: Address) -> Result<()> {
        let (heading, moments) = self.recording.summary.moments();
        let mut at = self.heading(at, MOMENTS, &heading)?;
        for (number, caption) in moments {
            let (area, name) = (Area::sized(at, 1, MOMENT_LINK), names::frame_sheet(number));
            let target = self.links.to_frame_or_player(number);
            self.canvas.link(area, &target, &name, &styles::text(FONT, ACCENT))?;
            let caption = brief(&caption);
            at.row = self
                .paragraph(at.offset(0, MOMENT_LINK), MOMENTS - MOMENT_LINK, &caption, INK)?
                .row;
        }
        Ok(())
    }

    /// Returns the cell below the legend.
    fn legend(&mut self, at: Address, width: usize) -> Result<Address> {
        let mut tiles: Vec<_> = self.links.game.layout.tiles.iter().collect();
        tiles.dedup_by_key(|tile| (tile.code.clone(), tile.name.clone()));
        let name = |tile: &Tile| {
            if tile.name.is_empty() { tile.code.clone() } else { tile.name.clone() }
        };
        let longest = tiles.iter().map(|tile| name(tile).width()).max().unwrap_or(0);
        let entry = 2 + (longest * 7).div_ceil(SQUARE as usize);
        let per_row = (width / entry).max(1);
        let below = at.offset(tiles.len().div_ceil(per_row), 0);
        let label = styles::text(FONT, INK).set_align(FormatAlign::Left).set_indent(1);
        for (index, tile) in tiles.into_iter().enumerate() {
            let swatch = at.offset(index / per_row, index % per_row * entry);
            let format = styles::tile_format(tile, SQUARE + 4).set_border(FormatBorder::Thin);
            self.canvas.text(swatch, &tile.symbol, &format)?;
            self.canvas.text(
                Area::sized(swatch.offset(0, 1), 1, entry - 1),
                &name(tile),
                &label,
            )?;
        }
        Ok(below)
    }
}

fn brief(caption: &str) -> String {
    shortened(&plainly_spaced(caption).replace('\n', " "), 120)
}

/// The command that makes the workbook again. It names the file after the game, as the file's own
/// name would make the bytes depend on the path.
fn command(game: &Styled<'_>) -> String {
    let (recording, look) = (game.recording, as_flags(game.appearance.settings(&game.layout)));
    let name: String = recording.game().chars().filter(char::is_ascii_alphanumeric).collect();
    let name = if name.is_empty() { "game" } else { &name };
    match &recording.origin.flags {
        Some(flags) => format!(
            "cellreplay simulate {flags}{}{look} -o {name}.xlsx",
            as_flags(recording.thinning.settings())
        ),
        None => format!("cellreplay convert {name}.xlsx -o again.xlsx"),
    }
}
