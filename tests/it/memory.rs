//! Memory's rules and players.

use std::collections::HashSet;

use crate::support::{Frame, Sandbox, assert_has, last_frame, play};

/// Each card's partner is beside it.
const DEAL: &str = "deal:
|A A B B C C|
|D D E E F F|
|G G H H I I|
|J J K K L L|
|M M N N O O|
|P P Q Q R R|
";

fn clicks(inputs: &str) -> Vec<Frame> {
    play(&format!("game: memory\n{DEAL}{inputs}"))
}

fn every_card() -> String {
    let addresses = (2..=7).flat_map(|row| "BCDEFG".chars().map(move |c| format!("{c}{row}")));
    addresses.collect::<Vec<_>>().join(" ")
}

fn top_row_and_figures(frame: &Frame) -> (&str, i64, i64) {
    (&frame.board[0], frame.figures["pairs"], frame.figures["moves"])
}

#[test]
fn a_move_counts_from_the_second_card_and_a_pair_from_the_outcome() {
    let frames = clicks("b2 $D$2 B2 C2");
    let expected = [
        ("? ? ? ? ? ?", 0, 0),
        ("A ? ? ? ? ?", 0, 0),
        ("A ? B ? ? ?", 0, 1),
        ("? ? ? ? ? ?", 0, 1),
        ("A ? ? ? ? ?", 0, 1),
        ("A A ? ? ? ?", 0, 2),
        (". . ? ? ? ?", 1, 2),
    ];
    assert_eq!(frames.iter().map(top_row_and_figures).collect::<Vec<_>>(), expected);
}

#[test]
fn an_ignored_click_says_why() {
    for (inputs, why) in [
        ("B20", "B20 is ignored: it is off the board"),
        ("B2 B2", "already face up"),
        ("B2 C2 C2", "already found"),
        ("B2 info", "Click two cards"),
        ("B2 K7", "Click two cards"),
    ] {
        let frames = clicks(inputs);
        let [.., before, ignored] = &frames[..] else { unreachable!() };
        assert_has(&ignored.caption, why);
        assert_eq!((&ignored.board, &ignored.figures), (&before.board, &before.figures));
    }
}

#[test]
fn only_the_buttons_work_after_the_end_and_start_deals_again() {
    let frames = clicks(&format!("{} info J2", every_card()));
    let [.., end, _, fresh] = &frames[..] else { unreachable!() };
    assert!(end.caption.starts_with("Game over"));
    assert_eq!(top_row_and_figures(end), (". . . . . .", 18, 18));
    assert_eq!(top_row_and_figures(fresh), ("? ? ? ? ? ?", 0, 0));

    let sandbox = Sandbox::new();
    sandbox.write("late.txt", format!("game: memory\n{DEAL}{} B2", every_card()));
    sandbox.refuses("simulate --script late.txt", "`B2` comes after the game's end");
}

#[test]
fn a_recorded_script_holds_every_deal() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "game: memory\nseed: 5\nB2 start B2 C2 start D4");
    let frames = sandbox.frames("simulate --script game.txt --record again.txt");
    assert_eq!(sandbox.text("again.txt").matches("deal:").count(), 3);
    assert_eq!(sandbox.frames("simulate --script again.txt --seed 6"), frames);
}

#[test]
fn a_wrong_deal_names_the_card() {
    let sandbox = Sandbox::new();
    for (old, new, cause) in [
        (
            "R R",
            "R a",
            "game.txt:8:12: a deal is 18 pairs, but this is a third `A`, and there is no pair of `R`",
        ),
        ("E E", "E X", "game.txt:4:8: unknown card `X`"),
        ("C C", "C", "game.txt:3:2: this row has 5 cards, not 6"),
        ("|P P Q Q R R|", "", "a deal has 6 rows, and this has 5"),
    ] {
        sandbox.write("game.txt", format!("game: memory\n{}", DEAL.replace(old, new)));
        sandbox.refuses("simulate --script game.txt", cause);
    }
}

#[test]
fn under_colors_a_pair_agrees_in_symbol_and_background() {
    let rows: Vec<_> =
        "ABCDEF".chars().map(|c| format!("|{c}r {c}g {c}b {c}r {c}g {c}b|")).collect();
    let script =
        format!("game: memory\nrules: colours\ndeal:\n{}\nB2 C2 B2 B3 B2 E2", rows.join("\n"));
    assert_eq!(top_row_and_figures(&last_frame(&script)), (". ? ? . ? ?", 1, 3));

    let sandbox = Sandbox::new();
    sandbox.write("game.txt", script);
    sandbox.ok("simulate --script game.txt -o game.xlsx");
    let cells = sandbox.json(0, "show game.xlsx --cells --sheet 'Frame 2' --range B2:C2");
    let [red, green] = [0, 1].map(|index| &cells["cells"][index]);
    assert!(red["value"] == green["value"] && red["fill"] != green["fill"], "{cells}");
}

#[test]
fn perfect_averages_the_exact_number_of_moves_and_never_needs_more_than_35() {
    let standings = Sandbox::new().json(0, "arena --game memory --seeds 1..20000");
    let [mean, margin, most] =
        ["mean", "margin", "max"].map(|key| standings[0][key].as_f64().unwrap());
    assert!((mean - 28.533_182).abs() <= 1.5 * margin && margin < 0.02, "{standings}");
    assert!(most <= 35.0);
}

#[test]
fn a_longer_memory_needs_fewer_moves() {
    let players = "perfect forgetful:12 forgetful:3 random";
    let standings =
        Sandbox::new().json(0, &format!("arena --game memory --seeds 1..100 --player {players}"));
    let means = [0, 1, 2, 3].map(|index| standings[index]["mean"].as_f64().unwrap());
    assert!(means.is_sorted_by(|a, b| a < b), "{means:?}");
}

#[test]
fn a_player_goes_to_a_partner_only_after_it_has_seen_it() {
    let mut seen = HashSet::new();
    let mut partners = 0;
    for frame in play("game: memory\nseed: 7\nplayer: perfect") {
        let Some(input) = frame.input else { continue };
        if let Some(place) = frame.note.unwrap().strip_prefix("saw its partner at ") {
            assert!(place == input && seen.contains(place));
            partners += 1;
        }
        seen.insert(input);
    }
    assert_eq!(seen.len(), 36);
    assert!(partners > 10);
}

#[test]
fn a_smaller_deal_starts_in_the_same_cell_and_ends_with_its_last_pair() {
    let frames = play("game: memory\nsize: 3x2\ndeal:\n|A B C|\n|A B C|\nE2 B4 B2 B3 C2 C3 D2 D3");
    assert_eq!(frames[2].board, ["? ? ?", "? ? ?"]);
    assert_eq!(frames[3].board, ["A ? ?", "? ? ?"]);
    assert_eq!(top_row_and_figures(frames.last().unwrap()), (". . .", 3, 3));

    let sandbox = Sandbox::new();
    for (size, rules) in [("2x1", "classic"), ("4x4", "colors"), ("5x6", "classic")] {
        let game = format!("--game memory --rules {rules} --seed 3 --set size={size}");
        let result =
            sandbox.json(0, &format!("simulate {game} -o game.xlsx -o game.txt -o game.gif"));
        assert_has(&result.to_string(), "won");
        assert_has(&sandbox.text("game.txt"), &format!("size: {size}\n"));
        sandbox.ok("verify game.xlsx");
        sandbox.ok("verify game.xlsx --game memory");
    }
    for size in ["3x3", "8x8", "0x2", "4", "4x"] {
        sandbox.refuses(
            &format!("simulate --game memory --set size={size} -o no.xlsx"),
            "such as 4x3",
        );
    }
}
