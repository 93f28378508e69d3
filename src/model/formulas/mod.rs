//! A game's rules as spreadsheet formulas, so that people can play it in a workbook with no macros.
//!
//! A game gives its [`SheetRules`] in [`Game::sheet_rules`](crate::Game::sheet_rules). They are
//! made of [`Number`], [`Text`] and [`Truth`] formulas, which offer only what Excel 2007 has, and
//! nothing that is volatile or circular.

pub(crate) mod calculation;
pub(crate) mod entries;
pub(crate) mod expression;
mod rules;
pub(crate) mod table;
mod typed;

pub use rules::{SheetRules, Slot};
pub use table::List;
pub use typed::{Formula, Number, Text, Truth};
