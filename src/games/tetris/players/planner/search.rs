//! A beam search through the pieces in view: after each, only the best lines of play go on.

#![expect(clippy::inline_always)]

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lanes::score_rests;
use super::reach::{Rest, Walled};
use super::weights::Weights;
use crate::games::tetris::guideline::{Clear, SPAWN, START_ROWS, Spin, is_out_of_view};
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::players::columns::{Columns, clear_rows, columns_of};
use crate::games::tetris::round::Field;

/// What to do with the piece in play, and why.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Whether it is the other piece that lands, after `hold`.
    pub holds: bool,
    pub rest: Rest,
    /// The first T-spin clear or clear of four rows that this leads to.
    pub aim: Option<Aim>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub spin: Spin,
    pub rows: u8,
    /// How many pieces land before the one that clears.
    pub pieces_before: u8,
}

/// All of a game that the next move depends on, but for the queue.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    columns: Columns,
    /// The piece that can be played in place of the next. An empty hold offers the same choices
    /// as one that has the queue's first piece, so there always is one.
    spare: Piece,
    streak: u32,
    back_to_back: bool,
}

impl Position {
    #[inline(always)]
    fn clear(&self, rest: Rest, rows: u32) -> Clear {
        let combo = if rows > 0 { self.streak } else { 0 };
        Clear { rows, spin: rest.spin, combo, follows_difficult: self.back_to_back, level: 1 }
    }
}

/// A line of play.
#[derive(Clone, Copy)]
struct Line {
    end: Position,
    /// The worth of its moves.
    earned: i32,
    /// The same, and the worth of its end.
    score: i32,
    /// `None` until it has a move.
    plan: Option<Plan>,
}

/// The best lines of one length.
struct Beam {
    width: usize,
    lines: Vec<Line>,
    /// A line with no higher score than this can't get in.
    bar: i32,
}

impl Beam {
    /// Keeps the best lines, in order. Of lines with one score the earlier wins, and one that only
    /// puts the same moves in another order goes.
    fn trim(&mut self) {
        self.lines.sort_by_key(|line| Reverse(line.score));
        self.lines.dedup_by(|a, b| a.score == b.score && a.end == b.end);
        self.lines.truncate(self.width);
        self.bar = self.lines.get(self.width - 1).map_or(i32::MIN, |line| line.score);
    }
}

/// The start of the best line, of `width` that are followed. There is none if every move loses.
pub(super) fn best_plan(
    level: Level,
    field: &Field,
    weights: &Weights,
    width: usize,
) -> Option<Plan> {
    let mut coming = field.hold.into_iter().chain(field.queue.iter().copied());
    let start = Position {
        columns: columns_of(&field.board, START_ROWS),
        spare: coming.next()?,
        streak: field.streak,
        back_to_back: field.back_to_back,
    };
    let later = coming.map(|piece| (Pose::new(piece, SPAWN), true));
    let turns = std::iter::once((field.pose, field.may_hold)).chain(later);

    let mut lines = vec![Line { end: start, earned: 0, score: 0, plan: None }];
    for ((pose, may_hold), pieces_before) in turns.zip(0..) {
        let turn = Turn { weights, pose, may_hold, pieces_before };
        let longer = dispatch!(level, simd => turn.extend(simd, &lines, width));
        if longer.is_empty() {
            break;
        }
        lines = longer;
    }
    lines[0].plan
}

/// One piece's turn.
struct Turn<'a> {
    weights: &'a Weights,
    /// Where the piece starts.
    pose: Pose,
    may_hold: bool,
    pieces_before: u8,
}

impl Turn<'_> {
    /// The best `width` lines that are one move longer than one of `lines`.
    #[inline(always)]
    fn extend<S: Simd>(&self, simd: S, lines: &[Line], width: usize) -> Vec<Line> {
        let mut beam = Beam { width, lines: Vec::new(), bar: i32::MIN };
        let mut rests = Vec::new();
        for line in lines {
            let board = Walled::new(&line.end.columns);
            rests.clear();
            board.add_rests(simd, self.pose, &mut rests);
            let without_hold = rests.len();
            let spare = Pose::new(line.end.spare, SPAWN);
            // A piece that has no room ends the game before it can be held.
            if self.may_hold && without_hold > 0 && spare != self.pose {
                board.add_rests(simd, spare, &mut rests);
            }
            for (rests, first) in rests.chunks(S::u32s::LEN).zip((0..).step_by(S::u32s::LEN)) {
                let (rows, scores) =
                    score_rests(simd, &line.end.columns, rests, &self.weights.board);
                for (lane, &rest) in rests.iter().enumerate() {
                    let plan = Plan { holds: first + lane >= without_hold, rest, aim: None };
                    self.offer(line, plan, rows[lane], scores[lane].cast_signed(), &mut beam);
                }
            }
            if beam.lines.len() >= 2 * width {
                beam.trim();
            }
        }
        beam.trim();
        beam.lines
    }

    /// Adds to `beam`, if it is good enough, `line` and then a move that clears so many `rows`.
    #[inline(always)]
    fn offer(&self, line: &Line, step: Plan, rows: u32, board_score: i32, beam: &mut Beam) {
        let (weights, Rest { pose, spin }) = (self.weights, step.rest);
        let clear = line.end.clear(step.rest, rows);
        let mut earned = line.earned;
        if rows > 0 || spin != Spin::None {
            let burned = if clear.is_difficult() { 0 } else { weights.burned_rows };
            earned += (i64::from(weights.points) * clear.points() / 100) as i32;
            earned += (weights.cleared_rows + burned) * rows as i32;
        }
        earned += weights.wasted_t * i32::from(pose.piece == Piece::T && spin == Spin::None);
        let spare = if step.holds { self.pose.piece } else { line.end.spare };
        let back_to_back = if rows > 0 { clear.is_difficult() } else { line.end.back_to_back };
        let score = earned
            + board_score
            + weights.back_to_back * i32::from(back_to_back)
            + weights.held_t * i32::from(spare == Piece::T);
        if score <= beam.bar || is_out_of_view(pose) {
            return;
        }

        let mut columns = line.end.columns;
        for (x, y) in pose.places() {
            columns[x] |= 1 << y;
        }
        clear_rows(&mut columns);
        let streak = if rows > 0 { clear.combo + 1 } else { 0 };
        let mut plan = line.plan.unwrap_or(step);
        if plan.aim.is_none() && clear.is_difficult() {
            plan.aim = Some(Aim { spin, rows: rows as u8, pieces_before: self.pieces_before });
        }
        let end = Position { columns, spare, streak, back_to_back };
        beam.lines.push(Line { end, earned, score, plan: Some(plan) });
    }
}
