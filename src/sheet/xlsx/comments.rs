//! A sheet's comments: the older kind that Excel now calls notes, and the threads of the newer.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::leftovers::Collector;
use super::relationships::Relationships;
use super::texts::read_text;
use super::vml::CommentBox;

use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::stored::Stored;
use crate::sheet::xml::Attributes;

/// `links` are the sheet's, and `boxes` are by the name of their cell.
pub(super) fn collect(
    links: &Relationships,
    mut boxes: HashMap<String, CommentBox>,
    collector: &mut Collector<'_>,
) -> Result<()> {
    let threads = threads(links, collector)?;
    for link in links.of_kind("comments") {
        let Some(part) = collector.open(link)? else { continue };
        for comment in part.root.each_in("commentList", "comment") {
            let cells = comment.area("ref");
            let name = cells.map(|cells| cells.first.to_string()).unwrap_or_default();
            // A thread is stored a second time, for older programs.
            if threads.contains_key(&name) {
                comment.dismiss();
                continue;
            }
            let (mut letters, colors) = (String::new(), &collector.catalog.styles.colors);
            let extras =
                comment.child("text").map(|text| read_text(text, true, colors, &mut letters));
            let extras = extras.transpose()?.unwrap_or_default();
            let fonts = extras
                .lettering
                .iter()
                .flat_map(|pieces| pieces.iter())
                .filter_map(|piece| piece.font.as_ref());
            let fonts =
                Stored::group("fonts", fonts.map(|font| Stored::of_text("font", font.to_string())));
            let CommentBox { is_open, stored } = boxes.remove(&name).unwrap_or_default();
            let rest = [fonts, extras.stored, stored, collector.rest(comment, &part.links)?];
            let feature = Feature::new(Aspect::Objects, "comment")
                .over(cells.as_slice())
                .with("text", Fact::Text(letters))
                .with("box", Fact::words(if is_open { "open" } else { "closed" }));
            collector.features.push(feature.storing(Stored::group("", rest.into_iter().flatten())));
        }
        collector.add_unknown(&part)?;
    }
    collector.features.extend(threads.into_values());
    Ok(())
}

/// By the name of their cell.
fn threads(
    links: &Relationships,
    collector: &mut Collector<'_>,
) -> Result<IndexMap<String, Feature>> {
    let mut threads: IndexMap<String, Feature> = IndexMap::new();
    for link in links.of_kind("threadedComment") {
        let Some(part) = collector.open(link)? else { continue };
        for comment in part.root.each("threadedComment") {
            let cells = comment.area("ref");
            let name = cells.map(|cells| cells.first.to_string()).unwrap_or_default();
            let thread = threads
                .entry(name)
                .or_insert_with(|| Feature::new(Aspect::Objects, "comment").over(cells.as_slice()));
            let text = Fact::Text(
                comment.child("text").map(|text| text.text().into()).unwrap_or_default(),
            );
            comment.dismiss_attributes(&["parentId"]);
            if thread.facts.is_empty() {
                thread.add("text", text);
                thread.add(
                    "thread",
                    Fact::words(if comment.flag("done") == Some(true) {
                        "resolved"
                    } else {
                        "open"
                    }),
                );
            } else {
                thread.add(format!("reply {}", thread.facts.len() - 1), text);
            }
            if let Some(rest) = collector.rest(comment, &part.links)? {
                thread.stored = Stored::group("", [rest].into_iter().chain(thread.stored.take()));
            }
        }
        collector.add_unknown(&part)?;
    }
    Ok(threads)
}
