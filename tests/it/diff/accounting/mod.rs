//! A comparison accounts for the whole workbook: any edit fails it, unless that is listed as
//! harmless, and no other way to store the same does.
//!
//! `CELLREPLAY_WORKBOOKS` names a folder whose workbooks are tried in place of the tests' own.

pub(crate) mod document;
mod edits;
mod repacking;

use std::collections::BTreeMap;

use cellreplay::{Diff, Input, Rng, Verdict};
use rayon::prelude::*;

use self::document::{Document, Node, local};
use self::edits::{Action, Edit, all_edits};
use super::rich::report;

/// In how many workbooks one kind of edit is tried.
const TRIES_OF_A_KIND: usize = 2;
/// What the lists call an element's text.
const TEXT: &str = "<text>";

/// Each with its name. The .ods file is the same report, as LibreOffice 7.4 saved it.
fn workbooks() -> Vec<(String, Vec<u8>)> {
    let Some(folder) = std::env::var_os("CELLREPLAY_WORKBOOKS") else {
        return vec![
            ("rich.xlsx".into(), report("")),
            ("rich.ods".into(), include_bytes!("../files/rich.ods").into()),
        ];
    };
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        files.map(|path| (path.display().to_string(), std::fs::read(path).unwrap())).collect();
    files.sort_by_key(|(name, bytes)| (bytes.len(), name.clone()));
    let (readable, others): (Vec<_>, Vec<_>) = files
        .into_par_iter()
        .partition(|(_, bytes)| compare(bytes, bytes).is_ok() && Document::of(bytes).is_some());
    println!("{} workbooks, and {} that can't be read", readable.len(), others.len());
    readable
}

/// A workbook, which may hold pictures, with the first `old` in the XML of one part replaced.
pub(crate) fn with_replaced(bytes: &[u8], part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut book = Document::of(bytes).unwrap();
    let part = book.0.iter_mut().find(|own| own.name == part).unwrap();
    let mut xml = String::new();
    part.root.take().unwrap().write(&mut xml);
    assert!(xml.contains(old), "no {old} in {}", part.name);
    part.bytes = xml.replacen(old, new, 1).into();
    book.to_bytes()
}

fn compare(old: &[u8], new: &[u8]) -> cellreplay::Result<Verdict> {
    Diff::new().compare(Input::bytes("old", old), Input::bytes("new", new))
}

/// The product's list, and the tests' own of what its readers know to be harmless.
struct Harmless(Vec<(&'static str, Option<&'static str>)>);

impl Harmless {
    fn of(name: &str) -> Self {
        let lists = if name.to_lowercase().contains(".ods") {
            [
                include_str!("../../../../src/sheet/ods/harmless.txt"),
                include_str!("also_harmless_ods.txt"),
            ]
        } else {
            [
                include_str!("../../../../src/sheet/xlsx/harmless.txt"),
                include_str!("also_harmless_xlsx.txt"),
            ]
        };
        let lines = lists.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#'));
        let lines =
            lines.map(|line| line.split_once(':').map_or((line, None), |(a, b)| (a, Some(b))));
        Self(
            lines
                .flat_map(|(elements, attributes)| {
                    elements.split_whitespace().map(move |element| (element, attributes))
                })
                .collect(),
        )
    }

    /// What the lists say of the last element of `path`.
    fn entries(&self, path: &[&Node]) -> Vec<Option<&'static str>> {
        let names: Vec<&str> =
            path.iter().rev().take(2).rev().map(|node| local(&node.name)).collect();
        let own = names.last().unwrap();
        let is_it = |element: &str| {
            element == *own
                || element == names.join("/")
                || element == "properties" && own.ends_with("-properties")
        };
        self.0
            .iter()
            .filter(|(element, _)| is_it(element))
            .map(|&(_, attributes)| attributes)
            .collect()
    }

    /// `value` is the one that the attribute has before it is changed or `is_removed`.
    fn has_attribute(&self, path: &[&Node], (name, value): (&str, &str), is_removed: bool) -> bool {
        let on_any =
            self.0.iter().filter(|(element, _)| *element == "*").map(|&(_, attributes)| attributes);
        let mut words =
            self.entries(path).into_iter().chain(on_any).flatten().flat_map(str::split_whitespace);
        let plain = |value: &str| value.replace("true", "1").replace("false", "0");
        let is_it = |word: &str| match word.split_once(['=', '~']) {
            Some((known, usual)) => {
                known == local(name)
                    && (is_removed || word.contains('~'))
                    && (usual == "*" || plain(value) == plain(usual))
            }
            None => word == local(name),
        };
        name.starts_with("xmlns") || words.any(is_it)
    }

    fn may_go(&self, path: &[&Node]) -> bool {
        let (node, entries) = (path.last().unwrap(), self.entries(path));
        if let Some(setting) = node.get("name").filter(|_| node.is("config-item")) {
            return self.has_attribute(path, (setting, &node.text), true);
        }
        entries.contains(&None)
            || !entries.is_empty()
                && (node.text.trim().is_empty()
                    || self.has_attribute(path, (TEXT, &node.text), true))
                && node
                    .attributes
                    .iter()
                    .all(|(name, value)| self.has_attribute(path, (name, value), true))
                && node.children.iter().all(|child| self.may_go(&[path, &[child]].concat()))
    }

    fn has(&self, edit: &Edit<'_>, book: &Document) -> bool {
        let (path, part) = (&edit.path[..], &book.0[edit.part].name);
        let is_of_chart = part.starts_with("Object") && part.ends_with("meta.xml");
        if is_of_chart
            || part
                .split(['/', '.'])
                .any(|word| self.0.contains(&(word.trim_end_matches(char::is_numeric), None)))
        {
            return true;
        }
        let Some(node) = path.last() else { return false };
        let attribute = |place: usize| (&*node.attributes[place].0, &*node.attributes[place].1);
        // The settings of an .ods file are listed as attributes.
        let text =
            (node.get("name").filter(|_| node.is("config-item")).unwrap_or(TEXT), node.text.trim());
        let is_within_harmless =
            (1..=path.len()).any(|depth| self.entries(&path[..depth]).contains(&None));
        is_within_harmless
            || match edit.action {
                _ if text.0 != TEXT
                    && self.has_attribute(path, text, edit.action == Action::Remove) =>
                {
                    true
                }
                Action::Remove => self.may_go(path),
                Action::ChangeText => self.has_attribute(path, text, false),
                Action::AddAttribute | Action::AddChild => {
                    self.has_attribute(path, ("novelty", "1"), false)
                }
                Action::RemoveAttribute(place) => self.has_attribute(path, attribute(place), true),
                Action::ChangeAttribute(place) => self.has_attribute(path, attribute(place), false),
            }
    }
}

#[test]
fn any_edit_differs_unless_it_is_harmless() {
    let (mut tries, mut passed) =
        (BTreeMap::<String, usize>::new(), BTreeMap::<String, Vec<String>>::new());
    for (name, bytes) in workbooks() {
        let (book, harmless, mut rng) =
            (Document::of(&bytes).unwrap(), Harmless::of(&name), Rng::new(bytes.len() as u64));
        let mut kinds: BTreeMap<String, Vec<Edit<'_>>> = BTreeMap::new();
        for edit in all_edits(&book) {
            kinds.entry(edit.words(&book)).or_default().push(edit);
        }
        let chosen = kinds
            .into_iter()
            .map(|(words, mut edits)| (words, edits.swap_remove(rng.below(edits.len()))));
        let mut chosen: Vec<_> = chosen.filter(|(_, edit)| !harmless.has(edit, &book)).collect();
        chosen.retain(|(words, _)| {
            let tries = tries.entry(words.clone()).or_default();
            *tries += 1;
            *tries <= TRIES_OF_A_KIND
        });
        let old = book.to_bytes();
        let passes = |edit: &Edit<'_>| {
            compare(&old, &edit.applied_to(&book).to_bytes()).is_ok_and(|verdict| verdict.passed())
        };
        for (words, edit) in chosen.par_iter().filter(|(_, edit)| passes(edit)).collect::<Vec<_>>()
        {
            let attributes = edit.path.last().map(|node| &node.attributes);
            passed
                .entry(words.clone())
                .or_default()
                .push(format!("{name}, {}: {attributes:?}", book.0[edit.part].name));
        }
    }
    let lines: Vec<String> = passed
        .iter()
        .map(|(words, places)| format!("{words}: {} times, as in {}", places.len(), places[0]))
        .collect();
    let tried: usize = tries.values().map(|&tries| tries.min(TRIES_OF_A_KIND)).sum();
    println!(
        "{tried} edits of {} kinds, of which {} pass",
        tries.len(),
        passed.values().map(Vec::len).sum::<usize>()
    );
    assert!(tried > 1_000 && passed.is_empty(), "{}", lines.join("\n"));
}

#[test]
fn a_workbook_matches_itself_repacked_renumbered_and_reordered() {
    let mut failures = Vec::new();
    for (name, bytes) in workbooks() {
        let book = Document::of(&bytes).unwrap();
        for seed in 0..3 {
            match compare(
                &bytes,
                &repacking::repacked(book.clone(), &mut Rng::new(seed)).to_bytes(),
            ) {
                Ok(verdict) => failures.extend(
                    verdict
                        .differences()
                        .first()
                        .map(|first| format!("{name}, seed {seed}: {first}")),
                ),
                Err(error) => failures.push(format!("{name}, seed {seed}: {error}")),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
