//! A workbook as trees of XML, to edit without the code under test.

use std::io::{Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Names and values are as they are written, with their prefixes and escapes.
#[derive(Clone, Default)]
pub(crate) struct Node {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Node>,
    /// The text that follows it.
    pub tail: String,
}

pub(crate) fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap()
}

impl Node {
    pub(crate) fn parse(xml: &str) -> Option<Self> {
        let of = |tag: &BytesStart<'_>| {
            let attributes = tag.attributes().map(|it| {
                it.map(|it| (it.key.into_inner().into(), it.value.replace('"', "&quot;"))).ok()
            });
            Some(Self {
                name: tag.name().into_inner().into(),
                attributes: attributes.collect::<Option<_>>()?,
                ..Self::default()
            })
        };
        let (mut reader, mut open) = (quick_xml::Reader::from_str(xml), vec![Self::default()]);
        loop {
            let (start, event) = (reader.buffer_position() as usize, reader.read_event().ok()?);
            match event {
                Event::Start(tag) => open.push(of(&tag)?),
                Event::Empty(tag) => open.last_mut()?.children.push(of(&tag)?),
                Event::End(_) => {
                    let done = open.pop()?;
                    open.last_mut()?.children.push(done);
                }
                Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) => {
                    let parent = open.last_mut()?;
                    let text =
                        parent.children.last_mut().map_or(&mut parent.text, |last| &mut last.tail);
                    *text += xml.get(start..reader.buffer_position() as usize)?;
                }
                Event::Eof => return open.pop().filter(|_| open.is_empty())?.children.pop(),
                _ => {}
            }
        }
    }

    pub(crate) fn write(&self, xml: &mut String) {
        *xml += &format!("<{}", self.name);
        for (name, value) in &self.attributes {
            *xml += &format!(" {name}=\"{value}\"");
        }
        *xml += &format!(">{}", self.text);
        for child in &self.children {
            child.write(xml);
            *xml += &child.tail;
        }
        *xml += &format!("</{}>", self.name);
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        local(&self.name) == name
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| local(key) == name).map(|(_, value)| &**value)
    }

    /// Itself, and every element within it.
    pub(crate) fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    pub(crate) fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        for child in &mut self.children {
            child.each_mut(visit);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Part {
    pub name: String,
    /// Empty if the part has a tree.
    pub bytes: Vec<u8>,
    pub root: Option<Node>,
}

#[derive(Clone)]
pub(crate) struct Document(pub Vec<Part>);

impl Document {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
        let mut parts = Vec::new();
        for index in 0..zip.len() {
            let (mut entry, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
            entry.read_to_end(&mut bytes).ok()?;
            let name = entry.name().ok()?.replace('\\', "/");
            let is_xml = ["xml", "vml", "rels"].contains(&name.rsplit('.').next()?);
            let text = std::str::from_utf8(&bytes).ok().filter(|_| is_xml);
            let root = text.and_then(|text| Node::parse(text.trim_start_matches('\u{feff}')));
            if !entry.is_dir() {
                parts.push(Part {
                    name,
                    bytes: if root.is_some() { Vec::new() } else { bytes },
                    root,
                });
            }
        }
        Some(Self(parts))
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = &Node> {
        self.0.iter().filter_map(|part| part.root.as_ref())
    }

    pub(crate) fn each_mut(&mut self, mut visit: impl FnMut(&mut Node)) {
        for root in self.0.iter_mut().filter_map(|part| part.root.as_mut()) {
            root.each_mut(&mut visit);
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for Part { name, bytes, root } in &self.0 {
            let mut xml = String::new();
            if let Some(root) = root {
                root.write(&mut xml);
            }
            zip.start_file(
                name,
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            )
            .unwrap();
            zip.write_all(if root.is_some() { xml.as_bytes() } else { bytes }).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}
