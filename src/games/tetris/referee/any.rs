//! The referee for what holds in every Tetris, whatever its size, rotation, scoring or ghost.

use std::hash::{Hash, Hasher};

use cellreplay::{Error, ErrorKind, Foul, Frame, Next, Recording, Referee, Result, Steps, Tile};

use super::blocks::covering;
use super::diagnosis::{self, Scene, Turning};
use super::looks::Looks;
use super::reach::{PieceSource, can_reach, top_of};
use super::sight::Sight;
use super::slow_clear::{self, ClearEnd, Lookahead};
use super::view::BoardView;

use crate::games::tetris::board::Board;
use crate::games::tetris::piece::{Piece, Pose};

const MOST_ROWS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// No piece is in sight.
    Waiting,
    /// A piece was put on hold, and the next is not in sight.
    Swapping,
    Falling(Pose),
    /// The full rows are on their way out, over several pictures.
    Clearing,
    Over,
}

/// How a game of any Tetris stands: its stack, and what its piece is doing.
#[derive(Clone, Debug)]
pub(crate) struct AnyState {
    stack: Board,
    stage: Stage,
    has_held: bool,
    /// Whether a clear has been seen to take several pictures.
    clears_slowly: bool,
}

impl AnyState {
    fn new(stack: Board, stage: Stage) -> Self {
        Self { stack, stage, has_held: false, clears_slowly: false }
    }

    /// The state after a lock or a clear, in which the next piece may be held again.
    fn with_stack(&self, stack: Board, stage: Stage) -> Self {
        Self { clears_slowly: self.clears_slowly, ..Self::new(stack, stage) }
    }

    fn piece(&self) -> Option<Pose> {
        if let Stage::Falling(pose) = self.stage { Some(pose) } else { None }
    }

    fn at(&self, stage: Stage) -> Self {
        Self { stage, ..self.clone() }
    }

    fn cleared(&self) -> Self {
        self.with_stack(self.stack.cleared(), Stage::Waiting)
    }

    fn key(&self) -> impl Eq + Hash {
        let stage = std::mem::discriminant(&self.stage);
        (
            self.stack.bits(),
            stage,
            self.piece().map(Pose::footprint),
            self.has_held,
            self.clears_slowly,
        )
    }
}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for AnyState {}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

pub(crate) struct AnyTetris {
    view: BoardView,
    looks: Looks,

    lookahead: Lookahead,
}

impl Referee for AnyTetris {
    type State = AnyState;

    fn readings(recording: &Recording) -> Result<Vec<Self>> {
        let view = BoardView::of(recording, MOST_ROWS);
        if view.width.min(view.height()) < 4 {
            let message = "the board is too small for Tetris, with fewer than 4 rows or columns";
            return Err(Error::new(message).with_kind(ErrorKind::Invalid));
        }
        let readings = Looks::readings(recording, &view)?.into_iter();
        let referee = |(looks, view)| Self { view, looks, lookahead: Lookahead::default() };
        Ok(readings.map(referee).collect())
    }

    fn tiles(&self) -> Vec<Tile> {
        self.looks.tiles()
    }

    fn tile(&self, look: u8) -> u8 {
        self.looks.tile(look)
    }

    fn states(&self, picture: &Frame, nearest: &[AnyState]) -> Vec<AnyState> {
        let sight = Sight::new(&self.view, picture);
        // No piece fills more rows than four.
        if nearest.is_empty() && sight.blocks.full_rows().count() > 4 {
            return Vec::new();
        }
        let state = |(stack, piece): (Board, Option<Pose>)| {
            AnyState::new(stack, piece.map_or(Stage::Waiting, Stage::Falling))
        };
        sight.openings().into_iter().map(state).collect()
    }

    fn steps(&self, from: &AnyState, next: &mut Next<AnyState>) {
        match from.stage {
            Stage::Over => {
                let empty = Board::new(self.view.width, from.stack.height());
                next.last_input(AnyState::new(empty, Stage::Waiting));
            }
            Stage::Clearing => next.by_itself(from.cleared()),
            Stage::Waiting if from.stack.has_full_row() => {
                next.by_itself(from.cleared());
                if next.is_thorough() {
                    next.by_itself(from.at(Stage::Clearing));
                }
            }
            Stage::Waiting | Stage::Swapping => {
                if from.stack.stack_height() > self.view.entry_row as usize {
                    next.by_itself(from.at(Stage::Over));
                }
                self.moves(from, &Piece::ALL, PieceSource::Top(self.view.entry_row), next);
            }
            Stage::Falling(_) if !next.takes_input() => {}
            Stage::Falling(pose) => {
                let is_at_top = top_of(pose) as usize + 2 >= self.view.height();
                let source = match next.steps() {
                    _ if self.view.hides(pose) => PieceSource::Top(self.view.entry_row),
                    Steps::Input if !is_at_top => PieceSource::Near(pose),
                    _ => PieceSource::Far(pose),
                };
                self.moves(from, &[pose.piece], source, next);
                // A piece at the top may turn into the rows above the view, and may lock there.
                if is_at_top && self.view.shows(next.picture(), &from.stack, None) {
                    next.input(from.at(Stage::Falling(self.view.out_of_view(pose.piece))));
                    if from.stack.stack_height() >= self.view.height() {
                        next.last_input(from.with_stack(from.stack.clone(), Stage::Waiting));
                    }
                }
                // A hold is unlikely if the next picture still has blocks in all the piece's cells.
                if !from.has_held
                    && (next.is_thorough() || !self.view.is_drawn(next.picture(), pose))
                {
                    next.input(AnyState { has_held: true, ..from.at(Stage::Swapping) });
                }
            }
        }
    }

    fn draw(&self, state: &AnyState, picture: &Frame) -> Frame {
        self.view.draw(picture, &state.stack, state.piece())
    }

    fn fit(&self, state: &AnyState, picture: &Frame) -> Option<AnyState> {
        match state.stage {
            Stage::Over => return self.fit_game_over(state, picture),
            Stage::Clearing => return self.fit_slow_clear(state, picture),
            _ => {}
        }
        let fits = self.view.shows(picture, &state.stack, state.piece())
            && self.view.recolored(picture, &state.stack).is_none();
        fits.then(|| {
            let mut state = state.clone();
            self.view.adopt_colors(picture, &mut state.stack);
            state
        })
    }

    fn explain(&self, before: &[AnyState], nearest: &AnyState, picture: &Frame) -> Option<Foul> {
        if self.view.shows(picture, &nearest.stack, nearest.piece()) {
            return diagnosis::of_colors(&self.view, &nearest.stack, picture);
        }
        let scene = |state: &AnyState| Scene {
            stack: state.stack.clone(),
            piece: state.piece(),
            is_over: state.stage == Stage::Over,
        };
        diagnosis::of_blocks(
            &self.view,
            Turning::Any,
            before.iter().map(scene),
            &scene(nearest),
            picture,
        )
    }

    fn unchecked(&self) -> Vec<String> {
        let all = [
            "the score",
            "how pieces turn and how fast they move",
            "where they appear",
            "which are dealt or held",
            "their colors",
            "the ghost",
        ];
        all.map(String::from).into()
    }
}

impl AnyTetris {
    /// The piece that had no room may be drawn over the blocks in its way.
    fn fit_game_over(&self, state: &AnyState, picture: &Frame) -> Option<AnyState> {
        let cells = self.view.blocks(picture).over(&state.stack)?;
        let covers = |pose: Pose| cells.iter().all(|cell| pose.cells().contains(cell));
        let is_one_piece = cells.first().is_none_or(|&cell| {
            Piece::ALL.into_iter().flat_map(|piece| covering(piece, cell)).any(covers)
        });
        let is_at_top = cells.iter().all(|&(_, y)| y >= self.view.entry_row);
        (is_one_piece && is_at_top).then(|| state.clone())
    }

    fn fit_slow_clear(&self, state: &AnyState, picture: &Frame) -> Option<AnyState> {
        let (shown, landed) = (self.view.blocks(picture), &state.stack);
        if !slow_clear::is_under_way(&shown, landed) {
            return None;
        }
        let is_legal = match self.lookahead.ending(&self.view, &self.looks, landed, picture.number)
        {
            ClearEnd::Right => true,
            ClearEnd::Wrong => false,
            ClearEnd::Unseen => state.clears_slowly,
        };
        // A picture proves that clears are slow only if it lacks more than four blocks. With fewer
        // missing, it may be from before the piece landed.
        let is_midway =
            landed.beyond(&shown).nth(4).is_some() && !shown.equals_in_view(&landed.cleared());
        is_legal
            .then(|| AnyState { clears_slowly: state.clears_slowly || is_midway, ..state.clone() })
    }

    /// Gives `next` the places in its picture that one of `pieces` can reach, falling or locked.
    fn moves(
        &self,
        from: &AnyState,
        pieces: &[Piece],
        source: PieceSource,
        next: &mut Next<AnyState>,
    ) {
        let sight = Sight::new(&self.view, next.picture());
        for &piece in pieces {
            self.falls(from, sight.falling(&from.stack, piece), source, next);
            self.locks(from, piece, source, &sight, next);
        }
    }

    fn falls(
        &self,
        from: &AnyState,
        poses: Vec<Pose>,
        source: PieceSource,
        next: &mut Next<AnyState>,
    ) {
        let stack = &from.stack;
        for pose in poses {
            let to = || from.at(Stage::Falling(pose));
            match from.stage {
                // Otherwise a hold would excuse a piece that changes its kind where it is.
                Stage::Swapping if !next.takes_input() && top_of(pose) < self.view.entry_row => {}
                _ if !self.view.hides(pose) && !can_reach(stack, source, pose) => {}
                Stage::Falling(_) => next.input(to()),
                _ => next.by_itself(to()),
            }
        }
    }

    fn locks(
        &self,
        from: &AnyState,
        piece: Piece,
        source: PieceSource,
        sight: &Sight<'_>,
        next: &mut Next<AnyState>,
    ) {
        // Where gravity comes with every input, a piece from the hold may lock at once.
        let is_with_hold = from.stage == Stage::Swapping && !next.takes_input();
        if !next.takes_last_input() && !is_with_hold {
            return;
        }
        let (stack, shown) = (&from.stack, &sight.blocks);
        let landed = |pose: Pose| from.with_stack(stack.with(pose), Stage::Waiting);
        let mut poses = sight.locks(stack, piece);
        if next.is_thorough() {
            let starts_clear = |pose: &Pose| slow_clear::is_under_way(shown, &stack.with(*pose));
            poses.extend(stack.rests_in_gaps(piece).filter(starts_clear));
        }
        for pose in poses {
            if is_with_hold && top_of(pose) >= self.view.entry_row {
                next.by_itself(landed(pose));
            } else if shown.in_view(pose).next().is_some() && can_reach(stack, source, pose) {
                next.last_input(landed(pose));
            }
        }
        if let Some(pose) = from.piece().filter(|_| next.seeks_nearest()) {
            next.last_input(landed(stack.dropped(pose)));
        }
    }
}
