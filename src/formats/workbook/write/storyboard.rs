//! `Storyboard`: the game at a glance, as a small board for each turn. It prints on a few pages.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use super::canvas::Canvas;
use super::highlight::Highlights;
use super::links::Links;
use super::styles::{self, ACCENT, Edges, INK, MUTED, xlsx_color};
use crate::formats::workbook::names;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::recording::{Recording, Styled};
use crate::model::wording::{counted, grouped, shortened};

const MOST_BOARDS: usize = 60;
/// Large boards are fewer, so that the sheet opens as quickly.
const MOST_CELLS: usize = 25_000;
const FONT: u32 = 8;
const CAPTION_CHARS: usize = 34;

// In pixels.
const PAGE: (u32, u32) = (1_110, 760);
const LARGEST_BOARD: (u32, u32) = (150, 180);
const NARROWEST_CAPTION: u32 = 90;
const GAP: u32 = 18;
const LINE: u32 = 18;
const SPACE_BELOW_BOARD: u32 = 4;
const CAPTION_HEIGHT: u32 = 44;
const HEADING_HEIGHTS: [u32; 2] = [30, 24];

/// One of the boards.
struct Scene {
    frame: Frame,
    caption: String,
}

/// Where the boards go: in bands across the sheet, each with a row of links above and of captions
/// below.
struct Bands {
    /// In pixels.
    cell: u32,
    board_rows: usize,
    /// The columns of one board and its caption, without the gap after them.
    slot_columns: usize,
    per_band: usize,
}

impl Bands {
    fn new(board: Area) -> Self {
        let (rows, columns) = (board.rows() as u32, board.columns() as u32);
        let cell = (LARGEST_BOARD.0 / columns).min(LARGEST_BOARD.1 / rows).clamp(4, 36);
        let slot_columns = columns.max(NARROWEST_CAPTION.div_ceil(cell));
        Self {
            cell,
            board_rows: board.rows(),
            slot_columns: slot_columns as usize,
            per_band: ((PAGE.0 - GAP) / (slot_columns * cell + GAP)).max(1) as usize,
        }
    }

    fn columns(&self) -> usize {
        1 + self.per_band * (self.slot_columns + 1)
    }

    /// The cell of the link above the board at `place`.
    fn corner(&self, place: usize) -> Address {
        let (band, slot) = (place / self.per_band, place % self.per_band);
        Address::new(HEADING_HEIGHTS.len() as u32, 1)
            .offset(band * (self.board_rows + 3), slot * (self.slot_columns + 1))
    }

    fn size(&self, sheet: &mut Worksheet, boards: usize) -> Result<()> {
        for column in 0..self.columns() {
            let is_gap = column % (self.slot_columns + 1) == 0;
            sheet.set_column_width_pixels(column as u16, if is_gap { GAP } else { self.cell })?;
        }
        for (height, row) in HEADING_HEIGHTS.into_iter().zip(0..) {
            sheet.set_row_height_pixels(row, height)?;
        }
        let tops: Vec<u32> =
            (0..boards).step_by(self.per_band).map(|place| self.corner(place).row).collect();
        let rows = self.board_rows as u32;
        for &top in &tops {
            sheet.set_row_height_pixels(top, LINE)?;
            for row in top + 1..=top + rows {
                sheet.set_row_height_pixels(row, self.cell)?;
            }
            sheet.set_row_height_pixels(top + rows + 1, SPACE_BELOW_BOARD)?;
            sheet.set_row_height_pixels(top + rows + 2, CAPTION_HEIGHT)?;
        }

        // Programs ignore page breaks when they scale to fit, so the scale is given.
        let per_page = (PAGE.1 / (LINE + rows * self.cell + SPACE_BELOW_BOARD + CAPTION_HEIGHT))
            .max(1) as usize;
        let breaks: Vec<u32> = tops.into_iter().step_by(per_page).skip(1).collect();
        sheet
            .set_page_breaks(&breaks)?
            .set_print_scale(88)
            .set_margins(0.5, 0.5, 0.4, 0.4, 0.2, 0.2);
        Ok(())
    }
}

pub(super) fn storyboard_sheet(links: Links<'_>) -> Result<Worksheet> {
    let Styled { recording, layout, .. } = links.game;
    let bands = Bands::new(layout.board());
    let (scenes, heading) = choose_scenes(recording)?;

    let mut canvas = Canvas::for_game(names::STORYBOARD)?;
    bands.size(&mut canvas.0, scenes.len())?;
    canvas.0.set_tab_color(xlsx_color(ACCENT));
    let line = |row| Area::sized(Address::new(row, 1), 1, bands.columns() - 1);
    let title = format!("{}: {}", recording.title(), recording.result());
    canvas.text(line(0), &title, &styles::text(14, INK).set_bold())?;
    canvas.text(line(1), &heading, &styles::text(FONT + 1, MUTED))?;

    for (place, Scene { frame, caption }) in scenes.iter().enumerate() {
        let corner = bands.corner(place);
        let row = |down| Area::sized(corner.offset(down, 0), 1, bands.slot_columns);
        let link = styles::text(FONT + 1, ACCENT).set_align(FormatAlign::Bottom).set_shrink();
        canvas.link(
            row(0),
            &links.to_frame_or_player(frame.number),
            &names::frame_sheet(frame.number),
            &link,
        )?;
        draw_board(&mut canvas, layout, frame, corner.offset(1, 0), bands.cell)?;
        canvas.text(row(bands.board_rows + 2), caption, &styles::paragraph(FONT, INK))?;
    }
    Ok(canvas.0)
}

fn draw_board(
    canvas: &mut Canvas,
    layout: &Layout,
    frame: &Frame,
    corner: Address,
    size: u32,
) -> Result<()> {
    let (board, highlights) = (layout.board(), Highlights::of(layout, frame));
    for (index, (cell, &tile)) in board.cells().zip(&frame.cells).enumerate() {
        let tile = &layout.tiles[usize::from(tile)];
        let plain = styles::small_tile_format(tile, size);
        let format = highlights.apply_thin(index, Edges::of(layout, board, cell).apply_thin(plain));
        if format != Format::new() {
            let at = corner.offset(index / board.columns(), index % board.columns());
            canvas.text(at, &tile.symbol, &format)?;
        }
    }
    Ok(())
}

/// The first frame, the end of every turn or of an even choice of them, and the last frame. The
/// sentence says which.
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

    let mut scenes = Vec::new();
    let mut frames = recording.frames().peekable();
    while let Some(frame) = frames.next().transpose()? {
        if !chosen.contains(&frame.number) {
            continue;
        }
        // What a turn led to says more than that a piece landed.
        let next = frames.peek().and_then(|next| next.as_ref().ok());
        let outcome = next.filter(|next| has_turns && next.key_moment && next.input.is_empty());
        let words = shortened(&outcome.unwrap_or(&frame).caption.replace('\n', " "), CAPTION_CHARS);
        let caption = match candidates.binary_search(&frame.number) {
            Ok(turn) if has_turns => format!("Turn {}: {words}", grouped(turn + 1)),
            _ => words,
        };
        scenes.push(Scene { frame, caption });
    }

    let all = counted(candidates.len(), if has_turns { "turn" } else { "frame" });
    let mut heading = if count < candidates.len() {
        format!("{count} of {all}, evenly spread.")
    } else {
        format!("{all}.")
    };
    if scenes.iter().any(|scene| !scene.frame.mid_turn && !scene.frame.in_play.is_empty()) {
        heading += " A dark line marks what was just played.";
    }
    if scenes.iter().any(|scene| !scene.frame.vanishing.is_empty()) {
        heading += " An orange line marks what is about to go.";
    }
    Ok((scenes, heading))
}
