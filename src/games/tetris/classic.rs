//! The tutorial's rules: no preview, no hold and no kicks.

use std::time::Duration;

use cellreplay::formulas::SheetRules;
use cellreplay::{
    About, Controls, Ending, Frame, Game, GameFiles, Layout, Player, Referees, Result, Setup,
};

use super::event::Event;
use super::movement::{Key, moved};
use super::piece::Point;
use super::players::KeyPlayer;
use super::referee::{AnyTetris, Refereed, Strict};
use super::round::{Field, Round};
use super::sheet::{self, TUTORIAL_COLORS, VISIBLE_ROWS};
use super::supply::Randomizer;

const KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Rotate, Key::Down, Key::Tick, Key::Drop];
/// The keys that a player steers with, in the order that breaks ties between paths.
pub(super) const STEERING: [Key; 4] = [Key::Rotate, Key::Left, Key::Right, Key::Down];
/// F2.
const SPAWN: Point = (4, 18);
const POINTS_PER_ROW: i64 = 10;

pub(super) const CONTROLS: Controls = Controls::new()
    .keys(&[
        ("left", "left"),
        ("right", "right"),
        ("up", "rotate"),
        ("down", "down"),
        ("space", "drop"),
    ])
    .timer("tick", Duration::from_millis(500))
    .pause(Duration::from_millis(80));

/// The rules of the Excel tutorial: no preview, no hold and no wall kicks.
#[derive(Clone)]
pub struct Classic(Round);

pub(crate) fn layout() -> Layout {
    sheet::layout(VISIBLE_ROWS, sheet::tiles(TUTORIAL_COLORS), &["Score"])
}

impl Game for Classic {
    type Input = Key;
    type View = Field;

    fn files() -> GameFiles {
        super::files::files()
    }

    fn about() -> About {
        super::ABOUT
            .controls(CONTROLS)
            .inputs(&["left", "right", "rotate", "up", "down", "tick", "drop"])
    }

    fn start(setup: &Setup) -> Result<Self> {
        let mut game = Self(Round::new(setup, &layout(), VISIBLE_ROWS, Randomizer::Uniform)?);
        game.follow_up();
        Ok(game)
    }

    fn layout(&self) -> Layout {
        layout()
    }

    fn parse(word: &str) -> Option<Key> {
        Key::parse(word, &KEYS, Key::Rotate)
    }

    fn legal(_: &Field) -> Vec<Key> {
        KEYS.into()
    }

    fn play(&mut self, key: Key) {
        let round = &mut self.0;
        let pose = round.field.pose;
        match (key, moved(&round.field.board, pose, key)) {
            (Key::Drop, Ok((rest, _))) => round.land(rest),
            (Key::Down | Key::Tick, Err(_)) => round.land(pose),
            (_, Ok((pose, _))) => (round.field.pose, round.event) = (pose, Event::Moved(key)),
            (_, Err(obstacle)) => round.event = Event::Refused(key, obstacle),
        }
    }

    fn follow_up(&mut self) -> bool {
        let round = &mut self.0;
        let steps = round.is_between_pieces();
        if steps && round.clear(POINTS_PER_ROW) == 0 {
            let piece = round.supply.deal();
            round.spawn(piece, SPAWN);
        }
        steps
    }

    fn frame(&self) -> Frame {
        let round = &self.0;
        let cells = sheet::draw(
            &round.field.board,
            VISIBLE_ROWS,
            round.falling().map(|pose| (pose, pose.piece.tile())),
        );
        round.frame(cells, VISIBLE_ROWS, round.falling()).figures([self.shown_points()])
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
        KeyPlayer::boxed(name, setup, &STEERING)
    }

    fn referees() -> Referees {
        Referees::of::<Strict<Self>>().and::<AnyTetris>("any")
    }

    fn measures(&self) -> Vec<(&'static str, i64)> {
        self.0.measures()
    }

    fn sheet_rules(&self) -> Option<SheetRules> {
        Some(super::formulas::sheet_rules(&self.0, SPAWN, POINTS_PER_ROW))
    }

    fn record(&self) -> String {
        self.0.record()
    }
}

impl Refereed for Classic {
    const IS_GUIDELINE: bool = false;
    const MOVES: &[Key] = &STEERING;
    const SPAWN: Point = SPAWN;

    fn round(&self) -> &Round {
        &self.0
    }

    fn round_mut(&mut self) -> &mut Round {
        &mut self.0
    }

    fn shown_points(&self) -> i64 {
        self.0.rows_cleared * POINTS_PER_ROW
    }

    fn level_at(_: i64) -> i64 {
        1
    }

    fn scoring(&self) -> [i64; 2] {
        [0; 2]
    }
}
