//! The properties that a style sets, and what they mean.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

use super::leftovers::{HARMLESS, in_one_spelling, plain_rest};
use crate::model::color::{Color, Fill};
use crate::model::error::Result;
use crate::sheet::lines::points;
use crate::sheet::stored::Stored;
use crate::sheet::style::{Border, Borders, TextAlignment};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Names of fonts and lines are short, and each style keeps its own copy.
const LONGEST_PROPERTY: usize = 200;
/// The properties that are read for their meaning, with the values that have one if not all do.
const KNOWN: &str = "background-color color column-width data-style-name display=true display=false \
    display-name family font-family font-name font-size margin-left master-page-name name \
    parent-style-name rotation-angle row-height text-align vertical-align use-window-font-color \
    cell-protect=none cell-protect=protected cell-protect=formula-hidden repeat-content=true \
    repeat-content=false shrink-to-fit=true shrink-to-fit=false text-align-source=fix \
    text-align-source=value-type use-optimal-row-height=true use-optimal-row-height=false \
    wrap-option=wrap wrap-option=no-wrap";
const LINES: [&str; 7] = [
    "border",
    "border-left",
    "border-right",
    "border-top",
    "border-bottom",
    "diagonal-bl-tr",
    "diagonal-tl-br",
];

fn is_known(name: &str, value: &str) -> bool {
    static ENTRIES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        KNOWN.split(' ').map(|known| known.split_once('=').unwrap_or((known, ""))).collect()
    });
    let is_a_line = || value == "none" || value.split(' ').next().and_then(points).is_some();
    LINES.contains(&name) && is_a_line()
        || ENTRIES.iter().any(|&(known, only)| known == name && (only.is_empty() || only == value))
}

/// A condition that a cell's style carries.
#[derive(Clone)]
pub(super) struct StyleMap {
    pub condition: String,
    pub style: String,
    pub base_cell: String,
}

/// One style, as the file gives it.
#[derive(Default)]
pub(super) struct Definition {
    /// Its own attributes and those of its sets of properties, by their names without prefixes.
    properties: HashMap<String, Property>,
    pub maps: Vec<StyleMap>,
    /// The elements within it that have no known meaning.
    rest: Option<Stored>,
    /// Those and the properties that have none. Thousands of rows may ask for them.
    pub all_unknown: OnceCell<Option<Stored>>,
}

struct Property {
    value: String,
    /// Whether it is about a cell's value, so that it can't show in an empty cell.
    is_of_content: bool,
}

impl Definition {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(|property| &*property.value)
    }

    /// Leaves the element unread.
    pub(super) fn of_properties(style: &Tree) -> Self {
        let mut properties = HashMap::new();
        for set in [style].into_iter().chain(sets_of(style)) {
            let is_of_content = ["text-properties", "paragraph-properties"].contains(&set.name());
            for (name, value) in set.attributes() {
                // Only the cell's own background fills it.
                let is_foreign =
                    name == "background-color" && set.name() != "table-cell-properties";
                let name =
                    if is_foreign { format!("{name} of {}", set.name()) } else { name.into() };
                let value = value.chars().take(LONGEST_PROPERTY).collect();
                properties.insert(name, Property { value, is_of_content });
            }
        }
        Self { properties, ..Self::default() }
    }

    pub(super) fn of(style: &Tree) -> Result<Self> {
        let maps = style.each("map").map(|map| StyleMap {
            condition: map.string("condition"),
            style: map.string("apply-style-name"),
            base_cell: map.string("base-cell-address"),
        });
        let maps = maps.collect();
        let is_set = |child: &&Tree| child.name().ends_with("-properties");
        let others = style.children().iter().filter(|child| !is_set(child));
        let others = others.chain(sets_of(style).flat_map(Tree::children));
        let rests =
            others.filter_map(|other| plain_rest(other).transpose()).collect::<Result<Vec<_>>>()?;
        Ok(Self { maps, rest: Stored::group("", rests), ..Self::of_properties(style) })
    }

    /// Each machine has its own fonts for those, unless a style chooses one.
    pub(super) fn without_fonts_of_other_scripts(mut self) -> Self {
        self.properties.retain(|name, _| !name.ends_with("-asian") && !name.ends_with("-complex"));
        self
    }
}

fn sets_of(style: &Tree) -> impl Iterator<Item = &Tree> {
    style.children().iter().filter(|child| child.name().ends_with("-properties"))
}

/// A style, and then its ancestors.
pub(super) struct Chain<'a>(pub Vec<&'a Definition>);

impl Chain<'_> {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.first_of(&[name])
    }

    /// From the nearest style that has any of these properties.
    fn first_of(&self, names: &[&str]) -> Option<&str> {
        let mut styles = self.0.iter();
        styles.find_map(|style| names.iter().find_map(|&name| style.get(name)))
    }

    /// What has no known meaning: in a cell's content, and in the rest. `fonts` gives each font's family.
    pub(super) fn rests(&self, fonts: &HashMap<String, String>) -> [Option<Stored>; 2] {
        let nearest: BTreeMap<&String, &Property> =
            self.0.iter().rev().flat_map(|style| &style.properties).collect();
        let mut rests = [Vec::new(), Vec::new()];
        for (name, Property { value, is_of_content }) in nearest {
            let value = fonts.get(value).filter(|_| name.starts_with("font-name")).unwrap_or(value);
            // A font for another script mostly repeats the one for Latin letters.
            let latin = name
                .strip_suffix("-asian")
                .or(name.strip_suffix("-complex"))
                .and_then(|latin| self.get(latin));
            let is_repeated =
                latin.is_some_and(|latin| fonts.get(latin).map_or(latin, String::as_str) == value);
            if !is_known(name, value)
                && !is_repeated
                && !HARMLESS.has_attribute("", "properties", name, value)
            {
                rests[usize::from(!is_of_content)].push((
                    name.clone(),
                    in_one_spelling(name, value).unwrap_or_else(|| value.clone()),
                ));
            }
        }
        // But it is not bold or italic unless it says so.
        for (name, script) in [
            ("font-weight", "asian"),
            ("font-weight", "complex"),
            ("font-style", "asian"),
            ("font-style", "complex"),
        ] {
            let own = format!("{name}-{script}");
            if self.get(name).is_some_and(|latin| latin != "normal")
                && self.get(&own).is_none_or(|own| own == "normal")
            {
                rests[0].push((own, "normal".into()));
            }
        }
        let [of_content, of_box] = rests
            .map(|rest| (!rest.is_empty()).then(|| Stored::new("properties", rest, Vec::new())));
        let elements = self.0.iter().filter_map(|style| style.rest.clone());
        [of_content, Stored::group("style", of_box.into_iter().chain(elements))]
    }

    pub(super) fn fill(&self) -> Option<Fill> {
        self.get("background-color").map(|color| Color::parse(color).into())
    }

    pub(super) fn font_color(&self) -> Option<Color> {
        Color::parse(self.first_of(&["color", "use-window-font-color"])?)
    }

    /// In hundredths of a point.
    pub(super) fn font_size(&self) -> Option<u32> {
        Some((points(self.get("font-size")?)? * 100.0).round() as u32)
    }

    pub(super) fn borders(&self) -> Borders {
        let side = |names: &[&str]| {
            let mut words = self.first_of(names)?.split_whitespace();
            let line = match (points(words.next()?)?, words.next()?) {
                (_, "none" | "hidden") => return None,
                (..1.25, "solid") => "thin",
                (..2.0, "solid") => "medium",
                (_, "solid") => "thick",
                (_, other) => other,
            };
            Some(Border {
                line: line.into(),
                color: words.next().and_then(Color::parse).unwrap_or(Color::BLACK),
            })
        };
        Borders {
            left: side(&["border-left", "border"]),
            right: side(&["border-right", "border"]),
            top: side(&["border-top", "border"]),
            bottom: side(&["border-bottom", "border"]),
            diagonal_up: side(&["diagonal-bl-tr"]),
            diagonal_down: side(&["diagonal-tl-br"]),
        }
    }

    pub(super) fn alignment(&self) -> TextAlignment {
        let horizontal = match self.get("text-align") {
            _ if self.get("repeat-content") == Some("true") => Some("fill"),
            _ if self.get("text-align-source") == Some("value-type") => None,
            Some("start") => Some("left"),
            Some("end") => Some("right"),
            other => other,
        };
        let vertical = match self.get("vertical-align") {
            Some("middle") => Some("center"),
            Some("bottom" | "automatic") => None,
            other => other,
        };
        TextAlignment {
            horizontal: horizontal.map(Into::into),
            vertical: vertical.map(Into::into),
            wraps: self.get("wrap-option") == Some("wrap"),
            shrinks: self.get("shrink-to-fit") == Some("true"),
            indent: self
                .get("margin-left")
                .and_then(points)
                .map_or(0, |indent| (indent / 10.0).round() as u8),
            rotation: match self
                .get("rotation-angle")
                .and_then(|angle| angle.trim_end_matches("deg").parse::<f32>().ok())
            {
                Some(up @ 0.0..=90.0) => up.round() as u16,
                Some(down @ 270.0..360.0) => (450.0 - down).round() as u16,
                Some(beyond) => 360 + beyond.rem_euclid(360.0).round() as u16,
                None => 0,
            },
        }
    }
}
