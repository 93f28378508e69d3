//! A moment as a frame: its cells, figures and caption.

use std::time::Duration;

use cellreplay::counted;
use cellreplay::{Frame, Layout, Tile};

use super::input::{Action, Input, Key};
use super::rules::Rules;
use super::simulation::{Event, Finish, Moment};
use crate::games::tetris::board::EMPTY;
use crate::games::tetris::guideline::Spin;
use crate::games::tetris::piece::Pose;
use crate::games::tetris::sheet::{self, GRAY};
use crate::games::tetris::tall::TallView;

/// A piece appears in the second and third of these rows, and a turn reaches the fourth.
const ROWS_ABOVE: usize = 4;
/// An attack of so many rows is a key moment.
const BIG_ATTACK: u32 = 4;

/// These follow the seven ghosts, which follow the gray block.
const WAITING: u8 = GRAY + 8;
const DUE: u8 = GRAY + 9;

pub(super) fn layout(rules: &Rules) -> Layout {
    let mut tiles = sheet::tiles_with_ghosts();
    tiles.push(Tile::new("w", "garbage on its way").fill(0xFFC9B8));
    tiles.push(Tile::new("!", "garbage about to rise").fill(0xB3202C));
    let view = TallView {
        rows: rules.height,
        columns: rules.width,
        rows_above: ROWS_ABOVE,
        figures_row: 2,
        previews: rules.previews.max(1),
        has_meter: true,
    };
    let figures = ["Score", "Pieces", "Lines", "Attack", "Level"];
    view.layout(tiles, &figures[..if rules.levels.is_some() { 5 } else { 4 }])
}

/// `input` is the one that led to the moment, if one did.
pub(super) fn frame(rules: &Rules, moment: &Moment, input: Option<&Input>) -> Frame {
    let Moment { totals, event, time, .. } = *moment;
    let figures = [totals.pieces, totals.lines, totals.attack].map(i64::from);
    let level = rules.levels.map(|_| totals.level.into());
    let landed = if let Event::Placed(pose, _) = event { Some(pose) } else { None };
    let falling = moment.falling.or(landed).into_iter().flat_map(Pose::cells);
    let mut in_play: Vec<_> =
        falling.filter_map(|cell| sheet::index_of(cell, rules.height, rules.width)).collect();
    in_play.sort_unstable();
    let is_turn = matches!(
        event,
        Event::Placed(..) | Event::Cleared { .. } | Event::Rose(_) | Event::Ended(_)
    );
    // A replay's frames list these rows from the floor up.
    let full_cells = sheet::vanishing_cells(&moment.board, rules.height);
    Frame::new(cells(rules, moment))
        .vanishing(full_cells.rchunks(rules.width).flatten().copied())
        .figures([totals.score].into_iter().chain(figures).chain(level))
        .in_play(in_play)
        .caption(format!("{} {}", time.clock(), caption(event, input)))
        .time(Duration::from_millis((time.seconds() * 1000.0).round() as u64))
        .mid_turn(!is_turn)
        .key_moment(is_key_moment(rules, event))
}

fn is_key_moment(rules: &Rules, event: Event) -> bool {
    match event {
        Event::Cleared { attack, .. } if rules.attack.enabled => attack >= BIG_ATTACK,
        Event::Cleared { clear, .. } => {
            clear.placement.is_difficult() || clear.placement.clears_all
        }
        Event::Ended(_) => true,
        _ => false,
    }
}

fn cells(rules: &Rules, moment: &Moment) -> Vec<u8> {
    let rows = rules.height + ROWS_ABOVE;
    let ghost_and_piece = moment.falling.into_iter().flat_map(|pose| {
        let tile = pose.piece.tile();
        [(moment.board.dropped(pose), GRAY + tile), (pose, tile)]
    });
    let mut cells = sheet::draw(&moment.board, rows, ghost_and_piece);
    // The board comes first, and then the panel of the rows above it.
    cells.rotate_left(ROWS_ABOVE * rules.width);
    cells.extend(sheet::preview(moment.hold));
    let queue = (0..rules.previews.max(1)).map(|place| moment.queue.get(place).copied());
    cells.extend(sheet::previews(queue));
    cells.extend((0..rows as u32).rev().map(|row| match row {
        _ if row < moment.due_rows => DUE,
        _ if row < moment.waiting_rows => WAITING,
        _ => EMPTY,
    }));
    cells
}

fn caption(event: Event, input: Option<&Input>) -> String {
    match event {
        Event::Appeared(piece) => format!("{piece} appears"),
        Event::Held(piece) => format!("{piece} is put aside"),
        Event::Shifted(key, columns) => {
            format!("moved {} {}", counted(columns, "column"), key.word())
        }
        Event::Turned(1) => "turned clockwise".into(),
        Event::Turned(2) => "turned half round".into(),
        Event::Turned(_) => "turned counter-clockwise".into(),
        Event::Fell(rows) => format!("fell {}", counted(rows, "row")),
        Event::Placed(pose, Spin::None) => format!("{} lands", pose.piece),
        Event::Placed(pose, _) => format!("{} lands with a spin", pose.piece),
        Event::Cleared { clear, attack: 0 } => clear.to_string(),
        Event::Cleared { clear, attack } => format!("{clear}, attack {attack}"),
        Event::Incoming(0) => "garbage is cancelled on its way".into(),
        Event::Incoming(rows) => format!("incoming: {} of garbage", counted(rows, "row")),
        Event::Rose(rows) => format!("garbage rises by {}", counted(rows, "row")),
        Event::Ended(Finish::NoRoom(piece)) => format!("Topped out: no room for the {piece}"),
        Event::Ended(Finish::LockedOut(piece)) => {
            format!("Topped out: the {piece} landed above the board")
        }
        Event::Ended(Finish::GoalReached) => "The goal is reached".into(),
        Event::Ended(Finish::TimeUp) => "Time is up".into(),
        Event::Ended(Finish::Won) => "Won: no opponent is left".into(),
        Event::Ended(Finish::Stopped) => "The recording ends".into(),
        Event::Nothing => without_effect(input),
    }
}

fn without_effect(input: Option<&Input>) -> String {
    match input {
        Some(Input::Timed(_, Action::Press(Key::SoftDrop))) => "soft drop begins".into(),
        Some(Input::Tap(key) | Input::Timed(_, Action::Press(key) | Action::PressEarly(key))) => {
            format!("{}: no effect", key.word())
        }
        Some(Input::Timed(_, Action::Release(key))) => format!("{} is let go", key.word()),
        Some(Input::Timed(_, Action::Confirm(_))) => "the garbage is confirmed".into(),
        Some(Input::Timed(_, Action::Target(_))) => "a new target".into(),
        _ => "time passes".into(),
    }
}
