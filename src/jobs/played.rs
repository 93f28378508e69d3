//! The game in a workbook that someone has played in: as its moves give it, and as its sheet shows it.

use std::sync::Arc;

use super::compare_games::Footage;
use super::playable::{PLAYER, script_so_far, start_typing};
use crate::compare::verdict::TypedMoves;
use crate::engine::{Games, LiveGame};
use crate::formats::workbook::play_formulas::PlayFormulas;
use crate::formats::workbook::read::{Book, PlaySheet};
use crate::model::error::Result;
use crate::model::flaw::SheetFault;
use crate::model::frame::Frame;
use crate::model::recording::{OutputOptions, Recording};
use crate::model::wording::listed;
use crate::script::Script;

pub(crate) struct Played {
    /// The workbook's own script, and then the moves.
    pub script: Script,
    pub game: Recording,
    /// The same frames, but the last board and figures are the sheet's. There is none if that is no change.
    as_shown: Option<Recording>,
    faults: Vec<SheetFault>,
    pub moves: TypedMoves,
    pub remarks: Vec<String>,
}

impl Played {
    pub(crate) fn of(book: Book, games: &Games) -> Result<Self> {
        let mut typed = start_typing(games, &Script::parse(Arc::clone(&book.text))?)?;
        let (start, rules) = (typed.game.frame().clone(), typed.rules.clone());
        let (start_script, origin) = (script_so_far(&typed.game)?, origin_of(&typed.game));
        let appearance = book.manifest.appearance();
        let layout = appearance.apply(typed.game.layout())?;
        let formulas = PlayFormulas::new(&layout, &rules, &start);
        let sheet = PlaySheet::read(book, &formulas)?;
        sheet.each_entry(|cell, entry| typed.enter(cell, entry))?;

        let mut remarks = Vec::new();
        if let Some(cell) = typed.first_unplayed {
            let why = if typed.game.ending().is_some() {
                "the game was over"
            } else {
                "the sheet takes no more"
            };
            remarks.push(format!("The moves stop in {}, as {why}.", formulas.entries.cell(cell)));
        }
        if typed.moves > 0 && !sheet.is_calculated() {
            remarks.push("No program has calculated the sheet since its moves were put in.".into());
        }
        let script = Script::from_text(&script_so_far(&typed.game)?)?;
        let game = typed.game.finish()?.with_player(PLAYER).with_default_appearance(appearance);
        let (cells, figures) = (sheet.cells(&typed.on_board), sheet.figures(&game.end));
        let as_shown = as_shown(&game, (typed.on_board.number, &cells), &figures)?;
        let moves = TypedMoves::new(&game, typed.moves, start_script, &origin);
        Ok(Self {
            script,
            faults: sheet.faults(&game.end.figures)?,
            game,
            as_shown,
            moves,
            remarks,
        })
    }

    pub(crate) fn is_as_played(&self) -> bool {
        self.as_shown.is_none() && self.faults.is_empty()
    }

    /// The game as the workbook shows it.
    pub(crate) fn into_shown(self) -> Recording {
        self.as_shown.unwrap_or(self.game)
    }

    pub(crate) fn into_footage(self) -> Footage {
        Footage::with_faults(self.as_shown.unwrap_or(self.game), self.faults)
    }
}

/// Such as `seed 7`, or `seed 7 with lines and board, from frame 30`.
fn origin_of(start: &LiveGame) -> String {
    let instance = &start.driver.game;
    let mut text = format!("seed {}", instance.setup.seed());
    let given: Vec<String> = instance.given_names().map(String::from).collect();
    if !given.is_empty() {
        text += &format!(" with {}", listed(&given));
    }
    if start.frame().number > 0 {
        text += &format!(", from frame {}", start.frame().number);
    }
    text
}

/// `game` with these `cells` in the frame of that `number`, and these `figures` in its last.
fn as_shown(
    game: &Recording,
    (number, cells): (u32, &Frame),
    figures: &Frame,
) -> Result<Option<Recording>> {
    let is_sound = cells.cells == game.frame(number)?.cells
        && figures.figures == game.end.figures
        && figures.flaws.is_empty();
    if is_sound {
        return Ok(None);
    }
    let shown = |mut frame: Frame| {
        if frame.number == number {
            frame.cells.clone_from(&cells.cells);
            frame.flaws.extend_from_slice(&cells.flaws);
        }
        if frame.number == game.end.number {
            frame.figures.clone_from(&figures.figures);
            frame.flaws.extend_from_slice(&figures.flaws);
        }
        frame
    };
    let options = OutputOptions { appearance: game.appearance, ..OutputOptions::default() };
    let frames = game.frames().map(|frame| frame.map(shown));
    Recording::collect(game.origin.clone(), &game.layout, options, frames).map(Some)
}
