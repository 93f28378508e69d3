//! The small charts within cells.

use super::leftovers::Collector;
use super::relationships::Part;
use super::rules::{areas, newer};
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::stored::Stored;
use crate::sheet::xml::Attributes;

/// Each color beside that of the line, with the attribute that makes it show.
const COLORS: [(&str, &str, &str); 7] = [
    ("colorNegative", "negative", "color of negative points"),
    ("colorAxis", "displayXAxis", "color of the axis"),
    ("colorMarkers", "markers", "color of the markers"),
    ("colorFirst", "first", "color of the first point"),
    ("colorLast", "last", "color of the last point"),
    ("colorHigh", "high", "color of the highest point"),
    ("colorLow", "low", "color of the lowest point"),
];

pub(super) fn collect(sheet: &Part, collector: &mut Collector<'_>) -> Result<()> {
    let colors = &collector.catalog.styles.colors;
    for group in newer(&sheet.root, "sparklineGroups", "sparklineGroup") {
        let color =
            |name| group.child(name).and_then(|color| colors.resolve(color)).map(Fact::Color);
        let mut shared = Feature::new(Aspect::Objects, "sparkline")
            .with_choices(Some(group), &[("type", "kind", "line")])
            .with("color", color("colorSeries"));
        for (element, switch, name) in COLORS {
            let color = color(element).unwrap_or(Fact::words("automatic"));
            shared.add(name, (group.flag(switch) == Some(true)).then_some(color));
        }
        let mut members = Vec::new();
        for sparkline in group.each_in("sparklines", "sparkline") {
            let data = sparkline.child("f").map(|data| Fact::Formula(data.text().trim().into()));
            let mut feature = shared.clone().over(&areas(sparkline));
            feature.facts.splice(0..0, data.map(|data| ("data".into(), data)));
            members.push((feature, collector.rest(sparkline, &sheet.links)?));
        }
        let of_group = collector.rest(group, &sheet.links)?;
        for (feature, own) in members {
            collector
                .features
                .push(feature.storing(Stored::group("", own.into_iter().chain(of_group.clone()))));
        }
    }
    Ok(())
}
