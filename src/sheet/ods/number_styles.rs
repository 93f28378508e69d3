//! Number styles, as the codes of .xlsx. The codes are near enough to tell what a style does to a
//! value, and not near enough to compare with those of an .xlsx file.

use std::collections::HashMap;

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
}

impl NumberStyles {
    pub(super) fn add(&mut self, style: &Tree) {
        let maps = style.children().iter().filter(|child| child.name() == "map").take(3);
        let cases = maps.map(|map| {
            (
                map.string("condition").replace("value()", "").replace("!=", "<>"),
                map.string("apply-style-name"),
            )
        });
        let elapses = style.flag("truncate-on-overflow") == Some(false);
        let parts = style.children().iter().map(|part| code_of(part, elapses));
        let section = parts.collect::<String>().chars().take(LONGEST_CODE).collect();
        self.0.insert(style.string("name"), NumberStyle { section, cases: cases.collect() });
    }

    pub(super) fn code(&self, name: &str) -> String {
        let Some(style) = self.0.get(name) else { return GENERAL.into() };
        let cases = style.cases.iter().map(|(condition, name)| {
            format!("[{condition:.40}]{};", self.0.get(name).map_or(GENERAL, |case| &case.section))
        });
        cases.chain([style.section.clone()]).collect()
    }
}

fn code_of(part: &Tree, elapses: bool) -> String {
    let quoted = |text: &str| text.chars().flat_map(|letter| ['\\', letter]).collect::<String>();
    match part.name() {
        "number" => number(part),
        "text" if part.text().trim() == "%" => "%".into(),
        "text" | "currency-symbol" => quoted(part.text()),
        "text-content" => "@".into(),
        "fill-character" => format!("*{}", part.text()),
        "text-properties" => {
            part.get("color").map(|color| format!("[{color}]")).unwrap_or_default()
        }
        "scientific-number" => "0.00E+00".into(),
        "fraction" => "# ?/?".into(),
        "boolean" => "BOOLEAN".into(),
        "year" => "yyyy".into(),
        "month" | "minutes" => "mm".into(),
        "day" | "day-of-week" | "quarter" | "week-of-year" | "era" => "dd".into(),
        "hours" if elapses => "[h]".into(),
        "hours" => "hh".into(),
        "seconds" => "ss".into(),
        _ => String::new(),
    }
}

fn number(part: &Tree) -> String {
    let count = |name| part.number::<u8>(name).map(usize::from);
    let Some(decimals) = count("decimal-places") else { return GENERAL.into() };
    let grouping = if part.flag("grouping") == Some(true) { "#,##" } else { "#" };
    let digits = "0".repeat(count("min-integer-digits").unwrap_or(0));
    let embedded =
        part.children().iter().map(|text| format!("\"{}\"#", text.text().replace('"', "'")));
    let point = if decimals > 0 { "." } else { "" };
    let scale = if part.number::<f64>("display-factor").is_some_and(|factor| factor > 1.0) {
        ","
    } else {
        ""
    };
    format!(
        "{grouping}{}{digits}{point}{}{scale}",
        embedded.collect::<String>(),
        "0".repeat(decimals)
    )
}
