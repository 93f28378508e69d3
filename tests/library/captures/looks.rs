//! Cells are read as they look: with their symbol's color, and what conditional formats give them.

use cellreplay::{Color, Format, Games, Input, Reader, Recording, Verification};
use rust_xlsxwriter::{self as xlsx, Workbook, Worksheet};

/// Three sheets, on each of which `draw` puts a board in B2:E5. It is told the sheet's place.
fn capture(draw: impl Fn(&mut Worksheet, u16)) -> Recording {
    let mut workbook = Workbook::new();
    for place in 0..3 {
        draw(workbook.add_worksheet(), place);
    }
    let input = Input::bytes("theirs.xlsx", workbook.save_to_buffer().unwrap());
    let board = cellreplay::Area::parse("B2:E5").unwrap();
    Reader::new(&Games::built_in()).area(board).read(input).unwrap()
}

fn bytes(game: &Recording, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    game.write(format, &mut bytes).unwrap();
    bytes
}

/// A board of discs, of which one more is red on each sheet.
fn discs(red: u32) -> Recording {
    capture(|sheet, place| {
        for (row, column) in (1..5).flat_map(|row| (1..5).map(move |column| (row, column))) {
            let ink = if row == 4 && column <= place { red } else { 0xFFFFFF };
            let format = xlsx::Format::new().set_background_color(0x2255CC).set_font_color(ink);
            sheet.write_with_format(row, column, "●", &format).unwrap();
        }
    })
}

#[test]
fn symbols_that_differ_only_in_color_are_two_tiles_in_each_file() {
    let game = discs(0xFF4444);
    let looks: Vec<_> =
        game.layout().tiles().iter().map(|tile| (&*tile.symbol, tile.ink_color())).collect();
    assert_eq!(looks, [("●", Color::from_rgb(0xFFFFFF)), ("●", Color::from_rgb(0xFF4444))]);
    assert_eq!(game.layout().board_rows(&game.end().cells)[3], "##..");

    let games = Games::built_in();
    let saved = || Input::bytes("ours.xlsx", bytes(&game, Format::Workbook));
    assert!(Verification::new(&games).check(saved()).unwrap().passed());
    assert_eq!(
        Reader::new(&games).read(saved()).unwrap().frame(2).unwrap().cells,
        game.end().cells
    );
    let yellow = Input::bytes("yellow.xlsx", bytes(&discs(0xFFDD00), Format::Workbook));
    let verdict = cellreplay::Diff::new().compare(saved(), yellow).unwrap();
    crate::assert_has(verdict.differences()[0].message(), "written in FF4444; new");
}

#[test]
fn emoji_that_the_font_lacks_still_differ_in_a_picture() {
    let picture = |symbols: [&str; 3]| {
        let game = capture(|sheet, place| {
            sheet.write(1, 1, symbols[usize::from(place)]).unwrap();
        });
        bytes(&game, Format::Png)
    };
    assert_ne!(picture(["🍎", "🍌", "🍎"]), picture(["🍌", "🍎", "🍎"]));
}

#[test]
fn a_conditional_format_that_compares_values_is_drawn() {
    use xlsx::ConditionalFormatCellRule as Rule;
    let black = xlsx::Format::new().set_background_color(0x101010).set_font_color(0x101010);
    let by_value = |rule| xlsx::ConditionalFormatCell::new().set_rule(rule).set_format(&black);
    let by_formula = |rule| xlsx::ConditionalFormatFormula::new().set_rule(rule).set_format(&black);
    let top_row = |left: u16, add_rule: &dyn Fn(&mut Worksheet)| {
        let game = capture(|sheet, _| {
            sheet.write_row(1, left, [0, 1, 2, 3]).unwrap();
            add_rule(sheet);
        });
        let tiles =
            game.end().cells[..4].iter().map(|&tile| &game.layout().tiles()[usize::from(tile)]);
        assert!(tiles.clone().all(|tile| tile.fill.is_none() || tile.symbol.is_empty()));
        let row: String = tiles.map(|tile| if tile.fill.is_some() { '#' } else { '.' }).collect();
        (row, game.capture().unwrap().doubts().len())
    };
    for (rule, row) in [
        (Rule::GreaterThan(0), ".###"),
        (Rule::LessThanOrEqualTo(1), "##.."),
        (Rule::NotEqualTo(2), "##.#"),
        (Rule::Between(1, 2), ".##."),
        (Rule::NotBetween(1, 2), "#..#"),
    ] {
        let add = |sheet: &mut Worksheet| {
            sheet.add_conditional_format(1, 1, 4, 4, &by_value(rule.clone())).unwrap();
        };
        assert_eq!(top_row(1, &add), (row.into(), 0));
    }
    for (left, rule, row, doubts) in [
        (1, "=B2>=2", "..##", 0),
        (1, "=$C$2=B2", ".#..", 0),
        (9, "=J2>1", "..##", 0),
        (1, "=MOD(B2,2)=1", "....", 1),
    ] {
        let add = |sheet: &mut Worksheet| {
            sheet.add_conditional_format(1, 1, 4, 4, &by_formula(rule)).unwrap();
        };
        assert_eq!(top_row(left, &add), (row.into(), doubts), "{rule}");
    }
}
