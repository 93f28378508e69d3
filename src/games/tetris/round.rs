//! The course of a game, which all the rules share: appear, move, land, clear.

use std::fmt::Write;

use cellreplay::{Ending, Frame, Layout, Result, Setup, counted};

use super::board::{Board, EMPTY, WIDTH};
use super::event::Event;
use super::piece::{Piece, Point, Pose};
use super::sheet;
use super::supply::{Randomizer, Supply};

pub(super) const PIECES_PER_LINE: usize = 28;

/// All that a person sees of a game of Tetris, and all that a player gets.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) board: Board,
    /// The piece in play or, once it has landed, where it lies.
    pub(crate) pose: Pose,
    /// This and the fields below are for the guideline rules alone.
    pub(crate) hold: Option<Piece>,
    pub(crate) may_hold: bool,
    pub(crate) queue: Vec<Piece>,
    /// How many pieces have come into view.
    pub(crate) revealed: usize,
    /// How many pieces in a row have cleared rows.
    pub(crate) streak: u32,
    pub(crate) back_to_back: bool,
}

impl Field {
    /// The blocks at rest, without the piece in play.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece in play.
    pub fn piece(&self) -> Piece {
        self.pose.piece
    }

    /// Its cells, each as a column and a row of the board. Under the research rules it is not on the
    /// board until it lands, and these give only its shape.
    pub fn piece_cells(&self) -> [(usize, usize); 4] {
        self.pose.places()
    }

    /// The piece that has been put aside, under the guideline rules.
    pub fn hold(&self) -> Option<Piece> {
        self.hold
    }

    /// The coming pieces, which only the guideline rules show.
    pub fn queue(&self) -> &[Piece] {
        &self.queue
    }

    /// The piece that `hold` would bring into play, if it may be pressed.
    pub(crate) fn piece_after_hold(&self) -> Option<Piece> {
        self.hold.or(self.queue.first().copied()).filter(|_| self.may_hold)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Falling,
    Landed,
    Cleared,
    Over(Ending),
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub field: Field,
    pub supply: Supply,
    pub phase: Phase,
    pub event: Event,
    pub rows_cleared: i64,
    pub goal: Option<i64>,
    /// The starting board's rows, as a script prints them.
    start_rows: Vec<String>,
}

impl Round {
    /// A game whose first piece has yet to appear.
    pub(crate) fn new(
        setup: &Setup,
        layout: &Layout,
        height: usize,
        randomizer: Randomizer,
    ) -> Result<Self> {
        let mut board = Board::new(WIDTH, height);
        let (words, rows) = match setup.one("board")? {
            Some(setting) => (setting.rows()?, setting.board_rows(layout)?),
            None => Default::default(),
        };
        for (y, (row, word)) in rows.iter().zip(words).rev().enumerate() {
            if !row.contains(&EMPTY) {
                return Err(word.error("a starting board can't have a full row"));
            }
            row.iter().enumerate().for_each(|(x, &tile)| board.set(x, y, tile));
        }
        let pose = Pose::new(Piece::I, (0, 0));
        let field = Field {
            board,
            pose,
            hold: None,
            may_hold: false,
            queue: Vec::new(),
            revealed: 0,
            streak: 0,
            back_to_back: false,
        };
        Ok(Self {
            field,
            supply: Supply::new(setup, randomizer)?,
            phase: Phase::Cleared,
            event: Event::Appeared(pose.piece),
            rows_cleared: 0,
            goal: setup.goal().map(|goal| goal as i64),
            start_rows: layout.board_rows(&rows.concat()),
        })
    }

    /// Brings in `piece`, or ends the game if there is no room at `center`.
    pub(crate) fn spawn(&mut self, piece: Piece, center: Point) {
        let pose = Pose::new(piece, center);
        match self.field.board.admit(pose) {
            Ok(pose) => self.present(pose),
            Err(_) => self.lose(Event::NoRoom(piece)),
        }
    }

    pub(crate) fn present(&mut self, pose: Pose) {
        self.field.pose = pose;
        (self.phase, self.event) = (Phase::Falling, Event::Appeared(pose.piece));
    }

    pub(crate) fn land(&mut self, pose: Pose) {
        self.field.board.put(pose);
        self.field.pose = pose;
        (self.phase, self.event) = (Phase::Landed, Event::Landed(pose.piece));
    }

    pub(crate) fn lose(&mut self, event: Event) {
        (self.phase, self.event) = (Phase::Over(Ending::Lost), event);
    }

    /// Whether the game waits for rows to clear or for a piece to appear.
    pub(crate) fn is_between_pieces(&self) -> bool {
        matches!(self.phase, Phase::Landed | Phase::Cleared)
    }

    /// Clears the full rows, at `points_per_row`, and returns how many there were.
    pub(crate) fn clear(&mut self, points_per_row: i64) -> u32 {
        let rows = self.field.board.clear_rows();
        if rows > 0 {
            self.rows_cleared += i64::from(rows);
            let won = self.goal.is_some_and(|goal| self.rows_cleared >= goal);
            self.phase = if won { Phase::Over(Ending::Won) } else { Phase::Cleared };
            self.event = Event::Cleared { rows, points: i64::from(rows) * points_per_row };
        }
        rows
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    pub(crate) fn falling(&self) -> Option<Pose> {
        (self.phase == Phase::Falling).then_some(self.field.pose)
    }

    /// The frame of `cells`, whose board shows `rows` rows, with `in_play` marked on it.
    pub(crate) fn frame(&self, cells: Vec<u8>, rows: usize, in_play: Option<Pose>) -> Frame {
        let mut caption = self.event.to_string();
        if self.phase == Phase::Over(Ending::Won) {
            let _ = write!(caption, ". Goal reached: {}", counted(self.rows_cleared, "row"));
        }
        let landed = self.phase == Phase::Landed;
        let active = sheet::active_cells(in_play.or(landed.then_some(self.field.pose)), rows);
        let scored = matches!(self.event, Event::Cleared { .. } | Event::Scored(_));
        let vanishing =
            if landed { sheet::vanishing_cells(&self.field.board, rows) } else { Vec::new() };
        Frame::new(cells)
            .in_play(active)
            .vanishing(vanishing)
            .caption(caption)
            .mid_turn(!landed)
            .key_moment(scored)
    }

    pub(crate) fn measures(&self) -> Vec<(&'static str, i64)> {
        self.field.board.measures()
    }

    pub(crate) fn record(&self) -> String {
        let mut text = String::new();
        for line in self.supply.history().chunks(PIECES_PER_LINE) {
            let letters: Vec<_> = line.iter().map(Piece::to_string).collect();
            let _ = writeln!(text, "pieces: {}", letters.join(" "));
        }
        text + &sheet::board_setting(&self.start_rows)
    }
}
