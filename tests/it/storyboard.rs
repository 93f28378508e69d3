//! The game at a glance: `Storyboard`, the lines around what matters, and `Overview`'s pictures.

use crate::support::{Package, Sandbox, assert_has, between};

/// The O lands on frame 5 and the I on frame 7, where it fills the bottom row.
const CLEAR: &str = "game: tetris\npieces: O I T\nboard:\n|JJJ....LLL|\nleft*4 drop drop";

fn with_game(script: &str, flags: &str) -> (Sandbox, Package) {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", script);
    sandbox.ok(&format!("simulate --script game.txt {flags} -o game.xlsx"));
    let book = sandbox.package("game.xlsx");
    (sandbox, book)
}

fn linked_frames(book: &Package, sheet: &str) -> Vec<u32> {
    let numbers = between(book.sheet(sheet), "location=\"'Frame ", "'").into_iter();
    numbers.map(|number| number.parse().unwrap()).collect()
}

/// The cells of `sheet` that have a border of this `style` and `color` on some side.
fn bordered(book: &Package, sheet: &str, style: &str, color: &str) -> Vec<String> {
    let styles = &book.0["xl/styles.xml"];
    let borders = between(styles, "<border>", "</border>");
    let formats = between(between(styles, "<cellXfs", "</cellXfs>")[0], "borderId=\"", "\"");
    let line = format!("style=\"{style}\"><color rgb=\"FF{color}\"");
    let has_line = |cell: &&str| {
        let format = between(cell, " s=\"", "\"").first().map_or(0, |id| id.parse().unwrap());
        borders[formats[format].parse::<usize>().unwrap()].contains(&line)
    };
    let cells = between(book.sheet(sheet), "<c r=\"", ">").into_iter().filter(has_line);
    cells.map(|cell| cell.split('"').next().unwrap().into()).collect()
}

#[test]
fn each_turn_has_its_board_with_a_number_a_caption_and_a_link() {
    let (sandbox, book) = with_game(CLEAR, "");
    assert_eq!(linked_frames(&book, "Storyboard"), [0, 5, 7, 9]);
    let cells = sandbox.ok("show game.xlsx --cells --sheet Storyboard");
    assert_has(&cells, "\tTurn 1: O lands\n");
    assert_has(&cells, "\tTurn 2: 1 row cleared, +10\n");
    // The O lies on the two middle boards, and has come down on the last. No falling piece is drawn.
    assert_eq!(cells.matches("\tFFFF00\t").count(), 3 * 4);
    assert_eq!(cells.matches("\tFF0000\t").count(), 4);
}

#[test]
fn a_long_game_has_an_even_choice_on_two_pages() {
    let script =
        "game: memory\nseed: 1\nplayer: random\nmax-frames: 900\nframes: turns\nlayout: player";
    let (sandbox, _) = with_game(script, "");
    let cells = sandbox.ok("show game.xlsx --cells --sheet Storyboard");
    let numbers: Vec<u32> =
        between(&cells, "\tFrame ", "\n").iter().map(|number| number.parse().unwrap()).collect();
    let gaps: Vec<u32> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!((numbers.len(), numbers[0]), (60, 0));
    assert!(gaps[1..58].iter().all(|gap| (15..=18).contains(gap)), "{gaps:?}");

    let (_, book) = with_game("game: tetris\nplayer: random\nmax-frames: 99\nlayout: player", "");
    assert!(!book.sheet("Storyboard").contains("<brk "));
    let (_, book) = with_game(
        &format!(
            "game: tetris\npieces: {}\n{}",
            "O".repeat(80),
            "left*4 drop left*2 drop drop right*2 drop right*4 drop ".repeat(16)
        ),
        "--layout player",
    );
    assert_eq!(book.sheet("Storyboard").matches("<brk ").count(), 1);
}

#[test]
fn the_landed_piece_and_the_full_rows_stand_out_without_a_fill_that_verify_reads() {
    let (sandbox, book) = with_game(CLEAR, "");
    assert_eq!(bordered(&book, "Frame 5", "thick", "000000"), ["B18", "C18", "B19", "C19"]);
    assert_eq!(bordered(&book, "Frame 7", "thick", "F59E0B").len(), 10);
    for frame in ["Frame 4", "Frame 8"] {
        assert!(bordered(&book, frame, "thick", "000000").is_empty(), "{frame}");
    }
    assert_eq!(bordered(&book, "Storyboard", "medium", "F59E0B").len(), 10);
    sandbox.ok("verify game.xlsx");
}

#[test]
fn overview_links_to_the_full_rows_and_json_keeps_its_key_moment() {
    let (sandbox, book) = with_game(CLEAR, "-o game.jsonl");
    let moments = linked_frames(&book, "Overview");
    assert!(moments.contains(&7) && !moments.contains(&8), "{moments:?}");
    let lines = sandbox.text("game.jsonl");
    let marked: Vec<&str> =
        lines.lines().filter(|line| line.contains("\"key_moment\":true")).collect();
    assert!(marked.len() == 1 && marked[0].starts_with("{\"frame\":8,"), "{marked:?}");
}

#[test]
fn overview_charts_the_height_and_the_holes_of_the_stack() {
    let (_, book) = with_game("game: tetris\npieces: O I T\ndrop drop", "");
    let series = between(&book.0["xl/charts/chart1.xml"], "<c:yVal>", "</c:yVal>");
    let values: Vec<_> = series.iter().map(|series| between(series, "<c:v>", "<")).collect();
    // The I lies across the O, with two cells open under each of its ends.
    assert_eq!(values, [["0", "2", "3", "3"], ["0", "0", "4", "4"]]);
}

#[test]
fn a_row_that_is_about_to_go_makes_no_holes() {
    let (_, book) =
        with_game("game: tetris\nboard:\n|GGG....GGG|\n|GGGG..GGGG|\npieces: I O\ndrop", "");
    let series = between(&book.0["xl/charts/chart1.xml"], "<c:yVal>", "</c:yVal>");
    let values: Vec<_> = series.iter().map(|series| between(series, "<c:v>", "<")).collect();
    assert_eq!(values, [["2", "1", "1"], ["0", "0", "0"]]);
}

#[test]
fn memorys_overview_keeps_the_deal_to_itself_and_names_its_own_file() {
    let (sandbox, _) = with_game("game: memory\nseed: 7\nplayer: perfect", "");
    let board = sandbox.ok("show game.xlsx --cells --sheet Overview --range B7:M20");
    assert_has(&board, "Frame 62 of 87");
    assert_eq!(board.lines().filter(|line| line.ends_with(|c: char| !c.is_ascii())).count(), 2);
    assert_has(&sandbox.ok("show game.xlsx --cells --sheet Overview"), " -o memory.xlsx\n");
}

#[test]
fn overview_leads_with_the_largest_clear_under_a_legend_that_is_in_sight() {
    let wells = "|GGGGGGGGG.|\n".repeat(4);
    let script =
        format!("game: tetris\npieces: I I\nboard:\n{wells}down rotate right*5 drop left*3 drop");
    let (sandbox, book) = with_game(&script, "");
    let top = sandbox.ok("show game.xlsx --cells --sheet Overview --range A1:BZ16");
    for part in ["\tFrame 8 of 15\n", "\t4 rows cleared, +40\n", "\tgray block\n"] {
        assert_has(&top, part);
    }
    for sheet in ["Overview", "Storyboard"] {
        assert_has(book.sheet(sheet), "showRowColHeaders=\"0\"");
    }
}

#[test]
fn a_well_has_only_the_rows_in_use_and_an_empty_one_is_left_out() {
    let (sandbox, book) = with_game("game: tetris\npieces: I I I\ndrop drop", "");
    assert_eq!(linked_frames(&book, "Storyboard"), [1, 3, 4]);
    // Two rows of blocks and a free one lie between the links in row 3 and a space above the captions.
    assert_has(&sandbox.ok("show game.xlsx --cells --sheet Storyboard"), "B8\t-\tTurn 1: I lands");
}

#[test]
fn a_turn_of_memory_has_its_outcome_as_a_whole_caption() {
    let (sandbox, _) = with_game("game: memory\nsize: 2x2\ndeal:\n|A B|\n|A B|\nb2 c2 b2 b3", "");
    let cells = sandbox.ok("show game.xlsx --cells --sheet Storyboard");
    assert_has(&cells, "\tTurn 1: No pair: both are covered again\n");
    assert_has(&cells, "\tTurn 2: A pair: 1 of 2 found\n");
}

#[test]
fn the_line_around_a_dark_piece_is_light() {
    let (_, book) = with_game("game: tetris\npieces: T\ndrop", "");
    assert_eq!(bordered(&book, "Frame 1", "thick", "22D3EE"), ["F19", "E20", "F20", "G20"]);
    assert!(bordered(&book, "Frame 1", "thick", "000000").is_empty());
}

#[test]
fn no_text_is_both_indented_and_shrunk() {
    // LibreOffice makes such a text too small to read.
    let (_, book) = with_game(CLEAR, "");
    let alignments = between(&book.0["xl/styles.xml"], "<alignment ", ">");
    assert!(!alignments.iter().any(|it| it.contains("indent=") && it.contains("shrinkToFit=")));
}

#[test]
fn the_cursor_comes_to_the_yellow_cell_and_has_nowhere_else_to_go() {
    let (_, book) = with_game(CLEAR, "--layout player");
    for sheet in ["Overview", "Storyboard"] {
        let targets = between(book.sheet(sheet), "location=\"'Player'!", "\"");
        assert!(!targets.is_empty() && targets.iter().all(|&cell| cell == "O3"), "{targets:?}");
    }
    assert_has(book.sheet("Player"), "activeCell=\"O3\"");
    let protection = between(book.sheet("Player"), "<sheetProtection", ">")[0];
    assert!(protection.contains("selectLockedCells=\"1\"") && !protection.contains("password"));
    assert_eq!(book.0["xl/styles.xml"].matches("locked=\"0\"").count(), 1);
}

#[test]
fn widths_are_in_digits_of_a_monospaced_font_and_as_large_as_the_heights() {
    let (_, book) = with_game("game: memory", "");
    assert_has(between(&book.0["xl/styles.xml"], "<font>", "</font>")[0], "Courier New");
    // A digit of Courier New is 8 pixels wide at 10 points, and a point is 4/3 pixels.
    assert_has(book.sheet("Frame 0"), "<col min=\"2\" max=\"7\" width=\"8\"");
    assert_has(book.sheet("Frame 0"), "defaultRowHeight=\"48\"");
}
