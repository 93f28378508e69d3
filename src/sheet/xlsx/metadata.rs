//! What cells name by number in the workbook's metadata: that a formula spills, or that the cell
//! holds a rich value, such as a picture.

use super::leftovers::{Collector, plain_rest};
use super::parts::Parts;
use super::relationships::Part;
use crate::model::address::Address;
use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::package::Package;
use crate::sheet::stored::Stored;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// The keys of a rich value that lead to its picture, and that describe it.
const PICTURE: &str = "_rvRel:LocalImageIdentifier";
const DESCRIPTION: &str = "Text";

#[derive(Default)]
pub(super) struct Metadata {
    /// By the number in a cell's `cm`, less one.
    spills: Vec<bool>,
    /// By the number in a cell's `vm`, less one, an index into `rich_values`.
    of_values: Vec<Option<usize>>,
    rich_values: Vec<RichValue>,
}

struct RichValue {
    /// The part that holds its picture.
    picture: Option<String>,
    description: String,
    rest: Stored,
}

impl Metadata {
    /// Adds to `unknown` whatever else those parts have.
    pub(super) fn read(
        package: &mut Package,
        parts: &Parts,
        unknown: &mut Vec<Feature>,
    ) -> Result<Self> {
        let Some(root) = package.tree(&parts.metadata)? else { return Ok(Self::default()) };
        let kinds: Vec<&Tree> = root.each_in("metadataTypes", "metadataType").collect();
        // Each entry of `list`, as the element `detail` that it leads to among the blocks of `kind`.
        let entries = |list, kind: &str, detail| {
            let blocks = root
                .each("futureMetadata")
                .filter(|blocks| blocks.peek("name").is_some_and(|name| name == kind));
            let blocks = blocks
                .inspect(|blocks| blocks.dismiss_attributes(&["name"]))
                .flat_map(|blocks| blocks.each("bk"));
            let details: Vec<Option<&Tree>> =
                blocks.map(|block| block.at(&["extLst", "ext", detail])).collect();
            let entry = |block: &Tree| {
                let record = block.child("rc")?;
                let own = record.read("t", |number| {
                    let own = kinds.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
                    own.peek("name").filter(|name| name == kind).map(|_| own)
                })?;
                // Its attributes are the same in every workbook.
                own.dismiss_attributes(&["name"]);
                *details.get(record.number::<usize>("v")?)?
            };
            root.each_in(list, "bk").map(entry).collect::<Vec<_>>().into_iter()
        };
        let spills = entries("cellMetadata", "XLDAPR", "dynamicArrayProperties");
        let spills = spills
            .map(|array| array.and_then(|array| array.flag("fDynamic")) == Some(true))
            .collect();
        let of_values = entries("valueMetadata", "XLRICHVALUE", "rvb")
            .map(|value| value?.number("i"))
            .collect();
        unknown.extend(Feature::unknown("metadata", plain_rest(root.visit())?));
        Ok(Self { spills, of_values, rich_values: rich_values(package, parts, unknown)? })
    }

    pub(super) fn spills(&self, number: usize) -> bool {
        number.checked_sub(1).and_then(|index| self.spills.get(index)) == Some(&true)
    }
}

fn rich_values(
    package: &mut Package,
    parts: &Parts,
    unknown: &mut Vec<Feature>,
) -> Result<Vec<RichValue>> {
    let [values, structures, pictures] =
        parts.rich_values.each_ref().map(|name| Part::open(package, name));
    let (values, structures, pictures) = (values?, structures?, pictures?);
    let kinds: Vec<&Tree> = structures.iter().flat_map(|part| part.root.each("s")).collect();
    let files = pictures.iter().flat_map(|part| {
        part.root.each("rel").map(|picture| part.links.named_by(picture, "id", "image"))
    });
    let files: Vec<Option<&str>> = files.map(|link| Some(&*link?.target)).collect();
    let read = |value: &Tree| {
        let kind = value.read("s", |number| kinds.get(number.parse::<usize>().ok()?));
        let keys = kind
            .iter()
            .flat_map(|kind| kind.each("k"))
            .map(|key| (key.string("n"), key.string("t")));
        let (mut picture, mut description, mut fields) = (None, String::new(), Vec::new());
        for ((name, kind), field) in keys.zip(value.each("v")) {
            let file = || *files.get(field.text().parse::<usize>().ok()?)?;
            match &*name {
                PICTURE if file().is_some() => picture = file().map(String::from),
                DESCRIPTION => description = field.text().into(),
                _ => fields.push((format!("{name} ({kind})"), field.text().into())),
            }
        }
        RichValue {
            picture,
            description,
            rest: Stored::new(
                &kind.map(|kind| kind.string("t")).unwrap_or_default(),
                fields,
                Vec::new(),
            ),
        }
    };
    let found = values.iter().flat_map(|part| part.root.each("rv")).map(read).collect();
    for Part { root, .. } in [&values, &structures, &pictures].into_iter().flatten() {
        unknown.extend(Feature::unknown(root.name(), plain_rest(root.visit())?));
    }
    Ok(found)
}

/// Adds the rich values that these cells name.
pub(super) fn collect(cells: &[(Address, usize)], collector: &mut Collector<'_>) -> Result<()> {
    let metadata = &collector.catalog.metadata;
    for &(cell, number) in cells {
        let value =
            metadata.of_values.get(number - 1).and_then(|&index| metadata.rich_values.get(index?));
        let feature = match value {
            Some(RichValue { picture: Some(file), description, rest }) => {
                Feature::new(Aspect::Objects, "picture in the cell")
                    .with("content", Fact::words(collector.package.checksum(file)?))
                    .with("description", Fact::text(description))
                    .storing(Some(rest.clone()))
            }
            Some(value) => Feature::new(Aspect::Other, "rich value")
                .with("text", Fact::text(&value.description))
                .storing(Some(value.rest.clone())),
            None => Feature::new(Aspect::Other, "metadata")
                .storing(Some(Stored::of_text("vm", number.to_string()))),
        };
        collector.features.push(feature.at(cell));
    }
    Ok(())
}
