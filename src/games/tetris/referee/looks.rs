//! Which of a recording's looks is the ground, a ghost or a piece.

use cellreplay::{Frame, Recording, Result, Tile};

use super::evidence::{Evidence, Ghosts, Seen};
use super::ghost::Ghost;
use super::view::{BoardView, FIRST_LOOK};
use crate::games::tetris::board::EMPTY;
use crate::games::tetris::piece::Piece;

/// One reading of a recording's tiles.
#[derive(Clone, Debug)]
pub(super) struct Looks {
    /// The referee's tile for each look.
    tiles: Vec<u8>,
    /// For each look, the piece that has it, if each has its own.
    pieces: Vec<Option<Piece>>,
    /// A ghost that may also be blocks. One that surely is a ghost is read as empty cells.
    pub doubtful_ghost: Option<Ghost>,
    pub has_ghost: bool,
}

impl Looks {
    /// The readings of `recording`, with the likeliest first. They differ in whether there is a
    /// ghost, which can be all that shows of the falling piece if that `may_hide` above the view.
    pub(super) fn readings(
        recording: &Recording,
        view: &BoardView,
        may_hide: bool,
    ) -> Result<Vec<Self>> {
        let looks = recording.layout().tiles();
        let ground = ground(recording, view)?;
        // Tiles with one code differ only in decoration.
        let tile = |look: &Tile| match looks.iter().position(|first| first.code == look.code) {
            Some(first) if look.code != looks[ground].code => FIRST_LOOK + first as u8,
            _ => EMPTY,
        };
        let tiles: Vec<u8> = looks.iter().map(tile).collect();
        let evidence = Evidence::gather(recording, view, &tiles)?;
        let piece = |(look, seen): (&Tile, &Seen)| {
            // Parts of two pieces of one look can make the shape of another now and then.
            Piece::ALL.into_iter().find(|&piece| match seen.pieces.iter().sum() {
                0 => look.name == format!("{piece} piece"),
                all => seen.pieces[piece as usize] * 4 >= all * 3,
            })
        };
        let pieces: Vec<_> = looks.iter().zip(&evidence.looks).map(piece).collect();
        let reading = |Ghosts { sure, doubtful }| Self {
            tiles: tiles
                .iter()
                .map(|tile| if sure.contains(tile) { EMPTY } else { *tile })
                .collect(),
            pieces: pieces.clone(),
            has_ghost: !sure.is_empty() || !doubtful.is_empty(),
            doubtful_ghost: (!doubtful.is_empty()).then_some(Ghost {
                tiles: doubtful,
                piece_may_hide: may_hide,
                is_required_in_mid_air: sure.is_empty(),
            }),
        };
        Ok(evidence.ghosts().into_iter().map(reading).collect())
    }

    /// What `picture` may show, without any ghost.
    pub(super) fn variants(&self, view: &BoardView, picture: Frame) -> Vec<Frame> {
        match &self.doubtful_ghost {
            Some(ghost) => ghost.variants(view, picture),
            None => vec![picture],
        }
    }

    pub(super) fn tile(&self, look: u8) -> u8 {
        self.tiles[usize::from(look)]
    }

    /// The piece that blocks of this tile belong to, if that is known.
    pub(super) fn piece(&self, tile: u8) -> Option<Piece> {
        match tile.checked_sub(FIRST_LOOK) {
            Some(look) => self.pieces[usize::from(look)],
            None => Piece::from_tile(tile),
        }
    }

    pub(super) fn tiles(&self) -> Vec<Tile> {
        let block = |tile: u8| match self.piece(tile) {
            Some(piece) => Tile::new(piece.to_string(), format!("{piece} piece")),
            None => Tile::new("#", "block"),
        };
        let blocks = (1..FIRST_LOOK + self.tiles.len() as u8).map(block);
        [Tile::new(".", "empty")].into_iter().chain(blocks).collect()
    }
}

/// The look of an empty cell: the one written as a dot, or else the commonest in the top row.
fn ground(recording: &Recording, view: &BoardView) -> Result<usize> {
    let looks = recording.layout().tiles();
    if let Some(dot) = looks.iter().position(|look| look.code == ".") {
        return Ok(dot);
    }
    let mut counts = vec![0_u64; looks.len()];
    for frame in recording.frames() {
        frame?.cells[..view.width].iter().for_each(|&look| counts[usize::from(look)] += 1);
    }
    Ok((0..looks.len()).rev().max_by_key(|&look| counts[look]).unwrap_or(0))
}
