//! Where a game came from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::capture::Capture;
use super::error::Result;
use super::frame::check_length;
use super::limits::NAME_CHARS;

/// What a workbook says of the game's source. All but the last two fields are stored in every workbook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub game: String,
    pub rules: String,
    /// As text, since JSON readers round large numbers.
    pub seed: Option<String>,
    pub player: String,
    /// The flags of `simulate` that play the game again, if flags can.
    pub flags: Option<String>,
    #[serde(skip)]
    pub capture: Option<Arc<Capture>>,
    /// Whether the frames were read from a text, where a cell has no address.
    #[serde(skip)]
    pub is_text: bool,
}

/// The name of a captured game that nobody has named.
pub(crate) const UNNAMED_GAME: &str = "capture";

impl Origin {
    /// The title of a picture, unless the game has no name.
    pub(crate) fn heading(&self) -> Option<String> {
        (self.game != UNNAMED_GAME).then(|| self.title())
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_length("game", &self.game, NAME_CHARS)?;
        check_length("rules", &self.rules, NAME_CHARS)
    }

    /// `tetris (classic)`.
    pub(crate) fn title(&self) -> String {
        if self.rules.is_empty() {
            self.game.clone()
        } else {
            format!("{} ({})", self.game, self.rules)
        }
    }
}
