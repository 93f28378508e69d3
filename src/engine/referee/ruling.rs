//! A whole recording, judged picture by picture.

use super::Referee;
use super::next::Steps;
use super::search::{Arrival, Gap, distinct};
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::layout::Tile;
use crate::model::limits::{ILLEGAL_IN_A_ROW, ILLEGAL_STEPS, REFEREE_STATES};
use crate::model::options::OutputOptions;
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::recording_builder::RecordingBuilder;
use crate::model::wording::grouped;

/// Why a picture can't follow the one before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub(crate) what: String,
    pub(crate) rule: String,
}

impl Foul {
    /// `what` happened, such as `the T turned clockwise`, against `rule`, such as `a piece turns
    /// counter-clockwise`. A report groups the fouls against one rule.
    pub fn new(what: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { what: what.into(), rule: rule.into() }
    }
}

/// How to judge a recording.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    /// By default it is a turn where the frames' numbers skip, and elsewhere an input.
    pub steps: Option<Steps>,
    pub wants_script: bool,
    /// Whether only legal or not matters, so that the first illegal step is the end.
    pub stops_at_first: bool,
}

/// A picture that can't follow the one before it. Its frames are made of the ruling's tiles.
#[derive(Clone, Debug)]
pub(crate) struct IllegalStep {
    /// The picture before and the nearest legal one, unless there is no state to start from.
    pub before_and_nearest: Option<[Frame; 2]>,
    pub found: Frame,
    pub foul: Option<Foul>,
}

/// What a referee made of a recording.
#[derive(Debug, Default)]
pub(crate) struct Ruling {
    pub tiles: Vec<Tile>,
    pub illegal: Vec<IllegalStep>,
    pub unchecked: Vec<String>,
    /// How many frames were judged. It is fewer than all if too much was illegal.
    pub judged: usize,
    /// Whether some pictures were allowed to be a whole turn apart.
    pub took_turns: bool,
    /// There, if it was wanted and the game is legal.
    pub script: Option<Result<String>>,
}

/// The ruling under the first reading that makes the game legal, or else under the one that
/// holds out longest.
pub(super) fn judge<R: Referee>(
    recording: &Recording,
    request: Request,
    progress: &dyn Progress,
) -> Result<Ruling> {
    let first_illegal = |ruling: &Ruling| ruling.illegal.first().map(|step| step.found.number);
    let recording = &with_a_tile_for_strangers(recording)?;
    let readings = R::readings(recording)?;
    let rule = |referee: &R, request: Request| {
        progress.begin("judging", Some(recording.frame_count() as u64));
        follow(referee, recording, request, progress)
    };
    let mut best = readings.first().map(|referee| (referee, None));
    for referee in readings.iter().filter(|_| readings.len() > 1) {
        let ruling = rule(referee, Request { stops_at_first: true, ..request })?;
        match first_illegal(&ruling) {
            None => return Ok(ruling),
            frame if best.is_none_or(|(_, latest)| frame > latest) => best = Some((referee, frame)),
            _ => {}
        }
    }
    let (referee, _) = best.ok_or_else(|| Error::invalid("these pictures can't be that game"))?;
    rule(referee, request)
}

/// A cell that someone painted in one of our workbooks is no tile, and a referee expects one.
fn with_a_tile_for_strangers(recording: &Recording) -> Result<Recording> {
    let is_plain =
        |frame: Result<Frame>| frame.is_ok_and(|frame| !frame.cells.contains(&Frame::NO_TILE));
    if recording.frames().all(is_plain) {
        return Ok(recording.clone());
    }
    let mut layout = recording.layout().clone();
    let stranger = layout.tiles.len() as u8;
    layout.tiles.push(Tile::new("*", "none of the game's tiles"));
    let mut builder =
        RecordingBuilder::new(recording.origin.clone(), layout, OutputOptions::default())?;
    for frame in recording.frames() {
        let mut frame = frame?;
        frame.cells.iter_mut().for_each(|cell| *cell = stranger.min(*cell));
        builder.add(frame)?;
    }
    builder.finish()
}

fn follow<R: Referee>(
    referee: &R,
    recording: &Recording,
    request: Request,
    progress: &dyn Progress,
) -> Result<Ruling> {
    let looks = 0..recording.layout().tiles().len();
    let tiles: Vec<u8> = looks.map(|look| referee.tile(look as u8)).collect();
    let mut ruling =
        Ruling { tiles: referee.tiles(), unchecked: referee.unchecked(), ..Ruling::default() };
    let most_illegal = if request.stops_at_first { 1 } else { ILLEGAL_STEPS };
    let (mut states, mut in_a_row) = (Vec::new(), 0);
    // The latest picture, and its variants.
    let mut latest: Option<(Frame, Vec<Frame>)> = None;
    for frame in recording.frames() {
        let mut picture = frame?;
        picture.cells.iter_mut().for_each(|cell| *cell = tiles[usize::from(*cell)]);
        let after = variants(referee, &picture);
        progress.step(1)?;
        let mut illegal = None;
        match latest.take() {
            Some((last, _)) if last.cells == picture.cells && last.figures == picture.figures => {}
            Some((last, before)) if !states.is_empty() => {
                let skips = picture.number > last.number + 1;
                let steps = request.steps.unwrap_or(if skips { Steps::Turn } else { Steps::Input });
                ruling.took_turns |= steps == Steps::Turn;
                match (Gap { before: &before, after: &after, steps }).cross(referee, &states) {
                    Arrival::Legal(fitting) => (states, in_a_row) = (fitting, 0),
                    Arrival::Illegal(found, nearest) => {
                        let shown =
                            before.iter().find(|before| referee.fit(&states[0], before).is_some());
                        illegal = Some(IllegalStep {
                            before_and_nearest: Some([
                                shown.cloned().unwrap_or(last),
                                referee.draw(&nearest[0], found),
                            ]),
                            found: found.clone(),
                            foul: referee.explain(&states, &nearest[0], found),
                        });
                        // The nearest stay too, so that one spoiled picture is one fault.
                        let found: Vec<_> = after
                            .iter()
                            .flat_map(|found| referee.states(found, &nearest))
                            .collect();
                        states = distinct(found.into_iter().chain(nearest));
                    }
                    Arrival::Unknown if ruling.illegal.is_empty() => {
                        return Err(too_open(&picture));
                    }
                    Arrival::Unknown => break,
                }
            }
            _ => {
                states = distinct(after.iter().flat_map(|picture| {
                    let guesses = referee.states(picture, &[]).into_iter();
                    guesses.filter_map(|state| referee.fit(&state, picture))
                }));
                illegal = states.is_empty().then(|| IllegalStep {
                    before_and_nearest: None,
                    found: picture.clone(),
                    foul: None,
                });
            }
        }
        ruling.judged += 1;
        if let Some(step) = illegal {
            ruling.illegal.push(step);
            in_a_row += 1;
            if ruling.illegal.len() == most_illegal || in_a_row == ILLEGAL_IN_A_ROW {
                break;
            }
        }
        latest = Some((picture, after));
    }
    if request.wants_script && ruling.illegal.is_empty() {
        ruling.script = states.first().map(|last| referee.script(last));
    }
    Ok(ruling)
}

/// At least one variant of `picture`, each with its number.
fn variants<R: Referee>(referee: &R, picture: &Frame) -> Vec<Frame> {
    let mut variants = referee.variants(picture.clone());
    if variants.is_empty() {
        variants.push(picture.clone());
    }
    variants.iter_mut().for_each(|variant| variant.number = picture.number);
    variants
}

fn too_open(picture: &Frame) -> Error {
    let most = grouped(REFEREE_STATES);
    Error::limit(format!(
        "more than {most} states of the game may lead here, so there is no verdict"
    ))
    .in_frame(picture.number)
}
