//! Judging Tetris by its pictures: by the `classic` or `guideline` rules, or by what holds in any.

mod any;
mod blocks;
mod colors;
mod diagnosis;

mod doubts;
mod figures;

mod looks;
mod moves;

mod position;
mod reach;
mod script;
mod sight;
mod slow_clear;
mod strict;
mod view;
mod witness;

pub(super) use any::AnyTetris;
pub(super) use position::Refereed;
pub(super) use strict::Strict;
