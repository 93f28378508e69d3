//! Comparing number formats, fonts, borders and alignments.

use crate::model::color::Color;
use crate::sheet::style::{Border, Borders, Font, Style};

/// A part of a cell's format.
#[derive(Clone, Copy)]
enum Part {
    NumberFormat,
    Font,
    Borders,
    Alignment,
}

impl Part {
    fn differs(self, [old, new]: [&Style; 2]) -> bool {
        match self {
            Self::NumberFormat => !same_number_format(&old.number_format, &new.number_format),
            Self::Font => !same_font(&old.font, &new.font),
            Self::Borders => !same_borders(&old.borders, &new.borders),
            Self::Alignment => old.alignment != new.alignment,
        }
    }

    fn describe(self, style: &Style) -> String {
        match self {
            Self::NumberFormat => format!("number format {}", style.number_format),
            Self::Font => format!("font {}", style.font),
            Self::Borders => format!("border {}", style.borders),
            Self::Alignment => format!("alignment {}", style.alignment),
        }
    }
}

/// In a cell that is empty on both sides, only borders can be seen.
fn differing_parts(styles: [&Style; 2], is_empty: bool) -> impl Iterator<Item = Part> {
    let all = [Part::NumberFormat, Part::Font, Part::Borders, Part::Alignment];
    let seen = all.into_iter().filter(move |part| !is_empty || matches!(part, Part::Borders));
    seen.filter(move |part| part.differs(styles))
}

pub(super) fn differ(styles: [&Style; 2], is_empty: bool) -> bool {
    differing_parts(styles, is_empty).next().is_some()
}

/// For each side, the parts that differ, in words.
pub(super) fn describe(styles: [&Style; 2], is_empty: bool) -> [String; 2] {
    styles.map(|style| {
        let parts = differing_parts(styles, is_empty).map(|part| part.describe(style));
        parts.collect::<Vec<_>>().join(", ")
    })
}

fn same_font(old: &Font, new: &Font) -> bool {
    old.color.looks_like(new.color)
        && old.name.eq_ignore_ascii_case(&new.name)
        && *old == Font { color: old.color, name: old.name.clone(), ..new.clone() }
}

fn same_borders(old: &Borders, new: &Borders) -> bool {
    fn sides(borders: &Borders) -> [Option<(&str, Color)>; 5] {
        let Borders { left, right, top, bottom, diagonal } = borders;
        [left, right, top, bottom, diagonal]
            .map(|side| side.as_ref().map(|Border { line, color }| (&**line, *color)))
    }
    sides(old).into_iter().zip(sides(new)).all(|sides| match sides {
        (Some(old), Some(new)) => old.0 == new.0 && old.1.looks_like(new.1),
        (old, new) => old == new,
    })
}

fn same_number_format(old: &str, new: &str) -> bool {
    old == new || symbols(old) == symbols(new)
}

/// Each character of a number format, and whether it is shown as it is. Programs respell
/// `$0 "kg"` as `\$0\ \k\g`, and change the case of `yyyy`.
fn symbols(code: &str) -> Vec<(char, bool)> {
    let (mut symbols, mut is_quoted) = (Vec::new(), false);
    let mut characters = code.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => symbols.push((character, true)),
            '\\' => symbols.extend(characters.next().map(|escaped| (escaped, true))),
            _ if !character.is_ascii() || "$-+/():!^&'~{}<>= ".contains(character) => {
                symbols.push((character, true));
            }
            _ => symbols.push((character.to_ascii_lowercase(), false)),
        }
    }
    symbols
}
