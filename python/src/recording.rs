//! Making a recording in each of the ways, and what can be done with one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use cellreplay::{
    Address, Area, Frame, Games, Input, Layout, Output, Progress, Reader, Script, Simulation, Tile,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::json;

use crate::errors::{exception, invalid};
use crate::job::{self, Caller};
use crate::player::FunctionPlayer;

/// Values by their names in scripts, such as `max-frames`.
pub(crate) type Settings = BTreeMap<String, String>;

#[pyclass(frozen, module = "cellreplay._native")]
pub(crate) struct Recording(cellreplay::Recording);

/// An iterator of frames, each as JSON.
#[pyclass(frozen, module = "cellreplay._native")]
pub(crate) struct Frames(Mutex<Box<dyn Iterator<Item = cellreplay::Result<String>> + Send>>);

/// Whatever can be read.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Recording(Py<Recording>),
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl From<Source> for Input {
    fn from(source: Source) -> Self {
        match source {
            Source::Recording(game) => Self::recording("the game", game.get().0.clone()),
            Source::Bytes(bytes) => Self::bytes("the bytes", &*bytes),
            Source::Path(path) => path.into(),
        }
    }
}

/// The options of `read` and `verify` that say where a game is in a file.
#[derive(FromPyObject)]
pub(crate) struct Reading {
    game: Option<String>,
    rules: Option<String>,
    area: Option<String>,
    figures: BTreeMap<String, Option<String>>,
    sheet: Option<String>,
    pub round: Option<usize>,
    pub player: Option<String>,
}

impl Reading {
    pub(crate) fn reader<'a>(
        &self,
        games: &'a Games,
        caller: &'a Caller,
    ) -> cellreplay::Result<Reader<'a>> {
        let mut reader = Reader::new(games).progress(caller);
        if let Some(game) = &self.game {
            reader = reader.game(game);
        }
        if let Some(rules) = &self.rules {
            reader = reader.rules(rules);
        }
        if let Some(area) = &self.area {
            reader =
                reader
                    .area(Area::parse(area).ok_or_else(|| {
                        invalid("`area` is a range of cells, such as \"B1:K20\"")
                    })?);
        }
        if let Some(pattern) = &self.sheet {
            reader = reader.sheets(pattern);
        }
        for (name, cell) in &self.figures {
            let address = |cell| {
                Address::parse(cell)
                    .ok_or_else(|| invalid("a figure's place is a cell, such as \"O1\""))
            };
            reader = reader.figure(name, cell.as_deref().map(address).transpose()?);
        }
        if let Some(round) = self.round {
            reader = reader.round(round);
        }
        if let Some(player) = &self.player {
            reader = reader.player(player);
        }
        Ok(reader)
    }
}

#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    source: Source,
    reading: Reading,
    settings: Settings,
) -> PyResult<Recording> {
    let input = Input::from(source);
    job::run(py, move |caller| {
        let games = Games::built_in();
        let reader = reading.reader(&games, caller)?;
        let reader = settings.iter().fold(reader, |reader, (name, value)| reader.set(name, value));
        let game = reader.read(input)?;
        for doubt in game.capture().iter().flat_map(|capture| capture.doubts()) {
            caller.warn(doubt);
        }
        Ok(Recording(game))
    })
}

#[derive(FromPyObject)]
pub(crate) enum ScriptSource {
    Text(String),
    File(PathBuf),
}

/// `player` is a function with its name.
#[pyfunction]
pub(crate) fn simulate(
    py: Python<'_>,
    script: Option<ScriptSource>,
    settings: Settings,
    player: Option<(String, Py<PyAny>)>,
) -> PyResult<Recording> {
    job::run(py, move |caller| {
        let games = Games::built_in();
        let needs_player = script.is_none() && player.is_none() && !settings.contains_key("player");
        let script = script.unwrap_or(ScriptSource::Text(String::new())).read()?;
        let mut script =
            settings.iter().fold(script, |script, (name, value)| script.set(name, value));
        if needs_player {
            let usual = games.about(&script)?.players.first().unwrap_or(&"random");
            script = script.set("player", usual);
        }
        let mut simulation = Simulation::new(&games, &script).progress(caller);
        if let Some((name, function)) = player {
            let player = FunctionPlayer { function: Arc::new(function), caller: caller.clone() };
            simulation = simulation.external_player(&name, player);
        }
        let game = simulation.run()?;
        match game.player_fault().or(game.failed_expectations().first()) {
            Some(error) => Err(error.clone()),
            None => Ok(Recording(game)),
        }
    })
}

impl ScriptSource {
    pub(crate) fn read(&self) -> cellreplay::Result<Script> {
        match self {
            Self::Text(text) => Script::from_text(text),
            Self::File(path) => Script::read(path),
        }
    }
}

/// A kind of cell, as `Recorder` keeps it.
#[derive(FromPyObject)]
pub(crate) struct RecordedTile {
    code: String,
    name: String,
    symbol: String,
    fill: Option<u32>,
}

/// A frame, as `Recorder` keeps it.
#[derive(FromPyObject)]
pub(crate) struct RecordedFrame {
    cells: Vec<u8>,
    figures: Vec<i64>,
    input: String,
    caption: String,
    key_moment: bool,
}

#[pyfunction]
pub(crate) fn record(
    py: Python<'_>,
    name: String,
    size: (usize, usize),
    tiles: Vec<RecordedTile>,
    figures: Vec<String>,
    frames: Vec<RecordedFrame>,
) -> PyResult<Recording> {
    let tiles = tiles.into_iter().map(|RecordedTile { code, name, symbol, fill }| {
        fill.into_iter().fold(Tile::new(code, name).symbol(symbol), Tile::fill)
    });
    let layout = Layout::new(size.0, size.1, tiles);
    let layout = figures.into_iter().fold(layout, |layout, label| layout.figure(&label));
    let frames = frames.into_iter().map(|recorded| {
        let mut frame = Frame::new(recorded.cells).figures(recorded.figures);
        frame.input = recorded.input;
        frame.caption(recorded.caption).key_moment(recorded.key_moment)
    });
    job::run(py, move |_| cellreplay::Recording::from_frames(&name, &layout, frames).map(Recording))
}

#[pymethods]
impl Recording {
    /// All but the frames, as JSON.
    fn summary(&self) -> String {
        let game = &self.0;
        let summary = json!({
            "name": game.game(),
            "rules": game.rules(),
            "seed": game.seed(),
            "outcome": game.outcome(),
            "script": game.script(),
            "frame_count": game.frame_count(),
            "text": game.to_string(),
        });
        summary.to_string()
    }

    fn frames(&self) -> Frames {
        let layout = self.0.layout().clone();
        let frames = self.0.frames().map(move |frame| Ok(to_json(&layout, &frame?)));
        Frames(Mutex::new(Box::new(frames)))
    }

    fn frame_numbers(&self, py: Python<'_>) -> PyResult<Vec<u32>> {
        let frames = self.0.frames();
        job::run(py, |_| frames.map(|frame| Ok(frame?.number)).collect())
    }

    fn frame(&self, number: u32) -> PyResult<String> {
        let frame = self.0.frame(number).map_err(|error| exception(&error))?;
        Ok(to_json(self.0.layout(), &frame))
    }

    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        frame: Option<u32>,
        fps: Option<u32>,
        force: bool,
    ) -> PyResult<Vec<PathBuf>> {
        let game = self.0.clone();
        job::run(py, move |caller| {
            let output = Output::new().file(path).force(force).progress(caller);
            let output = frame.into_iter().fold(output, Output::frame);
            let saved = fps.into_iter().fold(output, Output::fps).save(&game)?;
            Ok(saved.into_iter().map(|file| file.path).collect())
        })
    }
}

fn to_json(layout: &Layout, frame: &Frame) -> String {
    let mut json = layout.frame_to_json(frame);
    let remarks = layout.remarks(frame);
    if !remarks.is_empty() {
        json["remarks"] = remarks.into();
    }
    json.to_string()
}

#[pymethods]
impl Frames {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<String>> {
        let next = self.0.lock().unwrap_or_else(PoisonError::into_inner).next();
        next.transpose().map_err(|error| exception(&error))
    }
}
