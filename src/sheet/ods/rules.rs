//! Conditional formats and validations. The standard keeps the first in cells' styles, and
//! LibreOffice also in a list.

use super::cell::text;
use super::formula::{areas, respelled};
use super::properties::StyleMap;
use super::styles::Styles;
use crate::model::address::{Address, Area};
use crate::model::error::Result;
use crate::sheet::formula::copied;
use crate::sheet::outline::{ConditionalFormat, Validation};

use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// A child of one of LibreOffice's `conditional-format` elements. The steps of a color scale, a
/// data bar or a set of icons stay unread.
pub(super) fn listed(rule: &Tree, areas: &[Area], styles: &Styles) -> ConditionalFormat {
    let Some(condition) = rule.visit().get("value").or_else(|| rule.get("date")) else {
        return ConditionalFormat {
            areas: areas.to_vec(),
            kind: rule.name().into(),
            ..ConditionalFormat::default()
        };
    };
    let map = StyleMap {
        condition: condition.into(),
        style: rule
            .get("apply-style-name")
            .or_else(|| rule.get("style"))
            .unwrap_or_default()
            .into(),
        base_cell: rule.string("base-cell-address"),
    };
    mapped(&map, areas, styles)
}

pub(super) fn mapped(map: &StyleMap, cells: &[Area], styles: &Styles) -> ConditionalFormat {
    let (format, stored) = styles.change_named(&map.style);
    let mut rule =
        ConditionalFormat { areas: cells.to_vec(), format, stored, ..ConditionalFormat::default() };
    let condition = map.condition.strip_prefix("of:").unwrap_or(&map.condition);
    let mut starts = ["formula-is(", "is-true-formula("].into_iter();
    let formula = starts.find_map(|start| condition.strip_prefix(start)?.strip_suffix(')'));
    rule.kind = if formula.is_some() { "expression" } else { "condition" }.into();
    rule.formulas.push(as_read_in(rule.first_cell(), formula.unwrap_or(condition), &map.base_cell));
    rule
}

/// A condition that is written for the cell `base`.
pub(super) fn as_read_in(cell: Address, condition: &str, base: &str) -> String {
    let base = areas(base).next().map_or(cell, |base| base.first);
    copied(&respelled(&format!("={}", condition.replace("!=", "<>"))), base, cell)
}

/// A `content-validation`, which cells name.
pub(super) struct NamedValidation {
    condition: String,
    base_cell: String,
    details: String,
}

impl NamedValidation {
    pub(super) fn of(element: &Tree) -> Result<Self> {
        let mut details = Vec::new();
        details
            .extend((element.flag("allow-empty-cell") == Some(false)).then(|| "not blank".into()));
        details.extend(
            element
                .get("display-list")
                .filter(|list| list != "unsorted")
                .map(|list| format!("with the dropdown {list}")),
        );
        for (name, words) in [("help-message", "prompt"), ("error-message", "error")] {
            let Some(message) = element.child(name) else { continue };
            let said = [message.string("message-type"), message.string("title"), text(message)?];
            let said: Vec<String> = said.into_iter().filter(|text| !text.is_empty()).collect();
            details.extend(
                (message.flag("display") == Some(true))
                    .then(|| format!("with the {words} {:?}", said.join(": "))),
            );
        }
        let condition = element.string("condition").trim_start_matches("of:").into();
        Ok(Self {
            condition,
            base_cell: element.string("base-cell-address"),
            details: details.join(" "),
        })
    }

    pub(super) fn over(&self, cells: Area) -> Validation {
        Validation {
            areas: vec![cells],
            formulas: vec![as_read_in(cells.first, &self.condition, &self.base_cell)],
            details: self.details.clone(),
            ..Validation::default()
        }
    }

    /// About how much memory each range takes.
    pub(super) fn bytes(&self) -> usize {
        self.condition.len() + self.details.len()
    }
}
