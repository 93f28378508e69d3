//! Snake, as a crate of your own would define it: with only the public API and no `cli` feature.
//!
//! `cargo run --example snake` writes `snake.xlsx` and verifies it.

use std::collections::VecDeque;
use std::fmt;

use cellreplay::{About, Ending, Frame, Game, Games, Layout, Player, Result, Rng, Setup, Tile};

const SIDE: usize = 12;
const CELLS: usize = SIDE * SIDE;

// Indexes into the layout's tiles.
const GRASS: u8 = 0;
const BODY: u8 = 1;
const HEAD: u8 = 2;
const APPLE: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Up,
    Down,
    Left,
    Right,
}

const STEPS: [Step; 4] = [Step::Up, Step::Down, Step::Left, Step::Right];
const WORDS: [&str; 4] = ["up", "down", "left", "right"];

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WORDS[*self as usize])
    }
}

/// What a person sees. Cells count from the top left, row by row.
struct Garden {
    /// The head first.
    snake: VecDeque<usize>,
    apple: usize,
}

impl Garden {
    /// Where a step takes the head, unless that is into a wall or the snake.
    fn target(&self, step: Step) -> Option<usize> {
        let head = self.snake[0];
        let cell = match step {
            Step::Up => head.checked_sub(SIDE),
            Step::Down => Some(head + SIDE).filter(|&cell| cell < CELLS),
            Step::Left => (!head.is_multiple_of(SIDE)).then(|| head - 1),
            Step::Right => Some(head + 1).filter(|cell| !cell.is_multiple_of(SIDE)),
        };
        cell.filter(|cell| !self.snake.contains(cell))
    }

    fn drop_apple(&mut self, rng: &mut Rng) {
        let free: Vec<usize> = (0..CELLS).filter(|cell| !self.snake.contains(cell)).collect();
        self.apple = free[rng.below(free.len())];
    }
}

struct Snake {
    garden: Garden,
    rng: Rng,
    goal: i64,
    apples: i64,
    just_ate: bool,
    crashed: bool,
}

impl Game for Snake {
    type Input = Step;
    type View = Garden;

    fn about() -> About {
        About::new("snake").inputs(&WORDS).players(&["greedy"]).settings(&["apples"])
    }

    fn start(setup: &Setup) -> Result<Self> {
        let middle = usize::midpoint(CELLS, SIDE);
        let mut garden = Garden { snake: [middle, middle - 1, middle - 2].into(), apple: 0 };
        let mut rng = setup.rng();
        garden.drop_apple(&mut rng);
        let goal = setup.number("apples", 1..=100)?.unwrap_or(10) as i64;
        Ok(Self { garden, rng, goal, apples: 0, just_ate: false, crashed: false })
    }

    fn record(&self) -> String {
        format!("apples: {}", self.goal)
    }

    fn layout(&self) -> Layout {
        let tiles = [
            Tile::new(".", "grass"),
            Tile::new("o", "body").fill(0x81C784),
            Tile::new("H", "head").fill(0x2E7D32).symbol("☺"),
            Tile::new("A", "apple").fill(0xE53935),
        ];
        Layout::new(SIDE, SIDE, tiles).figure("Apples")
    }

    fn parse(word: &str) -> Option<Step> {
        STEPS.into_iter().find(|&step| WORDS[step as usize] == word)
    }

    fn legal(_: &Garden) -> Vec<Step> {
        STEPS.into()
    }

    fn play(&mut self, step: Step) {
        let target = self.garden.target(step);
        (self.crashed, self.just_ate) = (target.is_none(), target == Some(self.garden.apple));
        let Some(cell) = target else { return };
        self.garden.snake.push_front(cell);
        if self.just_ate {
            self.apples += 1;
            self.garden.drop_apple(&mut self.rng);
        } else {
            self.garden.snake.pop_back();
        }
    }

    fn frame(&self) -> Frame {
        let mut cells = vec![GRASS; CELLS];
        cells[self.garden.apple] = APPLE;
        for (place, &cell) in self.garden.snake.iter().enumerate() {
            cells[cell] = if place == 0 { HEAD } else { BODY };
        }
        let caption = match (self.crashed, self.just_ate) {
            (true, _) => "Game over: the snake crashed",
            (_, true) => "The snake eats an apple",
            _ => "",
        };
        Frame::new(cells)
            .figures([self.apples])
            .caption(caption)
            .key_moment(self.just_ate)
            .mid_turn(!self.just_ate)
    }

    fn view(&self) -> &Garden {
        &self.garden
    }

    fn score(&self) -> i64 {
        self.apples
    }

    fn ending(&self) -> Option<Ending> {
        if self.crashed {
            Some(Ending::Lost)
        } else {
            (self.apples == self.goal).then_some(Ending::Won)
        }
    }

    fn player(name: &str, _: &Setup) -> Result<Option<Box<dyn Player<Self>>>> {
        Ok((name == "greedy").then(|| Box::new(Greedy) as _))
    }
}

/// Takes the safe step that leads nearest to the apple.
struct Greedy;

impl Player<Snake> for Greedy {
    fn choose(&mut self, garden: &Garden) -> Result<Step> {
        let apple = garden.apple;
        let distance = |cell: usize| {
            (cell / SIDE).abs_diff(apple / SIDE) + (cell % SIDE).abs_diff(apple % SIDE)
        };
        let nearest =
            STEPS.into_iter().min_by_key(|&step| garden.target(step).map_or(CELLS, distance));
        Ok(nearest.unwrap_or(Step::Up))
    }
}

fn main() -> Result<()> {
    let games = Games::default().with::<Snake>();
    games.simulate("game: snake\nseed: 7\nplayer: greedy", "snake.xlsx")?;
    println!("snake.xlsx: {}", games.verify("snake.xlsx")?);
    Ok(())
}

#[test]
fn snake_conforms() {
    Games::default().with::<Snake>().assert_conformance();
}

#[test]
fn two_games_of_snake_differ_where_the_heads_part() -> Result<()> {
    let games = Games::default().with::<Snake>();
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old.xlsx", "new.xlsx"].map(|name| folder.path().join(name));
    games.simulate("game: snake\nright up", &old)?;
    games.simulate("game: snake\nright down", &new)?;
    let verdict = cellreplay::diff(&old, &new)?;
    assert!(verdict.to_string().starts_with("Frame 2, I7: old `H`"), "{verdict}");
    assert!(games.verify(&new)?.passed());
    Ok(())
}
