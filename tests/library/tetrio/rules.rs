//! Each expected value is worked out from the rules, as `docs/reference/tetrio-rules.md` states them.

use serde_json::{Value, json};

use super::{IJT, TIL, ZT, play};

fn handling(handling: Value) -> Value {
    Value::Object([("handling".into(), handling)].into_iter().collect())
}

fn board(options: &Value, words: &str) -> String {
    play(IJT, options, words).board().into()
}

#[test]
fn a_seed_deals_its_bags() {
    // Seed 1 deals O J I L S T Z, and then T O.
    let dealt = |options: Value| {
        let top_piece = |count: usize| {
            let played = play(1, &options, &"+hardDrop@0 ".repeat(count));
            played.board().chars().find(char::is_ascii_alphabetic).unwrap()
        };
        (1..=9).map(top_piece).collect::<String>()
    };
    assert_eq!(dealt(json!({})), "OJILSTZTO");
    assert_eq!(dealt(json!({"no_szo": true})), "JILSTZOTO");
}

#[test]
fn a_direction_repeats_after_its_delay_to_the_subframe() {
    let options = handling(json!({"das": 9.5, "arr": 2}));
    for (time, row) in [
        ("9.4", "....IIII.."),
        ("9.5", ".....IIII."),
        ("11.4", ".....IIII."),
        ("11.5", "......IIII"),
    ] {
        assert_eq!(board(&options, &format!("moveRight@0 hardDrop@{time}")), row, "{time}");
    }
    assert_eq!(board(&options, "!moveRight@0 hardDrop@0.1"), ".....IIII.");
    let instant = handling(json!({"das": 5, "arr": 0}));
    assert_eq!(board(&instant, "moveLeft@0 hardDrop@5"), "IIII......");
}

#[test]
fn letting_go_hands_over_to_the_other_direction() {
    let words = "moveLeft@0 moveRight@20 /moveRight@21 hardDrop@25";
    assert_eq!(board(&handling(json!({"arr": 0})), words), "IIII......");
    assert_eq!(board(&handling(json!({"arr": 0, "cancel": true})), words), ".IIII.....");
}

#[test]
fn a_new_piece_waits_out_the_pause_before_it_repeats() {
    let options = handling(json!({"arr": 0, "dcd": 5}));
    let after = |time| board(&options, &format!("moveLeft@0 hardDrop@20 hardDrop@{time}"));
    assert_eq!(after("24.9"), "...J....../...JJJ..../IIII......");
    assert_eq!(after("25"), "J........./JJJ......./IIII......");
}

#[test]
fn drops_score_by_the_rows_that_gravity_has_left() {
    let score = |options: &Value, words| play(IJT, options, words).figures().score;
    assert_eq!(score(&json!({}), "hardDrop@1"), 2 * 21);
    assert_eq!(score(&json!({}), "hardDrop@2"), 2 * 20);
    assert_eq!(score(&json!({"g": 1}), "hardDrop@10"), 2 * 11);
    // From the tick after the margin, 1 + 2 + 3 rows.
    assert_eq!(score(&json!({"g": 0, "gincrease": 60, "gmargin": 5}), "hardDrop@9"), 2 * 15);
    assert_eq!(score(&handling(json!({"sdf": 41})), "softDrop@0 /softDrop@1 hardDrop@1"), 21);
}

#[test]
fn the_least_soft_drop_counts_for_each_step_of_time() {
    let score = |words| play(IJT, &handling(json!({"sdf": 20})), words).figures().score;
    assert_eq!(score("softDrop@0 /softDrop@5 hardDrop@5"), 5 + 2 * 16);
    assert_eq!(score("softDrop@0 /chat@2.5 /softDrop@5 hardDrop@5"), 6 + 2 * 15);
}

#[test]
fn a_piece_locks_after_its_delay_or_its_last_reset() {
    let pieces = |safelock: bool, words: &str| {
        let options = handling(json!({"sdf": 41, "safelock": safelock}));
        play(IJT, &options, &format!("softDrop@0 /softDrop@1 {words}")).figures().pieces
    };
    assert_eq!([pieces(false, "end@30"), pieces(false, "end@31")], [0, 1]);
    assert_eq!(
        [pieces(false, "+moveLeft@20 end@50"), pieces(false, "+moveLeft@20 end@51")],
        [0, 1]
    );
    let fourteen = "+moveLeft@2 +moveRight@2 ".repeat(7);
    assert_eq!(
        [pieces(false, &fourteen), pieces(false, &(fourteen.clone() + "+moveLeft@2"))],
        [0, 1]
    );
    assert_eq!([pieces(true, "hardDrop@37"), pieces(true, "hardDrop@38")], [1, 2]);
    assert_eq!(pieces(false, "hardDrop@37"), 2);
}

#[test]
fn turns_kick_off_the_floor() {
    let on_floor = |seed, allow180: bool, key: &str| {
        let options = json!({"allow180": allow180, "handling": {"sdf": 41}});
        play(seed, &options, &format!("softDrop@0 {key}@1 hardDrop@1")).board().to_owned()
    };
    assert_eq!(on_floor(IJT, true, "rotateCW"), ["......I..."; 4].join("/"));
    assert_eq!(on_floor(IJT, true, "rotateCCW"), ["...I......"; 4].join("/"));
    assert_eq!(on_floor(TIL, true, "rotate180"), "...TTT..../....T.....");
    assert_eq!(on_floor(TIL, false, "rotate180"), "....T...../...TTT....");
}

#[test]
fn hold_works_once_for_each_piece() {
    let words = "+hold@0 +hold@1 hardDrop@2";
    assert_eq!(board(&json!({}), words), "...J....../...JJJ....");
    assert_eq!(board(&json!({"infinite_hold": true}), words), "...IIII...");
    assert_eq!(board(&json!({"display_hold": false}), "hold@0 hardDrop@1"), "...IIII...");
    let held_down =
        board(&handling(json!({"ihs": "hold"})), "hardDrop@0 hold@1 hardDrop@2 hardDrop@3");
    assert!(held_down.starts_with("...J"), "{held_down}");
}

/// Without gravity, so that a drop's points are plain to see.
fn still(mut options: Value) -> Value {
    options["g"] = 0.into();
    options["handling"] = json!({"sdf": 41, "das": 1, "arr": 0});
    options
}

#[test]
fn a_t_spin_is_full_with_both_front_corners() {
    let words = "1:2@0 hardDrop@30 rotateCCW@31 +moveLeft@32 +moveLeft@33 softDrop@34 /softDrop@35 rotateCCW@35 hardDrop@36";
    let full = play(ZT, &still(json!({})), words);
    assert_eq!(full.board(), "...ZZ...../.TTTZZ....");
    assert_eq!((full.figures().score, full.figures().attack), (42 + 20 + 800, 2));

    // The I lands, and the T comes out of hold to turn against the wall.
    let words = "1:0@0 hold@0 moveRight@1 /moveRight@5 hardDrop@30 hold@31 moveLeft@32 softDrop@40 /softDrop@41 rotateCW@41 hardDrop@42";
    let mini = play(TIL, &still(json!({})), words).figures();
    assert_eq!((mini.lines, mini.score, mini.attack), (1, 42 + 20 + 200, 0));
}

#[test]
fn a_quad_attacks_and_cancels_what_waits() {
    let quad = "4:0@0 hardDrop@30 rotateCCW@31 moveLeft@32 /moveLeft@39";
    let attack =
        |options| play(TIL, &still(options), &format!("{quad} hardDrop@40")).figures().attack;
    assert_eq!(attack(json!({})), 4);
    assert_eq!(attack(json!({"garbagespecialbonus": true})), 5);
    assert_eq!(attack(json!({"garbagemultiplier": 1.7})), 6);
    assert_eq!(attack(json!({"hasgarbage": false})), 0);

    let risen = |options| {
        let words = format!("{quad} 10:9@39 hardDrop@40 hardDrop@70");
        play(TIL, &still(options), &words).board().matches("GGGGGGGGG.").count()
    };
    assert_eq!([risen(json!({})), risen(json!({"openerphase": 14}))], [6, 2]);
}

#[test]
fn an_all_clear_has_its_own_attack_and_points() {
    let figures = play(IJT, &still(json!({"boardwidth": 4})), "hardDrop@0").figures();
    assert_eq!((figures.lines, figures.score, figures.attack), (1, 42 + 100 + 3500, 10));
    let levels = json!({"boardwidth": 4, "levels": true, "levelspeed": 0.2});
    assert_eq!(play(IJT, &levels, "hardDrop@0").figures().score, 42 + 2 * 3600);
}

#[test]
fn garbage_rises_once_it_has_travelled_and_up_to_the_cap() {
    let rows = |words| board(&json!({}), words).matches("GGGGGGGGG.").count();
    assert_eq!(rows("3:9@10 hardDrop@29.9"), 0);
    assert_eq!(rows("3:9@10 hardDrop@30"), 3);
    assert_eq!(rows("11:9@10 hardDrop@30"), 8);
    assert_eq!(rows("11:9@10 hardDrop@30 hardDrop@31"), 11);
    assert_eq!(rows("8:99@10 hardDrop@30 hardDrop@31"), 8, "a hole is never off the board");
    // This seed's draws, as columns, are 3 0 3 9.
    let drawn = board(&json!({}), "2@0 1@0 hardDrop@30");
    assert_eq!(drawn, "...IIII.../GGG.GGGGGG/GGG.GGGGGG/GGGGGGGGG.");
}

#[test]
fn a_game_takes_no_keys_after_its_end() {
    // The stack is 1, 3, 5 and 7 rows high after I, J, T and S. Pieces appear in rows 6 and 7.
    let pieces = |options| play(IJT, &options, &"+hardDrop@0 ".repeat(9)).figures().pieces;
    assert_eq!(pieces(json!({"boardheight": 4, "nolockout": true})), 4);
    assert_eq!(
        pieces(json!({"boardwidth": 4, "objective_type": "lines", "objective_count": 1})),
        1
    );
    let timed = json!({"objective_type": "timed", "objective_time": 1000});
    assert_eq!(play(IJT, &timed, "hardDrop@59.9 hardDrop@60").figures().pieces, 1);

    // Four rows of garbage put the J wholly above the board, at its side.
    let words = "4:5@0 hardDrop@30 moveLeft@31 hardDrop@40 /moveLeft@40 +moveRight@41 hardDrop@42";
    let pieces = |nolockout: bool| {
        let options = still(json!({"boardheight": 4, "nolockout": nolockout}));
        play(IJT, &options, words).figures().pieces
    };
    assert_eq!([pieces(false), pieces(true)], [2, 3]);
}
