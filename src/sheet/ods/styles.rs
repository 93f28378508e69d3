//! Styles, which have names, and take what they don't say from their parents.

use std::collections::HashMap;
use std::sync::Arc;

use super::number_styles::NumberStyles;
use super::properties::{Chain, Definition, LONGEST_PROPERTY, StyleMap};
use crate::model::color::Fill;
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::package::check_count;
use crate::sheet::style::{Font, Style, StyleChange};
use crate::sheet::xml::{Attributes, Element};

/// The style that cells have unless they name another.
const DEFAULT: &str = "Default";
/// Ends a circle of parents.
const MOST_ANCESTORS: usize = 16;

/// The styles as they are being read.
#[derive(Default)]
pub(super) struct StyleSheet {
    /// What every cell style starts from.
    base: Definition,
    of_cells: HashMap<String, Definition>,
    /// Those of rows, columns, sheets and pieces of text, by family and name.
    others: HashMap<(String, String), Definition>,
    numbers: NumberStyles,
    /// The family of each font, by the name that styles use for it.
    fonts: HashMap<String, String>,
    count: u64,
}

pub(super) struct Styles {
    /// The first is the default.
    pub of_cells: Arc<[Style]>,
    /// The conditions that each of those carries.
    pub maps: Vec<Vec<StyleMap>>,
    ids: HashMap<String, u32>,
    /// What each style does when a condition applies it, by its name and by its shown name.
    changes: HashMap<String, StyleChange>,
    others: HashMap<(String, String), Definition>,
}

impl Styles {
    pub(super) fn id(&self, name: &str) -> u32 {
        self.ids.get(name).copied().unwrap_or(0)
    }

    pub(super) fn change(&self, name: &str) -> StyleChange {
        self.changes.get(name).cloned().unwrap_or_default()
    }

    /// The font of a piece of text in the style `name`, where the text around it has `font`.
    pub(super) fn font_of_span(&self, name: String, font: &Font) -> Font {
        let span = Chain(self.others.get(&("text".into(), name)).into_iter().collect());
        let is_raised = span.get("text-position").is_some_and(|place| !place.starts_with('0'));
        Font {
            name: span.get("font-name").map_or(font.name.clone(), Into::into),
            size: span.font_size().unwrap_or(font.size),
            color: span.font_color().unwrap_or(font.color),
            script: is_raised.then(|| "superscript".into()),
            ..font.clone()
        }
    }

    /// A property of the style that a row, a column or a sheet names.
    pub(super) fn property(&self, element: &impl Attributes, name: &str) -> Option<&str> {
        let style = self.others.get(&(element.name().into(), element.string("style-name")))?;
        style.get(name)
    }
}

impl StyleSheet {
    pub(super) fn add(&mut self, element: &mut Element<'_, '_>) -> Result<()> {
        if element.depth != 2 {
            return Ok(());
        }
        let (name, family) = (element.string("name"), element.string("family"));
        match (element.name(), family.as_str()) {
            ("font-face", _) => {
                let family = element.string("font-family");
                self.fonts.insert(
                    name,
                    family.trim_matches('\'').chars().take(LONGEST_PROPERTY).collect(),
                );
            }
            ("default-style", "table-cell") => self.base = Definition::of(&element.tree()?),
            ("style", "table-cell") => {
                self.of_cells.insert(name, Definition::of(&element.tree()?));
            }
            ("style", "text" | "table" | "table-row" | "table-column") => {
                self.others.insert((family, name), Definition::of(&element.tree()?));
            }
            (kind, "") if kind.ends_with("-style") => self.numbers.add(&element.tree()?),
            _ => return Ok(()),
        }
        self.count += 1;
        check_count(self.count, STYLES as u64, "styles")
    }

    pub(super) fn resolve(&mut self) -> Styles {
        self.of_cells.entry(DEFAULT.into()).or_default();
        let mut names: Vec<&String> = self.of_cells.keys().collect();
        names.sort_by_key(|&name| (name != DEFAULT, name));
        let (mut of_cells, mut maps, mut changes) = (Vec::new(), Vec::new(), HashMap::new());
        for &name in &names {
            maps.push(self.of_cells[name].maps.clone());
            // A condition changes only what its style says beyond the default.
            let beyond_default =
                self.ancestry(name).take_while(|style| style.get("name") != Some(DEFAULT));
            let change = self.change(&Chain(beyond_default.collect()));
            changes.extend(
                self.of_cells[name].get("display-name").map(|shown| (shown.into(), change.clone())),
            );
            changes.insert(name.clone(), change);
            of_cells.push(self.style(&Chain(self.ancestry(name).chain([&self.base]).collect())));
        }
        let ids = names.into_iter().cloned().zip(0..).collect();
        Styles {
            of_cells: of_cells.into(),
            maps,
            ids,
            changes,
            others: std::mem::take(&mut self.others),
        }
    }

    fn ancestry(&self, name: &str) -> impl Iterator<Item = &Definition> {
        let parent = |style: &&Definition| self.of_cells.get(style.get("parent-style-name")?);
        std::iter::successors(self.of_cells.get(name), parent).take(MOST_ANCESTORS)
    }

    fn style(&self, chain: &Chain<'_>) -> Style {
        let fill = chain.fill().unwrap_or_default();
        let mut font = self.font(chain);
        // LibreOffice's automatic color is white on a dark fill.
        if let (None, Fill::Solid(color)) = (chain.font_color(), fill) {
            font.color = color.contrast();
        }
        Style {
            fill,
            number_format: self
                .numbers
                .code(chain.get("data-style-name").unwrap_or_default())
                .into(),
            font,
            borders: chain.borders(),
            alignment: chain.alignment(),
            ..Style::default()
        }
    }

    fn change(&self, chain: &Chain<'_>) -> StyleChange {
        StyleChange {
            fill: chain.fill(),
            font_color: chain.font_color(),
            number_format: chain.get("data-style-name").map(|name| self.numbers.code(name).into()),
            emphasis: self.font(chain).emphasis().collect::<Vec<_>>().join(" ").into(),
            borders: chain.borders(),
        }
    }

    fn font(&self, chain: &Chain<'_>) -> Font {
        let usual = Font::default();
        let is = |name, plain| chain.get(name).is_some_and(|value| value != plain);
        let name =
            chain.get("font-name").map(|name| self.fonts.get(name).map_or(name, String::as_str));
        Font {
            name: name.or(chain.get("font-family")).map_or(usual.name, Into::into),
            size: chain.font_size().unwrap_or(usual.size),
            color: chain.font_color().unwrap_or(usual.color),
            bold: is("font-weight", "normal"),
            italic: is("font-style", "normal"),
            strike: is("text-line-through-style", "none"),
            underline: is("text-underline-style", "none").then(|| "single".into()),
            script: None,
        }
    }
}
