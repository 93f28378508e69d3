//! The files that belong to one game: its own formats, and settings that are read from files.

use std::any::Any;
use std::sync::Arc;

use crate::model::address::Area;
use crate::model::color::Color;
use crate::model::error::Result;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::model::progress::Progress;
use crate::model::recording::Recording;

/// What a game can read and write beside the formats that every game has. It is given in
/// [`Game::files`](crate::Game::files), and the default has nothing.
#[derive(Clone, Debug, Default)]
pub struct GameFiles {
    pub(crate) formats: Vec<TextFormat>,
    pub(crate) settings: Vec<(&'static str, FileSetting)>,
    pub(crate) position: Option<PositionScript>,
}

pub(crate) type PositionScript = fn(&Layout, &Frame) -> Result<String>;
type WriteFrames =
    fn(&Layout, &mut dyn Iterator<Item = Result<Frame>>, &dyn Progress) -> Result<String>;

impl GameFiles {
    /// Adds a kind of text that holds frames. `recognizes` tells it from any other by its content,
    /// and `write` may warn its [`Progress`] of what the format can't hold.
    #[must_use]
    pub fn frames(
        mut self,
        extensions: &'static [&'static str],
        recognizes: fn(&str) -> bool,
        read: fn(&str) -> Result<Recording>,
        write: WriteFrames,
    ) -> Self {
        self.formats.push(TextFormat {
            extensions,
            recognizes,
            holds: Holds::Frames { read, write },
        });
        self
    }

    /// Adds a kind of text that holds one or more games with their results.
    #[must_use]
    pub fn matches(
        mut self,
        extensions: &'static [&'static str],
        recognizes: fn(&str) -> bool,
        read: fn(&str) -> Result<Arc<dyn Match>>,
    ) -> Self {
        self.formats.push(TextFormat { extensions, recognizes, holds: Holds::Match(read) });
        self
    }

    /// Lets a text file give the setting `name`, whose value `read` makes of that text.
    #[must_use]
    pub fn setting_from_text(
        mut self,
        name: &'static str,
        read: fn(&str) -> Result<String>,
    ) -> Self {
        self.settings.push((name, FileSetting::Text(read)));
        self
    }

    /// Lets the cells that someone has painted in `area` of a sheet give the setting `name`. `read`
    /// gets them in reading order, each with its color unless it has a pattern.
    #[must_use]
    pub fn setting_from_painting(
        mut self,
        name: &'static str,
        area: Area,
        read: fn(&[Option<Color>]) -> Result<String>,
    ) -> Self {
        self.settings.push((name, FileSetting::Painting(area, read)));
        self
    }

    /// Says how to make a script that starts where a frame stands, for frames whose own script is
    /// not known or can't be played on from.
    #[must_use]
    pub fn position(self, script_from: PositionScript) -> Self {
        Self { position: Some(script_from), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextFormat {
    /// In lower case, and without their dots.
    pub extensions: &'static [&'static str],
    pub recognizes: fn(&str) -> bool,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Holds {
    Frames { read: fn(&str) -> Result<Recording>, write: WriteFrames },
    Match(fn(&str) -> Result<Arc<dyn Match>>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FileSetting {
    Text(fn(&str) -> Result<String>),
    Painting(Area, fn(&[Option<Color>]) -> Result<String>),
}

/// The games of one file, each a script with a name and a recorded result.
pub trait Match: Any + Send + Sync {
    /// Who played each game, round by round. There is at least one.
    fn seats(&self) -> Vec<Seat>;

    /// The script of a game, by its index among the seats.
    fn script(&self, game: usize) -> String;

    /// Plays a game, and compares what it leads to with what the file has recorded.
    fn replay(&self, game: usize) -> Replayed;
}

/// The name of one game of a [`Match`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// From 1.
    pub round: usize,
    /// The player's place within the round, from 1.
    pub place: usize,
    /// The player's name.
    pub player: String,
}

/// What one game of a [`Match`] leads to when it is played again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replayed {
    /// Whether it counts as the recorded game, whatever the mismatches.
    pub is_as_recorded: bool,
    /// Its result, by name.
    pub figures: Vec<(&'static str, i64)>,
    /// Each thing that is not as recorded: in words and, if it is a number, as recorded and as played.
    pub mismatches: Vec<(String, Option<(i64, i64)>)>,
}
