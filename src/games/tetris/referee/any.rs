//! The referee for what holds in every Tetris, whatever its size, rotation, scoring or ghost.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use cellreplay::{Error, ErrorKind, Foul, Frame, Next, Recording, Referee, Result, Steps, Tile};

use super::diagnosis::{self, COUNTING, SCENES, Scene, Turning};
use super::figures::{self, LINES, NAMES, SCORE};
use super::looks;
use super::reach::{PieceSource, can_reach, top_of};
use super::sight::Sight;
use super::slow_clear::{Lookahead, is_under_way};

use super::view::BoardView;
use super::witness::Witness;
use super::{colors, doubts};
use crate::games::tetris::board::Board;
use crate::games::tetris::piece::{Piece, Pose};

const MOST_ROWS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// A piece has locked, and the next is not in sight.
    Landed,
    /// The full rows are on their way out, over several pictures.
    Clearing,
    /// So many rows have gone, and the next piece is not in sight.
    Cleared(i64),
    /// A piece was put on hold, and the next is not in sight.
    Swapping,
    Falling(Pose),
    /// The stack is so high that the game may have ended.
    Over,
}

/// How a game of any Tetris stands: its stack, and what its piece is doing.
#[derive(Clone, Debug)]
pub(crate) struct AnyState {
    stack: Board,
    stage: Stage,
    has_held: bool,
    /// The figure `lines` as a picture first had it, and how many rows have gone since.
    lines: Option<(i64, i64)>,
    witness: Witness,
}

impl AnyState {
    fn new(stack: Board, stage: Stage) -> Self {
        Self { stack, stage, has_held: false, lines: None, witness: Witness::default() }
    }

    /// The state after a lock or a clear, in which the next piece may be held again.
    fn with_stack(&self, stack: Board, stage: Stage) -> Self {
        Self { stack, stage, has_held: false, ..*self }
    }

    fn piece(&self) -> Option<Pose> {
        if let Stage::Falling(pose) = self.stage { Some(pose) } else { None }
    }

    fn at(&self, stage: Stage) -> Self {
        Self { stage, ..self.clone() }
    }

    fn landed(&self, pose: Pose) -> Self {
        let mut landed = self.with_stack(self.stack.with(pose), Stage::Landed);
        landed.witness.see_lock(pose, landed.stack.full_rows().count());
        landed
    }

    fn cleared(&self) -> Self {
        let rows = self.stack.full_rows().count() as i64;
        let lines = self.lines.map(|(first, gone)| (first, gone + rows));
        Self { lines, ..self.with_stack(self.stack.cleared(), Stage::Cleared(rows)) }
    }

    /// Whether the figure `lines` may be `shown`. It may count up or down, at any time from the
    /// lock that fills the rows until the next piece comes.
    fn allows_lines(&self, shown: i64) -> bool {
        let Some((first, gone)) = self.lines else { return true };
        let ahead = (shown - first).abs() - gone;
        match self.stage {
            Stage::Landed | Stage::Clearing => {
                (0..=self.stack.full_rows().count() as i64).contains(&ahead)
            }
            Stage::Cleared(rows) => ahead == 0 || ahead == -rows,
            _ => ahead == 0,
        }
    }

    fn scene(&self) -> Scene {
        let (is_over, may_settle) =
            (self.stage == Stage::Over, matches!(self.stage, Stage::Cleared(1..)));
        Scene { stack: self.stack.clone(), piece: self.piece(), is_over, may_settle }
    }

    fn key(&self) -> impl Eq + Hash {
        let stage = (discriminant(&self.stage), self.piece().map(Pose::footprint));
        (self.stack.bits(), stage, self.has_held, self.lines, self.witness.key())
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

    /// Where the figure `lines` is among a frame's, if it is there.
    lines: Option<usize>,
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
        let readings = looks::readings(view)?.into_iter();
        let lines = recording.layout().figure_names().position(|name| name == NAMES[LINES]);
        let referee = |view| Self { view, lines, lookahead: Lookahead::default() };
        Ok(readings.map(referee).collect())
    }

    fn tiles(&self) -> Vec<Tile> {
        self.view.looks.tiles()
    }

    fn tile(&self, look: u8) -> u8 {
        self.view.looks.tile(look)
    }

    fn states(&self, picture: &Frame, nearest: &[AnyState]) -> Vec<AnyState> {
        let sight = Sight::new(&self.view, picture);
        // No piece fills more rows than four.
        if nearest.is_empty() && sight.blocks.full_rows().count() > 4 {
            return Vec::new();
        }
        let state = |(stack, piece): (Board, Option<Pose>)| {
            AnyState::new(stack, piece.map_or(Stage::Cleared(0), Stage::Falling))
        };
        sight.openings().into_iter().map(state).collect()
    }

    fn steps(&self, from: &AnyState, next: &mut Next<AnyState>) {
        match from.stage {
            Stage::Over => {
                let empty =
                    AnyState::new(Board::new(self.view.width, from.stack.height()), Stage::Landed);
                next.last_input(AnyState { witness: from.witness.in_new_game(), ..empty });
            }
            Stage::Clearing => next.by_itself(from.cleared()),
            Stage::Landed | Stage::Cleared(_) if from.stack.has_full_row() => {
                next.by_itself(from.cleared());
                if next.is_thorough() {
                    next.by_itself(from.at(Stage::Clearing));
                }
            }
            Stage::Landed | Stage::Cleared(_) | Stage::Swapping => {
                if self.view.may_end_on(&from.stack) {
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
                    if self.view.cuts_off(&from.stack) {
                        next.last_input(from.with_stack(from.stack.clone(), Stage::Landed));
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
        let mut drawn = colors::draw(&self.view, picture, &state.stack, state.piece());
        if let (Some(place), Some((first, gone))) = (self.lines, state.lines)
            && !state.allows_lines(picture.figures[place])
        {
            drawn.figures[place] =
                if picture.figures[place] < first { first - gone } else { first + gone };
        }
        drawn
    }

    fn fit(&self, state: &AnyState, picture: &Frame) -> Option<AnyState> {
        let (view, lines) = (&self.view, self.lines.map(|place| picture.figures[place]));
        let fits = match state.stage {
            Stage::Over => true,
            _ if lines.is_some_and(|lines| !state.allows_lines(lines)) => false,
            Stage::Clearing => self.lookahead.ends_well(view, &state.stack, picture) == Some(true),
            _ => view.shows(picture, &state.stack, state.piece()),
        };
        let (mut state, piece) = (fits.then(|| state.clone())?, state.piece());
        // Around a clear, a picture does not say whether its rows have been counted yet.
        if !matches!(state.stage, Stage::Cleared(_)) && !state.stack.has_full_row() {
            state.lines = state.lines.or(lines.map(|lines| (lines, 0)));
        }
        let has_right_colors = match state.stage {
            Stage::Over => state.witness.see_end(view, picture, &mut state.stack),
            Stage::Clearing => true,
            _ => state.witness.see_play(view, picture, &mut state.stack, piece),
        };
        has_right_colors.then_some(state)
    }

    fn explain(&self, before: &[AnyState], nearest: &AnyState, picture: &Frame) -> Option<Foul> {
        let (view, sight) = (&self.view, Sight::new(&self.view, picture));
        if !view.shows(picture, &nearest.stack, nearest.piece()) {
            let scenes: Vec<Scene> = before.iter().take(SCENES).map(AnyState::scene).collect();
            let is_cut_off = |landed| self.lookahead.ends_well(view, &landed, picture).is_none();
            let is_in_clear = || scenes.iter().flat_map(Scene::outcomes).any(is_cut_off);
            return doubts::of_variants(&sight, &scenes)
                .or_else(|| doubts::of_new_game(&sight, &scenes))
                .or_else(|| is_in_clear().then(|| Foul::variant(doubts::HALF_DONE)))
                .or_else(|| diagnosis::of_blocks(sight, Turning::Any, scenes, &nearest.scene()));
        }
        let mut figures = picture.figures.iter().zip(self.draw(nearest, picture).figures);
        Some(match figures.find(|(shown, due)| *shown != due) {
            Some((shown, due)) => {
                Foul::new(format!("the lines are at {shown}, where {due} was due"), COUNTING)
            }
            None => diagnosis::of_colors(view, &nearest.stack, picture),
        })
    }

    fn seen(&self, last: &[AnyState]) -> Option<Vec<String>> {
        let are_over: Vec<bool> = last.iter().map(|last| last.stage == Stage::Over).collect();
        last.first()
            .filter(|_| self.view.looks.has_play)
            .map(|last| last.witness.in_words(&are_over))
    }

    fn unchecked(&self) -> Vec<String> {
        let mut unchecked =
            figures::unchecked(&self.view.recording, &[NAMES[SCORE]], &[NAMES[LINES]]);
        let others = [
            "how pieces turn and how fast they move",
            "where they appear",
            "which are dealt or held",
            "their colors",
            "the ghost",
        ];
        unchecked.extend(others.map(String::from));
        unchecked
    }
}

impl AnyTetris {
    /// Gives `next` the places in its picture that one of `pieces` can reach, falling or locked.
    fn moves(
        &self,
        from: &AnyState,
        pieces: &[Piece],
        source: PieceSource,
        next: &mut Next<AnyState>,
    ) {
        let (stack, sight) = (&from.stack, Sight::new(&self.view, next.picture()));
        // The piece from the hold may not move as well, or a hold would excuse a piece that changes
        // its kind where it is. But where gravity comes with every input, it may lock at once.
        let is_with_hold = from.stage == Stage::Swapping && !next.takes_input();
        let is_at_top = |pose: Pose| top_of(pose) >= self.view.entry_row;
        for pose in pieces.iter().flat_map(|&piece| sight.falling(stack, piece)) {
            match from.stage {
                _ if is_with_hold && !is_at_top(pose) => {}
                _ if !self.view.hides(pose) && !can_reach(stack, source, pose) => {}
                Stage::Falling(_) => next.input(from.at(Stage::Falling(pose))),
                _ => next.by_itself(from.at(Stage::Falling(pose))),
            }
        }
        if !next.takes_last_input() && !is_with_hold {
            return;
        }
        let mut locks: Vec<_> = pieces.iter().flat_map(|&it| sight.locks(stack, it)).collect();
        if next.is_thorough() {
            let starts_clear = |&pose: &Pose| is_under_way(&sight.blocks, &stack.with(pose));
            locks
                .extend(pieces.iter().flat_map(|&it| stack.rests_in_gaps(it)).filter(starts_clear));
        }
        for pose in locks {
            if is_with_hold && is_at_top(pose) {
                next.by_itself(from.landed(pose));
            } else if !self.view.hides(pose) && can_reach(stack, source, pose) {
                next.last_input(from.landed(pose));
            }
        }
        if let Some(pose) = from.piece().filter(|_| next.seeks_nearest()) {
            next.last_input(from.landed(stack.dropped(pose)));
        }
    }
}
