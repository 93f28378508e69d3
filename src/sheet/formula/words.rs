//! Cutting a formula into its words, each in one spelling.

use super::reference::{Corner, Reference, corner};

/// Marks a function that is newer than the file format. Without it, Excel shows `#NAME?`.
pub(crate) const NEWER: &str = "_xlfn.";
/// The functions that Excel knows with that mark and without it.
const KNOWN_EITHER_WAY: &str = "AVERAGEIF AVERAGEIFS BAHTTEXT COUNTIFS CUBEKPIMEMBER CUBEMEMBER \
    CUBEMEMBERPROPERTY CUBERANKEDMEMBER CUBESET CUBESETCOUNT CUBEVALUE ECMA.CEILING IFERROR \
    ISO.CEILING NETWORKDAYS.INTL RTD SUMIFS WORKDAY.INTL";

/// The sheet before a `!`, or the first and last of several, in lower case.
pub(crate) type Sheets = Vec<String>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word<'a> {
    Number(f64),
    /// As written, in its quotes.
    Text(&'a str),
    Reference(Sheets, Reference),
    /// A defined name, a table's column, a truth value or an error, in upper case.
    Name(Sheets, String),
    /// A function's name, in upper case, with its opening parenthesis.
    Function(String),
    /// An operator or punctuation.
    Sign(&'a str),
}

/// Gives each word, and whether space comes before it. Nothing is refused: a character that
/// starts no other word is a sign.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = (Word<'a>, bool);

    fn next(&mut self) -> Option<Self::Item> {
        let follows_space = self.0.starts_with(char::is_whitespace);
        self.0 = self.0.trim_start();
        let first = self.0.chars().next()?;
        if first == '"' {
            return Some((Word::Text(self.take(quoted_length(self.0, '"'))), follows_space));
        }
        let sheets = self.sheets();
        let word = match self.reference(&sheets) {
            Some(reference) => Word::Reference(sheets, reference),
            None => self.number().or_else(|| self.name(sheets)).unwrap_or_else(|| self.sign()),
        };
        Some((word, follows_space))
    }
}

/// Another workbook's file, as it stands before one of its sheets.
pub(crate) fn in_brackets(file: &str) -> String {
    format!("[{}]", file.replace('\'', "%27").replace('[', "%5B").replace(']', "%5D"))
}

fn is_in_name(c: char) -> bool {
    matches!(c, '_' | '.' | '$' | '\\' | '?')
        || c.is_ascii_alphanumeric()
        || !c.is_ascii() && !c.is_whitespace()
}

fn in_one_spelling(name: &str) -> String {
    let name = name.to_uppercase();
    // Gnumeric has a mark of its own.
    match name.strip_prefix("_XLFN.").or(name.strip_prefix("_XLFNGNUMERIC.")) {
        Some(plain) if KNOWN_EITHER_WAY.split(' ').any(|known| known == plain) => plain.into(),
        Some(plain) => format!("{NEWER}{plain}"),
        None => name,
    }
}

/// The length of the quoted text that `text` starts with. A doubled quote stands for one.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut end = 0;
    while text[end..].starts_with(quote) {
        end = text[end + 1..].find(quote).map_or(text.len(), |at| end + at + 2);
    }
    end
}

/// The length of the name that `text` starts with, with all that it has in square brackets.
fn name_length(text: &str) -> usize {
    let (mut depth, mut is_escaped) = (0_usize, false);
    let end = text.find(|c| {
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\'' if depth > 0 => is_escaped = true,
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            _ => return depth == 0 && !is_in_name(c),
        }
        false
    });
    end.unwrap_or(text.len())
}

impl<'a> Words<'a> {
    /// The text as it is written, but with each corner of a reference as `respelled` gives it.
    pub(super) fn with_corners(mut self, respelled: impl Fn(Corner) -> String) -> String {
        let mut text = String::with_capacity(self.0.len());
        loop {
            let start = self.0;
            let Some((word, _)) = self.next() else { return text + start };
            let mut written = Self(&start[..start.len() - self.0.len()]);
            while matches!(word, Word::Reference(..)) && !written.0.is_empty() {
                let start = written.0;
                written.0 = start.trim_start_matches(|c: char| c == ':' || c.is_whitespace());
                written.sheets();
                text += &start[..start.len() - written.0.len()];
                let Some(corner) = written.attempt(Self::corner) else { break };
                text += &respelled(corner);
            }
            text += written.0;
        }
    }

    /// The text as it is written, but with the number in `[1]Rates!A1` as `named` gives it.
    pub(super) fn with_workbooks<'n>(mut self, named: impl Fn(usize) -> Option<&'n str>) -> String {
        let mut text = String::with_capacity(self.0.len());
        loop {
            let start = self.0;
            let Some((word, _)) = self.next() else { return text + start };
            let written = &start[..start.len() - self.0.len()];
            let is_elsewhere = matches!(&word, Word::Reference(sheets, _) | Word::Name(sheets, _)
            if sheets.first().is_some_and(|sheet| sheet.starts_with('[')));
            let number = written.split(['[', ']']).nth(1).filter(|_| is_elsewhere);
            match number.and_then(|number| Some((number, named(number.parse().ok()?)?))) {
                Some((number, name)) => {
                    text += &written.replace(&format!("[{number}]"), &in_brackets(name));
                }
                None => text += written,
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }

    fn skip(&mut self, prefix: char) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    /// Reads with `read`, and stays in place if that finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = Self(self.0);
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn sheet_name(&mut self) -> Option<&'a str> {
        let length = quoted_length(self.0, '\'').max(name_length(self.0));
        (length > 0).then(|| self.take(length))
    }

    fn sheets(&mut self) -> Sheets {
        let names = self.attempt(|ahead| {
            let first = ahead.sheet_name()?;
            let is_cell = matches!(corner(first), Some([Some(_), Some(_)]));
            let last = if !is_cell && ahead.skip(':') { Some(ahead.sheet_name()?) } else { None };
            ahead.skip('!').then_some([Some(first), last])
        });
        // No sheet has a colon in its name, or a quote at either end.
        let names = names.into_iter().flatten().flatten().flat_map(|name| name.split(':'));
        names.map(|name| name.trim_matches('\'').replace("''", "'").to_lowercase()).collect()
    }

    fn corner(&mut self) -> Option<Corner> {
        let corner = corner(self.take(name_length(self.0)))?;
        // `LOG10(` is a function, though `LOG10` is a cell.
        (!self.0.starts_with(['(', '!'])).then_some(corner)
    }

    fn reference(&mut self, sheets: &Sheets) -> Option<Reference> {
        self.attempt(|ahead| {
            let first = ahead.corner()?;
            let range = ahead.attempt(|ahead| {
                ahead.0 = ahead.0.trim_start().strip_prefix(':')?.trim_start();
                let again = ahead.sheets();
                let last = ahead.corner().filter(|_| again.is_empty() || again == *sheets)?;
                Reference::between(first, last)
            });
            let is_cell = first.iter().all(Option::is_some);
            range.or_else(|| Reference::between(first, first).filter(|_| is_cell))
        })
    }

    fn number(&mut self) -> Option<Word<'a>> {
        self.attempt(|ahead| {
            let mut previous = ' ';
            let end = ahead.0.find(|c: char| {
                let is_exponent = matches!((previous, c), ('0'..='9' | '.', 'e' | 'E'));
                let is_its_sign = matches!((previous, c), ('e' | 'E', '+' | '-'));
                previous = c;
                !(c.is_ascii_digit() || c == '.' || is_exponent || is_its_sign)
            });
            ahead.take(end.unwrap_or(ahead.0.len())).parse().ok().map(Word::Number)
        })
    }

    fn name(&mut self, sheets: Sheets) -> Option<Word<'a>> {
        let length = match self.0.strip_prefix('#') {
            Some(error) => {
                let is_in_error = |c: char| c.is_ascii_alphanumeric() || "/!?_".contains(c);
                match error.find(|c| !is_in_error(c)).unwrap_or(error.len()) {
                    0 => 0,
                    length => length + 1,
                }
            }
            None => name_length(self.0),
        };
        if length == 0 && sheets.is_empty() {
            return None;
        }
        let name = in_one_spelling(self.take(length));
        if matches!(&*name, "TRUE" | "FALSE") {
            self.0 = self.0.strip_prefix("()").unwrap_or(self.0);
        }
        Some(if sheets.is_empty() && self.skip('(') {
            Word::Function(name)
        } else {
            Word::Name(sheets, name)
        })
    }

    fn sign(&mut self) -> Word<'a> {
        let is_double = ["<=", ">=", "<>"].iter().any(|sign| self.0.starts_with(sign));
        let length = if is_double { 2 } else { self.0.chars().next().map_or(0, char::len_utf8) };
        Word::Sign(self.take(length))
    }
}
