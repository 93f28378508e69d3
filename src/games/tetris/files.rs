//! The files that only Tetris has: fumens, painted boards and weights.

use std::collections::BTreeMap;

use cellreplay::{Color, Error, ErrorKind, GameFiles, Result};

use super::board::{EMPTY, WIDTH};
use super::position::position_script;
use super::sheet::{GRAY, GUIDELINE_COLORS, TUTORIAL_COLORS};
use super::{classic, fumen};

pub(super) fn files() -> GameFiles {
    GameFiles::default()
        .frames(&["fumen"], fumen::starts_with_fumen, fumen::import, fumen::export)
        .setting_from_painting("board", classic::layout().board(), painted_board)
        .setting_from_text("weights", weights)
        .position(position_script)
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(message).with_kind(ErrorKind::Invalid)
}

/// A piece's own color is that piece's block, and any other fill is a gray one.
fn painted_board(cells: &[Option<Color>]) -> Result<String> {
    let tile_of = |&color: &Option<Color>| {
        let is = |rgb: &u32| color.is_some_and(|color| color.looks_like(Color::from_rgb(*rgb)));
        let piece = TUTORIAL_COLORS.iter().position(is).or(GUIDELINE_COLORS.iter().position(is));
        if is(&Color::WHITE.rgb()) { EMPTY } else { piece.map_or(GRAY, |piece| piece as u8 + 1) }
    };
    let tiles: Vec<u8> = cells.iter().map(tile_of).collect();
    if let Some(full) = tiles.chunks(WIDTH).position(|row| !row.contains(&EMPTY)) {
        return Err(invalid(format!(
            "row {} is full, and a starting board can't have a full row",
            full + 1
        )));
    }
    let first_block = tiles.iter().position(|&tile| tile != EMPTY).unwrap_or(tiles.len());
    Ok(format!("|{}|", classic::layout().board_rows(&tiles)[first_block / WIDTH..].join("|")))
}

/// `{"holes": -4}` as `holes=-4`.
fn weights(json: &str) -> Result<String> {
    let weights: BTreeMap<String, f64> = serde_json::from_str(json)
        .map_err(|cause| invalid(format!("expected JSON such as {{\"holes\": -4}}: {cause}")))?;
    if weights.is_empty() {
        return Err(invalid("names no weight"));
    }
    let entry = |(name, weight): (&String, &f64)| format!("{}={weight}", name.replace(' ', "_"));
    Ok(weights.iter().map(entry).collect::<Vec<_>>().join(" "))
}
