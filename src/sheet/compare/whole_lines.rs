//! Differences in whole rows and columns: where they are, their styles and sizes, and which are hidden.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::alignment::{Axis, Fate, OLD_AND_NEW, Pair, Run};
use super::cells::{AlignedSheets, address};
use super::findings::Findings;
use super::formats;
use super::messages::kind_of;
use crate::model::address::{Address, Area, LAST_COLUMN, LAST_ROW, column_name};
use crate::model::difference::{Difference, DifferenceKind, Fold};
use crate::model::value::ValueRef;
use crate::sheet::Sheet;
use crate::sheet::aspect::{Aspect, Aspects};
use crate::sheet::cells::Cell;
use crate::sheet::lines::{Line, Lines};
use crate::sheet::outline::{POINTS_PER_DIGIT, USUAL_HEIGHT, USUAL_WIDTH};

impl Axis {
    fn count(self) -> u32 {
        self.of(Address::new(LAST_ROW, LAST_COLUMN)) + 1
    }

    fn area(self, lines: Range<u32>) -> Area {
        let [first, last] = [lines.start, lines.end - 1].map(|line| address([line, line]));
        match self {
            Self::Rows => Area::whole_rows(first.row, last.row),
            Self::Columns => Area::whole_columns(first.column, last.column),
        }
    }

    fn noun(self) -> &'static str {
        if self == Self::Rows { "row" } else { "column" }
    }

    /// `row 5`, or `columns C to E`.
    pub(super) fn name(self, lines: Range<u32>) -> String {
        let [first, last] = [lines.start, lines.end - 1].map(|line| match self {
            Self::Rows => (line + 1).to_string(),
            Self::Columns => column_name(line as u16),
        });
        let noun = self.noun();
        if first == last { format!("{noun} {first}") } else { format!("{noun}s {first} to {last}") }
    }

    fn lines_of(self, sheet: &Sheet) -> &Lines {
        if self == Self::Rows { &sheet.outline.rows } else { &sheet.outline.columns }
    }
}

/// Paired lines that are all alike, on each side.
#[derive(Clone, Copy)]
struct Band {
    starts: Pair,
    count: u32,
}

impl Band {
    fn areas(self, axis: Axis) -> [Area; 2] {
        self.starts.map(|start| axis.area(start..start + self.count))
    }
}

impl AlignedSheets<'_> {
    /// Reports lines that were inserted, deleted or moved. `reordering` tells all that moved.
    pub(super) fn report_displaced(
        &self,
        axis: Axis,
        run: Run,
        reordering: &Fold,
        findings: &mut Findings<'_>,
    ) {
        let lines = run.lines(usize::from(run.is_on(1)));
        let (kind, fate) = match run.fate {
            Fate::Kept => return,
            Fate::Moved if self.pair().is_unreported_move(axis, run) => return,
            Fate::Inserted => (DifferenceKind::Inserted, "inserted"),
            Fate::Deleted => (DifferenceKind::Deleted, "deleted"),
            Fate::Moved => (DifferenceKind::Moved, "moved"),
        };
        let cells = axis.area(lines.clone());
        if self.pair().ignored.covers(axis.area(run.lines(usize::from(!run.is_on(0))))) {
            return;
        }
        findings.add_always(|| {
            let verb = if run.count == 1 { "is" } else { "are" };
            let (origin, fold) = match run.fate {
                Fate::Moved => (format!(" from {}", axis.name(run.lines(0))), reordering.clone()),
                _ => (String::new(), Fold::Example),
            };
            let message = format!("{}, {} {verb} {fate}{origin}", self.name(), axis.name(lines));
            let difference = Difference::new(kind, message).in_sheets(&self.pair().names).at(cells);
            let difference = difference.about(format!("{fate} {}s", axis.noun())).folded(fold);
            if run.is_on(0) { difference.once_at(axis.area(run.lines(0))) } else { difference }
        });
    }

    /// How to tell the rows that moved: in one line, if they were sorted or are many.
    pub(super) fn reordering(&self) -> Fold {
        const FEW_MOVES: usize = 3;
        let pairing = &self.alignment.rows;
        let is_told = |run: &Run| {
            run.fate == Fate::Moved && !self.pair().is_unreported_move(Axis::Rows, *run)
        };
        let moved = || pairing.runs().filter(is_told);
        // Only rows between the first and the last place that a row came from or went to took part.
        let ends = moved()
            .flat_map(|run| [run.starts[1], run.lines(1).end - 1, pairing.place_left_by(run)]);
        let Some((first, last)) = ends.clone().min().zip(ends.max()) else { return Fold::Example };
        let rows = first..last + 1;
        let by_column =
            self.sides[1].row(first).map(|cell| cell.address.column).find_map(|column| {
                let values = rows.clone().filter(|&row| pairing.partner(1, row).is_some());
                let way = direction(
                    values.map(|row| self.sides[1].cell(Address::new(row, column)).value),
                )?;
                Some(format!("are sorted by column {}, {way}", column_name(column)))
            });
        let how = match (by_column, moved().count()) {
            (Some(sorted), 2..) => sorted,
            (_, ..=FEW_MOVES) => return Fold::Example,
            _ => "are sorted in another order".into(),
        };
        Fold::Line(format!("{}, {} {how}", self.name(), Axis::Rows.name(rows)).into())
    }

    pub(super) fn compare_whole_lines(&self, findings: &mut Findings<'_>) {
        let [rows, columns] = Axis::BOTH.map(|axis| self.bands(axis));
        self.compare_styles(Axis::Columns, &columns, findings, |band, wanted| {
            let cells = self.blank_cells_of_columns(band.starts);
            Some(cells).filter(|cells| !formats::changes(cells, wanted).is_empty())
        });

        // A row without a style shows its columns' styles, so one column of each stands for all.
        let mut known = HashSet::new();
        let mut samples: Vec<Pair> = columns.iter().map(|band| band.starts).collect();
        samples
            .retain(|&at| known.insert(self.blank_cells_of_columns(at).map(|cell| cell.style_id)));
        let mut by_styles = HashMap::new();
        self.compare_styles(Axis::Rows, &rows, findings, |Band { starts: rows, .. }, wanted| {
            let styles =
                OLD_AND_NEW.map(|side| self.sides[side].outline.rows.get(rows[side]).style);
            let looked_at = match styles {
                [None, None] => 0,
                [Some(_), Some(_)] => 1,
                _ => samples.len(),
            };
            let mut cells = samples.iter().take(looked_at).map(|columns| {
                OLD_AND_NEW
                    .map(|side| self.sides[side].unstored(address([rows[side], columns[side]])))
            });
            *by_styles
                .entry(styles)
                .or_insert_with(|| cells.find(|cells| !formats::changes(cells, wanted).is_empty()))
        });

        for (axis, bands) in [(Axis::Columns, columns), (Axis::Rows, rows)] {
            let lines = |band: Band| {
                OLD_AND_NEW.map(|side| axis.lines_of(&self.sides[side]).get(band.starts[side]))
            };
            let size = if axis == Axis::Rows { changed_height } else { changed_width };
            for (aspect, topic, changed) in [
                (Aspect::Layout, "hidden", changed_visibility as LineChange),
                (Aspect::Settings, "the sizes of", size),
                (Aspect::Settings, "the outline of", changed_group),
            ] {
                let changed = bands.iter().filter_map(|&band| Some((band, changed(lines(band))?)));
                for (band, words) in joined(changed, |a, b| a == b) {
                    findings.add(aspect.into(), |aspects| {
                        self.difference(kind_of(aspects), band.areas(axis), &words)
                            .about(format!("{topic} {}s", axis.noun()))
                    });
                }
            }
        }
    }

    /// `changed` gives a blank cell of each side in which a band shows one of the wanted changes.
    fn compare_styles<'a>(
        &self,
        axis: Axis,
        bands: &[Band],
        findings: &mut Findings<'_>,
        mut changed: impl FnMut(Band, Aspects) -> Option<[Cell<'a>; 2]>,
    ) {
        let wanted = findings.wanted();
        let changed = bands.iter().filter_map(|&band| Some((band, changed(band, wanted)?)));
        let look_alike = |a: &[Cell<'_>; 2], b: &[Cell<'_>; 2]| {
            (0..2).all(|side| formats::changes(&[a[side], b[side]], wanted).is_empty())
        };
        for (band, cells) in joined(changed, look_alike) {
            let changes = formats::changes(&cells, wanted);
            findings.add(changes, |changes| self.describe(band.areas(axis), &cells, changes));
        }
    }

    /// Cells with the style that these columns give.
    fn blank_cells_of_columns(&self, columns: Pair) -> [Cell<'_>; 2] {
        // No sheet has this row, so it has no style that would hide the column's.
        let row = LAST_ROW + 1;
        OLD_AND_NEW.map(|side| self.sides[side].unstored(Address::new(row, columns[side] as u16)))
    }

    /// Cuts the paired lines wherever either sheet's lines change, and leaves out ignored ones.
    fn bands(&self, axis: Axis) -> Vec<Band> {
        let (pairing, ignored) = (self.alignment.along(axis), &self.pair().ignored);
        let mut edges: BTreeSet<u32> = pairing.runs().map(|run| run.starts[1]).collect();
        edges.extend(pairing.partner(0, axis.count()).into_iter().chain([axis.count()]));
        for side in [0, 1] {
            let runs = axis.lines_of(&self.sides[side]).runs().map(|(run, _)| run.into_inner());
            let areas = ignored.0.iter().map(|area| (axis.of(area.first), axis.of(area.last)));
            let own = runs.chain(areas).flat_map(|(first, last)| [first, last + 1]);
            edges.extend(own.filter_map(|line| [pairing.partner(0, line), Some(line)][side]));
        }
        let bands = edges.iter().zip(edges.iter().skip(1)).filter_map(|(&start, &end)| {
            Some(Band { starts: [pairing.partner(1, start)?, start], count: end - start })
        });
        let is_compared = |band: &Band| {
            band.starts.iter().all(|&start| start < axis.count())
                && !ignored.covers(band.areas(axis)[0])
        };
        bands.filter(is_compared).collect()
    }
}

/// `rising` or `falling`, if the values are in such an order and are not all equal.
fn direction<'a>(mut values: impl Iterator<Item = ValueRef<'a>>) -> Option<&'static str> {
    let (mut before, mut way) = (values.next()?, Ordering::Equal);
    for value in values {
        let step = match (before, value) {
            (ValueRef::Number(before), ValueRef::Number(value)) => before.total_cmp(&value),
            (ValueRef::Date(before), ValueRef::Date(value)) => before.days.total_cmp(&value.days),
            (ValueRef::Text(before), ValueRef::Text(value)) => {
                before.to_lowercase().cmp(&value.to_lowercase())
            }
            _ => return None,
        };
        (before, way) = (value, way.then(step));
        if step.is_ne() && step != way {
            return None;
        }
    }
    way.is_ne().then_some(if way.is_lt() { "rising" } else { "falling" })
}

/// Puts an old and a new line into words, if they differ in some respect.
type LineChange = fn([Line; 2]) -> Option<[String; 2]>;

fn changed_visibility(lines: [Line; 2]) -> Option<[String; 2]> {
    let are_hidden = lines.map(Line::is_unseen);
    (are_hidden[0] != are_hidden[1])
        .then(|| are_hidden.map(|hidden| if hidden { "hidden" } else { "shown" }.into()))
}

/// Programs add the margins of a cell to a width, or don't, so less than a digit doesn't count.
fn changed_width(lines: [Line; 2]) -> Option<[String; 2]> {
    let digits = lines.map(|line| line.size.unwrap_or(USUAL_WIDTH) / POINTS_PER_DIGIT);
    let differ = (digits[0] - digits[1]).abs() > 0.999 && !lines.into_iter().any(Line::is_unseen);
    differ.then(|| digits.map(|digits| format!("width {}", (digits * 10.0).round() / 10.0)))
}

/// Programs round a height to whole pixels, and some fix each row at the height that it has.
/// Between two rows that follow their content, the height is only a cache.
fn changed_height(lines: [Line; 2]) -> Option<[String; 2]> {
    let [old, new] = lines.map(|line| line.size.unwrap_or(USUAL_HEIGHT));
    let differ = (old - new).abs() > 0.999
        && (lines[0].is_fixed || lines[1].is_fixed)
        && !lines.into_iter().any(Line::is_unseen);
    let heights = lines.map(|line| line.size.filter(|_| line.is_fixed));
    differ.then(|| {
        heights.map(|height| {
            height.map_or_else(
                || "automatic height".into(),
                |points| format!("height {}", (points * 10.0).round() / 10.0),
            )
        })
    })
}

fn changed_group(lines: [Line; 2]) -> Option<[String; 2]> {
    let groups = lines.map(|line| (line.level, line.is_collapsed));
    (groups[0] != groups[1]).then(|| {
        groups.map(|(level, is_collapsed)| {
            format!("outline level {level}{}", if is_collapsed { ", collapsed" } else { "" })
        })
    })
}

/// Joins neighboring bands that have the same change.
fn joined<T>(
    bands: impl Iterator<Item = (Band, T)>,
    same: impl Fn(&T, &T) -> bool,
) -> Vec<(Band, T)> {
    let mut joined: Vec<(Band, T)> = Vec::new();
    for (band, change) in bands {
        match joined.last_mut() {
            Some((last, its))
                if last.starts.map(|start| start + last.count) == band.starts
                    && same(its, &change) =>
            {
                last.count += band.count;
            }
            _ => joined.push((band, change)),
        }
    }
    joined
}
