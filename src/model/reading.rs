//! A game's frames as they are read, with what is amiss in their order.

use super::difference::{Difference, DifferenceKind};
use super::error::{Error, Result};
use super::frame::Frame;

/// What reading a game turns up, in the order of its frames.
pub(crate) type Readings = Box<dyn Iterator<Item = Result<Reading>> + Send>;

pub(crate) enum Reading {
    Frame(Frame),
    Amiss(Amiss),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Amiss {
    OutOfOrder {
        frame: u32,
        stored_after: u32,
    },
    /// A frame that is stored twice, or in a volume where it doesn't belong.
    Stray(u32),
    /// A volume that is missing or from another game, or a row that is no frame.
    Unusable(Error),
}

impl Amiss {
    /// `label` is what a frame is called, before its number.
    pub(crate) fn difference(&self, label: &str) -> Difference {
        match *self {
            Self::OutOfOrder { frame, stored_after } => {
                let message =
                    format!("{label} {frame} is out of order: it comes after frame {stored_after}");
                Difference::new(DifferenceKind::Order, message).in_frame(frame)
            }
            Self::Stray(frame) => {
                let message = format!("{label} {frame} is added where it does not belong");
                Difference::new(DifferenceKind::Added, message).in_frame(frame)
            }
            Self::Unusable(ref cause) => Difference::new(DifferenceKind::Volume, cause),
        }
    }
}

/// Only the frames, for a caller that can't go on without a volume.
pub(crate) fn frames_of(readings: Readings) -> impl Iterator<Item = Result<Frame>> {
    readings.filter_map(|reading| match reading {
        Ok(Reading::Frame(frame)) => Some(Ok(frame)),
        Ok(Reading::Amiss(Amiss::Unusable(error))) | Err(error) => Some(Err(error)),
        Ok(Reading::Amiss(_)) => None,
    })
}
