//! As near as tests can come to opening our workbooks in Excel: Microsoft's validator, Excel's
//! documented limits, and a second engine for the formulas.

mod kinds;
pub(crate) mod rules;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::other_programs::run;
use crate::support::{RULE_SETS, Sandbox, between, project};

#[test]
fn every_kind_of_workbook_keeps_to_excels_rules() {
    kinds::each_workbook(|sandbox, book| {
        assert_eq!(rules::faults(&sandbox.package(book)), [""; 0], "{book}");
    });
}

#[test]
#[ignore = "needs ooxml-validator"]
fn every_kind_of_workbook_passes_the_open_xml_sdk() {
    kinds::each_workbook(|sandbox, book| {
        let report: Value =
            serde_json::from_str(&run(sandbox, "ooxml-validator", &[book])).unwrap();
        assert_eq!(report["ok"], true, "{report}");
    });
}

/// The fill and the value of each cell on a sheet that has either, by address.
fn stored_cells(sandbox: &Sandbox, sheet: &str) -> BTreeMap<String, (Value, Value)> {
    let mut shown = sandbox.json(0, &format!("show game.xlsx --cells --sheet '{sheet}'"));
    let cells = shown["cells"].as_array_mut().unwrap().iter_mut();
    let entry = |cell: &mut Value| {
        (cell["address"].as_str().unwrap().into(), (cell["fill"].take(), cell["value"].take()))
    };
    cells.map(entry).collect()
}

/// Like `==`, but 1 is 1.0, and an empty cell is an empty text.
fn is_same_value(calculated: &Value, stored: &Value) -> bool {
    match calculated {
        Value::Number(number) => number.as_f64() == stored.as_f64(),
        _ => calculated == stored || (calculated == "" && stored.is_null()),
    }
}

/// Checks that `Player` calculates what it stores for the first of the frames `numbers`, and for
/// each of them what that frame's sheet has.
fn assert_player_calculates(sandbox: &Sandbox, numbers: &[&str]) {
    let book = sandbox.package("game.xlsx");
    let entry = between(book.sheet("Player"), "activeCell=\"", "\"")[0];
    let (column, row) = ((entry.as_bytes()[0] - b'@').to_string(), &entry[1..]);
    let script = project("tests/it/excel/recalculate.py");
    let arguments = [&[script.to_str().unwrap(), "game.xlsx", row, &column], numbers].concat();
    let calculated: Vec<BTreeMap<String, Value>> =
        serde_json::from_str(&run(sandbox, "python3", &arguments)).unwrap();
    assert!(calculated.len() == numbers.len() && calculated[0].len() > 9);

    let empty = (Value::from("-"), Value::Null);
    let stored = stored_cells(sandbox, "Player");
    for (cell, value) in &calculated[0] {
        let (_, stored) = stored.get(cell).unwrap_or(&empty);
        assert!(is_same_value(value, stored), "Player, {cell}: {value}, but {stored} is stored");
    }
    for (number, values) in numbers.iter().zip(&calculated) {
        let frame = stored_cells(sandbox, &format!("Frame {number}"));
        let hint = format!("Showing frame {number}");
        for (cell, value) in values.iter().filter(|(_, value)| **value != *hint) {
            let (fill, stored) = frame.get(cell).unwrap_or(&empty);
            // On Player, a filled cell with no symbol holds its code, in the fill's color.
            let is_code = fill != "-" && stored.is_null() && value != "";
            assert!(is_code || is_same_value(value, stored), "frame {number}, {cell}: {value}");
        }
    }
}

#[test]
#[ignore = "needs Python with IronCalc"]
fn in_ironcalc_player_shows_the_frame_that_is_typed() {
    let sandbox = Sandbox::new();
    for game in RULE_SETS {
        sandbox.ok(&format!("simulate {game} --seed 7 --max-frames 40 --letters -o game.xlsx"));
        assert_player_calculates(&sandbox, &["0", "39", "22"]);
    }
    let script = project("tests/it/excel/recalculate.py");
    sandbox.ok("simulate --game tetris --seed 7 --max-frames 40 -o game.xlsx");
    let mistyped: Vec<BTreeMap<String, String>> = serde_json::from_str(&run(
        &sandbox,
        "python3",
        &[script.to_str().unwrap(), "game.xlsx", "3", "15", "-1"],
    ))
    .unwrap();
    assert_eq!(
        mistyped[0].values().map(String::as_str).collect::<String>(),
        "No such frame: type 0 to 39, or run"
    );
    for name in ["text-like-numbers.jsonl", "symbols.jsonl"] {
        sandbox.write(name, std::fs::read(project("fixtures/awkward").join(name)).unwrap());
        sandbox.ok(&format!("convert {name} -o game.xlsx"));
        assert_player_calculates(&sandbox, &["0", "1"]);
    }
}
