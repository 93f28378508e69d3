//! Writing a recording in any format, to files or to a writer.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{PendingFiles, Replaces, Staged, check_target, extension, stage_set};
use super::script_cut::cut_script;
use crate::engine::Games;
use crate::engine::game_files::Holds;
use crate::formats::json_lines;
use crate::formats::page::write_page;
use crate::formats::pictures::{animation, still};
use crate::formats::workbook::write::write_workbook;
use crate::model::appearance::Appearance;
use crate::model::error::{Cause, Error, ErrorKind, Result};
use crate::model::frame::Frame;
use crate::model::frame_choice::FrameChoice;
use crate::model::limits::{FRAMES_PER_SECOND, SCRIPT_BYTES};
use crate::model::progress::{Progress, Quiet};
use crate::model::recording::{Recording, Styled};

/// A form that a [`Recording`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An `.xlsx` workbook.
    Workbook,
    /// An `.html` page that plays the game, and needs no network.
    Page,
    /// A looping `.gif`.
    Gif,
    /// A `.png` of one frame, or a contact sheet of many.
    Png,
    /// The recorded script, `.txt`.
    Script,
    /// The frames as JSON Lines, `.jsonl`.
    JsonLines,
    /// One of a game's own [formats](crate::GameFiles::frames), by its extension without the dot.
    OfGame(&'static str),
}

impl Format {
    /// The format that a path's extension stands for.
    pub(crate) fn of_path(path: &Path, games: &Games) -> Result<Self> {
        let mut known = vec![
            ("xlsx", Self::Workbook),
            ("html", Self::Page),
            ("gif", Self::Gif),
            ("png", Self::Png),
            ("txt", Self::Script),
            ("jsonl", Self::JsonLines),
        ];
        let written = games.formats().filter(|format| matches!(format.holds, Holds::Frames { .. }));
        for &name in written.flat_map(|format| format.extensions) {
            if known.iter().all(|(other, _)| *other != name) {
                known.push((name, Self::OfGame(name)));
            }
        }
        let found = known.iter().find(|(name, _)| *name == extension(path));
        found.map(|&(_, format)| format).ok_or_else(|| {
            let known: Vec<_> = known.iter().map(|(name, _)| format!(".{name}")).collect();
            Error::in_file(
                path,
                format!(
                    "the extension chooses the format, and must be one of: {}",
                    known.join(", ")
                ),
            )
        })
    }
}

/// Where and how to write a [`Recording`]. For one file or writer with no options,
/// [`Recording::save`] and [`Recording::write`] are shorter.
///
/// ```
/// use cellreplay::{Format, FrameChoice, Games, Output, Script, Simulation};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let [workbook, picture] = ["game.xlsx", "last.png"].map(|name| folder.path().join(name));
/// let game = Simulation::new(&Games::built_in(), &Script::from_text("game: tetris\ndrop")?).run()?;
/// Output::new().file(&workbook).file(&picture).frame(FrameChoice::Last).save(&game)?;
///
/// let mut gif = Vec::new();
/// Output::new().fps(8).write(&game, Format::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a") && workbook.exists() && picture.exists());
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Output<'a> {
    /// Each with its format, unless the extension is to say.
    files: Vec<(PathBuf, Option<Format>)>,
    protected: Vec<PathBuf>,
    pub(super) replaces: Replaces,
    /// This goes before the recording's own.
    pub(super) appearance: Appearance,
    games: Games,
    frame: Option<FrameChoice>,
    fps: Option<u32>,
    progress: &'a dyn Progress,
}

/// A file that has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// Its place among the files of a workbook that has several, from 1. Any other file has 1.
    pub volume: usize,
}

impl Default for Output<'_> {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            protected: Vec::new(),
            replaces: Replaces::NobodysWork,
            appearance: Appearance::default(),
            games: Games::built_in(),
            frame: None,
            fps: None,
            progress: &Quiet,
        }
    }
}

impl<'a> Output<'a> {
    /// An output with no files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in the format that its extension stands for.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.files.push((path.as_ref().into(), None));
        self
    }

    /// Adds a file in `format`, whatever it is called.
    pub fn file_as(mut self, path: impl AsRef<Path>, format: Format) -> Self {
        self.files.push((path.as_ref().into(), Some(format)));
        self
    }

    /// Refuses to write over `path` or its volumes, as for a file that the game was read from.
    pub(crate) fn protect(mut self, path: impl AsRef<Path>) -> Self {
        self.protected.push(path.as_ref().into());
        self
    }

    /// Whether to replace a workbook that another program made or saved last. Otherwise that is
    /// refused, as it may hold someone's work.
    pub fn force(self, force: bool) -> Self {
        Self { replaces: Replaces::NobodysWork.unless_forced(force), ..self }
    }

    /// Draws only this frame in a PNG, which is otherwise a contact sheet. Where no file is a PNG,
    /// a game's own format has only this frame, and a script is cut off after it. For a replay, or
    /// frames with no script, the script starts from its [position](crate::GameFiles::position).
    pub fn frame(self, frame: impl Into<FrameChoice>) -> Self {
        Self { frame: Some(frame.into()), ..self }
    }

    /// Sets the frames a second of a GIF or a page, from 1 to 50. Otherwise the pace is the game's own, if
    /// its frames have [times](Frame::time), or else suits its length.
    pub fn fps(self, fps: u32) -> Self {
        Self { fps: Some(fps), ..self }
    }

    /// Knows the formats of these games, in place of those of the built-in ones.
    pub fn games(self, games: &Games) -> Self {
        Self { games: games.clone(), ..self }
    }

    /// Tells `progress` how the writing goes, and of any warning.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Refuses a file that could not be written. [`Self::save`] checks this too, but calling it
    /// first saves playing a long game in vain.
    pub fn check(&self) -> Result<()> {
        let targets = self.targets()?;
        targets
            .iter()
            .try_for_each(|target| check_target(target.path, self.replaces, &target.other_files))
    }

    /// Writes every file or, on an error, none: existing files then stay as they were. A long
    /// game's workbook goes on in further files, such as `game.2.xlsx`.
    pub fn save(&self, recording: &Recording) -> Result<Vec<SavedFile>> {
        self.check()?;
        let game = self.styled(recording)?;
        let stage = |OutputTarget { path, format, other_files }| match format {
            Format::Workbook => stage_set(&game, path, &other_files, self.progress),
            _ => Staged::write(path, |out| {
                self.write_format(&game, format, out).map_err(std::io::Error::other)
            })
            .map(PendingFiles::from),
        };
        let outputs: Vec<PendingFiles> =
            self.targets()?.into_iter().map(stage).collect::<Result<_>>()?;
        let volumes = outputs.iter().flat_map(|output| output.files.iter().zip(1..));
        let saved = volumes
            .map(|(file, volume)| SavedFile { path: file.path.clone(), bytes: file.bytes, volume })
            .collect();
        PendingFiles::commit_all(outputs, self.replaces).map(|()| saved)
    }

    /// Writes `recording` to `writer`, and to none of the files. A workbook is one volume.
    pub fn write(
        &self,
        recording: &Recording,
        format: Format,
        mut writer: impl Write,
    ) -> Result<()> {
        self.write_format(&self.styled(recording)?, format, &mut writer)?;
        writer.flush().map_err(Cause::into_error)
    }

    /// Refuses frames that can't be drawn.
    fn styled<'r>(&self, recording: &'r Recording) -> Result<Styled<'r>> {
        let Some(frame) = &recording.summary.undrawable else {
            return recording.styled(self.appearance);
        };
        let what = recording.layout.remarks(frame).into_iter().next().unwrap_or_default();
        Err(Error::invalid(format!(
            "a cell is none of the game's tiles, so it can't be written: {what}"
        ))
        .in_frame(frame.number))
    }

    fn write_format(&self, game: &Styled<'_>, format: Format, out: &mut dyn Write) -> Result<()> {
        let written = match format {
            Format::Workbook => return write_workbook(game, out, self.progress),
            Format::JsonLines => return json_lines::write(game, out, self.progress),
            Format::Gif => animation::write_gif(game, self.checked_fps()?, out, self.progress),
            Format::Page => write_page(game, self.checked_fps()?, out, self.progress),
            Format::Png => still::draw(game, self.frame)?.write_png(out),
            Format::Script => out.write_all(self.script_of(game.recording)?.as_bytes()),
            Format::OfGame(name) => {
                writeln!(out, "{}", self.in_format_of_game(game.recording, name)?)
            }
        };
        written.map_err(Cause::into_error)
    }

    /// The one frame that a script or a game's own format is to hold.
    fn lone_frame(&self, recording: &Recording) -> Result<Option<Frame>> {
        let has_png = self.targets()?.iter().any(|target| target.format == Format::Png);
        self.frame.filter(|_| !has_png).map(|choice| recording.frame(choice)).transpose()
    }

    fn script_of(&self, recording: &Recording) -> Result<String> {
        let Some(frame) = self.lone_frame(recording)? else {
            return recording.script().map(Into::into).ok_or_else(no_script);
        };
        let all = || self.games.0.iter();
        let own = || all().filter(|rules| rules.about.name == recording.game());
        match recording.script() {
            Some(script) if !own().any(|rules| rules.about.is_replay) => {
                cut_script(recording, script, frame.number)
            }
            // Nobody can go on playing a replay, or frames that have no script, but its position will do.
            _ => own().chain(all()).find_map(|rules| rules.files.position).ok_or_else(no_script)?(
                recording.layout(),
                &frame,
            ),
        }
    }

    fn in_format_of_game(&self, recording: &Recording, name: &str) -> Result<String> {
        let format = self.games.formats().find(|format| format.extensions.contains(&name));
        let Some(Holds::Frames { write, .. }) = format.map(|format| format.holds) else {
            return Err(Error::of(ErrorKind::Unsupported, format!("no game writes .{name} files")));
        };
        let text = match self.lone_frame(recording)? {
            Some(frame) => write(recording.layout(), &mut [Ok(frame)].into_iter(), self.progress)?,
            None => write(recording.layout(), &mut recording.frames(), self.progress)?,
        };
        if text.len() as u64 >= SCRIPT_BYTES {
            let error =
                Error::limit(format!("the {name} passes the limit of {} MiB", SCRIPT_BYTES >> 20));
            return Err(error.advising("keep fewer frames with {}", &["frames", "range"]));
        }
        Ok(text)
    }

    fn checked_fps(&self) -> Result<Option<u32>> {
        if self.fps.is_some_and(|fps| !(1..=FRAMES_PER_SECOND).contains(&fps)) {
            let error =
                Error::invalid(format!("expected 1 to {FRAMES_PER_SECOND} frames a second"));
            return Err(error.at(|place| place.setting = Some("fps".into())));
        }
        Ok(self.fps)
    }

    fn targets(&self) -> Result<Vec<OutputTarget<'_>>> {
        let mut targets = Vec::new();
        for (index, (path, format)) in self.files.iter().enumerate() {
            let others = self.files.iter().enumerate().filter(|&(other, _)| other != index);
            let others = others.map(|(_, (path, _))| path).chain(&self.protected);
            let format = format.map_or_else(|| Format::of_path(path, &self.games), Ok)?;
            targets.push(OutputTarget {
                path,
                format,
                other_files: others.map(PathBuf::as_path).collect(),
            });
        }
        Ok(targets)
    }
}

/// A file to write, with all the other files that the job reads or writes.
struct OutputTarget<'a> {
    path: &'a Path,
    format: Format,
    other_files: Vec<&'a Path>,
}

fn no_script() -> Error {
    let message = "only the frames of this game are known, and not what started it, so there are no inputs to make a script of";
    Error::of(ErrorKind::Unsupported, message).advising(
        "if it is a game whose rules are known, naming it with {} recovers one",
        &["game"],
    )
}

impl Recording {
    /// Writes the game to a file, in the format that its extension stands for. On an error, an
    /// existing file stays as it was. [`Output`] has the options.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::new().file(path).save(self).map(drop)
    }

    /// How long each frame shows in a GIF that is given no pace.
    pub(crate) fn frame_time(&self) -> Duration {
        animation::frame_time(self.frame_count(), None)
    }

    /// Writes the game to `writer`.
    pub fn write(&self, format: Format, writer: impl Write) -> Result<()> {
        Output::new().write(self, format, writer)
    }
}
