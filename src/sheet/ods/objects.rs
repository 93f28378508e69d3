//! What lies over a sheet's cells or within them: charts, pictures, shapes, comments and links.

use super::cell::text;
use super::formula::{areas, ranges};
use super::leftovers::Collector;
use super::styles::{LISTS, Styles};
use crate::model::address::Address;
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::lines::points;
use crate::sheet::outline::Corner;
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Something whose cells are known only once the sizes of all rows are.
pub(super) struct Floating {
    pub feature: Feature,
    pub corners: Option<[Corner; 2]>,
    pub layer: usize,
}

/// The corners of a shape whose place is measured from that of `cell`.
fn corners(shape: &Tree, cell: Address) -> Option<[Corner; 2]> {
    let length = |name| shape.read(name, |length| points(&length));
    // A comment is placed from the corner of the sheet.
    let cell = if shape.name() == "annotation" { Address::default() } else { cell };
    let has = |name| shape.peek(name).is_some_and(|length| points(&length).is_some());
    if has("width") && has("height") {
        let [width, height, x, y] =
            ["width", "height", "x", "y"].map(|name| length(name).unwrap_or(0.0));
        return Some([(cell, [x, y]), (cell, [x + width, y + height])]);
    }
    // The ends of a line stay unread, as they also give its direction.
    let [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map(|name| points(&shape.peek(name)?));
    Some([(cell, [x1?.min(x2?), y1?.min(y2?)]), (cell, [x1?.max(x2?), y1?.max(y2?)])])
}

fn kind_of(shape: &Tree) -> &'static str {
    match shape.name() {
        "control" => "control",
        _ if shape.peek_child("object").is_some() => "chart",
        _ if shape.peek_child("image").is_some() => "picture",
        _ => "shape",
    }
}

/// What covers cells, within a child of a cell or of `shapes`. It leaves the child unread.
pub(super) fn overlays(child: &Tree, cell: Address) -> Vec<([Corner; 2], &'static str)> {
    if child.name() == "annotation" && child.peek("display").is_none_or(|shows| shows != "true") {
        return Vec::new();
    }
    let shapes = [child].into_iter().chain(child.descendants()).filter_map(|shape| {
        let kind = match (shape.name(), kind_of(shape)) {
            ("annotation", _) => "comment that is open",
            (_, "control") => "button or other control",
            (_, kind) => kind,
        };
        Some((corners(&shape.unread_tag(), cell)?, kind))
    });
    shapes.collect()
}

/// Reads a child of a cell or of `shapes`.
pub(super) fn read(
    shape: &Tree,
    cell: Address,
    styles: &Styles,
    collector: &mut Collector,
) -> Result<Floating> {
    // The end cell follows from the size.
    shape.visit().dismiss_attributes(&["end-cell-address", "end-x", "end-y"]);
    let mut feature = Feature::new(Aspect::Objects, kind_of(shape))
        .at(cell)
        .named_by_a_person(&shape.string("name"));
    let (mut stored, mut place) = (Vec::new(), None);
    if shape.name() == "annotation" {
        let is_open = shape.flag("display") == Some(true);
        // A closed box opens beside its cell, wherever it was last.
        shape.dismiss_attributes(&["x", "y"]);
        shape.dismiss_attributes(if is_open {
            &[]
        } else {
            &["caption-point-x", "caption-point-y"]
        });
        feature.kind = "comment";
        feature.add("text", Fact::Text(text(shape)?));
        feature.add("box", Fact::words(if is_open { "open" } else { "closed" }));
    } else {
        place = corners(shape, cell);
        let address = |name| Some(shape.child(name)?.string("href"));
        if let Some(folder) = address("object") {
            stored.extend(read_chart(
                folder.trim_start_matches("./").trim_end_matches('/'),
                &mut feature,
                collector,
            )?);
            // This is a picture of the chart.
            shape.each("image").for_each(Tree::dismiss);
        } else if let Some(file) = address("image") {
            feature.add("content", Fact::words(collector.content(&file)?.unwrap_or(file)));
        }
        feature.add("text", Fact::text(text(shape.peek_child("text-box").unwrap_or(shape))?));
    }
    let layer = shape.number("z-index").unwrap_or(0);
    stored.extend(collector.rest(shape, styles)?);
    Ok(Floating { feature: feature.storing(Stored::group("", stored)), corners: place, layer })
}

/// Adds the facts of the document in `folder`, and returns the rest of it.
fn read_chart(
    folder: &str,
    feature: &mut Feature,
    collector: &mut Collector,
) -> Result<Option<Stored>> {
    collector.account_for(&format!("{folder}/meta.xml"));
    let (mut styles, mut bodies) = (Styles::default(), Vec::new());
    for part in ["styles.xml", "content.xml"] {
        let Some(root) = collector.open(&format!("{folder}/{part}"))? else { continue };
        let (shell, children) = root.into_children();
        bodies.push(shell);
        for child in children {
            if LISTS.contains(&child.name()) { styles.add(child)? } else { bodies.push(child) }
        }
    }
    let charts = bodies.iter().filter_map(|body| body.peek_child("chart")?.peek_child("chart"));
    for chart in charts {
        add_facts(chart, &styles, feature)?;
    }
    let rests = bodies
        .iter()
        .chain(&styles.unnamed)
        .filter_map(|body| collector.rest(body, &styles).transpose());
    Ok(Stored::group("", rests.collect::<Result<Vec<_>>>()?))
}

fn add_facts(chart: &Tree, styles: &Styles, feature: &mut Feature) -> Result<()> {
    // The frame around it has its size.
    chart.dismiss_attributes(&["width", "height"]);
    feature.add("kind", Fact::words(chart.string("class").trim_start_matches("chart:").to_owned()));
    let (mut series, mut axes, mut has_own_data) = (0, 0, false);
    for element in [chart].into_iter().chain(chart.descendants()) {
        let mut add_cells = |name: String, attribute| {
            let cells = element.get(attribute);
            has_own_data |= cells.as_ref().is_some_and(|cells| cells.starts_with("local-table"));
            feature.add(name, cells.map(|cells| Fact::Formula(ranges(&cells))));
        };
        match element.name() {
            "series" => {
                series += 1;
                add_cells(format!("series {series} name"), "label-cell-address");
                add_cells(format!("series {series} values"), "values-cell-range-address");
            }
            "categories" => add_cells(format!("categories of axis {axes}"), "cell-range-address"),
            "axis" => axes += 1,
            "title" => {
                let name = if axes == 0 { "title".into() } else { format!("title of axis {axes}") };
                feature.add(name, Fact::text(text(element)?));
            }
            _ => {}
        }
        // A place that the program has worked out moves with the data.
        if styles.is_placed_automatically(element) {
            element.dismiss_attributes(&["x", "y", "width", "height"]);
            element.each("coordinate-region").for_each(Tree::dismiss);
        }
    }
    if !has_own_data {
        chart.each("table").for_each(Tree::dismiss);
    }
    Ok(())
}

/// The links within a cell's text.
pub(super) fn links(cell: &Tree) -> impl Iterator<Item = Feature> {
    let paragraphs = cell.children().iter().filter(|child| child.name() == "p" && child.size() > 1);
    let links = paragraphs.flat_map(Tree::descendants).filter(|element| element.name() == "a");
    links.map(|link| {
        Feature::new(Aspect::Objects, "link")
            .with("address", Fact::Text(link.visit().string("href")))
            .with("text", Fact::text(link.peek_text()))
    })
}

/// Reads a `sparkline-group`.
pub(super) fn sparklines(
    group: &Tree,
    styles: &Styles,
    collector: &mut Collector,
) -> Result<Vec<Feature>> {
    let kind = Fact::words(group.string("type"));
    let sparklines = group.each_in("sparklines", "sparkline").map(|sparkline| {
        Feature::new(Aspect::Objects, "sparkline")
            .over(&areas(&sparkline.string("cell-address")).collect::<Vec<_>>())
            .with("data", Fact::Formula(ranges(&sparkline.string("data-range"))))
            .with("kind", kind.clone())
    });
    let sparklines: Vec<Feature> = sparklines.collect();
    let stored = collector.rest(group, styles)?;
    Ok(sparklines.into_iter().map(|sparkline| sparkline.storing(stored.clone())).collect())
}
