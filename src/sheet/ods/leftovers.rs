//! Collecting what the readers have left unread, with each name replaced by what it stands for.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::styles::Styles;
use crate::model::error::{Error, Result};
use crate::model::limits::NESTED_PARTS;
use crate::sheet::feature::Feature;
use crate::sheet::harmless::Harmless;
use crate::sheet::lines::points;
use crate::sheet::package::Package;
use crate::sheet::stored::{Stored, Target, no_ids, take_unread, take_unread_within};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

pub(super) static HARMLESS: LazyLock<Harmless> =
    LazyLock::new(|| Harmless::parse(include_str!("harmless.txt")));

/// What is unread in an element that names no style and no part.
pub(super) fn plain_rest(tree: &Tree) -> Result<Option<Stored>> {
    take_unread(tree, &HARMLESS, &mut no_ids)
}

/// Programs give a length in the unit of their country, and a list in any order.
pub(super) fn in_one_spelling(attribute: &str, value: &str) -> Option<String> {
    if attribute == "print" && value.contains(' ') {
        let mut words: Vec<&str> = value.split(' ').collect();
        words.sort_unstable();
        return Some(words.join(" "));
    }
    let length = points(value).filter(|_| !value.ends_with("pt"))?;
    Some(format!("{}mm", (length * 2_540.0 / 72.0).round() / 100.0))
}

pub(super) struct Collector {
    pub package: Package,
    /// The numbers of the parts that are accounted for.
    used: HashSet<usize>,
    /// How many styles are being read, one for another.
    depth: usize,
}

impl Collector {
    pub(super) fn new(package: Package) -> Self {
        Self { package, used: HashSet::new(), depth: 0 }
    }

    pub(super) fn account_for(&mut self, part: &str) {
        self.used.extend(self.package.find(part));
    }

    pub(super) fn open(&mut self, part: &str) -> Result<Option<Tree>> {
        self.account_for(part);
        self.package.tree(part)
    }

    /// The checksum of the part that an `href` names, if it names one.
    pub(super) fn content(&mut self, address: &str) -> Result<Option<String>> {
        let part = address.trim_start_matches("./");
        self.account_for(part);
        self.package.find(part).map(|_| self.package.checksum(part)).transpose()
    }

    pub(super) fn rest(&mut self, tree: &Tree, styles: &Styles) -> Result<Option<Stored>> {
        self.rest_within("", tree, styles)
    }

    fn rest_within(
        &mut self,
        parent: &str,
        tree: &Tree,
        styles: &Styles,
    ) -> Result<Option<Stored>> {
        take_unread_within(parent, tree, &HARMLESS, &mut |_, name, value| {
            self.resolve(name.rsplit(':').next().unwrap_or(name), value, styles)
        })
    }

    /// All that is unread in `tree`, with each of its elements as a feature of its own.
    pub(super) fn unknown(&mut self, tree: &Tree, styles: &Styles) -> Result<Vec<Feature>> {
        let mut features = Vec::new();
        for child in tree.children() {
            features.extend(Feature::unknown(
                child.name(),
                self.rest_within(tree.name(), child, styles)?,
            ));
        }
        features.extend(Feature::unknown(tree.name(), self.rest(tree.visit(), styles)?));
        Ok(features)
    }

    pub(super) fn resolve(
        &mut self,
        attribute: &str,
        value: &str,
        styles: &Styles,
    ) -> Result<Target> {
        if attribute == "href" {
            return Ok(self.content(value)?.map_or(Target::Itself, |content| {
                Target::Is(Stored::of_text("content", content))
            }));
        }
        if let Some(value) = in_one_spelling(attribute, value) {
            return Ok(Target::Reads(value));
        }
        if let Some(known) = styles.known(attribute, value) {
            return Ok(Target::Is(known));
        }
        let Some(named) = styles.named(attribute, value) else { return Ok(Target::Itself) };
        if named.stored.get().is_none() {
            // A style that leads back to itself finds only its name there.
            if named.is_begun.replace(true) {
                return Ok(Target::Itself);
            }
            if self.depth == NESTED_PARTS {
                return Err(Error::limit(format!(
                    "its styles refer to one another deeper than the limit of {NESTED_PARTS}"
                )));
            }
            self.depth += 1;
            let rests =
                named.elements.iter().filter_map(|element| self.rest(element, styles).transpose());
            let stored = Stored::group("", rests.collect::<Result<Vec<_>>>()?);
            self.depth -= 1;
            named.stored.get_or_init(|| stored);
        }
        Ok(named.stored.get().cloned().flatten().map_or(Target::Harmless, Target::Is))
    }

    /// The macros, and each other part that nothing has named.
    pub(super) fn other_parts(&mut self) -> Result<Vec<Feature>> {
        const HARMLESS_PARTS: [&str; 6] = [
            "mimetype",
            "meta-inf/manifest.xml",
            "manifest.rdf",
            "thumbnails/",
            "objectreplacements/",
            "configurations2/",
        ];
        let (mut features, mut macros) = (Vec::new(), Vec::new());
        for name in self.package.part_names() {
            let is_used =
                self.package.find(&name).is_some_and(|number| self.used.contains(&number));
            if is_used || HARMLESS_PARTS.iter().any(|start| name.starts_with(start)) {
                continue;
            }
            let stored = Stored::of_text(&name, self.package.checksum(&name)?);
            if name.starts_with("basic/") || name.starts_with("scripts/") {
                macros.push(stored);
            } else {
                features.extend(Feature::unknown(&name, Some(stored)));
            }
        }
        features.extend(Stored::group("", macros).map(Feature::macros));
        Ok(features)
    }
}
