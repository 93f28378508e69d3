//! The guideline sheet: the tutorial's, with a ghost and panels for what is out of view.

use cellreplay::{Address, Area, Layout};

use super::PREVIEWS;
use crate::games::tetris::board::WIDTH;
use crate::games::tetris::round::Round;
use crate::games::tetris::sheet::{
    self, GRAY, HOLD_TITLE, NEXT_TITLE, PREVIEW_WIDTH, ROWS_ABOVE_TITLE, VISIBLE_ROWS,
};
use crate::games::tetris::tall::TallView;

/// A block rests at most 3 rows above the view, and a kick off it reaches 5 higher.
const ROWS_ABOVE: usize = 8;

pub(super) fn layout() -> Layout {
    let figures = ["Score", "Level", "Lines"];
    let tall = TallView {
        rows: VISIBLE_ROWS,
        columns: WIDTH,
        rows_above: ROWS_ABOVE,
        // Beside the rows in which pieces appear, so that a sheet can open without those above them.
        figures_row: 8,
        previews: PREVIEWS,
        has_meter: false,
    };
    let corner = Address::at('S', 2);
    sheet::layout(VISIBLE_ROWS, sheet::tiles_with_ghosts(), &figures)
        .with_tall_view(tall.layout(sheet::tiles_with_ghosts(), &figures))
        .with_former_tall_view(TallView { figures_row: 2, ..tall }.layout(Vec::new(), &figures))
        .side_panel_at(ROWS_ABOVE_TITLE, Area::sized(corner, ROWS_ABOVE, WIDTH))
        .side_panel_at(HOLD_TITLE, Area::sized(Address::at('S', 12), 2, PREVIEW_WIDTH))
        .side_panel_at(
            NEXT_TITLE,
            Area::sized(corner.offset(0, WIDTH + 1), 3 * PREVIEWS - 1, PREVIEW_WIDTH),
        )
}

pub(super) fn cells(round: &Round) -> Vec<u8> {
    let field = &round.field;
    let ghost_and_piece = round.falling().into_iter().flat_map(|pose| {
        let tile = pose.piece.tile();
        [(field.board.dropped(pose), GRAY + tile), (pose, tile)]
    });
    let mut cells = sheet::draw(&field.board, VISIBLE_ROWS + ROWS_ABOVE, ghost_and_piece);
    sheet::put_view_first(&mut cells);
    cells.extend(sheet::preview(field.hold));
    cells.extend(sheet::previews(field.queue.iter().copied().map(Some)));
    cells
}
