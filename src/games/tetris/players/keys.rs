//! Turns the evaluator's choice into key presses: those for the best drop that keys can reach.

use cellreplay::{Game, Player, Result, Setup};

use super::drops::{Stack, drops};
use super::evaluator::Evaluator;
use crate::games::tetris::guideline::SPAWN;
use crate::games::tetris::movement::Key;
use crate::games::tetris::piece::Pose;
use crate::games::tetris::round::Field;
use crate::games::tetris::routes::Target;
use crate::games::tetris::sheet::VISIBLE_ROWS;

pub(crate) struct KeyPlayer {
    evaluator: Evaluator,
    steering: &'static [Key],
    fall: bool,
    /// The keys still to press, with the next one last.
    plan: Vec<Key>,
}

impl KeyPlayer {
    pub(crate) fn boxed<G>(
        name: &str,
        setup: &Setup,
        steering: &'static [Key],
    ) -> Result<Option<Box<dyn Player<G>>>>
    where
        G: Game<Input = Key, View = Field>,
    {
        let fall = setup.switch("fall")?;
        Ok(Evaluator::named(name, setup)?
            .map(|evaluator| Box::new(Self { evaluator, steering, fall, plan: Vec::new() }) as _))
    }

    /// The score and keys of the best drop that the piece can reach from `start`.
    fn best_reachable(&self, field: &Field, start: Pose) -> Option<(i32, Vec<Key>)> {
        let board = &field.board;
        board.admit(start).ok()?;
        let stack = Stack::of(board, VISIBLE_ROWS);
        self.evaluator.rank(&stack, start.piece).find_map(|(index, score)| {
            let target =
                Target { pose: board.dropped_in(drops(start.piece)[index].pose), spin: None };
            Some((score, target.plan(board, start, self.steering, self.fall)?))
        })
    }

    fn make_plan(&self, field: &Field) -> Vec<Key> {
        let direct = self.best_reachable(field, field.pose);
        let swapped = match (field.may_hold, field.hold) {
            (false, _) => None,
            // Filling the hold gives a choice of two pieces ever after, without a look at the queue.
            (true, None) => return vec![Key::Hold],
            (true, Some(held)) => self.best_reachable(field, Pose::new(held, SPAWN)),
        };
        match (direct, swapped) {
            (direct, Some((score, mut keys)))
                if direct.as_ref().is_none_or(|&(other, _)| score > other) =>
            {
                keys.push(Key::Hold);
                keys
            }
            (direct, _) => direct.map(|(_, keys)| keys).unwrap_or_default(),
        }
    }
}

impl<G: Game<Input = Key, View = Field>> Player<G> for KeyPlayer {
    fn choose(&mut self, field: &Field) -> Result<Key> {
        if self.plan.is_empty() {
            self.plan = self.make_plan(field);
        }
        Ok(self.plan.pop().unwrap_or(if self.fall { Key::Tick } else { Key::Drop }))
    }
}
