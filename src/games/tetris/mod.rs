//! Tetris, under three sets of rules that share their pieces, board, sheet and course of a turn.
//!
//! [`RatingPlayer`] makes a player of your own from one function.

mod board;
mod classic;
mod event;
mod files;
mod formulas;
mod fumen;
mod guideline;
mod movement;
mod piece;
mod players;
mod position;
mod referee;
mod research;
mod round;
mod routes;
mod sheet;
mod supply;
mod tall;
pub mod tetrio;

use cellreplay::About;

pub use board::Board;
pub use classic::Classic;
pub use guideline::Guideline;
pub use movement::Key;
pub use piece::Piece;
pub(crate) use players::{Connection, TbpPlayer};
pub use players::{Landing, RatingPlayer};
pub use position::position_script;
pub use research::{Placement, Research};
pub use round::Field;

const ABOUT: About = About::new("tetris")
    .players(&["bcts", "best", "dellacherie", "dt10", "dt20"])
    .settings(&["pieces", "board"])
    .player_settings(&["weights", "fall"])
    .examples(&["pieces: I O T", "board:\n|JJJ....LLL|"])
    .goal("lines", 20)
    .unit("row");
