//! Judging a game by its pictures alone, with no script and no seed.

mod follow;
mod next;
mod registry;
mod ruling;
mod search;
#[cfg(test)]
mod tests;
mod trail;

use std::hash::Hash;

use crate::model::error::{Error, ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::layout::Tile;
use crate::model::recording::Recording;

pub use follow::Foul;
pub(crate) use follow::{Against, IllegalStep};
pub use next::{Next, Steps};
pub(crate) use registry::Judge;
pub use registry::Referees;
pub(crate) use ruling::{Purpose, Request, Ruling};
pub use trail::Trail;

/// Decides whether pictures that any program made are a legal game. A game offers one through
/// [`Game::referees`](crate::Game::referees).
///
/// A picture does not show everything, such as the cards that are covered. So the search keeps
/// every [`State`](Self::State) that fits the pictures so far, and a picture is illegal only if
/// none of them leads to it. The referee says what one step can do, and the search does the rest.
///
/// A *picture* is one of the recording's frames, with its cells changed by [`tile`](Self::tile).
///
/// ```
/// use cellreplay::{Frame, Next, Recording, Referee, Result, Tile};
///
/// /// One lamp is lit, and each input moves the light one cell to the right.
/// struct Lamps;
///
/// impl Referee for Lamps {
///     type State = usize;
///
///     fn readings(_: &Recording) -> Result<Vec<Self>> {
///         Ok(vec![Self])
///     }
///
///     fn tiles(&self) -> Vec<Tile> {
///         vec![Tile::new(".", "off"), Tile::new("o", "on")]
///     }
///
///     fn tile(&self, look: u8) -> u8 {
///         u8::from(look != 0)
///     }
///
///     fn states(&self, picture: &Frame, _: &[usize]) -> Vec<usize> {
///         picture.cells.iter().position(|&tile| tile == 1).into_iter().collect()
///     }
///
///     fn steps(&self, lit: &usize, next: &mut Next<usize>) {
///         next.last_input(lit + 1);
///     }
///
///     fn draw(&self, lit: &usize, picture: &Frame) -> Frame {
///         Frame::new((0..picture.cells.len()).map(|cell| u8::from(cell == *lit)).collect())
///     }
/// }
/// ```
pub trait Referee: Sized {
    /// One guess at how the game stands, with all that is hidden. Equal states count as one.
    type State: Clone + Eq + Hash;

    /// A referee for each way to read the recording's tiles, with the likeliest first. The game is
    /// legal if one of them finds it so. Most games have one reading.
    ///
    /// # Errors
    /// If the recording can't be this game at all, as with a board of another size.
    fn readings(recording: &Recording) -> Result<Vec<Self>>;

    /// The tiles that pictures are made of. Reports print the code of one that no look stands for.
    fn tiles(&self) -> Vec<Tile>;

    /// Which of the [`tiles`](Self::tiles) the recording's tile number `look` stands for.
    fn tile(&self, look: u8) -> u8;

    /// What `picture` may show, with the likeliest first, where its tiles leave that open. Four
    /// blocks at rest may be a piece, or only a preview of one. The other methods get each variant
    /// as a picture, and the step is legal if it leads to any of them.
    fn variants(&self, picture: Frame) -> Vec<Frame> {
        vec![picture]
    }

    /// The states that may show `picture`, when no step leads to it. That is so for the first
    /// picture, and for an illegal one, where `nearest` has the legal states most like it.
    fn states(&self, picture: &Frame, nearest: &[Self::State]) -> Vec<Self::State>;

    /// Gives `next` each state that is one step after `state`, for each outcome of chance.
    fn steps(&self, state: &Self::State, next: &mut Next<Self::State>);

    /// The cells and figures of `state`, in the places that `picture` has them. Whatever the
    /// referee does not judge is copied from `picture`.
    fn draw(&self, state: &Self::State, picture: &Frame) -> Frame;

    /// `state` with all that `picture` tells about it, if it can show that picture.
    fn fit(&self, state: &Self::State, picture: &Frame) -> Option<Self::State> {
        let drawn = self.draw(state, picture);
        (drawn.cells == picture.cells && drawn.figures == picture.figures).then(|| state.clone())
    }

    /// What went wrong between one of the states `before` and `picture`. Without an answer, the
    /// report names the cells or figures that differ from those of the `nearest` legal state. If a
    /// sound game may have made this step, the answer is a [`Foul::doubt`].
    fn explain(
        &self,
        _before: &[Self::State],
        _nearest: &Self::State,
        _picture: &Frame,
    ) -> Option<Foul> {
        None
    }

    /// What a legal game has shown, each in a few words, such as `12 pieces`. `last` has the states
    /// that its last picture may show, with the likeliest first. `None` says that nothing was
    /// played, and then there is no verdict.
    fn seen(&self, _last: &[Self::State]) -> Option<Vec<String>> {
        Some(Vec::new())
    }

    /// What a verdict does not vouch for, each in a few words, such as `the order of the pieces`.
    fn unchecked(&self) -> Vec<String> {
        Vec::new()
    }

    /// The settings and inputs of a script that leads to `last`, without `game:` and `rules:`.
    /// A state can remember them in a [`Trail`].
    ///
    /// # Errors
    /// If no script plays this game.
    fn script(&self, _last: &Self::State) -> Result<String> {
        Err(Error::of(
            ErrorKind::Unsupported,
            "the game is legal, but no script can be written for these rules",
        ))
    }
}
