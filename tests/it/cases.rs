//! The cases of an independent model of the rules, frame for frame.

use std::collections::HashMap;

use calamine::Xlsx;

use crate::support::{Frame, Sandbox, project};

const TETRIS: [&str; 3] = ["tetris-short", "tetris-slides", "tetris-game-over"];
const MEMORY: [&str; 2] = ["memory-misses", "memory-stray-clicks"];

fn set_up(case: &str) -> (Sandbox, Vec<String>) {
    let read = |extension| {
        std::fs::read_to_string(project(&format!("fixtures/cases/{case}.{extension}"))).unwrap()
    };
    let sandbox = Sandbox::new();
    sandbox.write("case.txt", read("txt"));
    (sandbox, read("frames.tsv").lines().map(Into::into).collect())
}

#[track_caller]
fn assert_frames(frames: &[Frame], expected: &[String]) {
    for (frame, expected) in frames.iter().zip(expected) {
        let figure = frame.figures.get("score").or(frame.figures.get("pairs")).unwrap();
        assert_eq!(&format!("{}\t{figure}\t{}", frame.number, frame.board.join("/")), expected);
    }
    assert_eq!(frames.len(), expected.len());
}

#[test]
fn the_engine_gives_every_frame() {
    for case in TETRIS.iter().chain(&MEMORY) {
        let (sandbox, expected) = set_up(case);
        assert_frames(&sandbox.frames("simulate --script case.txt"), &expected);
    }
}

#[test]
fn the_cells_show_every_frame_in_both_layouts() {
    for case in TETRIS.iter().chain(&MEMORY) {
        let (sandbox, expected) = set_up(case);
        for layout in ["sheets", "player"] {
            sandbox.ok(&format!("simulate --script case.txt --layout {layout} -o case.xlsx"));
            assert_frames(&sandbox.shown("case.xlsx"), &expected);
            sandbox.ok("verify case.xlsx");
        }
    }
}

/// The fill (or nothing) and the value of each stored cell, by row and column from 0.
type Cells = HashMap<(u32, u32), (String, String)>;

/// Reads each frame's sheet with calamine alone.
fn plain_sheets(sandbox: &Sandbox, frames: usize) -> Vec<Cells> {
    sandbox.ok("simulate --script case.txt -o case.xlsx");
    let mut book: Xlsx<_> = calamine::open_workbook(sandbox.path("case.xlsx")).unwrap();
    let read = |number| {
        let mut reader = book.worksheet_cells_reader(&format!("Frame {number}")).unwrap();
        let mut cells = Cells::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id().unwrap() {
            let fill = reader.styles()[style].fill.as_ref();
            let fill = fill.filter(|fill| fill.pattern == calamine::FillPattern::Solid);
            let color = fill.and_then(calamine::Fill::get_color);
            let color = color.map(|c| format!("{:02X}{:02X}{:02X}", c.red, c.green, c.blue));
            let value = calamine::Data::from(cell.get_value().clone()).to_string();
            cells.insert(cell.get_position(), (color.unwrap_or_default(), value));
        }
        cells
    };
    (0..frames).map(read).collect()
}

fn fields(line: &str) -> (&str, impl Iterator<Item = (&str, u32)>) {
    let fields: Vec<_> = line.split('\t').collect();
    (fields[1], fields[2].split('/').zip(0..))
}

#[test]
fn tetris_sheets_have_the_tutorials_addresses_and_fills() {
    let fills = ["", "FF0000", "00FF00", "0000FF", "FFFF00", "FF00FF", "00FFFF", "800000"];
    let (sandbox, expected) = set_up("tetris-slides");
    for (cells, line) in plain_sheets(&sandbox, expected.len()).iter().zip(&expected) {
        let (score, rows) = fields(line);
        assert_eq!((&*cells[&(0, 13)].1, &*cells[&(0, 14)].1), ("Score", score));
        for (codes, row) in rows {
            for (code, column) in codes.chars().zip(1..) {
                let (fill, value) = cells.get(&(row, column)).cloned().unwrap_or_default();
                assert_eq!((&*fill, &*value), (fills[".IJLOSZT".find(code).unwrap()], ""));
            }
        }
    }
}

#[test]
fn memory_sheets_have_the_tutorials_addresses_and_a_symbol_for_each_card() {
    let (sandbox, expected) = set_up("memory-misses");
    let mut cards = HashMap::new();
    for (cells, line) in plain_sheets(&sandbox, expected.len()).iter().zip(&expected) {
        let (pairs, rows) = fields(line);
        assert_eq!([(1, 8), (6, 8), (3, 10)].map(|at| &*cells[&at].1), ["START", "INFO", pairs]);
        for (codes, row) in rows {
            for (code, column) in codes.split(' ').zip(1..) {
                let (fill, symbol) = cells.get(&(row + 1, column)).cloned().unwrap_or_default();
                assert_eq!(fill, if code == "?" { "C0C0C0" } else { "" });
                assert_eq!(symbol.is_empty(), ["?", "."].contains(&code));
                if !symbol.is_empty() {
                    assert_eq!(*cards.entry(symbol).or_insert(code), code);
                }
            }
        }
    }
    assert_eq!(cards.len(), 18);
}
