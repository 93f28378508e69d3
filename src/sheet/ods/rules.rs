//! Conditional formats. The standard keeps them in cells' styles, and LibreOffice also in a list.

use super::formula::{areas, respelled};
use super::properties::StyleMap;
use super::styles::Styles;
use crate::model::address::Area;

use crate::sheet::formula::copied;
use crate::sheet::outline::ConditionalFormat;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// The cells of one of LibreOffice's `conditional-format` elements.
pub(super) fn listed_areas(format: &Tree) -> Vec<Area> {
    areas(&format.string("target-range-address")).collect()
}

/// A child of such an element.
pub(super) fn listed(rule: &Tree, areas: &[Area], styles: &Styles) -> ConditionalFormat {
    let map = StyleMap {
        condition: rule.get("value").map_or_else(|| rule.name().into(), Into::into),
        style: rule.get("apply-style-name").or(rule.get("style")).unwrap_or_default().into(),
        base_cell: rule.string("base-cell-address"),
    };
    mapped(&map, areas, styles)
}

pub(super) fn mapped(map: &StyleMap, cells: &[Area], styles: &Styles) -> ConditionalFormat {
    let mut rule = ConditionalFormat {
        areas: cells.to_vec(),
        format: styles.change(&map.style),
        ..ConditionalFormat::default()
    };
    let condition = map.condition.strip_prefix("of:").unwrap_or(&map.condition);
    let mut starts = ["formula-is(", "is-true-formula("].into_iter();
    if let Some(formula) = starts.find_map(|start| condition.strip_prefix(start)?.strip_suffix(')'))
    {
        let first = rule.first_cell();
        let base = areas(&map.base_cell).next().map_or(first, |base| base.first);
        rule.formulas.push(copied(&respelled(formula), base, first));
        rule.kind = "expression".into();
    } else {
        rule.kind = condition.chars().take(200).collect();
    }
    rule
}
