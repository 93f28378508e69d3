//! Comparing what a sheet says of ranges of cells: merges, conditional formats and validations.

use indexmap::IndexMap;

use super::alignment::{Axis, Fate};
use super::cells::{AlignedSheets, address};
use super::findings::Findings;
use super::messages::{QUOTED_CHARS, kind_of};
use super::moves::Home;
use super::partners::{Singles, outranked};
use crate::model::address::{Address, Area};
use crate::model::content::contrasted;

use crate::sheet::aspect::Aspect;
use crate::sheet::formula::{self, Step};
use crate::sheet::outline::{ConditionalFormat, Outline};
use crate::sheet::stored::Stored;

/// The kinds of conditional format that only name what their formula says. Some programs save them
/// as an `expression`.
const NAMED_FORMULAS: &str = "beginsWith containsBlanks containsErrors containsText endsWith \
    notContainsBlanks notContainsErrors notContainsText timePeriod";

/// A merge, a conditional format or a validation, as the file has it.
struct Rule<'a> {
    areas: &'a [Area],
    /// All of it in words.
    words: String,
    /// All but its cells and formulas.
    setting: String,
    formulas: &'a [String],
    /// The row and column for which the formulas are written.
    origin: [u32; 2],
    /// The setting, and the formulas as they read in one fixed cell.
    meaning: String,
    conditional: Option<&'a ConditionalFormat>,
}

/// One rectangle of a rule.
struct Range<'a> {
    area: Area,
    rule: &'a Rule<'a>,
    /// The rule's place among the sheet's. Of two conditional formats, the earlier wins.
    priority: usize,
}

impl<'a> Rule<'a> {
    fn new(areas: &'a [Area], words: String, setting: String, formulas: &'a [String]) -> Self {
        // From a cell this far out, no reference is shifted off the sheet.
        const FAR_CELL: [u32; 2] = [1 << 21, 1 << 15];
        let origin =
            Axis::BOTH.map(|axis| areas.iter().map(|area| axis.of(area.first)).min().unwrap_or(0));
        let rule = Self {
            areas,
            words,
            setting,
            formulas,
            origin,
            meaning: String::new(),
            conditional: None,
        };
        Self { meaning: format!("{} {:?}", rule.setting, rule.steps_at(FAR_CELL)), ..rule }
    }

    /// Whether it matters which of two conditional formats on one cell comes first.
    fn competes_with(&self, other: &Self) -> bool {
        let Some((one, other)) = self.conditional.zip(other.conditional) else { return false };
        let fills =
            |rule: &ConditionalFormat| rule.kind == "colorScale" || rule.format.fill.is_some();
        let is_drawn =
            |rule: &ConditionalFormat| ["colorScale", "dataBar", "iconSet"].contains(&&*rule.kind);
        let draws_over = |one: &ConditionalFormat, other: &ConditionalFormat| {
            is_drawn(one) && one.kind == other.kind || one.kind == "colorScale" && fills(other)
        };
        // Of the rules for one range, LibreOffice applies only the first that holds.
        one.areas == other.areas && one.format != other.format && !is_drawn(one) && !is_drawn(other)
            || one.stops
            || other.stops
            || one.format.competes_with(&other.format)
            || draws_over(one, other)
            || draws_over(other, one)
    }

    /// The steps of its formulas, as they would read in the cell at `row` and `column`.
    fn steps_at(&self, [row, column]: [u32; 2]) -> Vec<Step<'a>> {
        let shift = [row as i32 - self.origin[0] as i32, column as i32 - self.origin[1] as i32];
        let steps = self.formulas.iter().flat_map(|formula| formula::steps(formula));
        let shifted = |step| match step {
            Step::Reference(sheets, cells) => Step::Reference(sheets, cells.shifted(shift)),
            other => other,
        };
        steps.map(shifted).collect()
    }
}

fn merges(outline: &Outline) -> Vec<Rule<'_>> {
    let merges = outline.merges.iter().filter(|area| area.first != area.last);
    merges
        .map(|area| Rule::new(std::slice::from_ref(area), "merged".into(), String::new(), &[]))
        .collect()
}

fn is_named_formula(rule: &ConditionalFormat) -> bool {
    NAMED_FORMULAS.split(' ').any(|kind| kind == rule.kind)
}

fn conditional_formats(outline: &Outline) -> Vec<Rule<'_>> {
    let rules = outline.conditional_formats.iter().map(|rule| {
        let (kind, details) =
            if is_named_formula(rule) { ("expression", "") } else { (&*rule.kind, &*rule.details) };
        let setting =
            format!("{kind} {} {details} {:?} {}", rule.operator, rule.format, rule.stops);
        let words = format!("conditional format {rule}");
        Rule { conditional: Some(rule), ..Rule::new(&rule.areas, words, setting, &rule.formulas) }
    });
    rules.collect()
}

fn validations(outline: &Outline) -> Vec<Rule<'_>> {
    let rules = outline.validations.iter().map(|rule| {
        let setting = format!("{} {} {}", rule.kind, rule.operator, rule.details);
        Rule::new(&rule.areas, format!("validation {rule}"), setting, &rule.formulas)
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
    let mut alike: IndexMap<_, Vec<Range<'a>>> = IndexMap::new();
    for range in ranges(rules) {
        alike
            .entry((
                &range.rule.meaning,
                range.rule.conditional.map(|rule| (&rule.stored, &rule.kind, &rule.details)),
            ))
            .or_default()
            .push(range);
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

impl AlignedSheets<'_> {
    pub(super) fn compare_ranges(&self, findings: &mut Findings<'_>) {
        let outlines = self.sides.each_ref().map(|sheet| &sheet.outline);
        let merges = outlines.map(merges);
        let merges = merges.each_ref().map(|rules| ranges(rules));
        self.compare_rules(merges, "merges", "not merged", findings);
        let formats = outlines.map(conditional_formats);
        let formats = formats.each_ref().map(|rules| joined_ranges(rules));
        self.compare_rules(formats, "conditional formats", "no such conditional format", findings);
        let validations = outlines.map(validations);
        let validations = validations.each_ref().map(|rules| joined_ranges(rules));
        self.compare_rules(validations, "validations", "no validation", findings);
    }

    fn compare_rules(
        &self,
        mut ranges: [Vec<Range<'_>>; 2],
        topic: &'static str,
        none: &str,
        findings: &mut Findings<'_>,
    ) {
        let mut report = |aspect: Aspect, areas: [Area; 2], words: &dyn Fn() -> [String; 2]| {
            findings.add(aspect.into(), |aspects| {
                let words = words();
                self.difference(
                    kind_of(aspects),
                    areas,
                    &contrasted([&words[0], &words[1]], QUOTED_CHARS),
                )
                .about(topic)
            });
        };
        let areas = |pair: &[Range<'_>; 2]| pair.each_ref().map(|range| range.area);
        for (side, ranges) in ranges.iter_mut().enumerate() {
            ranges.retain(|range| !self.is_ignored(side, range.area));
        }
        let (mut singles, sheets) = (Singles(ranges), Some(self.pair()));
        let area = |range: &Range<'_>| Some(range.area);
        let same_area =
            |old: &Range<'_>, new: &Range<'_>| self.pair().same_area([old.area, new.area]);
        let is_same =
            |old: &Range<'_>, new: &Range<'_>| same_area(old, new) && self.same_rule([old, new]);

        let mut same = singles.take_pairs_in_place(
            sheets,
            area,
            |range| Some((&range.rule.meaning, range.area.cell_count())),
            is_same,
        );
        same.extend(singles.take_pairs_in_place(
            sheets,
            area,
            |range| Some(&range.rule.setting),
            is_same,
        ));
        for pair in &same {
            let stored = pair
                .each_ref()
                .map(|range| range.rule.conditional.and_then(|rule| rule.stored.as_ref()));
            if stored[0] != stored[1] {
                report(Aspect::Other, areas(pair), &|| {
                    Stored::contrast(stored)
                        .1
                        .map(|side| format!("conditional format as stored {side}"))
                });
            }
        }
        let ranks: Vec<_> =
            same.iter().map(|[old, new]| (old.area, [old.priority, new.priority])).collect();
        for winner in
            outranked(&ranks, |one, other| same[one][0].rule.competes_with(same[other][0].rule))
        {
            let words = &same[winner][0].rule.words;
            report(Aspect::Layout, areas(&same[winner]), &|| {
                ["first", "after another"].map(|at| format!("{words} {at}"))
            });
        }
        for (side, ranges) in singles.0.iter_mut().enumerate() {
            ranges.retain(|range| !self.is_in_displaced_lines(side, range.area));
        }
        for pair in singles.take_pairs_in_place(sheets, area, |_| Some(()), same_area) {
            report(Aspect::Layout, areas(&pair), &|| {
                pair.each_ref().map(|range| range.rule.words.clone())
            });
        }
        let is_resized = |old: &Range<'_>, new: &Range<'_>| {
            old.area.overlap(new.area).is_some() && self.same_rule([old, new])
        };
        for pair in singles.take_pairs(|_, range| Some(&range.rule.setting), is_resized) {
            report(Aspect::Layout, areas(&pair), &|| {
                pair.each_ref().map(|range| format!("{} over {}", range.rule.words, range.area))
            });
        }
        for (side, ranges) in singles.0.iter().enumerate() {
            for range in ranges {
                report(Aspect::Layout, self.on_each_side(side, range.area), &|| {
                    let mut sides = [none, none].map(String::from);
                    sides[side].clone_from(&range.rule.words);
                    sides
                });
            }
        }
    }

    pub(super) fn is_ignored(&self, side: usize, area: Area) -> bool {
        let ignored = &self.pair().ignored;
        !ignored.0.is_empty() && ignored.covers(self.on_each_side(side, area)[0])
    }

    /// An area of one side, and its place on the other as far as its corners tell.
    pub(super) fn on_each_side(&self, side: usize, area: Area) -> [Area; 2] {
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
        let home = Home { pair: self.index, cells: Some(cells) };
        let names =
            ranges.map(|range| range.rule.conditional.filter(|rule| is_named_formula(rule)));
        let names = names[0].zip(names[1]);
        // LibreOffice leaves out the formula of a period of time, which its name gives.
        let is_implied = names.is_some_and(|(old, new)| {
            old.kind == "timePeriod" && (old.formulas.is_empty() || new.formulas.is_empty())
        });
        ranges[0].rule.setting == ranges[1].rule.setting
            && names.is_none_or(|(old, new)| old.kind == new.kind && old.details == new.details)
            && (is_implied || self.moves.same_steps([&steps(0), &steps(1)], Some(home)))
    }

    /// Whether an area came or went with its rows or columns, which are reported themselves.
    pub(super) fn is_in_displaced_lines(&self, side: usize, area: Area) -> bool {
        Axis::BOTH.into_iter().any(|axis| {
            let run = self.alignment.along(axis).run_at(side, axis.of(area.first));
            matches!(run.fate, Fate::Inserted | Fate::Deleted)
                && run.lines(side).contains(&axis.of(area.last))
        })
    }
}
