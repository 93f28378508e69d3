//! The ruling on a whole recording, under the reading that suits it best.

use super::Referee;
use super::follow::follow;
use super::next::Steps;
use crate::model::error::{Error, Result};
use crate::model::frame::Frame;
use crate::model::layout::Tile;
use crate::model::options::OutputOptions;
use crate::model::progress::Progress;
use crate::model::recording::Recording;
use crate::model::recording_builder::RecordingBuilder;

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
