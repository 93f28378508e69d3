//! Seeded property tests over random play.

use cellreplay::Rng;

use crate::support::{Frame, NO_FILL, RULE_SETS, Sandbox, solid};

fn random_game(sandbox: &Sandbox, game: &str, seed: u64, flags: &str) -> Vec<Frame> {
    sandbox.frames(&format!("simulate {game} --player random --seed {seed} {flags}"))
}

#[test]
fn any_tetris_inputs_keep_the_invariants() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(1);
    let mut rows_cleared = 0;
    for seed in 0..60 {
        // A shaft under the spawn, so that random play clears rows.
        let rows = "|GGG....GGG|\n".repeat(rng.below(4)) + &"|GGGG..GGGG|\n".repeat(rng.below(6));
        sandbox.write("start.txt", format!("game: tetris\nlines: 0\nboard:\n{rows}"));
        let frames = random_game(&sandbox, "--script start.txt", seed, "");
        let mut blocks = rows.matches('G').count() as i64;
        for (frame, number) in frames.iter().zip(0..) {
            blocks += 4 * i64::from(frame.caption.ends_with("appears"));
            assert_eq!(frame.number, number);
            assert_eq!(
                frame.blocks() as i64,
                blocks - frame.figures["score"],
                "seed {seed}: {frame:?}"
            );
        }
        for pair in frames.windows(2) {
            let full = pair[0].board.iter().filter(|row| !row.contains('.')).count() as i64;
            let gain = pair[1].figures["score"] - pair[0].figures["score"];
            assert_eq!(gain, if pair[0].caption.ends_with("lands") { 10 * full } else { 0 });
            rows_cleared += gain / 10;
        }
        assert!(frames.last().unwrap().caption.starts_with("Game over"));
    }
    assert!(rows_cleared > 5, "only {rows_cleared} rows cleared");
}

#[test]
fn any_clicks_keep_the_invariants() {
    let mut rng = Rng::new(2);
    for seed in 0..10 {
        let mut click = || format!("{}{}", char::from(b'A' + rng.below(9) as u8), 1 + rng.below(8));
        let clicks: Vec<_> = (0..400).map(|_| click()).collect();
        let frames =
            crate::support::play(&format!("game: memory\nseed: {seed}\n{}", clicks.join(" ")));
        assert_eq!(frames.iter().filter(|frame| frame.input.is_some()).count(), 400);
        for frame in &frames {
            let cards = frame.board.concat();
            assert!(cards.matches(char::is_alphabetic).count() <= 2);
            assert_eq!(cards.matches('.').count() as i64, 2 * frame.figures["pairs"]);
            assert!(frame.figures["pairs"] <= frame.figures["moves"]);
        }
    }
}

#[test]
fn what_is_recorded_replays_and_what_is_written_is_read_back() {
    let sandbox = Sandbox::new();
    let looks = ["", "--layout player", "--palette colorblind --letters", "--max-sheets 17"];
    for game in RULE_SETS {
        for (look, seed) in looks.iter().zip(0..) {
            let flags = format!("--max-frames 60 --record game.txt -o game.xlsx {look}");
            let frames = random_game(&sandbox, game, seed, &flags);
            assert_eq!(sandbox.frames("simulate --script game.txt"), frames, "{game} {look}");
            assert_eq!(sandbox.shown("game.xlsx"), frames, "{game} {look}");
            sandbox.ok("verify game.xlsx");
        }
    }
}

#[test]
fn any_single_edit_to_a_board_cell_or_figure_is_caught_and_named() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(3);
    let fills = ["-", "FF0000", "00FF00", "C0C0C0", "808080", "FC0000", "123456"];
    let values = ["", "", "", "x", "1", "10.5", "♥"];
    for (game, (top, rows, columns), figures) in [
        (RULE_SETS[0], (1, 20, 10), &["O1"][..]),
        (RULE_SETS[1], (1, 20, 10), &["O1", "O2", "O3"]),
        (RULE_SETS[3], (2, 6, 6), &["K4", "K5"]),
        (RULE_SETS[4], (2, 6, 6), &["K4", "K5"]),
    ] {
        let frames =
            random_game(&sandbox, game, 4, "--max-frames 12 --view standard -o game.xlsx").len();
        let cells = sandbox.ok("show game.xlsx --cells");
        for round in 0..40 {
            let frame = rng.below(frames);
            let sheet = format!("Frame {frame}");
            let is_figure = round % 5 == 0;
            let address = if is_figure {
                figures[rng.below(figures.len())].into()
            } else {
                format!("{}{}", char::from(b'B' + rng.below(columns) as u8), top + rng.below(rows))
            };
            let stored =
                cells.lines().find_map(|line| line.strip_prefix(&format!("{sheet}\t{address}\t")));
            let old = stored.unwrap_or("-\t").split_once('\t').unwrap();
            let change = || match rng.below(2) {
                0 if !is_figure => (fills[rng.below(fills.len())], old.1),
                _ => (old.0, values[rng.below(values.len())]),
            };
            let (fill, value) = std::iter::repeat_with(change).find(|new| *new != old).unwrap();
            let fill = if fill == "-" { NO_FILL.into() } else { solid(fill) };
            sandbox.edit("game.xlsx", "edited.xlsx", |book| {
                book.set_cell(&sheet, &address, &fill, value);
            });

            let verdict = sandbox.json(1, "verify edited.xlsx")["workbooks"][0].take();
            for verdict in [verdict, sandbox.json(1, "diff game.xlsx edited.xlsx")] {
                let first = &verdict["differences"][0];
                let is_named = first["frame"] == frame && first["cell"] == *address;
                assert!(
                    is_named && verdict["difference_count"] == 1,
                    "{sheet} {address}: {verdict}"
                );
            }
        }
    }
}
