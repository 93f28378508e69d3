//! Snake's referee, which a game does not need in order to be played, written and verified.

use std::cmp::Reverse;

use cellreplay::{Error, Frame, Next, Recording, Referee, Result, Tile, Trail};
#[cfg(test)]
use cellreplay::{Games, Script, Simulation};

#[cfg(test)]
use crate::Snake;
use crate::{APPLE, BODY, CELLS, Garden, HEAD, SIDE, START, Step, WAYS, food_setting, tiles};

/// Judges anyone's Snake by its pictures, with `verify --game snake`.
pub(crate) struct SnakeReferee {
    /// Which of the recording's looks is the grass, the body, the head and the apple.
    looks: [u8; 4],
}

/// A picture does not show the order of a coiled snake's body, so there may be several guesses.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Guess {
    garden: Garden,
    /// Whether the first picture has the snake where a script starts it.
    is_from_start: bool,
    steps: Trail<Step>,
    food: Trail<usize>,
}

impl Referee for SnakeReferee {
    type State = Guess;

    fn readings(recording: &Recording) -> Result<Vec<Self>> {
        let first = recording.frames().next().transpose()?.unwrap_or_default();
        let board = recording.layout().board();
        let mut looks: Vec<u8> = (0..recording.layout().tiles().len() as u8).collect();
        let cells_with = |look: u8| first.cells.iter().take(CELLS).filter(move |&&at| at == look);
        looks.sort_by_key(|&look| Reverse(cells_with(look).count()));
        let ([grass, body, a, b, ..], SIDE, SIDE) = (&looks[..], board.rows(), board.columns())
        else {
            return Err(Error::new("Snake has 12 rows, 12 columns and four kinds of cell"));
        };
        // The head and the apple have one cell each, so only the play tells them apart.
        Ok([[*grass, *body, *a, *b], [*grass, *body, *b, *a]].map(|looks| Self { looks }).into())
    }

    fn tiles(&self) -> Vec<Tile> {
        tiles()
    }

    fn tile(&self, look: u8) -> u8 {
        self.looks.iter().position(|&known| known == look).map_or(BODY, |tile| tile as u8)
    }

    fn states(&self, picture: &Frame, _: &[Guess]) -> Vec<Guess> {
        let cells_with = |tile: u8| (0..CELLS).filter(move |&cell| picture.cells[cell] == tile);
        let apple = cells_with(APPLE).next();
        let garden = |snake| Garden { snake, heading: Step::Right, apple, wraps: true };
        // The snake is traced from head to tail, in each order that its body allows.
        let mut gardens: Vec<_> = cells_with(HEAD).map(|head| garden([head].into())).collect();
        for _ in cells_with(BODY) {
            let longer = gardens.iter().flat_map(|from| {
                let cells = WAYS.into_iter().filter_map(|step| from.target(step));
                cells.filter(|&cell| picture.cells[cell] == BODY).map(|cell| {
                    garden([cell].into_iter().chain(from.snake.iter().copied()).collect())
                })
            });
            gardens = longer.take(1_000).collect();
        }
        let guess = |from: Garden| {
            let garden = garden(from.snake.into_iter().rev().collect());
            let mut food = Trail::default();
            if let Some(cell) = apple {
                food.push(cell);
            }
            Guess { is_from_start: garden.snake == START, garden, steps: Trail::default(), food }
        };
        gardens.into_iter().map(guess).collect()
    }

    fn steps(&self, from: &Guess, next: &mut Next<Guess>) {
        for step in WAYS {
            let Some(cell) = from.garden.target(step) else { continue };
            let mut moved = from.clone();
            let Guess { garden, steps, food, .. } = &mut moved;
            steps.push(step);
            if garden.crawl(cell) {
                // Chance may put the new apple on any free cell, so the picture decides.
                let is_apple = |cell: &usize| next.picture().cells[*cell] == APPLE;
                garden.apple =
                    (0..CELLS).find(is_apple).filter(|cell| !garden.snake.contains(cell));
                if let Some(cell) = garden.apple {
                    food.push(cell);
                }
                next.last_input(moved);
            } else {
                next.input(moved);
            }
        }
    }

    fn draw(&self, guess: &Guess, picture: &Frame) -> Frame {
        let mut drawn = picture.clone();
        drawn.cells[..CELLS].copy_from_slice(&guess.garden.cells());
        drawn
    }

    fn unchecked(&self) -> Vec<String> {
        vec!["the count of apples".into(), "whether the walls are solid".into()]
    }

    fn script(&self, last: &Guess) -> Result<String> {
        if !last.is_from_start {
            return Err(Error::new("the game is legal, but no script starts as it does"));
        }
        let steps: Vec<_> = last.steps.to_vec().iter().map(Step::to_string).collect();
        Ok(format!("walls: wrap\n{}{}\n", food_setting(&last.food.to_vec()), steps.join(" ")))
    }
}

#[test]
fn the_referee_passes_a_game_and_finds_a_jump() -> Result<()> {
    let games = Games::default().with::<Snake>();
    let referee = cellreplay::Verification::new(&games);
    let script = Script::new("snake").set("seed", 7).set("player", "greedy");
    let played = Simulation::new(&games, &script).run()?;
    assert!(referee.judge(&played)?.passed());

    let mut frames = played.frames().collect::<Result<Vec<_>>>()?;
    frames[30].cells = frames[31].cells.clone();
    let verdict = referee.judge(&Recording::from_frames("snake", played.layout(), frames)?)?;
    let found: Vec<_> = verdict.differences().iter().map(cellreplay::Difference::frame).collect();
    assert_eq!(found, [Some(30)], "{verdict}");
    Ok(())
}

#[test]
fn a_recovered_script_plays_the_same_pictures() -> Result<()> {
    let games = Games::default().with::<Snake>();
    let cells =
        |game: &Recording| game.frames().map(|frame| Ok(frame?.cells)).collect::<Result<Vec<_>>>();
    for seed in 1..=5 {
        let script =
            Script::new("snake").set("seed", seed).set("player", "greedy").set("apples", 6);
        let played = Simulation::new(&games, &script).run()?;
        let script =
            Script::from_text(&cellreplay::Verification::new(&games).script_for(&played)?)?;
        assert_eq!(cells(&Simulation::new(&games, &script).run()?)?, cells(&played)?);
    }
    Ok(())
}
