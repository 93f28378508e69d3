//! Whether a conditional format holds in a cell, where that takes only comparisons of values.

use std::cmp::Ordering;

use super::Sheet;
use super::outline::ConditionalFormat;
use crate::model::address::Address;
use crate::model::value::{Value, ValueRef};

/// Each sign, as .xlsx names it, with the orders that it holds for. The longer signs come first.
const SIGNS: [(&str, &str, &[Ordering]); 6] = [
    ("<>", "notEqual", &[Ordering::Less, Ordering::Greater]),
    ("<=", "lessThanOrEqual", &[Ordering::Less, Ordering::Equal]),
    (">=", "greaterThanOrEqual", &[Ordering::Greater, Ordering::Equal]),
    ("=", "equal", &[Ordering::Equal]),
    ("<", "lessThan", &[Ordering::Less]),
    (">", "greaterThan", &[Ordering::Greater]),
];

enum Operand {
    /// The cell that is formatted.
    Own,
    Constant(Value),
    /// As it reads in the rule's first cell, and whether its row and its column stay as they are.
    Cell(Address, [bool; 2]),
}

/// A rule's comparisons, which must all hold or, if it `is_negated`, must not.
pub(crate) struct Condition {
    first_cell: Address,
    comparisons: Vec<(Operand, &'static [Ordering], Operand)>,
    is_negated: bool,
}

impl Condition {
    /// There is none for a rule that needs a function, another sheet or a scale.
    pub(crate) fn of(rule: &ConditionalFormat) -> Option<Self> {
        let formulas: Vec<&str> = rule.formulas.iter().map(|formula| formula.trim()).collect();
        let between = |low: &str, high: &str| vec![format!(">={low}"), format!("<={high}")];
        let (texts, is_negated) = match (&*rule.kind, &*rule.operator, &formulas[..]) {
            ("cellIs", "between", [low, high]) => (between(low, high), false),
            ("cellIs", "notBetween", [low, high]) => (between(low, high), true),
            ("cellIs", operator, [value]) => {
                let (sign, ..) = SIGNS.iter().find(|(_, name, _)| *name == operator)?;
                (vec![format!("{sign}{value}")], false)
            }
            ("containsBlanks" | "notContainsBlanks", ..) => {
                (vec!["=\"\"".into()], rule.kind.starts_with("not"))
            }
            ("expression", _, [formula]) => (vec![(*formula).into()], false),
            // An .ods file has the operator in the text.
            ("condition", _, [text]) => match text.to_lowercase().split_once("between(") {
                Some((start, ends)) => {
                    let (low, high) = ends.strip_suffix(')')?.split_once([',', ';'])?;
                    (between(low, high), start.contains("not"))
                }
                None => (vec![text.trim_start_matches("cell-content()").into()], false),
            },
            _ => return None,
        };
        let comparisons = texts.iter().map(|text| comparison(text)).collect::<Option<_>>()?;
        Some(Self { first_cell: rule.first_cell(), comparisons, is_negated })
    }

    pub(crate) fn holds(&self, sheet: &Sheet, cell: Address) -> bool {
        let value = |operand: &Operand| match operand {
            Operand::Own => sheet.cell(cell).value.to_value(),
            Operand::Constant(value) => value.clone(),
            Operand::Cell(written, [keeps_row, keeps_column]) => {
                let rows = if *keeps_row { 0 } else { cell.row() - self.first_cell.row() };
                let columns =
                    if *keeps_column { 0 } else { cell.column() - self.first_cell.column() };
                sheet.cell(written.offset(rows, columns)).value.to_value()
            }
        };
        let holds = |(left, orders, right): &(Operand, &[Ordering], Operand)| {
            order(value(left).as_ref(), value(right).as_ref())
                .is_some_and(|order| orders.contains(&order))
        };
        self.comparisons.iter().all(holds) != self.is_negated
    }
}

/// Reads `B2>0`, or `>0` for the cell's own value.
fn comparison(text: &str) -> Option<(Operand, &'static [Ordering], Operand)> {
    let (left, rest) = text.split_at(text.find(['<', '=', '>'])?);
    let (sign, _, orders) = SIGNS.iter().find(|(sign, ..)| rest.starts_with(sign))?;
    Some((operand(left.trim())?, orders, operand(rest[sign.len()..].trim())?))
}

fn operand(text: &str) -> Option<Operand> {
    if let Some(quoted) = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        return (!quoted.contains('"')).then(|| Operand::Constant(Value::Text(quoted.into())));
    }
    match (text.parse(), Address::parse(text)) {
        _ if text.is_empty() => Some(Operand::Own),
        (_, Some(cell)) => {
            Some(Operand::Cell(cell, [text[1..].contains('$'), text.starts_with('$')]))
        }
        (number, _) => number.ok().map(|number| Operand::Constant(Value::Number(number))),
    }
}

/// As in Excel, a blank cell is 0 or no text, any text is more than any number, and case doesn't count.
fn order(left: ValueRef<'_>, right: ValueRef<'_>) -> Option<Ordering> {
    match (left, right) {
        (ValueRef::Number(left), ValueRef::Number(right)) => left.partial_cmp(&right),
        (ValueRef::Empty, ValueRef::Number(right)) => 0.0.partial_cmp(&right),
        (ValueRef::Number(left), ValueRef::Empty) => left.partial_cmp(&0.0),
        (ValueRef::Number(_), _) => Some(Ordering::Less),
        (_, ValueRef::Number(_)) => Some(Ordering::Greater),
        _ => Some(left.text().to_lowercase().cmp(&right.text().to_lowercase())),
    }
}
