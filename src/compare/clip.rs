//! The frames around the first differences of a game, for a page to play.

use std::collections::VecDeque;
use std::sync::Arc;

use super::frame_pair::Layouts;
use crate::model::frame::Frame;

/// How many frames are kept before and after one that differs.
const FRAMES_BEFORE: usize = 30;
const FRAMES_AFTER: usize = 100;

/// One frame of each side that has it.
pub(crate) type Moment = [Option<Frame>; 2];

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub titles: [&'static str; 2],
    pub layouts: Arc<Layouts>,
    /// In order, and never empty.
    pub moments: Vec<Moment>,
}

/// Is shown every moment, and keeps those around the notable ones.
#[derive(Default)]
pub(crate) struct ClipMaker {
    kept: Vec<Moment>,
    /// The latest since those.
    recent: VecDeque<Moment>,
    /// How many more are kept.
    wanted: usize,
}

impl ClipMaker {
    pub(crate) fn add(&mut self, moment: Moment, is_notable: bool) {
        if is_notable {
            self.kept.extend(self.recent.drain(..));
            self.wanted = FRAMES_AFTER + 1;
        }
        if self.wanted > 0 {
            self.wanted -= 1;
            self.kept.push(moment);
            return;
        }
        if self.recent.len() == FRAMES_BEFORE {
            self.recent.pop_front();
        }
        self.recent.push_back(moment);
    }

    /// The latest frame of the first side.
    pub(super) fn latest(&self) -> Option<&Frame> {
        self.kept.iter().chain(&self.recent).rev().find_map(|[left, _]| left.as_ref())
    }

    /// There is none if nothing was notable.
    pub(crate) fn finish(self, titles: [&'static str; 2], layouts: Arc<Layouts>) -> Option<Clip> {
        (!self.kept.is_empty()).then_some(Clip { titles, layouts, moments: self.kept })
    }
}
