//! Says in plain words what an illegal picture did wrong.

use cellreplay::{Foul, Frame, counted};

use super::blocks::{covering, tetromino};
use super::colors;
use super::figures::{LEVEL, LINES, NAMES};
use super::sight::Sight;
use super::view::BoardView;
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::piece::{Piece, Point, Pose};

/// How many of the states before the picture are looked at. The likeliest come first.
pub(super) const SCENES: usize = 16;

const CLEARING: &str = "exactly the full rows go, and the rows above them come down";
const STACK: &str = "blocks that have landed stay as they are";
const ENDING: &str = "the game is over when a new piece has no room";
pub(super) const COUNTING: &str = "the lines count the rows that were cleared";
const SOLID: &str = "a piece passes through nothing";
const KIND: &str = "a piece has four joined blocks, and keeps its kind until it locks";

/// How the rules turn a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turning {
    Classic,
    Kicks,
    Any,
}

/// How the game stood before the picture.
pub(super) struct Scene {
    pub stack: Board,
    pub piece: Option<Pose>,
    pub is_over: bool,
    /// Whether rows have gone, and no piece has come since.
    pub may_settle: bool,
}

struct Case<'a> {
    view: &'a BoardView,
    turning: Turning,
    shown: Board,
}

/// What is wrong with the places of the blocks in `sight`, after one of the `scenes`.
pub(super) fn of_blocks(
    sight: Sight<'_>,
    turning: Turning,
    mut scenes: Vec<Scene>,
    nearest: &Scene,
) -> Option<Foul> {
    let case = Case { view: sight.view, turning, shown: without_ghost(sight, nearest) };
    // A piece at rest may be locked or not. Not yet locked, it explains more.
    scenes.sort_by_key(|scene| scene.piece.is_none());
    // From the most exact finding to the vaguest.
    let tests = [Case::wrong_move, Case::wrong_clear, Case::wrong_lock, Case::wrong_blocks];
    tests.into_iter().find_map(|test| scenes.iter().find_map(|scene| test(&case, scene)))
}

/// The blocks in sight, but for the ghost of the piece that is shown, or else of the `nearest`.
fn without_ghost(sight: Sight<'_>, Scene { stack, piece, .. }: &Scene) -> Board {
    let shown = Piece::ALL.into_iter().find_map(|piece| sight.falling(stack, piece).pop());
    let mut blocks = sight.blocks;
    if let Some(pose) = shown.or(*piece).filter(|_| sight.view.has_ghost) {
        for (x, y) in
            blocks.in_view(stack.dropped(pose)).filter(|cell| !pose.cells().contains(cell))
        {
            blocks.set(x as usize, y as usize, EMPTY);
        }
    }
    blocks
}

/// What is wrong with a picture whose blocks are right, and whose colors are not.
pub(super) fn of_colors(view: &BoardView, stack: &Board, picture: &Frame) -> Foul {
    let Some(cell) = colors::recolored(view, picture, stack) else {
        return Foul::new("another piece was drawn over the last, and the game goes on", ENDING);
    };
    let (name, is_at_top) = (view.name(cell), cell.1 >= view.entry_row);
    if is_at_top {
        return Foul::new(format!("a piece was drawn over {name}, and the game goes on"), ENDING);
    }
    Foul::new(format!("the block in {name} changed its color"), STACK)
}

/// A figure changed by `shown` in place of `legal`, as `rows` rows were cleared.
pub(super) fn of_figure(
    figure: usize,
    [shown, legal]: [i64; 2],
    rows: i64,
    is_guideline: bool,
) -> Foul {
    let change = match shown {
        0 => "stayed the same".into(),
        1.. => format!("rose by {shown}"),
        _ => format!("fell by {}", -shown),
    };
    let cause = match rows {
        ..=0 => "with no row cleared".into(),
        1 => "for one row".into(),
        _ => format!("for {rows} rows"),
    };
    let due = if legal == 0 { String::new() } else { format!(", where {legal} was due") };
    let rule = match figure {
        LINES => COUNTING,
        LEVEL => "the level rises every 10 rows",
        _ if is_guideline => "clears, T-spins, combos and drops score by the guideline's table",
        _ => "each row scores 10",
    };
    Foul::new(format!("the {} {change} {cause}{due}", NAMES[figure]), rule)
}

impl Case<'_> {
    /// The stack is as it was, and a whole piece is where it can't be.
    fn wrong_move(&self, scene: &Scene) -> Option<Foul> {
        let to = tetromino(&self.shown.over(&scene.stack)?)?;
        let (piece, at) = (to.piece, self.view.name((to.x, to.y)));
        if scene.stack.has_full_row() || scene.is_over {
            return None;
        }
        let Some(from) = scene.piece else {
            return Some(match self.turning {
                Turning::Any => Foul::new(format!("no way leads the {piece} to {at}"), SOLID),
                _ => Foul::new(
                    format!("a new {piece} came into view at {at}"),
                    "a new piece appears at the top, in the middle and flat side down",
                ),
            });
        };
        if from.piece != piece {
            return Some(Foul::new(format!("the {} changed into the {piece}", from.piece), KIND));
        }
        let is_to = |pose: Pose| pose.footprint() == to.footprint();
        let turned = |turns| {
            covering(piece, to.cells()[0])
                .find(|&pose| is_to(pose) && pose.turns == from.turned(turns).turns)
        };
        let turn_rule = match self.turning {
            Turning::Classic => "a piece turns counter-clockwise about its center, with no kicks",
            Turning::Kicks => "a piece turns a quarter, by the Super Rotation System",
            Turning::Any => SOLID,
        };
        let what = match (turned(0), turned(3), turned(1)) {
            (Some(to), ..) => return Some(self.wrong_shift(&scene.stack, from, to)),
            _ if self.turning == Turning::Classic && is_to(from.turned(1)) => "turned clockwise",
            (_, None, None) if self.turning != Turning::Any => "made half a turn",
            (_, None, _) if self.turning == Turning::Classic => "turned clockwise and moved",
            _ => "turned to a place that no turn leads to",
        };
        Some(Foul::new(format!("the {piece} {what}"), turn_rule))
    }

    fn wrong_shift(&self, stack: &Board, from: Pose, to: Pose) -> Foul {
        let (piece, across, down) = (to.piece, to.x - from.x, from.y - to.y);
        let sideways = if across < 0 { "left" } else { "right" };
        let upright = if down < 0 { "up" } else { "down" };
        let parts = [(across, "column", sideways), (down, "row", upright)].into_iter();
        let words = |(by, unit, way): (i8, _, _)| format!("{} {way}", counted(by.abs(), unit));
        let way = parts.filter(|part| part.0 != 0).map(words).collect::<Vec<_>>().join(" and ");
        let mut straight = (1..across.abs().max(down))
            .map(|cells| from.shifted((across.signum() * cells, -down.signum() * cells)));
        let is_blocked =
            (across == 0 || down == 0) && straight.any(|pose| !stack.has_room_for(pose));
        match self.turning {
            _ if down < 0 => {
                Foul::new(format!("the {piece} moved {way}"), "a piece rises only by a turn")
            }
            Turning::Classic | Turning::Kicks if !is_blocked => Foul::new(
                format!("the {piece} moved {way} at once"),
                "an input moves a piece by one column or one row, or drops it all the way",
            ),
            _ => Foul::new(format!("the {piece} moved {way}, through other blocks"), SOLID),
        }
    }

    /// The piece has landed, and the rows are not as they should be.
    fn wrong_clear(&self, scene: &Scene) -> Option<Foul> {
        let Scene { stack, piece, .. } = scene;
        let first = piece.map_or_else(|| stack.clone(), |pose| stack.with(stack.dropped(pose)));
        let elsewhere = scene.outcomes().filter(|landed| piece.is_some() && landed.has_full_row());
        let what = [first].into_iter().chain(elsewhere).find_map(|it| self.wrong_rows(&it))?;
        Some(Foul::new(what, CLEARING))
    }

    fn wrong_rows(&self, landed: &Board) -> Option<String> {
        let shows = |stack: &Board| {
            let cells = self.shown.over(stack);
            cells.is_some_and(|cells| cells.is_empty() || self.is_piece(&cells))
        };
        let shows_without = |y: usize| {
            let mut stack = landed.clone();
            stack.remove_row(y);
            shows(&stack)
        };
        let row_name = |y| self.view.row_number(y);
        let Some(full) = landed.full_rows().next() else {
            let is_well_filled =
                |y: usize| landed.bits()[y].count_ones() as usize * 2 > landed.width();
            let gone = (0..landed.height()).find(|&y| is_well_filled(y) && shows_without(y))?;
            return Some(format!("row {} went though it was not full", row_name(gone)));
        };
        let mut emptied = landed.clone();
        for y in landed.full_rows() {
            (0..landed.width()).for_each(|x| emptied.set(x, y, EMPTY));
        }
        if shows(&landed.cleared()) {
            None
        } else if shows(&emptied) {
            Some("the rows above did not fall".into())
        } else if shows(landed) {
            let has_new_piece = self.shown.beyond(landed).next().is_some();
            has_new_piece.then(|| format!("row {} is full, but it stayed", row_name(full)))
        } else {
            let rows = landed.full_rows().count();
            (rows > 1 && landed.full_rows().any(shows_without))
                .then(|| format!("only one of {rows} full rows went"))
        }
    }

    /// The next piece has come, and the last hangs in the air or is of another kind.
    fn wrong_lock(&self, Scene { stack, piece, .. }: &Scene) -> Option<Foul> {
        let piece = piece.as_ref()?.piece;
        let lowest = self.shown.beyond(stack).next()?;
        let leaves_a_piece = |pose: &Pose| {
            let rest = self.shown.over(&stack.with(*pose));
            stack.has_room_for(*pose) && rest.is_some_and(|cells| self.is_piece(&cells))
        };
        let kinds = [piece].into_iter().chain(Piece::ALL);
        let locked = kinds.flat_map(|kind| covering(kind, lowest)).find(leaves_a_piece)?;
        if locked.piece != piece {
            return Some(Foul::new(format!("the {piece} changed into the {}", locked.piece), KIND));
        }
        (!stack.holds_up(locked)).then(|| {
            let rule = "a piece locks only when it rests on the floor or on a block";
            Foul::new(format!("the {piece} locked in mid-air"), rule)
        })
    }

    fn wrong_blocks(&self, Scene { stack, piece, is_over, .. }: &Scene) -> Option<Foul> {
        let landed = piece.map_or_else(|| stack.clone(), |pose| stack.with(stack.dropped(pose)));
        let gone: Vec<Point> = stack.beyond(&self.shown).collect();
        if !gone.is_empty() {
            if landed.has_full_row()
                && self.shown.over(&landed.cleared()).is_none_or(|cells| cells.len() > 4)
            {
                return Some(Foul::new("the clear left other blocks than it should", CLEARING));
            }
            let (blocks, cells) = (counted(gone.len(), "block"), self.list(&gone));
            if piece.is_none() && gone.iter().all(|&(_, y)| !stack.is_piled_up_to(y as usize)) {
                return Some(Foul::new(format!("what moves is no whole piece: {cells}"), KIND));
            }
            return Some(Foul::new(format!("the stack lost {blocks}: {cells}"), STACK));
        }
        if *is_over {
            return Some(Foul::new("pieces still come, though one had no room", ENDING));
        }
        let new: Vec<Point> = self.shown.beyond(stack).collect();
        match piece {
            Some(from) => Some(self.wrong_piece(stack, *from, &new)),
            None if new.is_empty() => None,
            None => {
                let what = format!("{} appeared: {}", counted(new.len(), "block"), self.list(&new));
                Some(Foul::new(what, KIND))
            }
        }
    }

    /// The stack is whole, and the blocks that are `new` over it are no piece.
    fn wrong_piece(&self, stack: &Board, from: Pose, new: &[Point]) -> Foul {
        let piece = from.piece;
        let Some(&lowest) = new.first() else {
            return Foul::new(format!("the {piece} vanished"), KIND);
        };
        let (blocks, cells) = (counted(new.len(), "block"), self.list(new));
        // The blocks that are left over, if `pose` is drawn as far as it is on the board.
        let rest = |pose: Pose| self.shown.over(&stack.with(pose));
        let is_stuck = |&pose: &Pose| {
            let is_next_piece = |cells: &[Point]| {
                self.is_piece(cells) && cells.iter().any(|cell| cell.1 >= self.view.entry_row)
            };
            !stack.has_room_for(pose)
                && rest(pose).is_some_and(|rest| rest.is_empty() || is_next_piece(&rest))
        };
        let distance = |pose: &Pose| pose.x.abs_diff(from.x) + pose.y.abs_diff(from.y);
        let has_trail = || {
            let moved = self.shown.over(&stack.with(from))?;
            let is_all = |pose: &Pose| self.shown.equals_in_view(&stack.with(from).with(*pose));
            covering(piece, *moved.first()?).find(is_all)
        };
        match covering(piece, lowest).filter(is_stuck).min_by_key(distance) {
            Some(pose) if pose.cells().into_iter().any(|cell| stack.has(cell)) => {
                Foul::new(format!("the {piece} went into the stack"), SOLID)
            }
            // Only what was in view is known of a piece that is coming in.
            _ if !self.view.shows_whole(from) => {
                Foul::new(format!("the piece has {blocks}: {cells}"), KIND)
            }
            Some(_) => Foul::new(format!("the {piece} went off the board"), SOLID),
            None if has_trail().is_some() => {
                Foul::new(format!("the {piece} moved, but was not erased where it had been"), KIND)
            }
            None if new.len() == 4 => Foul::new(format!("the {piece} came apart: {cells}"), KIND),
            None => Foul::new(format!("the {piece} became {blocks}: {cells}"), KIND),
        }
    }

    /// Whether `cells` are a piece, of which some blocks may be above the board.
    fn is_piece(&self, cells: &[Point]) -> bool {
        let Some(&first) = cells.first() else { return false };
        let mut poses = Piece::ALL.into_iter().flat_map(|piece| covering(piece, first));
        poses.any(|pose| self.shown.in_view(pose).eq(cells.iter().copied()))
    }

    /// The first few addresses of `cells`.
    fn list(&self, cells: &[Point]) -> String {
        let names: Vec<_> = cells.iter().take(8).map(|&cell| self.view.name(cell)).collect();
        names.join(", ") + if cells.len() > names.len() { " and more" } else { "" }
    }
}
