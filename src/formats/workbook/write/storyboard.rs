//! `Storyboard`: the game at a glance, as a small board for each turn. It prints on a few pages.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use super::canvas::Canvas;
use super::geometry::wrapped_lines;
use super::highlight::Highlights;
use super::links::Links;
use super::scenes::{Scene, scenes, unused_rows};
use super::styles::{self, ACCENT, Edges, INK, MUTED, xlsx_color};
use crate::formats::workbook::names;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::layout::{Layout, Tile};
use crate::model::recording::{Recording, Styled};
use crate::model::wording::{counted, grouped, plainly_spaced, shortened};

const MOST_BOARDS: usize = 60;
/// Large boards are fewer, so that the sheet opens as quickly.
const MOST_CELLS: usize = 25_000;
const FONT: u32 = 8;
const CAPTION_CHARS: usize = 70;

// In pixels.
const PAGE: (u32, u32) = (1_110, 760);
const LARGEST_BOARD: (u32, u32) = (150, 180);
const LARGEST_BLOCK: u32 = 12;
const NARROWEST_CAPTION: u32 = 90;
const GAP: u32 = 16;
const LINE: u32 = 18;
const SPACE_BELOW_BOARD: u32 = 4;
const CAPTION_LINE: u32 = 14;
const HEADING_HEIGHTS: [u32; 2] = [30, 24];

/// The measures that all boards share. They go in bands across the sheet.
struct Slots {
    /// In pixels.
    cell: u32,
    /// The columns of one board and its caption, without the gap after them.
    columns: usize,
    per_band: usize,
}

impl Slots {
    /// No board has more than so many `rows`.
    fn new(layout: &Layout, rows: usize) -> Self {
        let columns = layout.board().columns() as u32;
        let largest = if layout.sheet.open_top { LARGEST_BLOCK } else { 36 };
        let cell = (LARGEST_BOARD.0 / columns).min(LARGEST_BOARD.1 / rows as u32).clamp(4, largest);
        let columns = columns.max(NARROWEST_CAPTION.div_ceil(cell));
        let per_band = ((PAGE.0 - GAP) / (columns * cell + GAP)).max(1) as usize;
        Self { cell, columns: columns as usize, per_band }
    }

    fn sheet_columns(&self) -> usize {
        1 + self.per_band * (self.columns + 1)
    }

    /// The height of each row of a band: its links, the `rows` of its boards, a space, and its captions.
    fn heights(&self, band: &[Scene], rows: usize) -> Vec<u32> {
        let lines = band
            .iter()
            .map(|scene| wrapped_lines(&scene.caption, self.columns as u32 * self.cell, FONT));
        let captions = lines.max().unwrap_or(1) as u32 * CAPTION_LINE + SPACE_BELOW_BOARD;
        [vec![LINE], vec![self.cell; rows], vec![SPACE_BELOW_BOARD, captions]].concat()
    }
}

pub(super) fn storyboard_sheet(links: Links<'_>) -> Result<Worksheet> {
    let Styled { recording, layout, .. } = links.game;
    let (scenes, heading) = choose_scenes(recording)?;
    let rows_in_use = |scenes: &[Scene]| {
        layout.board().rows()
            - scenes.iter().map(|scene| unused_rows(layout, &scene.frame)).min().unwrap_or(0)
    };
    let slots = Slots::new(layout, rows_in_use(&scenes));

    let mut canvas = Canvas::for_game(names::STORYBOARD)?;
    canvas.0.set_tab_color(xlsx_color(ACCENT));
    for column in 0..slots.sheet_columns() {
        let is_gap = column % (slots.columns + 1) == 0;
        canvas.0.set_column_width_pixels(column as u16, if is_gap { GAP } else { slots.cell })?;
    }
    let line = |row| Area::sized(Address::new(row, 1), 1, slots.sheet_columns() - 1);
    let title = format!("{}: {}", recording.title(), recording.result());
    canvas.text(line(0), &title, &styles::text(14, INK).set_bold())?;
    canvas.text(line(1), &heading, &styles::text(FONT + 1, MUTED))?;

    let (mut heights, mut breaks, mut page_top) = (Vec::from(HEADING_HEIGHTS), Vec::new(), 0);
    for band in scenes.chunks(slots.per_band) {
        let (top, rows) = (heights.len(), rows_in_use(band));
        heights.extend(slots.heights(band, rows));
        if heights[page_top..].iter().sum::<u32>() > PAGE.1 {
            breaks.push(top as u32);
            page_top = top;
        }
        for (place, Scene { frame, caption }) in band.iter().enumerate() {
            let corner = Address::default().offset(top, 1 + place * (slots.columns + 1));
            let row = |down| Area::sized(corner.offset(down, 0), 1, slots.columns);
            let link = styles::text(FONT + 1, ACCENT).set_align(FormatAlign::Bottom).set_shrink();
            canvas.link(
                row(0),
                &links.to_frame_or_player(frame.number),
                &names::frame_sheet(frame.number),
                &link,
            )?;
            let area = Area::sized(corner.offset(1, 0), rows, layout.board().columns());
            draw_board(&mut canvas, layout, frame, area, slots.cell)?;
            canvas.text(row(rows + 2), caption, &styles::paragraph(FONT, INK))?;
        }
    }
    for (height, row) in heights.into_iter().zip(0..) {
        canvas.0.set_row_height_pixels(row, height)?;
    }
    // Programs ignore page breaks when they scale to fit, so the scale is given.
    canvas
        .0
        .set_page_breaks(&breaks)?
        .set_print_scale(88)
        .set_margins(0.5, 0.5, 0.4, 0.4, 0.2, 0.2);
    Ok(canvas.0)
}

/// Draws as many of the board's lowest rows as `area` has.
fn draw_board(
    canvas: &mut Canvas,
    layout: &Layout,
    frame: &Frame,
    area: Area,
    size: u32,
) -> Result<()> {
    let (board, highlights) = (layout.board(), Highlights::of(layout, frame));
    for (at, index) in area.cells().zip((board.cell_count() - area.cell_count()) as usize..) {
        let tile = &layout.tiles[usize::from(frame.cells[index])];
        let plain = Edges::of(layout, board, board.cell(index))
            .apply_thin(styles::small_tile_format(tile, size));
        let format = highlights.apply_thin(index, plain);
        if format != Format::new() {
            canvas.text(at, &tile.symbol, &format)?;
        }
    }
    Ok(())
}

/// The first frame unless it is an empty well, the end of every turn or of an even choice of them,
/// and the last frame. The sentence says which.
fn choose_scenes(recording: &Recording) -> Result<(Vec<Scene>, String)> {
    let summary = &recording.summary;
    let (first, last) = (summary.first.number, summary.last.number);
    // Where every frame ends a turn, or none does, turns and frames are the same.
    let has_turns = !summary.turns.is_empty() && summary.turns.len() + 1 < summary.numbers.len();
    let candidates = if has_turns { &summary.turns } else { &summary.numbers };
    let room = (MOST_CELLS / recording.layout.board().cell_count() as usize).clamp(6, MOST_BOARDS);
    let ends = [first, last].iter().filter(|end| candidates.binary_search(end).is_err()).count();
    let count = candidates.len().min(room - ends);
    let spread = |place: usize| place * (candidates.len() - 1) / (count - 1).max(1);
    let chosen: Vec<u32> =
        (0..count).map(|place| candidates[spread(place)]).chain([first, last]).collect();

    let layout = &recording.layout;
    let mut scenes: Vec<Scene> =
        scenes(recording, |frame| chosen.contains(&frame.number)).collect::<Result<_>>()?;
    for Scene { frame, caption } in &mut scenes {
        *caption = shortened(&plainly_spaced(caption), CAPTION_CHARS);
        match candidates.binary_search(&frame.number) {
            _ if !has_turns => {}
            Ok(turn) => *caption = format!("Turn {}: {caption}", grouped(turn + 1)),
            Err(_) => leave_out_falling_piece(layout, frame),
        }
    }
    let is_empty_well = |scene: &Scene| {
        layout.sheet.open_top && unused_rows(layout, &scene.frame) + 1 == layout.board().rows()
    };
    if has_turns && is_empty_well(&scenes[0]) && scenes[0].frame.mid_turn {
        scenes.remove(0);
    }

    let all = counted(candidates.len(), if has_turns { "turn" } else { "frame" });
    let mut heading = if count < candidates.len() {
        format!("{count} of {all}, evenly spread.")
    } else {
        format!("{all}.")
    };
    if scenes.iter().any(|scene| !scene.frame.mid_turn && !scene.frame.in_play.is_empty()) {
        heading += " A thick line marks what was just played.";
    }
    if scenes.iter().any(|scene| !scene.frame.vanishing.is_empty()) {
        heading += " An orange line marks what is about to go.";
    }
    Ok((scenes, heading))
}

/// At the top of a well, it would make a whole band of boards as high as that.
fn leave_out_falling_piece(layout: &Layout, frame: &mut Frame) {
    let blank = layout.tiles.iter().position(Tile::is_blank).filter(|_| layout.sheet.open_top);
    if let Some(blank) = blank {
        for cell in frame.in_play.drain(..) {
            frame.cells[cell] = blank as u8;
        }
    }
}
