//! Styles, which have names, and take what they don't say from their parents.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::number_styles::NumberStyles;
use super::properties::{Chain, Definition, StyleMap};
use crate::model::color::Fill;
use crate::model::error::Result;
use crate::model::limits::STYLES;
use crate::sheet::package::check_count;
use crate::sheet::stored::Stored;
use crate::sheet::style::{Font, Style, StyleChange};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// The style that cells have unless they name another.
const DEFAULT: &str = "Default";
/// Ends a circle of parents.
const MOST_ANCESTORS: usize = 16;
/// The elements that hold styles.
pub(super) const LISTS: [&str; 4] =
    ["font-face-decls", "styles", "automatic-styles", "master-styles"];

#[derive(Default)]
pub(super) struct Styles {
    /// The first is the default.
    pub of_cells: Arc<[Style]>,
    /// The conditions that each of those carries.
    pub maps: Vec<Vec<StyleMap>>,
    /// What all shapes start from, and whatever else has no name.
    pub unnamed: Vec<Tree>,
    ids: HashMap<String, u32>,
    /// What each style does when a condition applies it, by its name and by its shown name.
    changes: HashMap<String, (StyleChange, Option<Stored>)>,
    /// What every cell style starts from.
    base: Definition,
    /// By family and name.
    definitions: HashMap<(String, String), Definition>,
    numbers: NumberStyles,
    /// The family of each font, by the name that styles use for it.
    fonts: HashMap<String, String>,
    /// The styles that are compared as they are stored, by the attribute that names them and by name.
    named: HashMap<(&'static str, String), Named>,
    count: u64,
}

/// The styles of one name, which may be of several families.
#[derive(Default)]
pub(super) struct Named {
    pub elements: Vec<Tree>,
    pub stored: OnceCell<Option<Stored>>,
    /// Whether `stored` is being worked out, or has been.
    pub is_begun: Cell<bool>,
}

impl Styles {
    /// Takes in one of the [`LISTS`].
    pub(super) fn add(&mut self, list: Tree) -> Result<()> {
        self.count += list.children().len() as u64;
        check_count(self.count, STYLES as u64, "styles")?;
        let (shell, styles) = list.into_children();
        self.unnamed.push(shell);
        for style in styles {
            let [name, family] =
                ["name", "family"].map(|name| style.peek(name).unwrap_or_default().into_owned());
            let kept_under = match (style.name(), &*family) {
                ("font-face", _) => {
                    let family = style.string("font-family");
                    self.fonts.insert(name, family.trim_matches('\'').chars().take(200).collect());
                    continue;
                }
                ("default-style", "table-cell") => {
                    self.base = Definition::of(&style)?.without_fonts_of_other_scripts();
                    continue;
                }
                ("style", "table-cell" | "table" | "table-row" | "table-column") => {
                    self.definitions.insert((family, name), Definition::of(&style)?);
                    continue;
                }
                (kind, "")
                    if kind.ends_with("-style") && kind != "list-style" && !name.is_empty() =>
                {
                    self.numbers.add(&style)?;
                    continue;
                }
                _ if name.is_empty() => {
                    self.unnamed.push(style);
                    continue;
                }
                ("master-page", _) => "master-page-name",
                ("page-layout", _) => "page-layout-name",
                _ => "style-name",
            };
            if family == "text" {
                self.definitions.insert((family, name.clone()), Definition::of_properties(&style));
            }
            self.named.entry((kept_under, name)).or_default().elements.push(style);
        }
        Ok(())
    }

    /// Works out the styles of cells, once all lists have been added.
    pub(super) fn resolve(&mut self) {
        self.definitions.entry(("table-cell".into(), DEFAULT.into())).or_default();
        let of_cells = self.definitions.iter().filter(|((family, _), _)| family == "table-cell");
        let mut styles: Vec<(&String, &Definition)> =
            of_cells.map(|((_, name), style)| (name, style)).collect();
        styles.sort_by_key(|&(name, _)| (name != DEFAULT, name));
        let (mut of_cells, mut changes) = (Vec::new(), HashMap::new());
        for &(name, style) in &styles {
            // A condition changes only what its style says beyond the default.
            let beyond_default =
                self.ancestry(style).take_while(|style| style.get("name") != Some(DEFAULT));
            let change = self.change(&Chain(beyond_default.collect()));
            changes.extend(style.get("display-name").map(|shown| (shown.into(), change.clone())));
            changes.insert(name.clone(), change);
            of_cells.push(self.style(&Chain(self.ancestry(style).chain([&self.base]).collect())));
        }
        self.maps = styles.iter().map(|(_, style)| style.maps.clone()).collect();
        self.ids = styles.into_iter().map(|(name, _)| name.clone()).zip(0..).collect();
        (self.of_cells, self.changes) = (of_cells.into(), changes);
    }

    pub(super) fn id(&self, name: &str) -> u32 {
        self.ids.get(name).copied().unwrap_or(0)
    }

    /// With what has no known meaning in it.
    pub(super) fn change_named(&self, name: &str) -> (StyleChange, Option<Stored>) {
        self.changes.get(name).cloned().unwrap_or_default()
    }

    /// The font of a piece of text in the style `name`, where the text around it has `font`.
    pub(super) fn font_of_span(&self, name: &str, font: &Font) -> Font {
        self.font(
            &Chain(self.definitions.get(&("text".into(), name.into())).into_iter().collect()),
            font,
        )
    }

    /// The style that a row, a column or a sheet names.
    pub(super) fn of(&self, element: &Tree) -> Chain<'_> {
        Chain(
            self.definitions
                .get(&(element.name().into(), element.string("style-name")))
                .into_iter()
                .collect(),
        )
    }

    /// What has no known meaning in that style.
    pub(super) fn rest_of(&self, element: &Tree) -> Option<Stored> {
        let style = self.of(element);
        let rest = || Stored::group("", style.rests(&self.fonts).into_iter().flatten());
        style.0.first()?.all_unknown.get_or_init(rest).clone()
    }

    /// What an attribute stands for, if it names a font or a number style.
    pub(super) fn known(&self, attribute: &str, name: &str) -> Option<Stored> {
        match attribute {
            "data-style-name" | "percentage-data-style-name" => {
                let (code, rest) = self.numbers.code(name);
                Stored::group("", [Stored::of_text("code", code)].into_iter().chain(rest))
            }
            _ if attribute.starts_with("font-name") => {
                Some(Stored::of_text("font", self.fonts.get(name)?))
            }
            _ => None,
        }
    }

    /// The styles that an attribute names, if it names any others.
    pub(super) fn named(&self, attribute: &str, name: &str) -> Option<&Named> {
        let kept_under = match attribute {
            "master-page-name" => "master-page-name",
            "page-layout-name" => "page-layout-name",
            "marker-start" | "marker-end" | "stroke-dash" => "style-name",
            _ if attribute.ends_with("-name") && attribute != "next-style-name" => "style-name",
            _ => return None,
        };
        self.named.get(&(kept_under, name.into()))
    }

    /// Whether the style of an element of a chart leaves its place to the program.
    pub(super) fn is_placed_automatically(&self, element: &Tree) -> bool {
        let named = element.peek("style-name").and_then(|name| self.named("style-name", &name));
        let mut sets = named.into_iter().flat_map(|named| &named.elements).flat_map(Tree::children);
        sets.any(|set| set.peek("auto-position").is_some_and(|is| is == "true"))
    }

    fn ancestry<'a>(&'a self, style: &'a Definition) -> impl Iterator<Item = &'a Definition> {
        let parent = |style: &&Definition| {
            self.definitions.get(&("table-cell".into(), style.get("parent-style-name")?.into()))
        };
        std::iter::successors(Some(style), parent).take(MOST_ANCESTORS)
    }

    fn style(&self, chain: &Chain<'_>) -> Style {
        let fill = chain.fill().unwrap_or_default();
        let mut font = self.font(chain, &Font::default());
        // LibreOffice's automatic color is white on a dark fill.
        if let (None, Fill::Solid(color)) = (chain.font_color(), fill) {
            font.color = color.contrast();
        }
        let (code, rest_of_number) =
            self.numbers.code(chain.get("data-style-name").unwrap_or_default());
        let protection = chain.get("cell-protect").unwrap_or("protected");
        let [of_content, of_box] = chain.rests(&self.fonts);
        Style {
            fill,
            number_format: code.into(),
            font,
            borders: chain.borders(),
            alignment: chain.alignment(),
            is_locked: protection.contains("protected"),
            hides_formula: protection.contains("hidden"),
            has_check_box: false,
            stored_of_content: Stored::group("style", of_content.into_iter().chain(rest_of_number)),
            stored: of_box,
        }
    }

    fn change(&self, chain: &Chain<'_>) -> (StyleChange, Option<Stored>) {
        let change = StyleChange {
            fill: chain.fill(),
            font_color: chain.font_color(),
            number_format: chain
                .get("data-style-name")
                .map(|name| self.numbers.code(name).0.into()),
            emphasis: self
                .font(chain, &Font::default())
                .emphasis()
                .collect::<Vec<_>>()
                .join(" ")
                .into(),
            borders: chain.borders(),
        };
        // Unlike Excel, LibreOffice lets a condition change anything.
        let Style { font, alignment, stored_of_content, stored, .. } = self.style(chain);
        let rest =
            Stored::of_text("format", format!("{} {}; {alignment}", font.name, font.points()));
        (
            change,
            Stored::group("style", [Some(rest), stored_of_content, stored].into_iter().flatten()),
        )
    }

    /// `around` gives all that the chain does not.
    fn font(&self, chain: &Chain<'_>, around: &Font) -> Font {
        let is = |name, plain| chain.get(name).map(|value| value != plain);
        let name =
            chain.get("font-name").map(|name| self.fonts.get(name).map_or(name, String::as_str));
        let line =
            if chain.get("text-underline-type") == Some("double") { "double" } else { "single" };
        let script = chain.get("text-position").map(|place| match place {
            _ if place.starts_with('0') => None,
            _ if place.starts_with('-') || place.starts_with("sub") => Some("subscript".into()),
            _ => Some("superscript".into()),
        });
        Font {
            name: name.or(chain.get("font-family")).map_or(around.name.clone(), Into::into),
            size: chain.font_size().unwrap_or(around.size),
            color: chain.font_color().unwrap_or(around.color),
            bold: is("font-weight", "normal").unwrap_or(around.bold),
            italic: is("font-style", "normal").unwrap_or(around.italic),
            strike: is("text-line-through-style", "none").unwrap_or(around.strike),
            underline: is("text-underline-style", "none")
                .map_or(around.underline.clone(), |is| is.then(|| line.into())),
            script: script.unwrap_or(around.script.clone()),
        }
    }
}
