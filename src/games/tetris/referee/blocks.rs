//! The geometry of blocks and pieces that only the referee needs.

use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};

impl Board {
    /// Whether a piece fits at `pose` and can't fall from there.
    pub(super) fn lets_rest(&self, pose: Pose) -> bool {
        self.has_room_for(pose) && self.holds_up(pose)
    }

    /// Every place where `piece` can lie at rest.
    pub(super) fn rests(&self, piece: Piece) -> impl Iterator<Item = Pose> {
        let top = self.stack_height();
        let centers = (0..top as i8 + 3).flat_map(|y| (0..self.width() as i8).map(move |x| (x, y)));
        centers.flat_map(move |center| shapes(piece, center)).filter(|&pose| self.lets_rest(pose))
    }

    /// The places where `piece` may fill a row as it comes to rest. Some are given twice.
    pub(super) fn rests_in_gaps(&self, piece: Piece) -> impl Iterator<Item = Pose> {
        let is_almost_full = |row: u64| row.count_ones() as usize + 4 >= self.width();
        // The piece must fill all of a row's gaps, and so the first.
        let first_gap =
            move |&row: &u64| if is_almost_full(row) { !row & row.wrapping_add(1) } else { 0 };
        cells_in(self.width(), self.bits().iter().map(first_gap))
            .flat_map(move |cell| {
                shapes(piece, (0, 0)).flat_map(move |shape| placed_on(shape, cell))
            })
            .filter(|&pose| self.lets_rest(pose))
    }

    /// Whether there are blocks in all rows from the floor to this one.
    pub(super) fn is_piled_up_to(&self, row: usize) -> bool {
        self.bits()[..=row].iter().all(|&bits| bits != 0)
    }

    /// These blocks but those of `pose`.
    pub(super) fn without(&self, pose: Pose) -> Self {
        let mut board = self.clone();
        board.paint(pose, EMPTY);
        board
    }

    /// The filled cells, from the floor up.
    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = Point> {
        cells_in(self.width(), self.bits().iter().copied())
    }

    pub(super) fn count(&self) -> usize {
        self.bits().iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The cells that are filled here and not in `other`, in the rows that both have.
    pub(super) fn beyond(&self, other: &Self) -> impl DoubleEndedIterator<Item = Point> {
        cells_in(
            self.width(),
            self.bits().iter().zip(other.bits()).map(|(own, other)| own & !other),
        )
    }

    /// How many cells are [`beyond`](Self::beyond) `other`.
    pub(super) fn count_beyond(&self, other: &Self) -> usize {
        let rows = self.bits().iter().zip(other.bits());
        rows.map(|(own, other)| (own & !other).count_ones() as usize).sum()
    }

    /// Whether a picture's blocks are exactly `stack`, leaving aside its rows above the view.
    pub(super) fn equals_in_view(&self, stack: &Self) -> bool {
        stack.bits().starts_with(self.bits())
    }

    /// The other blocks, in the order of a footprint, if these have all of `stack`.
    pub(super) fn over(&self, stack: &Self) -> Option<Vec<Point>> {
        if stack.count_beyond(self) > 0 {
            return None;
        }
        let mut cells: Vec<Point> = self.beyond(stack).collect();
        cells.sort_unstable();
        Some(cells)
    }

    /// The cells of `pose` that are under the top of these rows, in a fixed order.
    pub(super) fn in_view(&self, pose: Pose) -> impl Iterator<Item = Point> + use<> {
        let height = self.height() as i8;
        pose.footprint().into_iter().filter(move |&(_, y)| y < height)
    }
}

/// The cells whose bits are set in `rows`.
fn cells_in(
    width: usize,
    rows: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator,
) -> impl DoubleEndedIterator<Item = Point> {
    rows.enumerate().filter(|&(_, bits)| bits != 0).flat_map(move |(y, bits)| {
        (0..width).filter(move |x| bits >> x & 1 == 1).map(move |x| (x as i8, y as i8))
    })
}

/// How many different shapes `piece` has as it turns.
pub(super) fn shape_count(piece: Piece) -> u8 {
    match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        _ => 4,
    }
}

/// `piece` in each of its shapes.
pub(super) fn shapes(piece: Piece, center: Point) -> impl Iterator<Item = Pose> {
    (0..shape_count(piece)).map(move |turns| Pose::new(piece, center).turned(turns))
}

/// Each pose of `piece` that has a block on `cell`.
pub(super) fn covering(piece: Piece, cell: Point) -> impl Iterator<Item = Pose> {
    (0..4).flat_map(move |turns| placed_on(Pose::new(piece, (0, 0)).turned(turns), cell))
}

/// Each shape of `piece`, with the leftmost of its lowest blocks on `cell`.
pub(super) fn standing_on(piece: Piece, (x, y): Point) -> impl Iterator<Item = Pose> {
    shapes(piece, (0, 0)).map(move |pose| {
        let (dx, dy) = pose.cells().into_iter().min_by_key(|&(x, y)| (y, x)).unwrap_or_default();
        pose.shifted((x - dx, y - dy))
    })
}

/// `shape`, moved so that each of its blocks in turn is on `cell`.
fn placed_on(shape: Pose, (x, y): Point) -> [Pose; 4] {
    shape.cells().map(|(dx, dy)| shape.shifted((x - dx, y - dy)))
}

/// A piece that is made of exactly these cells.
pub(super) fn tetromino(cells: &[Point]) -> Option<Pose> {
    let mut cells: [Point; 4] = cells.try_into().ok()?;
    cells.sort_unstable();
    let mut poses = Piece::ALL.into_iter().flat_map(|piece| covering(piece, cells[0]));
    poses.find(|pose| pose.footprint() == cells)
}
