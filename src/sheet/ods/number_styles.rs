//! Number styles, as the codes of .xlsx. The codes tell two styles apart, and tell what one does to
//! a value. They are not near enough to compare with those of an .xlsx file.

use std::collections::HashMap;

use super::leftovers::plain_rest;
use crate::model::error::Result;
use crate::sheet::stored::Stored;
use crate::sheet::style::GENERAL;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// Excel takes no longer code than 255 characters, and none needs to be.
const LONGEST_CODE: usize = 1_000;

#[derive(Default)]
pub(super) struct NumberStyles(HashMap<String, NumberStyle>);

struct NumberStyle {
    section: String,
    /// Conditions such as `>=0`, each with the name of the style that applies under it.
    cases: Vec<(String, String)>,
    /// What the code leaves out, such as the language.
    rest: Option<Stored>,
}

impl NumberStyles {
    pub(super) fn add(&mut self, style: &Tree) -> Result<()> {
        let cases = style.each("map").take(3).map(|map| {
            (
                map.string("condition").replace("value()", "").replace("!=", "<>"),
                map.string("apply-style-name"),
            )
        });
        let cases = cases.collect();
        // Only the first unit of a duration goes on past its usual end.
        let mut elapses = style.flag("truncate-on-overflow") == Some(false);
        let parts = style.children().iter().filter_map(|part| {
            let code = code_of(part, style.name())?;
            let is_unit = ["hours", "minutes", "seconds"].contains(&part.visit().name());
            Some(if is_unit && std::mem::take(&mut elapses) { format!("[{code}]") } else { code })
        });
        let section = parts.collect::<String>().chars().take(LONGEST_CODE).collect();
        self.0.insert(
            style.string("name"),
            NumberStyle { section, cases, rest: plain_rest(style.visit())? },
        );
        Ok(())
    }

    /// With what the code leaves out.
    pub(super) fn code(&self, name: &str) -> (String, Option<Stored>) {
        let Some(style) = self.0.get(name) else { return (GENERAL.into(), None) };
        let (mut code, mut rests) = (String::new(), Vec::new());
        for (condition, name) in &style.cases {
            let case = self.0.get(name);
            code += &format!("[{condition:.40}]{};", case.map_or(GENERAL, |case| &case.section));
            rests.extend(case.and_then(|case| case.rest.clone()));
        }
        (code + &style.section, Stored::group("", rests.into_iter().chain(style.rest.clone())))
    }
}

/// `kind` is the name of the style's element.
fn code_of(part: &Tree, kind: &str) -> Option<String> {
    let quoted = |letter| {
        if letter == '%' && kind == "percentage-style" { "%".into() } else { format!("\\{letter}") }
    };
    let unit = |short: &str, long: &str| {
        if part.string("style") == "long" { long.to_owned() } else { short.to_owned() }
    };
    let zeros = |name| "0".repeat(part.number::<u8>(name).unwrap_or(0).into());
    Some(match part.name() {
        "number" => number(part),
        "text" | "currency-symbol" => part.text().chars().take(LONGEST_CODE).map(quoted).collect(),
        "text-content" => "@".into(),
        "fill-character" => format!("*{}", part.text()),
        "text-properties" => format!("[{}]", part.get("color")?),
        "scientific-number" => format!("{}E+{}", number(part), zeros("min-exponent-digits")),
        "fraction" => "# ?/?".into(),
        "boolean" => "BOOLEAN".into(),
        "year" => unit("yy", "yyyy"),
        "month" if part.flag("textual") == Some(true) => unit("mmm", "mmmm"),
        "month" => unit("m", "mm"),
        "day" => unit("d", "dd"),
        "day-of-week" => unit("ddd", "dddd"),
        "quarter" => unit("q", "qq"),
        "week-of-year" => "ww".into(),
        "era" => unit("g", "ggg"),
        "hours" => unit("h", "hh"),
        // As in some programs, so that it differs from a month.
        "minutes" => unit("n", "nn"),
        "seconds" => {
            format!("{}.{}", unit("s", "ss"), zeros("decimal-places")).trim_end_matches('.').into()
        }
        "am-pm" => "AM/PM".into(),
        _ => return None,
    })
}

fn number(part: &Tree) -> String {
    let count = |name| part.number::<u8>(name).map(usize::from);
    let Some(decimals) = count("decimal-places") else {
        part.read("min-integer-digits", |digits| (digits == "1").then_some(()));
        return GENERAL.into();
    };
    let grouping = if part.flag("grouping") == Some(true) { "#,##" } else { "#" };
    let digits = "0".repeat(count("min-integer-digits").unwrap_or(0));
    let embedded =
        part.children().iter().map(|text| format!("\"{}\"#", text.peek_text().replace('"', "'")));
    let shown = count("min-decimal-places").unwrap_or(decimals).min(decimals);
    let point = if decimals > 0 { "." } else { "" };
    let factor = part.peek("display-factor").and_then(|factor| factor.parse::<f64>().ok());
    let scale = if factor.is_some_and(|factor| factor > 1.0) { "," } else { "" };
    format!(
        "{grouping}{}{digits}{point}{}{}{scale}",
        embedded.collect::<String>(),
        "0".repeat(shown),
        "#".repeat(decimals - shown)
    )
}
