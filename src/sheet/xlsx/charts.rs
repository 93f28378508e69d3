//! What a chart means: its kind, its series and its titles. How it is styled stays unread.

use super::Catalog;
use super::drawings::paragraphs;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::formula::with_files;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// The elements of a series that hold data, and what a person calls them.
const DATA: [(&str, &str); 6] = [
    ("tx", "name"),
    ("cat", "categories"),
    ("xVal", "x values"),
    ("val", "values"),
    ("yVal", "y values"),
    ("bubbleSize", "sizes"),
];

pub(super) fn read_chart(root: &Tree, feature: &mut Feature, catalog: &Catalog) {
    let Some(chart) = root.peek_child("chart") else { return };
    let in_plot_area = chart.peek_child("plotArea").map_or(&[][..], Tree::children);
    let plots = || in_plot_area.iter().filter(|child| child.name().ends_with("Chart"));
    // The kinds that came with Excel 2016 are told by their series.
    let newer = chart
        .descendants()
        .filter(|child| child.name() == "series")
        .map(|series| series.string("layoutId"));
    let mut kinds: Vec<String> = plots().map(kind_of).chain(newer).collect();
    kinds.dedup();
    feature.add("kind", Fact::words(kinds.join(" and ")));
    feature.add("title", title(chart, catalog));

    let all_series = plots().flat_map(Tree::children).filter(|child| child.name() == "ser");
    let mut categories = None;
    for (series, number) in all_series.zip(1..) {
        for (element, name) in DATA {
            let own = series.child(element).and_then(|source| data(source, catalog));
            // A series has the first one's categories, whether or not it repeats them.
            let is_repeated = element == "cat"
                && own == *categories.get_or_insert_with(|| own.clone())
                && number > 1;
            feature.add(format!("series {number} {name}"), own.filter(|_| !is_repeated));
        }
    }
    let of_newer = root.peek_child("chartData").into_iter().flat_map(Tree::descendants);
    for (source, number) in of_newer.filter(|source| source.name().ends_with("Dim")).zip(1..) {
        feature.add(format!("data {number}"), formula(source, catalog));
    }

    let id = |element: &Tree| element.peek("val").map(String::from);
    let ids: Vec<_> = plots()
        .flat_map(Tree::children)
        .filter(|child| child.name() == "axId")
        .map(id)
        .take(64)
        .collect();
    let mut axes: Vec<&Tree> =
        in_plot_area.iter().filter(|child| child.name().ends_with("Ax")).collect();
    axes.sort_by_key(|axis| {
        ids.iter().position(|known| *known == axis.peek_child("axId").and_then(id))
    });
    for (axis, number) in axes.into_iter().zip(1..) {
        let name = ["x", "y"]
            .get(number - 1)
            .map_or(format!("title of axis {number}"), |name| format!("title of the {name} axis"));
        feature.add(name, title(axis, catalog));
    }
}

/// Such as `stacked column`.
fn kind_of(plot: &Tree) -> String {
    let word = |name| plot.child(name).and_then(|element| element.get("val"));
    let mut name = plot.name().trim_end_matches("Chart").replace("3D", " in 3D");
    if word("barDir").is_none_or(|direction| direction == "col") {
        name = name.replace("bar", "column");
    }
    match word("grouping").as_deref() {
        Some("standard") if name.contains("3D") && !name.starts_with(['l', 'a']) => {
            format!("deep {name}")
        }
        None | Some("standard" | "clustered") => name,
        Some("percentStacked") => format!("100% stacked {name}"),
        Some(grouping) => format!("{grouping} {name}"),
    }
}

fn title(owner: &Tree, catalog: &Catalog) -> Option<Fact> {
    let Some(source) = owner.peek_child("title")?.peek_child("tx") else {
        return Some(Fact::words("automatic"));
    };
    match source.peek_child("rich") {
        Some(text) => Fact::text(paragraphs(text)),
        None => data(source, catalog),
    }
}

/// The cells that a series or a title takes its data from, or else the data.
fn data(source: &Tree, catalog: &Catalog) -> Option<Fact> {
    let holder = source.children().first()?;
    let named = formula(holder.visit(), catalog);
    // For data that is in no cell, LibreOffice stores a formula such as `label 0` or `"Spring"`.
    if let Some(Fact::Formula(text)) = &named
        && text.contains('!')
        && !text.starts_with(['"', '{'])
    {
        return named;
    }
    let values =
        [holder].into_iter().chain(holder.descendants()).filter(|element| element.name() == "v");
    let values: Vec<&str> = values.map(Tree::text).collect();
    if values.is_empty() { named } else { Fact::text(values.join(", ")) }
}

fn formula(holder: &Tree, catalog: &Catalog) -> Option<Fact> {
    let text = holder.child("f")?.text().trim();
    // The values beside a formula are a cache.
    holder.each("lvl").for_each(Tree::dismiss);
    let text = with_files(text.strip_prefix('=').unwrap_or(text), &catalog.parts.linked_files);
    (!text.is_empty()).then(|| Fact::Formula(text.into()))
}
