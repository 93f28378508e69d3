//! The parts that the commands' JSON documents share.

use std::cell::RefCell;

use cellreplay::{Result, Verdict};
use serde::{Serialize, Serializer};

use super::flags::in_flags;

/// One of several files that were checked.
#[derive(Serialize)]
pub(super) struct JsonFile {
    file: String,
    #[serde(flatten)]
    outcome: JsonOutcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonOutcome {
    Verdict(Box<Verdict>),
    Error { ok: bool, error: String },
}

impl JsonFile {
    pub(super) fn new(file: String, outcome: Result<Verdict>) -> Self {
        let outcome = match outcome {
            Ok(verdict) => JsonOutcome::Verdict(verdict.into()),
            Err(error) => JsonOutcome::Error { ok: false, error: in_flags(&error) },
        };
        Self { file, outcome }
    }
}

/// A list in JSON whose items are made as they are printed, so that none has to be kept.
pub(super) struct OneByOne<I>(pub RefCell<I>);

impl<I: Iterator<Item: Serialize>> Serialize for OneByOne<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// A value in JSON that is worked out once all before it has been printed.
pub(super) struct Later<F>(pub F);

impl<T: Serialize, F: Fn() -> T> Serialize for Later<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0().serialize(serializer)
    }
}
