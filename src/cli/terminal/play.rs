//! A person at the keyboard.

use std::collections::VecDeque;
use std::time::Instant;

use cellreplay::{Area, Controls, Error, Frame, LiveGame, Result};

use super::drawing::BoardDrawing;
use super::screen::{Happening, Screen};

type Keys = Vec<(&'static str, &'static str)>;

/// Each key with its input. A game that names none gets the keys that are called like its inputs.
pub(crate) fn keys_of(game: &LiveGame) -> Result<Keys> {
    let about = game.about();
    let mut keys = about.controls.keys.to_vec();
    if keys.is_empty() {
        keys.extend(
            ["left", "right", "up", "down", "space"]
                .into_iter()
                .filter(|key| game.knows(key))
                .map(|key| (key, key)),
        );
    }
    if keys.is_empty() {
        let (name, rules) = (about.name, about.rules);
        return Err(Error::new(format!(
            "{name} has no keys under {rules} rules, so only programs can play it"
        )));
    }
    Ok(keys)
}

struct PlayedGame<'a> {
    game: &'a mut LiveGame,
    controls: Controls,
    keys: Keys,
    board: Area,
    shown: Frame,
    /// Frames that have followed by themselves, and wait for their turn on the screen.
    waiting: VecDeque<Frame>,
    /// When the next waiting frame shows or, if there is none, gravity acts.
    due: Option<Instant>,
    cursor: usize,
    paused: bool,
}

/// Lets a person play until they quit. `game` keeps what was played, whatever happens.
pub(crate) fn play(game: &mut LiveGame) -> Result<()> {
    let layout = game.driver.game.options.appearance.apply(game.layout())?;
    let (about, keys) = (*game.about(), keys_of(game)?);
    let controls = about.controls;
    let drawing = BoardDrawing::new(&layout, &format!("{} ({})", about.name, about.rules));
    let help = help(&keys, controls);
    let shown = game.frame().clone();
    let mut game = PlayedGame {
        game,
        controls,
        keys,
        board: layout.board(),
        shown,
        waiting: VecDeque::new(),
        due: None,
        cursor: 0,
        paused: false,
    };
    game.set_timer();
    let screen = Screen::open(controls.clicks)?;
    loop {
        screen.show(&drawing.lines(
            &game.shown,
            controls.clicks.then_some(game.cursor),
            game.status(),
            &help,
        ));
        match screen.wait(game.due.filter(|_| !game.paused)) {
            Happening::Quit => return Ok(()),
            Happening::Key(key) if key == "p" => {
                game.paused = !game.paused;
                game.set_timer();
            }
            _ if game.paused => {}
            Happening::Key(key) => game.key(&key)?,
            Happening::Click(column, row) => {
                drawing.cell_at(column, row).map_or(Ok(()), |cell| game.click(cell))?;
            }
            Happening::TimeUp => game.time_up()?,
            Happening::Resized => {}
        }
    }
}

fn help(keys: &Keys, controls: Controls) -> Vec<String> {
    let clicks = controls.clicks.then(|| "mouse, or arrows and space: pick".to_owned());
    let keys =
        keys.iter().map(
            |(key, input)| if key == input { (*key).to_owned() } else { format!("{key}: {input}") },
        );
    clicks
        .into_iter()
        .chain(keys)
        .chain(["p: pause", "q: quit and save"].map(String::from))
        .collect()
}

impl PlayedGame<'_> {
    fn is_over(&self) -> bool {
        self.waiting.is_empty() && self.game.ending().is_some()
    }

    fn status(&self) -> &'static str {
        match (self.paused, self.is_over()) {
            (true, _) => "Paused",
            (_, true) => "The end: q saves",
            _ => "",
        }
    }

    fn set_timer(&mut self) {
        let gravity = self.controls.timer.filter(|_| !self.is_over()).map(|(_, period)| period);
        let wait = if self.waiting.is_empty() { gravity } else { Some(self.controls.pause) };
        self.due = wait.map(|wait| Instant::now() + wait);
    }

    /// Shows the frame of `input`, and lines up those that follow it.
    fn press(&mut self, input: &str) -> Result<()> {
        let mut frames = match self.game.press(input) {
            Ok(frames) => VecDeque::from(frames),
            // Most keys do nothing once the game is over.
            Err(_) if self.game.ending().is_some() => return Ok(()),
            Err(error) => return Err(error),
        };
        let was_waiting = !self.waiting.is_empty();
        self.shown = frames.pop_front().unwrap_or_default();
        self.waiting = frames;
        // Keys take no time, so a key that only moves a piece doesn't put off the timer.
        if was_waiting || !self.waiting.is_empty() || self.due.is_none() {
            self.set_timer();
        }
        Ok(())
    }

    fn time_up(&mut self) -> Result<()> {
        match (self.waiting.pop_front(), self.controls.timer) {
            (Some(frame), _) => self.shown = frame,
            (None, Some((input, _))) => self.press(input)?,
            (None, None) => {}
        }
        self.set_timer();
        Ok(())
    }

    fn click(&mut self, cell: usize) -> Result<()> {
        self.cursor = cell;
        self.press(&self.board.cell(cell).to_string())
    }

    fn key(&mut self, key: &str) -> Result<()> {
        if let Some(&(_, input)) = self.keys.iter().find(|(known, _)| *known == key) {
            return self.press(input);
        }
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let (row, column) = (self.cursor / columns, self.cursor % columns);
        let (row, column) = match key {
            "space" | "enter" if self.controls.clicks => return self.click(self.cursor),
            "left" => (row, column.saturating_sub(1)),
            "right" => (row, (column + 1).min(columns - 1)),
            "up" => (row.saturating_sub(1), column),
            "down" => ((row + 1).min(rows - 1), column),
            _ => (row, column),
        };
        self.cursor = row * columns + column;
        Ok(())
    }
}
