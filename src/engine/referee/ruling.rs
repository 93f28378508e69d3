//! The ruling on a whole recording, under the reading that suits it best.

use unicode_width::UnicodeWidthStr;

use super::Referee;
use super::follow::{Findings, IllegalStep, Pass};
use super::next::{Effort, Steps};
use crate::model::error::{Error, ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::layout::Tile;
use crate::model::limits::ILLEGAL_STEPS;
use crate::model::progress::Progress;
use crate::model::recording::OutputOptions;
use crate::model::recording::Recording;
use crate::model::recording::RecordingBuilder;
use crate::model::wording::{escaped, padded};

/// How to judge a recording.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    /// By default it is a turn where the frames' numbers skip, and elsewhere an input.
    pub steps: Option<Steps>,
    pub purpose: Purpose,
}

/// What a ruling is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Every illegal step.
    Report,
    /// The first illegal step.
    FirstFault,
    /// A script, or else the first illegal step.
    Script,
    /// Whether the game is plainly legal. One that is legal in an unlikely way may be missed.
    Hint,
}

/// What a referee made of a recording.
#[derive(Debug)]
pub(crate) struct Ruling {
    /// The referee's, as the recording writes them.
    pub tiles: Vec<Tile>,
    pub illegal: Vec<IllegalStep>,
    /// The first step that may be illegal or not.
    pub doubt: Option<IllegalStep>,
    /// What a legal game has shown, unless nothing was played.
    pub seen: Option<Vec<String>>,
    pub unchecked: Vec<String>,
    /// How many frames were judged. It is fewer than all if too much was illegal.
    pub judged: usize,
    /// Whether some pictures were allowed to be a whole turn apart.
    pub took_turns: bool,
    /// There, if it was wanted and the game is legal.
    pub script: Option<Result<String>>,
}

impl Ruling {
    fn of<R: Referee>(
        referee: &R,
        recording: &Recording,
        findings: Findings<R::State>,
        purpose: Purpose,
    ) -> Self {
        let Findings { states, illegal, doubt, has_moved, judged, took_turns, .. } = findings;
        let is_legal = illegal.is_empty() && doubt.is_none();
        let seen = if is_legal && has_moved { referee.seen(&states) } else { None };
        let wants_script = purpose == Purpose::Script && is_legal;
        let mut scripts = states.iter().filter(|_| wants_script).map(|last| referee.script(last));
        let script = scripts.next().map(|first| match first {
            Err(error) => scripts.find(Result::is_ok).unwrap_or(Err(error)),
            script => script,
        });
        let (tiles, unchecked) = (tiles_as_shown(referee, recording), referee.unchecked());
        Self { tiles, illegal, doubt, seen, unchecked, judged, took_turns, script }
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.illegal.is_empty() && self.doubt.is_none()
    }

    /// The first frame that is illegal or in doubt.
    pub(crate) fn first_trouble(&self) -> Option<u32> {
        self.doubt.iter().chain(self.illegal.first()).map(|step| step.found.number).min()
    }

    /// Ranks rulings by how long they find nothing illegal, and then by how long they have no doubt.
    fn merit(&self) -> (bool, usize, u32) {
        (self.illegal.is_empty(), self.judged, self.first_trouble().unwrap_or(u32::MAX))
    }
}

/// The ruling under the first reading that makes the game legal, or else under the one that
/// holds out longest.
///
/// A quick pass drops unlikely states, and one of those may have been the true one. So no game is
/// called illegal before a thorough pass has been tried.
pub(super) fn judge<R: Referee>(
    recording: &Recording,
    Request { steps, purpose }: Request,
    progress: &dyn Progress,
) -> Result<Ruling> {
    let recording = &with_a_tile_for_strangers(recording)?;
    let readings = R::readings(recording)?;
    let efforts =
        &[Effort::Likely, Effort::Thorough][..if purpose == Purpose::Hint { 1 } else { 2 }];
    let passes = efforts
        .iter()
        .flat_map(|&effort| readings.iter().map(move |referee| Pass { referee, steps, effort }));
    let (mut best, mut gave_up) = (None::<(Pass<R>, Ruling)>, None);
    for pass in passes {
        let is_enough = |found: &Findings<_>| {
            !found.illegal.is_empty() || purpose == Purpose::Hint && found.doubt.is_some()
        };
        let ruling = match pass.follow(recording, is_enough, progress) {
            Ok(findings) => Ruling::of(pass.referee, recording, findings, purpose),
            Err(error) if error.kind() == ErrorKind::Limit => {
                gave_up.get_or_insert(error);
                continue;
            }
            Err(error) => return Err(error),
        };
        if ruling.is_legal() && !matches!(ruling.script, Some(Err(_))) {
            return Ok(ruling);
        }
        if best.as_ref().is_none_or(|(_, best)| ruling.merit() > best.merit()) {
            best = Some((pass, ruling));
        }
    }
    match (best, gave_up) {
        (Some((_, ruling)), _) if ruling.illegal.is_empty() => Ok(ruling),
        // The pass that could not be finished may be the one that makes the game legal.
        (_, Some(error)) => Err(error),
        (Some((pass, _)), _) if purpose == Purpose::Report => {
            let is_enough = |found: &Findings<_>| found.illegal.len() == ILLEGAL_STEPS;
            let findings = pass.follow(recording, is_enough, progress)?;
            Ok(Ruling::of(pass.referee, recording, findings, purpose))
        }
        (Some((_, ruling)), _) => Ok(ruling),
        (None, _) => Err(Error::invalid("these pictures can't be that game")),
    }
}

/// The referee's tiles, each with the symbol or the code that it has in the pictures.
fn tiles_as_shown<R: Referee>(referee: &R, recording: &Recording) -> Vec<Tile> {
    let (mut tiles, layout) = (referee.tiles(), recording.layout());
    for (tile, own) in tiles.iter_mut().zip(0..) {
        let looks = layout.tiles().iter().zip(0..).filter(|&(_, look)| referee.tile(look) == own);
        // Of the looks that are read as one tile, such as the ground and a ghost, one may be ours.
        if let Some((look, _)) = looks.min_by_key(|(look, _)| look.code != tile.code) {
            let namesakes = layout.distinct_tiles().filter(|other| other.symbol == look.symbol);
            let is_telling = !look.symbol.is_empty() && namesakes.count() == 1;
            tile.code = escaped(if is_telling { &look.symbol } else { &look.code });
        }
    }
    let width = tiles.iter().map(|tile| tile.code.width()).max().unwrap_or(0);
    tiles.into_iter().map(|tile| Tile { code: padded(&tile.code, width), ..tile }).collect()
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
        RecordingBuilder::new(recording.origin.clone(), &layout, OutputOptions::default());
    for frame in recording.frames() {
        let mut frame = frame?;
        frame.cells.iter_mut().for_each(|cell| *cell = stranger.min(*cell));
        builder.add(frame)?;
    }
    builder.finish()
}
