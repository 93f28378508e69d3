//! A game of any type, together with whoever plays it.

use std::any::Any;

use super::external_player::{ExternalPlayer, ExternalSeat};
use super::game::{Ending, Game, Player};
use super::random_player::Random;
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::formulas::SheetRules;
use crate::model::frame::Frame;
use crate::model::layout::Layout;
use crate::script::{Setup, Word};

/// Who is to play a game whose type the caller does not know.
pub(crate) enum AnyPlayer {
    /// One of the game's own players, or `random`.
    BuiltIn(Word),
    /// A `Box<dyn Player<G>>`.
    Typed(Box<dyn Any + Send>),
    External(Box<dyn ExternalPlayer>),
}

impl AnyPlayer {
    pub(crate) fn typed<G: Game>(player: impl Player<G> + 'static) -> Self {
        Self::Typed(Box::new(Box::new(player) as Box<dyn Player<G>>))
    }
}

/// An input that a player chose and played.
pub(crate) struct Choice {
    pub input: String,
    pub reason: Option<String>,
}

/// [`Game`] without its types, so that the rest of the crate is compiled once.
pub(crate) trait Session: Send {
    fn seat(&mut self, player: AnyPlayer, setup: &Setup) -> Result<()>;
    fn layout(&self) -> Layout;
    /// The usual spelling of the input that `word` means, if it means one.
    fn spelling(&self, word: &str) -> Option<String>;
    fn legal_inputs(&self) -> Vec<String>;
    /// Plays a known word and returns its usual spelling, unless it comes after the end.
    fn play(&mut self, word: &str) -> Option<String>;
    fn follow_up(&mut self) -> bool;
    fn let_player_play(&mut self) -> Result<Choice>;
    /// The same, for a caller that draws no frames and so needs no words.
    fn let_player_play_unseen(&mut self) -> Result<()>;
    fn frame(&self) -> Frame;
    fn frame_number(&self) -> u32;
    /// A legal input that prints as a word which means something else.
    fn misread_input(&self) -> Option<String>;
    fn score(&self) -> i64;
    fn points(&self) -> Option<i64>;
    fn ending(&self) -> Option<Ending>;
    fn record(&self) -> String;
    fn measures(&self) -> Vec<(&'static str, i64)>;
    fn cover(&self) -> Option<Frame>;
    fn facts(&self) -> Vec<(&'static str, String)>;
    fn sheet_rules(&self) -> Option<SheetRules>;
    fn check_end(&self) -> Result<()>;
}

enum PlayerSeat<G: Game> {
    Empty,
    Typed(Box<dyn Player<G>>),
    External(Box<ExternalSeat>),
}

struct SeatedGame<G: Game> {
    game: G,
    seat: PlayerSeat<G>,
    frame_number: u32,
}

/// Starts a `G`, with nobody to play it yet.
pub(super) fn start<G: Game>(setup: &Setup) -> Result<Box<dyn Session>> {
    Ok(Box::new(SeatedGame { game: G::start(setup)?, seat: PlayerSeat::Empty, frame_number: 0 }))
}

fn built_in_player<G: Game>(word: &Word, setup: &Setup) -> Result<Box<dyn Player<G>>> {
    let name = word.text().to_lowercase();
    if let Some(player) = G::player(&name, setup)? {
        return Ok(player);
    }
    if name != "random" {
        return Err(word.unknown("player", &[G::about().players, &["random"]].concat()));
    }
    match G::about().player_settings.iter().find_map(|name| setup.all(name).next()) {
        Some(setting) => Err(setting.error(format!("`random` has no use for `{}`", setting.name))),
        None => Ok(Box::new(Random(setup.player_rng()))),
    }
}

impl<G: Game> SeatedGame<G> {
    fn take(&mut self, input: &G::Input) {
        self.game.play(input.clone());
        self.next_frame(Some(input));
    }

    fn next_frame(&mut self, input: Option<&G::Input>) {
        self.frame_number = self.frame_number.saturating_add(1);
        self.show_player(input);
    }

    fn show_player(&mut self, input: Option<&G::Input>) {
        match &mut self.seat {
            PlayerSeat::Empty => {}
            PlayerSeat::Typed(player) => player.observe(self.game.view()),
            PlayerSeat::External(seat) => {
                let input = input.map(ToString::to_string).unwrap_or_default();
                seat.see(Frame { number: self.frame_number, input, ..self.game.frame() });
            }
        }
    }

    fn choose(&mut self) -> Result<G::Input> {
        let choice = match &mut self.seat {
            PlayerSeat::Empty => Err(Error::new("nobody is playing")),
            PlayerSeat::Typed(player) => player.choose(self.game.view()),
            PlayerSeat::External(seat) => seat.choose::<G>(self.game.view()),
        };
        choice.map_err(|cause| match cause.kind() {
            ErrorKind::Cancelled => cause,
            _ => cause.with_kind(ErrorKind::Player).in_frame(self.frame_number),
        })
    }
}

impl<G: Game> Session for SeatedGame<G> {
    fn seat(&mut self, player: AnyPlayer, setup: &Setup) -> Result<()> {
        self.seat = match player {
            AnyPlayer::BuiltIn(name) => PlayerSeat::Typed(built_in_player(&name, setup)?),
            AnyPlayer::Typed(player) => PlayerSeat::Typed(*player.downcast().map_err(|_| {
                let about = G::about();
                Error::invalid(format!("this player can't play {} {}", about.rules, about.name))
            })?),
            AnyPlayer::External(player) => {
                PlayerSeat::External(Box::new(ExternalSeat::new(player, self.game.layout())))
            }
        };
        self.show_player(None);
        Ok(())
    }

    fn layout(&self) -> Layout {
        self.game.layout()
    }

    fn spelling(&self, word: &str) -> Option<String> {
        G::parse(&word.to_lowercase()).map(|input| input.to_string())
    }

    fn legal_inputs(&self) -> Vec<String> {
        G::legal(self.game.view()).iter().map(ToString::to_string).collect()
    }

    fn play(&mut self, word: &str) -> Option<String> {
        let input = G::parse(&word.to_lowercase())?;
        if self.game.ending().is_some() && !G::allowed_after_end(&input) {
            return None;
        }
        self.take(&input);
        Some(input.to_string())
    }

    fn follow_up(&mut self) -> bool {
        let stepped = self.game.follow_up();
        if stepped {
            self.next_frame(None);
        }
        stepped
    }

    fn let_player_play(&mut self) -> Result<Choice> {
        let input = self.choose()?;
        let reason = match &self.seat {
            PlayerSeat::Empty => None,
            PlayerSeat::Typed(player) => player.reason(),
            PlayerSeat::External(seat) => seat.player.reason(),
        };
        self.take(&input);
        Ok(Choice { input: input.to_string(), reason })
    }

    fn let_player_play_unseen(&mut self) -> Result<()> {
        self.choose().map(|input| self.take(&input))
    }

    fn frame(&self) -> Frame {
        Frame { number: self.frame_number, ..self.game.frame() }
    }

    fn frame_number(&self) -> u32 {
        self.frame_number
    }

    fn misread_input(&self) -> Option<String> {
        let is_misread =
            |input: &G::Input| G::parse(&input.to_string().to_lowercase()).as_ref() != Some(input);
        G::legal(self.game.view()).into_iter().find(is_misread).map(|input| input.to_string())
    }

    fn score(&self) -> i64 {
        self.game.score()
    }

    fn points(&self) -> Option<i64> {
        self.game.points()
    }

    fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    fn record(&self) -> String {
        self.game.record()
    }

    fn measures(&self) -> Vec<(&'static str, i64)> {
        self.game.measures()
    }

    fn cover(&self) -> Option<Frame> {
        self.game.cover()
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        self.game.facts()
    }

    fn sheet_rules(&self) -> Option<SheetRules> {
        self.game.sheet_rules()
    }

    fn check_end(&self) -> Result<()> {
        self.game.check_end()
    }
}
