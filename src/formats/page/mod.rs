//! A game as a web page: one file that needs no network. Its markup is in `templates/`.

pub(crate) mod film;

use std::io::{self, Write};

use askama::Template;
use film::{Film, FilmWriter, Marks};

use super::pictures::animation::frame_time;
use crate::model::chart::ChartNumbers;
use crate::model::frame::Frame;
use crate::model::progress::Progress;
use crate::model::recording::{Recording, Styled};
use crate::model::wording::{counted, escaped, grouped};

/// What every page has. `templates/page.html` puts them in.
pub(crate) const STYLE: &str = include_str!("../../../templates/page.css");
pub(crate) const SCRIPT: &str = include_str!("../../../templates/player.js");
/// Stands near the start of every page and report, so that a later run knows that it may replace one.
pub(crate) const SIGNATURE: &str = "<!-- Written by cellreplay -->";

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage<'a> {
    title: String,
    /// Such as `seed 7, played by bcts`.
    summary: String,
    film: Film,
    moments_heading: String,
    moments: Vec<(u32, String)>,
    charts: Vec<Plot<'a>>,
    facts: &'a [(&'static str, String)],
}

/// A chart, in a square of [`Plot::SIDE`] that is stretched to fit.
struct Plot<'a> {
    heading: String,
    /// Each line's name, and its points as SVG writes them.
    lines: Vec<(&'a str, String)>,
    /// The first and the last.
    frames: [u32; 2],
    /// The lowest and the highest.
    values: [String; 2],
}

impl<'a> Plot<'a> {
    const SIDE: f64 = 1000.0;

    fn new(numbers: &ChartNumbers<'a>) -> Self {
        let ChartNumbers { names, points } = numbers;
        let frames = [points[0].0, points[points.len() - 1].0];
        let values = points.iter().flat_map(|(_, values)| values);
        let (low, high) =
            values.fold((0, 1), |(low, high), &value| (value.min(low), value.max(high)));
        let line = |index: usize| {
            let point = |(frame, values): &(u32, Vec<i64>)| {
                let x = f64::from(frame - frames[0]) / f64::from((frames[1] - frames[0]).max(1));
                let y = (high as f64 - *values.get(index)? as f64) / (high as f64 - low as f64);
                Some(format!("{:.0},{:.0}", x * Self::SIDE, y * Self::SIDE))
            };
            points.iter().filter_map(point).collect::<Vec<_>>().join(" ")
        };
        let lines = names.iter().enumerate().map(|(index, &name)| (name, line(index))).collect();
        Self { heading: numbers.heading(), lines, frames, values: [low, high].map(grouped) }
    }
}

/// If `fps` is given, it sets the pace in place of the frames' own times.
pub(crate) fn write_page(
    game: &Styled<'_>,
    fps: Option<u32>,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> io::Result<()> {
    let Styled { recording, layout, .. } = game;
    progress.begin("writing", Some(recording.frame_count() as u64));
    let mut film = FilmWriter::new([("", layout)]);
    for frame in recording.frames() {
        let frame = frame.map_err(io::Error::other)?;
        let frame = Frame { time: frame.time.filter(|_| fps.is_none()), ..frame };
        film.add(&[Some(&frame)], &Marks::default())?;
        progress.step(1).map_err(io::Error::other)?;
    }
    let (moments_heading, moments) = recording.summary.moments();
    let charts = [ChartNumbers::of_figure(recording), ChartNumbers::of_measures(recording)];
    let page = GamePage {
        title: escaped(&recording.title()),
        summary: summary(recording),
        film: film
            .finish(frame_time(recording.frame_count(), fps), recording.summary.first.number)?,
        moments_heading,
        moments,
        charts: charts.iter().flatten().map(Plot::new).collect(),
        facts: &recording.facts,
    };
    page.write_into(out)
}

fn summary(recording: &Recording) -> String {
    let seed = recording.origin.seed.as_ref().map(|seed| format!("seed {seed}"));
    let player = Some(recording.player())
        .filter(|name| !name.is_empty())
        .map(|name| format!("played by {name}"));
    let parts =
        [seed, player, Some(counted(recording.frame_count(), "frame")), Some(recording.result())];
    escaped(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
