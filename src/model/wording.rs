//! Wording that messages share.

use std::fmt::Display;
use std::path::Path;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::limits::FORMAT;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits_from = usize::from(text.starts_with('-'));
    let digits_to = text.find('.').unwrap_or(text.len());
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        if at > digits_from && at < digits_to && (digits_to - at).is_multiple_of(3) {
            out.push(',');
        }
        out.push(c);
    }
    out
}

/// A count with its noun, for a caption or a message.
///
/// ```
/// assert_eq!(cellreplay::counted(1, "row"), "1 row");
/// assert_eq!(cellreplay::counted(2000, "row"), "2,000 rows");
/// ```
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(words: &[String]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}

/// Says that `word` is no `kind`, and offers the nearest valid word or else all of them.
pub(crate) fn unknown(kind: &str, word: &str, valid: &[impl AsRef<str>]) -> String {
    let word = shortened(word, 40);
    let valid: Vec<&str> = valid.iter().map(AsRef::as_ref).collect();
    match nearest(&word, &valid) {
        Some(candidate) => format!("unknown {kind} `{word}`; did you mean `{candidate}`?"),
        None => format!(
            "unknown {kind} `{word}`; expected one of: {}",
            shortened(&valid.join(", "), 300)
        ),
    }
}

/// The one of the `valid` words that `word` is likely to be a typo for.
pub(crate) fn nearest<'a>(word: &str, valid: &[&'a str]) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(60).collect();
    let distance = |candidate: &str| strsim::damerau_levenshtein(&word, &candidate.to_lowercase());
    let nearest = valid.iter().copied().min_by_key(|candidate| distance(candidate))?;
    (distance(nearest) <= nearest.len().div_ceil(3)).then_some(nearest)
}

/// At most `chars` characters of `text`, safe to print on one line.
pub(crate) fn shortened(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => escaped(&text[..end]) + "…",
        None => escaped(text),
    }
}

/// For a caption, which is read and not compared: each unusual space becomes a plain one, and so
/// is not spelled out.
pub(crate) fn plainly_spaced(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() && !c.is_control(), " ")
}

/// Whether `c` makes the text around it run another way.
pub(crate) fn turns_text(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out tabs, line breaks, and all else that can't be seen or passes for a space.
pub(crate) fn escaped(text: &str) -> String {
    let (mut out, mut before) = (String::with_capacity(text.len()), ' ');
    for c in text.chars() {
        // Accents, joiners and the like have no width, and are a proper part of many scripts and emoji.
        let is_stray = c.width() == Some(0)
            && before.is_ascii()
            && !matches!(c, '\u{300}'..='\u{36f}' | '\u{fe0f}');
        let is_invisible = c.is_control()
            || c.is_whitespace() && c != ' '
            || turns_text(c)
            || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
        if is_invisible || is_stray {
            out.extend(c.escape_default());
        } else {
            out.push(c);
            before = c;
        }
    }
    out
}

/// `text` as one word of a shell command.
pub(crate) fn shell_word(text: &str) -> String {
    if cfg!(windows) {
        return windows_word(text);
    }
    shlex::try_quote(text).map_or_else(|_| escaped(text), Into::into)
}

/// The Command Prompt knows no single quotes, and a backslash there is part of a path.
fn windows_word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || r"\/.:_+-".contains(c)) {
        return text.into();
    }
    // A backslash at the end would escape the closing quote.
    let last_backslashes = &text[text.trim_end_matches('\\').len()..];
    format!("\"{}{last_backslashes}\"", text.replace('"', "\"\""))
}

pub(crate) fn shell_path(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

/// Settings as flags of the command, each after a space.
pub(crate) fn as_flags<'a>(settings: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let flag = |(name, value): (&str, String)| match &*value {
        "yes" => format!(" --{name}"),
        _ => format!(" --{name} {}", shell_word(&value)),
    };
    settings.into_iter().map(flag).collect()
}

/// A frame by the name of its sheet in another program's workbook, or else by its number.
pub(crate) fn frame_name(number: u32, sheet: Option<&str>) -> String {
    sheet.map_or_else(|| format!("frame {number}"), |sheet| format!("`{sheet}`"))
}

pub(crate) fn newer_format(version: impl Display) -> String {
    format!(
        "format {version} is from a newer cellreplay; this one reads up to format {FORMAT}, so upgrade it"
    )
}

/// `text` with spaces after it, so that it takes `width` columns of a terminal.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A board as lines of text, for [`side_by_side`].
pub(crate) struct TitledBoard<'a> {
    pub title: &'a str,
    pub rows: &'a [String],
    /// Lines that stand under it, such as `score 10`.
    pub figures: &'a [String],
}

/// Boards of one size beside each other, with the sheet's row numbers from `first_row`, which
/// counts from 0. With `marks`, each line in which the last two differ is marked at the right.
pub(crate) fn side_by_side(boards: &[TitledBoard<'_>], first_row: usize, marks: bool) -> String {
    let lines_of = |TitledBoard { title, rows, figures }: &TitledBoard<'_>| -> Vec<String> {
        let rows = rows.iter().map(|row| format!("|{row}|"));
        [(*title).into()].into_iter().chain(rows).chain(figures.iter().cloned()).collect()
    };
    let columns: Vec<Vec<String>> = boards.iter().map(lines_of).collect();
    let rows = boards.first().map_or(0, |board| board.rows.len());
    let margin = (first_row + rows).to_string().len();
    let mut text = String::new();
    for line in 0..columns.first().map_or(0, Vec::len) {
        let number =
            if (1..=rows).contains(&line) { (first_row + line).to_string() } else { String::new() };
        let mut row = format!("{number:>margin$}");
        for column in &columns {
            let width = column.iter().map(|text| text.width()).max().unwrap_or(0);
            row += &format!("  {}", padded(&column[line], width));
        }
        if marks && matches!(&columns[..], [.., one, other] if line > 0 && one[line] != other[line])
        {
            row += "  <";
        }
        text += row.trim_end();
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(grouped(999), "999");
        assert_eq!(grouped(1_234_567), "1,234,567");
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped("3941.25"), "3,941.25");
    }

    #[test]
    fn only_what_cannot_be_seen_is_spelled_out() {
        assert_eq!(escaped("1\u{a0}kg\u{202e}\ta\u{200d}"), r"1\u{a0}kg\u{202e}\ta\u{200d}");
        for text in ["é e\u{301}", "हिन्दी", "می\u{200c}شود", "👩\u{200d}💻 1\u{fe0f}\u{20e3}"]
        {
            assert_eq!(escaped(text), text);
        }
    }

    #[test]
    fn words_are_quoted_for_windows_as_its_shells_read_them() {
        assert_eq!(windows_word(r"snapshots\tétris.txt"), r"snapshots\tétris.txt");
        assert_eq!(windows_word(r"my games\"), r#""my games\\""#);
        assert_eq!(windows_word(r#"py "a b.py""#), r#""py ""a b.py""""#);
        assert_eq!(windows_word("a&b"), r#""a&b""#);
    }

    #[test]
    fn a_near_word_is_offered_and_a_far_one_is_not() {
        let valid = ["left", "right"];
        assert!(unknown("input", "LFET", &valid).ends_with("did you mean `left`?"));
        assert!(unknown("input", "jump", &valid).ends_with("one of: left, right"));
    }
}
