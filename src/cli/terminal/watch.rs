//! Stepping through a finished game.

use std::time::{Duration, Instant};

use cellreplay::{Frame, Layout, Result};

use super::drawing::BoardDrawing;
use super::screen::{Happening, Screen};

const HELP: [&str; 7] = [
    "left, right: step",
    "up, down: key moments",
    "home, end",
    "space: play",
    "+, -: speed",
    "a number and enter: go to it",
    "q: quit",
];
const FASTEST: Duration = Duration::from_millis(5);
const SLOWEST: Duration = Duration::from_secs(4);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// `frames` must not be empty. While playing, each shows for `pace` or, with `own_pace`, until
/// the time of the next, if they have times.
pub(crate) fn watch(
    layout: &Layout,
    title: &str,
    frames: &[Frame],
    mut pace: Duration,
    own_pace: bool,
) -> Result<()> {
    let drawing = BoardDrawing::new(layout, title);
    let screen = Screen::open(false)?;
    let (last, first_pace) = (frames.len() - 1, pace);
    let (mut at, mut playing, mut typed) = (0, false, String::new());
    loop {
        let status = match (playing, &*typed) {
            (_, "") => {
                format!("of {}{}", frames[last].number, if playing { ", playing" } else { "" })
            }
            (_, number) => format!("Go to {number}"),
        };
        screen.show(&drawing.lines(&frames[at], None, &status, &HELP));
        let times = frames[at].time.zip(frames.get(at + 1).and_then(|next| next.time));
        let wait = times.filter(|_| own_pace).map_or(pace, |(now, next)| {
            next.saturating_sub(now).min(LONGEST_PAUSE).mul_f64(pace.div_duration_f64(first_pace))
        });
        let key = match screen.wait(playing.then(|| Instant::now() + wait)) {
            Happening::Quit => return Ok(()),
            Happening::Key(key) => key,
            Happening::TimeUp => {
                at = last.min(at + 1);
                playing = at < last;
                continue;
            }
            Happening::Click(..) | Happening::Resized => continue,
        };
        let number = std::mem::take(&mut typed);
        match &*key {
            "space" | "p" if at == last && !playing => (at, playing) = (0, true),
            "space" | "p" => playing = !playing,
            "+" | "=" => pace = (pace / 2).max(FASTEST),
            "-" => pace = (pace * 2).min(SLOWEST),
            digit if digit.parse::<u8>().is_ok() => {
                typed = number.chars().take(7).chain(digit.chars()).collect();
            }
            key => (at, playing) = (step(frames, at, key, number.parse().ok()), false),
        }
    }
}

/// Where `key` leads from the frame at `at`, after `number` was typed.
fn step(frames: &[Frame], at: usize, key: &str, number: Option<u32>) -> usize {
    let last = frames.len() - 1;
    match (key, number) {
        ("enter", Some(number)) => {
            frames.partition_point(|frame| frame.number <= number).saturating_sub(1)
        }
        ("left", _) => at.saturating_sub(1),
        ("right", _) => last.min(at + 1),
        ("up", _) => (0..at).rfind(|&index| frames[index].key_moment).unwrap_or(0),
        ("down", _) => (at + 1..last).find(|&index| frames[index].key_moment).unwrap_or(last),
        ("home", _) => 0,
        ("end", _) => last,
        _ => at,
    }
}
