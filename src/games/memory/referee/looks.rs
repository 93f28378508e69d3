//! A first pass over the pictures, to learn which look is a covered card, a gap or a face.

use cellreplay::{Recording, Result, Tile};

use crate::games::memory::deck::{FIRST_CARD_TILE, PLACES};
use crate::games::memory::sheet::{COVERED_TILE, FOUND_TILE};

/// How much a look is used.
#[derive(Clone, Copy, Debug, Default)]
struct Use {
    in_first_picture: usize,
    most_at_once: usize,
    in_all_pictures: usize,
}

/// For each reading, with the likeliest first, one of `own` tiles for each look. A face that is
/// none of ours gets a tile that is left over, or one past the end.
pub(super) fn readings(recording: &Recording, own: &[Tile]) -> Result<Vec<Vec<u8>>> {
    let looks = recording.layout().tiles();
    // Tiles with one code differ only in decoration.
    let plain = |look: &Tile| looks.iter().position(|first| first.code == look.code).unwrap_or(0);
    let plain: Vec<usize> = looks.iter().map(plain).collect();
    let mut uses = vec![Use::default(); looks.len()];
    for (index, frame) in recording.frames().enumerate() {
        let mut counts = vec![0; looks.len()];
        frame?.cells[..PLACES].iter().for_each(|&look| counts[plain[usize::from(look)]] += 1);
        for (used, count) in uses.iter_mut().zip(counts) {
            used.in_first_picture += if index == 0 { count } else { 0 };
            used.most_at_once = used.most_at_once.max(count);
            used.in_all_pictures += count;
        }
    }
    let used = || (0..looks.len()).filter(|&look| uses[look].most_at_once > 0);
    let commonest = used().max_by_key(|&look| uses[look].in_first_picture);
    // A face is on two cards at most, and not for long.
    let mut others: Vec<usize> = used().filter(|&look| Some(look) != commonest).collect();
    others.sort_by_key(|&look| {
        let Use { most_at_once, in_all_pictures, .. } = uses[look];
        (most_at_once, looks[look].symbol.is_empty(), in_all_pictures)
    });
    let second = others.pop();
    let reading = |[covered, found]: [Option<usize>; 2]| {
        let faces = usize::from(FIRST_CARD_TILE)..own.len();
        let is_own = |tile: usize, look: usize| {
            (&own[tile].symbol, own[tile].fill) == (&looks[look].symbol, looks[look].fill)
        };
        let mut spare = (faces.start..)
            .filter(|&tile| !faces.contains(&tile) || !used().any(|look| is_own(tile, look)));
        let tile = |look: usize| match Some(look) {
            at if at == covered => COVERED_TILE,
            at if at == found || uses[look].most_at_once == 0 => FOUND_TILE,
            _ => {
                faces.clone().find(|&tile| is_own(tile, look)).or_else(|| spare.next()).unwrap_or(0)
                    as u8
            }
        };
        let tiles: Vec<u8> = (0..looks.len()).map(tile).collect();
        plain.iter().map(|&look| tiles[look]).collect()
    };
    let mut roles = vec![[commonest, second]];
    if let Some(second) = second {
        // It may be a face, if no pair was found.
        match uses[second].most_at_once {
            2 if looks[second].symbol.is_empty() => roles.push([commonest, None]),
            ..=2 => roles.insert(0, [commonest, None]),
            _ => {}
        }
        // The gaps of a single pair are as rare as a face.
        if uses[second].most_at_once == 2 {
            others.retain(|&look| uses[look].most_at_once == 2 && looks[look].symbol.is_empty());
            roles.extend(others.iter().rev().map(|&look| [commonest, Some(look)]));
        }
        // The game may have been joined when most pairs were found.
        if uses[second].in_first_picture > 0 {
            roles.push([Some(second), commonest]);
        }
    }
    Ok(roles.into_iter().map(reading).collect())
}
