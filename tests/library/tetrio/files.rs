//! Reading replays: their layouts, their records, and what is refused.

use cellreplay::ErrorKind;
use cellreplay::tetris::tetrio::Replay;
use serde_json::{Value, json};

use super::{IJT, MATCH, events, file, parse};

fn the_match() -> Value {
    serde_json::from_str(MATCH).unwrap()
}

fn refusal(file: &Value) -> (ErrorKind, String) {
    let error = parse(file).unwrap_err();
    (error.kind(), error.message().into())
}

/// A board as a file has it, with these bottom rows.
fn board(rows: &[&str]) -> Value {
    let cell = |letter: char| match letter {
        '.' => Value::Null,
        'G' => "gb".into(),
        _ => letter.to_lowercase().to_string().into(),
    };
    let empty = std::iter::repeat_n(&"..........", 40 - rows.len());
    empty.chain(rows).map(|row| row.chars().map(cell).collect::<Value>()).collect()
}

#[test]
fn a_match_is_as_recorded_however_its_json_is_written() {
    // This also sorts the keys, so that `data` comes before `type`.
    let pretty = serde_json::to_string_pretty(&the_match()).unwrap().replace('\n', "\r\n");
    for text in
        [MATCH.into(), format!("\u{feff}{pretty}"), MATCH.replace("moveLeft", "mov\\u0065Left")]
    {
        let replay = Replay::parse(&text).unwrap();
        let seats: Vec<_> =
            replay.games().iter().map(|game| (game.round(), game.player())).collect();
        assert_eq!(seats, [(1, "north"), (1, "south"), (2, "south"), (2, "north")]);
        for game in replay.games() {
            assert_eq!(game.play().mismatches(), []);
        }
    }
}

#[test]
fn a_game_is_chosen_by_round_and_by_name_or_place() {
    let games = cellreplay::Games::built_in();
    let file = || cellreplay::Input::bytes("match", MATCH.as_bytes());
    let read = |round: Option<usize>, player: Option<&str>| {
        let reader =
            round.into_iter().fold(cellreplay::Reader::new(&games), cellreplay::Reader::round);
        player.into_iter().fold(reader, cellreplay::Reader::player).read(file())
    };
    assert_eq!(
        read(Some(2), Some("NORTH")).unwrap().script(),
        read(Some(2), Some("2")).unwrap().script()
    );
    assert_eq!(read(Some(2), Some("1")).unwrap().player(), "south");
    assert_eq!(
        cellreplay::Verification::new(&games).player("south").check(file()).unwrap().compared(),
        2
    );
    let error = |round, player| read(round, player).unwrap_err().message().to_owned();
    assert!(error(None, None).contains("round 1: 1 north, 2 south\n  round 2: 1 south, 2 north"));
    assert!(error(Some(3), None).contains("there is no round 3; the last is 2"));
    assert!(error(Some(1), Some("east")).contains("there is no player `east`"));
}

#[test]
fn a_changed_record_is_noticed_and_changes_nothing_in_the_game() {
    let right = Replay::parse(MATCH).unwrap().games()[0].play();
    let end =
        the_match()["replay"]["rounds"][0][0]["replay"]["events"].as_array().unwrap().len() - 1;
    for (path, value, what) in [
        ("results/stats/piecesplaced".into(), json!(99), "pieces"),
        ("results/stats/lines".into(), json!(99), "lines"),
        ("results/stats/garbage/attack".into(), json!(99), "attack"),
        ("results/stats/score".into(), json!(99), "score"),
        (format!("events/{end}/data/game/board/0/0"), json!("t"), "board"),
    ] {
        let mut changed = the_match();
        *changed.pointer_mut(&format!("/replay/rounds/0/0/replay/{path}")).unwrap() = value;
        let played = parse(&changed).unwrap().games()[0].play();
        let found: Vec<_> = played.mismatches().iter().map(|mismatch| mismatch.what).collect();
        assert_eq!((found, played.is_as_recorded()), (vec![what], what == "score"));
        assert_eq!((played.figures(), played.board()), (right.figures(), right.board()));
    }
}

/// A game of version 15, with a snapshot before frame 50.
fn old_game(snapshot: &[&str]) -> Value {
    let options = json!({
        "version": 15, "seed": IJT, "username": "west", "bagtype": "7bag", "passthrough": false,
        "garbagecapincrease": false, "objective": {"type": "none"}, "handling": {"arr": 2},
    });
    let garbage = |kind: &str| {
        let data = json!({"type": "garbage", "amt": 1, "x": 2, "column": 7});
        let message = json!({"type": kind, "data": data, "sender": "east", "cid": 1});
        json!({"frame": 0, "type": "ige", "data": {"type": "ige", "data": message}})
    };
    let stats = json!({"piecesplaced": 2, "lines": 0, "score": 78, "garbage": {"attack": 0}});
    let last = board(&["...J......", "...JJJ....", "...IIII...", "GGGGGGG.GG"]);
    let mut all = vec![
        json!({"frame": 0, "type": "full", "data": {"options": options}}),
        json!({"frame": 0, "type": "targets", "data": {"type": "targets", "data": ["an id"]}}),
        garbage("interaction"),
        garbage("interaction_confirm"),
    ];
    all.extend(events("+hardDrop@49 +hardDrop@50"));
    all.push(json!({"frame": 50, "type": "full", "data": {"game": {"board": board(snapshot)}}}));
    let export = json!({"stats": stats, "game": {"board": last}});
    all.push(json!({"frame": 60, "type": "end", "data": {"export": export}}));
    json!({"events": all})
}

#[test]
fn the_old_layout_is_read_and_its_snapshots_are_compared() {
    let right = old_game(&["...IIII...", "GGGGGGG.GG"]);
    for file in [json!({"data": right}), json!({"data": [{"replays": [right]}]})] {
        let replay = parse(&file).unwrap();
        let game = &replay.games()[0];
        assert_eq!(
            (game.player(), game.version(), game.play().mismatches()),
            ("west", 15, &[][..])
        );
    }
    let wrong = json!({"data": old_game(&["..IIII....", "GGGGGGG.GG"])});
    let played = parse(&wrong).unwrap().games()[0].play();
    assert!(!played.is_as_recorded());
    assert_eq!(
        played.mismatches()[0].to_string(),
        "the board at 0:00.83 is not the recorded one, first in row 2 from the floor"
    );
}

#[test]
fn the_date_decides_between_the_two_forms_of_version_19() {
    let script = |date: &str| {
        let replay = Replay::parse(&MATCH.replace("2026-01-01T00", date)).unwrap();
        let script = replay.games()[0].script();
        ["short_opener=true", "old_holes=true"].map(|option| script.contains(option))
    };
    assert_eq!(script("2025-02-15T23"), [true, true]);
    assert_eq!(script("2025-05-06T18"), [false, true]);
    assert_eq!(script("2025-05-06T19"), [false, false]);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let options = json!({
        "garbageentry": "continuous", "survivalmode": "timer", "are": 6, "lineclear_are": 1,
        "bagtype": "14-bag", "kickset": "ARS", "spinbonuses": "all", "map": "___?", "usebombs": true,
        "stock": 2, "can_undo": true, "version": 14, "roundmode": "rng", "boardwidth": 100,
        "garbageholesize": 2, "objective_type": "garbage", "g": -1, "passthrough": "full",
    });
    for (name, value) in options.as_object().unwrap() {
        let (kind, message) = refusal(&file(IJT, &json!({name: value}), "end@1"));
        assert_eq!(kind, ErrorKind::Unsupported, "{message}");
        assert!(message.contains(&format!("`{name}`")), "{message}");
    }
    let mut quick_play = file(IJT, &json!({}), "end@1");
    quick_play["gamemode"] = "zenith".into();
    assert_eq!(refusal(&quick_play).1, "the mode `zenith`, Quick Play, is not supported");
}

#[test]
fn damage_is_named_with_its_place() {
    let error = Replay::parse(&MATCH[..1000]).unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Damaged, "the replay is cut short"));

    let text = MATCH.replacen("\"subframe\":0.5", "\n\"subframe\":[]", 1);
    let error = Replay::parse(&text).unwrap_err();
    assert!(error.message().starts_with("round 1, player 1: the replay is damaged"), "{error}");
    assert_eq!((error.place().line, error.place().column), (Some(2), Some(11)));

    for (path, value, words) in [
        ("events/0/frame", json!(7), "follows a later one"),
        ("events/0/data/subframe", json!(1e300), "`subframe` must be from 0 to below 1"),
        ("events/0/data", Value::Null, "has no `data`"),
        ("events/2/type", json!("start"), "no `end` event"),
        ("options/seed", json!("x"), "`seed`"),
        ("options/hasgarbage", json!([]), "`hasgarbage` must be true or false"),
        ("results", Value::Null, "no recorded `stats`"),
    ] {
        let mut damaged = file(IJT, &json!({}), "hardDrop@1 hardDrop@2");
        *damaged.pointer_mut(&format!("/replay/{path}")).unwrap() = value;
        assert!(refusal(&damaged).1.contains(words), "{:?}", refusal(&damaged));
    }
    let deep = format!(
        "{{\"replay\":{{\"events\":[],\"options\":{{\"g\":{}{}}}}}}}",
        "[".repeat(9999),
        "]".repeat(9999)
    );
    assert_eq!(Replay::parse(&deep).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn a_replay_past_a_limit_is_refused_before_it_is_played() {
    let long = file(IJT, &json!({"g": 0}), "end@1290000")["replay"].take();
    let rounds = |rounds: Value| json!({"replay": {"rounds": rounds}});
    for (file, words) in [
        (file(IJT, &json!({}), "end@4000000000"), "6 hours for one game"),
        (rounds(json!(vec![[json!({"replay": long})]; 9])), "48 hours"),
        (rounds(json!(vec![[0; 0]; 201])), "200 rounds"),
        (rounds(json!([vec![json!({"replay": {}}); 101]])), "100 players"),
        (file(IJT, &json!({}), "10001@1"), "rows for one attack"),
        (file(IJT, &json!({"mission": "x".repeat(70_000)}), "end@1"), "64 KiB"),
    ] {
        let (kind, message) = refusal(&file);
        assert!(kind == ErrorKind::Limit && message.contains(words), "{message}");
    }
    assert_eq!(Replay::parse(&" ".repeat((64 << 20) + 1)).unwrap_err().kind(), ErrorKind::Limit);
}
