//! Every place where keys can bring a piece to rest, found on bitboards.
//!
//! A word stands for one way up and one column of the piece's center, and has a bit for each row.

#![expect(clippy::inline_always)]

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::games::tetris::board::WIDTH;
use crate::games::tetris::guideline::Spin;
use crate::games::tetris::movement::{Kick, LAST_KICK, srs_kicks, turned_in_place};
use crate::games::tetris::piece::{Piece, Point, Pose};
use crate::games::tetris::players::columns::{Columns, covered};

/// A turn moves a piece's center by at most this many columns or rows.
const MARGIN: usize = 3;
/// The words for one way up: the board's columns, and those of the walls.
const SPAN: usize = WIDTH + 2 * MARGIN;
/// A piece's cells are at most this many columns or rows from its center.
const RADIUS: usize = 2;

type Words = [u32; 4 * SPAN];

/// Where a piece comes to rest, and the best spin with which it can get there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rest {
    pub pose: Pose,
    pub spin: Spin,
}

/// A move of a piece's center, which may turn it.
#[derive(Clone, Copy)]
struct Step {
    words: isize,
    rows: i8,
}

impl Step {
    fn between(from: Pose, to: Pose) -> Self {
        let turns = isize::from(to.turns) - isize::from(from.turns);
        Self { words: turns * SPAN as isize + isize::from(to.x - from.x), rows: to.y - from.y }
    }

    /// The rows of `word` from which this step leads to a bit of `words`.
    #[inline(always)]
    fn leads_to(self, words: &Words, word: usize) -> u32 {
        raised(words[word.wrapping_add_signed(self.words) % words.len()], -self.rows)
    }
}

#[inline(always)]
fn raised(bits: u32, rows: i8) -> u32 {
    (u64::from(bits) << (rows + MARGIN as i8) >> MARGIN) as u32
}

/// What the rules say of a piece that is one way up.
struct Shape {
    cells: [Point; 4],
    /// The tries of the two turns that end this way up.
    turns_in: [[Step; LAST_KICK + 1]; 2],
    /// The step to the first way up that covers the same cells, if that is another.
    twin: Option<Step>,
}

impl Shape {
    fn of(pose: Pose) -> Self {
        let turns_in = [(3, true), (1, false)].map(|(back, clockwise)| {
            let from = pose.turned(back);
            let turned = turned_in_place(from, 4 - back);
            srs_kicks(from, clockwise).map(|kick| Step::between(from, turned.shifted(kick)))
        });
        let twin = (0..pose.turns).find_map(|turns| {
            let other = Pose { turns, ..pose };
            let ((x, y), (other_x, other_y)) = (pose.footprint()[0], other.footprint()[0]);
            let other = other.shifted((x - other_x, y - other_y));
            (other.footprint() == pose.footprint()).then(|| Step::between(pose, other))
        });
        Self { cells: pose.cells(), turns_in, twin }
    }
}

static SHAPES: LazyLock<[[Shape; 4]; 7]> = LazyLock::new(|| {
    Piece::ALL
        .map(|piece| [0, 1, 2, 3].map(|turns| Shape::of(Pose::new(piece, (0, 0)).turned(turns))))
});

/// A board with its walls, and lifted so that the floor has bits too.
pub(super) struct Walled {
    columns: [u32; SPAN + 2 * RADIUS],
    height: i8,
}

impl Walled {
    #[inline(always)]
    pub(super) fn new(columns: &Columns) -> Self {
        let (mut walled, mut blocks) = ([u32::MAX; SPAN + 2 * RADIUS], 0);
        for (x, column) in columns.iter().enumerate() {
            walled[RADIUS + MARGIN + x] = !(!column << RADIUS);
            blocks |= column;
        }
        Self { columns: walled, height: (u32::BITS - blocks.leading_zeros()) as i8 }
    }

    /// For each column of centers, the rows where the cell at `offset` from them is taken.
    #[inline(always)]
    fn taken<S: Simd>(&self, simd: S, (dx, dy): Point) -> u32x16<S> {
        let columns = &self.columns[(RADIUS as i8 + dx) as usize..][..SPAN];
        // A signed shift keeps the walls whole at the top.
        (u32x16::from_slice(simd, columns).cast_signed() >> (RADIUS as i8 + dy) as u32)
            .cast_unsigned()
    }

    fn is_taken(&self, (x, y): Point) -> bool {
        self.columns[((RADIUS + MARGIN) as i8 + x) as usize] >> (RADIUS as i8 + y) & 1 == 1
    }

    /// Adds each place where a piece at `start` can come to rest. There is none if it does not fit.
    #[inline(always)]
    pub(super) fn add_rests<S: Simd>(&self, simd: S, start: Pose, rests: &mut Vec<Rest>) {
        let flood = self.flood(simd, start);
        for (turns, shape) in flood.shapes.iter().enumerate() {
            for x in 0..WIDTH {
                let word = turns * SPAN + MARGIN + x;
                let mut rows = flood.reached[word] & !(flood.free[word] << 1);
                if let Some(twin) = shape.twin {
                    rows &= !twin.leads_to(&flood.reached, word);
                }
                while rows != 0 {
                    let y = rows.trailing_zeros();
                    let pose = Pose { turns: turns as u8, x: x as i8, y: y as i8, ..start };
                    let spin_by = |kick| Spin::among(|cell| self.is_taken(cell), pose, kick);
                    let spin = match spin_by(Some(0)) {
                        Spin::None => Spin::None,
                        _ => spin_by(flood.latest_kick_into(word, 1 << y)),
                    };
                    rests.push(Rest { pose, spin });
                    rows &= rows - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn flood<S: Simd>(&self, simd: S, start: Pose) -> Flood {
        let shapes = &SHAPES[start.piece as usize];
        let mut flood = Flood { shapes, free: [0; 4 * SPAN], reached: [0; 4 * SPAN] };
        // Above the stack a piece can turn and shift at will, and drop into any uncovered place.
        let is_in_the_open = start.y >= self.height + RADIUS as i8;
        let mut unfinished = 0;
        for (turns, shape) in shapes.iter().enumerate() {
            let mut taken = u32x16::splat(simd, 0);
            for cell in shape.cells {
                taken |= self.taken(simd, cell);
            }
            let unreached =
                if is_in_the_open { covered(taken) } else { u32x16::splat(simd, u32::MAX) };
            (!taken).store_slice(&mut flood.free[turns * SPAN..][..SPAN]);
            (!unreached).store_slice(&mut flood.reached[turns * SPAN..][..SPAN]);
            unfinished |= unreached.simd_ne(taken).to_bitmask() << (turns * SPAN);
        }
        let word = usize::from(start.turns) * SPAN + MARGIN + start.x as usize;
        flood.reached[word] |= flood.free[word] & 1 << start.y;
        flood.spread(unfinished);
        flood
    }
}

/// Where a piece fits, and where it is known to get.
struct Flood {
    shapes: &'static [Shape; 4],
    free: Words,
    reached: Words,
}

impl Flood {
    /// Reaches all that can be reached in the words that have a bit in `unfinished`.
    #[inline(always)]
    fn spread(&mut self, mut unfinished: u64) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut words = unfinished;
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                words &= words - 1;
                let wanted = self.free[word] & !self.reached[word];
                let beside = self.reached[word - 1] | self.reached[word + 1];
                let mut found = wanted & (beside | self.reached[word] >> 1);
                if found != wanted {
                    found |= self.turned_into(word, wanted).iter().fold(0, |all, rows| all | rows);
                }
                while found >> 1 & wanted & !found != 0 {
                    found |= found >> 1 & wanted;
                }
                self.reached[word] |= found;
                has_grown |= found != 0;
                unfinished &= !(u64::from(found == wanted) << word);
            }
        }
    }

    /// For each kick, those of the `wanted` rows of `word` that a turn leads to by that kick.
    #[inline(always)]
    fn turned_into(&self, word: usize, wanted: u32) -> [u32; LAST_KICK + 1] {
        let mut arrivals = [0; LAST_KICK + 1];
        for kicks in &self.shapes[word / SPAN].turns_in {
            for (kick, step) in kicks.iter().enumerate() {
                let from = word.wrapping_add_signed(-step.words) % self.reached.len();
                let mut rows = self.reached[from] & raised(wanted, -step.rows);
                // A turn takes the first kick that fits.
                for earlier in &kicks[..kick] {
                    rows &= !earlier.leads_to(&self.free, from);
                }
                arrivals[kick] |= raised(rows, step.rows);
            }
        }
        arrivals
    }

    fn latest_kick_into(&self, word: usize, row: u32) -> Option<Kick> {
        self.turned_into(word, row).iter().rposition(|&rows| rows != 0)
    }
}
