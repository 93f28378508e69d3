//! fumen, the text format in which Tetris players trade diagrams: a page for each frame.
//!
//! The `fumen` crate is not used: it mirrors and raises fields that don't lock, where the
//! reference doesn't, and it panics on some damaged strings.

mod decode;
mod encode;
mod page;
mod quiz;

use cellreplay::{Address, Area, Error, ErrorKind, Frame, Layout, Progress, Recording, Result};

use super::board::{Board, EMPTY, WIDTH};
use super::piece::{Piece, Point, Pose};
use super::sheet::{self, GRAY, GUIDELINE_COLORS, ROWS_ABOVE_TITLE, VISIBLE_ROWS};

use encode::Encoder;
use page::{CELLS, Page, ROWS};

const GARBAGE_TITLE: &str = "Garbage row";

fn layout() -> Layout {
    sheet::layout(VISIBLE_ROWS, sheet::tiles(GUIDELINE_COLORS), &[])
        .side_panel_at(
            ROWS_ABOVE_TITLE,
            Area::sized(Address::at('S', 2), ROWS - VISIBLE_ROWS, WIDTH),
        )
        .side_panel_at(GARBAGE_TITLE, Area::sized(Address::at('S', 20), 1, WIDTH))
}

/// Whether the first word of `text` is a fumen, or a URL with one.
pub(crate) fn starts_with_fumen(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    // A line of JSON may be one word, and quote a fumen.
    !word.starts_with(['{', '[']) && decode::holds_fumen(word)
}

/// A fumen's pages as frames.
pub(crate) fn import(text: &str) -> Result<Recording> {
    let damaged = |cause| Error::new(cause).with_kind(ErrorKind::Damaged);
    let mut damage = None;
    let pages = decode::decode(text).map_err(damaged)?;
    let frames =
        pages.map_while(|page| page.map_err(|cause| damage = Some(cause)).ok()).map(|page| {
            let mut cells =
                sheet::draw(&page.board(), ROWS, page.piece.map(|pose| (pose, pose.piece.tile())));
            sheet::put_view_first(&mut cells);
            cells.extend(&page.cells[ROWS * WIDTH..]);
            Frame::new(cells)
                .in_play(sheet::active_cells(page.piece, VISIBLE_ROWS))
                .caption(page.comment)
        });
    let recording = Recording::from_frames("tetris", &layout(), frames);
    damage.map_or(recording, |cause| Err(damaged(cause)))?.with_rules("fumen")
}

/// A fumen of `frames`, as a line.
pub(crate) fn export(
    layout: &Layout,
    frames: &mut dyn Iterator<Item = Result<Frame>>,
    progress: &dyn Progress,
) -> Result<String> {
    let tile_of = |code: &str| match code {
        "." => Some(EMPTY),
        "G" => Some(GRAY),
        _ => Piece::ALL.into_iter().find(|piece| piece.to_string() == code).map(Piece::tile),
    };
    let no_tetris =
        || Error::new("only a Tetris game can be a fumen").with_kind(ErrorKind::Unsupported);
    if layout.board().columns() != WIDTH {
        return Err(no_tetris());
    }
    // A side panel may have tiles that no fumen has.
    let tiles: Vec<Option<u8>> = layout.tiles().iter().map(|tile| tile_of(&tile.code)).collect();
    let block = |tile: u8| tiles[usize::from(tile)].ok_or_else(no_tetris);
    let (mut encoder, mut clipped) = (Encoder::new(), false);
    for frame in frames {
        let frame = frame?;
        let panel = |title: &str| {
            let found = layout
                .grids(&frame)
                .find(|grid| grid.title == title && grid.area.columns() == WIDTH);
            found.map_or(&[][..], |grid| grid.cells)
        };
        let board = &frame.cells[..layout.board().rows() * WIDTH];
        let from_floor = panel(ROWS_ABOVE_TITLE).iter().chain(board).rev();
        let mut cells = [EMPTY; CELLS];
        for (depth, &tile) in from_floor.enumerate() {
            match (ROWS * WIDTH).checked_sub(depth + 1) {
                Some(index) => cells[index] = block(tile)?,
                None => clipped |= block(tile)? != EMPTY,
            }
        }
        for (cell, &tile) in cells[ROWS * WIDTH..].iter_mut().zip(panel(GARBAGE_TITLE)) {
            *cell = block(tile)?;
        }
        let top_row = layout.board().rows() - 1;
        let point = |cell: usize| ((cell % WIDTH) as i8, (top_row - cell / WIDTH) as i8);
        let piece = lift_piece(&mut cells, frame.in_play.iter().copied().map(point).collect());
        let comment = [frame.note, frame.caption].into_iter().filter(|text| !text.is_empty());
        encoder.add(Page { cells, piece, comment: comment.collect::<Vec<_>>().join(" - ") });
    }
    if clipped {
        let warning = format!("a fumen has {ROWS} rows, so the blocks above those are left out");
        progress.warn(&Error::new(warning).with_kind(ErrorKind::Limit));
    }
    Ok(encoder.finish())
}

/// Takes the piece that covers `points` out of `cells`, so that an editor can move it.
fn lift_piece(cells: &mut [u8; CELLS], mut points: Vec<Point>) -> Option<Pose> {
    points.sort_unstable();
    let indexes: Vec<usize> =
        points.iter().map(|&point| sheet::index_of(point, ROWS, WIDTH)).collect::<Option<_>>()?;
    let piece = Piece::ALL
        .into_iter()
        .find(|piece| indexes.iter().all(|&index| cells[index] == piece.tile()))?;
    let mut poses = (0..4)
        .flat_map(|turns| points.iter().map(move |&center| Pose::new(piece, center).turned(turns)));
    let pose = poses
        .find(|&pose| pose.footprint() == *points && Board::new(WIDTH, ROWS).has_room_for(pose))?;
    for index in indexes {
        cells[index] = EMPTY;
    }
    Some(pose)
}
