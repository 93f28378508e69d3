//! A frame as lines of text. Only the board's rows are between bars, so that they can be pasted
//! under `expect board`.

use std::io::{self, Write};

use cellreplay::{Frame, Grid, Layout, Tile};
use unicode_width::UnicodeWidthStr;

use crate::model::wording::{escaped, padded, plainly_spaced};

pub(super) fn print(out: &mut dyn Write, layout: &Layout, frame: &Frame) -> io::Result<()> {
    write!(out, "Frame {}", frame.number)?;
    let figure = |(label, value): (&str, i64)| format!("{} {value}", label.to_lowercase());
    let figures: Vec<String> = layout.figures(frame).map(figure).collect();
    if !figures.is_empty() {
        write!(out, " ({})", figures.join(", "))?;
    }
    if !frame.caption.is_empty() {
        write!(out, ": {}", escaped(&plainly_spaced(&frame.caption)))?;
    }
    writeln!(out)?;
    for note in frame.note.lines() {
        writeln!(out, "note {}", escaped(&plainly_spaced(note)))?;
    }
    let grids: Vec<Grid<'_>> = layout.grids(frame).collect();
    let lines = if layout.has_panel_on_left() {
        as_on_sheet(layout, &grids)
    } else {
        one_below_another(layout, &grids)
    };
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    layout.remarks(frame).iter().try_for_each(|remark| writeln!(out, "! {}", escaped(remark)))
}

/// The rows of a grid, with codes of unequal length lined up on the right.
fn rows(layout: &Layout, grid: &Grid<'_>) -> Vec<String> {
    let width = layout.tiles().iter().map(|tile| tile.code.width()).max().unwrap_or(1);
    let aligned = |code: &str| padded("", width.saturating_sub(code.width())) + code;
    let rows = layout.rows_of(grid.area, grid.cells).into_iter();
    rows.map(|row| row.split(' ').map(aligned).collect::<Vec<_>>().join(" ")).collect()
}

/// The board, and then each side panel that shows anything.
fn one_below_another(layout: &Layout, grids: &[Grid<'_>]) -> Vec<String> {
    let mut lines: Vec<String> =
        rows(layout, &grids[0]).iter().map(|row| format!("|{row}|")).collect();
    let is_blank = |&tile: &u8| layout.tiles().get(usize::from(tile)).is_some_and(Tile::is_blank);
    for panel in grids[1..].iter().filter(|panel| !panel.cells.iter().all(is_blank)) {
        lines.push(format!("{}:", panel.title));
        lines.extend(rows(layout, panel).iter().map(|row| format!("  {row}")));
    }
    lines
}

/// Each grid in the rows that it has on a sheet. Grids that start in one column share a lane.
fn as_on_sheet(layout: &Layout, grids: &[Grid<'_>]) -> Vec<String> {
    let mut lanes: Vec<usize> = grids.iter().map(|grid| grid.area.first().column()).collect();
    lanes.sort_unstable();
    lanes.dedup();
    let board_lane = grids[0].area.first().column();
    let mut lines =
        vec![String::new(); grids.iter().map(|grid| grid.area.last().row() + 1).max().unwrap_or(0)];
    for lane in lanes {
        let left = lines
            .iter()
            .map(|line| line.width())
            .max()
            .filter(|&used| used > 0)
            .map_or(0, |used| used + 1);
        for (index, grid) in
            grids.iter().enumerate().filter(|(_, grid)| grid.area.first().column() == lane)
        {
            let edge = match index {
                0 => "|",
                _ if lane == board_lane => " ",
                _ => "",
            };
            let (top, rows) = (grid.area.first().row(), rows(layout, grid));
            let mut put = |row: usize, text: &str| lines[row] = padded(&lines[row], left) + text;
            if lane != board_lane && top > 0 && grid.title.width() <= rows[0].width() {
                put(top - 1, grid.title);
            }
            for (row, text) in (top..).zip(&rows) {
                put(row, &format!("{edge}{text}{edge}"));
            }
        }
    }
    lines.iter().skip_while(|line| line.is_empty()).map(|line| line.trim_end().into()).collect()
}
