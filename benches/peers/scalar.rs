//! `bcts` on 10x10 as straightforward scalar bitboard code, one placement at a time.

use cellreplay::Rng;

const WIDTH: usize = 10;
const HEIGHT: u32 = 10;
const WALL: u32 = (1 << HEIGHT) - 1;

/// I, J, L, O, S, Z and T, as rows (downward) and columns from the center.
const PIECES: [[(i32, i32); 4]; 7] = [
    [(0, 0), (0, 1), (0, -1), (0, 2)],
    [(0, 0), (0, 1), (0, -1), (-1, -1)],
    [(0, 0), (0, 1), (0, -1), (-1, 1)],
    [(0, 0), (-1, 1), (-1, 0), (0, 1)],
    [(0, 0), (0, -1), (-1, 0), (-1, 1)],
    [(0, 0), (0, 1), (-1, 0), (-1, -1)],
    [(0, 0), (0, 1), (0, -1), (-1, 0)],
];

type Columns = [u32; WIDTH];

struct Shape {
    rotations: usize,
    columns: Vec<u32>,
    height: u32,
}

fn shapes(mut cells: [(i32, i32); 4]) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    for rotations in 0..4 {
        let (bottom, left) =
            cells.iter().fold((i32::MIN, i32::MAX), |(bottom, left), &(row, column)| {
                (bottom.max(row), left.min(column))
            });
        let mut columns = vec![0_u32; 4];
        for (row, column) in cells {
            columns[(column - left) as usize] |= 1 << (bottom - row);
        }
        columns.retain(|&bits| bits != 0);
        if shapes.iter().all(|shape| shape.columns != columns) {
            shapes.push(Shape {
                rotations,
                height: height(columns.iter().fold(0, |all, bits| all | bits)),
                columns,
            });
        }
        cells = cells.map(|(row, column)| (-column, row));
    }
    shapes
}

fn height(column: u32) -> u32 {
    u32::BITS - column.leading_zeros()
}

/// The score, the board and the rows cleared, unless the piece sticks out.
fn place(mut board: Columns, shape: &Shape, left: usize) -> Option<(i32, Columns, u32)> {
    let lifts = shape
        .columns
        .iter()
        .zip(&board[left..])
        .map(|(bits, &column)| height(column).saturating_sub(bits.trailing_zeros()));
    let row = lifts.max().filter(|row| row + shape.height <= HEIGHT)?;
    for (bits, column) in shape.columns.iter().zip(&mut board[left..]) {
        *column |= bits << row;
    }
    let full = board.iter().fold(WALL, |full, column| full & column);
    let mut eroded = 0;
    if full != 0 {
        eroded = full.count_ones()
            * shape.columns.iter().map(|bits| (bits << row & full).count_ones()).sum::<u32>();
        for cleared in (0..HEIGHT).rev().filter(|row| full >> row & 1 == 1) {
            let below = (1 << cleared) - 1;
            board = board.map(|column| column & below | column >> 1 & !below);
        }
    }
    let landing_in_half_rows = (2 * row + shape.height - 1) as i32;
    Some((
        2 * (660 * eroded as i32 - penalty(&board)) - 1263 * landing_in_half_rows,
        board,
        full.count_ones(),
    ))
}

fn penalty(board: &Columns) -> i32 {
    let mut row_transitions = (board[WIDTH - 1] ^ WALL).count_ones();
    let [mut column_transitions, mut holes, mut wells, mut hole_depth, mut holed_rows] = [0; 5];
    for (x, &column) in board.iter().enumerate() {
        let left = if x == 0 { WALL } else { board[x - 1] };
        let right = board.get(x + 1).copied().unwrap_or(WALL);
        row_transitions += (left ^ column).count_ones();
        column_transitions += (column ^ (column << 1 | 1)).count_ones();
        let covered = ((1 << height(column)) - 1) & !column;
        holes += covered.count_ones();
        holed_rows |= covered;
        hole_depth += (column & (column + 1)).count_ones();
        let mut well_cells = left & right & !column;
        while well_cells != 0 {
            wells += well_cells.count_ones();
            well_cells = well_cells >> 1 & !column;
        }
    }
    (922 * row_transitions
        + 1977 * column_transitions
        + 1308 * holes
        + 1049 * wells
        + 161 * hole_depth
        + 2404 * holed_rows.count_ones()) as i32
}

/// Plays a seed's game and returns the rows cleared. `on_move` gets the rotations and the column.
pub(crate) fn play(seed: u64, mut on_move: impl FnMut(usize, usize)) -> u64 {
    let pieces = PIECES.map(shapes);
    let (mut rng, mut board, mut rows) = (Rng::new(seed), [0; WIDTH], 0);
    loop {
        let (mut best, mut top) = (None, i32::MIN);
        for shape in &pieces[rng.below(pieces.len())] {
            for left in 0..=WIDTH - shape.columns.len() {
                if let Some((score, after, cleared)) = place(board, shape, left)
                    && score > top
                {
                    (best, top) = (Some((after, cleared, shape.rotations, left)), score);
                }
            }
        }
        let Some((after, cleared, rotations, left)) = best else { return rows };
        on_move(rotations, left);
        (board, rows) = (after, rows + u64::from(cleared));
    }
}
