//! Frames as the command writes them in JSON Lines.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sandbox;

/// Every game under each of its rules, as flags.
pub(crate) const RULE_SETS: [&str; 5] = [
    "--game tetris --rules classic",
    "--game tetris --rules guideline",
    "--game tetris --rules research",
    "--game memory --rules classic",
    "--game memory --rules colors",
];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Frame {
    #[serde(rename = "frame")]
    pub number: u32,
    pub input: Option<String>,
    pub caption: String,
    pub note: Option<String>,
    pub board: Vec<String>,
    pub panels: BTreeMap<String, Vec<String>>,
    pub figures: BTreeMap<String, i64>,
}

impl Frame {
    /// The lowest `rows` rows of the board.
    pub(crate) fn bottom(&self, rows: usize) -> &[String] {
        &self.board[self.board.len() - rows..]
    }

    pub(crate) fn blocks(&self) -> usize {
        self.board.concat().matches(|cell| cell != '.').count()
    }
}

impl Sandbox {
    #[track_caller]
    pub(crate) fn frames_in(&self, name: &str) -> Vec<Frame> {
        self.text(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The frames of a `simulate` or `convert` command.
    #[track_caller]
    pub(crate) fn frames(&self, arguments: &str) -> Vec<Frame> {
        self.ok(&format!("{arguments} -o frames.jsonl"));
        let frames = self.frames_in("frames.jsonl");
        self.remove("frames.jsonl");
        frames
    }

    /// The frames that a workbook's cells show.
    #[track_caller]
    pub(crate) fn shown(&self, book: &str) -> Vec<Frame> {
        serde_json::from_value(self.json(0, &format!("show {book}"))["frames"].take()).unwrap()
    }
}

#[track_caller]
pub(crate) fn play(script: &str) -> Vec<Frame> {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", script);
    sandbox.frames("simulate --script game.txt")
}

#[track_caller]
pub(crate) fn last_frame(script: &str) -> Frame {
    play(script).pop().unwrap()
}

pub(crate) fn numbers(frames: &[Frame]) -> Vec<u32> {
    frames.iter().map(|frame| frame.number).collect()
}
