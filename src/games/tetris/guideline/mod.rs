//! The rules that people play by today: SRS, the 7-bag, hold and previews.

mod drawing;
mod refereed;
mod scoring;

use cellreplay::{About, Controls, Ending, Frame, Game, Layout, Player, Referees, Result, Setup};

use super::board::WIDTH;
use super::event::Event;
use super::movement::{Key, Kick, moved};
use super::piece::{Piece, Point, Pose};
use super::players::{KeyPlayer, Planner};
use super::referee::{Refereed, Strict};
use super::round::{Field, Phase, Round};
use super::sheet::VISIBLE_ROWS;
use super::supply::Randomizer;
pub(crate) use scoring::{Clear, Spin};

const KEYS: [Key; 8] =
    [Key::Left, Key::Right, Key::Cw, Key::Ccw, Key::Down, Key::Tick, Key::Drop, Key::Hold];
/// The keys that a player steers with, in the order that breaks ties between paths.
pub(super) const STEERING: [Key; 5] = [Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Down];
/// The rows in view, and as many above them.
pub(super) const HEIGHT: usize = 2 * VISIBLE_ROWS;
pub(super) const SPAWN: Point = (4, VISIBLE_ROWS as i8);
/// The highest that a block can come to rest, and so the most rows of a starting board.
pub(super) const START_ROWS: usize = VISIBLE_ROWS + 3;
const PREVIEWS: usize = 5;
const ROWS_PER_LEVEL: i64 = 10;

const CONTROLS: Controls = super::classic::CONTROLS.keys(&[
    ("left", "left"),
    ("right", "right"),
    ("up", "cw"),
    ("x", "cw"),
    ("z", "ccw"),
    ("down", "down"),
    ("space", "drop"),
    ("c", "hold"),
]);

/// Today's rules: the Super Rotation System, a 7-bag, hold and five previews.
#[derive(Clone)]
pub struct Guideline {
    round: Round,
    /// What the hold started with.
    first_hold: Option<Piece>,
    points: i64,
    /// `Some` while the piece's last move was a turn.
    kick: Option<Kick>,
    /// What the landed piece earned, until its rows clear.
    pending: Option<Clear>,
}

impl Guideline {
    fn level(&self) -> i64 {
        Self::level_at(self.round.rows_cleared)
    }

    fn next_piece(&mut self) -> Piece {
        let Round { field, supply, .. } = &mut self.round;
        while field.queue.len() <= PREVIEWS {
            field.queue.push(supply.deal());
            field.revealed += 1;
        }
        field.queue.remove(0)
    }

    fn spawn(&mut self, piece: Piece, may_hold: bool) {
        self.kick = None;
        self.round.field.may_hold = may_hold;
        self.round.spawn(piece, SPAWN);
    }

    fn hold(&mut self) {
        let field = &mut self.round.field;
        if !field.may_hold {
            self.round.event = Event::HoldRefused;
            return;
        }
        let put_aside = field.pose.piece;
        let piece = field.hold.replace(put_aside).unwrap_or_else(|| self.next_piece());
        self.spawn(piece, false);
        if self.round.phase == Phase::Falling {
            self.round.event = Event::Held(put_aside);
        }
    }

    fn land(&mut self, pose: Pose) {
        let spin = Spin::of(&self.round.field.board, pose, self.kick);
        self.round.land(pose);
        if self.is_locked_out() {
            return;
        }
        let level = self.level();
        let field = &mut self.round.field;
        let rows = field.board.full_rows().count() as u32;
        let combo = if rows > 0 { field.streak } else { 0 };
        let clear = Clear { rows, spin, combo, follows_difficult: field.back_to_back, level };
        if rows > 0 {
            (field.streak, field.back_to_back) = (combo + 1, clear.is_difficult());
            self.pending = Some(clear);
        } else {
            field.streak = 0;
            if spin != Spin::None {
                self.award(clear);
            }
        }
    }

    fn award(&mut self, clear: Clear) {
        self.points += clear.points();
        self.round.event = Event::Scored(clear);
    }

    fn is_locked_out(&self) -> bool {
        self.round.phase == Phase::Landed && is_out_of_view(self.round.field.pose)
    }
}

/// A piece that comes to rest like this ends the game.
pub(super) fn is_out_of_view(pose: Pose) -> bool {
    pose.cells().iter().all(|&(_, y)| y >= VISIBLE_ROWS as i8)
}

impl Game for Guideline {
    type Input = Key;
    type View = Field;

    fn about() -> About {
        super::ABOUT
            .controls(CONTROLS)
            .rules("guideline")
            .settings(&["pieces", "board", "hold"])
            .inputs(&["left", "right", "cw", "ccw", "down", "tick", "drop", "hold"])
    }

    fn start(setup: &Setup) -> Result<Self> {
        let start_board = Layout::new(START_ROWS, WIDTH, drawing::layout().tiles().to_vec());
        let mut round = Round::new(setup, &start_board, HEIGHT, Randomizer::SevenBag)?;
        let letters = Piece::ALL.map(|piece| piece.to_string());
        let choices: Vec<_> = letters.iter().map(String::as_str).zip(Piece::ALL).collect();
        let first_hold = setup.choice("hold", &choices)?;
        round.field.hold = first_hold;
        let mut game = Self { round, first_hold, points: 0, kick: None, pending: None };
        game.follow_up();
        Ok(game)
    }

    fn layout(&self) -> Layout {
        drawing::layout()
    }

    fn parse(word: &str) -> Option<Key> {
        Key::parse(word, &KEYS, Key::Ccw)
    }

    fn legal(_: &Field) -> Vec<Key> {
        KEYS.into()
    }

    fn play(&mut self, key: Key) {
        let pose = self.round.field.pose;
        match (key, moved(&self.round.field.board, pose, key)) {
            (Key::Hold, _) => self.hold(),
            (Key::Drop, Ok((rest, _))) => {
                self.points += 2 * i64::from(pose.y - rest.y);
                self.kick = self.kick.filter(|_| rest == pose);
                self.land(rest);
            }
            (Key::Tick, Err(_)) => self.land(pose),
            (_, Ok((pose, kick))) => {
                self.points += i64::from(key == Key::Down);
                (self.round.field.pose, self.round.event, self.kick) =
                    (pose, Event::Moved(key), kick);
            }
            (_, Err(obstacle)) => self.round.event = Event::Refused(key, obstacle),
        }
    }

    fn follow_up(&mut self) -> bool {
        if !self.round.is_between_pieces() {
            return false;
        }
        if self.is_locked_out() {
            self.round.lose(Event::LockedOut(self.round.field.pose.piece));
        } else if let Some(clear) = self.pending.take() {
            self.round.clear(0);
            self.award(clear);
        } else {
            let piece = self.next_piece();
            self.spawn(piece, true);
        }
        true
    }

    fn frame(&self) -> Frame {
        let round = &self.round;
        let frame = round.frame(drawing::cells(round), VISIBLE_ROWS, round.falling());
        frame.figures([self.points, self.level(), round.rows_cleared])
    }

    fn view(&self) -> &Field {
        &self.round.field
    }

    fn score(&self) -> i64 {
        self.round.rows_cleared
    }

    fn points(&self) -> Option<i64> {
        Some(self.points)
    }

    fn ending(&self) -> Option<Ending> {
        self.round.ending()
    }

    fn player(name: &str, setup: &Setup) -> Result<Option<Box<dyn Player<Self>>>> {
        match Planner::named(name, setup)? {
            Some(planner) => Ok(Some(Box::new(planner))),
            None => KeyPlayer::boxed(name, setup, &STEERING),
        }
    }

    fn referees() -> Referees {
        Referees::of::<Strict<Self>>()
    }

    fn measures(&self) -> Vec<(&'static str, i64)> {
        self.round.measures()
    }

    fn record(&self) -> String {
        let hold = self.first_hold.map(|piece| format!("hold: {piece}\n"));
        hold.unwrap_or_default() + &self.round.record()
    }
}
