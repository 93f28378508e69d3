//! Pictures, scripts and JSON Lines.

use std::io::Cursor;

use crate::support::{RULE_SETS, Sandbox, assert_has};

const RED: [u8; 3] = [255, 0, 0];

/// Red pixels, the I's color, in a picture of palette indexes.
fn red_in(pixels: &[u8], palette: &[u8]) -> Vec<usize> {
    let is_red = |at: &usize| palette[3 * usize::from(pixels[*at])..][..3] == RED;
    (0..pixels.len()).filter(is_red).collect()
}

fn red_in_png(bytes: Vec<u8>) -> Vec<usize> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    red_in(&pixels, reader.info().palette.as_ref().unwrap())
}

#[test]
fn a_contact_sheet_has_the_captions_and_an_unnamed_game_has_no_title() {
    let sandbox = Sandbox::new();
    let picture = |game: &str, caption: &str, flags: &str| {
        let header = format!(r#"{{"game": "{game}", "tiles": [{{"code": "."}}]}}"#);
        let frame = format!(r#"{{"board": ["..", ".."], "caption": "{caption}"}}"#);
        sandbox.write("game.jsonl", format!("{header}\n{frame}\n{frame}"));
        sandbox.ok(&format!("convert game.jsonl {flags} -o game.png"));
        let mut reader =
            png::Decoder::new(Cursor::new(sandbox.bytes("game.png"))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.into_iter().filter(|&pixel| pixel != 0).count()
    };
    assert!(picture("dots", "many words here", "") > picture("dots", "few", ""));
    assert!(picture("capture", "", "--frame 0") < picture("i", "", "--frame 0"));
}

#[test]
fn a_gif_loops_through_the_pictures_that_the_pngs_show() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\npieces: I O\nleft down drop");
    sandbox.ok("convert game.txt --fps 10 -o game.gif");
    let mut gif =
        gif::DecodeOptions::new().read_info(Cursor::new(sandbox.bytes("game.gif"))).unwrap();
    let (width, palette) = (usize::from(gif.width()), gif.global_palette().unwrap().to_vec());
    let mut screen = vec![0; width * usize::from(gif.height())];
    let mut seen = Vec::new();
    while let Some(frame) = gif.read_next_frame().unwrap() {
        for (old, &new) in screen[usize::from(frame.top) * width..].iter_mut().zip(&*frame.buffer) {
            *old = if Some(new) == frame.transparent { *old } else { new };
        }
        sandbox.ok(&format!("convert game.txt --frame {} -o frame.png", seen.len()));
        assert_eq!(red_in(&screen, &palette), red_in_png(sandbox.bytes("frame.png")));
        seen.push((red_in(&screen, &palette)[0], frame.delay));
    }
    assert_eq!(gif.repeat(), gif::Repeat::Infinite);
    // The I goes one cell left and one down, of 18 pixels each, and then to the floor.
    let (start, row) = (seen[0].0, 18 * width);
    let (left, floor) = (start - 18, start - 18 + 18 * row);
    assert_eq!(seen, [(start, 10), (left, 10), (left + row, 10), (floor, 10), (floor, 200)]);
}

#[test]
fn a_contact_sheet_has_every_frame_up_to_sixty() {
    let sandbox = Sandbox::new();
    let red_pixels = |frames: usize| {
        sandbox.write("game.txt", format!("game: tetris\npieces: I\nleft*{}", frames - 1));
        sandbox.ok("convert game.txt -o sheet.png");
        red_in_png(sandbox.bytes("sheet.png")).len()
    };
    let per_frame = red_pixels(2) / 2;
    assert!(per_frame > 0);
    assert_eq!([red_pixels(7), red_pixels(500)], [7 * per_frame, 60 * per_frame]);
    sandbox.refuses("convert game.txt --frame 500 -o one.png", "there is no frame 500");
}

#[test]
fn a_workbook_gives_back_its_script_and_itself() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game memory --seed 7 --frames turns --letters -o game.xlsx --record recorded.txt");
    sandbox.ok("convert game.xlsx -o taken.txt -o again.xlsx");
    assert_eq!(sandbox.text("taken.txt"), sandbox.text("recorded.txt"));
    assert!(sandbox.bytes("again.xlsx") == sandbox.bytes("game.xlsx"));
}

#[test]
fn converting_an_edited_workbook_warns() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game tetris --seed 7 --lines 1 -o game.xlsx");
    sandbox.edit("game.xlsx", "game.xlsx", |book| book.remove_sheet("Frame 1"));
    assert_has(&sandbox.exits(0, "convert game.xlsx -o game.txt").stderr, "differ from its script");
}

#[test]
fn json_lines_make_the_same_workbook_as_their_game() {
    let sandbox = Sandbox::new();
    for game in RULE_SETS {
        sandbox.ok(&format!("simulate {game} --seed 7 --max-frames 30 -o game.xlsx -o game.jsonl"));
        sandbox.ok("convert game.jsonl -o imported.xlsx");
        sandbox.ok("verify imported.xlsx");
        sandbox.ok("diff game.xlsx imported.xlsx");
        assert_eq!(sandbox.frames("convert imported.xlsx"), sandbox.frames_in("game.jsonl"));
    }
}

const HEADER: &str =
    r##"{"game": "lights", "tiles": [{"code": "."}, {"code": "o", "fill": "#FFCC00"}]}"##;

#[test]
fn a_game_in_any_language_gets_a_workbook_that_verifies_against_what_it_embeds() {
    let sandbox = Sandbox::new();
    let frames = r#"{"board": ["o.", ".."], "figures": {"lit": 1}, "caption": "=A1"}
{"board": ["oo", "o."], "figures": {"lit": 3.0}}"#;
    sandbox.write("lights.jsonl", format!("\u{feff}{HEADER}\r\n\r\n{frames}"));
    sandbox.ok("convert lights.jsonl -o lights.xlsx -o lights.gif");
    assert_eq!(
        sandbox.ok("show lights.xlsx"),
        "Frame 0 (lit 1): =A1\n|o.|\n|..|\n\nFrame 1 (lit 3)\n|oo|\n|o.|\n"
    );
    sandbox.edit("lights.xlsx", "edited.xlsx", |book| {
        book.set_cell("Frame 1", "C2", crate::support::NO_FILL, "");
    });
    assert_has(&sandbox.differs("verify edited.xlsx"), "Frame 1, C2: expected `o`");
    sandbox.refuses("convert lights.xlsx -o lights.txt", "no inputs to make a script of");
}

#[test]
fn wrong_json_lines_get_their_line() {
    let sandbox = Sandbox::new();
    for (frame, cause) in [
        (r#"{"board": ["ox"]}"#, "3:1: row 1 of `board`: unknown cell `x`"),
        (r#"{"board": ["o"]}"#, "3:1: row 1 of `board`: this row has 1 cell, not 2"),
        (r#"{"board": ["o."], "frame": 0}"#, "3:1: frame numbers must rise"),
        (r#"{"board": ["o."], "figures": {"lit": 1}}"#, "3:1: `lit` is not in the header"),
        (r#"{"frame": 1.5}"#, "3:14: expected a whole number"),
        (r#"{"bored": ["o."]}"#, "3:8: unknown field `bored`"),
        (r#"{"board": ["#, "3:11: EOF"),
    ] {
        sandbox.write("bad.jsonl", format!("{HEADER}\n{{\"board\": [\"..\"]}}\n{frame}\n"));
        sandbox.refuses("convert bad.jsonl -o bad.xlsx", &format!("bad.jsonl:{cause}"));
    }
}

#[test]
fn nulls_arrays_and_indented_json_read_like_plain_lines() {
    let sandbox = Sandbox::new();
    let (first, second) = (r#"{"board": ["o."]}"#, r#"{"board": [".o"], "caption": "]"}"#);
    let nulls =
        r#"{"board": ["o."], "caption": null, "figures": null, "active": null, "mid_turn": null}"#;
    let indented = "{\n  \"board\": [\n    \"o.\"\n  ]\n}";
    sandbox.write("plain.jsonl", format!("{HEADER}\n{first}\n{second}"));
    for text in [
        format!("{HEADER}\n{nulls}\n{second}"),
        format!("[{HEADER},{first},{second}]"),
        format!("[\n  {HEADER},\n{indented},\n  {second}\n]\n"),
        format!("{HEADER}\n[\n{first},\n{second}\n]"),
        format!("{HEADER}\n{indented}\n{second}"),
    ] {
        sandbox.write("other.jsonl", &text);
        assert_eq!(
            sandbox.frames("convert other.jsonl"),
            sandbox.frames("convert plain.jsonl"),
            "{text}"
        );
    }
    for (text, cause) in [
        (format!("[\n{HEADER},\n{first}"), "other.jsonl:1:1: this array has no end"),
        (format!("[\n{HEADER},\n{{\n\"board\": 7\n}}]"), "other.jsonl:4:10: invalid type"),
        (format!("[{first}]"), "must be a header with `game` and `tiles`"),
    ] {
        sandbox.write("other.jsonl", text);
        sandbox.refuses("convert other.jsonl -o x.gif", cause);
    }
}

#[test]
fn a_script_is_cut_at_a_frame_and_a_player_goes_on_from_there() {
    let sandbox = Sandbox::new();
    sandbox.ok("simulate --game memory --seed 7 --player forgetful -o game.xlsx");
    sandbox.ok("convert game.xlsx --frame 30 --range ..40 -o cut.txt");
    let whole = sandbox.frames("convert game.xlsx");
    assert_eq!(sandbox.frames("simulate --script cut.txt"), whole[..=30]);
    let continued = sandbox.frames("simulate --script cut.txt --player perfect");
    assert!(continued[..=30] == whole[..=30] && continued.last().unwrap().figures["pairs"] == 18);
    sandbox
        .refuses("convert game.xlsx --frame 30 --range 9.. -o x.txt", "with --frames or --range");
}

#[test]
fn frames_where_a_script_is_needed_get_advice_that_works() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: tetris\nleft drop");
    sandbox.ok("simulate --script game.txt -o game.xlsx -o game.jsonl");
    sandbox.refuses("convert game.jsonl -o again.txt", "naming it with --game recovers one");
    sandbox.ok("convert game.jsonl --game tetris -o again.txt");
    sandbox.refuses("verify game.xlsx --script game.jsonl", "`diff` compares it with a workbook");
    sandbox.ok("diff game.jsonl game.xlsx");
}

#[test]
fn long_symbols_fit_their_cells_and_line_up_as_text() {
    let sandbox = Sandbox::new();
    let lines = std::fs::read(crate::support::project("fixtures/awkward/long-symbols.jsonl"));
    sandbox.write("long.jsonl", lines.unwrap());
    sandbox.ok("convert long.jsonl -o long.xlsx -o long.png");
    assert_has(&sandbox.ok("show long.xlsx"), "| 128 1024    2|\n|1024    2  128|\n");
    // Four digits of Arial at 15 points are 45 pixels wide, and the cell has 64.
    assert_has(&sandbox.package("long.xlsx").0["xl/styles.xml"], "<sz val=\"15\"/>");

    // No ink touches the sides of the cell that reads 1024, the second of the first row.
    let png = png::Decoder::new(std::io::Cursor::new(sandbox.bytes("long.png")));
    let mut png = png.read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut pixels).unwrap().line_size;
    let column = |x: usize| (20..70).map(|y| pixels[y * width + 18 + 56 + x]).collect::<Vec<_>>();
    let is_plain = |x| column(x).windows(2).all(|pair| pair[0] == pair[1]);
    assert!(is_plain(1) && is_plain(54) && !(2..54).all(is_plain));
}

#[test]
fn a_gif_lasts_as_long_as_its_pace_says() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", format!("{HEADER}\n{}", "{\"board\": [\"o\"]}\n".repeat(121)));
    sandbox.ok("convert game.jsonl --fps 40 -o game.gif");
    let bytes = sandbox.bytes("game.gif");
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
    // The last frame is the pause before the game starts again.
    assert_eq!(frames.take(120).map(|frame| frame.unwrap().delay).sum::<u16>(), 300);
}

#[test]
fn our_own_files_are_read_back_however_long_their_notes_and_captions() {
    let sandbox = Sandbox::new();
    let notes = format!("note {}\n", "x".repeat(1_000)).repeat(40);
    sandbox.write("run.txt", format!("game: tetris\n{notes}left"));
    sandbox.ok("convert run.txt -o run.jsonl");
    assert_eq!(
        sandbox.json(0, "show run.jsonl")["frames"][1]["note"].as_str().unwrap().len(),
        40_039
    );

    let frames = sandbox
        .text("run.jsonl")
        .replace("\"caption\":\"", &format!("\"caption\":\"{}", "y ".repeat(20_000)));
    sandbox.write("run.jsonl", frames);
    sandbox.ok("convert run.jsonl -o run.xlsx -o again.jsonl -o run.fumen -o run.gif");
    sandbox.ok("verify run.xlsx");
    sandbox.ok("diff run.xlsx again.jsonl");
    sandbox.ok("show run.fumen");
}
