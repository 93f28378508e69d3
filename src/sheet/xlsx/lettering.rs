//! Texts whose pieces have fonts of their own. Calamine gives only their letters.

use std::collections::HashMap;

use super::colors::ColorScheme;
use super::styles::font;
use crate::model::error::Result;
use crate::sheet::outline::Lettering;
use crate::sheet::package::Package;
use crate::sheet::style::Font;
use crate::sheet::xml::{Attributes, Tree};

/// The font of a piece of text, `r`, as [`Lettering`] has it. It is empty for a blank piece.
pub(super) fn of_piece(piece: &Tree, colors: &ColorScheme) -> impl Iterator<Item = Option<Font>> {
    let letters = piece.child("t").filter(|letters| !letters.text.trim().is_empty());
    letters.map(|_| piece.child("rPr").map(|properties| font(properties, colors))).into_iter()
}

/// The lettering of the shared texts that have any, by their numbers.
pub(super) fn of_shared_texts(
    package: &mut Package,
    part: &str,
    colors: &ColorScheme,
) -> Result<HashMap<u32, Lettering>> {
    let (mut found, mut texts) = (HashMap::<u32, Vec<_>>::new(), 0_u32);
    package.each_element(part, |element| {
        match (element.depth, element.name()) {
            (1, "si") => texts += 1,
            (2, "r") => {
                let fonts = found.entry(texts.saturating_sub(1)).or_default();
                fonts.extend(of_piece(&element.tree()?, colors));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(found.into_iter().map(|(number, fonts)| (number, fonts.into())).collect())
}
