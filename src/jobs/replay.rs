//! Reading a game to convert it: one of our workbooks has its script played again.

use std::path::Path;
use std::sync::Arc;

use super::compare_games::{Footage, GameOptions, agree_in, compare_games};
use super::input::Input;
use super::open::Kind;
use super::played::Played;
use super::reader::Reader;
use crate::formats::json_lines;
use crate::formats::workbook::read::Book;
use crate::model::difference::Sides;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::frame_choice::FrameChoice;
use crate::model::progress::Quiet;
use crate::model::recording::Recording;
use crate::model::thinning::Thinning;
use crate::script::Script;

impl Reader<'_> {
    /// As [`Self::read`], except that one of our workbooks has its script played again. The
    /// recording then has that script, and the frames that the workbook left out can be had back.
    /// There is a warning if the cells of its frames show something else.
    pub fn replay(&self, input: impl Into<Input>) -> Result<Recording> {
        self.replay_for(&input.into(), None)
    }

    /// With `only_frame`, no other frame's cells are looked at.
    pub(crate) fn replay_for(
        &self,
        input: &Input,
        only_frame: Option<FrameChoice>,
    ) -> Result<Recording> {
        let file = self.open(input)?;
        let book = match &file.kind {
            Kind::Ours(book) if self.pictures.choices.is_empty() => {
                book.clone().into_first_volume()?
            }
            Kind::Playable(book) if self.pictures.choices.is_empty() => {
                return self.replay_moves(Played::of(Book::clone(book), self.games)?, &file.name);
            }
            _ => return self.read_opened(file),
        };
        let options = self.options()?;
        let is_whole = options.thinning == Thinning::default() && only_frame.is_none();
        let played = if book.manifest.imported {
            let game = json_lines::read(&book.text, options, self.progress);
            game.map(|game| self.with_views(game))
        } else {
            Script::parse(Arc::clone(&book.text)).and_then(|script| self.play(script))
        };
        let mut game = match played {
            Err(error) if error.kind() == ErrorKind::UnknownGame => return self.read_opened(file),
            played => played?.with_default_appearance(book.manifest.appearance()),
        };

        let wanted = match only_frame {
            Some(FrameChoice::Number(number)) => number..=number,
            Some(FrameChoice::Last) => game.summary.last.number..=game.summary.last.number,
            None => game.summary.first.number..=game.summary.last.number,
        };
        let origin = book.manifest.origin.clone();
        let sides = Footage::expected_and_found(game.clone(), book)?;
        let agree = if is_whole {
            compare_games(sides, Sides::ExpectedFound, GameOptions::default(), &Quiet)?.passed()
        } else {
            agree_in(sides, wanted)?
        };
        if agree {
            game.origin = origin;
        } else {
            let warning = "its cells differ from its script, which is what is converted; `verify` shows where";
            self.progress.warn(&Error::in_file(&file.name, warning));
        }
        Ok(game)
    }

    fn replay_moves(&self, played: Played, file: &Path) -> Result<Recording> {
        if !played.is_as_played() {
            let warning =
                "it has been edited, and its moves are what is converted; `verify` shows where";
            self.progress.warn(&Error::in_file(file, warning));
        }
        let mut game = self.play(played.script)?.with_default_appearance(played.game.appearance);
        game.origin = played.game.origin;
        Ok(game)
    }
}
