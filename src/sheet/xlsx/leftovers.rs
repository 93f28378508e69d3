//! Collecting what the readers have left unread, with each id replaced by what it stands for.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Catalog;
use super::relationships::{Part, Relationship, Relationships};
use super::rules::areas;
use crate::model::error::{Error, Result};
use crate::model::limits::{ELEMENTS, NESTED_PARTS};
use crate::sheet::feature::Feature;
use crate::sheet::harmless::Harmless;
use crate::sheet::package::{Package, check_count};
use crate::sheet::stored::{Stored, Target, no_ids, take_unread, take_unread_within};
use crate::sheet::tree::{Progress, Tree};
use crate::sheet::xml::Attributes;

pub(super) static HARMLESS: LazyLock<Harmless> =
    LazyLock::new(|| Harmless::parse(include_str!("harmless.txt")));

/// Lists whose order means nothing, so that each member is compared by itself.
const LISTS: &str = "cols conditionalFormatting conditionalFormattings dataValidations definedNames \
    ext extLst  hyperlinks ignoredErrors mergeCells pivotCaches protectedRanges \
    sheets tableStyles";

/// What is unread in an element that refers to no part and no style.
pub(super) fn plain_rest(tree: &Tree) -> Result<Option<Stored>> {
    take_unread(tree, &HARMLESS, &mut no_ids)
}

/// The features of one sheet or of the workbook, as they are being read.
pub(super) struct Collector<'a> {
    pub package: &'a mut Package,
    pub catalog: &'a Catalog,
    pub features: Vec<Feature>,
    /// Each part that has been met, by its number in the package.
    parts: HashMap<usize, Option<Stored>>,
    /// How many parts are being read, one for another.
    depth: usize,
    elements: u64,
    /// The axes of the current chart, numbered as they are met.
    axes: HashMap<String, usize>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(package: &'a mut Package, catalog: &'a Catalog) -> Self {
        Self {
            package,
            catalog,
            features: Vec::new(),
            parts: HashMap::new(),
            depth: 0,
            elements: 0,
            axes: HashMap::new(),
        }
    }

    pub(super) fn open(&mut self, link: &Relationship) -> Result<Option<Part>> {
        let part = Part::open(self.package, &link.target)?;
        part.as_ref().map_or(Ok(()), |part| self.count(&part.root))?;
        Ok(part)
    }

    fn count(&mut self, tree: &Tree) -> Result<()> {
        self.elements += tree.size();
        check_count(self.elements, ELEMENTS, "elements in the parts that one sheet refers to")
    }

    /// Adds `feature`, with all that is unread in `tree`.
    pub(super) fn add(
        &mut self,
        feature: Feature,
        tree: &Tree,
        links: &Relationships,
    ) -> Result<()> {
        let stored = self.rest(tree.visit(), links)?;
        self.features.push(feature.storing(stored));
        Ok(())
    }

    pub(super) fn rest(&mut self, tree: &Tree, links: &Relationships) -> Result<Option<Stored>> {
        self.rest_within("", tree, links)
    }

    fn rest_within(
        &mut self,
        parent: &str,
        tree: &Tree,
        links: &Relationships,
    ) -> Result<Option<Stored>> {
        let resolve = &mut |element: &Tree, name: &str, value: &str| {
            self.resolve(element, name, value, links)
        };
        take_unread_within(parent, tree, &HARMLESS, resolve)
    }

    /// What is unread in a part, and the parts that it refers to without naming them.
    pub(super) fn rest_of_part(&mut self, part: &Part) -> Result<Vec<Stored>> {
        let outer_axes = std::mem::take(&mut self.axes);
        let own = self.rest(&part.root, &part.links)?;
        self.axes = outer_axes;
        let mut others = self.unfollowed(&part.links)?;
        Stored::sort(&mut others);
        Ok(own.into_iter().chain(others).collect())
    }

    fn unfollowed(&mut self, links: &Relationships) -> Result<Vec<Stored>> {
        links.unfollowed().filter_map(|link| self.target(link).transpose()).collect()
    }

    /// Adds all that is unread in a part, with each of its elements as a feature of its own.
    pub(super) fn add_unknown(&mut self, part: &Part) -> Result<()> {
        self.add_members(part.root.visit(), "", &part.links)?;
        self.add_unfollowed(&part.links)
    }

    pub(super) fn add_unfollowed(&mut self, links: &Relationships) -> Result<()> {
        for link in links.unfollowed() {
            let stored = self.target(link)?;
            self.features.extend(Feature::unknown(&link.kind, stored));
        }
        Ok(())
    }

    fn add_members(&mut self, list: &Tree, parent: &str, links: &Relationships) -> Result<()> {
        if list.progress() == Progress::Done {
            return Ok(());
        }
        for member in list.children() {
            if LISTS.split(' ').any(|name| name == member.name()) {
                self.add_members(member.visit(), list.name(), links)?;
                continue;
            }
            let cells = areas(member);
            let stored = self.rest_within(list.name(), member, links)?;
            self.features
                .extend(Feature::unknown(member.name(), stored).map(|found| found.over(&cells)));
        }
        let stored = self.rest_within(parent, list, links)?;
        self.features.extend(Feature::unknown(list.name(), stored));
        Ok(())
    }

    fn resolve(
        &mut self,
        element: &Tree,
        name: &str,
        value: &str,
        links: &Relationships,
    ) -> Result<Target> {
        let styles = &self.catalog.styles;
        if let Some(link) = links.peek(value).filter(|_| name.contains(':')) {
            links.follow(value);
            return Ok(self.target(link)?.map_or(Target::Harmless, Target::Is));
        }
        Ok(match (element.name(), name) {
            ("axId" | "crossAx", "val") => {
                let next = self.axes.len() + 1;
                let number = self.axes.entry(value.into()).or_insert(next);
                Target::Is(Stored::of_text("axis", number.to_string()))
            }
            // Only macros call a sheet by this name.
            (_, "codeName") if !self.catalog.parts.has_macros => Target::Harmless,
            _ => styles.resolve(name, value),
        })
    }

    /// What a relationship leads to, unless that is harmless.
    pub(super) fn target(&mut self, link: &Relationship) -> Result<Option<Stored>> {
        let Relationship { kind, target, is_external, .. } = link;
        if HARMLESS.has_element("", kind) {
            return Ok(None);
        }
        if *is_external {
            return Ok(Some(Stored::of_text(kind, target)));
        }
        let number = self.package.find(target);
        let Some(number) =
            number.filter(|number| !self.catalog.parts.sheet_numbers.contains(number))
        else {
            return Ok(Some(Stored::of_text(
                kind,
                if number.is_some() { "a sheet" } else { "missing" },
            )));
        };
        if let Some(known) = self.parts.get(&number) {
            return Ok(known.clone());
        }
        if self.depth == NESTED_PARTS {
            return Err(Error::limit(format!(
                "its parts refer to one another deeper than the limit of {NESTED_PARTS}"
            )));
        }
        // This is what a part finds if it leads back to itself.
        self.parts.insert(number, Some(Stored::new(kind, Vec::new(), Vec::new())));
        self.depth += 1;
        let content = self.content(target)?;
        self.depth -= 1;
        let is_harmless = content.is_empty() && HARMLESS.is_harmless_if_empty("", kind);
        let stored = (!is_harmless).then(|| Stored::new(kind, Vec::new(), content));
        self.parts.insert(number, stored.clone());
        Ok(stored)
    }

    /// All that is in a part of no known meaning.
    pub(super) fn content(&mut self, name: &str) -> Result<Vec<Stored>> {
        let links = Relationships::of(self.package, name)?;
        if let Some(root) = self.package.tree_of_unknown(name) {
            self.count(&root)?;
            return self.rest_of_part(&Part { root, links });
        }
        let mut content = self.unfollowed(&links)?;
        Stored::sort(&mut content);
        content.push(Stored::of_text("content", self.package.checksum(name)?));
        Ok(content)
    }
}
