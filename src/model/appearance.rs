//! How an output looks. None of this changes a frame.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::color::Color;
use super::error::{Error, Result};
use super::layout::{Layout, View};

const DEFAULT_MAX_SHEETS: usize = 500;
/// Okabe and Ito's colors. Workbooks are verified against them, so they can't change.
const DISTINCT: [u32; 7] = [0xD55E00, 0x009E73, 0x0072B2, 0xF0E442, 0xCC79A7, 0x56B4E9, 0xE69F00];
/// Without red or green vision, a middle gray looks like the green and the purple above.
const DARK_GRAY: Color = Color(0x303030);
const MIDDLE_GRAY: Color = Color(0x808080);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Palette {
    #[default]
    Standard,
    Colorblind,
}

/// The choices that were made. What is `None` is left to the game's file, or to the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Appearance {
    pub view: Option<View>,
    pub palette: Option<Palette>,
    /// Whether filled cells without a symbol show their code.
    pub letters: Option<bool>,
    /// False in the `player` layout.
    pub frame_sheets: Option<bool>,
    pub max_sheets: Option<usize>,
}

impl Appearance {
    /// These choices, and those of `other` where these leave one open.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            view: self.view.or(other.view),
            palette: self.palette.or(other.palette),
            letters: self.letters.or(other.letters),
            frame_sheets: self.frame_sheets.or(other.frame_sheets),
            max_sheets: self.max_sheets.or(other.max_sheets),
        }
    }

    pub(crate) fn palette(self) -> Palette {
        self.palette.unwrap_or_default()
    }

    pub(crate) fn has_letters(self) -> bool {
        self.letters == Some(true)
    }

    pub(crate) fn has_frame_sheets(self) -> bool {
        self.frame_sheets != Some(false)
    }

    pub(crate) fn max_sheets(self) -> usize {
        self.max_sheets.unwrap_or(DEFAULT_MAX_SHEETS)
    }

    /// `layout` as it is drawn.
    pub(crate) fn apply(self, layout: &Layout) -> Result<Layout> {
        let mut layout = self.view.map_or_else(|| layout.clone(), |view| layout.in_view(view));
        if self.palette() == Palette::Colorblind {
            recolor(&mut layout)?;
        }
        if self.has_letters() {
            for tile in &mut layout.tiles {
                if tile.symbol.is_empty() && !tile.is_blank() {
                    tile.symbol.clone_from(&tile.code);
                }
            }
        }
        layout.check()?;
        Ok(layout)
    }

    /// The settings that draw a played game as `layout`, of those that differ from their defaults.
    pub(crate) fn settings(self, layout: &Layout) -> Vec<(&'static str, String)> {
        let settings = [
            (!self.has_frame_sheets(), "layout", "player".into()),
            (self.max_sheets() != DEFAULT_MAX_SHEETS, "max-sheets", self.max_sheets().to_string()),
            (self.palette() == Palette::Colorblind, "palette", "colorblind".into()),
            (self.has_letters(), "letters", "yes".into()),
            (layout.view() == Some(View::Standard), "view", "standard".into()),
        ];
        settings
            .into_iter()
            .filter(|(differs, ..)| *differs)
            .map(|(_, name, value)| (name, value))
            .collect()
    }
}

/// Gives each color the nearest distinct one that no earlier tile has taken.
fn recolor(layout: &mut Layout) -> Result<()> {
    let mut free = DISTINCT.map(Color).to_vec();
    let mut taken = HashMap::from([(MIDDLE_GRAY, DARK_GRAY)]);
    for tile in &mut layout.tiles {
        for color in [&mut tile.fill, &mut tile.outline].into_iter().flatten() {
            if !color.is_gray() && !taken.contains_key(color) {
                let nearest = (0..free.len()).min_by_key(|&index| free[index].distance(*color));
                let nearest = nearest.ok_or_else(|| {
                    Error::invalid("this game has more colors than the colorblind palette's 7")
                        .advising("use {}", &["letters"])
                })?;
                taken.insert(*color, free.remove(nearest));
            }
            *color = *taken.get(color).unwrap_or(color);
        }
    }
    Ok(())
}
