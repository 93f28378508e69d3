//! Reading XML as a stream of elements, in any encoding that a workbook may use.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::encoding::DecodingReader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::package::damaged;
use crate::model::error::{Error, Result};
use crate::model::wording::shortened;

/// Bounds on an element that is read whole. Those of real workbooks are far smaller.
const TREE_DEPTH: usize = 64;
const TREE_ELEMENTS: usize = 200_000;

/// What a start tag says. Names are taken without their prefixes, which each program chooses.
pub(super) trait Attributes {
    fn tag(&self) -> &BytesStart<'_>;

    fn name(&self) -> &str {
        without_prefix(self.tag().name().into_inner())
    }

    fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.tag().attributes();
        attributes.with_checks(false);
        attributes.map_while(Result::ok).map(|attribute| {
            // Most values are short numbers, and looking for an escape is quicker than normalizing.
            let is_escaped = attribute.value.bytes().any(|byte| byte == b'&');
            let value =
                is_escaped.then(|| attribute.normalized_value(XmlVersion::Implicit1_0).ok());
            (without_prefix(attribute.key.into_inner()), value.flatten().unwrap_or(attribute.value))
        })
    }

    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attributes().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// An attribute's value, or the empty string.
    fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into_owned()
    }

    fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| is_true(&value))
    }
}

/// Names are short, so this loop is quicker than the search in quick-xml's `local_name`.
fn without_prefix(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

pub(super) fn is_true(value: &str) -> bool {
    matches!(value.trim(), "1" | "true")
}

impl Attributes for BytesStart<'_> {
    fn tag(&self) -> &BytesStart<'_> {
        self
    }
}

/// An element with all that is in it.
#[derive(Debug)]
pub(super) struct Tree {
    tag: BytesStart<'static>,
    pub children: Vec<Tree>,
    /// The text before the first child.
    pub text: String,
    /// The text between this element and the next.
    pub tail: String,
}

impl Attributes for Tree {
    fn tag(&self) -> &BytesStart<'_> {
        &self.tag
    }
}

impl Tree {
    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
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
}

/// A part of a workbook, as UTF-8 and with one branch taken of each `AlternateContent`.
pub(super) struct Xml<'a> {
    reader: quick_xml::Reader<BufReader<Box<dyn Read + 'a>>>,
    has_taken_branch: bool,
    /// Each level of [`Element::each_child`] borrows one, which spares an allocation for each cell.
    spare_buffers: Vec<Vec<u8>>,
}

/// An element whose start tag has just been read.
pub(super) struct Element<'x, 'a> {
    xml: &'x mut Xml<'a>,
    tag: &'x BytesStart<'x>,
    /// Whether its end has been read too.
    is_closed: bool,
    /// The number of elements around it.
    pub depth: usize,
}

impl Attributes for Element<'_, '_> {
    fn tag(&self) -> &BytesStart<'_> {
        self.tag
    }
}

impl<'a> Xml<'a> {
    pub(super) fn new(bytes: impl Read + 'a) -> Result<Self> {
        let mut bytes = BufReader::new(bytes);
        let start = bytes.fill_buf().map_err(damaged)?;
        let is_utf16 = matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..]);
        let text: Box<dyn Read> =
            if is_utf16 { Box::new(DecodingReader::new(bytes)) } else { Box::new(bytes) };
        let mut reader = quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 15, text));
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        Ok(Self { reader, has_taken_branch: false, spare_buffers: Vec::new() })
    }

    /// The next event. The tags of `AlternateContent` come as comments, which mean nothing.
    pub(super) fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>> {
        buffer.clear();
        let event = self.reader.read_event_into(buffer).map_err(damaged)?;
        let name = match &event {
            Event::Start(tag) | Event::Empty(tag) => without_prefix(tag.name().into_inner()),
            Event::End(tag) => without_prefix(tag.name().into_inner()),
            _ => return Ok(event),
        };
        match (name, &event) {
            ("AlternateContent", Event::Start(_)) => self.has_taken_branch = false,
            ("Choice" | "Fallback", Event::Start(branch)) => {
                // Excel takes the branches that need its own extensions, which have a version in
                // their names, such as `x14`.
                let is_known = branch
                    .get("Requires")
                    .is_none_or(|needs| needs.contains(|letter: char| letter.is_ascii_digit()));
                if self.has_taken_branch || !is_known {
                    self.skip(branch)?;
                } else {
                    self.has_taken_branch = true;
                }
            }
            ("AlternateContent" | "Choice" | "Fallback", _) => self.has_taken_branch = true,
            _ => return Ok(event),
        }
        Ok(Event::Comment(quick_xml::events::BytesText::new("")))
    }

    /// Passes over the rest of the element that `start` began.
    fn skip(&mut self, start: &BytesStart<'_>) -> Result<()> {
        self.reader.read_to_end_into(start.name(), &mut Vec::new()).map(drop).map_err(damaged)
    }

    /// Shows `visit` each element, except those within one that it has read or skipped.
    pub(super) fn each_element(
        &mut self,
        mut visit: impl FnMut(&mut Element<'_, 'a>) -> Result<()>,
    ) -> Result<()> {
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        loop {
            let (tag, is_closed) = match self.next(&mut buffer)? {
                Event::Start(tag) => (tag, false),
                Event::Empty(tag) => (tag, true),
                Event::End(_) => {
                    depth = depth.saturating_sub(1);
                    continue;
                }
                Event::Eof if depth == 0 => return Ok(()),
                Event::Eof => return Err(ends_too_soon()),
                _ => continue,
            };
            let mut element = Element { xml: self, tag: &tag, is_closed, depth };
            visit(&mut element)?;
            depth += usize::from(!element.is_closed);
        }
    }
}

impl<'a> Element<'_, 'a> {
    /// Reads the element to its end.
    pub(super) fn tree(&mut self) -> Result<Tree> {
        let leaf = |tag: &BytesStart<'_>| Tree {
            tag: tag.to_owned(),
            children: Vec::new(),
            text: String::new(),
            tail: String::new(),
        };
        let mut current = leaf(self.tag);
        if std::mem::replace(&mut self.is_closed, true) {
            return Ok(current);
        }
        let (mut parents, mut buffer, mut elements) = (Vec::<Tree>::new(), Vec::new(), 0);
        while parents.len() < TREE_DEPTH && elements < TREE_ELEMENTS {
            let event = self.xml.next(&mut buffer)?;
            elements += usize::from(matches!(event, Event::Start(_) | Event::Empty(_)));
            let text = current.children.last_mut().map_or(&mut current.text, |last| &mut last.tail);
            match event {
                Event::Start(tag) => parents.push(std::mem::replace(&mut current, leaf(&tag))),
                Event::Empty(tag) => current.children.push(leaf(&tag)),
                Event::End(_) => {
                    let Some(parent) = parents.pop() else { return Ok(current) };
                    let child = std::mem::replace(&mut current, parent);
                    current.children.push(child);
                }
                other => add_characters(&other, text)?,
            }
        }
        Err(damaged(format!("a `{}` element holds too much", self.name())))
    }

    /// Reads the element to its end, and shows `visit` each child. What it leaves unread is skipped.
    pub(super) fn each_child(
        &mut self,
        mut visit: impl FnMut(&mut Element<'_, 'a>) -> Result<()>,
    ) -> Result<()> {
        let mut buffer = self.xml.spare_buffers.pop().unwrap_or_default();
        while !self.is_closed {
            let (tag, is_closed) = match self.xml.next(&mut buffer)? {
                Event::Start(tag) => (tag, false),
                Event::Empty(tag) => (tag, true),
                Event::End(_) => {
                    self.is_closed = true;
                    break;
                }
                Event::Eof => return Err(ends_too_soon()),
                _ => continue,
            };
            let mut child = Element { xml: self.xml, tag: &tag, is_closed, depth: self.depth + 1 };
            visit(&mut child)?;
            if !child.is_closed {
                self.xml.skip(&tag)?;
            }
        }
        self.xml.spare_buffers.push(buffer);
        Ok(())
    }

    /// Reads an element that holds only text to its end, and adds that to `text`.
    pub(super) fn add_text_to(&mut self, text: &mut String) -> Result<()> {
        let mut buffer = self.xml.spare_buffers.pop().unwrap_or_default();
        while !self.is_closed {
            match self.xml.next(&mut buffer)? {
                Event::End(_) => self.is_closed = true,
                Event::Start(_) | Event::Empty(_) => {
                    return Err(damaged(format!("a `{}` element holds another", self.name())));
                }
                other => add_characters(&other, text)?,
            }
        }
        self.xml.spare_buffers.push(buffer);
        Ok(())
    }
}

/// For an event within an element that is no tag.
fn add_characters(event: &Event<'_>, text: &mut String) -> Result<()> {
    match event {
        Event::Text(piece) => text.push_str(&piece.xml10_content()),
        Event::CData(piece) => text.push_str(&piece.xml10_content()),
        Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(damaged)? {
            Some(letter) => text.push(letter),
            None => text.push_str(resolve_predefined_entity(entity).ok_or_else(|| {
                damaged(format!("its XML has the unknown entity `{}`", shortened(entity, 40)))
            })?),
        },
        Event::Eof => return Err(ends_too_soon()),
        _ => {}
    }
    Ok(())
}

fn ends_too_soon() -> Error {
    damaged("its XML ends too soon")
}
