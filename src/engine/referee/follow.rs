//! One pass over a recording, picture by picture.

use super::Referee;
use super::next::{Effort, Steps};
use super::search::{Arrival, Gap, distinct};
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::limits::{ILLEGAL_IN_A_ROW, REFEREE_STATES};
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::wording::grouped;

/// Where the states are too many to follow, one in this many is kept.
const NARROWING: usize = 8;
/// So many states are kept from before a step in doubt, as that may take several pictures.
const KEPT_IN_DOUBT: usize = 4;

/// Why a picture can't follow the one before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub(crate) what: String,
    pub(crate) against: Against,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Against {
    Rule(String),
    /// Nothing for certain.
    Doubt,
    /// Only some of the game's versions.
    Variant,
}

impl Foul {
    /// `what` happened, such as `the T turned clockwise`, against `rule`, such as `a piece turns
    /// counter-clockwise`. A report groups the fouls against one rule.
    pub fn new(what: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { what: what.into(), against: Against::Rule(rule.into()) }
    }

    /// `what` happened, which may be a fault, or something that the pictures can't show, as in
    /// `the stack is gone, as in a new game`. Judging goes on from the new picture. Unless another
    /// step is illegal, there is no verdict, and the user is told to judge the two parts apart.
    pub fn doubt(what: impl Into<String>) -> Self {
        Self { what: what.into(), against: Against::Doubt }
    }

    /// A [`doubt`](Self::doubt) that stricter rules would settle, since only some versions of the
    /// game allow `what` happened.
    pub fn variant(what: impl Into<String>) -> Self {
        Self { what: what.into(), against: Against::Variant }
    }

    /// What happened.
    pub fn what(&self) -> &str {
        &self.what
    }

    pub(crate) fn rule(&self) -> Option<&str> {
        if let Against::Rule(rule) = &self.against { Some(rule) } else { None }
    }
}

/// A picture that can't follow the one before it. Its frames are made of the referee's tiles.
#[derive(Clone, Debug)]
pub(crate) struct IllegalStep {
    /// The picture before and the nearest legal one, unless there is no state to start from.
    pub before_and_nearest: Option<[Frame; 2]>,
    pub found: Frame,
    pub foul: Option<Foul>,
}

/// How to go over a recording.
pub(super) struct Pass<'a, R> {
    pub referee: &'a R,
    /// By default it is a turn where the frames' numbers skip, and elsewhere an input.
    pub steps: Option<Steps>,
    /// A thorough pass keeps unlikely states even where likely ones show the picture.
    pub effort: Effort,
}

/// What a pass has found so far.
pub(super) struct Findings<S> {
    /// The states that the next step starts from.
    pub states: Vec<S>,
    pub illegal: Vec<IllegalStep>,
    /// The first step that may be illegal or not.
    pub doubt: Option<IllegalStep>,
    /// Whether any cell ever changed.
    pub has_moved: bool,
    /// How many of the latest steps were illegal.
    in_a_row: usize,
    /// The first frame at which states were dropped because there were too many. The true one may
    /// have been among them, so no later step can be called illegal.
    overflow: Option<u32>,
    pub judged: usize,
    pub took_turns: bool,
}

/// A frame in the referee's tiles.
struct ReadPicture {
    frame: Frame,
    /// There is at least one.
    variants: Vec<Frame>,
}

impl<R: Referee> Pass<'_, R> {
    /// Goes on to the end of `recording`, or until what has been found `is_enough`.
    pub(super) fn follow(
        &self,
        recording: &Recording,
        is_enough: impl Fn(&Findings<R::State>) -> bool,
        progress: &dyn Progress,
    ) -> Result<Findings<R::State>> {
        progress.begin("judging", Some(recording.frame_count() as u64));
        let looks = 0..recording.layout().tiles().len();
        let tiles: Vec<u8> = looks.map(|look| self.referee.tile(look as u8)).collect();
        let mut found = Findings {
            states: Vec::new(),
            illegal: Vec::new(),
            doubt: None,
            has_moved: false,
            in_a_row: 0,
            overflow: None,
            judged: 0,
            took_turns: false,
        };
        let mut latest: Option<ReadPicture> = None;
        for frame in recording.frames() {
            let picture = self.picture(frame?, &tiles);
            progress.step(1)?;
            found.has_moved |=
                latest.as_ref().is_some_and(|last| last.frame.cells != picture.frame.cells);
            match &latest {
                Some(last) if last.is_repeated_by(&picture) => {}
                Some(last) if !found.states.is_empty() => {
                    match self.step(&mut found, last, &picture) {
                        // The game is illegal, whatever may follow.
                        Err(_) if !found.illegal.is_empty() => break,
                        result => result?,
                    }
                }
                _ => self.open(&mut found, &picture),
            }
            found.judged += 1;
            if is_enough(&found) || found.in_a_row == ILLEGAL_IN_A_ROW {
                break;
            }
            latest = Some(picture);
        }
        Ok(found)
    }

    fn picture(&self, mut frame: Frame, tiles: &[u8]) -> ReadPicture {
        frame.cells.iter_mut().for_each(|cell| *cell = tiles[usize::from(*cell)]);
        let mut variants = self.referee.variants(frame.clone());
        if variants.is_empty() {
            variants.push(frame.clone());
        }
        for variant in &mut variants {
            variant.number = frame.number;
        }
        ReadPicture { frame, variants }
    }

    /// Starts from a picture that nothing leads to.
    fn open(&self, found: &mut Findings<R::State>, picture: &ReadPicture) {
        found.states = distinct(picture.variants.iter().flat_map(|variant| {
            let guesses = self.referee.states(variant, &[]).into_iter();
            guesses.filter_map(|state| self.referee.fit(&state, variant))
        }));
        if found.states.is_empty() {
            let frame = picture.frame.clone();
            found.add(IllegalStep { before_and_nearest: None, found: frame, foul: None });
        }
    }

    fn step(
        &self,
        found: &mut Findings<R::State>,
        last: &ReadPicture,
        next: &ReadPicture,
    ) -> Result<()> {
        let Self { referee, effort, .. } = *self;
        let skips = next.frame.number > last.frame.number + 1;
        let steps = self.steps.unwrap_or(if skips { Steps::Turn } else { Steps::Input });
        found.took_turns |= steps == Steps::Turn;
        let gap = Gap { before: &last.variants, after: &next.variants, steps, effort };
        let mut arrival = gap.cross(referee, &found.states);
        // One state that fits every picture proves the game legal. So where there are too many
        // states to follow, it is worth going on with only the likeliest.
        while matches!(arrival, Arrival::Unknown) && found.states.len() > 1 {
            found.overflow.get_or_insert(next.frame.number);
            found.states.truncate(found.states.len().div_ceil(NARROWING));
            arrival = gap.cross(referee, &found.states);
        }
        found.states = match arrival {
            Arrival::Legal(fitting) => {
                found.in_a_row = 0;
                fitting
            }
            Arrival::Illegal(variant, nearest) if found.overflow.is_none() => {
                let is_shown = |before: &&Frame| referee.fit(&found.states[0], before).is_some();
                let before = last.variants.iter().find(is_shown).unwrap_or(&last.frame);
                let step = IllegalStep {
                    before_and_nearest: Some([before.clone(), referee.draw(&nearest[0], variant)]),
                    found: variant.clone(),
                    foul: referee.explain(&found.states, &nearest[0], variant),
                };
                let shown =
                    |known| next.variants.iter().flat_map(move |next| referee.states(next, known));
                // The old states stay too, so that one spoiled picture is one fault.
                if step.foul.as_ref().is_some_and(|foul| foul.rule().is_none()) {
                    found.doubt.get_or_insert(step);
                    distinct(found.states.iter().take(KEPT_IN_DOUBT).cloned().chain(shown(&[])))
                } else {
                    found.add(step);
                    distinct(shown(&nearest).chain(nearest.iter().cloned()))
                }
            }
            _ => return Err(too_open(found.overflow.unwrap_or(next.frame.number))),
        };
        Ok(())
    }
}

impl<S> Findings<S> {
    fn add(&mut self, step: IllegalStep) {
        self.illegal.push(step);
        self.in_a_row += 1;
    }
}

impl ReadPicture {
    fn is_repeated_by(&self, next: &Self) -> bool {
        self.frame.cells == next.frame.cells && self.frame.figures == next.frame.figures
    }
}

fn too_open(frame: u32) -> Error {
    let most = grouped(REFEREE_STATES);
    Error::limit(format!(
        "more than {most} states of the game may lead here, so there is no verdict"
    ))
    .in_frame(frame)
}
