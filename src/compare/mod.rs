//! Comparing games, and the verdict that every check ends in. All of it is data, which `report` prints.

pub(crate) mod clip;
pub(crate) mod frame_pair;
pub(crate) mod frames;
pub(crate) mod verdict;
