//! A formula as a tree, and as a workbook spells it.

use std::fmt;

use crate::model::error::{Result, require};
use crate::model::limits::{FORMULA_CHARS, FORMULA_NESTING, QUOTED_TEXT};
use crate::model::wording::grouped;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Constant {
    Number(i64),
    Text(String),
    Truth(bool),
}

/// What a formula can name. Each move has a row, with a cell in each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    /// A column, in the move's own row.
    Column(usize),
    /// A column, in the row above.
    Above(usize),
    /// All the cells of a list.
    List(usize),
    /// The only cell of a list.
    Single(usize),
    /// What is typed in the row's own cell for moves.
    Entry,
    /// That cell's address, as a text.
    EntryAddress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Constant(Constant),
    Reference(Reference),
    Operator(&'static str, Box<[Self; 2]>),
    Call(&'static str, Vec<Self>),
}

/// As a formula has it.
impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "\"{}\"", text.replace('"', "\"\"")),
            Self::Truth(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
        }
    }
}

impl Expression {
    /// This, an operator, and `right`. Brackets that change nothing are left out, since a program
    /// may drop them when it saves.
    pub(super) fn with(self, sign: &'static str, right: Self) -> Self {
        match right {
            Self::Operator(next, operands)
                if matches!((sign, next), ("&", "&") | ("+", "+" | "-") | ("*", "*")) =>
            {
                let [first, second] = *operands;
                self.with(sign, first).with(next, second)
            }
            _ => Self::Operator(sign, Box::new([self, right])),
        }
    }

    /// The formula without its `=`, with each reference as `name` spells it.
    pub(crate) fn spelled(&self, name: &dyn Fn(Reference) -> String) -> String {
        match self {
            Self::Constant(constant) => constant.to_string(),
            Self::Reference(reference) => name(*reference),
            Self::Operator(sign, operands) => {
                let operand = |operand: &Self, least: u8| {
                    let text = operand.spelled(name);
                    if operand.precedence() < least { format!("({text})") } else { text }
                };
                let ([left, right], own) = (&**operands, self.precedence());
                format!("{}{sign}{}", operand(left, own), operand(right, own + 1))
            }
            Self::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| it.spelled(name)).collect();
                format!("{function}({})", arguments.join(","))
            }
        }
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::Operator("*" | "/", _) => 3,
            Self::Operator("+" | "-", _) => 2,
            Self::Operator("&", _) => 1,
            Self::Operator(..) => 0,
            _ => 4,
        }
    }

    /// Refuses a formula that Excel would not open, wherever it is put.
    pub(crate) fn check_limits(&self) -> Result<()> {
        const LONGEST_REFERENCE: &str = "INDEX(Rules!$AA$1:$AA$1002,$A$1000-1,1)";
        // The sheet puts a condition around a formula, and looks up what it names.
        const ADDED_NESTING: usize = 2;
        let length = self.spelled(&|_| LONGEST_REFERENCE.into()).len() + LONGEST_REFERENCE.len();
        require(length <= FORMULA_CHARS, || {
            format!("it may pass Excel's limit of {} characters", grouped(FORMULA_CHARS))
        })?;
        self.check_parts(FORMULA_NESTING - ADDED_NESTING)
    }

    fn check_parts(&self, levels: usize) -> Result<()> {
        match self {
            Self::Constant(Constant::Text(text)) => {
                require(text.encode_utf16().count() <= QUOTED_TEXT, || {
                    format!("a text in it passes Excel's limit of {QUOTED_TEXT} characters")
                })
            }
            Self::Constant(_) | Self::Reference(_) => Ok(()),
            Self::Operator(_, operands) => {
                operands.iter().try_for_each(|it| it.check_parts(levels))
            }
            Self::Call(_, arguments) => {
                require(levels > 0, || {
                    format!("it passes Excel's limit of {FORMULA_NESTING} nested functions")
                })?;
                require(arguments.len() <= u8::MAX.into(), || {
                    format!("it passes Excel's limit of {} arguments", u8::MAX)
                })?;
                arguments.iter().try_for_each(|it| it.check_parts(levels - 1))
            }
        }
    }

    /// Whether `is_sound` holds for all that it names.
    pub(crate) fn names_only(&self, is_sound: &dyn Fn(Reference) -> bool) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Reference(reference) => is_sound(*reference),
            Self::Operator(_, operands) => operands.iter().all(|it| it.names_only(is_sound)),
            Self::Call(_, arguments) => arguments.iter().all(|it| it.names_only(is_sound)),
        }
    }
}
