//! Reading XML as a stream of elements, in any encoding that a workbook may use.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::encoding::DecodingReader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::package::{check_count, checksum, damaged};
use super::tree::Tree;
use crate::model::address::Area;
use crate::model::error::{Error, Result};
use crate::model::limits::{ELEMENTS, STYLES};
use crate::model::wording::shortened;

/// How deep the elements of one tree may be nested. Those of real workbooks are far less so.
const TREE_DEPTH: usize = 64;

/// The name that stands for an attribute which can't be parsed. No real attribute can have it.
pub(super) const MALFORMED: &str = "<malformed>";
/// How many branches of `AlternateContent` that need an unknown extension one part may have.
const UNKNOWN_BRANCHES: u64 = STYLES as u64;

/// What a start tag says. Names are taken without their prefixes, which each program chooses.
pub(super) trait Attributes {
    fn name(&self) -> &str;

    fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)>;

    /// Is told the place of each attribute whose value a reader has taken in.
    fn note_as_read(&self, _attribute: usize) {}

    /// An attribute as `read` understands it. One that it doesn't understand stays unread.
    fn read<'s, T>(
        &'s self,
        name: &str,
        read: impl FnOnce(Cow<'s, str>) -> Option<T>,
    ) -> Option<T> {
        let (place, (_, value)) =
            self.attributes().enumerate().find(|(_, (key, _))| *key == name)?;
        read(value).inspect(|_| self.note_as_read(place))
    }

    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.read(name, Some)
    }

    /// As [`Self::get`], but the attribute stays unread.
    fn peek(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attributes().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// An attribute's value, or the empty string.
    fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into_owned()
    }

    fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.read(name, |value| value.trim().parse().ok())
    }

    fn area(&self, name: &str) -> Option<Area> {
        self.read(name, |value| Area::parse(&value))
    }

    fn flag(&self, name: &str) -> Option<bool> {
        self.read(name, |value| truth(&value))
    }
}

/// Names are short, so this loop is quicker than the search in quick-xml's `local_name`.
pub(super) fn without_prefix(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

pub(super) fn is_true(value: &str) -> bool {
    truth(value) == Some(true)
}

pub(super) fn truth(value: &str) -> Option<bool> {
    match value.trim() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// Each attribute with its prefix. One that is malformed gives `None`.
pub(super) fn whole_attributes<'a>(
    tag: &'a BytesStart<'_>,
) -> impl Iterator<Item = Option<(&'a str, Cow<'a, str>)>> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    attributes.map(
        #[inline]
        |attribute| {
            let attribute = attribute.ok()?;
            // Most values are short numbers, and looking for an escape is quicker than normalizing.
            let is_escaped = attribute.value.bytes().any(|byte| byte == b'&');
            let value =
                is_escaped.then(|| attribute.normalized_value(XmlVersion::Implicit1_0).ok());
            Some((attribute.key.into_inner(), value.flatten().unwrap_or(attribute.value)))
        },
    )
}

impl Attributes for BytesStart<'_> {
    fn name(&self) -> &str {
        without_prefix(BytesStart::name(self).into_inner())
    }

    fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        // A malformed attribute is one that no reader knows.
        let attributes =
            whole_attributes(self).map(|attribute| attribute.unwrap_or((MALFORMED, "".into())));
        attributes.map(|(name, value)| (without_prefix(name), value))
    }
}

/// A part of a workbook, as UTF-8 and with one branch taken of each `AlternateContent`.
pub(super) struct Xml<'a> {
    reader: quick_xml::Reader<BufReader<Box<dyn Read + 'a>>>,
    has_taken_branch: bool,
    /// The branches that need an extension which is not known. They are passed over.
    unknown_branches: Vec<Tree>,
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
    fn name(&self) -> &str {
        Attributes::name(self.tag)
    }

    fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        Attributes::attributes(self.tag)
    }
}

impl<'a> Xml<'a> {
    pub(super) fn new(bytes: impl Read + 'a) -> Result<Self> {
        let mut bytes = BufReader::with_capacity(256, bytes);
        let start = bytes.fill_buf().map_err(damaged)?;
        let is_utf16 = matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..]);
        let text: Box<dyn Read> =
            if is_utf16 { Box::new(DecodingReader::new(bytes)) } else { Box::new(bytes) };
        let reader = quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 15, text));

        Ok(Self {
            reader,
            has_taken_branch: false,
            unknown_branches: Vec::new(),
            spare_buffers: Vec::new(),
        })
    }

    /// The next event. The tags of `AlternateContent` come as comments, which mean nothing.
    #[inline]
    fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>> {
        buffer.clear();
        let event = self.reader.read_event_into(buffer).map_err(damaged)?;
        let name = match &event {
            Event::Start(tag) | Event::Empty(tag) => tag.name().into_inner(),
            Event::End(tag) => tag.name().into_inner(),
            _ => return Ok(event),
        };
        // Nearly all events are those of cells, whose names are shorter.
        if name.len() < "Choice".len() { Ok(event) } else { self.choose_branch(event) }
    }

    fn choose_branch<'b>(&mut self, event: Event<'b>) -> Result<Event<'b>> {
        let name = match &event {
            Event::Start(tag) | Event::Empty(tag) => Attributes::name(tag),
            Event::End(tag) => without_prefix(tag.name().into_inner()),
            _ => "",
        };
        match (name, &event) {
            ("AlternateContent", Event::Start(_)) => self.has_taken_branch = false,
            ("Choice" | "Fallback", Event::Start(branch)) => {
                // Excel takes the branches that need its own extensions, which have a version in
                // their names, such as `x14`.
                let is_known = branch
                    .get("Requires")
                    .is_none_or(|needs| needs.contains(|letter: char| letter.is_ascii_digit()));
                if self.has_taken_branch {
                    self.skip(branch)?;
                } else if !is_known {
                    check_count(
                        self.unknown_branches.len() as u64,
                        UNKNOWN_BRANCHES,
                        "unknown alternatives in a part",
                    )?;
                    let mut branch_as_text = Tree::new(branch);
                    let mut content = Vec::new();
                    self.reader.read_text_into(branch.name(), &mut content).map_err(damaged)?;
                    branch_as_text.last_text().push_str(&checksum(&content[..])?);
                    self.unknown_branches.push(branch_as_text);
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
    /// The element's start tag alone.
    pub(super) fn shell(&self) -> Tree {
        Tree::new(self.tag)
    }

    /// Reads the element to its end.
    pub(super) fn tree(&mut self) -> Result<Tree> {
        let mut current = self.shell();
        if std::mem::replace(&mut self.is_closed, true) {
            return Ok(current);
        }
        let (mut parents, mut elements) = (Vec::<Tree>::new(), 0);
        let mut buffer = self.xml.spare_buffers.pop().unwrap_or_default();
        // The older kind of drawing, VML, has line breaks that are never closed, as HTML does.
        let is_vml = self.depth == 0 && self.name() == "xml";
        let config = self.xml.reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (!is_vml, is_vml);
        while parents.len() < TREE_DEPTH {
            let event = self.xml.next(&mut buffer)?;
            elements += u64::from(matches!(event, Event::Start(_) | Event::Empty(_)));
            check_count(elements, ELEMENTS, "elements in a part")?;
            match event {
                Event::Start(tag) if is_vml && Attributes::name(&tag) == "br" => {
                    current.add(Tree::new(&tag))?;
                }
                Event::End(tag) if is_vml && tag.name().into_inner() == "br" => {}
                Event::Start(tag) => parents.push(std::mem::replace(&mut current, Tree::new(&tag))),
                Event::Empty(tag) => current.add(Tree::new(&tag))?,
                Event::End(_) => {
                    let Some(parent) = parents.pop() else {
                        self.xml.spare_buffers.push(buffer);
                        return Ok(current);
                    };
                    let child = std::mem::replace(&mut current, parent);
                    current.add(child)?;
                }
                other => add_characters(&other, current.last_text())?,
            }
        }
        Err(Error::limit(format!("elements are nested deeper than the limit of {TREE_DEPTH}")))
    }

    /// The [`Xml::unknown_branches`] so far.
    pub(super) fn take_unknown_branches(&mut self) -> Vec<Tree> {
        std::mem::take(&mut self.xml.unknown_branches)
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
