//! What a game says about itself before it starts.

use std::time::Duration;

/// A game's name, and the words that its scripts may use. All are in lower case.
///
/// The methods build it, and the fields read it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// The game's name.
    pub name: &'static str,
    /// The name of this set of rules.
    pub rules: &'static str,
    /// The built-in players besides `random`, with the default first.
    pub players: &'static [&'static str],
    /// What the score counts, in the singular.
    pub unit: &'static str,
    /// How a person plays it.
    pub controls: Controls,
    pub(crate) rules_aliases: &'static [&'static str],
    pub(crate) inputs: &'static [&'static str],
    pub(crate) input_hint: Option<&'static str>,
    pub(crate) settings: &'static [&'static str],
    pub(crate) player_settings: &'static [&'static str],
    pub(crate) examples: &'static [&'static str],
    pub(crate) goal: Option<Goal>,
    pub(crate) lower_is_better: bool,
    pub(crate) is_replay: bool,
}

/// The setting that ends a game in a win, and its value for a player who is given none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub setting: &'static str,
    pub default: u64,
}

impl About {
    /// A game called `name`, under rules called `classic`.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            rules: "classic",
            players: &[],
            unit: "point",
            controls: Controls::new(),
            rules_aliases: &[],
            inputs: &[],
            input_hint: None,
            settings: &[],
            player_settings: &[],
            examples: &[],
            goal: None,
            lower_is_better: false,
            is_replay: false,
        }
    }

    /// Names the rules, for a game that has several sets.
    #[must_use]
    pub const fn rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Lists other spellings of the rules' name.
    #[must_use]
    pub const fn rules_aliases(self, rules_aliases: &'static [&'static str]) -> Self {
        Self { rules_aliases, ..self }
    }

    /// Lists the input words, so that a mistyped one gets a suggestion.
    #[must_use]
    pub const fn inputs(self, inputs: &'static [&'static str]) -> Self {
        Self { inputs, ..self }
    }

    /// Says how to write the inputs that are too many to list, as in `an address such as C4`.
    #[must_use]
    pub const fn input_hint(self, hint: &'static str) -> Self {
        Self { input_hint: Some(hint), ..self }
    }

    /// Lists the built-in players. The first is the default.
    #[must_use]
    pub const fn players(self, players: &'static [&'static str]) -> Self {
        Self { players, ..self }
    }

    /// Lists the settings that the game reads from its [`Setup`](crate::Setup).
    #[must_use]
    pub const fn settings(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    /// Lists the settings that only its built-in players read. They are refused when none plays.
    #[must_use]
    pub const fn player_settings(self, player_settings: &'static [&'static str]) -> Self {
        Self { player_settings, ..self }
    }

    /// Lists settings for the conformance suite to try, each as a script has it, such as
    /// `pieces: I O T`. The suite varies numbers, choices and switches without being told.
    #[must_use]
    pub const fn examples(self, examples: &'static [&'static str]) -> Self {
        Self { examples, ..self }
    }

    /// Gives the game a goal: a score at which it is won, which the game gets from
    /// [`Setup::goal`](crate::Setup::goal). `setting` sets it, and 0 means none. Without the
    /// setting, a player has the goal `default` and a script or a person has none.
    #[must_use]
    pub const fn goal(self, setting: &'static str, default: u64) -> Self {
        Self { goal: Some(Goal { setting, default }), ..self }
    }

    /// The setting that sets the [goal](Self::goal), if the game has one.
    pub fn goal_setting(&self) -> Option<&'static str> {
        self.goal.map(|goal| goal.setting)
    }

    /// Says what the score counts, in the singular. It is `point` otherwise.
    #[must_use]
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Says that the best game is the one with the lowest score.
    #[must_use]
    pub const fn lower_is_better(self) -> Self {
        Self { lower_is_better: true, ..self }
    }

    /// Says that its scripts are records of games that were played elsewhere, so that nobody can go
    /// on from a part of one.
    #[must_use]
    pub const fn replay(self) -> Self {
        Self { is_replay: true, ..self }
    }

    /// Says how a person plays it in the terminal. Without this, the arrow keys and the space bar
    /// give the inputs `left`, `right`, `up`, `down` and `space`, where the game has them.
    #[must_use]
    pub const fn controls(self, controls: Controls) -> Self {
        Self { controls, ..self }
    }
}

/// How a person plays a game. The methods build it, and the fields read it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Controls {
    /// Pairs of a key and its input.
    pub keys: &'static [(&'static str, &'static str)],
    /// Whether a click on the board is an input.
    pub clicks: bool,
    /// An input that comes by itself, and how often.
    pub timer: Option<(&'static str, Duration)>,
    /// How long a frame stays when another follows it without an input.
    pub pause: Duration,
}

impl Controls {
    /// No keys, clicks or timer.
    pub const fn new() -> Self {
        Self { keys: &[], clicks: false, timer: None, pause: Duration::ZERO }
    }

    /// Pairs each key with its input. A key is `left`, `right`, `up`, `down`, `space`, `enter` or
    /// a letter in lower case; `p` pauses and `q` quits in every game.
    #[must_use]
    pub const fn keys(self, keys: &'static [(&'static str, &'static str)]) -> Self {
        Self { keys, ..self }
    }

    /// Makes a click on the board an input: the cell's address, such as `c4`.
    #[must_use]
    pub const fn clicks(self) -> Self {
        Self { clicks: true, ..self }
    }

    /// Gives `input` by itself once every `period`, as gravity does.
    #[must_use]
    pub const fn timer(self, input: &'static str, period: Duration) -> Self {
        Self { timer: Some((input, period)), ..self }
    }

    /// Keeps a frame on the screen for this long when another follows it without an input.
    #[must_use]
    pub const fn pause(self, pause: Duration) -> Self {
        Self { pause, ..self }
    }
}
