//! The settings that start a game, from a script and from the caller.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use super::cursor::Cursor;
use super::setting::Setting;
use super::word::Word;
use crate::model::error::{ErrorKind, Result};
use crate::model::limits::FORMAT;
use crate::model::rng::Rng;
use crate::model::wording::{newer_format, unknown};

/// Keeps a player's chance apart from the game's, so that it can't change the pieces.
const PLAYER_STREAM: u64 = 0x706c_6179_6572_7321;
const SWITCH: [(&str, bool); 6] =
    [("yes", true), ("no", false), ("on", true), ("off", false), ("true", true), ("false", false)];

/// The seed and settings that a game starts from.
///
/// Each method that reads a setting gives `None` if it is not there, and an error that points at
/// it if it is wrong.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub(crate) settings: Vec<Setting>,
    pub(crate) seed: u64,
    pub(crate) goal: Option<u64>,
    /// For the conformance suite: collects a few valid lines for each setting that is asked for.
    pub(crate) valid_lines: Option<Arc<Mutex<Vec<String>>>>,
}

impl Setup {
    /// The seed itself, for a game that must match another program's generator.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The generator for the game's own chance.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }

    /// The generator for a player's chance. It gives other numbers than [`Self::rng`], so that a
    /// player's luck tells nothing of the game's.
    pub fn player_rng(&self) -> Rng {
        Rng::new(self.seed ^ PLAYER_STREAM)
    }

    /// The score that wins the game, if it has a [goal](crate::About::goal) this time.
    pub fn goal(&self) -> Option<u64> {
        self.goal
    }

    /// The value of the setting `name`, a whole number in `range`.
    pub fn number(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        // Small values, as a large one may make a game slow.
        let values = [0, 1, 7].map(|step| range.start().saturating_add(step).min(*range.end()));
        self.note_valid(name, values);
        self.text(name)?.map(|value| value.number(range)).transpose()
    }

    /// What goes with the value of the setting `name`, which is one of the words in `choices`.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.note_valid(name, choices.iter().map(|(word, _)| word));
        self.text(name)?.map(|value| value.choice(&format!("`{name}` value"), choices)).transpose()
    }

    /// Whether the setting `name` is there and is `yes`, `on` or `true`.
    pub fn switch(&self, name: &str) -> Result<bool> {
        Ok(self.choice(name, &SWITCH)?.unwrap_or(false))
    }

    /// The value of the setting `name` as it was written.
    pub fn text(&self, name: &str) -> Result<Option<&Word>> {
        self.one(name)?.map(Setting::text).transpose()
    }

    /// The setting `name`, which may not repeat.
    pub fn one(&self, name: &str) -> Result<Option<&Setting>> {
        match self.all(name).nth(1) {
            Some(again) => Err(again.error(format!("`{name}` is set twice"))),
            None => Ok(self.settings.iter().find(|setting| setting.name == name)),
        }
    }

    /// Every occurrence of the setting `name`, which may repeat.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Setting> {
        self.settings.iter().filter(move |setting| setting.name == name)
    }

    /// Whether the setting `name` is there.
    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    fn note_valid(&self, name: &str, values: impl IntoIterator<Item = impl Display>) {
        if let Some(lines) = &self.valid_lines {
            let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
            lines.extend(values.into_iter().map(|value| format!("{name}: {value}")));
        }
    }

    pub(super) fn parse(cursor: &mut Cursor) -> Result<Self> {
        let mut setup = Self::default();
        while cursor.skip_gap() {
            let mut ahead = cursor.clone();
            let name_at = ahead.word();
            let name = name_at.text().to_lowercase();
            if !ahead.take_mark(&[':']) || name == "note" || name == "expect" {
                break;
            }
            let value = ahead.value();
            // Checked at once, as the rest of a newer script may not parse.
            if name == "format" && value.number(1..=u64::MAX)? > FORMAT.into() {
                let error = value.error(newer_format(value.text()));
                return Err(error.with_kind(ErrorKind::Unsupported));
            }
            setup.settings.push(Setting { name, name_at, value, rows: ahead.rows()? });
            *cursor = ahead;
        }
        Ok(setup)
    }

    /// Replaces a setting with a value that the caller gave.
    pub(crate) fn set(&mut self, name: &str, value: impl Display) {
        let setting = Setting::given(name, &value.to_string());
        self.settings.retain(|earlier| earlier.name != setting.name);
        self.settings.push(setting);
    }

    /// Replaces each setting that `other` has too, and adds the rest of those.
    pub(crate) fn override_with(&mut self, other: &Self) {
        self.settings.retain(|setting| !other.has(&setting.name));
        self.settings.extend_from_slice(&other.settings);
    }

    pub(crate) fn set_default(&mut self, name: &str, value: impl Display) {
        if !self.has(name) {
            self.set(name, value);
        }
    }

    /// Refuses a setting that looks like a typo for `name`, which is missing.
    pub(crate) fn check_spelling_of(&self, name: &str) -> Result<()> {
        let is_typo = |setting: &&Setting| strsim::damerau_levenshtein(&setting.name, name) == 1;
        match self.settings.iter().find(is_typo) {
            Some(typo) => Err(typo.error(unknown("setting", &typo.name, &[name]))),
            None => Ok(()),
        }
    }

    /// Refuses the first setting that is not `known` to `owner`.
    pub(crate) fn check_names(&self, known: &[&str], owner: &str) -> Result<()> {
        match self.settings.iter().find(|setting| !known.contains(&&*setting.name)) {
            Some(setting) => {
                Err(setting.error(unknown(&format!("{owner} setting"), &setting.name, known)))
            }
            None => Ok(()),
        }
    }
}
