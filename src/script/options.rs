//! Reading the settings that shape an output.

use super::Setup;
use crate::model::appearance::{Appearance, Palette};
use crate::model::error::Result;
use crate::model::layout::View;
use crate::model::limits::{FRAMES_KEPT, SHEETS_PER_VOLUME};
use crate::model::recording::OutputOptions;
use crate::model::thinning::{Keep, Thinning};

impl Thinning {
    pub(crate) const SETTINGS: [&str; 3] = ["frames", "range", "last"];

    pub(crate) fn read(setup: &Setup) -> Result<Self> {
        let choices = [("all", Keep::All), ("turns", Keep::Turns), ("last", Keep::Last)];
        let mut thinning = Self::default();
        thinning.keep = setup.choice("frames", &choices)?.unwrap_or(thinning.keep);
        if let Some(range) = setup.text("range")? {
            (thinning.range, thinning.range_place) = (range.frame_range()?, range.place());
        }
        thinning.last = setup.number("last", 1..=FRAMES_KEPT as u64)?.map(|count| count as usize);
        Ok(thinning)
    }
}

impl OutputOptions {
    pub(crate) const SETTINGS: [&str; 8] =
        ["frames", "range", "last", "view", "layout", "max-sheets", "palette", "letters"];

    pub(crate) fn read(setup: &Setup) -> Result<Self> {
        Ok(Self { thinning: Thinning::read(setup)?, appearance: Appearance::read(setup)? })
    }
}

impl Appearance {
    pub(crate) fn read(setup: &Setup) -> Result<Self> {
        let palettes = [
            ("standard", Palette::Standard),
            ("colorblind", Palette::Colorblind),
            ("colourblind", Palette::Colorblind),
        ];
        Ok(Self {
            view: setup.choice("view", &[("standard", View::Standard), ("tall", View::Tall)])?,
            palette: setup.choice("palette", &palettes)?,
            letters: setup.has("letters").then_some(setup.switch("letters")?),
            frame_sheets: setup.choice("layout", &[("sheets", true), ("player", false)])?,
            max_sheets: setup
                .number("max-sheets", 1..=SHEETS_PER_VOLUME)?
                .map(|sheets| sheets as usize),
        })
    }
}
