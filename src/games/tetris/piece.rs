//! The seven pieces, and where one is.

use std::fmt;
use std::sync::LazyLock;

/// One of the seven shapes of four cells. It displays as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Four in a row.
    I,
    /// Three in a row, with one above the left end.
    J,
    /// Three in a row, with one above the right end.
    L,
    /// The square.
    O,
    /// Two pairs, the upper one to the right.
    S,
    /// Two pairs, the upper one to the left.
    Z,
    /// Three in a row, with one above the middle.
    T,
}

/// A column from the left and a row from the floor, both from 0.
pub(crate) type Point = (i8, i8);

impl Piece {
    /// Seeds index into this, so its order is fixed.
    pub(crate) const ALL: [Self; 7] =
        [Self::I, Self::J, Self::L, Self::O, Self::S, Self::Z, Self::T];

    pub(crate) fn letter(self) -> char {
        b"IJLOSZT"[self as usize].into()
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// This piece's index among the tiles of a Tetris layout.
    pub(crate) fn tile(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn from_tile(tile: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.tile() == tile)
    }

    /// The cells around the center, as the piece appears.
    const fn offsets(self) -> [Point; 4] {
        match self {
            Self::I => [(0, 0), (1, 0), (-1, 0), (2, 0)],
            Self::J => [(0, 0), (1, 0), (-1, 0), (-1, 1)],
            Self::L => [(0, 0), (1, 0), (-1, 0), (1, 1)],
            Self::O => [(0, 0), (1, 1), (0, 1), (1, 0)],
            Self::S => [(0, 0), (-1, 0), (0, 1), (1, 1)],
            Self::Z => [(0, 0), (1, 0), (0, 1), (-1, 1)],
            Self::T => [(0, 0), (1, 0), (-1, 0), (0, 1)],
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

const fn turned((dx, dy): Point, clockwise_turns: usize) -> Point {
    [(dx, dy), (dy, -dx), (-dx, -dy), (-dy, dx)][clockwise_turns]
}

/// Each piece's offsets after each number of turns.
type Shapes = [[[Point; 4]; 4]; 7];

static SHAPES: Shapes = {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 4 {
        let (piece, turns, cell) = (index / 16, index / 4 % 4, index % 4);
        shapes[piece][turns][cell] = turned(Piece::ALL[piece].offsets()[cell], turns);
        index += 1;
    }
    shapes
};

/// The same with each shape's offsets sorted, as searches compare very many poses.
static SORTED_SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let mut shapes = SHAPES;
    shapes.iter_mut().flatten().for_each(|offsets| offsets.sort_unstable());
    shapes
});

/// A piece, turned about its center and put somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pose {
    pub piece: Piece,
    /// Clockwise quarter turns, 0 to 3.
    pub turns: u8,
    pub x: i8,
    pub y: i8,
}

impl Pose {
    pub(crate) fn new(piece: Piece, (x, y): Point) -> Self {
        Self { piece, turns: 0, x, y }
    }

    pub(crate) fn cells(self) -> [Point; 4] {
        self.cells_from(&SHAPES)
    }

    fn cells_from(self, shapes: &Shapes) -> [Point; 4] {
        // `array::map` is several times as slow in a build for the tests.
        let mut cells = shapes[self.piece as usize][usize::from(self.turns % 4)];
        for (x, y) in &mut cells {
            (*x, *y) = (*x + self.x, *y + self.y);
        }
        cells
    }

    /// The cells of a piece that is on a board, as the public API gives them.
    pub(crate) fn places(self) -> [(usize, usize); 4] {
        self.cells().map(|(x, y)| (x as usize, y as usize))
    }

    /// The point at an offset from the center that turns with the piece.
    pub(crate) fn at(self, offset: Point) -> Point {
        let (dx, dy) = turned(offset, self.turns as usize);
        (self.x + dx, self.y + dy)
    }

    /// The cells in a fixed order, which is equal for poses that cover the same cells.
    pub(crate) fn footprint(self) -> [Point; 4] {
        self.cells_from(&SORTED_SHAPES)
    }

    pub(crate) fn shifted(self, (dx, dy): Point) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub(crate) fn turned(self, clockwise_turns: u8) -> Self {
        Self { turns: (self.turns + clockwise_turns) % 4, ..self }
    }

    /// This pose moved so that its leftmost cell is in `column` and its lowest in row 0.
    pub(crate) fn on_floor_at(self, column: i8) -> Self {
        let (left, bottom) =
            self.cells().into_iter().fold((self.x, self.y), |(a, b), (x, y)| (a.min(x), b.min(y)));
        self.shifted((column - left, -bottom))
    }
}
