//! What the blocks in a picture say of the stack before it, and of the piece.

use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};

impl Board {
    /// Whether a piece fits at `pose` and can't fall from there.
    fn lets_rest(&self, pose: Pose) -> bool {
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

    /// The piece that has a block on `cell`, if it touches no other block and not the floor.
    pub(super) fn in_mid_air(&self, cell: Point) -> Option<Pose> {
        let mut joined = vec![cell];
        for done in 0..4 {
            let (x, y) = *joined.get(done)?;
            for side in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                if self.has(side) && !joined.contains(&side) {
                    joined.push(side);
                }
            }
        }
        tetromino(&joined).filter(|_| joined.iter().all(|&(_, y)| y > 0))
    }

    fn count(&self) -> usize {
        self.bits().iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The cells that are filled here and not in `other`, in the rows that both have.
    pub(super) fn beyond(&self, other: &Self) -> impl Iterator<Item = Point> {
        cells_in(
            self.width(),
            self.bits().iter().zip(other.bits()).map(|(own, other)| own & !other),
        )
    }

    /// Whether a picture's blocks are exactly `stack`, leaving aside its rows above the view.
    pub(super) fn equals_in_view(&self, stack: &Self) -> bool {
        stack.bits().starts_with(self.bits())
    }

    /// Whether these blocks are `stack` and at most one piece.
    pub(super) fn has_piece_over(&self, stack: &Self) -> bool {
        let mut rows = self.bits().iter().zip(stack.bits());
        // The count of extra blocks, unless one of the stack's is missing.
        let more = rows.try_fold(0, |more, (own, other)| {
            (other & !own == 0).then(|| more + (own & !other).count_ones())
        });
        more.is_some_and(|more| more <= 4)
    }

    /// The cells of the falling piece, if these blocks are `stack` and at most one piece.
    pub(super) fn piece_over(&self, stack: &Self) -> Option<Vec<Point>> {
        let mut cells: Vec<Point> =
            self.has_piece_over(stack).then(|| self.beyond(stack).collect())?;
        cells.sort_unstable();
        Some(cells)
    }

    /// Whether these blocks can show `stack` after a piece has locked at `pose`.
    pub(super) fn can_follow_lock(&self, stack: &Self, pose: Pose) -> bool {
        let landed = stack.with(pose);
        self.has_piece_over(&landed)
            || landed.has_full_row() && self.has_piece_over(&landed.cleared())
    }

    /// Each place where `piece` may have locked on `stack`, for these blocks to follow.
    pub(super) fn locks(&self, stack: &Self, piece: Piece) -> Vec<Pose> {
        let is_rest = |pose: &Pose| stack.lets_rest(*pose);
        let mut poses = Vec::new();
        // Without a clear, the piece is among the cells that are new here.
        if stack.beyond(self).next().is_none() && self.beyond(stack).nth(8).is_none() {
            let shows = |pose: &Pose| self.in_view(*pose).all(|cell| self.has(cell));
            for cell in self.beyond(stack) {
                poses.extend(standing_on(piece, cell).filter(shows).filter(is_rest));
            }
        }
        // A clear takes a row of blocks, and two pieces bring no more than eight.
        if self.count() + self.width() <= stack.count() + 8 {
            poses.extend(stack.rests_in_gaps(piece));
        }

        poses.sort_unstable_by_key(|pose| (pose.y, pose.x, pose.turns));
        poses.dedup();
        poses.retain(|&pose| self.can_follow_lock(stack, pose));
        poses
    }

    /// The cells of `pose` that are under the top of these rows, in a fixed order.
    pub(super) fn in_view(&self, pose: Pose) -> impl Iterator<Item = Point> + use<> {
        let height = self.height() as i8;
        pose.footprint().into_iter().filter(move |&(_, y)| y < height)
    }

    /// Each way in which `piece` shows exactly `cells`, with the rest of it above these rows.
    pub(super) fn poses_showing(&self, piece: Piece, cells: &[Point]) -> Vec<Pose> {
        let Some(&(x, y)) = cells.first() else { return Vec::new() };
        // The first cell of a pose that is wholly in view is the first of its footprint.
        if cells.len() == 4 {
            let shapes = (0..4).map(|turns| Pose::new(piece, (0, 0)).turned(turns));
            let poses = shapes.map(|shape| {
                shape.shifted((x - shape.footprint()[0].0, y - shape.footprint()[0].1))
            });
            return poses.filter(|pose| pose.footprint() == cells).collect();
        }
        covering(piece, (x, y))
            .filter(|&pose| self.in_view(pose).eq(cells.iter().copied()))
            .collect()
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
