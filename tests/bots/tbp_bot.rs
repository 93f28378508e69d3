//! A bot that follows the Tetris Bot Protocol's specification, and holds the front end to it.

use std::collections::VecDeque;

use serde_json::{Value, json};

const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Introduced,
    Ready,
    Calculating,
}

#[derive(Default)]
struct State {
    /// From the floor up.
    board: Vec<[bool; 10]>,
    queue: VecDeque<Value>,
    hold: Value,
}

/// The cells of a location, whose center is the piece's center of rotation in SRS.
fn cells(location: &Value) -> [(i64, i64); 4] {
    let north = match location["type"].as_str().unwrap() {
        "I" => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        "O" => [(0, 0), (1, 0), (0, 1), (1, 1)],
        "T" => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        "L" => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        "J" => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        "S" => [(-1, 0), (0, 0), (0, 1), (1, 1)],
        _ => [(-1, 1), (0, 1), (0, 0), (1, 0)],
    };
    let turns = ORIENTATIONS.iter().position(|name| location["orientation"] == *name).unwrap();
    let [x, y] = ["x", "y"].map(|key| location[key].as_i64().unwrap());
    north
        .map(|offset| (0..turns).fold(offset, |(dx, dy), _| (dy, -dx)))
        .map(|(dx, dy)| (x + dx, y + dy))
}

fn location(piece: &Value, orientation: &str, x: i64, y: i64) -> Value {
    json!({"type": piece, "orientation": orientation, "x": x, "y": y})
}

impl State {
    fn start(message: &Value) -> Self {
        let rows: Vec<[Option<char>; 10]> =
            serde_json::from_value(message["board"].clone()).unwrap();
        assert!(rows.len() == 40 && message["combo"] == 0 && message["back_to_back"] == false);
        Self {
            board: rows.iter().map(|row| row.map(|cell| cell.is_some())).collect(),
            queue: serde_json::from_value(message["queue"].clone()).unwrap(),
            hold: message["hold"].clone(),
        }
    }

    fn is_free(&self, (x, y): (i64, i64)) -> bool {
        (0..10).contains(&x) && y >= 0 && !self.board[y as usize][x as usize]
    }

    /// The straight drop that lies lowest and covers least, with or without hold.
    fn best_drop(&self) -> Value {
        let fits = |location: &Value| cells(location).iter().all(|&cell| self.is_free(cell));
        let other = if self.hold.is_null() { &self.queue[1] } else { &self.hold };
        let mut drops = Vec::new();
        for piece in [&self.queue[0], other] {
            for (orientation, x) in
                ORIENTATIONS.iter().flat_map(|name| (0..10).map(move |x| (name, x)))
            {
                drops.extend(
                    (0..20)
                        .rev()
                        .map(|y| location(piece, orientation, x, y))
                        .take_while(fits)
                        .last(),
                );
            }
        }
        let cost = |location: &Value| -> i64 {
            let own = cells(location);
            let covers = |x, y| self.is_free((x, y - 1)) && !own.contains(&(x, y - 1));
            own.iter().map(|&(x, y)| y + 8 * i64::from(covers(x, y))).sum()
        };
        drops.into_iter().min_by_key(cost).unwrap()
    }

    fn play(&mut self, location: &Value) {
        let next = self.queue.pop_front().unwrap();
        if next != location["type"] {
            let held = std::mem::replace(&mut self.hold, next);
            let played = if held.is_null() { self.queue.pop_front().unwrap() } else { held };
            assert_eq!(played, location["type"]);
        }
        for (x, y) in cells(location) {
            self.board[y as usize][x as usize] = true;
        }
        self.board.retain(|row| row.contains(&false));
        self.board.resize(40, [false; 10]);
    }

    fn view(&self) -> String {
        let text =
            |row: &[bool; 10]| String::from_iter(row.map(|filled| if filled { '#' } else { '.' }));
        self.board[..20].iter().rev().map(text).collect::<Vec<_>>().join("\n")
    }

    fn suggestion(&self, role: &str, asked: usize) -> Value {
        assert!(self.queue.len() == 6, "a bot gets the piece in play and the five previews");
        let plain = |location: Value| json!({"location": location, "spin": "none"});
        let in_the_air = plain(location(&self.queue[0], "north", 4, 15));
        match (role, asked) {
            ("spin", _) => {
                json!([{"location": location(&json!("T"), "east", 1, 1), "spin": "full"}])
            }
            ("illegal", 3..) => json!([in_the_air]),
            ("no-move", 3..) | ("slow-start", 0) => json!([]),
            ("first-unreachable", _) => json!([in_the_air, plain(self.best_drop())]),
            _ => json!([plain(self.best_drop())]),
        }
    }
}

pub(crate) fn act(role: &str) {
    println!(
        "{}",
        json!({"type": "info", "name": "Test", "version": "1", "author": "cellreplay", "features": []})
    );
    let (mut stage, mut state, mut asked) = (Stage::Introduced, State::default(), 0);
    for line in std::io::stdin().lines() {
        let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        match (message["type"].as_str().unwrap(), stage) {
            ("rules", Stage::Introduced) if role == "refuses" => {
                println!("{}", json!({"type": "error", "reason": "unsupported_rules"}));
            }
            ("rules", Stage::Introduced) => {
                println!("{}\n{}", json!({"type": "of a later version"}), json!({"type": "ready"}));
                stage = Stage::Ready;
            }
            ("start", Stage::Ready) => {
                (stage, state) = (Stage::Calculating, State::start(&message));
            }
            ("suggest", Stage::Calculating) => {
                if asked == 3 {
                    crate::misbehave(role);
                }
                println!(
                    "{}",
                    json!({"type": "suggestion", "moves": state.suggestion(role, asked)})
                );
                asked += 1;
            }
            ("play", Stage::Calculating) => state.play(&message["move"]["location"]),
            ("new_piece", Stage::Calculating) => state.queue.push_back(message["piece"].clone()),
            ("stop", _) => stage = Stage::Ready,
            ("quit", _) if role == "refuses" => return,
            ("quit", _) => return std::fs::write("board.log", state.view()).unwrap(),
            (kind, _) => panic!("`{kind}` is out of turn"),
        }
    }
}
