//! The blocks that have come to rest, under any rules and on a board of any size.

use std::slice::ChunksExact;

use super::piece::{Point, Pose};

/// The width of the board under the `classic`, `guideline` and `research` rules.
pub(crate) const WIDTH: usize = 10;
/// The tile of an empty cell.
pub(crate) const EMPTY: u8 = 0;

/// What stands in a piece's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Wall,
    Floor,
    Ceiling,
    Block,
}

/// The blocks that have come to rest. Columns count from the left and rows from the floor, both
/// from 0. The board that a player is shown has 10 columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// At most 64.
    width: usize,
    /// Row by row from the floor up.
    tiles: Vec<u8>,
    /// For each row, bit `x` is set where its tile isn't empty.
    bits: Vec<u64>,
}

impl Board {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { width, tiles: vec![EMPTY; width * height], bits: vec![0; height] }
    }

    /// The board with these `rows` of tiles, which run from the floor up.
    pub(crate) fn of_rows<'a>(width: usize, rows: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut tiles = Vec::with_capacity(width * rows.size_hint().0);
        rows.for_each(|row| tiles.extend_from_slice(row));
        let bits_of =
            |row: &[u8]| row.iter().rfold(0, |bits, &tile| bits << 1 | u64::from(tile != EMPTY));
        Self { width, bits: tiles.chunks_exact(width).map(bits_of).collect(), tiles }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// How many rows it has. Under the guideline rules, that includes the 20 above the view.
    pub fn height(&self) -> usize {
        self.bits.len()
    }

    /// Whether there is a block in this cell.
    pub fn is_filled(&self, column: usize, row: usize) -> bool {
        column < self.width && self.bits.get(row).is_some_and(|bits| bits >> column & 1 == 1)
    }

    /// For each column, the rows up to and including its highest block.
    pub fn column_heights(&self) -> [usize; WIDTH] {
        std::array::from_fn(|column| self.column_height(column))
    }

    fn column_height(&self, column: usize) -> usize {
        self.bits.iter().rposition(|bits| bits >> column & 1 == 1).map_or(0, |row| row + 1)
    }

    /// The rows up to and including the highest block.
    pub(crate) fn stack_height(&self) -> usize {
        self.bits.iter().rposition(|&bits| bits != 0).map_or(0, |row| row + 1)
    }

    /// How many empty cells have a block somewhere above them.
    pub fn holes(&self) -> usize {
        let (mut covered, mut holes) = (0_u64, 0);
        for bits in self.bits.iter().rev() {
            holes += (covered & !bits).count_ones() as usize;
            covered |= bits;
        }
        holes
    }

    /// The shape of the stack, which `Overview` charts. Full rows are about to go, so they add no
    /// height and cover nothing.
    pub(crate) fn measures(&self) -> Vec<(&'static str, i64)> {
        let stack = self.cleared();
        vec![("Stack height", stack.stack_height() as i64), ("Holes", stack.holes() as i64)]
    }

    /// The tiles of each row, from the floor up.
    pub(crate) fn rows(&self) -> ChunksExact<'_, u8> {
        self.tiles.chunks_exact(self.width)
    }

    /// For each row from the floor up, a bit for each block. Boards of one shape have equal bits,
    /// whatever their colors.
    pub(crate) fn bits(&self) -> &[u64] {
        &self.bits
    }

    /// The rows of the stack as text, with the top one first.
    pub(crate) fn spelled(&self, letter: impl Fn(u8) -> char) -> Vec<String> {
        let rows = self.rows().take(self.stack_height()).rev();
        rows.map(|row| row.iter().copied().map(&letter).collect()).collect()
    }

    pub(crate) fn tile(&self, x: usize, y: usize) -> u8 {
        self.tiles[y * self.width + x]
    }

    pub(crate) fn set(&mut self, x: usize, y: usize, tile: u8) {
        self.tiles[y * self.width + x] = tile;
        self.bits[y] = self.bits[y] & !(1 << x) | u64::from(tile != EMPTY) << x;
    }

    /// Whether there is a block at `cell`, which may be off the board.
    pub(crate) fn has(&self, cell: Point) -> bool {
        self.obstacle_at(cell) == Some(Obstacle::Block)
    }

    pub(crate) fn obstacle_at(&self, (x, y): Point) -> Option<Obstacle> {
        match self.bits.get(y as usize) {
            _ if x as usize >= self.width => Some(Obstacle::Wall),
            Some(bits) => (bits >> x & 1 == 1).then_some(Obstacle::Block),
            None if y < 0 => Some(Obstacle::Floor),
            None => Some(Obstacle::Ceiling),
        }
    }

    /// `pose`, if it fits.
    pub(crate) fn admit(&self, pose: Pose) -> Result<Pose, Obstacle> {
        pose.cells().into_iter().find_map(|cell| self.obstacle_at(cell)).map_or(Ok(pose), Err)
    }

    pub(crate) fn has_room_for(&self, pose: Pose) -> bool {
        let is_free = |(x, y): Point| {
            (x as usize) < self.width
                && self.bits.get(y as usize).is_some_and(|bits| bits >> x & 1 == 0)
        };
        pose.cells().into_iter().all(is_free)
    }

    pub(crate) fn holds_up(&self, pose: Pose) -> bool {
        !self.has_room_for(pose.shifted((0, -1)))
    }

    /// Where a piece at `pose` comes to rest.
    pub(crate) fn dropped(&self, mut pose: Pose) -> Pose {
        while !self.holds_up(pose) {
            pose = pose.shifted((0, -1));
        }
        pose
    }

    /// Where a piece between the walls comes to rest when it falls in from above the board.
    /// It may stick out at the top.
    pub(crate) fn dropped_in(&self, pose: Pose) -> Pose {
        let lift_needed = |(x, y): Point| self.column_height(x as usize) as i8 - y;
        pose.shifted((0, pose.cells().into_iter().map(lift_needed).fold(i8::MIN, i8::max)))
    }

    /// Makes blocks of a piece.
    pub(crate) fn put(&mut self, pose: Pose) {
        self.paint(pose, pose.piece.tile());
    }

    /// Gives `tile` to the cells of `pose` that are on the board.
    pub(crate) fn paint(&mut self, pose: Pose, tile: u8) {
        for (x, y) in pose.places() {
            if x < self.width && y < self.height() {
                self.set(x, y, tile);
            }
        }
    }

    /// This board with the blocks of `pose`.
    pub(crate) fn with(&self, pose: Pose) -> Self {
        let mut board = self.clone();
        board.put(pose);
        board
    }

    pub(crate) fn is_full(&self, row: usize) -> bool {
        self.bits[row] == u64::MAX >> (64 - self.width)
    }

    /// From the floor up.
    pub(crate) fn full_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.height()).filter(|&row| self.is_full(row))
    }

    pub(crate) fn has_full_row(&self) -> bool {
        self.full_rows().next().is_some()
    }

    /// Takes a row out. Those above it come down.
    pub(crate) fn remove_row(&mut self, row: usize) {
        self.tiles.drain(row * self.width..(row + 1) * self.width);
        self.tiles.resize(self.tiles.len() + self.width, EMPTY);
        self.bits.remove(row);
        self.bits.push(0);
    }

    /// Removes the full rows and returns how many there were.
    pub(crate) fn clear_rows(&mut self) -> u32 {
        let mut cleared = 0;
        for row in (0..self.height()).rev() {
            if self.is_full(row) {
                self.remove_row(row);
                cleared += 1;
            }
        }
        cleared
    }

    /// This board without its full rows.
    pub(crate) fn cleared(&self) -> Self {
        let mut board = self.clone();
        board.clear_rows();
        board
    }

    /// Pushes in a row of `tile` from below, with one gap. The top row is lost.
    pub(crate) fn raise(&mut self, tile: u8, gap: usize) {
        self.tiles.rotate_right(self.width);
        self.bits.rotate_right(1);
        for x in 0..self.width {
            self.set(x, 0, if x == gap { EMPTY } else { tile });
        }
    }
}
