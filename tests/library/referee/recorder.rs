//! Another program's record of a game: moved, recolored, and with frames and figures left out.

use cellreplay::{Address, Area, Frame, Layout, Recording, Rng, Steps, Tile};
use proptest::prelude::*;

use super::play::Played;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// With our tiles and side panels.
    Ours,
    Recolored,
    /// With a ghost that is filled.
    Ghost,
    /// With a ghost in the color of its piece.
    Twin,
    OneColor,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Recorder {
    pub look: Look,
    pub steps: Steps,
    pub shows_figures: bool,
    pub misses_frames: bool,
    pub drops_repeats: bool,
    pub seed: u64,
}

pub(super) fn recorders(looks: &'static [Look]) -> impl Strategy<Value = Recorder> {
    let steps = prop::sample::select(&[Steps::Input, Steps::Turn][..]);
    (prop::sample::select(looks), steps, any::<[bool; 3]>(), any::<u64>()).prop_map(
        |(look, steps, [shows_figures, misses_frames, drops_repeats], seed)| Recorder {
            look,
            steps,
            shows_figures: shows_figures || look == Look::Ours,
            misses_frames,
            drops_repeats,
            seed,
        },
    )
}

impl Recorder {
    /// A recorder that sees each frame that `steps` need, and no figures.
    pub(super) fn plain(look: Look, steps: Steps) -> Self {
        Self {
            look,
            steps,
            shows_figures: false,
            misses_frames: false,
            drops_repeats: false,
            seed: 1,
        }
    }

    /// The frames of `played` that this recorder sees.
    pub(super) fn kept(self, played: &Played) -> Vec<Frame> {
        let mut rng = Rng::new(self.seed);
        let frames = &played.frames;
        // Each group needs a picture: an input with what follows it, or a whole turn.
        let groups: Vec<&[Frame]> = match self.steps {
            Steps::Turn => frames.chunk_by(|_, next| next.mid_turn).collect(),
            _ => frames.chunk_by(|_, next| next.input.is_empty()).collect(),
        };
        let mut kept = vec![frames[0].clone()];
        for group in groups {
            let sure = if self.misses_frames { rng.below(group.len()) } else { 0 };
            let mut is_kept = |index: usize| match (self.steps, self.misses_frames) {
                _ if index == sure => true,
                (Steps::Turn, misses) => misses && rng.below(8) == 0,
                (_, misses) => !misses || rng.below(2) == 0,
            };
            let seen = group.iter().enumerate().filter(|&(index, _)| is_kept(index));
            kept.extend(
                seen.map(|(_, frame)| frame.clone())
                    .filter(|frame| frame.number > frames[0].number),
            );
        }
        if kept.len() == 1 {
            kept.extend(frames.last().cloned());
        }
        kept
    }

    pub(super) fn record(self, played: &Played) -> Recording {
        let (layout, tiles) = self.layout(played);
        let cells =
            if self.look == Look::Ours { usize::MAX } else { layout.board().cells().count() };
        let redrawn = |frame: Frame| {
            let cells = frame.cells.iter().take(cells).map(|&tile| tiles[usize::from(tile)]);
            Frame::new(cells.collect())
                .figures(frame.figures.into_iter().filter(|_| self.shows_figures))
        };
        let mut frames: Vec<Frame> = self.kept(played).into_iter().map(redrawn).collect();
        if self.drops_repeats && frames.iter().any(|frame| *frame != frames[0]) {
            frames.dedup();
        }
        Recording::from_frames(&played.game, &layout, frames).unwrap()
    }

    /// The recorder's layout, and its tile for each of ours.
    fn layout(self, played: &Played) -> (Layout, Vec<u8>) {
        let ours = played.layout.tiles();
        if self.look == Look::Ours {
            return (played.layout.clone(), (0..ours.len() as u8).collect());
        }
        let mut rng = Rng::new(self.seed);
        let mut order: Vec<u8> = (0..ours.len() as u8).collect();
        rng.shuffle(&mut order);
        let tile = |(index, tile): (usize, &Tile)| match self.look {
            Look::Ghost if tile.outline.is_some() && self.seed.is_multiple_of(2) => order[index],
            Look::Ghost if tile.outline.is_some() => order[ours.len() - 1],
            Look::Twin if tile.outline.is_some() => {
                order[ours.iter().position(|piece| piece.fill == tile.outline).unwrap()]
            }
            _ if tile.code == "." => order[0],
            Look::OneColor => order[1],
            _ => order[index],
        };
        let tiles = (b'a'..)
            .zip(0..ours.len() as u32)
            .map(|(code, index)| Tile::new(char::from(code), "").fill(0x102030 + index * 0x0A0805));
        let board = played.layout.board();
        let corner = Address::at('C', 3).offset(rng.below(5), rng.below(5));
        let moved = Area::sized(corner, board.rows(), board.columns());
        let labels = played.layout.figures(&played.frames[0]).filter(|_| self.shows_figures);
        let layout = labels.zip(1..).fold(
            Layout::at(moved, Address::at('X', 1), tiles),
            |layout, ((label, _), row)| {
                layout.figure_at(label, Address::at('U', row), Address::at('V', row))
            },
        );
        (layout, ours.iter().enumerate().map(tile).collect())
    }
}
