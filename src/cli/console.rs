//! Results to standard output, and all else to standard error. Color only on a terminal.
//!
//! Names and texts come from other people's files, so no control character in them is printed as
//! it is: an escape sequence could rewrite what the terminal shows.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use clap::builder::styling::{AnsiColor, Reset};
use serde::Serialize;

use cellreplay::{Error, Result};

use crate::model::wording::turns_text;

/// Marks where a color begins in a text that is yet to be printed. The marks are among the
/// characters that Unicode sets aside for a program's inner use, so they outlast the escaping.
#[derive(Clone, Copy)]
pub(super) struct Tone(char);

pub(super) const GOOD: Tone = Tone('\u{fdd0}');
pub(super) const BAD: Tone = Tone('\u{fdd1}');
pub(super) const NOTABLE: Tone = Tone('\u{fdd2}');
const PLAIN: Tone = Tone('\u{fdd3}');

/// `word` in color, for [`say`].
pub(super) fn styled(tone: Tone, word: &str) -> String {
    format!("{}{word}{}", tone.0, PLAIN.0)
}

/// `text` with its control characters spelled out, and its tones as escape sequences.
fn printable(text: impl Display) -> String {
    let mut out = String::new();
    for c in text.to_string().chars() {
        match c {
            _ if c == GOOD.0 => out += &AnsiColor::Green.on_default().to_string(),
            _ if c == BAD.0 => out += &AnsiColor::Red.on_default().bold().to_string(),
            _ if c == NOTABLE.0 => out += &AnsiColor::Yellow.on_default().bold().to_string(),
            _ if c == PLAIN.0 => out += &Reset.to_string(),
            _ if c.is_control() && !matches!(c, '\n' | '\t') || turns_text(c) => {
                out.extend(c.escape_default());
            }
            _ => out.push(c),
        }
    }
    out
}

/// Lets `write` print at length. It must pass other people's text through `escaped` itself.
/// A reader that has left, as `head` does, is no error.
pub(super) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()).map_err(io::Error::downcast::<Error>) {
        Err(Ok(ours)) => Err(ours),
        Err(Err(cause)) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn say(text: impl Display) -> Result<()> {
    stream(|out| writeln!(out, "{}", printable(text)))
}

pub(super) fn json(document: &impl Serialize) -> Result<()> {
    stream(|out| {
        serde_json::to_writer_pretty(EscapedJson(&mut *out), document)?;
        writeln!(out)
    })
}

/// Escapes the control characters that JSON allows as they are: DEL, and U+0080 to U+009F.
struct EscapedJson<'a>(&'a mut dyn Write);

impl Write for EscapedJson<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The serializer writes whole characters.
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        let mut written = 0;
        for (at, c) in text.char_indices().filter(|&(_, c)| c.is_control() && c != '\n') {
            write!(self.0, "{}\\u{:04x}", &text[written..at], u32::from(c))?;
            written = at + c.len_utf8();
        }
        self.0.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(super) fn error(text: impl Display) {
    complain(BAD, "error:", text);
}

pub(super) fn warn(text: impl Display) {
    complain(NOTABLE, "warning:", text);
}

/// Something to know that is no part of the result.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", printable(text));
}

fn complain(tone: Tone, label: &str, text: impl Display) {
    let line = printable(format_args!("{} {text}", styled(tone, label)));
    let _ = writeln!(anstream::stderr(), "{line}");
}
