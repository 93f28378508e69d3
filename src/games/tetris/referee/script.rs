//! The script that leads to a position.

use cellreplay::{Error, ErrorKind, Result};

use super::looks::Looks;
use super::position::{Past, Position, Refereed};
use crate::games::tetris::board::{Board, EMPTY};
use crate::games::tetris::movement::Key;
use crate::games::tetris::piece::{Piece, Pose};
use crate::games::tetris::round::PIECES_PER_LINE;
use crate::games::tetris::routes::Routes;
use crate::games::tetris::sheet::{self, VISIBLE_ROWS};

pub(super) fn write<G: Refereed>(last: &Position<G>, looks: &Looks) -> Result<String> {
    let (mut pieces, mut keys, mut board_text) = (Vec::new(), Vec::new(), String::new());
    let mut held_unseen = 0;
    for past in last.past.to_vec() {
        match past {
            Past::Opened { hold: Some(_), .. } => return Err(no_start("a piece is on hold")),
            Past::Opened { board, piece, .. } => {
                board_text = board_setting(&board, looks)?;
                if let Some(pose) = piece {
                    pieces.push(pose.piece);
                    keys = keys_from_spawn::<G>(&board, pose)?;
                }
            }
            Past::Dealt(piece) => pieces.push(piece),
            Past::Pressed(pressed) => keys.extend(pressed),
            Past::SoftDrops(count) => {
                let ticks = keys.iter_mut().rev().filter(|key| **key == Key::Tick);
                ticks.take(count).for_each(|key| *key = Key::Down);
            }
            Past::HeldUnseen => held_unseen = pieces.len() - 1,
            Past::Revealed(piece) => pieces[held_unseen] = piece,
        }
    }
    pieces.extend(&last.round().field.queue[..last.known_queue]);

    let mut text = String::new();
    for line in pieces.chunks(PIECES_PER_LINE) {
        let letters: Vec<_> = line.iter().map(Piece::to_string).collect();
        text += &format!("pieces: {}\n", letters.join(" "));
    }
    text += &board_text;
    for turn in keys.split_inclusive(|&key| key == Key::Drop) {
        let word = |run: &[Key]| match run.len() {
            1 => run[0].to_string(),
            count => format!("{}*{count}", run[0]),
        };
        text += &(turn.chunk_by(Key::eq).map(word).collect::<Vec<_>>().join(" ") + "\n");
    }
    Ok(text)
}

fn no_start(cause: &str) -> Error {
    let message = format!("the game is legal, but no script starts as it does: {cause}");
    Error::new(message).with_kind(ErrorKind::Unsupported)
}

fn keys_from_spawn<G: Refereed>(board: &Board, pose: Pose) -> Result<Vec<Key>> {
    let spawn = board.admit(Pose::new(pose.piece, G::SPAWN)).ok();
    let routes = spawn.map(|spawn| Routes::all(board, spawn, G::MOVES));
    routes
        .and_then(|routes| Some(routes.keys_to(routes.stops().find(|stop| stop.pose == pose)?)))
        .ok_or_else(|| no_start(&format!("no keys bring the first {} to its place", pose.piece)))
}

fn board_setting(board: &Board, looks: &Looks) -> Result<String> {
    if board.stack_height() > VISIBLE_ROWS {
        return Err(no_start("there are blocks above the view"));
    }
    let letter = |tile: u8| match looks.piece(tile) {
        _ if tile == EMPTY => '.',
        Some(piece) => piece.letter(),
        None => 'G',
    };
    Ok(sheet::board_setting(&board.spelled(letter)))
}
