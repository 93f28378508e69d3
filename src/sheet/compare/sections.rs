//! The lines that tell what differs: a few for each cause, so that no flood hides a lone change.

use std::collections::HashSet;

use super::excerpt::Excerpt;
use crate::model::address::Area;
use crate::model::difference::{Difference, DifferenceKind, Fold};
use crate::model::differences::{EXAMPLES, Group};
use crate::model::wording::{counted, escaped, grouped};

/// After this many lines, a line must bring something new.
const USUAL_LINES: usize = 20;
/// The same change in this many scattered places is still told for each.
const SCATTERED_CHANGES: u64 = 3;

/// What is told of one sheet, or of the workbook itself.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub lines: Vec<String>,
    /// The rows that the lines are about: few for a terminal, and more for a page.
    pub printed: Option<Excerpt>,
    pub on_page: Option<Excerpt>,
}

/// One difference, or several of one cause.
pub(super) struct ToldLine {
    pub text: String,
    /// The first of its differences. Never empty.
    pub examples: Vec<Difference>,
    /// The place of its first difference among all.
    place: u64,
    count: u64,
    variant: Option<u64>,
    /// Whether nothing else on its sheet has its cause.
    is_lone: bool,
}

/// Chooses the lines of one sheet after another.
#[derive(Default)]
pub(super) struct Teller {
    line_count: usize,
    kinds: HashSet<DifferenceKind>,
    topics: HashSet<String>,
    variants: HashSet<(String, Option<u64>)>,
    /// How many differences no line stands for.
    pub untold: u64,
}

impl Teller {
    pub(super) fn tell(&mut self, groups: Vec<Group>) -> Vec<ToldLine> {
        let mut lines: Vec<ToldLine> =
            join_neighboring_columns(groups).into_iter().flat_map(lines_of).collect();
        lines.sort_by_key(|line| line.place);
        lines.retain(|line| self.takes(line));
        lines
    }

    /// Whether a line is told. Past the usual number it must bring something that no line has yet,
    /// and the limit is higher for a new topic than for a new variant. A new kind is always told.
    fn takes(&mut self, line: &ToldLine) -> bool {
        let Difference { kind, topic, .. } = &line.examples[0];
        let variant = (topic.to_string(), line.variant);
        let room = match () {
            () if !self.kinds.contains(kind) => usize::MAX,
            () if !self.topics.contains(&variant.0) && line.is_lone => 5 * USUAL_LINES,
            () if !self.topics.contains(&variant.0) => 3 * USUAL_LINES,
            () if !self.variants.contains(&variant) => 2 * USUAL_LINES,
            () => USUAL_LINES,
        };
        if self.line_count >= room {
            self.untold += line.count;
            return false;
        }
        self.line_count += 1;
        self.kinds.insert(*kind);
        self.topics.insert(variant.0.clone());
        self.variants.insert(variant);
        true
    }
}

fn is_flood(group: &Group) -> bool {
    group.count > EXAMPLES as u64
}

/// Joins the groups of neighboring columns that changed alike, where that makes one flood.
fn join_neighboring_columns(groups: Vec<Group>) -> Vec<Group> {
    let is_of_a_column = |group: &Group| {
        let first = group.first();
        first.found().is_some() && first.fold == Fold::Example
    };
    let (mut columns, mut joined): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_of_a_column);
    columns.sort_by_key(|group| (group.variant, group.cells.map(|cells| cells.first.column)));
    let are_neighbors = |left: &Group, right: &Group| {
        left.cells.zip(right.cells).is_some_and(|(one, other)| {
            let have_same_rows = (one.first.row, one.last.row) == (other.first.row, other.last.row);
            left.variant == right.variant
                && one.last.column + 1 == other.first.column
                && (have_same_rows || is_flood(left) && is_flood(right))
        })
    };
    for block in columns.chunk_by(are_neighbors) {
        let count = block.iter().map(|group| group.count).sum();
        if count <= EXAMPLES as u64 {
            joined.extend_from_slice(block);
            continue;
        }
        let mut examples: Vec<_> = block.iter().flat_map(|group| group.examples.clone()).collect();
        examples.sort_by_key(|&(place, _)| place);
        examples.truncate(EXAMPLES);
        let cells = block.iter().filter_map(|group| group.cells).reduce(Area::around);
        joined.push(Group { examples, count, cells, ..block[0].clone() });
    }
    joined
}

fn lines_of(group: Group) -> Vec<ToldLine> {
    let (count, variant, is_lone) = (group.count, group.variant, group.count == 1);
    if let Some(text) = in_one_line(&group) {
        let place = group.examples[0].0;
        let examples = group.examples.into_iter().map(|(_, example)| example).collect();
        return vec![ToldLine { text, examples, place, count, variant, is_lone }];
    }
    let line = |(place, example): (u64, Difference)| ToldLine {
        text: example.message.clone(),
        examples: vec![example],
        place,
        count: 1,
        variant,
        is_lone,
    };
    group.examples.into_iter().map(line).collect()
}

/// There is none if the differences are few enough to have a line each.
fn in_one_line(group: &Group) -> Option<String> {
    let (first, count) = (group.first(), group.count);
    match (group.fold(), group.cells.zip(first.sheet())) {
        _ if count == 1 => None,
        (Fold::Line(line), _) => Some(line.to_string()),
        (Fold::Change(change), Some((cells, sheet))) if cells.cell_count() == count => {
            Some(format!("{}, {cells}: {change}", escaped(sheet)))
        }
        (Fold::Change(change), Some((cells, sheet))) if count > SCATTERED_CHANGES => {
            Some(format!("{}, {} in {cells}: {change}", escaped(sheet), counted(count, "place")))
        }
        _ if is_flood(group) => {
            let within = group.cells.map(|cells| format!(" in {cells}")).unwrap_or_default();
            Some(format!("{first}, and {} more like it{within}", grouped(count - 1)))
        }
        _ => None,
    }
}
