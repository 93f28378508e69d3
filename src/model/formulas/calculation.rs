//! Calculating a game's formulas as a spreadsheet would, so that they can be tested without one.

use super::expression::{Constant, Expression, Reference};
use super::table::Table;

/// The table of a game's rules, as far as one row. `None` stands for any error, such as `#VALUE!`.
pub(crate) struct Calculation<'a> {
    table: &'a Table,
    above: Vec<Option<Constant>>,
    row: Vec<Option<Constant>>,
    entry: String,
    rows: i64,
}

impl<'a> Calculation<'a> {
    pub(crate) fn new(table: &'a Table) -> Self {
        let row = table.columns.iter().map(|column| column.start.clone()).collect();
        Self { table, above: Vec::new(), row, entry: String::new(), rows: 0 }
    }

    /// Goes on to the next row, whose cell for moves has `entry`.
    pub(crate) fn enter(&mut self, entry: &str) {
        self.above.clone_from(&self.row);
        (self.entry, self.rows) = (entry.into(), self.rows + 1);
        for &column in &self.table.order {
            self.row[column] = self.value(&self.table.columns[column].formula);
        }
    }

    pub(crate) fn column(&self, column: usize) -> Option<Constant> {
        self.row[column].clone()
    }

    /// The result of a formula in the latest row.
    pub(crate) fn value(&self, formula: &Expression) -> Option<Constant> {
        match formula {
            Expression::Constant(constant) => Some(constant.clone()),
            Expression::Reference(Reference::Column(column)) => self.column(*column),
            Expression::Reference(Reference::Above(column)) => self.above[*column].clone(),
            Expression::Reference(Reference::Entry) => Some(Constant::Text(self.entry.clone())),
            Expression::Reference(Reference::EntryAddress) => {
                Some(Constant::Text(self.rows.to_string()))
            }
            Expression::Reference(Reference::Single(list)) => {
                self.table.lists[*list].1.first().cloned()
            }
            Expression::Reference(Reference::List(_)) => None,
            Expression::Operator(sign, operands) => self.operator(sign, operands),
            Expression::Call(function, arguments) => self.call(function, arguments),
        }
    }

    fn operator(&self, sign: &str, [left, right]: &[Expression; 2]) -> Option<Constant> {
        let numbers = || self.number(left).zip(self.number(right));
        Some(match sign {
            "&" => Constant::Text(self.text(left)? + &self.text(right)?),
            "=" => Constant::Truth(self.value(left)? == self.value(right)?),
            ">" => Constant::Truth(numbers().map(|(left, right)| left > right)?),
            "+" => Constant::Number(numbers().and_then(|(left, right)| left.checked_add(right))?),
            "-" => Constant::Number(numbers().and_then(|(left, right)| left.checked_sub(right))?),
            "*" => Constant::Number(numbers().and_then(|(left, right)| left.checked_mul(right))?),
            // A quotient is only ever the argument of `INT`.
            _ => {
                let (left, right) = numbers().filter(|&(_, right)| right != 0)?;
                Constant::Number((left as f64 / right as f64).floor() as i64)
            }
        })
    }

    fn call(&self, function: &str, arguments: &[Expression]) -> Option<Constant> {
        let count = |formula| usize::try_from(self.number(formula)?).ok();
        let index = |formula| count(formula)?.checked_sub(1);
        let place = |index: usize| Constant::Number(index as i64 + 1);
        Some(match (function, arguments) {
            ("IF", [condition, yes, no]) => {
                self.value(if self.truth(condition)? { yes } else { no })?
            }
            ("IFERROR", [tried, fallback]) => self.value(tried).or_else(|| self.value(fallback))?,
            ("CHOOSE", [number, choices @ ..]) => self.value(choices.get(index(number)?)?)?,
            ("AND", [one, other]) => Constant::Truth(self.truth(one)? & self.truth(other)?),
            ("OR", [one, other]) => Constant::Truth(self.truth(one)? | self.truth(other)?),
            ("NOT", [truth]) => Constant::Truth(!self.truth(truth)?),
            ("INT", [number]) => self.value(number)?,
            ("ROW", []) => Constant::Number(self.rows),
            ("INDEX", [list, number, _]) => self.list(list)?.get(index(number)?)?.clone(),
            ("MATCH", [wanted, list, _]) => {
                let wanted = self.value(wanted)?;
                place(self.list(list)?.iter().position(|item| *item == wanted)?)
            }
            ("EXACT", [one, other]) => Constant::Truth(self.text(one)? == self.text(other)?),
            ("LEN", [text]) => Constant::Number(self.text(text)?.chars().count() as i64),
            ("FIND", [wanted, text]) => {
                let text = self.text(text)?;
                place(text[..text.find(&self.text(wanted)?)?].chars().count())
            }
            ("LOWER", [text]) => Constant::Text(self.text(text)?.to_lowercase()),
            ("REPT", [text, times]) => Constant::Text(self.text(text)?.repeat(count(times)?)),
            ("SUBSTITUTE", [text, old, new]) => {
                Constant::Text(self.text(text)?.replace(&self.text(old)?, &self.text(new)?))
            }
            ("MID", [text, start, length]) => Constant::Text(
                self.text(text)?.chars().skip(index(start)?).take(count(length)?).collect(),
            ),
            ("REPLACE", [text, start, length, new]) => {
                let (text, new, start) = (self.text(text)?, self.text(new)?, index(start)?);
                let after = text.chars().skip(start + count(length)?);
                Constant::Text(text.chars().take(start).chain(new.chars()).chain(after).collect())
            }
            _ => return None,
        })
    }

    fn number(&self, formula: &Expression) -> Option<i64> {
        if let Constant::Number(number) = self.value(formula)? { Some(number) } else { None }
    }

    fn truth(&self, formula: &Expression) -> Option<bool> {
        if let Constant::Truth(truth) = self.value(formula)? { Some(truth) } else { None }
    }

    fn text(&self, formula: &Expression) -> Option<String> {
        match self.value(formula)? {
            Constant::Text(text) => Some(text),
            other => Some(other.to_string()),
        }
    }

    fn list(&self, formula: &Expression) -> Option<&[Constant]> {
        let Expression::Reference(Reference::List(list)) = formula else { return None };
        Some(&self.table.lists[*list].1)
    }
}
