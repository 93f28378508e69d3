//! The outputs of `simulate`, `convert` and `play`: checked first, written together, and summed up.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cellreplay::{
    Capture, Error, Format, FrameChoice, Games, Outcome, Output, Recording, Result, SavedFile,
};
use clap::Args;
use serde::Serialize;

use super::bar::Bar;
use super::flags::{AppearanceFlags, in_flags};
use super::{Exit, console};
use crate::model::wording::counted;

#[derive(Debug, Args)]
#[command(next_help_heading = "The output")]
pub(super) struct OutputFlags {
    /// Write this .xlsx, .html, .gif, .png, .txt (a script), .jsonl or .fumen; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Replace a workbook even if another program made it or saved it last
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pub appearance: AppearanceFlags,
    /// Only this frame in a .png; or, with no .png, in a .fumen, or as a .txt that goes on from it
    #[arg(long, value_name = "N|last")]
    frame: Option<FrameChoice>,
    /// The frames a second of a .gif or .html [default: a replay's own pace, or by the game's length]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
}

impl OutputFlags {
    /// The files to write, once they are known to be writable and to be none of the job's
    /// `inputs`. `script` is one more, which gets the script whatever it is called.
    pub(super) fn prepare<'a>(
        &self,
        games: &Games,
        script: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output<'static>> {
        let formats: Vec<Format> =
            self.output.iter().map(|path| Format::of_path(path, games)).collect::<Result<_>>()?;
        let mut output =
            self.output.iter().fold(Output::new().games(games).force(self.force), Output::file);
        if let Some(path) = script {
            let is_other =
                Format::of_path(path, games).is_ok_and(|format| format != Format::Script);
            if is_other || path == Path::new("-") {
                let path = path.display();
                return Err(Error::new(format!(
                    "{path}: --record writes a script; name a .txt file"
                )));
            }
            output = output.file_as(path, Format::Script);
        }
        if let Some(frame) = self.frame {
            let is_position =
                |format: &Format| matches!(format, Format::OfGame(_) | Format::Script);
            let are_positions =
                script.is_none() && !formats.is_empty() && formats.iter().all(is_position);
            if !formats.contains(&Format::Png) && !are_positions {
                return Err(Error::new(
                    "--frame is for a .png, .fumen or .txt; --range keeps some frames of any output",
                ));
            }
            output = output.frame(frame);
        }
        if let Some(fps) = self.fps {
            if !formats.contains(&Format::Gif) && !formats.contains(&Format::Page) {
                return Err(Error::new("--fps is for a .gif or an .html page"));
            }
            output = output.fps(fps);
        }
        let output = inputs.into_iter().fold(output, Output::protect);
        output.check().map(|()| output)
    }

    /// The frame that `--frame` names, if no file has any other.
    pub(super) fn only_frame(&self, games: &Games) -> Option<FrameChoice> {
        let formats: Vec<_> =
            self.output.iter().flat_map(|path| Format::of_path(path, games)).collect();
        let is_mixed =
            formats.contains(&Format::Png) && formats.iter().any(|format| *format != Format::Png);
        self.frame.filter(|_| !is_mixed)
    }
}

/// Writes every file or none, and says how the game went.
pub(super) fn deliver(
    output: Output<'_>,
    recording: &Recording,
    bar: &Bar,
    json: bool,
) -> Result<Exit> {
    let files = output.progress(bar).save(recording)?;
    bar.clear();

    if recording.outcome() == Outcome::Capped {
        console::warn(format!(
            "the game reached its cap, and was stopped after {}; --max-frames sets another",
            counted(recording.end().number + 1, "frame")
        ));
    }
    let faults = recording.failed_expectations().iter().chain(recording.player_fault());
    faults.map(in_flags).for_each(console::error);
    report(recording, &files, json)?;
    Ok(match recording.player_fault() {
        Some(_) => Exit::Trouble,
        None => Exit::unless(!recording.failed_expectations().is_empty()),
    })
}

pub(super) fn report(recording: &Recording, files: &[SavedFile], json: bool) -> Result<()> {
    if json {
        console::json(&JsonGame::new(recording, files))
    } else {
        console::say(closing_line(recording, files))
    }
}

fn closing_line(recording: &Recording, files: &[SavedFile]) -> String {
    let describe = |volumes: &[SavedFile]| {
        let more = match volumes.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more volume")),
        };
        let size = file_size(volumes.iter().map(|file| file.bytes).sum());
        format!("{}{more} ({size})", volumes[0].path.display())
    };
    let outputs: Vec<String> = files.chunk_by(|_, next| next.volume > 1).map(describe).collect();
    if outputs.is_empty() {
        recording.to_string()
    } else {
        format!("{recording} -> {}", outputs.join(", "))
    }
}

#[derive(Serialize)]
struct JsonGame<'a> {
    game: &'a str,
    rules: &'a str,
    seed: Option<String>,
    player: &'a str,
    result: Outcome,
    frames: usize,
    last_frame: u32,
    figures: BTreeMap<String, &'a i64>,
    files: Vec<JsonSavedFile>,
    failed_expectations: Vec<String>,
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<&'a Capture>,
}

#[derive(Serialize)]
struct JsonSavedFile {
    path: String,
    bytes: u64,
}

impl<'a> JsonGame<'a> {
    fn new(recording: &'a Recording, files: &[SavedFile]) -> Self {
        let file = |file: &SavedFile| JsonSavedFile {
            path: file.path.display().to_string(),
            bytes: file.bytes,
        };
        Self {
            game: recording.game(),
            rules: recording.rules(),
            seed: recording.seed().map(|seed| seed.to_string()),
            player: recording.player(),
            result: recording.outcome(),
            frames: recording.frame_count(),
            last_frame: recording.end().number,
            figures: recording.layout().figure_names().zip(&recording.end().figures).collect(),
            files: files.iter().map(file).collect(),
            failed_expectations: recording.failed_expectations().iter().map(in_flags).collect(),
            error: recording.player_fault().map(in_flags),
            capture: recording.capture(),
        }
    }
}

/// A size in bytes as people say it.
fn file_size(bytes: u64) -> String {
    match bytes {
        0..1_000 => counted(bytes, "byte"),
        1_000..1_000_000 => format!("{} kB", bytes / 1_000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
