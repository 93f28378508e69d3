//! The pieces that a verdict is told in, for the text and for a page alike.

use crate::model::wording::grouped;
use crate::sheet::compare::Section;

pub(super) enum Passage<'a> {
    /// With the frame that it is about.
    Line(String, Option<u32>),
    /// Boards as text. A page has its player in their place.
    Boards(String),
    /// The changed rows of a sheet.
    Rows(&'a Section),
}

impl Passage<'_> {
    pub(super) fn line(text: String) -> Self {
        Self::Line(text, None)
    }

    /// The last line, if any differences are left out.
    pub(super) fn and_more(count: u64) -> Option<Self> {
        (count > 0).then(|| Self::line(format!("and {} more", grouped(count))))
    }
}
