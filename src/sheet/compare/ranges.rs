//! Comparing what a sheet says of ranges of cells: merges, conditional formats and validations.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::alignment::{Axis, Fate};
use super::cells::{AlignedSheets, address};
use super::findings::Findings;
use super::messages::QUOTED_CHARS;
use super::moves::Home;
use crate::model::address::{Address, Area};
use crate::model::difference::{Difference, DifferenceKind};
use crate::model::wording::shortened;
use crate::sheet::aspect::Aspect;
use crate::sheet::formula::{self, Step};
use crate::sheet::outline::Outline;

/// Among how many of the next new ranges an old one looks for its partner.
const LOOKAHEAD: usize = 2_000;

/// A merge, a conditional format or a validation, as the file has it.
struct Rule<'a> {
    areas: &'a [Area],
    /// All of it in words.
    words: String,
    /// All but its cells and formulas.
    setting: String,
    formulas: &'a [String],
}

/// One rectangle of a rule.
struct Range<'a> {
    area: Area,
    rule: &'a Rule<'a>,
    /// The rule's place among the sheet's. Of two conditional formats, the earlier wins.
    priority: usize,
}

impl<'a> Rule<'a> {
    /// The steps of its formulas, as they would read in the cell at `row` and `column`.
    fn steps_at(&self, [row, column]: [u32; 2]) -> Vec<Step<'a>> {
        let from =
            |axis: Axis| self.areas.iter().map(|area| axis.of(area.first)).min().unwrap_or(0);
        let shift =
            [row as i32 - from(Axis::Rows) as i32, column as i32 - from(Axis::Columns) as i32];
        let steps = self.formulas.iter().flat_map(|formula| formula::steps(formula));
        let shifted = |step| match step {
            Step::Reference(sheets, cells) => Step::Reference(sheets, cells.shifted(shift)),
            other => other,
        };
        steps.map(shifted).collect()
    }
}

fn merges(outline: &Outline) -> Vec<Rule<'_>> {
    let merges = outline.merges.iter().filter(|area| area.first != area.last).map(|area| Rule {
        areas: std::slice::from_ref(area),
        words: "merged".into(),
        setting: String::new(),
        formulas: &[],
    });
    merges.collect()
}

fn conditional_formats(outline: &Outline) -> Vec<Rule<'_>> {
    // A data bar is stored a second time, with the settings that newer programs know.
    let mut bars = BTreeSet::new();
    let rules = outline.conditional_formats.iter();
    let rules = rules.filter(|rule| rule.kind != "dataBar" || bars.insert(&rule.areas));
    let rules = rules.map(|rule| Rule {
        areas: &rule.areas,
        words: format!("conditional format {rule}"),
        // A kind such as `containsText` only names what its formula says.
        setting: if rule.formulas.is_empty() {
            format!("{} {} {}", rule.kind, rule.details, rule.format)
        } else {
            format!("{} {}", rule.operator, rule.format)
        },
        formulas: &rule.formulas,
    });
    rules.collect()
}

fn validations(outline: &Outline) -> Vec<Rule<'_>> {
    let rules = outline.validations.iter().map(|rule| Rule {
        areas: &rule.areas,
        words: format!("validation {rule}"),
        setting: format!("{} {}", rule.kind, rule.operator),
        formulas: &rule.formulas,
    });
    rules.collect()
}

/// Each rectangle of each rule, in reading order.
fn ranges<'a>(rules: &'a [Rule<'a>]) -> Vec<Range<'a>> {
    let ranges = rules.iter().enumerate().flat_map(|(priority, rule)| {
        rule.areas.iter().map(move |&area| Range { area, rule, priority })
    });
    let mut ranges: Vec<Range<'a>> = ranges.collect();
    ranges.sort_by_key(|range| range.area);
    ranges
}

/// Programs cut a rule's cells into different rectangles, so this joins neighbors that say the same.
fn joined_ranges<'a>(rules: &'a [Rule<'a>]) -> Vec<Range<'a>> {
    // From a cell this far out, no reference is shifted off the sheet.
    const FAR_CELL: [u32; 2] = [1 << 21, 1 << 15];
    let meaning = |rule: &Rule<'_>| format!("{} {:?}", rule.setting, rule.steps_at(FAR_CELL));
    let meanings: Vec<String> = rules.iter().map(meaning).collect();
    let mut alike: BTreeMap<&str, Vec<Range<'a>>> = BTreeMap::new();
    for range in ranges(rules) {
        alike.entry(&meanings[range.priority]).or_default().push(range);
    }
    for ranges in alike.values_mut() {
        for axis in Axis::BOTH {
            let across = |area: Area| [area.first, area.last].map(|cell| axis.across().of(cell));
            ranges.sort_by_key(|range| (across(range.area), axis.of(range.area.first)));
            ranges.dedup_by(|next, Range { area, .. }| {
                let touch = across(*area) == across(next.area)
                    && axis.of(next.area.first) <= axis.of(area.last) + 1;
                area.last = if touch { area.last.max(next.area.last) } else { area.last };
                touch
            });
        }
    }
    let mut ranges: Vec<Range<'a>> = alike.into_values().flatten().collect();
    ranges.sort_by_key(|range| (range.area, range.priority));
    ranges
}

/// Takes the pairs that are the `same` out of both lists.
fn take_pairs<T>(lists: &mut [Vec<T>; 2], same: impl Fn(&T, &T) -> bool) -> Vec<[T; 2]> {
    let [olds, news] = std::mem::take(lists);
    let (mut news, mut pairs) = (VecDeque::from(news), Vec::new());
    for old in olds {
        let index = news.iter().take(LOOKAHEAD).position(|new| same(&old, new));
        match index.and_then(|index| news.remove(index)) {
            Some(new) => pairs.push([old, new]),
            None => lists[0].push(old),
        }
    }
    lists[1] = news.into();
    pairs
}

impl AlignedSheets<'_> {
    pub(super) fn compare_ranges(&self, findings: &mut Findings<'_>) {
        let outlines = self.sides.each_ref().map(|sheet| &sheet.outline);
        let merges = outlines.map(merges);
        self.compare_rules(merges.each_ref().map(|rules| ranges(rules)), "not merged", findings);
        let formats = outlines.map(conditional_formats);
        let formats = formats.each_ref().map(|rules| joined_ranges(rules));
        self.compare_rules(formats, "no such conditional format", findings);
        let validations = outlines.map(validations);
        let validations = validations.each_ref().map(|rules| joined_ranges(rules));
        self.compare_rules(validations, "no validation", findings);
    }

    fn compare_rules(
        &self,
        mut ranges: [Vec<Range<'_>>; 2],
        none: &str,
        findings: &mut Findings<'_>,
    ) {
        let mut report = |describe: &dyn Fn() -> Difference| {
            findings.add(Aspect::Layout.into(), |_| describe());
        };
        let words = |range: &Range<'_>| shortened(&range.rule.words, QUOTED_CHARS);
        let both = |[old, new]: &[Range<'_>; 2], words: [String; 2]| {
            self.difference(DifferenceKind::Layout, [old.area, new.area], &words)
        };
        for (side, ranges) in ranges.iter_mut().enumerate() {
            ranges.retain(|range| {
                let [old_area, _] = self.on_each_side(side, range.area);
                !self.pair().ignored.covers(old_area)
            });
        }
        let same_area =
            |old: &Range<'_>, new: &Range<'_>| self.pair().same_area([old.area, new.area]);

        let same =
            take_pairs(&mut ranges, |old, new| same_area(old, new) && self.same_rule([old, new]));
        for (winner, loser) in same.iter().zip(same.iter().skip(1)) {
            if winner[0].area == loser[0].area && winner[1].priority > loser[1].priority {
                let order =
                    ["first", "after another"].map(|at| format!("{} {at}", words(&winner[0])));
                report(&|| both(winner, order.clone()));
            }
        }
        for side in [0, 1] {
            ranges[side].retain(|range| !self.is_in_displaced_lines(side, range.area));
        }
        for pair in take_pairs(&mut ranges, same_area) {
            report(&|| both(&pair, pair.each_ref().map(words)));
        }
        let is_resized = |old: &Range<'_>, new: &Range<'_>| {
            old.area.overlap(new.area).is_some() && self.same_rule([old, new])
        };
        for pair in take_pairs(&mut ranges, is_resized) {
            let words =
                pair.each_ref().map(|range| format!("{} over {}", words(range), range.area));
            report(&|| both(&pair, words.clone()));
        }
        for (side, range) in (0..2).flat_map(|side| ranges[side].iter().map(move |it| (side, it))) {
            let mut sides = [none, none].map(String::from);
            sides[side] = words(range);
            report(&|| {
                self.difference(DifferenceKind::Layout, self.on_each_side(side, range.area), &sides)
            });
        }
    }

    /// An area of one side, and its place on the other as far as its corners tell.
    fn on_each_side(&self, side: usize, area: Area) -> [Area; 2] {
        let partner = |cell: Address| {
            let [row, column] =
                Axis::BOTH.map(|axis| self.alignment.along(axis).partner(side, axis.of(cell)));
            Some(address([row?, column?]))
        };
        let corners = partner(area.first).zip(partner(area.last));
        let other = corners.and_then(|(first, last)| Area::new(first, last).overlap(Area::SHEET));
        let mut areas = [area; 2];
        areas[1 - side] = other.unwrap_or(area);
        areas
    }

    fn same_rule(&self, ranges: [&Range<'_>; 2]) -> bool {
        let cells: [Address; 2] = ranges.map(|range| range.area.first);
        let steps =
            |side: usize| ranges[side].rule.steps_at(Axis::BOTH.map(|axis| axis.of(cells[side])));
        let home = Home { pair: self.index, cells };
        ranges[0].rule.setting == ranges[1].rule.setting
            && self.moves.same_steps([&steps(0), &steps(1)], Some(home))
    }

    /// Whether an area came or went with its rows or columns, which are reported themselves.
    fn is_in_displaced_lines(&self, side: usize, area: Area) -> bool {
        Axis::BOTH.into_iter().any(|axis| {
            let run = self.alignment.along(axis).run_at(side, axis.of(area.first));
            matches!(run.fate, Fate::Inserted | Fate::Deleted)
                && run.lines(side).contains(&axis.of(area.last))
        })
    }
}
