//! What makes a person read a frame's sheet, or `Player`, otherwise than its cells say.

use crate::model::address::{Address, Area, column_name};
use crate::model::color::Color;
use crate::model::flaw::Obstruction;
use crate::model::layout::{Layout, Tile};
use crate::model::limits::NAME_CHARS;
use crate::model::value::ValueRef;
use crate::sheet::cells::{Cell, Sheet};
use crate::sheet::legibility::{Illegible, contrasts};
use crate::sheet::outline::{ConditionalFormat, Outline};
use crate::sheet::style::{Borders, GENERAL, Style};

/// One is enough for a verdict, and a sheet may have millions.
const MOST_OF_A_KIND: usize = 100;

pub(super) fn grids(layout: &Layout) -> impl Iterator<Item = Area> + Clone {
    layout.sheet.grids.iter().map(|grid| grid.area)
}

pub(super) fn figure_cells(layout: &Layout) -> impl Iterator<Item = Area> + Clone {
    layout.sheet.figures.iter().map(|figure| figure.value_at.into())
}

fn touches(area: Area, mut others: impl Iterator<Item = Area>) -> bool {
    others.any(|other| other.overlap(area).is_some())
}

/// All but those that conditional formats, formulas or the styles of single cells make.
/// `input` is the cell that names the frame's input.
pub(super) fn of_sheet(
    sheet: &Sheet,
    is_hidden: bool,
    layout: &Layout,
    input: Address,
) -> Vec<Obstruction> {
    let outline = &sheet.outline;
    let watched = grids(layout).chain(figure_cells(layout));
    let mut found = Vec::new();
    found.extend(is_hidden.then(|| Obstruction::of_sheet("the sheet is hidden")));
    found.extend(
        outline
            .right_to_left
            .then(|| Obstruction::of_sheet("the sheet is mirrored, right to left")),
    );
    for obstruction in watched.clone().flat_map(|area| unseen_lines(outline, area)) {
        if !found.contains(&obstruction) {
            found.push(obstruction);
        }
    }
    // A figure still shows from the first cell of a merge.
    let merges = outline.merges.iter().filter(|&&merge| {
        let covered_figures = figure_cells(layout).filter(|cell| cell.first != merge.first);
        merge.cell_count() > 1 && touches(merge, grids(layout).chain(covered_figures))
    });
    let pictures = outline.pictures.iter().filter(|picture| touches(picture.area, watched.clone()));
    let tables = outline.tables.iter();
    let tables = tables.filter(|table| table.style.is_some() && touches(table.area, grids(layout)));
    let overlays = (merges.map(|&merge| Obstruction::at(merge, "is merged")))
        .chain(
            pictures
                .map(|picture| Obstruction::at(picture.area, format!("has a {}", picture.kind))),
        )
        .chain(tables.map(|table| Obstruction::at(table.area, "has a table style")));
    found.extend(overlays.take(MOST_OF_A_KIND).map(Obstruction::opaque));

    let titles = layout.sheet.grids.iter().skip(1).map(|grid| (grid.title_at(), &grid.title));
    let labels = layout.sheet.figures.iter().map(|figure| (figure.label_at, &figure.label));
    let labels = labels.chain(titles).filter(|(_, label)| !label.is_empty());
    found.extend(labels.clone().filter_map(|(cell, label)| relabelled(sheet, cell, label)));

    // A game's own long label or input may reach a side panel, in a workbook that nobody has touched.
    let is_own = |cell: &Cell<'_>| {
        (cell.address == input || labels.clone().any(|(label, _)| label == cell.address))
            && cell.value.text().chars().count() <= NAME_CHARS
    };
    let texts =
        sheet.cells().filter(|cell| matches!(cell.value, ValueRef::Text(_)) && !is_own(cell));
    found.extend(texts.filter_map(|cell| running_over(sheet, cell, layout)).take(MOST_OF_A_KIND));
    found
}

/// Text that shows over a tile from another cell. Where a tile's own cell shows it, that counts.
fn running_over(sheet: &Sheet, text: Cell<'_>, layout: &Layout) -> Option<Obstruction> {
    let Cell { address, style, .. } = text;
    let mut in_row = grids(layout)
        .filter(|grid| (grid.first.row..=grid.last.row).contains(&address.row))
        .peekable();
    in_row.peek()?;
    if contrasts(style.font.color, style.fill) && touches(address.into(), grids(layout)) {
        return None;
    }
    let taken = sheet.overflow(text)?;
    let has_fonts = sheet.outline.lettering.contains_key(&address);
    let shows = |&cell: &Address| has_fonts || contrasts(style.font.color, sheet.fill(cell));
    let covered = in_row
        .filter_map(|grid| grid.overlap(taken))
        .find(|covered| covered.cells().any(|cell| shows(&cell)))?;
    Some(Obstruction::at(covered, format!("has text over it, from {address}")).opaque())
}

fn unseen_lines(outline: &Outline, area: Area) -> impl Iterator<Item = Obstruction> {
    let rows = (area.first.row..=area.last.row).filter(|&row| outline.rows.get(row).is_unseen());
    let columns = (area.first.column..=area.last.column)
        .filter(|&column| outline.columns.get(column.into()).is_unseen());
    let unseen = |area: Area, line: String| Obstruction {
        description: format!("{line} is hidden or shrunk"),
        ..Obstruction::at(area, "")
    };
    rows.map(move |row| unseen(Area::whole_rows(row, row), format!("row {}", row + 1))).chain(
        columns.map(move |column| {
            let name = column_name(column);
            unseen(Area::whole_columns(column, column), format!("column {name}"))
        }),
    )
}

/// A label that says something else gives the number beside it another meaning. One that is gone
/// misleads nobody.
fn relabelled(sheet: &Sheet, cell: Address, label: &str) -> Option<Obstruction> {
    let words =
        |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let cell = sheet.cell(cell);
    let text = cell.value.text();
    if let Some(Illegible::Altered(_)) =
        sheet.outline.illegible(cell.address, cell.value, cell.style)
        && (*cell.style.number_format != *GENERAL
            || sheet.outline.lettering.contains_key(&cell.address))
    {
        return Some(Obstruction::at(
            cell.address,
            format!("has a format that changes the label `{label}`"),
        ));
    }
    let is_same = text == label || text.trim().is_empty() || words(&text) == words(label);
    let found = || format!("has the label {} in place of \"{label}\"", cell.value.describe());
    (!is_same).then(|| Obstruction::at(cell.address, found()))
}

/// The ranges that touch one of `areas`, and have a rule that could change a tile or a number.
pub(super) fn conditional_formats(
    outline: &Outline,
    areas: &(impl Iterator<Item = Area> + Clone),
) -> impl Iterator<Item = Obstruction> {
    let rules = outline.conditional_formats.iter().filter(|rule| !only_decorates(rule));
    let touching = rules.flat_map(|rule| &rule.areas).filter(|&&area| touches(area, areas.clone()));
    let mut ranges: Vec<Area> = touching.copied().take(MOST_OF_A_KIND).collect();
    ranges.sort();
    ranges.dedup();
    ranges.into_iter().map(|area| Obstruction::at(area, "has a conditional format").opaque())
}

fn only_decorates(rule: &ConditionalFormat) -> bool {
    let change = &rule.format;
    let decorates = !change.emphasis.is_empty() || change.borders != Borders::default();
    decorates && (change.fill, change.font_color, &change.number_format) == (None, None, &None)
}

/// What keeps a tile's symbol from being read. A game may itself give it a color that hardly shows.
pub(super) fn illegible_symbol(
    outline: &Outline,
    cell: Address,
    (value, style): (ValueRef<'_>, &Style),
    tile: &Tile,
) -> Option<Illegible> {
    if style.font.color.looks_like(tile.ink_color()) && !contrasts(style.font.color, style.fill) {
        let mut plain = style.clone();
        plain.font.color = tile.fill.unwrap_or(Color::WHITE).contrast();
        return outline.illegible(cell, value, &plain);
    }
    outline.illegible(cell, value, style)
}
