//! The changed rows of a sheet with their headings, both sides aligned, to be printed or drawn.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::alignment::{Axis, Fate, OLD_AND_NEW};
use super::cells::{AlignedSheets, address};
use crate::model::address::{Area, LAST_COLUMN, LAST_ROW};
use crate::model::color::Color;
use crate::model::content::Content;
use crate::model::difference::{Difference, DifferenceKind};
use crate::sheet::Sheet;
use crate::sheet::aspect::Aspects;
use crate::sheet::style::Style;

use crate::model::value::ValueRef;

/// Among how many of a sheet's first rows the headings are looked for.
const HEADING_ROWS: u32 = 20;

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    /// The sheet's old and new name.
    pub names: [String; 2],
    pub rows: Vec<ShownLine>,
    pub columns: Vec<ShownLine>,
    /// In reading order.
    cells: Vec<ShownCell>,
    /// Which of the `rows` holds the headings.
    pub heading: Option<usize>,
    /// The differences that are shown, by their indexes, each with the row and the column of the excerpt where it starts.
    pub places: Vec<(usize, [usize; 2])>,
}

/// A row or column of either side, or of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ShownLine {
    /// Sorts lines as the new side has them, with deleted ones where they were.
    order: (u32, Option<u32>),
    pub numbers: [Option<u32>; 2],
    pub fate: Fate,
}

#[derive(Clone, Debug)]
pub(crate) struct ShownCell {
    /// `None` on a side that lacks its row or column.
    pub sides: [Option<Content>; 2],
    pub styles: [Option<ShownStyle>; 2],
    pub is_changed: bool,
}

/// What a drawing keeps of a cell's style, beside its fill.
#[derive(Clone, Debug)]
pub(crate) struct ShownStyle {
    pub number_format: Arc<str>,
    pub ink: Color,
    pub is_bold: bool,
}

impl ShownLine {
    /// Its number on the new side. If it is deleted, that of the line which took its place.
    pub(crate) fn place(&self) -> u32 {
        self.order.0
    }
}

impl Excerpt {
    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> &ShownCell {
        &self.cells[row * self.columns.len() + column]
    }
}

/// How much an excerpt shows.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// Of an inserted block, or of any other difference that spans lines.
    lines_of_a_run: usize,
    /// Unchanged rows before and after each changed one.
    context: u32,
    /// Unchanged columns are added until there are this many.
    usual_columns: usize,
    most_columns: usize,
    cells: usize,
}

impl Room {
    pub(super) const PRINTED: Self =
        Self { lines_of_a_run: 3, context: 0, usual_columns: 6, most_columns: 12, cells: 1_200 };
    pub(super) const ON_PAGE: Self =
        Self { lines_of_a_run: 20, context: 2, usual_columns: 8, most_columns: 64, cells: 8_000 };

    /// For this many `differences`, in a workbook that can take this many more `cells`.
    pub(super) fn drawn(differences: usize, cells: usize) -> Self {
        Self {
            lines_of_a_run: 1_000,
            context: if differences <= 1_000 { 2 } else { 0 },
            usual_columns: 10,
            // Both sides and their margins must fit on one sheet.
            most_columns: usize::from(LAST_COLUMN) / 2 - 4,
            cells,
        }
    }

    /// A picture made of fills has narrow columns, and is best seen whole.
    pub(super) fn widened_for_a_picture(self, sheets: &AlignedSheets<'_>) -> Self {
        let is_picture = sheets.sides[1].cells().all(|cell| cell.value.text().len() <= 2);
        if is_picture { Self { context: 64, usual_columns: 64, ..self } } else { self }
    }
}

impl AlignedSheets<'_> {
    /// Shows the differences from the `first` on, which are about this sheet and in these `aspects`.
    pub(super) fn excerpt(
        &self,
        all: &[Difference],
        first: usize,
        aspects: Aspects,
        room: &Room,
    ) -> Option<Excerpt> {
        let heading = heading_row(&self.sides[1]);
        let spans = (first..all.len()).filter_map(|index| {
            Some((index, self.spanned_lines(&all[index], heading.unwrap_or(0), room)?))
        });
        let spans: Vec<(usize, [Vec<ShownLine>; 2])> = spans.collect();
        let changed = |axis: Axis| spans.iter().flat_map(move |(_, lines)| &lines[axis as usize]);
        let columns =
            self.columns_to_show(changed(Axis::Columns).copied().collect(), heading, room);
        let heading = heading.map(|row| self.line(Axis::Rows, 1, row));
        let mut rows = self.with_context(changed(Axis::Rows).copied().collect(), room.context);
        // Unchanged rows must not crowd out the last changes.
        if (rows.len() + 1) * columns.len() > room.cells {
            rows = changed(Axis::Rows).copied().collect();
        }
        rows.extend(heading.filter(|_| !spans.is_empty()));
        let rows: Vec<ShownLine> = rows.into_iter().take(room.cells / columns.len()).collect();

        let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| [row, column]));
        let mut cells: Vec<ShownCell> =
            cells.map(|lines| self.shown_cell(lines, aspects)).collect();
        let mut places = Vec::new();
        for (index, [its_rows, its_columns]) in &spans {
            let find = |shown: &[ShownLine], its: &[ShownLine]| -> Vec<usize> {
                its.iter().filter_map(|line| shown.binary_search(line).ok()).collect()
            };
            let its_rows = find(&rows, its_rows);
            let is_whole_row = its_columns.is_empty();
            let its_columns = if is_whole_row {
                (0..columns.len()).collect()
            } else {
                find(&columns, its_columns)
            };
            let (Some(&row), Some(&column)) = (its_rows.first(), its_columns.first()) else {
                continue;
            };
            places.push((*index, [row, column]));
            // Cells know their own changes, but not those of a merge or a rule.
            if !is_about_lines(all[*index].kind) {
                for row in its_rows {
                    for column in &its_columns {
                        cells[row * columns.len() + column].is_changed = true;
                    }
                }
            }
        }
        let heading = heading.and_then(|row| rows.binary_search(&row).ok());
        let names = self.pair().names.clone();
        (!places.is_empty()).then_some(Excerpt { names, rows, columns, cells, heading, places })
    }

    /// The first rows and columns of a difference. Whole columns are shown by their top rows, and
    /// whole rows name no columns.
    fn spanned_lines(
        &self,
        difference: &Difference,
        top: u32,
        room: &Room,
    ) -> Option<[Vec<ShownLine>; 2]> {
        const TOP_ROWS: u32 = 4;
        let Area { first, last } = difference.cells?;
        // The cells under a chart, or in a narrow column, say nothing about it.
        if matches!(
            difference.kind,
            DifferenceKind::Object | DifferenceKind::Setting | DifferenceKind::Other
        ) && difference.found().is_none()
        {
            return None;
        }
        let side = usize::from(difference.kind != DifferenceKind::Deleted);
        let columns = u32::from(first.column)..u32::from(last.column) + 1;
        let (rows, columns) = if (first.row, last.row) == (0, LAST_ROW) {
            let top = [self.alignment.rows.partner(1, top).unwrap_or(0), top][side];
            let in_use = self.pair().sizes[side][0];
            (top..(top + TOP_ROWS).min(in_use).max(top + 1), columns)
        } else if (first.column, last.column) == (0, LAST_COLUMN) {
            (first.row..last.row + 1, 0..0)
        } else {
            (first.row..last.row + 1, columns)
        };
        let most = if is_about_lines(difference.kind) { room.lines_of_a_run } else { 3 };
        Some([(Axis::Rows, rows), (Axis::Columns, columns)].map(|(axis, lines)| {
            lines.take(most).map(|number| self.line(axis, side, number)).collect()
        }))
    }

    fn line(&self, axis: Axis, side: usize, number: u32) -> ShownLine {
        let pairing = self.alignment.along(axis);
        let run = pairing.run_at(side, number);
        let mut numbers = [Some(number); 2];
        numbers[1 - side] = pairing.partner(side, number);
        let order = (numbers[1].unwrap_or(run.starts[1]), numbers[1]);
        let fate = if self.pair().is_unreported_move(axis, run) { Fate::Kept } else { run.fate };
        ShownLine { order, numbers, fate }
    }

    /// The changed columns, and the table's first ones, which say what each row is about.
    fn columns_to_show(
        &self,
        mut columns: BTreeSet<ShownLine>,
        heading: Option<u32>,
        room: &Room,
    ) -> Vec<ShownLine> {
        let headings = heading.into_iter().flat_map(|row| self.sides[1].row(row));
        let mut headings = headings.filter(|cell| cell.value != ValueRef::Empty);
        let first = headings.next().map_or(0, |cell| u32::from(cell.address.column));
        columns.insert(self.line(Axis::Columns, 1, first));
        for side in [1, 0] {
            for column in first..self.pair().sizes[side][1] {
                if columns.len() >= room.usual_columns {
                    break;
                }
                columns.insert(self.line(Axis::Columns, side, column));
            }
        }
        columns.into_iter().take(room.most_columns).collect()
    }

    fn with_context(&self, changed: BTreeSet<ShownLine>, context: u32) -> BTreeSet<ShownLine> {
        let in_use = self.pair().sizes[1][0];
        let around = changed.iter().flat_map(|ShownLine { order: (row, _), .. }| {
            row.saturating_sub(context)..(row + context + 1).min(in_use)
        });
        let around: BTreeSet<u32> = around.filter(|_| context > 0).collect();
        around.into_iter().map(|row| self.line(Axis::Rows, 1, row)).chain(changed).collect()
    }

    fn shown_cell(&self, [row, column]: [&ShownLine; 2], aspects: Aspects) -> ShownCell {
        let cells = OLD_AND_NEW.map(|side| {
            Some(self.sides[side].cell(address([row.numbers[side]?, column.numbers[side]?])))
        });
        let is_changed =
            matches!(cells, [Some(old), Some(new)] if self.differ([old, new], aspects));
        let styles = cells.map(|cell| {
            let Style { number_format, font, .. } = cell?.style;
            Some(ShownStyle {
                number_format: Arc::clone(number_format),
                ink: font.color,
                is_bold: font.bold,
            })
        });
        ShownCell { sides: cells.map(|cell| Some(cell?.content())), styles, is_changed }
    }
}

/// The first row of a sheet that is more than a title, if it is bold or mostly text.
pub(super) fn heading_row(sheet: &Sheet) -> Option<u32> {
    let values =
        |row| sheet.row(row).map(|cell| cell.value).filter(|&value| value != ValueRef::Empty);
    let top = sheet.cells().find(|cell| cell.value != ValueRef::Empty)?.address.row;
    let mut rows = top..top + HEADING_ROWS;
    let widest = rows.clone().map(|row| values(row).count()).max()?;
    let heading = rows.find(|&row| 2 * values(row).count() > widest)?;
    let texts = values(heading).filter(|value| matches!(value, ValueRef::Text(_))).count();
    let is_bold = sheet.row(heading).any(|cell| cell.style.font.bold);
    (is_bold || 2 * texts > values(heading).count()).then_some(heading)
}

fn is_about_lines(kind: DifferenceKind) -> bool {
    matches!(kind, DifferenceKind::Inserted | DifferenceKind::Deleted | DifferenceKind::Moved)
}
