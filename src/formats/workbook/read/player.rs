//! Whether `Player` still shows each frame as `Data` has it.

use super::data::Data;
use super::obstructions::{self, figure_cells, illegible_symbol};
use crate::formats::workbook::player_formulas::{Edition, PlayerFormulas, shown_on_player};
use crate::model::address::Address;
use crate::model::color::Fill;
use crate::model::flaw::Obstruction;
use crate::model::layout::{Layout, Tile};
use crate::model::value::{Look, ValueRef};
use crate::model::wording::shortened;
use crate::sheet::Sheet;
use crate::sheet::formula::{are_alike, are_alike_in_place};
use crate::sheet::legibility::Illegible;
use crate::sheet::outline::ConditionalFormat;
use crate::sheet::style::{GENERAL, Style, StyleChange};

/// The formula under which a cell takes the colors of a tile, by the tile's index.
type Condition<'a> = &'a dyn Fn(Address, usize) -> String;

pub(super) fn faults_on_player(
    sheet: &Sheet,
    is_hidden: bool,
    layout: &Layout,
    input: Address,
    data: &Data,
) -> Vec<Obstruction> {
    let outline = &sheet.outline;
    let mut faults = obstructions::of_sheet(sheet, is_hidden, layout, input);
    faults.extend(
        outline.shows_formulas.then(|| Obstruction::of_sheet("the sheet shows its formulas")),
    );
    faults.extend(obstructions::conditional_formats(outline, &figure_cells(layout)));

    let editions = Edition::ALL.map(|edition| {
        let formulas = PlayerFormulas::new(layout, data.rows.max(1), edition);
        let mut faults = wrong_formulas(sheet, &formulas);
        faults.extend(wrong_tiles(sheet, layout, &|cell, tile| formulas.condition(cell, tile)));
        faults
    });
    faults.extend(editions.into_iter().min_by_key(Vec::len).unwrap_or_default());

    for (figure, values) in layout.sheet.figures.iter().zip(&data.figures) {
        let (cell, style) = (figure.value_at, sheet.cell(figure.value_at).style);
        let mut values = values.iter().map(|&value| ValueRef::Number(value as f64));
        let illegible = values.find_map(|value| outline.illegible(cell, value, style));
        faults.extend(illegible.map(|illegible| Obstruction::at(cell, illegible.reason())));
    }
    faults
}

/// A fault of one cell, whose words stand after a colon.
pub(super) fn fault_at(cell: Address, words: &str) -> Obstruction {
    Obstruction { description: format!("{cell}: {words}"), ..Obstruction::at(cell, "") }
}

fn wrong_formulas(sheet: &Sheet, formulas: &PlayerFormulas<'_>) -> Vec<Obstruction> {
    let fault = |(cell, expected): (Address, String)| match sheet.cell(cell).formula {
        None => Some(fault_at(cell, "its formula is gone, so it shows the same in every frame")),
        Some(found) if are_alike_in_place(found.text, &expected) => None,
        Some(found) => {
            let found = shortened(found.text, 80);
            Some(fault_at(cell, &format!("its formula is rewritten, as `={found}`")))
        }
    };
    formulas.all().filter_map(fault).collect()
}

/// The cells that are painted, and the first cell that shows each tile wrongly.
pub(super) fn wrong_tiles(
    sheet: &Sheet,
    layout: &Layout,
    condition: Condition<'_>,
) -> Vec<Obstruction> {
    let mut faults = Vec::new();
    // For each of a frame's cells, the rules that apply to it, each with the index of its tile.
    let mut rules: Vec<Vec<(usize, &StyleChange)>> = vec![Vec::new(); layout.cell_count()];
    for rule in &sheet.outline.conditional_formats {
        let (tile, mut start) = (tile_of_rule(rule, layout, condition), 0);
        for grid in obstructions::grids(layout) {
            for area in rule.areas.iter().filter_map(|area| area.overlap(grid)) {
                let Some(tile) = tile else {
                    faults.push(Obstruction::at(
                        area,
                        format!("has a conditional format of its own, {rule}"),
                    ));
                    return faults;
                };
                for index in area.cells().filter_map(|cell| grid.index_of(cell)) {
                    let of_cell = &mut rules[start + index];
                    if !of_cell.contains(&(tile, &rule.format)) {
                        of_cell.push((tile, &rule.format));
                    }
                    if of_cell.len() > 2 * layout.tiles.len() {
                        return vec![Obstruction::at(area, "has too many conditional formats")];
                    }
                }
            }
            start += grid.cell_count() as usize;
        }
    }
    let mut is_reported = vec![false; layout.tiles.len()];
    for (cell, rules) in layout.addresses().zip(&rules) {
        let own = sheet.cell(cell).style;
        if !own.fill.looks_like(Fill::None) {
            let fill = Look::from(own.fill).describe();
            faults.push(fault_at(
                cell,
                &format!("painted with {fill}, so it shows the same in every frame"),
            ));
            continue;
        }
        for (index, tile) in layout.tiles.iter().enumerate() {
            // Programs differ in which of several rules they apply, so each must be right.
            let changes = rules.iter().filter(|&&(of_tile, _)| of_tile == index);
            let mut styles: Vec<Style> =
                changes.map(|(_, change)| change.applied_to(own)).collect();
            if styles.is_empty() {
                styles.push(own.clone());
            }
            if !is_reported[index]
                && let Some(fault) =
                    styles.iter().find_map(|style| wrong_look(sheet, cell, tile, style))
            {
                is_reported[index] = true;
                faults.push(fault_at(cell, &format!("tile `{}` {fault}", tile.code)));
            }
        }
    }
    faults
}

/// The index of the tile that a rule colors, if it is a rule of the kind that we write.
fn tile_of_rule(
    rule: &ConditionalFormat,
    layout: &Layout,
    condition: Condition<'_>,
) -> Option<usize> {
    let first = rule.first_cell();
    let [found] = &rule.formulas[..] else { return None };
    (0..layout.tiles.len())
        .find(|&tile| rule.kind == "expression" && are_alike(found, &condition(first, tile)))
}

/// How `tile` is shown wrongly at `cell`, where it gets `style`.
fn wrong_look(sheet: &Sheet, cell: Address, tile: &Tile, style: &Style) -> Option<String> {
    if !style.fill.looks_like(tile.fill.into()) {
        let [found, expected] =
            [style.fill, tile.fill.into()].map(|fill| Look::from(fill).describe());
        return Some(format!("gets {found} in place of {expected}"));
    }
    let text = shown_on_player(tile);
    let value = ValueRef::Text(text);
    if !tile.symbol.is_empty() {
        let illegible = illegible_symbol(&sheet.outline, cell, (value, style), tile);
        return illegible.map(|illegible| illegible.reason().to_owned());
    }
    // A tile's code may show on it, as with the setting `letters`, but nothing else may.
    match sheet.outline.illegible(cell, value, style) {
        Some(Illegible::Altered(reason)) if *style.number_format != *GENERAL => Some(reason),
        _ => None,
    }
}
