//! One guess at how a game stands: the engine's own state, and what is not known of it.

use std::hash::{Hash, Hasher};

use cellreplay::{Game, Trail};

use super::diagnosis::Scene;
use super::figures::SCORE;
use super::witness::Witness;
use crate::games::tetris::board::Board;
use crate::games::tetris::event::Event;
use crate::games::tetris::guideline::Spin;
use crate::games::tetris::movement::{Key, Kick, LAST_KICK};
use crate::games::tetris::piece::{Piece, Point, Pose};
use crate::games::tetris::round::{Phase, Round};

/// Spare points that let the score rise by any amount.
const ANY_POINTS: i64 = 1 << 50;

/// Rules that the referee can play by.
pub(crate) trait Refereed: Game<Input = Key> + Clone {
    /// Whether there are hold, levels, points for drops, and rows above the view.
    const IS_GUIDELINE: bool;
    /// The keys that move a piece and never lock it. The last takes it a row down for no points.
    const MOVES: &'static [Key];
    const SPAWN: Point;

    fn round(&self) -> &Round;

    fn round_mut(&mut self) -> &mut Round;

    fn shown_points(&self) -> i64;

    /// Makes it so that the piece's last move was a turn with this kick, if that counts.
    fn set_kick(&mut self, _kick: Kick) {}

    fn level_at(rows_cleared: i64) -> i64;

    /// What else decides the points to come, in any form that can be compared.
    fn scoring(&self) -> [i64; 2];
}

/// Whether a turn into `pose` would be a T-spin.
pub(super) fn is_spin_place(board: &Board, pose: Pose) -> bool {
    Spin::of(board, pose, Some(0)) != Spin::None
}

/// What a script needs to know of the past.
#[derive(Clone, Debug)]
pub(super) enum Past {
    Opened {
        board: Board,
        piece: Option<Pose>,
        hold: Option<Piece>,
    },
    Dealt(Piece),
    Pressed(Vec<Key>),
    /// This many of the latest ticks were soft drops.
    SoftDrops(usize),
    /// The latest piece was put on hold before any picture showed it.
    HeldUnseen,
    /// The piece that was held unseen is this one.
    Revealed(Piece),
}

#[derive(Clone)]
pub(crate) struct Position<G> {
    pub(super) game: G,
    /// What the pictures' figures have more than the engine's.
    pub(super) offsets: [i64; 3],
    /// Whether the score is checked. If not, positions that differ only in points are equal.
    pub(super) counts_points: bool,
    /// How much higher the score may be: since the last picture, any tick may be a soft drop.
    pub(super) spare_points: i64,
    /// How many more combos must begin before the combo and back-to-back are known, in a game
    /// that was joined midway.
    pub(super) combos_in_doubt: u8,
    /// How many pieces of the engine's queue a picture has shown. The rest are stand-ins.
    pub(super) known_queue: usize,
    /// Whether the piece on hold is a stand-in for one that no picture has shown.
    pub(super) holds_unseen: bool,
    /// Whether the falling piece has been neither shown nor steered, and so could be any.
    pub(super) is_unseen: bool,
    /// Whether the falling piece has taken its whole route to the next picture.
    pub(super) has_steered: bool,
    /// Whether the first picture's stack reached the top of the view, and may go on above it.
    pub(super) began_blind: bool,
    pub(super) witness: Witness,
    pub(super) past: Trail<Past>,
}

impl<G: Refereed> Position<G> {
    pub(super) fn round(&self) -> &Round {
        self.game.round()
    }

    pub(super) fn board(&self) -> &Board {
        &self.round().field.board
    }

    pub(super) fn scene(&self) -> Scene {
        let (piece, is_over) = (self.round().falling(), self.round().ending().is_some());
        Scene { stack: self.board().clone(), piece, is_over, may_settle: false }
    }

    /// The least score, the level and the lines, as pictures should show them.
    pub(super) fn figures(&self) -> [i64; 3] {
        let rows = self.round().rows_cleared;
        let own = [self.game.shown_points(), G::level_at(rows), rows];
        std::array::from_fn(|figure| own[figure] + self.offsets[figure])
    }

    /// The piece that ended the game, where it had no room.
    pub(super) fn blocked_piece(&self) -> Option<Pose> {
        let Event::NoRoom(piece) = self.round().event else { return None };
        Some(Pose::new(piece, G::SPAWN))
    }

    /// Where a game that is over may still draw a piece: the one that had no room, over the blocks
    /// in its way, or any that comes after a lock above the view.
    pub(super) fn last_pieces(&self) -> Vec<Pose> {
        let Event::LockedOut(_) = self.round().event else {
            return self.blocked_piece().into_iter().collect();
        };
        let new = Piece::ALL.map(|piece| Pose::new(piece, G::SPAWN));
        new.into_iter().flat_map(|pose| [pose, pose.shifted((0, -1))]).collect()
    }

    /// After `keys`, of which only the last may lock the piece.
    pub(super) fn after(&self, keys: Vec<Key>) -> Self {
        let mut next = self.clone();
        for &key in &keys {
            next.game.play(key);
        }
        if G::IS_GUIDELINE && self.counts_points {
            next.spare_points += keys.iter().filter(|&&key| key == Key::Tick).count() as i64;
        }
        if next.round().phase == Phase::Landed {
            next.witness.see_lock(next.round().field.pose, next.board().full_rows().count());
        }
        next.is_unseen = false;
        next.has_steered = next.round().falling().is_some() && keys != [Key::Hold];
        next.past.push(Past::Pressed(keys));
        next
    }

    /// With each way in which a T may have been spun into its place before the first picture.
    pub(super) fn with_each_spin(self) -> Vec<Self> {
        let may_score = G::IS_GUIDELINE && self.counts_points;
        let mut positions = vec![self.clone()];
        if may_score && self.round().falling().is_some_and(|pose| is_spin_place(self.board(), pose))
        {
            for kick in [0, LAST_KICK] {
                let mut spun = self.clone();
                spun.game.set_kick(kick);
                positions.push(spun);
            }
        }
        positions
    }

    /// Each position that follows with no input.
    pub(super) fn follow_ups(&self) -> Vec<Self> {
        let mut next = self.clone();
        if !next.game.follow_up() {
            return Vec::new();
        }
        if matches!(next.round().event, Event::Appeared(_) | Event::NoRoom(_)) {
            return next.with_each_deal();
        }
        if self.combos_in_doubt > 0 {
            next.spare_points = ANY_POINTS;
            next.combos_in_doubt -= u8::from(next.round().field.streak == 1);
        }
        vec![next]
    }

    /// With the new piece a row lower. Many guideline games let it fall one row as it appears.
    pub(super) fn after_first_fall(&self) -> Option<Self> {
        self.board().admit(self.round().falling()?.shifted((0, -1))).ok()?;
        let fallen = self.after(vec![Key::Tick]);
        let Self { spare_points, is_unseen, .. } = *self;
        Some(Self { spare_points, is_unseen, has_steered: false, ..fallen })
    }

    /// Each position after the hold key.
    pub(super) fn holds(&self) -> Vec<Self> {
        let field = &self.round().field;
        let is_any = field.hold.is_none() || self.holds_unseen;
        // To swap one piece that could be any for another changes nothing.
        // And an unseen piece may as well be held before its first fall.
        let has_fallen = field.pose.y != G::SPAWN.1;
        if !field.may_hold || self.is_unseen && (is_any || has_fallen) {
            return Vec::new();
        }
        let mut next = self.after(vec![Key::Hold]);
        next.holds_unseen = self.is_unseen;
        if self.is_unseen {
            next.past.push(Past::HeldUnseen);
        }
        match field.hold {
            None => next.with_each_deal(),
            Some(_) if is_any => Piece::ALL.map(|piece| next.with(piece, Past::Revealed)).into(),
            Some(_) => vec![next],
        }
    }

    /// With each piece that may stand in for the one that the engine has just dealt.
    fn with_each_deal(mut self) -> Vec<Self> {
        if self.known_queue == 0 {
            self.is_unseen = true;
            return Piece::ALL.map(|piece| self.with(piece, Past::Dealt)).into();
        }
        self.known_queue -= 1;
        let dealt = self.blocked_piece().unwrap_or(self.round().field.pose).piece;
        self.past.push(Past::Dealt(dealt));
        vec![self]
    }

    fn with(&self, piece: Piece, past: fn(Piece) -> Past) -> Self {
        let mut next = self.clone();
        next.game.round_mut().spawn(piece, G::SPAWN);
        next.past.push(past(piece));
        next
    }

    /// All that decides which pictures can follow.
    fn key(&self) -> impl Eq + Hash {
        let Round { field, phase, .. } = self.round();
        let (stage, pose) = match phase {
            Phase::Falling => (0, Some(field.pose)),
            Phase::Landed => (1, None),
            Phase::Cleared => (2, None),
            Phase::Over(_) => (3, self.blocked_piece()),
        };
        let pose = pose.map(|pose| (pose.piece as u8, pose.turns, pose.x, pose.y));
        let hold = field.hold.filter(|_| !self.holds_unseen).map(|piece| piece as u8);
        let may_hold = field.may_hold && stage == 0;
        let mut figures = self.figures();
        let scoring = self.counts_points.then(|| {
            let streaks = (field.streak, field.back_to_back, self.combos_in_doubt);
            (self.game.scoring(), self.spare_points, streaks)
        });
        figures[SCORE] *= i64::from(self.counts_points);
        let unknowns = (self.known_queue, self.is_unseen, self.has_steered, self.witness.key());
        (field.board.bits(), stage, pose, hold, may_hold, figures, scoring, unknowns)
    }
}

impl<G: Refereed> PartialEq for Position<G> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl<G: Refereed> Eq for Position<G> {}

impl<G: Refereed> Hash for Position<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}
