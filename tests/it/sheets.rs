//! What a reader finds in a workbook.

use crate::support::{Package, RULE_SETS, Sandbox, assert_has, between, project};

fn default_game(sandbox: &Sandbox, flags: &str) -> Package {
    sandbox.ok(&format!("simulate --game tetris --seed 7 --lines 2 {flags} -o game.xlsx"));
    sandbox.package("game.xlsx")
}

fn link_targets(sheet: &str) -> Vec<&str> {
    between(sheet, "location=\"'", "'!A1")
}

#[test]
fn the_file_opens_on_an_overview_whose_command_makes_it_again() {
    let sandbox = Sandbox::new();
    for flags in
        ["", "--player dt10 --fall --frames turns --letters", "--layout player --range 3..9"]
    {
        let book = default_game(&sandbox, flags);
        assert_eq!(book.sheet_names()[..3], ["Overview", "Storyboard", "Player"]);
        assert_has(book.sheet("Overview"), "tabSelected=\"1\"");
        let (before, cells) =
            (sandbox.bytes("game.xlsx"), sandbox.ok("show game.xlsx --cells --sheet Overview"));
        for text in [
            "\tclassic\n",
            "\t7\n",
            "\twon, score 20\n",
            "\tgray block\n",
            "\tStoryboard is the sheet to print",
        ] {
            assert_has(&cells, text);
        }
        sandbox.remove("game.xlsx");
        sandbox.ok(between(&cells, "\tcellreplay ", "\n")[0]);
        assert!(sandbox.bytes("tetris.xlsx") == before, "{flags}");
    }
}

#[test]
fn links_lead_to_the_neighbors_among_the_kept_frames_and_stay_in_place() {
    let sandbox = Sandbox::new();
    let book = default_game(&sandbox, "--frames turns");
    let frames: Vec<_> =
        book.sheet_names().into_iter().filter(|name| name.starts_with("Frame")).collect();
    let last = frames.len() - 1;
    let places = |name| between(book.sheet(name), "<hyperlink ref=\"", "\"");
    for (index, name) in frames.iter().enumerate() {
        let steps =
            [0, index.saturating_sub(1), last.min(index + 1), last].map(|index| frames[index]);
        assert_eq!(link_targets(book.sheet(name))[1..], steps);
        assert_eq!(places(name), places(frames[0]));
        assert_has(book.sheet(name), "fitToPage=\"1\"");
    }
}

#[test]
fn key_moments_have_colored_tabs() {
    let sandbox = Sandbox::new();
    let book = default_game(&sandbox, "");
    for frame in sandbox.shown("game.xlsx") {
        let (name, is_clear) =
            (format!("Frame {}", frame.number), frame.caption.contains("cleared"));
        assert_eq!(book.sheet(&name).contains("<tabColor"), is_clear, "{name}");
    }
}

#[test]
fn player_uses_only_plain_old_functions_and_stores_a_board() {
    let sandbox = Sandbox::new();
    for game in RULE_SETS {
        sandbox.ok(&format!("simulate {game} --seed 7 --layout player -o game.xlsx"));
        let book = sandbox.package("game.xlsx");
        for formula in between(book.sheet("Player"), "<f>", "</f>") {
            for call in formula.split_inclusive('(').filter_map(|part| part.strip_suffix('(')) {
                let name = call.rsplit(|c: char| !c.is_ascii_uppercase()).next().unwrap();
                assert!(
                    ["IF", "IFERROR", "MATCH", "INDEX", "MID", "FIND", "MOD", "INT", "NOW", "REPT"]
                        .contains(&name),
                    "{formula}"
                );
            }
        }
    }
    sandbox.write("game.txt", "game: tetris\npieces: T");
    sandbox.ok("simulate --script game.txt -o game.xlsx");
    let stored = sandbox.ok("show game.xlsx --cells --sheet Player --range B1:K20");
    assert_eq!(between(&stored, "Player\t", "\t-\tT\n"), ["F1", "E2", "F2", "G2"]);
}

#[test]
fn users_text_stays_text() {
    let sandbox = Sandbox::new();
    let notes =
        ["=1+1", "https://example.com", "+7", "@SUM(A1)", "007", "<b>&amp;", "_x0041_", "'quoted"];
    let steps = notes.map(|note| format!("note {note}\ndown\n")).concat();
    sandbox.write("game.txt", format!("game: tetris\n{steps}"));
    for layout in ["player", "sheets"] {
        sandbox.ok(&format!("simulate --script game.txt --layout {layout} -o game.xlsx"));
        let shown: Vec<_> =
            sandbox.shown("game.xlsx").into_iter().filter_map(|frame| frame.note).collect();
        assert_eq!(shown, notes);
    }
    let book = sandbox.package("game.xlsx");
    for name in book.sheet_names().into_iter().filter(|name| *name != "Player") {
        assert!(!book.sheet(name).contains("<f>"), "{name}");
    }
    assert!(book.0.values().all(|part| !part.contains("TargetMode=\"External\"")));
}

#[test]
fn player_stores_texts_that_look_like_other_values_as_text() {
    let sandbox = Sandbox::new();
    for (name, texts) in [
        ("text-like-numbers.jsonl", &["NaN", "inf", "infinity"][..]),
        ("symbols.jsonl", &["007", "1e3", "TRUE", "FALSE", "#N/A", "#REF!", "-0", "2"]),
    ] {
        sandbox.write(name, std::fs::read(project("fixtures/awkward").join(name)).unwrap());
        sandbox.ok(&format!("convert {name} -o game.xlsx"));
        let book = sandbox.package("game.xlsx");
        let cells = between(book.sheet("Player"), "<c ", "</c>");
        for text in texts {
            let value = format!("<v>{text}</v>");
            let is_stored = |cell: &&str| cell.contains("t=\"str\"") && cell.ends_with(&value);
            assert!(cells.iter().any(is_stored), "{text}");
        }
    }
}

#[test]
fn the_charts_line_comes_before_its_marker_as_the_schema_says() {
    let book = default_game(&Sandbox::new(), "--frames last");
    let series = between(&book.0["xl/charts/chart1.xml"], "<c:ser>", "<c:xVal>")[0];
    assert!(
        series.ends_with(r#"</c:spPr><c:marker><c:symbol val="none"/></c:marker>"#),
        "{series}"
    );
}

#[test]
fn the_largest_seed_is_kept_as_text() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("simulate --game memory --seed {} --frames last -o game.xlsx", u64::MAX));
    let cells = sandbox.ok("show game.xlsx --cells");
    assert_has(&cells, &format!("\t{}\n", u64::MAX));
    assert_has(&cells, &format!("\tseed: {}\n", u64::MAX));
    assert_has(&cells, "Script\tA1\t-\tformat: 1\n");
}

#[test]
fn a_palette_and_letters_change_the_look_and_not_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\npieces: I");
    sandbox.ok("simulate --script game.txt -o plain.xlsx");
    sandbox.ok("simulate --script game.txt --palette colorblind --letters -o styled.xlsx");
    let center =
        |name: &str| sandbox.ok(&format!("show {name} --cells --sheet 'Frame 0' --range F2"));
    assert_eq!(center("plain.xlsx"), "Frame 0\tF2\tFF0000\t\n");
    assert_eq!(center("styled.xlsx"), "Frame 0\tF2\tD55E00\tI\n");
    sandbox.ok("verify styled.xlsx --script game.txt");
    sandbox.ok("diff plain.xlsx styled.xlsx");
}
