//! What a game and its players must provide.

use std::fmt::Display;

use super::about::About;
use super::game_files::GameFiles;
use super::referee::Referees;
use crate::model::error::Result;
use crate::model::formulas::SheetRules;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::script::Setup;

/// One set of rules for a grid game.
///
/// A game is a state machine that knows nothing of files. It must be deterministic: the same
/// [`Setup`] and inputs give the same frames, with all chance drawn from [`Setup::rng`].
pub trait Game: Sized + Send + 'static {
    /// One thing that a person can do. It displays as one word, which [`Game::parse`] reads.
    type Input: Clone + Display + PartialEq + Send;
    /// All that a person sees, and all that a [`Player`] gets.
    type View;

    /// The game's name, and the words that its scripts may use.
    fn about() -> About;

    /// The game at frame 0.
    fn start(setup: &Setup) -> Result<Self>;

    /// The board, tiles and figures, which stay the same for the whole game.
    fn layout(&self) -> Layout;

    /// The input that a script calls `word`, which comes in lower case.
    fn parse(word: &str) -> Option<Self::Input>;

    /// The inputs that a player may choose from. Not empty while the game goes on.
    fn legal(view: &Self::View) -> Vec<Self::Input>;

    /// Takes one input, which makes one frame even if the rules refuse it.
    fn play(&mut self, input: Self::Input);

    /// Takes a step that needs no input, such as clearing rows, and says whether there was one.
    /// It is called after every frame, and each step makes a frame.
    fn follow_up(&mut self) -> bool {
        false
    }

    /// A picture of the game as it stands.
    fn frame(&self) -> Frame;

    /// What a person sees now.
    fn view(&self) -> &Self::View;

    /// The number by which players are compared.
    fn score(&self) -> i64;

    /// The points so far, if the game awards points but its [score](Self::score) counts something
    /// else, such as rows. An [`Arena`](crate::Arena) then compares players by both.
    fn points(&self) -> Option<i64> {
        None
    }

    /// How the game ended, once it has.
    fn ending(&self) -> Option<Ending>;

    /// Whether `input` may follow the game's end, as a button that deals again may.
    fn allowed_after_end(_input: &Self::Input) -> bool {
        false
    }

    /// The built-in player called `name`, one of [`About::players`]. Every game has `random`
    /// without doing anything.
    fn player(_name: &str, _setup: &Setup) -> Result<Option<Box<dyn Player<Self>>>> {
        Ok(None)
    }

    /// What judges this game by its pictures alone, as `Referees::of::<MyReferee>()`. Without
    /// one, a game can be checked only against a script.
    fn referees() -> Referees {
        Referees::default()
    }

    /// The kinds of file that only this game has. One of a game's sets of rules can give them for all.
    fn files() -> GameFiles {
        GameFiles::default()
    }

    /// The lines of settings that start this game again, besides the seed and the goal. They go
    /// into its recorded script, so they must cover every setting that [`Game::start`] read.
    fn record(&self) -> String {
        String::new()
    }

    /// Labels and values that sum up the game so far, such as its speed. `Overview` lists those of
    /// the finished game. One that is labelled `Player` names who played.
    fn facts(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Up to four named numbers of one scale that describe the position, such as the height of a
    /// stack. `Overview` charts them for the end of each turn. Unlike figures, they are never compared.
    fn measures(&self) -> Vec<(&'static str, i64)> {
        Vec::new()
    }

    /// A picture for `Overview` to show in place of the last frame, with its caption as the heading.
    fn cover(&self) -> Option<Frame> {
        None
    }

    /// The rules as spreadsheet formulas that go on from where the game stands, so that people can
    /// play it in a workbook. The game is not over, and no follow-up is due.
    fn sheet_rules(&self) -> Option<SheetRules> {
        None
    }

    /// Holds the game to what its settings say it will come to, once its inputs have run out. An
    /// error counts as a failed `expect`.
    fn check_end(&self) -> Result<()> {
        Ok(())
    }
}

/// Chooses a game's inputs from what a person sees.
pub trait Player<G: Game>: Send {
    /// Sees a frame. It is called for every frame, those of a script's own inputs too.
    fn observe(&mut self, _view: &G::View) {}

    /// The next input.
    fn choose(&mut self, view: &G::View) -> Result<G::Input>;

    /// Why it made its latest choice, to be shown with the frame.
    fn reason(&self) -> Option<String> {
        None
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The goal was reached.
    Won,
    /// Play could not go on.
    Lost,
}
