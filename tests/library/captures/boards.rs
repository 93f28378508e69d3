//! Boards that are hard to find, and ones that can't be.

use cellreplay::{Address, Area, ErrorKind, Rng};

use super::drawing::{Design, Page, Score, Walls, copies};
use super::{found, found_as, read_with, short_game};
use crate::{assert_has, frames, play};

fn area(text: &str) -> Area {
    Area::parse(text).unwrap()
}

#[test]
fn a_board_with_no_edges_is_not_guessed_at() {
    let bare = Design { walls: Walls::None, ..Design::plain() };
    let narrow = copies(bare.pages(&play("game: tetris\npieces: T O\nleft drop down")));
    let error = read_with(&narrow, |reader| reader.game("tetris")).unwrap_err().to_string();
    assert_has(&error, "no walls or ground mark the board's edges");
    assert_has(&error, "name the board's cells with `area`");
    let given = read_with(&narrow, |reader| reader.game("tetris").area(area("C3:L22"))).unwrap();
    assert_eq!(given.layout().board_rows(&given.end().cells)[19].matches('.').count(), 7);
    // To be looked at, the cells in use will do.
    assert_has(&found(&narrow).to_string(), "(by the cells in use)");

    // Play that reaches both sides leaves no doubt, even if the top rows are never used.
    let mut pages = bare.pages(&play("game: tetris\npieces: I I O\nleft*4 drop right*4 drop"));
    for page in &mut pages {
        area("C3:L8").cells().for_each(|cell| page.at(cell.row(), cell.column()).fill = None);
    }
    assert_eq!(found_as("tetris", &copies(pages)).area(), area("C3:L22"));
}

#[test]
fn the_borders_of_blocks_are_no_floor() {
    // In most frames, each column has a block in the bottom row or in the one above it.
    let stack = format!("game: tetris\nboard:\n{}", "|.........I|\n|IIIIIIIII.|\n");
    let dropped = "game: tetris\npieces: I I S T\nleft*3 drop right drop right*4 drop";
    for start in [dropped, &stack] {
        let game = play(&format!("{start}\n{} drop", "down left right ".repeat(8)));
        for walls in [Walls::Borders, Walls::Box, Walls::Fills] {
            let design = Design { walls, has_block_borders: true, ..Design::plain() };
            let area = found_as("tetris", &copies(design.pages(&game))).area();
            assert_eq!(area, design.board(&game), "{walls:?}\n{start}");
        }
    }
}

#[test]
fn a_colored_page_with_a_loose_preview_is_not_the_board() {
    let game = short_game();
    for walls in [Walls::Box, Walls::Fills, Walls::None] {
        let (backdrop, preview) = (Some(0xDD_E5F0), Some(false));
        let design = Design { walls, backdrop, preview, ground: [Some(0); 2], ..Design::plain() };
        assert_eq!(found_as("tetris", &copies(design.pages(&game))).area(), design.board(&game));
    }
}

#[test]
fn the_page_beside_a_narrow_shaft_of_play_is_not_the_ground() {
    let game = play("game: tetris\npieces: I\nboard:\n|GGGGG.....|\ndown down rotate left*4 drop");
    let ground = [Some(0x20_2020), Some(0x10_1018)];
    let design = Design { walls: Walls::Box, preview: Some(false), ground, ..Design::plain() };
    let pages = design.pages(&game).split_off(7);
    assert_has(&found_as("tetris", &copies(pages)).to_string(), "empty is 202020 or 101018");
}

#[test]
fn a_small_box_is_not_taken_for_the_games_board() {
    let lamp = |lit: &str| {
        let mut page = Page::default();
        page.fill("B2:E3", 0x20_2020);
        page.fill(lit, 0xFF_0000);
        page
    };
    let error =
        read_with(&copies(["B2", "C2"].map(lamp)), |reader| reader.game("tetris")).unwrap_err();
    assert_has(&error.to_string(), "only B2:E3 changes, which is too small");
}

#[test]
fn two_boards_are_an_error_that_names_both() {
    let game = short_game();
    let mut pages = Design::plain().pages(&game);
    let rival = Design { corner: Address::at('T', 3), ..Design::plain() };
    for (page, mut other) in pages.iter_mut().zip(rival.pages(&game)) {
        for cell in rival.board(&game).cells() {
            *page.at(cell.row(), cell.column()) = other.at(cell.row(), cell.column()).clone();
        }
    }
    let error = read_with(&copies(pages), |reader| reader).unwrap_err().to_string();
    assert_has(&error, "both C3:L22 and T3:AC22 change like a board");
}

#[test]
fn a_score_between_tall_walls_is_not_on_the_board() {
    let design = Design { walls: Walls::Fills, score: Score::None, ..Design::plain() };
    let mut pages = design.pages(&short_game());
    for (place, page) in pages.iter_mut().enumerate() {
        page.fill("B1:B2", design.wall_color);
        page.fill("M1:M2", design.wall_color);
        page.write("E1", "Score");
        page.write("F1", place);
    }
    let capture = found_as("tetris", &copies(pages));
    assert_has(&capture.to_string(), "board C3:L22; empty is white; score in F1");
}

#[test]
fn words_over_a_well_are_no_blocks() {
    let mut pages = Design::plain().pages(&short_game());
    let clean = read_with(&copies(pages.clone()), |reader| reader.game("tetris")).unwrap();
    pages.last_mut().unwrap().write("E12", "GAME OVER");
    let read = read_with(&copies(pages), |reader| reader.game("tetris")).unwrap();
    assert_eq!(frames(&read), frames(&clean));
}

#[test]
fn blocks_may_be_two_cells_wide() {
    let (game, design) = (short_game(), Design::plain());
    let draw = |frame| {
        let mut page = Page::default();
        for (index, block) in design.blocks(&game, frame).into_iter().enumerate() {
            for half in 0..2 {
                page.at(1 + index / 10, 1 + index % 10 * 2 + half).fill = block.or(Some(0));
            }
        }
        page
    };
    let capture = found_as("tetris", &copies(frames(&game).iter().map(draw)));
    assert_has(&capture.to_string(), "board B2:U21 as 20 rows of 10; empty is 000000");
}

#[test]
fn cards_may_lie_apart_and_take_several_cells() {
    let draw = |cards: &str| {
        let mut page = Page::default();
        for (place, face) in cards.chars().enumerate().filter(|&(_, face)| face != ' ') {
            let card = Area::sized(Address::at('B', 2).offset(place / 3 * 3, place % 3 * 3), 2, 2);
            page.fill(&card.to_string(), if face == '?' { 0x33_66CC } else { 0xFF_FFCC });
            page.write(&card.first().to_string(), face.to_string().replace('?', ""));
        }
        page
    };
    let pages = copies(["??????", "X?????", "X???X?", " ??? ?", " Y?? ?"].map(draw));
    let read = read_with(&pages, |reader| reader).unwrap();
    assert_has(&read.capture().unwrap().to_string(), "board B2:I6 as 2 rows of 3");
    assert_eq!(read.layout().board_rows(&read.frame(2).unwrap().cells), ["X..", ".X."]);
}

#[test]
fn memory_is_found_in_any_size_and_its_cards_may_touch() {
    for (side, deal, size) in
        [(1, "??", "B2:C2"), (1, "????????", "B2:I2"), (2, "????", "B2:I3 as 1 row of 4")]
    {
        let draw = |up: usize| {
            let mut page = Page::default();
            for place in 0..deal.len() {
                let card = Area::sized(Address::at('B', 2).offset(0, place * side), side, side);
                page.fill(&card.to_string(), if place < up { 0xFF_FFCC } else { 0x33_66CC });
            }
            page
        };
        assert_has(
            &found_as("memory", &copies([0, 1, 2].map(draw))).to_string(),
            &format!("board {size};"),
        );
    }
}

#[test]
fn a_game_of_numbers_keeps_them_and_its_own_figure() {
    let draw = |(turn, cells): (usize, [u32; 9])| {
        let mut page = Page::default();
        page.fill("B2:D4", 0xEE_E4DA);
        for (cell, number) in area("B2:D4").cells().zip(cells).filter(|&(_, number)| number > 0) {
            page.write(&cell.to_string(), number);
        }
        page.write("F2", "Turn");
        page.write("G2", turn);
        page.write("F4", format!("You pressed key {turn}"));
        page
    };
    let boards =
        [[2, 2, 0, 0, 0, 0, 0, 0, 0], [0, 0, 4, 2, 0, 0, 0, 0, 0], [2, 0, 16, 0, 0, 0, 0, 0, 0]];
    let read =
        read_with(&copies(boards.into_iter().enumerate().map(draw)), |reader| reader).unwrap();
    assert_eq!(read.layout().board_rows(&read.end().cells), ["2 . 16", ". . .", ". . ."]);
    assert_eq!(read.layout().figure_value(read.end(), "turn"), Some(2));
}

#[test]
fn noise_a_photograph_and_a_huge_sheet_are_refused() {
    let mut rng = Rng::new(1);
    let mut noise = |side: usize, colors: usize| {
        let mut page = Page::default();
        for index in 0..side * side {
            page.at(index / side, index % side).fill = Some(rng.below(colors) as u32 * 0x10_05);
        }
        copies([page]).remove(0).1
    };
    for (side, colors, cause) in [
        (30, 200, "more than 80 different colors"),
        (90, 2, "a board has up to 80 cells each way"),
        (40, 4000, "like a photograph"),
    ] {
        let pages = copies([noise(side, colors), noise(side, colors)]);
        let error = read_with(&pages, |reader| reader).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_has(&error.to_string(), cause);
    }
    let huge = copies([noise(225, 2)]);
    assert_has(&read_with(&huge, |reader| reader).unwrap_err().to_string(), "50,625 cells");
    assert_eq!(read_with(&huge, |reader| reader.area(area("B2:K21"))).unwrap().frame_count(), 1);
}
