//! The table of formulas that plays a game: a start row, a row for each move, and lists beside them.

use super::expression::{Constant, Expression, Reference};
use super::typed::{Formula, Number, Text};
use crate::model::error::{Error, Result, require};
use crate::model::limits::CELL_TEXT;

// The columns that every game has come first.
/// The number of the row's move, or no text if it has none.
pub(crate) const MOVE: usize = 0;
/// The row's own number on its sheet, or no text if it has no move.
pub(crate) const PLAYED: usize = 1;
/// The address of the first cell whose entry is unknown, or no text.
pub(crate) const UNKNOWN: usize = 2;
/// 1 once the game is over.
pub(crate) const OVER: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
    /// The columns that have been given a formula. Each names only those before it.
    pub order: Vec<usize>,
    /// Each with its heading.
    pub lists: Vec<(String, Vec<Constant>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub heading: String,
    /// What the start row has, if the column is carried from move to move.
    pub start: Option<Constant>,
    pub formula: Expression,
}

/// Constants that have cells of their own.
#[derive(Clone, Copy, Debug)]
pub struct List(usize);

impl List {
    /// The number at `place`, from 1.
    pub fn at(self, place: impl Into<Number>) -> Number {
        let arguments = [place.into().expression, Number::from(1).expression];
        Number::naming(Reference::List(self.0)).call("INDEX", arguments)
    }

    pub(super) fn only_text(self) -> Text {
        Text::naming(Reference::Single(self.0))
    }

    /// Where it has `text`, from 1, or else 0. The text must have no wildcards.
    pub(super) fn place_of(self, text: &Text) -> Number {
        let list = Expression::Reference(Reference::List(self.0));
        text.call::<i64>("MATCH", [list, Number::from(0).expression]).or_on_error(0)
    }
}

impl Table {
    pub(super) fn new() -> Self {
        let mut table = Self::default();
        table.add_column("move", None);
        table.add_column("played", None);
        table.add_column("unknown", Some(Constant::Text(String::new())));
        table.add_column("over", Some(Constant::Number(0)));
        table
    }

    /// Until it is given a formula, it passes on what it starts with.
    pub(super) fn add_column(&mut self, heading: &str, start: Option<Constant>) -> usize {
        let column = self.columns.len();
        let formula = Expression::Reference(Reference::Above(column));
        self.columns.push(Column { heading: heading.into(), start, formula });
        column
    }

    pub(super) fn add_list(
        &mut self,
        heading: &str,
        items: impl IntoIterator<Item = Constant>,
    ) -> List {
        self.lists.push((heading.into(), items.into_iter().collect()));
        List(self.lists.len() - 1)
    }

    /// Gives a column a formula for every row, and returns its result.
    pub(super) fn define<T>(&mut self, column: usize, formula: Formula<T>) -> Formula<T> {
        if let Some(own) = self.columns.get_mut(column) {
            own.formula = formula.expression;
            self.order.push(column);
        }
        Formula::naming(Reference::Column(column))
    }

    /// The same for the rows that have a move. Any other passes on what is carried, so that an empty
    /// cell among the moves does no harm.
    pub(super) fn define_for_moves<T>(&mut self, column: usize, formula: Formula<T>) -> Formula<T> {
        let idle = match self.columns.get(column).and_then(|own| own.start.as_ref()) {
            Some(_) => Formula::naming(Reference::Above(column)),
            None => Formula::blank(),
        };
        self.define(column, Number::naming(Reference::Column(MOVE)).is_blank().pick(idle, formula))
    }

    /// Refuses what Excel would not open. The `shown` formulas may name any column.
    pub(super) fn check<'a>(
        &'a self,
        shown: impl Iterator<Item = (&'a str, &'a Expression)>,
    ) -> Result<()> {
        let is_long =
            |item: &Constant| matches!(item, Constant::Text(text) if text.len() > CELL_TEXT);
        let starts = self.columns.iter().map(|column| (&column.heading, column.start.as_slice()));
        for (heading, items) in
            starts.chain(self.lists.iter().map(|(heading, items)| (heading, &items[..])))
        {
            require(!items.iter().any(is_long), || format!("`{heading}` is too long for a cell"))?;
        }
        for (place, &column) in self.order.iter().enumerate() {
            let Column { heading, formula, .. } = &self.columns[column];
            self.check_formula(heading, formula, &self.order[..place])?;
        }
        shown
            .into_iter()
            .try_for_each(|(heading, formula)| self.check_formula(heading, formula, &self.order))
    }

    fn check_formula(&self, heading: &str, formula: &Expression, earlier: &[usize]) -> Result<()> {
        let is_sound = |reference| match reference {
            Reference::Column(column) => earlier.contains(&column),
            Reference::Above(column) => {
                self.columns.get(column).is_some_and(|own| own.start.is_some())
            }
            Reference::List(list) | Reference::Single(list) => {
                self.lists.get(list).is_some_and(|(_, items)| !items.is_empty())
            }
            Reference::Entry | Reference::EntryAddress => true,
        };
        require(formula.names_only(&is_sound), || {
            "it names an empty list, or a step of other rules".into()
        })
        .and_then(|()| formula.check_limits())
        .map_err(|cause| Error::invalid(format!("in `{heading}`, {}", cause.message())))
    }
}
