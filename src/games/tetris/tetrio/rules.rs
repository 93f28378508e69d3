//! The rules of one game, read from its options. What can't be played exactly is refused.

use std::ops::RangeInclusive;

use cellreplay::Result;

use super::input::TICKS_PER_SECOND;
use super::limits::{BOARD_HEIGHT, BOARD_WIDTH};
use super::options::Options;
use super::unsupported;

const NEWEST_VERSION: u32 = 19;
/// The rows above the visible ones, in which pieces appear.
pub(super) const BUFFER_ROWS: usize = 20;
/// The soft drop factor that means "at once".
const INSTANT_SOFT_DROP: f64 = 41.0;

const AMOUNT: RangeInclusive<f64> = 0.0..=1000.0;
const CHANCE: RangeInclusive<f64> = 0.0..=1.0;
const LENGTH: RangeInclusive<f64> = 0.0..=1e12;
const COUNT: RangeInclusive<u32> = 0..=1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub version: u32,
    pub width: usize,
    pub height: usize,
    pub previews: usize,
    /// Whether the first piece is none of S, Z and O.
    pub easy_start: bool,
    pub goal: Goal,
    pub levels: Option<Levels>,
    pub movement: Movement,
    pub handling: Handling,
    pub attack: AttackRules,
    pub garbage: GarbageRules,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    None,
    Lines(u32),
    Ticks(f64),
}

/// A number that grows at a steady rate, once its margin has passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Growing {
    pub value: f64,
    per_tick: f64,
    margin: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Levels {
    pub first: u32,
    speed: f64,
    /// The lines that every level takes, if all take the same.
    fixed_lines: Option<u32>,
    gravity_base: f64,
    gravity_speed: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Movement {
    /// In rows a tick.
    pub gravity: Growing,
    /// Whether a gravity of more than the board's height acts between two shifts too.
    pub gravity_may_be_instant: bool,
    pub lock_ticks: f64,
    /// How often a move may put off the lock. `None` is without end.
    pub lock_resets: Option<u32>,
    /// Whether a piece that has no room after a clear appears higher up.
    pub clutch: bool,
    /// Whether a piece that locks wholly above the board ends the game.
    pub lock_out: bool,
    pub half_turns: bool,
    pub hard_drop: bool,
    pub hold: bool,
    pub endless_hold: bool,
    /// Whether any piece that is stuck after a turn has made a mini spin.
    pub all_spins: bool,
}

/// A player's own settings. Times are in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handling {
    /// DAS: how long a key is down before it repeats.
    pub repeat_delay: f64,
    /// ARR: the time between repeats.
    pub repeat_interval: f64,
    /// DCD: the pause in repeating after a turn or a new piece.
    pub repeat_pause: f64,
    /// Whether letting go of one direction starts the other's delay again.
    pub restart_on_release: bool,
    /// SDF. `None` drops at once.
    pub soft_drop_factor: Option<f64>,
    /// Whether an instant soft drop comes before sideways movement.
    pub prefers_soft_drop: bool,
    /// Whether hard drops are ignored just after a piece has locked by itself.
    pub safe_lock: bool,
    /// IRS and IHS: whether a key that is down acts on a new piece.
    pub turns_new_piece: bool,
    pub holds_new_piece: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct AttackRules {
    /// False in a solo game.
    pub enabled: bool,
    pub multiplier: Growing,
    /// Whether the back-to-back bonus grows with the chain.
    pub chaining: bool,
    pub surge: Option<Surge>,
    pub all_clear_rows: f64,
    /// The steps that an all clear adds to the back-to-back chain.
    pub all_clear_steps: u32,
    /// Whether a quad or spin that clears garbage sends one row more.
    pub garbage_bonus: bool,
}

/// The attack that a long back-to-back chain sends when it breaks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surge {
    pub from_steps: u32,
    pub base: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GarbageRules {
    pub travel_ticks: f64,
    /// The most rows that rise at once, which grows up to `highest_cap`.
    pub cap: Growing,
    pub highest_cap: f64,
    /// Whether attacks that cross on the network cancel each other.
    pub cancels_in_flight: bool,
    /// For how many pieces an attack cancels double.
    pub opener_pieces: u32,
    /// The chances that the hole moves after an attack, and within one.
    pub hole_moves_between: f64,
    pub hole_moves_within: f64,
    pub hole_never_stays: bool,
    /// Whether an attack that is cancelled whole moves the hole, as one that rises does.
    pub cancelling_moves_hole: bool,
}

impl Rules {
    pub(super) fn read(options: &mut Options) -> Result<Self> {
        let version = options.count("version", NEWEST_VERSION, 15..=NEWEST_VERSION)?;
        unsupported::refuse(options)?;
        Ok(Self {
            version,
            width: options.count("boardwidth", 10, 4..=BOARD_WIDTH as u32)? as usize,
            height: options.count("boardheight", 20, 4..=BOARD_HEIGHT as u32)? as usize,
            previews: options.count("nextcount", 5, 0..=6)? as usize,
            easy_start: options.switch("no_szo", false)?,
            goal: Goal::read(options)?,
            levels: Levels::read(options)?,
            movement: Movement::read(options, version)?,
            handling: Handling::read(options, version)?,
            attack: AttackRules::read(options)?,
            garbage: GarbageRules::read(options, version)?,
        })
    }
}

impl Goal {
    fn read(options: &mut Options) -> Result<Self> {
        let lines = options.count("objective_count", 0, COUNT)?;
        let milliseconds = options.number("objective_time", 0.0, LENGTH)?;
        let ticks = milliseconds * f64::from(TICKS_PER_SECOND) / 1000.0;
        let goals =
            [("none", Self::None), ("lines", Self::Lines(lines)), ("timed", Self::Ticks(ticks))];
        options.choice("objective_type", &goals)
    }
}

impl Growing {
    fn read(options: &mut Options, names: [&str; 3], default: f64) -> Result<Self> {
        let [value, increase, margin] = names;
        Ok(Self {
            value: options.number(value, default, AMOUNT)?,
            per_tick: options.number(increase, 0.0, AMOUNT)? / f64::from(TICKS_PER_SECOND),
            margin: options.number(margin, 0.0, LENGTH)?,
        })
    }

    pub(super) fn grow(&mut self, tick: u32) {
        if f64::from(tick) > self.margin {
            self.value += self.per_tick;
        }
    }
}

impl Levels {
    fn read(options: &mut Options) -> Result<Option<Self>> {
        let lines = options.count("levelstaticspeed", 10, 1..=1000)?;
        let levels = Self {
            first: options.count("startinglevel", 1, 1..=1000)?,
            speed: options.number("levelspeed", 1.0, 0.01..=1000.0)?,
            fixed_lines: options.switch("levelstatic", false)?.then_some(lines),
            gravity_base: options.number("levelgbase", 0.8, AMOUNT)?,
            gravity_speed: options.number("levelgspeed", 0.007, AMOUNT)?,
        };
        Ok(options.switch("levels", false)?.then_some(levels))
    }

    pub(super) fn lines_to_pass(&self, level: u32) -> u32 {
        self.fixed_lines.unwrap_or((f64::from(level) * self.speed * 5.0).ceil() as u32)
    }

    pub(super) fn gravity_at(&self, level: u32) -> f64 {
        let steps = f64::from(level - 1);
        let seconds_a_row = (self.gravity_base - steps * self.gravity_speed).max(0.0).powf(steps);
        1.0 / (f64::from(TICKS_PER_SECOND) * seconds_a_row)
    }
}

impl Movement {
    fn read(options: &mut Options, version: u32) -> Result<Self> {
        let resets = options.count("lockresets", 15, 0..=30)?;
        Ok(Self {
            gravity: Growing::read(options, ["g", "gincrease", "gmargin"], 0.02)?,
            gravity_may_be_instant: options.switch("gravitymay20g", true)?,
            lock_ticks: options.number("locktime", 30.0, LENGTH)?,
            lock_resets: (!options.switch("infinite_movement", false)?).then_some(resets),
            clutch: options.switch("clutch", true)? && version >= 19,
            lock_out: !options.switch("nolockout", false)?,
            half_turns: options.switch("allow180", false)?,
            hard_drop: options.switch("allow_harddrop", true)?,
            hold: options.switch("display_hold", true)?,
            endless_hold: options.switch("infinite_hold", false)?,
            all_spins: options.choice("spinbonuses", &[("T-spins", false), ("all-mini+", true)])?,
        })
    }
}

impl Handling {
    fn read(options: &mut Options, version: u32) -> Result<Self> {
        // With no pause between pieces, a tap can't come before its piece.
        let when_held = [("tap", false), ("off", false), ("hold", true)];
        let factor = options.number("sdf", 6.0, AMOUNT)?;
        Ok(Self {
            repeat_delay: options.number("das", 10.0, AMOUNT)?,
            repeat_interval: options.number("arr", 2.0, AMOUNT)?,
            repeat_pause: options.number("dcd", 0.0, AMOUNT)?,
            restart_on_release: options.switch("cancel", false)?,
            soft_drop_factor: (factor < INSTANT_SOFT_DROP).then_some(factor),
            prefers_soft_drop: options.switch("may20g", version > 15)?,
            safe_lock: options.switch("safelock", true)?,
            turns_new_piece: options.choice("irs", &when_held)?,
            holds_new_piece: options.choice("ihs", &when_held)?,
        })
    }
}

impl AttackRules {
    fn read(options: &mut Options) -> Result<Self> {
        let multiplier = ["garbagemultiplier", "garbageincrease", "garbagemargin"];
        let surge = Surge {
            from_steps: options.count("b2bcharge_at", 4, COUNT)?,
            base: options.count("b2bcharge_base", 0, COUNT)?,
        };
        let all_clears = options.switch("allclears", true)?;
        let all_clear_rows = options.number("allclear_garbage", 10.0, AMOUNT)?;
        let all_clear_steps = options.count("allclear_b2b", 0, 0..=1000)?;
        Ok(Self {
            enabled: options.switch("hasgarbage", false)?,
            multiplier: Growing::read(options, multiplier, 1.0)?,
            chaining: options.switch("b2bchaining", false)?,
            surge: options.switch("b2bcharging", false)?.then_some(surge),
            all_clear_rows: if all_clears { all_clear_rows } else { 0.0 },
            all_clear_steps: if all_clears { all_clear_steps } else { 0 },
            garbage_bonus: options.switch("garbagespecialbonus", false)?,
        })
    }
}

impl GarbageRules {
    /// TETR.IO changed two rules within version 19. These options are ours, and name the old forms.
    pub(super) const SHORT_OPENER: &str = "short_opener";
    pub(super) const OLD_HOLES: &str = "old_holes";

    fn read(options: &mut Options, version: u32) -> Result<Self> {
        let cap = ["garbagecap", "garbagecapincrease", "garbagecapmargin"];
        let passthrough = [("zero", true), ("limited", false), ("false", false)];
        let opener = options.count("openerphase", 0, COUNT)?;
        Ok(Self {
            travel_ticks: options.number("garbagespeed", 20.0, LENGTH)?,
            cap: Growing::read(options, cap, 8.0)?,
            highest_cap: options.number("garbagecapmax", 40.0, AMOUNT)?,
            cancels_in_flight: options.choice("passthrough", &passthrough)?,
            opener_pieces: opener.saturating_sub(options.switch(Self::SHORT_OPENER, false)?.into()),
            hole_moves_between: options.number("messiness_change", 1.0, CHANCE)?,
            hole_moves_within: options.number("messiness_inner", 0.0, CHANCE)?,
            hole_never_stays: options.switch("messiness_nosame", false)?,
            cancelling_moves_hole: !options.switch(Self::OLD_HOLES, version < 19)?,
        })
    }
}

#[cfg(test)]
impl Rules {
    /// The rules that a script's `options` give.
    pub(super) fn of(words: &str) -> Self {
        let mut options = Options::default();
        words.split_whitespace().for_each(|word| options.add_word(word).unwrap());
        Self::read(&mut options).unwrap()
    }
}
