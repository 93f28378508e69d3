//! An XML element that is read whole, and remembers which parts of it a reader has taken in.
//!
//! Whatever stays unread is compared as it is stored. So to ask for an attribute, a child or a text
//! is a promise to give its meaning to the comparison. `peek` and `children` promise nothing.

use std::borrow::Cow;
use std::cell::Cell;

use quick_xml::events::BytesStart;

use super::package::check_count;
use super::xml::{Attributes, MALFORMED, whole_attributes, without_prefix};
use crate::model::error::Result;
use crate::model::limits::ELEMENTS;

#[derive(Debug)]
pub(super) struct Tree {
    /// The element's name, and then the name and the value of each attribute.
    words: String,
    name: Word,
    /// Each with its whole name, its name without a prefix, and its value.
    attributes: Vec<[Word; 3]>,
    children: Vec<Tree>,
    /// The text before the first child.
    text: String,
    /// The text between this element and the next.
    tail: String,
    /// How many elements are within it.
    size: u32,
    /// A bit for each attribute that has been read, by its place.
    read_attributes: Cell<u64>,
    is_text_read: Cell<bool>,
    progress: Cell<Progress>,
}

/// Where a piece of [`Tree::words`] starts and ends.
type Word = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    Untouched,
    /// A reader knows what it means that the element is there.
    Visited,
    /// Nothing in it is left to compare.
    Done,
}

impl Attributes for Tree {
    fn name(&self) -> &str {
        self.word(self.name)
    }

    fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.attributes.iter().map(|&[_, name, value]| (self.word(name), self.word(value).into()))
    }

    fn note_as_read(&self, attribute: usize) {
        self.read_attributes.set(self.read_attributes.get() | bit(attribute));
    }
}

/// An attribute that has no bit always counts as unread.
fn bit(attribute: usize) -> u64 {
    1_u64.checked_shl(attribute as u32).unwrap_or(0)
}

impl Tree {
    pub(super) fn new(tag: &BytesStart<'_>) -> Self {
        let mut words = String::with_capacity(tag.len());
        let mut add = |word: &str| {
            words.push_str(word);
            [words.len() - word.len(), words.len()].map(|at| at as u32)
        };
        let local = |whole: &str, [_, end]: Word| [end - without_prefix(whole).len() as u32, end];
        let whole_name = tag.name().into_inner();
        let name = local(whole_name, add(whole_name));
        let attributes = whole_attributes(tag).map(|attribute| {
            let (whole, value) = attribute.unwrap_or((MALFORMED, "".into()));
            let key = add(whole);
            [key, local(whole, key), add(&value)]
        });
        let attributes = attributes.collect();
        Self::of(words, name, attributes)
    }

    fn of(words: String, name: Word, attributes: Vec<[Word; 3]>) -> Self {
        Self {
            words,
            name,
            attributes,
            children: Vec::new(),
            text: String::new(),
            tail: String::new(),
            size: 0,
            read_attributes: 0.into(),
            is_text_read: false.into(),
            progress: Progress::Untouched.into(),
        }
    }

    /// A copy of the start tag, to look at without reading it.
    pub(super) fn unread_tag(&self) -> Self {
        Self::of(self.words.clone(), self.name, self.attributes.clone())
    }

    fn word(&self, [start, end]: Word) -> &str {
        &self.words[start as usize..end as usize]
    }

    pub(super) fn prefix(&self) -> &str {
        self.word([0, self.name[0]])
    }

    /// Each with its whole name, its name without a prefix, and its value.
    pub(super) fn unread_attributes(&self) -> impl Iterator<Item = [&str; 3]> {
        let unread = self
            .attributes
            .iter()
            .enumerate()
            .filter(|&(place, _)| self.read_attributes.get() & bit(place) == 0);
        unread.map(|(_, words)| words.map(|word| self.word(word)))
    }

    pub(super) fn add(&mut self, child: Self) -> Result<()> {
        self.size += child.size + 1;
        self.children.push(child);
        check_count(self.size.into(), ELEMENTS, "elements in a part")
    }

    /// The text after the last child, to add to.
    pub(super) fn last_text(&mut self) -> &mut String {
        self.children.last_mut().map_or(&mut self.text, |last| &mut last.tail)
    }

    /// The first child of this name.
    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.peek_child(name).map(Self::visit)
    }

    pub(super) fn peek_child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    /// The first child of the first of these names, then its child of the second, and so on.
    pub(super) fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |parent, name| parent.child(name))
    }

    /// Every child of this name.
    pub(super) fn each<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name() == name).map(Self::visit)
    }

    /// Every `item` in every child that is such a `list`.
    pub(super) fn each_in<'a>(
        &'a self,
        list: &'a str,
        item: &'a str,
    ) -> impl Iterator<Item = &'a Self> {
        self.each(list).flat_map(move |list| list.each(item))
    }

    pub(super) fn size(&self) -> u64 {
        u64::from(self.size) + 1
    }

    pub(super) fn children(&self) -> &[Self] {
        &self.children
    }

    /// The element without its children, and those.
    pub(super) fn into_children(mut self) -> (Self, Vec<Self>) {
        let children = std::mem::take(&mut self.children);
        (Self { size: 0, ..self }, children)
    }

    /// Every element within this one, in the order of the file.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending: Vec<&Self> = self.children.iter().rev().collect();
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev());
            Some(next)
        })
    }

    pub(super) fn text(&self) -> &str {
        self.is_text_read.set(true);
        &self.text
    }

    pub(super) fn peek_text(&self) -> &str {
        &self.text
    }

    /// It counts as read once the parent's text does.
    pub(super) fn tail(&self) -> &str {
        &self.tail
    }

    pub(super) fn visit(&self) -> &Self {
        self.progress.set(self.progress.get().max(Progress::Visited));
        self
    }

    /// Says that nothing in the element is left to compare.
    pub(super) fn dismiss(&self) {
        self.progress.set(Progress::Done);
    }

    /// Says that these attributes can't matter here.
    pub(super) fn dismiss_attributes(&self, names: &[&str]) {
        for (place, (name, _)) in self.attributes().enumerate() {
            if names.contains(&name) {
                self.note_as_read(place);
            }
        }
    }

    pub(super) fn progress(&self) -> Progress {
        self.progress.get()
    }

    pub(super) fn is_text_read(&self) -> bool {
        self.is_text_read.get()
    }
}
