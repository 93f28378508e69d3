//! What a legal game has shown, for the words of its verdict.

use cellreplay::counted;

use super::blocks::shape_count;
use crate::games::tetris::piece::Pose;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    locks: usize,
    turns: usize,
    clears: usize,
    rows: usize,
    pub new_games: usize,
    /// The falling piece, as it was last seen whole.
    piece: Option<Pose>,
}

impl Tally {
    pub(super) fn see(&mut self, pose: Pose) {
        let shape = |pose: Pose| pose.turns % shape_count(pose.piece);
        let has_turned = |last: Pose| last.piece == pose.piece && shape(last) != shape(pose);
        self.turns += usize::from(self.piece.replace(pose).is_some_and(has_turned));
    }

    /// A piece locks at `pose`, and fills so many `rows`.
    pub(super) fn lock(&mut self, pose: Pose, rows: usize) {
        self.see(pose);
        self.piece = None;
        self.locks += 1;
        self.clears += usize::from(rows > 0);
        self.rows += rows;
    }

    /// `are_over` has an answer for each state that the last picture may show.
    pub(super) fn in_words(&self, are_over: &[bool]) -> Vec<String> {
        let mut words = vec![
            counted(self.locks + usize::from(self.piece.is_some()), "piece"),
            counted(self.turns, "turn"),
            match self.clears {
                0 => "no clear".into(),
                clears => format!("{} of {}", counted(clears, "clear"), counted(self.rows, "row")),
            },
        ];
        if self.new_games > 0 {
            words.push(counted(self.new_games, "new game"));
        }
        words.push(match (are_over.contains(&true), are_over.contains(&false)) {
            (true, false) => "the game's end".into(),
            (true, true) => "a stack so high that the game may be over".into(),
            (false, _) => "no end of the game".into(),
        });
        words
    }
}
