//! The classic rules as spreadsheet formulas. Saved workbooks are held to these, so they can't change.
//!
//! The stack is one text: a row of `#`, and then each row from the top with a `#` after it. A place
//! is an index into that, so the walls, the floor and the top need no tests of their own. A shape
//! is a piece in one of its turns, and its place is that of its first cell.

use cellreplay::formulas::{List, Number, SheetRules, Text, Truth};

use super::board::WIDTH;
use super::piece::{Piece, Point, Pose};
use super::round::Round;
use super::sheet::{GRAY, VISIBLE_ROWS, letter};

const KEYS: [(&str, &str); 5] =
    [("a4", "left"), ("d6", "right"), ("w8", "rotate"), ("s2", "down"), ("x5", "drop")];
// The numbers of three of those.
const ROTATE: i64 = 3;
const DOWN: i64 = 4;
const DROP: i64 = 5;

/// The characters of one row, and of the whole stack.
const ROW: i64 = WIDTH as i64 + 1;
const STACK: i64 = ROW * (VISIBLE_ROWS as i64 + 1);
const TURNS: u8 = 4;

const HELP: &str = "A full row scores 10. Pieces fall only when you say so. \
    The long piece must go down one row before it can turn.";

/// The places of a piece's cells, in rising order.
fn places(pose: Pose) -> [i64; 4] {
    let mut places =
        pose.cells().map(|(x, y)| (VISIBLE_ROWS as i64 - i64::from(y)) * ROW + i64::from(x) + 1);
    places.sort_unstable();
    places
}

/// The number of a pose's shape, from 1.
fn shape_of(pose: Pose) -> i64 {
    pose.piece as i64 * i64::from(TURNS) + i64::from(pose.turns) + 1
}

/// What there is to know of each shape.
struct Shapes {
    /// From its first cell to each of the others.
    offsets: [List; 3],
    turned: List,
    /// How its place changes as it turns.
    shift: List,
    appears_at: List,
}

impl Shapes {
    fn new(rules: &mut SheetRules, spawn: Point) -> Self {
        let mut list = |heading: &str, fact: &dyn Fn(Pose) -> i64| {
            let turns = |piece| (0..TURNS).map(move |turns| Pose::new(piece, spawn).turned(turns));
            rules.list(heading, Piece::ALL.into_iter().flat_map(turns).map(fact))
        };
        Self {
            offsets: [1, 2, 3].map(|cell| {
                list(&format!("to cell {}", cell + 1), &|pose| places(pose)[cell] - places(pose)[0])
            }),
            turned: list("turned", &|pose| shape_of(pose.turned(3))),
            shift: list("shift", &|pose| places(pose.turned(3))[0] - places(pose)[0]),
            appears_at: list("appears at", &|pose| places(pose)[0]),
        }
    }

    fn cells(&self, shape: &Number, place: &Number) -> [Number; 4] {
        let [second, third, fourth] = self.offsets.map(|offset| place + offset.at(shape));
        [place.into(), second, third, fourth]
    }

    fn drawn_on(&self, stack: &Text, shape: &Number, place: &Number) -> Text {
        let cells = self.cells(shape, place);
        cells.iter().fold(stack.into(), |stack, cell| stack.with_part(cell, 1, letter_of(shape)))
    }
}

/// The letter of each shape.
fn letters_of_shapes() -> Text {
    Piece::ALL.map(|piece| piece.to_string().repeat(TURNS.into())).concat().as_str().into()
}

fn letter_of(shape: &Number) -> Text {
    letters_of_shapes().part(shape, 1)
}

fn joined([first, second, third, fourth]: [Text; 4]) -> Text {
    first.join(second).join(third).join(fourth)
}

fn are_empty(cells: [Text; 4]) -> Truth {
    joined(cells).is("....")
}

/// How far a piece can fall. `below` has the stack from each of its cells on.
fn fall(below: &[Text; 4], most: i64) -> Number {
    (1..=most).rev().fold(most.into(), |further: Number, rows| {
        are_empty(below.each_ref().map(|text| text.part(rows * ROW + 1, 1))).pick(further, rows - 1)
    })
}

/// The stack that a piece at `place` has landed on, without its full rows, and how many those are.
fn cleared(rules: &mut SheetRules, landed: &Text, place: &Number) -> (Text, Number) {
    // Only the rows of the piece can have filled.
    let top = rules.step("top row", (place - 1) / ROW * ROW + 1);
    let near = rules.step("four rows", landed.part(&top, 4 * ROW));
    let unless_full = [0, 1, 2, 3].map(|row| {
        let row = near.part(row * ROW + 1, ROW);
        row.find(".").exceeds(0).pick(&row, "")
    });
    let kept = rules.step("rows kept", joined(unless_full));
    let full = rules.step("full rows", (near.length() - kept.length()) / ROW);
    let empty_rows = Text::from(&*format!("{}#", ".".repeat(WIDTH))).repeated(&full);
    (landed.with_part(&top, 4 * ROW, kept).with_part(ROW + 1, 0, empty_rows), full)
}

pub(super) fn sheet_rules(round: &Round, spawn: Point, points_per_row: i64) -> SheetRules {
    let (mut rules, key) = SheetRules::keys(&KEYS);
    let shapes = Shapes::new(&mut rules, spawn);
    let mut supply = round.supply.clone();
    let coming: String = (0..SheetRules::MOVES).map(|_| supply.deal().letter()).collect();
    let coming = rules.long_text("coming pieces", &coming);

    let rows = round
        .field
        .board
        .rows()
        .rev()
        .flat_map(|row| row.iter().map(|&tile| letter(tile)).chain(['#']));
    let start: String = "#".repeat(ROW as usize).chars().chain(rows).collect();
    let (stack, next_stack) = rules.carry_text("stack", &start);
    let (shape, next_shape) = rules.carry_number("shape", shape_of(round.field.pose));
    let (place, next_place) = rules.carry_number("place", places(round.field.pose)[0]);
    let (dealt, next_dealt) = rules.carry_number("pieces dealt", 0);
    let (rows, next_rows) = rules.carry_number("rows cleared", round.rows_cleared);

    let turned = rules.step("shape tried", key.is(ROTATE).pick(shapes.turned.at(&shape), &shape));
    let steps = [(-1).into(), 1.into(), shapes.shift.at(&shape), ROW.into(), 0.into()];
    let tried = rules.step("place tried", &place + key.choose::<i64>(steps));
    let below = shapes
        .cells(&turned, &tried)
        .map(|cell| rules.step("below a cell", stack.part(cell, STACK)));
    let fits = rules.step("fits", are_empty(below.each_ref().map(|text| text.part(1, 1))));
    let dropped = &place + fall(&below, spawn.1.into()) * ROW;
    let reached =
        rules.step("place reached", key.is(DROP).pick(dropped, fits.pick(&tried, &place)));
    let lands = rules.step("lands", key.is(DROP).or(key.is(DOWN).and(!&fits)));
    let landed = rules.step("landed", lands.pick(shapes.drawn_on(&stack, &shape, &reached), ""));
    let (without_full_rows, full) = cleared(&mut rules, &landed, &reached);

    let piece = letter_of(&shape);
    let stack = rules.update(next_stack, lands.pick(without_full_rows, &stack));
    let rows = rules.update(next_rows, rows + &full);
    let dealt = rules.update(next_dealt, dealt + lands.pick::<i64>(1, 0));
    let appears = letters_of_shapes().find(coming.part(dealt, 1));
    let shape = rules.update(next_shape, lands.pick(appears, fits.pick(turned, shape)));
    let place = rules.update(next_place, lands.pick(shapes.appears_at.at(&shape), reached));
    let has_room = are_empty(shapes.cells(&shape, &place).map(|cell| stack.part(cell, 1)));
    let is_won = round.goal.map_or(false.into(), |goal| rows.exceeds(goal - 1));
    let is_over = rules.step("ends", is_won.or(!has_room));
    rules.end_when(&is_over);

    let letters: String = (0..=GRAY).map(letter).collect();
    let cells: Text = is_over.pick(&stack, shapes.drawn_on(&stack, &shape, &place));
    rules.show_cells(&letters, cells.without("#"));
    rules.show_figure(&rows * points_per_row);

    let moved = ["Moved left", "Moved right", "Turned", "Fell one row"];
    let refused = ["No room to the left", "No room to the right", "No room to turn"];
    let clear = full.text().join(full.is(1).pick(" row", " rows")).join(" cleared, +");
    let landing: Text =
        full.is(0).pick(piece.join(" lands"), clear.join((&full * points_per_row).text()));
    let lost = Text::from(". Game over: no room for the ").join(letter_of(&shape));
    let ending: Text = is_over.pick(is_won.pick(". Goal reached!", lost), "");
    rules.show_caption(
        lands.pick(landing.join(ending), fits.pick(key.choose(moved), key.choose(refused))),
    );
    rules.explain(&match round.goal {
        Some(goal) => format!("Reach a score of {} to win. {HELP}", goal * points_per_row),
        None => HELP.into(),
    });
    rules
}
