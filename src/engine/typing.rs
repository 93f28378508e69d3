//! A game that is played by what someone has typed in a workbook's cells for moves.

use super::live_game::LiveGame;
use crate::model::address::Address;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::formulas::SheetRules;
use crate::model::formulas::calculation::Calculation;
use crate::model::formulas::entries::Entries;
use crate::model::formulas::expression::Constant;
use crate::model::formulas::table::{MOVE, OVER};
use crate::model::frame::Frame;
use crate::model::limits::SHEET_MOVES;
use crate::model::rng::Rng;

/// It plays the moves that the workbook's formulas play, and no others.
pub(crate) struct TypedGame {
    pub game: LiveGame,
    /// From where the typing began.
    pub rules: SheetRules,
    /// The frame whose cells the sheet shows. Its figures are those of the game's latest frame.
    pub on_board: Frame,
    pub moves: usize,
    /// The first cell, from 0, with a move that came after the game's end or the sheet's.
    pub first_unplayed: Option<usize>,
    /// A move takes a row of the sheet's formulas, and none before that of its own cell.
    next_row: usize,
}

impl TypedGame {
    /// There is none if the game has no formulas.
    pub(crate) fn new(game: LiveGame) -> Result<Option<Self>> {
        let Some(rules) = game.driver.game.session.sheet_rules() else { return Ok(None) };
        rules.check(game.layout()).map_err(|cause| faulty(&game, cause.message()))?;
        let on_board = game.frame().clone();
        Ok(Some(Self { game, rules, on_board, moves: 0, first_unplayed: None, next_row: 0 }))
    }

    /// Plays the text of the cell with this index, which comes after all that were entered.
    pub(crate) fn enter(&mut self, cell: usize, entry: &str) -> Result<()> {
        self.next_row = self.next_row.max(cell);
        let inputs = match self.rules.entries.inputs_in(entry) {
            Err(_) if self.is_closed() => vec![String::new()],
            inputs => inputs?,
        };
        for input in inputs {
            if self.is_closed() {
                self.first_unplayed.get_or_insert(cell);
                break;
            }
            self.press(&input)?;
            (self.moves, self.next_row) = (self.moves + 1, self.next_row + 1);
        }
        Ok(())
    }

    fn is_closed(&self) -> bool {
        self.game.ending().is_some() || self.next_row >= SHEET_MOVES
    }

    fn press(&mut self, input: &str) -> Result<()> {
        // The sheet has no buttons, so their cells are merely off the board, as those of no sheet are.
        let buttons = &self.game.layout().sheet.buttons;
        let is_button = |cell| buttons.iter().any(|button| button.area.contains(cell));
        let is_void = matches!(self.rules.entries, Entries::Clicks(_))
            && Address::parse(input).is_none_or(is_button);
        let frames = if is_void { Vec::new() } else { self.game.press(input)? };
        let held = frames.into_iter().next().filter(|_| self.rules.holds_board);
        self.on_board = held.unwrap_or_else(|| self.game.frame().clone());
        Ok(())
    }

    /// Types random moves, and holds what the formulas make of each to what the game does.
    pub(crate) fn check_formulas(mut self, rng: &mut Rng) -> Result<()> {
        let rules = self.rules.clone();
        let entries: Vec<String> = match &rules.entries {
            Entries::Keys(keys) => {
                keys.iter().flat_map(|(keys, _)| keys.chars()).map(String::from).collect()
            }
            Entries::Clicks(board) => board
                .cells()
                .chain([board.last.offset(99, 0)])
                .map(|cell| cell.to_string())
                .collect(),
        };
        let (mut calculation, mut typed) = (Calculation::new(&rules.table), Vec::new());
        while !self.is_closed() {
            let entry = &entries[rng.below(entries.len())];
            calculation.enter(entry);
            self.enter(typed.len(), entry)?;
            typed.push(entry.as_str());
            if let Some(what) = self.first_disagreement(&calculation) {
                return Err(faulty(
                    &self.game,
                    &format!("{what}, after typing: {}", typed.join(" ")),
                ));
            }
        }
        Ok(())
    }

    fn first_disagreement(&self, calculation: &Calculation<'_>) -> Option<String> {
        let Self { game, rules, on_board, .. } = self;
        let is_over = Constant::Number(game.ending().is_some().into());
        let mut results = vec![
            (
                "the cells",
                calculation.value(&rules.cells),
                Constant::Text(rules.spell(&on_board.cells)),
            ),
            ("the game's end", calculation.column(OVER), is_over),
        ];
        for (formula, (label, value)) in
            rules.figures.iter().zip(game.layout().figures(game.frame()))
        {
            results.push((label, calculation.value(formula), Constant::Number(value)));
        }
        if calculation.column(MOVE).and(calculation.value(&rules.caption)).is_none() {
            return Some("the caption is an error".into());
        }
        let (what, found, expected) =
            results.into_iter().find(|(_, found, expected)| found.as_ref() != Some(expected))?;
        let found = found.map_or("an error".into(), |found| found.to_string());
        Some(format!("for {what} they give {found}, and the game has {expected}"))
    }
}

fn faulty(game: &LiveGame, cause: &str) -> Error {
    Error::of(ErrorKind::FaultyGame, format!("the formulas of {}: {cause}", game.about().name))
}
