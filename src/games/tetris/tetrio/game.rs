//! TETR.IO as a [`Game`], so that a replay is a script like any other.

use cellreplay::{About, Ending, Error, Frame, Game, GameFiles, Layout, Result, Setup};

use super::drawing;
use super::input::{Action, Input, Key, Time};
use super::record::{Mismatch, Playback};
use super::settings::{self, Settings};
use super::simulation::{Event, Finish, GameSimulation, Moment};
use super::statistics::Statistics;

/// How many ticks a key without a time is down, and then up. It is too short to repeat, and long
/// enough for the slowest soft drop to pass a row.
const TAP_TICKS: (u32, u32) = (4, 2);

/// The simulation runs ahead to each input. What happened on the way is then shown frame by frame.
pub(crate) struct Tetrio {
    settings: Settings,
    playback: Playback,
    shown: Moment,
    latest_input: Option<Input>,
    statistics: Statistics,
}

impl Tetrio {
    fn tap(&mut self, key: Key) {
        let (start, (down, up)) = (self.playback.simulation.now, TAP_TICKS);
        self.playback.apply(start, &Action::Press(key));
        self.playback.apply(Time::start_of(start.tick + down), &Action::Release(key));
        self.playback.apply(Time::start_of(start.tick + down + up), &Action::Wait);
    }

    /// How the game has parted from its record, once it is over.
    fn parting(&self) -> Option<String> {
        self.ending()?;
        let mismatches = self.playback.mismatches();
        let words: Vec<_> = mismatches.iter().map(Mismatch::to_string).collect();
        mismatches.iter().any(Mismatch::is_decisive).then(|| words.join("; "))
    }

    fn record_fact(&self) -> Option<String> {
        self.settings.record.as_ref()?;
        Some(match (self.ending(), self.parting(), self.playback.mismatches().first()) {
            (None, ..) => "not compared, as the keys stop before the game's end".into(),
            (_, Some(parting), _) => format!("the game parts from its record: {parting}"),
            (_, None, Some(score)) => format!("as recorded, but for the score: {score}"),
            (_, None, None) => "the keys lead to the recorded result".into(),
        })
    }
}

impl Game for Tetrio {
    type Input = Input;
    type View = Moment;

    fn files() -> GameFiles {
        super::replay::files()
    }

    fn about() -> About {
        About::new("tetrio")
            .replay()
            .rules("replay")
            .inputs(&Key::WORDS)
            .input_hint("one with its time, such as `left@63.5`")
            .settings(&settings::NAMES)
            .examples(&["name: north", "mode: 40l", "options: allow180=true g=1"])
    }

    fn start(setup: &Setup) -> Result<Self> {
        let settings = Settings::read(setup)?;
        let mut simulation = GameSimulation::new(settings.rules.clone(), settings.seed);
        let shown = simulation.watch();
        let playback = Playback::new(simulation, settings.record.clone());
        Ok(Self {
            settings,
            playback,
            shown,
            latest_input: None,
            statistics: Statistics::default(),
        })
    }

    fn layout(&self) -> Layout {
        drawing::layout(&self.settings.rules)
    }

    fn parse(word: &str) -> Option<Input> {
        Input::parse(word)
    }

    fn legal(_view: &Moment) -> Vec<Input> {
        Key::ALL.map(Input::Tap).into()
    }

    fn play(&mut self, input: Input) {
        match &input {
            Input::Timed(time, action) => self.playback.apply(*time, action),
            Input::Tap(key) => self.tap(*key),
        }
        self.latest_input = Some(input);
        if !self.follow_up() {
            self.shown = self.playback.simulation.moment(Event::Nothing);
        }
    }

    fn follow_up(&mut self) -> bool {
        let Some(moment) = self.playback.simulation.next_moment() else { return false };
        self.statistics.add(&moment);
        self.shown = moment;
        true
    }

    fn frame(&self) -> Frame {
        let mut frame =
            drawing::frame(&self.settings.rules, &self.shown, self.latest_input.as_ref());
        if self.parting().is_some() {
            frame.caption += ". This is not the recorded result";
        }
        frame
    }

    fn view(&self) -> &Moment {
        &self.shown
    }

    fn score(&self) -> i64 {
        self.shown.totals.score
    }

    fn ending(&self) -> Option<Ending> {
        let Event::Ended(outcome) = self.shown.event else { return None };
        Some(match outcome {
            Finish::GoalReached | Finish::TimeUp | Finish::Won => Ending::Won,
            Finish::NoRoom(_) | Finish::LockedOut(_) | Finish::Stopped => Ending::Lost,
        })
    }

    fn record(&self) -> String {
        self.settings.lines()
    }

    fn measures(&self) -> Vec<(&'static str, i64)> {
        self.shown.board.measures()
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let Settings { name, mode, rules, .. } = &self.settings;
        let version = format!("version {}", rules.version);
        let mode = if mode.is_empty() { version } else { format!("{mode}, {version}") };
        let mut facts = vec![("Mode", mode)];
        facts.extend((!name.is_empty()).then(|| ("Player", name.clone())));
        facts.extend(self.record_fact().map(|fact| ("Record", fact)));
        facts.extend(self.statistics.facts(&self.shown));
        facts
    }

    fn check_end(&self) -> Result<()> {
        let Some(parting) = self.parting() else { return Ok(()) };
        let message = format!("the game parts from its record: {parting}");
        Err(Error::new(message))
    }
}
