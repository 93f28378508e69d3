//! The links in a sheet's cells.

use percent_encoding::percent_decode_str;

use super::leftovers::Collector;
use super::relationships::Part;

use crate::model::error::Result;
use crate::sheet::aspect::Aspect;
use crate::sheet::feature::{Fact, Feature};
use crate::sheet::xml::Attributes;

pub(super) fn collect(sheet: &Part, collector: &mut Collector<'_>) -> Result<()> {
    for link in sheet.root.each_in("hyperlinks", "hyperlink") {
        let cells = link.area("ref");
        let target = sheet.links.named_by(link, "id", "hyperlink").map_or("", |link| &link.target);
        let feature = Feature::new(Aspect::Objects, "link")
            .over(cells.as_slice())
            .with("address", destination(target, &link.string("location")))
            .with("tip", Fact::text(link.string("tooltip")));
        collector.add(feature, link, &sheet.links)?;
    }
    Ok(())
}

/// Programs put the place within a document after a `#` in the `target`, or beside it.
pub(super) fn destination(target: &str, location: &str) -> Fact {
    let (document, place) = target.split_once('#').unwrap_or((target, ""));
    let place = [place, location].concat();
    if document.is_empty() {
        return Fact::Formula(place.trim_start_matches('#').into());
    }
    // `https://example.com/` is the same as without its last slash.
    let is_host =
        |address: &&str| address.split_once("://").is_some_and(|(_, host)| !host.contains('/'));
    let document = document.strip_suffix('/').filter(is_host).unwrap_or(document);
    let document = in_one_spelling(document);
    Fact::Text(if place.is_empty() { document } else { format!("{document}#{place}") })
}

/// Programs escape more or fewer characters, and turn the slashes of a path.
fn in_one_spelling(address: &str) -> String {
    // These mean something else when they are not escaped.
    const RESERVED: [&str; 9] = ["23", "25", "26", "2B", "2F", "3A", "3D", "3F", "40"];
    let mut pieces = address.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match RESERVED
            .iter()
            .find(|code| piece.get(..2).is_some_and(|own| own.eq_ignore_ascii_case(code)))
        {
            Some(code) => text += &format!("%25{code}{}", &piece[2..]),
            None => text += &format!("%{piece}"),
        }
    }
    percent_decode_str(&text).decode_utf8_lossy().replace('\\', "/")
}
