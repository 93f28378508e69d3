//! The product as its users meet it: the command, its files and the public API.

#[path = "../support/mod.rs"]
mod support;

mod appearance;
mod arena;
mod captures;
mod cases;
mod classic;
mod convert;
mod damage;
mod diff;
#[cfg(unix)]
mod docs;
mod excel;
mod extremes;
mod fixtures;
mod fumen;
mod guideline;
mod memory;
mod ods;
mod opening;
mod other_programs;
mod output;
mod outside_game;
mod own_work;
mod pages;
mod painted;
mod planner;
mod playable;
mod players;
mod properties;
mod reader;
mod referee;
mod replacing;
mod reports;
mod research;
mod scripts;
mod sheets;
mod storyboard;
mod suite;
mod suite_from;
#[cfg(unix)]
mod terminal;
mod tetrio;
mod verify;
mod views;
mod volumes;
