//! The referee for what holds in every Tetris, whatever its size, rotation, scoring or ghost.

use std::hash::{Hash, Hasher};

use cellreplay::{Error, ErrorKind, Foul, Frame, Next, Recording, Referee, Result, Steps, Tile};

use super::diagnosis::{self, SCENES, Scene, Turning};
use super::figures::{self, LINES, NAMES, SCORE};
use super::looks::Looks;
use super::reach::{PieceSource, can_reach, top_of};
use super::sight::Sight;
use super::slow_clear::{self, ClearEnd, Lookahead};
use super::tally::Tally;
use super::view::BoardView;
use super::{colors, doubts, game_over};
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
    /// The piece that had no room has been drawn.
    OverWithPiece,
}

/// How a game of any Tetris stands: its stack, and what its piece is doing.
#[derive(Clone, Debug)]
pub(crate) struct AnyState {
    stack: Board,
    stage: Stage,
    has_held: bool,
    /// Whether a piece has been seen in several colors.
    has_mixed_colors: bool,
    /// Whether a clear has been seen to take several pictures.
    clears_slowly: bool,
    /// The figure `lines` as a picture first had it, and how many rows have gone since.
    lines: Option<(i64, i64)>,
    tally: Tally,
}

impl AnyState {
    fn new(stack: Board, stage: Stage) -> Self {
        Self {
            stack,
            stage,
            has_held: false,
            has_mixed_colors: false,
            clears_slowly: false,
            lines: None,
            tally: Tally::default(),
        }
    }

    /// The state after a lock or a clear, in which the next piece may be held again.
    fn with_stack(&self, stack: Board, stage: Stage) -> Self {
        Self { stack, stage, has_held: false, ..*self }
    }

    fn piece(&self) -> Option<Pose> {
        if let Stage::Falling(pose) = self.stage { Some(pose) } else { None }
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over | Stage::OverWithPiece)
    }

    fn at(&self, stage: Stage) -> Self {
        Self { stage, ..self.clone() }
    }

    fn landed(&self, pose: Pose) -> Self {
        let mut landed = self.with_stack(self.stack.with(pose), Stage::Landed);
        landed.tally.lock(pose, landed.stack.full_rows().count());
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
        let may_settle = matches!(self.stage, Stage::Cleared(1..));
        Scene {
            stack: self.stack.clone(),
            piece: self.piece(),
            is_over: self.is_over(),
            may_settle,
        }
    }

    fn key(&self) -> impl Eq + Hash {
        let (stage, piece) =
            (std::mem::discriminant(&self.stage), self.piece().map(Pose::footprint));
        (
            self.stack.bits(),
            stage,
            piece,
            self.has_held,
            self.has_mixed_colors,
            self.clears_slowly,
            self.lines,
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
        let readings = Looks::readings(recording, &view)?.into_iter();
        let lines = recording.layout().figure_names().position(|name| name == NAMES[LINES]);
        let referee = |(looks, view)| Self { view, looks, lines, lookahead: Lookahead::default() };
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
            AnyState::new(stack, piece.map_or(Stage::Cleared(0), Stage::Falling))
        };
        sight.openings().into_iter().map(state).collect()
    }

    fn steps(&self, from: &AnyState, next: &mut Next<AnyState>) {
        match from.stage {
            Stage::Over | Stage::OverWithPiece => {
                let empty = Board::new(self.view.width, from.stack.height());
                let mut new_game =
                    AnyState { lines: None, ..from.with_stack(empty, Stage::Landed) };
                new_game.tally.new_games += 1;
                next.last_input(new_game);
            }
            Stage::Clearing => next.by_itself(from.cleared()),
            Stage::Landed | Stage::Cleared(_) if from.stack.has_full_row() => {
                next.by_itself(from.cleared());
                if next.is_thorough() {
                    next.by_itself(from.at(Stage::Clearing));
                }
            }
            Stage::Landed | Stage::Cleared(_) | Stage::Swapping => {
                if from.stack.is_piled_up_to(self.view.entry_row as usize) {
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
        if state.is_over() {
            return self.fit_game_over(state, picture);
        }
        let lines = self.lines.map(|place| picture.figures[place]);
        if lines.is_some_and(|lines| !state.allows_lines(lines)) {
            return None;
        }
        if state.stage == Stage::Clearing {
            return self.fit_slow_clear(state, picture);
        }
        if !self.view.shows(picture, &state.stack, state.piece()) {
            return None;
        }
        let has_mixed_colors = colors::check(
            &self.view,
            picture,
            &state.stack,
            state.piece(),
            state.has_mixed_colors,
        )?;
        let mut state = AnyState { has_mixed_colors, ..state.clone() };
        colors::adopt(&self.view, picture, &mut state.stack);
        if let Some(pose) = state.piece().filter(|&pose| self.view.shows_whole(pose)) {
            state.tally.see(pose);
        }
        // Around a clear, a picture does not say whether its rows have been counted yet.
        if !matches!(state.stage, Stage::Cleared(_)) && !state.stack.has_full_row() {
            state.lines = state.lines.or(lines.map(|lines| (lines, 0)));
        }
        Some(state)
    }

    fn explain(&self, before: &[AnyState], nearest: &AnyState, picture: &Frame) -> Option<Foul> {
        let sight = Sight::new(&self.view, picture);
        let scenes: Vec<Scene> = before.iter().take(SCENES).map(AnyState::scene).collect();
        let has_right_blocks = self.view.shows(picture, &nearest.stack, nearest.piece());
        if !has_right_blocks {
            let doubt = doubts::of_variants(&sight, &scenes)
                .or_else(|| doubts::of_new_game(&sight, &scenes))
                .or_else(|| self.doubt_of_last_clear(&sight, &scenes));
            return doubt
                .or_else(|| diagnosis::of_blocks(sight, Turning::Any, scenes, &nearest.scene()));
        }
        let place = self.lines.filter(|&place| !nearest.allows_lines(picture.figures[place]));
        let Some(place) = place else {
            return diagnosis::of_colors(&self.view, &nearest.stack, picture)
                .or(Some(diagnosis::of_mixed_piece()));
        };
        let [shown, due] = [picture, &self.draw(nearest, picture)].map(|it| it.figures[place]);
        let what = format!("the lines are at {shown}, where {due} was due");
        Some(Foul::new(what, diagnosis::COUNTING))
    }

    fn seen(&self, last: &[AnyState]) -> Option<Vec<String>> {
        let are_over: Vec<bool> = last.iter().map(AnyState::is_over).collect();
        last.first().filter(|_| self.looks.has_play).map(|last| last.tally.in_words(&are_over))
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
    fn fit_game_over(&self, state: &AnyState, picture: &Frame) -> Option<AnyState> {
        let sight = Sight::new(&self.view, picture);
        let (stack, is_drawn) =
            game_over::with_last_piece(&sight, &state.stack, state.stage == Stage::OverWithPiece)?;
        Some(state.with_stack(stack, if is_drawn { Stage::OverWithPiece } else { Stage::Over }))
    }

    /// A clear that is half done in the last picture looks just like rows that never fall.
    fn doubt_of_last_clear(&self, sight: &Sight<'_>, scenes: &[Scene]) -> Option<Foul> {
        let is_cut_off = |landed: Board| {
            slow_clear::is_under_way(&sight.blocks, &landed)
                && !sight.blocks.equals_in_view(&landed)
                && self.lookahead.ending(&self.view, &self.looks, &landed, sight.picture.number)
                    == ClearEnd::Unseen
        };
        let what = "the pictures stop in a clear that is half done, and may be slow or stuck";
        scenes.iter().flat_map(Scene::outcomes).any(is_cut_off).then(|| Foul::variant(what))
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

        let mut poses = sight.locks(stack, piece);
        if next.is_thorough() {
            let starts_clear = |pose: &Pose| slow_clear::is_under_way(shown, &stack.with(*pose));
            poses.extend(stack.rests_in_gaps(piece).filter(starts_clear));
        }
        for pose in poses {
            if is_with_hold && top_of(pose) >= self.view.entry_row {
                next.by_itself(from.landed(pose));
            } else if shown.in_view(pose).next().is_some() && can_reach(stack, source, pose) {
                next.last_input(from.landed(pose));
            }
        }
        if let Some(pose) = from.piece().filter(|_| next.seeks_nearest()) {
            next.last_input(from.landed(stack.dropped(pose)));
        }
    }
}
