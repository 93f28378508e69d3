//! The inputs, notes and expectations after a script's settings.

use super::Word;
use super::cursor::Cursor;
use super::word::{is_blank, is_separator};
use crate::model::error::Result;
use crate::model::limits::{NOTE_CHARS, REPEATS};
use crate::model::wording::{grouped, shortened};

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Input { word: Word, times: u64 },
    Note(Word),
    ExpectFigure { name: Word, value: i64 },
    ExpectBoard { at: Word, rows: Vec<Word> },
}

/// Reads steps as they are needed, so that a long script costs no more than its text.
#[derive(Clone, Debug)]
pub(crate) struct StepReader(pub(super) Cursor);

impl Iterator for StepReader {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        self.0.skip_gap().then(|| step(&mut self.0))
    }
}

fn step(cursor: &mut Cursor) -> Result<Step> {
    let word = cursor.word();
    let has_colon = cursor.take_mark(&[':']);
    match word.text() {
        text if text.eq_ignore_ascii_case("note") => note(cursor, &word),
        text if text.eq_ignore_ascii_case("expect") => expectation(cursor, &word),

        "" => Err(word.error("expected an input here")),
        text if text.starts_with('|') => {
            Err(word.error("a board row belongs under a setting or under `expect board`"))
        }
        text if has_colon => Err(word.error(format!(
            "settings come first; move `{}:` above the inputs",
            shortened(text, 40)
        ))),
        _ if cursor.take_mark(&['*', '×']) => {
            cursor.take_while(|c| c != '\n' && is_blank(c));
            let count = cursor.take_while(|c| !is_separator(c) && c != '#');
            Ok(Step::Input { times: count.number(1..=REPEATS)?, word })
        }
        _ => Ok(Step::Input { word, times: 1 }),
    }
}

fn note(cursor: &mut Cursor, keyword: &Word) -> Result<Step> {
    let line = cursor.take_while(|c| c != '\n');
    let text = line.part(line.text().trim_matches(is_blank));
    if text.text().is_empty() {
        Err(keyword.error("this note has no text"))
    } else if text.text().chars().nth(NOTE_CHARS).is_some() {
        Err(text.error(format!("a note holds up to {} characters", grouped(NOTE_CHARS))))
    } else {
        Ok(Step::Note(text))
    }
}

fn expectation(cursor: &mut Cursor, keyword: &Word) -> Result<Step> {
    let name = cursor.word();
    cursor.take_mark(&[':', '=']);
    if name.text().is_empty() {
        return Err(keyword.error("`expect` needs `board`, or a figure and its value"));
    }
    if name.text().eq_ignore_ascii_case("board") {
        let rows = cursor.rows()?;
        if rows.is_empty() {
            return Err(name
                .error("`expect board` needs rows under it, between bars as `show` prints them"));
        }
        return Ok(Step::ExpectBoard { at: name, rows });
    }
    let value = cursor.word();
    match value.text().parse() {
        Ok(value) => Ok(Step::ExpectFigure { name, value }),
        Err(_) => Err(value.error(format!(
            "expected `board`, or a figure and a whole number; `{}` has no number after it",
            shortened(name.text(), 40)
        ))),
    }
}
