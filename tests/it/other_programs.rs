//! Workbooks in other programs' hands. `.ci/run` installs what these tests need.

use std::collections::BTreeMap;
use std::process::Command;

use serde::Deserialize;

use crate::support::{RULE_SETS, Run, Sandbox, assert_has, between, project};

#[track_caller]
pub(crate) fn run(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(sandbox.path("")).output();
    let run = Run::from(output.unwrap_or_else(|cause| panic!("{program}: {cause}")));
    assert_eq!(run.status, Some(0), "{program}: {}{}", run.stdout, run.stderr);
    run.stdout
}

/// Writes every rule set in both layouts, a set of volumes and a fumen, and names the files.
fn write_games(sandbox: &Sandbox) -> Vec<String> {
    for (index, game) in RULE_SETS.iter().enumerate() {
        let game = format!("simulate {game} --seed {} --max-frames 40", u64::MAX);
        sandbox.ok(&format!("{game} -o sheets-{index}.xlsx"));
        sandbox.ok(&format!("{game} --layout player -o player-{index}.xlsx"));
    }
    sandbox
        .write("notes.txt", "game: tetris\nnote =1+1\nleft\nnote 007\ndrop\nnote 'a  \"b\"\ndrop");
    sandbox.ok(
        "simulate --script notes.txt --max-sheets 3 --palette colorblind --letters -o set.xlsx",
    );
    sandbox.remove("notes.txt");
    sandbox.ok("convert v115@vhAVQJ -o fumen.xlsx");
    sandbox.files()
}

fn assert_saved_alike(sandbox: &Sandbox, files: &[String]) {
    for file in files {
        assert!(sandbox.bytes(file) != sandbox.bytes(&format!("saved/{file}")));
        sandbox.ok(&format!("verify saved/{file}"));
        sandbox.ok(&format!("diff {file} saved/{file}"));
    }
}

pub(crate) fn save_with_libreoffice(sandbox: &Sandbox, format: &str, files: &[String]) {
    let profile = format!("-env:UserInstallation=file://{}", sandbox.path("profile").display());
    let mut arguments = vec![&*profile, "--headless", "--convert-to", format, "--outdir", "saved"];
    arguments.extend(files.iter().map(String::as_str));
    run(sandbox, "soffice", &arguments);
}

/// Runs macros of the examples, or of the module `Trial`, which has this code.
pub(crate) fn run_macros(sandbox: &Sandbox, [book, mode]: [&str; 2], trial: &str, runs: &[&str]) {
    sandbox.write("Trial.bas", format!("Attribute VB_Name = \"Trial\"\n{trial}"));
    for module in ["Blocks.bas", "CellReplay.bas", "RealTime.bas"] {
        sandbox.write(module, std::fs::read(project("examples/vba").join(module)).unwrap());
    }
    let script = project("tests/it/office/run_macros.py");
    run(
        sandbox,
        "/usr/bin/python3",
        &[&[script.to_str().unwrap(), ".", book, mode], runs].concat(),
    );
}

#[test]
#[ignore = "needs LibreOffice"]
fn games_verify_after_libreoffice_has_saved_them() {
    let sandbox = Sandbox::new();
    let files = write_games(&sandbox);
    save_with_libreoffice(&sandbox, "xlsx", &files);
    assert_saved_alike(&sandbox, &files);
    save_with_libreoffice(&sandbox, "ods", &files);
    for file in &files {
        let ods = format!("saved/{}", file.replace(".xlsx", ".ods"));
        sandbox.ok(&format!("verify {ods}"));
        sandbox.ok(&format!("diff {file} {ods}"));
    }
    save_with_libreoffice(&sandbox, "xls", &["fumen.xlsx".into()]);
    sandbox.refuses("verify saved/fumen.xls", "save it as .xlsx");
}

#[test]
#[ignore = "needs Gnumeric"]
fn games_verify_after_gnumeric_has_saved_them() {
    let sandbox = Sandbox::new();
    let files = write_games(&sandbox);
    std::fs::create_dir(sandbox.path("saved")).unwrap();
    for file in &files {
        run(&sandbox, "ssconvert", &[file, &format!("saved/{file}")]);
    }
    assert_saved_alike(&sandbox, &files);
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn games_verify_after_openpyxl_has_saved_them() {
    let sandbox = Sandbox::new();
    let files = write_games(&sandbox);
    std::fs::create_dir(sandbox.path("saved")).unwrap();
    let program = "import openpyxl, sys\nfor name in sys.argv[1:]:\n  openpyxl.load_workbook(name).save('saved/' + name)";
    let arguments: Vec<&str> =
        ["-c", program].into_iter().chain(files.iter().map(String::as_str)).collect();
    run(&sandbox, "python3", &arguments);
    assert_saved_alike(&sandbox, &files);
}

#[derive(Deserialize)]
struct InLibreOffice {
    opens_on: String,
    /// The sheet that each link led to.
    links: BTreeMap<String, Option<String>>,
    /// For each number typed, rows of fills and texts from B1.
    player: Vec<Vec<Vec<(String, String)>>>,
}

#[test]
#[ignore = "needs LibreOffice, and its Python bindings in /usr/bin/python3"]
fn in_libreoffice_player_shows_the_frame_that_is_typed_and_links_lead_to_their_sheets() {
    let driver = project("tests/it/office/read_player.py");
    for (game, name, entry, (top, rows, last_column)) in [
        (RULE_SETS[0], "my game.xlsx", "O3", (1, 20, 'K')),
        (RULE_SETS[1], "é-game.xlsx", "X12", (10, 20, 'U')),
        (&format!("{} --view standard", RULE_SETS[1]), "game.xlsx", "O5", (1, 20, 'K')),
        (RULE_SETS[3], "a#game.xlsx", "N2", (2, 6, 'G')),
        (RULE_SETS[4], "[1]game.xlsx", "N2", (2, 6, 'G')),
    ] {
        let sandbox = Sandbox::new();
        let game = format!("simulate {game} --seed 7 --max-frames 60");
        sandbox.ok(&format!("{game} --max-sheets 25 -o '{name}'"));
        sandbox.ok(&format!("{game} -o whole.xlsx"));
        let numbers = ["59", "0", "32"];
        let arguments = [&[driver.to_str().unwrap(), name, entry][..], &numbers].concat();
        let seen: InLibreOffice =
            serde_json::from_str(&run(&sandbox, "/usr/bin/python3", &arguments)).unwrap();

        assert_eq!(seen.opens_on, "Overview");
        assert!(
            seen.links.len() > 25 && seen.links.keys().any(|link| link.contains("game.3.xlsx"))
        );
        for (link, sheet) in &seen.links {
            assert_eq!(sheet.as_deref(), Some(between(link, "#'", "'")[0]), "{link}");
        }
        for (number, shown) in numbers.iter().zip(&seen.player) {
            let stored = sandbox.ok(&format!("show whole.xlsx --cells --sheet 'Frame {number}'"));
            for (row, cells) in (1..).zip(shown).skip(top - 1).take(rows) {
                for (column, (fill, text)) in ('B'..=last_column).zip(cells) {
                    let look = between(&stored, &format!("\t{column}{row}\t"), "\n")
                        .pop()
                        .map(String::from);
                    let look = look.unwrap_or("-\t".into());
                    // A filled cell with no symbol holds its code, in the fill's color.
                    let text = if fill != "-" && look.ends_with('\t') { "" } else { text };
                    assert_eq!(
                        format!("{fill}\t{text}"),
                        look,
                        "{game}, frame {number}, {column}{row}"
                    );
                }
            }
            let caption = &sandbox.shown(&format!("whole.xlsx --frame {number}"))[0].caption;
            assert!(shown.len() >= rows && shown.iter().flatten().any(|(_, text)| text == caption));
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_example_bot_plays_memory_as_well_as_one_can() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", std::fs::read(project("examples/bot.py")).unwrap());
    let line = sandbox.ok("simulate --game memory --bot 'python3 bot.py' -o bot.xlsx");
    assert_has(&line, "won, pairs 18");
    sandbox.ok("verify bot.xlsx");
    let standings = sandbox.json(0, "arena --game memory --rules colors --bot 'python3 bot.py'");
    assert!(standings[0]["max"].as_u64().unwrap() <= 35);
}

fn looks_alike(a: &str, b: &str) -> bool {
    let channels = |fill: &str| {
        u32::from_str_radix(if fill == "-" { "FFFFFF" } else { fill }, 16).map(u32::to_be_bytes)
    };
    match (channels(a), channels(b)) {
        (Ok(a), Ok(b)) => a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 2),
        _ => a == b,
    }
}

fn fills(lines: &str) -> BTreeMap<(&str, &str), &str> {
    let fields = lines.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    fields.map(|fields| ((fields[0], fields[1]), fields[2])).collect()
}

#[test]
#[ignore = "needs ../shared/workbooks, which is other people's work"]
fn files_that_real_programs_saved_read_as_their_fills_say() {
    let mut checked = 0;
    for entry in std::fs::read_dir(project("../shared/workbooks")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "xlsx") {
            continue;
        }
        let sandbox = Sandbox::new();
        sandbox.write("book.xlsx", std::fs::read(&path).unwrap());
        let expected = std::fs::read_to_string(path.with_extension("fills.tsv")).unwrap();
        let found = sandbox.ok("show book.xlsx --cells --range A1:Z40");
        let (expected, found) = (fills(&expected), fills(&found));
        for cell in expected.keys().chain(found.keys()) {
            let [expected, found] =
                [&expected, &found].map(|fills| *fills.get(cell).unwrap_or(&"-"));
            assert!(
                looks_alike(expected, found),
                "{}, {cell:?}: {found}, not {expected}",
                path.display()
            );
        }
        sandbox.ok("diff book.xlsx book.xlsx");
        checked += 1;
    }
    assert!(checked > 0);
}
