//! Reading a fumen.

use percent_encoding::percent_decode_str;

use super::page::{
    CELLS, COMMENT_BASE, DIGITS, HAS_COMMENT, NO_LOCK, Page, ROWS, TILES, TURNS, UNCHANGED,
    block_of, to_center,
};
use super::quiz::Quiz;
use crate::games::tetris::board::{Board, WIDTH};
use crate::games::tetris::piece::{Piece, Pose};

/// The version and what follows it, in text that holds something like `v115@`.
fn find_version(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let version =
            text.get(at.checked_sub(4)?..at)?.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        version.bytes().all(|digit| digit.is_ascii_digit()).then(|| (version, &text[at + 1..]))
    })
}

pub(super) fn holds_fumen(text: &str) -> bool {
    find_version(&percent_decode_str(text).decode_utf8_lossy()).is_some()
}

/// The pages of a fumen string, or of a URL that holds one.
pub(super) fn decode(text: &str) -> Result<Pages, String> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let (version, data) = find_version(&text).ok_or("holds no fumen, which starts with `v115@`")?;
    let stored_cells = match version {
        "115" => CELLS,
        // This version lacks the two top rows.
        "110" => CELLS - 2 * WIDTH,
        _ => {
            return Err(format!(
                "this is a version {version} fumen, and only v115 and v110 can be read; open it in a fumen editor and copy it again"
            ));
        }
    };
    let data = data.split(['&', '#']).next().unwrap_or_default();
    let mut digits = Vec::new();
    for (at, c) in data.chars().enumerate().filter(|&(_, c)| c != '?' && !c.is_whitespace()) {
        let digit = DIGITS.iter().position(|&digit| char::from(digit) == c).ok_or_else(|| {
            format!(
                "the fumen is damaged: character {} after the `@` is `{}`",
                at + 1,
                c.escape_debug()
            )
        })?;
        digits.push(digit as u8);
    }
    Ok(Pages {
        digits: digits.into_iter(),
        stored_cells,
        number: 0,
        cells: [0; CELLS],
        field_repeats: 0,
        comment: String::new(),
    })
}

/// Decodes a page at a time, as a few digits can stand for many pages.
pub(super) struct Pages {
    digits: std::vec::IntoIter<u8>,
    /// How many of a page's cells, counted from the last, this version stores.
    stored_cells: usize,
    /// Of the latest page, from 1.
    number: usize,
    /// What the next page has, unless it says otherwise.
    cells: [u8; CELLS],
    comment: String,
    /// How many more pages store no field.
    field_repeats: usize,
}

impl Iterator for Pages {
    type Item = Result<Page, String>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.number > 0 && self.digits.len() == 0 && self.field_repeats == 0 {
            return None;
        }
        self.number += 1;
        Some(
            self.page()
                .map_err(|cause| format!("the fumen is damaged at page {}: {cause}", self.number)),
        )
    }
}

impl Pages {
    fn number(&mut self, length: usize) -> Result<usize, &'static str> {
        (0..length as u32).try_fold(0, |number, place| {
            let digit = self.digits.next().ok_or("it is cut short")?;
            Ok(number + usize::from(digit) * DIGITS.len().pow(place))
        })
    }

    fn page(&mut self) -> Result<Page, &'static str> {
        match self.field_repeats.checked_sub(1) {
            Some(remaining) => self.field_repeats = remaining,
            None => self.read_field()?,
        }
        let action = self.number(3)?;
        let (block, rotation, stored) = (action % 8, action / 8 % 4, self.stored_cells);
        let (place, flags) = (CELLS - stored + action / 32 % stored, action / 32 / stored);
        let piece = Piece::from_tile(TILES[block]).map(|piece| {
            let (x, y) = ((place % WIDTH) as i8, ROWS as i8 - 1 - (place / WIDTH) as i8);
            let turns = TURNS[rotation];
            Pose { piece, turns, x, y }.shifted(to_center(piece, turns))
        });
        if piece.is_some_and(|pose| !Board::new(WIDTH, ROWS).has_room_for(pose)) {
            return Err("its piece is outside the field");
        }
        if flags & HAS_COMMENT != 0 {
            self.comment = self.read_comment()?;
        }
        let page = Page { cells: self.cells, piece, comment: self.comment.clone() };
        self.cells = page.cells_after(flags);
        if let Some(mut quiz) = Quiz::parse(&page.comment) {
            piece
                .filter(|_| flags & NO_LOCK == 0)
                .into_iter()
                .for_each(|pose| quiz.play(pose.piece));
            self.comment = quiz.comment();
        }
        Ok(page)
    }

    fn read_field(&mut self) -> Result<(), &'static str> {
        let stored = self.stored_cells;
        let mut done = CELLS - stored;
        while done < CELLS {
            let run = self.number(2)?;
            let (change, length) = (run / stored, run % stored + 1);
            for tile in self.cells.get_mut(done..done + length).ok_or("its field is too long")? {
                let block = (block_of(*tile) + change).checked_sub(UNCHANGED);
                *tile = *block
                    .and_then(|block| TILES.get(block))
                    .ok_or("its field has an unknown block")?;
            }
            if change == UNCHANGED && length == stored {
                self.field_repeats = self.number(1)?;
            }
            done += length;
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String, &'static str> {
        let length = self.number(2)?;
        let mut text = String::new();
        while text.len() < length {
            let mut group = self.number(5)?;
            for _ in 0..4 {
                text.push(char::from(b' ' + (group % COMMENT_BASE) as u8));
                group /= COMMENT_BASE;
            }
        }
        Ok(unescape(&text[..length]))
    }
}

/// Undoes `%XX` and `%uXXXX` in ASCII text.
fn unescape(mut text: &str) -> String {
    let mut units = Vec::new();
    while let Some(&first) = text.as_bytes().first() {
        let hex = |prefix: &str, digits: usize| {
            let code =
                text.strip_prefix(prefix)?.get(..digits).filter(|code| !code.starts_with('+'))?;
            Some((u16::from_str_radix(code, 16).ok()?, prefix.len() + digits))
        };
        let (unit, length) = hex("%u", 4).or_else(|| hex("%", 2)).unwrap_or((first.into(), 1));
        units.push(unit);
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}
