//! Damaged files, made from a seed, must get a verdict or an error: never a panic or a hang.

use cellreplay::{Diff, Games, Input, Rng, Verdict};

use crate::diff::accounting::document::Document;
use crate::diff::rich::report;
use crate::support::{Package, Sandbox, between, project, wait_until};

const NUMBERS: [&str; 9] =
    ["0", "-1", "1.5", "65536", "1048577", "4294967295", "4294967296", "99999999999999999999", ""];
/// The numbers without which a sheet is refused before its objects are read.
const NAMES_OF_CELLS: [&str; 5] =
    ["r", "v", "office:value", "table:number-rows-repeated", "table:number-columns-repeated"];
const SCRAPS: [&str; 12] = ["<", ">", "\"", "&", "|", "*", ":", "\n", "é", "\0", "{", "</row>"];

fn damaged_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = rng.below(bytes.len());
    match rng.below(3) {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << rng.below(8),
        _ => drop(bytes.drain(at..bytes.len().min(at + 1 + rng.below(40)))),
    }
    bytes
}

/// Most often with another number in the place of one, as that still parses.
fn damaged_text(text: &str, rng: &mut Rng) -> String {
    let places: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
    let (before, after) = text.split_at(places[rng.below(places.len())]);
    match (rng.below(4), after.find(|c: char| c.is_ascii_digit())) {
        (0, _) => String::from_utf8_lossy(&damaged_bytes(text.as_bytes(), rng)).into(),
        (1, _) | (_, None) => format!("{before}{}{after}", SCRAPS[rng.below(SCRAPS.len())]),
        (_, Some(digit)) => {
            let rest = after[digit..].trim_start_matches(|c: char| c.is_ascii_digit());
            format!("{before}{}{}{rest}", &after[..digit], NUMBERS[rng.below(NUMBERS.len())])
        }
    }
}

/// `CELLREPLAY_DAMAGE_ROUNDS` makes the tests search for longer.
fn rounds(usual: usize) -> usize {
    std::env::var("CELLREPLAY_DAMAGE_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[track_caller]
fn assert_survives(sandbox: &Sandbox, arguments: &str, round: usize) {
    let log = std::fs::File::create(sandbox.path("errors")).unwrap();
    let mut command = sandbox.command(arguments);
    let mut child = command.stdout(std::process::Stdio::null()).stderr(log).spawn().unwrap();
    wait_until(&format!("`{arguments}` ends in round {round}"), || {
        child.try_wait().unwrap().is_some()
    });
    let (status, errors) = (child.wait().unwrap().code(), sandbox.text("errors"));
    let is_orderly =
        matches!(status, Some(0 | 1)) || (status == Some(2) && errors.contains("error: "));
    assert!(
        is_orderly && !errors.contains("panicked"),
        "round {round}, {arguments}: {status:?}\n{errors}"
    );
}

/// Verifies `bad.xlsx` and compares it with `sound`. A thread is much quicker to start than two commands.
#[track_caller]
fn assert_checks_end(sandbox: &Sandbox, sound: &str, round: usize) {
    let [sound, bad] = [sound, "bad.xlsx"].map(|name| sandbox.path(name));
    let checks = std::thread::spawn(move || {
        let words = |result: cellreplay::Result<Verdict>| {
            result.map_or_else(|error| error.to_string(), |verdict| verdict.to_string())
        };
        [Games::built_in().verify(&bad), cellreplay::diff(sound, &bad)].map(words)
    });
    wait_until(&format!("the checks end in round {round}"), || checks.is_finished());
    let reports = checks.join().unwrap_or_else(|_| panic!("a check panicked in round {round}"));
    assert!(reports.iter().all(|report| !report.is_empty()), "round {round}");
}

#[test]
fn damaged_workbooks() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(1);
    sandbox.ok("simulate --game tetris --seed 1 --max-frames 3 -o 0.xlsx");
    sandbox.ok("simulate --game memory --seed 1 --max-frames 5 --layout player -o 1.xlsx");
    sandbox.make("2.xlsx", &["Mine"], |book| {
        book.set_cell("Mine", "C4", crate::support::GRADIENT, "7");
    });
    for round in 0..rounds(240) {
        let original = format!("{}.xlsx", round % 3);
        if round % 8 == 0 {
            sandbox.write("bad.xlsx", damaged_bytes(&sandbox.bytes(&original), &mut rng));
        } else {
            sandbox.edit(&original, "bad.xlsx", |book| {
                let mut parts: Vec<_> = book.0.iter_mut().collect();
                let (_, text) = parts.swap_remove(rng.below(parts.len()));
                *text = damaged_text(text, &mut rng);
            });
        }
        assert_checks_end(&sandbox, &original, round);
        assert_survives(&sandbox, "show bad.xlsx --cells", round);
    }
}

/// Damages one part of each of `originals` in turn, and has each reader try it.
fn damage_parts(originals: &[Vec<u8>], seed: u64, usual_rounds: usize) {
    let (sandbox, mut rng) = (Sandbox::new(), Rng::new(seed));
    for round in 0..rounds(usual_rounds) {
        let original = &originals[round % originals.len()];
        let mut book = Package::of(original);
        let mut parts: Vec<_> = book.0.iter_mut().filter(|(_, text)| !text.is_empty()).collect();
        let (_, text) = parts.swap_remove(rng.below(parts.len()));
        *text = damaged_text(text, &mut rng);
        let bytes = book.to_bytes();
        sandbox.write("sound.xlsx", original);
        sandbox.write(
            "bad.xlsx",
            if round % 10 == 0 { damaged_bytes(&bytes, &mut rng) } else { bytes },
        );
        assert_checks_end(&sandbox, "sound.xlsx", round);
        assert_survives(&sandbox, "show bad.xlsx --git", round);
    }
}

fn test_data(name: &str) -> Vec<u8> {
    std::fs::read(project(&format!("tests/data/reader/{name}"))).unwrap()
}

#[test]
fn damaged_open_documents() {
    damage_parts(&[test_data("memory.ods"), crate::ods::report().to_bytes()], 3, 60);
}

#[test]
fn damaged_formats_drawings_and_unusual_parts() {
    let formatted = crate::reader::formatted_workbook().unwrap();
    let [alternate, renamed] = ["alternate-style.xlsx", "renamed-styles-part.xlsx"].map(test_data);
    damage_parts(&[formatted.clone(), alternate, formatted, renamed], 4, 120);
}

/// The workbook without its pictures, as a [`Package`] holds only text.
fn without_pictures(bytes: &[u8]) -> Vec<u8> {
    let mut book = Document::of(bytes).unwrap();
    book.0.retain(|part| part.root.is_some());
    book.to_bytes()
}

fn rich_workbooks() -> [Vec<u8>; 2] {
    [without_pictures(&report("")), without_pictures(include_bytes!("diff/files/rich.ods"))]
}

#[test]
fn damaged_objects_and_settings() {
    damage_parts(&rich_workbooks(), 5, 200);
}

#[test]
fn every_number_of_an_object_or_a_setting_may_be_absurd() {
    for sound in rich_workbooks() {
        let book = Document::of(&sound).unwrap();
        for number in NUMBERS.iter().chain(&["NaN", "inf", "-1e39"]) {
            // One part at a time, as the first error ends the reading.
            for part in 0..book.0.len() {
                for is_kept in [|_: &str| false, |name: &str| NAMES_OF_CELLS.contains(&name)] {
                    let mut bad = book.clone();
                    bad.0[part].root.as_mut().unwrap().each_mut(&mut |node| {
                        let attributes =
                            node.attributes.iter_mut().map(|(name, value)| (&**name, value));
                        for (name, value) in attributes.chain([(&*node.name, &mut node.text)]) {
                            let unit = if value.ends_with("in") { "in" } else { "" };
                            if value.trim_end_matches(unit).parse::<f64>().is_ok() && !is_kept(name)
                            {
                                *value = format!("{number}{unit}");
                            }
                        }
                    });
                    let result = Diff::new().compare(
                        Input::bytes("sound", &*sound),
                        Input::bytes("bad", bad.to_bytes()),
                    );
                    assert!(
                        !result
                            .map_or_else(|error| error.to_string(), |verdict| verdict.to_string())
                            .is_empty()
                    );
                }
            }
        }
    }
}

#[test]
fn parts_that_lead_on_without_end_are_refused_and_a_circle_is_not() {
    let sandbox = Sandbox::new();
    for (name, next) in [("chain", 1), ("circle", 0)] {
        sandbox.make(name, &["S"], |book| {
            let link = |part| {
                format!(
                    r#"<Relationship Id="x" Type="x/novelty" Target="{part}.xml"/></Relationships>"#
                )
            };
            book.replace("xl/_rels/workbook.xml.rels", "</Relationships>", &link(0));
            for part in 0..20 {
                book.0.insert(format!("xl/{part}.xml"), "<a/>".into());
                book.0.insert(
                    format!("xl/_rels/{part}.xml.rels"),
                    format!("<Relationships>{}", link(part + next)),
                );
            }
        });
    }
    sandbox.ok("diff circle circle");
    sandbox.refuses("diff chain chain", "deeper than the limit of 12");
    for (elements, cause) in [
        ("<a>".repeat(70) + &"</a>".repeat(70), "nested deeper than the limit of 64"),
        ("<a/>".repeat(2_000_000), "more than the limit of 2,000,000 elements in a part"),
    ] {
        sandbox.make("large", &["S"], |book| {
            book.replace_in_sheet("S", "</worksheet>", &format!("{elements}</worksheet>"));
        });
        sandbox.refuses("diff circle large", cause);
    }
}

#[test]
fn every_number_of_an_open_document_may_be_absurd() {
    let sandbox = Sandbox::new();
    let report = crate::ods::report();
    let starts =
        ["columns-repeated", "rows-repeated", "columns-spanned", "text:c", "office:value", "svg:x"];
    for start in starts.map(|name| format!("{name}=\"")) {
        for (round, number) in NUMBERS.iter().enumerate() {
            let mut book = report.clone();
            let content = book.0.get_mut("content.xml").unwrap();
            assert!(content.contains(&start));
            *content = content.replace(&start, &format!("{start}{number}\" old=\""));
            sandbox.write("bad.ods", book.to_bytes());
            assert_survives(&sandbox, "show bad.ods --cells --range A1:C9", round);
        }
    }
}

#[test]
fn every_number_of_a_sheets_structure_may_be_absurd() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 1 --max-frames 1 -o game.xlsx");
    let places = [
        ("<row r=\"", ""),
        ("<c r=\"", "B"),
        (" s=\"", ""),
        ("<col min=\"", ""),
        ("<dimension ref=\"", "A1:Z"),
        ("<mergeCell ref=\"", "A1:Z"),
        ("t=\"s\"><v>", ""),
    ];
    for (start, prefix) in places {
        for (round, number) in NUMBERS.iter().enumerate() {
            sandbox.edit("game.xlsx", "bad.xlsx", |book| {
                let end = if start.ends_with('>') { "<" } else { "\"" };
                let old = format!("{start}{}", between(book.sheet("Frame 0"), start, end)[0]);
                book.replace_in_sheet("Frame 0", &old, &format!("{start}{prefix}{number}"));
            });
            assert_survives(&sandbox, "verify bad.xlsx", round);
        }
    }
}

#[test]
fn damaged_scripts_json_lines_and_fumens() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(2);
    let board =
        "board:\n|JJJ....LLL|\nnote a gap\ndrop*2 expect score 10\nexpect board\n|..........|";
    sandbox.write("0.txt", format!("game: tetris\nseed: 7\nrange: 1..9\npieces: I O\n{board}"));
    sandbox.ok("simulate --game memory --rules colors --seed 1 --max-frames 9 -o 1.txt -o 2.jsonl");
    sandbox.ok("simulate --game tetris --rules guideline --seed 1 --max-frames 3 -o 3.jsonl");
    sandbox.ok("simulate --game tetris --seed 1 --max-frames 12 -o 4.fumen");
    for round in 0..rounds(300) {
        let extension = ["txt", "txt", "jsonl", "jsonl", "fumen"][round % 5];
        let text = sandbox.text(&format!("{}.{extension}", round % 5));
        sandbox.write(&format!("bad.{extension}"), damaged_text(&text, &mut rng));
        assert_survives(
            &sandbox,
            &format!("convert bad.{extension} -o out.xlsx -o out.png"),
            round,
        );
    }
}

#[test]
fn damaged_replays_and_their_scripts() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(3);
    let json = std::fs::read_to_string(project("fixtures/tetrio/match.ttrm")).unwrap();
    sandbox.write("match.ttrm", &json);
    sandbox.ok("convert match.ttrm --round 2 --player 2 -o game.txt");
    let script = sandbox.text("game.txt");
    // Most of the file is keys, so the last game's options are damaged on their own too.
    let (before, options) = json.split_at(json.rfind("\"options\"").unwrap());
    for round in 0..rounds(60) {
        sandbox.write("bad.ttrm", damaged_text(&json, &mut rng));
        sandbox.write("options.ttrm", format!("{before}{}", damaged_text(options, &mut rng)));
        sandbox.write("bad.txt", damaged_text(&script, &mut rng));
        for command in [
            "verify bad.ttrm options.ttrm",
            "convert options.ttrm --round 2 --player 2 -o out.jsonl -o out.fumen",
            "convert bad.txt --frame last -o out.txt",
        ] {
            assert_survives(&sandbox, command, round);
        }
    }
}
