//! A report as Markdown. All that comes from a file is set as code, where no markup, link or
//! mention takes effect.

use super::entry::ReportEntry;
use crate::formats::page::SIGNATURE;
use crate::model::limits::MARKDOWN_BYTES;
use crate::model::wording::{counted, escaped, shortened};

/// A name or a summary is cut after this many characters, and a line of a failure after twice as many.
const LINE_CHARS: usize = 300;
/// The text of one failure is cut after about this much.
const CASE_BYTES: usize = 12_000;

pub(super) fn write(
    title: &str,
    tally: &str,
    lines: &[String],
    entries: &[&ReportEntry],
) -> String {
    let mut text = format!("{SIGNATURE}\n## {}: {tally}\n\n", code(title));
    if !lines.is_empty() {
        text += &block(&cut(&lines.join("\n")));
    }
    let failures: Vec<_> = entries.iter().filter(|entry| !entry.is_ok).collect();
    let mut told = 0;
    // Half of the room is for failures in full, and the rest for a line each.
    for entry in &failures {
        let name = format!("{} {}", entry.status, code(&entry.name));
        let part = if text.len() < MARKDOWN_BYTES / 2 {
            let whole = [std::slice::from_ref(&entry.brief), &entry.remarks].concat().join("\n");
            let advice =
                entry.advice.as_ref().map(|(words, command)| format!("\n\n{words}: {command}"));
            let whole = entry.detail.as_ref().map_or(&whole, |detail| &detail.text);
            format!("### {name}\n\n{}", block(&(cut(whole) + &advice.unwrap_or_default())))
        } else {
            format!("- {name}: {}\n", code(&entry.brief))
        };
        if text.len() + part.len() > MARKDOWN_BYTES {
            break;
        }
        text += &part;
        told += 1;
    }
    if told < failures.len() {
        text +=
            &format!("\nThere is no room for {}.\n", counted(failures.len() - told, "more case"));
    }
    text
}

/// The first lines of `text`.
fn cut(text: &str) -> String {
    let mut out = String::new();
    for line in text.lines() {
        if out.len() > CASE_BYTES {
            return out + "…";
        }
        out += &(shortened(line, 2 * LINE_CHARS) + "\n");
    }
    out.trim_end().into()
}

/// At least `least` backticks, and more than `text` has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(text: &str) -> String {
    let text = shortened(text, LINE_CHARS);
    let fence = fence(&text, 1);
    let pad = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn block(text: &str) -> String {
    let (lines, fence) = (text.lines().map(escaped).collect::<Vec<_>>(), fence(text, 3));
    format!("{fence}text\n{}\n{fence}\n\n", lines.join("\n"))
}
