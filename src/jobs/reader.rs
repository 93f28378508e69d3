//! Reading a game from any file that holds one.

use std::fmt::Display;
use std::sync::Arc;

use super::input::Input;
use super::matches::GameChoice;
use super::open::{Kind, Opened};
use super::own_workbook::read_cells;
use super::pictures::PictureOptions;
use super::played::Played;
use super::simulation::Simulation;
use crate::engine::referee::Steps;
use crate::engine::{GameInstance, Games};
use crate::formats::json_lines;
use crate::model::address::{Address, Area};
use crate::model::error::{Error, InFile, Result};
use crate::model::progress::{Progress, Quiet};
use crate::model::recording::OutputOptions;
use crate::model::recording::Recording;
use crate::model::source::Source;
use crate::script::{Script, Setup};

/// Reads a [`Recording`] from a workbook, a script, JSON Lines or a file of a game's own, on
/// disk or in memory.
///
/// ```
/// use cellreplay::{Games, Input, Reader};
///
/// let games = Games::built_in();
/// let game = Reader::new(&games).read("fixtures/cases/tetris-short.xlsx")?;
/// assert_eq!(game.layout().board_rows(&game.frame(0)?.cells).len(), 20);
///
/// let bytes = std::fs::read("fixtures/cases/tetris-short.xlsx").unwrap();
/// let part = Reader::new(&games).set("range", "2..4").read(Input::bytes("upload", bytes))?;
/// assert_eq!(part.frame_count(), 3);
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Reader<'a> {
    pub(crate) games: &'a Games,
    settings: Setup,
    pub(crate) pictures: PictureOptions,
    pub(crate) choice: GameChoice,
    pub(crate) progress: &'a dyn Progress,
}

impl<'a> Reader<'a> {
    /// A reader that can play the scripts of `games`. It reads other games' frames all the same.
    pub fn new(games: &'a Games) -> Self {
        Self {
            games,
            settings: Setup::default(),
            pictures: PictureOptions::default(),
            choice: GameChoice::default(),
            progress: &Quiet,
        }
    }

    /// Gives one of the settings that shape an output, in place of the file's own: `frames`,
    /// `range`, `last`, `view`, `layout`, `max-sheets`, `palette` or `letters`.
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.settings.set(name, value);
        self
    }

    /// Tells `progress` how the reading goes, and of any warning.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Chooses a round of a match, from 1.
    pub fn round(mut self, round: usize) -> Self {
        self.choice.round = Some(round);
        self
    }

    /// Chooses a player of a match: by name, or by place within the round, from 1.
    pub fn player(mut self, player: &str) -> Self {
        self.choice.player = Some(player.into());
        self
    }

    /// Reads the pictures as those of this game, whose size then helps to find the board.
    pub fn game(mut self, game: &str) -> Self {
        self.pictures.hearing.game = Some(game.into());
        self
    }

    /// Names the rules of the [`game`](Self::game).
    pub fn rules(mut self, rules: &str) -> Self {
        self.pictures.hearing.rules = Some(rules.into());
        self
    }

    /// Says how much may happen between two pictures, for [`recover`](Self::recover).
    pub fn steps(mut self, steps: Steps) -> Self {
        self.pictures.hearing.steps = Some(steps);
        self
    }

    /// Says where the board is on each sheet, without its walls. It is otherwise found.
    ///
    /// ```
    /// use cellreplay::{Address, Area, Games, Reader};
    ///
    /// let games = Games::built_in();
    /// let reader = Reader::new(&games)
    ///     .area(Area::sized(Address::at('B', 1), 20, 10))
    ///     .figure("score", Address::at('O', 1))
    ///     .sheets("Sheet1 (1*)");
    /// let game = reader.read("tests/data/captures/clockwise.xlsx")?;
    /// assert_eq!(game.capture().and_then(|capture| capture.sheet(0)), Some("Sheet1 (10)"));
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    pub fn area(mut self, board: Area) -> Self {
        self.pictures.choices.area = Some(board);
        self
    }

    /// Says which cell holds the figure called `name`, such as `score`, or with `None` that it is
    /// not to be read. Figures are otherwise found by their labels.
    pub fn figure(mut self, name: &str, cell: impl Into<Option<Address>>) -> Self {
        self.pictures.choices.figures.push((name.trim().into(), cell.into()));
        self
    }

    /// Takes just the sheets whose names fit `pattern` as frames. In it, `*` stands for any text.
    pub fn sheets(mut self, pattern: &str) -> Self {
        self.pictures.choices.sheets = Some(pattern.into());
        self
    }

    /// The game as the file shows it. A workbook gives the frames in its cells, even if someone
    /// has edited them, and [`Layout::remarks`](crate::Layout::remarks) says what is amiss in each.
    /// In another program's workbook the board is looked for, and [`Recording::capture`] says what
    /// was found.
    ///
    /// A file is known by its content, under any name. The path `-` is standard input.
    pub fn read(&self, input: impl Into<Input>) -> Result<Recording> {
        self.read_opened(self.open(&input.into())?)
    }

    /// Plays the boards of a legal [`game`](Self::game) again, by a script that is found from the
    /// file's pictures alone. The recording has that script, and looks like any game of ours.
    ///
    /// ```
    /// let games = cellreplay::Games::built_in();
    /// let reader = cellreplay::Reader::new(&games).game("tetris");
    /// let game = reader.recover("tests/data/captures/tutorial.xlsx")?;
    /// assert!(game.script().is_some_and(|script| script.contains("pieces: ")));
    /// # Ok::<(), cellreplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is not legal, or if no script can play it.
    pub fn recover(&self, input: impl Into<Input>) -> Result<Recording> {
        let file = self.open(&input.into())?;
        let name = file.name.clone();
        // The settings shape the game that is played, and must not thin out the pictures.
        let pictures = Self { settings: Setup::default(), ..self.clone() }.read_opened(file)?;
        let script = self.pictures.hearing.script(self.games, &pictures, self.progress);
        self.play(Script::from_text(&script.in_file(&name)?)?)
    }

    /// Opens a file, and refuses what this reader was told that doesn't suit it.
    pub(crate) fn open(&self, input: &Input) -> Result<Opened> {
        self.settings.check_names(&OutputOptions::SETTINGS, "output")?;
        self.pictures.check()?;
        let file = Opened::of(input, self.games)?;
        if !matches!(file.kind, Kind::Match(_)) {
            self.choice.require_none(&file.name)?;
        }
        if !file.kind.is_workbook() && !self.pictures.choices.is_empty() {
            let error = Error::invalid("this is no workbook, so it has no sheets or cells to name");
            return Err(Error::in_file(
                &file.name,
                error.advising("leave out {}", &["area", "figure", "sheet"]),
            ));
        }
        Ok(file)
    }

    pub(crate) fn read_opened(&self, file: Opened) -> Result<Recording> {
        let (name, options) = (file.name.clone(), self.options()?);

        let game = match file.kind {
            Kind::Script(script) => return self.play(script),
            Kind::Match(games) => {
                let text = games.script(self.choice.one_in(&*games).in_file(&name)?);
                let mut script = Script::parse(Source::new(name.display().to_string(), text))?;
                // Whoever asks for one frame wants it even if it is in the middle of a turn.
                if options.thinning.range.start() == options.thinning.range.end() {
                    script = script.set("frames", "all");
                }
                return self.play(script);
            }
            Kind::Ours(book) if self.pictures.choices.is_empty() => {
                read_cells(*book, options, self.games, self.progress)?
            }
            Kind::Playable(book) if self.pictures.choices.is_empty() => {
                Played::of(*book, self.games)?.into_shown().with_options(options)?
            }
            Kind::Ours(_) | Kind::Playable(_) | Kind::Workbook(_) => {
                let game = self.pictures.read(file.into_workbook()?, self.games, self.progress)?;
                game.with_options(options).in_file(&name)?
            }
            Kind::JsonLines(source) => {
                json_lines::read(&source, options, self.progress)?.without_addresses()
            }
            Kind::Frames(game) => Arc::unwrap_or_clone(game).with_options(options)?,
        };
        Ok(self.with_views(game))
    }

    /// A file holds one view of its game, and the rules may know another.
    pub(crate) fn with_views(&self, game: Recording) -> Recording {
        let of_rules = Script::new(game.game()).set("rules", game.rules());
        match GameInstance::new(self.games, &of_rules, None) {
            Ok(instance) if game.script().is_none() => game.with_views_of(&instance.layout),
            _ => game,
        }
    }

    pub(crate) fn options(&self) -> Result<OutputOptions> {
        OutputOptions::read(&self.settings)
    }

    pub(crate) fn play(&self, mut script: Script) -> Result<Recording> {
        script.setup.override_with(&self.settings);
        Simulation::new(self.games, &script).progress(self.progress).run()
    }
}
