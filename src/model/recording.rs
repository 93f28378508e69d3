//! A finished game, which stands between everything that makes frames and everything that uses them.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::{fmt, mem};

use serde::Serialize;

use super::address::Address;
use super::appearance::Appearance;
use super::capture::Capture;
use super::error::{Error, Result};
use super::frame::Frame;
use super::frame_choice::FrameChoice;
use super::layout::{Layout, View};
use super::limits::NAME_CHARS;
use super::measures::Measures;
use super::origin::Origin;
use super::spool::{Spool, SpoolWriter};
use super::summary::Summary;
use super::thinning::Thinning;
use super::wording::{counted, escaped};

/// A game's frames, with the [`Layout`] that says how they look. It has at least one frame.
///
/// A recording is the same whether its game was played here or read from a file, and it needs
/// neither the rules nor the file any more. Its frames are streamed from a compressed store that
/// moves to a temporary file as it grows, so a long game takes little memory.
///
/// ```
/// use cellreplay::{Frame, Layout, Recording, Tile};
///
/// let tiles = [Tile::new(".", "off"), Tile::new("o", "on").fill(0xFFCC00)];
/// let layout = Layout::new(1, 3, tiles).figure("Lit");
/// let frames = [Frame::new(vec![1, 0, 0]).figures([1]), Frame::new(vec![1, 1, 0]).figures([2])];
/// let lights = Recording::from_frames("lights", &layout, frames)?;
///
/// for frame in lights.frames() {
///     let frame = frame?;
///     let row = &lights.layout().board_rows(&frame.cells)[0];
///     let lit = lights.layout().figure_value(&frame, "lit");
///     assert_eq!(lit, Some(row.matches('o').count() as i64));
/// }
/// # Ok::<(), cellreplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) origin: Origin,
    /// Which of the game's frames these are.
    pub(crate) thinning: Thinning,
    /// What its script, its file or its reader asked for. A writer applies it.
    pub(crate) appearance: Appearance,
    pub(crate) layout: Layout,
    pub(crate) summary: Summary,
    pub(crate) outcome: Outcome,
    /// The game's last frame, kept or not.
    pub(crate) end: Frame,
    pub(crate) script: Option<Arc<str>>,
    pub(crate) failed_expectations: Vec<Error>,
    pub(crate) player_fault: Option<Error>,
    pub(crate) facts: Vec<(&'static str, String)>,
    pub(crate) measures: Measures,
    /// The picture for `Overview`, if the game has a better one than its last frame.
    pub(crate) cover: Option<Frame>,
    spool: Arc<Spool<Frame>>,
}

/// The settings that shape an output and leave the game alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct OutputOptions {
    pub thinning: Thinning,
    pub appearance: Appearance,
}

/// A recording as a writer gets it.
pub(crate) struct Styled<'a> {
    pub recording: &'a Recording,
    pub appearance: Appearance,
    /// The recording's layout in that appearance.
    pub layout: Layout,
}

impl Styled<'_> {
    /// The first row of the sheet, from 0, that is worth showing. A panel on top of the board may
    /// have rows that no frame reaches.
    pub(crate) fn first_row(&self) -> u32 {
        let (layout, sheet) = (&self.layout, &self.layout.sheet);
        let Some(panel) = layout.panel_on_top().filter(|_| layout.tiles[0].is_blank()) else {
            return 0;
        };
        let (area, title) = (sheet.grids[panel].area, sheet.grids[panel].title_at());
        let cells = layout.addresses().zip(&self.recording.summary.is_used);
        let used = cells.filter(|(_, is_used)| **is_used).map(|(cell, _)| cell.row);
        let others = sheet.areas().filter(|other| ![area, title.into()].contains(other));
        others
            .map(|other| other.first.row)
            .chain(used)
            .fold(sheet.panel.row, u32::min)
            .saturating_sub(1)
    }
}

/// How a recorded game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The goal was reached.
    Won,
    /// Play could not go on.
    Lost,
    /// The inputs ran out first.
    Unfinished,
    /// The player was stopped at the cap on frames.
    Capped,
    /// The frames came from elsewhere, so the end is not known.
    Imported,
}

impl Recording {
    /// Records frames that were made in any way. A frame's number is raised, if need be, to one
    /// more than the number before it.
    ///
    /// # Errors
    /// If there is no frame, or a frame or the layout breaks the rules of [`Layout`].
    pub fn from_frames(
        game: &str,
        layout: &Layout,
        frames: impl IntoIterator<Item = Frame>,
    ) -> Result<Self> {
        let origin = Origin { game: game.into(), ..Origin::default() };
        origin.check()?;
        layout.check()?;
        let mut least_number = 0;
        let checked = frames.into_iter().map(|frame| {
            let frame = Frame { number: frame.number.max(least_number), ..frame };
            layout.check_frame(&frame)?;
            frame.check_limits().map_err(|error| error.in_frame(frame.number))?;
            least_number = frame.number + 1;
            Ok(frame)
        });
        Self::collect(origin, layout, OutputOptions::default(), checked)
    }

    /// Names the rules of a game that has several sets.
    ///
    /// # Errors
    /// If the name has more than 60 characters.
    pub fn with_rules(mut self, rules: &str) -> Result<Self> {
        self.origin.rules = rules.into();
        self.origin.check().map(|()| self)
    }

    /// Names who played.
    #[must_use]
    pub fn with_player(mut self, player: &str) -> Self {
        self.origin.player = player.chars().take(NAME_CHARS).collect();
        self
    }

    /// Keeps those of a game's `frames` that `options` ask for. They must fit `layout`.
    pub(crate) fn collect(
        origin: Origin,
        layout: &Layout,
        options: OutputOptions,
        frames: impl Iterator<Item = Result<Frame>>,
    ) -> Result<Self> {
        let mut builder = RecordingBuilder::new(origin, layout, options);
        for frame in frames {
            builder.add(frame?)?;
        }
        builder.finish()
    }

    /// Frames that were read from a file, in the view that was asked for if their rules have it.
    pub(crate) fn with_views_of(self, of_rules: &Layout) -> Self {
        Self { layout: self.layout.clone().with_views_of(of_rules), ..self }
            .with_default_appearance(Appearance::default())
    }

    /// Frames that were read from a text.
    pub(crate) fn without_addresses(mut self) -> Self {
        self.origin.is_text = true;
        self
    }

    /// Takes from `appearance` whatever has not been chosen yet.
    pub(crate) fn with_default_appearance(mut self, appearance: Appearance) -> Self {
        self.appearance = self.appearance.or(appearance);
        if let Some(view) = self.appearance.view {
            self.layout = self.layout.in_view(view);
        }
        self
    }

    /// The same game under other `options`. If they leave frames out, its script no longer fits.
    pub(crate) fn with_options(mut self, options: OutputOptions) -> Result<Self> {
        let appearance = options.appearance.or(mem::take(&mut self.appearance));
        if options.thinning == Thinning::default() {
            return Ok(self.with_default_appearance(appearance));
        }
        let (frames, origin) = (self.frames(), Origin { flags: None, ..self.origin });
        let thinned =
            Self::collect(origin, &self.layout, OutputOptions { appearance, ..options }, frames)?;
        Ok(Self { outcome: self.outcome, end: self.end, ..thinned })
    }

    /// The game in the appearance that is `asked` for, and otherwise in its own.
    pub(crate) fn styled(&self, asked: Appearance) -> Result<Styled<'_>> {
        let appearance = asked.or(self.appearance);
        Ok(Styled { recording: self, appearance, layout: appearance.apply(&self.layout)? })
    }

    /// Where the frames were found, if they are from a workbook that another program made.
    pub fn capture(&self) -> Option<&Capture> {
        self.origin.capture.as_deref()
    }

    /// What a message calls the cell with this index among a frame's: its address, such as `C7`,
    /// or `row 6 column 2` if the frames were read from a text.
    pub fn cell_name(&self, cell: usize) -> String {
        if let Some(address) = self.address_of(cell) {
            return address.to_string();
        }
        let mut rest = cell;
        for (index, grid) in self.layout.sheet.grids.iter().enumerate() {
            let (row, column) = (rest / grid.area.columns(), rest % grid.area.columns());
            if row < grid.area.rows() {
                let panel = if index == 0 { String::new() } else { format!(" of {}", grid.title) };
                return format!("row {} column {}{panel}", row + 1, column + 1);
            }
            rest -= grid.area.cell_count() as usize;
        }
        "a side panel".into()
    }

    /// What a message calls the row of that cell, counting from 1.
    pub fn row_number(&self, cell: usize) -> usize {
        self.address_of(cell).map_or(cell / self.layout.board().columns(), Address::row) + 1
    }

    pub(crate) fn address_of(&self, cell: usize) -> Option<Address> {
        match self.capture() {
            _ if self.origin.is_text => None,
            Some(capture) => capture.cells.get(cell).copied(),
            None => self.layout.addresses().nth(cell),
        }
    }

    /// The frames in order, without those that the `frames` and `range` settings left out.
    /// An item is an error only if the temporary file can't be read.
    pub fn frames(&self) -> impl Iterator<Item = Result<Frame>> + Send + use<> {
        self.spool.items_from(0)
    }

    /// Those of the [`frames`](Self::frames) whose numbers are `wanted`.
    pub(crate) fn frames_in(
        &self,
        wanted: RangeInclusive<u32>,
    ) -> impl Iterator<Item = Result<Frame>> + Send + use<> {
        let numbers = &self.summary.numbers;
        let first = numbers.partition_point(|number| number < wanted.start());
        self.spool
            .items_from(first)
            .take(numbers[first..].partition_point(|number| number <= wanted.end()))
    }

    /// How many [`frames`](Self::frames) there are.
    pub fn frame_count(&self) -> usize {
        self.summary.numbers.len()
    }

    /// The one of the [`frames`](Self::frames) that has this number, or the last of them.
    pub fn frame(&self, choice: impl Into<FrameChoice>) -> Result<Frame> {
        let Summary { first, last, numbers, .. } = &self.summary;
        let FrameChoice::Number(number) = choice.into() else { return Ok(last.clone()) };
        let absent = |_| Error::invalid(FrameChoice::absent(number, first.number, last.number));
        self.spool.get(numbers.binary_search(&number).map_err(absent)?)
    }

    /// The frame on which the game ended, even if it was left out of the [`frames`](Self::frames).
    pub fn end(&self) -> &Frame {
        &self.end
    }

    /// How the frames look, in the game's own colors. An output may have another palette.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How the game ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The game's name, such as `tetris`.
    pub fn game(&self) -> &str {
        &self.origin.game
    }

    /// The name of the rules, such as `classic`. It may be empty.
    pub fn rules(&self) -> &str {
        &self.origin.rules
    }

    /// The seed, if the game was played here.
    pub fn seed(&self) -> Option<u64> {
        self.origin.seed.as_ref()?.parse().ok()
    }

    /// Who played, such as `bcts` or `script`. It may be empty.
    pub fn player(&self) -> &str {
        &self.origin.player
    }

    /// The game and its rules for a heading, such as `tetris (classic)`.
    pub fn title(&self) -> String {
        self.origin.title()
    }

    /// A script that plays the game again without its player, unless only the frames are known.
    pub fn script(&self) -> Option<&str> {
        self.script.as_deref()
    }

    /// The labels and values by which the game [sums itself up](crate::Game::facts).
    pub fn facts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.facts.iter().map(|(label, value)| (*label, value.as_str()))
    }

    /// Each `expect` of the script that did not hold.
    pub fn failed_expectations(&self) -> &[Error] {
        &self.failed_expectations
    }

    /// The failure of the player that ended the game early. The frames before it stand.
    pub fn player_fault(&self) -> Option<&Error> {
        self.player_fault.as_ref()
    }

    /// `won, score 200`.
    pub(crate) fn result(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Won => "won",
            Outcome::Lost => "game over",
            Outcome::Unfinished => "unfinished",
            Outcome::Capped => "stopped at the cap on frames",
            Outcome::Imported => "imported",
        };
        match self.layout.figures_text(&self.end.figures) {
            figures if figures.is_empty() => outcome.into(),
            figures => format!("{outcome}, {figures}"),
        }
    }
}

/// One line, such as `tetris (classic), seed 7: 316 frames, won, score 200`.
impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&escaped(&self.title()))?;
        if let Some(seed) = &self.origin.seed {
            write!(f, ", seed {}", escaped(seed))?;
        }
        write!(f, ": {}, {}", counted(self.frame_count(), "frame"), self.result())
    }
}

/// A recording that is being made, from frames in the order of their numbers.
pub(crate) struct RecordingBuilder {
    pub origin: Origin,
    options: OutputOptions,
    layout: Layout,
    /// Held back, as whether a frame is kept can depend on the next.
    latest: Option<Frame>,
    summary: Option<Summary>,
    spool: SpoolWriter<Frame>,
}

impl RecordingBuilder {
    pub(crate) fn new(origin: Origin, layout: &Layout, options: OutputOptions) -> Self {
        let layout = layout.in_view(options.appearance.view.unwrap_or(View::Tall));
        Self {
            origin,
            options,
            layout,
            latest: None,
            summary: None,
            spool: SpoolWriter::for_streaming(),
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn add(&mut self, frame: Frame) -> Result<()> {
        let number = frame.number;
        self.latest.replace(frame).map_or(Ok(()), |before| self.offer(&before, Some(number)))
    }

    fn offer(&mut self, frame: &Frame, following: Option<u32>) -> Result<()> {
        if !self.options.thinning.keeps(frame, following) {
            return Ok(());
        }
        self.keep(frame)
    }

    fn keep(&mut self, frame: &Frame) -> Result<()> {
        // Which frames are the last is known only at the end.
        if self.options.thinning.last.is_none() {
            self.summary.get_or_insert_with(|| Summary::starting_with(frame)).add(frame)?;
        }
        self.spool.add(frame)
    }

    fn drop_all_but_last(&mut self) -> Result<()> {
        let Some(count) = self.options.thinning.last.take() else { return Ok(()) };
        let dropped = self.spool.count().saturating_sub(count);
        let all = mem::replace(&mut self.spool, SpoolWriter::for_streaming()).finish()?;
        for frame in all.items_from(dropped) {
            self.keep(&frame?)?;
        }
        self.options.thinning.last = Some(count);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Recording> {
        let end =
            self.latest.take().ok_or_else(|| Error::invalid("a game needs at least one frame"))?;
        self.offer(&end, None)?;
        self.drop_all_but_last()?;
        let Self { origin, options, layout, summary, spool, .. } = self;
        Ok(Recording {
            summary: summary.ok_or_else(|| options.thinning.none_kept(end.number))?,
            origin,
            thinning: options.thinning,
            appearance: options.appearance,
            layout,
            outcome: Outcome::Imported,
            end,
            script: None,
            failed_expectations: Vec::new(),
            player_fault: None,
            facts: Vec::new(),
            measures: Measures::new(),
            cover: None,
            spool: spool.finish()?,
        })
    }
}
