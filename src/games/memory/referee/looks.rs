//! Which of a recording's looks is a covered card, and which are one face.

use std::cmp::Reverse;
use std::collections::HashSet;

use cellreplay::{Frame, Recording, Result, Tile};

use crate::games::memory::deck::FIRST_CARD_TILE;
use crate::games::memory::sheet::COVERED_TILE;

/// For each reading, with the likeliest first, the referee's tile for each look. All but a covered
/// card's are [`FIRST_CARD_TILE`] more than the first look of their kind. Whether one of those is a
/// face or a gap, the game itself shows.
pub(super) fn readings(recording: &Recording) -> Result<Vec<Vec<u8>>> {
    let (looks, cells) = (recording.layout().tiles(), recording.layout().board().cells().count());
    // Tiles with one code differ only in decoration.
    let by_code = |a: &Tile, b: &Tile| a.code == b.code;
    // A game may also color a card to say that it matches or does not.
    let by_symbol =
        |a: &Tile, b: &Tile| by_code(a, b) || !a.symbol.is_empty() && a.symbol == b.symbol;
    let opening = recording.frames().take(2).collect::<Result<Vec<_>>>()?;
    let mut readings = Vec::new();
    for is_alike in [&by_code as &dyn Fn(&Tile, &Tile) -> bool, &by_symbol] {
        let first_like = |look: &Tile| looks.iter().position(|first| is_alike(first, look));
        let kinds: Vec<usize> = looks.iter().filter_map(first_like).collect();
        let kinds_in = |frame: &Frame| {
            frame.cells[..cells].iter().map(|&look| kinds[usize::from(look)]).collect()
        };
        for covers in covers(&opening.iter().map(kinds_in).collect::<Vec<_>>(), looks.len()) {
            let tile = |kind| {
                if covers.contains(kind) { COVERED_TILE } else { FIRST_CARD_TILE + *kind as u8 }
            };
            let tiles: Vec<u8> = kinds.iter().map(tile).collect();
            if !readings.contains(&tiles) {
                readings.push(tiles);
            }
        }
    }
    Ok(readings)
}

/// The looks that covered cards may have, of so many `looks`. It is likeliest the commonest in the
/// first `pictures`, but late in a game few cards are covered, or none.
fn covers(pictures: &[Vec<usize>], looks: usize) -> Vec<Vec<usize>> {
    let count = |look: usize| pictures.iter().flatten().filter(|&&at| at == look).count();
    let mut covers: Vec<Vec<usize>> = (0..looks).map(|look| vec![look]).collect();
    covers.sort_by_key(|cover| Reverse(count(cover[0])));
    let first = &pictures[0];
    // Each card may have its number on its back.
    if first.len() > 2 && first.iter().collect::<HashSet<_>>().len() == first.len() {
        covers.insert(0, first.clone());
    }
    covers.push(Vec::new());
    covers
}
