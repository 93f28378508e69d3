//! A game's rules as it gives them.

use std::marker::PhantomData;

use super::entries::Entries;
use super::expression::{Constant, Expression, Reference};
use super::table::{List, MOVE, OVER, PLAYED, Table};
use super::typed::{Formula, Number, Text, Truth};
use crate::model::address::Area;
use crate::model::error::{Result, require};
use crate::model::layout::Layout;
use crate::model::limits::SHEET_MOVES;

/// A game's rules from where it stands, as the steps that one move takes.
///
/// A workbook has a row of these steps for each move. A step can name only earlier steps, and what
/// is [carried](Self::carry_number) over from the move before.
///
/// ```
/// use cellreplay::formulas::{SheetRules, Text};
///
/// // A lamp that walks along three cells, and wins at the last.
/// let (mut rules, key) = SheetRules::keys(&[("a", "left"), ("d", "right")]);
/// let (place, next_place) = rules.carry_number("place", 1);
/// let tried = rules.step("tried", &place + key.choose([-1, 1]));
/// let place = rules.update(next_place, tried.exceeds(0).pick(&tried, &place));
/// rules.end_when(place.is(3));
/// rules.show_cells(".o", Text::from("...").with_part(&place, 1, "o"));
/// rules.show_figure(&place);
/// rules.show_caption(tried.is(&place).pick("It moved", "It hit the wall"));
/// ```
///
/// `verify` holds a saved workbook to these formulas. So once people have workbooks of a game, its
/// formulas must not change. [`Games::assert_conformance`](crate::Games::assert_conformance)
/// calculates them for random moves, and holds them to the game's own rules.
#[derive(Clone, Debug)]
pub struct SheetRules {
    pub(crate) entries: Entries,
    pub(crate) table: Table,
    /// A character for each of the layout's tiles.
    pub(crate) letters: String,
    pub(crate) cells: Expression,
    pub(crate) figures: Vec<Expression>,
    pub(crate) caption: Expression,
    pub(crate) holds_board: bool,
    pub(crate) help: String,
}

/// The right to [update](SheetRules::update) something that is carried from move to move.
#[derive(Debug)]
#[must_use = "what is never updated stays as it starts"]
pub struct Slot<T>(usize, PhantomData<T>);

impl SheetRules {
    /// The most moves that a workbook takes.
    pub const MOVES: usize = SHEET_MOVES;

    /// Rules for a game that is played by typing keys, one or many in a cell. Each pair has one or
    /// more small letters or digits, and the input that they stand for. The formula is the number
    /// of the move's pair, from 1.
    pub fn keys(keys: &[(&'static str, &'static str)]) -> (Self, Number) {
        Self::new(Entries::Keys(keys.into()))
    }

    /// Rules for a game that is played by typing addresses, one in a cell. The formula is the place
    /// of the move's address in `board`, from 1 and row by row, or 0 if it is off the board.
    pub fn clicks(board: Area) -> (Self, Number) {
        Self::new(Entries::Clicks(board))
    }

    fn new(entries: Entries) -> (Self, Number) {
        let mut table = Table::new();
        entries.add_columns(&mut table);
        let _ = table.define_for_moves(PLAYED, Number::new(Expression::Call("ROW", Vec::new())));
        let rules = Self {
            entries,
            table,
            letters: String::new(),
            cells: Text::blank().expression,
            figures: Vec::new(),
            caption: Text::blank().expression,
            holds_board: false,
            help: String::new(),
        };
        (rules, Number::naming(Reference::Column(MOVE)))
    }

    /// Adds a step, and gives its result for later steps to name. `heading` stands over its column.
    pub fn step<T>(&mut self, heading: &str, formula: Formula<T>) -> Formula<T> {
        let column = self.table.add_column(heading, None);
        self.table.define_for_moves(column, formula)
    }

    /// Adds a number that is carried from move to move, and gives it as it is before a move.
    pub fn carry_number(&mut self, heading: &str, start: i64) -> (Number, Slot<i64>) {
        self.carry(heading, Constant::Number(start))
    }

    /// The same for a text.
    pub fn carry_text(&mut self, heading: &str, start: &str) -> (Text, Slot<String>) {
        self.carry(heading, Constant::Text(start.into()))
    }

    /// Says what a move makes of something that is carried, and gives it as it is after the move.
    #[expect(clippy::needless_pass_by_value, reason = "a column gets one formula")]
    pub fn update<T>(&mut self, slot: Slot<T>, formula: Formula<T>) -> Formula<T> {
        self.table.define_for_moves(slot.0, formula)
    }

    /// Adds numbers to look up.
    pub fn list(&mut self, heading: &str, numbers: impl IntoIterator<Item = i64>) -> List {
        self.table.add_list(heading, numbers.into_iter().map(Constant::Number))
    }

    /// Gives a text a cell of its own, as one of over 255 characters needs.
    pub fn long_text(&mut self, heading: &str, text: &str) -> Text {
        self.table.add_list(heading, [Constant::Text(text.into())]).only_text()
    }

    /// Says which move ends the game. No later one is played.
    pub fn end_when(&mut self, is_over: impl Into<Truth>) {
        let _ = self.table.define_for_moves::<i64>(OVER, is_over.into().pick(1, 0));
    }

    /// Says what the last move leaves on the board and the side panels: a text with a character for
    /// each of a frame's cells. `letters` has the character of each of the layout's tiles.
    pub fn show_cells(&mut self, letters: &str, cells: impl Into<Text>) {
        (self.letters, self.cells) = (letters.into(), cells.into().expression);
    }

    /// Says the same of the next of the layout's figures.
    pub fn show_figure(&mut self, figure: impl Into<Number>) {
        self.figures.push(figure.into().expression);
    }

    /// Says in words what the last move did.
    pub fn show_caption(&mut self, caption: impl Into<Text>) {
        self.caption = caption.into().expression;
    }

    /// Says that the cells are those of the last move's own frame, and not of the frames that
    /// follow it by themselves. A sheet has no clock to show one and then the other.
    pub fn hold_board(&mut self) {
        self.holds_board = true;
    }

    /// Gives the sheet a few sentences on how to play. It lists the keys by itself.
    pub fn explain(&mut self, help: &str) {
        self.help = help.into();
    }

    /// A frame's cells as [`Self::show_cells`] has them.
    pub(crate) fn spell(&self, cells: &[u8]) -> String {
        cells.iter().map(|&tile| char::from(self.letters.as_bytes()[usize::from(tile)])).collect()
    }

    fn carry<T>(&mut self, heading: &str, start: Constant) -> (Formula<T>, Slot<T>) {
        let column = self.table.add_column(heading, Some(start));
        (Formula::naming(Reference::Above(column)), Slot(column, PhantomData))
    }

    /// Refuses rules that pass Excel's limits, or that don't fit `layout`.
    pub(crate) fn check(&self, layout: &Layout) -> Result<()> {
        let is_own = |letter: char| letter.is_ascii() && self.letters.matches(letter).count() == 1;
        require(
            self.letters.len() == layout.tiles.len() && self.letters.chars().all(is_own),
            || "`show_cells` must give each tile an ASCII character of its own".into(),
        )?;
        require(self.figures.len() == layout.sheet.figures.len(), || {
            "`show_figure` must be called once for each figure".into()
        })?;
        self.entries.check()?;
        let shown = [("show_cells", &self.cells), ("show_caption", &self.caption)].into_iter();
        self.table.check(shown.chain(self.figures.iter().map(|figure| ("show_figure", figure))))
    }
}
