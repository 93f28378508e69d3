//! What an output must know about all the frames before it writes the first.

use super::digest::Digest;
use super::error::{Error, Result};
use super::frame::Frame;
use super::limits::FRAMES_KEPT;
use super::wording::grouped;

const KEY_MOMENTS: usize = 24;
pub(super) const CHART_POINTS: usize = 200;

/// At most `MOST` of the items that it is offered, evenly spread.
#[derive(Clone, Debug)]
pub(crate) struct Sample<T, const MOST: usize> {
    pub items: Vec<T>,
    pub offered: usize,
    stride: usize,
}

impl<T, const MOST: usize> Sample<T, MOST> {
    pub(super) fn new() -> Self {
        Self { items: Vec::new(), offered: 0, stride: 1 }
    }

    pub(super) fn offer(&mut self, item: impl FnOnce() -> T) {
        if self.offered.is_multiple_of(self.stride) && self.items.len() == MOST {
            self.items = self.items.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
        if self.offered.is_multiple_of(self.stride) {
            self.items.push(item());
        }
        self.offered += 1;
    }
}

/// The kept frames, in brief.
#[derive(Clone, Debug)]
pub(crate) struct Summary {
    /// In rising order, and never empty.
    pub numbers: Vec<u32>,
    /// The numbers of the frames that end a turn.
    pub turns: Vec<u32>,
    pub first: Frame,
    pub last: Frame,
    pub digest: Digest,
    /// The first frame with a cell that is no tile, which no output can draw.
    pub undrawable: Option<Frame>,
    /// For each cell, whether any frame has another tile in it than the first.
    pub is_used: Vec<bool>,
    /// The texts that need the most room.
    pub longest_caption: String,
    pub longest_note: String,
    /// The frame to look at, and what happened there.
    pub key_moments: Sample<(u32, String), KEY_MOMENTS>,
    /// Frame numbers with their first figure.
    pub chart: Sample<(u32, i64), CHART_POINTS>,
}

impl Summary {
    /// A summary that is whole once `frame` has been added.
    pub(super) fn starting_with(frame: &Frame) -> Self {
        Self {
            numbers: Vec::new(),
            turns: Vec::new(),
            first: frame.clone(),
            last: frame.clone(),
            digest: Digest::default(),
            undrawable: None,
            is_used: vec![false; frame.cells.len()],
            longest_caption: String::new(),
            longest_note: String::new(),
            key_moments: Sample::new(),
            chart: Sample::new(),
        }
    }

    /// The key moments and the last frame, with a heading for them.
    pub(crate) fn moments(&self) -> (String, Vec<(u32, String)>) {
        let (sample, last) = (&self.key_moments, &self.last);
        let mut moments = sample.items.clone();
        // A last frame that is a key moment is listed already, perhaps by the frame before it.
        let is_listed =
            last.key_moment && moments.last().is_some_and(|(number, _)| number + 1 >= last.number);
        moments.extend((!is_listed).then(|| (last.number, last.caption.clone())));
        let heading = if sample.items.len() < sample.offered {
            format!("Key moments: {} of {}", sample.items.len(), grouped(sample.offered))
        } else {
            "Key moments".into()
        };
        (heading, moments)
    }

    pub(super) fn add(&mut self, frame: &Frame) -> Result<()> {
        if self.numbers.len() == FRAMES_KEPT {
            return Err(Error::limit(format!(
                "the output passes the limit of {} frames",
                grouped(FRAMES_KEPT)
            ))
            .advising("keep fewer with {}", &["frames", "range", "last"]));
        }
        self.numbers.push(frame.number);
        self.turns.extend((!frame.mid_turn).then_some(frame.number));
        frame.add_to(&mut self.digest);
        if self.undrawable.is_none() && frame.cells.contains(&Frame::NO_TILE) {
            self.undrawable = Some(frame.clone());
        }
        self.is_used
            .iter_mut()
            .zip(&frame.cells)
            .for_each(|(is_used, &tile)| *is_used |= tile != 0);
        keep_longer(&mut self.longest_caption, &frame.caption);
        keep_longer(&mut self.longest_note, &frame.note);
        if frame.key_moment {
            // The rows that a clear takes are worth more of a look than the board without them.
            let is_aftermath = frame.input.is_empty() && !self.last.vanishing.is_empty();
            let number = if is_aftermath { self.last.number } else { frame.number };
            self.key_moments.offer(|| (number, frame.caption.clone()));
        }
        if let Some(&figure) = frame.figures.first() {
            self.chart.offer(|| (frame.number, figure));
        }
        self.last.clone_from(frame);
        Ok(())
    }
}

fn keep_longer(longest: &mut String, text: &str) {
    // A line break costs about a line's worth of letters.
    let room = |text: &str| text.len() + 40 * text.matches('\n').count();
    if room(text) > room(longest) {
        text.clone_into(longest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_stays_small_and_even() {
        let mut sample = Sample::<usize, 4>::new();
        (0..13).for_each(|n| sample.offer(|| n));
        assert_eq!(sample.items, [0, 4, 8, 12]);
    }
}
