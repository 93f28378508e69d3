//! The rules under which the literature measures players: a move is a rotation and a column.

use std::fmt;

use cellreplay::{About, Address, Area, Ending, Frame, Game, Layout, Player, Result, Setup};

use super::board::{Board, WIDTH};
use super::event::Event;
use super::piece::{Piece, Pose};
use super::players::{Evaluator, MAX_STACK_HEIGHT, Stack, drops};
use super::round::{Field, Round};
use super::sheet::{self, PREVIEW_WIDTH, TUTORIAL_COLORS, VISIBLE_ROWS};
use super::supply::Randomizer;

const MIN_HEIGHT: u64 = 4;

/// The input of [`Research`]. `r1c4` is one counter-clockwise turn, then a drop with the leftmost cell in the fourth column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(crate) rotations: u8,
    /// From 0.
    pub(crate) column: u8,
}

impl Placement {
    /// So many counter-clockwise `turns`, then a drop with the piece's leftmost cell in `column`,
    /// counted from 0. It is `None` past 3 turns or column 9.
    pub fn new(turns: usize, column: usize) -> Option<Self> {
        (turns < 4 && column < WIDTH)
            .then_some(Self { rotations: turns as u8, column: column as u8 })
    }

    /// The pose on the floor of an empty board, unless it is in the right wall.
    pub(crate) fn pose(self, piece: Piece) -> Option<Pose> {
        let pose =
            Pose::new(piece, (0, 0)).turned(4 - self.rotations).on_floor_at(self.column as i8);
        pose.cells().iter().all(|&(x, _)| x < WIDTH as i8).then_some(pose)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.rotations, self.column + 1)
    }
}

/// The rules under which papers measure players: each piece drops straight in.
pub struct Research(Round);

fn layout(height: usize) -> Layout {
    sheet::layout(height, sheet::tiles(TUTORIAL_COLORS), &["Score"])
        .side_panel_at("Piece", Area::sized(Address::at('S', 2), 2, PREVIEW_WIDTH))
}

fn rest(board: &Board, pose: Pose) -> Option<Pose> {
    board.admit(board.dropped_in(pose)).ok()
}

impl Game for Research {
    type Input = Placement;
    type View = Field;

    fn about() -> About {
        super::ABOUT
            .rules("research")
            .input_hint("turns and a column, from r0c1 to r3c10")
            .settings(&["pieces", "board", "height"])
            .player_settings(&["weights"])
    }

    fn start(setup: &Setup) -> Result<Self> {
        let height = setup.number("height", MIN_HEIGHT..=MAX_STACK_HEIGHT as u64)?;
        let height = height.map_or(VISIBLE_ROWS, |rows| rows as usize);
        let mut game = Self(Round::new(setup, &layout(height), height, Randomizer::Uniform)?);
        game.follow_up();
        Ok(game)
    }

    fn layout(&self) -> Layout {
        layout(self.0.field.board.height())
    }

    fn parse(word: &str) -> Option<Placement> {
        let (rotations, column) = word.strip_prefix('r')?.split_once('c')?;
        Placement::new(rotations.parse().ok()?, column.parse::<usize>().ok()?.checked_sub(1)?)
    }

    /// The distinct moves that fit or, if none does, those that end the game.
    fn legal(field: &Field) -> Vec<Placement> {
        let all = drops(field.pose.piece);
        let fitting = all.iter().filter(|drop| rest(&field.board, drop.pose).is_some());
        let fitting: Vec<_> = fitting.map(|drop| drop.placement).collect();
        if fitting.is_empty() { all.iter().map(|drop| drop.placement).collect() } else { fitting }
    }

    fn play(&mut self, placement: Placement) {
        let round = &mut self.0;
        let piece = round.field.pose.piece;
        match placement.pose(piece).map(|pose| rest(&round.field.board, pose)) {
            None => round.event = Event::OffBoard(piece),
            Some(None) => round.lose(Event::NoRoom(piece)),
            Some(Some(pose)) => round.land(pose),
        }
    }

    fn follow_up(&mut self) -> bool {
        let round = &mut self.0;
        let steps = round.is_between_pieces();
        if steps && round.clear(1) == 0 {
            let piece = round.supply.deal();
            round.present(Pose::new(piece, (0, 0)).on_floor_at(0));
        }
        steps
    }

    fn frame(&self) -> Frame {
        let round = &self.0;
        let board = &round.field.board;
        let mut cells = sheet::draw(board, board.height(), None);
        cells.extend(sheet::preview(round.falling().map(|pose| pose.piece)));
        round.frame(cells, board.height(), None).figures([round.rows_cleared])
    }

    fn view(&self) -> &Field {
        &self.0.field
    }

    fn score(&self) -> i64 {
        self.0.rows_cleared
    }

    fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }

    fn player(name: &str, setup: &Setup) -> Result<Option<Box<dyn Player<Self>>>> {
        Ok(Evaluator::named(name, setup)?.map(|evaluator| Box::new(evaluator) as _))
    }

    fn measures(&self) -> Vec<(&'static str, i64)> {
        self.0.measures()
    }

    fn record(&self) -> String {
        format!("height: {}\n{}", self.0.field.board.height(), self.0.record())
    }
}

impl Player<Research> for Evaluator {
    fn choose(&mut self, field: &Field) -> Result<Placement> {
        let piece = field.pose.piece;
        let best = self.choice(&Stack::of(&field.board, field.board.height()), piece);
        Ok(drops(piece)[best.unwrap_or(0)].placement)
    }
}
