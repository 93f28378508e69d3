//! The formulas that a game can make, each with the type of its result.

use std::marker::PhantomData;
use std::ops::{Add, Div, Mul, Not, Sub};

use super::expression::{Constant, Expression, Reference};

/// A formula whose result is a `T`. A value, or a reference to a formula, can stand wherever a
/// formula is wanted.
#[derive(Clone, Debug)]
#[must_use]
pub struct Formula<T> {
    pub(crate) expression: Expression,
    result: PhantomData<T>,
}

/// A formula for a whole number. It has `+`, `-`, `*`, and a `/` that rounds down.
pub type Number = Formula<i64>;
/// A formula for a text. Places in a text count from 1.
pub type Text = Formula<String>;
/// A formula that is true or false. It has `!`.
pub type Truth = Formula<bool>;

/// The expression of what can stand for a formula of `T`.
fn of<T>(formula: impl Into<Formula<T>>) -> Expression {
    formula.into().expression
}

impl<T> Formula<T> {
    pub(super) fn new(expression: Expression) -> Self {
        Self { expression, result: PhantomData }
    }

    pub(super) fn naming(reference: Reference) -> Self {
        Self::new(Expression::Reference(reference))
    }

    /// The `function` of this formula and of further `arguments`.
    pub(super) fn call<R>(
        &self,
        function: &'static str,
        arguments: impl IntoIterator<Item = Expression>,
    ) -> Formula<R> {
        let arguments = [self.expression.clone()].into_iter().chain(arguments);
        Formula::new(Expression::Call(function, arguments.collect()))
    }

    pub(super) fn operator<R>(&self, sign: &'static str, right: Expression) -> Formula<R> {
        Formula::new(self.expression.clone().with(sign, right))
    }

    /// No text, which a step of any type has in a row with no move.
    pub(super) fn blank() -> Self {
        Self::new(of::<String>(""))
    }

    pub(super) fn is_blank(&self) -> Truth {
        self.operator("=", of::<String>(""))
    }

    pub(super) fn or_on_error(&self, fallback: impl Into<Self>) -> Self {
        self.call("IFERROR", [of(fallback)])
    }
}

impl Number {
    /// Whether the two are equal.
    pub fn is(&self, other: impl Into<Self>) -> Truth {
        self.operator("=", of(other))
    }

    /// Whether it is greater than `other`.
    pub fn exceeds(&self, other: impl Into<Self>) -> Truth {
        self.operator(">", of(other))
    }

    /// The one of the `choices` that it is the number of, from 1. No other is calculated.
    pub fn choose<T>(
        &self,
        choices: impl IntoIterator<Item = impl Into<Formula<T>>>,
    ) -> Formula<T> {
        self.call("CHOOSE", choices.into_iter().map(of))
    }

    /// Its digits.
    pub fn text(&self) -> Text {
        self.operator("&", of::<String>(""))
    }
}

impl Text {
    /// Whether the two are equal, with the same capitals.
    pub fn is(&self, other: impl Into<Self>) -> Truth {
        self.call("EXACT", [of(other)])
    }

    /// This text, and then `other`.
    pub fn join(&self, other: impl Into<Self>) -> Self {
        self.operator("&", of(other))
    }

    /// How many characters it has.
    pub fn length(&self) -> Number {
        self.call("LEN", [])
    }

    /// The `length` characters from `start` on, or as many as there are.
    pub fn part(&self, start: impl Into<Number>, length: impl Into<Number>) -> Self {
        self.call("MID", [of(start), of(length)])
    }

    /// The text with `new` in place of that [`part`](Self::part).
    pub fn with_part(
        &self,
        start: impl Into<Number>,
        length: impl Into<Number>,
        new: impl Into<Self>,
    ) -> Self {
        self.call("REPLACE", [of(start), of(length), of(new)])
    }

    /// The text with every `unwanted` taken out.
    pub fn without(&self, unwanted: impl Into<Self>) -> Self {
        self.call("SUBSTITUTE", [of(unwanted), of::<String>("")])
    }

    /// The text, so many times over.
    pub fn repeated(&self, times: impl Into<Number>) -> Self {
        self.call("REPT", [of(times)])
    }

    /// Where `wanted`, which is not empty, first comes in it, or else 0.
    pub fn find(&self, wanted: impl Into<Self>) -> Number {
        wanted.into().call::<i64>("FIND", [self.expression.clone()]).or_on_error(0)
    }
}

impl Truth {
    /// Whether both hold. Both are calculated.
    pub fn and(&self, other: impl Into<Self>) -> Self {
        self.call("AND", [of(other)])
    }

    /// Whether either holds. Both are calculated.
    pub fn or(&self, other: impl Into<Self>) -> Self {
        self.call("OR", [of(other)])
    }

    /// `yes` if it holds, and else `no`. The other is not calculated.
    pub fn pick<T>(&self, yes: impl Into<Formula<T>>, no: impl Into<Formula<T>>) -> Formula<T> {
        self.call("IF", [of(yes), of(no)])
    }
}

impl<T> From<&Self> for Formula<T> {
    fn from(formula: &Self) -> Self {
        Self::new(formula.expression.clone())
    }
}

impl From<i64> for Number {
    fn from(number: i64) -> Self {
        Self::new(Expression::Constant(Constant::Number(number)))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new(Expression::Constant(Constant::Text(text.into())))
    }
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Self {
        Self::new(Expression::Constant(Constant::Truth(truth)))
    }
}

macro_rules! arithmetic {
    ($operator:ident, $method:ident, $formula:expr) => {
        impl<R: Into<Number>> $operator<R> for &Number {
            type Output = Number;

            fn $method(self, right: R) -> Number {
                let formula: fn(&Number, Expression) -> Number = $formula;
                formula(self, of(right))
            }
        }

        impl<R: Into<Number>> $operator<R> for Number {
            type Output = Self;

            fn $method(self, right: R) -> Self {
                (&self).$method(right)
            }
        }
    };
}

arithmetic!(Add, add, |left, right| left.operator("+", right));
arithmetic!(Sub, sub, |left, right| left.operator("-", right));
arithmetic!(Mul, mul, |left, right| left.operator("*", right));
arithmetic!(Div, div, |left, right| left.operator::<i64>("/", right).call("INT", []));

impl Not for &Truth {
    type Output = Truth;

    fn not(self) -> Truth {
        self.call("NOT", [])
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled<T>(formula: &Formula<T>) -> String {
        formula.expression.spelled(&|_| "A1".into())
    }

    #[test]
    fn a_formula_has_the_brackets_that_it_needs() {
        let cell = Number::naming(Reference::Column(0));
        assert_eq!(spelled(&(&cell - (&cell - 1) * 2 - (&cell + -1))), "A1-(A1-1)*2-(A1+-1)");
        assert_eq!(spelled(&(&cell + (&cell - 1))), "A1+A1-1");
        assert_eq!(spelled(&((&cell + 1) / (&cell * 2))), "INT((A1+1)/(A1*2))");
        assert_eq!(spelled(&Text::from("say \"").join((&cell + 1).text())), r#""say """&A1+1&"""#);
    }
}
