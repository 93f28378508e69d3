//! What one `table-cell` holds.

use super::formula::respelled;
use super::styles::Styles;
use crate::model::date::{Date, days_of};
use crate::model::error::Result;
use crate::model::limits::CELL_TEXT;
use crate::model::value::{StoredResult, Value, ValueRef};
use crate::sheet::number_format::{Quantity, quantity};
use crate::sheet::outline::{Lettering, Piece};
use crate::sheet::package::{check_count, damaged};
use crate::sheet::style::{Font, GENERAL, Style};
use crate::sheet::tree::Tree;
use crate::sheet::xml::{Attributes, is_true};

pub(super) fn value(cell: &Tree, style: &Style) -> Result<Value> {
    // LibreOffice adds a second type after the standard one, to tell errors from text.
    let kind = cell.attributes().filter(|&(name, _)| name == "value-type").last();
    let is_one_of =
        |kinds: &[&str]| kind.as_ref().is_some_and(|(_, kind)| kinds.contains(&&**kind));
    if is_one_of(&["string", "error", "void"]) {
        cell.dismiss_attributes(&["value-type"]);
    } else if is_one_of(&["float", "percentage", "currency", "boolean", "date", "time"]) {
        cell.dismiss_attributes(&["value-type"]);
        // This is the value in its format.
        cell.each("p").for_each(Tree::dismiss);
    }
    let unreadable = |name: &str| damaged(format!("a cell has the {name} `{}`", cell.string(name)));
    Ok(match kind.as_ref().map(|(_, kind)| &**kind) {
        Some("float" | "percentage" | "currency") => {
            let number = Value::Number(cell.number("value").ok_or_else(|| unreadable("value"))?);
            // A formula's truth value is stored as 0 or 1, and only its text, in any language, tells.
            let is_a_word = |text: String| text.starts_with(char::is_alphabetic);
            match number.whole_number() {
                Some(truth @ (0 | 1))
                    if *style.number_format == *GENERAL && is_a_word(text(cell)?) =>
                {
                    ValueRef::of_truth(truth == 1).to_value()
                }
                _ => number,
            }
        }
        Some("boolean") => ValueRef::of_truth(is_true(&cell.string("boolean-value"))).to_value(),
        Some("date") => {
            let date = cell.string("date-value");
            Date::parse(&date).map_or(Value::Other(date), Value::Date)
        }
        Some("time") => {
            let days =
                days_of(&cell.string("time-value")).ok_or_else(|| unreadable("time-value"))?;
            let is_duration = quantity(&style.number_format) == Quantity::Amount
                && *style.number_format != *GENERAL;
            Date::of_excel(days)
                .filter(|_| days < 1.0 && !is_duration)
                .map_or(Value::Number(days), Value::Date)
        }
        Some("error") => {
            cell.dismiss_attributes(&["string-value", "value"]);
            Value::Other(text(cell)?)
        }
        _ => match cell.get("string-value").map_or(text(cell)?, Into::into) {
            text if text.is_empty() => Value::Empty,
            text => Value::Text(text),
        },
    })
}

pub(super) fn formula(cell: &Tree) -> Option<(String, StoredResult)> {
    let mut text = respelled(&cell.get("formula")?);
    if cell.get("number-matrix-rows-spanned").is_some() {
        text = format!("{{{text}}}");
    }
    let has_result = cell.get("value-type").is_some() || cell.child("p").is_some();
    Some((text, if has_result { StoredResult::Calculated } else { StoredResult::Missing }))
}

/// The fonts within a cell's text, if it has any beside its own `font`.
pub(super) fn lettering(cell: &Tree, font: &Font, styles: &Styles) -> Result<Option<Lettering>> {
    if cell.size() <= 2 || !cell.descendants().any(|element| element.name() == "span") {
        return Ok(None);
    }
    let mut pieces = Vec::new();
    each_piece(cell, &mut |text, span| {
        pieces.push(Piece::of(
            text,
            span.map(|span| {
                styles.font_of_span(&span.peek("style-name").unwrap_or_default(), font)
            }),
        ));
    })?;
    Ok(pieces.iter().any(|piece| piece.font.is_some()).then(|| pieces.into()))
}

pub(super) fn text(parent: &Tree) -> Result<String> {
    let mut text = String::new();
    each_piece(parent, &mut |piece, _| text.push_str(piece)).map(|()| text)
}

/// Is shown a piece of text, and the innermost `span` that it is in.
type Visit<'a> = dyn FnMut(&str, Option<&Tree>) + 'a;

fn each_piece(parent: &Tree, visit: &mut Visit<'_>) -> Result<()> {
    let mut spaces = 0;
    for (place, paragraph) in parent.each("p").enumerate() {
        if place > 0 {
            visit("\n", None);
        }
        visit_pieces(paragraph, None, &mut spaces, visit)?;
    }
    Ok(())
}

/// `spaces` counts those that are given by number, which take no room in the file.
fn visit_pieces(
    element: &Tree,
    span: Option<&Tree>,
    spaces: &mut u64,
    visit: &mut Visit<'_>,
) -> Result<()> {
    visit(element.text(), span);
    for child in element.children() {
        match child.name() {
            "s" => {
                let count = child.visit().number::<u32>("c").unwrap_or(1);
                *spaces += u64::from(count);
                check_count(*spaces, CELL_TEXT as u64, "spaces in a cell")?;
                visit(&" ".repeat(count as usize), span);
            }
            "tab" | "line-break" => {
                visit(if child.visit().name() == "tab" { "\t" } else { "\n" }, span);
            }
            "annotation" => {}
            "span" => visit_pieces(child.visit(), Some(child), spaces, visit)?,
            _ => visit_pieces(child, span, spaces, visit)?,
        }
        visit(child.tail(), span);
    }
    Ok(())
}
