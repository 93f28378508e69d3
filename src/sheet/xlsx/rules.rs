//! Conditional formats and validations, in their first form and in that of Excel 2010.

use std::collections::HashMap;

use super::Catalog;
use super::styles::change;
use super::texts::unescaped;
use crate::model::address::Area;
use crate::model::error::Result;
use crate::model::limits::{CELLS_PER_SHEET, STYLES};
use crate::sheet::area_index::{AreaIndex, MOST_RIVALS};
use crate::sheet::formula::with_files;
use crate::sheet::outline::{ConditionalFormat, Outline, Validation};
use crate::sheet::package::check_count;
use crate::sheet::tree::Tree;
use crate::sheet::xml::Attributes;

/// The `item`s of a sheet's `list` in its extensions.
pub(super) fn newer<'a>(
    sheet: &'a Tree,
    list: &'a str,
    item: &'a str,
) -> impl Iterator<Item = &'a Tree> {
    sheet.each_in("extLst", "ext").flat_map(move |extension| extension.each_in(list, item))
}

pub(super) fn read(sheet: &Tree, catalog: &Catalog, outline: &mut Outline) -> Result<()> {
    let (mut rules, mut ranges) = (0, 0);
    let mut count = |areas: &[Area]| {
        (rules, ranges) = (rules + 1, ranges + areas.len() as u64);
        check_count(rules, STYLES as u64, "conditional formats and validations")?;
        check_count(ranges, CELLS_PER_SHEET, "ranges with conditional formats or validations")
    };
    // A data bar is stored a second time, with the settings that newer programs know.
    let newer_lists = || newer(sheet, "conditionalFormattings", "conditionalFormatting");
    let newer_rules = newer_lists().flat_map(|list| list.each("cfRule"));
    let mut twins: HashMap<_, _> =
        newer_rules.filter_map(|rule| Some((rule.peek("id")?, rule))).collect();
    let mut formats = Vec::new();
    for list in sheet.each("conditionalFormatting").chain(newer_lists()) {
        let areas = areas(list);
        for rule in list.each("cfRule") {
            let priority = rule.number("priority").unwrap_or(i64::MAX);
            if rule.string("type") == "dataBar"
                && rule.peek("id").is_some_and(|id| !twins.contains_key(&id))
            {
                continue;
            }
            count(&areas)?;
            let twin =
                rule.at(&["extLst", "ext", "id"]).and_then(|id| twins.remove(id.text().trim()));
            formats.push((priority, conditional_format(rule, twin, &areas, catalog)?));
        }
    }
    formats.sort_by_key(|&(priority, _)| priority);
    outline.conditional_formats = formats.into_iter().map(|(_, rule)| rule).collect();
    drop_idle_stops(&mut outline.conditional_formats);
    for element in sheet.each_in("dataValidations", "dataValidation").chain(newer(
        sheet,
        "dataValidations",
        "dataValidation",
    )) {
        if let Some(validation) = validation(element, catalog) {
            count(&validation.areas)?;
            outline.validations.push(validation);
        }
    }
    Ok(())
}

/// The cells that an element applies to. The newer form has them in an element of their own.
pub(super) fn areas(element: &Tree) -> Vec<Area> {
    let parsed = |list: &str| list.split_whitespace().map(Area::parse).collect::<Option<Vec<_>>>();
    let own = element.peek_child("sqref");
    let list =
        own.map(|list| list.peek_text().into()).or(element.peek("sqref")).unwrap_or_default();
    // A list with a flaw stays unread.
    if parsed(&list).is_some() {
        element.dismiss_attributes(&["sqref"]);
        if let Some(list) = own {
            list.visit().text();
        }
    }
    list.split_whitespace().filter_map(Area::parse).collect()
}

/// A rule that stops later ones is like any other if none of those is on its cells.
fn drop_idle_stops(rules: &mut [ConditionalFormat]) {
    if !rules.iter().any(|rule| rule.stops) {
        return;
    }
    let places = rules
        .iter()
        .enumerate()
        .flat_map(|(place, rule)| rule.areas.iter().map(move |&area| (area, place)));
    let index = AreaIndex::new(places);
    for (place, rule) in rules.iter_mut().enumerate().filter(|(_, rule)| rule.stops) {
        let rivals = rule.areas.iter().flat_map(|&area| index.overlapping(area).enumerate());
        rule.stops = rivals.into_iter().any(|(seen, rival)| rival > place || seen > MOST_RIVALS);
    }
}

/// The text of a formula, which the newer form may wrap in `f`.
fn formula(element: &Tree, catalog: &Catalog) -> String {
    let text = element.child("f").unwrap_or(element).text().trim();
    with_files(text.strip_prefix('=').unwrap_or(text), &catalog.parts.linked_files).into_owned()
}

fn conditional_format(
    rule: &Tree,
    twin: Option<&Tree>,
    areas: &[Area],
    catalog: &Catalog,
) -> Result<ConditionalFormat> {
    let styles = &catalog.styles;
    let own = rule.child("dxf").map(|dxf| change(dxf, &styles.colors)).transpose()?;
    let listed = rule.read("dxfId", |id| styles.changes.get(id.trim().parse::<usize>().ok()?));
    let change = own.as_ref().or(listed);
    let (kind, operator) = (rule.string("type"), rule.string("operator"));
    Ok(ConditionalFormat {
        areas: areas.to_vec(),
        // Other kinds have their operator in their name, and some programs repeat it.
        operator: if kind == "cellIs" { operator } else { String::new() },
        formulas: formulas(&kind, rule, catalog),
        details: joined(details(&kind, rule, twin, catalog)),
        format: change.map(|change| change.of_rule.clone()).unwrap_or_default(),
        stops: rule.flag("stopIfTrue") == Some(true),
        stored: change.and_then(|change| change.stored.clone()),
        kind,
    })
}

fn formulas(kind: &str, rule: &Tree, catalog: &Catalog) -> Vec<String> {
    const WITHOUT_FORMULAS: [&str; 4] =
        ["aboveAverage", "duplicateValues", "top10", "uniqueValues"];
    let formulas =
        rule.each("formula").chain(rule.each("f")).map(|element| formula(element, catalog));
    let mut formulas: Vec<String> = formulas.collect();
    if WITHOUT_FORMULAS.contains(&kind) {
        // LibreOffice stores a 0.
        formulas.clear();
    } else if let ("beginsWith" | "endsWith", Some(formula)) = (kind, formulas.first_mut()) {
        // Some programs work out the length of the text, and others leave that to the formula.
        let text = rule.string("text");
        let length = format!("LEN(\"{}\")", text.replace('"', "\"\""));
        *formula = formula.replace(&length, &text.encode_utf16().count().to_string());
    }
    formulas
}

type Words = Vec<Option<String>>;

fn joined(words: Words) -> String {
    words.into_iter().flatten().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `words`, if the attribute `name` says `value`.
fn if_it_is(element: &Tree, name: &str, value: bool, words: &str) -> Option<String> {
    (element.flag(name) == Some(value)).then(|| words.into())
}

/// What a rule says beside its formulas and its format, leaving out what programs add by default.
fn details(kind: &str, rule: &Tree, twin: Option<&Tree>, catalog: &Catalog) -> Words {
    // Some programs write all of these for every kind of rule.
    rule.dismiss_attributes(&[
        "bottom",
        "rank",
        "percent",
        "aboveAverage",
        "equalAverage",
        "stdDev",
        "text",
        "timePeriod",
    ]);
    let is = |name| if_it_is(rule, name, true, name);
    let count = |name: &str| rule.number::<u32>(name).filter(|&count| count > 0);
    match (kind, rule.child(kind)) {
        ("top10", _) => {
            vec![is("bottom"), count("rank").map(|rank| rank.to_string()), is("percent")]
        }
        ("aboveAverage", _) => vec![
            if_it_is(rule, "aboveAverage", false, "below"),
            is("equalAverage"),
            count("stdDev").map(|count| format!("by {count} deviations")),
        ],
        ("timePeriod", _) => vec![rule.get("timePeriod").map(Into::into)],
        ("colorScale", Some(scale)) => {
            let colors = scale.each("color").map(|color| catalog.styles.colors.resolve(color));
            thresholds(scale, catalog).chain(colors.map(|color| Some(color?.to_string()))).collect()
        }
        ("dataBar", Some(bar)) => {
            data_bar(bar, twin.and_then(|twin| twin.child("dataBar")), catalog)
        }
        ("iconSet", Some(set)) => icon_set(set, catalog),
        ("containsText" | "notContainsText" | "beginsWith" | "endsWith", _) => {
            vec![rule.get("text").map(Into::into)]
        }
        _ => Vec::new(),
    }
}

fn thresholds<'a>(drawn: &'a Tree, catalog: &'a Catalog) -> impl Iterator<Item = Option<String>> {
    drawn.each("cfvo").map(|step| {
        let above = if_it_is(step, "gte", false, "above ").unwrap_or_default();
        let value = step.get("val").map_or_else(|| formula(step, catalog), Into::into);
        Some(match &*step.string("type") {
            end @ ("min" | "max" | "autoMin" | "autoMax") => end.into(),
            unit => format!(
                "{above}{unit} {}",
                value.parse::<f64>().map_or(value, |number| number.to_string())
            ),
        })
    })
}

fn icon_set(set: &Tree, catalog: &Catalog) -> Words {
    set.dismiss_attributes(&["percent", "custom"]);
    let icons = set
        .each("cfIcon")
        .map(|icon| Some(format!("icon {} of {}", icon.string("iconId"), icon.string("iconSet"))));
    let words = [
        set.get("iconSet").filter(|set| set != "3TrafficLights1").map(Into::into),
        if_it_is(set, "reverse", true, "reversed"),
        if_it_is(set, "showValue", false, "without the value"),
    ];
    words.into_iter().chain(thresholds(set, catalog)).chain(icons).collect()
}

/// A bar that has no `newer` settings is drawn as in Excel 2007, without an axis or a second color.
fn data_bar(first: &Tree, newer: Option<&Tree>, catalog: &Catalog) -> Words {
    let bar = newer.unwrap_or(first);
    let color = |name| {
        let [own, of_first] =
            [bar, first].map(|bar| catalog.styles.colors.resolve(bar.child(name)?));
        own.or(of_first)
    };
    let fill = color("color").or(color("fillColor"));
    let lengths = [("minLength", 10), ("maxLength", 90)].map(|(name, usual)| {
        let [own, of_first] = [bar, first].map(|bar| bar.number::<u32>(name));
        own.or(of_first.filter(|_| newer.is_none())).unwrap_or(usual)
    });
    let is_of_2007 = newer.is_none() && first.peek_child("color").is_some();
    let axis =
        bar.get("axisPosition").unwrap_or(if is_of_2007 { "none" } else { "automatic" }.into());
    let has_border = bar.flag("border") == Some(true);
    let has_one_fill = bar.flag("negativeBarColorSameAsPositive") == Some(true);
    let has_one_border = bar.flag("negativeBarBorderColorSameAsPositive") != Some(false);
    let colored = |name, shows: bool, words: &str| {
        color(name).filter(|_| shows).map(|color| format!("{words} {color}"))
    };
    let mut words: Words = thresholds(first, catalog).collect();
    if newer.is_some() {
        words = thresholds(bar, catalog).collect();
    }
    words.extend([
        fill.map(|color| color.to_string()),
        if_it_is(first, "showValue", false, "without the value").or(if_it_is(
            bar,
            "showValue",
            false,
            "without the value",
        )),
        (lengths != [10, 90]).then(|| format!("from {}% to {}%", lengths[0], lengths[1])),
        if_it_is(bar, "gradient", false, "solid"),
        bar.get("direction").filter(|direction| direction != "context").map(Into::into),
        has_border.then(|| "with a border".into()),
        colored("borderColor", has_border, "in"),
        colored(
            "negativeFillColor",
            !has_one_fill && color("negativeFillColor") != fill,
            "negative",
        ),
        colored("negativeBorderColor", has_border && !has_one_border, "negative border"),
        (axis != "none").then(|| format!("axis {axis}")),
        colored("axisColor", axis != "none", "in"),
    ]);
    words
}

/// There is none if anything may be typed, and nothing is said.
fn validation(element: &Tree, catalog: &Catalog) -> Option<Validation> {
    let kind = element.get("type").map_or_else(|| "none".into(), String::from);
    let operator = element.get("operator").map_or_else(|| "between".into(), String::from);
    let (operator, count) = match (&*kind, &*operator) {
        ("none", _) => (String::new(), 0),
        ("list" | "custom", _) => (String::new(), 1),
        (_, "between" | "notBetween") => (operator, 2),
        _ => (operator, 1),
    };
    let formulas =
        ["formula1", "formula2"].map(|name| element.child(name).map(|text| formula(text, catalog)));
    let is = |name| element.flag(name) == Some(true);
    let message = |words: &str, names: [&str; 2], shows: bool| {
        let texts = names.map(|name| unescaped(&element.string(name)).into_owned());
        match texts {
            [title, text] if !shows || title.is_empty() && text.is_empty() => None,
            [title, text] if title.is_empty() => Some(format!("with the {words} {text:?}")),
            [title, text] => Some(format!("with the {words} {text:?} under {title:?}")),
        }
    };
    let prompt = message("prompt", ["promptTitle", "prompt"], is("showInputMessage"));
    let is_enforced = is("showErrorMessage");
    let limits = vec![
        (!is("allowBlank")).then(|| "not blank".into()),
        (is("showDropDown") && kind == "list").then(|| "without a dropdown".into()),
        (!is_enforced).then(|| "not enforced".into()),
        element
            .get("errorStyle")
            .filter(|style| is_enforced && style != "stop")
            .map(|style| format!("as a mere {style}")),
        message("error", ["errorTitle", "error"], is_enforced),
    ];
    let limits = (kind != "none").then(|| joined(limits));
    let areas = areas(element);
    (limits.is_some() || prompt.is_some()).then(|| Validation {
        areas,
        kind,
        operator,
        formulas: formulas.into_iter().take(count).flatten().collect(),
        details: joined(vec![limits, prompt]),
    })
}
