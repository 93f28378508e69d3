//! Workbooks kept as regression tests.

pub(crate) mod assertions;
pub(crate) mod case;
pub(crate) mod snapshot;
pub(crate) mod suite;
