//! Playing games, whatever they are and whoever chooses the inputs.

pub(crate) mod about;
mod check;
mod driver;
mod external_player;
pub(crate) mod game;
pub(crate) mod game_files;
mod game_list;
mod instance;
mod live_game;
mod random_player;
mod record_check;
pub(crate) mod referee;
mod session;
mod typing;

pub(crate) use driver::Driver;
pub use external_player::{ExternalPlayer, Question};
pub use game_list::Games;
pub(crate) use game_list::Rules;
pub(crate) use instance::{GameInstance, Guest, setting_names};
pub use live_game::LiveGame;
pub(crate) use live_game::{record, record_up_to_fault};
pub(crate) use session::AnyPlayer;
pub(crate) use typing::TypedGame;
