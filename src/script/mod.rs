//! The script language: settings, then inputs.

mod cursor;
mod options;
mod setting;
mod setup;
mod steps;
mod word;
mod writer;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::error::Result;
use crate::model::limits::SCRIPT_BYTES;
use crate::model::source::Source;
use cursor::Cursor;

pub use setting::Setting;
pub(crate) use setting::board_rows;

pub use setup::Setup;
pub(crate) use steps::{Step, StepReader};
pub use word::Word;
pub(crate) use writer::ScriptWriter;

/// The settings that start a game, and the inputs to play. `docs/reference/scripts.md` has the language.
///
/// ```
/// use cellreplay::Script;
///
/// let written = Script::from_text("game: tetris\npieces: I O\nleft*3 drop")?;
/// let built = Script::new("tetris").set("seed", 7).set("player", "bcts");
/// assert!(written.setup().has("pieces") && built.setup().has("seed"));
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    source: Arc<Source>,
    pub(crate) setup: Setup,
    pub(crate) steps: StepReader,
}

impl Script {
    /// A script that names a game, and has no inputs.
    pub fn new(game: &str) -> Self {
        Self::default().set("game", game)
    }

    /// Reads a script's text. Its inputs need a game to make sense, so they are checked when it
    /// is played.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::parse(Source::new("script", text.into()))
    }

    /// Reads a script's file, however it is encoded. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(Source::read(path.as_ref(), SCRIPT_BYTES)?)
    }

    /// Gives the setting `name` a value, in place of any that it has. A setting that takes rows
    /// gets them between bars, as in `|JJJ....LLL|`.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.setup.set(name, value);
        self
    }

    /// The settings.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn parse(source: Arc<Source>) -> Result<Self> {
        if source.text.trim_start().starts_with(['{', '[']) {
            let advice = "`convert` reads such a file, and `diff` compares it with a workbook";
            return Err(source.general_error(format!("this is JSON, and not a script; {advice}")));
        }
        let mut cursor = Cursor::new(Arc::clone(&source));
        let setup = Setup::parse(&mut cursor)?;
        Ok(Self { source, setup, steps: StepReader(cursor) })
    }

    /// The name of the file that the script is from, if it is from one.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        (!self.source.name.is_empty()).then(|| self.source.name.clone().into())
    }

    /// The text up to the first step.
    pub(crate) fn settings_text(&self) -> &str {
        self.source.text[..self.steps.0.position()].trim_end()
    }

    pub(crate) fn has_steps(&self) -> bool {
        self.steps.clone().next().is_some()
    }
}

/// A script with no settings and no inputs.
impl Default for Script {
    fn default() -> Self {
        let source = Source::new("", String::new());
        Self {
            steps: StepReader(Cursor::new(Arc::clone(&source))),
            source,
            setup: Setup::default(),
        }
    }
}
