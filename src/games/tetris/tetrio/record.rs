//! What a replay says about its own result, and where a simulation parts from that.

use std::fmt;

use super::input::{Action, Time};
use super::simulation::{GameSimulation, Totals};

/// A game's result in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The pieces placed.
    pub pieces: i64,
    /// The rows cleared.
    pub lines: i64,
    /// The points.
    pub score: i64,
    /// The rows of attack, whether they were sent or cancelled garbage. 0 in a solo game.
    pub attack: i64,
}

impl Figures {
    pub(super) fn of(totals: Totals) -> Self {
        let Totals { pieces, lines, attack, score, .. } = totals;
        Self { pieces: pieces.into(), lines: lines.into(), score, attack: attack.into() }
    }

    /// Each figure with its name.
    pub fn named(self) -> impl Iterator<Item = (&'static str, i64)> {
        let Self { pieces, lines, score, attack } = self;
        [("pieces", pieces), ("lines", lines), ("score", score), ("attack", attack)].into_iter()
    }
}

/// A board that the replay holds, in the form of [`GameSimulation::letters`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RecordedBoard {
    /// The tick before which it was taken. `None` is the game's end.
    pub tick: Option<u32>,
    pub letters: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub figures: Figures,
    /// In the order of their time.
    pub boards: Vec<RecordedBoard>,
}

/// One way in which the keys lead to something else than the replay has recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// `pieces`, `lines`, `attack`, `score` or `board`.
    pub what: &'static str,
    /// A number, or a board's rows from the top of its stack down, with `/` between them.
    pub recorded: String,
    /// The same, as the keys give it.
    pub played: String,
    /// For a board from before the game's end, its time in sixtieths of a second.
    pub tick: Option<u32>,
}

impl Mismatch {
    /// A score that alone is off leaves the game itself right.
    pub(super) fn is_decisive(&self) -> bool {
        self.what != "score"
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, recorded, played, tick } = self;
        if *what != "board" {
            return write!(f, "{what} {played}, but the record has {recorded}");
        }
        match tick {
            Some(tick) => write!(f, "the board at {}", Time::start_of(*tick).clock())?,
            None => f.write_str("the last board")?,
        }
        let (mut recorded, mut played) = (recorded.rsplit('/'), played.rsplit('/'));
        let same = recorded.by_ref().zip(&mut played).take_while(|(a, b)| a == b).count();
        write!(f, " is not the recorded one, first in row {} from the floor", same + 1)
    }
}

/// A simulation that is held to a record as it goes. Nothing flows from the record into it.
#[derive(Clone, Debug)]
pub(super) struct Playback {
    pub simulation: GameSimulation,
    pub record: Option<Record>,
    boards_compared: usize,
    first_wrong_board: Option<Mismatch>,
}

impl Playback {
    pub(super) fn new(simulation: GameSimulation, record: Option<Record>) -> Self {
        Self { simulation, record, boards_compared: 0, first_wrong_board: None }
    }

    pub(super) fn apply(&mut self, time: Time, action: &Action) {
        let boards = self.record.as_ref().map_or(&[][..], |record| &record.boards);
        while let Some(board) = boards.get(self.boards_compared)
            && let Some(tick) = board.tick.filter(|&tick| tick <= time.tick)
        {
            self.simulation.play_until(tick);
            self.boards_compared += 1;
            if self.first_wrong_board.is_none() {
                self.first_wrong_board = compare(board, &self.simulation);
            }
        }
        self.simulation.apply(time, action);
    }

    /// How the game so far differs from the whole record. Only its first wrong board is named.
    pub(super) fn mismatches(&self) -> Vec<Mismatch> {
        let Some(record) = &self.record else { return Vec::new() };
        let figures = record.figures.named().zip(Figures::of(self.simulation.totals).named());
        let figures =
            figures.filter(|(a, b)| a != b).map(|((what, recorded), (_, played))| Mismatch {
                what,
                recorded: recorded.to_string(),
                played: played.to_string(),
                tick: None,
            });
        let mut later_boards = record.boards[self.boards_compared..].iter();
        let board = self.first_wrong_board.clone();
        let board = board.or_else(|| later_boards.find_map(|b| compare(b, &self.simulation)));
        figures.chain(board).collect()
    }
}

fn compare(board: &RecordedBoard, simulation: &GameSimulation) -> Option<Mismatch> {
    let played = simulation.letters();
    let RecordedBoard { tick, letters } = board;
    (played != *letters).then(|| Mismatch {
        what: "board",
        recorded: letters.clone(),
        played,
        tick: *tick,
    })
}
