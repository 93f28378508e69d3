//! Snake, as a crate of your own would define it, with only the public API.
//!
//! `cargo run --example snake` writes `snake.xlsx` and verifies it. Given arguments, it is the whole
//! `cellreplay` command for this game:
//!
//! ```text
//! cargo run --example snake -- play --game snake --set walls=wrap
//! cargo run --example snake -- verify theirs.jsonl --game snake
//! cargo run --example snake -- arena --game snake --player greedy random
//! ```

mod referee;

use std::collections::VecDeque;
use std::fmt;
use std::process::ExitCode;
use std::time::Duration;

use cellreplay::{
    About, Address, Area, Controls, Ending, Frame, Game, Games, Layout, Player, Referees, Result,
    Rng, Script, Setup, Simulation, Tile, Word,
};

const SIDE: usize = 12;
const CELLS: usize = SIDE * SIDE;
const MIDDLE: usize = usize::midpoint(CELLS, SIDE);
/// The cells of a new snake, from its head.
const START: [usize; 3] = [MIDDLE, MIDDLE - 1, MIDDLE - 2];
/// The side panel holds this many apples, and is emptied when it overflows.
const BASKET: usize = 10;

// Indexes into the layout's tiles.
const GRASS: u8 = 0;
const BODY: u8 = 1;
const HEAD: u8 = 2;
const APPLE: u8 = 3;

fn tiles() -> Vec<Tile> {
    vec![
        Tile::new(".", "grass"),
        Tile::new("o", "body").fill(0x81C784),
        Tile::new("H", "head").fill(0x2E7D32).symbol("☺"),
        Tile::new("A", "apple").fill(0xE53935),
    ]
}

fn board() -> Area {
    Layout::new(SIDE, SIDE, tiles()).board()
}

/// The line of a script that puts the first apples on `cells`.
fn food_setting(cells: &[usize]) -> String {
    let addresses: Vec<_> = cells.iter().map(|&cell| board().cell(cell).to_string()).collect();
    if cells.is_empty() { String::new() } else { format!("food: {}\n", addresses.join(" ")) }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Up,
    Down,
    Left,
    Right,
    /// The same way as the step before.
    Ahead,
}

const STEPS: [Step; 5] = [Step::Up, Step::Down, Step::Left, Step::Right, Step::Ahead];
const WAYS: [Step; 4] = [Step::Up, Step::Down, Step::Left, Step::Right];
const WORDS: [&str; 5] = ["up", "down", "left", "right", "ahead"];

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WORDS[*self as usize])
    }
}

/// What a person sees. Cells count from the top left, row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Garden {
    /// The head first.
    snake: VecDeque<usize>,
    heading: Step,
    /// `None` once the snake fills the garden.
    apple: Option<usize>,
    /// Whether the snake passes through a wall and comes in at the other side.
    wraps: bool,
}

impl Garden {
    /// Where a step takes the head, unless that is into a wall or the snake.
    fn target(&self, step: Step) -> Option<usize> {
        let (row, column) = (self.snake[0] / SIDE, self.snake[0] % SIDE);
        let (row, column, is_at_wall) = match step {
            Step::Up => (row + SIDE - 1, column, row == 0),
            Step::Down => (row + 1, column, row == SIDE - 1),
            Step::Left => (row, column + SIDE - 1, column == 0),
            Step::Right => (row, column + 1, column == SIDE - 1),
            Step::Ahead => return self.target(self.heading),
        };
        let cell = row % SIDE * SIDE + column % SIDE;
        ((self.wraps || !is_at_wall) && !self.snake.contains(&cell)).then_some(cell)
    }

    /// Moves the head to `cell`, and says whether the apple was there.
    fn crawl(&mut self, cell: usize) -> bool {
        self.snake.push_front(cell);
        let eats = self.apple == Some(cell);
        if !eats {
            self.snake.pop_back();
        }
        eats
    }

    fn cells(&self) -> Vec<u8> {
        let mut cells = vec![GRASS; CELLS];
        for &cell in &self.snake {
            cells[cell] = if cell == self.snake[0] { HEAD } else { BODY };
        }
        if let Some(cell) = self.apple {
            cells[cell] = APPLE;
        }
        cells
    }

    /// Puts the apple on the `wanted` cell if that is free, and otherwise on any.
    fn drop_apple(&mut self, wanted: Option<&usize>, rng: &mut Rng) {
        let free: Vec<usize> = (0..CELLS).filter(|cell| !self.snake.contains(cell)).collect();
        let by_chance = free.get(rng.below(free.len()));
        self.apple = wanted.filter(|cell| free.contains(cell)).or(by_chance).copied();
    }
}

struct Snake {
    garden: Garden,
    /// Where the script puts the first apples.
    food: Vec<usize>,
    rng: Rng,
    goal: Option<u64>,
    apples: usize,
    just_ate: bool,
    crashed: bool,
}

impl Game for Snake {
    type Input = Step;
    type View = Garden;

    fn about() -> About {
        let keys = &[("up", "up"), ("down", "down"), ("left", "left"), ("right", "right")];
        About::new("snake")
            .inputs(&WORDS)
            .players(&["greedy"])
            .settings(&["walls", "food"])
            .goal("apples", 10)
            .unit("apple")
            .controls(Controls::new().keys(keys).timer("ahead", Duration::from_millis(400)))
    }

    fn start(setup: &Setup) -> Result<Self> {
        let words = setup.text("food")?.into_iter().flat_map(Word::split);
        let cell = |word: Word| {
            let cell = Address::parse(word.text()).and_then(|address| board().index_of(address));
            cell.ok_or_else(|| word.error(format!("food must be on cells of {}", board())))
        };
        let food = words.map(cell).collect::<Result<Vec<_>>>()?;
        let mut garden = Garden {
            snake: START.into(),
            heading: Step::Right,
            apple: None,
            wraps: setup.choice("walls", &[("solid", false), ("wrap", true)])?.unwrap_or(false),
        };
        let mut rng = setup.rng();
        garden.drop_apple(food.first(), &mut rng);
        Ok(Self {
            garden,
            food,
            rng,
            goal: setup.goal(),
            apples: 0,
            just_ate: false,
            crashed: false,
        })
    }

    fn record(&self) -> String {
        let walls = if self.garden.wraps { "wrap" } else { "solid" };
        format!("{}walls: {walls}", food_setting(&self.food))
    }

    fn layout(&self) -> Layout {
        Layout::new(SIDE, SIDE, tiles()).figure("Apples").side_panel("Basket", 2, BASKET / 2)
    }

    fn parse(word: &str) -> Option<Step> {
        STEPS.into_iter().find(|&step| WORDS[step as usize] == word)
    }

    fn legal(_: &Garden) -> Vec<Step> {
        STEPS.into()
    }

    fn play(&mut self, step: Step) {
        let garden = &mut self.garden;
        if step != Step::Ahead {
            garden.heading = step;
        }
        let target = garden.target(step);
        self.crashed = target.is_none();
        self.just_ate = target.is_some_and(|cell| garden.crawl(cell));
        if self.just_ate {
            self.apples += 1;
            garden.drop_apple(self.food.get(self.apples), &mut self.rng);
        }
    }

    fn frame(&self) -> Frame {
        let mut cells = self.garden.cells();
        cells.extend([GRASS; BASKET]);
        let in_basket = self.apples.checked_sub(1).map_or(0, |before| before % BASKET + 1);
        cells[CELLS..][..in_basket].fill(APPLE);
        let caption = match (self.crashed, self.just_ate) {
            (true, _) => "Game over: the snake crashed",
            (_, true) => "The snake eats an apple",
            _ => "",
        };
        Frame::new(cells)
            .figures([self.score()])
            .in_play([self.garden.snake[0]])
            .caption(caption)
            .key_moment(self.just_ate)
            .mid_turn(!self.just_ate)
    }

    fn view(&self) -> &Garden {
        &self.garden
    }

    fn score(&self) -> i64 {
        self.apples as i64
    }

    fn ending(&self) -> Option<Ending> {
        let has_won = self.goal == Some(self.apples as u64) || self.garden.apple.is_none();
        if self.crashed { Some(Ending::Lost) } else { has_won.then_some(Ending::Won) }
    }

    fn referees() -> Referees {
        Referees::of::<referee::SnakeReferee>()
    }

    fn player(name: &str, setup: &Setup) -> Result<Option<Box<dyn Player<Self>>>> {
        Ok((name == "greedy").then(|| Box::new(Greedy(setup.player_rng())) as _))
    }
}

/// Takes the safe step that leads nearest to the apple, and draws lots between equals.
struct Greedy(Rng);

impl Player<Snake> for Greedy {
    fn choose(&mut self, garden: &Garden) -> Result<Step> {
        let apple = garden.apple.unwrap_or(0);
        let distance = |cell: usize| {
            (cell / SIDE).abs_diff(apple / SIDE) + (cell % SIDE).abs_diff(apple % SIDE)
        };
        let mut steps = WAYS;
        self.0.shuffle(&mut steps);
        let nearest =
            steps.into_iter().min_by_key(|&step| garden.target(step).map_or(CELLS, distance));
        Ok(nearest.unwrap_or(Step::Ahead))
    }
}

fn main() -> Result<ExitCode> {
    let games = Games::default().with::<Snake>();
    #[cfg(feature = "cli")]
    if std::env::args_os().len() > 1 {
        return Ok(games.run_cli());
    }
    let script = Script::new("snake").set("seed", 7).set("player", "greedy");
    let game = Simulation::new(&games, &script).run()?;
    game.save("snake.xlsx")?;
    println!("{game}\nsnake.xlsx: {}", games.verify("snake.xlsx")?);
    Ok(ExitCode::SUCCESS)
}

#[test]
fn snake_conforms() {
    Games::default().with::<Snake>().assert_conformance();
}

#[test]
fn only_solid_walls_stop_the_snake() -> Result<()> {
    let games = Games::default().with::<Snake>();
    for (walls, ending) in [("solid", Some(Ending::Lost)), ("wrap", None)] {
        let script = Script::from_text("game: snake\nright ahead*5")?.set("walls", walls);
        assert_eq!(Simulation::new(&games, &script).start()?.ending(), ending);
    }
    Ok(())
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
