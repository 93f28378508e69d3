//! Our own games, drawn in seeded random ways, must come back as they were played.

use std::collections::HashMap;

use cellreplay::{Recording, Rng};

use super::drawing::{Design, Page, Score, Walls};
use super::read_with;
use crate::{frames, play};

/// Set `CAPTURE_SEEDS` for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CAPTURE_SEEDS").map_or(40, |count| count.parse().unwrap())
}

/// Names and orders the sheets in one of the usual ways, with repeats, notes and a live sheet.
fn arrange(rng: &mut Rng, pages: Vec<Page>) -> Vec<(String, Page)> {
    let last = pages.last().unwrap().clone();
    let pages: Vec<Page> =
        pages.into_iter().flat_map(|page| vec![page; 1 + usize::from(rng.below(8) == 0)]).collect();
    let naming = rng.below(4);
    let name = |index: usize| match naming {
        0 => format!("Sheet1 ({})", index + 2),
        1 => format!("Tabelle{}", index + 4),
        2 => format!("move_{index:03}"),
        _ => format!("{index} {}", ["left", "down", "drop"][index % 3]),
    };
    let mut sheets: Vec<(String, Page)> = (0..).map(name).zip(pages).collect();
    match rng.below(4) {
        0 => sheets.reverse(),
        1 => sheets.sort_by(|a, b| a.0.cmp(&b.0)),
        _ => {}
    }
    if rng.below(2) == 0 {
        sheets.insert(0, (if naming == 0 { "Sheet1" } else { "Game" }.into(), last));
    }
    if rng.below(2) == 0 {
        let mut notes = Page::default();
        notes.write("A1", "How to play");
        notes.fill("A1:F1", 0xFF_CC00);
        notes.write("B3", "Score");
        notes.write("C3", 99);
        let name = ["Notes", "Tabelle2"][rng.below(2)];
        sheets.insert(rng.below(sheets.len() + 1), (name.into(), notes));
    }
    if rng.below(3) == 0 {
        sheets.insert(rng.below(sheets.len() + 1), ("Tabelle3".into(), Page::default()));
    }
    sheets
}

/// Checks the board's place, each cell of each frame, and the score.
fn assert_comes_back(game: &Recording, design: &Design, rng: &mut Rng, seed: u64) {
    let sheets = arrange(rng, design.pages(game));
    let mut drawn: Vec<_> = (frames(game).iter())
        .map(|frame| {
            (design.blocks(game, frame), (design.score != Score::None).then(|| frame.figures[0]))
        })
        .collect();
    drawn.dedup();
    for is_named in [true, false] {
        let case = format!("seed {seed}, named {is_named}, {design:x?}");
        let read = read_with(&sheets, |reader| {
            if is_named { reader.game(game.game()).rules(game.rules()) } else { reader }
        });
        let read = read.unwrap_or_else(|error| panic!("{error}\n{case}"));
        let case = format!("{}\n{case}", read.capture().unwrap());
        assert_eq!(read.capture().unwrap().area(), design.board(game), "{case}");
        assert_eq!(read.frame_count(), drawn.len(), "{case}");
        let mut tiles = HashMap::new();
        for (frame, (blocks, score)) in frames(&read).iter().zip(&drawn) {
            assert_eq!(read.layout().figure_value(frame, "score"), *score, "{case}");
            for (&tile, block) in frame.cells.iter().zip(blocks) {
                assert_eq!(*tiles.entry(block).or_insert(tile), tile, "{case}");
            }
        }
        assert_eq!(tiles.len(), read.layout().tiles().len(), "{case}");
        assert!(game.game() == "memory" || tiles[&None] == 0, "{case}");
    }
}

#[test]
fn tetris_comes_back_however_it_is_drawn() {
    // With these seeds, the blocks and the walls have one color, and the ground has two.
    for seed in seeds().chain([1072, 1780]) {
        let mut rng = Rng::new(seed);
        let rules = ["classic", "guideline"][rng.below(2)];
        // Blocks that never move, with a shaft between them.
        let stack = "|GGG....GGG|\n".repeat([0, 0, 3, 13][rng.below(4)]);
        let board = if stack.is_empty() { stack } else { format!("board:\n{stack}") };
        let keys = ["left", "right", "left", "right", "rotate", "down", "drop"];
        let keys: Vec<_> = (0..rng.below(14)).map(|_| keys[rng.below(keys.len())]).collect();
        let keys = if board.is_empty() {
            keys.join(" ")
        } else {
            keys[..keys.len().min(3)].join(" ").replace("drop", "down")
        };
        let game = play(&format!(
            "game: tetris\nrules: {rules}\nseed: {seed}\n{board}down down {keys} down"
        ));
        assert_comes_back(&game, &Design::random(&mut rng), &mut rng, seed);
    }
}

#[test]
fn memory_comes_back_however_it_is_drawn() {
    // With seed 112, the page and a row of covered cards look like stripes. With 192, the
    // frames that are sampled have no card up.
    for seed in seeds().step_by(2).chain([112, 192]) {
        let mut rng = Rng::new(seed);
        let length = 6 + rng.below(20);
        let game =
            play(&format!("game: memory\nseed: {seed}\nplayer: random\nmax-frames: {length}"));
        let any = Design::random(&mut rng);
        let design = Design {
            palette: Design::plain().palette,
            ground: [any.ground[0]; 2],
            wall_color: 0x77_7777,
            walls: if any.walls == Walls::Borders { Walls::None } else { any.walls },
            preview: None,
            ..any
        };
        assert_comes_back(&game, &design, &mut rng, seed);
    }
}
