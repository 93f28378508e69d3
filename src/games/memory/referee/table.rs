//! Where the cards and the figures are in a recording, and what messages call them.

use cellreplay::{Error, ErrorKind, Frame, Recording, Result, Tile};

use crate::games::memory::deck::FIRST_CARD_TILE;

#[derive(Clone)]
pub(super) struct TableView {
    pub recording: Recording,
    /// The index of each card's cell.
    pub cells: Vec<usize>,
    /// Whether found cards may look any way, or must all be gaps of one look.
    pub pairs_may_stay: bool,
    /// Where the figure `pairs` is among a frame's, if it is there.
    pub pairs: Option<usize>,
    pub moves: Option<usize>,
}

impl TableView {
    pub(super) fn of(recording: &Recording, pairs_may_stay: bool) -> Result<Self> {
        let mut cells: Vec<usize> = (0..recording.layout().board().cells().count()).collect();
        if cells.len() % 2 == 1 {
            let Some(hole) = hole(recording, cells.len())? else {
                let message =
                    format!("the board has {} cards, which can't all be in pairs", cells.len());
                return Err(Error::new(message).with_kind(ErrorKind::Invalid));
            };
            cells.remove(hole);
        }
        let [pairs, moves] = ["pairs", "moves"]
            .map(|name| recording.layout().figure_names().position(|it| it == name));
        Ok(Self { recording: recording.clone(), cells, pairs_may_stay, pairs, moves })
    }

    /// The tile of each card.
    pub(super) fn cards(&self, picture: &Frame) -> Vec<u8> {
        self.cells.iter().map(|&cell| picture.cells[cell]).collect()
    }

    pub(super) fn name(&self, place: usize) -> String {
        self.recording.cell_name(self.cells[place])
    }

    /// How a tile looks that is no covered card.
    pub(super) fn look(&self, tile: u8) -> &Tile {
        &self.recording.layout().tiles()[usize::from(tile - FIRST_CARD_TILE)]
    }

    /// The face's symbol, unless that alone does not tell it from the others.
    pub(super) fn face(&self, tile: u8) -> String {
        let Tile { symbol, code, .. } = self.look(tile);
        let looks = self.recording.layout().tiles();
        match looks.iter().any(|other| other.symbol == *symbol && other.code != *code) {
            _ if symbol.is_empty() || symbol == code => code.clone(),
            true => format!("{symbol} ({code})"),
            false => symbol.clone(),
        }
    }

    /// Whether a tile seems to be what found cards leave. This chooses words, and never a verdict.
    pub(super) fn is_gap(&self, tile: u8) -> bool {
        let look = tile - FIRST_CARD_TILE;
        let at_end = self.cards(self.recording.end()).into_iter().filter(|&at| at == look);
        self.look(tile).is_blank() || self.look(tile).symbol.is_empty() && at_end.count() > 2
    }
}

/// The cell that has no card, on a board with an odd number of `cells`. It never changes, and is
/// one too many for the look that it has.
fn hole(recording: &Recording, cells: usize) -> Result<Option<usize>> {
    let end = &recording.end().cells[..cells];
    let mut still: Vec<usize> = (0..cells).collect();
    for frame in recording.frames() {
        let frame = frame?;
        still.retain(|&cell| frame.cells[cell] == end[cell]);
    }
    let like = |cell: usize| still.iter().filter(|&&other| end[other] == end[cell]).count();
    Ok(still.iter().copied().filter(|&cell| like(cell) % 2 == 1).min_by_key(|&cell| like(cell)))
}
