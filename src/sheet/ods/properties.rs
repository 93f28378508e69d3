//! The properties that a style sets, and what they mean.

use std::collections::HashMap;

use crate::model::color::{Color, Fill};
use crate::sheet::lines::points;
use crate::sheet::style::{Border, Borders, TextAlignment};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Names of fonts and lines are short, and each style keeps its own copy.
pub(super) const LONGEST_PROPERTY: usize = 200;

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
    properties: HashMap<String, String>,
    pub maps: Vec<StyleMap>,
}

impl Definition {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str)
    }

    pub(super) fn of(style: &Tree) -> Self {
        let sets = style.children().iter().filter(|child| child.name().ends_with("-properties"));
        let mut properties = HashMap::new();
        for set in [style].into_iter().chain(sets) {
            for (name, value) in set.attributes() {
                // Only the cell's own background fills it.
                if name != "background-color" || set.name() == "table-cell-properties" {
                    properties.insert(name.into(), value.chars().take(LONGEST_PROPERTY).collect());
                }
            }
        }
        let maps =
            style.children().iter().filter(|child| child.name() == "map").map(|map| StyleMap {
                condition: map.string("condition"),
                style: map.string("apply-style-name"),
                base_cell: map.string("base-cell-address"),
            });
        Self { properties, maps: maps.collect() }
    }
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
            rotation: 0,
        }
    }
}
