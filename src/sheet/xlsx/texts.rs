//! The texts of cells, which may be shared, and may be in pieces with fonts of their own.

use std::borrow::Cow;
use std::collections::HashMap;

use super::colors::ColorScheme;
use super::leftovers::plain_rest;
use super::styles::font;
use crate::model::error::Result;
use crate::model::limits::ELEMENTS;
use crate::sheet::feature::Feature;
use crate::sheet::outline::{Lettering, Piece};
use crate::sheet::package::{Package, check_count};
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Whether spaces at the ends of a text count in an element. `outside` says if they do around it.
pub(super) fn keeps_spaces(element: &impl Attributes, outside: bool) -> bool {
    element.get("space").map_or(outside, |space| space == "preserve")
}

/// What a text has beside its letters.
#[derive(Clone, Default)]
pub(super) struct Extras {
    pub lettering: Option<Lettering>,
    pub stored: Option<Stored>,
}

/// Adds the letters of an `si` or `is` element to `letters`.
pub(super) fn read_text(
    text: &Tree,
    preserves_spaces: bool,
    colors: &ColorScheme,
    letters: &mut String,
) -> Result<Extras> {
    let (preserves_spaces, mut pieces) = (keeps_spaces(text, preserves_spaces), Vec::new());
    for piece in [text.visit()].into_iter().chain(text.each("r")) {
        let Some(stored) = piece.child("t") else { continue };
        let own = if keeps_spaces(stored, keeps_spaces(piece, preserves_spaces)) {
            stored.text()
        } else {
            stored.text().trim_matches([' ', '\t', '\r', '\n'])
        };
        let own = unescaped(own);
        letters.push_str(&own);
        if piece.name() == "r" || text.peek_child("r").is_some() {
            pieces.push(Piece::of(
                &own,
                piece.child("rPr").map(|properties| font(properties, colors)),
            ));
        }
    }
    // A shared text and one in its cell are stored under two names.
    let stored = plain_rest(text)?.map(|rest| rest.renamed("text"));
    Ok(Extras {
        lettering: pieces.iter().any(|piece| piece.font.is_some()).then(|| pieces.into()),
        stored,
    })
}

/// A character that XML can't hold is stored as its units of UTF-16, each as in `_x000D_`.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains("_x") {
        return text.into();
    }
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some(letter) = rest.chars().next() {
        let escape = rest.strip_prefix("_x").and_then(|rest| rest.get(..5)?.strip_suffix('_'));
        let digits = escape.filter(|digits| !digits.starts_with('+'));
        if let Some(unit) = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
            units.push(unit);
            rest = &rest["_x0000_".len()..];
        } else {
            units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
            rest = &rest[letter.len_utf8()..];
        }
    }
    String::from_utf16_lossy(&units).into()
}

/// The texts that cells name by number.
#[derive(Default)]
pub(super) struct SharedTexts {
    /// Those of all texts, one after another.
    letters: String,
    ends: Vec<u32>,
    extras: HashMap<usize, Extras>,
}

impl SharedTexts {
    /// Adds to `unknown` what the part has beside its texts.
    pub(super) fn read(
        package: &mut Package,
        part: &str,
        colors: &ColorScheme,
        unknown: &mut Vec<Feature>,
    ) -> Result<Self> {
        let mut texts = Self::default();
        package.each_element(part, |list| {
            let (mut rest, preserves_spaces) = (list.shell(), keeps_spaces(list, false));
            list.each_child(|text| {
                if text.name() != "si" {
                    return rest.add(text.tree()?);
                }
                let extras =
                    read_text(&text.tree()?, preserves_spaces, colors, &mut texts.letters)?;
                if extras.lettering.is_some() || extras.stored.is_some() {
                    texts.extras.insert(texts.ends.len(), extras);
                }
                texts.ends.push(texts.letters.len() as u32);
                check_count(texts.extras.len() as u64, ELEMENTS, "texts with fonts of their own")
            })?;
            unknown.extend(Feature::unknown("sst", plain_rest(&rest)?));
            Ok(())
        })?;
        Ok(texts)
    }

    pub(super) fn get(&self, number: usize) -> Option<(&str, Option<&Extras>)> {
        let end = *self.ends.get(number)?;
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some((&self.letters[start as usize..end as usize], self.extras.get(&number)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_whole_escapes_are_undone() {
        let stored = "a_x000D__xD83D__xDE00_é_x005F_x0041_ _x12_ _x+123_ _xé";
        assert_eq!(super::unescaped(stored), "a\r😀é_x0041_ _x12_ _x+123_ _xé");
    }
}
