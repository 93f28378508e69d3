//! A game as a looping GIF.

use std::io::{self, Write};
use std::time::Duration;

use super::bitmap::{Bitmap, TRANSPARENT};
use super::painter::{Painter, full_cell_size};
use crate::model::frame::Frame;
use crate::model::progress::Progress;
use crate::model::recording::{Recording, Styled};

const WHOLE_GAME: Duration = Duration::from_secs(40);
const SHORTEST_FRAME: Duration = Duration::from_millis(60);
const LONGEST_FRAME: Duration = Duration::from_millis(600);
const PAUSE_AT_END: Duration = Duration::from_secs(2);
/// Browsers show a frame with a shorter delay for a tenth of a second.
const LEAST_DELAY: u64 = 2;

/// How long each of so many `frames` shows: as `fps` says, or else at a pace that is easy to watch.
pub(crate) fn frame_time(frames: usize, fps: Option<u32>) -> Duration {
    let easy = (WHOLE_GAME / frames.max(1) as u32).clamp(SHORTEST_FRAME, LONGEST_FRAME);
    fps.map_or(easy, |fps| Duration::from_secs(1) / fps)
}

/// Gives each frame a delay in hundredths of a second, so that the rounding never adds up.
struct Timer {
    /// For each frame, unless it has a time of its own that is to be kept.
    even_time: Duration,
    keeps_own_pace: bool,
    /// When the frames so far should end, and when they do.
    due: Duration,
    elapsed: u64,
}

impl Timer {
    fn new(recording: &Recording, fps: Option<u32>) -> Self {
        let even_time = frame_time(recording.frame_count(), fps);
        Self { even_time, keeps_own_pace: fps.is_none(), due: Duration::ZERO, elapsed: 0 }
    }

    /// `None` for a move that is over too soon to be shown.
    fn delay(&mut self, frame: &Frame, next: Option<&Frame>) -> Option<u16> {
        let Some(next) = next else { return Some(hundredths(PAUSE_AT_END) as u16) };
        let own_time = frame.time.zip(next.time).filter(|_| self.keeps_own_pace);
        let own_time = own_time.map(|(start, end)| end.saturating_sub(start));
        self.due = self.due.saturating_add(own_time.unwrap_or(self.even_time));
        let mut delay = hundredths(self.due).saturating_sub(self.elapsed);
        if own_time.is_some() && !frame.mid_turn {
            delay = delay.max(hundredths(SHORTEST_FRAME));
        } else if own_time.is_some() && delay < LEAST_DELAY {
            return None;
        }
        self.elapsed = self.elapsed.saturating_add(delay);
        Some(delay.try_into().unwrap_or(u16::MAX))
    }
}

fn hundredths(time: Duration) -> u64 {
    (time.as_secs_f64() * 100.0).round() as u64
}

pub(crate) fn write_gif(
    game: &Styled<'_>,
    fps: Option<u32>,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> io::Result<()> {
    let Styled { recording, layout, .. } = game;
    let summary = &recording.summary;
    let mut painter = Painter::new(game, full_cell_size(layout));
    let Bitmap { width, height, .. } = painter.scene(recording, &summary.first);
    let mut encoder =
        gif::Encoder::new(out, width as u16, height as u16, &painter.colors.to_bytes())
            .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    progress.begin("drawing", Some(summary.numbers.len() as u64));
    let mut timer = Timer::new(recording, fps);
    let mut shown = Bitmap::new(width, height, TRANSPARENT);
    let mut frames = recording.frames().peekable();
    while let Some(frame) = frames.next() {
        let frame = frame.map_err(io::Error::other)?;
        progress.step(1).map_err(io::Error::other)?;
        let next = frames.peek().and_then(|next| next.as_ref().ok());
        let Some(delay) = timer.delay(&frame, next) else { continue };
        let scene = painter.scene(recording, &frame);
        encoder
            .write_frame(&gif::Frame { delay, ..changes(&shown, &scene) })
            .map_err(io::Error::other)?;
        shown = scene;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// The band of rows in which `new` differs from `old`, with the pixels that agree left clear.
fn changes(old: &Bitmap, new: &Bitmap) -> gif::Frame<'static> {
    let rows = || old.pixels.chunks(old.width).zip(new.pixels.chunks(new.width));
    let first = rows().position(|(old, new)| old != new).unwrap_or(0);
    let last = rows().rposition(|(old, new)| old != new).unwrap_or(0);
    let band = first * new.width..(last + 1) * new.width;
    let pixels = old.pixels[band.clone()].iter().zip(&new.pixels[band]);
    gif::Frame {
        top: first as u16,
        width: new.width as u16,
        height: (last + 1 - first) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: pixels.map(|(old, &new)| if *old == new { TRANSPARENT } else { new }).collect(),
        ..gif::Frame::default()
    }
}
