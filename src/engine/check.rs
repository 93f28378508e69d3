//! Checking a script's steps before any is played, and its expectations as they come.

use super::about::About;
use super::instance::{GameInstance, setting_names};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::layout::{Figure, Layout};
use crate::model::limits::FRAMES_PLAYED;
use crate::model::wording::{TitledBoard, grouped, nearest, side_by_side, unknown};
use crate::script::{Step, StepReader, Word, board_rows};

pub(super) fn check_steps(game: &GameInstance, steps: StepReader) -> Result<()> {
    let mut inputs = 0;
    for step in steps {
        match step? {
            Step::Input { word, .. } if game.session.spelling(word.text()).is_none() => {
                return Err(unknown_input(game, &word));
            }
            Step::Input { word, times } => {
                inputs += times;
                if inputs >= FRAMES_PLAYED.into() {
                    return Err(word.error(too_many_frames()).with_kind(ErrorKind::Limit));
                }
            }
            Step::Note(_) => {}
            Step::ExpectFigure { name, .. } => drop(figure_index(&game.layout, &name)?),
            Step::ExpectBoard { rows, .. } => drop(board_rows(&game.layout, &rows)?),
        }
    }
    Ok(())
}

pub(super) fn too_many_frames() -> String {
    format!("the game passes the limit of {} frames", grouped(FRAMES_PLAYED))
}

fn unknown_input(game: &GameInstance, word: &Word) -> Error {
    let lower = word.text().to_lowercase();
    let name = lower.split('=').next().unwrap_or_default();
    if setting_names(&game.about).contains(&name) {
        return word.error(format!("a setting needs a colon; did you mean `{name}:`?"));
    }
    word.error(unknown_input_message(&game.about, word.text()))
}

pub(super) fn unknown_input_message(about: &About, word: &str) -> String {
    let message = unknown("input", word, &[about.inputs, &["note", "expect"]].concat());
    match about.input_hint.filter(|_| {
        nearest(word, about.inputs).is_none() && nearest(word, &["note", "expect"]).is_none()
    }) {
        Some(hint) => format!("{message}, or {hint}"),
        None => message,
    }
}

fn figure_index(layout: &Layout, name: &Word) -> Result<usize> {
    let mut keys: Vec<String> = layout.sheet.figures.iter().map(Figure::key).collect();
    keys.iter().position(|key| *key == name.text().to_lowercase()).ok_or_else(|| {
        keys.push("board".into());
        name.error(unknown("figure", name.text(), &keys))
    })
}

/// What is wrong, if `frame` doesn't have the figure's `value`.
pub(super) fn expect_figure(
    layout: &Layout,
    frame: &Frame,
    name: &Word,
    value: i64,
) -> Result<Option<Error>> {
    let found = frame.figures[figure_index(layout, name)?];
    Ok((found != value).then(|| {
        let key = name.text().to_lowercase();
        name.error(format!("expected {key} {value}, found {found} in frame {}", frame.number))
    }))
}

/// Both boards, if `frame` doesn't end in `rows`.
pub(super) fn expect_board(
    layout: &Layout,
    frame: &Frame,
    at: &Word,
    rows: &[Word],
) -> Result<Option<Error>> {
    let expected = layout.board_rows(&board_rows(layout, rows)?.concat());
    let mut found = layout.board_rows(&frame.cells);
    found.drain(..found.len() - expected.len());
    if expected == found {
        return Ok(None);
    }
    let boards = [("expected", &expected), ("found", &found)].map(|(title, rows)| TitledBoard {
        title,
        rows,
        figures: &[],
    });
    let boards = side_by_side(&boards, layout.board().last().row() + 1 - found.len(), true);
    let message = format!("frame {} has another board\n{}", frame.number, boards.trim_end());
    Ok(Some(at.error(message)))
}
