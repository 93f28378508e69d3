//! Games that try the corners of the rules.

use cellreplay::{Frame, Games, Layout, LiveGame, Recording, Rng, Script, Simulation};

pub(super) struct Played {
    pub game: String,
    pub layout: Layout,
    pub frames: Vec<Frame>,
    pub script: String,
}

impl Played {
    pub(super) fn of(recording: &Recording) -> Self {
        Self {
            game: recording.game().into(),
            layout: recording.layout().clone(),
            frames: recording.frames().map(Result::unwrap).collect(),
            script: recording.script().unwrap_or_default().into(),
        }
    }

    pub(super) fn by_script(text: &str) -> Self {
        let script = Script::from_text(text).unwrap();
        let game = Simulation::new(&Games::built_in(), &script).run();
        Self::of(&game.unwrap_or_else(|error| panic!("{error}\n{text}")))
    }

    /// A clip of two frames or more, which is often short.
    pub(super) fn cut(mut self, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        self.frames.drain(..rng.below(self.frames.len() - 1));
        let longest = [3, 10, 200][rng.below(3)];
        self.frames.truncate(2 + rng.below(longest));
        self
    }

    pub(super) fn recording(&self) -> Recording {
        Recording::from_frames(&self.game, &self.layout, self.frames.clone()).unwrap()
    }
}

fn start(text: &str) -> LiveGame {
    let script = Script::from_text(text).unwrap();
    Simulation::new(&Games::built_in(), &script).start().unwrap()
}

/// Random keys over a stack with a ragged shaft, so that pieces slide, spin and clear rows.
pub(super) fn tetris(rules: &str, seed: u64) -> Played {
    let mut rng = Rng::new(seed);
    let height = [0, 3, 6, 12, 17][rng.below(5)];
    let row = |rng: &mut Rng| {
        let gap = 3 + rng.below(2);
        let gap = gap..gap + 1 + rng.below(3);
        let cells = (0..10).map(|column| if gap.contains(&column) { '.' } else { 'G' });
        format!("|{}|\n", cells.collect::<String>())
    };
    let rows: String = (0..height).map(|_| row(&mut rng)).collect();
    let board = if height == 0 { rows } else { format!("board:\n{rows}") };
    let pieces = ["", "pieces: T T T T T T\n", "pieces: I O I O\n"][rng.below(3)];
    let mut game = start(&format!("game: tetris\nrules: {rules}\nseed: {seed}\n{pieces}{board}"));
    let keys: &[&str] = match rules {
        "classic" => &["left", "right", "rotate", "rotate", "down", "down", "tick", "tick"],
        _ => &["left", "right", "cw", "ccw", "cw", "ccw", "down", "down", "tick", "tick"],
    };
    let patience = [4, 12, 60][rng.below(3)];
    for _ in 0..100 {
        let key = match rng.below(patience) {
            0 => "drop",
            1 if rules == "guideline" => "hold",
            _ => keys[rng.below(keys.len())],
        };
        let times = if ["down", "tick"].contains(&key) { 1 + rng.below(4) } else { 1 };
        for _ in 0..times {
            if game.ending().is_none() {
                game.press(key).unwrap();
            }
        }
    }
    Played::of(&game.finish().unwrap())
}

/// A player's clicks among stray ones, and new deals if `deals_again`.
pub(super) fn memory(rules: &str, seed: u64, deals_again: bool) -> Played {
    let mut rng = Rng::new(seed);
    let player = ["perfect", "forgetful"][rng.below(2)];
    let size = ["6x6", "6x6", "4x4", "3x2", "2x1"][rng.below(5)];
    let mut game = start(&format!(
        "game: memory\nrules: {rules}\nsize: {size}\nseed: {seed}\nplayer: {player}"
    ));
    for _ in 0..20 + rng.below(100) {
        let cell = format!("{}{}", ["A", "B", "D", "G"][rng.below(4)], 1 + rng.below(7));
        match rng.below(60) {
            0 if deals_again => game.press("start"),
            1 => game.press("info"),
            _ if game.ending().is_some() => continue,
            2..10 => game.press(&cell),
            _ => game.let_player_move(),
        }
        .unwrap();
    }
    Played::of(&game.finish().unwrap())
}

/// `clicks` on a deal whose pairs lie side by side.
pub(super) fn memory_in_order(clicks: &str) -> Played {
    let deal = "|AABBCC|\n|DDEEFF|\n|GGHHII|\n|JJKKLL|\n|MMNNOO|\n|PPQQRR|";
    Played::by_script(&format!("game: memory\ndeal:\n{deal}\n{clicks}"))
}
