//! The parts of a workbook, and the relationships by which one refers to another.

use std::cell::Cell;

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;

use crate::model::error::Result;
use crate::model::limits::ELEMENTS;
use crate::sheet::package::{Package, check_count};
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// A part that is read whole.
pub(super) struct Part {
    pub root: Tree,
    pub links: Relationships,
}

impl Part {
    pub(super) fn open(package: &mut Package, name: &str) -> Result<Option<Self>> {
        let Some(root) = package.tree(name)? else { return Ok(None) };
        Ok(Some(Self { root, links: Relationships::of(package, name)? }))
    }
}

/// What one part refers to, by the ids that it uses. As in a [`Tree`], what nobody follows is
/// compared as it is stored.
#[derive(Default)]
pub(super) struct Relationships(IndexMap<String, Relationship>);

pub(super) struct Relationship {
    /// The last word of its type, such as `worksheet`.
    pub kind: String,
    /// The name of a part, or else an address outside the workbook.
    pub target: String,
    pub is_external: bool,
    is_followed: Cell<bool>,
}

impl Relationships {
    /// Those of `part`, or with an empty name those of the whole package.
    pub(super) fn of(package: &mut Package, part: &str) -> Result<Self> {
        let (folder, name) = split_folder(part);
        let mut found = IndexMap::new();
        package.each_element(&format!("{folder}_rels/{name}.rels"), |element| {
            if let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|name| element.get(name))
            {
                let is_external =
                    element.string("TargetMode") == "External" || target.starts_with('#');
                let relationship = Relationship {
                    kind: kind.rsplit('/').next().unwrap_or_default().into(),
                    target: if is_external { target.into() } else { resolved(folder, &target) },
                    is_external,
                    is_followed: false.into(),
                };
                found.insert(id.into_owned(), relationship);
            }
            check_count(found.len() as u64, ELEMENTS, "elements in a part")
        })?;
        for Relationship { target, .. } in found.values_mut().filter(|found| !found.is_external) {
            // A target is a URL, but some programs name the part just as the target is spelled.
            if package.find(target).is_none() {
                *target = percent_decode_str(target).decode_utf8_lossy().into_owned();
            }
        }
        Ok(Self(found))
    }

    pub(super) fn peek(&self, id: &str) -> Option<&Relationship> {
        self.0.get(id)
    }

    pub(super) fn follow(&self, id: &str) -> Option<&Relationship> {
        self.peek(id).inspect(|found| found.is_followed.set(true))
    }

    /// What an element's `attribute` names, if that is of this `kind`.
    pub(super) fn named_by(
        &self,
        element: &Tree,
        attribute: &str,
        kind: &str,
    ) -> Option<&Relationship> {
        element.read(attribute, |id| {
            self.peek(&id).filter(|found| found.kind == kind).and_then(|_| self.follow(&id))
        })
    }

    pub(super) fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Relationship> {
        self.all()
            .filter(move |found| found.kind == kind)
            .inspect(|found| found.is_followed.set(true))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Relationship> {
        self.0.values()
    }

    pub(super) fn unfollowed(&self) -> impl Iterator<Item = &Relationship> {
        self.all().filter(|found| !found.is_followed.get())
    }
}

/// The folder of a part, with its slash, and the rest of its name.
pub(super) fn split_folder(part: &str) -> (&str, &str) {
    part.split_at(part.rfind('/').map_or(0, |slash| slash + 1))
}

fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with(['/', '\\']) { "" } else { folder };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}
