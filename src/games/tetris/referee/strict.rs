//! The referee for rules that we can play, which plays them on their own engine.

use cellreplay::{
    Error, ErrorKind, Foul, Frame, Next, Recording, Referee, Result, Setup, Steps, Tile, Trail,
    counted,
};

use super::blocks::covering;
use super::diagnosis::{self, SCENES, Turning};
use super::figures::{self, FigurePlaces, LEVEL, LINES, NAMES, Panels, SCORE};

use super::position::{Past, Position, Refereed};
use super::sight::Sight;
use super::view::BoardView;
use super::witness::Witness;
use super::{colors, doubts, looks};
use crate::games::tetris::board::{Board, WIDTH};
use crate::games::tetris::piece::Pose;
use crate::games::tetris::round::Phase;
use crate::games::tetris::sheet::VISIBLE_ROWS;

pub(crate) struct Strict<G> {
    /// A game on an empty board.
    fresh: G,
    pub(super) view: BoardView,

    pub(super) figures: FigurePlaces,
    panels: Option<Panels>,
    /// Whether the first picture may be in the middle of a combo.
    begins_midway: bool,
}

impl<G: Refereed> Referee for Strict<G> {
    type State = Position<G>;

    fn readings(recording: &Recording) -> Result<Vec<Self>> {
        let fresh = G::start(&Setup::default())?;
        let field = &fresh.round().field;
        let view = BoardView::of(recording, field.board.height());
        let (rows, columns) = (recording.layout().board().rows(), view.width);
        if columns != WIDTH || !(VISIBLE_ROWS..=field.board.height()).contains(&rows) {
            let message = format!(
                "the board has {} and {}, but {} Tetris shows {VISIBLE_ROWS} and {WIDTH}",
                counted(rows, "row"),
                counted(columns, "column"),
                G::about().rules
            );
            return Err(Error::new(message).with_kind(ErrorKind::Invalid));
        }
        let figures = FigurePlaces::of::<G>(recording)?;
        let panels = if G::IS_GUIDELINE { Panels::of(recording, field.queue.len()) } else { None };
        let first = recording.frames().next().transpose()?;
        let begins_midway = first.is_some_and(|first| figures.may_follow_a_clear(&first));
        let referee = |view| Self {
            fresh: fresh.clone(),
            view,
            figures,
            panels: panels.clone(),
            begins_midway,
        };
        Ok(looks::readings(view)?.into_iter().map(referee).collect())
    }

    fn tiles(&self) -> Vec<Tile> {
        self.view.looks.tiles()
    }

    fn tile(&self, look: u8) -> u8 {
        self.view.looks.tile(look)
    }

    fn states(&self, picture: &Frame, nearest: &[Position<G>]) -> Vec<Position<G>> {
        let shows =
            |near: &&Position<G>| self.view.shows(picture, near.board(), near.round().falling());
        let mut states: Vec<_> = nearest.iter().filter(shows).cloned().collect();
        if states.is_empty() {
            let mut openings = Vec::new();
            for (stack, piece) in Sight::new(&self.view, picture).openings() {
                let opening = |piece| self.opening(picture, &stack, piece, nearest.first());
                openings.extend(self.poses_like(piece).into_iter().filter_map(opening));
            }
            // The likelier come first, as they make the simpler script.
            let rank = |pose: Pose| if pose == Pose::new(pose.piece, G::SPAWN) { 0 } else { 2 };
            openings.sort_by_cached_key(|state| state.round().falling().map_or(1, rank));
            states.extend(openings.into_iter().flat_map(Position::with_each_spin));
        }
        for state in &mut states {
            self.adopt(state, picture);
            for (figure, shown) in self.figures.read(picture).into_iter().enumerate() {
                state.offsets[figure] += shown.map_or(0, |shown| shown - state.figures()[figure]);
            }
        }
        states
    }

    fn steps(&self, from: &Position<G>, next: &mut Next<Position<G>>) {
        // With many inputs between pictures, the first fall is one of them.
        let may_fall = G::IS_GUIDELINE && next.steps() == Steps::Input;
        let with_first_fall = |state: Position<G>| {
            let fallen = if may_fall { state.after_first_fall() } else { None };
            [state].into_iter().chain(fallen)
        };
        match from.round().falling() {
            // What follows by itself can wait for the next picture.
            None if !next.is_thorough() && self.fit(from, next.picture()).is_some() => {}
            None => {
                for state in from.follow_ups().into_iter().flat_map(with_first_fall) {
                    next.by_itself(state);
                }
            }
            Some(_) if from.has_steered || !next.takes_input() => {}
            Some(pose) => {
                let sight = Sight::new(&self.view, next.picture());
                if !sight.may_follow(from.board()) && !next.seeks_nearest() {
                    return;
                }
                self.moves(from, pose, &sight, next);
                // A piece at rest whose blocks are all still there was hardly put on hold.
                let has_stayed =
                    from.board().dropped(pose) == pose && self.view.is_drawn(next.picture(), pose);
                if next.is_thorough() || !has_stayed {
                    for state in from.holds().into_iter().flat_map(with_first_fall) {
                        next.input(state);
                    }
                }
            }
        }
    }

    fn draw(&self, state: &Position<G>, picture: &Frame) -> Frame {
        let mut drawn = colors::draw(&self.view, picture, state.board(), state.round().falling());
        let mut figures = state.figures();
        figures[SCORE] += self.soft_drops(state, picture);
        self.figures.write(figures, &mut drawn);
        drawn
    }

    fn fit(&self, state: &Position<G>, picture: &Frame) -> Option<Position<G>> {
        let soft_drops = self.soft_drops(state, picture);
        let mut figures = state.figures();
        figures[SCORE] += soft_drops;
        let mut pairs = self.figures.read(picture).into_iter().zip(figures);
        let shows_last = |pose| self.view.shows_just(picture, state.board(), &[pose]);

        let fits = pairs.all(|(shown, own)| shown.is_none_or(|shown| shown == own))
            && (self.view.shows(picture, state.board(), state.round().falling())
                || state.last_pieces().into_iter().any(shows_last))
            && self.panels_agree(state, picture);
        let mut state = fits.then(|| state.clone())?;
        self.see_colors(&mut state, picture).then_some(())?;
        if soft_drops > 0 {
            state.offsets[SCORE] += soft_drops;
            state.past.push(Past::SoftDrops(soft_drops as usize));
        }
        self.adopt(&mut state, picture);
        Some(state)
    }

    fn explain(
        &self,
        before: &[Position<G>],
        nearest: &Position<G>,
        picture: &Frame,
    ) -> Option<Foul> {
        let (view, sight) = (&self.view, Sight::new(&self.view, picture));
        let is_blind = |state: &Position<G>| state.began_blind && view.cuts_off(state.board());
        if before.iter().any(is_blind) {
            return Some(Foul::doubt(doubts::BLIND));
        }
        if !view.shows(picture, nearest.board(), nearest.round().falling()) {
            let scenes: Vec<_> = before.iter().take(SCENES).map(Position::scene).collect();
            let turning = if G::IS_GUIDELINE { Turning::Kicks } else { Turning::Classic };
            return doubts::of_new_game(&sight, &scenes)
                .or_else(|| diagnosis::of_blocks(sight, turning, scenes, &nearest.scene()));
        }
        if !self.see_colors(&mut nearest.clone(), picture) {
            return Some(diagnosis::of_colors(view, nearest.board(), picture));
        }
        let what = "the queue or the held piece does not follow from the one before";
        let rule = "pieces come in the order of the queue, and a held piece stays until it is used";
        self.wrong_figure(&before[0], nearest, picture).or(Some(Foul::new(what, rule)))
    }

    fn seen(&self, last: &[Position<G>]) -> Option<Vec<String>> {
        let ahead: Vec<_> = last.iter().flat_map(Position::follow_ups).collect();
        let are_over: Vec<bool> =
            last.iter().chain(&ahead).map(|last| last.round().ending().is_some()).collect();
        last.first()
            .filter(|_| self.view.looks.has_play)
            .map(|last| last.witness.in_words(&are_over))
    }

    fn unchecked(&self) -> Vec<String> {
        let expected = if G::IS_GUIDELINE { &NAMES[..] } else { &NAMES[..=SCORE] };
        let checked: Vec<_> =
            (0..NAMES.len()).filter(|&at| self.figures.has(at)).map(|at| NAMES[at]).collect();
        let mut unchecked = figures::unchecked(&self.view.recording, expected, &checked);
        let others = [
            (G::IS_GUIDELINE && self.panels.is_none(), "the queue and the held piece"),
            (G::IS_GUIDELINE && self.begins_midway, "bonuses for the first clears"),
            (self.view.looks.ignores_ghost, "the ghost"),
            (true, "which pieces are dealt"),
            (true, "their colors"),
            (true, "timing"),
        ];
        unchecked.extend(others.into_iter().filter(|other| other.0).map(|other| other.1.into()));
        unchecked
    }

    fn script(&self, last: &Position<G>) -> Result<String> {
        super::script::write(last, &self.view.looks)
    }
}

impl<G: Refereed> Strict<G> {
    /// How many spare points bring the score of `state` nearest to that of `picture`.
    fn soft_drops(&self, state: &Position<G>, picture: &Frame) -> i64 {
        let missing = self.figures.read(picture)[SCORE].map(|shown| shown - state.figures()[SCORE]);
        missing.unwrap_or(0).clamp(0, state.spare_points)
    }

    fn see_colors(&self, state: &mut Position<G>, picture: &Frame) -> bool {
        let round = state.game.round_mut();
        let (piece, is_over, stack) =
            (round.falling(), round.ending().is_some(), &mut round.field.board);
        if is_over {
            return state.witness.see_end(&self.view, picture, stack);
        }
        state.witness.see_play(&self.view, picture, stack, piece)
    }

    fn panels_agree(&self, state: &Position<G>, picture: &Frame) -> bool {
        let field = &state.round().field;
        self.panels.as_ref().is_none_or(|panels| {
            panels.read(picture).is_some_and(|(hold, queue)| {
                hold == field.hold && queue.starts_with(&field.queue[..state.known_queue])
            })
        })
    }

    /// Takes over the panels of a picture that shows `state`.
    fn adopt(&self, state: &mut Position<G>, picture: &Frame) {
        let round = state.game.round_mut();

        if let Some((hold, queue)) = self.panels.as_ref().and_then(|panels| panels.read(picture)) {
            state.known_queue = queue.len();
            (round.field.hold, round.field.queue) = (hold, queue);
        }
        state.is_unseen = state.is_unseen && self.view.shows_just(picture, state.board(), &[]);
        (state.spare_points, state.has_steered) = (0, false);
    }

    /// The engine's poses that look like `piece`. They differ in how they will turn.
    fn poses_like(&self, piece: Option<Pose>) -> Vec<Option<Pose>> {
        let Some(pose) = piece else { return vec![None] };
        let new = Pose::new(pose.piece, G::SPAWN);
        if self.view.hides(pose) && self.view.hides(new) {
            return vec![Some(new)];
        }
        let poses = covering(pose.piece, pose.footprint()[0]);
        poses.filter(|like| like.footprint() == pose.footprint()).map(Some).collect()
    }

    /// The position in `picture`, if `piece` falls on `stack` there.
    fn opening(
        &self,
        picture: &Frame,
        stack: &Board,
        piece: Option<Pose>,
        nearest: Option<&Position<G>>,
    ) -> Option<Position<G>> {
        let [score, _, lines] = self.figures.read(picture);
        let mut game = self.fresh.clone();
        let round = game.round_mut();
        for (y, row) in stack.rows().take(self.view.height()).enumerate() {
            row.iter().enumerate().for_each(|(x, &tile)| round.field.board.set(x, y, tile));
        }
        let has_room = piece.is_none_or(|pose| round.field.board.has_room_for(pose));
        // Full rows are there only under the piece that filled them, or after a fault.
        if !has_room || nearest.is_none() && round.field.board.has_full_row() {
            return None;
        }
        match piece {
            Some(pose) => round.present(pose),
            None => round.phase = Phase::Cleared,
        }
        let lines = lines.or(nearest.map(|near| near.round().rows_cleared));
        round.rows_cleared = lines.unwrap_or(0).clamp(0, i32::MAX.into());
        let panels = self.panels.as_ref().and_then(|panels| panels.read(picture));
        let mut past = Trail::default();
        let (board, hold) = (round.field.board.clone(), panels.and_then(|panels| panels.0));
        past.push(Past::Opened { board, piece, hold });
        let is_midway = nearest.is_some() || self.figures.may_follow_a_clear(picture);
        let in_doubt = G::IS_GUIDELINE && score.is_some() && is_midway;
        let began_blind = self.view.cuts_off(&round.field.board);
        Some(Position {
            game,
            offsets: [0; 3],
            counts_points: score.is_some(),
            spare_points: 0,
            combos_in_doubt: if in_doubt { 2 } else { 0 },
            known_queue: 0,
            holds_unseen: false,
            is_unseen: false,
            has_steered: false,
            began_blind,
            witness: Witness::default(),
            past,
        })
    }

    fn wrong_figure(
        &self,
        before: &Position<G>,
        nearest: &Position<G>,
        picture: &Frame,
    ) -> Option<Foul> {
        let shown = self.figures.read(picture);
        let legal = self.figures.read(&self.draw(nearest, picture));
        let figure = [LINES, LEVEL, SCORE].into_iter().find(|&at| shown[at] != legal[at])?;
        let [shown, legal] =
            [shown[figure]?, legal[figure]?].map(|to| to - before.figures()[figure]);
        let rows = nearest.round().rows_cleared - before.round().rows_cleared;
        Some(diagnosis::of_figure(figure, [shown, legal], rows, G::IS_GUIDELINE))
    }
}
