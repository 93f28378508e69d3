//! Snake's referee, which a game does not need in order to be played, written and verified.

use std::cmp::Reverse;

use cellreplay::{Error, Frame, Next, Recording, Referee, Result, Tile};
#[cfg(test)]
use cellreplay::{Games, Script, Simulation};

#[cfg(test)]
use crate::Snake;
use crate::{APPLE, BODY, CELLS, Garden, HEAD, SIDE, Step, WAYS, tiles};

/// Judges anyone's Snake by its pictures, with `verify --game snake`.
pub(crate) struct SnakeReferee {
    /// Which of the recording's looks is the grass, the body, the head and the apple.
    looks: [u8; 4],
}

impl Referee for SnakeReferee {
    /// A picture does not show the order of a coiled snake's body, so there may be several.
    type State = Garden;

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

    fn states(&self, picture: &Frame, _: &[Garden]) -> Vec<Garden> {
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
        gardens.into_iter().map(|from| garden(from.snake.into_iter().rev().collect())).collect()
    }

    fn steps(&self, garden: &Garden, next: &mut Next<Garden>) {
        for cell in WAYS.into_iter().filter_map(|step| garden.target(step)) {
            let mut moved = garden.clone();
            if moved.crawl(cell) {
                // Chance may put the new apple on any free cell, so the picture decides.
                let is_apple = |cell: &usize| next.picture().cells[*cell] == APPLE;
                moved.apple = (0..CELLS).find(is_apple).filter(|cell| !moved.snake.contains(cell));
                next.last_input(moved);
            } else {
                next.input(moved);
            }
        }
    }

    fn draw(&self, garden: &Garden, picture: &Frame) -> Frame {
        let mut drawn = picture.clone();
        drawn.cells[..CELLS].copy_from_slice(&garden.cells());
        drawn
    }

    fn unchecked(&self) -> Vec<String> {
        vec!["the count of apples".into(), "whether the walls are solid".into()]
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
