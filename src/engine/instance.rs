//! From a script's settings to a game at frame 0.

use std::fmt::Write;

use super::about::About;
use super::game_list::Games;
use super::session::{AnyPlayer, Session};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::layout::Layout;
use crate::model::limits::{FRAMES_PLAYED, FRAMES_WITHOUT_GOAL, GOAL};
use crate::model::recording::OutputOptions;
use crate::script::{Script, Setting, Setup};

const COMMON_SETTINGS: [&str; 6] = ["game", "rules", "seed", "player", "max-frames", "format"];

type MakePlayer = dyn FnOnce(&Setup) -> Result<AnyPlayer> + Send;

/// A player that the caller brings, in place of any that the script names.
pub(crate) struct Guest {
    pub name: String,
    /// Those of the game's player settings that it reads.
    pub settings: &'static [&'static str],
    /// Called once the settings are known to be sound, as it may start a program.
    pub make: Box<MakePlayer>,
}

/// A game that has started, with all that its settings say.
pub(crate) struct GameInstance {
    pub about: About,
    /// With the seed and the goal read, and a player's default goal filled in.
    pub setup: Setup,
    pub options: OutputOptions,
    pub layout: Layout,
    pub session: Box<dyn Session>,
    pub player_name: Option<String>,
    /// The player takes no more turns once there are this many frames.
    pub frame_cap: Option<u32>,
}

pub(crate) fn setting_names(about: &About) -> Vec<&'static str> {
    let goal = about.goal.map(|goal| goal.setting);
    let own = [goal.as_slice(), about.settings, about.player_settings].concat();
    [&COMMON_SETTINGS[..], &own, &OutputOptions::SETTINGS].concat()
}

impl GameInstance {
    pub(crate) fn new(games: &Games, script: &Script, guest: Option<Guest>) -> Result<Self> {
        let rules = games.choose(script)?;
        let about = rules.about;
        let mut setup = script.setup.clone();
        setup.check_names(&setting_names(&about), &format!("{} {}", about.rules, about.name))?;
        setup.seed = setup.number("seed", 0..=u64::MAX)?.unwrap_or(0);

        let built_in = setup.text("player")?.filter(|_| guest.is_none()).cloned();
        let player_name = match &guest {
            Some(guest) => Some(guest.name.clone()),
            None => built_in.as_ref().map(|name| name.text().to_lowercase()),
        };
        if built_in.is_none() {
            let read = guest.as_ref().map_or(&[][..], |guest| guest.settings);
            let unread = about.player_settings.iter().filter(|name| !read.contains(name));
            refuse_any(&setup, unread, "a built-in player")?;
        }
        if player_name.is_none() {
            refuse_any(&setup, &["max-frames"], "a player")?;
        }
        if let Some(goal) = about.goal {
            if player_name.is_some() {
                setup.set_default(goal.setting, goal.default);
            }
            setup.goal = setup.number(goal.setting, 0..=GOAL)?.filter(|&goal| goal > 0);
        }
        let options = OutputOptions::read(&setup)?;
        let max_frames = setup.number("max-frames", 1..=FRAMES_PLAYED.into())?;
        let default_cap = setup.goal.is_none().then_some(FRAMES_WITHOUT_GOAL);
        let frame_cap = max_frames.map(|frames| frames as u32).or(default_cap);

        let mut session = (rules.start)(&setup)?;
        let layout = session.layout();
        layout.check().map_err(|cause| {
            Error::of(ErrorKind::FaultyGame, format!("the layout of {}: {cause}", about.name))
        })?;
        let guest = guest.map(|guest| (guest.make)(&setup)).transpose()?;
        if let Some(player) = guest.or(built_in.map(AnyPlayer::BuiltIn)) {
            session.seat(player, &setup)?;
        }
        Ok(Self { about, setup, options, layout, session, player_name, frame_cap })
    }

    /// The lines that name the game, its rules and its seed.
    fn first_settings(&self) -> String {
        format!(
            "game: {}\nrules: {}\nseed: {}\n",
            self.about.name, self.about.rules, self.setup.seed
        )
    }

    /// The names of the game's own settings that were given.
    pub(crate) fn given_names(&self) -> impl Iterator<Item = &'static str> {
        let names =
            self.about.goal_setting().into_iter().chain(self.about.settings.iter().copied());
        names.filter(|name| self.setup.has(name))
    }

    /// The settings that start this game again as they were given, with no player.
    pub(crate) fn given_settings(&self) -> String {
        let given = self.given_names().flat_map(|name| self.setup.all(name)).map(Setting::lines);
        self.first_settings() + &given.collect::<String>()
    }

    /// The settings that start this game again, with no player and no random generator.
    pub(super) fn recorded_settings(&self) -> String {
        let Self { about, setup, session, options, .. } = self;
        let mut text = self.first_settings();
        let goal =
            about.goal.zip(setup.goal).map(|(goal, score)| (goal.setting, score.to_string()));
        for (name, value) in options.thinning.settings().into_iter().chain(goal) {
            let _ = writeln!(text, "{name}: {value}");
        }
        for line in session.record().lines() {
            let _ = writeln!(text, "{line}");
        }
        text
    }
}

fn refuse_any<'a>(
    setup: &Setup,
    names: impl IntoIterator<Item = &'a &'a str>,
    user: &str,
) -> Result<()> {
    match names.into_iter().find_map(|name| setup.all(name).next()) {
        Some(setting) => {
            Err(setting.error(format!("`{}` is for {user}, and none is playing", setting.name)))
        }
        None => Ok(()),
    }
}
