//! Calling another program's tiles what the game calls them.

use crate::engine::Games;
use crate::model::error::{ErrorKind, Result};
use crate::model::recording::Recording;

/// For a look whose own code is taken, as that of a ghost or of a second gray is.
const SPARE_CODES: &str = ":+%=@abcdefghijklmnopqrstuvwxyz0123456789";

/// `recording` with its game's codes and names for its tiles, such as a letter for each piece.
/// It stays as it is if the game has no referee, or if the pictures can't be that game.
pub(crate) fn with_named_tiles(games: &Games, mut recording: Recording) -> Result<Recording> {
    let rules = Some(recording.rules()).filter(|rules| !rules.is_empty());
    let judge = match games.judge(recording.game(), rules, &recording) {
        Err(error) if rules.is_some() && error.kind() == ErrorKind::UnknownGame => {
            return Err(error);
        }
        judge => judge,
    };
    let Ok(named) = judge.and_then(|judge| (judge.name_tiles)(&recording)) else {
        return Ok(recording);
    };
    let mut layout = recording.layout.clone();
    let is_free = |code: &String| named.iter().all(|tile| tile.code != *code);
    let mut spare = SPARE_CODES.chars().map(String::from).filter(is_free);
    for (index, (tile, name)) in layout.tiles.iter_mut().zip(&named).enumerate() {
        if named[..index].iter().all(|earlier| earlier.code != name.code) {
            (tile.code, tile.name) = (name.code.clone(), name.name.clone());
        } else if let Some(code) = spare.next() {
            tile.code = code;
        }
    }
    if layout.check().is_ok() {
        recording.layout = layout;
    }
    Ok(recording)
}
