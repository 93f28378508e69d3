//! Comparing the styles of two cells, apart from their fills.

use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::stored::Stored;
use crate::sheet::style::{Borders, Font, Style};

/// A part of a cell's style.
#[derive(Clone, Copy)]
enum Part {
    NumberFormat,
    Font,
    Borders,
    Alignment,
    CheckBox,
    Protection,
    StoredOfContent,
    Stored,
}

impl Part {
    const ALL: [Self; 8] = [
        Self::NumberFormat,
        Self::Font,
        Self::Borders,
        Self::Alignment,
        Self::CheckBox,
        Self::Protection,
        Self::StoredOfContent,
        Self::Stored,
    ];

    fn aspect(self) -> Aspect {
        match self {
            Self::NumberFormat | Self::Font | Self::Borders | Self::Alignment => Aspect::Formats,
            Self::CheckBox => Aspect::Objects,
            Self::Protection => Aspect::Settings,
            Self::StoredOfContent | Self::Stored => Aspect::Other,
        }
    }

    /// `is_empty` says that the cell has no value on either side, so that some parts can't show.
    fn differs(self, [old, new]: [&Style; 2], is_empty: bool) -> bool {
        // A text can be centered across the empty cells beside it.
        let spreads =
            |style: &Style| style.alignment.horizontal.as_deref() == Some("centerContinuous");
        match self {
            Self::Borders => !same_borders(&old.borders, &new.borders),
            Self::CheckBox => old.has_check_box != new.has_check_box,
            Self::Protection => {
                (old.is_locked, old.hides_formula) != (new.is_locked, new.hides_formula)
            }
            Self::Stored => old.stored != new.stored,
            Self::Alignment if is_empty => spreads(old) != spreads(new),
            _ if is_empty => false,
            Self::NumberFormat => !same_number_format(&old.number_format, &new.number_format),
            Self::Font => !same_font(&old.font, &new.font),
            Self::Alignment => old.alignment != new.alignment,
            Self::StoredOfContent => old.stored_of_content != new.stored_of_content,
        }
    }

    fn describe(self, styles: [&Style; 2]) -> [String; 2] {
        let stored = |sides: [Option<&Stored>; 2]| {
            let (path, sides) = Stored::contrast(sides);
            sides.map(|side| {
                format!("{} as stored {side}", if path.is_empty() { "style" } else { &path })
            })
        };
        match self {
            Self::NumberFormat => {
                styles.map(|style| format!("number format {}", style.number_format))
            }
            Self::Font => styles.map(|style| format!("font {}", style.font)),
            Self::Borders => styles.map(|style| format!("border {}", style.borders)),
            Self::Alignment => styles.map(|style| format!("alignment {}", style.alignment)),
            Self::StoredOfContent => stored(styles.map(|style| style.stored_of_content.as_ref())),
            Self::CheckBox => styles
                .map(|style| if style.has_check_box { "check box" } else { "no check box" }.into()),
            Self::Protection => styles.map(|style| {
                let lock = if style.is_locked { "locked" } else { "unlocked" };
                format!(
                    "{lock}{}",
                    if style.hides_formula { " with its formula hidden" } else { "" }
                )
            }),
            Self::Stored => stored(styles.map(|style| style.stored.as_ref())),
        }
    }
}

fn differing_parts(
    styles: [&Style; 2],
    is_empty: bool,
    wanted: Aspects,
) -> impl Iterator<Item = Part> {
    Part::ALL
        .into_iter()
        .filter(move |part| wanted.has(part.aspect()) && part.differs(styles, is_empty))
}

/// Those of the `wanted` aspects in which two styles differ.
pub(super) fn changes(styles: [&Style; 2], is_empty: bool, wanted: Aspects) -> Aspects {
    differing_parts(styles, is_empty, wanted).map(Part::aspect).collect()
}

/// For each side, the parts that differ in these aspects, in words.
pub(super) fn describe(styles: [&Style; 2], is_empty: bool, aspects: Aspects) -> [Vec<String>; 2] {
    let parts = differing_parts(styles, is_empty, aspects).map(|part| part.describe(styles).into());
    parts.unzip::<String, String, _, _>().into()
}

fn same_font(old: &Font, new: &Font) -> bool {
    old.color.looks_like(new.color)
        && old.name.eq_ignore_ascii_case(&new.name)
        && *old == Font { color: old.color, name: old.name.clone(), ..new.clone() }
}

fn same_borders(old: &Borders, new: &Borders) -> bool {
    old.sides().into_iter().zip(new.sides()).all(|sides| match sides {
        ((_, Some(old)), (_, Some(new))) => old.line == new.line && old.color.looks_like(new.color),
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
