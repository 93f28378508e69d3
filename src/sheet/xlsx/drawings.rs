//! A sheet's drawing: its charts, pictures and shapes.

use super::charts::read_chart;
use super::leftovers::Collector;
use super::links;
use super::relationships::Part;
use crate::model::address::Address;
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature, Place};
use crate::sheet::outline::{Corner, Drawing, Outline};
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Drawings measure in English Metric Units.
const UNITS_PER_POINT: f32 = 12_700.0;

fn anchors(drawing: &Tree) -> impl Iterator<Item = &Tree> {
    drawing.children().iter().filter(|child| child.name().ends_with("Anchor"))
}

fn first_named<'a>(within: &'a Tree, name: &str) -> Option<&'a Tree> {
    within.descendants().find(|element| element.name() == name)
}

fn kind_of(anchor: &Tree) -> &'static str {
    match () {
        () if anchor.peek_child("pic").is_some() => "picture",
        () if anchor
            .peek_child("graphicFrame")
            .and_then(|frame| first_named(frame, "chart"))
            .is_some() =>
        {
            "chart"
        }
        () => "shape",
    }
}

fn is_hidden(anchor: &Tree) -> bool {
    first_named(anchor, "cNvPr").is_some_and(|properties| properties.flag("hidden") == Some(true))
}

fn corner(marker: &Tree) -> Option<Corner> {
    let number = |name| {
        marker.child(name)?.text().trim().parse::<f32>().ok().filter(|number| number.is_finite())
    };
    let cell = Address::clamped(number("row")? as u32, number("col")? as u32);
    Some((cell, ["colOff", "rowOff"].map(|name| number(name).unwrap_or(0.0) / UNITS_PER_POINT)))
}

fn points(parent: &Tree, element: &str, axes: [&str; 2]) -> Option<[f32; 2]> {
    let element = parent.child(element)?;
    Some(axes.map(|axis| element.number::<i64>(axis).unwrap_or(0) as f32 / UNITS_PER_POINT))
}

fn corners(anchor: &Tree) -> Option<[Corner; 2]> {
    let from = (anchor.child("from").and_then(corner))
        .or_else(|| Some((Address::default(), points(anchor, "pos", ["x", "y"])?)))?;
    let to = anchor.child("to").and_then(corner).or_else(|| {
        let ((cell, [x, y]), [width, height]) = (from, points(anchor, "ext", ["cx", "cy"])?);
        Some((cell, [x + width, y + height]))
    })?;
    Some([from, to])
}

/// What covers cells.
pub(super) fn overlays(drawing: &Tree, outline: &Outline) -> Vec<Drawing> {
    let shown = anchors(drawing).filter(|anchor| !is_hidden(anchor)).filter_map(|anchor| {
        let [from, to] = corners(anchor)?;
        Some(Drawing { area: outline.cells_between(from, to), kind: kind_of(anchor) })
    });
    shown.collect()
}

/// A sheet that is only a chart has no `outline`, and its chart takes the size of the window.
pub(super) fn collect(
    drawing: &Part,
    outline: Option<&Outline>,
    collector: &mut Collector<'_>,
) -> Result<()> {
    for (layer, anchor) in anchors(&drawing.root).enumerate() {
        let mut feature = Feature::new(Aspect::Objects, kind_of(anchor));
        // The outermost shape repeats its place and size.
        let repeated = first_named(anchor, "xfrm").map(Tree::visit);
        for (element, axes) in [("off", ["x", "y"]), ("ext", ["cx", "cy"])] {
            repeated
                .and_then(|place| place.child(element))
                .inspect(|copy| copy.dismiss_attributes(&axes));
        }
        if let Some((corners, outline)) = corners(anchor).zip(outline) {
            feature.place = Place::Floating(Box::new(outline.anchor(corners, layer)));
        }
        let mut stored = Vec::new();
        match feature.kind {
            "chart" => {
                let link = first_named(anchor, "chart").and_then(|chart| {
                    drawing
                        .links
                        .named_by(chart, "id", "chart")
                        .or_else(|| drawing.links.named_by(chart, "id", "chartEx"))
                });
                if let Some(chart) = link.map(|link| collector.open(link)).transpose()?.flatten() {
                    read_chart(&chart.root, &mut feature, collector.catalog);
                    stored = collector.rest_of_part(&chart)?;
                }
            }
            "picture" => {
                let link = first_named(anchor, "blip")
                    .and_then(|image| drawing.links.named_by(image, "embed", "image"));
                let content =
                    link.map(|link| collector.package.checksum(&link.target)).transpose()?;
                feature.add("content", content.map(Fact::words));
            }
            _ => feature.add("text", Fact::text(paragraphs(anchor))),
        }
        if let Some(properties) = first_named(anchor, "cNvPr") {
            feature = feature.named_by_a_person(&properties.string("name"));
            let link = properties
                .child("hlinkClick")
                .and_then(|click| drawing.links.named_by(click, "id", "hyperlink"));
            feature.add("link to", link.map(|link| links::destination(&link.target, "")));
            feature.add("visibility", is_hidden(anchor).then(|| Fact::words("hidden")));
        }
        stored.extend(collector.rest(anchor, &drawing.links)?);
        collector.features.push(feature.storing(Stored::group("", stored)));
    }
    collector.add_unknown(drawing)
}

/// All the text within a shape or a title, with a line for each paragraph.
pub(super) fn paragraphs(within: &Tree) -> String {
    let lines = within.descendants().filter(|element| element.name() == "p").map(|paragraph| {
        let pieces = paragraph.descendants().map(|piece| match piece.name() {
            "t" => piece.text(),
            "br" => "\n",
            _ => "",
        });
        pieces.collect::<String>()
    });
    lines.collect::<Vec<_>>().join("\n").trim_end_matches('\n').into()
}
