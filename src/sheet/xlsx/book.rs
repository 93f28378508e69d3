//! The features that belong to the whole workbook, and to no sheet.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::leftovers::Collector;
use super::parts::Main;
use super::relationships::{Part, Relationships};
use super::settings;
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::package::{Package, has_extension};
use crate::sheet::stored::Stored;
use crate::sheet::style::Font;
use crate::sheet::tree::Tree;
use crate::sheet::workbook::is_copy_of_a_setting;
use crate::sheet::xml::{Attributes, is_true};

const CONTENT_TYPES: &str = "[Content_Types].xml";
/// The last two are the names in the strict form of the format.
const PROPERTIES: [&str; 5] = [
    "core-properties",
    "extended-properties",
    "custom-properties",
    "extendedProperties",
    "customProperties",
];
/// The kinds of part that take their look from the theme. Cells have theirs resolved.
const THEMED: [&str; 3] = ["drawing", "table", "pivotTable"];

/// Returns the name and version of the program that saved the workbook.
pub(super) fn collect(collector: &mut Collector<'_>) -> Result<String> {
    let Main { package_links, part, .. } = Main::read(collector.package)?;
    let catalog = collector.catalog;
    collector.features.extend(catalog.unknown.iter().cloned());
    for link in part.links.of_kind("vbaProject") {
        let stored = Stored::group("project", collector.content(&link.target)?);
        collector.features.extend(stored.map(Feature::macros));
    }
    for name in part.root.each_in("definedNames", "definedName") {
        let own = name.string("name");
        if is_copy_of_a_setting(&own) {
            name.dismiss();
        } else {
            let stored = collector.rest(name, &part.links)?;
            let stored = stored.map(|rest| {
                Stored::new("name", vec![("name".into(), own.to_lowercase())], vec![rest])
            });
            collector.features.extend(Feature::unknown("definedName", stored));
        }
    }
    let references = part.root.each_in("externalReferences", "externalReference");
    for (reference, file) in references.zip(&catalog.parts.linked_files) {
        collector.add(
            Feature::new(Aspect::Other, "linked workbook").named(file),
            reference,
            &part.links,
        )?;
    }
    // It is the measure of the columns' widths, and so shows even if no cell has it.
    let Font { name, size, .. } = catalog.styles.of_cells[0].font.clone();
    let font = Fact::words(Font { name, size, ..Font::default() }.to_string());
    collector.features.push(Feature::new(Aspect::Settings, "default style").with("font", font));
    collector.features.extend(settings::of_workbook(&part.root));
    collector.add_unknown(&part)?;

    let mut program = String::new();
    for kind in PROPERTIES {
        for link in package_links.of_kind(kind) {
            let Some(properties) = collector.open(link)? else { continue };
            program.extend(program_in(&properties));
            for property in properties.root.each("property") {
                collector.add(custom_property(property), property, &properties.links)?;
            }
            collector.add_unknown(&properties)?;
        }
    }
    collector.add_unfollowed(&package_links)?;
    add_package(collector).map(|()| program)
}

fn custom_property(property: &Tree) -> Feature {
    let value =
        property.children().first().map(|value| match (value.visit().name(), value.text()) {
            ("bool", truth) => Fact::switch(is_true(truth)),
            ("lpstr" | "lpwstr", text) => Fact::Text(text.into()),
            (_, other) => Fact::words(other.to_owned()),
        });
    Feature::new(Aspect::Other, "property").named(property.string("name")).with("value", value)
}

fn program_in(properties: &Part) -> impl Iterator<Item = &str> {
    let said = |name| properties.root.peek_child(name).map(Tree::peek_text);
    ["Application", "AppVersion"].into_iter().filter_map(said)
}

/// Adds the theme, the types of the parts, and the parts that nothing refers to.
fn add_package(collector: &mut Collector<'_>) -> Result<()> {
    let reached = reached_parts(collector.package)?;
    let parts = &collector.catalog.parts;
    if reached.values().any(|kind| THEMED.contains(&&**kind)) {
        let stored = Stored::group("theme", collector.content(&parts.theme)?);
        let theme = Feature::new(Aspect::Other, "theme").storing(stored);
        collector.features.push(theme.optional());
    }

    let types = ContentTypes::read(collector.package)?;
    let read_by_name =
        [&parts.strings, &parts.styles, &parts.theme, &parts.metadata, CONTENT_TYPES];
    let read_by_name = read_by_name.map(|name| collector.package.find(name));
    let mut types_by_kind: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for name in collector.package.part_names() {
        let number = collector.package.find(&name);
        let kind = number.and_then(|number| reached.get(&number)).map(String::as_str);
        match kind.or(has_extension(&name, "rels").then_some("relationships")) {
            Some(kind) => {
                // The extension keeps a .png apart from a .jpeg, which are both of the kind `image`.
                let kind = format!("{kind} (.{})", name.rsplit('.').next().unwrap_or_default());
                types_by_kind.entry(kind).or_default().insert(types.of(&name, number));
            }
            // Excel leaves zeros in `[trash]` when it saves a part in place.
            None if name.starts_with("[trash]") => {}
            None if read_by_name.contains(&number) => {}
            None => {
                let stored = Stored::group(&name, collector.content(&name)?);
                collector.features.extend(Feature::unknown(&name, stored));
            }
        }
    }
    for (kind, types) in types_by_kind {
        let stored = Stored::of_text("type", types.into_iter().collect::<Vec<_>>().join(" "));
        let feature =
            Feature::new(Aspect::Other, "type of the part").named(kind).storing(Some(stored));
        collector.features.push(feature.optional());
    }
    Ok(())
}

/// Each part that relationships lead to, by its number, with the kind of one that does.
fn reached_parts(package: &mut Package) -> Result<HashMap<usize, String>> {
    let mut reached = HashMap::<usize, String>::new();
    let mut pending = vec![String::new()];
    while let Some(part) = pending.pop() {
        for link in Relationships::of(package, &part)?.all().filter(|link| !link.is_external) {
            let Some(number) = package.find(&link.target) else { continue };
            let kind = reached.entry(number).or_insert_with(|| {
                pending.push(link.target.clone());
                link.kind.clone()
            });
            // Of several kinds, the same one counts in whatever order they are met.
            if link.kind < *kind {
                kind.clone_from(&link.kind);
            }
        }
    }
    Ok(reached)
}

#[derive(Default)]
struct ContentTypes {
    by_part: HashMap<usize, String>,
    by_extension: HashMap<String, String>,
}

impl ContentTypes {
    fn read(package: &mut Package) -> Result<Self> {
        let mut types = Self::default();
        for entry in package.tree(CONTENT_TYPES)?.iter().flat_map(Tree::children) {
            let name = entry.string("ContentType").to_lowercase();
            match package.find(&entry.string("PartName")) {
                Some(number) => types.by_part.insert(number, name),
                None => types.by_extension.insert(entry.string("Extension").to_lowercase(), name),
            };
        }
        Ok(types)
    }

    fn of(&self, part: &str, number: Option<usize>) -> &str {
        let own = number.and_then(|number| self.by_part.get(&number));
        own.or_else(|| self.by_extension.get(part.rsplit('.').next()?))
            .map_or("none", String::as_str)
    }
}
